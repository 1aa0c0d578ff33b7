/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-asset-path.h"
#include "muster-name-pool.h"

G_BEGIN_DECLS

/* A MusterTreeContainer tells a file about its surroundings: how to resolve paths, and which names
 * exist. A file's container is its faction, or else the tree itself. */
#define MUSTER_TYPE_TREE_CONTAINER (muster_tree_container_get_type ())
G_DECLARE_INTERFACE (MusterTreeContainer, muster_tree_container, MUSTER, TREE_CONTAINER, GObject)

struct _MusterTreeContainerInterface {
  GTypeInterface parent_interface;

  MusterAssetBase (*get_asset_base) (MusterTreeContainer *self);
  GStrv (*list_names) (MusterTreeContainer *self, MusterRole role);
  /* Returns: (transfer full) (nullable): the effect names in use; NULL if they may repeat. */
  MusterNamePool *(*list_effect_names) (MusterTreeContainer *self);
};

/* Returns the engine and the folders that paths are resolved with. The caller must set .folder. */
MusterAssetBase muster_tree_container_get_asset_base (MusterTreeContainer *self);
/* Returns: (transfer full) (nullable): the names that a field of @role may hold; NULL if they are
 * not known. */
GStrv muster_tree_container_list_names (MusterTreeContainer *self, MusterRole role);

MusterNamePool *muster_tree_container_list_effect_names (MusterTreeContainer *self);

G_END_DECLS
