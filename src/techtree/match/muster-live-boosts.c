/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-live-boosts.h"

/* The units of one team that give the same boost. */
typedef struct {
  MusterBoostType *boost;
  int team;
  GPtrArray *sources;
  guint last_found; /* the next unit usually stands near the same source */
} Aura;

static void
aura_clear (gpointer aura)
{
  g_ptr_array_unref (((Aura *) aura)->sources);
}

static gboolean
has_same_key (gconstpointer a, gconstpointer b)
{
  return ((const MusterBoostType *) a)->key == ((const MusterBoostType *) b)->key;
}

static void
add_source (GArray *auras, MusterMatchUnit *unit)
{
  guint i = 0;

  while (i < auras->len && (g_array_index (auras, Aura, i).boost != unit->skill->boost ||
                            g_array_index (auras, Aura, i).team != unit->team))
    i++;
  if (i == auras->len)
    g_array_append_vals (
      auras,
      &(Aura){ .boost = unit->skill->boost, .team = unit->team, .sources = g_ptr_array_new () }, 1);
  g_ptr_array_add (g_array_index (auras, Aura, i).sources, unit);
}

static void
add_boosts (Aura *aura, const MusterMatchUnit *unit, GPtrArray *boosts)
{
  MusterBoostType *boost = aura->boost;
  const gboolean is_for_others =
    (aura->team == unit->team ? boost->reaches_friends : boost->reaches_foes) &&
    muster_boost_type_is_for (boost, unit->type->name, unit->type->tags);

  if ((!is_for_others && (unit->skill == NULL || unit->skill->boost != boost)) ||
      (!boost->adds_up &&
       (g_ptr_array_find_with_equal_func (boosts, boost, has_same_key, NULL) ||
        g_strv_contains ((const char *const *) unit->type->boost_keys, boost->key))))
    return;
  for (guint i = 0; i < aura->sources->len; i++) {
    const guint position = (aura->last_found + i) % aura->sources->len;
    const MusterMatchUnit *source = g_ptr_array_index (aura->sources, position);

    if (source == unit
          ? !boost->reaches_self
          : !is_for_others || muster_cell_distance (source->mid, unit->mid) > boost->radius)
      continue;
    g_ptr_array_add (boosts, boost);
    if (!boost->adds_up) {
      aura->last_found = position;
      return;
    }
  }
}

static gboolean
has_exactly (const MusterMatchUnit *unit, const GPtrArray *boosts)
{
  if ((unit->boosts != NULL ? unit->boosts->len : 0) != boosts->len)
    return FALSE;
  for (guint i = 0; unit->boosts != NULL && i < boosts->len; i++) {
    if (!has_same_key (unit->boosts->pdata[i], boosts->pdata[i]))
      return FALSE;
  }
  return TRUE;
}

/* The hit points that a boost has added go with it, which can kill. */
static void
give (MusterGround *ground, MusterMatchUnit *unit, GPtrArray *boosts)
{
  GArray *gained = muster_match_unit_edit_gains (unit)->boosts;
  const gint64 lacking = unit->placed.unit.max_hp - unit->hp;

  g_clear_pointer (&unit->boosts, g_ptr_array_unref);
  unit->boosts = g_ptr_array_copy (boosts, NULL, NULL);
  g_array_set_size (gained, 0);
  for (guint i = 0; i < boosts->len; i++)
    g_array_append_val (gained, ((const MusterBoostType *) boosts->pdata[i])->enhancement);
  muster_match_unit_total_gains (unit, ground->frame + 1);
  if (unit->hp > unit->placed.unit.max_hp - lacking)
    muster_ground_hurt (ground, unit, unit->hp - (unit->placed.unit.max_hp - lacking), TRUE);
}

void
muster_update_boosts (MusterGround *ground)
{
  g_autoptr (GArray) auras = g_array_new (FALSE, FALSE, sizeof (Aura));
  g_autoptr (GPtrArray) boosts = g_ptr_array_new ();

  g_array_set_clear_func (auras, aura_clear);
  for (guint i = 0; i < ground->units->len; i++) {
    MusterMatchUnit *unit = g_ptr_array_index (ground->units, i);

    if (unit->skill != NULL && unit->skill->boost != NULL && !unit->is_gone)
      add_source (auras, unit);
  }
  for (guint i = 0; i < ground->units->len; i++) {
    MusterMatchUnit *unit = g_ptr_array_index (ground->units, i);

    if (!muster_match_unit_is_alive (unit))
      continue;
    g_ptr_array_set_size (boosts, 0);
    for (guint a = 0; a < auras->len; a++)
      add_boosts (&g_array_index (auras, Aura, a), unit, boosts);
    if (!has_exactly (unit, boosts))
      give (ground, unit, boosts);
  }
}
