/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <string.h>

#include "muster-asset.h"
#include "support.h"

#include "muster-error.h"
#include "muster-image-size.h"
#include "muster-mixer.h"

#define MODEL "outpost/factions/settlers/units/guard/models/striking.g3d"

static guint
decode_all (const char *folder)
{
  g_autoptr (GPtrArray) models = support_list_files (folder, ".g3d");
  g_autoptr (GPtrArray) sounds = support_list_files (folder, ".wav");
  g_autoptr (GHashTable) textures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < models->len; i++) {
    g_autoptr (MusterG3d) model =
      muster_g3d_load (g_ptr_array_index (models, i), MUSTER_G3D_MEGAGLEST, &error);

    g_assert_no_error (error);
    for (guint m = 0; m < model->meshes->len; m++) {
      const char *name = g_array_index (model->meshes, MusterMesh, m).texture;
      char *path = name != NULL ? muster_g3d_find_texture (g_ptr_array_index (models, i), name,
                                                           MUSTER_G3D_MEGAGLEST)
                                : NULL;
      g_autoptr (GdkPixbuf) image =
        path != NULL && g_hash_table_add (textures, path) ? muster_image_load (path, &error) : NULL;

      g_assert_no_error (error);
    }
  }
  g_ptr_array_extend_and_steal (sounds, support_list_files (folder, ".ogg"));
  for (guint i = 0; i < sounds->len; i++) {
    /* A faction's music is no skill's sound. */
    g_autoptr (MusterSound) sound = strstr (g_ptr_array_index (sounds, i), "music") == NULL
                                      ? muster_sound_load (g_ptr_array_index (sounds, i), &error)
                                      : NULL;

    g_assert_no_error (error);
  }
  g_assert_cmpuint (g_hash_table_size (textures), >, 0);
  return models->len;
}

static void
test_game_data (void)
{
  g_autofree char *folder = support_find_game_data ("techs");

  if (folder != NULL)
    g_assert_cmpuint (decode_all (folder), ==, 693);
}

static void
test_corpus (void)
{
  g_autofree char *folder = support_find_test_data ("corpus");

  if (folder != NULL)
    g_assert_cmpuint (decode_all (folder), >, 60);
}

static void
test_damaged_models (void)
{
  g_autofree char *path = support_find_example (MODEL);
  g_autoptr (GBytes) bytes = support_read (path);
  const gsize size = g_bytes_get_size (bytes);
  /* The counts of frames, vertices and indices. */
  const gsize offsets[] = { 71, 75, 79 };
  g_autofree guint8 *stray = g_memdup2 (g_bytes_get_data (bytes, NULL), size);
  g_autoptr (MusterG3d) model = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (offsets); i++) {
    g_autofree guint8 *data = g_memdup2 (g_bytes_get_data (bytes, NULL), size);
    g_autoptr (GError) error = NULL;

    memset (data + offsets[i], 0xff, 4);
    g_assert_null (muster_g3d_parse (data, size, MUSTER_G3D_GAE, &error));
    g_assert_nonnull (error);
  }
  g_assert_null (muster_g3d_parse (g_bytes_get_data (bytes, NULL), size - 1, MUSTER_G3D_GAE, NULL));

  /* The engines load a triangle with a stray index, so only that triangle is dropped. */
  memset (stray + size - 4, 0xff, 4);
  model = muster_g3d_parse (stray, size, MUSTER_G3D_GAE, NULL);
  g_assert_cmpuint (g_array_index (model->meshes, MusterMesh, 0).n_indices, ==, 10 * 36 - 3);
}

static void
test_poses (void)
{
  const MusterMesh mesh = { .n_frames = 4 };

  g_assert_cmpuint (muster_mesh_get_pose (&mesh, 0.875, MUSTER_PLAY_LOOP).to, ==, 0);
  g_assert_cmpfloat (muster_mesh_get_pose (&mesh, 0.5, MUSTER_PLAY_ONCE).blend, ==, 0.5);
  g_assert_cmpuint (muster_mesh_get_pose (&mesh, 0.875, MUSTER_PLAY_ONCE_HELD).from, ==, 3);
}

