/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-waypoint-check.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-conflicts.h"
#include "muster-field-check.h"
#include "muster-layout.h"
#include "muster-leg-check.h"
#include "muster-resolving-wait.h"
#include "muster-timetable.h"
#include "muster-turns-fix.h"
#include "muster-value.h"
#include "muster-waypoint-edit.h"
#include "muster-waypoint-fields.h"
#include "muster-waypoint-markup.h"
#include "muster-world-check.h"

#define RULE(name) (&muster_waypoint_rules[MUSTER_RULE_##name])
#define WARNING MUSTER_SEVERITY_WARNING
/* One check may simulate this many visits in search of waits: a few hundredths of a second. */
#define WAIT_BUDGET 150000

typedef struct {
  MusterFieldCheck fields;
  const MusterPathGeometry *geometry;
} WaypointCheck;

/* clang-format off */
const MusterRule muster_waypoint_rules[] = {
  [MUSTER_RULE_DUPLICATE_NODE_NAME] = { "duplicate-node-name", "Two nodes share a name, which the scene graph forbids." },
  [MUSTER_RULE_DUPLICATE_AGENT_NAME] = { "duplicate-agent-name", "Two agents share a name." },
  [MUSTER_RULE_UNKNOWN_WAYPOINT] = { "unknown-waypoint", "An agent's curwaypoint is not on its path." },
  [MUSTER_RULE_EMPTY_PATH] = { "empty-path", "A path has agents, but no waypoints." },
  [MUSTER_RULE_ZERO_SPEED] = { "zero-speed", "A speed is missing, or is below 0.1 at a waypoint that agents must leave." },
  [MUSTER_RULE_NEGATIVE_VALUE] = { "negative-value", "A wait or a tolerance is negative." },
  [MUSTER_RULE_EXTREME_VALUE] = { "extreme-value", "A value is nan, infinite, or beyond 10^12." },
  [MUSTER_RULE_UNKNOWN_AGENT] = { "unknown-agent", "A waitstate names an agent that the file does not declare." },
  [MUSTER_RULE_CONFLICTING_LEVELS] = { "conflicting-levels", "One waypoint waits for two levels of the same state." },
  [MUSTER_RULE_MISSING_TEMPLATE] = { "missing-template", "An agent is to be spawned, but has no template." },
  [MUSTER_RULE_SPAWN_CONFLICT] = { "spawn-conflict", "An agent's startspawn equals its inscene, though they are opposites." },
  [MUSTER_RULE_DUPLICATE_OBJECT_NAME] = { "duplicate-object-name", "Two entities, lights or other render objects share a name, which the scene graph forbids." },
  [MUSTER_RULE_DEADLOCK] = { "deadlock", "With the preview's cues, agents wait on each other for ever." },
  [MUSTER_RULE_TOO_NEAR] = { "too-near", "Two agents come nearer than the sum of the radii that the preview gives them." },
  [MUSTER_RULE_BAD_SETTINGS] = { "bad-settings", "The .muster file is damaged or of a newer version, so its scene, cues and radii are not checked." },
};
/* clang-format on */

/* Checks whether agents go on from the waypoint whose <waypoint> element is @details. */
static gboolean
is_left_again (const WaypointCheck *self, const MusterNode *details)
{
  const guint path =
    muster_path_geometry_path_of (self->geometry, muster_node_enclosing (details, "path"));

  return (path != MUSTER_NONE && self->geometry->paths[path].loops) ||
         muster_node_next (muster_node_parent (details), "node") != NULL;
}

