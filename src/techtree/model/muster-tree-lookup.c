/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file has the functions that query a MusterTree. None of them changes it. */

#include "muster-tree.h"

#include <errno.h>

#include "muster-tree-filling.h"
#include "muster-value.h"

MusterTreeFile *
muster_tree_find_named (MusterTree *self, const MusterFaction *faction, MusterRole role,
                        const char *name)
{
  const char *home = faction != NULL ? faction->home : NULL;
  g_autofree char *folder = NULL;
  g_autofree char *path = NULL;

  if (role == MUSTER_ROLE_RESOURCE)
    folder = g_build_filename (muster_tree_get_folder (self), "resources", name, NULL);
  else if (home != NULL && (role == MUSTER_ROLE_UNIT || role == MUSTER_ROLE_UPGRADE))
    folder = g_build_filename (home, role == MUSTER_ROLE_UNIT ? "units" : "upgrades", name, NULL);
  else
    return NULL;
  path = muster_tree_dup_file_in (folder);
  return muster_tree_find_file (self, path);
}

MusterTreeFile *
muster_tree_find_owner (MusterTree *self, const char *path)
{
  g_autofree char *folder = g_strdup (path);

  for (char *slash; (slash = strrchr (folder, '/')) != NULL && slash != folder;) {
    g_autofree char *candidate = NULL;
    MusterTreeFile *file;

    *slash = '\0';
    candidate = muster_tree_dup_file_in (folder);
    file = muster_tree_find_file (self, candidate);
    if (file != NULL && muster_tree_file_has_own_place (file))
      return file;
  }
  return NULL;
}

gboolean
muster_tree_has_types (MusterTree *self)
{
  return muster_tree_file_get_root (muster_tree_get_tech_file (self)) != NULL;
}

/* The files of a linked faction lie elsewhere, but count as being where the link is. */
static gboolean
is_within (MusterTreeFile *file, const char *path)
{
  const MusterFaction *faction = muster_faction_of (file);

  return muster_filename_is_within (muster_tree_file_get_path (file), path) ||
         (faction != NULL && faction->folder != NULL &&
          muster_filename_is_within (faction->folder, path));
}

GPtrArray *
muster_tree_list_files (MusterTree *self, const char *path)
{
  const GPtrArray *own_files = muster_tree_get_files (self);
  g_autofree char *absolute = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  GPtrArray *files = g_ptr_array_new ();

  /* A path outside the tree may lead into it through a symbolic link. */
  if (absolute != NULL && !muster_filename_is_within (absolute, muster_tree_get_folder (self))) {
    g_free (absolute);
    absolute = muster_file_resolve (path);
  }
  for (guint i = 0; i < own_files->len; i++) {
    if (absolute == NULL || is_within (g_ptr_array_index (own_files, i), absolute))
      g_ptr_array_add (files, g_ptr_array_index (own_files, i));
  }
  return files;
}

GPtrArray *
muster_tree_list_units (MusterTree *self, const char *path)
{
  g_autoptr (GPtrArray) files = muster_tree_list_files (self, path);
  GPtrArray *units = g_ptr_array_new ();

  for (guint i = 0; i < files->len; i++) {
    if (MUSTER_IS_UNIT (g_ptr_array_index (files, i)))
      g_ptr_array_add (units, g_ptr_array_index (files, i));
  }
  return units;
}

GPtrArray *
muster_tree_list_documents (MusterTree *self)
{
  const GPtrArray *const lists[] = { muster_tree_get_files (self),
                                     muster_tree_get_set_aside (self) };
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *documents = g_ptr_array_new ();

  for (gsize l = 0; l < G_N_ELEMENTS (lists); l++) {
    for (guint i = 0; i < lists[l]->len; i++) {
      MusterDocument *document = muster_tree_file_get_document (g_ptr_array_index (lists[l], i));

      if (muster_document_get_path (document) != NULL && g_hash_table_add (seen, document))
        g_ptr_array_add (documents, document);
    }
  }
  return documents;
}

MusterDocument *
muster_tree_read_document (MusterTree *self, const char *path, GError **error)
{
  g_autofree char *plain = g_canonicalize_filename (path, NULL);
  MusterTreeFile *file = muster_tree_find_file (self, plain);
  MusterDocument *created = muster_file_view_find_created (muster_tree_get_view (self), path);
  g_autofree char *on_disk = muster_file_view_locate (muster_tree_get_view (self), path);

  if (created != NULL)
    return g_object_ref (created);
  if (file != NULL && muster_tree_file_get_failure (file) == NULL)
    return g_object_ref (muster_tree_file_get_document (file));
  if (on_disk != NULL)
    return muster_document_load (on_disk, error);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, g_strerror (ENOENT));
  return NULL;
}

MusterNamePool *
muster_tree_list_effect_names (MusterTree *self)
{
  const GPtrArray *files = muster_tree_get_files (self);
  MusterNamePool *pool;

  if (muster_tree_get_engine (self) != MUSTER_ENGINE_GAE)
    return NULL;
  pool = muster_name_pool_new ();
  for (guint f = 0; f < files->len; f++) {
    const GPtrArray *references =
      muster_references_list (muster_tree_file_get_references (g_ptr_array_index (files, f)));

    for (guint i = 0; i < references->len; i++) {
      const MusterReference *reference = g_ptr_array_index (references, i);

      if (reference->role == MUSTER_ROLE_EFFECT)
        muster_name_pool_add (pool, reference->target);
    }
  }
  return pool;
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

char *
muster_tree_dup_file_in (const char *folder)
{
  g_autofree char *name = g_path_get_basename (folder);

  return g_strconcat (folder, "/", name, ".xml", NULL);
}
