/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-unit-values.h"

#include <math.h>

#include "muster-attributes.h"
#include "muster-cellmap.h"
#include "muster-value.h"

#define FIXED_ONE 4096

typedef struct {
  MusterSchema schema;
  const MusterNode *skill;
  MusterSkillValues *values;
} SkillReader;

static gboolean
is_true (const MusterNode *node, const char *attribute)
{
  return muster_node_has_value (node, attribute, "true");
}

static gboolean
lists_field (MusterSchema schema, const MusterNode *node, const char *key, const char *keyword)
{
  const MusterNode *list = muster_key_resolve_known (schema, node, key).node;

  return list != NULL && muster_flag_list_find (muster_schema_find_scope (schema, list).field, list,
                                                keyword) != NULL;
}

/* Returns: (transfer full) (nullable) */
static char *
read_cellmap (const MusterNode *cellmap)
{
  const guint size = muster_cellmap_get_size (cellmap);
  g_autofree char *cells = g_malloc0 (size * size + 1);

  for (guint i = 0; i < size * size; i++)
    cells[i] = muster_cellmap_is_blocked (cellmap, i % size, i / size) ? '1' : '0';
  return strchr (cells, '1') != NULL ? g_steal_pointer (&cells) : NULL;
}

/* Returns what MegaGlest gives a new unit of @pool, its <max-hp> or <max-ep>. */
static int
read_start (const MusterNode *pool, int maximum, int otherwise)
{
  g_autofree char *text = muster_node_dup (pool, "start-percentage");
  int percentage;

  if (muster_parse_int (text, &percentage))
    otherwise = (int) CLAMP ((gint64) maximum * percentage / 100, 0, G_MAXINT);
  return muster_node_read_int (pool, "start-value", otherwise);
}

static gpointer
unit_values_new (const MusterIndex *index, gconstpointer data)
{
  const MusterSchema schema = *(const MusterSchema *) data;
  const MusterNode *root = muster_index_is_broken (index) ? NULL : muster_index_get_root (index);
  const MusterNode *parameters = muster_node_child (root, "parameters");
  MusterUnitValues self = {
    .engine = schema.dialect,
    .size = muster_key_read_int (schema, parameters, "size"),
    .height = muster_key_read_int (schema, parameters, "height"),
    .max_hp = muster_key_read_int (schema, parameters, "max-hp"),
    .hp_regeneration = muster_key_read_int (schema, parameters, "max-hp/@regeneration"),
    .max_ep = muster_key_read_int (schema, parameters, "max-ep"),
    .ep_regeneration = muster_key_read_int (schema, parameters, "max-ep/@regeneration"),
    .armor = muster_key_read_int (schema, parameters, "armor"),
    .sight = muster_key_read_int (schema, parameters, "sight"),
    .armor_type = muster_key_read (schema, parameters, "armor-type"),
    .cellmap = read_cellmap (muster_node_child (parameters, "cellmap")),
    .flies = muster_node_has_value (muster_node_child (parameters, "field"), "value", "air") ||
             (lists_field (schema, parameters, "fields", "air") &&
              !lists_field (schema, parameters, "fields", "land")),
  };

  self.target_height =
    muster_key_resolve_known (schema, parameters, "target-height").node != NULL &&
        schema.dialect == MUSTER_ENGINE_MEGAGLEST
      ? muster_key_read_int (schema, parameters, "target-height")
      : self.height;
  self.hp = self.born_hp = self.max_hp;
  self.ep = self.max_ep;
  if (schema.dialect == MUSTER_ENGINE_MEGAGLEST) {
    self.born_hp = read_start (muster_node_child (parameters, "max-hp"), self.max_hp, self.max_hp);
    self.born_ep = read_start (muster_node_child (parameters, "max-ep"), self.max_ep, 0);
  }
  self.has_time = muster_product_read_time (parameters, &self.time);
  return g_memdup2 (&self, sizeof self);
}

static void
unit_values_free (gpointer data)
{
  g_free ((char *) ((MusterUnitValues *) data)->armor_type);
  g_free ((char *) ((MusterUnitValues *) data)->cellmap);
  g_free (data);
}

/* Frees @key. Returns: (transfer none): the new event, valid until the next is added. */
static MusterEvent *
add_event (const SkillReader *self, MusterEventKind kind, const MusterNode *node, char *key)
{
  GArray *events = self->values->events;
  MusterEvent event = { .kind = kind,
                        .start_time = muster_key_read_float (self->schema, self->skill, key),
                        .percentage = 100,
                        .node = node };

  g_strlcpy (event.key, key, sizeof event.key);
  g_free (key);
  g_array_append_val (events, event);
  return &g_array_index (events, MusterEvent, events->len - 1);
}