static void
check_number (MusterFieldCheck *self, const MusterField *field, const MusterNode *node,
              const char *text)
{
  const char *attribute = muster_field_get_attribute (field);
  const char *cure = "0.0";
  MusterProblem *problem;
  double value;

  if (!muster_field_is_numeric (field) || !muster_parse_float (text, &value))
    return;
  if (!(fabs (value) <= MUSTER_MAX_MAGNITUDE)) {
    problem = muster_report_add (
      self->report, RULE (EXTREME_VALUE), WARNING, node->start,
      _ ("An agent cannot work with “%s”; the preview takes 0 for nan, and at most ±10¹²"), text);
    cure = muster_field_get_initial (field);
  } else if (field->role == MUSTER_WAYPOINT_ROLE_SPEED && value < MUSTER_MIN_SPEED &&
             (value < 0 || is_left_again ((WaypointCheck *) self, node))) {
    problem = muster_report_add (
      self->report, RULE (ZERO_SPEED), WARNING, node->start,
      _ ("An agent would hardly get away from a speed of “%s”; the preview takes 0.1"), text);
    cure = muster_field_get_initial (field);
  } else if (field->role == MUSTER_WAYPOINT_ROLE_WAIT && value < 0) {
    problem = muster_report_add (self->report, RULE (NEGATIVE_VALUE), WARNING, node->start,
                                 _ ("A wait of “%s” is negative; the preview takes 0"), text);
  } else if (field->role == MUSTER_WAYPOINT_ROLE_TOLERANCE && value < 0) {
    problem = muster_report_add (
      self->report, RULE (NEGATIVE_VALUE), WARNING, node->start,
      _ ("A tolerance of “%s” is negative; the preview ignores that axis"), text);
  } else {
    return;
  }
  problem->attribute = attribute;
  muster_report_offer_value (self->report, MUSTER_FIX_GUESS, node, attribute, cure);
}

static void
check_unique_names (MusterReport *report, const char *kind, const MusterRule *rule,
                    MusterSeverity severity)
{
  const MusterIndex *index = report->index;
  g_autoptr (GHashTable) firsts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (MusterNamePool) taken = NULL;

  for (const MusterNode *node = index->nodes + 1; node < index->nodes + index->n_nodes; node++) {
    g_autofree char *name =
      muster_node_is_of_kind (node, kind) ? muster_node_dup (node, "name") : NULL;
    g_autofree char *other = NULL;

    if (name == NULL || name[0] == '\0')
      continue;
    if (!g_hash_table_contains (firsts, name)) {
      g_hash_table_insert (firsts, g_steal_pointer (&name), (gpointer) node);
      continue;
    }
    other = muster_node_dup_name (g_hash_table_lookup (firsts, name));
    muster_report_add (
      report, rule, severity, node->start,
      muster_severity_is_error (severity)
        ? _ ("Another <%s> is already called “%s”")
        : _ (
            "Another <%s> is already called “%s”, so a wait for that name can mean only one of them"),
      other, name)
      ->attribute = "name";
    if (taken == NULL)
      taken = muster_waypoints_list_names (index, kind);
    muster_report_offer_value (report, MUSTER_FIX_GUESS, node, "name",
                               muster_name_pool_take (taken, name));
  }
}

static char *
guess_name (MusterReport *report, const char *name, const MusterNode *within, const char *kind)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  if (!muster_report_may_guess (report))
    return NULL;
  for (const MusterNode *node = within; node < muster_node_subtree_end (within); node++) {
    if (muster_node_is (node, kind) && muster_node_attribute (node, "name") != NULL)
      g_ptr_array_add (names, muster_node_dup (node, "name"));
  }
  g_ptr_array_add (names, NULL);
  return g_strdup (muster_find_similar (name, (const char *const *) names->pdata));
}

