/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-diagram.h"

G_BEGIN_DECLS

/* These functions word what a diagram shows, as plain and printable text. All return (transfer
 * full). */

/* Returns an item's name, or what an arrow says. */
char *muster_diagram_name (const MusterDiagram *self, MusterGraphSpot spot);
/* Returns the few words below an item's name, such as its earliest time. */
char *muster_diagram_caption (const MusterDiagram *self, guint item);
/* Returns the item's earliest time and total cost, or why it has none. */
char *muster_diagram_describe_prospect (const MusterDiagram *self, guint item);
/* Returns what makes the item, what it requires, and what it directly unlocks. */
char *muster_diagram_describe_neighbours (const MusterDiagram *self, guint item);
/* Returns such as "“worker” builds “farm”", for a command of @type. */
char *muster_diagram_describe_making (const MusterDiagram *self, MusterCommandType type,
                                      guint maker, guint product);
char *muster_diagram_describe_arrow (const MusterDiagram *self, const MusterArrow *arrow);

G_END_DECLS
