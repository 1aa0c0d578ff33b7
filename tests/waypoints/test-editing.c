/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Edits of waypoint files, as text in and exact text out. */

#include <string.h>

#include "muster-agent-timeline.h"
#include "muster-cue-edit.h"
#include "muster-error.h"
#include "muster-preview-edit.h"
#include "muster-renaming.h"
#include "muster-run-totals.h"
#include "muster-waypoint-edit.h"
#include "muster-waypoint-format.h"
#include "support.h"

#define FILE_OF(paths) "<waypoints>\n" paths "</waypoints>\n"
#define PATH(name, members) "\t<path name=\"" name "\">\n" members "\t</path>\n"
#define AGENT(name, target) "\t\t<agent name=\"" name "\" curwaypoint=\"" target "\"/>\n"
#define NODE(name) "\t\t<node name=\"" name "\"><entity  meshFile='m'/></node>\n"
#define WAITING(name, rest)                                                                        \
  "\t\t<node name=\"" name "\"><waypoint speed=\"1\">" rest "</waypoint></node>\n"
#define AWAIT(agent) "<waitstate agent=\"" agent "\" state=\"s\" level=\"1\"/>"

static MusterDocument *
document_of (MusterWaypointFile *file)
{
  return muster_waypoint_file_get_document (file);
}

/* @names are those of the elements to select, separated by spaces. */
static MusterWaypointFile *
open_text (const char *text, const char *names)
{
  g_autoptr (MusterDocument) document = muster_document_new (text);
  g_autoptr (GArray) offsets = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_auto (GStrv) list = g_strsplit (names, " ", -1);
  const MusterIndex *index = muster_document_get_index (document);

  for (guint32 i = 1; i < index->n_nodes; i++) {
    g_autofree char *name = muster_node_dup (&index->nodes[i], "name");

    if (name != NULL && g_strv_contains ((const char *const *) list, name))
      g_array_append_val (offsets, index->nodes[i].start);
  }
  muster_document_select_offsets (document, offsets);
  return muster_waypoint_file_open (document);
}

static void
assert_one_step (MusterWaypointFile *file, const char *expected)
{
  g_assert_cmpstr (muster_document_get_index (document_of (file))->text, ==, expected);
  muster_history_undo (muster_document_get_history (document_of (file)), NULL);
  g_assert_false (muster_document_is_modified (document_of (file)));
}

static void
test_move_rewrites_only_its_axes (void)
{
  g_autoptr (MusterWaypointFile) file = open_text (
    FILE_OF (PATH ("p", "<node name='a'><position x='1.50' y='2e0' z='03'/></node>")), "a");

  muster_waypoints_transform_selection (file, (MusterTransform){ { 0.5, 0, 0 }, .factor = 1 });
  assert_one_step (
    file, FILE_OF (PATH ("p", "<node name='a'><position x='2.0' y='2e0' z='03'/></node>")));
}

static void
test_delete_follows_references (void)
{
  g_autoptr (MusterWaypointFile) file = open_text (
    FILE_OF (PATH ("p", AGENT ("x", "a") AGENT ("y", "a") NODE ("a") WAITING ("b", AWAIT ("y")))),
    "a y");

  muster_waypoints_delete (file);
  assert_one_step (file, FILE_OF (PATH ("p", AGENT ("x", "b") WAITING ("b", ""))));
}

static void
test_rearranging (void)
{
  const char *whole = FILE_OF (PATH ("p", AGENT ("x", "c") NODE ("a") NODE ("b") NODE ("c")));
  const char *parted =
    FILE_OF (PATH ("p", NODE ("a")) PATH ("p_2", AGENT ("x", "c") NODE ("b") NODE ("c")));
  g_autoptr (MusterWaypointFile) file = open_text (whole, "b");
  g_autoptr (MusterWaypointFile) both = open_text (parted, "p p_2");
  g_autoptr (MusterWaypointFile) last = open_text (parted, "c");

  g_assert_true (muster_waypoints_split (file, NULL));
  assert_one_step (file, parted);
  g_assert_true (muster_waypoints_reverse (file, NULL));
  assert_one_step (file, FILE_OF (PATH ("p", AGENT ("x", "a") NODE ("c") NODE ("b") NODE ("a"))));
  g_assert_true (muster_waypoints_join (both, NULL));
  assert_one_step (both, FILE_OF (PATH ("p", NODE ("a") AGENT ("x", "c") NODE ("b") NODE ("c"))));
  muster_waypoints_reorder (last, muster_waypoint_file_get_geometry (last)->waypoints[0].node,
                            TRUE);
  assert_one_step (
    last, FILE_OF (PATH ("p", NODE ("c") NODE ("a")) PATH ("p_2", AGENT ("x", "b") NODE ("b"))));
}

