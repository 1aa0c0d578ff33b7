/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-waypoint-file.h"

#include <glib/gi18n.h>
#include <string.h>

#include "muster-error.h"
#include "muster-folder.h"
#include "muster-path-settings.h"
#include "muster-portal.h"
#include "muster-rig-reader.h"
#include "muster-save.h"
#include "muster-text.h"
#include "muster-waypoint-fields.h"

struct _MusterWaypointFile {
  MusterModel parent_instance;

  MusterDocument *sidecar;
  char *sidecar_failure; /* why the sidecar's file cannot be read; nullable */
  MusterPathGeometry *geometry;
  MusterWaypointPreview *preview;
  gboolean is_previewed; /* @preview has @geometry, and the file's path was @previewed_path */
  char *previewed_path;
};

G_DEFINE_FINAL_TYPE (MusterWaypointFile, muster_waypoint_file, MUSTER_TYPE_MODEL)

static guint geometry_changed_signal;

static void
on_text_changed (MusterWaypointFile *self)
{
  if (muster_index_is_broken (muster_document_get_index (muster_waypoint_file_get_document (self))))
    return;
  g_clear_pointer (&self->geometry, muster_path_geometry_unref);
  g_signal_emit (self, geometry_changed_signal, 0);
}

static MusterPathGeometry *
make_geometry (MusterWaypointFile *self, const MusterIndex *index)
{
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (self, NULL);
  MusterPathGeometry *geometry = muster_path_geometry_new (index);

  self->is_previewed = FALSE;
  if (sidecar != NULL)
    muster_path_geometry_apply_settings (geometry, sidecar);
  return geometry;
}

static void
on_sidecar_changed (MusterWaypointFile *self)
{
  /* A check may be reading the geometry in a thread, so it is replaced rather than changed. */
  g_autoptr (MusterPathGeometry) old = self->geometry;

  self->geometry = old != NULL ? make_geometry (self, old->index) : NULL;
  g_signal_emit (self, geometry_changed_signal, 0);
  muster_model_invalidate_problems (MUSTER_MODEL (self));
}

static void
on_world_changed (MusterWaypointFile *self)
{
  g_signal_emit_by_name (self, "world-changed");
  muster_model_invalidate_problems (MUSTER_MODEL (self));
}

static GType
muster_waypoint_file_get_element_type (MusterModel *model, const MusterNode *node)
{
  if (muster_node_is (node, "node") && !muster_node_is (muster_node_parent (node), "node"))
    return MUSTER_TYPE_WAYPOINT;
  if (muster_node_is (node, "agent"))
    return MUSTER_TYPE_AGENT;
  return muster_node_is (node, "path") ? MUSTER_TYPE_PATH : MUSTER_TYPE_ELEMENT;
}

static void
add_names (GStrvBuilder *names, const MusterNode *path, const char *kind)
{
  MUSTER_FOREACH_NAMED (item, path, kind) {
    g_autofree char *name = muster_node_dup (item, "name");

    if (name != NULL)
      g_strv_builder_add (names, name);
  }
}

static GStrv
muster_waypoint_file_list_names (MusterModel *model, const MusterField *field,
                                 const MusterNode *node)
{
  const MusterNode *own_path = muster_node_enclosing (node, "path");
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  if (field->role == MUSTER_WAYPOINT_ROLE_TARGET) {
    add_names (names, own_path, "node");
  } else if (field->role == MUSTER_WAYPOINT_ROLE_AGENT) {
    /* Agents wait for others, so those of other paths come first. */
    MUSTER_FOREACH_NAMED (path, muster_node_parent (own_path), "path") {
      if (path != own_path)
        add_names (names, path, "agent");
    }
    add_names (names, own_path, "agent");
  } else if (field->role == MUSTER_WAYPOINT_ROLE_MESH) {
    return muster_waypoint_file_list_meshes (MUSTER_WAYPOINT_FILE (model));
  } else {
    return NULL;
  }
  return g_strv_builder_end (names);
}

static void
muster_waypoint_file_finalize (GObject *object)
{
  MusterWaypointFile *self = MUSTER_WAYPOINT_FILE (object);

  g_clear_pointer (&self->geometry, muster_path_geometry_unref);
  g_clear_object (&self->sidecar);
  g_clear_object (&self->preview);
  g_free (self->previewed_path);
  g_free (self->sidecar_failure);
  G_OBJECT_CLASS (muster_waypoint_file_parent_class)->finalize (object);
}

