/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree.h"

G_BEGIN_DECLS

/* Tells which engine a tree is written for, and sets that as its detected engine. No file says so:
 * there is only evidence. Call it before an engine is chosen. */
void muster_tree_detect_engine (MusterTree *self);

G_END_DECLS
