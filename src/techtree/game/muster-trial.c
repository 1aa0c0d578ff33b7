/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-trial.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "muster-duel.h"
#include "muster-error.h"
#include "muster-file.h"
#include "muster-folder.h"
#include "muster-portal.h"
#include "muster-transaction.h"

/* These limits stop the endless descent through a link to one of its own parent folders. */
#define MAX_DEPTH 16
#define MAX_FILES 200000
/* This file is written last, so whatever is newer was put there by somebody else. */
#define STAMP_NAME ".written"

typedef struct {
  char *path;          /* within the scenario's folder */
  char *source;        /* nullable: the file on disk to link to or copy */
  GBytes *contents;    /* nullable: the bytes to write; with neither, it is a folder */
  gboolean is_unsaved; /* the next save takes @source away, so a link to it would not last */
} Entry;

struct _MusterTrial {
  char *tree_folder;
  GArray *entries;
  GHashTable *links; /* a name → the folder of a tree that it may borrow from, or NULL if that is
                        among the entries */
};

static void
entry_clear (gpointer data)
{
  Entry *self = data;

  g_free (self->path);
  g_free (self->source);
  g_clear_pointer (&self->contents, g_bytes_unref);
}

/* Returns @text as a Lua string literal. All but letters, digits and "_-. " is escaped, so the
 * result is safe in XML too. */
static char *
quote_for_lua (const char *text)
{
  GString *quoted = g_string_new ("'");

  for (const char *c = text; *c != '\0'; c++) {
    if (g_ascii_isalnum (*c) || strchr ("_-. ", *c) != NULL)
      g_string_append_c (quoted, *c);
    else
      g_string_append_printf (quoted, "\\%03d", (guchar) *c);
  }
  return g_string_free (g_string_append_c (quoted, '\''), FALSE);
}

static char *
make_script (MusterUnit *const units[2], const MusterDuel *duel)
{
  GString *script =
    g_string_new ("      disableAi(1)\n      disableConsume(0)\n      disableConsume(1)\n"
                  "      local place = startLocation(0)\n      local units = {}\n");

  for (guint side = 0; side < 2; side++) {
    g_autofree char *name = quote_for_lua (muster_unit_get_name (units[side]));

    g_string_append_printf (script,
                            "      createUnitNoSpacing(%s, %u, {place[1] + %d, place[2] + %d})\n"
                            "      units[%u] = lastCreatedUnit()\n",
                            name, side, duel->sides[side].placed.x, duel->sides[side].placed.z,
                            side);
  }
  /* Ordering an attack is an error for a unit that cannot take the order. A building that cannot
   * move attacks without one. */
  for (guint side = 0; side < 2; side++) {
    if (duel->sides[side].attack != NULL && !duel->sides[side].type->is_rooted)
      g_string_append_printf (script, "      giveAttackCommand(units[%u], units[%u])\n", side,
                              1 - side);
  }
  g_string_append_printf (script, "      setCameraPosition({place[1] + %d, place[2] + 6})\n",
                          duel->sides[1].placed.x / 2);
  return g_string_free (script, FALSE);
}

static GBytes *
make_scenario (const char *tree_name, MusterUnit *const units[2], const MusterDuel *duel)
{
  g_autofree char *script = make_script (units, duel);
  g_autofree char *head = g_markup_printf_escaped (
    "<?xml version=\"1.0\"?>\n<scenario>\n  <difficulty value=\"0\"/>\n  <map value=\"conflict\"/>\n"
    "  <tileset value=\"forest\"/>\n  <tech-tree value=\"%s\"/>\n  <fog-of-war value=\"false\"/>\n  <players>\n"
    "    <player control=\"human\" faction=\"%s\" team=\"1\"/>\n    <player control=\"cpu\" faction=\"%s\" team=\"2\"/>\n"
    "  </players>\n  <default-resources value=\"false\"/>\n  <default-units value=\"false\"/>\n"
    "  <default-victory-conditions value=\"false\"/>\n",
    tree_name, muster_faction_of (units[0])->name, muster_faction_of (units[1])->name);

  char *text = g_strconcat (head, "  <scripts>\n    <startup>\n", script,
                            "    </startup>\n  </scripts>\n</scenario>\n", NULL);

  return g_bytes_new_take (text, strlen (text));
}

