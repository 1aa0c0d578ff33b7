/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Duels and upgrades in words. */

#include "muster-describe.h"

#include <glib/gi18n.h>

/* Adds a line if @before and @after differ. Frees @label. */
static void
add_change (GStrvBuilder *lines, char *label, double before, double after)
{
  g_autofree char *owned = label;
  const int decimals = before == floor (before) && after == floor (after) ? 0 : 2;
  g_autofree char *line =
    g_strdup_printf ("%s %.*f → %.*f", owned, decimals, before, decimals, after);

  if (before != after)
    g_strv_builder_add (lines, line);
}

static char *
dup_label (const char *skill, const char *label)
{
  return skill != NULL ? g_strconcat (skill, ": ", label, NULL) : g_strdup (label);
}

static double
per_second (gint64 frames)
{
  return frames > 0 ? MUSTER_FRAMES_PER_SECOND / (double) frames : 0;
}

static void
add_unit_changes (GStrvBuilder *lines, MusterUnit *unit, const MusterEnhancements *without,
                  const MusterEnhancements *with)
{
  MusterUnitValues old = muster_unit_get_values (unit), new = old;

  muster_enhancements_apply_to_unit (without, &old);
  muster_enhancements_apply_to_unit (with, &new);
  add_change (lines, g_strdup (_ ("Hit Points")), old.max_hp, new.max_hp);
  add_change (lines, g_strdup (_ ("Hit Point Regeneration")), old.hp_regeneration,
              new.hp_regeneration);
  add_change (lines, g_strdup (_ ("Energy Points")), old.max_ep, new.max_ep);
  add_change (lines, g_strdup (_ ("Energy Regeneration")), old.ep_regeneration,
              new.ep_regeneration);
  add_change (lines, g_strdup (_ ("Armor")), old.armor, new.armor);
  add_change (lines, g_strdup (_ ("Sight")), old.sight, new.sight);
}

static void
add_skill_changes (GStrvBuilder *lines, const MusterNode *skill, const MusterSkillTiming *old,
                   const MusterSkillTiming *new)
{
  g_autofree char *name = muster_skill_dup_name (skill);

  add_change (lines, dup_label (name, _ ("Strength")), old->skill.strength, new->skill.strength);
  add_change (lines, dup_label (name, _ ("Range")), old->skill.range, new->skill.range);
  if (old->skill.type == MUSTER_SKILL_ATTACK)
    add_change (lines, dup_label (name, _ ("Damage/s")),
                muster_damage_compute (old, NULL, 1).per_second,
                muster_damage_compute (new, NULL, 1).per_second);
  if (old->skill.type == MUSTER_SKILL_MOVE)
    add_change (lines, dup_label (name, _ ("Cells/s")), per_second (old->cycle),
                per_second (new->cycle));
  else
    add_change (lines, dup_label (name, _ ("Cycle (s)")),
                (double) old->cycle / MUSTER_FRAMES_PER_SECOND,
                (double) new->cycle / MUSTER_FRAMES_PER_SECOND);
}

/* Reads the enhancements from the faction's bonuses without @upgrade, or, if @is_researched,
 * with @upgrade as the last one. */
static MusterEnhancements
read_with (MusterUnit *unit, const char *upgrade, gboolean is_researched)
{
  MusterBonuses bonuses = muster_faction_of (unit)->bonuses;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (char **name = bonuses.upgrades; name != NULL && *name != NULL; name++) {
    if (!g_str_equal (*name, upgrade))
      g_ptr_array_add (names, *name);
  }
  if (is_researched)
    g_ptr_array_add (names, (gpointer) upgrade);
  g_ptr_array_add (names, NULL);
  bonuses.upgrades = (GStrv) names->pdata;
  return muster_unit_read_enhancements (unit, &bonuses);
}

char *
muster_describe_outcome (MusterDuelOutcome outcome, const char *const names[2])
{
  g_autofree char *time = muster_format_seconds (outcome.death_frame);

  if (outcome.winner == MUSTER_WINNER_NONE)
    return g_strdup (_ ("Nobody ever dies"));
  if (outcome.winner == MUSTER_WINNER_DRAW)
    return g_strdup_printf (_ ("A draw: both die, after %s"), time);
  return g_strdup_printf (ngettext ("%s wins after %s, with %d hit point left",
                                    "%s wins after %s, with %d hit points left",
                                    (gulong) outcome.winner_hp),
                          names[outcome.winner], time, outcome.winner_hp);
}

