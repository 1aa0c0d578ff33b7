/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-scenario.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-plain-map.h"

/* A level that takes more kills would hold up the game's start, as they are counted one by one. */
#define MAX_KILLS 1000000

static void
player_clear (gpointer data)
{
  g_ptr_array_unref (((MusterScenarioPlayer *) data)->upgrades);
}

static MusterScenario *
scenario_new (MusterUnit *unit, GError **error)
{
  MusterTree *tree = muster_tree_of (unit);
  MusterScenario *self;

  if (tree == NULL || muster_tree_get_layout (tree) != MUSTER_TREE_WHOLE) {
    muster_fail (error, MUSTER_ERROR_REFUSED,
                 _ ("The game needs a whole tech tree around this unit"));
    return NULL;
  }
  self = g_new (MusterScenario, 1);
  *self = (MusterScenario){ .tree = tree,
                            .engine = muster_unit_get_engine (unit),
                            .players = g_array_new (FALSE, FALSE, sizeof (MusterScenarioPlayer)),
                            .units = g_array_new (FALSE, FALSE, sizeof (MusterScenarioUnit)),
                            .notes = g_ptr_array_new_with_free_func (g_free) };
  g_array_set_clear_func (self->players, player_clear);
  return self;
}

static void
note (MusterScenario *self, const char *sentence)
{
  if (!g_ptr_array_find_with_equal_func (self->notes, sentence, g_str_equal, NULL))
    g_ptr_array_add (self->notes, g_strdup (sentence));
}

static guint
ensure_player (MusterScenario *self, guint side, MusterUnit *unit)
{
  const MusterFaction *faction = muster_faction_of (unit);
  MusterScenarioPlayer player = { .side = side, .unit = unit };

  for (guint i = 0; i < self->players->len; i++) {
    const MusterScenarioPlayer *other = &g_array_index (self->players, MusterScenarioPlayer, i);

    if (other->side == side && muster_faction_of (other->unit) == faction)
      return i;
  }
  player.upgrades = g_ptr_array_new ();
  for (char **name = faction->bonuses.upgrades; name != NULL && *name != NULL; name++) {
    MusterTreeFile *upgrade =
      muster_tree_find_named (self->tree, faction, MUSTER_ROLE_UPGRADE, *name);

    if (upgrade != NULL && !g_ptr_array_find (player.upgrades, upgrade, NULL))
      g_ptr_array_add (player.upgrades, upgrade);
  }
  g_array_append_val (self->players, player);
  return self->players->len - 1;
}

/* One kill brings at most one level, even if the next one asks for no more. */
static int
count_kills (const MusterUnitType *type)
{
  int kills = 0;

  for (guint i = 0; i < type->enhancements.levels->len; i++)
    kills = MAX (kills + 1, MIN (g_array_index (type->levels, MusterLevel, i).kills, MAX_KILLS));
  return kills;
}

/* @unit needs only its cell and its order. */
static void
add_unit (MusterScenario *self, guint side, const MusterUnitType *type, MusterScenarioUnit unit)
{
  unit.unit = type->source;
  unit.player = ensure_player (self, side, type->source);
  unit.size = muster_unit_values_get_side (&type->values);
  if (self->engine == MUSTER_ENGINE_MEGAGLEST)
    unit.kills = count_kills (type);
  else if (type->enhancements.levels->len > 0)
    note (self, _ ("Levels are left out, as a scenario for GAE cannot grant them."));
  if (type->enhancements.boosts->len > 0)
    note (self, _ ("The chosen boosts are left out, as no bystander is there to give them."));
  if (self->engine == MUSTER_ENGINE_GAE_0_3_2)
    note (self, _ ("GAE 0.3.2 cannot place a unit exactly, so it may stand some cells away."));
  g_array_append_val (self->units, unit);
}

