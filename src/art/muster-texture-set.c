/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-texture-set.h"

#include "muster-image-writer.h"

/* A G3D has 64 bytes for the name of a texture, which must also hold a number and the suffix. */
#define MAX_STEM 48
#define PNG_DEPTH_AT 24

static void
texture_free (gpointer data)
{
  MusterTexture *self = data;

  g_free (self->name);
  g_bytes_unref (self->contents);
  g_free (self);
}

/* Returns the suffix for @contents if the engine reads that file as it is, and else NULL. */
static const char *
find_own_suffix (GBytes *contents, MusterTextureOptions options)
{
  const guint8 *start = g_bytes_get_region (contents, 1, 0, PNG_DEPTH_AT + 1);

  if (start != NULL && memcmp (start, "\x89PNG", 4) == 0 && start[PNG_DEPTH_AT] == 8)
    return "png";
  return start != NULL && memcmp (start, "\xff\xd8\xff", 3) == 0 && !options.needs_png ? "jpg"
                                                                                       : NULL;
}

/* Takes ownership of @contents (nullable). Returns: (transfer none) (nullable) */
static MusterTexture *
add_texture (MusterTextureSet *self, const char *stem, const char *suffix, GBytes *contents,
             gboolean has_team_color)
{
  g_autofree char *allowed = muster_make_asset_name (stem);
  MusterTexture *texture;

  if (contents == NULL)
    return NULL;
  for (guint i = 0; i < self->textures->len; i++) {
    texture = g_ptr_array_index (self->textures, i);
    if (texture->has_team_color == has_team_color && g_bytes_equal (texture->contents, contents)) {
      g_bytes_unref (contents);
      return texture;
    }
  }
  texture = g_new (MusterTexture, 1);
  *texture =
    (MusterTexture){ .name = g_strconcat (allowed, has_team_color ? "_team." : ".", suffix, NULL),
                     .contents = contents,
                     .has_team_color = has_team_color };
  g_ptr_array_add (self->textures, texture);
  return texture;
}

/* The engines show the team's color only through a texture, so a plain material gets a tiny one. */
static MusterTexture *
add_all_team (MusterTextureSet *self, GError **error)
{
  g_autoptr (GdkPixbuf) clear = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, 4, 4);

  gdk_pixbuf_fill (clear, 0xffffff00);
  return add_texture (self, "all", "png", muster_image_encode (clear, "png", error), TRUE);
}

/* In the engines, a texture's alpha is either transparency or the team's color. */
static MusterTexture *
add_image (MusterTextureSet *self, const MusterSourceImage *image, gboolean is_opaque,
           MusterTextureOptions options, GError **error)
{
  g_autoptr (GdkPixbuf) fitted = options.needs_powers_of_two
                                   ? muster_image_fit_powers_of_two (image->pixels)
                                   : g_object_ref (image->pixels);
  const char *suffix = fitted == image->pixels ? find_own_suffix (image->contents, options) : NULL;
  g_autoptr (GdkPixbuf) copy = NULL;

  if (options.team.kind == MUSTER_TEAM_COLOR) {
    copy = gdk_pixbuf_copy (fitted);
    if (muster_team_choice_cut_out (options.team, copy))
      return add_texture (self, image->name, "png", muster_image_encode (copy, "png", error), TRUE);
    g_clear_object (&copy);
  }
  if (is_opaque && !muster_image_is_opaque (fitted)) {
    copy = gdk_pixbuf_copy (fitted);
    muster_team_choice_cut_out ((MusterTeamChoice){ .kind = MUSTER_TEAM_NONE }, copy);
  } else if (suffix != NULL) {
    return add_texture (self, image->name, suffix, g_bytes_ref (image->contents), FALSE);
  }
  return add_texture (self, image->name, "png",
                      muster_image_encode (copy != NULL ? copy : fitted, "png", error), FALSE);
}