static gboolean
add_file (MusterTrial *self, MusterTree *tree, const char *path, const char *inner, GError **error)
{
  MusterTreeFile *file = muster_tree_find_file (tree, path);
  MusterDocument *document = muster_file_view_find_created (muster_tree_get_view (tree), path);
  g_autofree char *on_disk = muster_file_view_locate (muster_tree_get_view (tree), path);
  Entry entry = { 0 };

  if (document == NULL && file != NULL &&
      muster_document_is_modified (muster_tree_file_get_document (file)))
    document = muster_tree_file_get_document (file);
  if (document != NULL)
    entry.contents = muster_document_encode (document, error);
  else if (on_disk != NULL && g_file_test (on_disk, G_FILE_TEST_IS_REGULAR))
    entry.source = g_steal_pointer (&on_disk);
  if (entry.contents != NULL || entry.source != NULL) {
    entry.path = g_strdup (inner);
    entry.is_unsaved = g_strcmp0 (entry.source, path) != 0;
    g_array_append_val (self->entries, entry);
  }
  return document == NULL || entry.contents != NULL;
}

static gboolean
add_folder (MusterTrial *self, MusterTree *tree, const char *folder, const char *inner, guint depth,
            GError **error)
{
  g_auto (GStrv) names = muster_file_view_list (muster_tree_get_view (tree), folder);

  if (depth > MAX_DEPTH || self->entries->len > MAX_FILES)
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ ("The tree has too many files, or a link that leads in a circle, at “%s”"), inner);
  g_array_append_vals (self->entries, &(Entry){ .path = g_strdup (inner) }, 1);
  for (char **name = names; *name != NULL; name++) {
    g_autofree char *path = g_build_filename (folder, *name, NULL);
    g_autofree char *below = g_build_filename (inner, *name, NULL);

    if (!(muster_file_view_get_kind (muster_tree_get_view (tree), path) == MUSTER_FILE_FOLDER
            ? add_folder (self, tree, path, below, depth + 1, error)
            : add_file (self, tree, path, below, error)))
      return FALSE;
  }
  return TRUE;
}

static void
link_neighbours (MusterTrial *self, const char *folder)
{
  g_autofree char *parent = g_path_get_dirname (folder);
  g_auto (GStrv) names = muster_folder_list_folders (parent);

  for (char **name = names; *name != NULL; name++) {
    g_autofree char *other = g_build_filename (parent, *name, NULL);
    g_autofree char *tech_file = muster_tree_dup_file_in (other);

    if (!g_hash_table_contains (self->links, *name) &&
        g_file_test (tech_file, G_FILE_TEST_IS_REGULAR))
      g_hash_table_insert (self->links, g_strdup (*name), g_steal_pointer (&other));
  }
}

static gboolean
has_unsaved_work_in (MusterTree *tree, const char *folder)
{
  const GPtrArray *files = muster_tree_get_files (tree);

  for (guint i = 0; i < files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);

    if (muster_filename_is_within (muster_tree_file_get_path (file), folder) &&
        muster_tree_file_is_unsaved (file))
      return TRUE;
  }
  return FALSE;
}

/* Adds the tree in @folder, as it is in the editor. */
static gboolean
add_tree (MusterTrial *self, MusterTree *tree, const char *folder, GError **error)
{
  g_autofree char *name = g_path_get_basename (folder);

  g_hash_table_insert (self->links, g_strdup (name), NULL);
  return add_folder (self, tree, folder, name, 0, error);
}

/* The game looks in the scenario's folder first, and runs with another home than the user's. So
 * each tree that a faction links to is put there, wherever it was found. */
