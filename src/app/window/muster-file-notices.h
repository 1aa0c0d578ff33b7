/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-opener.h"
#include "muster-save-dialogs.h"

G_BEGIN_DECLS

/* MusterFileNotices words the state of the current file for the notice bar, such as changed on
 * disk, gone, borrowed or read-only. It also carries out the actions that those notices offer. */
typedef struct {
  /* The members are unowned. */
  AdwTabView *tabs;
  MusterOpener *opener;
  MusterSaveDialogs *saves;
} MusterFileNotices;

/* Adds the actions to @window, which @self must last as long as. */
void muster_file_notices_add_actions (MusterFileNotices *self, GtkWidget *window);
void muster_file_notices_update (MusterFileNotices *self);

G_END_DECLS
