/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-armies.h"

#include "muster-successor.h"
#include "muster-unit-columns.h"

struct _MusterArmies {
  GObject parent_instance;

  MusterTree *tree;
  GArray *levies;
  int gap;
  double budget;
};

G_DEFINE_FINAL_TYPE (MusterArmies, muster_armies, G_TYPE_OBJECT)

enum {
  PROP_GAP = 1,
  PROP_BUDGET,
};

static guint changed_signal;

static MusterLevy *
levy_at (MusterArmies *self, guint position)
{
  return &g_array_index (self->levies, MusterLevy, position);
}

static void
levy_clear (gpointer levy)
{
  g_clear_object (&((MusterLevy *) levy)->unit);
}

static void
muster_armies_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_GAP)
    g_value_set_int (value, MUSTER_ARMIES (object)->gap);
  else if (id == PROP_BUDGET)
    g_value_set_double (value, MUSTER_ARMIES (object)->budget);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
muster_armies_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_GAP)
    MUSTER_ARMIES (object)->gap = g_value_get_int (value);
  else if (id == PROP_BUDGET)
    MUSTER_ARMIES (object)->budget = g_value_get_double (value);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  g_signal_emit (object, changed_signal, 0);
}

static void
muster_armies_finalize (GObject *object)
{
  g_array_unref (MUSTER_ARMIES (object)->levies);
  g_clear_object (&MUSTER_ARMIES (object)->tree);
  G_OBJECT_CLASS (muster_armies_parent_class)->finalize (object);
}

static void
muster_armies_class_init (MusterArmiesClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = muster_armies_get_property;
  object_class->set_property = muster_armies_set_property;
  object_class->finalize = muster_armies_finalize;
  g_object_class_install_property (
    object_class, PROP_GAP,
    g_param_spec_int ("gap", NULL, NULL, 0, MUSTER_MAX_GAP, MUSTER_USUAL_GAP, flags));
  g_object_class_install_property (
    object_class, PROP_BUDGET,
    g_param_spec_double ("budget", NULL, NULL, 0, G_MAXDOUBLE, 0, flags));
  changed_signal = g_signal_new ("changed", MUSTER_TYPE_ARMIES, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
muster_armies_init (MusterArmies *self)
{
  self->levies = g_array_new (FALSE, TRUE, sizeof (MusterLevy));
  g_array_set_clear_func (self->levies, levy_clear);
  self->gap = MUSTER_USUAL_GAP;
}

MusterArmies *
muster_armies_new (MusterLevy first, MusterLevy second)
{
  MusterArmies *self = g_object_new (MUSTER_TYPE_ARMIES, NULL);

  g_set_object (&self->tree, muster_tree_of (first.unit));
  muster_armies_set_levy (self, 0, first);
  muster_armies_set_levy (self, 1, second);
  return self;
}

MusterArmies *
muster_armies_new_equal (MusterUnit *first, MusterUnit *second)
{
  guint counts[2];

  muster_count_for_equal_price (
    (const double[]){ muster_unit_get_price (first), muster_unit_get_price (second) }, counts);
  return muster_armies_new ((MusterLevy){ 0, first, counts[0] },
                            (MusterLevy){ 1, second, counts[1] });
}

const GArray *
muster_armies_get_levies (MusterArmies *self)
{
  return self->levies;
}

guint
muster_armies_count_levies (MusterArmies *self, guint side)
{
  guint count = 0;

  for (guint i = 0; i < self->levies->len; i++)
    count += levy_at (self, i)->side == side;
  return count;
}

gboolean
muster_armies_have (MusterArmies *self, MusterUnit *unit)
{
  for (guint i = 0; i < self->levies->len; i++) {
    if (levy_at (self, i)->unit == unit)
      return TRUE;
  }
  return FALSE;
}

gboolean
muster_armies_follow_files (MusterArmies *self)
{
  for (guint i = self->levies->len; i-- > 0;) {
    MusterLevy *levy = levy_at (self, i);
    gpointer unit = muster_tree_of (levy->unit) != NULL
                      ? (gpointer) levy->unit
                      : muster_tree_find_successor (self->tree, MUSTER_TREE_FILE (levy->unit));

    if (MUSTER_IS_UNIT (unit))
      g_set_object (&levy->unit, unit);
    else if (muster_armies_count_levies (self, levy->side) > 1)
      g_array_remove_index (self->levies, i);
    else
      return FALSE;
  }
  return TRUE;
}

void
muster_armies_set_levy (MusterArmies *self, guint position, MusterLevy levy)
{
  g_return_if_fail (position <= self->levies->len);

  g_array_set_size (self->levies, MAX (self->levies->len, position + 1));
  g_set_object (&levy_at (self, position)->unit, levy.unit);
  *levy_at (self, position) = levy;
  g_signal_emit (self, changed_signal, 0);
}

void
muster_armies_remove_levy (MusterArmies *self, guint position)
{
  if (muster_armies_count_levies (self, levy_at (self, position)->side) == 1)
    return;
  g_array_remove_index (self->levies, position);
  g_signal_emit (self, changed_signal, 0);
}

MusterBattle *
muster_armies_make_battle (MusterArmies *self, GError **error)
{
  g_autoptr (MusterMultipliers) multipliers = muster_multipliers_read (self->tree);
  MusterBattle *battle = muster_battle_new (multipliers, self->gap);

  for (guint side = 0; side < 2; side++) {
    for (guint i = 0; i < self->levies->len; i++) {
      if (levy_at (self, i)->side == side)
        muster_battle_enlist (battle, side, levy_at (self, i)->unit, levy_at (self, i)->count);
    }
  }
  if ((self->budget > 0 && !muster_battle_spend (battle, self->budget, error)) ||
      !muster_battle_check (battle, error)) {
    for (guint i = 0; i < battle->troops->len; i++)
      g_array_index (battle->troops, MusterTroop, i).count = 1;
  }
  return battle;
}
