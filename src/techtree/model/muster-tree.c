/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A tree in memory. Reading it from its folders is in muster-tree-loader.c. */

#include "muster-tree-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "muster-check-private.h"
#include "muster-error.h"
#include "muster-kind.h"
#include "muster-parallel.h"
#include "muster-portal.h"
#include "muster-value.h"

G_DEFINE_FINAL_TYPE (MusterTree, muster_tree, G_TYPE_OBJECT)

static guint changed_signal;

static void
release_unit (gpointer unit)
{
  muster_unit_detach (unit);
  g_object_unref (unit);
}

static void
faction_free (gpointer data)
{
  MusterFaction *faction = data;

  g_ptr_array_unref (faction->units);
  g_clear_pointer (&faction->uses, g_hash_table_unref);
  g_strfreev (faction->unit_names);
  g_strfreev (faction->upgrade_names);
  g_free (faction->name);
  g_free (faction->folder);
  g_free (faction->home);
  g_free (faction->tech_folder);
  g_free (faction);
}

static void
ensure_uses (MusterFaction *faction)
{
  if (faction->uses != NULL)
    return;
  faction->uses = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = faction->units->len; i > 0; i--) {
    MusterUnit *unit = g_ptr_array_index (faction->units, i - 1);
    g_autofree GStrv lines = g_strsplit (muster_unit_get_uses (unit), "\n", -1);

    for (char **line = lines; *line != NULL; line++)
      g_hash_table_insert (faction->uses, *line, unit);
  }
}

static GStrv
list_declared (const MusterNode *root, const char *list, const char *item)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  MUSTER_FOREACH_NAMED (node, muster_node_child (root, list), item) {
    g_autofree char *name = muster_node_dup (node, "name");

    if (name != NULL)
      g_strv_builder_add (names, name);
  }
  return root != NULL ? g_strv_builder_end (names) : NULL;
}

static GStrv
list_subfactions (MusterTree *self, const MusterFaction *faction)
{
  const MusterNode *root =
    faction->home != NULL ? muster_tree_find_root (self, faction->home) : NULL;
  g_auto (GStrv) declared = list_declared (root, "subfactions", "subfaction");
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  if (declared == NULL)
    return NULL;
  g_strv_builder_add (names, "base");
  g_strv_builder_addv (names, (const char **) declared);
  return g_strv_builder_end (names);
}

static void
ensure_nth_uses (guint position, gpointer factions)
{
  ensure_uses (g_ptr_array_index ((GPtrArray *) factions, position));
}

static void
check_nth_unit (guint position, gpointer units)
{
  MusterUnit *unit = g_ptr_array_index ((GPtrArray *) units, position);
  const MusterTreeOptions *options = muster_tree_of (unit)->options;

  if (options == NULL || !g_cancellable_is_cancelled (options->cancellable))
    muster_model_get_problems (MUSTER_MODEL (unit));
  if (options != NULL && options->progress != NULL)
    g_atomic_int_inc (&options->progress->done);
}

static void
muster_tree_finalize (GObject *object)
{
  MusterTree *self = MUSTER_TREE (object);

  g_hash_table_unref (self->files_by_path);
  g_ptr_array_unref (self->files);
  g_ptr_array_unref (self->factions);
  g_object_unref (self->history);
  g_clear_object (&self->store);
  g_strfreev (self->resource_names);
  g_free (self->folder);
  g_free (self->reason);
  G_OBJECT_CLASS (muster_tree_parent_class)->finalize (object);
}

