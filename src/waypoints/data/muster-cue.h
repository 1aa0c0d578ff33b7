/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-path-geometry.h"

G_BEGIN_DECLS

/* A MusterCue sets an agent's state in the preview, since nothing in a waypoint file does. */
typedef struct {
  char *agent, *state;
  double level;
  double time; /* in seconds; unused if the cue has a trigger */
  /* The trigger: @when_agent, or else any agent of @when_path, reaches @when_node. All three are
   * NULL in a cue without one. */
  char *when_agent, *when_path, *when_node;
  gboolean on_departure; /* the trigger is leaving the node, not reaching it */
  double delay;          /* the seconds after the trigger */
} MusterCue;

/* Returns an empty array of MusterCue that frees the strings of its cues. */
GArray *muster_cues_new (void);
/* Parses @text as AGENT.STATE=LEVEL@SECONDS or AGENT.STATE=LEVEL@AGENT:NODE, and appends the
 * cue. */
gboolean muster_cues_parse (GArray *cues, const char *text, GError **error);
void muster_cues_append (GArray *cues, const MusterCue *cue);
gboolean muster_cue_has_trigger (const MusterCue *self);
/* Finds the waypoint that triggers the cue, and the agent, which is MUSTER_NONE for any of that
 * path. Returns FALSE if @geometry lacks what the cue names. */
gboolean muster_cue_find_trigger (const MusterCue *self, const MusterPathGeometry *geometry,
                                  guint *agent, guint *waypoint);
/* Returns: (transfer full) */
char *muster_cue_describe (const MusterCue *self);

G_END_DECLS
