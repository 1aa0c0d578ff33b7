/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-loader.h"

#include <glib/gi18n.h>

#include "muster-asset-uses.h"
#include "muster-error.h"
#include "muster-kind.h"
#include "muster-portal.h"
#include "muster-tree-detect.h"
#include "muster-tree-fields.h"
#include "muster-tree-filling.h"
#include "muster-tree-formats.h"
#include "muster-tree-scan.h"

/* Returns: (transfer none) (nullable): the faction whose folder holds @path. */
static MusterFaction *
find_faction_around (MusterTree *self, const char *path)
{
  const GPtrArray *factions = muster_tree_get_factions (self);

  for (guint i = 0; i < factions->len; i++) {
    MusterFaction *faction = g_ptr_array_index (factions, i);

    if (faction->folder != NULL && (muster_filename_is_within (path, faction->folder) ||
                                    muster_filename_is_within (path, faction->home)))
      return faction;
  }
  return NULL;
}

static MusterTreeContainer *
choose_container (MusterTree *self, const char *path, MusterTreeFileKind kind)
{
  MusterFaction *faction = find_faction_around (self, path);

  if (faction == NULL && kind == MUSTER_TREE_FILE_UNIT) {
    g_autofree char *name = muster_portal_is_alone (path)
                              ? g_strdup (_ ("Units"))
                              : g_filename_display_basename (muster_tree_get_folder (self));

    faction = muster_tree_ensure_faction (self, name, NULL);
  }
  return faction != NULL ? MUSTER_TREE_CONTAINER (faction) : MUSTER_TREE_CONTAINER (self);
}

/* Creates an extra file, and chooses the container of @place itself. Returns: (transfer full) */
static MusterTreeFile *
make_extra_file (MusterTree *self, MusterTreePlace place, MusterDocument *document)
{
  place.is_extra = TRUE;
  place.container = choose_container (self, place.path, place.kind);
  return muster_tree_make_file (self, document, place);
}

/* Returns: (transfer none) */
static MusterTreeFile *
add_at (MusterTree *self, MusterTreePlace place, MusterDocument *document)
{
  g_autoptr (MusterTreeFile) file = make_extra_file (self, place, document);

  muster_tree_add_file (self, file);
  return file;
}

/* Returns: (transfer none) */
static MusterTreeFile *
add_extra_file (MusterTree *self, MusterTreeFileKind kind, const char *path,
                MusterDocument *document)
{
  const MusterTreePlace place = { .kind = kind,
                                  .path = path,
                                  .particle_kind = muster_particle_kind_guess (
                                    muster_document_get_root (document)) };

  return add_at (self, place, document);
}

/* Returns: (transfer none) (nullable): the file that @path leads to, by whatever link. */
static MusterTreeFile *
find_file_at (MusterTree *self, const char *path)
{
  const GPtrArray *files = muster_tree_get_files (self);
  MusterTreeFile *file = muster_tree_find_file (self, path);
  g_autofree char *real = NULL;

  if (file != NULL)
    return file;
  real = muster_file_resolve (path);
  for (guint i = 0; i < files->len; i++) {
    MusterDocument *document = muster_tree_file_get_document (g_ptr_array_index (files, i));

    if (g_strcmp0 (muster_document_get_target (document), real) == 0)
      return g_ptr_array_index (files, i);
  }
  return NULL;
}

static void
add_loose_units (MusterTree *self, MusterProgress *progress)
{
  g_autoptr (GPtrArray) trees = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) units = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  muster_tree_search (muster_tree_get_folder (self), trees, paths);
  for (guint i = 0; i < paths->len && !muster_progress_is_cancelled (progress); i++) {
    const char *path = g_ptr_array_index (paths, i);
    g_autoptr (MusterDocument) document = muster_document_load (path, NULL);

    if (document != NULL && muster_kind_detect (document, NULL) == MUSTER_KIND_UNIT &&
        g_hash_table_add (seen, muster_file_resolve (path)))
      g_ptr_array_add (
        units, make_extra_file (
                 self, (MusterTreePlace){ .kind = MUSTER_TREE_FILE_UNIT, .path = path }, document));
  }
  muster_tree_set_files (self, units);
}