/* Moves the units so that the cell @middle comes to the middle of a map that holds them all. */
static gboolean
lay_out (MusterScenario *self, MusterCell middle, GError **error)
{
  gint64 reach = 0;

  if (self->players->len > MUSTER_MAX_PLAYERS)
    return muster_fail (error, MUSTER_ERROR_LIMIT,
                        _ ("Each faction of an army needs a player, and the game has only %d"),
                        MUSTER_MAX_PLAYERS);
  for (guint i = 0; i < self->units->len; i++) {
    const MusterScenarioUnit *unit = &g_array_index (self->units, MusterScenarioUnit, i);
    const gint64 x = (gint64) unit->cell.x - middle.x, z = (gint64) unit->cell.z - middle.z;

    reach = MAX (reach, MAX (MAX (x, z) + unit->size, -MIN (x, z)));
  }
  self->map_side = muster_plain_map_choose_side (2 * (reach + MUSTER_SCENARIO_MARGIN));
  if (self->map_side == 0)
    return muster_fail (error, MUSTER_ERROR_LIMIT,
                        _ ("These units do not fit on a map of %d cells a side"),
                        MUSTER_MAX_MAP_SIDE);
  self->middle = (MusterCell){ self->map_side / 2, self->map_side / 2 };
  for (guint i = 0; i < self->units->len; i++) {
    MusterScenarioUnit *unit = &g_array_index (self->units, MusterScenarioUnit, i);
    const int dx = self->middle.x - middle.x, dz = self->middle.z - middle.z;

    unit->cell = (MusterCell){ unit->cell.x + dx, unit->cell.z + dz };
    unit->goal = (MusterCell){ unit->goal.x + dx, unit->goal.z + dz };
  }
  return TRUE;
}

MusterScenario *
muster_scenario_new_battle (const MusterBattle *battle, GError **error)
{
  g_autoptr (GArray) soldiers = muster_battle_line_up (battle);
  g_autoptr (MusterScenario) self =
    scenario_new (g_array_index (battle->troops, MusterTroop, 0).type->source, error);

  if (self == NULL)
    return NULL;
  for (guint i = 0; i < soldiers->len; i++) {
    const MusterSoldier *soldier = &g_array_index (soldiers, MusterSoldier, i);
    const MusterTroop *troop = soldier->troop;
    const MusterCommandSpec *order = muster_troop_find_order (troop);

    if (order != NULL &&
        order != muster_unit_type_find_command (troop->type, MUSTER_COMMAND_ATTACK, NULL))
      note (self, _ ("Each unit uses its first attack command, as a scenario can order no other."));
    add_unit (
      self, troop->side, troop->type,
      (MusterScenarioUnit){ .cell = soldier->cell,
                            .goal = muster_battle_get_goal (battle, troop->side),
                            .sending = order != NULL ? MUSTER_SENT_TO_GOAL : MUSTER_SENT_NOWHERE });
  }
  return lay_out (self, (MusterCell){ battle->gap / 2, 0 }, error) ? g_steal_pointer (&self) : NULL;
}

MusterScenario *
muster_scenario_new_duel (MusterUnit *unit, MusterUnit *opponent, int distance, GError **error)
{
  g_autoptr (MusterScenario) self = scenario_new (unit, error);
  g_autoptr (MusterMultipliers) multipliers = NULL;
  g_autoptr (MusterUnitType) own = muster_unit_type_read (unit, MUSTER_UPGRADED);
  g_autoptr (MusterUnitType) other = muster_unit_type_read (opponent, MUSTER_UPGRADED);
  MusterDuel duel;

  if (self == NULL)
    return NULL;
  multipliers = muster_multipliers_read (self->tree);
  duel = muster_duel_arrange (own, other, NULL, multipliers, distance);
  for (guint i = 0; i < 2; i++) {
    const MusterSide *side = &duel.sides[i];
    /* Ordering an attack is an error for a unit that cannot take the order. A building that cannot
     * move attacks without one. */
    const gboolean takes_order = side->attack != NULL && !side->type->is_rooted;

    add_unit (
      self, i, side->type,
      (MusterScenarioUnit){ .cell = { side->placed.x, side->placed.z },
                            .sending = takes_order ? MUSTER_SENT_TO_ENEMY : MUSTER_SENT_NOWHERE });
  }
  return lay_out (self, (MusterCell){ duel.sides[1].placed.x / 2, 0 }, error)
           ? g_steal_pointer (&self)
           : NULL;
}

void
muster_scenario_adapt_to_players (MusterScenario *self)
{
  self->has_end = TRUE;
  for (guint i = 0; self->engine == MUSTER_ENGINE_MEGAGLEST && i < self->players->len; i++) {
    GPtrArray *upgrades = g_array_index (self->players, MusterScenarioPlayer, i).upgrades;

    if (upgrades->len > 0)
      note (self,
            _ ("The chosen upgrades are left out, as a scenario for MegaGlest cannot grant them."));
    g_ptr_array_set_size (upgrades, 0);
  }
}

void
muster_scenario_free (MusterScenario *self)
{
  g_array_unref (self->players);
  g_array_unref (self->units);
  g_ptr_array_unref (self->notes);
  g_free (self);
}