static void
muster_tree_class_init (MusterTreeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_tree_finalize;
  changed_signal = g_signal_new ("changed", MUSTER_TYPE_TREE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  g_signal_new ("unit-changed", MUSTER_TYPE_TREE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, MUSTER_TYPE_UNIT);
}

static void
muster_tree_init (MusterTree *self)
{
  self->history = muster_history_new ();
  self->factions = g_ptr_array_new_with_free_func (faction_free);
  self->files = g_ptr_array_new_with_free_func ((GDestroyNotify) muster_tree_file_free);
  self->files_by_path = g_hash_table_new (g_str_hash, g_str_equal);
  self->detected = MUSTER_ENGINE_MEGAGLEST;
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
  faction = g_new0 (MusterFaction, 1);
  faction->name = g_strdup (name);
  faction->folder = g_strdup (folder);
  faction->units = g_ptr_array_new_with_free_func (release_unit);
  g_ptr_array_add (self->factions, faction);
  return faction;
}

MusterUnit *
muster_tree_add_unit (MusterTree *self, MusterFaction *faction, const char *name, const char *path,
                      MusterDocument *document)
{
  g_autoptr (MusterDocument) shared =
    self->store != NULL ? muster_store_add (self->store, document) : g_object_ref (document);
  MusterUnit *unit = muster_unit_new (self, faction, name, path, shared);

  muster_document_set_history (shared, self->history);
  g_ptr_array_add (faction->units, unit);
  g_clear_pointer (&faction->uses, g_hash_table_unref);
  return unit;
}

static MusterUnit *
add_stray_unit (MusterTree *self, const char *path, MusterDocument *document)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *folder_name = muster_portal_is_alone (path)
                                   ? g_strdup (_ ("Units"))
                                   : g_filename_display_basename (self->folder);
  MusterFaction *faction = NULL;

  for (guint i = 0; i < self->factions->len && faction == NULL; i++) {
    MusterFaction *candidate = g_ptr_array_index (self->factions, i);

    if (candidate->folder != NULL && muster_filename_is_within (path, candidate->folder))
      faction = candidate;
  }
  if (strrchr (name, '.') != NULL && name[0] != '.')
    *strrchr (name, '.') = '\0';
  return muster_tree_add_unit (
    self, faction != NULL ? faction : muster_tree_ensure_faction (self, folder_name, NULL), name,
    path, document);
}

static MusterUnit *
find_unit_at (MusterTree *self, const char *path)
{
  g_autoptr (GPtrArray) units = muster_tree_list_units (self, NULL);
  MusterUnit *same_file = NULL;
  MusterStamp stamp;

  muster_file_stamp (path, &stamp);
  for (guint i = 0; i < units->len; i++) {
    MusterUnit *unit = g_ptr_array_index (units, i);
    const MusterStamp *other = muster_document_get_stamp (muster_unit_get_document (unit));

    if (g_str_equal (muster_unit_get_path (unit), path))
      return unit;
    if (same_file == NULL && stamp.inode != 0 && other->inode == stamp.inode &&
        other->device == stamp.device)
      same_file = unit;
  }
  return same_file;
}

static void
add_loose_units (MusterTree *self)
{
  g_autoptr (GPtrArray) trees = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);

  muster_tree_search (self->folder, trees, files);
  for (guint i = 0; i < files->len && !g_cancellable_is_cancelled (self->options->cancellable); i++)
    muster_tree_ensure_unit (self, g_ptr_array_index (files, i), NULL);
}

MusterTree *
muster_tree_open (const char *path, MusterDocument *document, const MusterTreeOptions *options,
                  GError **error)
{
  g_autoptr (MusterTree) self = g_object_new (MUSTER_TYPE_TREE, NULL);
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  const gboolean is_folder = g_file_test (absolute, G_FILE_TEST_IS_DIR);

  self->choice = options->engine;
  self->skip_assets = options->skip_assets || muster_portal_is_alone (absolute);
  self->options = options;
  self->folder = muster_tree_locate (absolute);
  self->is_located = self->folder != NULL;
  if (self->is_located) {
    g_autofree char *factions = g_build_filename (self->folder, "factions", NULL);

    self->has_factions_folder = g_file_test (factions, G_FILE_TEST_IS_DIR);
    muster_tree_scan (self, document);
  } else {
    self->folder = is_folder ? g_strdup (absolute) : g_path_get_dirname (absolute);
    if (is_folder)
      add_loose_units (self);
  }
  if (document != NULL && find_unit_at (self, absolute) == NULL)
    add_stray_unit (self, absolute, document);
  else if (!is_folder && muster_tree_ensure_unit (self, absolute, error) == NULL)
    return NULL;

  muster_tree_detect_engine (self);
  if (options->check) {
    g_autoptr (GPtrArray) units = muster_tree_list_units (self, NULL);

    muster_tree_check_units (self, units);
  }
  self->options = NULL;
  return g_cancellable_set_error_if_cancelled (options->cancellable, error)
           ? NULL
           : g_steal_pointer (&self);
}

