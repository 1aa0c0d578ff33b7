/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-director.h"

#include <glib/gi18n.h>

#include "muster-casting.h"
#include "muster-describe.h"
#include "muster-staging.h"
#include "muster-unit-effects.h"

#define SECONDS(n) ((gint64) (n) *MUSTER_FRAMES_PER_SECOND)
/* How long the stage plays on after a job, and how long it shows one that has no end. */
#define AFTERMATH SECONDS (3)
#define WITHOUT_AN_END SECONDS (30)
#define HARVEST_TIME SECONDS (600)
/* Looping restarts the particles, so a close-up with particles is at least this long. */
#define LEAST_WITH_EFFECTS SECONDS (12)
/* The frames that a projectile is given to arrive, at most. */
#define LONGEST_FLIGHT SECONDS (30)
#define USUAL_LOAD 20

static gboolean
is_of_gae_only (MusterCommandType type)
{
  return type >= MUSTER_COMMAND_GUARD;
}

/* Checks whether @type needs more than its skill to be shown, such as a product or a deposit. */
static gboolean
needs_more_than_skill (MusterCommandType type)
{
  return type != MUSTER_COMMAND_STOP && type != MUSTER_COMMAND_MOVE &&
         type != MUSTER_COMMAND_ATTACK;
}

/* A command that cannot be played is shown as a stop, with the reason. */
static void
take_command (MusterPlay *play, const MusterNode *node)
{
  const MusterUnitType *type = muster_play_get_unit_type (play);
  const MusterSkillSpec *stop = muster_unit_type_find_skill (type, MUSTER_SKILL_STOP);
  const MusterCommandSpec *command = muster_unit_type_find_command_at (type, node->start);

  if (command != NULL)
    play->command = *command;
  if (play->command.type < 0 || play->command.type >= MUSTER_N_COMMAND_TYPES)
    play->problem = g_strdup (_ ("A player cannot give a command of this type"));
  else if (!muster_command_spec_is_playable (&play->command))
    play->problem =
      g_strdup (_ ("A skill that this command needs is missing, or of the wrong type"));
  if (play->problem != NULL)
    play->command = (MusterCommandSpec){ .type = MUSTER_COMMAND_STOP, .stop = stop, .work = stop };
  play->skill = play->command.work;
  if (play->command.type == MUSTER_COMMAND_TELEPORT ||
      play->command.type == MUSTER_COMMAND_TRANSFORM)
    muster_play_note (play, "%s",
                      play->command.type == MUSTER_COMMAND_TELEPORT
                        ? _ ("The rules of a teleport are not known, so it plays as a walk")
                        : _ ("The rules of a transform are not known, so it plays as a morph"));
  else if (is_of_gae_only (play->command.type))
    muster_play_note (play, "%s",
                      _ ("This sequence is derived from GAE’s source, and was not measured"));
}

/* A skill is shown by the first command whose work it does, or else by a plain one. */
static void
take_skill (MusterPlay *play, const MusterNode *node)
{
  const MusterUnitType *type = muster_play_get_unit_type (play);
  const MusterSkillSpec *skill = muster_unit_type_find_skill_at (type, node->start);
  const MusterSkillSpec *stop = muster_unit_type_find_skill (type, MUSTER_SKILL_STOP);
  MusterCommandSpec *command = &play->command;

  play->skill = skill != NULL ? skill : stop;
  *command = (MusterCommandSpec){ .type = muster_command_type_for_skill (play->skill->base.type),
                                  .harvest = { .max_load = USUAL_LOAD },
                                  .capacity = MUSTER_MAX_COUNT,
                                  .batch = 1 };
  for (guint i = type->commands->len; i > 0 && needs_more_than_skill (command->type); i--) {
    const MusterCommandSpec *user = &g_array_index (type->commands, MusterCommandSpec, i - 1);

    if (user->work == skill &&
        muster_command_type_get_kin (user->type) == muster_command_type_get_kin (command->type))
      *command = *user;
  }
  command->work = play->skill;
  command->stop = command->type == MUSTER_COMMAND_STOP ? play->skill : stop;
  command->stop_loaded = stop;
  if (command->type == MUSTER_COMMAND_MOVE)
    command->move = play->skill;
}

/* Returns the length of a close-up that has no job to end it. That is whole animation cycles, so
 * that it loops smoothly, and enough of them to show what happens. */
