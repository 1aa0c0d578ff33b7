/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "actions.h"

#include <archive.h>
#include <archive_entry.h>

#include "compare.h"
#include "muster-pack.h"
#include "muster-scenario-folder.h"
#include "muster-trial.h"

/* What "b" holds while it sees only a part of the work on its linked faction is not modelled. */
static gboolean
is_modelled (Sequence *self, int tree)
{
  return tree == TREE_A || expectation_is_link_current (&self->expected);
}

/* Counts the files of @tree that players must not get. */
static guint
count_clutter (const Expectation *expected, int tree)
{
  guint count = expected->has_archive[tree] ? 1 : 0;

  for (int id = 0; id < expected->n_units; id++) {
    const Unit *unit = &expected->shown.units[id];

    count += unit->exists && expected->has_notes[id] &&
             (unit_get_tree (unit) == tree || unit->faction == A_G);
  }
  return count;
}

static guint
count_omitted_clutter (const MusterPack *pack)
{
  const GArray *omissions = muster_pack_get_omissions (pack);
  guint count = 0;

  for (guint i = 0; i < omissions->len; i++)
    count += g_array_index (omissions, MusterOmission, i).reason == MUSTER_OMITTED_CLUTTER;
  return count;
}

/* Unpacks into @folder, and fails on a link or a hidden file. */
static void
unpack (Sequence *self, const char *path, Scratch *folder)
{
  struct archive *reader = archive_read_new ();
  struct archive_entry *entry;
  int status;

  archive_read_support_format_all (reader);
  EXPECT (self, archive_read_open_filename (reader, path, BUFSIZ) == ARCHIVE_OK);
  while ((status = archive_read_next_header (reader, &entry)) == ARCHIVE_OK) {
    const char *name = archive_entry_pathname (entry);
    const gsize size = (gsize) archive_entry_size (entry);
    g_autofree char *contents = g_malloc (size + 1);

    EXPECT (self, strstr (name, "/.") == NULL);
    if (archive_entry_filetype (entry) == AE_IFDIR) {
      g_assert_no_errno (g_mkdir_with_parents (scratch_path (folder, name), 0700));
      continue;
    }
    EXPECT (self, archive_entry_filetype (entry) == AE_IFREG &&
                    archive_read_data (reader, contents, size) == (la_ssize_t) size);
    scratch_write_bytes (folder, name, contents, size);
  }
  EXPECT (self, status == ARCHIVE_EOF);
  archive_read_free (reader);
}

/* The archive goes into the tree's own folder, so the next one must both replace it and leave it
 * out. */
void
action_pack (Sequence *self, int id)
{
  const int tree = unit_get_tree (&self->expected.shown.units[id]);
  const char *path =
    mods_get_tree_path (self->scratch, tree, tree == TREE_A ? "mod.zip" : "mod.7z");
  int chances = sequence_pick (self, 4) == 0 ? 1 + sequence_pick (self, 8) : 0;
  const gboolean is_cancelled = chances > 0;
  g_autoptr (GError) error = NULL;
  g_autoptr (MusterPack) pack = NULL;
  g_autoptr (GBytes) archive = NULL;
  g_autoptr (Scratch) unpacked = NULL;
  MusterArchiveFormat format;

  if (!is_modelled (self, tree))
    return;
  pack = muster_pack_new (self->editor.trees[tree], &error);
  sequence_log (self, "pack %s, cancelled at %d: %s\n", tree_names[tree], chances,
                error != NULL ? error->message : "it loads");
  EXPECT (self, (pack != NULL) == expectation_tree_loads (&self->expected, tree));
  if (pack == NULL)
    return;
  EXPECT (self, count_omitted_clutter (pack) == count_clutter (&self->expected, tree));
  g_assert_true (muster_archive_format_parse (path, &format, NULL));
  archive = muster_pack_compress (pack, format, count_down, &chances, NULL);
  EXPECT (self, (archive == NULL) == is_cancelled);
  if (archive == NULL)
    return;
  EXPECT (self, muster_save_bytes (path, archive, NULL));
  self->expected.has_archive[tree] = TRUE;
  unpacked = scratch_new ();
  unpack (self, path, unpacked);
  EXPECT (self, support_count_entries (unpacked->folder) == 1);
  compare_copy (self, tree, scratch_path (unpacked, state_get_stem (&self->expected.shown, tree)),
                COPY_FOR_PLAYERS);
}

/* Returns: (transfer full): a duel of the unit against another of its kind. */
static MusterScenario *
make_duel (Sequence *self, const Unit *unit)
{
  MusterUnit *fighter = sequence_get_unit (self, unit);
  MusterScenario *scenario = muster_scenario_new_duel (fighter, fighter, 1, NULL);

  EXPECT (self, scenario != NULL);
  return scenario;
}

/* A scenario that was kept before is never replaced. */
void
action_keep_scenario (Sequence *self, int id)
{
  const Unit *unit = &self->expected.shown.units[id];
  const int name = sequence_pick (self, N_REUSED_NAMES);
  char *kept = self->expected.scenarios[name];
  g_autofree char *folder =
    g_build_filename (self->scratch->folder, "scenarios", unit_names[name], NULL);
  g_autoptr (MusterScenario) scenario = NULL;

  sequence_log (self, "keep a duel of %s as %s\n", unit->name, unit_names[name]);
  scenario = make_duel (self, unit);
  muster_scenario_adapt_to_players (scenario);
  EXPECT (self, muster_scenario_write_folder (scenario, folder, NULL) == (kept[0] == '\0'));
  if (kept[0] == '\0')
    g_strlcpy (kept, unit->name, NAME_SIZE);
}

/* Each trial deletes the last one, whose links lead to the user's own files. */
void
action_write_trial (Sequence *self, int id)
{
  const Unit *unit = &self->expected.shown.units[id];
  const int tree = unit_get_tree (unit);
  const MusterMirrorFiles files =
    sequence_pick (self, 2) ? MUSTER_MIRROR_LINKED : MUSTER_MIRROR_COPIED;
  const char *game = scratch_path (self->scratch, "game");
  g_autofree char *copy =
    g_build_filename (game, "scenarios", MUSTER_TRIAL_NAME, tree_names[tree], NULL);
  g_autoptr (MusterScenario) scenario = NULL;
  g_autoptr (MusterTrial) trial = NULL;

  if (!is_modelled (self, tree))
    return;
  sequence_log (self, "write a trial of %s, with links: %d\n", tree_names[tree],
                files == MUSTER_MIRROR_LINKED);
  scenario = make_duel (self, unit);
  trial = muster_trial_new (scenario, NULL);
  EXPECT (self, trial != NULL && muster_trial_write (trial, game, files, NULL));
  compare_copy (self, tree, copy, COPY_FOR_TRIAL);
}
