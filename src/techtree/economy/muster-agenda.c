/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-agenda.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-steps.h"
#include "muster-successor.h"

typedef struct {
  MusterRole role;
  char *item, *maker;
} NamedStep;

struct _MusterAgenda {
  GObject parent_instance;

  MusterForecast *forecast;
  MusterFaction *faction;
  MusterRole role;
  char *goal;
  GArray *steps; /* of NamedStep */
  gboolean is_edited;
};

G_DEFINE_FINAL_TYPE (MusterAgenda, muster_agenda, G_TYPE_OBJECT)

static guint changed_signal;

static void
named_step_clear (gpointer step)
{
  g_free (((NamedStep *) step)->item);
  g_free (((NamedStep *) step)->maker);
}

static const MusterCatalog *
get_catalog (MusterAgenda *self)
{
  return muster_forecast_get (self->forecast, self->faction)->catalog;
}

static void
take_steps (MusterAgenda *self, const GArray *steps)
{
  g_array_set_size (self->steps, 0);
  for (guint i = 0; i < steps->len; i++) {
    const MusterOpeningStep *step = &g_array_index (steps, MusterOpeningStep, i);
    const MusterItem *item = muster_catalog_get_item (get_catalog (self), step->item);
    const NamedStep named = { .role = item->role,
                              .item = g_strdup (item->name),
                              .maker = g_strdup (
                                muster_catalog_get_item (get_catalog (self), step->maker)->name) };

    g_array_append_val (self->steps, named);
  }
}

/* While the search runs, the last steps stay. */
static void
follow_forecast (MusterAgenda *self)
{
  if (!self->is_edited && muster_agenda_get_best (self) != NULL)
    take_steps (self, muster_agenda_get_best (self)->steps);
  g_signal_emit (self, changed_signal, 0);
}

static void
edit (MusterAgenda *self, const GArray *steps)
{
  self->is_edited = TRUE;
  take_steps (self, steps);
  g_signal_emit (self, changed_signal, 0);
}

static void
follow_name (char **name, MusterTreeFile *file, MusterTreeFile *successor)
{
  if (g_str_equal (*name, muster_tree_file_get_name (file))) {
    g_free (*name);
    *name = g_strdup (muster_tree_file_get_name (successor));
  }
}

/* The forecast signals the change, once it has seen it too. */
static void
follow_renaming (MusterAgenda *self, MusterTreeFile *file, MusterTree *tree)
{
  MusterTreeFile *successor = muster_tree_find_successor (tree, file);
  const MusterRole role = MUSTER_IS_UNIT (file) ? MUSTER_ROLE_UNIT : MUSTER_ROLE_UPGRADE;

  if (successor == NULL || muster_faction_of (successor) != self->faction ||
      (role == MUSTER_ROLE_UPGRADE && muster_tree_file_get_kind (file) != MUSTER_TREE_FILE_UPGRADE))
    return;
  if (role == self->role)
    follow_name (&self->goal, file, successor);
  for (guint i = 0; i < self->steps->len; i++) {
    NamedStep *step = &g_array_index (self->steps, NamedStep, i);

    if (role == step->role)
      follow_name (&step->item, file, successor);
    if (role == MUSTER_ROLE_UNIT)
      follow_name (&step->maker, file, successor);
  }
}

/* Removes the first step from @position on that makes @item. */
static void
remove_next (GArray *steps, guint position, guint item)
{
  while (position < steps->len && g_array_index (steps, MusterOpeningStep, position).item != item)
    position++;
  if (position < steps->len)
    g_array_remove_index (steps, position);
}

static void
muster_agenda_finalize (GObject *object)
{
  MusterAgenda *self = MUSTER_AGENDA (object);

  g_object_unref (self->forecast);
  g_object_unref (self->faction);
  g_free (self->goal);
  g_array_unref (self->steps);
  G_OBJECT_CLASS (muster_agenda_parent_class)->finalize (object);
}

