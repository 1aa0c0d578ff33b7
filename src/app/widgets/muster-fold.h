/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* MusterFold is the heading button of a collapsible group. It is active while the group is open. */
#define MUSTER_TYPE_FOLD (muster_fold_get_type ())
G_DECLARE_FINAL_TYPE (MusterFold, muster_fold, MUSTER, FOLD, GtkToggleButton)

void muster_fold_set_title (MusterFold *self, const char *title);
/* Sets the text that the heading shows beside its title while the group is collapsed. */
void muster_fold_set_summary (MusterFold *self, const char *summary);

G_END_DECLS
