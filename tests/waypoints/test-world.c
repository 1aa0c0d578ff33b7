/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Scenes, the search for meshes, and the pointer in 3D. */

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>

#include "muster-buried-legs.h"
#include "muster-ground-edit.h"
#include "muster-map-image.h"
#include "muster-orbit.h"
#include "muster-preview-edit.h"
#include "muster-view3d-tool.h"
#include "muster-waypoint-format.h"
#include "support.h"

#define SIDECAR "[Muster]\nVersion=1\nScene=world/site.scene\n"
#define WAYPOINT(name, x, y, z, rest)                                                              \
  "<node name='" name "'><position x='" x "' y='" y "' z='" z "'/>" rest                           \
  "<waypoint speed='1'/></node>"
/* A meadow with a gate at the origin, and a ramp that rises by 5 m from Z = 2 to Z = 12 at X = 10.
 */
#define SITE                                                                                       \
  "<scene><nodes><node name='meadow'><entity name='grass' meshFile='ground.mesh'/></node>"         \
  "<node name='gate'><entity meshFile='gate.mesh'/></node>"                                        \
  "<node><position x='10'/><scale x='2' y='5' z='2'/>"                                             \
  "<node><position z='1'/><scale x='2' z='5'/><entity meshFile='ramp.mesh'/></node></node></nodes></scene>"

