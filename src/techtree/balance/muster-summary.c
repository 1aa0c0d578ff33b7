/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file puts the timing of a whole skill into words. */

#include "muster-describe.h"

#include <glib/gi18n.h>

static char *
format_pace (gint64 frames)
{
  return frames <= 0
           ? muster_format_frames (MUSTER_NEVER)
           : g_strdup_printf (_ ("%.2f cells a second (%ld frames each)"),
                              (double) MUSTER_FRAMES_PER_SECOND / (double) frames, (long) frames);
}

static void
add_jobs (GStrvBuilder *lines, const GArray *jobs, MusterSkillType type)
{
  for (guint i = 0; i < jobs->len; i++) {
    const MusterWorkTime *job = &g_array_index (jobs, MusterWorkTime, i);
    g_autofree char *time = muster_format_seconds (job->frames);
    g_autofree char *label = type == MUSTER_SKILL_BE_BUILT
                               ? g_strdup_printf (_ ("Built by %s"), job->target)
                               : g_strdup (job->target);

    if (type == MUSTER_SKILL_HARVEST)
      muster_add_labeled (lines, label, g_strdup_printf (_ ("%s for a full load"), time));
    else if (job->gain > 0)
      muster_add_labeled (
        lines, label,
        g_strdup_printf (_ ("%s, at %ld hit points a cycle"), time, (long) job->gain));
    else if (job->cycles > 0)
      muster_add_labeled (
        lines, label,
        g_strdup_printf (_ ("%s, for %ld production points"), time, (long) job->cycles));
    else
      muster_add_labeled (lines, label, g_steal_pointer (&time));
  }
}

static char *
format_damage (MusterDamage damage)
{
  return damage.reaches
           ? g_strdup_printf (_ ("%.1f a hit, %.1f a second"), damage.mean, damage.per_second)
           : g_strdup (_ ("cannot hit that unit’s field"));
}

static void
add_flights (GStrvBuilder *lines, const MusterDuel *duel)
{
  const GArray *events = duel->sides[0].attack->timing.skill.events;

  for (guint i = 0; i < events->len; i++) {
    const MusterEvent *event = &g_array_index (events, MusterEvent, i);
    const gint64 frames =
      muster_blow_count_flight (event, &duel->sides[0].placed, &duel->sides[1].placed);

    if (event->has_trajectory)
      muster_add_labeled (lines, _ ("Flight"),
                          frames == MUSTER_NEVER ? g_strdup (_ ("never hits at this distance"))
                                                 : muster_format_frames (frames));
  }
}

/* The time to kill is that of a duel in which the target only stands there. */
static void
add_target (GStrvBuilder *lines, MusterUnit *unit, const MusterNode *skill, MusterScenario scenario,
            MusterBasis basis)
{
  const char *const names[] = { muster_unit_get_name (unit),
                                muster_unit_get_name (scenario.target) };
  g_autoptr (MusterMultipliers) multipliers = muster_multipliers_read (muster_tree_of (unit));
  g_autoptr (MusterUnitType) own = muster_unit_type_read (unit, basis);
  g_autoptr (MusterUnitType) other = muster_unit_type_read (scenario.target, basis);
  const MusterSkillSpec *const attacks[] = { muster_unit_type_find_skill_at (own, skill->start),
                                             NULL };
  const MusterDuel duel = muster_duel_arrange (own, other, attacks, multipliers, scenario.distance);
  const MusterSkillSpec *attack = duel.sides[0].attack;
  g_autofree char *against = g_strdup_printf (_ ("Against %s"), names[1]);
  const MusterOdds odds = muster_duel_get_odds (&duel);
  MusterDuel practice;
  MusterDuelOutcome outcome;

  if (attack == NULL) {
    muster_add_labeled (lines, against, format_damage ((MusterDamage){ .reaches = FALSE }));
    return;
  }
  practice = muster_duel_arrange (own, other, attacks, multipliers,
                                  scenario.distance > 0 ? scenario.distance
                                                        : MAX (attack->timing.skill.range, 1));
  practice.sides[1].attack = NULL;
  outcome = muster_duel_fight (&practice, (MusterDuelOptions){ .ignores_range = TRUE });
  add_flights (lines, &practice);
  muster_add_labeled (
    lines, against,
    format_damage (muster_damage_compute (
      &attack->timing, &other->values,
      muster_multipliers_get (multipliers, attack->base.attack_type, other->values.armor_type))));
  muster_add_labeled (
    lines, _ ("Time to Kill"),
    muster_format_frames (outcome.winner == MUSTER_WINNER_A ? outcome.death_frame : MUSTER_NEVER));
  muster_add_labeled (
    lines, _ ("Duel"),
    muster_describe_outcome (muster_duel_fight (&duel, (MusterDuelOptions){ 0 }), names));
  if (odds.n_fights > 0)
    muster_add_labeled (lines, _ ("Odds"), muster_describe_odds (odds, names));
  muster_add_labeled (lines, _ ("Note"),
                      g_strdup (muster_describe_duel_limits (own->values.engine)));
}

static void
add_stop (GStrvBuilder *lines, MusterUnit *unit, const MusterNode *skill, gint64 cycle)
{
  g_autofree char *time = muster_format_seconds (cycle);
  g_autofree char *name = muster_skill_dup_name (skill);
  g_autoptr (GPtrArray) commands = muster_unit_list_users (unit, skill);

  muster_add_labeled (lines, _ ("Reaction Time"), g_strdup_printf (_ ("up to %s"), time));
  for (guint i = 0; i < commands->len; i++) {
    const MusterNode *command = g_ptr_array_index (commands, i);
    if (muster_node_has_value (muster_node_child (command, "stop-loaded-skill"), "value", name)) {
      muster_add_labeled (lines, _ ("Pause When Loaded"), muster_format_frames (cycle));
      break;
    }
  }
}

