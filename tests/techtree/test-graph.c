/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The tech graph's layout, lighting and edits. */

#include <math.h>
#include <time.h>

#include "fixture.h"
#include "muster-diagram-painter.h"
#include "muster-diagram-words.h"
#include "muster-graph-edit.h"
#include "muster-tree-check.h"

static const MusterEngine engines[] = { MUSTER_ENGINE_MEGAGLEST, MUSTER_ENGINE_GAE,
                                        MUSTER_ENGINE_GAE_0_3_2 };

static MusterDiagram *
read_diagram (MusterTree *tree)
{
  g_autoptr (MusterCatalog) catalog =
    muster_catalog_read (tree, muster_tree_get_factions (tree)->pdata[0]);

  return muster_diagram_new (catalog);
}

static guint
find (const MusterDiagram *diagram, const char *name)
{
  return muster_catalog_find (diagram->graph->catalog, MUSTER_ROLE_NONE, name);
}

static guint
find_arrow (const MusterDiagram *diagram, const char *words)
{
  for (guint i = 0; i < diagram->graph->arrows->len; i++) {
    g_autofree char *name =
      muster_diagram_describe_arrow (diagram, muster_graph_get_arrow (diagram->graph, i));

    if (g_str_equal (name, words))
      return i;
  }
  return MUSTER_NO_ARROW;
}

/* Makes units in @n_tiers tiers. With no tiers, any unit names any other, itself, or none that
 * exists. */
static MusterDiagram *
generate (GRand *rand, int n_units, int n_tiers)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterTree) tree = NULL;

  scratch_write (scratch, "t/t.xml", "<tech-tree/>");
  scratch_write (
    scratch, "t/factions/f/f.xml",
    "<faction><starting-units><unit name='u0' amount='1'/></starting-units></faction>");
  for (int i = 0; i < n_units; i++) {
    g_autofree char *path = g_strdup_printf ("t/factions/f/units/u%d/u%d.xml", i, i);
    g_autoptr (GString) text = g_string_new ("<unit><parameters><unit-requirements>");
    const int tier_size = n_tiers > 0 ? n_units / n_tiers : 0;
    const int n_earlier = n_tiers > 0 ? i / tier_size * tier_size : n_units + 1;

    for (int n = g_rand_int_range (rand, 0, 3); n > 0 && n_earlier > 0; n--)
      g_string_append_printf (text, "<unit name='u%d'/>", g_rand_int_range (rand, 0, n_earlier));
    g_string_append (text, "</unit-requirements></parameters><skills/><commands>");
    for (int n = g_rand_int_range (rand, 0, 3); n > 0 && n_earlier + tier_size != n_units; n--)
      g_string_append_printf (
        text, "<command><type value='produce'/><produced-unit name='u%d'/></command>",
        g_rand_int_range (rand, n_tiers > 0 ? n_earlier + tier_size : 0, n_units));
    scratch_write (scratch, path, g_string_append (text, "</commands></unit>")->str);
  }
  tree = muster_tree_open (scratch_path (scratch, "t"), NULL,
                           &(MusterTreeOptions){ MUSTER_ENGINE_MEGAGLEST }, NULL);
  return read_diagram (tree);
}

static gboolean
contains (MusterGraphBox box, MusterGraphPoint point, double margin)
{
  return point.x > box.x - margin && point.x < box.x + box.width + margin &&
         point.y > box.y - margin && point.y < box.y + box.height + margin;
}

static void
check_arrow (const MusterDiagram *diagram, guint position)
{
  const MusterGraphLayout *layout = diagram->layout;
  const MusterArrow *arrow = muster_graph_get_arrow (diagram->graph, position);
  const GArray *line = layout->lines->pdata[position];
  const MusterGraphPoint *points = &g_array_index (line, MusterGraphPoint, 0);
  const MusterGraphBox tip =
    muster_graph_layout_locate (layout, (MusterGraphSpot){ arrow->to, position });

  g_assert_true (contains (layout->boxes[arrow->from], points[0], 0.1));
  g_assert_true (contains (layout->boxes[arrow->to], points[line->len - 1], 0.1));
  for (guint p = 1; p < line->len; p++) {
    const MusterGraphPoint middle = { (points[p - 1].x + points[p].x) / 2,
                                      (points[p - 1].y + points[p].y) / 2 };

    g_assert_true (contains ((MusterGraphBox){ 0, 0, layout->width, layout->height }, middle, 0));
    for (guint i = 0; i < diagram->graph->n_items; i++)
      g_assert_false (contains (layout->boxes[i], middle, 0));
  }
  g_assert_cmpuint (
    muster_diagram_pick (diagram,
                         (MusterGraphPoint){ tip.x + tip.width / 2, tip.y + tip.height / 2 }, 5)
      .arrow,
    ==, position);
}

