/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-skill-timing.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-asset-path.h"
#include "muster-key.h"
#include "muster-template.h"
#include "muster-tree.h"
#include "muster-value.h"

typedef struct {
  MusterUnit *unit;
  const MusterNode *skill;
  MusterSkillTiming *timing;
} Reader;

static G_GNUC_PRINTF (4, 5) MusterEvent *add_event (const Reader *self, MusterEventKind kind,
                                                    const MusterNode *node, const char *key_format,
                                                    ...)
{
  MusterSkillTiming *timing = self->timing;
  MusterEvent event = { kind, .node = node, .percentage = 100 };
  va_list args;

  va_start (args, key_format);
  g_vsnprintf (event.key, sizeof event.key, key_format, args);
  va_end (args);
  if (muster_event_is_blow (&event))
    event.trigger = MUSTER_TRIGGER_ATTACK;
  else if (timing->type == MUSTER_SKILL_DIE)
    event.trigger = MUSTER_TRIGGER_DYING;
  else if (timing->type == MUSTER_SKILL_MOVE)
    event.trigger = MUSTER_TRIGGER_MOVING;
  event.frame =
    muster_timing_event (timing->engine, timing->anim_speed,
                         muster_unit_get_float (self->unit, self->skill, event.key), event.trigger);
  if (muster_event_is_blow (&event) &&
      !muster_timing_can_hit (timing->engine,
                              muster_unit_get_int (self->unit, self->skill, "speed")))
    event.frame = MUSTER_NEVER;
  g_array_append_val (timing->events, event);
  return &g_array_index (timing->events, MusterEvent, timing->events->len - 1);
}

static gboolean
is_true (const MusterNode *node, const char *attribute)
{
  return muster_node_has_value (node, attribute, "true");
}

static void
add_blows (const Reader *self)
{
  const MusterNode *single = muster_node_child (self->skill, "projectile");
  const MusterNode *several = muster_node_child (self->skill, "projectiles");
  guint number = 0;

  if (single != NULL || several == NULL || self->timing->engine != MUSTER_ENGINE_MEGAGLEST) {
    const gboolean flies =
      is_true (single, "value") && is_true (muster_node_child (single, "particle"), "value");

    add_event (self, flies ? MUSTER_EVENT_LAUNCH : MUSTER_EVENT_HIT, flies ? single : self->skill,
               "attack-start-time");
    return;
  }
  MUSTER_FOREACH_NAMED (projectile, several, "projectile")
    add_event (self, MUSTER_EVENT_LAUNCH, projectile,
               "projectiles/projectile[%u]/@attack-start-time", ++number)
      ->percentage = muster_unit_get_int (self->unit, projectile, "@damage-percentage");
}

static void
add_events (const Reader *self)
{
  const MusterEngine engine = self->timing->engine;
  guint number = 0;

  if (self->timing->type == MUSTER_SKILL_ATTACK)
    add_blows (self);
  if (self->timing->type == MUSTER_SKILL_CAST_SPELL && engine == MUSTER_ENGINE_GAE)
    add_event (self, MUSTER_EVENT_SPELL, self->skill, "start-time");
  MUSTER_FOREACH_NAMED (sound, self->skill, "sound") {
    if ((++number == 1 || engine == MUSTER_ENGINE_MEGAGLEST) && is_true (sound, "enabled"))
      add_event (self, MUSTER_EVENT_SOUND, sound, "sound[%u]/@start-time", number);
  }
  if (engine != MUSTER_ENGINE_MEGAGLEST)
    return;
  if (is_true (muster_node_child (self->skill, "shake"), "enabled"))
    add_event (self, MUSTER_EVENT_SHAKE, self->skill, "shake/@start-time");
  if (self->timing->type == MUSTER_SKILL_DIE && muster_node_child (self->skill, "spawn") != NULL)
    add_event (self, MUSTER_EVENT_SPAWN, self->skill, "spawn/@start-time");
}

static gint64
get_flight (MusterUnit *unit, const MusterNode *skill, const MusterEvent *event)
{
  g_autofree char *path = event->kind == MUSTER_EVENT_LAUNCH
                            ? muster_unit_dup_asset (unit, event->node, "particle/@path")
                            : NULL;
  g_autoptr (MusterDocument) particle = path != NULL ? muster_document_load (path, NULL) : NULL;
  const MusterNode *root = particle != NULL ? muster_document_get_root (particle) : NULL;
  g_autofree char *text =
    muster_node_dup (muster_node_child (muster_node_child (root, "trajectory"), "speed"), "value");
  double speed;

  return muster_parse_float (text, &speed)
           ? muster_timing_flight (muster_unit_get_engine (unit),
                                   muster_unit_get_int (unit, skill, "attack-range"), speed)
           : 0;
}

static gboolean
lists_field (MusterUnit *unit, const MusterNode *node, const char *key, const char *keyword)
{
  const MusterSchema schema = muster_unit_schema (muster_unit_get_engine (unit));
  const MusterNode *list = node != NULL ? muster_key_resolve (schema, node, key).node : NULL;

  return list != NULL && muster_flag_list_find (muster_schema_find_scope (schema, list).field, list,
                                                keyword) != NULL;
}

