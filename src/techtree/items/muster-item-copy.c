/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file duplicates a unit, an upgrade, a faction or a resource, within a tree or into another.
 */

#include "muster-item-actions-private.h"

#include "muster-layout.h"
#include "muster-mention-edit.h"
#include "muster-name-pool.h"
#include "muster-rename-files.h"
#include "muster-rename-mentions.h"
#include "muster-value.h"
#include "muster-word-copier.h"

typedef struct {
  MusterTreeItem copy, original;
  const char *folder, *destination;
  MusterUnknownTypes unknown_types;
  MusterTreeContainer *scope; /* whose names the copy can use */
  MusterCopySet *copies;
  MusterBatch *batch;
  GHashTable *seen; /* of MusterReference: a particle file is walked for each of its users */
  GHashTable *declarations; /* a list in the tech file → a GString of its new items */
  MusterNamePool *effect_names;
  MusterWordCopier *words;
  MusterTreeFile *provider; /* the file that is being made to provide the copy too */
} Copying;

/* Checks whether @path is in the destination tree's commondata, which all its units share. */
static gboolean
is_common (const Copying *self, const char *path)
{
  g_autofree char *common =
    g_build_filename (muster_tree_get_folder (self->copy.tree), "commondata", NULL);

  return muster_filename_is_within (path, common);
}

static void
bring_borrowed (const MusterAssetUse *use, gpointer data)
{
  Copying *self = data;
  MusterTreeFile *owner = muster_tree_find_owner (self->original.tree, use->path);
  g_autofree char *lender =
    owner != NULL ? g_strdup (muster_tree_file_get_folder (owner)) : g_path_get_dirname (use->path);

  if (!muster_filename_is_within (use->path, self->folder) &&
      (!is_common (self, use->path) || use->reference->role == MUSTER_ROLE_PARTICLES))
    muster_copy_set_borrow_asset (self->copies, use, lender, self->folder);
}

static void
follow_path (const MusterAssetUse *use, gpointer data)
{
  Copying *self = data;
  g_autofree char *value = muster_copy_set_dup_value (
    self->copies, use, muster_tree_container_get_asset_base (self->scope));

  if (value != NULL && g_hash_table_add (self->seen, (gpointer) use->reference))
    muster_edit_set_reference (
      muster_copy_set_edit (self->copies, use->document_path, use->document), use->reference,
      value);
}

static void
string_free (gpointer string)
{
  g_string_free (string, TRUE);
}

static void
declare_type (Copying *self, const MusterReference *reference)
{
  const gboolean is_attack = reference->role == MUSTER_ROLE_ATTACK_TYPE;
  const MusterNode *list =
    muster_node_child (muster_tree_file_get_root (muster_tree_get_tech_file (self->copy.tree)),
                       is_attack ? "attack-types" : "armor-types");
  g_autofree char *markup = g_markup_printf_escaped (
    "<%s name=\"%s\"/>\n", is_attack ? "attack-type" : "armor-type", reference->target);

  if (list == NULL)
    return;
  if (!g_hash_table_contains (self->declarations, list))
    g_hash_table_insert (self->declarations, (gpointer) list, g_string_new (NULL));
  if (strstr (((GString *) g_hash_table_lookup (self->declarations, list))->str, markup) == NULL)
    g_string_append (g_hash_table_lookup (self->declarations, list), markup);
}

/* Adapts the name in @reference to the destination. Returns TRUE if the reference must be removed,
 * because its target does not exist there and has no substitute. */
static gboolean
adapt_name (Copying *self, MusterEdit *edit, const MusterReference *reference)
{
  const MusterRole role = reference->role;
  g_auto (GStrv) names = muster_tree_container_list_names (self->scope, role);

  if (role == MUSTER_ROLE_EFFECT && self->effect_names != NULL)
    muster_edit_set_reference (edit, reference,
                               muster_name_pool_take (self->effect_names, reference->target));
  if (names == NULL || reference->target[0] == '\0' ||
      g_strv_contains ((const char *const *) names, reference->target))
    return FALSE;
  if (role == muster_tree_item_get_role (self->original) &&
      g_str_equal (reference->target, self->original.name))
    muster_edit_set_reference (edit, reference, self->copy.name);
  else if (role != MUSTER_ROLE_ATTACK_TYPE && role != MUSTER_ROLE_ARMOR_TYPE)
    return TRUE;
  else if (self->unknown_types == MUSTER_UNKNOWN_TYPES_REPLACED && names[0] != NULL)
    muster_edit_set_reference (edit, reference, names[0]);
  else
    declare_type (self, reference);
  return FALSE;
}