static void
check_keys_reach_all (const MusterDiagram *diagram)
{
  g_autoptr (GHashTable) reached = g_hash_table_new (NULL, NULL);
  MusterGraphSpot spot = muster_diagram_move (diagram, MUSTER_NO_SPOT, 1, 0);

  for (guint tier = 0; tier < diagram->graph->n_items; tier++) {
    for (int down = -1; down <= 1; down += 2) {
      for (guint before = MUSTER_NO_ITEM; before != spot.item;
           spot = muster_diagram_move (diagram, spot, 0, down)) {
        before = spot.item;
        g_hash_table_add (reached, GUINT_TO_POINTER (spot.item + 1));
      }
    }
    spot = muster_diagram_move (diagram, spot, 1, 0);
  }
  g_assert_cmpuint (g_hash_table_size (reached), ==, diagram->graph->n_items);
}

static void
test_any_faction_is_laid_out (void)
{
  for (guint32 seed = 0; seed < 40; seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    g_autoptr (MusterDiagram) diagram =
      seed % 4 == 3 ? generate (rand, 30, 5) : generate (rand, (int) seed, 0);
    const MusterGraphBox *boxes = diagram->layout->boxes;

    g_test_message ("seed %u", seed);
    for (guint a = 0; a < diagram->graph->n_items; a++) {
      for (guint b = 0; b < a; b++)
        g_assert_true (fabs (boxes[a].x - boxes[b].x) > boxes[a].width ||
                       boxes[a].y > boxes[b].y + boxes[b].height ||
                       boxes[b].y > boxes[a].y + boxes[a].height);
    }
    for (guint i = 0; i < diagram->graph->arrows->len; i++) {
      const MusterArrow *arrow = muster_graph_get_arrow (diagram->graph, i);

      check_arrow (diagram, i);
      if (seed % 4 == 3)
        g_assert_cmpfloat (boxes[arrow->from].x, <, boxes[arrow->to].x);
    }
    check_keys_reach_all (diagram);
  }
}

static double
time_layout (int n_units)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (MusterDiagram) diagram = generate (rand, n_units, 6);
  double least = INFINITY;

  for (int i = 0; i < 5; i++) {
    const clock_t start = clock ();

    muster_diagram_free (muster_diagram_new (diagram->graph->catalog));
    least = fmin (least, (double) (clock () - start) / CLOCKS_PER_SEC);
  }
  g_test_message ("%d units, %u arrows: %.1f ms", n_units, diagram->graph->arrows->len,
                  least * 1000);
  return least;
}

static void
test_the_time_grows_with_the_job (void)
{
  g_assert_cmpfloat (time_layout (1500), <, 35 * time_layout (150));
}

/* Opens the example, with steel that requires a guard. */
static Outpost
open_with_requirement (MusterEngine engine)
{
  const Outpost outpost = outpost_open (engine);
  g_autoptr (MusterDiagram) diagram = read_diagram (outpost.tree);

  g_assert_true (muster_graph_add_requirement (
    diagram->graph, outpost.tree, find (diagram, "guard"), find (diagram, "steel"), NULL));
  return outpost;
}

