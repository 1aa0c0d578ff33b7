/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* The heading of a group that folds. It is active while the group is open. */
#define MUSTER_TYPE_FOLD (muster_fold_get_type ())
G_DECLARE_FINAL_TYPE (MusterFold, muster_fold, MUSTER, FOLD, GtkToggleButton)

void muster_fold_set_title (MusterFold *self, const char *title);
/* Shown while it is folded. */
void muster_fold_set_summary (MusterFold *self, const char *summary);

G_END_DECLS
