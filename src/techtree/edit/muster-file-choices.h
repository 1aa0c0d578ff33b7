/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree.h"

G_BEGIN_DECLS

/* This header lists the files that the user can choose from for a path field. */

#define MUSTER_MAX_FILE_CHOICES 20000

/* Lists the files that suit @field: first those in the folder of @file, then in the rest of its
 * faction, then in the rest of its tree.
 * Returns: (transfer full): for each file, the value of @field that names it. */
GStrv muster_tree_file_list_choices (MusterTreeFile *file, const MusterField *field);

G_END_DECLS