static void
test_lighting (void)
{
  g_auto (Outpost) outpost = open_with_requirement (MUSTER_ENGINE_GAE);
  g_autoptr (MusterDiagram) diagram = read_diagram (outpost.tree);
  g_auto (MusterLighting) lighting = muster_graph_light (
    diagram->graph, (MusterGraphSpot){ find (diagram, "guard"), MUSTER_NO_ARROW });

  g_assert_cmpuint (lighting.items[find (diagram, "worker")], ==, MUSTER_LIGHT_LEADS);
  g_assert_cmpuint (lighting.items[find (diagram, "steel")], ==, MUSTER_LIGHT_UNLOCKED);
  g_assert_cmpuint (lighting.items[find (diagram, "cart")], ==, 0);
  /* The hall makes workers, but the faction starts with some. */
  g_assert_cmpuint (lighting.items[find (diagram, "hall")], ==, 0);
  g_assert_cmpuint (lighting.arrows[find_arrow (diagram, "“steel” requires “guard”")], ==,
                    MUSTER_LIGHT_UNLOCKED);
  g_assert_cmpuint (lighting.arrows[find_arrow (diagram, "“hall” researches “steel”")], ==, 0);
}

static void
test_a_deadlock_has_its_reason (void)
{
  g_auto (Outpost) outpost = open_with_requirement (MUSTER_ENGINE_GAE);
  g_autoptr (MusterDiagram) before = read_diagram (outpost.tree);
  g_autoptr (MusterDiagram) after = NULL;
  g_autofree char *reason = NULL;

  g_assert_true (muster_graph_add_requirement (before->graph, outpost.tree, find (before, "steel"),
                                               find (before, "guard"), NULL));
  after = read_diagram (outpost.tree);
  reason = muster_diagram_describe_prospect (after, find (after, "guard"));
  g_assert_true (muster_diagram_is_out_of_reach (after, find (after, "steel")));
  g_assert_cmpstr (reason, ==, "It can never be had. It requires “steel”, which can never be had.");
}

static char *
dup_texts (MusterTree *tree)
{
  const GPtrArray *files = muster_tree_get_files (tree);
  GString *texts = g_string_new (NULL);

  for (guint i = 0; i < files->len; i++)
    g_string_append (
      texts, muster_document_get_index (muster_tree_file_get_document (files->pdata[i]))->text);
  return g_string_free (texts, FALSE);
}

/* Counts the load errors in all engines, and then goes back to @engine. */
static guint
count_errors (MusterTree *tree, MusterEngine engine)
{
  guint count = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (engines); i++) {
    const GPtrArray *files = muster_tree_get_files (tree);

    muster_tree_choose_engine (tree, engines[i]);
    for (guint f = 0; f < files->len; f++) {
      const GPtrArray *problems = muster_model_get_problems (files->pdata[f]);

      for (guint p = 0; p < problems->len; p++)
        count +=
          ((const MusterProblem *) problems->pdata[p])->severity == MUSTER_SEVERITY_LOAD_ERROR;
    }
  }
  muster_tree_choose_engine (tree, engine);
  return count;
}

/* Checks that the last step changed the number of arrows by @change, and takes it back. */
static void
check_step (MusterTree *tree, const MusterGraph *before, int change, const char *texts,
            guint n_errors)
{
  g_autoptr (MusterDiagram) after = read_diagram (tree);
  g_autofree char *undone = NULL;

  g_assert_cmpuint (after->graph->arrows->len, ==, before->arrows->len + change);
  g_assert_cmpuint (count_errors (tree, before->catalog->engine), <=, n_errors);
  muster_history_undo (muster_tree_get_history (tree), NULL);
  undone = dup_texts (tree);
  g_assert_cmpstr (undone, ==, texts);
}

static void
test_each_edit_is_one_sound_step (gconstpointer engine)
{
  static const MusterCommandType types[] = { MUSTER_COMMAND_BUILD, MUSTER_COMMAND_PRODUCE,
                                             MUSTER_COMMAND_UPGRADE, MUSTER_COMMAND_MORPH };
  g_auto (Outpost) outpost = open_with_requirement (*(const MusterEngine *) engine);
  g_autoptr (MusterDiagram) diagram = read_diagram (outpost.tree);
  const MusterGraph *graph = diagram->graph;
  const guint n_errors = count_errors (outpost.tree, graph->catalog->engine);
  g_autofree char *texts = dup_texts (outpost.tree);

  for (guint pair = 0; pair < graph->n_items * graph->n_items; pair++) {
    const guint from = pair / graph->n_items, to = pair % graph->n_items;
    const gboolean is_made =
      muster_item_find_recipe (muster_diagram_get_item (diagram, to), from) != NULL;

    g_test_message ("from %u to %u", from, to);
    if (muster_graph_can_require (graph, from, to)) {
      g_assert_true (muster_graph_add_requirement (graph, outpost.tree, from, to, NULL));
      check_step (outpost.tree, graph, 1, texts, n_errors);
    }
    for (gsize i = 0; i < G_N_ELEMENTS (types); i++) {
      if (muster_graph_can_make (graph, types[i], from, to)) {
        g_assert_true (muster_graph_add_making (graph, outpost.tree, types[i], from, to, NULL));
        check_step (outpost.tree, graph, !is_made, texts, n_errors);
      }
    }
  }
  for (guint i = 0; i < graph->arrows->len; i++) {
    g_assert_true (muster_graph_remove_arrow (graph, outpost.tree, i, NULL));
    check_step (outpost.tree, graph, -1, texts, n_errors);
  }
}

