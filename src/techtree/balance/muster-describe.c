/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Says what single numbers mean in play. Whole skills are summed up in muster-summary.c. */

#include "muster-describe.h"

#include <glib/gi18n.h>

#include "muster-value.h"

static double
per_second (double amount, gint64 frames)
{
  return frames > 0 ? amount * MUSTER_FRAMES_PER_SECOND / (double) frames : 0;
}

static char *
describe_event (MusterUnit *unit, const MusterNode *skill, const MusterSkillTiming *timing,
                const MusterTarget *target)
{
  g_autofree char *time = NULL;
  g_autofree char *text = muster_node_dup (target->node, target->attribute);
  gint64 frame;
  double fraction = 0;

  muster_parse_float (text, &fraction);
  frame = muster_timing_event (timing->unit.engine, timing->skill.anim_speed, fraction,
                               MUSTER_TRIGGER_PLAIN);
  for (guint i = 0; i < timing->skill.events->len; i++) {
    const MusterEvent *event = &g_array_index (timing->skill.events, MusterEvent, i);
    const MusterTarget other =
      muster_key_resolve (muster_unit_schema (timing->unit.engine), skill, event->key);

    if (other.node == target->node && other.field == target->field)
      frame = event->frame;
  }
  time = muster_format_frames (frame);
  return frame == MUSTER_NEVER ? g_steal_pointer (&time) : g_strdup_printf (_ ("at %s"), time);
}

static char *
describe_in_skill (MusterUnit *unit, const MusterNode *skill, const MusterTarget *target,
                   double value, MusterBasis basis)
{
  g_auto (MusterSkillTiming) timing = muster_skill_timing_read (unit, skill, basis);
  g_autofree char *time = muster_format_seconds (
    target->field->role == MUSTER_ROLE_ANIM_SPEED ? timing.animation : timing.cycle);
  const int strength = timing.skill.strength;
  /* The engine keeps only 64ths of the multiplier. */
  const int repair_64ths = timing.skill.repair_multiplier / 64;

  switch (target->field->role) {
  case MUSTER_ROLE_SPEED:
    if (timing.cycle == MUSTER_NEVER)
      return g_strdup (_ ("never ends"));
    if (timing.skill.type == MUSTER_SKILL_MOVE)
      return g_strdup_printf (_ ("%.2f cells a second"), per_second (1, timing.cycle));
    return g_strdup_printf (_ ("%s a cycle"), time);
  case MUSTER_ROLE_ANIM_SPEED:
    if (timing.skill.is_progress_bound)
      return g_strdup (_ ("follows the progress"));
    if (timing.animation == 0 && timing.event_period > 0)
      return g_strdup (_ ("faster than a frame"));
    if (timing.animation <= 0)
      return g_strdup (_ ("frozen"));
    return g_strdup_printf (
      timing.skill.type == MUSTER_SKILL_ATTACK ? _ ("a hit every %s") : _ ("%s a cycle"), time);
  case MUSTER_ROLE_START_TIME:
    return describe_event (unit, skill, &timing, target);
  case MUSTER_ROLE_EP_COST:
    return value == 0
             ? g_strdup (_ ("free"))
             : g_strdup_printf (_ ("%.1f a second, against %d regained"),
                                per_second (value, timing.cycle), timing.energy.regeneration);
  case MUSTER_ROLE_STRENGTH:
    return g_strdup_printf (_ ("%.0f damage a second"),
                            muster_damage_compute (&timing, NULL, 1).per_second);
  case MUSTER_ROLE_VARIANCE:
    return g_strdup_printf (_ ("%.0f to %.0f a hit"), strength - value, strength + value);
  case MUSTER_ROLE_REPAIR:
    return value == 0 ? g_strdup (_ ("depends on the target"))
                      : g_strdup_printf (_ ("%.1f hit points a second"),
                                         per_second (value * repair_64ths / 64, timing.cycle));
  default:
    return NULL;
  }
}

static char *
describe_load (MusterUnit *unit, const MusterNode *command, MusterBasis basis)
{
  const MusterEngine engine = muster_unit_get_engine (unit);
  const MusterNode *skill = muster_command_find_work_skill (unit, command);
  const MusterHarvestValues load = muster_harvest_values_read (command, engine);
  const gint64 cycles = muster_timing_harvest_cycles (engine, load.max_load, load.hits_per_unit);
  g_auto (MusterSkillTiming) timing = muster_skill_timing_read (unit, skill, basis);
  g_autofree char *time = muster_format_seconds (muster_timing_total (cycles, timing.cycle, 1));

  return skill != NULL ? g_strdup_printf (_ ("%s for a full load"), time) : NULL;
}

