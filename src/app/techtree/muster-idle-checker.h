/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-tree.h"

G_BEGIN_DECLS

/* A MusterIdleChecker checks a tree's files anew after each change, a few at a time, while the
 * window has nothing else to do. */
typedef struct _MusterIdleChecker MusterIdleChecker;

/* @page shows @tree. Both must outlive the result. */
MusterIdleChecker *muster_idle_checker_new (MusterTree *tree, GtkWidget *page);
void muster_idle_checker_free (MusterIdleChecker *self);

G_END_DECLS