static void
test_paste_renames (void)
{
  g_autoptr (MusterWaypointFile) file =
    open_text (FILE_OF (PATH ("p", AGENT ("x", "a") WAITING ("a", AWAIT ("x")))), "p");
  g_autofree char *copied = muster_waypoints_copy (file);

  g_assert_false (muster_waypoints_paste (file, "<node>", NULL));
  g_assert_true (muster_waypoints_paste (file, copied, NULL));
  assert_one_step (file, FILE_OF (PATH ("p", AGENT ("x", "a") WAITING ("a", AWAIT ("x"))) PATH (
                           "p_2", AGENT ("x_2", "p_2_a") WAITING ("p_2_a", AWAIT ("x_2")))));
}

static gboolean
offers_cue (const char *text)
{
  g_autoptr (MusterWaypointFile) file = open_text (text, "x");
  g_autoptr (MusterAgentTimeline) agent_timeline = muster_agent_timeline_new (file);
  g_autoptr (GArray) marks =
    muster_timeline_model_list_marks (MUSTER_TIMELINE_MODEL (agent_timeline), 1, 0, 100);

  for (guint i = 0; i < marks->len; i++) {
    if (g_array_index (marks, MusterMark, i).kind == MUSTER_MARK_BLOCKED)
      return g_array_index (marks, MusterMark, i).offer != NULL;
  }
  g_assert_not_reached ();
}

static void
test_only_a_cue_that_can_help_is_offered (void)
{
  g_assert_true (offers_cue (FILE_OF (PATH ("p", AGENT ("x", "a") WAITING ("a", AWAIT ("x"))))));
  g_assert_false (offers_cue (FILE_OF (
    PATH ("p", AGENT ("x", "a") WAITING ("a", "<waitstate agent='x' state='s' level='HIGH'/>")))));
}

static void
test_cue_follows_rename (void)
{
  g_autoptr (MusterWaypointFile) file =
    open_text (FILE_OF (PATH ("p", AGENT ("x", "a") WAITING ("a", AWAIT ("x")))), "x");

  g_assert_true (muster_waypoints_release (file, 0, NULL));
  g_assert_true (muster_model_rename (
    MUSTER_MODEL (file), muster_document_get_selected (document_of (file)), "z", NULL));
  g_assert_cmpint (muster_waypoint_file_get_simulation (file)->journeys[0].outcome, ==,
                   MUSTER_OUTCOME_FINISHED);
  assert_one_step (file, FILE_OF (PATH ("p", AGENT ("z", "a") WAITING ("a", AWAIT ("z")))));
  g_assert_cmpstr (
    g_array_index (muster_waypoint_file_get_simulation (file)->cues, MusterCue, 0).agent, ==, "x");
}

static void
test_cue_follows_only_its_own_path (void)
{
  const char *text = FILE_OF (PATH ("p", AGENT ("x", "a") NODE ("a") NODE ("b"))
                                PATH ("q", AGENT ("y", "a") NODE ("a")));
  g_autoptr (MusterWaypointFile) file = open_text (text, "");
  g_autoptr (GArray) cues = muster_cues_new ();
  const GArray *found;

  g_assert_true (muster_cues_parse (cues, "x.s=1@x:a", NULL));
  g_assert_true (muster_cues_parse (cues, "y.s=1@y:a", NULL));
  for (guint i = 0; i < cues->len; i++)
    g_assert_true (muster_waypoints_set_cue (file, i, &g_array_index (cues, MusterCue, i), NULL));

  g_assert_true (muster_waypoints_rename (
    file, muster_waypoint_file_get_geometry (file)->waypoints[0].node, "z", NULL));
  found = muster_waypoint_file_get_simulation (file)->cues;
  g_assert_cmpstr (g_array_index (found, MusterCue, 0).when_node, ==, "z");
  g_assert_cmpstr (g_array_index (found, MusterCue, 1).when_node, ==, "a");

  muster_history_undo (muster_document_get_history (document_of (file)), NULL);
  muster_document_select (document_of (file),
                          muster_waypoint_file_get_geometry (file)->waypoints[0].node);
  muster_waypoints_delete (file);
  found = muster_waypoint_file_get_simulation (file)->cues;
  g_assert_cmpuint (found->len, ==, 1);
  g_assert_cmpstr (g_array_index (found, MusterCue, 0).when_agent, ==, "y");
}

