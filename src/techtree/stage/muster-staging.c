/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-staging.h"

#include <glib/gi18n.h>

#include "muster-casting.h"

/* In cells: how far a unit walks to its work. */
#define WALK 5
#define BYSTANDER_DISTANCE 3
#define USUAL_PASSENGERS 3
#define USUAL_ORDERS 3
#define MAX_UPGRADED 6
#define USUAL_TIME 50
#define FACING_RIGHT G_PI_2

typedef struct {
  MusterPlay *play;
  MusterStageSetup *setup;
  const MusterUnitType *type; /* of the selected unit */
  int side;                   /* of its square */
  gboolean is_close;
  MusterOrder order; /* what the selected unit is to get */
} Staging;

static int
side_of (const MusterUnitType *type)
{
  return muster_unit_values_get_side (&type->values);
}

/* A new unit may start below its maximum. Energy is full, or most jobs could not even begin. */
static MusterEntrant
make_entrant (const Staging *self, const MusterUnitType *type)
{
  const MusterUnitValues *values = &type->values;

  return (MusterEntrant){
    .type = type,
    .hp = MAX (
      !self->is_close && values->born_hp < type->base.max_hp ? values->born_hp : values->hp, 1),
    .ep = values->ep,
    .acts_at_once = self->is_close
  };
}

static MusterCell
add_square (const Staging *self, guint slot, const MusterUnitType *type, MusterCell cell)
{
  return muster_play_add_spot (self->play, self->setup,
                               (MusterSpot){ .slot = slot,
                                             .name = type->name,
                                             .cell = cell,
                                             .side = side_of (type),
                                             .grid = type->is_deposit ? MUSTER_TILE_SIDE : 1,
                                             .flies = type->values.flies });
}

static int
enter_at (const Staging *self, guint slot, MusterEntrant entrant, MusterCell cell)
{
  entrant.cell = add_square (self, slot, entrant.type, cell);
  return muster_play_enter (self->play, entrant);
}

static MusterCell
add_goal (const Staging *self, MusterCell cell)
{
  return muster_play_add_spot (
    self->play, self->setup,
    (MusterSpot){ .slot = MUSTER_SLOT_TARGET, .cell = cell, .side = self->side });
}

/* Returns the position to the right of the selected unit, @distance away, for a square of @type. */
static MusterCell
get_opposite (const Staging *self, const MusterUnitType *type, int distance)
{
  const MusterPlacedUnit placed = muster_placed_unit_facing (
    &(MusterPlacedUnit){ .unit = self->type->values }, type->values, distance);

  return muster_placed_unit_get_cell (&placed);
}

/* Returns the @n-th row of a file that grows to both sides: 0, 1, −1, 2 and so on. */
static int
get_row (guint n)
{
  return n % 2 == 1 ? (int) (n + 1) / 2 : -(int) n / 2;
}

static guint
choose_count (const Staging *self, MusterCounted counted, guint usual)
{
  self->play->counted = counted;
  self->play->count = self->setup->count > 0 ? self->setup->count : usual;
  return self->play->count;
}

static gboolean
can_walk_when_new (const Staging *self)
{
  const MusterSkillSpec *move = self->order.command.move;

  return move == NULL || move->base.ep_cost <= self->type->values.born_ep;
}

/* Enters @count of the selected unit. */
static void
enter_units (const Staging *self, guint count, double heading)
{
  for (guint i = 0; i < count; i++) {
    MusterEntrant entrant = make_entrant (self, self->type);

    entrant.heading = heading;
    if (self->is_close) {
      entrant.hp = (int) MAX (round (self->setup->health * self->type->values.max_hp), 1);
      entrant.keeps_hp = TRUE;
    } else if (self->play->skill->base.type == MUSTER_SKILL_ATTACK && can_walk_when_new (self)) {
      entrant.ep = self->type->values.born_ep;
    }
    enter_at (self, MUSTER_SLOT_UNIT + i, entrant,
              (MusterCell){ 0, get_row (i) * (self->side + !self->is_close) });
  }
}

static void
order_units (const Staging *self, guint count)
{
  for (guint i = 0; i < count; i++)
    muster_play_order (self->play, (int) i, self->order);
}

