/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-item.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-folder.h"
#include "muster-value.h"

static const struct {
  MusterRole role;
  const char *list; /* the folder that holds such items, or the element that declares them */
  const char *item;
} kinds[MUSTER_N_TREE_ITEM_KINDS] = {
  [MUSTER_TREE_ITEM_UNIT] = { MUSTER_ROLE_UNIT, "units" },
  [MUSTER_TREE_ITEM_UPGRADE] = { MUSTER_ROLE_UPGRADE, "upgrades" },
  [MUSTER_TREE_ITEM_FACTION] = { MUSTER_ROLE_NONE, "factions" },
  [MUSTER_TREE_ITEM_RESOURCE] = { MUSTER_ROLE_RESOURCE, "resources" },
  [MUSTER_TREE_ITEM_ATTACK_TYPE] = { MUSTER_ROLE_ATTACK_TYPE, "attack-types", "attack-type" },
  [MUSTER_TREE_ITEM_ARMOR_TYPE] = { MUSTER_ROLE_ARMOR_TYPE, "armor-types", "armor-type" },
};

static gboolean
is_in_faction (MusterTreeItem self)
{
  return self.kind == MUSTER_TREE_ITEM_UNIT || self.kind == MUSTER_TREE_ITEM_UPGRADE;
}

static gboolean
exists (MusterTreeItem self)
{
  g_autofree char *folder = muster_tree_item_dup_folder (self);
  const MusterFileView *view = muster_tree_get_view (self.tree);

  if (self.kind == MUSTER_TREE_ITEM_FILE)
    return muster_file_view_exists (view, self.name);
  if (folder == NULL)
    return muster_tree_item_find_declaration (self) != NULL;
  return self.name[0] != '\0' && self.name[0] != '.' && strchr (self.name, '/') == NULL &&
         muster_file_view_exists (view, folder);
}

/* A file that another program has deleted keeps its name for as long as it has unsaved edits. */
static gboolean
is_taken (MusterTreeItem self)
{
  MusterTreeFile *file = muster_tree_item_find_file (self);

  return exists (self) ||
         (file != NULL && muster_document_is_modified (muster_tree_file_get_document (file)));
}

static gboolean
check_place (MusterTreeItem self, GError **error)
{
  if (is_in_faction (self) && self.faction->home == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("This needs the folder of a faction"));
  if (is_in_faction (self) && !muster_tree_holds (self.tree, self.faction->home))
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ (
        "The faction “%s” is a link: its files are in “%s”. Open that tree to change them, or make a private copy first"),
      self.faction->name, self.faction->tech_folder);
  if (!is_in_faction (self) && muster_tree_get_layout (self.tree) != MUSTER_TREE_WHOLE)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("This needs the folder of a whole tech tree"));
  return TRUE;
}

/* Fails if @file is unreadable or broken and may mention the item. Every file needs this check,
 * since any file may have the item's folder in a path. */
static gboolean
check_readable (MusterTreeItem self, MusterTreeFile *file, GError **error)
{
  const MusterIndex *index = muster_document_get_index (muster_tree_file_get_document (file));
  const char *path = muster_tree_file_get_path (file),
             *failure = muster_tree_file_get_failure (file);
  g_autofree char *name = muster_tree_display_path (self.tree, path);

  if (failure != NULL && file != muster_tree_item_find_file (self) &&
      muster_file_view_get_kind (muster_tree_get_view (self.tree), path) == MUSTER_FILE_REGULAR)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("“%s” may mention “%s”, but it cannot be read: %s"), name, self.name,
                        failure);
  if (muster_tree_file_get_kind (file) == MUSTER_TREE_FILE_TEXT ||
      !muster_index_is_broken (index) || strstr (index->text, self.name) == NULL)
    return TRUE;
  return muster_fail (error, MUSTER_ERROR_REFUSED,
                      _ ("“%s” may mention “%s”, but its XML is broken on line %u"), name,
                      self.name, muster_index_locate (index, index->fault.start).line);
}

