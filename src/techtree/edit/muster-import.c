/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-import.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-file.h"
#include "muster-portal.h"
#include "muster-tree-locate.h"

struct _MusterImport {
  MusterWorkspace *workspace;
  GPtrArray *sources;      /* paths on disk: the file itself, and then its textures */
  GPtrArray *destinations; /* one for each */
};

static const char *const subfolders[MUSTER_N_ROLES] = { [MUSTER_ROLE_MODEL] = "models",
                                                        [MUSTER_ROLE_SOUND] = "sounds",
                                                        [MUSTER_ROLE_IMAGE] = "images",
                                                        [MUSTER_ROLE_PARTICLES] = "" };

/* Whether @destination is free, or has the bytes of @source already. */
static gboolean
can_hold (const MusterFileView *view, const char *destination, const char *source)
{
  g_autofree char *on_disk = NULL;
  g_autoptr (GBytes) contents = NULL;
  char *bytes;
  gsize length;

  if (!muster_file_view_exists (view, destination))
    return TRUE;
  on_disk = muster_file_view_locate (view, destination);
  bytes = on_disk != NULL ? muster_file_read (source, &length, NULL, NULL) : NULL;
  if (bytes == NULL)
    return FALSE;
  contents = g_bytes_new_take (bytes, length);
  return muster_file_has_contents (on_disk, contents);
}

static gboolean
has_room (const MusterImport *self)
{
  const MusterFileView *view = muster_workspace_get_view (self->workspace);

  for (guint i = 0; i < self->sources->len; i++) {
    if (!can_hold (view, self->destinations->pdata[i], self->sources->pdata[i]))
      return FALSE;
  }
  return TRUE;
}

/* Only textures at or below the model's folder can keep their place beside its copy. */
static void
add_textures (MusterImport *self, MusterG3dDialect dialect, const char *model_path)
{
  g_autoptr (MusterG3d) model = muster_g3d_probe (model_path, dialect, NULL);
  g_autofree char *folder = g_path_get_dirname (model_path);

  for (guint i = 0; model != NULL && i < model->meshes->len; i++) {
    const char *name = g_array_index (model->meshes, MusterMesh, i).texture;
    g_autofree char *found =
      name != NULL ? muster_g3d_find_texture (model_path, name, dialect) : NULL;
    g_autofree char *texture = found != NULL ? g_canonicalize_filename (found, NULL) : NULL;

    if (texture != NULL && muster_filename_is_within (texture, folder) &&
        !g_ptr_array_find_with_equal_func (self->sources, texture, g_str_equal, NULL))
      g_ptr_array_add (self->sources, g_steal_pointer (&texture));
  }
}

char *
muster_import_dup_allowed_name (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *ascii = g_str_to_ascii (name, "C");

  return g_strcanon (g_ascii_strdown (ascii, -1), G_CSET_a_2_z G_CSET_DIGITS ".-", '_');
}

/* From the second @attempt on, the file gets a number. A model names its textures, so one that has
 * any gets a numbered folder instead. */
static void
choose_destinations (MusterImport *self, const char *folder, guint attempt)
{
  const char *source = g_ptr_array_index (self->sources, 0);
  g_autofree char *origin = g_path_get_dirname (source);
  g_autofree char *name = muster_import_dup_allowed_name (source);
  const char *suffix = strrchr (name, '.') != NULL ? strrchr (name, '.') : name + strlen (name);
  g_autofree char *numbered = g_strdup_printf ("%.*s_%u", (int) (suffix - name), name, attempt);
  const gboolean has_textures = self->sources->len > 1;
  g_autofree char *home =
    g_build_filename (folder, attempt > 1 && has_textures ? numbered : "", NULL);
  g_autofree char *file =
    attempt > 1 && !has_textures ? g_strconcat (numbered, suffix, NULL) : g_strdup (name);

  g_ptr_array_set_size (self->destinations, 0);
  g_ptr_array_add (self->destinations,
                   g_build_filename (home, file[0] == '.' ? file + 1 : file, NULL));
  for (guint i = 1; i < self->sources->len; i++)
    g_ptr_array_add (self->destinations,
                     muster_filename_rebase (self->sources->pdata[i], origin, home));
}

