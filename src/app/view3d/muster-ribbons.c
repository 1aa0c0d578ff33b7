/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-ribbons.h"

/* These lengths are multiples of a ribbon's width. */
#define ARROW_SPACING 9
#define MIN_ARROW_LEG 3
#define WARNING_WIDTH 1.7
#define STRIPE_LENGTH 0.7
/* This limit is shared among all legs, but never takes a leg's only arrow. */
#define MAX_ARROWS 20000
/* This limit is shared among all buried stretches, but leaves each of them three stripes. */
#define MAX_STRIPES 6000
/* Paint shows only faintly through a wall, so a warning gets several coats. */
#define WARNING_COATS 6
#define CIRCLE_STEPS 28
/* In metres. */
#define HEADING_START 0.55
#define HEADING_LENGTH 0.6

static const MusterColor white = { 1, 1, 1 }, alarm_color = { 1, 0.2, 0.2 };
static const MusterColor stripe_colors[] = { { 1, 0.9, 0 }, { 0.05, 0.05, 0.05 } };

typedef struct {
  GByteArray *vertices;
  MusterColor color;
  double alpha;
} Brush;

static void
add_vertex (const Brush *brush, MusterPoint point)
{
  const MusterLineVertex vertex = { { (float) point.x, (float) point.y, (float) point.z },
                                    { (float) brush->color.red, (float) brush->color.green,
                                      (float) brush->color.blue, (float) brush->alpha } };

  g_byte_array_append (brush->vertices, (const guint8 *) &vertex, sizeof vertex);
}

static void
add_triangle (const Brush *brush, MusterPoint a, MusterPoint b, MusterPoint c)
{
  add_vertex (brush, a);
  add_vertex (brush, b);
  add_vertex (brush, c);
}

/* Returns a horizontal vector of @length at a right angle to @way. */
static MusterPoint
find_aside (MusterPoint way, double length)
{
  const MusterPoint aside = muster_point_normalize (muster_point_cross (way, MUSTER_UP));

  return muster_point_scale (muster_point_length (aside) > 0 ? aside : (MusterPoint){ .x = 1 },
                             length);
}

static void
add_band (const Brush *brush, MusterPoint from, MusterPoint to, double width)
{
  const MusterPoint aside = find_aside (muster_point_subtract (to, from), width / 2);

  add_triangle (brush, muster_point_subtract (from, aside), muster_point_add (from, aside),
                muster_point_add (to, aside));
  add_triangle (brush, muster_point_subtract (from, aside), muster_point_add (to, aside),
                muster_point_subtract (to, aside));
}

/* @way is the vector from the arrow's base to its tip. */
static void
add_arrow (const Brush *brush, MusterPoint base, MusterPoint way, double width)
{
  const MusterPoint aside = find_aside (way, width / 2);

  add_triangle (brush, muster_point_subtract (base, aside), muster_point_add (base, aside),
                muster_point_add (base, way));
}

static void
add_ring (const Brush *brush, MusterPoint center, double inner, double outer)
{
  for (int i = 0; i < CIRCLE_STEPS; i++) {
    const MusterPoint from =
      muster_point_turn ((MusterPoint){ .z = 1 }, 2 * G_PI * i / CIRCLE_STEPS);
    const MusterPoint to = muster_point_turn (from, 2 * G_PI / CIRCLE_STEPS);

    add_triangle (brush, muster_point_step (center, from, inner),
                  muster_point_step (center, from, outer), muster_point_step (center, to, outer));
    if (inner > 0)
      add_triangle (brush, muster_point_step (center, from, inner),
                    muster_point_step (center, to, outer), muster_point_step (center, to, inner));
  }
}

/* Seen from the side, a flat band vanishes. This upright one shows instead, in all but a file so
 * large that each leg has only one arrow. */
static void
add_keel (const Brush *brush, MusterPoint from, MusterPoint to, double height)
{
  const MusterPoint down = { .y = -height };

  add_triangle (brush, from, to, muster_point_add (to, down));
  add_triangle (brush, from, muster_point_add (to, down), muster_point_add (from, down));
}