/* Returns: (transfer none) (nullable): the texture of an earlier material with the same image. */
static MusterTexture *
find_shared (const MusterTextureSet *self, const MusterSourceModel *model, guint material)
{
  for (guint i = 0; i < muster_rig_count (model->rig, MUSTER_RIG_MATERIALS); i++) {
    if (self->of_materials[i] != NULL && !self->is_all_team[i] &&
        model->textures[i] == model->textures[material] &&
        muster_rig_get_material (model->rig, i)->is_opaque ==
          muster_rig_get_material (model->rig, material)->is_opaque)
      return self->of_materials[i];
  }
  return NULL;
}

static gboolean
add_material (MusterTextureSet *self, const MusterSourceModel *model, guint position,
              MusterTextureOptions options, GError **error)
{
  const MusterRigMaterial *material = muster_rig_get_material (model->rig, position);
  const MusterSourceImage *image = model->textures[position];
  MusterTexture *texture = image != NULL ? find_shared (self, model, position) : NULL;

  self->is_all_team[position] = muster_team_choice_takes_material (options.team, model, position);
  if (self->is_all_team[position])
    texture = add_all_team (self, error);
  else if (image == NULL)
    return TRUE;
  else if (texture == NULL && image->pixels == NULL)
    texture = add_texture (self, image->name, "png", g_bytes_ref (image->contents), FALSE);
  else if (texture == NULL)
    texture = add_image (self, image, material->is_opaque, options, error);
  self->of_materials[position] = texture;
  return texture != NULL;
}

MusterTextureSet *
muster_texture_set_new_empty (const MusterRig *rig)
{
  const guint n_materials = muster_rig_count (rig, MUSTER_RIG_MATERIALS);
  MusterTextureSet *self = g_new (MusterTextureSet, 1);

  *self = (MusterTextureSet){ .textures = g_ptr_array_new_with_free_func (texture_free),
                              .of_materials = g_new0 (MusterTexture *, n_materials),
                              .is_all_team = g_new0 (gboolean, n_materials) };
  return self;
}

MusterTextureSet *
muster_texture_set_new (const MusterSourceModel *model, MusterTextureOptions options,
                        GError **error)
{
  g_autoptr (MusterTextureSet) self = muster_texture_set_new_empty (model->rig);

  for (guint i = 0; i < muster_rig_count (model->rig, MUSTER_RIG_PARTS); i++) {
    const MusterRigPart *part = muster_rig_get_part (model->rig, i);

    if (self->of_materials[part->material] == NULL &&
        muster_rig_shows_part (model->rig, part, options.hidden) &&
        !add_material (self, model, part->material, options, error))
      return NULL;
  }
  muster_texture_set_avoid (self, NULL, NULL);
  return g_steal_pointer (&self);
}

void
muster_texture_set_free (MusterTextureSet *self)
{
  g_ptr_array_unref (self->textures);
  g_free (self->of_materials);
  g_free (self->is_all_team);
  g_free (self);
}

void
muster_texture_set_avoid (MusterTextureSet *self, MusterCanHoldFunc can_hold, gpointer data)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->textures->len; i++) {
    MusterTexture *texture = g_ptr_array_index (self->textures, i);
    g_autofree char *wanted = g_strdup (texture->name);
    const char *suffix = strrchr (wanted, '.');

    for (guint number = 2; g_hash_table_contains (taken, texture->name) ||
                           (can_hold != NULL && !can_hold (texture->name, texture->contents, data));
         number++) {
      g_free (texture->name);
      texture->name =
        g_strdup_printf ("%.*s_%u%s", (int) (suffix - wanted), wanted, number, suffix);
    }
    g_hash_table_add (taken, texture->name);
  }
}

char *
muster_make_asset_name (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *ascii = g_str_to_ascii (valid, "C");

  return ascii[0] != '\0'
           ? g_strcanon (g_ascii_strdown (ascii, (gssize) MIN (strlen (ascii), MAX_STEM)),
                         G_CSET_a_2_z G_CSET_DIGITS "-", '_')
           : g_strdup ("art");
}
