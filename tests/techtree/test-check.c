/* SPDX-License-Identifier: GPL-3.0-or-later */

/* One fault gives one problem, and its fix cures it. */

#include <string.h>

#include "fixture.h"
#include "muster-tree-fields.h"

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
  { "worker", "<light ", "<unit-requirements/><unit name=\"hall\"/><light ", "unread-element",
    WARNING, TRUE },
  { "cart", "<load-capacity value=\"4", "<load-capacity value=\"0", "useless-transport", WARNING },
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

static void
assert_reasons (const MusterField *fields, GHashTable *seen)
{
  for (const MusterField *field = fields;
       field != NULL && field->name != NULL && g_hash_table_add (seen, (gpointer) field); field++) {
    if (field->is_read != NULL && !muster_field_is_attribute (field))
      g_assert_nonnull (field->why_unread);
    assert_reasons (field->children, seen);
  }
}

static void
test_each_unread_element_has_a_reason (void)
{
  const MusterField *const roots[] = { &muster_unit_file_field,    &muster_upgrade_file_field,
                                       &muster_faction_file_field, &muster_resource_file_field,
                                       &muster_tech_file_field,    muster_particles_file_fields };
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (roots); i++)
    assert_reasons (roots[i]->children, seen);
  g_assert_cmpuint (g_hash_table_size (seen), >, 400);
}

static void
test_a_faction_hears_of_its_units (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterUnit *hall = outpost_get_unit (&outpost, "hall");
  MusterModel *faction = MUSTER_MODEL (muster_faction_of (hall)->file);

  g_assert_cmpuint (muster_model_get_problems (faction)->len, ==, 0);
  unit_replace (hall, "amount=\"1000\"", "amount=\"0\"");
  g_assert_cmpuint (muster_model_get_problems (faction)->len, ==, 1);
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
  g_test_add_func ("/check/each-unread-element-has-a-reason",
                   test_each_unread_element_has_a_reason);
  g_test_add_func ("/check/a-faction-hears-of-its-units", test_a_faction_hears_of_its_units);
  return g_test_run ();
}
