/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Sounds and images that are converted as they come into a tree, or by a fix. */

#include <sndfile.h>

#include "fixture.h"
#include "muster-image-writer.h"
#include "muster-item-actions.h"
#include "muster-media-import.h"

#define GUARD "outpost/factions/settlers/units/guard/"

static const MusterField sound = { .name = "sound-file", .role = MUSTER_ROLE_SOUND },
                         icon = { .name = "image", .role = MUSTER_ROLE_IMAGE };

static const char *
write_sound (const Outpost *outpost, const char *name, int format, short level)
{
  const char *path = scratch_write (outpost->scratch, name, "");
  SNDFILE *file =
    sf_open (path, SFM_WRITE, &(SF_INFO){ .samplerate = 8000, .channels = 1, .format = format });

  for (int i = 0; i < 800; i++)
    g_assert_cmpint (sf_write_short (file, &level, 1), ==, 1);
  sf_close (file);
  return path;
}

static const char *
write_image (const Outpost *outpost, const char *name, int width, int height)
{
  const char *path = scratch_write (outpost->scratch, name, "");
  g_autoptr (GdkPixbuf) image = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, width, height);

  gdk_pixbuf_fill (image, 0xff0000ff);
  g_assert_true (gdk_pixbuf_save (image, path, "jpeg", NULL, NULL));
  return path;
}

static MusterMediaImport *
plan (const Outpost *outpost, const MusterField *field, const char *source)
{
  MusterUnit *guard = outpost_get_unit (outpost, "guard");
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  g_ptr_array_add (nodes, (gpointer) (field == &icon ? muster_unit_get_section (guard, "parameters")
                                                     : unit_skill (guard, "attack_skill")));
  return muster_media_import_new (MUSTER_TREE_FILE (guard), nodes, field,
                                  field == &icon ? "image" : "sound/sound-file", source);
}

/* Returns: (transfer full): where the imported file can be read. */
static char *
assert_imported_as (const Outpost *outpost, const MusterField *field, const char *source,
                    const char *expected)
{
  g_autoptr (MusterMediaImport) import = plan (outpost, field, source);
  g_autofree char *attribute = g_strdup_printf ("path=\"%s\"", expected);
  g_autofree char *name = g_strconcat (GUARD, expected, NULL);
  g_autoptr (GError) error = NULL;
  const GPtrArray *problems;

  if (muster_media_import_prepare (import, NULL, &error))
    muster_media_import_finish (import, &error);
  g_assert_no_error (error);
  g_assert_nonnull (strstr (unit_text (outpost_get_unit (outpost, "guard")), attribute));
  problems = muster_model_get_problems (MUSTER_MODEL (outpost_get_unit (outpost, "guard")));
  g_assert_cmpstr (problems->len > 0 ? MUSTER_PROBLEM (problems->pdata[0])->message : NULL, ==,
                   NULL);
  return muster_file_view_locate (muster_tree_get_view (outpost->tree),
                                  scratch_path (outpost->scratch, name));
}