static void
add_transport (GStrvBuilder *lines, const MusterNode *skill, const MusterSkillTiming *timing,
               guint count)
{
  const MusterEngine engine = timing->unit.engine;
  const double range = muster_carrier_get_range (&timing->unit, &timing->skill);
  g_auto (MusterSkillValues) first = muster_skill_values_read (
    muster_skill_find_of_type (skill, MUSTER_SKILL_UNLOAD, engine), engine);

  /* The speed of the unit's first unload skill applies to all of its unload skills. */
  if (timing->skill.type == MUSTER_SKILL_LOAD)
    muster_add_labeled (lines, _ ("Time to Board"),
                        muster_format_frames (muster_timing_total (
                          muster_timing_load_cycles (count).last_moves, timing->cycle, 1)));
  else
    muster_add_labeled (
      lines, _ ("Time to Release"),
      muster_format_frames (muster_timing_total (muster_timing_unload_cycles (count).last_moves,
                                                 muster_timing_cycle (engine, first.speed), 1)));
  muster_add_labeled (
    lines, _ ("Range"),
    g_strdup_printf (ngettext ("%g cell", "%g cells", (gulong) fabs (range)), range));
}

static void
add_death (GStrvBuilder *lines, const MusterSkillTiming *timing)
{
  const char *after = timing->unit.engine == MUSTER_ENGINE_MEGAGLEST
                        ? _ ("the corpse stays for about 25 s")
                        : _ ("the corpse stays for 19 to 31 s, and fades at the end");

  muster_add_labeled (
    lines, _ ("Afterwards"),
    g_strdup (timing->skill.fades ? _ ("gone: it fades during the animation") : after));
}

static void
add_energy (GStrvBuilder *lines, const MusterSkillTiming *timing)
{
  const double use = timing->cycle > 0 ? (double) timing->energy.cost * MUSTER_FRAMES_PER_SECOND /
                                           (double) timing->cycle
                                       : 0;

  if (timing->energy.cost != 0)
    muster_add_labeled (lines, _ ("Energy"),
                        g_strdup_printf (use <= timing->energy.regeneration &&
                                             timing->energy.cost <= timing->energy.maximum
                                           ? _ ("%.1f a second against %d: it lasts")
                                           : _ ("%.1f a second against %d: it runs out"),
                                         use, timing->energy.regeneration));
}

static void
add_skill (GStrvBuilder *lines, MusterUnit *unit, const MusterNode *skill, MusterScenario scenario,
           MusterBasis basis)
{
  g_auto (MusterSkillTiming) timing = muster_skill_timing_read (unit, skill, basis);
  g_autoptr (GArray) jobs = muster_skill_list_work_times (unit, skill, 1, basis);

  if (timing.skill.type == MUSTER_SKILL_MOVE) {
    muster_add_labeled (lines, _ ("Straight"), format_pace (timing.cycle));
    muster_add_labeled (lines, _ ("Diagonal"), format_pace (timing.diagonal));
  } else {
    muster_add_labeled (lines, _ ("Skill Cycle"), muster_format_frames (timing.cycle));
  }
  muster_add_labeled (lines, _ ("Animation Cycle"),
                      timing.skill.is_progress_bound ? g_strdup (_ ("follows the progress"))
                                                     : muster_format_frames (timing.animation));
  for (guint i = 0; i < timing.skill.events->len; i++)
    muster_add_labeled (
      lines, muster_event_get_label (g_array_index (timing.skill.events, MusterEvent, i).kind),
      muster_format_frames (g_array_index (timing.skill.events, MusterEvent, i).frame));
  add_energy (lines, &timing);
  if (timing.skill.type == MUSTER_SKILL_STOP)
    add_stop (lines, unit, skill, timing.cycle);
  else if (timing.skill.type == MUSTER_SKILL_ATTACK)
    muster_add_labeled (lines, _ ("Damage"),
                        format_damage (muster_damage_compute (&timing, NULL, 1)));
  else if (timing.skill.type == MUSTER_SKILL_LOAD || timing.skill.type == MUSTER_SKILL_UNLOAD)
    add_transport (lines, skill, &timing, MAX (scenario.count, 1));
  else if (timing.skill.type == MUSTER_SKILL_DIE)
    add_death (lines, &timing);
  if (timing.skill.type == MUSTER_SKILL_ATTACK && scenario.target != NULL)
    add_target (lines, unit, skill, scenario, basis);
  add_jobs (lines, jobs, timing.skill.type);
}

static GStrv
summarize_on (MusterUnit *unit, const MusterNode *skill, MusterScenario scenario, MusterBasis basis)
{
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();

  if (muster_node_is (skill, "skill"))
    add_skill (lines, unit, skill, scenario, basis);
  return g_strv_builder_end (lines);
}

GStrv
muster_summarize (MusterUnit *unit, const MusterNode *node, MusterScenario scenario)
{
  const MusterNode *skill =
    muster_node_is (node, "command") ? muster_command_find_work_skill (unit, node) : node;
  const gboolean has_base = muster_unit_has_bonuses (unit) ||
                            (scenario.target != NULL && muster_unit_has_bonuses (scenario.target));
  g_auto (GStrv) base = has_base ? summarize_on (unit, skill, scenario, MUSTER_AS_WRITTEN) : NULL;
  GStrv lines = summarize_on (unit, skill, scenario, MUSTER_UPGRADED);

  for (guint i = 0; base != NULL && lines[i] != NULL && g_strcmp0 (lines[i], base[i]) == 0; i += 2)
    lines[i + 1] = muster_join_with_base (lines[i + 1], g_strdup (base[i + 1]));
  return lines;
}
