/* SPDX-License-Identifier: GPL-3.0-or-later */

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

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/playback/plays-to-the-end", test_plays_to_the_end);
  g_test_add_func ("/playback/loops", test_loops_without_a_gap);
  return g_test_run ();
}
