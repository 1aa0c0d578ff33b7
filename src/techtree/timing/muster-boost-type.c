/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-boost-type.h"

#include "muster-attributes.h"
#include "muster-key.h"

/* @owner is "faction/unit". */
static const char *
make_key (const char *owner, const MusterNode *boost)
{
  g_autofree char *name = muster_node_dup (boost, "name");
  g_autofree char *key = g_strconcat (owner, "/", name, NULL);

  return g_intern_string (key);
}

MusterBoostType *
muster_boost_type_read (MusterUnit *unit, const MusterNode *skill)
{
  const MusterEngine engine = muster_unit_get_engine (unit);
  const MusterNode *boost = muster_skill_find_boost (skill, engine);
  const MusterNode *target = muster_node_child (boost, "target");
  const MusterFaction *faction = muster_faction_of (unit);
  g_autofree char *owner = NULL;
  MusterBoostType *self;

  if (target == NULL)
    return NULL;
  owner = g_strconcat (faction != NULL && faction->name != NULL ? faction->name : "", "/",
                       muster_unit_get_name (unit), NULL);
  self = g_new (MusterBoostType, 1);
  *self = (MusterBoostType){
    .key = make_key (owner, boost),
    .radius = muster_key_read_int (muster_unit_schema (engine), boost, "radius"),
    .adds_up =
      muster_node_has_value (muster_node_child (boost, "allow-multiple-boosts"), "value", "true"),
    .reaches_self = muster_node_has_value (target, "include-self", "true"),
    .reaches_friends = !muster_node_has_value (target, "value", "foe"),
    .reaches_foes = !muster_node_has_value (target, "value", "ally") &&
                    !muster_node_has_value (target, "value", "faction"),
    .unit_names = muster_node_list_values (target, "unit-type", "name"),
    .tags = muster_node_list_values (target, "tag", "name"),
    .enhancement = muster_megaglest_enhancement_read (boost),
  };
  if (muster_node_has_value (target, "value", "unit-types") &&
      muster_node_child (target, NULL) == NULL)
    g_clear_pointer (&self, muster_boost_type_free);
  return self;
}

void
muster_boost_type_free (MusterBoostType *self)
{
  g_strfreev (self->unit_names);
  g_strfreev (self->tags);
  g_free (self);
}

gboolean
muster_boost_type_is_for (const MusterBoostType *self, const char *name, GStrv tags)
{
  for (char **tag = self->tags; *tag != NULL; tag++) {
    if (g_strv_contains ((const char *const *) tags, *tag))
      return TRUE;
  }
  return (self->unit_names[0] == NULL && self->tags[0] == NULL) ||
         g_strv_contains ((const char *const *) self->unit_names, name);
}

GStrv
muster_bonuses_list_boost_keys (const MusterBonuses *bonuses, MusterUnit *unit)
{
  g_autoptr (GStrvBuilder) keys = g_strv_builder_new ();

  for (char **name = bonuses != NULL && muster_tree_of (unit) != NULL ? bonuses->boosts : NULL;
       name != NULL && *name != NULL; name++) {
    g_autofree char *owner = g_path_get_dirname (*name);
    const char *key = make_key (owner, muster_tree_find_boost (muster_tree_of (unit), *name));

    g_strv_builder_add (keys, key);
  }
  return g_strv_builder_end (keys);
}