static void
read_blows (const SkillReader *self)
{
  const MusterNode *single = muster_node_child (self->skill, "projectile");
  const MusterNode *several = muster_node_child (self->skill, "projectiles");
  guint number = 0;

  if (single == NULL && several != NULL && self->schema.dialect == MUSTER_ENGINE_MEGAGLEST) {
    MUSTER_FOREACH_NAMED (projectile, several, "projectile") {
      char *key = g_strdup_printf ("projectiles/projectile[%u]/@attack-start-time", ++number);

      add_event (self, MUSTER_EVENT_LAUNCH, projectile, key)->percentage =
        muster_key_read_int (self->schema, projectile, "@damage-percentage");
    }
  } else if (is_true (single, "value") &&
             is_true (muster_node_child (single, "particle"), "value")) {
    add_event (self, MUSTER_EVENT_LAUNCH, single, g_strdup ("attack-start-time"));
  } else {
    add_event (self, MUSTER_EVENT_HIT, self->skill, g_strdup ("attack-start-time"));
  }
}

static void
read_events (const SkillReader *self)
{
  const MusterSkillType type = self->values->type;
  const gboolean is_megaglest = self->schema.dialect == MUSTER_ENGINE_MEGAGLEST;
  guint number = 0;

  if (type == MUSTER_SKILL_ATTACK)
    read_blows (self);
  if (type == MUSTER_SKILL_CAST_SPELL && self->schema.dialect == MUSTER_ENGINE_GAE)
    add_event (self, MUSTER_EVENT_SPELL, self->skill, g_strdup ("start-time"));

  /* GAE reads only the first sound. */
  MUSTER_FOREACH_NAMED (sound, self->skill, "sound") {
    if ((++number == 1 || is_megaglest) && is_true (sound, "enabled"))
      add_event (self, MUSTER_EVENT_SOUND, sound,
                 g_strdup_printf ("sound[%u]/@start-time", number));
  }

  if (is_megaglest && is_true (muster_node_child (self->skill, "shake"), "enabled"))
    add_event (self, MUSTER_EVENT_SHAKE, self->skill, g_strdup ("shake/@start-time"));
  if (is_megaglest && type == MUSTER_SKILL_DIE && muster_node_child (self->skill, "spawn") != NULL)
    add_event (self, MUSTER_EVENT_SPAWN, self->skill, g_strdup ("spawn/@start-time"));
}

static void
read_attack (MusterSkillValues *self, MusterSchema schema, const MusterNode *skill)
{
  self->strength = muster_key_read_int (schema, skill, "attack-strenght");
  self->variance = muster_key_read_int (schema, skill, "attack-var");
  self->range = muster_key_read_int (schema, skill, "attack-range");
  self->attack_type = muster_key_read (schema, skill, "attack-type");
  self->hits_land = lists_field (schema, skill, "attack-fields", "land");
  self->hits_air = lists_field (schema, skill, "attack-fields", "air");
  self->has_splash = muster_key_read_bool (schema, skill, "splash");
  self->splash_hurts_all = muster_key_read_bool (schema, skill, "splash/damage-all");
  self->splash_radius = muster_key_read_int (schema, skill, "splash/radius");
}

static void
read_repair (MusterSkillValues *self, MusterSchema schema, const MusterNode *skill)
{
  g_autofree char *multiplier = muster_key_read (schema, skill, "multiplier");

  self->repair_amount = muster_key_read_int (schema, skill, "amount");
  if (!muster_parse_fixed (multiplier, &self->repair_multiplier))
    self->repair_multiplier = FIXED_ONE;
}

static gboolean
is_progress_bound (MusterSchema schema, const MusterNode *skill)
{
  const MusterNode *node = muster_node_child (skill, "anim-progress-bound");

  return is_true (node, "value") && muster_schema_find_scope (schema, node).field != NULL;
}

/* Returns the unit's values, cached with @index. A text that is not well-formed gives zeroes. */
static MusterUnitValues
read_values (const MusterIndex *index, MusterEngine engine)
{
  const MusterSchema schema = muster_unit_schema (engine);
  const GQuark key = g_quark_from_static_string (muster_engine_get_id (engine));

  return *(const MusterUnitValues *) muster_index_derive (index, key, unit_values_new, &schema,
                                                          unit_values_free);
}

