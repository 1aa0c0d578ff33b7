/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-source-model.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "muster-file.h"
#include "muster-image-writer.h"
#include "muster-png.h"
#include "muster-rig-reader.h"

static void
image_free (gpointer data)
{
  MusterSourceImage *self = data;

  g_free (self->name);
  g_bytes_unref (self->contents);
  g_clear_object (&self->pixels);
  g_free (self);
}

static void
model_clear (gpointer data)
{
  MusterSourceModel *self = data;

  g_free (self->path);
  muster_rig_free (self->rig);
  g_ptr_array_unref (self->images);
  g_free (self->textures);
  g_ptr_array_unref (self->files);
  g_free (self->texture_problem);
  g_free (self->checksum);
}

/* Follows @relative from @folder in any case, as the author's system did.
 * Returns: (transfer full) (nullable): the path of a regular file. */
static char *
follow (const char *folder, const char *relative)
{
  g_auto (GStrv) steps = g_strsplit (relative, "/", -1);
  g_autofree char *path = g_strdup (relative[0] == '/' ? "/" : folder);

  for (char **step = steps; *step != NULL; step++) {
    g_autofree char *parent = g_steal_pointer (&path);
    g_autoptr (GDir) entries = NULL;
    const char *entry;

    path = g_build_filename (parent, *step, NULL);
    entries = g_file_test (path, G_FILE_TEST_EXISTS) ? NULL : g_dir_open (parent, 0, NULL);
    while (entries != NULL && (entry = g_dir_read_name (entries)) != NULL) {
      if (g_ascii_strcasecmp (entry, *step) == 0) {
        g_free (path);
        path = g_build_filename (parent, entry, NULL);
        break;
      }
    }
  }
  return g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_canonicalize_filename (path, NULL) : NULL;
}

/* A path may be a URI's, or one of the author's own machine, whose file now lies near the model.
 * Returns: (transfer full) (nullable) */
static char *
find_file (const MusterSourceModel *self, const char *written)
{
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autofree char *plain = g_strdelimit (g_strdup (written), "\\", '/');
  g_autofree char *unescaped = g_uri_unescape_string (plain, NULL);
  g_autofree char *name = g_path_get_basename (plain);
  g_autofree char *in_subfolder = g_build_filename ("textures", name, NULL);
  const char *const candidates[] = { plain, unescaped, name, in_subfolder };
  char *found = NULL;

  for (gsize i = 0; found == NULL && i < G_N_ELEMENTS (candidates); i++)
    found = candidates[i] != NULL ? follow (folder, candidates[i]) : NULL;
  return found;
}

static char *
dup_stem (const char *path)
{
  g_autofree char *plain = g_strdelimit (g_strdup (path), "\\", '/');
  char *name = g_path_get_basename (plain);

  if (strrchr (name, '.') != NULL)
    *strrchr (name, '.') = '\0';
  return name;
}

/* A missing texture counts among the files, so that the model has changed once it is there. */
static void
await_file (MusterSourceModel *self, const char *written)
{
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autofree char *plain = g_strdelimit (g_strdup (written), "\\", '/');
  g_autofree char *name = g_path_get_basename (plain);

  g_ptr_array_add (self->files, g_canonicalize_filename (name, folder));
  if (!g_str_equal (plain, name))
    g_ptr_array_add (self->files, g_canonicalize_filename (plain, folder));
}

static GBytes *
read_texture (MusterSourceModel *self, const MusterRigMaterial *material, GError **error)
{
  char *path, *data;
  gsize size;

  if (material->image.count > 0)
    return g_bytes_new (muster_rig_get_text (self->rig, material->image.first),
                        material->image.count);
  path = find_file (self, muster_rig_get_text (self->rig, material->texture));
  if (path == NULL) {
    await_file (self, muster_rig_get_text (self->rig, material->texture));
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("It is missing. Put it beside the model"));
    return NULL;
  }
  g_ptr_array_add (self->files, path);
  data = muster_file_read (path, &size, NULL, error);
  return data != NULL ? g_bytes_new_take (data, size) : NULL;
}

/* Returns: (transfer none) (nullable) */
static MusterSourceImage *
load_texture (MusterSourceModel *self, const MusterRigMaterial *material, gboolean is_copied,
              GString *problems)
{
  const char *written = muster_rig_get_text (self->rig, material->texture);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) contents = read_texture (self, material, &error);
  const gboolean is_fine =
    contents != NULL && is_copied && muster_png_is_whole_and_opaque (contents);
  GdkPixbuf *pixels =
    contents != NULL && !is_fine ? muster_image_decode_whole (written, contents, &error) : NULL;
  MusterSourceImage *image;

  if (pixels == NULL && !is_fine) {
    g_autofree char *name = g_utf8_make_valid (written, -1);

    g_string_append (problems, problems->len > 0 ? "\n" : "");
    g_string_append_printf (problems, _ ("The texture “%s”: %s"), name,
                            error != NULL ? error->message : "");
    return NULL;
  }
  image = g_new (MusterSourceImage, 1);
  *image = (MusterSourceImage){ .name = dup_stem (written[0] == '*' ? self->path : written),
                                .contents = g_steal_pointer (&contents),
                                .pixels = pixels };
  g_ptr_array_add (self->images, image);
  return image;
}

