/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Checks the rules that span a unit's skills and commands, or its faction. */

#include "muster-check-private.h"

#include <string.h>

#include "muster-cellmap.h"
#include "muster-unit-edit.h"

#define MAX_MORPH_COMMANDS 6
/* A building site starts with the unit's hit points divided by this. */
#define SITE_DIVISOR 20

static gboolean
has_skill (const MusterFileCheck *self, MusterSkillType type)
{
  return muster_skill_find_of_type (self->root, type, self->engine) != NULL;
}

static MusterTreeFile *
find_user (const MusterFileCheck *self, MusterUse use)
{
  return muster_check_find_user (self->unit, use, muster_unit_get_name (self->unit));
}

static void
offer_skill (MusterFileCheck *self, const MusterNode *skills, MusterSkillType type)
{
  muster_edit_add_skill (muster_report_offer_fix (self->fields.report, GUESS, _ ("Add the Skill")),
                         self->unit, skills, type);
}

static void
check_needed_skills (MusterFileCheck *self, const MusterNode *skills)
{
  MusterReport *report = self->fields.report;
  MusterTreeFile *builder = find_user (self, MUSTER_USE_BUILD);

  if (!has_skill (self, MUSTER_SKILL_STOP)) {
    muster_report_add (report, RULE (NO_STOP_SKILL), LOAD_ERROR, skills->start,
                       _ ("The unit has no stop skill, and every unit needs one"));
    offer_skill (self, skills, MUSTER_SKILL_STOP);
  }
  if (!has_skill (self, MUSTER_SKILL_DIE)) {
    muster_report_add (report, RULE (NO_DIE_SKILL), LOAD_ERROR, skills->start,
                       _ ("The unit has no die skill, and every unit needs one"));
    offer_skill (self, skills, MUSTER_SKILL_DIE);
  }
  if (builder == NULL || has_skill (self, MUSTER_SKILL_BE_BUILT))
    return;
  if (self->engine == MUSTER_ENGINE_MEGAGLEST)
    muster_report_add (
      report, RULE (NO_BE_BUILT_SKILL), PLAY_ERROR, skills->start,
      _ (
        "“%s” builds this unit, but it has no be_built skill: the game stops when construction starts"),
      muster_tree_file_get_name (builder));
  else
    muster_report_add (
      report, RULE (NO_BE_BUILT_SKILL), WARNING, skills->start,
      _ (
        "“%s” builds this unit, but it has no be_built skill: it appears finished, with a twentieth of its hit points"),
      muster_tree_file_get_name (builder));
  offer_skill (self, skills, MUSTER_SKILL_BE_BUILT);
}

/* GAE's repair skills divide by the target's time only if they have no amount. */
static gboolean
repairs_by_time (const MusterFileCheck *self, MusterTreeFile *repairer)
{
  MUSTER_FOREACH_NAMED (skill, muster_node_child (muster_tree_file_get_root (repairer), "skills"),
                        "skill") {
    if (muster_skill_type_of (skill, self->engine) == MUSTER_SKILL_REPAIR &&
        (self->engine == MUSTER_ENGINE_MEGAGLEST ||
         muster_key_read_int (muster_unit_schema (self->engine), skill, "amount") == 0))
      return TRUE;
  }
  return FALSE;
}

static void
check_cellmap (MusterFileCheck *self, const MusterNode *parameters)
{
  const MusterNode *cellmap = muster_node_child (parameters, "cellmap");
  int size, rows = 0;

  if (!muster_node_has_value (cellmap, "value", "true") ||
      !muster_check_read_int (self, parameters, "size", &size))
    return;
  MUSTER_FOREACH_NAMED (row, cellmap, "row") {
    g_autofree char *cells = muster_node_dup (row, "value");

    if (cells != NULL && (int) strlen (cells) != size)
      break;
    rows++;
  }
  if (rows >= size)
    return;
  muster_check_report_at (self, RULE (CONFLICT), LOAD_ERROR, parameters, "cellmap",
                          _ ("For a size of %d, <cellmap> needs that many rows of that many cells"),
                          size);
  if (size <= MUSTER_MAX_CELLMAP_SIZE)
    muster_edit_fit_cellmap (
      muster_report_offer_fix (self->fields.report, GUESS, _ ("Make It Fit")), cellmap);
}