static MusterTree *
make_empty_tree (const char *path, gboolean skip_assets)
{
  g_autofree char *folder = muster_tree_locate (path);
  g_autofree char *factions = NULL;

  if (folder == NULL) {
    folder = g_file_test (path, G_FILE_TEST_IS_DIR) ? g_strdup (path) : g_path_get_dirname (path);
    return muster_tree_new (folder, MUSTER_TREE_LOOSE, skip_assets);
  }
  factions = g_build_filename (folder, "factions", NULL);
  return muster_tree_new (
    folder, g_file_test (factions, G_FILE_TEST_IS_DIR) ? MUSTER_TREE_WHOLE : MUSTER_TREE_FACTION,
    skip_assets);
}

MusterTree *
muster_tree_open (const char *path, MusterDocument *document, const MusterTreeOptions *options,
                  GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autoptr (MusterTree) self =
    make_empty_tree (absolute, options->skip_assets || muster_portal_is_alone (absolute));
  const gboolean is_folder = g_file_test (absolute, G_FILE_TEST_IS_DIR);

  if (muster_tree_get_layout (self) != MUSTER_TREE_LOOSE)
    muster_tree_scan (self, document, options->progress);
  else if (is_folder)
    add_loose_units (self, options->progress);

  if (document != NULL && muster_kind_is_particle_system (document))
    add_extra_file (self, MUSTER_TREE_FILE_PARTICLES, absolute, document);
  else if (document != NULL && !MUSTER_IS_UNIT (find_file_at (self, absolute)))
    add_extra_file (self, MUSTER_TREE_FILE_UNIT, absolute, document);
  else if (!is_folder && muster_tree_ensure_unit (self, absolute, error) == NULL)
    return NULL;

  muster_tree_detect_engine (self);
  muster_tree_choose_engine (self, options->engine);
  if (options->check)
    muster_tree_check_files (self, muster_tree_get_files (self), options->progress);
  if (options->progress != NULL &&
      g_cancellable_set_error_if_cancelled (options->progress->cancellable, error))
    return NULL;

  g_signal_connect_object (muster_tree_get_workspace (self), "changed",
                           G_CALLBACK (muster_tree_refresh), self, G_CONNECT_SWAPPED);
  return g_steal_pointer (&self);
}

void
muster_tree_warm_up (MusterTree *self)
{
  const GPtrArray *files = muster_tree_get_files (self);

  muster_reference_index_prepare (muster_tree_get_references (self));
  for (guint i = 0; i < files->len; i++)
    muster_document_get_target (muster_tree_file_get_document (g_ptr_array_index (files, i)));
}

/* Returns: (transfer full): a replacement for @file that uses the already open document @shared. */
static MusterTreeFile *
reopen (MusterTree *self, MusterTreeFile *file, MusterDocument *shared)
{
  MusterFaction *faction = muster_faction_of (file);
  MusterTreePlace place = muster_tree_file_get_place (file);
  MusterTreeFile *twin;

  place.is_extra = TRUE;
  twin = muster_tree_make_file (self, shared, place);
  if (faction != NULL && faction->file == file)
    g_set_object (&faction->file, twin);
  return twin;
}

