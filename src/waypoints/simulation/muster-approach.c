/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Between two events an agent moves along a line, and its speed is monotonic. So it deviates from a
 * steady (constant-speed) motion between the same two points by at most a quarter of its change of
 * speed times the duration. A span of time is halved until that error is negligible, and is then
 * solved as two steady motions. */

#include "muster-approach.h"

#include <math.h>

/* In metres: how near a steady motion must be to the real one. */
#define PRECISION 1e-6
/* Distances and times that differ by less than this differ by rounding alone. */
#define ROUNDING 1e-9
#define MAX_HALVINGS 20

/* This struct describes what an agent does until its next event. */
typedef struct {
  gboolean moves;
  MusterLeg leg; /* if it moves */
  double start;
  MusterPoint place; /* if it does not */
  double end;
} Motion;

/* Both agents at one time. */
typedef struct {
  double time;
  MusterPoint offset; /* from the first to the second */
  double speeds[2];
} Moment;

static Motion
get_motion (const MusterSimulation *simulation, guint agent, double time)
{
  const MusterJourney *journey = &simulation->journeys[agent];
  const MusterVisit *visit;
  MusterLeg leg;

  if (journey->visits->len == 0)
    return (Motion){ .place = simulation->geometry->agents[agent].start, .end = INFINITY };
  visit = &g_array_index (journey->visits, MusterVisit, muster_journey_find_visit (journey, time));
  leg = muster_visit_get_leg (visit, simulation->geometry, agent);
  if (time < visit->arrive)
    return (Motion){ .moves = TRUE, .leg = leg, .start = visit->start, .end = visit->arrive };
  return (Motion){ .place = muster_leg_get_end (&leg),
                   .end = time < visit->leave ? visit->leave : INFINITY };
}

static Moment
get_moment (const Motion motions[2], double time)
{
  Moment moment = { .time = time };
  MusterPoint places[2];

  for (guint i = 0; i < 2; i++) {
    const Motion *motion = &motions[i];

    places[i] =
      motion->moves ? muster_leg_get_position (&motion->leg, time - motion->start) : motion->place;
    moment.speeds[i] = motion->moves ? muster_leg_get_speed (&motion->leg, places[i]) : 0;
  }
  moment.offset = muster_point_subtract (places[1], places[0]);
  return moment;
}

/* Returns: (nullable): the pair's latest conflict, if it lasts until @time. */
static MusterConflict *
find_open (const MusterApproach *self, double time)
{
  MusterConflict *latest = self->latest != MUSTER_NONE
                             ? &g_array_index (self->conflicts, MusterConflict, self->latest)
                             : NULL;

  return latest != NULL && latest->to >= time - ROUNDING ? latest : NULL;
}

static void
add_conflict (MusterApproach *self, MusterConflict found)
{
  MusterConflict *open = find_open (self, found.from);

  if (open == NULL) {
    found.agents[0] = self->agents[0];
    found.agents[1] = self->agents[1];
    self->latest = self->conflicts->len;
    g_array_append_val (self->conflicts, found);
    return;
  }
  open->to = found.to;
  if (found.distance < open->distance - ROUNDING) {
    open->time = found.time;
    open->distance = found.distance;
  }
}

/* Returns the nearest approach of two steady motions, and the span in which they are too near, if
 * they ever are. */
static MusterConflict
solve_steady (const Moment *first, const Moment *last, double clearance)
{
  const MusterPoint change = muster_point_subtract (last->offset, first->offset);
  const double length = muster_point_length (change), duration = last->time - first->time;
  double nearest, miss, half;

  if (length < ROUNDING)
    return (MusterConflict){ .from = first->time,
                             .to = last->time,
                             .time = first->time,
                             .distance = muster_point_length (first->offset) };

  /* @nearest and @half are fractions of the duration, with the motion extended without end. */
  nearest = -muster_point_dot (first->offset, change) / (length * length);
  miss = muster_point_length (muster_point_step (first->offset, change, nearest));
  half = sqrt (fmax (clearance * clearance - miss * miss, 0)) / length;
  return (MusterConflict){
    .from = first->time + duration * fmax (nearest - half, 0),
    .to = nearest + half < 1 ? first->time + duration * (nearest + half) : last->time,
    .time = first->time + duration * CLAMP (nearest, 0, 1),
    .distance =
      muster_point_length (muster_point_step (first->offset, change, CLAMP (nearest, 0, 1))),
  };
}

/* Checks whether the span merely extends the open conflict: the agents are too near throughout, and
 * come no nearer than they already have. */
static gboolean
only_goes_on (const MusterApproach *self, const Moment *first, const Moment *last, double least,
              double error)
{
  const MusterConflict *open = find_open (self, first->time);
  const double most =
    fmax (muster_point_length (first->offset), muster_point_length (last->offset)) + error;

  return open != NULL && most < self->clearance && fmax (least, 0) >= open->distance - PRECISION;
}

static void
search_motions (MusterApproach *self, const Motion motions[2], double from, double to)
{
  Moment first = get_moment (motions, from);
  Moment ends[MAX_HALVINGS + 1] = { get_moment (motions, to) }; /* the nearest is the last */
  guint n_ends = 1;

  while (n_ends > 0) {
    const Moment *last = &ends[n_ends - 1];
    const double error =
      (fabs (last->speeds[0] - first.speeds[0]) + fabs (last->speeds[1] - first.speeds[1])) *
      (last->time - first.time) / 4;
    const MusterConflict steady = solve_steady (&first, last, self->clearance);
    const gboolean is_shortest =
      n_ends == G_N_ELEMENTS (ends) || last->time - first.time <= ldexp (to - from, -MAX_HALVINGS);

    if (only_goes_on (self, &first, last, steady.distance - error, error)) {
      find_open (self, first.time)->to = last->time;
    } else if (error > PRECISION && steady.distance - error < self->clearance && !is_shortest) {
      ends[n_ends] = get_moment (motions, (first.time + last->time) / 2);
      n_ends++;
      continue;
    } else if (steady.distance < self->clearance - ROUNDING) {
      add_conflict (self, steady);
    }
    first = ends[--n_ends];
  }
}

void
muster_approach_search (MusterApproach *self, double from, double to)
{
  do {
    const Motion motions[] = { get_motion (self->simulation, self->agents[0], from),
                               get_motion (self->simulation, self->agents[1], from) };
    const double end = fmin (to, fmin (motions[0].end, motions[1].end));

    search_motions (self, motions, from, end);
    from = end;
  } while (from < to);
}
