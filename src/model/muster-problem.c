/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-problem.h"

#include <glib/gi18n.h>

#include "muster-text.h"
#include "muster-value.h"

G_DEFINE_FINAL_TYPE (MusterProblem, muster_problem, G_TYPE_OBJECT)

const MusterRule muster_too_many_problems_rule = {
  .code = "too-many-problems",
  .summary = "A file has more than 10,000 problems of one severity, and the rest are not listed.",
};
const MusterRule muster_unfinished_save_rule = {
  "unfinished-save",
  "A save was killed before it had finished. It is a note if only hidden files are left over."
};

static int
compare_problems (gconstpointer a, gconstpointer b)
{
  const guint32 left = (*(MusterProblem *const *) a)->position.offset;
  const guint32 right = (*(MusterProblem *const *) b)->position.offset;

  return (left > right) - (left < right);
}

/* Messages quote the file, which may hold control characters or invalid UTF-8. */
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
  g_clear_pointer (&self->referring_text, g_bytes_unref);
  g_clear_pointer (&self->referrers, g_array_unref);
  g_free (self->subject);
  g_free (self->fix_label);
  if (self->fix_step.free_data != NULL)
    self->fix_step.free_data (self->fix_step.data);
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
muster_problem_has_safe_fix (const MusterProblem *self)
{
  return self->fix != NULL && self->fix_kind == MUSTER_FIX_SAFE;
}

static gboolean
run_fix_step (const MusterProblem *self)
{
  return self->fix_step.run == NULL || self->fix_step.run (self->fix_step.data);
}

gboolean
muster_problem_apply_fix (MusterProblem *self, MusterDocument *document)
{
  g_autoptr (MusterHistory) history = NULL;
  /* A step that edits a document may have the problems checked anew. */
  g_autoptr (MusterProblem) kept = g_object_ref (self);
  g_autoptr (MusterEdit) edit = NULL;
  gboolean is_done;

  g_return_val_if_fail (MUSTER_IS_PROBLEM (self) && MUSTER_IS_DOCUMENT (document), FALSE);

  if (self->fix == NULL || !g_bytes_equal (self->text, muster_document_get_index (document)->bytes))
    return FALSE;
  history = g_object_ref (muster_document_get_history (document));
  muster_history_begin (history, NULL);
  is_done = run_fix_step (kept);
  if (is_done) {
    edit = muster_edit_copy (self->fix);
    muster_document_apply (document, edit);
  }
  muster_history_end (history);
  return is_done;
}

static MusterSpan
get_reach (const MusterEdit *edit)
{
  MusterSpan reach = { .start = G_MAXUINT32, .end = 0 };

  for (guint i = 0; i < edit->splices->len; i++) {
    const MusterSplice *splice = &g_array_index (edit->splices, MusterSplice, i);

    reach.start = MIN (reach.start, splice->offset);
    reach.end = MAX (reach.end, splice->offset + splice->length);
  }
  return reach;
}

GPtrArray *
muster_problems_apply_safe_fixes (const GPtrArray *problems, MusterDocument *document)
{
  GBytes *text = muster_document_get_index (document)->bytes;
  g_autoptr (MusterHistory) history = g_object_ref (muster_document_get_history (document));
  g_autoptr (MusterEdit) batch = muster_document_new_edit (document);
  GPtrArray *fixed = g_ptr_array_new_with_free_func (g_object_unref);
  guint32 end = 0;

  muster_history_begin (history, NULL);
  for (guint p = 0; p < problems->len; p++) {
    MusterProblem *problem = g_ptr_array_index (problems, p);
    const MusterEdit *fix = problem->fix;

    if (!muster_problem_has_safe_fix (problem) ||
        (problem->text != text && !g_bytes_equal (problem->text, text)) ||
        (fixed->len > 0 && get_reach (fix).start <= end) || !run_fix_step (problem))
      continue;
    for (guint i = 0; i < fix->splices->len; i++) {
      const MusterSplice *splice = &g_array_index (fix->splices, MusterSplice, i);

      muster_edit_splice (batch, splice->offset, splice->offset + splice->length, splice->text);
    }
    if (fix->encoding.charset != NULL)
      batch->encoding = fix->encoding;
    end = MAX (end, get_reach (fix).end);
    g_ptr_array_add (fixed, g_object_ref (problem));
  }
  if (fixed->len > 0)
    muster_document_apply (document, batch);
  muster_history_end (history);
  return fixed;
}

void
muster_problem_add_referrer (MusterProblem *self, const MusterIndex *index, guint32 offset)
{
  if (self->referrers == NULL) {
    self->referring_text = g_bytes_ref (index->bytes);
    self->referrers = g_array_new (FALSE, FALSE, sizeof (guint32));
  }
  g_array_append_val (self->referrers, offset);
}

gboolean
muster_problem_is_within (const MusterProblem *self, const MusterIndex *index, MusterSpan span)
{
  if (self->text == index->bytes)
    return self->position.offset >= span.start && self->position.offset < span.end;

  for (guint i = 0; self->referring_text == index->bytes && i < self->referrers->len; i++) {
    const guint32 offset = g_array_index (self->referrers, guint32, i);

    if (offset >= span.start && offset < span.end)
      return TRUE;
  }
  return FALSE;
}

/* Removes the latest problem if it is over the limit. That cannot be done when it is added, because
 * the caller of muster_report_add() still fills it in. */