static void
add_leg (Brush *brush, MusterPoint from, MusterPoint to, double width, guint max_arrows)
{
  const double length = muster_point_distance (from, to);
  const MusterPoint way =
    muster_point_scale (muster_point_normalize (muster_point_subtract (to, from)), 1.3 * width);
  const guint count =
    (guint) CLAMP (length / width / ARROW_SPACING, length > MIN_ARROW_LEG * width, max_arrows);

  add_band (brush, from, to, width);
  if (max_arrows > 1)
    add_keel (brush, from, to, width / 3);
  brush->color = white;
  for (guint i = 0; i < count; i++)
    add_arrow (brush,
               muster_point_step (muster_point_blend (from, to, (i + 0.5) / count), way, -0.5), way,
               0.85 * width);
}

/* Adds yellow and black stripes across @stretch. A thin wall gets three, although they jut out. */
static void
add_warning (GByteArray *vertices, MusterBuriedStretch stretch, double width, guint max_stripes)
{
  const MusterPoint way = muster_point_normalize (muster_point_subtract (stretch.to, stretch.from));
  const double length =
    fmax (muster_point_distance (stretch.from, stretch.to), 1.5 * STRIPE_LENGTH * width);
  const MusterPoint start =
    muster_point_step (muster_point_blend (stretch.from, stretch.to, 0.5), way, -length / 2);
  /* An odd count makes both ends yellow. */
  const guint count = (guint) fmax (fmin (length / width / STRIPE_LENGTH, max_stripes), 3) | 1;

  for (guint i = 0; i < count; i++) {
    const Brush brush = { .vertices = vertices, .color = stripe_colors[i % 2], .alpha = 1 };

    for (guint coat = 0; coat < WARNING_COATS; coat++)
      add_band (&brush, muster_point_step (start, way, length * i / count),
                muster_point_step (start, way, length * (i + 1) / count), WARNING_WIDTH * width);
  }
}

static MusterColor
choose_leg_color (const MusterPainting *painting, guint from, guint to)
{
  const MusterPathGeometry *geometry = painting->geometry;
  const double speed = (geometry->waypoints[from].speed + geometry->waypoints[to].speed) / 2;
  const MusterColor color =
    painting->by_speed ? muster_speed_color ((speed - geometry->min_speed) /
                                             fmax (geometry->max_speed - geometry->min_speed, 1e-9))
                       : muster_path_geometry_get_color (geometry, geometry->waypoints[from].path);
  const gboolean is_selected =
    muster_resolved_selection_holds (painting->selected.waypoints, from) &&
    muster_resolved_selection_holds (painting->selected.waypoints, to);

  return muster_color_lighten (color, is_selected ? 0.4 : 0);
}

/* Returns: (transfer full): for each agent, whether it is in a conflict at @time. */
static gboolean *
find_alarmed (const MusterPainting *painting, double time)
{
  gboolean *alarmed = g_new0 (gboolean, painting->geometry->n_agents);

  for (guint i = 0; i < painting->conflicts->list->len; i++) {
    const MusterConflict *conflict = &g_array_index (painting->conflicts->list, MusterConflict, i);

    if (conflict->from <= time && time <= conflict->to)
      alarmed[conflict->agents[0]] = alarmed[conflict->agents[1]] = TRUE;
  }
  return alarmed;
}

GBytes *
muster_ribbons_make_paths (const MusterPainting *painting, double width)
{
  const MusterPathGeometry *geometry = painting->geometry;
  GByteArray *vertices = g_byte_array_new ();
  guint next;

  for (guint i = 0; i < geometry->n_waypoints; i++) {
    const double alpha = muster_painting_get_path_opacity (painting, geometry->waypoints[i].path);

    /* The leg that closes a loop is paler. */
    if (muster_path_geometry_find_shown_leg (geometry, i, &next))
      add_leg (
        &(Brush){ vertices, choose_leg_color (painting, i, next), next > i ? alpha : alpha / 2 },
        geometry->waypoints[i].position, geometry->waypoints[next].position, width,
        MAX (MAX_ARROWS / geometry->n_waypoints, 1));
  }
  return g_byte_array_free_to_bytes (vertices);
}