static gboolean
add_trees (MusterTrial *self, MusterTree *tree, GError **error)
{
  const GPtrArray *files = muster_tree_get_files (tree);
  g_autoptr (GPtrArray) unpacked = g_ptr_array_new_with_free_func (g_free);

  if (!add_tree (self, tree, self->tree_folder, error))
    return FALSE;
  for (guint i = 0; i < files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);
    g_autofree char *lender = NULL;
    g_autofree char *name = NULL;

    if (muster_tree_file_get_kind (file) != MUSTER_TREE_FILE_FACTION)
      continue;
    lender = g_canonicalize_filename ("../..", muster_tree_file_get_folder (file));
    name = g_path_get_basename (lender);
    if (g_hash_table_contains (self->links, name))
      continue;
    if (!has_unsaved_work_in (tree, lender))
      g_hash_table_insert (self->links, g_steal_pointer (&name), g_steal_pointer (&lender));
    else if (add_tree (self, tree, lender, error))
      g_ptr_array_add (unpacked, g_steal_pointer (&lender));
    else
      return FALSE;
  }
  link_neighbours (self, self->tree_folder);
  for (guint i = 0; i < unpacked->len; i++)
    link_neighbours (self, g_ptr_array_index (unpacked, i));
  return TRUE;
}

static gboolean
check_playable (MusterUnit *unit, GError **error)
{
  MusterTree *tree = muster_tree_of (unit);

  if (muster_unit_get_engine (unit) != MUSTER_ENGINE_MEGAGLEST)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("Only MegaGlest can be started, and this tree is for %s"),
                        muster_engine_get_label (muster_unit_get_engine (unit)));
  if (tree == NULL || muster_tree_get_layout (tree) != MUSTER_TREE_WHOLE)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("The game needs a whole tech tree around this unit"));
  return TRUE;
}

