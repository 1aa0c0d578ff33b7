/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-world-check.h"

#include <glib/gi18n.h>

#include "muster-field-check.h"
#include "muster-rotation.h"
#include "muster-sidecar.h"
#include "muster-value.h"
#include "muster-waypoint-edit.h"

#define RULE(name) (&muster_world_rules[MUSTER_RULE_##name])
#define WARNING MUSTER_SEVERITY_WARNING

/* clang-format off */
const MusterRule muster_world_rules[] = {
  [MUSTER_RULE_MESH_NOT_FOUND] = { "mesh-not-found", "A mesh is in none of the folders that Muster looks in, so a box stands in for it." },
  [MUSTER_RULE_DAMAGED_MESH] = { "damaged-mesh", "A mesh cannot be read." },
  [MUSTER_RULE_BAD_SCENE] = { "bad-scene", "The scene cannot be read, has a value that is no number, or is over a limit." },
  [MUSTER_RULE_NAME_IN_SCENE] = { "name-in-scene", "A node or a render object has the name of one in the scene, which the scene graph forbids." },
  [MUSTER_RULE_ANGLE_IN_DEGREES] = { "angle-in-degrees", "An angle is more than a full turn in radians, and so is probably meant in degrees." },
  [MUSTER_RULE_FOREIGN_MESH] = { "foreign-mesh", "A marker is a glTF, FBX or OBJ file, which the preview shows and the engine does not load." },
};
/* clang-format on */

/* Reports a missing or damaged mesh at @offset, in a message that starts with @prefix. */
static void
check_mesh (MusterReport *report, const MusterWorld *world, const char *name, guint32 offset,
            const char *prefix)
{
  const MusterWorldMesh *mesh = muster_world_find_mesh (world, name);

  if (mesh != NULL && mesh->has_only_xml)
    muster_report_add (
      report, RULE (MESH_NOT_FOUND), MUSTER_SEVERITY_NOTE, offset,
      _ (
        "%sOnly “%s.xml” is there, which the engine does not load. OgreXMLConverter makes the mesh from it"),
      prefix, name);
  else if (mesh != NULL && mesh->path == NULL)
    muster_report_add (
      report, RULE (MESH_NOT_FOUND), MUSTER_SEVERITY_NOTE, offset,
      _ (
        "%sThe mesh “%s” is not beside this file or its scene, nor in a mesh folder, so the preview shows a box"),
      prefix, name);
  else if (mesh != NULL && mesh->damage != NULL)
    muster_report_add (report, RULE (DAMAGED_MESH), WARNING, offset,
                       _ ("%sThe mesh “%s” cannot be read, so the preview shows a box: %s"), prefix,
                       name, mesh->damage);
}