/* The distance is the setup's where the user can change it, and otherwise @distance. */
static void
enter_target (Staging *self, int team, int distance)
{
  MusterEntrant entrant =
    make_entrant (self, muster_cast_target (self->play, self->setup, self->play->skill));

  if (self->is_close)
    distance = self->play->distance = self->setup->distance > 0 ? self->setup->distance : distance;
  entrant.team = team;
  entrant.heading = entrant.type->is_rooted ? 0 : -FACING_RIGHT;
  if (self->setup->target_hp > 0)
    entrant.hp = self->setup->target_hp;
  self->play->counterpart = self->order.target =
    enter_at (self, MUSTER_SLOT_TARGET, entrant, get_opposite (self, entrant.type, distance));
}

/* Returns the radius of the skill's boost if that shows on other units, or else 0. */
static int
find_aura_radius (const Staging *self)
{
  const MusterEngine engine = self->type->base.engine;
  const MusterNode *skill = muster_unit_type_find_node (self->type, self->play->skill->offset);
  const MusterNode *boost = muster_skill_find_boost (skill, engine);

  return muster_node_child (muster_node_child (boost, "particles"), "affected-particle-file") !=
             NULL
           ? muster_key_read_int (muster_unit_schema (engine), boost, "radius")
           : 0;
}

/* A close-up of a death is staged as a stop, by a unit without hit points. */
static void
stage_stop (Staging *self)
{
  const MusterEffectType *emanation =
    self->type->emanations->len > 0 && self->play->skill->base.type != MUSTER_SKILL_DIE
      ? g_ptr_array_index (self->type->emanations, 0)
      : NULL;
  const int radius = !self->is_close     ? 0
                     : emanation != NULL ? emanation->radius
                                         : find_aura_radius (self);

  enter_units (self, 1, radius > 0 ? FACING_RIGHT : 0);
  if (self->play->skill->base.type == MUSTER_SKILL_DIE) {
    g_array_index (self->play->entrants, MusterEntrant, 0).hp = 0;
    g_array_index (self->play->entrants, MusterEntrant, 0).shown = self->play->skill;
  }
  if (radius > 0)
    enter_target (self, emanation != NULL && !emanation->reaches_allies,
                  CLAMP (radius - self->side, 1, BYSTANDER_DISTANCE));
  order_units (self, 1);
}

static void
stage_move (Staging *self)
{
  const guint count = self->is_close ? 1 : choose_count (self, MUSTER_COUNTS_WORKERS, 1);
  const gint64 step = MAX (self->play->skill->timing.cycle, 1);

  enter_units (self, count, 0);
  if (self->is_close)
    self->order.cell.z = (int) MIN (self->play->end / step + 2, 10000);
  else
    self->order.cell = add_goal (self, (MusterCell){ WALK + 3, 3 });
  order_units (self, count);
}

static void
stage_attack (Staging *self)
{
  const gboolean walks = !self->is_close && self->order.command.type == MUSTER_COMMAND_ATTACK;
  const guint count = self->is_close ? 1 : choose_count (self, MUSTER_COUNTS_WORKERS, 1);
  const int range = CLAMP (self->play->skill->timing.skill.range, 1, MUSTER_MAX_DISTANCE);

  enter_units (self, count, self->type->is_rooted ? 0 : FACING_RIGHT);
  if (walks && !can_walk_when_new (self))
    muster_play_note (self->play, "%s",
                      _ ("It starts with full energy here. A new one has too little to walk"));
  enter_target (self, 1, walks ? range + WALK : range);
  self->order.holds_ground = self->order.ignores_range = self->order.is_endless = self->is_close;
  order_units (self, count);
}

/* The enemy stands where the unit first sees it on its way. */
static void
stage_watch (Staging *self)
{
  MusterEntrant enemy =
    make_entrant (self, muster_cast_target (self->play, self->setup, self->play->skill));
  const int length = 2 * WALK + CLAMP (self->order.command.max_distance, 0, MUSTER_MAX_DISTANCE);
  const int sight = CLAMP (self->type->values.sight, 2, 30);

  enter_units (self, 1, FACING_RIGHT);
  self->order.cell = add_goal (self, (MusterCell){ length, 0 });
  enemy.team = 1;
  self->play->counterpart =
    enter_at (self, MUSTER_SLOT_STORE, enemy, (MusterCell){ 2 * WALK, 1 - sight });
  order_units (self, 1);
}

