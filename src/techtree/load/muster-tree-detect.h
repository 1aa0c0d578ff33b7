/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree.h"

G_BEGIN_DECLS

/* Guesses which engine a tree is written for, and sets that as its detected engine. No file states
 * the engine, so the guess rests on what the files contain. Call it before choosing an engine. */
void muster_tree_detect_engine (MusterTree *self);

G_END_DECLS
