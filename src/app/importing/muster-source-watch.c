/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-source-watch.h"

#include "muster-reimport-job.h"
#include "muster-reimport.h"
#include "muster-rig-reader.h"
#include "muster-tree.h"
#include "muster-ui.h"

struct _MusterSourceWatch {
  GObject parent_instance;

  MusterPage *page;  /* weak */
  MusterUnit *unit;  /* nullable */
  char *checksums;   /* nullable: the sources and checksums in the record that was last looked at */
  GPtrArray *stale;  /* of MusterModelOrigin; NULL if there are none */
  gboolean is_moved; /* the source of the first of @stale is not there */
  GHashTable *ignored;       /* the paths of moved sources that the user will not locate */
  GCancellable *cancellable; /* nullable */
};

G_DEFINE_FINAL_TYPE (MusterSourceWatch, muster_source_watch, G_TYPE_OBJECT)

static const char *
get_source (const GPtrArray *origins, guint position)
{
  return ((const MusterModelOrigin *) origins->pdata[position])->sources[0];
}

/* Takes ownership of @stale, which is nullable. */
static void
set_stale (MusterSourceWatch *self, GPtrArray *stale, gboolean is_moved)
{
  g_autoptr (GPtrArray) before = self->stale;

  self->stale = stale;
  self->is_moved = is_moved;
  if (stale != before && self->page != NULL)
    muster_page_changed (self->page);
}

/* Keeps the origins of the first source that has moved, or else those whose sources have changed.
 * The task returns whether one has moved. */
static void
keep_stale_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  GPtrArray *origins = data;
  g_autofree char *moved = NULL;

  for (guint i = 0; i < origins->len && moved == NULL; i++) {
    if (!g_file_test (get_source (origins, i), G_FILE_TEST_EXISTS))
      moved = g_strdup (get_source (origins, i));
  }
  for (guint i = origins->len; i > 0 && !g_cancellable_is_cancelled (cancellable); i--) {
    if (moved != NULL ? !g_str_equal (moved, get_source (origins, i - 1))
                      : !muster_model_origin_is_stale (origins->pdata[i - 1]))
      g_ptr_array_remove_index (origins, i - 1);
  }
  g_task_return_int (task, moved != NULL);
}

static void
on_looked (GObject *object, GAsyncResult *result, gpointer self)
{
  GPtrArray *stale = g_task_get_task_data (G_TASK (result));
  const gssize is_moved = g_task_propagate_int (G_TASK (result), NULL);

  /* After a cancellation the watch may be gone, so it must not be touched. */
  if (is_moved >= 0)
    set_stale (self, stale->len > 0 ? g_ptr_array_ref (stale) : NULL, is_moved > 0);
}

/* @origins is nullable. */
static void
look_at (MusterSourceWatch *self, GPtrArray *origins)
{
  g_autoptr (GTask) task = NULL;

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  for (guint i = origins != NULL ? origins->len : 0; i > 0; i--) {
    if (g_hash_table_contains (self->ignored, get_source (origins, i - 1)))
      g_ptr_array_remove_index (origins, i - 1);
  }
  if (origins == NULL || origins->len == 0) {
    set_stale (self, NULL, FALSE);
    return;
  }
  self->cancellable = g_cancellable_new ();
  task = g_task_new (NULL, self->cancellable, on_looked, self);
  g_task_set_task_data (task, g_ptr_array_ref (origins), (GDestroyNotify) g_ptr_array_unref);
  g_task_run_in_thread (task, keep_stale_in_thread);
}

static void
look_again (MusterSourceWatch *self)
{
  g_autoptr (GPtrArray) origins = muster_reimport_list_origins (self->unit);

  look_at (self, origins);
}

static void
on_active_changed (MusterSourceWatch *self, GParamSpec *property, GtkWindow *window)
{
  if (gtk_window_is_active (window))
    look_again (self);
}

static void
on_root_changed (MusterSourceWatch *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self->page));

  if (root == NULL)
    return;
  g_signal_handlers_disconnect_by_data (root, self);
  g_signal_connect_object (root, "notify::is-active", G_CALLBACK (on_active_changed), self,
                           G_CONNECT_SWAPPED);
}

static void
on_import_again (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MusterSourceWatch *self = data;

  if (self->stale != NULL)
    muster_reimport_job_run (GTK_WIDGET (self->page), self->unit, self->stale);
}

