/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-problem.h"

#include <glib/gi18n.h>

#include "muster-text.h"

G_DEFINE_FINAL_TYPE (MusterProblem, muster_problem, G_TYPE_OBJECT)

static int
compare_problems (gconstpointer a, gconstpointer b)
{
  const guint32 left = (*(MusterProblem *const *) a)->position.offset;
  const guint32 right = (*(MusterProblem *const *) b)->position.offset;

  return (left > right) - (left < right);
}

/* Messages quote the file, which may hold anything. */
static G_GNUC_PRINTF (1, 0) char *format_printable (const char *format, va_list args)
{
  g_autofree char *text = g_strdup_vprintf (format, args);

  return muster_text_printable (text);
}

static void
muster_problem_finalize (GObject *object)
{
  MusterProblem *self = MUSTER_PROBLEM (object);

  g_free (self->message);
  g_free (self->path);
  g_free (self->fix_label);
  g_clear_pointer (&self->fix, muster_edit_free);
  g_clear_pointer (&self->text, g_bytes_unref);
  G_OBJECT_CLASS (muster_problem_parent_class)->finalize (object);
}

static void
muster_problem_class_init (MusterProblemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_problem_finalize;
}

static void
muster_problem_init (MusterProblem *self)
{
}

gboolean
muster_severity_is_error (MusterSeverity severity)
{
  return severity == MUSTER_SEVERITY_LOAD_ERROR || severity == MUSTER_SEVERITY_PLAY_ERROR;
}

const char *
muster_severity_get_label (MusterSeverity severity)
{
  static const char *const labels[] = { N_ ("Will not load"), N_ ("Fails in play"), N_ ("Warning"),
                                        N_ ("Note") };

  return _ (labels[severity]);
}

gboolean
muster_problem_apply_fix (MusterProblem *self, MusterDocument *document)
{
  g_autoptr (MusterEdit) edit = NULL;

  g_return_val_if_fail (MUSTER_IS_PROBLEM (self) && MUSTER_IS_DOCUMENT (document), FALSE);

  if (self->fix == NULL || !g_bytes_equal (self->text, muster_document_get_index (document)->bytes))
    return FALSE;
  edit = muster_edit_copy (self->fix);
  muster_document_apply (document, edit);
  return TRUE;
}

MusterReport
muster_report_begin (const MusterIndex *index, const char *path)
{
  return (MusterReport){ index, path, g_ptr_array_new_with_free_func (g_object_unref) };
}

MusterProblem *
muster_report_add (MusterReport *self, const MusterRule *rule, MusterSeverity severity,
                   guint32 offset, const char *format, ...)
{
  MusterProblem *problem = g_object_new (MUSTER_TYPE_PROBLEM, NULL);
  va_list args;

  problem->rule = rule;
  problem->severity = severity;
  problem->path = g_strdup (self->path);
  problem->text = self->index != NULL ? g_bytes_ref (self->index->bytes) : NULL;
  problem->position = (MusterPosition){ offset, 1, 1 };
  va_start (args, format);
  problem->message = format_printable (format, args);
  va_end (args);
  g_ptr_array_add (self->problems, problem);
  return problem;
}

MusterEdit *
muster_report_offer_fix (MusterReport *self, const char *label_format, ...)
{
  MusterProblem *problem = g_ptr_array_index (self->problems, self->problems->len - 1);
  va_list args;

  g_assert (problem->fix == NULL);

  va_start (args, label_format);
  problem->fix_label = format_printable (label_format, args);
  va_end (args);

  problem->fix = muster_edit_new ();
  return problem->fix;
}

void
muster_report_offer_value (MusterReport *self, const MusterNode *node, const char *attribute,
                           const char *value)
{
  if (value != NULL)
    muster_edit_set_attribute (muster_report_offer_fix (self, _ ("Change to “%s”"), value), node,
                               attribute, value);
}

GPtrArray *
muster_report_finish (MusterReport *self)
{
  MusterPosition position = MUSTER_POSITION_START;

  g_ptr_array_sort (self->problems, compare_problems);
  for (guint i = 0; self->index != NULL && i < self->problems->len; i++) {
    MusterProblem *problem = g_ptr_array_index (self->problems, i);

    muster_index_advance (self->index, &position, problem->position.offset);
    problem->position = position;
  }
  return g_steal_pointer (&self->problems);
}

guint
muster_problems_count (const GPtrArray *problems, MusterSeverity severity)
{
  guint count = 0;

  for (guint i = 0; i < problems->len; i++)
    count += ((const MusterProblem *) g_ptr_array_index (problems, i))->severity == severity;
  return count;
}