static void
stage_spell (Staging *self)
{
  const GPtrArray *effects = self->play->skill->effects;
  const gboolean is_hostile =
    effects->len > 0 && !((const MusterEffectType *) effects->pdata[0])->reaches_allies;

  enter_units (self, 1, self->order.command.is_on_self ? 0 : FACING_RIGHT);
  if (!self->order.command.is_on_self)
    enter_target (self, is_hostile, BYSTANDER_DISTANCE);
  /* An ally is wounded, so that a healing spell has something to show. */
  if (!is_hostile && self->setup->target_hp == 0 && self->play->counterpart != MUSTER_NOBODY) {
    MusterEntrant *ally = &g_array_index (self->play->entrants, MusterEntrant, 1);

    ally->hp = MAX (ally->hp / 2, 1);
  }
  self->order.command.repeats |= self->is_close;
  order_units (self, 1);
}

static void
stage_harvest (Staging *self)
{
  const guint count = self->is_close ? 1 : choose_count (self, MUSTER_COUNTS_WORKERS, 1);
  const MusterUnitType *deposit = muster_cast_deposit (self->play, self->setup);

  enter_units (self, count, FACING_RIGHT);
  /* A tile lies at even coordinates, so the worker of a close-up makes way for it. */
  if (self->is_close)
    g_array_index (self->play->entrants, MusterEntrant, 0).cell.x =
      g_array_index (self->play->spots, MusterSpot, 0).cell.x = -self->side;
  self->play->counterpart = self->order.target =
    enter_at (self, MUSTER_SLOT_TARGET, make_entrant (self, deposit),
              (MusterCell){ self->is_close ? 0 : self->side + WALK, 0 });
  if (!self->is_close) {
    const MusterUnitType *store = muster_cast_store (self->play, self->setup, deposit->name);

    enter_at (self, MUSTER_SLOT_STORE, make_entrant (self, store),
              (MusterCell){ -2 - side_of (store), -side_of (store) / 2 });
  }
  order_units (self, count);
}

/* Gives @order to @count builders, from the unit @first on. In MegaGlest all but one get a repair
 * order instead. */
static void
order_builders (MusterPlay *play, int first, guint count, MusterOrder order)
{
  const MusterUnitType *builder = g_array_index (play->entrants, MusterEntrant, first).type;
  const MusterCommandSpec *repair =
    muster_unit_type_find_command (builder, MUSTER_COMMAND_REPAIR, order.product->name);

  muster_play_order (play, first, order);
  if (count > 1 && builder->base.engine == MUSTER_ENGINE_MEGAGLEST) {
    if (repair == NULL || repair->work == NULL) {
      muster_play_note (play,
                        _ ("Further builders cannot help, since %s has no command to repair %s"),
                        builder->name, order.product->name);
      return;
    }
    order.command = *repair;
  }
  for (guint i = 1; i < count; i++)
    muster_play_order (play, first + (int) i, order);
}

static void
stage_build (Staging *self)
{
  const guint count = choose_count (self, MUSTER_COUNTS_WORKERS, 1);
  MusterEntrant site = muster_entrant_make_site (muster_cast_unit (self->play, self->setup));

  enter_units (self, count, FACING_RIGHT);
  site.cell = add_square (self, MUSTER_SLOT_TARGET, site.type,
                          get_opposite (self, site.type, self->is_close ? 1 : WALK));
  self->play->counterpart = self->is_close ? muster_play_enter (self->play, site) : (int) count;
  self->order.product = site.type;
  self->order.cell = site.cell;
  order_builders (self->play, 0, count, self->order);
}

static void
stage_repair (Staging *self)
{
  const guint count = choose_count (self, MUSTER_COUNTS_WORKERS, 1);
  MusterEntrant target = make_entrant (self, muster_cast_unit (self->play, self->setup));

  enter_units (self, count, FACING_RIGHT);
  target.hp = self->setup->target_hp > 0
                ? self->setup->target_hp
                : MAX (self->is_close ? 1 : target.type->values.max_hp / 4, 1);
  self->play->counterpart = self->order.target = enter_at (
    self, MUSTER_SLOT_TARGET, target, get_opposite (self, target.type, self->is_close ? 1 : WALK));
  order_units (self, count);
}

