/* SPDX-License-Identifier: GPL-3.0-or-later */

/* OGRE meshes, and rays against their triangles. */

#include <string.h>

#include "muster-error.h"
#include "muster-ogre-mesh.h"
#include "muster-person.h"
#include "muster-surfaces.h"
#include "support.h"

/* A mesh to write: the corners of a square, in the order of a strip. */
typedef struct {
  const char *version;
  gboolean is_big_endian, is_shared, has_wide_indices;
  guint operation; /* 0 for none */
  guint32 n_indices, indices[6];
  guint32 claimed_vertices; /* 0 for the truth */
  float height;
  gboolean has_halves;
} Recipe;

#define TWO_TRIANGLES .n_indices = 6, .indices = { 0, 1, 2, 2, 1, 3 }

static void
put (GByteArray *file, const Recipe *recipe, guint32 value, guint size)
{
  for (guint i = 0; i < size; i++)
    g_byte_array_append (
      file, &(guint8){ (guint8) (value >> 8 * (recipe->is_big_endian ? size - 1 - i : i)) }, 1);
}

/* The lengths of known chunks are wrong, as in files from some exporters. */
static void
put_chunk (GByteArray *file, const Recipe *recipe, guint id)
{
  put (file, recipe, id, 2);
  put (file, recipe, id == 0x3000 ? 100000 : 6, 4);
}

static void
put_geometry (GByteArray *file, const Recipe *recipe)
{
  put_chunk (file, recipe, 0x5000);
  put (file, recipe, recipe->claimed_vertices != 0 ? recipe->claimed_vertices : 4, 4);
  put_chunk (file, recipe, 0x5100);
  put_chunk (file, recipe, 0x5110);
  for (guint i = 0; i < 5; i++)
    put (file, recipe, (const guint[]){ 0, recipe->has_halves ? 38 : 2, 1, 4, 0 }[i], 2);
  put_chunk (file, recipe, 0x5200);
  put (file, recipe, 0, 2);
  put (file, recipe, 16, 2);
  put_chunk (file, recipe, 0x5210);
  for (guint i = 0; i < 4; i++) {
    const float vertex[] = { 99, i & 2 ? 3 : 0, recipe->height, i & 1 ? 5 : 0 };
    guint32 bits[4];

    memcpy (bits, vertex, sizeof bits);
    for (guint f = 0; f < 4 && !recipe->has_halves; f++)
      put (file, recipe, bits[f], 4);
    for (guint f = 0; f < 8 && recipe->has_halves; f++)
      put (file, recipe, (const guint[8]){ [2] = i & 2 ? 0x4200 : 0, [4] = i & 1 ? 0x4500 : 0 }[f],
           2);
  }
}

static GByteArray *
write_mesh (const Recipe *recipe)
{
  g_autofree char *line =
    g_strdup_printf ("[MeshSerializer_v%s]\n", recipe->version != NULL ? recipe->version : "1.40");
  GByteArray *file = g_byte_array_new ();

  put (file, recipe, 0x1000, 2);
  g_byte_array_append (file, (const guint8 *) line, strlen (line));
  put_chunk (file, recipe, 0x3000);
  put (file, recipe, 0, 1);
  if (recipe->is_shared)
    put_geometry (file, recipe);
  put_chunk (file, recipe, 0x4000);
  g_byte_array_append (file, (const guint8 *) "stone\n", 6);
  put (file, recipe, recipe->is_shared, 1);
  put (file, recipe, recipe->n_indices, 4);
  put (file, recipe, recipe->has_wide_indices, 1);
  for (guint i = 0; i < MIN (recipe->n_indices, 6); i++)
    put (file, recipe, recipe->indices[i], recipe->has_wide_indices ? 4 : 2);
  if (!recipe->is_shared)
    put_geometry (file, recipe);
  put_chunk (file, recipe, 0x4200);
  g_byte_array_append (file, (const guint8 *) "alias\ntexture\n", 14);
  if (recipe->operation != 0) {
    put_chunk (file, recipe, 0x4010);
    put (file, recipe, recipe->operation, 2);
  }
  put_chunk (file, recipe, 0x6000);
  g_byte_array_append (file, (const guint8 *) "a.skeleton\n", 11);
  put_chunk (file, recipe, 0x9000);
  for (guint i = 0; i < 7; i++)
    put (file, recipe, 0, 4);
  return file;
}

