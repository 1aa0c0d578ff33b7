/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-player.h"

G_BEGIN_DECLS

/* MusterAgendaView lists the steps of the opening that a player plays, with their times, and lets
 * the user change them.
 * Property: "player", a MusterPlayer. */
#define MUSTER_TYPE_AGENDA_VIEW (muster_agenda_view_get_type ())
G_DECLARE_FINAL_TYPE (MusterAgendaView, muster_agenda_view, MUSTER, AGENDA_VIEW, GtkBox)

G_END_DECLS