static void
stage_build_self (Staging *self)
{
  enter_at (self, MUSTER_SLOT_UNIT, muster_entrant_make_site (self->type), (MusterCell){ 0, 0 });
  g_array_index (self->play->entrants, MusterEntrant, 0).acts_at_once = self->is_close;
  order_units (self, 1);
}

static void
stage_produce (Staging *self)
{
  const guint count = self->is_close ? 1 : choose_count (self, MUSTER_COUNTS_ORDERS, USUAL_ORDERS);

  enter_units (self, 1, 0);
  self->order.time = self->order.command.time;
  if (self->order.command.type == MUSTER_COMMAND_PRODUCE) {
    self->order.product = muster_cast_unit (self->play, self->setup);
    self->order.cell =
      add_goal (self, (MusterCell){ self->side + (self->is_close ? 0 : 3), self->side + 1 });
    g_array_index (self->play->spots, MusterSpot, self->play->spots->len - 1).side =
      side_of (self->order.product);
  }
  for (guint i = 0; i < count; i++)
    muster_play_order (self->play, 0, self->order);
}

/* Returns @unit's type with one more upgrade, or NULL if its faction has that already. */
static const MusterUnitType *
read_upgraded (MusterPlay *play, MusterUnit *unit, const char *upgrade)
{
  MusterBonuses bonuses = muster_faction_of (unit)->bonuses;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) upgrades = NULL;

  if (bonuses.upgrades != NULL && g_strv_contains ((const char *const *) bonuses.upgrades, upgrade))
    return NULL;
  if (bonuses.upgrades != NULL)
    g_strv_builder_addv (builder, (const char **) bonuses.upgrades);
  g_strv_builder_add (builder, upgrade);
  upgrades = g_strv_builder_end (builder);
  bonuses.upgrades = upgrades;
  return muster_play_keep_type (play, muster_unit_type_read_with (unit, &bonuses));
}

static void
stage_upgrade (Staging *self)
{
  MusterTreeFile *upgrade = muster_cast_upgrade (self->play, self->setup);
  const GPtrArray *units = upgrade != NULL ? muster_faction_of (self->type->source)->units : NULL;
  MusterCell cell = { self->side + 1, self->side - 1 };

  enter_units (self, 1, 0);
  if (!muster_product_read_time (muster_tree_file_get_root (upgrade), &self->order.time))
    self->order.time = USUAL_TIME;
  for (guint i = 0; units != NULL && i < units->len && self->play->entrants->len <= MAX_UPGRADED;
       i++) {
    if (muster_upgrade_affects (upgrade, units->pdata[i])) {
      MusterEntrant entrant =
        make_entrant (self, muster_play_ensure_type (self->play, units->pdata[i]));

      entrant.upgraded = read_upgraded (self->play, units->pdata[i], self->play->counterpart_name);
      enter_at (self, MUSTER_SLOT_UNIT + self->play->entrants->len, entrant, cell);
      cell.x += side_of (entrant.type) + 1;
    }
  }
  order_units (self, 1);
}

static void
stage_morph (Staging *self)
{
  enter_units (self, 1, 0);
  self->order.product = muster_cast_unit (self->play, self->setup);
  order_units (self, 1);
}

