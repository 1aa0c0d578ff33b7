/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-material-colors.h"

#include <string.h>

#include "muster-folder.h"
#include "muster-image.h"
#include "muster-mesh-finder.h"
#include "muster-ogre-materials.h"

/* These limits are for all of a world's scripts, and for all of its textures. */
#define MAX_SCRIPT_BYTES ((guint64) 8 * 1024 * 1024)
#define MAX_TEXTURE_PIXELS ((guint64) 64 * 1024 * 1024)

typedef struct {
  MusterStamp stamp;
  guint64 n_pixels;
  gboolean has_mean;
  MusterColor mean;
} Texture;

struct _MusterMaterialColors {
  GHashTable *colors;   /* a material's name → its MusterColor, or NULL if it has none */
  GHashTable *textures; /* a path → Texture */
  GHashTable *scripts;  /* a set of paths */
};

typedef struct {
  MusterMaterialColors *result;
  const MusterMaterialColors *previous; /* nullable */
  GArray *sources;
  MusterOgreMaterials *materials;
  MusterMeshFinder *finder;
  guint64 n_bytes, n_pixels;
} Loader;

static void
read_script (Loader *self, const char *path)
{
  const guint64 size = muster_sources_add (self->sources, path)->size;
  g_autofree char *text = NULL;
  gsize length;

  g_hash_table_add (self->result->scripts, g_strdup (path));
  if (size > MAX_SCRIPT_BYTES - self->n_bytes)
    return;
  self->n_bytes += size;
  text = muster_file_read (path, &length, NULL, NULL);
  if (text != NULL)
    muster_ogre_materials_add_script (self->materials, text);
}

static void
read_scripts_in (Loader *self, const char *folder)
{
  g_auto (GStrv) names = muster_folder_list (folder);

  for (char **name = names; *name != NULL; name++) {
    const char *suffix = strrchr (*name, '.');

    if (suffix != NULL && g_ascii_strcasecmp (suffix, ".material") == 0) {
      g_autofree char *path = g_build_filename (folder, *name, NULL);

      read_script (self, path);
    }
  }
}

/* An exporter may delete a script before it writes it anew, so a script that has gone stays
 * watched. */
static void
watch_former_scripts (Loader *self)
{
  GHashTableIter iter;
  gpointer path;

  g_hash_table_iter_init (&iter, self->previous->scripts);
  while (g_hash_table_iter_next (&iter, &path, NULL)) {
    if (g_hash_table_add (self->result->scripts, g_strdup (path)))
      muster_sources_add (self->sources, path);
  }
}

static void
measure_texture (Texture *texture, const char *path)
{
  g_autoptr (GdkPixbuf) image = muster_image_load (path, NULL);

  if (image == NULL)
    return;
  texture->n_pixels =
    (guint64) gdk_pixbuf_get_width (image) * (guint64) gdk_pixbuf_get_height (image);
  texture->has_mean = muster_image_find_mean_color (image, &texture->mean);
}

/* Returns: (transfer none) (nullable) */
static const MusterColor *
find_texture_color (Loader *self, const char *name)
{
  g_autofree char *path = muster_mesh_finder_find (self->finder, name);
  Texture *texture = path != NULL ? g_hash_table_lookup (self->result->textures, path) : NULL;

  if (texture == NULL && path != NULL && self->n_pixels < MAX_TEXTURE_PIXELS) {
    const Texture *known =
      self->previous != NULL ? g_hash_table_lookup (self->previous->textures, path) : NULL;

    texture = g_new0 (Texture, 1);
    texture->stamp = *muster_sources_add (self->sources, path);
    if (known != NULL && muster_stamp_equal (&known->stamp, &texture->stamp))
      *texture = *known;
    else
      measure_texture (texture, path);
    self->n_pixels += texture->n_pixels;
    g_hash_table_insert (self->result->textures, g_steal_pointer (&path), texture);
  }
  return texture != NULL && texture->has_mean ? &texture->mean : NULL;
}

/* Returns: (transfer full) (nullable) */
static MusterColor *
dup_color (Loader *self, const char *name)
{
  const MusterOgreMaterial material = muster_ogre_materials_find (self->materials, name);
  const MusterColor *mean =
    material.texture != NULL ? find_texture_color (self, material.texture) : NULL;
  MusterColor color = material.diffuse;
  const gboolean is_white = color.red == 1 && color.green == 1 && color.blue == 1;

  /* White under a texture only lets that texture show, and says nothing of the surface's colour. */
  if (mean == NULL && (!material.has_diffuse || (is_white && material.texture != NULL)))
    return NULL;
  if (mean != NULL)
    color =
      (MusterColor){ color.red * mean->red, color.green * mean->green, color.blue * mean->blue };
  return g_memdup2 (&color, sizeof color);
}

MusterMaterialColors *
muster_material_colors_load (GHashTable *names, const char *const *folders, GArray *sources,
                             const MusterMaterialColors *previous)
{
  MusterMaterialColors *self = g_new (MusterMaterialColors, 1);
  g_autoptr (MusterOgreMaterials) materials = muster_ogre_materials_new ();
  g_autoptr (MusterMeshFinder) finder = muster_mesh_finder_new (folders, sources);
  Loader loader = { .result = self,
                    .previous = previous,
                    .sources = sources,
                    .materials = materials,
                    .finder = finder };
  GHashTableIter iter;
  gpointer name;

  *self = (MusterMaterialColors){
    .colors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    .textures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    .scripts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  if (g_hash_table_size (names) == 0)
    return self;
  for (const char *const *folder = folders; *folder != NULL; folder++)
    read_scripts_in (&loader, *folder);
  if (previous != NULL)
    watch_former_scripts (&loader);
  g_hash_table_iter_init (&iter, names);
  while (g_hash_table_iter_next (&iter, &name, NULL))
    g_hash_table_insert (self->colors, g_strdup (name), dup_color (&loader, name));
  return self;
}

void
muster_material_colors_free (MusterMaterialColors *self)
{
  g_hash_table_unref (self->colors);
  g_hash_table_unref (self->textures);
  g_hash_table_unref (self->scripts);
  g_free (self);
}

const MusterColor *
muster_material_colors_find (const MusterMaterialColors *self, const char *name)
{
  return name != NULL ? g_hash_table_lookup (self->colors, name) : NULL;
}

gboolean
muster_material_colors_agree (const MusterMaterialColors *a, const MusterMaterialColors *b)
{
  GHashTableIter iter;
  gpointer name, own, other;

  g_hash_table_iter_init (&iter, a->colors);
  while (g_hash_table_iter_next (&iter, &name, &own)) {
    if (!g_hash_table_lookup_extended (b->colors, name, NULL, &other))
      continue;
    if (own == NULL || other == NULL
          ? own != other
          : muster_color_compare (*(MusterColor *) own, *(MusterColor *) other) != 0)
      return FALSE;
  }
  return TRUE;
}