static void
check_agent (MusterReport *report, const MusterPathGeometry *geometry,
             const MusterGeometryAgent *agent)
{
  const MusterNode *node = agent->node;
  g_autofree char *target = muster_node_dup (node, "curwaypoint");
  g_autofree char *template = muster_node_dup (node, "template");
  const gboolean spawns = muster_node_has_value (node, "startspawn", "true");

  if (agent->target == MUSTER_NONE &&
      (agent == geometry->agents || agent[-1].path != agent->path)) {
    muster_report_add (report, RULE (EMPTY_PATH), WARNING, geometry->paths[agent->path].node->start,
                       _ ("The path “%s” has no waypoints, so its agents never move"),
                       geometry->paths[agent->path].name);
  } else if (agent->target != MUSTER_NONE && target != NULL &&
             !muster_node_has_value (geometry->waypoints[agent->target].node, "name", target)) {
    g_autofree char *guess = guess_name (report, target, geometry->paths[agent->path].node, "node");
    g_autofree char *first = muster_node_dup (geometry->waypoints[agent->target].node, "name");

    muster_report_add (
      report, RULE (UNKNOWN_WAYPOINT), WARNING, node->start,
      _ ("The waypoint “%s” is not on the path of “%s”; the preview takes the first"), target,
      agent->name)
      ->attribute = "curwaypoint";
    muster_report_offer_value (report, muster_fix_kind_for_name (target, guess), node,
                               "curwaypoint", guess != NULL ? guess : first);
  }
  if (spawns && (template == NULL || template[0] == '\0')) {
    MusterEdit *fix;

    muster_report_add (report, RULE (MISSING_TEMPLATE), WARNING, node->start,
                       _ ("“%s” has no template, so the engine has nothing to spawn"), agent->name)
      ->attribute = "template";
    fix = muster_report_offer_fix (report, MUSTER_FIX_GUESS, _ ("Do Not Spawn It"));
    muster_edit_set_attribute (fix, node, "startspawn", "false");
    muster_edit_set_attribute (fix, node, "inscene", "true");
  }
  if (muster_node_has_value (node, "inscene", spawns ? "true" : "false") &&
      (spawns || muster_node_has_value (node, "startspawn", "false"))) {
    muster_report_add (
      report, RULE (SPAWN_CONFLICT), WARNING, node->start,
      spawns
        ? _ (
            "The engine is asked to spawn “%s”, though “inscene” says that the scene has it already")
        : _ ("The engine does not spawn “%s”, and “inscene” says that the scene lacks it too"),
      agent->name)
      ->attribute = "inscene";
    muster_report_offer_value (report, MUSTER_FIX_GUESS, node, "inscene",
                               spawns ? "false" : "true");
  }
}

static void
check_conditions (MusterReport *report, const MusterPathGeometry *geometry,
                  const MusterGeometryWaypoint *waypoint)
{
  g_autoptr (GHashTable) by_state = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < waypoint->n_conditions; i++) {
    const MusterCondition *condition = &geometry->conditions[waypoint->first_condition + i];
    g_autofree char *key = g_strconcat (condition->agent, "\x1f", condition->state, NULL);
    const MusterCondition *earlier = g_hash_table_lookup (by_state, key);

    if (muster_node_attribute (condition->node, "agent") != NULL &&
        muster_path_geometry_find_agent (geometry, condition->agent) == MUSTER_NONE) {
      g_autofree char *guess =
        guess_name (report, condition->agent, muster_index_get_root (geometry->index), "agent");

      muster_report_add (
        report, RULE (UNKNOWN_AGENT), WARNING, condition->node->start,
        _ (
          "The file declares no agent called “%s”, so agents wait here until something else sets that state"),
        condition->agent)
        ->attribute = "agent";
      muster_report_offer_value (report, muster_fix_kind_for_name (condition->agent, guess),
                                 condition->node, "agent", guess);
    }
    if (isnan (condition->level))
      continue;
    if (earlier == NULL) {
      g_hash_table_insert (by_state, g_steal_pointer (&key), (gpointer) condition);
    } else if (earlier->level != condition->level) {
      muster_report_add (
        report, RULE (CONFLICTING_LEVELS), WARNING, condition->node->start,
        _ ("The state “%s” of “%s” cannot be both %s and %s, so agents wait here for ever"),
        condition->state, condition->agent, earlier->level_text, condition->level_text)
        ->attribute = "level";
      muster_edit_remove_element (
        muster_report_offer_fix (report, MUSTER_FIX_GUESS, _ ("Remove It")), condition->node);
    }
  }
}

