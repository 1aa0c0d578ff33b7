/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file keeps a tree's list of files, and invalidates the problems that a change may affect.
 * The queries are in muster-tree-lookup.c. */

#include "muster-tree.h"

#include <string.h>

#include "muster-tree-filling.h"

struct _MusterTree {
  GObject parent_instance;

  char *folder;
  MusterTreeLayout layout;
  gboolean skips_assets;
  MusterHistory *history;
  MusterWorkspace *workspace;
  MusterStore *store; /* nullable */

  GPtrArray *factions;
  GPtrArray *files;
  GHashTable *files_by_path;
  MusterTreeFile *tech_file; /* unowned; nullable */
  GStrv resource_names;      /* nullable */
  MusterReferenceIndex *references;
  GPtrArray *set_aside;

  /* The folders of other trees whose files the user has agreed to change. */
  GHashTable *editable_trees;

  MusterEngine choice, detected;
  char *reason;
};

static void muster_tree_container_init (MusterTreeContainerInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (MusterTree, muster_tree, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (MUSTER_TYPE_TREE_CONTAINER,
                                                      muster_tree_container_init))

enum {
  CHANGED,
  FILE_ADDED,
  FILE_REMOVED,
  FILE_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

/* Invalidates the problems of the files of @faction, or of all files if @faction is NULL. */
static void
invalidate_problems (MusterTree *self, const MusterFaction *faction)
{
  for (guint i = 0; i < self->files->len; i++) {
    if (faction == NULL || muster_faction_of (g_ptr_array_index (self->files, i)) == faction)
      muster_model_invalidate_problems (g_ptr_array_index (self->files, i));
  }
}

static void
start_over (MusterTree *self)
{
  muster_reference_index_forget_names (self->references);
  muster_reference_index_forget_paths (self->references);
  invalidate_problems (self, NULL);
  g_signal_emit (self, signals[CHANGED], 0);
}

static gboolean
mentions_a_tag (MusterTreeFile *file)
{
  const GPtrArray *references = muster_references_list (muster_tree_file_get_references (file));

  for (guint i = 0; i < references->len; i++) {
    if (((const MusterReference *) g_ptr_array_index (references, i))->role == MUSTER_ROLE_TAG)
      return TRUE;
  }
  return FALSE;
}

/* Other factions can be affected too: tags are tree-wide, and so are effect names in GAE. */
static void
on_names_changed (MusterTree *self, MusterTreeFile *changed)
{
  muster_reference_index_forget_names (self->references);
  for (guint i = 0; i < self->files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (self->files, i);

    if (muster_tree_get_engine (self) == MUSTER_ENGINE_GAE || muster_faction_of (changed) == NULL ||
        muster_faction_of (file) == muster_faction_of (changed) || mentions_a_tag (file))
      muster_model_invalidate_problems (MUSTER_MODEL (file));
  }
}

/* Unused files and the gaps in translations are reported among the problems of the tech file. */
static void
invalidate_tech_file (MusterTree *self)
{
  if (self->tech_file != NULL)
    muster_model_invalidate_problems (MUSTER_MODEL (self->tech_file));
}

static void
on_paths_changed (MusterTree *self)
{
  muster_reference_index_forget_paths (self->references);
  invalidate_tech_file (self);
}

static void
announce_file (MusterTreeFile *file)
{
  if (muster_tree_of (file) != NULL)
    g_signal_emit (muster_tree_of (file), signals[FILE_CHANGED], 0, file);
}

/* A new file gets its path only when it is saved. It goes into the store right away, because
 * another tree may look it up at once. */
static void
on_disk_changed (MusterTreeFile *file)
{
  MusterTree *self = muster_tree_of (file);
  MusterDocument *document = muster_tree_file_get_document (file);

  if (self != NULL && self->store != NULL && muster_document_get_path (document) != NULL)
    muster_store_adopt (self->store, document);
  announce_file (file);
}

/* An edit of a file other than a unit can affect any file's problems, even if it only changes a
 * faction's starting amounts. An edit of a unit affects its faction's file, whose checks read the
 * units' skills and storage. */
static void
on_text_changed (MusterTreeFile *file)
{
  MusterTree *self = muster_tree_of (file);

  if (muster_tree_file_get_kind (file) == MUSTER_TREE_FILE_FACTION)
    muster_reference_index_forget_names (self->references);
  if (!MUSTER_IS_UNIT (file))
    invalidate_problems (self, NULL);
  else if (muster_faction_of (file)->file != NULL)
    muster_model_invalidate_problems (MUSTER_MODEL (muster_faction_of (file)->file));
}

static void
adopt_file (MusterTree *self, MusterTreeFile *file)
{
  MusterDocument *document = muster_tree_file_get_document (file);

  g_signal_connect_swapped (file, "names-changed", G_CALLBACK (on_names_changed), self);
  g_signal_connect_swapped (file, "paths-changed", G_CALLBACK (on_paths_changed), self);
  g_signal_connect_swapped (file, "captions-changed", G_CALLBACK (invalidate_tech_file), self);
  g_signal_connect (file, "problems-changed", G_CALLBACK (announce_file), NULL);
  g_signal_connect_object (document, "file-changed", G_CALLBACK (on_disk_changed), file,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_text_changed), file,
                           G_CONNECT_SWAPPED);
}

static void
release_file (MusterTree *self, MusterTreeFile *file)
{
  g_signal_handlers_disconnect_by_data (file, self);
  g_signal_handlers_disconnect_by_func (muster_tree_file_get_document (file), on_text_changed,
                                        file);
  muster_tree_file_detach (file);
}

static void
list_file (MusterTree *self, MusterTreeFile *file)
{
  g_ptr_array_add (self->files, g_object_ref (file));
  g_hash_table_insert (self->files_by_path, (gpointer) muster_tree_file_get_path (file), file);
  if (MUSTER_IS_UNIT (file))
    g_ptr_array_add (muster_faction_of (file)->units, g_object_ref (file));
  if (muster_tree_file_get_kind (file) == MUSTER_TREE_FILE_TECH && self->tech_file == NULL)
    self->tech_file = file;
}

static int
compare_factions (gconstpointer a, gconstpointer b)
{
  const MusterFaction *left = *(MusterFaction *const *) a, *right = *(MusterFaction *const *) b;

  return g_strcmp0 (left->folder, right->folder);
}

static void
drop_empty_factions (MusterTree *self)
{
  g_autoptr (GHashTable) in_use = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->files->len; i++)
    g_hash_table_add (in_use, muster_faction_of (g_ptr_array_index (self->files, i)));
  for (guint i = self->factions->len; i > 0; i--) {
    MusterFaction *faction = g_ptr_array_index (self->factions, i - 1);

    if (!g_hash_table_contains (in_use, faction)) {
      faction->tree = NULL;
      g_ptr_array_remove_index (self->factions, i - 1);
    }
  }
}

