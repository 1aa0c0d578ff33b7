/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-problem.h"

G_BEGIN_DECLS

/* The core problems are those that tree files and waypoint files can have alike. */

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

/* These report a syntax error, and a quirk that the scanner tolerates. @consequence (nullable) is
 * added to the message, and says how the engine reacts. */
void muster_report_fault (MusterReport *self, const MusterIndex *index, MusterSeverity severity,
                          const char *consequence);
void muster_report_quirk (MusterReport *self, const MusterIndex *index, const MusterQuirk *quirk,
                          MusterSeverity severity, const char *consequence);
/* Reports the error that libxml2 finds in the text. Returns whether there is one. */
gboolean muster_report_ill_formed (MusterReport *self, MusterSeverity severity);

G_END_DECLS
