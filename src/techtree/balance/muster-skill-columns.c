/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-skill-columns.h"

#include <glib/gi18n.h>

#include "muster-work-times.h"

typedef enum {
  SPEED,
  ANIM_SPEED,
  EP_COST,
  STRENGTH,
  VARIANCE,
  RANGE,
  CYCLE,
  ANIMATION,
  PACE,
  DIAGONAL_PACE,
  HIT,
  SOUND,
  DAMAGE,
  ENERGY,
  JOB,
  N_FIGURES
} Figure;

static const struct {
  const char *label;
  const char *key;
} figures[N_FIGURES] = {
  [SPEED] = { N_ ("Speed"), "speed" },
  [ANIM_SPEED] = { N_ ("Animation Speed"), "anim-speed" },
  [EP_COST] = { N_ ("Energy Cost"), "ep-cost" },
  [STRENGTH] = { N_ ("Strength"), "attack-strenght" },
  [VARIANCE] = { N_ ("Variance"), "attack-var" },
  [RANGE] = { N_ ("Range"), "attack-range" },
  [CYCLE] = { N_ ("Cycle (s)") },
  [ANIMATION] = { N_ ("Animation (s)") },
  [PACE] = { N_ ("Cells/s") },
  [DIAGONAL_PACE] = { N_ ("Diagonal Cells/s") },
  [HIT] = { N_ ("Hit (s)") },
  [SOUND] = { N_ ("Sound (s)") },
  [DAMAGE] = { N_ ("Damage/s") },
  [ENERGY] = { N_ ("Energy/s") },
  [JOB] = { N_ ("Longest Job (s)") },
};

static double
find_first_event (const MusterSkillTiming *timing, gboolean blow)
{
  double first = NAN;

  for (guint i = 0; i < timing->skill.events->len; i++) {
    const MusterEvent *event = &g_array_index (timing->skill.events, MusterEvent, i);

    if (blow ? muster_event_is_blow (event) : event->kind == MUSTER_EVENT_SOUND)
      first = fmin (first, muster_column_seconds (event->frame));
  }
  return first;
}

static double
find_longest_job (MusterUnit *unit, const MusterNode *skill, MusterBasis basis)
{
  g_autoptr (GArray) jobs = muster_skill_list_work_times (unit, skill, 1, basis);
  double longest = NAN;

  for (guint i = 0; i < jobs->len; i++)
    longest =
      fmax (longest, muster_column_seconds (g_array_index (jobs, MusterWorkTime, i).frames));
  return longest;
}

static double
compute (const MusterColumn *column, MusterElement *row, MusterBasis basis)
{
  MusterUnit *unit = muster_row_get_unit (row);
  g_auto (MusterSkillTiming) timing =
    muster_skill_timing_read (unit, muster_element_get_node (row), basis);
  const gboolean moves = timing.skill.type == MUSTER_SKILL_MOVE;

  switch ((Figure) column->figure) {
  case SPEED:
    return timing.skill.speed;
  case ANIM_SPEED:
    return timing.skill.anim_speed;
  case EP_COST:
    return timing.skill.ep_cost;
  case STRENGTH:
    return timing.skill.strength;
  case VARIANCE:
    return timing.skill.variance;
  case RANGE:
    return timing.skill.range;
  case CYCLE:
    return muster_column_seconds (timing.cycle);
  case ANIMATION:
    return muster_column_seconds (timing.animation);
  case PACE:
    return moves ? 1 / muster_column_seconds (timing.cycle) : NAN;
  case DIAGONAL_PACE:
    return moves ? 1 / muster_column_seconds (timing.diagonal) : NAN;
  case HIT:
    return find_first_event (&timing, TRUE);
  case SOUND:
    return find_first_event (&timing, FALSE);
  case DAMAGE:
    return timing.skill.type == MUSTER_SKILL_ATTACK
             ? muster_damage_compute (&timing, NULL, 1).per_second
             : NAN;
  case ENERGY:
    return timing.energy.cost != 0 ? timing.energy.cost / muster_column_seconds (timing.cycle)
                                   : NAN;
  default:
    return find_longest_job (unit, muster_element_get_node (row), basis);
  }
}

static MusterCellPlace
find_place (const MusterColumn *column, MusterElement *row)
{
  return muster_cell_place (row, muster_element_get_node (row), column->key);
}

static char *
dup_skill_name (MusterElement *row)
{
  return muster_skill_dup_name (muster_element_get_node (row));
}

static char *
dup_type (MusterElement *row)
{
  return muster_key_read (muster_model_get_schema (muster_element_get_model (row)),
                          muster_element_get_node (row), "type");
}

GPtrArray *
muster_list_skill_columns (void)
{
  GPtrArray *columns = muster_columns_new ();

  muster_columns_add (columns, _ ("Skill"),
                      (MusterColumn){ .kind = MUSTER_COLUMN_NAME, .dup_name = dup_skill_name });
  muster_columns_add (
    columns, _ ("Type"),
    (MusterColumn){ .kind = MUSTER_COLUMN_TEXT, .leads = TRUE, .dup_name = dup_type });
  for (Figure figure = 0; figure < N_FIGURES; figure++)
    muster_columns_add (
      columns, _ (figures[figure].label),
      (MusterColumn){ .kind = MUSTER_COLUMN_NUMBER,
                      .leads = figure == DAMAGE,
                      .figure = figure,
                      .key = figures[figure].key,
                      .find_place = figures[figure].key != NULL ? find_place : NULL,
                      .compute = compute });
  return columns;
}