static void
check_parameters (MusterFileCheck *self, const MusterNode *parameters)
{
  MusterTreeFile *builder = find_user (self, MUSTER_USE_BUILD);
  const MusterNode *fields = muster_node_child (parameters, "fields");
  int value;
  const char *const pools[] = { "max-hp", "max-ep", NULL };

  if (muster_check_read_int (self, parameters, "time", &value) && value == 0 &&
      (builder != NULL || repairs_by_time (self, find_user (self, MUSTER_USE_REPAIR))))
    muster_check_report_at (
      self, RULE (DIVISION_BY_ZERO), PLAY_ERROR, parameters, "time",
      _ ("With a time of 0, the game crashes when this unit is built or repaired"));
  if (builder != NULL && muster_check_read_int (self, parameters, "max-hp", &value) &&
      value < SITE_DIVISOR)
    muster_check_report_at (self, RULE (STARTS_DEAD), WARNING, parameters, "max-hp",
                            _ ("With fewer than %d hit points, the building site starts with none"),
                            SITE_DIVISOR);
  check_cellmap (self, parameters);
  if (self->engine != MUSTER_ENGINE_MEGAGLEST) {
    if (fields != NULL && muster_node_child (fields, NULL) == NULL &&
        muster_node_child (parameters, "field") == NULL)
      muster_report_add (self->fields.report, CORE_RULE (MISSING_ELEMENT), LOAD_ERROR,
                         fields->start, _ ("This <%s> needs <%s>"), "fields", "field");
    return;
  }
  for (const char *const *name = pools; *name != NULL; name++) {
    const MusterNode *pool = muster_node_child (parameters, *name);

    if (muster_node_attribute (pool, "start-value") != NULL &&
        muster_node_attribute (pool, "start-percentage") != NULL)
      muster_check_report_at (self, RULE (CONFLICT), LOAD_ERROR, pool, "@start-percentage",
                              _ ("<%s> has either “start-value” or “start-percentage”, not both"),
                              *name);
  }
}

static void
check_megaglest_commands (MusterFileCheck *self)
{
  guint morphs = 0;
  int hits;

  MUSTER_FOREACH_NAMED (command, muster_node_child (self->root, "commands"), "command") {
    const MusterCommandType type = muster_command_type_of (command, self->engine);

    if (type == MUSTER_COMMAND_HARVEST &&
        muster_check_read_int (self, command, "hits-per-unit", &hits) && hits == 0)
      muster_check_report_at (
        self, RULE (DIVISION_BY_ZERO), PLAY_ERROR, command, "hits-per-unit",
        _ ("With 0 strokes a piece, the game crashes when it shows the command’s tooltip"));
    if (type == MUSTER_COMMAND_MORPH && ++morphs == MAX_MORPH_COMMANDS + 1)
      muster_check_report_at (
        self, RULE (ODD_COMBINATION), WARNING, command, "type",
        _ (
          "MegaGlest has room for only %d morph commands, so the player may not get a button for this one"),
        MAX_MORPH_COMMANDS);
  }
}

static void
check_discounts (MusterFileCheck *self)
{
  MUSTER_FOREACH_NAMED (command, muster_node_child (self->root, "commands"), "command") {
    const MusterCommandType type = muster_command_type_of (command, self->engine);
    const MusterNode *discount = muster_node_child (command, "discount");

    if (discount != NULL && (type == MUSTER_COMMAND_MORPH || type == MUSTER_COMMAND_TRANSFORM))
      muster_report_add (
        self->fields.report, RULE (DEPRECATED), NOTE, discount->start,
        _ ("GAE master still gives this <discount>, but logs that <cost-modifier> replaces it"));
  }
}

static void
check_harvester (MusterFileCheck *self)
{
  const MusterNode *harvest =
    muster_skill_find_of_type (self->root, MUSTER_SKILL_HARVEST, self->engine);

  if (harvest != NULL && has_skill (self, MUSTER_SKILL_BE_BUILT))
    muster_check_report_at (
      self, RULE (ODD_COMBINATION), WARNING, harvest, "type",
      _ ("A unit with a be_built skill counts as a building, and cannot harvest"));
  else if (harvest != NULL && !has_skill (self, MUSTER_SKILL_MOVE) &&
           g_hash_table_size (self->unknown_skills) == 0)
    muster_check_report_at (self, RULE (ODD_COMBINATION), WARNING, harvest, "type",
                            _ ("A unit with no move skill cannot harvest"));
}

static gboolean
is_unused (MusterFileCheck *self, const MusterNode *skill)
{
  g_autofree char *name = muster_skill_dup_name (skill);

  return name != NULL && !muster_check_is_used_by_command (self, muster_skill_find (skill, name)) &&
         !muster_skill_is_automatic (skill, self->engine) &&
         muster_skill_type_of (skill, self->engine) != MUSTER_SKILL_UNKNOWN;
}

