/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Opens the paths that are given, closes their tabs, and fails if any object of ours is left. */

#include "muster-application.h"
#include "muster-window.h"

static void
run_for (guint milliseconds)
{
  const gint64 end = g_get_monotonic_time () + milliseconds * G_TIME_SPAN_MILLISECOND;

  while (g_get_monotonic_time () < end) {
    if (!g_main_context_iteration (NULL, FALSE))
      g_usleep (1000);
  }
}

static GHashTable *living;
static void (*construct_object) (GObject *object);

static GMutex lock;

static void
forget_locked (gpointer data, GObject *object)
{
  g_mutex_lock (&lock);
  g_hash_table_remove (living, object);
  g_mutex_unlock (&lock);
}

/* Every class chains up to this, since it is in place before any of them is made. */
static void
note_object (GObject *object)
{
  construct_object (object);
  if (!g_str_has_prefix (G_OBJECT_TYPE_NAME (object), "Muster"))
    return;
  g_mutex_lock (&lock);
  g_hash_table_insert (living, object, (gpointer) G_OBJECT_TYPE_NAME (object));
  g_mutex_unlock (&lock);
  g_object_weak_ref (object, forget_locked, NULL);
}

static guint
count_living (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  return g_hash_table_size (living);
}

static void
open_and_close (MusterWindow *window, const char *path)
{
  static const char *const panes[] = { "problems", "source", "changes", "timeline" };
  const guint before = count_living ();
  GtkWidget *page;

  muster_window_open (window, path);
  while (muster_window_get_page (window) == NULL)
    run_for (50);
  page = GTK_WIDGET (muster_window_get_page (window));
  for (gsize i = 0; i < G_N_ELEMENTS (panes); i++) {
    gtk_widget_activate_action (page, "inspector.show", "s", panes[i]);
    gtk_widget_activate_action (page, i % 2 == 0 ? "paths.select-all" : "tree.balance", NULL);
    run_for (200);
  }
  g_assert_cmpuint (count_living (), >, before + 20);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.close-tab", NULL);
  for (guint i = 0; i < 100 && count_living () > before; i++)
    run_for (100);
  if (count_living () > before) {
    g_autoptr (GList) names = g_hash_table_get_values (living);

    for (const GList *name = names; name != NULL; name = name->next)
      g_printerr ("%s ", (const char *) name->data);
  }
  g_assert_cmpuint (count_living (), ==, before);
}

int
main (int argc, char **argv)
{
  GObjectClass *object_class = g_type_class_ref (G_TYPE_OBJECT);
  g_autoptr (MusterApplication) application = NULL;
  MusterWindow *window;
  guint before;

  living = g_hash_table_new (NULL, NULL);
  construct_object = object_class->constructed;
  object_class->constructed = note_object;
  application = muster_application_new ();
  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
  window = muster_window_new (GTK_APPLICATION (application));
  /* The welcome page stays once it is made, so it must be there before anything is counted. */
  before = count_living ();
  gtk_window_present (GTK_WINDOW (window));
  while (count_living () == before)
    run_for (50);
  for (int i = 1; i < argc; i++)
    open_and_close (window, argv[i]);
  gtk_window_destroy (GTK_WINDOW (window));
  return 0;
}
