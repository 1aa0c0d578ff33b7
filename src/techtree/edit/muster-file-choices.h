/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree.h"

G_BEGIN_DECLS

/* The files that a field can be pointed at. */

#define MUSTER_MAX_FILE_CHOICES 20000

/* Those in the folder of @file come first, then the rest of its faction, and then of its tree.
 * Returns: (transfer full): each as the value of @field that names it. */
GStrv muster_tree_file_list_choices (MusterTreeFile *file, const MusterField *field);

G_END_DECLS
