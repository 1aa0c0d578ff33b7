/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree-file.h"

G_BEGIN_DECLS

/* Creates the MusterTreeFile for @place, with the class and the MusterFormat that its kind needs.
 * Returns: (transfer full) */
MusterTreeFile *muster_tree_file_open (MusterDocument *document, MusterTreePlace place);

G_END_DECLS
