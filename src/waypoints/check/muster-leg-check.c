/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-leg-check.h"

#include <glib/gi18n.h>

#include "muster-corner-check.h"
#include "muster-corridor.h"
#include "muster-detour.h"
#include "muster-error.h"
#include "muster-waypoint-markup.h"

#define RULE(name) (&muster_leg_rules[MUSTER_RULE_##name])

/* clang-format off */
const MusterRule muster_leg_rules[] = {
  [MUSTER_RULE_THROUGH_WALL] = { "through-wall", "The leg to this waypoint goes through a wall of the scene, or nearer to one than its agents' radius; or an agent's tolerance lets it cut a corner through one." },
  [MUSTER_RULE_OFF_GROUND] = { "off-ground", "The leg to this waypoint is more than 0.5 m off the scene's ground, and its path does not fly." },
};
/* clang-format on */

typedef struct {
  MusterSurfaces *surfaces;
  MusterPathGeometry *geometry;
  guint waypoint;
  MusterEdit *edit; /* unowned: the problem's */
  GArray *points;   /* NULL until they are found */
} RouteFix;

static void
route_fix_free (gpointer data)
{
  RouteFix *self = data;

  muster_surfaces_unref (self->surfaces);
  muster_path_geometry_unref (self->geometry);
  g_clear_pointer (&self->points, g_array_unref);
  g_free (self);
}

static gboolean
find_route (gpointer data, GCancellable *cancellable, GError **error)
{
  RouteFix *self = data;
  const MusterWalker *walker =
    &self->geometry->paths[self->geometry->waypoints[self->waypoint].path].walker;

  if (self->points == NULL)
    self->points = muster_detour_find (self->surfaces, self->geometry, self->waypoint, walker,
                                       cancellable, error);
  return self->points != NULL &&
         (self->points->len > 0 ||
          muster_fail (
            error, MUSTER_ERROR_REFUSED,
            _ (
              "On the ground, the straight way is clear. Drop the ends of the leg to the ground")));
}

static gboolean
insert_route (gpointer data)
{
  RouteFix *self = data;

  if (!find_route (self, NULL, NULL))
    return FALSE;
  if (muster_edit_is_empty (self->edit))
    muster_edit_insert_detour (self->edit, self->geometry, self->waypoint, self->points);
  return TRUE;
}

static void
offer_route (MusterReport *report, MusterProblem *problem, const MusterSurfaces *surfaces,
             const MusterPathGeometry *geometry, guint waypoint)
{
  RouteFix *fix = g_new (RouteFix, 1);

  *fix =
    (RouteFix){ .surfaces = muster_surfaces_ref (surfaces),
                .geometry = muster_path_geometry_ref (geometry),
                .waypoint = waypoint,
                .edit = muster_report_offer_fix (report, MUSTER_FIX_GUESS, _ ("Route Around")) };
  problem->fix_step = (MusterFixStep){ .run = insert_route,
                                       .data = fix,
                                       .free_data = route_fix_free,
                                       .prepare = find_route,
                                       .heading = _ ("Finding a Way"),
                                       .failure = _ ("Could Not Route Around") };
}

/* Returns FALSE if @waypoint is on the ground already, or has none. @other is the leg's other end.
 * If the scene is under neither, the ground is at a height of 0. */
static gboolean
offer_drop (MusterReport *report, const MusterSurfaces *surfaces,
            const MusterPathGeometry *geometry, guint waypoint, guint other)
{
  const MusterPoint from = geometry->waypoints[waypoint].position;
  g_autofree char *name = NULL;
  MusterPoint to = from;

  if (!muster_surfaces_find_ground (surfaces, from, &to.y)) {
    if (muster_surfaces_find_ground (surfaces, geometry->waypoints[other].position, &to.y))
      return FALSE;
    to.y = 0;
  }
  if (fabs (to.y - from.y) <= MUSTER_GROUND_TOLERANCE)
    return FALSE;
  name = muster_path_geometry_dup_name (geometry, waypoint);
  muster_edit_move_point (
    muster_report_offer_fix (report, MUSTER_FIX_GUESS, _ ("Drop %s to the Ground"), name),
    geometry->waypoints[waypoint].node, "position", from, to);
  return TRUE;
}