MusterTrial *
muster_trial_new (MusterUnit *unit, MusterUnit *opponent, int distance, GError **error)
{
  MusterTree *tree = muster_tree_of (unit);
  g_autoptr (MusterTrial) self = g_new (MusterTrial, 1);
  g_autoptr (MusterMultipliers) multipliers = muster_multipliers_read (tree);
  g_autoptr (MusterUnitType) own = muster_unit_type_read (unit, MUSTER_AS_WRITTEN);
  g_autoptr (MusterUnitType) other = muster_unit_type_read (opponent, MUSTER_AS_WRITTEN);
  const MusterDuel duel = muster_duel_arrange (own, other, NULL, multipliers, distance);
  g_autofree char *name = NULL;

  *self = (MusterTrial){ .entries = g_array_new (FALSE, FALSE, sizeof (Entry)),
                         .links = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
  g_array_set_clear_func (self->entries, entry_clear);
  if (!check_playable (unit, error))
    return NULL;
  self->tree_folder = g_strdup (muster_tree_get_folder (tree));
  name = g_path_get_basename (self->tree_folder);
  g_array_append_vals (
    self->entries,
    &(Entry){ .path = g_strdup (MUSTER_TRIAL_NAME ".xml"),
              .contents = make_scenario (name, (MusterUnit *[]){ unit, opponent }, &duel) },
    1);
  return add_trees (self, tree, error) ? g_steal_pointer (&self) : NULL;
}

void
muster_trial_free (MusterTrial *self)
{
  g_free (self->tree_folder);
  g_array_unref (self->entries);
  g_hash_table_unref (self->links);
  g_free (self);
}

static void
add_link (MusterTransaction *transaction, const char *path, const char *target)
{
  /* The game follows the link from outside Muster's sandbox, so it needs the host's path. */
  g_autofree char *on_host = muster_portal_dup_host_path (target);

  muster_transaction_add_link (transaction, path, on_host != NULL ? on_host : target);
}

static void
add_entry (MusterTransaction *transaction, const Entry *entry, const char *folder,
           MusterTrialFiles files)
{
  g_autofree char *path = g_build_filename (folder, entry->path, NULL);

  if (entry->contents != NULL)
    muster_transaction_add_file (transaction, path, entry->contents);
  else if (entry->source == NULL)
    muster_transaction_add_folder (transaction, path);
  else if (files == MUSTER_TRIAL_LINKED && !entry->is_unsaved)
    add_link (transaction, path, entry->source);
  else
    muster_transaction_add_copy (transaction, path, entry->source);
}

static gboolean
is_read_from (const MusterTrial *self, const char *folder, const char *real_folder)
{
  g_autofree char *real = muster_file_resolve (self->tree_folder);
  gboolean is_inside = muster_filename_is_within (self->tree_folder, folder) ||
                       muster_filename_is_within (real, real_folder);

  for (guint i = 0; i < self->entries->len && !is_inside; i++) {
    const char *source = g_array_index (self->entries, Entry, i).source;
    g_autofree char *real_source = source != NULL ? muster_file_resolve (source) : NULL;

    is_inside = source != NULL && muster_filename_is_within (real_source, real_folder);
  }
  return is_inside;
}

/* Whether @path, or anything below it, was changed after @time. */
static gboolean
has_changed_since (const char *path, gint64 time)
{
  g_auto (GStrv) names = NULL;
  GStatBuf status;

  if (g_lstat (path, &status) != 0 ||
      status.st_mtim.tv_sec * G_GINT64_CONSTANT (1000000000) + status.st_mtim.tv_nsec > time)
    return TRUE;
  names = S_ISDIR (status.st_mode) ? muster_folder_read (path, NULL) : NULL;
  for (char **name = names; name != NULL && *name != NULL; name++) {
    g_autofree char *child = g_build_filename (path, *name, NULL);

    if (has_changed_since (child, time))
      return TRUE;
  }
  return FALSE;
}

/* Deletes the last trial's folder, or moves it to the trash if anybody has changed files in it. */
static gboolean
remove_last_trial (MusterTransaction *transaction, const char *folder, GError **error)
{
  g_autofree char *stamp_path = g_build_filename (folder, STAMP_NAME, NULL);
  g_autofree char *origin = g_strconcat (folder, "_edited", NULL);
  g_autoptr (GError) cause = NULL;
  MusterStamp stamp;

  if (!g_file_test (folder, G_FILE_TEST_EXISTS))
    muster_transaction_add_parents (transaction, folder);
  else if (muster_file_stamp (stamp_path, &stamp) && !has_changed_since (folder, stamp.modified))
    muster_transaction_remove (transaction, folder);
  else if (muster_file_check_trash (folder, &cause))
    muster_transaction_trash (transaction, folder, origin);
  else
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ (
        "Files in “%s” have changed since the last try, and it cannot go to the trash. Move that folder away, or delete it."),
      folder);
  return TRUE;
}

gboolean
muster_trial_write (const MusterTrial *self, const char *user_folder, MusterTrialFiles files,
                    GError **error)
{
  g_autofree char *given = g_build_filename (user_folder, "scenarios", MUSTER_TRIAL_NAME, NULL);
  g_autofree char *folder = muster_file_resolve (given);
  g_autofree char *stamp_path = g_build_filename (folder, STAMP_NAME, NULL);
  g_autoptr (MusterTransaction) transaction = muster_transaction_new ();
  g_autoptr (GBytes) nothing = g_bytes_new (NULL, 0);
  GHashTableIter iter;
  gpointer name, target;

  if (is_read_from (self, given, folder))
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ (
        "This tree is the copy in “%s”, which each try replaces. Open the original tree, or move this one out of that folder."),
      given);
  if (!remove_last_trial (transaction, folder, error))
    return FALSE;
  muster_transaction_add_folder (transaction, folder);
  for (guint i = 0; i < self->entries->len; i++)
    add_entry (transaction, &g_array_index (self->entries, Entry, i), folder, files);
  g_hash_table_iter_init (&iter, self->links);
  while (g_hash_table_iter_next (&iter, &name, &target)) {
    g_autofree char *path = g_build_filename (folder, name, NULL);

    if (target != NULL)
      add_link (transaction, path, target);
  }
  muster_transaction_add_file (transaction, stamp_path, nothing);
  return muster_transaction_commit (transaction, NULL, NULL, error);
}
