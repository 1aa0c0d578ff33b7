/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-problem.h"
#include "muster-template.h"

G_BEGIN_DECLS

/* MusterFieldCheck runs the checks that follow from the field table alone. This file also reports
 * XML syntax problems, for tree files and waypoint files alike. */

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
  MusterSeverity severity; /* of a fault in the element being checked */
  gboolean absence_only_warns;
  MusterTemplate template; /* for the fixes that add an element */
  /* Nullable: an element of another file, whose children override the root's of the same name. */
  const MusterNode *overrides;

  /* These callbacks are optional. They are called only for text that the engine reads. */
  gboolean (*is_exempt) (MusterFieldCheck *self, const MusterField *field,
                         const char *value); /* whether it may violate the field's type */
  void (*check_value) (MusterFieldCheck *self, const MusterField *field, const MusterNode *node,
                       const char *value); /* one that passed the type check */
  void (*check_element) (MusterFieldCheck *self, MusterScope scope, const MusterNode *node);
};

void muster_field_check_run (MusterFieldCheck *self, MusterScope scope, const MusterNode *node);

/* These report a syntax error, and a quirk that the scanner tolerates. @consequence (nullable) is
 * added to the message, and says how the engine reacts. */
void muster_report_fault (MusterReport *self, const MusterIndex *index, MusterSeverity severity,
                          const char *consequence);
void muster_report_quirk (MusterReport *self, const MusterIndex *index, const MusterQuirk *quirk,
                          MusterSeverity severity, const char *consequence);
/* Reports the error that libxml2 finds in the text. Returns whether there is one. */
gboolean muster_report_ill_formed (MusterReport *self, MusterSeverity severity);

G_END_DECLS