/* Materials that share an image share its entry. One that no part uses is left out. */
static void
load_textures (MusterSourceModel *self, gboolean are_copied, GCancellable *cancellable)
{
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GString *problems = g_string_new (NULL);

  for (guint i = 0; i < muster_rig_count (self->rig, MUSTER_RIG_PARTS) &&
                    !g_cancellable_is_cancelled (cancellable);
       i++) {
    const MusterRigPart *part = muster_rig_get_part (self->rig, i);
    const MusterRigMaterial *material = muster_rig_get_material (self->rig, part->material);
    const char *written = muster_rig_get_text (self->rig, material->texture);
    g_autofree char *key = g_strdup_printf ("%u %s", material->image.count, written);

    if (written[0] != '\0' && !g_hash_table_contains (known, key))
      g_hash_table_insert (known, g_strdup (key),
                           load_texture (self, material, are_copied, problems));
    self->textures[part->material] = g_hash_table_lookup (known, key);
  }
  self->texture_problem = g_string_free (problems, problems->len == 0);
}

static void
add_file (MusterSourceModel *self, const char *written)
{
  g_autofree char *path = find_file (self, written);

  if (path != NULL && !g_ptr_array_find_with_equal_func (self->files, path, g_str_equal, NULL))
    g_ptr_array_add (self->files, g_steal_pointer (&path));
}

/* Takes ownership of @rig. */
static MusterSourceModel *
new_without_textures (const char *path, MusterRig *rig)
{
  MusterSourceModel *self = g_atomic_rc_box_new (MusterSourceModel);
  g_autofree char *stem = dup_stem (path);
  g_autofree char *materials = g_strconcat (stem, ".mtl", NULL);

  *self = (MusterSourceModel){ .path = g_canonicalize_filename (path, NULL),
                               .rig = rig,
                               .images = g_ptr_array_new_with_free_func (image_free),
                               .textures = g_new0 (MusterSourceImage *,
                                                   muster_rig_count (rig, MUSTER_RIG_MATERIALS)),
                               .files = g_ptr_array_new_null_terminated (0, g_free, TRUE) };
  g_ptr_array_add (self->files, g_strdup (self->path));
  for (guint i = 0; i < muster_rig_count (rig, MUSTER_RIG_FILES); i++)
    add_file (self, muster_rig_get_text (rig, *muster_rig_row (rig, MUSTER_RIG_FILES, guint32, i)));
  /* assimp falls back on the namesake if the materials that an OBJ model names are missing. */
  if (g_ascii_strcasecmp (strrchr (path, '.'), ".obj") == 0)
    add_file (self, materials);
  return self;
}

MusterSourceModel *
muster_source_model_load (const char *path, GCancellable *cancellable, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  MusterRig *rig = muster_rig_read (absolute, cancellable, error);
  g_autoptr (MusterSourceModel) self = NULL;

  if (rig == NULL)
    return NULL;
  self = new_without_textures (absolute, rig);
  load_textures (self, FALSE, cancellable);
  self->checksum = muster_compute_files_checksum ((const char *const *) self->files->pdata);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : g_steal_pointer (&self);
}

MusterSourceModel *
muster_source_model_new_to_convert (const char *path, MusterRig *rig, gboolean copies_textures)
{
  MusterSourceModel *self = new_without_textures (path, rig);

  load_textures (self, copies_textures, NULL);
  return self;
}

MusterSourceModel *
muster_source_model_ref (MusterSourceModel *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
muster_source_model_unref (MusterSourceModel *self)
{
  g_atomic_rc_box_release_full (self, model_clear);
}

char *
muster_source_model_dup_clip_label (const MusterSourceModel *self, guint clip)
{
  const char *name = muster_rig_get_text (self->rig, muster_rig_get_clip (self->rig, clip)->name);

  return name[0] != '\0' ? g_utf8_make_valid (name, -1) : g_strdup_printf (_ ("Clip %u"), clip);
}

char *
muster_source_model_dup_clip_warning (const MusterSourceModel *self, guint clip)
{
  g_autofree char *label = NULL;

  if (clip == MUSTER_RIG_NONE || !muster_rig_get_clip (self->rig, clip)->has_lost_spline)
    return NULL;
  label = muster_source_model_dup_clip_label (self, clip);
  return g_strdup_printf (
    _ (
      "The installed assimp loses the spline curves of “%s”, so it is approximate: it moves in straight lines between its keys. Export it with sampled animation"),
    label);
}

char *
muster_compute_files_checksum (const char *const *paths)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);

  for (const char *const *path = paths; *path != NULL; path++) {
    MusterStamp stamp;
    const int descriptor = muster_file_open (*path, &stamp, NULL);
    guint8 block[1 << 15];
    gssize size;

    if (descriptor < 0 && path == paths)
      return NULL;
    if (descriptor < 0)
      continue;
    while ((size = read (descriptor, block, sizeof block)) > 0)
      g_checksum_update (checksum, block, size);
    close (descriptor);
  }
  return g_strdup (g_checksum_get_string (checksum));
}