static char *
describe_amount (MusterTreeFile *file, MusterRole role, double value)
{
  const gulong count = (gulong) MIN (ABS (value), G_MAXINT);

  switch (role) {
  case MUSTER_ROLE_TIME:
    return g_strdup_printf (_ ("%d cycles to produce"),
                            (int) muster_timing_produce_cycles (
                              muster_tree_file_get_asset_base (file).engine, (int) value,
                              muster_tree_file_get_kind (file) == MUSTER_TREE_FILE_UPGRADE));
  case MUSTER_ROLE_REGENERATION:
    return g_strdup_printf (_ ("%g a minute"), value * 60);
  case MUSTER_ROLE_ARMOR:
    return g_strdup_printf (_ ("%g off each hit"), value);
  case MUSTER_ROLE_CELLS:
    return g_strdup_printf (ngettext ("%g cell", "%g cells", count), value);
  case MUSTER_ROLE_HP:
    return g_strdup_printf (ngettext ("%g hit point", "%g hit points", count), value);
  case MUSTER_ROLE_EP:
    return g_strdup_printf (ngettext ("%g energy point", "%g energy points", count), value);
  case MUSTER_ROLE_UNITS:
    return g_strdup_printf (ngettext ("%g unit", "%g units", count), value);
  case MUSTER_ROLE_PERCENT:
    return g_strdup_printf ("%g %%", value);
  case MUSTER_ROLE_SECONDS:
    return muster_format_frames ((gint64) (value * MUSTER_FRAMES_PER_SECOND));
  case MUSTER_ROLE_FRAMES:
    return muster_format_frames ((gint64) value);
  case MUSTER_ROLE_FACTOR:
    return g_strdup_printf (_ ("acts as ×%g"), (double) (gint64) (value * 64) / 64);
  default:
    return NULL;
  }
}

/* Returns @value, the number at @target, with the faction's bonuses applied. */
static double
get_upgraded_amount (MusterTreeFile *file, const MusterTarget *target, double value)
{
  const MusterNode *parent = muster_node_parent (target->node);
  const gboolean is_regeneration = g_str_equal (target->attribute, "regeneration");
  MusterUnitValues unit;

  if (muster_node_is (target->node, "attack-range") && muster_node_is (parent, "skill")) {
    g_auto (MusterSkillTiming) timing =
      muster_skill_timing_read (MUSTER_UNIT (file), parent, MUSTER_UPGRADED);

    return timing.skill.range;
  }
  if (!muster_node_is (parent, "parameters") ||
      !(is_regeneration || g_str_equal (target->attribute, "value")))
    return value;
  unit = muster_unit_get_values_on (MUSTER_UNIT (file), MUSTER_UPGRADED);
  if (muster_node_is (target->node, "max-hp"))
    return is_regeneration ? unit.hp_regeneration : unit.max_hp;
  if (muster_node_is (target->node, "max-ep"))
    return is_regeneration ? unit.ep_regeneration : unit.max_ep;
  if (muster_node_is (target->node, "armor"))
    return unit.armor;
  return muster_node_is (target->node, "sight") ? unit.sight : value;
}

static char *
describe_value_on (MusterTreeFile *file, const MusterTarget *target, double value,
                   MusterBasis basis)
{
  const MusterNode *near = target->node != NULL ? target->node : target->parent;
  const MusterNode *skill = muster_node_enclosing (near, "skill");
  const MusterRole role = target->field->role;

  if (muster_role_traits[role].needs_skill)
    return skill != NULL ? describe_in_skill (MUSTER_UNIT (file), skill, target, value, basis)
                         : NULL;
  if (role == MUSTER_ROLE_LOAD)
    return describe_load (MUSTER_UNIT (file), muster_node_enclosing (near, "command"), basis);
  return describe_amount (
    file, role, basis == MUSTER_UPGRADED ? get_upgraded_amount (file, target, value) : value);
}

