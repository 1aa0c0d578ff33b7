/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-work-times.h"

#include "muster-tree.h"
#include "muster-value.h"

typedef struct {
  MusterUnit *unit;
  const MusterNode *command, *skill;
  MusterSkillTiming timing;
  guint workers;
  GArray *jobs;
} Listing;

static void
job_clear (gpointer job)
{
  g_free (((MusterWorkTime *) job)->target);
}

static GArray *
jobs_new (void)
{
  GArray *jobs = g_array_new (FALSE, FALSE, sizeof (MusterWorkTime));

  g_array_set_clear_func (jobs, job_clear);
  return jobs;
}

static void
add_job (const Listing *self, const char *target, gint64 gain, gint64 cycles)
{
  const guint workers = gain != 0 ? self->workers : 1;
  MusterWorkTime job = { g_strdup (target), gain, cycles,
                         muster_timing_total (cycles, self->timing.cycle, workers) };

  if (!muster_timing_can_afford (self->timing.energy, self->timing.cycle,
                                 (cycles + workers - 1) / workers))
    job.frames = MUSTER_NEVER;
  g_array_append_val (self->jobs, job);
}

static void
add_product (const Listing *self, const char *name, const MusterNode *time, gboolean is_upgrade)
{
  g_autofree char *text = muster_node_dup (time, "value");
  int points;

  if (muster_parse_int (text, &points))
    add_job (self, name, 0, muster_timing_produce_cycles (self->timing.engine, points, is_upgrade));
}

static void
add_work_on_unit (const Listing *self, MusterUse use, const char *name, MusterUnit *target)
{
  const int max_hp = muster_unit_get_parameter (target, "max-hp");
  const int time = muster_unit_get_parameter (target, "time");

  if (use == MUSTER_USE_PRODUCE) {
    add_product (self, name,
                 muster_node_child (muster_unit_get_section (target, "parameters"), "time"), FALSE);
  } else if (use == MUSTER_USE_BUILD) {
    add_job (self, name, muster_timing_build_gain (max_hp, time),
             muster_timing_build_cycles (max_hp, time));
  } else if (use == MUSTER_USE_REPAIR) {
    g_autofree char *text = muster_unit_dup_value (self->unit, self->skill, "multiplier");
    int multiplier;
    const gint64 gain = muster_timing_repair_gain (
      self->timing.engine, max_hp, time, muster_unit_get_int (self->unit, self->skill, "amount"),
      muster_parse_fixed (text, &multiplier) ? multiplier : 4096);

    add_job (self, name, gain, muster_timing_repair_cycles ((gint64) max_hp - 1, gain));
  }
}

static void
add_target (const MusterField *field, const MusterNode *node, const char *name, gpointer data)
{
  const Listing *self = data;
  const MusterFaction *faction = muster_faction_of (self->unit);
  MusterUnit *target =
    field->role == MUSTER_ROLE_UNIT ? muster_faction_find_unit (faction, name) : NULL;

  if (muster_node_is (muster_node_parent (node), "harvested-resources"))
    add_job (self, name, 0,
             muster_timing_harvest_cycles (
               self->timing.engine, muster_unit_get_int (self->unit, self->command, "max-load"),
               muster_unit_get_int (self->unit, self->command, "hits-per-unit")));
  else if (field->target == MUSTER_USE_RESEARCH)
    add_product (self, name,
                 muster_node_child (
                   muster_tree_find_upgrade (muster_tree_of (self->unit), faction, name), "time"),
                 TRUE);
  else if (target != NULL)
    add_work_on_unit (self, field->target, name, target);
}

static void
add_jobs_of_command (GArray *jobs, MusterUnit *unit, const MusterNode *command, guint workers)
{
  Listing self = { unit, command, muster_command_find_work_skill (unit, command),
                   .workers = MAX (workers, 1), .jobs = jobs };
  const MusterNode *goods = muster_node_child (command, "produced");

  if (self.skill == NULL || muster_tree_of (unit) == NULL)
    return;
  self.timing = muster_skill_timing_read (unit, self.skill);
  muster_unit_fields_visit (self.timing.engine, command, MUSTER_ROLE_UNIT, MUSTER_ROLE_RESOURCE,
                            FALSE, add_target, &self);
  if (self.timing.type == MUSTER_SKILL_BUILD_SELF) {
    add_work_on_unit (&self, MUSTER_USE_BUILD, muster_unit_get_name (unit), unit);
  } else if (muster_command_type_of (command, self.timing.engine) == MUSTER_COMMAND_GENERATE) {
    g_autofree char *name = muster_node_attribute (goods, "name") != NULL
                              ? muster_node_dup (goods, "name")
                              : muster_skill_dup_name (command);

    add_product (&self, name != NULL ? name : "", muster_node_child (goods, "time"), FALSE);
  }
  muster_skill_timing_clear (&self.timing);
}

static void
add_jobs_of_builders (GArray *jobs, MusterUnit *building, guint workers)
{
  const MusterFaction *faction = muster_faction_of (building);

  for (guint i = 0; faction != NULL && i < faction->units->len; i++) {
    MusterUnit *builder = g_ptr_array_index (faction->units, i);

    MUSTER_FOREACH_NAMED (command, muster_unit_get_section (builder, "commands"), "command") {
      g_autoptr (GArray) all = muster_node_child (command, "buildings") != NULL
                                 ? muster_command_list_work_times (builder, command, workers)
                                 : NULL;

      for (guint j = 0; all != NULL && j < all->len; j++) {
        MusterWorkTime job = g_array_index (all, MusterWorkTime, j);

        if (!g_str_equal (job.target, muster_unit_get_name (building)))
          continue;
        job.target = g_strdup (muster_unit_get_name (builder));
        g_array_append_val (jobs, job);
      }
    }
  }
}

const MusterNode *
muster_command_find_work_skill (MusterUnit *unit, const MusterNode *command)
{
  const MusterScope scope =
    muster_schema_find_scope (muster_unit_schema (muster_unit_get_engine (unit)), command);
  const MusterField *work = NULL;
  g_autofree char *name = NULL;

  /* Moving and stopping are the work only of a command that does nothing else. */
  MUSTER_FOREACH_FIELD (field, scope) {
    if (field->role == MUSTER_ROLE_SKILL && field->target != MUSTER_SKILL_FOG_OF_WAR &&
        (work == NULL || field->target > MUSTER_SKILL_MOVE))
      work = field;
  }
  name = work != NULL ? muster_node_dup (muster_field_find_in (work, command), "value") : NULL;
  return muster_skill_find (command, name);
}

GArray *
muster_command_list_work_times (MusterUnit *unit, const MusterNode *command, guint workers)
{
  GArray *jobs = jobs_new ();

  add_jobs_of_command (jobs, unit, command, workers);
  return jobs;
}

GArray *
muster_skill_list_work_times (MusterUnit *unit, const MusterNode *skill, guint workers)
{
  const MusterSkillType type = muster_skill_type_of (skill, muster_unit_get_engine (unit));
  g_autoptr (GPtrArray) commands = muster_unit_list_users (unit, skill);
  GArray *jobs = jobs_new ();

  if (type == MUSTER_SKILL_BE_BUILT)
    add_jobs_of_builders (jobs, unit, workers);
  for (guint i = 0; i < commands->len; i++) {
    const MusterNode *command = g_ptr_array_index (commands, i);
    if (muster_command_find_work_skill (unit, command) == skill)
      add_jobs_of_command (jobs, unit, command, workers);
  }
  return jobs;
}
