/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-faction.h"

static void muster_faction_container_init (MusterTreeContainerInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (MusterFaction, muster_faction, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (MUSTER_TYPE_TREE_CONTAINER,
                                                      muster_faction_container_init))

enum {
  PROP_NAME = 1
};

static MusterAssetBase
muster_faction_get_asset_base (MusterTreeContainer *container)
{
  const MusterFaction *self = (MusterFaction *) container;
  MusterAssetBase base = muster_tree_container_get_asset_base (self->tree);

  if (self->tech_folder == NULL)
    base.tech_folder = NULL;
  else if (!g_str_equal (self->tech_folder, base.tech_folder))
    base.lender = self->tech_folder;
  return base;
}

/* Every faction has the subfaction "base", without declaring it. */
static GStrv
list_subfactions (MusterFaction *self)
{
  g_auto (GStrv) declared =
    muster_tree_file_list_declared (self->file, "subfactions", "subfaction");
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  if (declared == NULL)
    return NULL;
  g_strv_builder_add (names, "base");
  g_strv_builder_addv (names, (const char **) declared);
  return g_strv_builder_end (names);
}

static GStrv
muster_faction_list_names (MusterTreeContainer *container, MusterRole role)
{
  MusterFaction *self = MUSTER_FACTION (container);

  switch (role) {
  case MUSTER_ROLE_UNIT:
    return g_strdupv (self->unit_names);
  case MUSTER_ROLE_UPGRADE:
    return g_strdupv (self->upgrade_names);
  case MUSTER_ROLE_SUBFACTION:
    return list_subfactions (self);
  default:
    return muster_tree_container_list_names (self->tree, role);
  }
}

static MusterNamePool *
muster_faction_list_effect_names (MusterTreeContainer *container)
{
  return muster_tree_container_list_effect_names (MUSTER_FACTION (container)->tree);
}

static void
muster_faction_container_init (MusterTreeContainerInterface *iface)
{
  iface->get_asset_base = muster_faction_get_asset_base;
  iface->list_names = muster_faction_list_names;
  iface->list_effect_names = muster_faction_list_effect_names;
}

static void
muster_faction_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_string (value, MUSTER_FACTION (object)->name);
}

static void
muster_faction_finalize (GObject *object)
{
  MusterFaction *self = MUSTER_FACTION (object);

  g_ptr_array_unref (self->units);
  g_clear_object (&self->file);
  g_strfreev (self->unit_names);
  g_strfreev (self->upgrade_names);
  g_free (self->name);
  g_free (self->folder);
  g_free (self->home);
  g_free (self->tech_folder);
  g_strfreev (self->bonuses.upgrades);
  g_strfreev (self->bonuses.boosts);
  G_OBJECT_CLASS (muster_faction_parent_class)->finalize (object);
}

static void
muster_faction_class_init (MusterFactionClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = muster_faction_get_property;
  object_class->finalize = muster_faction_finalize;
  g_object_class_install_property (
    object_class, PROP_NAME,
    g_param_spec_string ("name", NULL, NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
}

static void
muster_faction_init (MusterFaction *self)
{
  self->units = g_ptr_array_new_with_free_func (g_object_unref);
}

gboolean
muster_bonuses_are_empty (const MusterBonuses *self)
{
  return (self->upgrades == NULL || self->upgrades[0] == NULL) && self->level == 0 &&
         (self->boosts == NULL || self->boosts[0] == NULL);
}

MusterFaction *
muster_faction_new (MusterTreeContainer *tree, const char *name, const char *folder)
{
  MusterFaction *self = g_object_new (MUSTER_TYPE_FACTION, NULL);

  self->tree = tree;
  self->name = g_strdup (name);
  self->folder = g_strdup (folder);
  return self;
}

MusterFaction *
muster_faction_of (gpointer file)
{
  MusterTreeContainer *container = muster_tree_file_get_container (file);

  return MUSTER_IS_FACTION (container) ? MUSTER_FACTION (container) : NULL;
}

MusterUnit *
muster_faction_find_unit (const MusterFaction *self, const char *name)
{
  for (guint i = 0; self != NULL && i < self->units->len; i++) {
    if (g_strcmp0 (muster_unit_get_name (g_ptr_array_index (self->units, i)), name) == 0)
      return g_ptr_array_index (self->units, i);
  }
  return NULL;
}
