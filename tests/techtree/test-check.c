/* SPDX-License-Identifier: GPL-3.0-or-later */

/* One fault gives one problem, and its fix cures it. */

#include <string.h>

#include "fixture.h"

#define LOAD MUSTER_SEVERITY_LOAD_ERROR
#define PLAY MUSTER_SEVERITY_PLAY_ERROR
#define WARNING MUSTER_SEVERITY_WARNING
#define AMOUNT "<amount value=\"0\"/>"

typedef struct {
  const char *unit, *before, *after, *code;
  MusterSeverity severity;
  gboolean has_cure;
} Fault;

static const Fault gae_faults[] = {
  { "guard", "<name value=\"move_skill\"", "<name value=\"walk\"", "unknown-skill", LOAD, TRUE },
  { "guard", "<attack-skill value=\"attack_skill", "<attack-skill value=\"die_skill",
    "wrong-skill-type", LOAD, TRUE },
  { "guard", "<type value=\"stop\"", "<type value=\"stpo\"", "bad-value", LOAD, TRUE },
  { "guard", "<attack-start-time value=\"0.5", "<attack-start-time value=\"0,5", "bad-value", LOAD,
    TRUE },
  { "guard", "sounds/clash", "sounds\\clash", "bad-value", LOAD, TRUE },
  { "guard", "sounds/clash", "sounds/clsah", "missing-file", LOAD, TRUE },
  { "guard", "models/walking", "models/absent", "missing-file", WARNING },
  { "guard", "<fade value=\"true\"/>", "", "missing-element", LOAD, TRUE },
  { "guard", "<anim-speed value=\"40", "<anim-sped value=\"40", "misspelt-name", LOAD, TRUE },
  { "guard", "slashing", "slasing", "unknown-attack-type", LOAD, TRUE },
  { "guard", "<ep-cost value=\"12", "<ep-cost value=\"61", "unaffordable-skill", WARNING },
  { "guard", "<attack-strength value=\"120", "<attack-strength value=\"8190", "overflow", WARNING },
  { "guard", "</skills>", "</skills >", "xml-syntax", LOAD, TRUE },
  { "guard", "</commands>", "</command>", "xml-syntax", WARNING },
  { "guard", "<attack-var ", "<projectile value=\"true\"/><attack-var ", "instant-projectile",
    WARNING },
  { "worker", AMOUNT, "<self-allowed=\"false\" />", "xml-syntax", LOAD, TRUE },
  { "worker", AMOUNT, "<self-only value=\"true\"/><pet-only value=\"true\"/>", "repair-conflict",
    LOAD },
  { "worker", AMOUNT, "<self-only value=\"true\"/><self-allowed value=\"false\"/>",
    "repair-conflict", LOAD },
  { "worker", "<building name=\"hall", "<building name=\"hal", "unknown-unit", LOAD, TRUE },

  { "hall", "<time value=\"30", "<time value=\"0", "division-by-zero", PLAY },
  { "hall", "<max-hp value=\"3000", "<max-hp value=\"19", "starts-dead", WARNING },
};

#define VARIANCE "<attack-var value=\"30\"/>"
#define STANDING "<animation path=\"models/swordman_standing.g3d\"/>"

static const Fault megaglest_faults[] = {
  { "swordman", VARIANCE, "<!-- c -->" VARIANCE, "glued-comment", LOAD, TRUE },
  { "swordman", "<skill>", "<!-- c --><skill>", "glued-comment", LOAD, TRUE },
  { "swordman", "<ep-cost ", "<!-- c --><ep-cost ", "glued-comment", WARNING, TRUE },
  { "swordman", VARIANCE, VARIANCE "<self-allowed=\"false\" />", "xml-syntax", WARNING, TRUE },
  { "swordman", "<attack-start-time value=\"0", "<attack-start-time value=\"1", "never-fires",
    WARNING, TRUE },
  { "swordman", STANDING,
    "<animation path=\"models/swordman_standing.g3d\" minHp=\"0\" maxHp=\"9\"/>", "hp-gap",
    WARNING },
  { "swordman", STANDING, STANDING "<animation path=\"models/none.g3d\"/>", "missing-file", LOAD },
  { "swordman", STANDING, "", "no-model", PLAY },
  { "swordman", VARIANCE, VARIANCE "<unit value=\"nobody\" amount=\"1\"/>", "unknown-unit", PLAY },
  { "swordman", VARIANCE,
    VARIANCE
    "<attack-boost><radius value=\"1\"/><target value=\"all\"/><armor value=\"5\" value-percent-multipler=\"true\"/></attack-boost>",
    "misspelt-name", WARNING, TRUE },
  { "worker", "<hits-per-unit value=\"", "<hits-per-unit value=\"0\" was=\"", "division-by-zero",
    PLAY },
};

