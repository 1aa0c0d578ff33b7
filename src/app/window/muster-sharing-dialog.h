/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-dialog.h"
#include "muster-tabs.h"

G_BEGIN_DECLS

/* The sharing dialog lets the user choose between a private copy and the original, for files that
 * belong to another tree. */

/* Asks about @contacts (of MusterContact), the files of other trees that saving @tree would change.
 * Calls @on_done with @owner, and with whether the save can go on. */
void muster_ask_about_sharing (AdwTabView *tabs, MusterTree *tree, GPtrArray *contacts,
                               void (*on_done) (gpointer owner, gboolean goes_on), gpointer owner);
/* Makes private copies of @paths in @tree. If the current file is among them, the tab then shows
 * its copy. On failure, shows the reason and returns FALSE. */
gboolean muster_make_private_copies (AdwTabView *tabs, MusterTree *tree, const char *const *paths);

G_END_DECLS