MusterUnit *
muster_tree_ensure_unit (MusterTree *self, const char *path, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autoptr (MusterDocument) document = NULL;
  MusterUnit *unit = find_unit_at (self, absolute);
  MusterKind kind;

  if (unit != NULL)
    return unit;
  document = muster_document_load (absolute, error);
  kind = document != NULL ? muster_kind_detect (document, error) : MUSTER_KIND_UNKNOWN;
  if (kind == MUSTER_KIND_WAYPOINTS)
    muster_fail (error, MUSTER_ERROR_UNKNOWN_KIND, _ ("It is a waypoint file, not a unit file"));
  if (kind != MUSTER_KIND_UNIT)
    return NULL;
  unit = add_stray_unit (self, absolute, document);
  g_signal_emit (self, changed_signal, 0);
  return unit;
}

void
muster_tree_join_store (MusterTree *self, MusterStore *store)
{
  g_autoptr (GPtrArray) units = NULL;
  gboolean any_shared = FALSE;

  g_set_object (&self->store, store);
  for (guint f = 0; f < self->factions->len; f++) {
    MusterFaction *faction = g_ptr_array_index (self->factions, f);

    for (guint i = 0; i < faction->units->len; i++) {
      MusterUnit *unit = g_ptr_array_index (faction->units, i);
      g_autoptr (MusterDocument) shared = muster_store_add (store, muster_unit_get_document (unit));

      if (shared == muster_unit_get_document (unit))
        continue;
      g_set_object (&self->history, muster_document_get_history (shared));
      faction->units->pdata[i] = muster_unit_new (self, faction, muster_unit_get_name (unit),
                                                  muster_unit_get_path (unit), shared);
      release_unit (unit);
      any_shared = TRUE;
    }
  }
  units = muster_tree_list_units (self, NULL);
  for (guint i = 0; i < units->len; i++)
    muster_document_set_history (muster_unit_get_document (g_ptr_array_index (units, i)),
                                 self->history);
  if (any_shared)
    muster_tree_invalidate (self);
}

void
muster_tree_invalidate (MusterTree *self)
{
  for (guint f = 0; f < self->factions->len; f++) {
    MusterFaction *faction = g_ptr_array_index (self->factions, f);

    for (guint i = 0; i < faction->units->len; i++)
      muster_unit_forget_uses (g_ptr_array_index (faction->units, i));
    muster_faction_forget_uses (faction);
  }
}

static void
drop_abandoned_units (MusterFaction *faction)
{
  for (guint i = faction->units->len; i > 0; i--) {
    MusterDocument *document = muster_unit_get_document (g_ptr_array_index (faction->units, i - 1));

    muster_document_check_stamp (document);
    if (faction->folder != NULL && muster_document_is_abandoned (document)) {
      g_clear_pointer (&faction->uses, g_hash_table_unref);
      g_ptr_array_remove_index (faction->units, i - 1);
    }
  }
}

void
muster_tree_refresh (MusterTree *self)
{
  for (guint i = self->factions->len; i > 0; i--) {
    MusterFaction *faction = g_ptr_array_index (self->factions, i - 1);

    drop_abandoned_units (faction);
    if (self->has_factions_folder && faction->folder != NULL && faction->units->len == 0 &&
        !g_file_test (faction->folder, G_FILE_TEST_IS_DIR))
      g_ptr_array_remove_index (self->factions, i - 1);
  }
  if (self->is_located)
    muster_tree_scan (self, NULL);
  muster_tree_invalidate (self);
  g_signal_emit (self, changed_signal, 0);
}

