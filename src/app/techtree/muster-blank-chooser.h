/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-new-unit.h"

G_BEGIN_DECLS

/* MusterBlankChooser asks what a new unit is, and who makes it. It is hidden until it has a
 * faction. */
#define MUSTER_TYPE_BLANK_CHOOSER (muster_blank_chooser_get_type ())
G_DECLARE_FINAL_TYPE (MusterBlankChooser, muster_blank_chooser, MUSTER, BLANK_CHOOSER, GtkBox)

void muster_blank_chooser_set_faction (MusterBlankChooser *self, const MusterFaction *faction);
/* Makes @item as the user has chosen. */
gboolean muster_blank_chooser_create (MusterBlankChooser *self, MusterTreeItem item,
                                      GError **error);

G_END_DECLS
