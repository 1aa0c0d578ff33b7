/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The files of a tree that nothing in it names. The tech file has these notes. */

#include "muster-check-private.h"

#include "muster-asset-uses.h"

typedef struct {
  MusterAssetCheck *assets;
  GHashTable *used;     /* canonical paths on disk */
  GPtrArray *files;     /* paths on disk: all that the tree holds */
  GPtrArray *links;     /* those of them that are symbolic links */
  gboolean is_in_doubt; /* a broken text may name anything */
} Survey;

/* The engines find these by their names. */
static const char *const found_by_name[] = { "/lang/", "loading_screen", "preview_screen", "/hud" };

static void
add_used (Survey *self, const char *path)
{
  g_hash_table_add (self->used, g_canonicalize_filename (path, NULL));
}

static void
note_use (const MusterAssetUse *use, gpointer data)
{
  Survey *self = data;
  g_autofree char *path = muster_file_plan_locate (use->base.plan, use->path);
  const char *const *textures;

  if (path == NULL || !g_hash_table_add (self->used, g_strdup (path)))
    return;
  if (use->reference->role == MUSTER_ROLE_PARTICLES) {
    g_autoptr (MusterDocument) document =
      muster_tree_read_document (self->assets->tree, use->path, NULL);

    self->is_in_doubt |= document != NULL && muster_document_get_root (document) == NULL;
  }
  textures = use->reference->role == MUSTER_ROLE_MODEL
               ? muster_asset_check_list_textures (self->assets, path)
               : NULL;
  for (guint i = 0; textures != NULL && textures[i] != NULL; i++)
    add_used (self, textures[i]);
}

static void
note_file (const char *path, gboolean is_link, gpointer data)
{
  Survey *self = data;

  g_ptr_array_add (self->files, g_strdup (path));
  if (is_link)
    g_ptr_array_add (self->links, g_strdup (path));
}

static void
note_linked (const char *path, gboolean is_link, gpointer self)
{
  add_used (self, path);
}

/* What a used link leads to is used, and so is all in a folder that any link leads to. */
static void
follow_link (Survey *self, const char *link)
{
  g_autofree char *folder = g_path_get_dirname (link);
  g_autofree char *text = g_file_read_link (link, NULL);
  g_autofree char *target = text != NULL ? g_canonicalize_filename (text, folder) : NULL;

  if (target == NULL ||
      !muster_filename_is_within (target, muster_tree_get_folder (self->assets->tree)))
    return;
  if (!g_hash_table_contains (self->used, link))
    muster_folder_walk (target, note_linked, self);
  else if (g_hash_table_add (self->used, g_strdup (target)))
    follow_link (self, target);
}

static gboolean
is_asset (const char *name)
{
  const char *dot = strrchr (name, '.');

  for (gsize i = 0; i < G_N_ELEMENTS (found_by_name); i++) {
    if (strstr (name, found_by_name[i]) != NULL)
      return FALSE;
  }
  for (MusterRole role = 0; dot != NULL && role < MUSTER_N_ROLES; role++) {
    if (muster_role_takes_suffix (role, dot + 1))
      return TRUE;
  }
  return FALSE;
}

static void
report_if_unused (MusterFileCheck *self, const Survey *survey, const char *on_disk)
{
  MusterTree *tree = self->assets->tree;
  const gsize length = strlen (muster_tree_get_folder (tree));
  g_autofree char *path = NULL;
  g_autofree char *name = NULL;
  MusterTreeFile *file;

  if (g_hash_table_contains (survey->used, on_disk) || !is_asset (on_disk + length))
    return;
  path = muster_file_plan_follow (muster_tree_get_plan (tree), on_disk);
  file = path != NULL ? muster_tree_find_file (tree, path) : NULL;
  if (path == NULL || (file != NULL && muster_tree_file_has_own_place (file)))
    return;
  name = g_filename_display_name (path + length + 1);
  muster_report_add (self->fields.report, RULE (UNUSED_FILE), NOTE, self->root->start,
                     _ ("Nothing in this tree uses “%s”"), name);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

void
muster_check_unused_files (MusterFileCheck *self)
{
  static const char *const folders[] = { "commondata", "factions", "resources" };
  MusterTree *tree = self->assets->tree;
  const GPtrArray *tree_files = muster_tree_get_files (tree);
  g_autoptr (GHashTable) used = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) links = g_ptr_array_new_with_free_func (g_free);
  Survey survey = { .assets = self->assets, .used = used, .files = files, .links = links };

  if (self->assets->findings == NULL)
    return;
  for (guint i = 0; i < tree_files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (tree_files, i);

    if (muster_tree_file_has_own_place (file) && muster_tree_file_get_root (file) == NULL)
      return;
  }
  muster_tree_walk_assets (tree, MUSTER_FOR_OWN_ENGINE, note_use, &survey);
  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++) {
    g_autofree char *folder = g_build_filename (muster_tree_get_folder (tree), folders[i], NULL);

    muster_folder_walk (folder, note_file, &survey);
  }
  for (guint i = 0; i < links->len; i++)
    follow_link (&survey, g_ptr_array_index (links, i));
  g_ptr_array_sort (files, compare_paths);
  for (guint i = 0; i < files->len && !survey.is_in_doubt; i++)
    report_if_unused (self, &survey, g_ptr_array_index (files, i));
}