static void
test_reloads_when_changed (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autofree char *example = support_find_example (MODEL);
  g_autoptr (GBytes) bytes = support_read (example);
  g_autoptr (MusterAsset) asset =
    muster_asset_get (MUSTER_ASSET_GAE_MODEL, scratch_write (scratch, "a.g3d", "junk"));
  guint loads = 0;

  g_signal_connect_swapped (asset, "loaded", G_CALLBACK (support_count), &loads);
  support_wait_for (&loads, 1);
  g_assert_null (muster_asset_get_model (asset));
  scratch_write_bytes (scratch, "a.g3d", g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  while (muster_asset_get_model (asset) == NULL)
    support_wait_for (&loads, loads + 1);
  g_assert_nonnull (strstr (muster_asset_get_problem (asset), "palette.png"));
}

static void
test_sizes_from_headers (void)
{
  static const char *const types[] = { "png", "jpeg", "bmp" };
  static const guint8 tga[18] = { [2] = 2, [12] = 0x01, [13] = 0x20, [14] = 3, [16] = 24 };
  g_autoptr (GdkPixbuf) wide = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, 8193, 3);
  MusterImageSize size = muster_image_size_read ("a.TGA", tga, sizeof tga);

  g_assert_true (size.width == 8193 && size.height == 3);
  gdk_pixbuf_fill (wide, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++) {
    g_autofree char *data = NULL;
    gsize length = 0;

    g_assert_true (gdk_pixbuf_save_to_buffer (wide, &data, &length, types[i], NULL, NULL));
    size = muster_image_size_read ("misnamed.tga", (const guint8 *) data, length);
    g_assert_true (size.width == 8193 && size.height == 3);
    for (gsize cut = 1; cut < MIN (length, 300); cut++) {
      g_autofree guint8 *part = g_memdup2 (data, cut);

      size = muster_image_size_read ("a.png", part, cut);
      g_assert_true (size.width == 0 || size.width == 8193);
    }
  }
}

/* A decoder would call this damaged, as it has neither a checksum nor pixels. */
static void
test_refuses_before_decoding (void)
{
  static const char header[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\1\0\0\0\1\0\0";
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (GError) error = NULL;
  const char *path = scratch_write_bytes (scratch, "a.png", header, sizeof header);

  g_assert_null (muster_image_load (path, &error));
  g_assert_error (error, MUSTER_ERROR, MUSTER_ERROR_LIMIT);
}

static void
test_mixing (void)
{
  static const gint16 mono[] = { 0, 1000, 30000 },
                      stereo[] = { 1, -1, 2, -2, 3, -3, 4, -4, 9000, 0 };
  static const gint16 expected[] = { 1,     -1,    502,   498,   1003,  997, 15504,
                                     15496, 32767, 30000, 30000, 30000, 0,   0 };
  g_autoptr (GBytes) slow = g_bytes_new_static (mono, sizeof mono),
                     fast = g_bytes_new_static (stereo, sizeof stereo);
  g_autoptr (MusterMixer) mixer = muster_mixer_new ();
  g_autoptr (GBytes) first = NULL, rest = NULL;

  muster_mixer_play (
    mixer, &(MusterSound){ .rate = MUSTER_MIXER_RATE / 2, .channels = 1, .samples = slow });
  muster_mixer_play (mixer,
                     &(MusterSound){ .rate = MUSTER_MIXER_RATE, .channels = 2, .samples = fast });
  first = muster_mixer_take (mixer, 3);
  rest = muster_mixer_take (mixer, 4);
  g_assert_cmpmem (g_bytes_get_data (first, NULL), g_bytes_get_size (first), expected, 12);
  g_assert_cmpmem (g_bytes_get_data (rest, NULL), g_bytes_get_size (rest), expected + 6, 16);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/decoding/game-data", test_game_data);
  g_test_add_func ("/decoding/corpus", test_corpus);
  g_test_add_func ("/decoding/damaged-models", test_damaged_models);
  g_test_add_func ("/decoding/mixing", test_mixing);
  g_test_add_func ("/decoding/poses", test_poses);
  g_test_add_func ("/decoding/reloads-when-changed", test_reloads_when_changed);
  g_test_add_func ("/decoding/sizes-from-headers", test_sizes_from_headers);
  g_test_add_func ("/decoding/refuses-before-decoding", test_refuses_before_decoding);
  return g_test_run ();
}