static gboolean
can_reach (MusterUnit *unit, const MusterNode *skill, MusterUnit *target)
{
  const MusterNode *parameters = muster_unit_get_section (target, "parameters");
  const gboolean flies =
    muster_node_has_value (muster_node_child (parameters, "field"), "value", "air") ||
    (lists_field (target, parameters, "fields", "air") &&
     !lists_field (target, parameters, "fields", "land"));

  return lists_field (unit, skill, "attack-fields", flies ? "air" : "land");
}

MusterSkillTiming
muster_skill_timing_read (MusterUnit *unit, const MusterNode *skill)
{
  const MusterEngine engine = muster_unit_get_engine (unit);
  const MusterNode *parameters =
    muster_node_child (muster_index_get_root (skill->index), "parameters");
  const MusterTarget bound =
    muster_key_resolve (muster_unit_schema (engine), skill, "anim-progress-bound");
  const int speed = muster_unit_get_int (unit, skill, "speed");
  MusterSkillTiming self = { engine, muster_skill_type_of (skill, engine),
                             muster_unit_get_int (unit, skill, "anim-speed") };

  self.cycle = self.type == MUSTER_SKILL_MOVE ? muster_timing_step (engine, speed, FALSE, 0)
                                              : muster_timing_cycle (engine, speed);
  self.diagonal = muster_timing_step (engine, speed, TRUE, 0);
  self.animation = muster_timing_animation (engine, self.anim_speed);
  self.event_period = muster_timing_event_period (engine, self.anim_speed);
  self.progress_bound = bound.field != NULL && is_true (bound.node, "value");
  self.energy = (MusterEnergy){ muster_unit_get_int (unit, skill, "ep-cost"),
                                muster_unit_get_int (unit, parameters, "max-ep"),
                                muster_unit_get_int (unit, parameters, "max-ep/@regeneration") };
  self.events = g_array_new (FALSE, FALSE, sizeof (MusterEvent));
  add_events (&(Reader){ unit, skill, &self });
  return self;
}

void
muster_skill_timing_clear (MusterSkillTiming *self)
{
  g_clear_pointer (&self->events, g_array_unref);
}

const char *
muster_event_get_label (MusterEventKind kind)
{
  static const char *const labels[] = { N_ ("Hit"),   N_ ("Launch"), N_ ("Sound"),
                                        N_ ("Spell"), N_ ("Shake"),  N_ ("Spawn") };

  return _ (labels[kind]);
}

gboolean
muster_event_is_blow (const MusterEvent *event)
{
  return event->kind == MUSTER_EVENT_HIT || event->kind == MUSTER_EVENT_LAUNCH;
}

gboolean
muster_animation_get_band (const MusterNode *animation, int *low, int *high)
{
  g_autofree char *from = muster_node_dup (animation, "minHp");
  g_autofree char *to = muster_node_dup (animation, "maxHp");

  return muster_parse_int (from, low) && muster_parse_int (to, high) && (*low != 0 || *high != 0);
}

/* Each cycle gains on the target by what its regeneration does not make up. */
static gint64
count_frames_to_kill (MusterUnit *target, double mean, gint64 first, gint64 period)
{
  const double left = muster_unit_get_parameter (target, "max-hp") - mean;
  const double gain = mean - (double) muster_unit_get_parameter (target, "max-hp/@regeneration") *
                               (double) period / MUSTER_FRAMES_PER_SECOND;

  if (left <= 0)
    return first;
  return gain > 0 && left / gain < G_MAXINT ? first + (gint64) ceil (left / gain) * period
                                            : MUSTER_NEVER;
}

MusterDamage
muster_skill_get_damage (MusterUnit *unit, const MusterNode *skill, MusterUnit *target)
{
  g_auto (MusterSkillTiming) timing = muster_skill_timing_read (unit, skill);
  MusterBlow blow = { muster_unit_get_int (unit, skill, "attack-strenght"),
                      muster_unit_get_int (unit, skill, "attack-var"), .multiplier = 1 };
  MusterDamage damage = { target == NULL || can_reach (unit, skill, target),
                          .frames_to_kill = MUSTER_NEVER };
  gint64 last = 0;

  if (target != NULL) {
    g_autofree char *attack_type = muster_unit_dup_value (unit, skill, "attack-type");
    g_autofree char *armor_type =
      muster_unit_dup_value (target, muster_unit_get_section (target, "parameters"), "armor-type");

    blow.armor = muster_unit_get_parameter (target, "armor");
    blow.multiplier = muster_tree_get_multiplier (muster_tree_of (unit), attack_type, armor_type);
  }
  for (guint i = 0; i < timing.events->len && damage.reaches; i++) {
    const MusterEvent *event = &g_array_index (timing.events, MusterEvent, i);

    if (!muster_event_is_blow (event) || event->frame == MUSTER_NEVER)
      continue;
    blow.percentage = event->percentage;
    damage.mean += muster_timing_mean_damage (timing.engine, blow);
    if (target != NULL)
      last = MAX (last, event->frame + MAX (get_flight (unit, skill, event), 0));
  }
  if (damage.mean > 0 && timing.event_period > 0) {
    damage.per_second = damage.mean * MUSTER_FRAMES_PER_SECOND / (double) timing.event_period;
    if (target != NULL)
      damage.frames_to_kill = count_frames_to_kill (target, damage.mean, last, timing.event_period);
  }
  return damage;
}
