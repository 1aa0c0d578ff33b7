/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-asset-path.h"
#include "muster-name-pool.h"

G_BEGIN_DECLS

/* A MusterTreeScope tells a file about its surroundings: how to resolve paths, and which names
 * exist. A file's scope is its faction, or else the tree itself. */
#define MUSTER_TYPE_TREE_SCOPE (muster_tree_scope_get_type ())
G_DECLARE_INTERFACE (MusterTreeScope, muster_tree_scope, MUSTER, TREE_SCOPE, GObject)

struct _MusterTreeScopeInterface {
  GTypeInterface parent_interface;

  MusterAssetBase (*get_asset_base) (MusterTreeScope *self);
  GStrv (*list_names) (MusterTreeScope *self, MusterRole role);
  /* Returns: (transfer full) (nullable): the effect names in use; NULL if they may repeat. */
  MusterNamePool *(*list_effect_names) (MusterTreeScope *self);
};

/* Returns the engine and the folders that paths are resolved with. The caller must set .folder. */
MusterAssetBase muster_tree_scope_get_asset_base (MusterTreeScope *self);
/* Returns: (transfer full) (nullable): the names that a field of @role may hold; NULL if they are
 * not known. */
GStrv muster_tree_scope_list_names (MusterTreeScope *self, MusterRole role);

MusterNamePool *muster_tree_scope_list_effect_names (MusterTreeScope *self);

G_END_DECLS
