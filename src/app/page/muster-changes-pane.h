/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"

G_BEGIN_DECLS

/* MusterChangesPane shows a page's unsaved changes, either in words with a Revert button for each,
 * or as a diff.
 * Property: "page", which is set once, to the page that contains the pane. */
#define MUSTER_TYPE_CHANGES_PANE (muster_changes_pane_get_type ())
G_DECLARE_FINAL_TYPE (MusterChangesPane, muster_changes_pane, MUSTER, CHANGES_PANE, AdwBin)

G_END_DECLS