/* Importing the models again from @path puts that into the record. */
static void
on_located (gpointer data, const char *path)
{
  MusterSourceWatch *self = data;
  g_autoptr (GPtrArray) origins = muster_reimport_list_origins (self->unit);

  if (!self->is_moved || origins == NULL)
    return;
  for (guint i = origins->len; i > 0; i--) {
    MusterModelOrigin *origin = origins->pdata[i - 1];

    if (g_str_equal (origin->sources[0], get_source (self->stale, 0))) {
      g_free (origin->sources[0]);
      origin->sources[0] = g_strdup (path);
    } else {
      g_ptr_array_remove_index (origins, i - 1);
    }
  }
  muster_reimport_job_run (GTK_WIDGET (self->page), self->unit, origins);
}

static void
on_locate (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MusterSourceWatch *self = data;

  muster_ui_choose_file (GTK_WIDGET (self->page),
                         (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                                          .title = _ ("Locate the Model"),
                                          .kind = _ ("glTF, FBX and OBJ Models"),
                                          .suffixes = MUSTER_RIG_SUFFIXES,
                                          .owner = self },
                         on_located);
}

static void
on_ignore (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MusterSourceWatch *self = data;

  if (self->is_moved)
    g_hash_table_add (self->ignored, g_strdup (get_source (self->stale, 0)));
  look_again (self);
}

static void
muster_source_watch_finalize (GObject *object)
{
  MusterSourceWatch *self = MUSTER_SOURCE_WATCH (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_weak_pointer (&self->page);
  g_clear_object (&self->unit);
  g_clear_pointer (&self->stale, g_ptr_array_unref);
  g_hash_table_unref (self->ignored);
  g_free (self->checksums);
  G_OBJECT_CLASS (muster_source_watch_parent_class)->finalize (object);
}

static void
muster_source_watch_class_init (MusterSourceWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_source_watch_finalize;
}

static void
muster_source_watch_init (MusterSourceWatch *self)
{
  self->ignored = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

MusterSourceWatch *
muster_source_watch_new (MusterPage *page)
{
  static const GActionEntry entries[] = { { "import-again", on_import_again },
                                          { "locate", on_locate },
                                          { "ignore", on_ignore } };
  MusterSourceWatch *self = g_object_new (MUSTER_TYPE_SOURCE_WATCH, NULL);
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  g_set_weak_pointer (&self->page, page);
  g_signal_connect_object (page, "notify::root", G_CALLBACK (on_root_changed), self,
                           G_CONNECT_SWAPPED);
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (page), "art", G_ACTION_GROUP (actions));
  return self;
}

/* Reading the sources takes long, so an edit that leaves the record alone does not do it. */
void
muster_source_watch_follow (MusterSourceWatch *self, MusterUnit *unit)
{
  g_autoptr (GPtrArray) origins = muster_reimport_list_origins (unit);
  g_autoptr (GString) checksums = g_string_new (NULL);

  for (guint i = 0; origins != NULL && i < origins->len; i++) {
    g_string_append (checksums, get_source (origins, i));
    g_string_append (checksums, ((const MusterModelOrigin *) origins->pdata[i])->checksum);
  }
  if (!g_set_object (&self->unit, unit) && g_strcmp0 (checksums->str, self->checksums) == 0)
    return;
  g_free (self->checksums);
  self->checksums = g_strdup (checksums->str);
  set_stale (self, NULL, FALSE);
  look_at (self, origins);
}

MusterNotice
muster_source_watch_get_notice (MusterSourceWatch *self)
{
  g_autofree char *name = NULL;
  GStrv sources;

  if (self->stale == NULL)
    return (MusterNotice){ 0 };
  sources = ((const MusterModelOrigin *) self->stale->pdata[0])->sources;
  name = g_filename_display_basename (sources[0]);
  if (self->is_moved)
    return (MusterNotice){
      .text = g_strdup_printf (
        _ ("“%s” has moved since it was imported, so its changes go unnoticed."), name),
      .labels = { _ ("Locate…"), _ ("Ignore") },
      .actions = { "art.locate", "art.ignore" }
    };
  return (MusterNotice){ .text = g_strdup_printf (
                           sources[1] == NULL
                             ? _ ("“%s” has changed since it was imported.")
                             : _ ("“%s” or one of its files has changed since it was imported."),
                           name),
                         .labels = { _ ("Import Again") },
                         .actions = { "art.import-again" } };
}