static void
test_sidecar_version_1_sample (void)
{
  g_autoptr (MusterDocument) document = muster_document_load (
    g_test_get_filename (G_TEST_DIST, "formats", "version-1.muster", NULL), NULL);
  g_autoptr (MusterSidecar) sidecar =
    muster_sidecar_parse (muster_document_get_index (document)->text, NULL);
  g_autoptr (GArray) cues = muster_sidecar_list_cues (sidecar);
  g_autoptr (GHashTable) costumes = muster_sidecar_list_costumes (sidecar);
  const MusterCostume *costume = g_hash_table_lookup (costumes, "sentry");
  g_auto (GStrv) hidden = muster_sidecar_list_paths (sidecar, MUSTER_PATH_HIDDEN);
  const MusterBackdrop backdrop = muster_sidecar_get_backdrop (sidecar);
  g_autofree char *image = backdrop.file;
  g_autoptr (GError) error = NULL;

  g_assert_true (muster_sidecar_get_loop (sidecar));
  g_assert_cmpfloat (g_array_index (cues, MusterCue, 0).time, ==, 4.5);
  g_assert_cmpstr (g_array_index (cues, MusterCue, 1).when_node, ==, "well");
  g_assert_cmpstr (costume->unit, ==, "outpost/factions/settlers/units/guard/guard.xml");
  g_assert_cmpstr (hidden[0], ==, "delivery");
  g_assert_cmpstr (image, ==, "map.png");
  g_assert_cmpfloat (backdrop.scale, ==, 0.25);

  muster_sidecar_set_loop (sidecar, FALSE);
  muster_sidecar_commit (sidecar, document);
  g_assert_nonnull (strstr (muster_document_get_index (document)->text, "FromTheFuture=kept"));
  g_assert_null (muster_sidecar_parse ("[Muster]\nVersion=3\n", &error));
  g_assert_error (error, MUSTER_ERROR, MUSTER_ERROR_NEWER_VERSION);
}

static void
test_sidecar_typed_by_hand (void)
{
  g_autoptr (MusterDocument) document =
    muster_document_new ("[Muster]\rVersion=1 \r[Costume 1]\rAgent=a \t\rUnit=u.xml ");
  g_autoptr (MusterSidecar) sidecar =
    muster_sidecar_parse (muster_document_get_index (document)->text, NULL);
  g_autoptr (GHashTable) new_names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (MusterSidecar) reread = NULL;
  g_autoptr (GHashTable) costumes = NULL;

  g_hash_table_insert (new_names, (gpointer) "a", (gpointer) "b ");
  muster_sidecar_rename (sidecar, MUSTER_NAMED_AGENT, new_names);
  muster_sidecar_commit (sidecar, document);
  reread = muster_sidecar_parse (muster_document_get_index (document)->text, NULL);
  costumes = muster_sidecar_list_costumes (reread);
  g_assert_cmpstr (((MusterCostume *) g_hash_table_lookup (costumes, "b "))->unit, ==, "u.xml");
  g_assert_null (muster_sidecar_parse ("[Muster]\nVersion=1\nLoop=TRUE\n", NULL));
}

#define ABOVE(name) "\t\t<!-- above " name " -->\n"
#define MARKED(name) ABOVE (name) "\t\t<node name=\"" name "\"/> <!-- after " name " -->\n"

static const MusterNode *
first_waypoint (MusterWaypointFile *file)
{
  return muster_node_child (
    muster_node_child (muster_document_get_root (document_of (file)), "path"), "node");
}

