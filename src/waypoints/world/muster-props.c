/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-props.h"

#include "muster-color-value.h"
#include "muster-rotation.h"

/* Below this, two directions count as one. */
#define PARALLEL 1e-9

typedef struct {
  MusterProps *props;
  guint waypoint; /* whose marker is being read; MUSTER_NONE in a scene */
  /* In a scene that is for OGRE's own loader, a node's name → its MusterPoint in the world, for
   * those that are read so far. Otherwise NULL. */
  GHashTable *ogre_nodes;
} Reader;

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
nest (const MusterPlacement *outer, MusterPlacement own)
{
  MusterPlacement placement = muster_placement_nest (outer, &own);

  placement.position = limit_point (placement.position, 0);
  placement.scale = limit_point (placement.scale, 1);
  return placement;
}

/* Returns the smallest rotation from the direction @from to @to. If they are opposite, it turns
 * about @up. */
static MusterOrientation
turn_between (MusterPoint from, MusterPoint to, MusterPoint up)
{
  const MusterPoint start = muster_point_normalize (from), end = muster_point_normalize (to);
  const MusterPoint axis = muster_point_cross (start, end);
  const double angle = atan2 (muster_point_length (axis), muster_point_dot (start, end));

  return muster_orientation_about (muster_point_length (axis) > PARALLEL ? axis : up, angle);
}

/* Returns whether the point that the <lookTarget> @target names is known. */
static gboolean
find_look_point (const Reader *self, const MusterNode *target, MusterPoint *point)
{
  g_autofree char *name = muster_node_dup (target, "nodeName");
  const gboolean names_node = name != NULL && name[0] != '\0';
  const MusterPoint *named = names_node ? g_hash_table_lookup (self->ogre_nodes, name) : NULL;

  *point = named != NULL ? *named : read_vector (target, "position", 0);
  return !names_node || named != NULL;
}

/* Returns the world direction towards @point, for a node that is placed as @own within @outer. */
static MusterPoint
find_look_direction (const MusterNode *target, MusterPoint point, const MusterPlacement *outer,
                     MusterPlacement own)
{
  const MusterPlacement placed = nest (outer, own);

  if (muster_node_has_value (target, "relativeTo", "world"))
    return muster_point_subtract (point, placed.position);
  if (muster_node_has_value (target, "relativeTo", "local"))
    return muster_orientation_apply (placed.orientation, point);
  return muster_orientation_apply (outer->orientation, muster_point_subtract (point, own.position));
}

static MusterPlacement
place_within (const Reader *self, const MusterPlacement *outer, const MusterNode *node)
{
  const gboolean is_ogre = self->ogre_nodes != NULL;
  const MusterNode *target = is_ogre ? muster_node_child (node, "lookTarget") : NULL;
  const MusterPlacement own = { .position = read_vector (node, "position", 0),
                                .orientation = is_ogre ? muster_node_read_ogre_orientation (node)
                                                       : muster_node_read_orientation (node),
                                .scale = read_vector (node, "scale", 1) };
  MusterPlacement placement = nest (outer, own);
  MusterPoint front = { .z = -1 }, point;

  if (target == NULL || !find_look_point (self, target, &point))
    return placement;
  if (muster_node_child (target, "localDirection") != NULL)
    front = read_vector (target, "localDirection", 0);
  placement.orientation = muster_orientation_combine (
    turn_between (muster_orientation_apply (placement.orientation, front),
                  find_look_direction (target, point, outer, own),
                  muster_orientation_apply (placement.orientation, MUSTER_UP)),
    placement.orientation);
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
add_light (const Reader *self, MusterProp prop)
{
  prop.color = muster_color_value_read (muster_node_child (prop.node, "colourDiffuse")).color;
  prop.placement = place_within (self, &prop.placement, prop.node);
  g_array_append_val (self->props->list, prop);
}

static gboolean
is_hidden (const Reader *self, const MusterNode *node)
{
  return self->ogre_nodes != NULL && muster_node_has_value (node, "visible", "false");
}

/* A hidden node hides all that is below it, but another node's <lookTarget> can still name it. */
static void
add_node (const Reader *self, const MusterNode *node, const MusterPlacement *outer,
          gboolean is_shown)
{
  const MusterPlacement placement = place_within (self, outer, node);
  char *name = self->ogre_nodes != NULL ? muster_node_dup (node, "name") : NULL;

  is_shown = is_shown && !is_hidden (self, node);
  if (name != NULL)
    g_hash_table_insert (self->ogre_nodes, name,
                         g_memdup2 (&placement.position, sizeof placement.position));
  if (is_shown && self->waypoint == MUSTER_NONE && muster_node_is (node, "node"))
    g_array_append_val (self->props->spots, placement.position);
  MUSTER_FOREACH_CHILD (child, node) {
    const MusterProp prop = { .node = child, .placement = placement, .waypoint = self->waypoint };

    if (muster_node_is (child, "node") || muster_node_is (child, "nodes"))
      add_node (self, child, &placement, is_shown);
    else if (!is_shown || is_hidden (self, child))
      continue;
    else if (muster_node_is (child, "entity"))
      add_entity (self->props, prop);
    else if (muster_node_is (child, "light"))
      add_light (self, prop);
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
      add_node (&(Reader){ .props = self, .waypoint = i }, geometry->waypoints[i].node,
                &MUSTER_UNPLACED, TRUE);
  }
  return self;
}

MusterProps *
muster_props_new_for_scene (const MusterNode *root)
{
  MusterProps *self = props_new ();
  /* OGRE's loader refuses a scene without a version, and those of Digital Spaces have none. */
  g_autoptr (GHashTable) ogre_nodes =
    muster_node_attribute (root, "formatVersion") != NULL
      ? g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free)
      : NULL;

  add_node (&(Reader){ self, MUSTER_NONE, ogre_nodes }, root, &MUSTER_UNPLACED, TRUE);
  return self;
}

MusterProps *
muster_props_new_for_mesh (const char *mesh)
{
  MusterProps *self = props_new ();
  const MusterProp prop = { .mesh = g_string_chunk_insert (self->strings, mesh),
                            .placement = MUSTER_UNPLACED,
                            .waypoint = MUSTER_NONE };

  g_array_append_val (self->list, prop);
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

/* Exporters disagree about the attribute that names a material. */
static char *
dup_material (const MusterNode *node)
{
  static const char *const attributes[] = { "material", "materialName", "materialFile" };
  char *name = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (attributes) && name == NULL; i++)
    name = muster_node_dup (node, attributes[i]);
  return name;
}

MusterEntityMaterials
muster_entity_materials_read (const MusterNode *entity)
{
  const MusterNode *list = muster_node_child (entity, "subentities");
  const MusterEntityMaterials self = { .whole = dup_material (entity),
                                       .by_submesh =
                                         g_hash_table_new_full (NULL, NULL, NULL, g_free) };

  MUSTER_FOREACH_NAMED (subentity, list != NULL ? list : entity, "subentity") {
    const double position = muster_node_read_number (subentity, "index");
    char *name = position >= 0 && position <= G_MAXINT ? dup_material (subentity) : NULL;

    if (name != NULL)
      g_hash_table_insert (self.by_submesh, GUINT_TO_POINTER ((guint) position), name);
  }
  return self;
}

void
muster_entity_materials_clear (MusterEntityMaterials *self)
{
  g_clear_pointer (&self->whole, g_free);
  g_clear_pointer (&self->by_submesh, g_hash_table_unref);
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