static void
copy_mesh (Scratch *scratch, const char *example, const char *name)
{
  g_autofree char *folder = support_find_example ("patrol");
  g_autofree char *path = g_build_filename (folder, example, NULL);
  g_autoptr (GBytes) bytes = support_read (path);

  scratch_write_bytes (scratch, name, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static MusterWaypointFile *
open_site (Scratch *scratch, const char *scene, const char *sidecar, const char *waypoints)
{
  g_autofree char *text = g_strdup_printf ("<waypoints><path>%s</path></waypoints>", waypoints);
  g_autoptr (MusterDocument) document =
    muster_document_load (scratch_write (scratch, "site.xml", text), NULL);

  scratch_write (scratch, "site.muster", sidecar);
  scratch_write (scratch, "world/site.scene", scene);
  copy_mesh (scratch, "ground.mesh", "world/ground.mesh");
  copy_mesh (scratch, "gate.mesh", "world/gate.mesh");
  copy_mesh (scratch, "ramp.mesh", "world/ramp.mesh");
  return muster_waypoint_file_open (document);
}

/* @patterns are one for each problem, as "code severity: message". */
static void
assert_problems (MusterWaypointFile *file, const char *const *patterns)
{
  const GPtrArray *problems = muster_model_get_problems (MUSTER_MODEL (file));

  for (guint i = 0; i < problems->len; i++) {
    const MusterProblem *problem = g_ptr_array_index (problems, i);
    g_autofree char *line =
      g_strdup_printf ("%s %s: %s", problem->rule->code,
                       muster_severity_get_label (problem->severity), problem->message);

    if (patterns[i] == NULL || !g_pattern_match_simple (patterns[i], line))
      g_error ("Unexpected: %s", line);
  }
  g_assert_null (patterns[problems->len]);
}

#define ASSERT_PROBLEMS(file, ...)                                                                 \
  assert_problems (file, (const char *const[]){ __VA_ARGS__, NULL })

static MusterPoint
position_of (MusterWaypointFile *file, guint waypoint)
{
  return muster_waypoint_file_get_geometry (file)->waypoints[waypoint].position;
}

static void
assert_at (MusterWaypointFile *file, guint waypoint, MusterPoint place, double slack)
{
  g_assert_cmpfloat (muster_point_distance (position_of (file, waypoint), place), <=, slack);
}

static void
test_example (void)
{
  g_autofree char *path = support_find_example ("patrol.xml");
  g_autoptr (MusterDocument) document = muster_document_load (path, NULL);
  g_autoptr (MusterWaypointFile) file = muster_waypoint_file_open (document);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (file);

  ASSERT_PROBLEMS (file, NULL);
  g_assert_nonnull (muster_world_get_ground (muster_waypoint_file_get_world (file)));
  for (guint i = 0; i < geometry->n_waypoints; i++)
    assert_at (
      file, i,
      muster_world_find_foot (muster_waypoint_file_get_world (file), position_of (file, i)), 0.01);
}

static void
test_real_scene (void)
{
  g_autofree char *path = support_find_test_data ("corpus/scenes/ogre-example.scene");
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : NULL;
  const MusterWorldRequest request = { .scene = path,
                                       .folders = (char *[]){ folder, NULL },
                                       .meshes = (char *[]){ NULL } };
  g_autoptr (MusterWorld) world = path != NULL ? muster_world_load (&request, NULL) : NULL;

  if (world == NULL)
    return;
  g_assert_cmpuint (muster_world_get_ground (world)->triangles->len, ==, 308);
  g_assert_cmpfloat_with_epsilon (muster_world_get_ground (world)->bounds.max.y, 97.38 + 5, 0.01);
  g_assert_cmpuint (world->scene->props->spots->len, ==, 2);
}

static void
test_finding_meshes (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file = open_site (
    scratch, SITE, SIDECAR "MeshFolders=art;\n[Costume 1]\nAgent=x\nMesh=cloak.mesh\n",
    "<agent name='x'/>" WAYPOINT (
      "a", "0", "0", "0",
      "<entity meshFile='gate.mesh'/><entity meshFile='C:\\Art\\FLAG.mesh'/><entity meshFile='own.mesh'/>"
      "<entity meshFile='text.mesh'/><entity meshFile='lost.mesh'/><entity meshFile='junk.mesh'/>"));
  g_auto (GStrv) names = NULL;

  copy_mesh (scratch, "banner.mesh", "art/Flag.mesh");
  copy_mesh (scratch, "torch.mesh", "own.mesh");
  scratch_write (scratch, "art/own.mesh", "comes second");
  scratch_write (scratch, "junk.mesh", "<mesh/>");
  scratch_write (scratch, "text.mesh.xml", "<mesh/>");
  ASSERT_PROBLEMS (file, "mesh-not-found Note: *cloak.mesh*",
                   "mesh-not-found Note: *text.mesh.xml*OgreXMLConverter*",
                   "mesh-not-found Note: *lost.mesh*",
                   "damaged-mesh Warning: *junk.mesh*OgreXMLConverter*");
  names = muster_waypoint_file_list_meshes (file);
  g_assert_cmpstrv (names, ((const char *[]){ "junk.mesh", "own.mesh", "gate.mesh", "ground.mesh",
                                              "ramp.mesh", "Flag.mesh", NULL }));
}

static void
test_shared_names (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file =
    open_site (scratch, SITE, SIDECAR,
               WAYPOINT ("gate", "0", "0", "0", "")
                 WAYPOINT ("grass", "0", "0", "0", "<light name='grass'/><light name='meadow'/>"));

  ASSERT_PROBLEMS (file, "name-in-scene *“gate”*site.scene*", "name-in-scene *“grass”*");
  g_assert_true (muster_problem_apply_fix (
    g_ptr_array_index (muster_model_get_problems (MUSTER_MODEL (file)), 1),
    muster_waypoint_file_get_document (file)));
  ASSERT_PROBLEMS (file, "name-in-scene *“gate”*");
}

static void
test_bad_scenes (void)
{
  static const char *const cases[][2] = {
    { "<scene>\n<nodes></scene>", "bad-scene Warning: *Line 2*" },
    { "<waypoints/>", "bad-scene Warning: *not <scene>" },
    { "<scene><node>\n\n<position x='1,5'/></node></scene>",
      "bad-scene Warning: *“1,5” in line 3*" },
    { "<scene><node><entity meshFile='a'/><entity meshFile='a'/></node></scene>",
      "mesh-not-found Note: site.scene: *“a”*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Scratch) scratch = scratch_new ();
    g_autoptr (MusterWaypointFile) file = open_site (scratch, cases[i][0], SIDECAR, "");

    ASSERT_PROBLEMS (file, cases[i][1]);
  }
}

static void
test_reloads (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file = open_site (
    scratch, SITE, SIDECAR, WAYPOINT ("a", "0", "0", "0", "<entity meshFile='late.mesh'/>"));
  const MusterSurfaces *surfaces;
  guint loads = 0;

  muster_waypoint_preview_watch_world (muster_waypoint_file_get_preview (file));
  g_signal_connect_swapped (file, "world-changed", G_CALLBACK (support_count), &loads);
  g_assert_null (muster_waypoint_file_get_world (file)->scene);
  support_wait_for (&loads, 1);
  surfaces = muster_waypoint_file_get_world (file)->surfaces;
  ASSERT_PROBLEMS (file, "mesh-not-found *");

  copy_mesh (scratch, "torch.mesh", "late.mesh");
  support_wait_for (&loads, 2);
  ASSERT_PROBLEMS (file, NULL);
  g_assert_true (muster_waypoint_file_get_world (file)->surfaces == surfaces);
  scratch_write (scratch, "world/site.scene", "<scene><node name='a'/></scene>");
  support_wait_for (&loads, 3);
  ASSERT_PROBLEMS (file, "name-in-scene *");
}

static void
test_save_as_keeps_the_scene (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file =
    open_site (scratch, SITE, SIDECAR "MeshFolders=art;/else;\n", "");

  g_assert_no_errno (g_mkdir (scratch_path (scratch, "sub"), 0700));
  g_assert_true (
    muster_waypoint_file_save_as (file, scratch_path (scratch, "sub/b.xml"), FALSE, NULL));
  support_assert_file (
    scratch_path (scratch, "sub/b.muster"),
    "[Muster]\nVersion=1\nScene=../world/site.scene\nMeshFolders=../art;/else;\n");
}

static void
test_drop (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file =
    open_site (scratch, SITE, SIDECAR,
               WAYPOINT ("a", "10", "0", "7", "") WAYPOINT ("b", "0", "1", "0", "")
                 WAYPOINT ("c", "0", "9", "0", "") WAYPOINT ("d", "99", "9", "0", ""));
  MusterDocument *document = muster_waypoint_file_get_document (file);
  g_autoptr (GError) error = NULL;

  muster_document_select (document, muster_waypoint_file_get_geometry (file)->paths[0].node);
  g_assert_false (muster_waypoints_drop_to_ground (file, &error));
  g_assert_true (g_str_has_prefix (error->message, "1 point"));
  for (guint i = 0; i < 4; i++)
    g_assert_cmpfloat (position_of (file, i).y, ==, ((const double[]){ 2.5, 0, 3.8, 9 })[i]);
  muster_history_undo (muster_document_get_history (document), NULL);
  g_assert_false (muster_document_is_modified (document));
}

static MusterPixel
project (const MusterView3dTool *tool, MusterPoint place)
{
  MusterPixel at;

  g_assert_true (muster_camera_project (&tool->camera, place, &at.x, &at.y));
  return at;
}

static void
drag (MusterView3dTool *tool, MusterPixel from, MusterPixel to)
{
  g_assert_true (muster_view3d_tool_press (tool, from, 0));
  muster_view3d_tool_release (tool, to, 0);
}

static MusterView3dTool
make_tool (MusterWaypointFile *file, double pitch)
{
  MusterView3dTool tool = {
    .file = file,
    .camera = { .yaw = 3, .pitch = pitch, .field_of_view = 0.6, .width = 900, .height = 600 }
  };

  muster_camera_fit (&tool.camera,
                     muster_waypoint_preview_measure (muster_waypoint_file_get_preview (file)), 20);
  return tool;
}

static void
test_dragging_in_3d (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file =
    open_site (scratch, SITE, SIDECAR, WAYPOINT ("a", "-8", "1", "-8", ""));
  MusterView3dTool tool = make_tool (file, 0.7);
  MusterPixel at;

  g_assert_false (muster_view3d_tool_press (&tool, (MusterPixel){ 5, 5 }, 0));
  drag (&tool, project (&tool, position_of (file, 0)),
        project (&tool, (MusterPoint){ 10, 3.5, 7 }));
  assert_at (file, 0, (MusterPoint){ 10, 3.5, 7 }, 0.02);

  at = project (&tool, position_of (file, 0));
  drag (&tool, (MusterPixel){ at.x, at.y - 30 },
        (MusterPixel){ at.x + 50, project (&tool, (MusterPoint){ 10, 5.5, 7 }).y - 30 });
  assert_at (file, 0, (MusterPoint){ 10, 5.5, 7 }, 0.3);
  g_assert_cmpfloat_with_epsilon (position_of (file, 0).x, 10, 0.02);

  tool.snap_to_scene = TRUE;
  g_assert_true (muster_waypoints_drop_to_ground (file, NULL));
  drag (&tool, project (&tool, position_of (file, 0)),
        project (&tool, (MusterPoint){ 10.2, 0, 0.1 }));
  assert_at (file, 0, (MusterPoint){ 10, 0, 0 }, 0);
}

static void
test_dragging_under_a_roof (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file =
    open_site (scratch, SITE, SIDECAR, WAYPOINT ("a", "-1", "0", "0", ""));
  MusterView3dTool tool = make_tool (file, 1.5);

  drag (&tool, project (&tool, position_of (file, 0)), project (&tool, (MusterPoint){ 1, 0, 0 }));
  assert_at (file, 0, (MusterPoint){ 1, 0, 0 }, 0.02);
}

static void
test_canvas_snaps_to_nodes (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file =
    open_site (scratch, SITE, SIDECAR, WAYPOINT ("a", "3", "1", "2.2", ""));
  g_autoptr (MusterTool) tool = muster_tool_new (file);

  tool->snap_to_scene = TRUE;
  muster_tool_press (tool, (MusterPixel){ 60, 44 }, 0, 1);
  muster_tool_release (tool, (MusterPixel){ 204, 44 }, 0, NULL);
  assert_at (file, 0, (MusterPoint){ 10, 1, 2 }, 0);
}

static void
test_fit_crops_nothing (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (19);

  for (guint i = 0; i < 500; i++) {
    const MusterBox box = { { -7, 2, 100 },
                            { exp (g_rand_double_range (chance, 0, 9)),
                              2 + exp (g_rand_double_range (chance, -5, 6)),
                              100 + exp (g_rand_double_range (chance, 0, 9)) } };
    MusterCamera camera = { .yaw = g_rand_double_range (chance, -4, 4),
                            .pitch = g_rand_double_range (chance, -0.3, 1.55),
                            .field_of_view = 0.6,
                            .width = g_rand_int_range (chance, 100, 2000),
                            .height = g_rand_int_range (chance, 100, 1000) };

    muster_camera_fit (&camera, box, 20);
    for (guint corner = 0; corner < MUSTER_N_CORNERS; corner++) {
      double x, y;

      g_assert_true (muster_camera_project (&camera, muster_box_get_corner (box, corner), &x, &y));
      g_assert_cmpfloat (fmin (fmin (x, camera.width - x), fmin (y, camera.height - y)), >, 19.99);
    }
  }
}

static guint
read_ink (cairo_surface_t *map, int x, int z)
{
  const guint8 *row =
    cairo_image_surface_get_data (map) + (z + 300) * cairo_image_surface_get_stride (map);

  return ((const guint32 *) (gconstpointer) row)[x + 300] >> 24;
}

/* The places are in decimetres. */
static void
test_plan_view (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file = open_site (scratch, SITE, SIDECAR, "");
  cairo_surface_t *map = muster_map_image_render (
    muster_waypoint_file_get_world (file), &(MusterMapOptions){ 0 },
    &(MusterCanvasTransform){ .x = -30, .z = -30, .scale = 10, .width = 600, .height = 600 }, 1,
    (MusterColor){ 0 });

  g_assert_cmpuint (read_ink (map, -280, 50), ==, 0);
  g_assert_cmpuint (read_ink (map, -100, 50), >, 0);
  g_assert_cmpuint (read_ink (map, 100, 50), >, read_ink (map, -100, 50));
  g_assert_cmpuint (read_ink (map, 100, 110), >, read_ink (map, 100, 50));
  g_assert_cmpuint (read_ink (map, 80, 110), >, read_ink (map, 100, 110));
  cairo_surface_destroy (map);
}

/* @nodes are those of a scene whose root has @attributes. @expected has, for each entity that
 * shows, where its front points: "x,y,z ". */
static void
assert_fronts (const char *attributes, const char *nodes, const char *expected)
{
  g_autofree char *text =
    g_strdup_printf ("<scene %s><nodes>%s</nodes></scene>", attributes, nodes);
  g_autoptr (MusterIndex) index = muster_index_new (text);
  MusterProps *props = muster_props_new_for_scene (muster_index_get_root (index));
  g_autoptr (GString) fronts = g_string_new (NULL);

  for (guint i = 0; i < props->list->len; i++) {
    const MusterPoint front = muster_orientation_apply (
      g_array_index (props->list, MusterProp, i).placement.orientation, (MusterPoint){ .z = -10 });

    g_string_append_printf (fronts, "%ld,%ld,%ld ", lround (front.x), lround (front.y),
                            lround (front.z));
  }
  muster_props_free (props);
  g_assert_cmpstr (fronts->str, ==, expected);
}

#define OGRE "formatVersion='1.0'"
#define THING(rest) "<node>" rest "<entity meshFile='m'/></node>"

static void
test_a_scene_for_ogre (void)
{
  assert_fronts (OGRE, THING ("<rotation angleX='0' angleY='90' angleZ='0'/>"), "-10,0,0 ");
  assert_fronts ("", THING ("<rotation angleX='0' angleY='1.5708' angleZ='0'/>"), "-10,0,0 ");
  assert_fronts (OGRE,
                 "<node visible='false'>" THING (
                   "") "</node><node><entity meshFile='m' visible='false'/></node>" THING (""),
                 "0,0,-10 ");
  assert_fronts (OGRE, THING ("<position x='2'/><lookTarget><position x='2' y='7'/></lookTarget>"),
                 "0,10,0 ");
  assert_fronts (OGRE, THING ("<lookTarget><position z='7'/></lookTarget>"), "0,0,10 ");
  assert_fronts (OGRE, THING ("<lookTarget><position x='7'/><localDirection z='1'/></lookTarget>"),
                 "-10,0,0 ");
  assert_fronts (OGRE,
                 "<node name='a'><position x='5'/></node>" THING ("<lookTarget nodeName='a'/>")
                   THING ("<lookTarget nodeName='later'/>"),
                 "10,0,0 0,0,-10 ");
  assert_fronts (
    OGRE,
    "<node><rotation angleY='90'/>" THING ("<lookTarget><position x='1'/></lookTarget>")
      THING ("<lookTarget relativeTo='world'><position x='1'/></lookTarget>") "</node>",
    "0,0,-10 10,0,0 ");
}

static void
test_degrees_in_a_waypoint_are_noted (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file =
    open_site (scratch, SITE, SIDECAR,
               WAYPOINT ("a", "0", "0", "0", "<rotation angleX='0' angleY='90' angleZ='0'/>")
                 WAYPOINT ("b", "1", "0", "0", "<rotation axisY='1' angle='6.2832'/>"));

  ASSERT_PROBLEMS (file, "angle-in-degrees Note: *90 looks like degrees*117°");
}

#define MATERIAL(name, pass) "material " name " { technique { pass { " pass " } } }\n"

static void
assert_range (const MusterSolid *solid, guint position, guint first, guint count, MusterColor color)
{
  const MusterColorRange range = g_array_index (solid->colors, MusterColorRange, position);

  g_assert_cmpuint (range.first, ==, first);
  g_assert_cmpuint (range.count, ==, count);
  g_assert_cmpint (muster_color_compare (range.color, color), ==, 0);
}

static void
test_materials (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (GdkPixbuf) image = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, 2, 2);
  const MusterWorldRequest request = {
    .scene = (char *) scratch_write (
      scratch, "site.scene",
      "<scene><node><entity meshFile='art/gate.mesh'/>"
      "<entity meshFile='art/gate.mesh' materialName='Lost'/>"
      "<entity meshFile='art/gate.mesh' material='Moss'/></node>"
      "<node><position y='10'/><entity meshFile='art/gate.mesh'><subentities>"
      "<subentity index='1' materialName='Moss'/></subentities></entity></node></scene>"),
    .folders = (char *[]){ scratch->folder, NULL },
    .meshes = (char *[]){ (char *) "art/gate.mesh", NULL }
  };
  g_autoptr (MusterWorld) world = NULL;
  g_autoptr (MusterWorld) same = NULL;
  g_autoptr (MusterWorld) changed = NULL;
  const MusterSolid *ground;

  /* A gate has posts of 24 triangles in Fort/Stone, and a lintel of 12 in Fort/Roof. */
  copy_mesh (scratch, "gate.mesh", "art/gate.mesh");
  scratch_write (scratch, "art/a.MATERIAL",
                 MATERIAL ("Fort/Stone", "diffuse 1 0 0")
                   MATERIAL ("Fort/Roof", "diffuse 1 1 1\ntexture_unit { texture lost.dds }"));
  scratch_write (scratch, "b.material",
                 MATERIAL ("Moss", "diffuse 1 0.5 1\ntexture_unit { texture MOSS.png }"));
  gdk_pixbuf_fill (image, 0x00ff00ff);
  g_assert_true (gdk_pixbuf_save (image, scratch_path (scratch, "moss.png"), "png", NULL, NULL));
  world = muster_world_load (&request, NULL);
  ground = muster_world_get_ground (world);
  g_assert_cmpuint (ground->colors->len, ==, 2);
  assert_range (ground, 0, 24, 48, (MusterColor){ 0, 0.5, 0 });
  assert_range (ground, 1, 72, 72, (MusterColor){ 1, 0, 0 });
  g_assert_cmpfloat (muster_solid_get_corner (ground, 71, 0).y, >=, 13);
  assert_range (muster_world_get_solid (world, "art/gate.mesh"), 0, 12, 24,
                (MusterColor){ 1, 0, 0 });

  same = muster_world_load (&request, world);
  g_assert_true (muster_world_get_ground (same) == ground);
  scratch_write (scratch, "b.material", MATERIAL ("Moss", "diffuse 1 0 0"));
  changed = muster_world_load (&request, same);
  assert_range (muster_world_get_ground (changed), 0, 24, 120, (MusterColor){ 1, 0, 0 });
}

static void
test_a_body_stands_on_the_ground (void)
{
  const MusterPlacement placement = { .position = { 5, 3, 7 },
                                      .orientation = muster_orientation_about (MUSTER_UP, 1),
                                      .scale = { 2, 2, 2 } };
  const MusterBox centred = { { -1, -1, -1 }, { 1, 1, 1 } },
                  footed = { { -1, 0, -1 }, { 1, 2, 1 } };

  g_assert_cmpfloat (muster_point_distance (muster_placement_stand (&placement, centred).position,
                                            (MusterPoint){ 5, 5, 7 }),
                     <, 1e-9);
  g_assert_cmpfloat_with_epsilon (muster_placement_stand (&placement, footed).position.y, 3, 1e-9);
  g_assert_cmpfloat (muster_placement_stand (&placement, MUSTER_EMPTY_BOX).position.y, ==, 3);
}

static void
test_buried_legs (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  /* The path goes through a post, back through the gateway, and just under the ramp's surface. */
  g_autoptr (MusterWaypointFile) file =
    open_site (scratch, SITE, SIDECAR,
               WAYPOINT ("a", "2", "0", "-5", "") WAYPOINT ("b", "2", "0", "5", "")
                 WAYPOINT ("c", "0", "0", "5", "") WAYPOINT ("d", "0", "-0.05", "-5", "")
                   WAYPOINT ("e", "10", "-0.05", "2", "") WAYPOINT ("f", "10", "4.95", "12", ""));
  g_autoptr (GArray) buried = muster_world_list_buried_stretches (
    muster_waypoint_file_get_world (file), muster_waypoint_file_get_geometry (file));

  g_assert_cmpuint (buried->len, ==, 1);
  g_assert_cmpfloat_with_epsilon (g_array_index (buried, MusterBuriedStretch, 0).from.z, -0.7,
                                  0.01);
  g_assert_cmpfloat_with_epsilon (g_array_index (buried, MusterBuriedStretch, 0).to.z, 0.7, 0.01);
}

static void
keep_result (GObject *source, GAsyncResult *result, gpointer kept)
{
  *(GAsyncResult **) kept = g_object_ref (result);
}

/* Returns: (transfer full) (nullable) */
static GArray *
search_in_a_thread (MusterWaypointFile *file, gboolean cancels)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;

  muster_world_list_buried_stretches_async (muster_waypoint_file_get_world (file),
                                            muster_waypoint_file_get_geometry (file), cancellable,
                                            keep_result, &result);
  if (cancels)
    g_cancellable_cancel (cancellable);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);
  return muster_world_list_buried_stretches_finish (result);
}

