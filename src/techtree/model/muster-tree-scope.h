/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-asset-path.h"
#include "muster-name-pool.h"

G_BEGIN_DECLS

/* What a file needs to know of its surroundings, which are a faction or else the tree itself. */
#define MUSTER_TYPE_TREE_SCOPE (muster_tree_scope_get_type ())
G_DECLARE_INTERFACE (MusterTreeScope, muster_tree_scope, MUSTER, TREE_SCOPE, GObject)

struct _MusterTreeScopeInterface {
  GTypeInterface parent_interface;

  MusterAssetBase (*get_asset_base) (MusterTreeScope *self);
  GStrv (*list_names) (MusterTreeScope *self, MusterRole role);
  /* Returns: (transfer full) (nullable): the names of its effects, if no two may be the same. */
  MusterNamePool *(*list_effect_names) (MusterTreeScope *self);
};

/* The engine and the places that paths are resolved with. Its folder is for the caller to set. */
MusterAssetBase muster_tree_scope_get_asset_base (MusterTreeScope *self);
/* Returns: (transfer full) (nullable): the names that a field of @role may hold; NULL if they are
 * not known. */
GStrv muster_tree_scope_list_names (MusterTreeScope *self, MusterRole role);

MusterNamePool *muster_tree_scope_list_effect_names (MusterTreeScope *self);

G_END_DECLS