GStrv
muster_tree_list_changing_folders (MusterTree *self)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new ();

  if (self->has_factions_folder) {
    g_ptr_array_add (folders, g_build_filename (self->folder, "factions", NULL));
    g_ptr_array_add (folders, g_build_filename (self->folder, "resources", NULL));
  }
  for (guint i = 0; i < self->factions->len; i++) {
    const MusterFaction *faction = g_ptr_array_index (self->factions, i);

    if (faction->home == NULL)
      continue;
    g_ptr_array_add (folders, g_build_filename (faction->home, "units", NULL));
    g_ptr_array_add (folders, g_build_filename (faction->home, "upgrades", NULL));
  }
  for (guint i = 0; i < self->files->len; i++) {
    const MusterTreeFile *file = g_ptr_array_index (self->files, i);

    if (file->document == NULL)
      g_ptr_array_add (folders, g_path_get_dirname (file->path));
  }
  g_ptr_array_add (folders, NULL);
  return (GStrv) g_ptr_array_free (g_steal_pointer (&folders), FALSE);
}

void
muster_tree_prepare_checks (MusterTree *self)
{
  muster_parallel_for (self->factions->len, ensure_nth_uses, self->factions);
}

void
muster_tree_check_units (MusterTree *self, const GPtrArray *units)
{
  muster_tree_prepare_checks (self);
  self->findings = muster_asset_findings_new ();
  muster_parallel_for (units->len, check_nth_unit, (gpointer) units);
  g_clear_pointer (&self->findings, muster_asset_findings_free);
}

const char *
muster_tree_get_folder (MusterTree *self)
{
  return self->folder;
}

gboolean
muster_tree_is_whole (MusterTree *self)
{
  return self->tech_root != NULL;
}

MusterHistory *
muster_tree_get_history (MusterTree *self)
{
  return self->history;
}

