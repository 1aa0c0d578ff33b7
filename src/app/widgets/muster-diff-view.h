/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* MusterDiffView shows a unified diff, read-only. */
#define MUSTER_TYPE_DIFF_VIEW (muster_diff_view_get_type ())
G_DECLARE_FINAL_TYPE (MusterDiffView, muster_diff_view, MUSTER, DIFF_VIEW, AdwBin)

/* Creates a view of @diff that is sized and styled to go into a dialog. */
GtkWidget *muster_diff_view_new_card (const char *diff);
void muster_diff_view_show (MusterDiffView *self, const char *diff);

G_END_DECLS
