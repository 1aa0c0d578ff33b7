/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-stage-setup.h"

G_DEFINE_FINAL_TYPE (MusterStageSetup, muster_stage_setup, G_TYPE_OBJECT)

enum {
  PROP_TARGET = 1,
  PROP_DISTANCE,
  PROP_HEALTH,
  PROP_NIGHT,
  PROP_FIGHTS,
  PROP_ARMIES,
  PROP_COUNTERPART,
  PROP_STORE,
  PROP_COUNT,
  PROP_PLACES,
  N_PROPS
};

/* Rates @candidate as a default target. The best is a small ground fighter of another faction. */
static int
rate_target (MusterUnit *candidate, MusterUnit *unit, const MusterSkillValues *attack)
{
  const MusterUnitValues values = muster_unit_get_values (candidate);
  const MusterNode *root = muster_tree_file_get_root (MUSTER_TREE_FILE (candidate));

  if (root == NULL || !muster_attack_hits_field (attack, &values))
    return 0;
  return 1 + (muster_faction_of (candidate) != muster_faction_of (unit)) + 2 * (candidate != unit) +
         2 * (muster_skill_find_of_type (root, MUSTER_SKILL_ATTACK, values.engine) != NULL) +
         4 * (values.size == 1) + 8 * !values.flies;
}

static void
on_armies_changed (MusterStageSetup *self)
{
  g_object_notify (G_OBJECT (self), "armies");
}

static void
set_armies (MusterStageSetup *self, MusterArmies *armies)
{
  if (self->armies != NULL)
    g_signal_handlers_disconnect_by_data (self->armies, self);
  g_set_object (&self->armies, armies);
  if (armies != NULL)
    g_signal_connect_swapped (armies, "changed", G_CALLBACK (on_armies_changed), self);
}

