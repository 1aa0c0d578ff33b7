/* SPDX-License-Identifier: GPL-3.0-or-later */

/* OGRE's material scripts, as people write them. */

#include "muster-ogre-materials.h"

#define PASS(text) " { technique { pass { " text " } } }\n"
#define TEAL "diffuse 0.25 0.5 0.75"

static MusterOgreMaterials *
read_script (const char *text)
{
  MusterOgreMaterials *materials = muster_ogre_materials_new ();

  muster_ogre_materials_add_script (materials, text);
  return materials;
}

static void
assert_teal (const char *script, const char *name)
{
  g_autoptr (MusterOgreMaterials) materials = read_script (script);
  const MusterOgreMaterial material = muster_ogre_materials_find (materials, name);

  if (!material.has_diffuse ||
      muster_color_compare (material.diffuse, (MusterColor){ 0.25, 0.5, 0.75 }) != 0)
    g_error ("Misread: %s", script);
}

static void
test_spellings (void)
{
  static const char *const scripts[] = {
    "\xef\xbb\xbfmaterial A\r\n{\r\n\ttechnique\r\n\t{\r\n\t\tpass\r\n\t\t{\r\n" TEAL " 1\r\n}}}",
    "material A\r{\rtechnique\r{\rpass\r{\rambient 1 0 0\r" TEAL "\r}\r}\r}",
    "// material A {\n/* material A" PASS ("diffuse 1 0 0") "*/ material A // mine\n" PASS (
      TEAL "// }\n"),
    "material \"A\"{technique t{pass p{Diffuse .25f, 5e-1, +0.75}}}",
    "material A { technique { pass { " TEAL
    " } pass { diffuse 1 0 0 } } technique { pass { diffuse 1 0 0 } } }",
    "vertex_program v cg { default_params { x } }\nmaterial A" PASS (
      "vertex_program_ref v { diffuse 1 0 0 }\n" TEAL),
    "import * from \"base.material\"\nmaterial A : B {}\nmaterial B" PASS (TEAL),
    "material B" PASS ("diffuse 1 0 0") "material A:B" PASS (TEAL),
    "abstract pass P { diffuse $c }\nmaterial A { set $c \"0.25 0.5 0.75\"\ntechnique { pass : P {} } }",
    "abstract material B { set $g 0\n technique { pass { diffuse 0.25 $g 0.75 } } }\nmaterial A: B { set $g 0.5 }",
    "material A : Missing" PASS (TEAL),
    "material A : B" PASS (TEAL) "material B : A {}",
    "material B { technique { pass { \"\nmaterial A" PASS (TEAL),
    "}}} material A { technique { pass { " TEAL,
    "material A" PASS (TEAL) "material A" PASS ("diffuse 1 0 0") "/*",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (scripts); i++)
    assert_teal (scripts[i], "A");
  assert_teal ("material 02 - Default" PASS (TEAL), "02 - Default");
  assert_teal ("material \"a:b\"" PASS (TEAL), "a:b");
}

static void
test_no_color (void)
{
  static const char *const scripts[] = {
    "",
    "material A : A {}",
    "material A" PASS ("diffuse vertexcolour"),
    "material A" PASS ("diffuse 0.5 0.5"),
    "material A" PASS ("diffuse 0,5 0,5 0,5"),
    "material A" PASS ("diffuse nan 0 0"),
    "material A" PASS ("set $c $c\ndiffuse $c"),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (scripts); i++) {
    g_autoptr (MusterOgreMaterials) materials = read_script (scripts[i]);

    g_assert_false (muster_ogre_materials_find (materials, "A").has_diffuse);
  }
}

static void
test_textures (void)
{
  g_autoptr (MusterOgreMaterials) materials =
    read_script ("material A" PASS ("texture_unit { texture_alias Skin\ntexture C:\\a.png 2d }"));

  muster_ogre_materials_add_script (materials,
                                    "material B : A { set_texture_alias Skin \"b c.png\" }");
  g_assert_cmpstr (muster_ogre_materials_find (materials, "A").texture, ==, "C:\\a.png");
  g_assert_cmpstr (muster_ogre_materials_find (materials, "B").texture, ==, "b c.png");
}

static void
test_deep_scripts (void)
{
  g_autoptr (GString) script = g_string_new (NULL);

  for (guint i = 0; i < 50000; i++)
    g_string_append_printf (script, "material M%u : M%u { pass { {\n", i, i + 1);
  g_string_append (script, "material A : M0" PASS (TEAL));
  assert_teal (script->str, "A");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/materials/spellings", test_spellings);
  g_test_add_func ("/materials/no-color", test_no_color);
  g_test_add_func ("/materials/textures", test_textures);
  g_test_add_func ("/materials/deep-scripts", test_deep_scripts);
  return g_test_run ();
}
