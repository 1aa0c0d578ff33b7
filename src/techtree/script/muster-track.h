/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-point.h"

G_BEGIN_DECLS

/* A track is an actor's way over the ground: an array of MusterStep, in the order of time. */

/* A step may also be a turn on the spot, or the actor's appearance. */
typedef struct {
  gint64 start, end; /* in frames; a step that never ends lasts very long */
  MusterPoint from, to;
  double first_heading, heading;
} MusterStep;

typedef struct {
  MusterPoint place;
  double heading;
} MusterBearing;

/* Returns where the actor is in @frame, which may have a fraction. @track must not be empty. */
MusterBearing muster_track_locate (const GArray *track, double frame);
/* Checks whether the actor moves or turns after @start and before @end. */
gboolean muster_track_changes (const GArray *track, gint64 start, gint64 end);

/* Returns how many of @items start at or before @frame. Each item begins with its first frame, as a
 * gint64, and they are sorted by it. */
guint muster_count_started (const GArray *items, double frame);

G_END_DECLS