static void
muster_stage_setup_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  MusterStageSetup *self = MUSTER_STAGE_SETUP (object);

  switch (id) {
  case PROP_TARGET:
    g_value_set_object (value, self->target);
    break;
  case PROP_DISTANCE:
    g_value_set_int (value, self->distance);
    break;
  case PROP_HEALTH:
    g_value_set_double (value, self->health);
    break;
  case PROP_NIGHT:
    g_value_set_boolean (value, self->is_night);
    break;
  case PROP_FIGHTS:
    g_value_set_boolean (value, self->fights);
    break;
  case PROP_ARMIES:
    g_value_set_object (value, self->armies);
    break;
  case PROP_COUNTERPART:
    g_value_set_string (value, self->counterpart);
    break;
  case PROP_STORE:
    g_value_set_string (value, self->store);
    break;
  case PROP_COUNT:
    g_value_set_uint (value, self->count);
    break;
  case PROP_PLACES:
    g_value_set_boxed (value, self->places);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
muster_stage_setup_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  MusterStageSetup *self = MUSTER_STAGE_SETUP (object);

  switch (id) {
  case PROP_TARGET:
    g_set_object (&self->target, g_value_get_object (value));
    break;
  case PROP_DISTANCE:
    self->distance = g_value_get_int (value);
    break;
  case PROP_HEALTH:
    self->health = g_value_get_double (value);
    break;
  case PROP_NIGHT:
    self->is_night = g_value_get_boolean (value);
    break;
  case PROP_FIGHTS:
    self->fights = g_value_get_boolean (value);
    break;
  case PROP_ARMIES:
    set_armies (self, g_value_get_object (value));
    break;
  case PROP_COUNTERPART:
    g_free (self->counterpart);
    self->counterpart = g_value_dup_string (value);
    break;
  case PROP_STORE:
    g_free (self->store);
    self->store = g_value_dup_string (value);
    break;
  case PROP_COUNT:
    self->count = g_value_get_uint (value);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
muster_stage_setup_finalize (GObject *object)
{
  MusterStageSetup *self = MUSTER_STAGE_SETUP (object);

  muster_stage_setup_start_over (self);
  g_array_unref (self->places);
  g_clear_object (&self->target);
  G_OBJECT_CLASS (muster_stage_setup_parent_class)->finalize (object);
}

static void
muster_stage_setup_class_init (MusterStageSetupClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  static GParamSpec *properties[N_PROPS];

  object_class->finalize = muster_stage_setup_finalize;
  object_class->get_property = muster_stage_setup_get_property;
  object_class->set_property = muster_stage_setup_set_property;
  properties[PROP_TARGET] = g_param_spec_object ("target", NULL, NULL, MUSTER_TYPE_UNIT, flags);
  properties[PROP_DISTANCE] =
    g_param_spec_int ("distance", NULL, NULL, 0, MUSTER_MAX_DISTANCE, 0, flags);
  properties[PROP_HEALTH] = g_param_spec_double ("health", NULL, NULL, 0, 1, 1, flags);
  properties[PROP_NIGHT] = g_param_spec_boolean ("night", NULL, NULL, FALSE, flags);
  properties[PROP_FIGHTS] = g_param_spec_boolean ("fights", NULL, NULL, FALSE, flags);
  properties[PROP_ARMIES] = g_param_spec_object ("armies", NULL, NULL, MUSTER_TYPE_ARMIES, flags);
  properties[PROP_COUNTERPART] = g_param_spec_string ("counterpart", NULL, NULL, NULL, flags);
  properties[PROP_STORE] = g_param_spec_string ("store", NULL, NULL, NULL, flags);
  properties[PROP_COUNT] = g_param_spec_uint ("count", NULL, NULL, 0, MUSTER_MAX_COUNT, 0, flags);
  properties[PROP_PLACES] =
    g_param_spec_boxed ("places", NULL, NULL, G_TYPE_ARRAY, flags & ~G_PARAM_WRITABLE);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
muster_stage_setup_init (MusterStageSetup *self)
{
  self->health = 1;
  self->places = g_array_new (FALSE, FALSE, sizeof (MusterChosenPlace));
}

MusterStageSetup *
muster_stage_setup_new (void)
{
  return g_object_new (MUSTER_TYPE_STAGE_SETUP, NULL);
}

void
muster_stage_setup_place (MusterStageSetup *self, guint slot, MusterCell cell)
{
  MusterCell *known = (MusterCell *) muster_stage_setup_find_place (self, slot);

  if (known != NULL && muster_cell_equal (*known, cell))
    return;
  if (known != NULL)
    *known = cell;
  else
    g_array_append_vals (self->places, &(MusterChosenPlace){ slot, cell }, 1);
  g_object_notify (G_OBJECT (self), "places");
}

const MusterCell *
muster_stage_setup_find_place (const MusterStageSetup *self, guint slot)
{
  for (guint i = 0; i < self->places->len; i++) {
    if (g_array_index (self->places, MusterChosenPlace, i).slot == slot)
      return &g_array_index (self->places, MusterChosenPlace, i).cell;
  }
  return NULL;
}

void
muster_stage_setup_start_over (MusterStageSetup *self)
{
  g_clear_pointer (&self->counterpart, g_free);
  g_clear_pointer (&self->store, g_free);
  g_array_set_size (self->places, 0);
  set_armies (self, NULL);
  self->count = 0;
  self->distance = 0;
}

MusterUnit *
muster_stage_setup_find_target (MusterStageSetup *self, MusterUnit *unit,
                                const MusterSkillValues *skill)
{
  MusterTree *tree = muster_tree_of (unit);
  g_autoptr (GPtrArray) units = NULL;
  MusterUnit *best = unit;
  int best_rating = 0;

  if (self->target != NULL && tree != NULL && muster_tree_of (self->target) == tree)
    return self->target;
  if (tree == NULL || skill->type != MUSTER_SKILL_ATTACK)
    return unit;
  units = muster_tree_list_units (tree, NULL);
  for (guint i = 0; i < units->len; i++) {
    const int rating = rate_target (g_ptr_array_index (units, i), unit, skill);

    if (rating > best_rating) {
      best = g_ptr_array_index (units, i);
      best_rating = rating;
    }
  }
  return best;
}
