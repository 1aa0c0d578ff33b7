/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Prints the longest time, in milliseconds, for which the window does not answer: first on
 * opening a unit, then on getting the focus back.
 * Usage: stalls UNIT_FILE */

#include "muster-application.h"
#include "muster-window.h"

#include "muster-tree.h"

#define SETTLE_SECONDS 2

/* Returns the longest turn of the main loop. */
static gint64
run_for (int seconds)
{
  const gint64 end = g_get_monotonic_time () + seconds * G_TIME_SPAN_SECOND;
  gint64 longest = 0;

  for (gint64 start; (start = g_get_monotonic_time ()) < end;) {
    if (g_main_context_iteration (NULL, FALSE))
      longest = MAX (longest, g_get_monotonic_time () - start);
    else
      g_usleep (500);
  }
  return longest;
}

static gboolean
is_all_checked (MusterWindow *window)
{
  MusterPage *page = muster_window_get_page (window);
  MusterTree *tree = page != NULL ? muster_tree_of (muster_page_get_model (page)) : NULL;

  /* The tech file comes last. */
  return tree != NULL &&
         muster_model_peek_problems (MUSTER_MODEL (muster_tree_get_tech_file (tree))) != NULL;
}

/* The same, until the work in the background has ended. */
static gint64
run_until_checked (MusterWindow *window)
{
  gint64 longest = 0;

  do {
    const gint64 turn = run_for (SETTLE_SECONDS);

    longest = MAX (longest, turn);
  } while (!is_all_checked (window));
  return longest;
}

static gint64
refocus (GtkWindow *window)
{
  GtkWindow *other = GTK_WINDOW (gtk_window_new ());
  gint64 longest;

  gtk_window_present (other);
  run_for (SETTLE_SECONDS);
  g_assert_false (gtk_window_is_active (window));
  gtk_window_destroy (other);
  longest = run_until_checked (MUSTER_WINDOW (window));
  g_assert_true (gtk_window_is_active (window));
  return longest;
}

int
main (int argc, char **argv)
{
  g_autoptr (MusterApplication) application = muster_application_new ();
  MusterWindow *window;
  gint64 longest;

  g_assert_cmpint (argc, ==, 2);
  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
  window = muster_window_new (GTK_APPLICATION (application));
  gtk_window_present (GTK_WINDOW (window));
  run_for (SETTLE_SECONDS);

  muster_window_open (window, argv[1]);
  longest = run_until_checked (window);
  g_print ("%f %f\n", (double) longest / 1000, (double) refocus (GTK_WINDOW (window)) / 1000);
  return 0;
}
