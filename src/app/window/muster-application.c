/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "muster-application.h"

#include <glib-unix.h>
#include <glib/gi18n.h>

#include "muster-context.h"
#include "muster-manual.h"
#include "muster-preferences.h"
#include "muster-ui.h"
#include "muster-waypoint-page.h"
#include "muster-window.h"

#define ICON_DELAY_MS 800

struct _MusterApplication {
  AdwApplication parent_instance;

  MusterContext *context;
};

G_DEFINE_FINAL_TYPE (MusterApplication, muster_application, ADW_TYPE_APPLICATION)

static const char *const accelerators[][2] = {
  { "app.quit", "<Control>q" },
  { "app.help", "F1" },
  { "app.preferences", "<Control>comma" },
  { "app.show-sidebar", "F9" },
  { "win.new", "<Control>n" },
  { "win.open", "<Control>o" },
  { "win.open-folder", "<Control><Shift>o" },
  { "win.save", "<Control>s" },
  { "win.save-as", "<Control><Shift>s" },
  { "win.save-all", "<Control><Alt>s" },
  { "win.close-tab", "<Control>w" },
  { "win.undo", "<Control>z" },
  { "win.redo", "<Control><Shift>z <Control>y" },
  { "app.shortcuts", "<Control>question" },
};

static MusterWindow *
find_window (MusterApplication *self)
{
  for (GList *item = gtk_application_get_windows (GTK_APPLICATION (self)); item != NULL;
       item = item->next) {
    if (MUSTER_IS_WINDOW (item->data))
      return item->data;
  }
  return NULL;
}

static void
on_color_scheme_changed (MusterApplication *self)
{
  adw_style_manager_set_color_scheme (
    adw_style_manager_get_default (),
    g_settings_get_enum (muster_get_preferences (), "color-scheme"));
}

static void
on_journal_failed (MusterApplication *self, const char *message)
{
  if (find_window (self) != NULL)
    muster_ui_alert (GTK_WIDGET (find_window (self)), _ ("Unsaved Work Is Not Protected"), message);
}

/* At a logout nobody can answer a question, so the journal keeps the work for the next start. */
static gboolean
on_terminate (gpointer data)
{
  muster_journal_close (muster_get_journal ());
  g_application_quit (data);
  return G_SOURCE_CONTINUE;
}

/* On X11, setting the icon renders it in every size, so it is put off until after the first
 * frame. */
static void
set_window_icon (gpointer data)
{
  gtk_window_set_default_icon_name (APP_ID);
}

static void
look_up_an_icon (GTask *task, gpointer theme, gpointer data, GCancellable *cancellable)
{
  g_task_return_boolean (task, gtk_icon_theme_has_icon (theme, APP_ID));
}

/* GTK reads the icon theme's folders at the first lookup, which it allows on any thread. Doing that
 * while the window is built takes it out of the time until the first frame. */
static void
preload_icon_theme (void)
{
  g_autoptr (GTask) task =
    g_task_new (gtk_icon_theme_get_for_display (gdk_display_get_default ()), NULL, NULL, NULL);

  g_task_run_in_thread (task, look_up_an_icon);
}

static void
on_quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (find_window (self) != NULL)
    gtk_window_close (GTK_WINDOW (find_window (self)));
}

static void
on_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  adw_show_about_window (GTK_WINDOW (find_window (self)), "application-name", "Muster",
                         "application-icon", APP_ID, "version", PACKAGE_VERSION, "developer-name",
                         _ ("The Muster project"), "comments",
                         _ ("Edit how game characters act and move"), "license-type",
                         GTK_LICENSE_GPL_3_0, "translator-credits", _ ("translator-credits"), NULL);
}

static void
on_help (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  MusterWindow *window = find_window (self);
  const gboolean shows_paths = MUSTER_IS_WAYPOINT_PAGE (muster_window_get_page (window));

  muster_manual_show (GTK_WINDOW (window), shows_paths ? "first-site" : "first-unit");
}

