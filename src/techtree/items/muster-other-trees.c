/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-other-trees.h"

#include "muster-tree-locate.h"
#include "muster-tree-save.h"

static void
contact_free (gpointer data)
{
  MusterContact *self = data;

  g_free (self->tree);
  g_free (self->path);
  g_free (self->real_path);
  g_clear_object (&self->document);
  g_free (self->problem);
  g_free (self);
}

static void
find_links_out (MusterTree *tree, const char *folder, GHashTable *entered, GStrvBuilder *links)
{
  const MusterFileView *view = muster_tree_get_view (tree);
  g_auto (GStrv) names = g_hash_table_add (entered, muster_file_view_resolve (view, folder))
                           ? muster_file_view_list (view, folder)
                           : NULL;

  for (char **name = names; name != NULL && *name != NULL; name++) {
    g_autofree char *path = g_build_filename (folder, *name, NULL);
    g_autofree char *link = muster_file_view_read_link (view, path);
    g_autofree char *real = link != NULL ? muster_file_view_resolve (view, path) : NULL;
    g_autofree char *owner = link != NULL ? muster_tree_dup_other_owner (tree, real) : NULL;

    if (owner != NULL)
      g_strv_builder_add (links, path);
    else if (muster_file_view_get_kind (view, path) == MUSTER_FILE_FOLDER)
      find_links_out (tree, path, entered, links);
  }
}

GPtrArray *
muster_contacts_new (void)
{
  return g_ptr_array_new_with_free_func (contact_free);
}

MusterContact *
muster_contacts_add (GPtrArray *contacts, const char *tree, const char *path, const char *real_path)
{
  MusterContact *contact = g_new (MusterContact, 1);

  *contact = (MusterContact){ .tree = g_strdup (tree),
                              .path = g_strdup (path),
                              .real_path = g_strdup (real_path) };
  g_ptr_array_add (contacts, contact);
  return contact;
}

char *
muster_tree_dup_other_owner (MusterTree *tree, const char *real)
{
  g_autofree char *own = muster_file_resolve (muster_tree_get_folder (tree));
  g_autofree char *owner = muster_tree_locate_owner (real);

  /* A lone faction or a loose unit may lie anywhere, even inside a tree. */
  if (owner == NULL ||
      (muster_filename_is_within (real, own) && muster_filename_is_within (own, owner)))
    return NULL;
  return g_steal_pointer (&owner);
}

GStrv
muster_tree_list_links_out (MusterTree *tree)
{
  g_autoptr (GHashTable) entered = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) links = g_strv_builder_new ();

  /* A unit outside any tree may be in a huge folder, such as the home, so that is not searched. */
  if (muster_tree_get_layout (tree) != MUSTER_TREE_LOOSE)
    find_links_out (tree, muster_tree_get_folder (tree), entered, links);
  return g_strv_builder_end (links);
}

GPtrArray *
muster_tree_list_foreign_changes (MusterTree *tree)
{
  g_autoptr (GPtrArray) documents = muster_tree_list_documents (tree);
  g_autoptr (GPtrArray) changes = muster_workspace_list_changes (muster_tree_get_workspace (tree));
  GPtrArray *contacts = muster_contacts_new ();

  for (guint i = 0; i < documents->len; i++) {
    MusterDocument *document = g_ptr_array_index (documents, i);
    const char *real =
      muster_tree_will_write (tree, document) ? muster_document_get_target (document) : NULL;
    g_autofree char *owner = real != NULL ? muster_tree_dup_other_owner (tree, real) : NULL;

    if (owner != NULL)
      muster_contacts_add (contacts, owner, real, real)->document = g_object_ref (document);
  }
  for (guint i = 0; i < changes->len; i++) {
    const MusterFileChange *change = g_ptr_array_index (changes, i);
    const char *real = change->on_disk != NULL ? change->on_disk : change->path;
    g_autofree char *owner =
      change->is_in_new_folder ? NULL : muster_tree_dup_other_owner (tree, real);

    if (owner != NULL)
      muster_contacts_add (contacts, owner, real, real);
  }
  return contacts;
}