void
muster_tree_join_store (MusterTree *self, MusterStore *store)
{
  const GPtrArray *own_files = muster_tree_get_files (self);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  gboolean any_shared = FALSE;

  muster_tree_set_store (self, store);
  for (guint i = 0; i < own_files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (own_files, i);
    g_autoptr (MusterDocument) shared =
      muster_store_add (store, muster_tree_file_get_document (file));

    if (shared == muster_tree_file_get_document (file)) {
      g_ptr_array_add (files, g_object_ref (file));
    } else {
      muster_history_join (muster_tree_get_history (self), muster_document_get_history (shared));
      g_ptr_array_add (files, reopen (self, file, shared));
      any_shared = TRUE;
    }
  }
  if (!any_shared)
    return;
  muster_tree_set_files (self, files);
  g_ptr_array_set_size (muster_tree_get_set_aside (self), 0);
}

/* Adds removed particle files and texts back, at the paths that the workspace gives their
 * documents. This is needed because a scan does not find particle files. */
static void
bring_back_extra_files (MusterTree *self)
{
  GPtrArray *set_aside = muster_tree_get_set_aside (self);

  for (guint i = set_aside->len; i > 0; i--) {
    g_autoptr (MusterTreeFile) file = g_object_ref (g_ptr_array_index (set_aside, i - 1));
    MusterDocument *document = muster_tree_file_get_document (file);
    MusterTreePlace place = muster_tree_file_get_place (file);
    g_autofree char *path = NULL;

    if (muster_tree_file_has_own_place (file) || muster_document_is_abandoned (document))
      continue;
    place.path = path = muster_file_view_follow_document (muster_tree_get_view (self), document);
    if (path == NULL || muster_tree_find_file (self, path) != NULL)
      continue;
    g_ptr_array_remove_index (set_aside, i - 1);
    add_at (self, place, document);
  }
}

/* Drops the removed files that no undo can need. Undoing a private copy returns to the original
 * document with its edits, so a document is kept while the history has a change to it. */
static void
drop_files_set_aside (MusterTree *self)
{
  GPtrArray *set_aside = muster_tree_get_set_aside (self);
  const GPtrArray *files = muster_tree_get_files (self);
  g_autoptr (GHashTable) held = g_hash_table_new (NULL, NULL);

  for (guint i = 0; set_aside->len > 0 && i < files->len; i++)
    g_hash_table_add (held, muster_tree_file_get_document (g_ptr_array_index (files, i)));
  for (guint i = set_aside->len; i > 0; i--) {
    MusterDocument *document = muster_tree_file_get_document (g_ptr_array_index (set_aside, i - 1));

    if (muster_document_get_path (document) == NULL || muster_document_is_abandoned (document) ||
        !muster_history_can_undo_in (muster_tree_get_history (self), MUSTER_UNDOABLE (document)) ||
        !g_hash_table_add (held, document))
      g_ptr_array_remove_index (set_aside, i - 1);
  }
}

static void
check_stamps (const GPtrArray *files)
{
  for (guint i = 0; i < files->len; i++)
    muster_document_check_stamp (muster_tree_file_get_document (g_ptr_array_index (files, i)));
}

void
muster_tree_refresh (MusterTree *self)
{
  check_stamps (muster_tree_get_files (self));
  check_stamps (muster_tree_get_set_aside (self));
  muster_tree_refresh_folders (self);
}

void
muster_tree_refresh_folders (MusterTree *self)
{
  muster_tree_scan (self, NULL, NULL);
  bring_back_extra_files (self);
  if (muster_workspace_is_empty (muster_tree_get_workspace (self)))
    drop_files_set_aside (self);
}

static gboolean
check_is_unit (MusterDocument *document, GError **error)
{
  const MusterKind kind = muster_kind_detect (document, error);

  if (kind == MUSTER_KIND_WAYPOINTS)
    muster_fail (error, MUSTER_ERROR_UNKNOWN_KIND, _ ("It is a waypoint file, not a unit file"));
  return kind == MUSTER_KIND_UNIT;
}

