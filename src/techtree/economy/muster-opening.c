/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-opening.h"

#include <glib/gi18n.h>

#include "muster-workforce.h"

/* The first orders arrive between frames 1 and 2. */
#define FIRST_FRAME 2
/* A step is given up once its resource has not grown for this long. */
#define PATIENCE (600 * (gint64) MUSTER_FRAMES_PER_SECOND)
/* An order whose place was taken is given again elsewhere, this often in all. */
#define MAX_RETRIES 50
#define AFTERMATH (3 * (gint64) MUSTER_FRAMES_PER_SECOND)

typedef struct {
  const MusterCatalog *catalog;
  GArray *steps;
  MusterOpeningOptions options;
  MusterMatch *match;
  MusterStock *stock;
  MusterWorkforce *workforce;

  guint next;        /* the first step that has not been ordered */
  guint n_under_way; /* ordered, but not finished */
  GArray *counted;   /* of guint: for each unit, the item that the stock counts it as */
  GArray *site_sides;
  guint n_retries;
  GPtrArray *researched; /* of MusterItem */
  gint64 last_news;      /* when a step was last ordered or finished, or came nearer */
  MusterOpeningEnd end;
} Playthrough;

static MusterOpeningStep *
step_at (const Playthrough *self, guint position)
{
  return &g_array_index (self->steps, MusterOpeningStep, position);
}

static const MusterRecipe *
find_recipe (const MusterCatalog *catalog, const MusterOpeningStep *step)
{
  const MusterRecipe *recipe =
    muster_item_find_recipe (muster_catalog_get_item (catalog, step->item), step->maker);

  return recipe != NULL && muster_command_spec_is_playable (recipe->command) ? recipe : NULL;
}

/* Gives @unit the upgrades that were researched from @first on. */
static void
enhance (const Playthrough *self, MusterMatchUnit *unit, guint first)
{
  gboolean has_gained = FALSE;

  for (guint i = first; i < self->researched->len; i++) {
    const GArray *list = g_hash_table_lookup (
      ((const MusterItem *) self->researched->pdata[i])->enhancements, unit->type);

    if (list != NULL)
      g_array_append_vals (muster_match_unit_edit_gains (unit)->upgrades, list->data, list->len);
    has_gained |= list != NULL;
  }
  if (has_gained)
    muster_match_unit_total_gains (unit, self->match->frame);
}

/* Has the stock follow the units that were finished, have changed their type or have died. */
static void
recount (Playthrough *self)
{
  for (guint i = 0; i < self->match->units->len; i++) {
    MusterMatchUnit *unit = g_ptr_array_index (self->match->units, i);
    const guint item = !unit->is_gone && !unit->is_site
                         ? muster_workforce_get_item (self->workforce, unit)
                         : MUSTER_NO_ITEM;
    guint *counted;

    if (i == self->counted->len)
      g_array_append_vals (self->counted, &(guint){ MUSTER_NO_ITEM }, 1);
    counted = &g_array_index (self->counted, guint, i);
    if (item == *counted)
      continue;
    if (item != MUSTER_NO_ITEM)
      muster_stock_gain_item (self->stock, item);
    if (*counted != MUSTER_NO_ITEM)
      muster_stock_lose_item (self->stock, *counted);
    *counted = item;
    if (unit->gained.upgrades != NULL) {
      g_array_set_size (unit->gained.upgrades, 0);
      muster_match_unit_total_gains (unit, self->match->frame);
    }
    enhance (self, unit, 0);
  }
}