static void
test_comments_move_with_their_waypoint (void)
{
  const char *text = FILE_OF (PATH ("p", MARKED ("a") NODE ("b") MARKED ("c")));
  g_autoptr (MusterWaypointFile) reordered = open_text (text, "c");
  g_autoptr (MusterWaypointFile) reversed = open_text (text, "p");
  g_autoptr (MusterWaypointFile) shifted = open_text (text, "a");
  g_autoptr (GPtrArray) selected = muster_document_list_selected (document_of (shifted), NULL);

  muster_waypoints_reorder (reordered, first_waypoint (reordered), TRUE);
  assert_one_step (reordered, FILE_OF (PATH ("p", MARKED ("c") MARKED ("a") NODE ("b"))));
  g_assert_true (muster_waypoints_reverse (reversed, NULL));
  assert_one_step (reversed, FILE_OF (PATH ("p", MARKED ("c") NODE ("b") MARKED ("a"))));
  muster_model_shift (MUSTER_MODEL (shifted), selected, TRUE);
  assert_one_step (shifted, FILE_OF (PATH ("p", NODE ("b") MARKED ("a") MARKED ("c"))));
}

static void
test_delete_keeps_comments_apart (void)
{
  g_autoptr (MusterWaypointFile) file =
    open_text (FILE_OF (PATH ("p", MARKED ("a") NODE ("b"))), "a");

  muster_waypoints_delete (file);
  assert_one_step (file, FILE_OF (PATH ("p", ABOVE ("a") "\t\t<!-- after a -->\n\n" NODE ("b"))));
}

static void
test_reverse_turns_agents_round (void)
{
  g_autoptr (MusterWaypointFile) file =
    open_text (FILE_OF (PATH ("p", AGENT ("x", "a") NODE ("a") NODE ("b") NODE ("c"))), "p");

  g_assert_true (muster_waypoints_reverse (file, NULL));
  assert_one_step (file, FILE_OF (PATH ("p", AGENT ("x", "c") NODE ("c") NODE ("b") NODE ("a"))));
}

static void
test_duplicate_renames_objects (void)
{
  g_autoptr (MusterWaypointFile) file = open_text (
    FILE_OF (PATH ("p", "\t\t<node name='a'><entity name='e'/><light name='l'/></node>\n")), "a");
  g_autoptr (GString) text = NULL;

  muster_waypoints_duplicate (file);
  text = g_string_new (muster_document_get_index (document_of (file))->text);
  g_assert_cmpuint (g_string_replace (text, "<entity name='e'", "", 0), ==, 1);
  g_assert_cmpuint (g_string_replace (text, "<light name='l'", "", 0), ==, 1);
  g_assert_nonnull (strstr (text->str, "<light name='l"));
}

static void
choose_backdrop (MusterWaypointFile *file, const char *path)
{
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, NULL);
  g_autofree char *name = muster_waypoint_file_relativize (file, path);

  muster_sidecar_set_backdrop (sidecar, (MusterBackdrop){ .file = name, .scale = 1 });
  muster_waypoint_file_commit_sidecar (file, sidecar);
}