static void
check_has_speed (MusterReport *report, const MusterNode *node)
{
  const MusterNode *details = muster_node_child (node, "waypoint");

  if (muster_node_attribute (details, "speed") != NULL)
    return;
  muster_report_add (report, RULE (ZERO_SPEED), WARNING, node->start,
                     _ ("This waypoint has no speed; the preview takes 0.1"))
    ->missing = "waypoint";
  if (details != NULL)
    muster_report_offer_value (report, MUSTER_FIX_GUESS, details, "speed", "1.0");
  else
    muster_edit_insert (
      muster_report_offer_fix (report, MUSTER_FIX_GUESS, _ ("Add <%s>"), "waypoint"),
      muster_place_last (node), "<waypoint speed=\"1.0\"/>");
}

/* Each ring is reported where its first agent is stuck. */
static void
check_deadlocks (MusterReport *report, const MusterSimulation *simulation)
{
  for (guint i = 0; i < simulation->deadlocks->len; i++) {
    const GArray *ring = g_ptr_array_index (simulation->deadlocks, i);
    const GArray *visits = simulation->journeys[g_array_index (ring, guint, 0)].visits;
    g_autoptr (GPtrArray) unmet = muster_simulation_list_unmet (
      simulation, g_array_index (visits, MusterVisit, visits->len - 1).waypoint, simulation->until);
    const MusterCondition *condition = g_ptr_array_index (unmet, 0);
    g_autofree char *message = muster_timetable_describe_deadlock (simulation, ring);

    muster_report_add (report, RULE (DEADLOCK), WARNING, condition->node->start, "%s", message)
      ->attribute = "agent";
  }
}

static void
offer_wait (MusterReport *report, const MusterPathGeometry *geometry, MusterResolvingWait wait)
{
  const MusterGeometryWaypoint *waypoint = &geometry->waypoints[wait.waypoint];
  g_autofree char *name = muster_path_geometry_dup_name (geometry, wait.waypoint);
  MusterEdit *fix = muster_report_offer_fix (report, MUSTER_FIX_GUESS,
                                             waypoint->wait > 0 ? _ ("Wait %.2f s Longer at %s")
                                                                : _ ("Wait %.2f s at %s"),
                                             wait.seconds, name);

  muster_edit_set_wait (fix, waypoint->node, waypoint->wait + wait.seconds);
}

/* Returns: (transfer full) */
static char *
describe_conflict (const MusterConflict *conflict, const MusterSimulation *simulation, guint count)
{
  g_autofree char *first = muster_conflict_describe (conflict, simulation);

  if (count == 1)
    return g_steal_pointer (&first);
  return g_strdup_printf (ngettext ("%s, and %u more time on those legs",
                                    "%s, and %u more times on those legs", count - 1),
                          first, count - 1);
}

/* Each conflict is reported at the first of its two agents, and only the first time it happens. */
static void
check_conflicts (MusterReport *report, MusterWaypointFile *file, const MusterSimulation *simulation)
{
  g_autoptr (MusterConflicts) conflicts =
    muster_conflicts_find (simulation, MUSTER_BY_RADII, MUSTER_MAX_PREVIEW_CONFLICTS);
  g_autofree char *warning = muster_conflicts_dup_warning (conflicts);
  g_autofree guint *counts = muster_conflicts_count_repeats (conflicts, simulation);
  gint64 budget = WAIT_BUDGET;

  if (warning != NULL)
    muster_report_add (report, RULE (TOO_NEAR), WARNING, 0, "%s", warning)->time = conflicts->until;
  for (guint i = 0; i < conflicts->list->len; i++) {
    const MusterConflict *conflict = &g_array_index (conflicts->list, MusterConflict, i);
    g_autofree char *message = NULL;
    MusterResolvingWait wait;
    MusterProblem *problem;

    if (counts[i] == 0)
      continue;
    message = describe_conflict (conflict, simulation, counts[i]);
    problem = muster_report_add (report, RULE (TOO_NEAR), WARNING,
                                 simulation->geometry->agents[conflict->agents[0]].node->start,
                                 "%s", message);
    problem->time = conflict->time;
    wait = muster_conflict_find_wait (conflict, simulation, &budget);
    if (wait.waypoint != MUSTER_NONE &&
        (counts[i] == 1 ||
         muster_resolving_wait_ends (wait, conflict, counts[i], simulation, &budget)))
      offer_wait (report, simulation->geometry, wait);
    else
      muster_report_offer_turns (report, problem, file, simulation, conflict);
  }
}

