/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-site-export.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-glb.h"
#include "muster-person.h"
#include "muster-sidecar.h"

#define MAX_SIZE (256 * (gsize) 1000000)
/* In metres: how far the even motion between two keys may be from the simulated one. */
#define MAX_ERROR 0.005
#define MAX_HALVINGS 10

static const MusterColor clay = { 0.8, 0.81, 0.82 };

typedef struct {
  const MusterSimulation *simulation;
  const MusterWorld *world;
  MusterGlb *glb;
  GHashTable *meshes; /* what tells a mesh from the others → its number plus 1 */
} Export;

typedef struct {
  GArray *times, *values; /* of float */
} Track;

static Track
track_new (void)
{
  return (Track){ g_array_new (FALSE, FALSE, sizeof (float)),
                  g_array_new (FALSE, FALSE, sizeof (float)) };
}

static void
track_clear (Track *self)
{
  g_array_unref (self->times);
  g_array_unref (self->values);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Track, track_clear)

/* Times must rise even as floats, so a key replaces one of the same time. */
static void
add_key (Track *self, double time, const float *values, guint width)
{
  const float rounded = (float) time;

  if (self->times->len > 0 && g_array_index (self->times, float, self->times->len - 1) >= rounded)
    g_array_set_size (self->values, self->values->len - width);
  else
    g_array_append_val (self->times, rounded);
  g_array_append_vals (self->values, values, width);
}

static void
add_position (Track *self, double time, MusterPoint at)
{
  add_key (self, time, (const float[]){ (float) at.x, (float) at.y, (float) at.z }, 3);
}

/* Adds the keys after @start and up to @end, which count from the start of @visit. A leg on which
 * the speed changes needs several. */
static void
add_motion (Track *self, const MusterVisit *visit, const MusterLeg *leg, double start, double end,
            guint n_halvings)
{
  const double middle = (start + end) / 2;
  const MusterPoint last = muster_leg_get_position (leg, end),
                    even = muster_point_blend (muster_leg_get_position (leg, start), last, 0.5);

  if (n_halvings < MAX_HALVINGS &&
      muster_point_distance (even, muster_leg_get_position (leg, middle)) > MAX_ERROR) {
    add_motion (self, visit, leg, start, middle, n_halvings + 1);
    add_motion (self, visit, leg, middle, end, n_halvings + 1);
  } else {
    add_position (self, visit->start + end, last);
  }
}

static void
add_heading (Track *self, double time, double heading)
{
  const MusterOrientation turn = muster_orientation_about (MUSTER_UP, heading);

  add_key (self, time,
           (const float[]){ (float) turn.x, (float) turn.y, (float) turn.z, (float) turn.w }, 4);
}

/* Returns FALSE once the file is too large. */
static gboolean
animate (const Export *self, guint agent, guint node)
{
  const MusterSimulation *simulation = self->simulation;
  const GArray *visits = simulation->journeys[agent].visits;
  const double end = muster_simulation_get_last_stop (simulation);
  g_auto (Track) positions = track_new ();
  g_auto (Track) headings = track_new ();

  add_position (&positions, 0, simulation->geometry->agents[agent].start);
  add_heading (&headings, 0, 0);
  for (guint i = 0; i < visits->len && g_array_index (visits, MusterVisit, i).start <= end; i++) {
    const MusterVisit *visit = &g_array_index (visits, MusterVisit, i);
    const MusterLeg leg = muster_visit_get_leg (visit, simulation->geometry, agent);

    add_position (&positions, visit->start, leg.from);
    add_motion (&positions, visit, &leg, 0, MIN (visit->arrive, end) - visit->start, 0);
    add_heading (&headings, visit->start, atan2 (leg.to.x - leg.from.x, leg.to.z - leg.from.z));
    if (muster_glb_get_size (self->glb) + positions.values->len * sizeof (float) > MAX_SIZE)
      return FALSE;
  }
  add_position (&positions, end, muster_simulation_get_pose (simulation, agent, end).position);
  muster_glb_add_track (self->glb, node, MUSTER_TRACK_POSITION, positions.times, positions.values);
  muster_glb_add_track (self->glb, node, MUSTER_TRACK_ROTATION, headings.times, headings.values);
  return TRUE;
}