static void
test_save_as (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (MusterWaypointFile) file = open_text (FILE_OF (""), "");
  const char *theirs = scratch_write (scratch, "other.muster", "[Muster]\nVersion=1\nLoop=true\n");
  const char *path = scratch_path (scratch, "other.waypoints");
  g_autoptr (GError) error = NULL;
  g_autofree char *written = NULL;

  choose_backdrop (file, scratch_path (scratch, "maps/map.png"));
  g_assert_false (muster_waypoint_file_save_as (file, path, FALSE, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS);
  g_assert_cmpuint (support_count_entries (scratch->folder), ==, 1);
  support_assert_file (theirs, "[Muster]\nVersion=1\nLoop=true\n");

  g_assert_true (muster_waypoint_file_save_as (file, path, TRUE, NULL));
  g_assert_true (g_file_get_contents (theirs, &written, NULL, NULL));
  g_assert_nonnull (strstr (written, "=maps/map.png\n"));
}

static void
test_problems_and_fixes (void)
{
  static const char *const faults[][2] = {
    { "bad-value", "<node><waypoint speed='1,5'/></node>" },
    { "duplicate-node-name", WAITING ("a", "") },
    { "duplicate-agent-name", AGENT ("first", "a") },
    { "unknown-waypoint", AGENT ("y", "elsewhere") },
    { "zero-speed", "<node><waypoint speed='0'/></node>" WAITING ("last", "") },
    { "zero-speed", "<node/>" WAITING ("last", "") },
    { "negative-value", WAITING ("b", "<wait duration='-1'/>") },
    { "negative-value", "<agent name='y'><tolerance x='-1'/></agent>" },
    { "extreme-value", "<node><position x='nan'/><waypoint speed='1'/></node>" },
    { "unknown-agent", WAITING ("b", AWAIT ("frist")) },
    { "conflicting-levels",
      WAITING ("b", AWAIT ("first") "<waitstate agent='first' state='s' level='2'/>") },
    { "missing-template", "<agent name='y' startspawn='true' inscene='false'/>" },
    { "spawn-conflict", "<agent name='y' startspawn='false' inscene='false'/>" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (faults); i++) {
    g_autofree char *text = g_strdup_printf (
      FILE_OF (PATH ("p", AGENT ("first", "a") WAITING ("a", "") "%s")), faults[i][1]);
    g_autoptr (MusterWaypointFile) file = open_text (text, "");
    g_autoptr (GPtrArray) problems =
      g_ptr_array_ref (muster_model_get_problems (MUSTER_MODEL (file)));

    g_assert_cmpuint (problems->len, ==, 1);
    g_assert_cmpstr (((MusterProblem *) g_ptr_array_index (problems, 0))->rule->code, ==,
                     faults[i][0]);
    g_assert_true (muster_problem_apply_fix (g_ptr_array_index (problems, 0), document_of (file)));
    g_assert_cmpuint (muster_model_get_problems (MUSTER_MODEL (file))->len, ==, 0);
  }
}

#define TWO_PATHS                                                                                  \
  FILE_OF (PATH ("p", AGENT ("ann", "a") AGENT ("bob", "a") NODE ("a"))                            \
             PATH ("q", AGENT ("cy", "b") NODE ("b")))

static void
test_settings_go_to_all_that_are_selected (void)
{
  g_autoptr (MusterWaypointFile) file = open_text (TWO_PATHS, "p q ann cy");
  const MusterPathGeometry *geometry;
  g_autoptr (GArray) offsets = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_auto (MusterSharedSettings) shared = { 0 };
  g_auto (MusterSharedSettings) various = { 0 };

  g_assert_true (muster_selected_agents_set_radius (file, 2, NULL));
  g_assert_true (
    muster_selected_agents_dress (file, (MusterCostume){ .mesh = (char *) "m", .scale = 1 }, NULL));
  g_assert_true (muster_selected_agents_fit_mesh (file, 3, NAN, NULL));
  for (MusterPathFlag flag = 0; flag < MUSTER_N_PATH_FLAGS; flag++)
    g_assert_true (muster_selected_paths_set_flag (file, flag, TRUE, NULL));
  geometry = muster_waypoint_file_get_geometry (file);
  g_assert_true (geometry->paths[1].hidden && geometry->paths[1].locked &&
                 geometry->paths[1].loops);
  g_assert_true (geometry->agents[1].radius == 0 && geometry->agents[2].radius == 2);
  shared = muster_shared_settings_read (file);
  g_assert_true (shared.radius == 2 && shared.costume.scale == 3 && !shared.costumes_differ);

  g_array_append_val (offsets, geometry->agents[0].node->start);
  g_array_append_val (offsets, geometry->agents[1].node->start);
  muster_document_select_offsets (document_of (file), offsets);
  various = muster_shared_settings_read (file);
  g_assert_true (isnan (various.radius) && various.costumes_differ);
}

static void
test_a_duplicate_has_the_radius_and_the_cues (void)
{
  g_autoptr (MusterWaypointFile) file = open_text (TWO_PATHS, "q");
  g_autoptr (MusterSidecar) sidecar = NULL;
  g_autoptr (GArray) cues = NULL;
  const MusterPathGeometry *geometry;
  const MusterCue *copy;

  muster_document_set_text (muster_waypoint_file_get_sidecar_document (file),
                            "[Muster]\nVersion=1\n[Body 1]\nAgent=cy\nRadius=2\n"
                            "[Cue 1]\nAgent=cy\nState=s\nLevel=1\nWhenAgent=cy\nWhenNode=b\n"
                            "[Cue 2]\nAgent=ann\nState=s\nLevel=1\nTime=3\n");
  muster_selected_paths_set_flag (file, MUSTER_PATH_LOOPS, TRUE, NULL);
  muster_waypoints_duplicate (file);
  geometry = muster_waypoint_file_get_geometry (file);
  g_assert_true (geometry->agents[3].radius == 2 && geometry->paths[2].loops);
  sidecar = muster_waypoint_file_read_sidecar (file, NULL);
  cues = muster_sidecar_list_cues (sidecar);
  g_assert_cmpuint (cues->len, ==, 3);
  copy = &g_array_index (cues, MusterCue, 2);
  g_assert_cmpstr (copy->agent, ==, geometry->agents[3].name);
  g_assert_cmpstr (copy->when_agent, ==, geometry->agents[3].name);
  g_assert_true (muster_node_has_value (geometry->waypoints[2].node, "name", copy->when_node));
}

static void
test_a_heading_is_no_match_for_what_it_holds (void)
{
  g_autoptr (MusterWaypointFile) file = open_text (TWO_PATHS, "");
  g_autoptr (MusterElementList) list = muster_waypoint_file_list_outline (file);

  muster_element_list_set_query (list, "BOB");
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (list)), ==, 2);
  g_assert_true (!muster_element_list_is_match (list, 0) && muster_element_list_is_match (list, 1));
  muster_element_list_set_query (list, "q");
  g_assert_true (muster_element_list_is_match (list, 0) && muster_element_list_is_match (list, 1));
}

