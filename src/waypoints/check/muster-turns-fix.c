/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-turns-fix.h"

#include <glib/gi18n.h>

#include "muster-turns.h"

typedef struct {
  GWeakRef file;
  MusterPathGeometry *geometry;
  GArray *cues;
  MusterConflict conflict;
  MusterTurns *turns; /* NULL until they are planned */
} TurnsFix;

static void
fix_free (gpointer data)
{
  TurnsFix *self = data;

  g_weak_ref_clear (&self->file);
  muster_path_geometry_unref (self->geometry);
  g_array_unref (self->cues);
  g_clear_pointer (&self->turns, muster_turns_free);
  g_free (self);
}

/* The check's own simulation is too large to keep for each problem, so this runs it again. */
static gboolean
plan (gpointer data, GCancellable *cancellable, GError **error)
{
  TurnsFix *self = data;
  g_autoptr (MusterSimulation) simulation = NULL;
  g_autofree gboolean *lane = NULL;

  if (self->turns != NULL)
    return TRUE;
  simulation = muster_simulation_run (
    self->geometry, &(MusterSimulationOptions){ .until = MUSTER_DEFAULT_UNTIL,
                                                .cues = self->cues,
                                                .max_visits = MUSTER_MAX_PREVIEW_VISITS });
  lane = muster_lane_from_conflict (simulation, &self->conflict);
  self->turns = muster_turns_plan (simulation, lane, error);
  return self->turns != NULL;
}

static gboolean
apply (gpointer data)
{
  TurnsFix *self = data;
  g_autoptr (MusterWaypointFile) file = g_weak_ref_get (&self->file);

  return file != NULL && plan (self, NULL, NULL) && muster_turns_apply (self->turns, file, NULL);
}

void
muster_report_offer_turns (MusterReport *report, MusterProblem *problem, MusterWaypointFile *file,
                           const MusterSimulation *simulation, const MusterConflict *conflict)
{
  TurnsFix *fix = g_new (TurnsFix, 1);

  *fix = (TurnsFix){ .geometry = muster_path_geometry_ref (simulation->geometry),
                     .cues = g_array_ref (simulation->cues),
                     .conflict = *conflict };
  g_weak_ref_init (&fix->file, file);
  muster_report_offer_fix (report, MUSTER_FIX_GUESS, _ ("One at a Time"));
  problem->fix_step = (MusterFixStep){ .run = apply,
                                       .data = fix,
                                       .free_data = fix_free,
                                       .prepare = plan,
                                       .heading = _ ("Planning the Turns"),
                                       .failure = _ ("The Agents Cannot Take Turns") };
}
