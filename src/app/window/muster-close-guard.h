/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-save-dialogs.h"

G_BEGIN_DECLS

/* A MusterCloseGuard asks whether to save before a tab or the window with unsaved work is closed.
 */
typedef struct {
  AdwTabView *tabs;         /* unowned */
  MusterSaveDialogs *saves; /* unowned */
  AdwTabPage *closing_tab;  /* while the user is asked about it */
} MusterCloseGuard;

/* Returns whether the window may close at once. If not, the user's answer may close it later. */
gboolean muster_close_guard_confirm_window (MusterCloseGuard *self);
/* Answers the tab view's "close-page" for @tab. */
void muster_close_guard_confirm_tab (MusterCloseGuard *self, AdwTabPage *tab);

G_END_DECLS
