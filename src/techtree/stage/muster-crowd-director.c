/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-crowd-director.h"

#include <glib/gi18n.h>

#include "muster-compare.h"
#include "muster-describe.h"

static MusterPlay *
new_play (MusterPlayKind kind, MusterUnit *unit)
{
  MusterPlay *play = muster_play_new (kind, unit);

  play->skill = muster_unit_type_find_skill (muster_play_get_unit_type (play), MUSTER_SKILL_STOP);
  return play;
}

/* Returns: (transfer full): the names of the two armies, which differ even if the armies do not. */
static GStrv
name_armies (const MusterBattle *battle)
{
  g_autofree char *first = muster_describe_army (battle, 0);
  g_autofree char *second = muster_describe_army (battle, 1);
  const gboolean is_plain = battle->troops->len == 2 && !g_str_equal (first, second);

  return g_strdupv ((char *[]){ is_plain ? first : _ ("The first army"),
                                is_plain ? second : _ ("The second army"), NULL });
}

static void
tally_survivors (MusterPlay *play, const MusterTroop *troop)
{
  g_autoptr (GArray) deaths = g_array_new (FALSE, FALSE, sizeof (gint64));
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (MusterSample));

  for (guint i = 0; i < play->script->actors->len; i++) {
    const MusterScriptActor *actor = muster_play_get_actor (play, (int) i);

    if (actor->type == troop->type && actor->death != MUSTER_NEVER)
      g_array_append_val (deaths, actor->death);
  }
  g_array_sort (deaths, muster_compare_int64);
  muster_samples_set (samples, 0, troop->count);
  for (guint i = 0; i < deaths->len; i++)
    muster_samples_set (samples, g_array_index (deaths, gint64, i), troop->count - i - 1);
  muster_play_add_tally (play, troop->type->name, troop->side, samples);
}

MusterPlay *
muster_direct_battle (MusterArmies *armies)
{
  MusterPlay *play = new_play (
    MUSTER_PLAYS_BATTLE, g_array_index (muster_armies_get_levies (armies), MusterLevy, 0).unit);
  g_autoptr (GError) error = NULL;

  play->battle = muster_armies_make_battle (armies, &error);
  if (error != NULL) {
    g_autoptr (MusterMatch) match = muster_battle_begin (play->battle, NULL, play->script);

    muster_match_advance (match, 1);
    play->problem = g_strdup (error->message);
  } else {
    g_auto (GStrv) names = name_armies (play->battle);
    const MusterBattleOutcome outcome = muster_battle_fight (play->battle, NULL, play->script);

    play->end = outcome.frames;
    play->verdict = muster_describe_battle (outcome, (const char *const *) names);
  }
  for (guint i = 0; i < play->battle->troops->len; i++) {
    const MusterTroop *troop = &g_array_index (play->battle->troops, MusterTroop, i);

    g_ptr_array_add (play->files, g_object_ref (troop->type->source));
    if (troop->count > 0)
      tally_survivors (play, troop);
  }
  return play;
}

void
muster_play_note_odds (MusterPlay *play, const MusterBattleOdds *odds)
{
  g_auto (GStrv) names = name_armies (play->battle);
  g_autofree char *text = muster_describe_battle_odds (odds, (const char *const *) names);

  muster_play_note (play, "%s", text);
}

static char *
judge_opening (const MusterPlay *play, MusterAgenda *agenda)
{
  const MusterProspect *best = muster_agenda_get_best (agenda);
  const char *goal = muster_agenda_get_goal (agenda);
  g_autofree char *best_time = best != NULL ? muster_format_clock (best->earliest) : g_strdup ("…");
  g_autofree char *time = NULL;

  for (guint i = 0; i < play->steps->len && time == NULL; i++) {
    const MusterOpeningStep *step = &g_array_index (play->steps, MusterOpeningStep, i);

    if (g_str_equal (muster_catalog_get_item (play->catalog, step->item)->name, goal))
      time = muster_format_clock (step->finished);
  }
  if (!muster_agenda_is_edited (agenda) && best != NULL && best->earliest == 0)
    return g_strdup_printf (_ ("The player starts with %s"), goal);
  if (!muster_agenda_has_goal (agenda, play->catalog))
    return g_strdup_printf (_ ("The faction no longer has %s"), goal);
  if (!muster_agenda_is_edited (agenda))
    return g_strdup_printf (_ ("%s at %s, by the best opening found"), goal, best_time);
  if (time == NULL)
    return g_strdup_printf (_ ("No step makes %s. The best opening found has it at %s"), goal,
                            best_time);
  return g_strdup_printf (_ ("%s at %s with your steps, and at %s with the best found"), goal, time,
                          best_time);
}

static void
play_steps (MusterPlay *play)
{
  g_autoptr (MusterCamp) camp = muster_camp_new_plain (play->catalog);
  g_autoptr (GPtrArray) stock = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  const MusterOpeningEnd end = muster_opening_play (
    play->catalog, play->steps,
    (MusterOpeningOptions){
      .camp = camp, .end = MUSTER_LONGEST_OPENING, .script = play->script, .stock_record = stock });

  play->end = end.frame;
  if (end.frame == MUSTER_NEVER)
    play->problem = muster_opening_explain (play->catalog, play->steps, end);
  for (guint r = 0; r < stock->len; r++) {
    GArray *samples = g_ptr_array_index (stock, r);

    if (samples->len > 1 || g_array_index (samples, MusterSample, 0).value != 0)
      muster_play_add_tally (play, muster_catalog_get_resource (play->catalog, r)->name, 0,
                             g_array_ref (samples));
  }
}

MusterPlay *
muster_direct_opening (MusterAgenda *agenda)
{
  const MusterFaction *faction = muster_agenda_get_faction (agenda);
  g_autoptr (MusterCatalog) catalog =
    faction->tree != NULL ? muster_catalog_read (MUSTER_TREE (faction->tree), faction) : NULL;
  const MusterProspect *best = catalog != NULL ? muster_agenda_get_best (agenda) : NULL;
  MusterPlay *play;

  if (catalog == NULL || catalog->starters->len == 0)
    return NULL;
  play = new_play (
    MUSTER_PLAYS_OPENING,
    muster_catalog_get_item (catalog, g_array_index (catalog->starters, guint, 0))->type->source);
  for (guint i = 0; i < faction->units->len; i++)
    g_ptr_array_add (play->files, g_object_ref (faction->units->pdata[i]));
  play->steps = muster_agenda_list_steps (agenda, catalog);
  play->catalog = g_steal_pointer (&catalog);
  play_steps (play);
  play->verdict = judge_opening (play, agenda);
  if (play->problem == NULL && best != NULL && !muster_agenda_is_edited (agenda))
    play->problem = g_strdup (best->reason);
  return play;
}
