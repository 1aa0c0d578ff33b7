/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-asset-findings.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-g3d.h"
#include "muster-media.h"

struct _MusterAssetFindings {
  MusterTree *tree;
  GMutex lock;
  GHashTable *models, *sounds, *images; /* path → MusterFinding */
  GHashTable *particle_files;           /* path → MusterDocument */
};

static void
finding_free (gpointer data)
{
  MusterFinding *self = data;

  g_free (self->verdict.reason);
  g_strfreev (self->texture_names);
  g_strfreev (self->texture_paths);
  g_free (self);
}

static gpointer
look_up (MusterAssetFindings *self, GHashTable *table, const char *path)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return g_hash_table_lookup (table, path);
}

/* Takes ownership of @value. Another thread may have been quicker, and then its value stays.
 * Returns: (transfer none): the value that @table has for @path. */
static gpointer
keep (MusterAssetFindings *self, GHashTable *table, const char *path, gpointer value,
      GDestroyNotify destroy)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gpointer known = g_hash_table_lookup (table, path);

  if (known != NULL) {
    destroy (value);
    return known;
  }
  g_hash_table_insert (table, g_strdup (path), value);
  return value;
}

static MusterVerdict
judge_unread_model (const char *path, const GError *error)
{
  if (error->domain != MUSTER_ERROR ||
      !g_regex_match_simple ("\\.(glb|gltf|fbx|obj)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0))
    return muster_verdict_from_error (error);
  return (MusterVerdict){
    .kind = MUSTER_VERDICT_REFUSES,
    .reason = g_strdup (
      _ ("It is not a G3D model. Import it in the editor, or bake it with “muster-cli convert”"))
  };
}

/* Returns: (transfer full): where the engine finds the texture @name of the model at @model, or "".
 * Models share their textures, so this asks the findings and not the disk. */
static char *
find_texture (MusterAssetFindings *self, MusterAssetBase base, const MusterShortcut *shortcut,
              const char *model, const char *name)
{
  g_auto (GStrv) paths =
    muster_g3d_list_texture_paths (model, name, muster_asset_base_get_g3d_dialect (base));

  for (char **path = paths; *path != NULL; path++) {
    if (muster_asset_findings_get (self, base, shortcut, MUSTER_ROLE_IMAGE, *path)->verdict.kind !=
        MUSTER_VERDICT_ABSENT)
      return g_strdup (*path);
  }
  return g_strdup ("");
}

static void
find_textures (MusterAssetFindings *self, MusterAssetBase base, const MusterShortcut *shortcut,
               const char *path, const MusterG3d *model, MusterFinding *finding)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  guint count = 0;

  finding->texture_names = g_new0 (char *, model->meshes->len + 1);
  finding->texture_paths = g_new0 (char *, model->meshes->len + 1);
  for (guint i = 0; i < model->meshes->len; i++) {
    char *name = g_array_index (model->meshes, MusterMesh, i).texture;

    if (name == NULL || !g_hash_table_add (seen, name))
      continue;
    finding->texture_names[count] = g_strdup (name);
    finding->texture_paths[count++] = find_texture (self, base, shortcut, path, name);
  }
}

/* Returns: (transfer full) */
static MusterFinding *
inspect (MusterAssetFindings *self, MusterAssetBase base, const MusterShortcut *shortcut,
         MusterRole role, const char *path)
{
  g_autofree char *on_disk = muster_file_view_locate (muster_tree_get_view (self->tree), path);
  MusterFinding *finding = g_new0 (MusterFinding, 1);
  g_autoptr (MusterG3d) model = NULL;
  g_autoptr (GError) error = NULL;

  if (on_disk == NULL) {
    finding->verdict.kind = MUSTER_VERDICT_ABSENT;
  } else if (role == MUSTER_ROLE_MODEL) {
    model =
      muster_g3d_probe_by (shortcut, on_disk, muster_asset_base_get_g3d_dialect (base), &error);
    if (model != NULL)
      find_textures (self, base, shortcut, path, model, finding);
    else
      finding->verdict = judge_unread_model (path, error);
  } else {
    finding->verdict = role == MUSTER_ROLE_SOUND
                         ? muster_judge_sound (shortcut, on_disk, path)
                         : muster_judge_image (base.engine, shortcut, on_disk, path);
    finding->can_convert = finding->verdict.reason != NULL && !finding->verdict.has_lost_data &&
                           muster_media_can_convert (role, on_disk);
  }
  return finding;
}

static GHashTable *
make_table (GDestroyNotify destroy)
{
  return g_hash_table_new_full (muster_filename_hash, g_str_equal, g_free, destroy);
}

MusterAssetFindings *
muster_asset_findings_new (MusterTree *tree)
{
  MusterAssetFindings *self = g_new0 (MusterAssetFindings, 1);

  self->tree = tree;
  g_mutex_init (&self->lock);
  self->models = make_table (finding_free);
  self->sounds = make_table (finding_free);
  self->images = make_table (finding_free);
  self->particle_files = make_table (g_object_unref);
  return self;
}

void
muster_asset_findings_free (MusterAssetFindings *self)
{
  g_mutex_clear (&self->lock);
  g_hash_table_unref (self->models);
  g_hash_table_unref (self->sounds);
  g_hash_table_unref (self->images);
  g_hash_table_unref (self->particle_files);
  g_free (self);
}

const MusterFinding *
muster_asset_findings_get (MusterAssetFindings *self, MusterAssetBase base,
                           const MusterShortcut *shortcut, MusterRole role, const char *path)
{
  GHashTable *table = role == MUSTER_ROLE_MODEL   ? self->models
                      : role == MUSTER_ROLE_SOUND ? self->sounds
                                                  : self->images;
  const MusterFinding *known = look_up (self, table, path);

  if (known != NULL)
    return known;
  return keep (self, table, path, inspect (self, base, shortcut, role, path), finding_free);
}

MusterDocument *
muster_asset_findings_read (MusterAssetFindings *self, const char *path, GError **error)
{
  MusterDocument *document = look_up (self, self->particle_files, path);

  if (document != NULL)
    return document;
  document = muster_tree_read_document (self->tree, path, error);
  return document != NULL ? keep (self, self->particle_files, path, document, g_object_unref)
                          : NULL;
}
