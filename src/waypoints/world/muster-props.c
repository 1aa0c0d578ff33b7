/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-props.h"

#include "muster-color-value.h"
#include "muster-rotation.h"

static double
limit (double value, double absent)
{
  return isnan (value) ? absent : CLAMP (value, -MUSTER_MAX_MAGNITUDE, MUSTER_MAX_MAGNITUDE);
}

static MusterPoint
limit_point (MusterPoint point, double absent)
{
  return (MusterPoint){ limit (point.x, absent), limit (point.y, absent), limit (point.z, absent) };
}

static MusterPoint
read_vector (const MusterNode *owner, const char *name, double absent)
{
  const MusterNode *node = muster_node_child (owner, name);

  return limit_point ((MusterPoint){ muster_node_read_number (node, "x"),
                                     muster_node_read_number (node, "y"),
                                     muster_node_read_number (node, "z") },
                      absent);
}

static MusterPlacement
place_within (const MusterPlacement *outer, const MusterNode *node)
{
  const MusterPlacement own = { .position = read_vector (node, "position", 0),
                                .orientation = muster_node_read_orientation (node),
                                .scale = read_vector (node, "scale", 1) };
  MusterPlacement placement = muster_placement_nest (outer, &own);

  placement.position = limit_point (placement.position, 0);
  placement.scale = limit_point (placement.scale, 1);
  return placement;
}

static void
add_entity (MusterProps *self, MusterProp prop)
{
  g_autofree char *mesh = muster_node_dup (prop.node, "meshFile");

  if (mesh == NULL || mesh[0] == '\0')
    return;
  prop.mesh = g_string_chunk_insert_const (self->strings, mesh);
  g_array_append_val (self->list, prop);
}

static void
add_light (MusterProps *self, MusterProp prop)
{
  prop.color = muster_color_value_read (muster_node_child (prop.node, "colourDiffuse")).color;
  prop.placement = place_within (&prop.placement, prop.node);
  g_array_append_val (self->list, prop);
}

static void
add_node (MusterProps *self, const MusterNode *node, const MusterPlacement *outer, guint waypoint)
{
  const MusterPlacement placement = place_within (outer, node);

  if (waypoint == MUSTER_NONE && muster_node_is (node, "node"))
    g_array_append_val (self->spots, placement.position);
  MUSTER_FOREACH_CHILD (child, node) {
    const MusterProp prop = { .node = child, .placement = placement, .waypoint = waypoint };

    if (muster_node_is (child, "entity"))
      add_entity (self, prop);
    else if (muster_node_is (child, "light"))
      add_light (self, prop);
    else if (muster_node_is (child, "node") || muster_node_is (child, "nodes"))
      add_node (self, child, &placement, waypoint);
  }
}

static MusterProps *
props_new (void)
{
  MusterProps *self = g_new (MusterProps, 1);

  *self = (MusterProps){ .list = g_array_new (FALSE, FALSE, sizeof (MusterProp)),
                         .spots = g_array_new (FALSE, FALSE, sizeof (MusterPoint)),
                         .strings = g_string_chunk_new (256) };
  return self;
}

static gpointer
read_markers (const MusterIndex *index, gconstpointer data)
{
  const MusterPathGeometry *geometry = data;
  MusterProps *self = props_new ();

  for (guint i = 0; i < geometry->n_waypoints; i++) {
    if (muster_node_has_marker (geometry->waypoints[i].node))
      add_node (self, geometry->waypoints[i].node, &MUSTER_UNPLACED, i);
  }
  return self;
}

MusterProps *
muster_props_new_for_scene (const MusterNode *root)
{
  MusterProps *self = props_new ();

  add_node (self, root, &MUSTER_UNPLACED, MUSTER_NONE);
  return self;
}

void
muster_props_free (MusterProps *self)
{
  g_array_unref (self->list);
  g_array_unref (self->spots);
  g_string_chunk_free (self->strings);
  g_free (self);
}

const GArray *
muster_path_geometry_get_markers (const MusterPathGeometry *geometry)
{
  const MusterProps *markers =
    muster_index_derive (geometry->index, g_quark_from_static_string ("muster-markers"),
                         read_markers, geometry, (GDestroyNotify) muster_props_free);

  return markers->list;
}

gboolean
muster_node_has_marker (const MusterNode *node)
{
  MUSTER_FOREACH_CHILD (child, node) {
    if (!muster_node_is (child, "position") && !muster_node_is (child, "waypoint") &&
        (muster_node_is (child, "node") || muster_node_is (child, "plane") ||
         muster_node_is_rotation (child) || muster_node_is_of_kind (child, MUSTER_RENDER_OBJECTS)))
      return TRUE;
  }
  return FALSE;
}

gboolean
muster_node_is_of_kind (const MusterNode *node, const char *kind)
{
  static const char *const render_objects[] = { "entity", "light", "camera", "particleSystem",
                                                "billboardSet" };

  if (kind != NULL)
    return muster_node_is (node, kind);
  for (gsize i = 0; i < G_N_ELEMENTS (render_objects); i++) {
    if (muster_node_is (node, render_objects[i]))
      return TRUE;
  }
  return FALSE;
}
