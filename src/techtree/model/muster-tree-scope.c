/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-scope.h"

G_DEFINE_INTERFACE (MusterTreeScope, muster_tree_scope, G_TYPE_OBJECT)

static void
muster_tree_scope_default_init (MusterTreeScopeInterface *iface)
{
}

MusterAssetBase
muster_tree_scope_get_asset_base (MusterTreeScope *self)
{
  return MUSTER_TREE_SCOPE_GET_IFACE (self)->get_asset_base (self);
}

GStrv
muster_tree_scope_list_names (MusterTreeScope *self, MusterRole role)
{
  return MUSTER_TREE_SCOPE_GET_IFACE (self)->list_names (self, role);
}

MusterNamePool *
muster_tree_scope_list_effect_names (MusterTreeScope *self)
{
  return MUSTER_TREE_SCOPE_GET_IFACE (self)->list_effect_names (self);
}