static char *
describe (const MusterMisfit *misfit, const MusterPathGeometry *geometry)
{
  g_autofree char *to = muster_path_geometry_dup_name (geometry, misfit->waypoint);

  if (misfit->kind == MUSTER_MISFIT_INSIDE)
    return g_strdup_printf (_ ("The leg to “%s” lies inside a solid part of the scene"), to);
  if (misfit->kind == MUSTER_MISFIT_WALL && misfit->amount < 0.005)
    return g_strdup_printf (_ ("The leg to “%s” goes through a wall or a low ceiling"), to);
  if (misfit->kind == MUSTER_MISFIT_WALL)
    return g_strdup_printf (
      _ ("The leg to “%s” comes within %.2f m of a wall, and its agents have a radius of %g m"), to,
      misfit->amount, geometry->paths[geometry->waypoints[misfit->waypoint].path].walker.radius);
  if (isnan (misfit->amount))
    return g_strdup_printf (_ ("The leg to “%s” leaves the scene’s ground"), to);
  return g_strdup_printf (misfit->amount > 0
                            ? _ ("The leg to “%s” is up to %.2f m above the ground")
                            : _ ("The leg to “%s” is up to %.2f m under the ground"),
                          to, fabs (misfit->amount));
}

static void
report_misfit (MusterReport *report, const MusterSurfaces *surfaces,
               const MusterPathGeometry *geometry, const MusterMisfit *misfit)
{
  const gboolean is_wall = misfit->kind != MUSTER_MISFIT_GROUND;
  const MusterSeverity severity = is_wall ? MUSTER_SEVERITY_WARNING : MUSTER_SEVERITY_NOTE;
  const MusterGeometryWaypoint *waypoint = &geometry->waypoints[misfit->waypoint];
  const guint previous = muster_path_geometry_find_previous (geometry, misfit->waypoint);
  g_autofree char *message = describe (misfit, geometry);
  MusterProblem *problem =
    muster_report_add (report, is_wall ? RULE (THROUGH_WALL) : RULE (OFF_GROUND), severity,
                       waypoint->node->start, "%s", message);

  problem->place = misfit->place;
  if (geometry->paths[waypoint->path].flies || report->counts[severity] > MUSTER_MAX_PROBLEMS)
    return;
  if (is_wall || !(offer_drop (report, surfaces, geometry, misfit->waypoint, previous) ||
                   offer_drop (report, surfaces, geometry, previous, misfit->waypoint)))
    offer_route (report, problem, surfaces, geometry, misfit->waypoint);
}

void
muster_legs_check (MusterReport *report, const MusterWorld *world,
                   const MusterPathGeometry *geometry)
{
  g_autoptr (GArray) misfits = muster_world_get_ground (world) != NULL
                                 ? muster_misfits_find (world->surfaces, geometry)
                                 : NULL;

  if (misfits == NULL)
    return;
  for (guint i = 0; i < misfits->len; i++)
    report_misfit (report, world->surfaces, geometry, &g_array_index (misfits, MusterMisfit, i));
  muster_corners_check (report, RULE (THROUGH_WALL), world->surfaces, geometry, misfits);
}

gboolean
muster_problem_is_on_leg (const MusterProblem *problem)
{
  return problem->rule == RULE (THROUGH_WALL) || problem->rule == RULE (OFF_GROUND);
}

GArray *
muster_problems_list_misfits (const GPtrArray *problems, const MusterPathGeometry *geometry)
{
  GArray *misfits = g_array_new (FALSE, FALSE, sizeof (MusterMisfit));

  for (guint i = 0; i < problems->len; i++) {
    const MusterProblem *problem = g_ptr_array_index (problems, i);
    const guint waypoint =
      muster_problem_is_on_leg (problem) && problem->text == geometry->index->bytes
        ? muster_path_geometry_waypoint_of (
            geometry, muster_index_node_at (geometry->index, problem->position.offset))
        : MUSTER_NONE;

    if (waypoint != MUSTER_NONE && !geometry->paths[geometry->waypoints[waypoint].path].hidden)
      g_array_append_vals (misfits,
                           &(MusterMisfit){ .kind = problem->rule == RULE (OFF_GROUND)
                                                      ? MUSTER_MISFIT_GROUND
                                                      : MUSTER_MISFIT_WALL,
                                            .waypoint = waypoint,
                                            .place = problem->place },
                           1);
  }
  return misfits;
}