MusterUnit *
muster_tree_ensure_unit (MusterTree *self, const char *path, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  MusterTreeFile *file = find_file_at (self, absolute);
  g_autoptr (MusterDocument) document = NULL;

  if (MUSTER_IS_UNIT (file))
    return MUSTER_UNIT (file);
  document = muster_document_load (absolute, error);
  if (document == NULL || !check_is_unit (document, error))
    return NULL;
  return MUSTER_UNIT (add_extra_file (self, MUSTER_TREE_FILE_UNIT, absolute, document));
}

MusterTreeFile *
muster_tree_ensure_file (MusterTree *self, const char *path, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autoptr (MusterDocument) document = NULL;

  /* A broken particle file can be recognized only because another file names it. */
  if (muster_tree_find_file (self, absolute) == NULL)
    muster_tree_add_all_particle_files (self);
  if (find_file_at (self, absolute) != NULL)
    return find_file_at (self, absolute);

  document = muster_tree_read_document (self, absolute, error);
  if (document != NULL && muster_kind_is_particle_system (document))
    return add_extra_file (self, MUSTER_TREE_FILE_PARTICLES, absolute, document);
  if (document != NULL && check_is_unit (document, error))
    return add_extra_file (self, MUSTER_TREE_FILE_UNIT, absolute, document);
  return NULL;
}

MusterTreeFile *
muster_tree_ensure_lost_file (MusterTree *self, const char *path)
{
  MusterTreeFile *file = muster_tree_find_file (self, path);

  if (file == NULL) {
    g_autoptr (MusterDocument) document = muster_document_new_for_path (path);

    file = add_extra_file (self, MUSTER_TREE_FILE_TEXT, path, document);
  }
  muster_document_revive (muster_tree_file_get_document (file));
  return file;
}

static void
add_particle_file (const MusterAssetUse *use, gpointer data)
{
  MusterTree *self = data;
  g_autoptr (MusterDocument) document = NULL;
  g_autofree char *own_folder = NULL;
  g_autofree char *asset_folder = NULL;

  if (use->reference->role == MUSTER_ROLE_PARTICLES &&
      muster_tree_find_file (self, use->path) == NULL)
    document = muster_tree_read_document (self, use->path, NULL);
  if (document == NULL)
    return;
  own_folder = g_path_get_dirname (use->path);
  if (!muster_reference_names_child_system (use->reference))
    asset_folder = muster_filename_relative_to (use->base.folder, own_folder);
  add_at (self,
          (MusterTreePlace){ .kind = MUSTER_TREE_FILE_PARTICLES,
                             .path = use->path,
                             .particle_kind = use->reference->field->wanted_type,
                             .asset_folder = asset_folder },
          document);
}

/* Adds a particle file through the unit whose folder it is in, before any unit that borrows it. The
 * first user decides how a form resolves the file's paths. */
static void
add_particle_file_by_owner (const MusterAssetUse *use, gpointer data)
{
  MusterTreeFile *owner = NULL;

  if (use->reference->role == MUSTER_ROLE_PARTICLES &&
      muster_tree_find_file (data, use->path) == NULL)
    owner = muster_tree_find_owner (data, use->path);
  if (owner != NULL && owner != use->owner)
    muster_tree_file_walk_assets (owner, MUSTER_FOR_OWN_ENGINE, add_particle_file, data);
  add_particle_file (use, data);
}

void
muster_tree_add_particle_files (MusterTree *self, MusterTreeFile *file)
{
  if (!muster_tree_skips_assets (self))
    muster_tree_file_walk_assets (file, MUSTER_FOR_OWN_ENGINE, add_particle_file_by_owner, self);
}

void
muster_tree_add_all_particle_files (MusterTree *self)
{
  if (muster_tree_skips_assets (self))
    return;
  muster_tree_walk_assets (self, MUSTER_FOR_OWN_ENGINE, add_particle_file_by_owner, self);
}

void
muster_tree_prepare_for_edits (MusterTree *self)
{
  muster_tree_walk_assets (self, MUSTER_FOR_ALL_ENGINES, add_particle_file_by_owner, self);
}
