/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-problem.h"
#include "muster-template.h"

G_BEGIN_DECLS

/* The checks that follow from the field table alone, and the syntax problems of both formats. */

typedef enum {
  MUSTER_RULE_UNREADABLE_FILE,
  MUSTER_RULE_XML_SYNTAX,
  MUSTER_RULE_ENCODING,
  MUSTER_RULE_MISSING_ELEMENT,
  MUSTER_RULE_MISSING_ATTRIBUTE,
  MUSTER_RULE_BAD_VALUE,
  MUSTER_RULE_MISSPELT_NAME,
  MUSTER_RULE_FOREIGN_ELEMENT,
  MUSTER_RULE_REPEATED_ELEMENT,
  MUSTER_RULE_UNREAD_ELEMENT,
  MUSTER_N_CORE_RULES
} MusterCoreRule;

extern const MusterRule muster_core_rules[MUSTER_N_CORE_RULES];

typedef struct _MusterFieldCheck MusterFieldCheck;
struct _MusterFieldCheck {
  MusterReport *report;
  MusterSeverity severity; /* of a fault in the element at hand */
  gboolean absence_only_warns;
  MusterTemplate template; /* for the fixes that add an element */
  /* Nullable: an element of another file, whose children stand in for those of the root. */
  const MusterNode *overrides;

  /* All optional. They are called only for text that the engine reads. */
  gboolean (*is_exempt) (MusterFieldCheck *self, const MusterField *field,
                         const char *value); /* from its type */
  void (*check_value) (MusterFieldCheck *self, const MusterField *field, const MusterNode *node,
                       const char *value); /* of the right type */
  void (*check_element) (MusterFieldCheck *self, MusterScope scope, const MusterNode *node);
};

void muster_field_check_run (MusterFieldCheck *self, MusterScope scope, const MusterNode *node);

/* In both, @consequence (nullable) says what the engine makes of it. */
void muster_report_fault (MusterReport *self, const MusterIndex *index, MusterSeverity severity, const char *consequence);
void muster_report_quirk (MusterReport *self, const MusterIndex *index, const MusterQuirk *quirk,
                          MusterSeverity severity, const char *consequence);
/* Reports libxml2's objection to the text, if it has one. */
gboolean muster_report_ill_formed (MusterReport *self, MusterSeverity severity);

G_END_DECLS
