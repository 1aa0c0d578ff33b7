/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Plays random sequences of actions on two linked trees. After each action it compares Muster, and
 * the disk, with a simple model. MUSTER_SEQUENCES says how many to play, and MUSTER_SEED which is
 * the first. The parts are in sequences/. */

#include <stdlib.h>

#include "muster-rig-reader.h"
#include "sequences/actions.h"
#include "sequences/compare.h"

static const struct {
  Action action;
  int weight;
} actions[] = {
  { action_set_sight, 3 },    { action_repaint, 1 },       { action_translate, 3 },
  { action_convert_icon, 2 }, { action_import_model, 1 },  { action_create, 1 },
  { action_duplicate, 3 },    { action_rename, 3 },        { action_name_after_folder, 2 },
  { action_delete, 1 },       { action_make_private, 1 },  { action_undo, 5 },
  { action_redo, 2 },         { action_save, 6 },          { action_crash, 1 },
  { action_add_notes, 1 },    { action_edit_outside, 1 },  { action_translate_outside, 1 },
  { action_pack, 1 },         { action_keep_scenario, 1 }, { action_write_trial, 1 },
};

static Action
pick_action (Sequence *self)
{
  int left = 0;
  gsize i = 0;

  for (gsize n = 0; n < G_N_ELEMENTS (actions); n++)
    left += actions[n].weight;
  for (left = sequence_pick (self, left); left >= actions[i].weight; i++)
    left -= actions[i].weight;
  return actions[i].action;
}

/* Trouble comes from doing several things to one unit, so the latest is favoured. */
static int
pick_unit (Sequence *self)
{
  const int n_units = self->expected.n_units;
  int id = sequence_pick (self, 2) == 0 ? n_units - 1 : sequence_pick (self, n_units);

  while (!self->expected.shown.units[id].exists)
    id--;
  return id;
}

static void
play (guint32 seed)
{
  g_autoptr (Sequence) self = sequence_new (seed);

  for (int count = 0; count < N_ACTIONS; count++) {
    const int id = pick_unit (self);

    pick_action (self) (self, id);
    compare_editor (self);
    compare_disk (self);
  }
}

static guint32
read_number (const char *variable, guint32 otherwise)
{
  return g_getenv (variable) != NULL ? (guint32) strtoul (g_getenv (variable), NULL, 10)
                                     : otherwise;
}

static void
test_sequences (void)
{
  const guint32 first = read_number ("MUSTER_SEED", 1);

  for (guint32 i = 0; i < read_number ("MUSTER_SEQUENCES", 60); i++)
    play (first + i);
}

int
main (int argc, char **argv)
{
  muster_rig_reader_serve (argc, argv);
  /* gdk-pixbuf tells formats by the system's MIME types, which the isolation would hide. */
  g_content_type_set_mime_dirs (
    (const char *[]){ "/usr/local/share/mime", "/usr/share/mime", NULL });
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/sequences/random", test_sequences);
  return g_test_run ();
}
