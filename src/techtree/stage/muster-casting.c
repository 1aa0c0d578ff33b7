/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-casting.h"

#include <glib/gi18n.h>

#define STAND_IN_HP 1000
#define STAND_IN_SPEED 150
#define USUAL_AMOUNT 1000

typedef gboolean (*UnitTest) (MusterUnit *unit, const char *name);

static MusterUnit *
unit_of (const MusterPlay *play)
{
  return muster_play_get_unit_type (play)->source;
}

static MusterUnitType *
make_stand_in (MusterPlay *play, const char *name, int size, int hp)
{
  return muster_play_keep_type (
    play,
    muster_unit_type_new_stand_in (name, muster_play_get_unit_type (play)->base.engine, size, hp));
}

/* Returns: (transfer none) (nullable): the readable file of @name. */
static MusterTreeFile *
find_file (const MusterPlay *play, MusterRole role, const char *name)
{
  MusterUnit *unit = unit_of (play);
  MusterTreeFile *file = NULL;

  if (role == MUSTER_ROLE_UNIT)
    file = MUSTER_TREE_FILE (muster_faction_find_unit (muster_faction_of (unit), name));
  else if (muster_tree_of (unit) != NULL)
    file = muster_tree_find_named (muster_tree_of (unit), muster_faction_of (unit), role, name);
  return muster_tree_file_get_root (file) != NULL ? file : NULL;
}

/* Returns: (transfer none) (nullable): @wanted (nullable) if @names has it, or else the first name
 * that has a file, or else the first. */
static const char *
choose_name (const MusterPlay *play, GStrv names, MusterRole role, const char *wanted)
{
  const char *chosen = NULL;

  for (char **name = names; *name != NULL; name++) {
    if (g_strcmp0 (*name, wanted) == 0)
      return *name;
    if (chosen == NULL && find_file (play, role, *name) != NULL)
      chosen = *name;
  }
  return chosen != NULL ? chosen : names[0];
}

/* Returns: (transfer none) (nullable): the file of the chosen target of the play's command. */
static MusterTreeFile *
choose_counterpart (MusterPlay *play, const MusterStageSetup *setup, MusterRole role)
{
  MusterTreeFile *file;

  play->counterpart_names =
    play->command.targets != NULL ? g_strdupv (play->command.targets) : g_new0 (char *, 1);
  play->counterpart_name = choose_name (play, play->counterpart_names, role, setup->counterpart);
  file = play->counterpart_name != NULL ? find_file (play, role, play->counterpart_name) : NULL;
  if (play->counterpart_name == NULL)
    muster_play_note (play, "%s",
                      _ ("No command says what this works on, so a plain stand-in is used"));
  else if (file == NULL)
    muster_play_note (play, _ ("“%s” is missing or broken, so a plain stand-in is used"),
                      play->counterpart_name);
  return file;
}

static const char *
name_counterpart (const MusterPlay *play)
{
  return play->counterpart_name != NULL ? play->counterpart_name : _ ("stand-in");
}

static gboolean
lists (const MusterNode *list, const char *name)
{
  MUSTER_FOREACH_CHILD (entry, list) {
    if (muster_node_has_value (entry, "name", name))
      return TRUE;
  }
  return FALSE;
}

static gboolean
stores (MusterUnit *unit, const char *resource)
{
  return lists (
    muster_node_child (muster_unit_get_section (unit, "parameters"), "resources-stored"), resource);
}

static gboolean
builds (MusterUnit *unit, const char *building)
{
  MUSTER_FOREACH_NAMED (command, muster_unit_get_section (unit, "commands"), "command") {
    if (lists (muster_node_child (command, "buildings"), building))
      return TRUE;
  }
  return FALSE;
}

/* Returns: (transfer full): the faction's units that pass @test, with its starting units first. */
static GStrv
list_units (const MusterPlay *play, UnitTest test, const char *name)
{
  const MusterFaction *faction = muster_faction_of (unit_of (play));
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (int starts = TRUE; starts >= FALSE && faction != NULL; starts--) {
    const MusterNode *starters =
      muster_node_child (muster_tree_file_get_root (faction->file), "starting-units");

    for (guint i = 0; i < faction->units->len; i++) {
      MusterUnit *unit = g_ptr_array_index (faction->units, i);

      if (lists (starters, muster_unit_get_name (unit)) == starts && test (unit, name))
        g_strv_builder_add (names, muster_unit_get_name (unit));
    }
  }
  return g_strv_builder_end (names);
}

