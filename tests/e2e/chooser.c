/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Opens a file chooser while GIO's threads are busy, so that it is drawn before it knows its
 * folder. That must give no warning, and the arrows of its path bar must show once the folder is
 * known. */

#include "muster-ui.h"

/* GIO starts with ten threads, and adds one every tenth of a second at most. */
#define N_BLOCKERS 300

static GRWLock gate;

static void
wait_at_gate (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_rw_lock_reader_lock (&gate);
  g_rw_lock_reader_unlock (&gate);
  g_task_return_boolean (task, TRUE);
}

static guint
count_shown_arrows (GtkWidget *widget)
{
  guint count = gtk_widget_has_css_class (widget, "slider-button") &&
                gtk_widget_get_mapped (widget) && gtk_widget_get_width (widget) > 0;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    count += count_shown_arrows (child);
  return count;
}

static void
set_flag (gboolean *flag)
{
  *flag = TRUE;
}

int
main (void)
{
  g_autoptr (GtkWidget) dialog = NULL;
  gboolean is_painted = FALSE;
  GtkWidget *window;

  gtk_init ();
  window = gtk_window_new ();
  gtk_window_present (GTK_WINDOW (window));

  g_rw_lock_writer_lock (&gate);
  for (guint i = 0; i < N_BLOCKERS; i++) {
    g_autoptr (GTask) task = g_task_new (NULL, NULL, NULL, NULL);

    g_task_set_priority (task, G_PRIORITY_HIGH);
    g_task_run_in_thread (task, wait_at_gate);
  }
  muster_ui_choose_file (
    window, (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_OPEN, .folder = g_get_home_dir () },
    NULL);
  dialog = g_list_model_get_item (gtk_window_get_toplevels (), 1);
  g_signal_connect_swapped (gtk_widget_get_frame_clock (dialog), "after-paint",
                            G_CALLBACK (set_flag), &is_painted);
  while (!is_painted || gtk_widget_get_width (dialog) == 0)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpuint (count_shown_arrows (dialog), ==, 0);

  g_rw_lock_writer_unlock (&gate);
  while (count_shown_arrows (dialog) < 2)
    g_main_context_iteration (NULL, TRUE);
  return 0;
}