/* Where a morph has no room, a player would first walk the unit to a free place. */
static void
give_order (Playthrough *self, MusterMatchUnit *unit, guint position)
{
  const MusterOpeningStep *step = step_at (self, position);
  const MusterItem *item = muster_catalog_get_item (self->catalog, step->item);
  const MusterRecipe *recipe = find_recipe (self->catalog, step);
  const MusterCommandSpec *move =
    muster_unit_type_find_command (unit->type, MUSTER_COMMAND_MOVE, NULL);
  MusterOrder order = { .command = *recipe->command,
                        .target = MUSTER_NOBODY,
                        .cell = { unit->placed.x - 1, unit->placed.z - 1 },
                        .product = item->type,
                        .time = item->time,
                        .tag = position + 1 };
  MusterCell room;

  if (unit->orders->len == 1 && muster_match_unit_get_order (unit)->tag == 0)
    muster_match_unit_drop_orders (unit);
  if (order.command.type == MUSTER_COMMAND_BUILD) {
    const int side = muster_unit_values_get_side (&item->type->values);

    order.cell = muster_camp_find_site (self->options.camp, self->site_sides, side);
    g_array_append_val (self->site_sides, side);
  }
  if (recipe->uses_maker_up && move != NULL && muster_command_spec_is_playable (move) &&
      !muster_ground_is_free (self->match, &item->type->values,
                              muster_placed_unit_get_cell (&unit->placed), unit) &&
      muster_ground_find_room (self->match, &item->type->values, unit, &room))
    muster_match_unit_add_order (
      unit, &(MusterOrder){ .command = *move, .target = MUSTER_NOBODY, .cell = room });
  muster_match_unit_add_order (unit, &order);
}

static void
order_next_step (Playthrough *self, MusterMatchUnit *unit, const MusterRecipe *recipe)
{
  MusterOpeningStep *step = step_at (self, self->next);

  give_order (self, unit, self->next++);
  muster_stock_pay (self->stock, step->item, recipe);
  step->ordered = self->match->frame;
  step->actor = unit->id;
  self->n_under_way++;
  self->last_news = self->match->frame;
}

/* Checks whether what the next step lacks can come without any further step. */
static gboolean
can_come (const Playthrough *self, MusterLack lack)
{
  if (self->n_under_way > 0)
    return TRUE;
  if (lack.kind != MUSTER_LACKS_RESOURCE)
    return FALSE;
  if (muster_catalog_get_resource (self->catalog, lack.position)->class ==
      MUSTER_RESOURCE_CONSUMABLE)
    return self->stock->upkeep[lack.position] < 0 &&
           muster_catalog_get_resource (self->catalog, lack.position)->interval > 0;
  return muster_workforce_gathers (self->workforce, lack.position) &&
         self->match->frame - self->last_news < PATIENCE;
}

/* Returns whether the next step was ordered. */
static gboolean
try_next_step (Playthrough *self)
{
  const MusterOpeningStep *step = step_at (self, self->next);
  const MusterRecipe *recipe = find_recipe (self->catalog, step);
  MusterMatchUnit *unit =
    recipe != NULL ? muster_workforce_pick (self->workforce, step->maker) : NULL;
  MusterLack lack = { recipe != NULL ? MUSTER_LACKS_ITEM : MUSTER_LACKS_NOTHING, step->maker };

  if (unit != NULL)
    lack = muster_stock_check (self->stock, step->item, recipe);
  if (unit != NULL && lack.kind == MUSTER_LACKS_NOTHING) {
    order_next_step (self, unit, recipe);
    return TRUE;
  }
  if (!can_come (self, lack)) {
    self->end.step = self->next;
    self->end.lack = lack;
  }
  return FALSE;
}

static void
finish_step (Playthrough *self, MusterOpeningStep *step, gint64 frame)
{
  const MusterItem *item = muster_catalog_get_item (self->catalog, step->item);

  step->finished = frame;
  self->n_under_way--;
  muster_stock_settle (self->stock, step->item, find_recipe (self->catalog, step));
  if (item->type != NULL)
    return;
  muster_stock_gain_item (self->stock, step->item);
  g_ptr_array_add (self->researched, (gpointer) item);
  for (guint i = 0; i < self->match->units->len; i++)
    enhance (self, g_ptr_array_index (self->match->units, i), self->researched->len - 1);
}