static MusterSolid *
cook (Recipe recipe, GError **error)
{
  g_autoptr (GByteArray) file = write_mesh (&recipe);

  return muster_ogre_mesh_parse (file->data, file->len, error);
}

static void
assert_square (Recipe recipe)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MusterSolid) solid = cook (recipe, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (solid->triangles->len, ==, 2);
  g_assert_cmpfloat (muster_point_distance (solid->bounds.max, (MusterPoint){ 3, 0, 5 }), ==, 0);
  for (guint i = 0; i < 2; i++)
    g_assert_cmpfloat (muster_solid_get_normal (solid, i).y, ==, 1);
}

static void
assert_refused (Recipe recipe, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (cook (recipe, &error));
  g_assert_nonnull (strstr (error->message, cause));
}

static void
test_real_meshes (void)
{
  static const struct {
    const char *name;
    guint n_triangles;
    MusterBox bounds;
  } meshes[] = {
    { "ROOM_NY.mesh", 58, { { -10.01, -5, -10.01 }, { 10.03, 5, 10.03 } } },
    { "building_exterior.mesh", 420, { { -40, -90, -40 }, { 40, 40, 39.97 } } },
    { "column.mesh", 48, { { -21.5, -107.35, -13 }, { 21.5, 330.65, 30 } } },
    { "cube.mesh", 12, { { -50, -50, -50 }, { 50, 50, 50 } } },
    { "robot.mesh", 308, { { -9.26, -0.29, -23.21 }, { 18.86, 97.38, 21.89 } } },
  };
  g_autofree char *folder = support_find_test_data ("corpus/scenes");

  for (gsize i = 0; folder != NULL && i < G_N_ELEMENTS (meshes); i++) {
    g_autofree char *path = g_build_filename (folder, meshes[i].name, NULL);
    g_autoptr (GError) error = NULL;
    g_autoptr (MusterSolid) solid = muster_ogre_mesh_load (path, &error);
    g_autoptr (GBytes) whole = NULL;

    g_assert_no_error (error);
    g_assert_cmpuint (solid->triangles->len, ==, meshes[i].n_triangles);
    g_assert_cmpfloat (muster_point_distance (solid->bounds.min, meshes[i].bounds.min), <, 0.01);
    g_assert_cmpfloat (muster_point_distance (solid->bounds.max, meshes[i].bounds.max), <, 0.01);

    /* Half of the robot still has all of its shape. */
    whole = support_read (path);
    g_assert_null (
      muster_ogre_mesh_parse (g_bytes_get_data (whole, NULL), g_bytes_get_size (whole) / 2, NULL));
  }
}

static void
test_every_layout (void)
{
  static const char *const versions[] = { "1.30", "1.40", "1.41", "1.8", "1.100" };
  g_autoptr (MusterSolid) points = cook ((Recipe){ .operation = 1 }, NULL);

  for (guint i = 0; i < 8 * G_N_ELEMENTS (versions); i++)
    assert_square ((Recipe){ .version = versions[i / 8],
                             .is_big_endian = i & 1,
                             .is_shared = i & 2,
                             .has_wide_indices = i & 4,
                             TWO_TRIANGLES });
  assert_square ((Recipe){ .operation = 5, .n_indices = 4, .indices = { 0, 1, 2, 3 } });
  assert_square ((Recipe){ .operation = 6, .n_indices = 4, .indices = { 0, 1, 3, 2 } });
  assert_square ((Recipe){ .operation = 5 });
  assert_square ((Recipe){ .has_halves = TRUE, TWO_TRIANGLES });
  g_assert_cmpuint (points->triangles->len, ==, 0);
}