static void
muster_waypoint_file_class_init (MusterWaypointFileClass *klass)
{
  MusterModelClass *model_class = MUSTER_MODEL_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_waypoint_file_finalize;
  model_class->get_element_type = muster_waypoint_file_get_element_type;
  model_class->list_names = muster_waypoint_file_list_names;
  geometry_changed_signal = g_signal_new ("geometry-changed", MUSTER_TYPE_WAYPOINT_FILE,
                                          G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("world-changed", MUSTER_TYPE_WAYPOINT_FILE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
muster_waypoint_file_init (MusterWaypointFile *self)
{
  self->preview = g_object_new (MUSTER_TYPE_WAYPOINT_PREVIEW, NULL);
  g_signal_connect_object (self->preview, "world-changed", G_CALLBACK (on_world_changed), self,
                           G_CONNECT_SWAPPED);
}

static MusterDocument *
open_sidecar (MusterWaypointFile *self, const char *waypoint_path)
{
  g_autofree char *path = waypoint_path != NULL ? muster_sidecar_dup_path (waypoint_path) : NULL;
  g_autoptr (GError) error = NULL;
  MusterDocument *document;

  if (path == NULL)
    return muster_document_new ("");
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return muster_document_new_for_path (path);
  document = muster_document_load (path, &error);
  if (document != NULL)
    return document;
  self->sidecar_failure = g_strdup (error->message);
  return muster_document_new ("");
}

MusterWaypointFile *
muster_waypoint_file_new (MusterDocument *document, const MusterFormat *format)
{
  MusterWaypointFile *self =
    g_object_new (MUSTER_TYPE_WAYPOINT_FILE, "document", document, "format", format, NULL);

  self->sidecar = open_sidecar (self, muster_document_get_path (document));
  muster_document_set_history (self->sidecar, muster_document_get_history (document));
  g_signal_connect_object (document, "changed", G_CALLBACK (on_text_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->sidecar, "changed", G_CALLBACK (on_sidecar_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

MusterDocument *
muster_waypoint_file_get_document (MusterWaypointFile *self)
{
  return muster_model_get_document (MUSTER_MODEL (self));
}

const MusterPathGeometry *
muster_waypoint_file_get_geometry (MusterWaypointFile *self)
{
  const MusterIndex *index = muster_document_get_index (muster_waypoint_file_get_document (self));

  /* Another handler of the document's change may call this before our own handler has run. */
  if (self->geometry != NULL && self->geometry->index != index && !muster_index_is_broken (index)) {
    g_clear_pointer (&self->geometry, muster_path_geometry_unref);
  }
  if (self->geometry == NULL)
    self->geometry = make_geometry (self, index);
  return self->geometry;
}

MusterWaypointPreview *
muster_waypoint_file_get_preview (MusterWaypointFile *self)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self);
  const char *path = muster_document_get_path (muster_waypoint_file_get_document (self));
  g_autofree char *scene = NULL;
  MusterSidecar *sidecar;

  if (self->is_previewed && g_strcmp0 (self->previewed_path, path) == 0)
    return self->preview;
  self->is_previewed = TRUE;
  g_free (self->previewed_path);
  self->previewed_path = g_strdup (path);
  sidecar = muster_waypoint_file_read_sidecar (self, NULL);
  scene = sidecar != NULL ? muster_sidecar_dup_scene (sidecar) : NULL;
  muster_waypoint_preview_set (
    self->preview, geometry, sidecar,
    (MusterWorldRequest){ .scene =
                            scene != NULL ? muster_waypoint_file_resolve (self, scene) : NULL,
                          .folders = muster_waypoint_file_list_mesh_folders (self) });
  return self->preview;
}

const MusterSimulation *
muster_waypoint_file_get_simulation (MusterWaypointFile *self)
{
  return muster_waypoint_preview_get_simulation (muster_waypoint_file_get_preview (self));
}

const MusterWorld *
muster_waypoint_file_get_world (MusterWaypointFile *self)
{
  return muster_waypoint_preview_get_world (muster_waypoint_file_get_preview (self));
}

MusterDocument *
muster_waypoint_file_get_sidecar_document (MusterWaypointFile *self)
{
  return self->sidecar;
}

MusterSidecar *
muster_waypoint_file_read_sidecar (MusterWaypointFile *self, GError **error)
{
  MusterSidecar *sidecar = NULL;

  if (self->sidecar_failure != NULL)
    muster_fail (error, MUSTER_ERROR_CORRUPT, "%s", self->sidecar_failure);
  else
    sidecar = muster_sidecar_parse (muster_document_get_index (self->sidecar)->text, error);
  if (sidecar == NULL)
    g_prefix_error (
      error, "%s",
      _ ("The preview settings in the .muster file are not used, and are left as they are. "));
  return sidecar;
}

void
muster_waypoint_file_commit_sidecar (MusterWaypointFile *self, MusterSidecar *sidecar)
{
  muster_sidecar_commit (sidecar, self->sidecar);
}

void
muster_waypoint_file_apply (MusterWaypointFile *self, MusterEdit *edit, MusterSidecar *sidecar)
{
  MusterDocument *document = muster_waypoint_file_get_document (self);

  muster_history_begin (muster_document_get_history (document), NULL);
  muster_document_apply (document, edit);
  if (sidecar != NULL)
    muster_waypoint_file_commit_sidecar (self, sidecar);
  muster_history_end (muster_document_get_history (document));
}

void
muster_waypoint_file_keep_colors (MusterWaypointFile *self, const MusterPathGeometry *before)
{
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (self, NULL);

  if (sidecar == NULL)
    return;
  muster_sidecar_keep_colors (sidecar, before, muster_waypoint_file_get_geometry (self));
  muster_sidecar_commit (sidecar, self->sidecar);
}

static char *
dup_folder (MusterWaypointFile *self)
{
  const char *path = muster_document_get_path (muster_waypoint_file_get_document (self));

  return path != NULL ? g_path_get_dirname (path) : NULL;
}

char *
muster_waypoint_file_relativize (MusterWaypointFile *self, const char *path)
{
  g_autofree char *folder = dup_folder (self);
  g_autofree char *reached = folder != NULL ? muster_portal_reach_from (path, folder) : NULL;

  return folder != NULL ? muster_filename_relative_to (reached, folder) : g_strdup (path);
}

char *
muster_waypoint_file_resolve (MusterWaypointFile *self, const char *name)
{
  g_autofree char *folder = dup_folder (self);
  g_autofree char *path = folder != NULL && !g_path_is_absolute (name)
                            ? g_build_filename (folder, name, NULL)
                            : g_strdup (name);

  return g_canonicalize_filename (path, NULL);
}

MusterBackdrop
muster_waypoint_file_read_backdrop (MusterWaypointFile *self)
{
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (self, NULL);
  MusterBackdrop backdrop =
    sidecar != NULL ? muster_sidecar_get_backdrop (sidecar) : MUSTER_DEFAULT_BACKDROP;
  g_autofree char *name = backdrop.file;

  backdrop.file = name != NULL ? muster_waypoint_file_resolve (self, name) : NULL;
  return backdrop;
}

/* Takes ownership of @name (nullable), and adds it to @names unless the set @known has it. */
static void
add_once (GPtrArray *names, GHashTable *known, char *name)
{
  if (name != NULL && !g_hash_table_contains (known, name)) {
    g_hash_table_add (known, name);
    g_ptr_array_add (names, g_steal_pointer (&name));
  }
  g_free (name);
}

static GStrv
end_names (GPtrArray *names)
{
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

GStrv
muster_waypoint_file_list_mesh_folders (MusterWaypointFile *self)
{
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (self, NULL);
  g_autofree char *scene = sidecar != NULL ? muster_sidecar_dup_scene (sidecar) : NULL;
  g_auto (GStrv) added = sidecar != NULL ? muster_sidecar_list_mesh_folders (sidecar) : NULL;
  g_autofree char *own = dup_folder (self);
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *folders = g_ptr_array_new ();

  if (own != NULL)
    add_once (folders, known, g_canonicalize_filename (own, NULL));
  if (scene != NULL) {
    g_autofree char *path = muster_waypoint_file_resolve (self, scene);

    add_once (folders, known, g_path_get_dirname (path));
  }
  for (char **folder = added; folder != NULL && *folder != NULL; folder++)
    add_once (folders, known, muster_waypoint_file_resolve (self, *folder));
  return end_names (folders);
}

GStrv
muster_waypoint_file_list_meshes (MusterWaypointFile *self)
{
  g_auto (GStrv) folders = muster_waypoint_file_list_mesh_folders (self);
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *meshes = g_ptr_array_new ();

  for (char **folder = folders; *folder != NULL; folder++) {
    g_auto (GStrv) names = muster_folder_list (*folder);

    for (char **name = names; *name != NULL; name++) {
      const char *suffix = strrchr (*name, '.');

      if (suffix != NULL &&
          (g_ascii_strcasecmp (suffix, ".mesh") == 0 || muster_is_rig_file (*name)) &&
          muster_text_fits_xml (*name))
        add_once (meshes, known, g_strdup (*name));
    }
  }
  return end_names (meshes);
}

static gboolean
check_sidecar_place (MusterWaypointFile *self, const char *path, gboolean replace, GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *target = muster_file_resolve (path);
  const char *own_path = muster_document_get_path (self->sidecar);
  g_autofree char *own = own_path != NULL ? muster_file_resolve (own_path) : NULL;
  g_autoptr (MusterDocument) theirs = NULL;
  g_autoptr (MusterSidecar) readable = NULL;

  if (g_strcmp0 (own, target) == 0 && muster_document_is_modified (self->sidecar)) {
    g_autoptr (GBytes) bytes = muster_document_prepare_save (self->sidecar, error);

    return bytes != NULL;
  }
  if (g_strcmp0 (own, target) == 0 || !g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;

  theirs = muster_document_load (path, NULL);
  if (theirs != NULL)
    readable = muster_sidecar_parse (muster_document_get_index (theirs)->text, NULL);
  if (readable == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("“%s” is damaged or from a newer version, and must not be overwritten"),
                        path);
  if (replace)
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
               _ ("“%s” already holds cues and other preview settings, which would be lost."),
               name);
  return FALSE;
}

gboolean
muster_waypoint_file_save_as (MusterWaypointFile *self, const char *path, gboolean replace_sidecar,
                              GError **error)
{
  g_autofree char *sidecar_path = muster_sidecar_dup_path (path);
  g_autofree char *old_folder = dup_folder (self);
  g_autofree char *new_folder = g_path_get_dirname (path);
  g_autoptr (MusterSidecar) ours = muster_waypoint_file_read_sidecar (self, NULL);
  g_autoptr (MusterSave) save = muster_save_new ();
  MusterHistory *history = muster_document_get_history (self->sidecar);
  const gboolean has_sidecar =
    ours != NULL && muster_document_get_index (self->sidecar)->length > 0;

  if (has_sidecar && !check_sidecar_place (self, sidecar_path, replace_sidecar, error))
    return FALSE;
  muster_save_add_document_as (save, muster_waypoint_file_get_document (self), path);
  /* The sidecar's paths are made relative to the new folder, which is undone if the save fails. */
  muster_history_begin (history, NULL);
  if (has_sidecar) {
    muster_sidecar_move (ours, old_folder, new_folder);
    muster_sidecar_commit (ours, self->sidecar);
    muster_save_add_document_as (save, self->sidecar, sidecar_path);
  }
  if (!muster_save_run (save, NULL, error)) {
    muster_history_abort (history);
    return FALSE;
  }
  muster_history_end (history);
  muster_model_invalidate_problems (MUSTER_MODEL (self));
  if (has_sidecar) {
    on_sidecar_changed (self);
    return TRUE;
  }

  /* No settings were saved, so load the sidecar that belongs to the new name, if there is one. */
  g_clear_pointer (&self->sidecar_failure, g_free);
  g_object_unref (self->sidecar);
  self->sidecar = open_sidecar (self, path);
  muster_document_set_history (self->sidecar, history);
  g_signal_connect_object (self->sidecar, "changed", G_CALLBACK (on_sidecar_changed), self,
                           G_CONNECT_SWAPPED);
  on_sidecar_changed (self);
  return TRUE;
}
