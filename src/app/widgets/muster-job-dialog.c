/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-job-dialog.h"

#include "muster-ui.h"

#define PULSE_MS 100
#define HIDDEN_PULSES 3

struct _MusterJobDialog {
  MusterDialog parent_instance;

  GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE (MusterJobDialog, muster_job_dialog, MUSTER_TYPE_DIALOG)

/* A cancelled job outlives its dialog, until its thread has noticed. */
typedef struct {
  MusterJob job;
  char *heading, *subject;
  GtkWidget *near;         /* weak */
  MusterJobDialog *dialog; /* weak; NULL until it is shown */
  GCancellable *cancellable;
  guint pulse_source, n_pulses;
} Run;

static void
muster_job_dialog_class_init (MusterJobDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("widgets/job-dialog"));
  gtk_widget_class_bind_template_child (widget_class, MusterJobDialog, progress);
}

static void
muster_job_dialog_init (MusterJobDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static gboolean
is_wanted (const Run *run)
{
  return run->near != NULL && gtk_widget_get_root (run->near) != NULL &&
         !g_cancellable_is_cancelled (run->cancellable);
}

static void
show_dialog (Run *run)
{
  g_set_weak_pointer (&run->dialog, muster_dialog_new (MUSTER_TYPE_JOB_DIALOG, run->near,
                                                       run->heading, run->subject));
  muster_dialog_add_response (run->dialog, "close", _ ("_Cancel"), ADW_RESPONSE_DEFAULT);
  g_signal_connect_object (run->dialog, "response", G_CALLBACK (g_cancellable_cancel),
                           run->cancellable, G_CONNECT_SWAPPED);
  muster_dialog_present (run->dialog);
}

static gboolean
on_pulse (gpointer data)
{
  Run *run = data;

  if (!is_wanted (run))
    g_cancellable_cancel (run->cancellable);
  else if (++run->n_pulses == HIDDEN_PULSES)
    show_dialog (run);
  else if (run->dialog != NULL && run->job.get_progress != NULL)
    gtk_progress_bar_set_fraction (run->dialog->progress, run->job.get_progress (run->job.data));
  else if (run->dialog != NULL)
    gtk_progress_bar_pulse (run->dialog->progress);
  return G_SOURCE_CONTINUE;
}

static void
work (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Run *run = data;
  GError *error = NULL;

  if (run->job.work (run->job.data, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_worked (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Run *run = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GtkWidget) near = is_wanted (run) ? g_object_ref (run->near) : NULL;

  g_source_remove (run->pulse_source);
  if (run->dialog != NULL && gtk_widget_get_visible (GTK_WIDGET (run->dialog))) {
    g_signal_handlers_disconnect_by_data (run->dialog, run->cancellable);
    muster_dialog_close (run->dialog);
  }
  if (near != NULL && !(g_task_propagate_boolean (G_TASK (result), &error) &&
                        run->job.finish (near, run->job.data, &error)))
    muster_ui_alert (near, run->job.failure, error->message);
  run->job.free_data (run->job.data);
  g_clear_weak_pointer (&run->near);
  g_clear_weak_pointer (&run->dialog);
  g_object_unref (run->cancellable);
  g_free (run->heading);
  g_free (run->subject);
}

void
muster_job_run (GtkWidget *near, MusterJob job)
{
  Run *run = g_new (Run, 1);
  g_autoptr (GTask) task = NULL;

  *run = (Run){ .job = job,
                .heading = g_strdup (job.heading),
                .subject = g_strdup (job.subject),
                .cancellable = g_cancellable_new () };
  g_set_weak_pointer (&run->near, near);
  run->pulse_source = g_timeout_add (PULSE_MS, on_pulse, run);
  task = g_task_new (NULL, run->cancellable, on_worked, run);
  g_task_set_task_data (task, run, NULL);
  g_task_run_in_thread (task, work);
}