static void
remove_arrow (MusterTree *tree, const char *words)
{
  g_autoptr (MusterDiagram) diagram = read_diagram (tree);

  g_assert_cmpuint (find_arrow (diagram, words), !=, MUSTER_NO_ARROW);
  g_assert_true (
    muster_graph_remove_arrow (diagram->graph, tree, find_arrow (diagram, words), NULL));
}

static void
test_a_command_goes_with_its_last_product (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  MusterUnit *hall = outpost_get_unit (&outpost, "hall");

  unit_replace (hall, "<produced-units>",
                "<unit-requirements><unit name='guard'/></unit-requirements><produced-units>");
  remove_arrow (outpost.tree, "The command of “hall” that makes “cart” requires “guard”");
  g_assert_null (strstr (unit_text (hall), "'guard'"));
  remove_arrow (outpost.tree, "“hall” produces “cart”");
  remove_arrow (outpost.tree, "“hall” produces “worker”");
  g_assert_nonnull (strstr (unit_text (hall), "<produce-skill"));
  remove_arrow (outpost.tree, "“hall” produces “slinger”");
  g_assert_null (strstr (unit_text (hall), "<produce-skill"));
}

static void
test_a_broken_file_is_refused (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  g_autoptr (MusterDiagram) diagram = read_diagram (outpost.tree);
  g_autoptr (GError) error = NULL;

  unit_replace (outpost_get_unit (&outpost, "hall"), "<skills>", "<skills");
  g_assert_false (muster_graph_remove_arrow (
    diagram->graph, outpost.tree, find_arrow (diagram, "“hall” produces “cart”"), &error));
  g_assert_nonnull (error);
}

static void
test_a_name_stays_text_in_svg (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_GAE);
  g_autoptr (MusterDiagramPainter) painter = muster_diagram_painter_new ();
  g_autoptr (MusterDiagram) diagram = NULL;
  g_autoptr (GBytes) svg = NULL;

  unit_replace (
    outpost_get_unit (&outpost, "hall"), "<produced-units>",
    "<unit-requirements><unit name='&lt;b>&amp;'/></unit-requirements><produced-units>");
  diagram = read_diagram (outpost.tree);
  g_assert_true (muster_diagram_is_out_of_reach (diagram, find (diagram, "<b>&")));
  svg = muster_diagram_painter_export (painter, diagram, MUSTER_NO_SPOT, MUSTER_PICTURE_SVG);
  g_assert_null (
    g_strstr_len (g_bytes_get_data (svg, NULL), (gssize) g_bytes_get_size (svg), "<b>"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/graph/layout", test_any_faction_is_laid_out);
  g_test_add_func ("/graph/growth", test_the_time_grows_with_the_job);
  g_test_add_func ("/graph/lighting", test_lighting);
  g_test_add_func ("/graph/deadlock", test_a_deadlock_has_its_reason);
  g_test_add_data_func ("/graph/edits/megaglest", &engines[0], test_each_edit_is_one_sound_step);
  g_test_add_data_func ("/graph/edits/gae", &engines[1], test_each_edit_is_one_sound_step);
  g_test_add_data_func ("/graph/edits/gae-0.3.2", &engines[2], test_each_edit_is_one_sound_step);
  g_test_add_func ("/graph/last-product", test_a_command_goes_with_its_last_product);
  g_test_add_func ("/graph/broken-file", test_a_broken_file_is_refused);
  g_test_add_func ("/graph/svg", test_a_name_stays_text_in_svg);
  return g_test_run ();
}
