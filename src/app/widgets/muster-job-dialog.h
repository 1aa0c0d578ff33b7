/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-dialog.h"

G_BEGIN_DECLS

/* MusterJobDialog runs a job on a thread. It appears, with a Cancel button, only if the job takes
 * long enough to be noticed. */
#define MUSTER_TYPE_JOB_DIALOG (muster_job_dialog_get_type ())
G_DECLARE_FINAL_TYPE (MusterJobDialog, muster_job_dialog, MUSTER, JOB_DIALOG, MusterDialog)

typedef struct {
  const char *heading;
  const char *subject; /* nullable: the name of what is worked on */
  const char *failure; /* static: the heading of the alert if a function below fails */
  /* Only this one runs on the thread. */
  gboolean (*work) (gpointer data, GCancellable *cancellable, GError **error);
  /* It is not called if the user has cancelled, or if @near has left its window. */
  gboolean (*finish) (GtkWidget *near, gpointer data, GError **error);
  /* Optional. Returns the share of the work that is done, while that runs. */
  double (*get_progress) (gpointer data);
  gpointer data;
  GDestroyNotify free_data;
} MusterJob;

void muster_job_run (GtkWidget *near, MusterJob job);

G_END_DECLS
