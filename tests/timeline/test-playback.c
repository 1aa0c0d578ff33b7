/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-label-row.h"
#include "muster-playback.h"
#include "support.h"

static void
test_plays_to_the_end (void)
{
  g_autoptr (MusterPlayback) playback = muster_playback_new ();

  muster_playback_set_duration (playback, 4);
  muster_playback_advance (playback, 1);
  g_assert_cmpfloat (muster_playback_get_time (playback), ==, 0);

  g_object_set (playback, "rate", 2.0, "playing", TRUE, NULL);
  muster_playback_advance (playback, 1.5);
  g_assert_cmpfloat (muster_playback_get_time (playback), ==, 3);
  muster_playback_advance (playback, 1.5);
  g_assert_cmpfloat (muster_playback_get_time (playback), ==, 4);
  g_assert_false (muster_playback_is_playing (playback));

  muster_playback_set_playing (playback, TRUE);
  g_assert_cmpfloat (muster_playback_get_time (playback), ==, 0);
}

static void
test_the_visible_stretch_ends_with_the_duration (void)
{
  g_autoptr (MusterPlayback) playback = muster_playback_new ();
  double start, end;

  muster_playback_set_duration (playback, 4);
  muster_playback_get_visible_stretch (playback, &start, &end);
  g_assert_true (start == 0 && end == 4);
  muster_playback_set_visible_stretch (playback, 1, 3);
  muster_playback_get_visible_stretch (playback, &start, &end);
  g_assert_true (start == 1 && end == 3);
  muster_playback_set_duration (playback, 2);
  muster_playback_get_visible_stretch (playback, &start, &end);
  g_assert_true (start == 1 && end == 2);
}

static void
note_move (MusterPlayback *playback, double from, gboolean played, GString *moves)
{
  g_string_append_printf (moves, "%s %g-%g;", played ? "play" : "jump", from,
                          muster_playback_get_time (playback));
}

/* Each stretch is played once, so that its sounds are heard once. */
static void
test_loops_without_a_gap (void)
{
  g_autoptr (MusterPlayback) playback = muster_playback_new ();
  g_autoptr (GString) moves = g_string_new (NULL);

  muster_playback_set_duration (playback, 4);
  g_object_set (playback, "loop", TRUE, "playing", TRUE, NULL);
  g_signal_connect (playback, "moved", G_CALLBACK (note_move), moves);
  muster_playback_seek (playback, 3);
  muster_playback_advance (playback, 2);
  g_assert_cmpstr (moves->str, ==, "jump 0-3;play 3-4;jump 4-0;play 0-1;");
}

static void
test_plays_unasked_only_in_silence_and_unpaused (void)
{
  g_autoptr (MusterPlayback) playback = muster_playback_new ();

  muster_playback_set_duration (playback, 4);
  muster_playback_play_unasked (playback);
  g_assert_true (muster_playback_is_playing (playback) && muster_playback_is_silent (playback));
  muster_playback_set_playing (playback, FALSE);
  muster_playback_play_unasked (playback);
  g_assert_false (muster_playback_is_playing (playback));

  muster_playback_set_playing (playback, TRUE);
  muster_playback_stop (playback);
  muster_playback_play_unasked (playback);
  g_assert_true (muster_playback_is_playing (playback) && !muster_playback_is_silent (playback));
}

static void
test_a_label_has_the_room_up_to_the_next (void)
{
  g_auto (MusterLabelRow) row = muster_label_row_new (100);

  muster_label_row_take (&row, 40, 50);
  g_assert_cmpint (muster_label_row_measure (&row, 10, 100), ==, 30);
  g_assert_cmpint (muster_label_row_measure (&row, 45, 100), ==, 0);
  g_assert_cmpint (muster_label_row_measure (&row, 60, 1e12), ==, 40);
  g_assert_cmpint (muster_label_row_measure (&row, 30, -1e12), ==, 30);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/playback/plays-to-the-end", test_plays_to_the_end);
  g_test_add_func ("/playback/loops", test_loops_without_a_gap);
  g_test_add_func ("/playback/plays-unasked-only-in-silence-and-unpaused",
                   test_plays_unasked_only_in_silence_and_unpaused);
  g_test_add_func ("/playback/a-label-has-the-room-up-to-the-next",
                   test_a_label_has_the_room_up_to_the_next);
  g_test_add_func ("/playback/the-visible-stretch-ends-with-the-duration",
                   test_the_visible_stretch_ends_with_the_duration);
  return g_test_run ();
}