static void
test_damage_is_named (void)
{
  g_autoptr (GByteArray) whole = write_mesh (&(Recipe){ TWO_TRIANGLES });
  guint n_read = 0;

  assert_refused ((Recipe){ .version = "1.20", TWO_TRIANGLES }, "OgreMeshUpgrader");
  assert_refused ((Recipe){ .version = "2.1 R2", TWO_TRIANGLES }, "OgreMeshTool");
  assert_refused ((Recipe){ .n_indices = 3, .indices = { 0, 1, 4 } }, "vertex 4, but has only 4");
  assert_refused ((Recipe){ .n_indices = G_MAXUINT32 }, "ends in the middle");
  assert_refused ((Recipe){ .claimed_vertices = G_MAXUINT32, TWO_TRIANGLES }, "ends in the middle");
  assert_refused ((Recipe){ .height = NAN, TWO_TRIANGLES }, "not a number");
  for (gsize size = 0; size < whole->len; size++) {
    g_autofree guint8 *part = g_memdup2 (whole->data, size);
    g_autoptr (MusterSolid) solid = muster_ogre_mesh_parse (part, size, NULL);

    n_read += solid != NULL;
  }
  /* OGRE too takes a file that ends after its vertices, its alias or its skeleton. */
  g_assert_cmpuint (n_read, ==, 3);
}

static void
add_block (MusterSolid *solid, MusterPoint foot, MusterPoint size)
{
  g_autoptr (MusterSolid) cube = muster_solid_new_cube (1);

  g_assert_true (muster_solid_add_placed (
    solid, cube,
    &(MusterPlacement){ .position = foot, .orientation = MUSTER_UNTURNED, .scale = size }));
}

static double
find_ground (const MusterSurfaces *surfaces, double x, double y)
{
  double height = NAN;

  muster_surfaces_find_ground (surfaces, (MusterPoint){ x, y, 0 }, &height);
  return height;
}

/* A slab with a bridge over X = 0, a mirrored block on another at X = 10, and a beam beyond its
 * edge. */
static void
test_ground (void)
{
  g_autoptr (MusterSolid) solid = muster_solid_new ();
  g_autoptr (MusterSurfaces) surfaces = NULL;
  MusterPoint place;

  add_block (solid, (MusterPoint){ 0, -1, 0 }, (MusterPoint){ 40, 1, 40 });
  add_block (solid, (MusterPoint){ 0, 3, 0 }, (MusterPoint){ 4, 1, 4 });
  add_block (solid, (MusterPoint){ 10, 0, 0 }, (MusterPoint){ 4, 2, 4 });
  add_block (solid, (MusterPoint){ 10, 2, 0 }, (MusterPoint){ -2, 3, 2 });
  add_block (solid, (MusterPoint){ 30, 50, 0 }, (MusterPoint){ 2, 1, 2 });
  surfaces = muster_surfaces_new (solid);

  g_assert_true (isnan (find_ground (surfaces, 30, 4)));
  g_assert_cmpfloat (find_ground (surfaces, 0, 2), ==, 0);
  g_assert_cmpfloat (find_ground (surfaces, 0, -9), ==, 0);
  g_assert_cmpfloat (find_ground (surfaces, 0, 3.5), ==, 4);
  g_assert_cmpfloat (find_ground (surfaces, 0, 50), ==, 4);
  g_assert_cmpfloat (find_ground (surfaces, 10, 0), ==, 5);
  g_assert_cmpfloat (find_ground (surfaces, 11.5, 0), ==, 2);
  g_assert_true (isnan (find_ground (surfaces, 21, 0)));

  g_assert_true (
    muster_surfaces_find_floor (surfaces, (MusterRay){ { -6, 10, 0 }, { 1, -1, 0 } }, &place));
  g_assert_cmpfloat (muster_point_distance (place, (MusterPoint){ 0, 4, 0 }), <, 1e-9);
  g_assert_false (
    muster_surfaces_find_floor (surfaces, (MusterRay){ { -6, 10, 0 }, { -1, 1, 0 } }, &place));
}

static void
test_ground_among_many (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (19);
  g_autoptr (MusterSolid) solid = muster_solid_new ();
  g_autoptr (MusterSurfaces) surfaces = NULL;
  double heights[500];

  for (guint i = 0; i < G_N_ELEMENTS (heights); i++) {
    heights[i] = g_rand_int_range (chance, 1, 100);
    add_block (solid, (MusterPoint){ .x = i * 7 % G_N_ELEMENTS (heights) },
               (MusterPoint){ 0.5, heights[i], 1 });
  }
  surfaces = muster_surfaces_new (solid);
  for (guint i = 0; i < G_N_ELEMENTS (heights); i++)
    g_assert_cmpfloat_with_epsilon (find_ground (surfaces, i * 7 % G_N_ELEMENTS (heights), 20),
                                    heights[i], 1e-9);
}