/* The scene is not an open document, so its problems are reported at the waypoint file's start. */
static void
check_scene (MusterReport *report, const MusterWorld *world)
{
  g_autofree char *prefix = g_strconcat (world->scene_name, ": ", NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  if (world->scene == NULL) {
    muster_report_add (report, RULE (BAD_SCENE), WARNING, 0,
                       _ ("The scene “%s” cannot be read: %s"), world->scene_name,
                       world->scene_failure);
    return;
  }
  if (world->scene->flaw != NULL)
    muster_report_add (report, RULE (BAD_SCENE), WARNING, 0, "%s%s", prefix, world->scene->flaw);
  if (world->is_too_large)
    muster_report_add (
      report, RULE (BAD_SCENE), WARNING, 0,
      _ ("%sIt has more than %d triangles or %d vertices, so some entities are left out"), prefix,
      MUSTER_SOLID_MAX_TRIANGLES, MUSTER_SOLID_MAX_VERTICES);
  for (guint i = 0; i < world->scene->props->list->len; i++) {
    const char *name = g_array_index (world->scene->props->list, MusterProp, i).mesh;

    if (name != NULL && g_hash_table_add (seen, (gpointer) name))
      check_mesh (report, world, name, 0, prefix);
  }
}

static MusterNamePool *
list_taken_names (const MusterIndex *index, const char *kind, GHashTable *theirs)
{
  MusterNamePool *taken = muster_waypoints_list_names (index, kind);
  GHashTableIter iter;
  gpointer name;

  g_hash_table_iter_init (&iter, theirs);
  while (g_hash_table_iter_next (&iter, &name, NULL))
    muster_name_pool_add (taken, name);
  return taken;
}

static void
check_names (MusterReport *report, const MusterWorld *world, const char *kind, GHashTable *theirs)
{
  const MusterIndex *index = report->index;
  g_autoptr (MusterNamePool) taken = NULL;

  for (const MusterNode *node = index->nodes + 1; node < index->nodes + index->n_nodes; node++) {
    g_autofree char *name =
      muster_node_is_of_kind (node, kind) ? muster_node_dup (node, "name") : NULL;

    if (name == NULL || name[0] == '\0' || !g_hash_table_contains (theirs, name))
      continue;
    muster_report_add (
      report, RULE (NAME_IN_SCENE), MUSTER_SEVERITY_LOAD_ERROR, node->start,
      _ ("The name “%s” is taken in the scene “%s”, which shares its names with this file"), name,
      world->scene_name)
      ->attribute = "name";
    /* Offer no fix for a waypoint: cues in the sidecar may name it, and only a rename updates
     * them. */
    if (muster_node_is (muster_node_parent (node), "path"))
      continue;
    if (taken == NULL)
      taken = list_taken_names (index, kind, theirs);
    muster_report_offer_value (report, MUSTER_FIX_GUESS, node, "name",
                               muster_name_pool_take (taken, name));
  }
}

static void
check_radians (MusterReport *report, const MusterNode *rotation)
{
  const double angle = muster_rotation_find_largest_angle (rotation);
  g_autofree char *written = NULL;
  g_autofree char *degrees = NULL;

  /* A full turn may have been rounded up. */
  if (fabs (angle) <= 2 * G_PI + 0.1)
    return;
  written = muster_format_decimal (angle, 3);
  degrees = muster_format_decimal (remainder (angle, 2 * G_PI) * 180 / G_PI, 0);
  muster_report_add (
    report, RULE (ANGLE_IN_DEGREES), MUSTER_SEVERITY_NOTE, rotation->start,
    _ ("The angle %s looks like degrees, but Digital Spaces reads radians, and so turns by %s°"),
    written, degrees);
}

/* Checks the numbers of rotations, which the field check misses: the field table has only the
 * angles that are derived from them. */
static void
check_rotations (MusterReport *report)
{
  const MusterIndex *index = report->index;

  for (const MusterNode *node = index->nodes + 1; node < index->nodes + index->n_nodes; node++) {
    const MusterAttribute *bad =
      muster_node_is_rotation (node) ? muster_node_find_bad_number (node) : NULL;
    g_autofree char *text = bad != NULL ? muster_node_dup_value (node, bad) : NULL;

    if (bad != NULL)
      muster_report_add_cause (report, &muster_core_rules[MUSTER_RULE_BAD_VALUE], WARNING,
                               node->start, _ ("“%s” is not a number such as 0.5"), text);
    else if (muster_node_is_rotation (node))
      check_radians (report, node);
  }
}

void
muster_world_check (MusterReport *report, const MusterWorld *world,
                    const MusterPathGeometry *geometry, GHashTable *costumes)
{
  const GArray *markers = muster_path_geometry_get_markers (geometry);

  check_rotations (report);
  for (guint i = 0; i < markers->len; i++) {
    const MusterProp *marker = &g_array_index (markers, MusterProp, i);
    const MusterWorldMesh *mesh = muster_world_find_mesh (world, marker->mesh);

    check_mesh (report, world, marker->mesh, marker->node->start, "");
    if (mesh != NULL && mesh->model != NULL)
      muster_report_add (report, RULE (FOREIGN_MESH), MUSTER_SEVERITY_NOTE, marker->node->start,
                         _ ("The preview shows “%s”, but Digital Spaces loads only OGRE meshes"),
                         marker->mesh);
  }
  for (guint i = 0; costumes != NULL && i < geometry->n_agents; i++) {
    const MusterCostume *costume = g_hash_table_lookup (costumes, geometry->agents[i].name);

    if (costume != NULL)
      check_mesh (report, world, costume->mesh, geometry->agents[i].node->start, "");
  }
  if (world->scene_name != NULL)
    check_scene (report, world);
  if (world->scene != NULL) {
    check_names (report, world, "node", world->scene->node_names);
    check_names (report, world, MUSTER_RENDER_OBJECTS, world->scene->object_names);
  }
}

gboolean
muster_problem_is_in_scene (const MusterProblem *problem)
{
  return problem->position.offset == 0 &&
         (problem->rule == RULE (BAD_SCENE) || problem->rule == RULE (MESH_NOT_FOUND) ||
          problem->rule == RULE (DAMAGED_MESH));
}