static void
test_buried_legs_in_a_thread (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file = open_site (
    scratch, SITE, SIDECAR, WAYPOINT ("a", "2", "0", "-5", "") WAYPOINT ("b", "2", "0", "5", ""));
  g_autoptr (GArray) buried = search_in_a_thread (file, FALSE);

  g_assert_cmpuint (buried->len, ==, 1);
  g_assert_null (search_in_a_thread (file, TRUE));
}

static void
assert_worn (MusterWaypointFile *file, double scale, double turn)
{
  g_auto (MusterSharedSettings) settings = muster_shared_settings_read (file);

  g_assert_cmpfloat (settings.costume.scale, ==, scale);
  g_assert_cmpfloat (settings.costume.turn, ==, turn);
}

static void
test_dressing_as_a_mesh (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file = open_site (
    scratch, SITE, SIDECAR "[Costume 1]\nAgent=x\nMesh=ramp.mesh\n", "<agent name='x'/>");
  MusterDocument *document = muster_waypoint_file_get_document (file);

  muster_document_select (document, muster_waypoint_file_get_geometry (file)->agents[0].node);
  assert_worn (file, 1, 0);
  /* The gate is 3.8 m high. */
  g_assert_true (muster_selected_agents_dress_as_mesh (file, "gate.mesh", NULL));
  assert_worn (file, 0.474, 0);
  muster_history_undo (muster_document_get_history (document), NULL);
  g_assert_false (muster_document_is_modified (muster_waypoint_file_get_sidecar_document (file)));

  g_assert_true (muster_selected_agents_dress_as_mesh (file, "lost.mesh", NULL));
  g_assert_true (muster_selected_agents_turn_mesh (file, -90, NULL));
  assert_worn (file, 1, 270);
  g_assert_true (muster_selected_agents_turn_mesh (file, 90, NULL));
  assert_worn (file, 1, 0);
}

