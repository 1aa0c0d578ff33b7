/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-fixing.h"

#include "muster-error.h"
#include "muster-job-dialog.h"
#include "muster-problem-view.h"
#include "muster-ui.h"

typedef struct {
  GPtrArray *problems;
  MusterDocument *document; /* of a single fix; NULL if @fix_all is set */
  MusterFixAllFunc fix_all;
} Fixing;

static Fixing *
fixing_new (void)
{
  Fixing *self = g_new0 (Fixing, 1);

  self->problems = g_ptr_array_new_with_free_func (g_object_unref);
  return self;
}

static void
fixing_free (gpointer data)
{
  Fixing *self = data;

  g_ptr_array_unref (self->problems);
  g_clear_object (&self->document);
  g_free (self);
}

/* Among several, a fix that fails leaves its problem in the list, and does not stop the others. */
static gboolean
prepare (gpointer data, GCancellable *cancellable, GError **error)
{
  const Fixing *self = data;

  for (guint i = 0; i < self->problems->len; i++) {
    const MusterFixStep *step = &MUSTER_PROBLEM (self->problems->pdata[i])->fix_step;

    if (self->fix_all == NULL)
      return step->prepare (step->data, cancellable, error);
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;
    step->prepare (step->data, cancellable, NULL);
  }
  return TRUE;
}

static gboolean
finish (GtkWidget *near, gpointer data, GError **error)
{
  const Fixing *self = data;
  MusterProblem *first = g_ptr_array_index (self->problems, 0);

  if (self->fix_all != NULL) {
    self->fix_all (near, first->rule->code);
    return TRUE;
  }
  return muster_problem_apply_fix (first, self->document) ||
         muster_fail (error, MUSTER_ERROR_REFUSED,
                      _ ("The file has changed since it was checked, or its copy cannot be kept"));
}

static void
run (GtkWidget *near, Fixing *fixing)
{
  const MusterFixStep *step = &MUSTER_PROBLEM (fixing->problems->pdata[0])->fix_step;

  muster_job_run (
    near,
    (MusterJob){ .heading = fixing->problems->len == 1 ? step->heading : _ ("Preparing the Fixes"),
                 .failure = step->failure,
                 .work = prepare,
                 .finish = finish,
                 .data = fixing,
                 .free_data = fixing_free });
}

void
muster_fixing_apply (GtkWidget *near, MusterProblem *problem, MusterDocument *document)
{
  Fixing *fixing;

  if (problem->fix_step.prepare == NULL) {
    if (!muster_problem_apply_fix (problem, document))
      muster_ui_toast (near, _ ("The file has changed since it was checked"));
    return;
  }
  fixing = fixing_new ();
  g_ptr_array_add (fixing->problems, g_object_ref (problem));
  fixing->document = g_object_ref (document);
  run (near, fixing);
}

void
muster_fixing_prepare_all (GtkWidget *near, const GArray *files, const char *code,
                           MusterFixAllFunc fix_all)
{
  Fixing *fixing = fixing_new ();

  fixing->fix_all = fix_all;
  for (guint i = 0; i < files->len; i++) {
    const GPtrArray *problems =
      muster_model_get_known_problems (g_array_index (files, MusterListedFile, i).model);

    for (guint p = 0; problems != NULL && p < problems->len; p++) {
      MusterProblem *problem = g_ptr_array_index (problems, p);

      if (muster_problem_has_safe_fix (problem) && problem->fix_step.prepare != NULL &&
          g_str_equal (problem->rule->code, code))
        g_ptr_array_add (fixing->problems, g_object_ref (problem));
    }
  }
  if (fixing->problems->len > 0) {
    run (near, fixing);
    return;
  }
  fixing_free (fixing);
  fix_all (near, code);
}