const MusterUnitType *
muster_cast_unit (MusterPlay *play, const MusterStageSetup *setup)
{
  MusterTreeFile *file = choose_counterpart (play, setup, MUSTER_ROLE_UNIT);
  const gboolean is_building = play->command.type == MUSTER_COMMAND_BUILD;
  MusterUnitType *stand_in;

  if (file != NULL)
    return muster_play_ensure_type (play, MUSTER_UNIT (file));
  stand_in = make_stand_in (play, name_counterpart (play), is_building ? 2 : 1, STAND_IN_HP);
  if (!is_building)
    muster_unit_type_add_skill (stand_in, MUSTER_SKILL_MOVE, STAND_IN_SPEED);
  return stand_in;
}

const MusterUnitType *
muster_cast_deposit (MusterPlay *play, const MusterStageSetup *setup)
{
  MusterTreeFile *file = choose_counterpart (play, setup, MUSTER_ROLE_RESOURCE);

  return muster_play_keep_type (
    play, muster_unit_type_new_deposit (name_counterpart (play),
                                        muster_play_get_unit_type (play)->base.engine,
                                        muster_tree_file_get_root (file), USUAL_AMOUNT));
}

MusterTreeFile *
muster_cast_upgrade (MusterPlay *play, const MusterStageSetup *setup)
{
  return choose_counterpart (play, setup, MUSTER_ROLE_UPGRADE);
}

const MusterUnitType *
muster_cast_store (MusterPlay *play, const MusterStageSetup *setup, const char *resource)
{
  MusterUnitType *stand_in;

  play->store_names = list_units (play, stores, resource);
  play->store_name = choose_name (play, play->store_names, MUSTER_ROLE_UNIT, setup->store);
  if (play->store_name != NULL)
    return muster_play_ensure_type (
      play, MUSTER_UNIT (find_file (play, MUSTER_ROLE_UNIT, play->store_name)));
  muster_play_note (
    play,
    _ (
      "No unit of this faction stores %s, so a plain store stands in. In the game, the worker would stop with its first load"),
    resource);
  stand_in = make_stand_in (play, _ ("store"), 2, STAND_IN_HP);
  g_strfreev (stand_in->stored);
  stand_in->stored = g_strdupv ((char *[]){ (char *) resource, NULL });
  return stand_in;
}

const MusterUnitType *
muster_cast_target (MusterPlay *play, MusterStageSetup *setup, const MusterSkillSpec *skill)
{
  MusterUnit *target = muster_stage_setup_find_target (setup, unit_of (play), &skill->base);

  play->picks_target = TRUE;
  play->counterpart_name = muster_unit_get_name (target);
  if (muster_tree_file_get_root (MUSTER_TREE_FILE (target)) != NULL)
    return muster_play_ensure_type (play, target);
  muster_play_note (play, _ ("“%s” is missing or broken, so a plain stand-in is used"),
                    play->counterpart_name);
  return make_stand_in (play, play->counterpart_name, 1, STAND_IN_HP);
}

const MusterUnitType *
muster_cast_builder (MusterPlay *play, const MusterStageSetup *setup, MusterCommandSpec *command)
{
  const char *building = muster_play_get_unit_type (play)->name;
  MusterUnitType *stand_in;

  play->counterpart_names = list_units (play, builds, building);
  play->counterpart_name =
    choose_name (play, play->counterpart_names, MUSTER_ROLE_UNIT, setup->counterpart);
  if (play->counterpart_name != NULL) {
    const MusterUnitType *builder = muster_play_ensure_type (
      play, MUSTER_UNIT (find_file (play, MUSTER_ROLE_UNIT, play->counterpart_name)));
    const MusterCommandSpec *own =
      muster_unit_type_find_command (builder, MUSTER_COMMAND_BUILD, building);

    if (own != NULL && own->work != NULL) {
      *command = *own;
      return builder;
    }
  }
  muster_play_note (play, "%s",
                    _ ("No unit of this faction can build it, so a plain builder stands in"));
  stand_in = make_stand_in (play, _ ("builder"), 1, STAND_IN_HP);
  *command = (MusterCommandSpec){ .type = MUSTER_COMMAND_BUILD,
                                  .work = muster_unit_type_add_skill (stand_in, MUSTER_SKILL_BUILD,
                                                                      STAND_IN_SPEED) };
  return stand_in;
}