static gint64
choose_length (const MusterPlay *play, const MusterNode *node, gint64 last_impact)
{
  const MusterSkillTiming *timing = &play->skill->timing;
  const gint64 period = timing->animation > 0 ? timing->animation : SECONDS (2);
  gint64 wanted =
    MAX (2 * period, timing->skill.type == MUSTER_SKILL_MOVE ? 4 * timing->cycle : timing->cycle);

  if (timing->skill.type == MUSTER_SKILL_DIE)
    return period + SECONDS (1);
  if (muster_skill_has_unit_effects (node, timing->unit.engine) || play->skill->effects->len > 0)
    wanted = MAX (wanted, LEAST_WITH_EFFECTS);
  if (last_impact > 0)
    wanted = MAX (wanted, last_impact + SECONDS (1));
  if (timing->energy.cost > 0)
    wanted =
      MAX (wanted, MIN (((gint64) timing->energy.maximum / timing->energy.cost + 3) * timing->cycle,
                        WITHOUT_AN_END));
  return (wanted + period - 1) / period * period;
}

static gboolean
is_gone (const MusterMatch *match, int unit)
{
  return muster_ground_get (match, unit) != NULL && muster_ground_get (match, unit)->is_gone;
}

static gboolean
has_orders (const MusterPlay *play, const MusterMatch *match)
{
  for (guint i = 0; i < play->orders->len; i++) {
    const MusterGivenOrder *given = &g_array_index (play->orders, MusterGivenOrder, i);
    const gboolean is_passenger =
      given->order.command.type == MUSTER_COMMAND_LOAD && given->unit > 0;

    if (!is_passenger && muster_ground_get (match, given->unit)->orders->len > 0)
      return TRUE;
  }
  return FALSE;
}

/* Some commands never end in the game. For those, this says when all of interest has been seen. */
static gboolean
is_over (const MusterPlay *play, const MusterMatch *match)
{
  const MusterMatchUnit *unit = muster_ground_get (match, 0);

  if (!has_orders (play, match))
    return TRUE;
  switch (play->command.type) {
  case MUSTER_COMMAND_STOP:
    return match->frame >= MAX (2 * play->skill->timing.animation, SECONDS (4));
  case MUSTER_COMMAND_ATTACK:
  case MUSTER_COMMAND_ATTACK_STOPPED:
    return is_gone (match, play->counterpart);
  case MUSTER_COMMAND_HARVEST:
    return play->kind == MUSTER_PLAYS_CLOSE_UP ? match->frame > 0 && unit->skill != play->skill
                                               : match->frame >= HARVEST_TIME;
  case MUSTER_COMMAND_PATROL:
    return unit->progress >= 3;
  case MUSTER_COMMAND_GUARD:
    return unit->progress > 0;
  case MUSTER_COMMAND_CAST_SPELL:
    return match->frame >= WITHOUT_AN_END && unit->progress > 1;
  default:
    return FALSE;
  }
}

/* Returns the frame in which the job is over, or MUSTER_NEVER. */
static gint64
play_job (const MusterPlay *play, MusterMatch *match)
{
  gint64 played = 0;

  while (!is_over (play, match)) {
    played = match->frame;
    if (!muster_match_advance (match, MUSTER_LONGEST_PLAY))
      return MUSTER_NEVER;
  }
  return played;
}

static void
play_until (MusterPlay *play, MusterMatch *match, gint64 end)
{
  while (muster_match_advance (match, end))
    continue;
  play->script->n_frames = MAX (MIN (end, match->frame), 1);
}

static gboolean
has_job (const MusterPlay *play)
{
  const MusterCommandType type = play->command.type;

  return play->kind == MUSTER_PLAYS_COMMAND ||
         (needs_more_than_skill (type) && type != MUSTER_COMMAND_CAST_SPELL);
}

static gint64
find_last_impact (const MusterPlay *play)
{
  const GArray *strikes = muster_play_get_actor (play, 0)->strikes;
  gint64 last = 0;

  for (guint i = 0; i < MIN (strikes->len, play->skill->base.events->len); i++) {
    const MusterStrike *strike = &g_array_index (strikes, MusterStrike, i);

    if (strike->frame <= play->skill->timing.animation + 1)
      last = MAX (last, strike->frame + CLAMP (strike->flight, 0, LONGEST_FLIGHT));
  }
  return last;
}