static GPtrArray *
list_serious (MusterUnit *unit)
{
  const GPtrArray *problems = muster_model_get_problems (MUSTER_MODEL (unit));
  GPtrArray *serious = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < problems->len; i++) {
    if (((MusterProblem *) g_ptr_array_index (problems, i))->severity != MUSTER_SEVERITY_NOTE)
      g_ptr_array_add (serious, g_object_ref (g_ptr_array_index (problems, i)));
  }
  return serious;
}

static void
assert_fault (MusterUnit *unit, const Fault *fault)
{
  MusterDocument *document = muster_unit_get_document (unit);
  g_autoptr (GPtrArray) problems = NULL;
  g_autoptr (GPtrArray) left = NULL;
  MusterProblem *problem;

  g_test_message ("%s", fault->after);
  unit_replace (unit, fault->before, fault->after);
  problems = list_serious (unit);
  g_assert_cmpuint (problems->len, ==, 1);
  problem = g_ptr_array_index (problems, 0);
  g_assert_cmpstr (problem->rule->code, ==, fault->code);
  g_assert_cmpint (problem->severity, ==, fault->severity);
  if (fault->has_cure) {
    g_assert_true (muster_problem_apply_fix (problem, document));
    left = list_serious (unit);
    g_assert_cmpuint (left->len, ==, 0);
  }
  while (muster_history_can_undo (muster_document_get_history (document)))
    muster_history_undo (muster_document_get_history (document), NULL);
}

static void
test_gae_faults (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);

  g_assert_cmpint (muster_tree_get_engine (outpost.tree), ==, MUSTER_ENGINE_GAE);
  for (gsize i = 0; i < G_N_ELEMENTS (gae_faults); i++)
    assert_fault (outpost_get_unit (&outpost, gae_faults[i].unit), &gae_faults[i]);
}

static void
test_megaglest_faults (void)
{
  g_autofree char *folder = support_find_game_data ("techs/megapack");
  g_autoptr (MusterTree) tree =
    folder != NULL ? muster_tree_open (folder, NULL, &(MusterTreeOptions){ 0 }, NULL) : NULL;

  for (gsize i = 0; tree != NULL && i < G_N_ELEMENTS (megaglest_faults); i++) {
    g_autofree char *path = g_strdup_printf ("%s/factions/tech/units/%s/%s.xml", folder,
                                             megaglest_faults[i].unit, megaglest_faults[i].unit);

    assert_fault (muster_tree_ensure_unit (tree, path, NULL), &megaglest_faults[i]);
  }
}

static void
test_edit_shows_in_another_unit (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterModel *cart = MUSTER_MODEL (outpost_get_unit (&outpost, "cart"));
  const MusterProblem *problem;

  g_assert_cmpuint (muster_model_get_problems (cart)->len, ==, 0);
  unit_replace (outpost_get_unit (&outpost, "worker"), "<building name=\"hall",
                "<building name=\"cart");
  problem = g_ptr_array_index (muster_model_get_problems (cart), 0);
  g_assert_cmpstr (problem->rule->code, ==, "no-be-built-skill");
  g_assert_nonnull (strstr (problem->message, "“worker”"));
}

static void
test_missing_texture (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  g_autoptr (GFile) texture = g_file_new_for_path (
    scratch_path (outpost.scratch, "outpost/factions/settlers/units/guard/models/palette.png"));
  const MusterProblem *problem;

  g_assert_true (g_file_delete (texture, NULL, NULL));
  problem = g_ptr_array_index (
    muster_model_get_problems (MUSTER_MODEL (outpost_get_unit (&outpost, "guard"))), 0);
  g_assert_true (
    g_pattern_match_simple ("*standing.g3d*stop_skill*palette.png*", problem->message));
}

static void
test_example_has_the_resource_that_maps_need (void)
{
  g_autofree char *path = support_find_example ("outpost/resources/stone/stone.xml");
  g_autoptr (MusterDocument) document = muster_document_load (path, NULL);
  const MusterNode *type = muster_node_child (muster_document_get_root (document), "type");
  g_autofree char *kind = muster_node_dup (type, "value");
  g_autofree char *number = muster_node_dup (muster_node_child (type, "resource-number"), "value");

  g_assert_cmpstr (kind, ==, "tech");
  g_assert_cmpstr (number, ==, "1");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/check/gae-faults", test_gae_faults);
  g_test_add_func ("/check/megaglest-faults", test_megaglest_faults);
  g_test_add_func ("/check/edit-shows-in-another-unit", test_edit_shows_in_another_unit);
  g_test_add_func ("/check/missing-texture", test_missing_texture);
  g_test_add_func ("/check/example-resource", test_example_has_the_resource_that_maps_need);
  return g_test_run ();
}
