/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-play.h"

static gboolean
is_in_the_way (const MusterSpot *other, const MusterSpot *spot)
{
  return other->name != NULL && spot->name != NULL && other->flies == spot->flies &&
         spot->cell.x < other->cell.x + other->side && other->cell.x < spot->cell.x + spot->side &&
         spot->cell.z < other->cell.z + other->side && other->cell.z < spot->cell.z + spot->side;
}

static gboolean
is_taken (const MusterPlay *self, const MusterSpot *spot)
{
  for (guint i = 0; i < self->spots->len; i++) {
    if (is_in_the_way (&g_array_index (self->spots, MusterSpot, i), spot))
      return TRUE;
  }
  return FALSE;
}

static void
tally_clear (gpointer tally)
{
  g_free (((MusterTally *) tally)->label);
  g_array_unref (((MusterTally *) tally)->samples);
}

MusterPoint
muster_spot_get_middle (const MusterSpot *self)
{
  return (MusterPoint){ .x = self->cell.x + (self->side - 1) / 2.0,
                        .z = self->cell.z + (self->side - 1) / 2.0 };
}

MusterPlay *
muster_play_new (MusterPlayKind kind, MusterUnit *unit)
{
  MusterPlay *self = g_new (MusterPlay, 1);

  *self =
    (MusterPlay){ .kind = kind,
                  .types = g_ptr_array_new_with_free_func ((GDestroyNotify) muster_unit_type_free),
                  .multipliers = muster_multipliers_read (muster_tree_of (unit)),
                  .entrants = g_array_new (FALSE, FALSE, sizeof (MusterEntrant)),
                  .orders = g_array_new (FALSE, FALSE, sizeof (MusterGivenOrder)),
                  .spots = g_array_new (FALSE, FALSE, sizeof (MusterSpot)),
                  .tallies = g_array_new (FALSE, FALSE, sizeof (MusterTally)),
                  .files = g_ptr_array_new_with_free_func (g_object_unref),
                  .counterpart = MUSTER_NOBODY,
                  .count = 1,
                  .notes = g_string_new (NULL),
                  .script = muster_script_new (),
                  .end = MUSTER_NEVER };
  g_array_set_clear_func (self->tallies, tally_clear);
  muster_play_ensure_type (self, unit);
  return self;
}

void
muster_play_free (MusterPlay *self)
{
  muster_script_free (self->script);
  g_ptr_array_unref (self->types);
  g_hash_table_unref (self->multipliers);
  g_array_unref (self->entrants);
  g_array_unref (self->orders);
  g_array_unref (self->spots);
  g_array_unref (self->tallies);
  g_ptr_array_unref (self->files);
  g_clear_pointer (&self->battle, muster_battle_unref);
  g_clear_pointer (&self->catalog, muster_catalog_unref);
  g_clear_pointer (&self->steps, g_array_unref);
  g_strfreev (self->counterpart_names);
  g_strfreev (self->store_names);
  g_string_free (self->notes, TRUE);
  g_free (self->problem);
  g_free (self->verdict);
  g_free (self);
}

gboolean
muster_play_is_crowd (const MusterPlay *self)
{
  return self->kind == MUSTER_PLAYS_BATTLE || self->kind == MUSTER_PLAYS_OPENING;
}

const MusterUnitType *
muster_play_get_unit_type (const MusterPlay *self)
{
  return g_ptr_array_index (self->types, 0);
}

const MusterScriptActor *
muster_play_get_actor (const MusterPlay *self, int position)
{
  return position >= 0 && (guint) position < self->script->actors->len
           ? g_ptr_array_index (self->script->actors, position)
           : NULL;
}

char *
muster_play_name_actor (const MusterPlay *self, const MusterScriptActor *actor)
{
  guint number = 0, count = 0;

  for (guint i = 0; i < self->script->actors->len; i++) {
    count += muster_play_get_actor (self, (int) i)->type == actor->type;
    number = muster_play_get_actor (self, (int) i) == actor ? count : number;
  }
  return count > 1 ? g_strdup_printf ("%s %u", actor->type->name, number)
                   : g_strdup (actor->type->name);
}

MusterUnitType *
muster_play_keep_type (MusterPlay *self, MusterUnitType *type)
{
  g_ptr_array_add (self->types, type);
  return type;
}

const MusterUnitType *
muster_play_ensure_type (MusterPlay *self, MusterUnit *unit)
{
  for (guint i = 0; i < self->types->len; i++) {
    if (((const MusterUnitType *) self->types->pdata[i])->source == unit)
      return self->types->pdata[i];
  }
  return muster_play_keep_type (self, muster_unit_type_read (unit, MUSTER_UPGRADED));
}

MusterCell
muster_play_add_spot (MusterPlay *self, const MusterStageSetup *setup, MusterSpot spot)
{
  const MusterCell *chosen =
    self->kind == MUSTER_PLAYS_COMMAND ? muster_stage_setup_find_place (setup, spot.slot) : NULL;

  spot.grid = MAX (spot.grid, 1);
  if (chosen != NULL)
    spot.cell = *chosen;
  spot.cell.x -= (spot.cell.x % spot.grid + spot.grid) % spot.grid;
  spot.cell.z -= (spot.cell.z % spot.grid + spot.grid) % spot.grid;
  self->is_crowded |= chosen != NULL && is_taken (self, &spot);
  while (is_taken (self, &spot))
    spot.cell.z += spot.grid;
  g_array_append_val (self->spots, spot);
  return spot.cell;
}

int
muster_play_enter (MusterPlay *self, MusterEntrant entrant)
{
  g_array_append_val (self->entrants, entrant);
  return (int) self->entrants->len - 1;
}

void
muster_play_order (MusterPlay *self, int unit, MusterOrder order)
{
  g_array_append_vals (self->orders, &(MusterGivenOrder){ unit, order }, 1);
}

void
muster_play_add_tally (MusterPlay *self, const char *label, guint side, GArray *samples)
{
  g_array_append_vals (self->tallies,
                       &(MusterTally){ g_utf8_make_valid (label, -1), side, samples }, 1);
}

void
muster_play_note (MusterPlay *self, const char *format, ...)
{
  va_list arguments;

  if (self->notes->len > 0)
    g_string_append_c (self->notes, '\n');
  va_start (arguments, format);
  g_string_append_vprintf (self->notes, format, arguments);
  va_end (arguments);
}

MusterMatch *
muster_play_begin (const MusterPlay *self, MusterScript *script)
{
  MusterMatch *match = muster_match_new (self->multipliers, NULL, script);

  for (guint i = 0; i < self->entrants->len; i++)
    muster_match_add (match, &g_array_index (self->entrants, MusterEntrant, i));
  for (guint i = 0; i < self->orders->len; i++) {
    const MusterGivenOrder *given = &g_array_index (self->orders, MusterGivenOrder, i);

    muster_match_order (match, given->unit, &given->order);
  }
  return match;
}