static void
read_news (Playthrough *self, gint64 frame)
{
  for (guint i = 0; i < self->match->news->len; i++) {
    const MusterNews news = g_array_index (self->match->news, MusterNews, i);
    const guint resource = muster_workforce_get_resource (self->workforce, news.unit);

    if (news.kind == MUSTER_DEED_DELIVERY && resource != MUSTER_NO_ITEM) {
      const gint64 before = self->stock->amounts[resource];

      muster_stock_add (self->stock, resource, news.amount);
      if (self->next < self->steps->len &&
          before < MIN (self->stock->amounts[resource],
                        muster_catalog_get_item (self->catalog, step_at (self, self->next)->item)
                          ->costs[resource]))
        self->last_news = frame;
      muster_workforce_assign (self->workforce, news.unit, self->steps, self->next);
    } else if (news.tag > 0 && news.kind == MUSTER_DEED_FINISHED) {
      finish_step (self, step_at (self, news.tag - 1), frame);
      self->last_news = frame;
    } else if (news.tag > 0 &&
               (news.kind == MUSTER_DEED_NO_ROOM || news.kind == MUSTER_DEED_NO_WAY) &&
               news.unit->type->can_move && self->n_retries++ < MAX_RETRIES) {
      give_order (self, news.unit, news.tag - 1);
    } else if (news.tag > 0 && muster_deed_is_failure (news.kind)) {
      self->end.step = news.tag - 1;
    }
  }
  g_array_set_size (self->match->news, 0);
}

/* Returns whether any resource was due in @frame. */
static gboolean
feed (Playthrough *self, gint64 frame)
{
  gboolean was_due = FALSE;

  for (guint r = 0;
       frame > 0 && frame % MUSTER_FRAMES_PER_SECOND == 0 && r < self->catalog->resources->len;
       r++) {
    const gint64 interval = muster_catalog_get_resource (self->catalog, r)->interval;

    if (interval <= 0 || frame % interval != 0)
      continue;
    was_due = TRUE;
    for (guint i = muster_stock_consume (self->stock, r) ? self->counted->len : 0;
         i < self->counted->len; i++) {
      const guint item = g_array_index (self->counted, guint, i);
      MusterMatchUnit *unit = muster_ground_get (self->match, (int) i);

      if (item != MUSTER_NO_ITEM && muster_catalog_get_item (self->catalog, item)->costs[r] > 0)
        muster_ground_hurt (self->match, unit, unit->placed.unit.max_hp / 3, TRUE);
    }
  }
  return was_due;
}

/* Notes a step as failed if its unit has died, or is in a skill that never ends. */
static void
find_stalled_step (Playthrough *self)
{
  for (guint i = 0; i < self->next && self->end.step == MUSTER_NO_ITEM; i++) {
    const MusterMatchUnit *unit = muster_ground_get (self->match, step_at (self, i)->actor);

    if (step_at (self, i)->finished == MUSTER_NEVER &&
        (unit->orders->len == 0 || unit->next_choice == MUSTER_FAR_FUTURE))
      self->end.step = i;
  }
}

static void
employ_the_idle (Playthrough *self)
{
  for (guint i = 0; i < self->match->units->len; i++) {
    MusterMatchUnit *unit = g_ptr_array_index (self->match->units, i);
    const MusterOrder *order = muster_match_unit_get_order (unit);

    if ((order == NULL || order->command.type == MUSTER_COMMAND_MOVE) && !unit->is_site &&
        muster_match_unit_is_alive (unit))
      muster_workforce_assign (self->workforce, unit, self->steps, self->next);
  }
}

static void
record_stock (const Playthrough *self)
{
  for (guint r = 0; self->options.stock_record != NULL && r < self->catalog->resources->len; r++) {
    if (r == self->options.stock_record->len)
      g_ptr_array_add (self->options.stock_record,
                       g_array_new (FALSE, FALSE, sizeof (MusterSample)));
    muster_samples_set (self->options.stock_record->pdata[r], self->match->frame,
                        (double) self->stock->amounts[r]);
  }
}

static gboolean
is_over (const Playthrough *self)
{
  return self->end.step != MUSTER_NO_ITEM ||
         (self->next == self->steps->len && self->n_under_way == 0);
}

/* The player only looks at the game when something has happened, and orders one step a frame. */
static void
run (Playthrough *self)
{
  MusterMatch *match = self->match;
  gboolean is_due = TRUE;

  record_stock (self);
  while (muster_match_advance (match, FIRST_FRAME))
    continue;
  for (gint64 frame = match->frame; !is_over (self); frame = match->frame) {
    const gboolean has_ordered = is_due && self->next < self->steps->len && try_next_step (self);

    if (is_due) {
      employ_the_idle (self);
      record_stock (self);
    }
    if (!muster_match_advance (match, has_ordered ? MIN (frame + 1, self->options.end)
                                                  : self->options.end))
      return;
    is_due = feed (self, frame) || has_ordered || match->news->len > 0 ||
             frame - match->last_death <= 1 || frame % PATIENCE == 0;
    if (is_due) {
      recount (self);
      read_news (self, frame);
      find_stalled_step (self);
    }
  }
  record_stock (self);
}