static void
test_a_row_keeps_its_name_while_the_text_is_broken (void)
{
  g_autoptr (MusterWaypointFile) file = open_text (FILE_OF (PATH ("p", NODE ("a"))), "");
  g_autoptr (MusterElementList) list = muster_waypoint_file_list_outline (file);
  g_autoptr (GObject) waypoint = NULL;
  g_autofree char *while_broken = NULL;
  g_autofree char *afterwards = NULL;

  muster_document_set_text (document_of (file), FILE_OF (PATH ("p", NODE ("a")) "<path"));
  waypoint = g_list_model_get_object (G_LIST_MODEL (list), 1);
  g_object_get (waypoint, "name", &while_broken, NULL);
  g_assert_cmpstr (while_broken, ==, "a");
  muster_history_undo (muster_document_get_history (document_of (file)), NULL);
  g_object_set (waypoint, "name", "b", NULL);
  g_object_get (waypoint, "name", &afterwards, NULL);
  g_assert_cmpstr (afterwards, ==, "b");
}

static void
test_a_hidden_path_has_no_lanes (void)
{
  g_autoptr (MusterWaypointFile) file = open_text (
    FILE_OF (PATH ("p", AGENT ("x", "a") NODE ("a")) PATH ("q", AGENT ("y", "b") NODE ("b"))), "y");
  g_autoptr (MusterAgentTimeline) agent_timeline = muster_agent_timeline_new (file);
  MusterTimelineModel *timeline = MUSTER_TIMELINE_MODEL (agent_timeline);
  g_autoptr (GArray) marks = NULL;
  g_autofree char *label = NULL;
  guint lane;

  g_assert_cmpuint (muster_timeline_model_get_n_lanes (timeline), ==, 3);
  g_assert_true (muster_waypoints_set_path_flag (file, 0, MUSTER_PATH_HIDDEN, TRUE, NULL));
  g_assert_cmpuint (muster_timeline_model_get_n_lanes (timeline), ==, 2);
  label = muster_timeline_model_dup_lane_label (timeline, 1);
  g_assert_cmpstr (label, ==, "y");
  g_assert_true (muster_timeline_model_get_selected_lane (timeline, &lane));
  g_assert_cmpuint (lane, ==, 1);
  marks = muster_timeline_model_list_marks (timeline, 1, 0, 100);
  g_assert_cmpstr (g_array_index (marks, MusterMark, marks->len - 1).label, ==, "b");
  muster_history_undo (muster_document_get_history (document_of (file)), NULL);
  g_assert_cmpuint (muster_timeline_model_get_n_lanes (timeline), ==, 3);
}