static void
check_text (MusterReport *report, MusterEncoding encoding)
{
  const MusterIndex *index = report->index;
  g_autofree char *declared = muster_encoding_dup_declared (index->text, NULL);

  for (guint i = 0; i < index->quirks->len; i++) {
    if (g_array_index (index->quirks, MusterQuirk, i).kind != MUSTER_QUIRK_SPACE_IN_END_TAG)
      muster_report_quirk (report, index, &g_array_index (index->quirks, MusterQuirk, i),
                           MUSTER_SEVERITY_LOAD_ERROR, NULL);
  }
  if (report->problems->len == 0)
    muster_report_ill_formed (report, MUSTER_SEVERITY_LOAD_ERROR);
  if (!muster_encoding_is_utf8 (encoding) && !muster_encoding_is_utf16 (encoding) &&
      (declared == NULL || g_ascii_strcasecmp (declared, "UTF-8") == 0)) {
    muster_report_add (
      report, &muster_core_rules[MUSTER_RULE_ENCODING], WARNING, 0,
      _ ("The file is in %s, but does not declare that, so the engine misreads what is not ASCII"),
      encoding.charset);
    muster_edit_convert_to_utf8 (
      muster_report_offer_fix (report, MUSTER_FIX_SAFE, _ ("Convert to UTF-8")), index);
  }
}

GPtrArray *
muster_waypoints_check (const MusterWaypointSubject *subject)
{
  const MusterPathGeometry *geometry = subject->geometry;
  MusterReport report = muster_report_begin (geometry->index, subject->path);
  WaypointCheck check = { .fields = { .report = &report,
                                      .severity = MUSTER_SEVERITY_LOAD_ERROR,
                                      .absence_only_warns = TRUE,
                                      .check_value = check_number },
                          .geometry = geometry };
  const MusterNode *root = muster_index_get_root (geometry->index);

  if (muster_index_is_broken (geometry->index)) {
    muster_report_fault (&report, geometry->index, MUSTER_SEVERITY_LOAD_ERROR, NULL);
    return muster_report_finish (&report);
  }
  check_text (&report, subject->encoding);
  if (subject->sidecar_error != NULL)
    muster_report_add (&report, RULE (BAD_SETTINGS), MUSTER_SEVERITY_NOTE, 0, "%s",
                       subject->sidecar_error->message);
  if (root != NULL)
    muster_field_check_run (
      &check.fields,
      muster_schema_find_scope (
        (MusterSchema){ .root = &muster_waypoint_file_field, .dialect = MUSTER_ALWAYS }, root),
      root);
  check_unique_names (&report, "node", RULE (DUPLICATE_NODE_NAME), MUSTER_SEVERITY_LOAD_ERROR);
  check_unique_names (&report, MUSTER_RENDER_OBJECTS, RULE (DUPLICATE_OBJECT_NAME),
                      MUSTER_SEVERITY_LOAD_ERROR);
  check_unique_names (&report, "agent", RULE (DUPLICATE_AGENT_NAME), WARNING);
  muster_world_check (&report, subject->world, geometry, subject->costumes);
  muster_legs_check (&report, subject->world, geometry);
  for (guint i = 0; i < geometry->n_agents; i++)
    check_agent (&report, geometry, &geometry->agents[i]);
  for (guint i = 0; i < geometry->n_waypoints; i++) {
    check_has_speed (&report, geometry->waypoints[i].node);
    if (geometry->waypoints[i].n_conditions > 0)
      check_conditions (&report, geometry, &geometry->waypoints[i]);
  }
  if (geometry->n_conditions > 0 || muster_path_geometry_has_radii (geometry)) {
    g_autoptr (MusterSimulation) simulation = muster_simulation_run (geometry, &subject->preview);

    check_deadlocks (&report, simulation);
    check_conflicts (&report, subject->file, simulation);
  }
  return muster_report_finish (&report);
}