MusterOpeningEnd
muster_opening_play (const MusterCatalog *catalog, GArray *steps, MusterOpeningOptions options)
{
  g_autoptr (MusterMatch) match = muster_match_new (catalog->multipliers, NULL, options.script);
  g_autoptr (MusterStock) stock = muster_stock_new (catalog);
  g_autoptr (MusterWorkforce) workforce = NULL;
  g_autoptr (GArray) counted = g_array_copy (catalog->starters);
  g_autoptr (GArray) site_sides = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (GPtrArray) researched = g_ptr_array_new ();
  Playthrough self = { .catalog = catalog,
                       .steps = steps,
                       .options = options,
                       .match = match,
                       .stock = stock,
                       .counted = counted,
                       .site_sides = site_sides,
                       .researched = researched,
                       .end = { .frame = MUSTER_NEVER, .step = MUSTER_NO_ITEM } };

  match->news = g_array_new (FALSE, FALSE, sizeof (MusterNews));
  for (guint i = 0; i < steps->len; i++)
    *step_at (&self, i) = (MusterOpeningStep){ .item = step_at (&self, i)->item,
                                               .maker = step_at (&self, i)->maker,
                                               .ordered = MUSTER_NEVER,
                                               .finished = MUSTER_NEVER,
                                               .actor = MUSTER_NOBODY };
  for (guint i = 0; i < catalog->starters->len; i++) {
    const MusterUnitType *type =
      muster_catalog_get_item (catalog, g_array_index (catalog->starters, guint, i))->type;

    muster_match_add (
      match, &(MusterEntrant){ .type = type,
                               .cell = g_array_index (options.camp->starters, MusterCell, i),
                               .hp = MAX (type->values.born_hp, 1),
                               .ep = type->values.born_ep });
  }
  workforce = muster_workforce_new (match, stock, &options);
  self.workforce = workforce;
  run (&self);
  if (is_over (&self) && self.end.step == MUSTER_NO_ITEM)
    self.end.frame = self.last_news;
  while (options.script != NULL && is_over (&self) &&
         muster_match_advance (match, MIN (self.last_news + AFTERMATH, options.end)))
    continue;
  return self.end;
}

static char *
explain_lack (const MusterCatalog *catalog, const char *name, MusterLack lack)
{
  if (lack.kind == MUSTER_LACKS_QUOTA)
    return g_strdup_printf (_ ("A player cannot have one more “%s”"), name);
  if (lack.kind == MUSTER_LACKS_ITEM)
    return g_strdup_printf (_ ("“%s” needs “%s” first"), name,
                            muster_catalog_get_item (catalog, lack.position)->name);
  return g_strdup_printf (lack.kind == MUSTER_LACKS_ROOM
                            ? _ ("“%s” costs more %s than the player can store")
                            : _ ("“%s” needs more %s than the player gets"),
                          name, muster_catalog_get_resource (catalog, lack.position)->name);
}

char *
muster_opening_explain (const MusterCatalog *catalog, const GArray *steps, MusterOpeningEnd end)
{
  const MusterOpeningStep *step =
    end.step != MUSTER_NO_ITEM ? &g_array_index (steps, MusterOpeningStep, end.step) : NULL;
  const char *name, *maker;

  if (step == NULL)
    return g_strdup (
      _ ("It takes more than two hours, or so much happens that it was not played to its end"));
  name = muster_catalog_get_item (catalog, step->item)->name;
  maker = muster_catalog_get_item (catalog, step->maker)->name;
  if (end.lack.kind != MUSTER_LACKS_NOTHING)
    return explain_lack (catalog, name, end.lack);
  if (step->ordered == MUSTER_NEVER)
    return g_strdup_printf (_ ("“%s” has no working command that makes “%s”"), maker, name);
  return g_strdup_printf (_ ("“%s” never finishes “%s”, for want of speed, energy, room or life"),
                          maker, name);
}