static void
adapt_names (Copying *self, MusterTreeFile *file)
{
  MusterDocument *document = muster_tree_file_get_document (file);
  MusterEdit *edit =
    muster_copy_set_edit (self->copies, muster_tree_file_get_path (file), document);
  g_autoptr (GPtrArray) references = muster_references_list_for_all_engines (
    muster_document_get_index (document), muster_model_get_schema (MUSTER_MODEL (file)));
  g_autoptr (GPtrArray) doomed = g_ptr_array_new ();

  for (guint i = 0; i < references->len; i++) {
    if (adapt_name (self, edit, g_ptr_array_index (references, i)))
      g_ptr_array_add (doomed, g_ptr_array_index (references, i));
  }
  muster_edit_remove_references (edit, doomed);
  muster_word_copier_add (self->words, file, muster_tree_file_get_root (file), edit, NULL);
  if (file == muster_tree_item_find_file (self->original) &&
      muster_tree_file_find_inner_name (file) != NULL)
    muster_edit_set_attribute (edit, muster_tree_file_find_inner_name (file), "value",
                               self->copy.name);
}

static const MusterNode *
find_resource_number (MusterTreeFile *file)
{
  const MusterNode *type = muster_node_child (muster_tree_file_get_root (file), "type");

  return muster_tree_file_get_kind (file) == MUSTER_TREE_FILE_RESOURCE &&
             muster_node_has_value (type, "value", "tech")
           ? muster_node_child (type, "resource-number")
           : NULL;
}

/* A map places a deposit by its number, so the copy of one gets the lowest that is free. */
static void
number_deposit (Copying *self, MusterTreeFile *file)
{
  const GPtrArray *files = muster_tree_get_files (self->copy.tree);
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  g_autofree char *text = NULL;
  int number;

  for (guint i = 0; i < files->len; i++) {
    g_autofree char *value = muster_node_dup (find_resource_number (files->pdata[i]), "value");

    if (muster_parse_int (value, &number))
      g_hash_table_add (taken, GINT_TO_POINTER (number));
  }
  for (number = 1; g_hash_table_contains (taken, GINT_TO_POINTER (number));)
    number++;
  text = g_strdup_printf ("%d", number);
  muster_edit_set_attribute (muster_copy_set_edit (self->copies, muster_tree_file_get_path (file),
                                                   muster_tree_file_get_document (file)),
                             find_resource_number (file), "value", text);
}

static void
name_files (Copying *self)
{
  g_autofree char *own_file = muster_tree_dup_file_in (self->folder);
  g_autofree char *file_name = g_strconcat (self->copy.name, ".xml", NULL);

  muster_copy_set_rename (self->copies, own_file, file_name);
  muster_copy_set_rename_translations (self->copies, self->original.tree, self->folder,
                                       self->original.name, self->copy.name);
}

static void
on_provision_copied (const MusterNode *part, MusterEdit *changes, const char *command_name,
                     gpointer data)
{
  const Copying *self = data;

  muster_word_copier_add (self->words, self->provider, part, changes, command_name);
}

static void
provide_too (Copying *self)
{
  g_autoptr (GArray) mentions = muster_tree_item_list_mentions (self->original);

  for (guint next = 0; next < mentions->len;) {
    MusterTreeFile *file = g_array_index (mentions, MusterMention, next).file;
    g_autoptr (GPtrArray) references = muster_mentions_take_file (mentions, &next);

    self->provider = file;
    muster_edit_provide_too (muster_batch_edit_file (self->batch, file), references,
                             self->copy.name, on_provision_copied, self);
  }
}

static void
insert_declarations (gpointer list, gpointer markup, gpointer data)
{
  const Copying *self = data;

  muster_edit_insert (
    muster_batch_edit_file (self->batch, muster_tree_get_tech_file (self->copy.tree)),
    muster_place_last (list), ((GString *) markup)->str);
}