MusterTreeItem
muster_tree_item_of (MusterTreeFile *file)
{
  MusterTreeItem self = { .tree = muster_tree_of (file),
                          .faction = muster_faction_of (file),
                          .name = muster_tree_file_get_name (file) };

  switch (muster_tree_file_get_kind (file)) {
  case MUSTER_TREE_FILE_UNIT:
    self.kind = MUSTER_TREE_ITEM_UNIT;
    break;
  case MUSTER_TREE_FILE_UPGRADE:
    self.kind = MUSTER_TREE_ITEM_UPGRADE;
    break;
  case MUSTER_TREE_FILE_FACTION:
    self.kind = MUSTER_TREE_ITEM_FACTION;
    break;
  case MUSTER_TREE_FILE_RESOURCE:
    self.kind = MUSTER_TREE_ITEM_RESOURCE;
    break;
  default:
    self.kind = MUSTER_TREE_ITEM_FILE;
    self.name = muster_tree_file_get_path (file);
  }
  return self;
}

MusterRole
muster_tree_item_get_role (MusterTreeItem self)
{
  return kinds[self.kind].role;
}

char *
muster_tree_item_dup_folder (MusterTreeItem self)
{
  const char *parent =
    is_in_faction (self) ? self.faction->home : muster_tree_get_folder (self.tree);

  if (self.kind == MUSTER_TREE_ITEM_FILE || kinds[self.kind].item != NULL || parent == NULL)
    return NULL;
  /* When a faction was opened alone, the tree's folder is the faction's folder. */
  if (self.kind == MUSTER_TREE_ITEM_FACTION &&
      muster_tree_get_layout (self.tree) == MUSTER_TREE_FACTION)
    return g_strdup (parent);
  return g_build_filename (parent, kinds[self.kind].list, self.name, NULL);
}

MusterTreeFile *
muster_tree_item_find_file (MusterTreeItem self)
{
  g_autofree char *folder = muster_tree_item_dup_folder (self);
  g_autofree char *path = folder != NULL ? muster_tree_dup_file_in (folder) : g_strdup (self.name);

  return muster_tree_find_file (self.tree, path);
}

const MusterNode *
muster_tree_item_find_declaration (MusterTreeItem self)
{
  const MusterNode *root = muster_tree_file_get_root (muster_tree_get_tech_file (self.tree));

  if (kinds[self.kind].item == NULL)
    return NULL;
  MUSTER_FOREACH_NAMED (node, muster_node_child (root, kinds[self.kind].list),
                        kinds[self.kind].item) {
    if (muster_node_has_value (node, "name", self.name))
      return node;
  }
  return NULL;
}

gboolean
muster_tree_item_check_exists (MusterTreeItem self, GError **error)
{
  if (exists (self))
    return TRUE;
  switch (self.kind) {
  case MUSTER_TREE_ITEM_UNIT:
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("The faction has no unit called “%s”"),
                        self.name);
  case MUSTER_TREE_ITEM_UPGRADE:
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("The faction has no upgrade called “%s”"),
                        self.name);
  case MUSTER_TREE_ITEM_FACTION:
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("The tech tree has no faction called “%s”"),
                        self.name);
  case MUSTER_TREE_ITEM_RESOURCE:
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("The tech tree has no resource called “%s”"), self.name);
  case MUSTER_TREE_ITEM_ATTACK_TYPE:
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("The tech tree has no attack type called “%s”"), self.name);
  case MUSTER_TREE_ITEM_ARMOR_TYPE:
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("The tech tree has no armor type called “%s”"), self.name);
  default:
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” does not exist"), self.name);
  }
}

gboolean
muster_tree_item_check_editable (MusterTreeItem self, GError **error)
{
  const GPtrArray *files = muster_tree_get_files (self.tree);

  if (!check_place (self, error) || !muster_tree_item_check_exists (self, error))
    return FALSE;
  for (guint i = 0; i < files->len; i++) {
    if (!check_readable (self, g_ptr_array_index (files, i), error))
      return FALSE;
  }
  return TRUE;
}

gboolean
muster_tree_item_check_free (MusterTreeItem self, GError **error)
{
  return check_place (self, error) && muster_check_folder_name (self.name, error) &&
         (!is_taken (self) ||
          muster_fail (error, MUSTER_ERROR_REFUSED, _ ("The name “%s” is taken"), self.name));
}

