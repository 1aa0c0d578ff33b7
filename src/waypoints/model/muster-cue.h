/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Sets an agent's state in the preview, since nothing in a waypoint file does. */
typedef struct {
  char *agent, *state;
  double level;
  double time;                  /* unless it has a trigger */
  char *when_agent, *when_node; /* whose arrival where triggers it, or both NULL */
  gboolean on_departure;        /* leaving there does instead */
  double delay;                 /* the seconds after the trigger */
} MusterCue;

/* An array of MusterCue that frees their strings. */
GArray *muster_cues_new (void);
/* Appends AGENT.STATE=LEVEL@SECONDS or AGENT.STATE=LEVEL@AGENT:NODE. */
gboolean muster_cues_parse (GArray *cues, const char *text, GError **error);
void muster_cues_append (GArray *cues, const MusterCue *cue);
/* Returns: (transfer full) */
char *muster_cue_describe (const MusterCue *self);

G_END_DECLS