/* A command that loads is followed by the carrier's first that unloads, if it has one. */
static void
stage_carry (Staging *self)
{
  MusterPlay *play = self->play;
  const gboolean loads = self->order.command.type == MUSTER_COMMAND_LOAD;
  const MusterCommandSpec *load =
    loads ? &self->order.command
          : muster_unit_type_find_command (self->type, MUSTER_COMMAND_LOAD, NULL);
  const MusterCommandSpec *unload =
    loads ? muster_unit_type_find_command (self->type, MUSTER_COMMAND_UNLOAD, NULL)
          : &self->order.command;
  const guint capacity =
    load != NULL ? CLAMP (load->capacity, 1, MUSTER_MAX_COUNT) : MUSTER_MAX_COUNT;
  const MusterUnitType *passenger;

  play->command.targets = load != NULL ? load->targets : NULL;
  passenger = muster_cast_unit (play, self->setup);
  play->count = MIN (choose_count (self, MUSTER_COUNTS_PASSENGERS, USUAL_PASSENGERS), capacity);
  enter_units (self, 1, self->type->is_rooted ? 0 : FACING_RIGHT);
  for (guint i = 0; i < play->count; i++) {
    const MusterCommandSpec boarding = { .type = MUSTER_COMMAND_LOAD,
                                         .move = muster_unit_type_find_skill (passenger,
                                                                              MUSTER_SKILL_MOVE) };
    MusterEntrant entrant = make_entrant (self, passenger);
    MusterCell cell = get_opposite (self, passenger, self->is_close ? 1 : 2 * WALK);

    cell.z += get_row (i) * side_of (passenger);
    entrant.heading = -FACING_RIGHT;
    entrant.is_carried = !loads;
    if (loads)
      muster_play_order (play, enter_at (self, MUSTER_SLOT_UNIT + 1 + i, entrant, cell),
                         (MusterOrder){ .command = boarding, .target = 0 });
    else
      muster_play_enter (play, entrant);
  }
  self->order.ignores_range = self->is_close;
  if (loads)
    muster_play_order (play, 0, self->order);
  if (unload == NULL || unload->work == NULL || unload->work->base.type != MUSTER_SKILL_UNLOAD ||
      (loads && self->is_close))
    return;
  self->order.command = *unload;
  if (self->is_close)
    self->order.command.move = NULL;
  else if (unload->move != NULL)
    self->order.cell = add_goal (self, (MusterCell){ loads ? -WALK : WALK, loads ? 2 : 0 });
  muster_play_order (play, 0, self->order);
}

static Staging
begin (MusterPlay *play, MusterStageSetup *setup)
{
  return (Staging){ .play = play,
                    .setup = setup,
                    .type = muster_play_get_unit_type (play),
                    .side = side_of (muster_play_get_unit_type (play)),
                    .is_close = play->kind == MUSTER_PLAYS_CLOSE_UP,
                    .order = { .command = play->command, .target = MUSTER_NOBODY } };
}

void
muster_stage_command (MusterPlay *play, MusterStageSetup *setup)
{
  static void (*const stagers[MUSTER_N_COMMAND_TYPES]) (Staging *) = {
    [MUSTER_COMMAND_STOP] = stage_stop,
    [MUSTER_COMMAND_MOVE] = stage_move,
    [MUSTER_COMMAND_ATTACK] = stage_attack,
    [MUSTER_COMMAND_ATTACK_STOPPED] = stage_attack,
    [MUSTER_COMMAND_BUILD] = stage_build,
    [MUSTER_COMMAND_HARVEST] = stage_harvest,
    [MUSTER_COMMAND_REPAIR] = stage_repair,
    [MUSTER_COMMAND_PRODUCE] = stage_produce,
    [MUSTER_COMMAND_UPGRADE] = stage_upgrade,
    [MUSTER_COMMAND_MORPH] = stage_morph,
    [MUSTER_COMMAND_GUARD] = stage_watch,
    [MUSTER_COMMAND_PATROL] = stage_watch,
    [MUSTER_COMMAND_GENERATE] = stage_produce,
    [MUSTER_COMMAND_LOAD] = stage_carry,
    [MUSTER_COMMAND_UNLOAD] = stage_carry,
    [MUSTER_COMMAND_CAST_SPELL] = stage_spell,
    [MUSTER_COMMAND_TELEPORT] = stage_move,
    [MUSTER_COMMAND_TRANSFORM] = stage_morph,
    [MUSTER_COMMAND_BUILD_SELF] = stage_build_self,
  };
  Staging self = begin (play, setup);

  stagers[play->command.type](&self);
}

void
muster_stage_site (MusterPlay *play, MusterStageSetup *setup)
{
  Staging self = begin (play, setup);
  const guint count = choose_count (&self, MUSTER_COUNTS_WORKERS, 1);
  const MusterUnitType *builder = muster_cast_builder (play, setup, &self.order.command);
  MusterEntrant site = muster_entrant_make_site (self.type);

  site.shown = play->skill;
  play->counterpart = enter_at (&self, MUSTER_SLOT_TARGET, site, (MusterCell){ 0, 0 });
  for (guint i = 0; i < count; i++) {
    MusterCell cell = get_opposite (&self, builder, 1);

    cell.z += get_row (i) * side_of (builder);
    enter_at (&self, MUSTER_SLOT_UNIT + i, make_entrant (&self, builder), cell);
  }
  self.order.product = self.type;
  play->command = self.order.command;
  order_builders (play, 1, count, self.order);
}
