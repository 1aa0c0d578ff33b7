/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-container.h"

G_DEFINE_INTERFACE (MusterTreeContainer, muster_tree_container, G_TYPE_OBJECT)

static void
muster_tree_container_default_init (MusterTreeContainerInterface *iface)
{
}

MusterAssetBase
muster_tree_container_get_asset_base (MusterTreeContainer *self)
{
  return MUSTER_TREE_CONTAINER_GET_IFACE (self)->get_asset_base (self);
}

GStrv
muster_tree_container_list_names (MusterTreeContainer *self, MusterRole role)
{
  return MUSTER_TREE_CONTAINER_GET_IFACE (self)->list_names (self, role);
}

MusterNamePool *
muster_tree_container_list_effect_names (MusterTreeContainer *self)
{
  return MUSTER_TREE_CONTAINER_GET_IFACE (self)->list_effect_names (self);
}