MusterUnitValues
muster_unit_get_values (MusterUnit *unit)
{
  const MusterFaction *faction = muster_faction_of (unit);
  const MusterNode *root = faction != NULL ? muster_tree_file_get_root (faction->file) : NULL;
  MusterUnitValues self = read_values (muster_document_get_index (muster_unit_get_document (unit)),
                                       muster_unit_get_engine (unit));

  self.has_flat_particles = self.engine == MUSTER_ENGINE_MEGAGLEST &&
                            is_true (muster_node_child (root, "flat-particle-positions"), "value");
  return self;
}

MusterSkillValues
muster_skill_values_read (const MusterNode *skill, MusterEngine engine)
{
  const MusterSchema schema = muster_unit_schema (engine);
  MusterSkillValues self = {
    .type = muster_skill_type_of (skill, engine),
    .speed = muster_key_read_int (schema, skill, "speed"),
    .anim_speed = muster_key_read_int (schema, skill, "anim-speed"),
    .ep_cost = muster_key_read_int (schema, skill, "ep-cost"),
    .stretch = MUSTER_NO_STRETCH,
    .is_progress_bound = is_progress_bound (schema, skill),
    .events = g_array_new (FALSE, FALSE, sizeof (MusterEvent)),
    .repair_multiplier = FIXED_ONE,
  };

  if (self.type == MUSTER_SKILL_ATTACK)
    read_attack (&self, schema, skill);
  else if (self.type == MUSTER_SKILL_REPAIR)
    read_repair (&self, schema, skill);
  else if (self.type == MUSTER_SKILL_DIE)
    self.fades = muster_key_read_bool (schema, skill, "fade");
  if (engine != MUSTER_ENGINE_MEGAGLEST)
    self.max_range = muster_key_read_int (schema, skill, "max-range");
  read_events (&(SkillReader){ .schema = schema, .skill = skill, .values = &self });
  return self;
}

static void
read_flight (MusterEvent *launch, MusterUnit *unit)
{
  g_auto (MusterParticleSource) source = muster_particle_source_open (
    MUSTER_TREE_FILE (unit), muster_node_child (launch->node, "particle"),
    MUSTER_PARTICLES_PROJECTILE);

  launch->has_trajectory = muster_particle_source_get_root (&source) != NULL;
  launch->trajectory = muster_trajectory_read (&source);
}

void
muster_skill_values_read_flights (MusterSkillValues *self, MusterUnit *unit)
{
  for (guint i = 0; i < self->events->len; i++) {
    MusterEvent *event = &g_array_index (self->events, MusterEvent, i);

    if (event->kind == MUSTER_EVENT_LAUNCH)
      read_flight (event, unit);
  }
}

MusterSkillValues
muster_skill_values_copy (const MusterSkillValues *self)
{
  MusterSkillValues copy = *self;

  copy.events = g_array_copy (self->events);
  copy.attack_type = g_strdup (self->attack_type);
  return copy;
}

int
muster_skill_values_get_animation_stretch (const MusterSkillValues *self)
{
  return self->type == MUSTER_SKILL_ATTACK ? self->stretch : MUSTER_NO_STRETCH;
}

void
muster_skill_values_clear (MusterSkillValues *self)
{
  g_clear_pointer (&self->events, g_array_unref);
  g_clear_pointer (&self->attack_type, g_free);
}

MusterHarvestValues
muster_harvest_values_read (const MusterNode *command, MusterEngine engine)
{
  return (MusterHarvestValues){
    .max_load = muster_key_read_int (muster_unit_schema (engine), command, "max-load"),
    .hits_per_unit = muster_key_read_int (muster_unit_schema (engine), command, "hits-per-unit"),
  };
}

gboolean
muster_product_read_time (const MusterNode *product, int *time)
{
  g_autofree char *text = muster_node_dup (muster_node_child (product, "time"), "value");

  return muster_parse_int (text, time);
}

const MusterNode *
muster_skill_find_boost (const MusterNode *skill, MusterEngine engine)
{
  const MusterNode *own =
    engine == MUSTER_ENGINE_MEGAGLEST ? muster_node_child (skill, "attack-boost") : NULL;
  const MusterNode *shared = muster_boost_find_shared (own);

  return shared != NULL ? shared : own;
}

gboolean
muster_animation_get_band (const MusterNode *animation, int *low, int *high)
{
  g_autofree char *from = muster_node_dup (animation, "minHp");
  g_autofree char *to = muster_node_dup (animation, "maxHp");

  return muster_parse_int (from, low) && muster_parse_int (to, high) && (*low != 0 || *high != 0);
}
