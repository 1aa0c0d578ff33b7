/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib/gi18n.h>

#include "muster-batch.h"
#include "muster-copy-set.h"
#include "muster-error.h"
#include "muster-item-actions.h"
#include "muster-tree-loader.h"

G_BEGIN_DECLS

/* This private header has the helpers shared by the code that creates, renames and deletes
 * items. */

/* Renames the copies of the translation files in @folder/lang from @old_name to @name. */
void muster_copy_set_rename_translations (MusterCopySet *copies, MusterTree *tree,
                                          const char *folder, const char *old_name,
                                          const char *name);

/* Works like muster_tree_item_create_with(), from the built-in item called @blank. */
gboolean muster_tree_item_create_from (MusterTreeItem self, const char *blank,
                                       MusterPrepareFunc prepare, gpointer data, GError **error);

typedef enum {
  MUSTER_UNKNOWN_TYPES_DECLARED, /* in the tech file, so that nothing is lost */
  MUSTER_UNKNOWN_TYPES_REPLACED, /* by the first that the tree has */
} MusterUnknownTypes;

gboolean muster_tree_item_copy (MusterTreeItem self, MusterTreeItem original,
                                MusterDuplication duplication, MusterUnknownTypes unknown_types,
                                GError **error);

G_END_DECLS