GBytes *
muster_ribbons_make_walkable (const MusterSolid *surface)
{
  const Brush brush = { .vertices = g_byte_array_new (),
                        .color = MUSTER_WALKABLE_COLOR,
                        .alpha = 0.35 };

  for (guint i = 0; i < surface->triangles->len; i++)
    add_triangle (&brush, muster_solid_get_corner (surface, i, 0),
                  muster_solid_get_corner (surface, i, 1), muster_solid_get_corner (surface, i, 2));
  return g_byte_array_free_to_bytes (brush.vertices);
}

GBytes *
muster_ribbons_make_warnings (const GArray *buried, double width)
{
  GByteArray *vertices = g_byte_array_new ();

  for (guint i = 0; i < buried->len; i++)
    add_warning (vertices, g_array_index (buried, MusterBuriedStretch, i), width,
                 MAX_STRIPES / buried->len);
  return g_byte_array_free_to_bytes (vertices);
}

GBytes *
muster_ribbons_make_agents (const MusterPainting *painting, double width, double time)
{
  const MusterPathGeometry *geometry = painting->geometry;
  g_autofree gboolean *alarmed = find_alarmed (painting, time);
  GByteArray *vertices = g_byte_array_new ();

  for (guint i = 0; i < geometry->n_agents; i++) {
    const MusterGeometryAgent *agent = &geometry->agents[i];
    const MusterAgentPose pose = muster_simulation_get_pose (painting->simulation, i, time);
    const MusterPoint ahead = muster_point_turn ((MusterPoint){ .z = 1 }, pose.heading);
    const MusterColor color =
      alarmed[i]
        ? alarm_color
        : muster_color_lighten (muster_path_geometry_get_color (geometry, agent->path), 0.4);

    if (geometry->paths[agent->path].hidden)
      continue;
    if (agent->radius > 0) {
      add_ring (&(Brush){ vertices, color, alarmed[i] ? 0.5 : 0.25 }, pose.position, 0,
                agent->radius);
      add_ring (&(Brush){ vertices, color, 1 }, pose.position, fmax (agent->radius - width / 4, 0),
                agent->radius);
    }
    if (muster_resolved_selection_holds (painting->selected.agents, i))
      add_ring (&(Brush){ vertices, white, 1 }, pose.position, HEADING_START,
                HEADING_START + width / 3);
    add_arrow (&(Brush){ vertices, white, 1 },
               muster_point_step (pose.position, ahead, HEADING_START),
               muster_point_scale (ahead, HEADING_LENGTH), HEADING_LENGTH);
  }
  return g_byte_array_free_to_bytes (vertices);
}

GBytes *
muster_ribbons_make_lines (const MusterPainting *painting)
{
  const MusterPathGeometry *geometry = painting->geometry;
  GByteArray *vertices = g_byte_array_new ();
  guint next;

  for (guint i = 0; i < geometry->n_waypoints; i++) {
    const MusterGeometryWaypoint *waypoint = &geometry->waypoints[i];
    const MusterColor color = muster_path_geometry_get_color (geometry, waypoint->path);
    const double alpha = muster_painting_get_path_opacity (painting, waypoint->path);
    const Brush post = { vertices, muster_color_lighten (color, 0.5), alpha },
                leg = { vertices, color, alpha };

    if (geometry->paths[waypoint->path].hidden)
      continue;
    add_vertex (&post, waypoint->position);
    add_vertex (&post, muster_world_find_foot (painting->world, waypoint->position));
    if (muster_path_geometry_find_shown_leg (geometry, i, &next)) {
      add_vertex (&leg, waypoint->position);
      add_vertex (&leg, geometry->waypoints[next].position);
    }
  }
  return g_byte_array_free_to_bytes (vertices);
}