static char *
explain_endless (const MusterPlay *play, const MusterMatch *match)
{
  const MusterMatchUnit *unit =
    muster_ground_get (match, g_array_index (play->orders, MusterGivenOrder, 0).unit);

  if (unit->skill != NULL && unit->next_choice == MUSTER_FAR_FUTURE)
    return g_strdup_printf (_ ("It never ends, since “%s” has no speed"), unit->skill->name);
  if (unit->pause == MUSTER_PAUSE_ENERGY && (unit->placed.unit.ep_regeneration <= 0 ||
                                             play->skill->base.ep_cost > unit->placed.unit.max_ep))
    return g_strdup (_ ("It never ends, since the unit never has the energy"));
  if (play->skill->base.type == MUSTER_SKILL_ATTACK && unit->actor->strikes->len > 0 &&
      match->last_progress < match->frame / 2)
    return g_strdup (_ ("It never ends, since the blows do no lasting damage"));
  if (match->frame < MUSTER_LONGEST_PLAY)
    return g_strdup (_ ("So much happens that it was not played to its end"));
  return g_strdup (_ ("It does not end within an hour of play"));
}

static void
run (MusterPlay *play, const MusterNode *node)
{
  g_autoptr (MusterMatch) match = muster_play_begin (play, play->script);
  const gboolean loops =
    play->command.type == MUSTER_COMMAND_HARVEST || play->command.type == MUSTER_COMMAND_STOP;

  if (!has_job (play)) {
    play_until (play, match, MAX (play->skill->timing.animation, 0) + 2);
    play_until (play, match,
                MIN (choose_length (play, node, find_last_impact (play)), MUSTER_LONGEST_PLAY));
    play->end = MUSTER_NEVER;
    return;
  }
  play->end = play_job (play, match);
  if (play->end == MUSTER_NEVER && play->problem == NULL)
    play->problem = explain_endless (play, match);
  if (play->end == MUSTER_NEVER)
    play_until (play, match, WITHOUT_AN_END);
  else if (loops && has_orders (play, match))
    play_until (play, match, play->kind == MUSTER_PLAYS_CLOSE_UP ? play->end : match->frame);
  else
    play_until (play, match,
                play->end + (play->skill->effects->len > 0 ? LEAST_WITH_EFFECTS : AFTERMATH));
}

static void
note_duel_trouble (MusterPlay *play, const MusterDuel *duel, guint side)
{
  const char *own = duel->sides[side].type->name, *other = duel->sides[1 - side].type->name;

  if (play->problem == NULL && muster_duel_is_out_of_range (duel, side))
    play->problem = g_strdup_printf (_ ("%s is out of range, and only stands there"), own);
  if (play->problem == NULL && duel->sides[side].attack == NULL &&
      duel->sides[side].type->attacks->len > 0)
    play->problem = g_strdup_printf (_ ("%s has no attack that can hit %s"), own, other);
}

static void
run_duel (MusterPlay *play, MusterStageSetup *setup)
{
  const MusterUnitType *own = muster_play_get_unit_type (play),
                       *other = muster_cast_target (play, setup, play->skill);
  const char *const names[] = { own->name, other->name };
  const MusterDuel duel =
    muster_duel_arrange (own, other, (const MusterSkillSpec *[]){ play->skill, NULL },
                         play->multipliers, setup->distance);
  const MusterDuelOutcome outcome = muster_duel_fight (&duel, (MusterDuelOptions){ 0 });
  g_autofree char *odds = muster_describe_odds (muster_duel_get_odds (&duel), names);
  const gint64 n_frames = outcome.winner == MUSTER_WINNER_NONE
                            ? WITHOUT_AN_END
                            : MIN (outcome.end_frame + AFTERMATH, MUSTER_LONGEST_PLAY);

  play->kind = MUSTER_PLAYS_DUEL;
  play->counterpart = 1;
  play->distance = muster_duel_get_distance (&duel);
  play->verdict = muster_describe_outcome (outcome, names);
  if (odds != NULL)
    muster_play_note (play, "%s", odds);
  muster_play_note (play, "%s", muster_describe_duel_limits (own->base.engine));
  note_duel_trouble (play, &duel, 0);
  note_duel_trouble (play, &duel, 1);
  muster_duel_fight (&duel, (MusterDuelOptions){ .script = play->script, .n_frames = n_frames });
}

