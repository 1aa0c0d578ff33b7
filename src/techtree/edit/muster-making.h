/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-unit.h"

G_BEGIN_DECLS

/* These functions tie the items of a faction together. */

/* A MusterProduct is a unit or an upgrade that is to be made. Its files need not exist yet. */
typedef struct {
  const char *name, *path;
  const char *icon_path; /* nullable */
} MusterProduct;

/* Adds a command of @type with the skills that it needs, or adds a building to the unit's build
 * command, as one undo step. */
gboolean muster_unit_add_making (MusterUnit *self, MusterCommandType type,
                                 const MusterProduct *product, GError **error);

/* Adds an @entry for the unit or upgrade @name to the @list in the element at @offset, and the list
 * if it is missing. */
void muster_tree_file_add_to_list (MusterTreeFile *file, guint32 offset, const char *list,
                                   const char *entry, const char *name);

G_END_DECLS