static char *
describe_skill_on (MusterUnit *unit, const MusterNode *skill, MusterBasis basis)
{
  g_auto (MusterSkillTiming) timing = muster_skill_timing_read (unit, skill, basis);

  if (timing.skill.type == MUSTER_SKILL_MOVE)
    return g_strdup_printf (_ ("%.1f cells/s"), per_second (1, timing.cycle));
  if (timing.skill.type == MUSTER_SKILL_ATTACK)
    return g_strdup_printf (_ ("%.0f damage/s"),
                            muster_damage_compute (&timing, NULL, 1).per_second);
  return muster_format_seconds (timing.skill.type == MUSTER_SKILL_DIE ? timing.animation
                                                                      : timing.cycle);
}

/* Returns: (transfer full): the words of @base from the first to the last that differs from
 * @upgraded, or all of @base if the two cannot be compared word by word. */
static char *
dup_difference (const char *upgraded, const char *base)
{
  g_auto (GStrv) new = g_strsplit (upgraded, " ", -1);
  g_auto (GStrv) old = g_strsplit (base, " ", -1);
  guint first = 0, end = g_strv_length (old);

  if (g_strv_length (new) != end || strchr (base, '(') != NULL)
    return g_strdup (base);
  while (first < end && g_str_equal (new[first], old[first]))
    first++;
  while (end > first && g_str_equal (new[end - 1], old[end - 1]))
    g_clear_pointer (&old[--end], g_free);
  return g_strjoinv (" ", old + first);
}

char *
muster_join_with_base (char *upgraded, char *base)
{
  g_autofree char *new = upgraded;
  g_autofree char *old = base;
  g_autofree char *difference = NULL;

  if (new == NULL || old == NULL || g_str_equal (new, old))
    return g_steal_pointer (&new);
  difference = dup_difference (new, old);
  /* Translators: a figure with upgrades, and the same without them. */
  return g_strdup_printf (_ ("%s [base %s]"), new, difference);
}

char *
muster_format_seconds (gint64 frames)
{
  const double seconds = (double) frames / MUSTER_FRAMES_PER_SECOND;

  if (frames == MUSTER_NEVER)
    return g_strdup (_ ("never"));
  return g_strdup_printf (_ ("%.*f s"), seconds < 10 && frames % 4 != 0 ? 2 : 1, seconds);
}

char *
muster_format_clock (gint64 frames)
{
  const gint64 seconds = (frames + MUSTER_FRAMES_PER_SECOND / 2) / MUSTER_FRAMES_PER_SECOND;

  if (frames == MUSTER_NEVER)
    return g_strdup (_ ("never"));
  return g_strdup_printf ("%" G_GINT64_FORMAT ":%02d", seconds / 60, (int) (seconds % 60));
}

char *
muster_format_frames (gint64 frames)
{
  g_autofree char *seconds = muster_format_seconds (frames);

  return frames == MUSTER_NEVER
           ? g_steal_pointer (&seconds)
           : g_strdup_printf (ngettext ("%s (%ld frame)", "%s (%ld frames)", (gulong) frames),
                              seconds, (long) frames);
}

char *
muster_describe_value (MusterTreeFile *file, const MusterTarget *target)
{
  g_autofree char *text = muster_node_dup (target->node, target->attribute);
  double value;

  if (!muster_role_traits[target->field->role].is_amount ||
      !muster_parse_float (text != NULL ? text : target->field->default_value, &value) ||
      !(ABS (value) <= G_MAXINT))
    return NULL;
  if (!MUSTER_IS_UNIT (file) || !muster_unit_has_bonuses (MUSTER_UNIT (file)))
    return describe_value_on (file, target, value, MUSTER_AS_WRITTEN);
  return muster_join_with_base (describe_value_on (file, target, value, MUSTER_UPGRADED),
                                describe_value_on (file, target, value, MUSTER_AS_WRITTEN));
}

char *
muster_describe_skill (MusterUnit *unit, const MusterNode *skill)
{
  return muster_join_with_base (
    describe_skill_on (unit, skill, MUSTER_UPGRADED),
    muster_unit_has_bonuses (unit) ? describe_skill_on (unit, skill, MUSTER_AS_WRITTEN) : NULL);
}

void
muster_add_labeled (GStrvBuilder *lines, const char *label, char *value)
{
  g_strv_builder_add_many (lines, label, value, NULL);
  g_free (value);
}
