/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads a world's scene, meshes and materials, and takes over what is unchanged from the last. */

#include "muster-world.h"

#include <errno.h>

#include "muster-error.h"
#include "muster-mesh-finder.h"
#include "muster-ogre-mesh.h"
#include "muster-rig-reader.h"

typedef struct {
  MusterWorld *world;
  const MusterWorld *previous; /* nullable */
  MusterMeshFinder *finder;
  GHashTable *by_path;      /* → MusterWorldMesh, so a file with several names is read once */
  gboolean has_same_colors; /* as @previous */
} Loader;

static void
mesh_free (gpointer data)
{
  MusterWorldMesh *mesh = data;

  g_free (mesh->path);
  g_clear_pointer (&mesh->solid, muster_solid_unref);
  g_clear_pointer (&mesh->colored, muster_solid_unref);
  g_clear_pointer (&mesh->model, muster_prop_model_unref);
  g_free (mesh->damage);
  g_free (mesh);
}

static void
read_model (MusterWorldMesh *mesh, const MusterPropModel *known, GArray *sources, GError **error)
{
  mesh->model = known != NULL && muster_prop_model_is_current (known)
                  ? muster_prop_model_ref (known)
                  : muster_prop_model_load (mesh->path, error);
  if (mesh->model == NULL)
    return;
  mesh->solid = muster_solid_ref (mesh->model->solid);
  mesh->colored = muster_solid_ref (mesh->model->solid);
  for (guint i = 1; i < mesh->model->sources->len; i++)
    muster_sources_add (sources, g_array_index (mesh->model->sources, MusterSource, i).path);
}

/* @known (nullable) is the same mesh as it was read before. */
static void
read_mesh (MusterWorldMesh *mesh, const MusterWorldMesh *known, GArray *sources)
{
  const gboolean is_unchanged =
    known != NULL && known->solid != NULL && muster_stamp_equal (&known->stamp, &mesh->stamp);
  g_autoptr (GError) error = NULL;

  if (muster_is_rig_file (mesh->path))
    read_model (mesh, is_unchanged ? known->model : NULL, sources, &error);
  else
    mesh->solid =
      is_unchanged ? muster_solid_ref (known->solid) : muster_ogre_mesh_load (mesh->path, &error);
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
  read_mesh (mesh, known, self->world->sources);
  g_hash_table_insert (self->by_path, mesh->path, mesh);
}

/* A model as the scene is a scene with that model as its only entity. */
static MusterScene *
make_scene_of_model (Loader *self, const char *path, GError **error)
{
  const MusterWorldMesh *mesh;

  load_mesh (self, path);
  mesh = muster_world_find_mesh (self->world, path);
  if (mesh->solid != NULL)
    return muster_scene_new_for_model (path);
  muster_fail (error, MUSTER_ERROR_CORRUPT, "%s",
               mesh->damage != NULL ? mesh->damage : g_strerror (ENOENT));
  return NULL;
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
  else if (muster_is_rig_file (path) || g_str_has_suffix (path, ".mesh"))
    world->scene = make_scene_of_model (self, path, &error);
  else
    world->scene = muster_scene_load (path, &error);
  world->scene_failure = error != NULL ? g_strdup (error->message) : NULL;
}

/* Returns: (transfer none) (nullable): the mesh as its file has it, if it has any triangles. */
static const MusterSolid *
find_shape (const MusterWorld *self, const char *name)
{
  const MusterWorldMesh *mesh = muster_world_find_mesh (self, name);

  return mesh != NULL && mesh->solid != NULL && mesh->solid->triangles->len > 0 ? mesh->solid
                                                                                : NULL;
}

static void
load_scene_meshes (Loader *self)
{
  const GArray *props = self->world->scene->props->list;

  for (guint i = 0; i < props->len; i++) {
    if (g_array_index (props, MusterProp, i).mesh != NULL)
      load_mesh (self, g_array_index (props, MusterProp, i).mesh);
  }
}

static void
add_entity_materials (GHashTable *names, const MusterNode *entity)
{
  g_auto (MusterEntityMaterials) materials = muster_entity_materials_read (entity);
  GHashTableIter iter;
  gpointer name;

  if (materials.whole != NULL)
    g_hash_table_add (names, g_strdup (materials.whole));
  g_hash_table_iter_init (&iter, materials.by_submesh);
  while (g_hash_table_iter_next (&iter, NULL, &name))
    g_hash_table_add (names, g_strdup (name));
}

