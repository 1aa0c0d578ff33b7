/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-world.h"

#include "muster-mesh-finder.h"
#include "muster-ogre-mesh.h"

typedef struct {
  MusterWorld *world;
  const MusterWorld *previous; /* nullable */
  MusterMeshFinder *finder;
  GHashTable *by_path; /* → MusterWorldMesh, so a file with several names is read once */
} Loader;

static void
mesh_free (gpointer data)
{
  MusterWorldMesh *mesh = data;

  g_free (mesh->path);
  g_clear_pointer (&mesh->solid, muster_solid_unref);
  g_free (mesh->damage);
  g_free (mesh);
}

static void
read_mesh (MusterWorldMesh *mesh, const MusterWorldMesh *known)
{
  g_autoptr (GError) error = NULL;

  if (known != NULL && known->solid != NULL && muster_stamp_equal (&known->stamp, &mesh->stamp))
    mesh->solid = muster_solid_ref (known->solid);
  else
    mesh->solid = muster_ogre_mesh_load (mesh->path, &error);
  mesh->damage = error != NULL ? g_strdup (error->message) : NULL;
}

static void
load_mesh (Loader *self, const char *name)
{
  MusterWorldMesh *mesh;
  const MusterWorldMesh *known;

  if (g_hash_table_contains (self->world->meshes, name))
    return;
  mesh = g_new0 (MusterWorldMesh, 1);
  g_hash_table_insert (self->world->meshes, g_strdup (name), mesh);
  mesh->path = muster_mesh_finder_find (self->finder, name);
  if (mesh->path == NULL) {
    g_autofree char *xml_name = g_strconcat (name, ".xml", NULL);
    g_autofree char *xml_path = muster_mesh_finder_find (self->finder, xml_name);

    mesh->has_only_xml = xml_path != NULL;
    return;
  }

  mesh->stamp = *muster_sources_add (self->world->sources, mesh->path);
  known = g_hash_table_lookup (self->by_path, mesh->path);
  if (known == NULL && self->previous != NULL)
    known = muster_world_find_mesh (self->previous, name);
  read_mesh (mesh, known);
  g_hash_table_insert (self->by_path, mesh->path, mesh);
}

static void
read_scene (Loader *self, const char *path)
{
  const MusterWorld *previous = self->previous;
  MusterWorld *world = self->world;
  g_autoptr (GError) error = NULL;

  world->scene_name = g_filename_display_basename (path);
  world->scene_stamp = *muster_sources_add (world->sources, path);
  if (previous != NULL && previous->scene != NULL &&
      muster_stamp_equal (&previous->scene_stamp, &world->scene_stamp))
    world->scene = muster_scene_ref (previous->scene);
  else
    world->scene = muster_scene_load (path, &error);
  world->scene_failure = error != NULL ? g_strdup (error->message) : NULL;
}

static void
build_surfaces (MusterWorld *self)
{
  const GArray *props = self->scene->props->list;
  g_autoptr (MusterSolid) all = muster_solid_new ();

  for (guint i = 0; i < props->len; i++) {
    const MusterProp *prop = &g_array_index (props, MusterProp, i);
    const MusterSolid *solid = muster_world_get_solid (self, prop->mesh);

    if (solid != NULL && !muster_solid_add_placed (all, solid, &prop->placement))
      self->is_too_large = TRUE;
  }
  self->surfaces = muster_surfaces_new (all);
}

static void
furnish_scene (Loader *self)
{
  MusterWorld *world = self->world;
  const GArray *props = world->scene->props->list;
  gboolean is_same = self->previous != NULL && self->previous->scene == world->scene;

  for (guint i = 0; i < props->len; i++) {
    const char *name = g_array_index (props, MusterProp, i).mesh;

    if (name != NULL)
      load_mesh (self, name);
    is_same = is_same &&
              muster_world_get_solid (self->previous, name) == muster_world_get_solid (world, name);
  }
  if (is_same) {
    world->surfaces = muster_surfaces_ref (self->previous->surfaces);
    world->is_too_large = self->previous->is_too_large;
  } else {
    build_surfaces (world);
  }
}

static void
world_clear (gpointer data)
{
  MusterWorld *self = data;

  g_clear_pointer (&self->scene, muster_scene_unref);
  g_free (self->scene_name);
  g_free (self->scene_failure);
  g_hash_table_unref (self->meshes);
  g_clear_pointer (&self->surfaces, muster_surfaces_unref);
  g_array_unref (self->sources);
}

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

MusterWorld *
muster_world_load (const MusterWorldRequest *request, const MusterWorld *previous)
{
  MusterWorld *self = g_atomic_rc_box_new0 (MusterWorld);
  GArray *sources = muster_sources_new ();
  g_autoptr (MusterMeshFinder) finder =
    muster_mesh_finder_new ((const char *const *) request->folders, sources);
  g_autoptr (GHashTable) by_path = g_hash_table_new (g_str_hash, g_str_equal);
  Loader loader = { .world = self, .previous = previous, .finder = finder, .by_path = by_path };

  self->sources = sources;
  self->meshes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, mesh_free);
  if (request->scene != NULL)
    read_scene (&loader, request->scene);
  if (self->scene != NULL)
    furnish_scene (&loader);
  for (char **name = request->meshes; *name != NULL; name++)
    load_mesh (&loader, *name);
  return self;
}

MusterWorld *
muster_world_ref (const MusterWorld *self)
{
  return g_atomic_rc_box_acquire ((gpointer) self);
}

void
muster_world_unref (MusterWorld *self)
{
  g_atomic_rc_box_release_full (self, world_clear);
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

  return mesh != NULL && mesh->solid != NULL && mesh->solid->triangles->len > 0 ? mesh->solid
                                                                                : NULL;
}

const MusterSolid *
muster_world_get_ground (const MusterWorld *self)
{
  const MusterSolid *solid =
    self->surfaces != NULL ? muster_surfaces_get_solid (self->surfaces) : NULL;

  return solid != NULL && solid->triangles->len > 0 ? solid : NULL;
}

MusterPoint
muster_world_find_foot (const MusterWorld *self, MusterPoint place)
{
  MusterPoint foot = { .x = place.x, .z = place.z };

  if (self->surfaces != NULL)
    muster_surfaces_find_ground (self->surfaces, place, &foot.y);
  return foot;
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
