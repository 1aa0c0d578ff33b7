/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"

G_BEGIN_DECLS

/* The diff that a save would write.
 *
 * Property: "page", which is set once. The page must be the one that it is in. */
#define MUSTER_TYPE_CHANGES_PANE (muster_changes_pane_get_type ())
G_DECLARE_FINAL_TYPE (MusterChangesPane, muster_changes_pane, MUSTER, CHANGES_PANE, AdwBin)

/* For a dialog: one that shows @diff and nothing else. */
GtkWidget *muster_changes_pane_new_for_diff (const char *diff);

G_END_DECLS
