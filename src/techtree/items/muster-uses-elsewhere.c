/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file finds the mentions of an item in scenarios and in other trees. */

#include "muster-uses.h"

#include "muster-folder.h"
#include "muster-tree-locate.h"

#define MAX_LINE_LENGTH 120

typedef struct {
  MusterTreeItem item;
  const char *folder;  /* of the item; nullable */
  const char *way_in;  /* how a path from another tree leads into that folder; nullable */
  const char *naming;  /* the tree's name in quotes */
  GHashTable *visited; /* real paths of folders */
  GPtrArray *usages;
} Search;

static void
add_matches (Search *self, const char *path, const MusterIndex *index, const char *needle)
{
  MusterPosition position = MUSTER_POSITION_START;

  for (const char *match = index->text; (match = strstr (match, needle)) != NULL;
       match += strlen (needle)) {
    const char *start = match;
    g_autofree char *line = NULL;

    while (start > index->text && start[-1] != '\n' && match - start < MAX_LINE_LENGTH)
      start--;
    line = g_strndup (start, MAX_LINE_LENGTH + (gsize) (match - start));
    line[strcspn (line, "\r\n")] = '\0';
    muster_index_advance (index, &position, (guint32) (match - index->text));
    g_ptr_array_add (self->usages,
                     muster_usage_new (MUSTER_USAGE_ELSEWHERE, path, position, g_strstrip (line)));
  }
}

static void
search_scenario (const char *path, gboolean is_link, gpointer data)
{
  Search *self = data;
  g_autoptr (MusterDocument) document =
    g_str_has_suffix (path, ".xml") ? muster_document_load (path, NULL) : NULL;
  g_autofree char *tree_name = g_path_get_basename (muster_tree_get_folder (self->item.tree));
  const MusterIndex *index = document != NULL ? muster_document_get_index (document) : NULL;

  if (index == NULL ||
      !muster_node_has_value (muster_node_child (muster_index_get_root (index), "tech-tree"),
                              "value", tree_name))
    return;
  for (const char *quote = "\"'"; *quote != '\0'; quote++) {
    g_autofree char *quoted = g_strdup_printf ("%c%s%c", *quote, self->item.name, *quote);

    add_matches (self, path, index, quoted);
  }
}

static void
search_scenarios (Search *self, const char *game_folder)
{
  static const char *const lists[] = { "scenarios", "tutorials" };

  for (gsize i = 0; game_folder != NULL && i < G_N_ELEMENTS (lists); i++) {
    g_autofree char *folder = g_build_filename (game_folder, lists[i], NULL);

    if (g_hash_table_add (self->visited, muster_file_resolve (folder)))
      muster_folder_walk (folder, search_scenario, self);
  }
}

static void
search_link (Search *self, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *text = g_file_read_link (path, NULL);
  g_autofree char *target = text != NULL ? g_canonicalize_filename (text, folder) : NULL;
  g_autofree char *arrow = g_strconcat ("→ ", text, NULL);

  if (target != NULL && muster_filename_is_within (target, self->folder))
    g_ptr_array_add (self->usages,
                     muster_usage_new (MUSTER_USAGE_ELSEWHERE, path, MUSTER_POSITION_START, arrow));
}

static void
search_file_of_other_tree (const char *path, gboolean is_link, gpointer data)
{
  Search *self = data;
  g_autofree char *own_file =
    g_strdup_printf ("/factions/%s/%s.xml", self->item.name, self->item.name);
  g_autoptr (MusterDocument) document = NULL;

  if (is_link)
    search_link (self, path);
  else if (g_str_has_suffix (path, ".xml"))
    document = muster_document_load (path, NULL);
  if (document == NULL)
    return;
  add_matches (self, path, muster_document_get_index (document), self->way_in);
  if (self->item.kind == MUSTER_TREE_ITEM_FACTION && g_str_has_suffix (path, own_file) &&
      muster_node_is (muster_document_get_root (document), "link"))
    add_matches (self, path, muster_document_get_index (document), self->naming);
}

static void
search_other_trees (Search *self)
{
  g_auto (GStrv) trees = muster_tree_list_neighbours (muster_tree_get_folder (self->item.tree));

  for (char **tree = trees; *tree != NULL && self->folder != NULL; tree++)
    muster_folder_walk (*tree, search_file_of_other_tree, self);
}

/* Adds the mentions in linked factions. Their files belong to another tree, but they use this
 * tree's resources and types. */
static void
add_linked_factions (Search *self)
{
  g_autoptr (GArray) mentions = muster_tree_item_list_mentions (self->item);

  for (guint i = 0; i < mentions->len; i++) {
    const MusterMention *mention = &g_array_index (mentions, MusterMention, i);
    const MusterNode *node = mention->reference->node;
    const char *path = muster_tree_file_get_path (mention->file);
    g_autofree char *tag = muster_index_dup_span (node->index, node->start, node->content);

    if (!muster_tree_holds (self->item.tree, path))
      g_ptr_array_add (self->usages,
                       muster_usage_new (MUSTER_USAGE_ELSEWHERE, path,
                                         muster_index_locate (node->index, node->start), tag));
  }
}

GPtrArray *
muster_tree_item_list_usages_elsewhere (MusterTreeItem item)
{
  g_autofree char *techs = g_path_get_dirname (muster_tree_get_folder (item.tree));
  g_autofree char *tree_name = g_path_get_basename (muster_tree_get_folder (item.tree));
  g_autofree char *naming = g_strdup_printf ("\"%s\"", tree_name);
  g_autofree char *game = g_path_get_dirname (techs);
  g_autofree char *mods = muster_engine_dup_mod_folder ();
  g_autofree char *folder = muster_tree_item_dup_folder (item);
  g_autofree char *way_in =
    folder != NULL ? g_strconcat (folder + strlen (techs), "/", NULL) : NULL;
  g_autoptr (GHashTable) visited = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Search search = { .item = item,
                    .folder = folder,
                    .way_in = way_in,
                    .naming = naming,
                    .visited = visited,
                    .usages = g_ptr_array_new_with_free_func (g_object_unref) };

  if (item.kind == MUSTER_TREE_ITEM_FILE)
    return search.usages;
  add_linked_factions (&search);
  search_other_trees (&search);
  /* Scenarios are looked for beside a folder called "techs" only. Any other parent may be an
   * unrelated folder, such as the home. */
  if (g_str_has_suffix (techs, "/techs"))
    search_scenarios (&search, game);
  search_scenarios (&search, mods);
  return search.usages;
}
