/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree-file.h"

G_BEGIN_DECLS

/* These functions find and set the tech file's damage multipliers, by attack type and armor
 * type. */

/* Returns: (transfer none) (nullable): the element that counts for this pair, which is the last. */
const MusterNode *muster_multiplier_find (MusterTreeFile *tech_file, const char *attack,
                                          const char *armor);
/* An empty @value removes the pair's multiplier, so that it counts as 1. */
gboolean muster_multiplier_set (MusterTreeFile *tech_file, const char *attack, const char *armor,
                                const char *value, GError **error);

G_END_DECLS
