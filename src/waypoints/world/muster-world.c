/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What can be asked of a loaded world. */

#include "muster-world.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-file.h"

static MusterShownProp
show_prop (const MusterWorld *self, const MusterProp *prop)
{
  const double half = MUSTER_STAND_IN_SIZE / 2;
  MusterShownProp shown = { .prop = prop,
                            .solid = muster_world_get_solid (self, prop->mesh),
                            .placement = prop->placement };

  if (shown.solid != NULL) {
    shown.box = shown.solid->bounds;
  } else if (prop->mesh != NULL) {
    shown.box = (MusterBox){ { -half, 0, -half }, { half, 2 * half, half } };
    shown.placement.scale = MUSTER_UNPLACED.scale;
  }
  return shown;
}

void
muster_world_request_clear (MusterWorldRequest *self)
{
  g_clear_pointer (&self->scene, g_free);
  g_clear_pointer (&self->folders, g_strfreev);
  g_clear_pointer (&self->meshes, g_strfreev);
}

MusterWorldRequest
muster_world_request_copy (const MusterWorldRequest *self)
{
  return (MusterWorldRequest){ .scene = g_strdup (self->scene),
                               .folders = g_strdupv (self->folders),
                               .meshes = g_strdupv (self->meshes) };
}

gboolean
muster_world_request_equal (const MusterWorldRequest *a, const MusterWorldRequest *b)
{
  return g_strcmp0 (a->scene, b->scene) == 0 &&
         g_strv_equal ((const char *const *) a->folders, (const char *const *) b->folders) &&
         g_strv_equal ((const char *const *) a->meshes, (const char *const *) b->meshes);
}

const MusterWorldMesh *
muster_world_find_mesh (const MusterWorld *self, const char *name)
{
  return name != NULL ? g_hash_table_lookup (self->meshes, name) : NULL;
}

const MusterSolid *
muster_world_get_solid (const MusterWorld *self, const char *name)
{
  const MusterWorldMesh *mesh = muster_world_find_mesh (self, name);

  if (mesh == NULL || mesh->solid == NULL || mesh->solid->triangles->len == 0)
    return NULL;
  return mesh->colored != NULL ? mesh->colored : mesh->solid;
}

const MusterSolid *
muster_world_get_ground (const MusterWorld *self)
{
  const MusterSolid *solid =
    self->surfaces != NULL ? muster_surfaces_get_solid (self->surfaces) : NULL;

  return solid != NULL && solid->triangles->len > 0 ? solid : NULL;
}

char *
muster_world_describe_lack (const MusterWorld *self)
{
  guint count = 0;
  GHashTableIter iter;
  gpointer mesh;

  if (self->scene_failure != NULL)
    return g_strdup_printf (_ ("The scene “%s” cannot be read: %s"), self->scene_name,
                            self->scene_failure);
  g_hash_table_iter_init (&iter, self->meshes);
  while (g_hash_table_iter_next (&iter, NULL, &mesh))
    count += ((const MusterWorldMesh *) mesh)->solid == NULL;
  return count > 0
           ? g_strdup_printf (_ ("Meshes that are missing or damaged, and so left out: %u"), count)
           : NULL;
}

gboolean
muster_world_check_not_read (const MusterWorld *self, const char *path, GError **error)
{
  g_autofree char *wanted = muster_file_resolve (path);

  for (guint i = 0; i < self->sources->len; i++) {
    g_autofree char *source =
      muster_file_resolve (g_array_index (self->sources, MusterSource, i).path);

    if (g_str_equal (source, wanted))
      return muster_fail (
        error, MUSTER_ERROR_REFUSED,
        _ ("It is the site’s own scene or one of its models, which Muster never changes"));
  }
  return TRUE;
}

MusterPoint
muster_world_find_foot (const MusterWorld *self, MusterPoint place)
{
  MusterPoint foot = { .x = place.x, .z = place.z };

  if (self->surfaces != NULL)
    muster_surfaces_find_ground (self->surfaces, place, &foot.y);
  return foot;
}

void
muster_world_sample_ground (const MusterWorld *self, const MusterPathGeometry *geometry, guint path,
                            double *heights, guint count)
{
  const MusterGeometryWaypoint *at = &geometry->waypoints[geometry->paths[path].first],
                               *last = at + geometry->paths[path].count - 1;
  double length = 0, passed = 0;

  for (guint i = 0; i < count; i++)
    heights[i] = NAN;
  for (const MusterGeometryWaypoint *from = at; self->surfaces != NULL && from < last; from++)
    length += muster_point_distance (from[0].position, from[1].position);
  for (guint i = 0; length > 0 && i < count; i++) {
    const double wanted = length * i / MAX (count - 1, 1);
    MusterPoint place;
    double leg;

    while ((leg = muster_point_distance (at[0].position, at[1].position)) < wanted - passed &&
           at + 1 < last) {
      passed += leg;
      at++;
    }
    place =
      muster_point_blend (at[0].position, at[1].position, leg > 0 ? (wanted - passed) / leg : 0);
    /* A floor at the feet is the ground, even within a building that seems solid from outside. */
    heights[i] = muster_surfaces_find_below (
      self->surfaces, muster_point_step (place, MUSTER_UP, MUSTER_GROUND_TOLERANCE),
      muster_walker_get_least_upness (&geometry->paths[path].walker));
    if (heights[i] < place.y - MUSTER_GROUND_TOLERANCE &&
        !muster_surfaces_find_ground (self->surfaces, place, &heights[i]))
      heights[i] = NAN;
  }
}

gboolean
muster_world_snap (const MusterWorld *self, MusterPoint *point, double reach)
{
  const GArray *spots = self->scene != NULL ? self->scene->props->spots : NULL;
  const MusterPoint from = *point;
  gboolean is_found = FALSE;

  for (guint i = 0; spots != NULL && i < spots->len; i++) {
    const MusterPoint spot = g_array_index (spots, MusterPoint, i);
    const MusterPoint level = { spot.x, from.y, spot.z };

    if (muster_point_distance (level, from) <= reach) {
      reach = muster_point_distance (level, from);
      *point = level;
      is_found = TRUE;
    }
  }
  return is_found;
}

GArray *
muster_world_list_props (const MusterWorld *self, const MusterPathGeometry *geometry)
{
  const GArray *markers = muster_path_geometry_get_markers (geometry);
  GArray *list = g_array_new (FALSE, FALSE, sizeof (MusterShownProp));

  for (guint i = 0; i < markers->len; i++) {
    const MusterShownProp shown = show_prop (self, &g_array_index (markers, MusterProp, i));

    if (!geometry->paths[geometry->waypoints[shown.prop->waypoint].path].hidden)
      g_array_append_val (list, shown);
  }
  for (guint i = 0; self->scene != NULL && i < self->scene->props->list->len; i++) {
    const MusterShownProp shown =
      show_prop (self, &g_array_index (self->scene->props->list, MusterProp, i));

    if (shown.solid == NULL)
      g_array_append_val (list, shown);
  }
  return list;
}