char *
muster_describe_odds (MusterOdds odds, const char *const names[2])
{
  const guint n_draws = odds.outcomes[MUSTER_WINNER_DRAW],
              n_endless = odds.outcomes[MUSTER_WINNER_NONE];
  GString *text;

  if (odds.n_fights == 0)
    return NULL;
  text = g_string_new (NULL);
  g_string_printf (text, _ ("Of %u fights with rolled damage, %s wins %u and %s wins %u"),
                   odds.n_fights, names[0], odds.outcomes[MUSTER_WINNER_A], names[1],
                   odds.outcomes[MUSTER_WINNER_B]);
  if (n_draws > 0)
    g_string_append_printf (text, _ ("; both die in %u"), n_draws);
  if (n_endless > 0)
    g_string_append_printf (text, _ ("; nobody dies in %u"), n_endless);
  return g_string_free (text, FALSE);
}

const char *
muster_describe_duel_limits (MusterEngine engine)
{
  return engine != MUSTER_ENGINE_GAE_0_3_2
           ? _ ("Walking and other units are left out")
           : _ ("Walking and other units are left out. GAE’s rules are derived from its source");
}

char *
muster_describe_army (const MusterBattle *battle, guint side)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < battle->troops->len; i++) {
    const MusterTroop *troop = &g_array_index (battle->troops, MusterTroop, i);

    if (troop->side == side && troop->count > 0)
      g_string_append_printf (text, "%s%u × %s", text->len > 0 ? " + " : "", troop->count,
                              troop->type->name);
  }
  return g_string_free (text, FALSE);
}

char *
muster_describe_battle (MusterBattleOutcome outcome, const char *const names[2])
{
  g_autofree char *time = muster_format_seconds (MAX (outcome.frames, 0));

  if (outcome.winner == MUSTER_WINNER_NONE)
    return g_strdup (_ ("Undecided: neither army wears the other down"));
  if (outcome.winner == MUSTER_WINNER_DRAW)
    return g_strdup_printf (_ ("A draw: all die, after %s"), time);
  return g_strdup_printf (
    ngettext ("%s wins after %s, with %u survivor and %d%% of its hit points",
              "%s wins after %s, with %u survivors and %d%% of its hit points", outcome.survivors),
    names[outcome.winner], time, outcome.survivors, outcome.hp_left);
}

char *
muster_describe_battle_odds (const MusterBattleOdds *odds, const char *const names[2])
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MUSTER_N_WINNERS; i++) {
    const MusterWinner winner = (odds->likeliest + i) % MUSTER_N_WINNERS;
    g_autofree char *outcome = muster_describe_battle (odds->medians[winner], names);

    if (odds->odds.outcomes[winner] == 0)
      continue;
    if (text->len > 0)
      g_string_append_c (text, '\n');
    g_string_append_printf (text, _ ("In %u of %u fights: %s"), odds->odds.outcomes[winner],
                            odds->odds.n_fights, outcome);
  }
  if (odds->swapped.winner != odds->likeliest) {
    g_autofree char *outcome = muster_describe_battle (odds->swapped, names);

    g_string_append_c (text, '\n');
    g_string_append_printf (text, _ ("It is close. With the sides swapped: %s"), outcome);
  }
  return g_string_free (text, FALSE);
}

GStrv
muster_describe_upgrade (MusterTreeFile *upgrade, MusterUnit *unit)
{
  g_auto (MusterEnhancements) without =
    read_with (unit, muster_tree_file_get_name (upgrade), FALSE);
  g_auto (MusterEnhancements) with = read_with (unit, muster_tree_file_get_name (upgrade), TRUE);
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();

  add_unit_changes (lines, unit, &without, &with);
  MUSTER_FOREACH_NAMED (skill, muster_unit_get_section (unit, "skills"), "skill") {
    g_auto (MusterSkillTiming) old = muster_skill_timing_read_with (unit, skill, &without);
    g_auto (MusterSkillTiming) new = muster_skill_timing_read_with (unit, skill, &with);

    add_skill_changes (lines, skill, &old, &new);
  }
  return g_strv_builder_end (lines);
}