/* Returns how many metres of the line along X from -10 to 10, at the height @y, are inside. */
static double
measure_inside (const MusterSolid *solid, double y)
{
  g_autoptr (MusterSurfaces) surfaces = muster_surfaces_new (solid);
  g_autoptr (GArray) parts = muster_surfaces_list_inside (
    surfaces, (MusterPoint){ -10, y, 0 }, (MusterPoint){ 10, y, 0 }, &(gint64){ 10000 });
  double length = 0;

  for (guint i = 0; i < parts->len; i++)
    length += 20 * (g_array_index (parts, MusterLinePart, i).end -
                    g_array_index (parts, MusterLinePart, i).start);
  return length;
}

/* Adds a block that has only the faces whose normals have the Y component @upness. */
static void
add_faces (MusterSolid *solid, MusterPoint foot, MusterPoint size, double upness)
{
  const guint first = solid->triangles->len;

  add_block (solid, foot, size);
  for (guint i = solid->triangles->len; i > first; i--) {
    if (fabs (muster_solid_get_normal (solid, i - 1).y - upness) > 0.5)
      g_array_remove_index (solid->triangles, i - 1);
  }
}

static void
test_inside (void)
{
  g_autoptr (MusterSolid) solid = muster_solid_new ();

  /* Neither a ground nor a roof with one side encloses the room between them. */
  add_faces (solid, (MusterPoint){ 0, -1, 0 }, (MusterPoint){ 40, 1, 40 }, 1);
  add_faces (solid, (MusterPoint){ 0, 8, 0 }, (MusterPoint){ 4, 1, 4 }, 1);
  g_assert_cmpfloat (measure_inside (solid, 1), ==, 0);
  g_assert_cmpfloat_with_epsilon (measure_inside (solid, -1), 20, 0.01);

  /* These are a bridge, three blocks that overlap, and a wall without a top or a bottom. */
  add_block (solid, (MusterPoint){ 4, 3, 0 }, (MusterPoint){ 2, 1, 2 });
  add_block (solid, (MusterPoint){ -6, 0, 0 }, (MusterPoint){ 5, 2, 2 });
  add_block (solid, (MusterPoint){ -7, 0, 0 }, (MusterPoint){ 1, 2, 1 });
  add_block (solid, (MusterPoint){ -5, 0, 0 }, (MusterPoint){ 1, 2, 1 });
  add_faces (solid, (MusterPoint){ 8, 0, 0 }, (MusterPoint){ 0.5, 2, 2 }, 0);
  g_assert_cmpfloat_with_epsilon (measure_inside (solid, 1), 5.5, 0.01);
  g_assert_cmpfloat_with_epsilon (measure_inside (solid, 3.5), 2, 0.01);

  /* A fence without thickness has no inside, and two of them have none between them. */
  add_block (solid, (MusterPoint){ -2, 5, 0 }, (MusterPoint){ 0, 2, 2 });
  add_block (solid, (MusterPoint){ 6, 5, 0 }, (MusterPoint){ 0, 2, 2 });
  g_assert_cmpfloat (measure_inside (solid, 6), ==, 0);

  add_block (solid, (MusterPoint){ 0, 20, 0 }, (MusterPoint){ 30, 2, 2 });
  g_assert_cmpfloat_with_epsilon (measure_inside (solid, 21), 20, 0.01);
}

static void
test_person (void)
{
  g_autoptr (MusterSolid) person = muster_solid_new_person ();

  g_assert_cmpfloat (person->bounds.min.y, ==, 0);
  g_assert_cmpfloat_with_epsilon (person->bounds.max.y, 1.8, 1e-6);
  g_assert_cmpfloat (person->bounds.max.z, >, -person->bounds.min.z);
  /* A crowd costs two draw calls for each agent: one for the clothes, and one for the body. */
  g_assert_cmpuint (person->colors->len, ==, 1);
  g_assert_cmpuint (g_array_index (person->colors, MusterColorRange, 0).first, >, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/meshes/real", test_real_meshes);
  g_test_add_func ("/meshes/every-layout", test_every_layout);
  g_test_add_func ("/meshes/damage-is-named", test_damage_is_named);
  g_test_add_func ("/meshes/ground", test_ground);
  g_test_add_func ("/meshes/ground-among-many", test_ground_among_many);
  g_test_add_func ("/meshes/inside", test_inside);
  g_test_add_func ("/meshes/person", test_person);
  return g_test_run ();
}