MusterImport *
muster_import_new (MusterTree *tree, MusterAssetBase base, MusterRole role, const char *source)
{
  MusterImport *self = g_new (MusterImport, 1);
  g_autofree char *folder = g_build_filename (base.folder, subfolders[role], NULL);
  guint attempt = 0;

  *self = (MusterImport){ .workspace = g_object_ref (muster_tree_get_workspace (tree)),
                          .sources = g_ptr_array_new_with_free_func (g_free),
                          .destinations = g_ptr_array_new_with_free_func (g_free) };
  g_ptr_array_add (self->sources, g_canonicalize_filename (source, NULL));
  if (role == MUSTER_ROLE_MODEL)
    add_textures (self, muster_asset_base_get_g3d_dialect (base), self->sources->pdata[0]);
  do
    choose_destinations (self, folder, ++attempt);
  while (!has_room (self));
  return self;
}

void
muster_import_free (MusterImport *self)
{
  g_object_unref (self->workspace);
  g_ptr_array_unref (self->sources);
  g_ptr_array_unref (self->destinations);
  g_free (self);
}

const char *
muster_import_get_destination (const MusterImport *self)
{
  return g_ptr_array_index (self->destinations, 0);
}

gboolean
muster_import_run (const MusterImport *self, GError **error)
{
  const MusterFileView *view = muster_workspace_get_view (self->workspace);
  g_autoptr (GPtrArray) added = g_ptr_array_new ();

  if (!has_room (self))
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” exists already"),
                        muster_import_get_destination (self));
  for (guint i = 0; i < self->sources->len; i++) {
    char *destination = g_ptr_array_index (self->destinations, i);

    if (muster_file_view_exists (view, destination))
      continue;
    if (!muster_workspace_copy (self->workspace, self->sources->pdata[i], destination, error)) {
      for (guint k = 0; k < added->len; k++)
        muster_workspace_delete (self->workspace, g_ptr_array_index (added, k), NULL);
      return FALSE;
    }
    g_ptr_array_add (added, destination);
  }
  return TRUE;
}

/* Checks whether the file @named will still be found when the tree is installed elsewhere. Files of
 * a sibling tree count, since that tree is installed beside this one too. */
static gboolean
goes_with_tree (MusterTree *tree, MusterAssetBase base, const char *named)
{
  const char *own = base.lender != NULL ? base.lender : muster_tree_get_folder (tree);
  g_autofree char *path = muster_file_view_resolve (base.view, named);
  g_autofree char *plain = g_canonicalize_filename (named, NULL);
  g_autofree char *real_own = muster_file_resolve (own);
  g_autofree char *beside = g_path_get_dirname (real_own);
  g_autofree char *owner = muster_tree_locate_owner (path);
  g_autofree char *owners_parent = owner != NULL ? g_path_get_dirname (owner) : NULL;

  return muster_file_view_exists (base.view, named) &&
         (muster_filename_is_within (plain, own) || muster_filename_is_within (path, real_own) ||
          g_strcmp0 (owners_parent, beside) == 0);
}

gboolean
muster_tree_file_can_take_assets (MusterTreeFile *user, GError **error)
{
  return !muster_portal_is_alone (muster_tree_file_get_path (user)) ||
         muster_fail (
           error, MUSTER_ERROR_REFUSED,
           _ (
             "The sandbox hides the unit’s folder, so the file cannot be copied there. Open the folder of its tech tree, or type the path."));
}

char *
muster_tree_file_take_asset (MusterTreeFile *user, MusterRole role, const char *path,
                             GError **error)
{
  const MusterAssetBase base = muster_tree_file_get_asset_base (user);
  g_autofree char *value = muster_asset_path_choose (base, role, path);
  g_autofree char *named = value != NULL ? muster_asset_path_resolve (base, role, value) : NULL;
  g_autoptr (MusterImport) import = NULL;

  if (named != NULL && goes_with_tree (muster_tree_of (user), base, named))
    return g_steal_pointer (&value);
  if (!muster_tree_file_can_take_assets (user, error))
    return NULL;
  import = muster_import_new (muster_tree_of (user), base, role, path);
  return muster_import_run (import, error)
           ? muster_filename_relative_to (muster_import_get_destination (import), base.folder)
           : NULL;
}
