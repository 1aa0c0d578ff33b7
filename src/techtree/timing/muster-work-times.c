/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-work-times.h"

#include "muster-tree.h"

typedef struct {
  MusterUnit *unit;
  const MusterNode *command;
  MusterSkillTiming timing;
  guint workers;
  MusterBasis basis;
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
  MusterWorkTime job = { .target = g_strdup (target),
                         .gain = gain,
                         .cycles = cycles,
                         .frames = muster_timing_total (cycles, self->timing.cycle, workers) };

  if (!muster_timing_can_afford (self->timing.energy, self->timing.cycle,
                                 (cycles + workers - 1) / workers))
    job.frames = MUSTER_NEVER;
  g_array_append_val (self->jobs, job);
}

static void
add_product (const Listing *self, const char *name, int time, gboolean is_upgrade)
{
  add_job (self, name, 0,
           muster_timing_produce_cycles (self->timing.unit.engine, time, is_upgrade));
}

static void
add_work_on_unit (const Listing *self, MusterUse use, const char *name, MusterUnitValues target)
{
  const MusterSkillValues *skill = &self->timing.skill;

  if (use == MUSTER_USE_PRODUCE && target.has_time) {
    add_product (self, name, target.time, FALSE);
  } else if (use == MUSTER_USE_BUILD) {
    add_job (self, name, muster_timing_build_gain (target.max_hp, target.time),
             muster_timing_build_cycles (target.max_hp, target.time));
  } else if (use == MUSTER_USE_REPAIR) {
    const gint64 gain = muster_timing_repair_gain (target.engine, target.max_hp, target.time,
                                                   skill->repair_amount, skill->repair_multiplier);

    add_job (self, name, gain, muster_timing_repair_cycles ((gint64) target.max_hp - 1, gain));
  }
}

static void
add_target (const Listing *self, const MusterReference *reference)
{
  const MusterEngine engine = self->timing.unit.engine;
  const MusterFaction *faction = muster_faction_of (self->unit);
  const char *name = reference->target;
  int time;

  if (reference->role == MUSTER_ROLE_UNIT) {
    MusterUnit *target = muster_faction_find_unit (faction, name);

    if (target != NULL)
      add_work_on_unit (self, reference->field->use, name,
                        muster_unit_get_values_on (target, self->basis));
  } else if (reference->field->use == MUSTER_USE_RESEARCH) {
    MusterTreeFile *upgrade =
      muster_tree_find_named (muster_tree_of (self->unit), faction, MUSTER_ROLE_UPGRADE, name);

    if (muster_product_read_time (muster_tree_file_get_root (upgrade), &time))
      add_product (self, name, time, TRUE);
  } else if (muster_node_is (muster_node_parent (reference->node), "harvested-resources")) {
    const MusterHarvestValues load = muster_harvest_values_read (self->command, engine);

    add_job (self, name, 0,
             muster_timing_harvest_cycles (engine, load.max_load, load.hits_per_unit));
  }
}

static void
add_generated_goods (const Listing *self)
{
  const MusterNode *goods = muster_node_child (self->command, "produced");
  g_autofree char *name = muster_node_attribute (goods, "name") != NULL
                            ? muster_node_dup (goods, "name")
                            : muster_skill_dup_name (self->command);
  int time;

  if (muster_product_read_time (goods, &time))
    add_product (self, name != NULL ? name : "", time, FALSE);
}

static void
add_jobs_of_command (GArray *jobs, MusterUnit *unit, const MusterNode *command, guint workers,
                     MusterBasis basis)
{
  const MusterSchema schema = muster_model_get_schema (MUSTER_MODEL (unit));
  const MusterNode *skill = muster_command_find_work_skill (unit, command);
  Listing self = {
    .unit = unit, .command = command, .workers = MAX (workers, 1), .basis = basis, .jobs = jobs
  };
  g_autoptr (GPtrArray) references = NULL;

  if (skill == NULL || muster_tree_of (unit) == NULL)
    return;
  self.timing = muster_skill_timing_read (unit, skill, basis);
  references =
    muster_references_list_within (muster_references_of (command->index, schema), command);
  for (guint i = 0; i < references->len; i++) {
    const MusterReference *reference = g_ptr_array_index (references, i);

    if (reference->is_read)
      add_target (&self, reference);
  }

  if (self.timing.skill.type == MUSTER_SKILL_BUILD_SELF)
    add_work_on_unit (&self, MUSTER_USE_BUILD, muster_unit_get_name (unit), self.timing.unit);
  else if (muster_command_type_of (command, schema.dialect) == MUSTER_COMMAND_GENERATE)
    add_generated_goods (&self);
  muster_skill_timing_clear (&self.timing);
}

static void
add_jobs_of_builders (GArray *jobs, MusterUnit *building, guint workers, MusterBasis basis)
{
  const MusterFaction *faction = muster_faction_of (building);

  for (guint i = 0; faction != NULL && i < faction->units->len; i++) {
    MusterUnit *builder = g_ptr_array_index (faction->units, i);

    MUSTER_FOREACH_NAMED (command, muster_unit_get_section (builder, "commands"), "command") {
      g_autoptr (GArray) all = muster_node_child (command, "buildings") != NULL
                                 ? muster_command_list_work_times (builder, command, workers, basis)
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

  /* A move or stop skill is the command's work skill only if it has no skill of another type. */
  MUSTER_FOREACH_FIELD (field, scope) {
    if (field->role == MUSTER_ROLE_SKILL && field->wanted_type != MUSTER_SKILL_FOG_OF_WAR &&
        (work == NULL || field->wanted_type > MUSTER_SKILL_MOVE))
      work = field;
  }
  name = work != NULL ? muster_node_dup (muster_field_find_in (work, command), "value") : NULL;
  return muster_skill_find (command, name);
}

GArray *
muster_command_list_work_times (MusterUnit *unit, const MusterNode *command, guint workers,
                                MusterBasis basis)
{
  GArray *jobs = jobs_new ();

  add_jobs_of_command (jobs, unit, command, workers, basis);
  return jobs;
}

GArray *
muster_skill_list_work_times (MusterUnit *unit, const MusterNode *skill, guint workers,
                              MusterBasis basis)
{
  const MusterSkillType type = muster_skill_type_of (skill, muster_unit_get_engine (unit));
  g_autoptr (GPtrArray) commands = muster_unit_list_users (unit, skill);
  GArray *jobs = jobs_new ();

  if (type == MUSTER_SKILL_BE_BUILT)
    add_jobs_of_builders (jobs, unit, workers, basis);
  for (guint i = 0; i < commands->len; i++) {
    const MusterNode *command = g_ptr_array_index (commands, i);
    if (muster_command_find_work_skill (unit, command) == skill)
      add_jobs_of_command (jobs, unit, command, workers, basis);
  }
  return jobs;
}