static void
test_orbit (void)
{
  const MusterBox box = { { -9, 0, -20 }, { 9, 3, 20 } };
  MusterOrbit orbit = { .covered = 100, .angles = { .yaw = 0.1, .pitch = 0.7 } };
  MusterCamera camera, other, between;
  double x, y, lowest = 0;

  muster_orbit_aim_at_box (&orbit, box);
  muster_orbit_fit (&orbit);
  camera = muster_orbit_get_camera (&orbit, 800, 400);
  for (int i = 0; i < 8; i++) {
    g_assert_true (muster_camera_project (
      &camera, (MusterPoint){ i & 1 ? -9 : 9, i & 2 ? 0 : 3, i & 4 ? -20 : 20 }, &x, &y));
    g_assert_true (x > 0 && x < 800 && y > 0);
    lowest = MAX (lowest, y);
  }
  g_assert_cmpfloat (lowest, >, 250);
  g_assert_cmpfloat (lowest, <, 300);

  other = camera;
  other.distance *= 4;
  other.yaw = 2 * G_PI - 0.3;
  between = muster_camera_blend (camera, &other, 0.5);
  g_assert_cmpfloat_with_epsilon (between.distance, 2 * camera.distance, 1e-9);
  g_assert_cmpfloat_with_epsilon (between.yaw, -0.1, 1e-9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/world/example", test_example);
  g_test_add_func ("/world/real-scene", test_real_scene);
  g_test_add_func ("/world/finding-meshes", test_finding_meshes);
  g_test_add_func ("/world/shared-names", test_shared_names);
  g_test_add_func ("/world/bad-scenes", test_bad_scenes);
  g_test_add_func ("/world/reloads", test_reloads);
  g_test_add_func ("/world/save-as", test_save_as_keeps_the_scene);
  g_test_add_func ("/world/drop", test_drop);
  g_test_add_func ("/world/dragging-in-3d", test_dragging_in_3d);
  g_test_add_func ("/world/dragging-under-a-roof", test_dragging_under_a_roof);
  g_test_add_func ("/world/canvas-snaps", test_canvas_snaps_to_nodes);
  g_test_add_func ("/world/fit-crops-nothing", test_fit_crops_nothing);
  g_test_add_func ("/world/plan-view", test_plan_view);
  g_test_add_func ("/world/a-scene-for-ogre", test_a_scene_for_ogre);
  g_test_add_func ("/world/degrees-in-a-waypoint-are-noted", test_degrees_in_a_waypoint_are_noted);
  g_test_add_func ("/world/materials", test_materials);
  g_test_add_func ("/world/a-body-stands-on-the-ground", test_a_body_stands_on_the_ground);
  g_test_add_func ("/world/buried-legs", test_buried_legs);
  g_test_add_func ("/world/buried-legs-in-a-thread", test_buried_legs_in_a_thread);
  g_test_add_func ("/world/dressing-as-a-mesh", test_dressing_as_a_mesh);
  g_test_add_func ("/world/orbit", test_orbit);
  return g_test_run ();
}
