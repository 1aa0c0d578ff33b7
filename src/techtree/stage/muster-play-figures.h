/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-play.h"

G_BEGIN_DECLS

/* MusterPlayFigures is what the values of a play come to, as read from its script. */

#define MUSTER_N_DELIVERIES 3

/* A frame is MUSTER_NEVER where there is no such thing. */
typedef struct {
  gint64 start;     /* the work begins, or the site appears */
  gint64 first_hit; /* the target first loses hit points */
  gint64 end;       /* the first job is done, or the target has no hit points left */
  gint64 deliveries[MUSTER_N_DELIVERIES];
  int amount;        /* of the first delivery, or 0 */
  double per_minute; /* what all workers deliver once they are under way, or NAN */
} MusterPlayFigures;

MusterPlayFigures muster_play_get_figures (const MusterPlay *play);
/* Puts the figures of a job into words. For a building it directs @node again, with another number
 * of builders.
 * Returns: (transfer full): labels and their values, alternating. */
GStrv muster_play_describe (const MusterPlay *play, const MusterNode *node,
                            const MusterStageSetup *setup);

G_END_DECLS
