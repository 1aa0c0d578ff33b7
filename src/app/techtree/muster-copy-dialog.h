/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-unit.h"

G_BEGIN_DECLS

/* The dialog for copying a skill to another unit. */

/* Asks which unit of the tree gets a copy of @skill, copies it, and shows the copy. */
void muster_copy_dialog_show (GtkWidget *near, MusterUnit *unit, const MusterNode *skill);

G_END_DECLS