static void
test_totals (void)
{
  g_autoptr (MusterWaypointFile) file = open_text (
    FILE_OF (
      PATH ("p",
            AGENT ("x", "a") WAITING (
              "a", "") "<node name='b'><position x='3' y='0' z='4'/><waypoint speed='1'/></node>")
        PATH ("q", AGENT ("y", "c") WAITING ("c", AWAIT ("x")) NODE ("d")) PATH ("empty", "")),
    "");
  const MusterRunTotals totals =
    muster_run_totals_compute (muster_waypoint_file_get_simulation (file));

  g_assert_cmpfloat_with_epsilon (totals.length, 5, 1e-9);
  g_assert_cmpfloat_with_epsilon (totals.duration, 5, 0.5);
  g_assert_cmpuint (totals.n_blocked, ==, 1);
  g_assert_cmpuint (totals.n_running, ==, 0);
}

static void
test_a_first_agent_has_somewhere_to_go (void)
{
  g_autoptr (MusterWaypointFile) file =
    open_text ("<waypoints><path><node name='a'/><node name='b'/></path></waypoints>", "b");

  for (guint i = 0; i < 2; i++) {
    muster_document_select (muster_waypoint_file_get_document (file),
                            muster_waypoint_file_get_geometry (file)->waypoints[1].node);
    g_assert_true (muster_waypoints_add_agent (file, NULL));
    g_assert_cmpuint (muster_waypoint_file_get_geometry (file)->agents[i].target, ==, i);
  }
}

static void
test_new_agents_start_apart (void)
{
  static const guint starts[] = { 0, 1, 0 };
  g_autoptr (MusterWaypointFile) file = open_text (
    "<waypoints><path><node name='a'/><node name='b'/><node name='c'/></path></waypoints>", "c");

  for (guint i = 0; i < G_N_ELEMENTS (starts); i++) {
    g_assert_true (muster_waypoints_add_agent (file, NULL));
    g_assert_cmpuint (muster_waypoint_file_get_geometry (file)->agents[i].target, ==, starts[i]);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/editing/move-rewrites-only-its-axes", test_move_rewrites_only_its_axes);
  g_test_add_func ("/editing/delete-follows-references", test_delete_follows_references);
  g_test_add_func ("/editing/rearranging", test_rearranging);
  g_test_add_func ("/editing/paste-renames", test_paste_renames);
  g_test_add_func ("/editing/cue-follows-rename", test_cue_follows_rename);
  g_test_add_func ("/editing/cue-follows-only-its-own-path", test_cue_follows_only_its_own_path);
  g_test_add_func ("/editing/cue-offer", test_only_a_cue_that_can_help_is_offered);
  g_test_add_func ("/editing/settings-version-1-sample", test_sidecar_version_1_sample);
  g_test_add_func ("/editing/settings-typed-by-hand", test_sidecar_typed_by_hand);
  g_test_add_func ("/editing/problems-and-fixes", test_problems_and_fixes);
  g_test_add_func ("/editing/comments-move", test_comments_move_with_their_waypoint);
  g_test_add_func ("/editing/delete-keeps-comments", test_delete_keeps_comments_apart);
  g_test_add_func ("/editing/reverse-turns-agents", test_reverse_turns_agents_round);
  g_test_add_func ("/editing/duplicate-renames-objects", test_duplicate_renames_objects);
  g_test_add_func ("/editing/save-as", test_save_as);
  g_test_add_func ("/editing/settings-go-to-all-that-are-selected",
                   test_settings_go_to_all_that_are_selected);
  g_test_add_func ("/editing/a-duplicate-has-the-radius-and-the-cues",
                   test_a_duplicate_has_the_radius_and_the_cues);
  g_test_add_func ("/editing/a-heading-is-no-match-for-what-it-holds",
                   test_a_heading_is_no_match_for_what_it_holds);
  g_test_add_func ("/editing/a-hidden-path-has-no-lanes", test_a_hidden_path_has_no_lanes);
  g_test_add_func ("/editing/totals", test_totals);
  g_test_add_func ("/editing/a-first-agent", test_a_first_agent_has_somewhere_to_go);
  g_test_add_func ("/editing/new-agents-start-apart", test_new_agents_start_apart);
  g_test_add_func ("/editing/name-while-broken",
                   test_a_row_keeps_its_name_while_the_text_is_broken);
  return g_test_run ();
}