/* The game refuses an order to attack what the skill cannot hit. */
static void
check_target (MusterPlay *play)
{
  const MusterEntrant *target = &g_array_index (play->entrants, MusterEntrant, play->counterpart);
  const MusterPlacedUnit placed = { .unit = target->type->values,
                                    .x = target->cell.x,
                                    .z = target->cell.z };
  const MusterEntrant *unit = &g_array_index (play->entrants, MusterEntrant, 0);
  const MusterPlacedUnit own = { .unit = unit->type->values, .x = unit->cell.x, .z = unit->cell.z };
  const gboolean is_in_range =
    muster_placed_unit_has_in_range (&own, &placed, play->skill->timing.skill.range);

  if (!muster_attack_hits_field (&play->skill->base, &placed.unit))
    play->problem =
      g_strdup (placed.unit.flies ? _ ("This attack cannot hit what flies")
                                  : _ ("This attack cannot hit what is on the ground"));
  else if (!is_in_range && play->kind == MUSTER_PLAYS_CLOSE_UP)
    play->problem =
      g_strdup (_ ("The target is out of range, so the unit would walk nearer first"));
  else if (!is_in_range && play->command.type == MUSTER_COMMAND_ATTACK_STOPPED)
    play->problem = g_strdup (_ ("The target is out of range, and this command never walks"));
  if (play->problem != NULL && play->kind == MUSTER_PLAYS_COMMAND)
    g_array_set_size (play->orders, 0);
}

/* Says why the first unit's projectiles miss, or why an order was dropped. */
static char *
find_mishap (const MusterPlay *play)
{
  static const char *const reasons[] = {
    [MUSTER_DEED_NO_ENERGY] = N_ ("The energy runs out, which ends the command"),
    [MUSTER_DEED_NO_WAY] = N_ ("The unit finds no way there, and gives up"),
    [MUSTER_DEED_NO_ROOM] = N_ ("There is no room for it"),
    [MUSTER_DEED_NO_STORE] = N_ ("There is no store, so the worker keeps its load"),
  };
  const MusterScriptActor *actor = muster_play_get_actor (play, 0);

  for (guint i = 0; i < MIN (actor->strikes->len, play->skill->base.events->len); i++) {
    const MusterStrike *strike = &g_array_index (actor->strikes, MusterStrike, i);

    if (strike->flight == MUSTER_NEVER)
      return g_strdup (
        g_array_index (strike->skill->base.events, MusterEvent, strike->event).trajectory.speed <= 0
          ? _ ("The projectile has no speed, and never hits")
          : _ ("At this distance the projectile flies past the target, and never hits"));
  }
  for (MusterDeedKind kind = MUSTER_DEED_NO_ENERGY; has_job (play) && kind <= MUSTER_DEED_NO_STORE;
       kind++) {
    const gint64 frame = muster_script_actor_find_deed (actor, kind);

    /* Units of a group cannot all stand on the one cell that they are sent to. */
    if (frame != MUSTER_NEVER && (play->end == MUSTER_NEVER || frame <= play->end) &&
        (kind != MUSTER_DEED_NO_WAY || play->count == 1))
      return g_strdup (_ (reasons[kind]));
  }
  return NULL;
}

MusterPlay *
muster_direct (MusterUnit *unit, const MusterNode *node, MusterStageSetup *setup)
{
  const gboolean is_command = muster_node_is (node, "command");
  MusterPlay *play =
    muster_play_new (is_command ? MUSTER_PLAYS_COMMAND : MUSTER_PLAYS_CLOSE_UP, unit);
  gboolean is_refused;
  char *mishap;

  if (is_command)
    take_command (play, node);
  else
    take_skill (play, node);
  if (setup->fights && play->skill->base.type == MUSTER_SKILL_ATTACK) {
    run_duel (play, setup);
    return play;
  }
  /* A walk in a close-up is staged to last this long. */
  play->end = is_command ? MUSTER_NEVER : choose_length (play, node, 0);
  if (!is_command && play->skill->base.type == MUSTER_SKILL_BE_BUILT)
    muster_stage_site (play, setup);
  else
    muster_stage_command (play, setup);
  if (play->skill->base.type == MUSTER_SKILL_ATTACK)
    check_target (play);
  is_refused = play->problem != NULL;
  run (play, node);
  mishap = is_refused ? NULL : find_mishap (play);
  if (mishap != NULL) {
    g_free (play->problem);
    play->problem = mishap;
  }
  if (is_refused)
    play->end = MUSTER_NEVER;
  return play;
}