static void
muster_agenda_class_init (MusterAgendaClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_agenda_finalize;
  changed_signal = g_signal_new ("changed", MUSTER_TYPE_AGENDA, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
muster_agenda_init (MusterAgenda *self)
{
  self->steps = g_array_new (FALSE, FALSE, sizeof (NamedStep));
  g_array_set_clear_func (self->steps, named_step_clear);
}

MusterAgenda *
muster_agenda_new (MusterForecast *forecast, MusterFaction *faction, MusterRole role,
                   const char *goal)
{
  MusterAgenda *self = g_object_new (MUSTER_TYPE_AGENDA, NULL);

  self->forecast = g_object_ref (forecast);
  self->faction = g_object_ref (faction);
  self->role = role;
  self->goal = g_strdup (goal);
  g_signal_connect_object (forecast, "changed", G_CALLBACK (follow_forecast), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (faction->tree, "file-removed", G_CALLBACK (follow_renaming), self,
                           G_CONNECT_SWAPPED);
  follow_forecast (self);
  return self;
}

MusterFaction *
muster_agenda_get_faction (MusterAgenda *self)
{
  return self->faction;
}

const char *
muster_agenda_get_goal (MusterAgenda *self)
{
  return self->goal;
}

const MusterProspect *
muster_agenda_get_best (MusterAgenda *self)
{
  return muster_outlook_find (muster_forecast_get (self->forecast, self->faction), self->role,
                              self->goal);
}

gboolean
muster_agenda_is_edited (MusterAgenda *self)
{
  return self->is_edited;
}

GArray *
muster_agenda_list_steps (MusterAgenda *self, const MusterCatalog *catalog)
{
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (MusterOpeningStep));

  for (guint i = 0; i < self->steps->len; i++) {
    const NamedStep *named = &g_array_index (self->steps, NamedStep, i);
    const MusterOpeningStep step = {
      .item = muster_catalog_find (catalog, named->role, named->item),
      .maker = muster_catalog_find (catalog, MUSTER_ROLE_UNIT, named->maker)
    };

    if (step.item != MUSTER_NO_ITEM && step.maker != MUSTER_NO_ITEM)
      g_array_append_val (steps, step);
  }
  return steps;
}

GStrv
muster_agenda_list_choices (MusterAgenda *self)
{
  const MusterCatalog *catalog = get_catalog (self);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < catalog->items->len; i++) {
    if (muster_catalog_get_item (catalog, i)->recipes->len > 0)
      g_strv_builder_add (names, muster_catalog_get_item (catalog, i)->name);
  }
  return g_strv_builder_end (names);
}

guint
muster_agenda_add (MusterAgenda *self, guint position, const char *name, GError **error)
{
  const MusterCatalog *catalog = get_catalog (self);
  const guint item = muster_catalog_find (catalog, MUSTER_ROLE_NONE, name);
  g_autoptr (GArray) steps = muster_agenda_list_steps (self, catalog);
  g_autoptr (GArray) routes = muster_routes_find (catalog);
  const guint first = MIN (position, steps->len), n_after = steps->len - first;

  if (item == MUSTER_NO_ITEM ||
      !muster_steps_insert (steps, first, catalog, routes, item,
                            g_array_index (routes, MusterRoute, item).recipe)) {
    if (steps->len > MUSTER_MAX_OPENING_STEPS)
      muster_fail (error, MUSTER_ERROR_LIMIT, _ ("An opening can have at most %d steps"),
                   MUSTER_MAX_OPENING_STEPS);
    else
      muster_fail (error, MUSTER_ERROR_REFUSED, _ ("The player cannot make “%s”"), name);
    return MUSTER_NO_ITEM;
  }
  position = steps->len - n_after - 1;
  for (guint i = first; i < position; i++)
    remove_next (steps, position + 1, g_array_index (steps, MusterOpeningStep, i).item);
  edit (self, steps);
  return position;
}

void
muster_agenda_move (MusterAgenda *self, guint position, guint new_position)
{
  g_autoptr (GArray) steps = muster_agenda_list_steps (self, get_catalog (self));
  MusterOpeningStep step;

  if (MAX (position, new_position) >= steps->len)
    return;
  step = g_array_index (steps, MusterOpeningStep, position);
  g_array_insert_val (g_array_remove_index (steps, position), new_position, step);
  edit (self, steps);
}

void
muster_agenda_remove (MusterAgenda *self, guint position)
{
  g_autoptr (GArray) steps = muster_agenda_list_steps (self, get_catalog (self));

  if (position < steps->len)
    edit (self, g_array_remove_index (steps, position));
}

void
muster_agenda_reset (MusterAgenda *self)
{
  self->is_edited = FALSE;
  follow_forecast (self);
}

gboolean
muster_agenda_has_goal (MusterAgenda *self, const MusterCatalog *catalog)
{
  return muster_catalog_find (catalog, self->role, self->goal) != MUSTER_NO_ITEM;
}
