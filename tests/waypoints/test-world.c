/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Loading a world: scenes, the search for meshes, materials and costumes. */

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>

#include "muster-preview-edit.h"
#include "site.h"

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
test_dressing_as_a_file (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file = open_site (scratch, SITE, SIDECAR, "<agent name='x'/>");
  MusterDocument *document = muster_waypoint_file_get_document (file);
  MusterDocument *sidecar = muster_waypoint_file_get_sidecar_document (file);

  copy_mesh (scratch, "gate.mesh", "art/arch.mesh");
  copy_mesh (scratch, "gate.mesh", "art/ramp.mesh");
  muster_document_select (document, muster_waypoint_file_get_geometry (file)->agents[0].node);
  g_assert_true (
    muster_selected_agents_dress_as_file (file, scratch_path (scratch, "art/arch.mesh"), NULL));
  g_assert_true (g_pattern_match_simple ("*MeshFolders=art;*Mesh=arch.mesh*",
                                         muster_document_get_index (sidecar)->text));
  muster_history_undo (muster_document_get_history (document), NULL);
  g_assert_false (muster_document_is_modified (sidecar));

  /* The scene's folder comes first, and has another mesh of this name. */
  g_assert_true (
    muster_selected_agents_dress_as_file (file, scratch_path (scratch, "art/ramp.mesh"), NULL));
  assert_worn (file, 0.474, 0);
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
  g_test_add_func ("/world/a-scene-for-ogre", test_a_scene_for_ogre);
  g_test_add_func ("/world/degrees-in-a-waypoint-are-noted", test_degrees_in_a_waypoint_are_noted);
  g_test_add_func ("/world/materials", test_materials);
  g_test_add_func ("/world/dressing-as-a-mesh", test_dressing_as_a_mesh);
  g_test_add_func ("/world/dressing-as-a-file", test_dressing_as_a_file);
  return g_test_run ();
}