MusterEngine
muster_tree_get_engine (MusterTree *self)
{
  return self->choice != MUSTER_ENGINE_AUTOMATIC ? self->choice : self->detected;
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
muster_tree_choose_engine (MusterTree *self, MusterEngine engine)
{
  if (self->choice == engine)
    return;
  self->choice = engine;
  muster_tree_invalidate (self);
  g_signal_emit (self, changed_signal, 0);
}

const GPtrArray *
muster_tree_get_factions (MusterTree *self)
{
  return self->factions;
}

GPtrArray *
muster_tree_list_units (MusterTree *self, const char *path)
{
  g_autofree char *absolute = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  GPtrArray *units = g_ptr_array_new ();

  /* A link from outside leads into the tree. */
  if (absolute != NULL && !muster_filename_is_within (absolute, self->folder)) {
    g_free (absolute);
    absolute = muster_file_resolve (path);
  }
  for (guint f = 0; f < self->factions->len; f++) {
    const MusterFaction *faction = g_ptr_array_index (self->factions, f);
    const gboolean all =
      absolute == NULL ||
      (faction->folder != NULL && muster_filename_is_within (faction->folder, absolute));

    for (guint i = 0; i < faction->units->len; i++) {
      if (all || muster_filename_is_within (
                   muster_unit_get_path (g_ptr_array_index (faction->units, i)), absolute))
        g_ptr_array_add (units, g_ptr_array_index (faction->units, i));
    }
  }
  return units;
}

MusterUnit *
muster_faction_find_unit (const MusterFaction *self, const char *name)
{
  for (guint i = 0; self != NULL && i < self->units->len; i++) {
    if (g_strcmp0 (muster_unit_get_name (g_ptr_array_index (self->units, i)), name) == 0)
      return g_ptr_array_index (self->units, i);
  }
  return NULL;
}

MusterUnit *
muster_faction_find_user (MusterFaction *self, MusterUse use, const char *name)
{
  g_autofree char *key = g_strdup_printf ("%d:%s", use, name);

  ensure_uses (self);
  return g_hash_table_lookup (self->uses, key);
}

void
muster_faction_forget_uses (MusterFaction *self)
{
  g_clear_pointer (&self->uses, g_hash_table_unref);
  for (guint i = 0; i < self->units->len; i++)
    muster_model_invalidate_problems (g_ptr_array_index (self->units, i));
}

GStrv
muster_tree_list_names (MusterTree *self, const MusterFaction *faction, MusterRole role)
{
  switch (role) {
  case MUSTER_ROLE_UNIT:
    return g_strdupv (faction->unit_names);
  case MUSTER_ROLE_UPGRADE:
    return g_strdupv (faction->upgrade_names);
  case MUSTER_ROLE_RESOURCE:
    return g_strdupv (self->resource_names);
  case MUSTER_ROLE_SUBFACTION:
    return list_subfactions (self, faction);
  case MUSTER_ROLE_ATTACK_TYPE:
    return list_declared (self->tech_root, "attack-types", "attack-type");
  case MUSTER_ROLE_ARMOR_TYPE:
    return list_declared (self->tech_root, "armor-types", "armor-type");
  default:
    return NULL;
  }
}

double
muster_tree_get_multiplier (MusterTree *self, const char *attack_type, const char *armor_type)
{
  double multiplier = 1;

  MUSTER_FOREACH_CHILD (entry, attack_type != NULL && armor_type != NULL
                                 ? muster_node_child (self->tech_root, "damage-multipliers")
                                 : NULL) {
    if (muster_node_has_value (entry, "attack", attack_type) &&
        muster_node_has_value (entry, "armor", armor_type)) {
      g_autofree char *text = muster_node_dup (entry, "value");
      double value;

      if (muster_parse_float (text, &value))
        multiplier = value;
    }
  }
  return multiplier;
}

const MusterNode *
muster_tree_find_upgrade (MusterTree *self, const MusterFaction *faction, const char *name)
{
  g_autofree char *folder =
    faction->home != NULL ? g_build_filename (faction->home, "upgrades", name, NULL) : NULL;

  return folder != NULL ? muster_tree_find_root (self, folder) : NULL;
}

GStrv
muster_tree_list_full_names (MusterTree *self)
{
  g_autoptr (GPtrArray) units = muster_tree_list_units (self, NULL);
  GStrv names = g_new0 (char *, units->len + 1);

  for (guint i = 0; i < units->len; i++) {
    MusterUnit *unit = g_ptr_array_index (units, i);
    g_autofree char *name =
      g_strconcat (muster_faction_of (unit)->name, "/", muster_unit_get_name (unit), NULL);

    names[i] = g_utf8_make_valid (name, -1);
  }
  return names;
}

MusterUnit *
muster_tree_find_by_full_name (MusterTree *self, const char *name)
{
  g_autoptr (GPtrArray) units = muster_tree_list_units (self, NULL);
  g_auto (GStrv) names = muster_tree_list_full_names (self);

  for (guint i = 0; i < units->len; i++) {
    if (g_str_equal (names[i], name))
      return g_ptr_array_index (units, i);
  }
  return NULL;
}

gboolean
muster_tree_catch_up (MusterTree *self, gint64 microseconds)
{
  const gint64 deadline = g_get_monotonic_time () + microseconds;
  g_autoptr (GPtrArray) units = muster_tree_list_units (self, NULL);

  for (guint i = 0; i < units->len; i++) {
    if (muster_model_peek_problems (g_ptr_array_index (units, i)) != NULL)
      continue;
    if (g_get_monotonic_time () > deadline)
      return TRUE;
    muster_model_get_problems (g_ptr_array_index (units, i));
    g_signal_emit_by_name (self, "unit-changed", g_ptr_array_index (units, i));
  }
  return FALSE;
}