static void
test_a_sound_never_replaces_another (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  const char *first = write_sound (&outpost, "a/Hit.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 1),
             *second = write_sound (&outpost, "b/hit.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_24, 2);

  g_free (assert_imported_as (&outpost, &sound, first, "sounds/hit.wav"));
  g_free (assert_imported_as (&outpost, &sound, second, "sounds/hit_2.wav"));
  g_free (assert_imported_as (&outpost, &sound, first, "sounds/hit.wav"));
  for (int i = 0; i < 3; i++)
    muster_history_undo (muster_tree_get_history (outpost.tree), NULL);
  g_assert_false (muster_tree_is_modified (outpost.tree));
}

static void
test_a_fine_file_is_copied_unchanged (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  const char *ogg = write_sound (&outpost, "HIT.OGG", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 1),
             *jpeg = write_image (&outpost, "face.jpg", 64, 64);
  g_autofree char *ogg_copy = assert_imported_as (&outpost, &sound, ogg, "sounds/hit.ogg");
  g_autofree char *jpeg_copy = assert_imported_as (&outpost, &icon, jpeg, "images/face.jpg");
  g_autoptr (GBytes) ogg_bytes = support_read (ogg);
  g_autoptr (GBytes) jpeg_bytes = support_read (jpeg);

  g_assert_true (muster_file_has_contents (ogg_copy, ogg_bytes));
  g_assert_true (muster_file_has_contents (jpeg_copy, jpeg_bytes));
}

static void
test_an_icon_suits_the_engine (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  g_autofree char *path = assert_imported_as (
    &outpost, &icon, write_image (&outpost, "wide.jpg", 300, 100), "images/wide.png");
  g_autoptr (GdkPixbuf) image = muster_image_load (path, NULL);
  g_autoptr (MusterMediaImport) import = NULL;

  g_assert_cmpint (gdk_pixbuf_get_width (image), ==, MUSTER_ICON_SIDE);
  g_assert_cmpint (gdk_pixbuf_get_height (image), ==, MUSTER_ICON_SIDE);
  muster_tree_choose_engine (outpost.tree, MUSTER_ENGINE_GAE_0_3_2);
  import = plan (&outpost, &icon, write_image (&outpost, "face.jpg", 64, 64));
  g_assert_true (muster_media_import_prepare (import, NULL, NULL));
  g_assert_true (muster_media_import_finish (import, NULL));
  g_assert_nonnull (strstr (unit_text (outpost_get_unit (&outpost, "guard")), "images/face.png"));
}

static void
test_the_unit_is_deleted_meanwhile (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  g_autoptr (MusterMediaImport) import =
    plan (&outpost, &icon, write_image (&outpost, "wide.jpg", 300, 100));
  g_autoptr (GError) error = NULL;

  g_assert_true (muster_media_import_prepare (import, NULL, NULL));
  g_assert_true (muster_tree_item_delete (
    (MusterTreeItem){ .tree = outpost.tree,
                      .kind = MUSTER_TREE_ITEM_UNIT,
                      .faction = muster_faction_of (outpost_get_unit (&outpost, "guard")),
                      .name = "guard" },
    NULL));
  g_assert_false (muster_media_import_finish (import, &error));
  g_assert_nonnull (strstr (error->message, "deleted"));
  muster_history_undo (muster_tree_get_history (outpost.tree), NULL);
  g_assert_false (muster_tree_is_modified (outpost.tree));
}

static void
test_a_cancelled_import_stops (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  g_autoptr (MusterMediaImport) import = plan (
    &outpost, &sound, write_sound (&outpost, "hit.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 1));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_false (muster_media_import_prepare (import, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_a_textures_fix_is_undone (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  MusterModel *guard = MUSTER_MODEL (outpost_get_unit (&outpost, "guard"));
  g_autoptr (MusterProblem) problem = NULL;

  write_image (&outpost, GUARD "models/palette.png", 8, 8);
  muster_tree_refresh (outpost.tree);
  g_assert_cmpuint (muster_model_get_problems (guard)->len, ==, 4);
  problem = g_object_ref (g_ptr_array_index (muster_model_get_problems (guard), 0));
  g_assert_true (muster_problem_apply_fix (problem, muster_model_get_document (guard)));
  g_assert_cmpuint (muster_model_get_problems (guard)->len, ==, 3);
  g_assert_false (muster_problem_apply_fix (problem, muster_model_get_document (guard)));
  muster_history_undo (muster_tree_get_history (outpost.tree), NULL);
  g_assert_cmpuint (muster_model_get_problems (guard)->len, ==, 4);
  g_assert_false (muster_tree_is_modified (outpost.tree));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/media/a-sound-never-replaces-another", test_a_sound_never_replaces_another);
  g_test_add_func ("/media/a-fine-file-is-copied-unchanged", test_a_fine_file_is_copied_unchanged);
  g_test_add_func ("/media/an-icon-suits-the-engine", test_an_icon_suits_the_engine);
  g_test_add_func ("/media/the-unit-is-deleted-meanwhile", test_the_unit_is_deleted_meanwhile);
  g_test_add_func ("/media/a-cancelled-import-stops", test_a_cancelled_import_stops);
  g_test_add_func ("/media/a-textures-fix-is-undone", test_a_textures_fix_is_undone);
  return g_test_run ();
}