static gboolean
prepare (Copying *self, GError **error)
{
  g_autoptr (GPtrArray) files = muster_tree_list_files (self->original.tree, self->folder);

  muster_copy_set_add_folder (self->copies, self->folder, self->destination);
  name_files (self);
  for (guint i = 0; i < files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);

    if (!muster_tree_file_has_own_place (file))
      continue;
    if (muster_tree_file_get_root (file) == NULL)
      return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” is missing, or its XML is broken"),
                          muster_tree_file_get_path (file));
    muster_tree_file_walk_assets (file, MUSTER_FOR_ALL_ENGINES, bring_borrowed, self);
    muster_tree_file_walk_assets (file, MUSTER_FOR_ALL_ENGINES, follow_path, self);
    adapt_names (self, file);
    if (find_resource_number (file) != NULL)
      number_deposit (self, file);
  }
  g_hash_table_foreach (self->declarations, insert_declarations, self);
  return TRUE;
}

/* Returns the folder to copy. For a linked faction, that is the folder which the link leads to. */
static char *
dup_real_folder (MusterTreeItem item)
{
  MusterTreeFile *file = muster_tree_item_find_file (item);

  if (item.kind == MUSTER_TREE_ITEM_FACTION && file != NULL)
    return g_strdup (muster_faction_of (file)->home);
  return muster_tree_item_dup_folder (item);
}

gboolean
muster_tree_item_copy (MusterTreeItem self, MusterTreeItem original, MusterDuplication duplication,
                       MusterUnknownTypes unknown_types, GError **error)
{
  g_autofree char *folder = dup_real_folder (original);
  g_autofree char *destination = muster_tree_item_dup_folder (self);
  g_autoptr (MusterCopySet) copies =
    muster_copy_set_new (original.tree, muster_tree_get_workspace (self.tree));
  g_autoptr (MusterBatch) batch = muster_batch_new (self.tree);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) declarations = g_hash_table_new_full (NULL, NULL, NULL, string_free);
  g_autoptr (MusterNamePool) effect_names = muster_tree_list_effect_names (self.tree);
  g_autoptr (MusterWordCopier) words = muster_word_copier_new (batch, self, original);
  Copying copying = { .copy = self,
                      .original = original,
                      .folder = folder,
                      .destination = destination,
                      .unknown_types = unknown_types,
                      .scope = self.kind >= MUSTER_TREE_ITEM_FACTION ? (gpointer) self.tree
                                                                     : (gpointer) self.faction,
                      .copies = copies,
                      .batch = batch,
                      .seen = seen,
                      .declarations = declarations,
                      .effect_names = effect_names,
                      .words = words };

  g_return_val_if_fail (self.kind == original.kind, FALSE);
  if (!muster_tree_item_check_free (self, error) ||
      !muster_tree_item_check_exists (original, error))
    return FALSE;
  muster_tree_prepare_for_edits (original.tree);
  if (!prepare (&copying, error))
    return FALSE;
  if (duplication == MUSTER_DUPLICATE_PROVIDED && self.faction == original.faction)
    provide_too (&copying);
  muster_history_begin (muster_tree_get_history (self.tree), NULL);
  return muster_tree_finish_step (self.tree, muster_copy_set_apply (copies, error) &&
                                               muster_batch_apply (batch, error));
}

gboolean
muster_tree_item_duplicate (MusterTreeItem self, MusterTreeItem original,
                            MusterDuplication duplication, GError **error)
{
  return muster_tree_item_copy (self, original, duplication, MUSTER_UNKNOWN_TYPES_DECLARED, error);
}

void
muster_copy_set_rename_translations (MusterCopySet *copies, MusterTree *tree, const char *folder,
                                     const char *old_name, const char *name)
{
  g_autofree char *lang = g_build_filename (folder, "lang", NULL);
  g_auto (GStrv) entries = muster_file_view_list (muster_tree_get_view (tree), lang);

  for (char **entry = entries; *entry != NULL; entry++) {
    g_autofree char *path = g_build_filename (lang, *entry, NULL);
    g_autofree char *renamed = muster_translation_dup_file_name (*entry, old_name, name);

    if (renamed != NULL)
      muster_copy_set_rename (copies, path, renamed);
  }
}