/* A mesh's name may lead into a folder besides @folders, so its scripts are sought there too. */
static void
load_colors (Loader *self, GStrv folders)
{
  MusterWorld *world = self->world;
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) places = g_ptr_array_new_with_free_func (g_free);
  GHashTableIter iter;
  gpointer path, value;

  for (char **folder = folders; *folder != NULL; folder++) {
    if (g_hash_table_add (known, *folder))
      g_ptr_array_add (places, g_strdup (*folder));
  }
  g_hash_table_iter_init (&iter, self->by_path);
  while (g_hash_table_iter_next (&iter, &path, &value)) {
    const MusterSolid *solid = ((const MusterWorldMesh *) value)->solid;
    g_autofree char *folder = g_path_get_dirname (path);

    for (guint i = 0; solid != NULL && i < solid->submeshes->len; i++)
      g_hash_table_add (names,
                        g_strdup (g_array_index (solid->submeshes, MusterSubmesh, i).material));
    if (!g_hash_table_contains (known, folder)) {
      g_hash_table_add (known, folder);
      g_ptr_array_add (places, g_steal_pointer (&folder));
    }
  }
  g_ptr_array_add (places, NULL);
  for (guint i = 0; world->scene != NULL && i < world->scene->props->list->len; i++)
    add_entity_materials (names, g_array_index (world->scene->props->list, MusterProp, i).node);
  world->colors =
    muster_material_colors_load (names, (const char *const *) places->pdata, world->sources,
                                 self->previous != NULL ? self->previous->colors : NULL);
  self->has_same_colors =
    self->previous != NULL && muster_material_colors_agree (world->colors, self->previous->colors);
}

/* Adds @shape to @solid in the colours of its materials, or of those that @entity (nullable) names
 * instead. Fails if @solid would exceed a limit. */
static gboolean
add_colored (const MusterWorld *self, MusterSolid *solid, const MusterSolid *shape,
             const MusterPlacement *placement, const MusterNode *entity)
{
  g_auto (MusterEntityMaterials) materials = muster_entity_materials_read (entity);
  const guint first = solid->triangles->len;

  if (!muster_solid_add_placed (solid, shape, placement))
    return FALSE;
  for (guint i = 0; i < shape->submeshes->len; i++) {
    const MusterSubmesh *submesh = &g_array_index (shape->submeshes, MusterSubmesh, i);
    const char *const names[] = { g_hash_table_lookup (materials.by_submesh,
                                                       GUINT_TO_POINTER (submesh->position)),
                                  materials.whole, submesh->material };
    const MusterColor *color = NULL;

    for (gsize n = 0; n < G_N_ELEMENTS (names) && color == NULL; n++)
      color = muster_material_colors_find (self->colors, names[n]);
    if (color != NULL)
      muster_solid_add_color (solid, first + submesh->first, submesh->count, *color);
  }
  return TRUE;
}

static void
color_mesh (Loader *self, const char *name)
{
  MusterWorldMesh *mesh = g_hash_table_lookup (self->world->meshes, name);
  const MusterWorldMesh *known =
    self->has_same_colors ? muster_world_find_mesh (self->previous, name) : NULL;
  g_autoptr (MusterSolid) colored = NULL;

  if (mesh->solid == NULL || mesh->colored != NULL)
    return;
  if (known != NULL && known->solid == mesh->solid && known->colored != NULL) {
    mesh->colored = muster_solid_ref (known->colored);
    return;
  }
  colored = muster_solid_new ();
  add_colored (self->world, colored, mesh->solid, &MUSTER_UNPLACED, NULL);
  muster_solid_group_by_color (colored);
  mesh->colored = muster_solid_ref (colored->colors->len > 0 ? colored : mesh->solid);
}

static void
build_surfaces (MusterWorld *self)
{
  const GArray *props = self->scene->props->list;
  g_autoptr (MusterSolid) all = muster_solid_new ();

  for (guint i = 0; i < props->len; i++) {
    const MusterProp *prop = &g_array_index (props, MusterProp, i);
    const MusterSolid *solid = find_shape (self, prop->mesh);

    if (solid != NULL && !add_colored (self, all, solid, &prop->placement, prop->node))
      self->is_too_large = TRUE;
  }
  muster_solid_group_by_color (all);
  self->surfaces = muster_surfaces_new (all);
}

static void
furnish_scene (Loader *self)
{
  MusterWorld *world = self->world;
  const GArray *props = world->scene->props->list;
  gboolean is_same = self->has_same_colors && self->previous->scene == world->scene;

  for (guint i = 0; i < props->len; i++) {
    const char *name = g_array_index (props, MusterProp, i).mesh;

    is_same = is_same && find_shape (self->previous, name) == find_shape (world, name);
  }
  if (is_same) {
    world->surfaces = muster_surfaces_ref (self->previous->surfaces);
    world->is_too_large = self->previous->is_too_large;
  } else {
    build_surfaces (world);
  }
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
    load_scene_meshes (&loader);
  for (char **name = request->meshes; *name != NULL; name++)
    load_mesh (&loader, *name);

  load_colors (&loader, request->folders);
  if (self->scene != NULL)
    furnish_scene (&loader);
  for (char **name = request->meshes; *name != NULL; name++)
    color_mesh (&loader, *name);
  return self;
}

MusterWorld *
muster_world_ref (const MusterWorld *self)
{
  return g_atomic_rc_box_acquire ((gpointer) self);
}

static void
world_clear (gpointer data)
{
  MusterWorld *self = data;

  g_clear_pointer (&self->scene, muster_scene_unref);
  g_free (self->scene_name);
  g_free (self->scene_failure);
  g_hash_table_unref (self->meshes);
  muster_material_colors_free (self->colors);
  g_clear_pointer (&self->surfaces, muster_surfaces_unref);
  g_array_unref (self->sources);
}

void
muster_world_unref (MusterWorld *self)
{
  g_atomic_rc_box_release_full (self, world_clear);
}