static void
drop_excess (MusterReport *self)
{
  const MusterProblem *latest =
    self->problems->len > 0 ? g_ptr_array_index (self->problems, self->problems->len - 1) : NULL;

  if (latest != NULL && latest->message == NULL)
    g_ptr_array_remove_index (self->problems, self->problems->len - 1);
}

static void
report_excess (MusterReport *self)
{
  guint excess = 0;

  for (MusterSeverity severity = 0; severity < MUSTER_N_SEVERITIES; severity++) {
    excess += MAX (self->counts[severity], MUSTER_MAX_PROBLEMS) - MUSTER_MAX_PROBLEMS;
    self->counts[severity] = 0;
  }
  if (excess > 0)
    muster_report_add (self, &muster_too_many_problems_rule, MUSTER_SEVERITY_NOTE, 0,
                       _ ("Problems beyond 10,000 of one severity are not listed: %u more"),
                       excess);
  drop_excess (self);
}

MusterReport
muster_report_begin (const MusterIndex *index, const char *path)
{
  return (MusterReport){ .index = index,
                         .path = path,
                         .problems = g_ptr_array_new_with_free_func (g_object_unref) };
}

static G_GNUC_PRINTF (5, 0) MusterProblem *add_problem (MusterReport *self, const MusterRule *rule,
                                                        MusterSeverity severity, guint32 offset,
                                                        const char *format, va_list args)
{
  MusterProblem *problem = g_object_new (MUSTER_TYPE_PROBLEM, NULL);

  drop_excess (self);
  g_ptr_array_add (self->problems, problem);
  problem->rule = rule;
  problem->severity = severity;
  if (++self->counts[severity] > MUSTER_MAX_PROBLEMS)
    return problem;
  problem->path = g_strdup (self->path);
  problem->text = self->index != NULL ? g_bytes_ref (self->index->bytes) : NULL;
  problem->position = (MusterPosition){ .offset = offset, .line = 1, .column = 1 };
  problem->message = format_printable (format, args);
  return problem;
}

MusterProblem *
muster_report_add (MusterReport *self, const MusterRule *rule, MusterSeverity severity,
                   guint32 offset, const char *format, ...)
{
  MusterProblem *problem;
  va_list args;

  va_start (args, format);
  problem = add_problem (self, rule, severity, offset, format, args);
  va_end (args);
  problem->lacks_outcome = severity == MUSTER_SEVERITY_LOAD_ERROR;
  return problem;
}

MusterProblem *
muster_report_add_cause (MusterReport *self, const MusterRule *rule, MusterSeverity severity,
                         guint32 offset, const char *format, ...)
{
  MusterProblem *problem;
  va_list args;

  va_start (args, format);
  problem = add_problem (self, rule, severity, offset, format, args);
  va_end (args);
  problem->lacks_outcome = TRUE;
  return problem;
}

gboolean
muster_report_may_guess (MusterReport *self)
{
  return self->n_guesses++ < MUSTER_MAX_GUESSES;
}

MusterEdit *
muster_report_offer_fix (MusterReport *self, MusterFixKind kind, const char *label_format, ...)
{
  MusterProblem *problem = g_ptr_array_index (self->problems, self->problems->len - 1);
  va_list args;

  g_assert (problem->fix == NULL);

  va_start (args, label_format);
  problem->fix_label = format_printable (label_format, args);
  va_end (args);

  problem->fix_kind = kind;
  problem->fix = muster_edit_new ();
  return problem->fix;
}

void
muster_report_offer_value (MusterReport *self, MusterFixKind kind, const MusterNode *node,
                           const char *attribute, const char *value)
{
  if (value != NULL)
    muster_edit_set_attribute (muster_report_offer_fix (self, kind, _ ("Change to “%s”"), value),
                               node, attribute, value);
}

MusterFixKind
muster_fix_kind_for_name (const char *written, const char *mended)
{
  return mended != NULL && muster_words_are_spelt_alike (written, mended) ? MUSTER_FIX_SAFE
                                                                          : MUSTER_FIX_GUESS;
}

static void
add_outcome (MusterProblem *problem)
{
  static const char *const outcomes[MUSTER_N_SEVERITIES] = {
    [MUSTER_SEVERITY_LOAD_ERROR] = N_ ("The engine will refuse to load this"),
    [MUSTER_SEVERITY_PLAY_ERROR] = N_ ("The game will stop when it comes to use this"),
    [MUSTER_SEVERITY_WARNING] = N_ ("The engine loads on without it"),
    [MUSTER_SEVERITY_NOTE] = N_ ("This changes nothing in the game"),
  };
  g_autofree char *cause = g_steal_pointer (&problem->message);
  const gboolean has_stop = g_str_has_suffix (cause, "?") || g_str_has_suffix (cause, ".");

  problem->message = g_strconcat (
    cause, has_stop ? " " : ". ",
    _ (problem->outcome != NULL ? problem->outcome : outcomes[problem->severity]), NULL);
  problem->lacks_outcome = FALSE;
}

GPtrArray *
muster_report_finish (MusterReport *self)
{
  MusterPosition position = MUSTER_POSITION_START;

  report_excess (self);
  g_ptr_array_sort (self->problems, compare_problems);
  for (guint i = 0; i < self->problems->len; i++) {
    if (((const MusterProblem *) g_ptr_array_index (self->problems, i))->lacks_outcome)
      add_outcome (g_ptr_array_index (self->problems, i));
  }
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

guint
muster_problems_count_faults (const GPtrArray *problems)
{
  return problems->len - muster_problems_count (problems, MUSTER_SEVERITY_NOTE);
}
