/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-uses.h"

#include "muster-address.h"
#include "muster-asset-uses.h"
#include "muster-tree-loader.h"

typedef struct {
  MusterTreeItem item;
  const char *place;   /* its folder, or the file that it is; nullable */
  GHashTable *aliases; /* the symbolic links that lead to that file */
  GHashTable *seen;    /* of MusterReference: a particle file is walked for each of its users */
  GPtrArray *usages;
} Search;

G_DEFINE_FINAL_TYPE (MusterUsage, muster_usage, G_TYPE_OBJECT)

static void
muster_usage_finalize (GObject *object)
{
  g_free (MUSTER_USAGE (object)->path);
  g_free (MUSTER_USAGE (object)->text);
  G_OBJECT_CLASS (muster_usage_parent_class)->finalize (object);
}

static void
muster_usage_class_init (MusterUsageClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_usage_finalize;
}

static void
muster_usage_init (MusterUsage *self)
{
}

static gboolean
is_in_place (const Search *self, const char *path)
{
  return self->place != NULL && muster_filename_is_within (path, self->place);
}

static void
add_mention (Search *self, MusterUsageKind kind, MusterTreeFile *file,
             const MusterReference *reference)
{
  const char *path = muster_tree_file_get_path (file);
  g_autofree char *address = muster_model_dup_address (
    MUSTER_MODEL (file), reference->node, muster_field_get_attribute (reference->field));
  MusterUsage *usage = muster_usage_new (
    kind, path, muster_index_locate (reference->node->index, reference->node->start), address);

  usage->borrows = kind == MUSTER_USAGE_PATH && self->item.kind != MUSTER_TREE_ITEM_FILE;
  usage->is_own = kind == MUSTER_USAGE_NAME && is_in_place (self, path);
  g_ptr_array_add (self->usages, usage);
}

static gboolean
is_wanted_file (const Search *self, const char *path)
{
  return is_in_place (self, path) || g_hash_table_contains (self->aliases, path);
}

static gboolean
has_wanted_texture (const Search *self, const MusterAssetUse *use)
{
  g_auto (GStrv) textures = muster_asset_use_list_textures (use);

  for (char **texture = textures; *texture != NULL; texture++) {
    if (is_wanted_file (self, *texture))
      return TRUE;
  }
  return FALSE;
}

static void
note_asset (const MusterAssetUse *use, gpointer data)
{
  Search *self = data;
  const gboolean is_file = self->item.kind == MUSTER_TREE_ITEM_FILE;

  if (!is_file && is_in_place (self, muster_tree_file_get_path (use->owner)))
    return;
  if ((is_wanted_file (self, use->path) || (is_file && has_wanted_texture (self, use))) &&
      g_hash_table_add (self->seen, (gpointer) use->reference))
    add_mention (self, MUSTER_USAGE_PATH,
                 muster_tree_find_file (self->item.tree, use->document_path), use->reference);
}

static void
add_links (Search *self)
{
  g_autoptr (GArray) links = muster_tree_list_links (self->item.tree);

  for (guint i = 0; i < links->len; i++) {
    const MusterLink *link = &g_array_index (links, MusterLink, i);
    g_autofree char *text = NULL;

    if (!is_in_place (self, link->target) || is_in_place (self, link->path))
      continue;
    text = g_strconcat ("→ ", link->text, NULL);
    g_ptr_array_add (self->usages,
                     muster_usage_new (MUSTER_USAGE_LINK, link->path, MUSTER_POSITION_START, text));
    if (self->item.kind == MUSTER_TREE_ITEM_FILE)
      g_hash_table_add (self->aliases, g_strdup (link->path));
  }
}

static int
compare_usages (gconstpointer a, gconstpointer b)
{
  const MusterUsage *left = *(const MusterUsage *const *) a,
                    *right = *(const MusterUsage *const *) b;
  const int by_kind = (int) left->kind - (int) right->kind;
  const int by_path = strcmp (left->path, right->path);

  if (by_kind != 0 || by_path != 0)
    return by_kind != 0 ? by_kind : by_path;
  return (left->position.offset > right->position.offset) -
         (left->position.offset < right->position.offset);
}

MusterUsage *
muster_usage_new (MusterUsageKind kind, const char *path, MusterPosition position, const char *text)
{
  MusterUsage *self = g_object_new (MUSTER_TYPE_USAGE, NULL);

  self->kind = kind;
  self->path = g_strdup (path);
  self->position = position;
  self->text = g_utf8_make_valid (text, -1);
  return self;
}

GPtrArray *
muster_tree_item_list_usages (MusterTreeItem item)
{
  g_autofree char *folder = muster_tree_item_dup_folder (item);
  g_autoptr (GHashTable) aliases = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) mentions = muster_tree_item_list_mentions (item);
  Search search = { .item = item,
                    .place = item.kind == MUSTER_TREE_ITEM_FILE ? item.name : folder,
                    .aliases = aliases,
                    .seen = seen,
                    .usages = g_ptr_array_new_with_free_func (g_object_unref) };

  for (guint i = 0; i < mentions->len; i++) {
    const MusterMention *mention = &g_array_index (mentions, MusterMention, i);

    add_mention (&search, MUSTER_USAGE_NAME, mention->file, mention->reference);
  }
  if (search.place != NULL) {
    muster_tree_prepare_for_edits (item.tree);
    add_links (&search);
    muster_tree_walk_assets (item.tree, MUSTER_FOR_ALL_ENGINES, note_asset, &search);
  }
  g_ptr_array_sort (search.usages, compare_usages);
  return search.usages;
}