gboolean
muster_check_folder_name (const char *name, GError **error)
{
  if (name[0] == '\0')
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("A name cannot be empty"));
  if (muster_find_unrestricted (name) != NULL || strchr (name, '/') != NULL)
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ ("The engine allows only a-z 0-9 . _ - in a name, which “%s” does not keep to"), name);
  if (name[0] == '.')
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("The engine skips a name that starts with a dot"));
  if (strlen (name) > MUSTER_MAX_NAME_LENGTH)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("A name has at most %d characters"),
                        MUSTER_MAX_NAME_LENGTH);
  return TRUE;
}

GArray *
muster_tree_item_list_mentions (MusterTreeItem self)
{
  const GPtrArray *files = muster_tree_get_files (self.tree);
  const MusterRole role = muster_tree_item_get_role (self);
  GArray *mentions = g_array_new (FALSE, FALSE, sizeof (MusterMention));

  for (guint f = 0; f < files->len && role != MUSTER_ROLE_NONE; f++) {
    MusterTreeFile *file = g_ptr_array_index (files, f);
    g_autoptr (GPtrArray) references = NULL;

    if (!muster_tree_file_has_own_place (file) ||
        (is_in_faction (self) && muster_faction_of (file) != self.faction))
      continue;
    references = muster_references_list_for_all_engines (
      muster_document_get_index (muster_tree_file_get_document (file)),
      muster_model_get_schema (MUSTER_MODEL (file)));
    for (guint i = 0; i < references->len; i++) {
      const MusterMention mention = { .file = file,
                                      .reference = g_ptr_array_index (references, i) };

      if (mention.reference->role == role && g_str_equal (mention.reference->target, self.name))
        g_array_append_val (mentions, mention);
    }
  }
  return mentions;
}

gboolean
muster_tree_holds (MusterTree *tree, const char *path)
{
  return muster_filename_is_within (path, muster_tree_get_folder (tree));
}

char *
muster_tree_display_path (MusterTree *tree, const char *path)
{
  g_autofree char *relative = muster_filename_relative_to (path, muster_tree_get_folder (tree));

  return g_filename_display_name (relative);
}

static void
link_clear (gpointer data)
{
  MusterLink *self = data;

  g_free (self->path);
  g_free (self->text);
  g_free (self->target);
}

static void
note_link (const char *path, gboolean is_link, gpointer paths)
{
  if (is_link)
    g_ptr_array_add (paths, g_strdup (path));
}

static int
compare_links (gconstpointer a, gconstpointer b)
{
  return strcmp (((const MusterLink *) a)->path, ((const MusterLink *) b)->path);
}

static void
add_link (GArray *links, const MusterFileView *view, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  MusterLink link = { .text = muster_file_view_read_link (view, path) };

  if (link.text == NULL)
    return;
  link.path = g_strdup (path);
  link.target = g_canonicalize_filename (link.text, folder);
  g_array_append_val (links, link);
}

GArray *
muster_tree_list_links (MusterTree *tree)
{
  const MusterFileView *view = muster_tree_get_view (tree);
  g_autoptr (GPtrArray) changes = muster_workspace_list_changes (muster_tree_get_workspace (tree));
  g_autoptr (GPtrArray) on_disk = g_ptr_array_new_with_free_func (g_free);
  GArray *links = g_array_new (FALSE, FALSE, sizeof (MusterLink));

  g_array_set_clear_func (links, link_clear);
  /* A unit outside any tree may be in a huge folder, such as the home, so that is not searched. */
  if (muster_tree_get_layout (tree) != MUSTER_TREE_LOOSE)
    muster_folder_walk (muster_tree_get_folder (tree), note_link, on_disk);
  for (guint i = 0; i < on_disk->len; i++) {
    g_autofree char *path = muster_file_view_follow (view, g_ptr_array_index (on_disk, i));

    if (path != NULL)
      add_link (links, view, path);
  }
  for (guint i = 0; i < changes->len; i++) {
    const MusterFileChange *change = g_ptr_array_index (changes, i);

    if (change->link != NULL)
      add_link (links, view, change->shown_path);
  }
  g_array_sort (links, compare_links);
  return links;
}
