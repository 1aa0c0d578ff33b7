/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"

G_BEGIN_DECLS

/* What is unsaved in a page: in words, each change with a way back, or as a diff.
 *
 * Property: "page", which is set once. The page must be the one that it is in. */
#define MUSTER_TYPE_CHANGES_PANE (muster_changes_pane_get_type ())
G_DECLARE_FINAL_TYPE (MusterChangesPane, muster_changes_pane, MUSTER, CHANGES_PANE, AdwBin)

G_END_DECLS