static void
on_preferences (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_present (
    g_object_new (MUSTER_TYPE_PREFERENCES, "transient-for", find_window (self), NULL));
}

static void
on_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GtkBuilder) builder =
    gtk_builder_new_from_resource (MUSTER_TEMPLATE ("window/shortcuts"));
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));

  /* The section is set here, since GTK overrides a value in the template as it adds the
   * sections. */
  g_object_set (window, "section-name", "general", NULL);
  gtk_window_set_transient_for (window, GTK_WINDOW (find_window (self)));
  gtk_window_present (window);
}

static void
muster_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { "quit", on_quit },
    { "about", on_about },
    { "help", on_help },
    { "shortcuts", on_shortcuts },
    { "preferences", on_preferences },
  };
  MusterApplication *self = MUSTER_APPLICATION (application);

  G_APPLICATION_CLASS (muster_application_parent_class)->startup (application);
  preload_icon_theme ();
  g_timeout_add_once (ICON_DELAY_MS, set_window_icon, NULL);
  self->context = muster_context_new ();
  g_signal_connect_swapped (muster_get_journal (), "failed", G_CALLBACK (on_journal_failed), self);
  g_signal_connect_swapped (muster_get_preferences (), "changed::color-scheme",
                            G_CALLBACK (on_color_scheme_changed), self);
  on_color_scheme_changed (self);

  for (const char *const *key =
         (const char *const[]){ "color-scheme", "team-color", "show-sidebar", "show-profile",
                                "snap-to-grid", "snap-to-points", "snap-to-scene", "color-by-speed",
                                "game-camera", "show-bounds", "show-ranges", NULL };
       *key != NULL; key++) {
    g_autoptr (GAction) action = g_settings_create_action (muster_get_preferences (), *key);

    g_action_map_add_action (G_ACTION_MAP (self), action);
  }
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  for (gsize i = 0; i < G_N_ELEMENTS (accelerators); i++) {
    g_auto (GStrv) keys = g_strsplit (accelerators[i][1], " ", -1);

    gtk_application_set_accels_for_action (GTK_APPLICATION (self), accelerators[i][0],
                                           (const char *const *) keys);
  }
  g_unix_signal_add (SIGTERM, on_terminate, self);
  g_unix_signal_add (SIGHUP, on_terminate, self);
  g_unix_signal_add (SIGINT, on_terminate, self);
}

static void
muster_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  MusterWindow *window = find_window (MUSTER_APPLICATION (application));

  if (window == NULL)
    window = muster_window_new (GTK_APPLICATION (application));
  for (int i = 0; i < n_files; i++)
    muster_window_open_file (window, files[i]);
  muster_window_present_when_ready (window);
}

static void
muster_application_activate (GApplication *application)
{
  muster_application_open (application, NULL, 0, "");
}

static int
muster_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;
  g_print ("muster %s\n", PACKAGE_VERSION);
  return 0;
}

static void
muster_application_shutdown (GApplication *application)
{
  muster_journal_close (muster_get_journal ());
  g_settings_sync ();
  G_APPLICATION_CLASS (muster_application_parent_class)->shutdown (application);
}

static void
muster_application_finalize (GObject *object)
{
  MusterApplication *self = MUSTER_APPLICATION (object);

  g_clear_object (&self->context);
  G_OBJECT_CLASS (muster_application_parent_class)->finalize (object);
}

static void
muster_application_class_init (MusterApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_application_finalize;
  application_class->startup = muster_application_startup;
  application_class->activate = muster_application_activate;
  application_class->open = muster_application_open;
  application_class->handle_local_options = muster_application_handle_local_options;
  application_class->shutdown = muster_application_shutdown;
}

static void
muster_application_init (MusterApplication *self)
{
  g_application_add_main_option (G_APPLICATION (self), "version", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Print the version"), NULL);
  g_application_set_option_context_parameter_string (G_APPLICATION (self), "[PATH…]");
}

MusterApplication *
muster_application_new (void)
{
  return g_object_new (MUSTER_TYPE_APPLICATION, "application-id", APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN, NULL);
}
