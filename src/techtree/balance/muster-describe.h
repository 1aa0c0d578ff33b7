/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-key.h"
#include "muster-work-times.h"

G_BEGIN_DECLS

/* Timing in words. Numbers follow the user's locale, and all strings are new. */

/* Returns: (transfer full) */
char *muster_format_seconds (gint64 frames);
/* Such as "2.0 s (80 frames)".
 * Returns: (transfer full) */
char *muster_format_frames (gint64 frames);

/* What the number at @target comes to, or NULL.
 * Returns: (transfer full) */
char *muster_describe_value (MusterTreeFile *file, const MusterTarget *target);
/* The one figure that says most about a skill, such as "2.1 cells/s".
 * Returns: (transfer full) */
char *muster_describe_skill (MusterUnit *unit, const MusterNode *skill);

typedef struct {
  MusterUnit *target; /* of an attack; nullable */
  int distance;       /* to that, in cells; 0 for the attack's range */
  guint count;        /* of workers, or of passengers */
} MusterScenario;

/* Returns: all that is known of a skill's or a command's timing, as a label and a value in turn.
 * Returns: (transfer full) */
GStrv muster_summarize (MusterUnit *unit, const MusterNode *node, MusterScenario scenario);

G_END_DECLS
