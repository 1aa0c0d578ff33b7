/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-core-problems.h"

#include <glib/gi18n.h>
#include <string.h>

#include "muster-syntax.h"

#define SYNTAX_RULE (&muster_core_rules[MUSTER_RULE_XML_SYNTAX])

const MusterRule muster_core_rules[] = {
  [MUSTER_RULE_UNREADABLE_FILE] = { "unreadable-file",
                                    "A file that belongs to the tree is missing, cannot be read, or is over a limit." },
  [MUSTER_RULE_XML_SYNTAX] = { "xml-syntax",
                               "The text is not well-formed XML. It is only a note or a warning where the engine reads on." },
  [MUSTER_RULE_ENCODING] = { "encoding",
                             "The engine cannot read the file's encoding, or the file does not declare it." },
  [MUSTER_RULE_MISSING_ELEMENT] = { "missing-element", "A required element is absent." },
  [MUSTER_RULE_MISSING_ATTRIBUTE] = { "missing-attribute", "A required attribute is absent." },
  [MUSTER_RULE_BAD_VALUE] = { "bad-value",
                              "A value is not of its field's type, or is out of its range." },
  [MUSTER_RULE_MISSPELT_NAME] = { "misspelt-name",
                                  "An element or attribute is ignored, and its name is close to one that would be read." },
  [MUSTER_RULE_FOREIGN_ELEMENT] = { "foreign-element",
                                    "A list holds an element that is not one of its items." },
  [MUSTER_RULE_REPEATED_ELEMENT] = { "repeated-element",
                                     "Only the first of these elements is read." },
  [MUSTER_RULE_UNREAD_ELEMENT] = { "unread-element", "The engine never reads this element." },
};

static void
offer_quirk_fix (MusterReport *self, const MusterIndex *index, const MusterQuirk *quirk)
{
  g_autofree char *text = muster_index_dup_span (index, quirk->start, quirk->end);
  g_autofree char *mended = NULL;

  switch (quirk->kind) {
  case MUSTER_QUIRK_UNQUOTED_VALUE:
    mended = g_strdup_printf ("\"%s\"", text);
    muster_edit_splice (muster_report_offer_fix (self, MUSTER_FIX_SAFE, _ ("Add Quotes")),
                        quirk->start, quirk->end, mended);
    break;
  case MUSTER_QUIRK_VALUE_IN_NAME: {
    const guint32 equals = quirk->start + (guint32) strcspn (text, "=");

    muster_edit_splice (muster_report_offer_fix (self, MUSTER_FIX_SAFE, _ ("Add “value”")), equals,
                        equals, " value");
    break;
  }
  case MUSTER_QUIRK_FALSE_COMMENT:
    if (g_str_has_prefix (text, "<--") && g_str_has_suffix (text, "-->") && strlen (text) >= 6) {
      MusterEdit *fix = muster_report_offer_fix (self, MUSTER_FIX_SAFE, _ ("Make It a Comment"));

      muster_edit_splice (fix, quirk->start + 1, quirk->start + 1, "!");
      muster_edit_splice (fix, quirk->end, quirk->end,
                          g_ascii_isspace (index->text[quirk->end]) ? "" : " ");
    }
    break;
  case MUSTER_QUIRK_END_TAG_AFTER_ROOT:
  case MUSTER_QUIRK_SPACE_IN_END_TAG:
    muster_edit_splice (muster_report_offer_fix (self, MUSTER_FIX_SAFE, _ ("Remove It")),
                        quirk->start, quirk->end, "");
    break;
  case MUSTER_QUIRK_TEXT_BEFORE_ROOT:
  case MUSTER_QUIRK_TEXT_AFTER_ROOT:
  case MUSTER_QUIRK_COMMENT_IN_TAG:
  case MUSTER_QUIRK_REPEATED_ATTRIBUTE:
  default:
    muster_edit_splice (muster_report_offer_fix (self, MUSTER_FIX_GUESS, _ ("Remove It")),
                        quirk->start, quirk->end, "");
  }
}

void
muster_report_fault (MusterReport *self, const MusterIndex *index, MusterSeverity severity,
                     const char *consequence)
{
  g_autofree char *cause = muster_syntax_describe_fault (index);

  muster_report_add (self, SYNTAX_RULE, severity, index->fault.start, "%s%s%s", cause,
                     consequence != NULL ? "; " : "", consequence != NULL ? consequence : "");
}

void
muster_report_quirk (MusterReport *self, const MusterIndex *index, const MusterQuirk *quirk,
                     MusterSeverity severity, const char *consequence)
{
  g_autofree char *cause = muster_syntax_describe_quirk (index, quirk);

  muster_report_add (self, SYNTAX_RULE, severity, quirk->start, "%s%s%s", cause,
                     consequence != NULL ? "; " : "", consequence != NULL ? consequence : "");
  offer_quirk_fix (self, index, quirk);
}

gboolean
muster_report_ill_formed (MusterReport *self, MusterSeverity severity)
{
  guint32 offset = 0;
  g_autofree char *objection = muster_syntax_diagnose (self->index, &offset);

  if (objection == NULL)
    return FALSE;
  if (muster_severity_is_error (severity))
    muster_report_add (self, SYNTAX_RULE, severity, offset, _ ("This is not well-formed XML: %s"),
                       objection);
  else
    muster_report_add (self, SYNTAX_RULE, severity, offset,
                       _ ("This is not well-formed XML, though the engine accepts it: %s"),
                       objection);
  return TRUE;
}