static MusterAssetBase
muster_tree_get_asset_base (MusterTreeContainer *container)
{
  MusterTree *self = (MusterTree *) container;

  return (MusterAssetBase){ .engine = muster_tree_get_engine (self),
                            .tech_folder = self->folder,
                            .view = muster_workspace_get_view (self->workspace) };
}

static GStrv
muster_tree_list_names (MusterTreeContainer *container, MusterRole role)
{
  MusterTree *self = MUSTER_TREE (container);

  switch (role) {
  case MUSTER_ROLE_RESOURCE:
    return g_strdupv (self->resource_names);
  case MUSTER_ROLE_ATTACK_TYPE:
    return muster_tree_file_list_declared (self->tech_file, "attack-types", "attack-type");
  case MUSTER_ROLE_ARMOR_TYPE:
    return muster_tree_file_list_declared (self->tech_file, "armor-types", "armor-type");
  default:
    return NULL;
  }
}

static MusterNamePool *
list_effect_names (MusterTreeContainer *container)
{
  return muster_tree_list_effect_names (MUSTER_TREE (container));
}

static void
muster_tree_container_init (MusterTreeContainerInterface *iface)
{
  iface->get_asset_base = muster_tree_get_asset_base;
  iface->list_names = muster_tree_list_names;
  iface->list_effect_names = list_effect_names;
}

