/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-armies.h"

G_BEGIN_DECLS

/* MusterLevyRow edits one kind of unit in an army. */
#define MUSTER_TYPE_LEVY_ROW (muster_levy_row_get_type ())
G_DECLARE_FINAL_TYPE (MusterLevyRow, muster_levy_row, MUSTER, LEVY_ROW, GtkBox)

/* Shows the levy at @position of @armies. */
void muster_levy_row_show (MusterLevyRow *self, MusterArmies *armies, guint position);

G_END_DECLS
