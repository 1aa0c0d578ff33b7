/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* The notice for a unit that lacks its tree, or the tree's own file, says which checks cannot run.
 */

/* The text of the result is NULL if @unit lacks nothing. */
MusterNotice muster_unit_make_notice (MusterUnit *unit, MusterTree *tree);

G_END_DECLS