static void
muster_tree_finalize (GObject *object)
{
  MusterTree *self = MUSTER_TREE (object);

  /* Another tree may keep using this history, but it does not have all the files of a step such as
   * a rename, so such steps are dropped. */
  muster_history_drop_wide_steps (self->history);
  for (guint i = 0; i < self->files->len; i++)
    release_file (self, g_ptr_array_index (self->files, i));
  for (guint i = 0; i < self->factions->len; i++)
    MUSTER_FACTION (g_ptr_array_index (self->factions, i))->tree = NULL;
  muster_reference_index_free (self->references);
  g_hash_table_unref (self->files_by_path);
  g_ptr_array_unref (self->files);
  g_ptr_array_unref (self->factions);
  g_ptr_array_unref (self->set_aside);
  g_hash_table_unref (self->editable_trees);
  g_object_unref (self->workspace);
  g_object_unref (self->history);
  g_clear_object (&self->store);
  g_strfreev (self->resource_names);
  g_free (self->folder);
  g_free (self->reason);
  G_OBJECT_CLASS (muster_tree_parent_class)->finalize (object);
}

static guint
new_file_signal (const char *name)
{
  return g_signal_new (name, MUSTER_TYPE_TREE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                       1, MUSTER_TYPE_TREE_FILE);
}

static void
muster_tree_class_init (MusterTreeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_tree_finalize;
  signals[CHANGED] = g_signal_new ("changed", MUSTER_TYPE_TREE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  signals[FILE_ADDED] = new_file_signal ("file-added");
  signals[FILE_REMOVED] = new_file_signal ("file-removed");
  signals[FILE_CHANGED] = new_file_signal ("file-changed");
}

static void
muster_tree_init (MusterTree *self)
{
  self->history = muster_history_new ();
  self->factions = g_ptr_array_new_with_free_func (g_object_unref);
  self->files = g_ptr_array_new_with_free_func (g_object_unref);
  self->files_by_path = g_hash_table_new (g_str_hash, g_str_equal);
  self->references = muster_reference_index_new (self->files);
  self->set_aside = g_ptr_array_new_with_free_func (g_object_unref);
  self->editable_trees = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->detected = MUSTER_ENGINE_MEGAGLEST;
}

MusterTree *
muster_tree_new (const char *folder, MusterTreeLayout layout, gboolean skips_assets)
{
  MusterTree *self = g_object_new (MUSTER_TYPE_TREE, NULL);

  self->folder = g_strdup (folder);
  self->layout = layout;
  self->skips_assets = skips_assets;
  self->workspace = muster_workspace_new (folder, self->history);
  return self;
}

MusterFaction *
muster_tree_ensure_faction (MusterTree *self, const char *name, const char *folder)
{
  MusterFaction *faction;

  for (guint i = 0; i < self->factions->len; i++) {
    faction = g_ptr_array_index (self->factions, i);
    if (g_strcmp0 (faction->folder, folder) == 0)
      return faction;
  }
  faction = muster_faction_new (MUSTER_TREE_CONTAINER (self), name, folder);
  g_ptr_array_add (self->factions, faction);
  return faction;
}

void
muster_tree_add_file (MusterTree *self, MusterTreeFile *file)
{
  adopt_file (self, file);
  list_file (self, file);
  muster_reference_index_forget_paths (self->references);
  g_signal_emit (self, signals[FILE_ADDED], 0, file);
  if (MUSTER_IS_UNIT (file))
    start_over (self);
}

void
muster_tree_set_files (MusterTree *self, const GPtrArray *files)
{
  g_autoptr (GHashTable) removed = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);
  g_autoptr (GPtrArray) added = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer file;

  for (guint i = 0; i < self->files->len; i++)
    g_hash_table_add (removed, g_object_ref (g_ptr_array_index (self->files, i)));
  g_hash_table_remove_all (self->files_by_path);
  g_ptr_array_set_size (self->files, 0);
  for (guint i = 0; i < self->factions->len; i++)
    g_ptr_array_set_size (MUSTER_FACTION (g_ptr_array_index (self->factions, i))->units, 0);
  self->tech_file = NULL;

  for (guint i = 0; i < files->len; i++) {
    file = g_ptr_array_index (files, i);
    list_file (self, file);
    if (!g_hash_table_remove (removed, file)) {
      adopt_file (self, file);
      g_ptr_array_add (added, file);
    }
  }
  for (g_hash_table_iter_init (&iter, removed); g_hash_table_iter_next (&iter, &file, NULL);) {
    release_file (self, file);
    g_ptr_array_add (self->set_aside, g_object_ref (file));
  }
  drop_empty_factions (self);
  g_ptr_array_sort (self->factions, compare_factions);

  /* The tree is consistent again from here on, so signal handlers may look at it. */
  muster_reference_index_forget_names (self->references);
  muster_reference_index_forget_paths (self->references);
  for (g_hash_table_iter_init (&iter, removed); g_hash_table_iter_next (&iter, &file, NULL);)
    g_signal_emit (self, signals[FILE_REMOVED], 0, file);
  for (guint i = 0; i < added->len; i++)
    g_signal_emit (self, signals[FILE_ADDED], 0, g_ptr_array_index (added, i));
  start_over (self);
}

