/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-camp.h"
#include "muster-script.h"
#include "muster-stock.h"

G_BEGIN_DECLS

/* An opening is a list of steps that one player orders in turn, each as soon as the game accepts
 * it. Playing it in a match, with real workers and queues, says when each is finished. Any thread
 * may do that. docs/tech.md has the rules. */

typedef struct {
  guint item, maker;

  /* Playing the opening sets these. */
  gint64 ordered, finished; /* or MUSTER_NEVER */
  int actor;                /* the unit that was given the order */
} MusterOpeningStep;

/* An opening that takes longer counts as endless. */
#define MUSTER_LONGEST_OPENING (7200 * (gint64) MUSTER_FRAMES_PER_SECOND)
#define MUSTER_MAX_OPENING_STEPS 400

typedef struct {
  const MusterCamp *camp;
  gint64 end; /* it is played no further than this frame */
  /* Nullable: the resource that each starting unit gathers, and last the one for all new units, or
   * MUSTER_NO_ITEM for none. Without it, workers gather whatever the next steps lack. */
  const guint *duties;
  MusterScript *script;    /* nullable: filled for a few seconds more */
  GPtrArray *stock_record; /* nullable: gets a GArray of MusterSample for each resource */
} MusterOpeningOptions;

/* How an opening ended. */
typedef struct {
  gint64 frame; /* in which the last step was finished, or MUSTER_NEVER */
  /* If it can go no further: the step that holds it up, and what that lacks. A step that lacks
   * nothing was ordered, but could not be carried out. Otherwise @step is MUSTER_NO_ITEM. */
  guint step;
  MusterLack lack;
} MusterOpeningEnd;

/* Plays @steps, an array of MusterOpeningStep, and writes their times into them. */
MusterOpeningEnd muster_opening_play (const MusterCatalog *catalog, GArray *steps,
                                      MusterOpeningOptions options);
/* Returns: (transfer full): why the opening does not finish. */
char *muster_opening_explain (const MusterCatalog *catalog, const GArray *steps,
                              MusterOpeningEnd end);

G_END_DECLS
