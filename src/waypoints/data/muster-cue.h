/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A MusterCue sets an agent's state in the preview, since nothing in a waypoint file does. */
typedef struct {
  char *agent, *state;
  double level;
  double time;                  /* in seconds; unused if the cue has a trigger */
  char *when_agent, *when_node; /* the trigger: this agent reaches this node; or both NULL */
  gboolean on_departure;        /* the trigger is leaving the node, not reaching it */
  double delay;                 /* the seconds after the trigger */
} MusterCue;

/* Returns an empty array of MusterCue that frees the strings of its cues. */
GArray *muster_cues_new (void);
/* Parses @text as AGENT.STATE=LEVEL@SECONDS or AGENT.STATE=LEVEL@AGENT:NODE, and appends the
 * cue. */
gboolean muster_cues_parse (GArray *cues, const char *text, GError **error);
void muster_cues_append (GArray *cues, const MusterCue *cue);
/* Returns: (transfer full) */
char *muster_cue_describe (const MusterCue *self);

G_END_DECLS
