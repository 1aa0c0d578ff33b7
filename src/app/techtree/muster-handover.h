/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-stage-model.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* These functions hand a mod over to its players. Each asks where to write, and reports what it has
 * done. @near is the tree's page. */

void muster_ask_to_pack (GtkWidget *near, MusterTree *tree);
/* @playing must live as long as @near. */
void muster_ask_to_keep_scenario (GtkWidget *near, MusterTree *tree, MusterStageModel *playing);

G_END_DECLS