/* Equal bodies and markers share a mesh. */
static guint
ensure_mesh (const Export *self, const char *name, const MusterSolid *solid,
             const MusterPlacement *placement, guint path)
{
  const MusterPathGeometry *geometry = self->simulation->geometry;
  g_autofree char *key =
    g_strdup_printf ("%p %u %a %a %a", (gconstpointer) solid, geometry->paths[path].color,
                     placement->scale.x, placement->orientation.y, placement->orientation.w);

  if (!g_hash_table_contains (self->meshes, key)) {
    g_autoptr (MusterSolid) placed = muster_solid_new ();

    muster_solid_add_placed (placed, solid, placement);
    g_hash_table_insert (
      self->meshes, g_strdup (key),
      GUINT_TO_POINTER (muster_glb_add_solid (self->glb, name, placed,
                                              muster_path_geometry_get_color (geometry, path)) +
                        1));
  }
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->meshes, key)) - 1;
}

/* @costume is nullable. Returns the number of its node. */
static guint
add_agent (const Export *self, guint position, const MusterCostume *costume,
           const MusterSolid *person)
{
  const MusterGeometryAgent *agent = &self->simulation->geometry->agents[position];
  const MusterSolid *body =
    costume != NULL ? muster_world_get_solid (self->world, costume->mesh) : NULL;
  const MusterPlacement worn =
    body != NULL ? muster_costume_place (costume, body->bounds, (MusterPoint){ 0 }, 0)
                 : MUSTER_UNPLACED;
  MusterPlacement start = MUSTER_UNPLACED;

  start.position = agent->start;
  return muster_glb_add_node (self->glb, agent->name,
                              ensure_mesh (self, body != NULL ? costume->mesh : "person",
                                           body != NULL ? body : person, &worn, agent->path),
                              &start);
}

/* The names of other nodes say what they are, so that none takes that of an agent. */
static void
add_path (const Export *self, guint position)
{
  const MusterPathGeometry *geometry = self->simulation->geometry;
  const MusterGeometryPath *path = &geometry->paths[position];
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (MusterVertex));
  g_autofree char *name = g_strdup_printf ("%s (path)", path->name);

  if (path->count < 2)
    return;
  for (guint i = 0; i < path->count + (path->loops ? 1 : 0); i++) {
    const MusterPoint at = geometry->waypoints[path->first + i % path->count].position;

    g_array_append_vals (points, &(MusterVertex){ (float) at.x, (float) at.y, (float) at.z }, 1);
  }
  muster_glb_add_node (self->glb, name,
                       muster_glb_add_line (self->glb, name, points,
                                            muster_path_geometry_get_color (geometry, position)),
                       &MUSTER_UNPLACED);
}

static void
add_scenery (const Export *self)
{
  const MusterPathGeometry *geometry = self->simulation->geometry;
  const GArray *markers = muster_path_geometry_get_markers (geometry);
  const MusterSolid *ground = muster_world_get_ground (self->world);

  for (guint i = 0; i < markers->len; i++) {
    const MusterProp *marker = &g_array_index (markers, MusterProp, i);
    const MusterSolid *solid = muster_world_get_solid (self->world, marker->mesh);
    g_autofree char *name = solid != NULL ? g_strdup_printf ("%s (marker)", marker->mesh) : NULL;

    if (solid != NULL)
      muster_glb_add_node (self->glb, name,
                           ensure_mesh (self, marker->mesh, solid, &MUSTER_UNPLACED,
                                        geometry->waypoints[marker->waypoint].path),
                           &marker->placement);
  }
  if (ground != NULL) {
    g_autofree char *name = g_strdup_printf ("%s (scene)", self->world->scene_name);

    muster_glb_add_node (self->glb, name, muster_glb_add_solid (self->glb, name, ground, clay),
                         &MUSTER_UNPLACED);
  }
}

GBytes *
muster_site_to_glb (const MusterSimulation *simulation, const MusterWorld *world,
                    GHashTable *costumes, GError **error)
{
  const MusterPathGeometry *geometry = simulation->geometry;
  g_autoptr (MusterGlb) glb = muster_glb_new ();
  g_autoptr (GHashTable) meshes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (MusterSolid) person = muster_solid_new_person ();
  const Export self = { .simulation = simulation, .world = world, .glb = glb, .meshes = meshes };

  for (guint i = 0; i < geometry->n_agents; i++) {
    const MusterCostume *costume =
      costumes != NULL ? g_hash_table_lookup (costumes, geometry->agents[i].name) : NULL;

    if (!animate (&self, i, add_agent (&self, i, costume, person))) {
      muster_fail (error, MUSTER_ERROR_LIMIT,
                   _ ("The animation is too large: the limit is 256 MB. Export a shorter time"));
      return NULL;
    }
  }
  for (guint i = 0; i < geometry->n_paths; i++)
    add_path (&self, i);
  add_scenery (&self);
  return muster_glb_finish (glb);
}
