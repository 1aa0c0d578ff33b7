/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"
#include "muster-sketch.h"

G_BEGIN_DECLS

/* These functions do the slow work on the waypoint file of @page, with progress where that shows.
 */

/* Finds the way to the goal that @sketch has set. */
void muster_find_way_for_sketch (MusterPage *page, MusterSketch *sketch);
/* Lets agents take turns on the selected stretch. */
void muster_take_turns_on_selection (MusterPage *page);
/* Offers to let them take turns where the conflict at @position happens. */
void muster_offer_turns_for_conflict (MusterPage *page, guint position);
void muster_export_site (gpointer page, const char *path);

G_END_DECLS
