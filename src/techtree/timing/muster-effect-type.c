/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-effect-type.h"

#include "muster-attributes.h"
#include "muster-upgrades.h"
#include "muster-value.h"

/* Further effects in one list are left out. */
#define MAX_EFFECTS 64

static void
effect_type_free (gpointer data)
{
  MusterEffectType *self = data;

  g_free (self->name);
  g_free (self->damage_type);
  g_free (self->wanted_tag);
  g_ptr_array_unref (self->recourse);
  g_free (self);
}

/* GAE reads these keywords in any case, and with "_" for "-". */
static gboolean
has_keyword (const MusterNode *node, const char *attribute, const char *keyword)
{
  g_autofree char *text = muster_node_dup (node, attribute);

  return text != NULL && g_ascii_strcasecmp (g_strdelimit (text, "_", '-'), keyword) == 0;
}

static gboolean
has_flag (MusterSchema schema, const MusterNode *effect, const char *flag)
{
  const MusterNode *list = muster_node_child (effect, "flags");
  const MusterField *field = list != NULL ? muster_schema_find_scope (schema, list).field : NULL;

  return field != NULL && muster_flag_list_find (field, list, flag) != NULL;
}

static MusterEffectType *
read_effect (const MusterNode *node, MusterEngine engine)
{
  static const char *const stackings[] = { "stack", "extend", "overwrite", "reject" };
  const MusterSchema schema = muster_unit_schema (engine);
  const gboolean is_recourse = muster_node_is (muster_node_parent (node), "recourse-effects");
  const gboolean for_pets = has_keyword (node, "target", "pet");
  g_autofree char *chance = muster_node_dup (node, "chance");
  g_autofree char *name = muster_node_dup (node, "name");
  MusterEffectType self = {
    .name = g_strdup (name != NULL ? name : ""),
    .offset = node->start,
    .enhancement = muster_gae_enhancement_read (node),
    .duration = muster_node_read_int (node, "duration", 0),
    .radius = muster_node_read_int (node, "radius", 0),
    .reaches_allies = !for_pets && !has_keyword (node, "target", "foe"),
    .reaches_foes = !for_pets && !has_keyword (node, "target", "ally"),
    .is_permanent = has_flag (schema, node, "permanent"),
    .ticks_at_once = has_flag (schema, node, "tick-immediately"),
    .weakens_with_distance = has_flag (schema, node, "scale-splash-strength"),
    .damage_type = muster_node_dup (node, "damage-type"),
    .wanted_tag = engine == MUSTER_ENGINE_GAE
                    ? muster_node_dup (muster_node_child (node, "affect"), "value")
                    : NULL,
    .recourse = muster_effect_types_read (
      is_recourse ? NULL : muster_node_child (node, "recourse-effects"), engine),
  };

  if (!muster_parse_float (chance, &self.chance))
    self.chance = 100;
  /* Recourse effects add up, whatever their stacking is. */
  for (gsize i = 0; i < G_N_ELEMENTS (stackings) && !is_recourse; i++) {
    if (has_keyword (node, "stacking", stackings[i]))
      self.stacking = (MusterStacking) i;
  }
  self.enhancement.hp_gain = self.enhancement.ep_gain = 0;
  return g_memdup2 (&self, sizeof self);
}

GPtrArray *
muster_effect_types_read (const MusterNode *list, MusterEngine engine)
{
  GPtrArray *effects = g_ptr_array_new_with_free_func (effect_type_free);

  MUSTER_FOREACH_CHILD (node, engine != MUSTER_ENGINE_MEGAGLEST ? list : NULL) {
    if (effects->len < MAX_EFFECTS)
      g_ptr_array_add (effects, read_effect (node, engine));
  }
  return effects;
}