/* Removes the other notes on skills that never run, as the unused-skill note says enough. */
static void
drop_notes_on_unused_skills (MusterFileCheck *self)
{
  GPtrArray *problems = self->fields.report->problems;

  for (guint i = problems->len; i > 0; i--) {
    const MusterProblem *problem = g_ptr_array_index (problems, i - 1);
    const MusterNode *skill =
      problem->severity == NOTE
        ? muster_node_enclosing (muster_index_node_at (self->root->index, problem->position.offset),
                                 "skill")
        : NULL;

    if (skill != NULL && is_unused (self, skill))
      g_ptr_array_remove_index (problems, i - 1);
  }
}

static void
check_unused_skills (MusterFileCheck *self, const MusterNode *skills)
{
  drop_notes_on_unused_skills (self);
  MUSTER_FOREACH_NAMED (skill, skills, "skill") {
    g_autofree char *name = muster_skill_dup_name (skill);

    if (is_unused (self, skill))
      muster_check_report_at (self, RULE (UNUSED_SKILL), NOTE, skill, "name",
                              _ ("No command uses the skill “%s”, so it never runs"), name);
  }
}

static gboolean
has_command (const MusterFileCheck *self, MusterCommandType type)
{
  MUSTER_FOREACH_NAMED (command, muster_node_child (self->root, "commands"), "command") {
    if (muster_command_type_of (command, self->engine) == type)
      return TRUE;
  }
  return FALSE;
}

static void
check_transport (MusterFileCheck *self)
{
  gboolean can_unload = has_command (self, MUSTER_COMMAND_UNLOAD);
  int capacity;

  MUSTER_FOREACH_NAMED (command, muster_node_child (self->root, "commands"), "command") {
    const MusterNode *carried = muster_node_child (command, "units-carried");

    if (muster_command_type_of (command, self->engine) != MUSTER_COMMAND_LOAD)
      continue;
    if (carried != NULL && muster_node_child (carried, NULL) == NULL)
      muster_check_report_at (self, RULE (USELESS_TRANSPORT), WARNING, command, "units-carried",
                              _ ("No unit is listed as carried, so nobody can board"));
    else if (muster_check_read_int (self, command, "load-capacity", &capacity) && capacity <= 0)
      muster_check_report_at (self, RULE (USELESS_TRANSPORT), WARNING, command, "load-capacity",
                              _ ("With a capacity of %d, nobody can board"), capacity);
    if (!can_unload)
      muster_check_report_at (
        self, RULE (USELESS_TRANSPORT), WARNING, command, "type",
        _ ("The unit has no unload command, so whoever boards it never gets out"));
    can_unload = TRUE;
  }
}

static void
check_place_in_tree (MusterFileCheck *self)
{
  MusterTree *tree = muster_tree_of (self->unit);
  const MusterFaction *faction = muster_faction_of (self->unit);
  const char *name = muster_unit_get_name (self->unit);
  MusterReport *report = self->fields.report;

  if (faction->unit_names == NULL) {
    muster_report_add (
      report, RULE (NO_TREE), NOTE, self->root->start,
      _ (
        "The unit is in no tech tree, so the names of units, upgrades, resources, attack types and armor types are not checked"));
    return;
  }
  if (!muster_tree_has_types (tree))
    muster_report_add (
      report, RULE (NO_TREE), NOTE, self->root->start,
      _ (
        "The tech tree’s own file is not at hand, so attack types and armor types are not checked"));
  if (find_user (self, MUSTER_USE_START) == NULL && find_user (self, MUSTER_USE_BUILD) == NULL &&
      find_user (self, MUSTER_USE_PRODUCE) == NULL && find_user (self, MUSTER_USE_SPAWN) == NULL)
    muster_report_add (
      report, RULE (UNREACHABLE_UNIT), NOTE, self->root->start,
      _ (
        "No unit produces, builds, morphs into or spawns “%s”, so only a scenario can bring it into the game"),
      name);
}

void
muster_check_whole_unit (MusterFileCheck *self)
{
  const MusterNode *skills = muster_node_child (self->root, "skills");
  const gboolean sound = muster_problems_count (self->fields.report->problems, LOAD_ERROR) == 0;

  check_parameters (self, muster_node_child (self->root, "parameters"));
  check_place_in_tree (self);
  if (self->engine == MUSTER_ENGINE_MEGAGLEST)
    check_megaglest_commands (self);
  if (self->engine == MUSTER_ENGINE_GAE)
    check_discounts (self);
  if (self->engine != MUSTER_ENGINE_MEGAGLEST)
    check_transport (self);
  if (self->skills_in_doubt)
    return;
  check_needed_skills (self, skills);
  if (self->engine == MUSTER_ENGINE_MEGAGLEST)
    check_harvester (self);
  if (sound && g_hash_table_size (self->unknown_skills) == 0)
    check_unused_skills (self, skills);
}