void
muster_tree_set_detected_engine (MusterTree *self, MusterEngine engine, const char *reason)
{
  self->detected = engine;
  g_free (self->reason);
  self->reason = g_strdup (reason);
  start_over (self);
}

void
muster_tree_choose_engine (MusterTree *self, MusterEngine engine)
{
  if (self->choice == engine)
    return;
  self->choice = engine;
  start_over (self);
}

void
muster_tree_set_bonuses (MusterTree *self, MusterFaction *faction, const MusterBonuses *bonuses)
{
  const MusterBonuses old = faction->bonuses;

  faction->bonuses = (MusterBonuses){ .upgrades = g_strdupv (bonuses->upgrades),
                                      .level = bonuses->level,
                                      .boosts = g_strdupv (bonuses->boosts) };
  g_strfreev (old.upgrades);
  g_strfreev (old.boosts);
  invalidate_problems (self, faction);
  g_signal_emit (self, signals[CHANGED], 0);
}

gboolean
muster_tree_finish_step (MusterTree *self, gboolean succeeded)
{
  if (succeeded)
    muster_history_end (self->history);
  else
    muster_history_abort (self->history);
  return succeeded;
}

gboolean
muster_tree_may_edit_other (MusterTree *self, const char *folder)
{
  return g_hash_table_contains (self->editable_trees, folder);
}

void
muster_tree_allow_editing_other (MusterTree *self, const char *folder)
{
  g_hash_table_add (self->editable_trees, g_strdup (folder));
}

MusterTree *
muster_tree_of (gpointer file)
{
  const MusterFaction *faction = muster_faction_of (file);

  return (MusterTree *) (faction != NULL ? faction->tree : muster_tree_file_get_container (file));
}

MusterEngine
muster_tree_get_engine (MusterTree *self)
{
  return self->choice != MUSTER_ENGINE_AUTOMATIC ? self->choice : self->detected;
}

const char *
muster_tree_get_folder (MusterTree *self)
{
  return self->folder;
}

MusterTreeLayout
muster_tree_get_layout (MusterTree *self)
{
  return self->layout;
}

MusterHistory *
muster_tree_get_history (MusterTree *self)
{
  return self->history;
}

MusterWorkspace *
muster_tree_get_workspace (MusterTree *self)
{
  return self->workspace;
}

const MusterFileView *
muster_tree_get_view (MusterTree *self)
{
  return muster_workspace_get_view (self->workspace);
}

MusterReferenceIndex *
muster_tree_get_references (MusterTree *self)
{
  return self->references;
}

const GPtrArray *
muster_tree_get_factions (MusterTree *self)
{
  return self->factions;
}

const GPtrArray *
muster_tree_get_files (MusterTree *self)
{
  return self->files;
}

MusterTreeFile *
muster_tree_find_file (MusterTree *self, const char *path)
{
  return g_hash_table_lookup (self->files_by_path, path);
}

MusterTreeFile *
muster_tree_get_tech_file (MusterTree *self)
{
  return self->tech_file;
}

gboolean
muster_tree_skips_assets (MusterTree *self)
{
  return self->skips_assets;
}

MusterEngine
muster_tree_get_detected_engine (MusterTree *self)
{
  return self->detected;
}

const char *
muster_tree_get_engine_reason (MusterTree *self)
{
  return self->reason;
}

MusterEngine
muster_tree_get_engine_choice (MusterTree *self)
{
  return self->choice;
}

void
muster_tree_take_resource_names (MusterTree *self, GStrv names)
{
  g_strfreev (self->resource_names);
  self->resource_names = names;
}

void
muster_tree_set_store (MusterTree *self, MusterStore *store)
{
  g_set_object (&self->store, store);
}

MusterStore *
muster_tree_get_store (MusterTree *self)
{
  return self->store;
}

GPtrArray *
muster_tree_get_set_aside (MusterTree *self)
{
  return self->set_aside;
}
