/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Edits that delete or rearrange, and so must keep references valid. */

#include "muster-waypoint-edit.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-text.h"
#include "muster-value.h"
#include "muster-waypoint-markup.h"

/* A Change is one undo step that covers the file and its sidecar. */
typedef struct {
  MusterWaypointFile *file;
  MusterDocument *document;
  MusterEdit *edit;
  MusterPathGeometry *before;
  MusterSidecar *sidecar; /* NULL if the sidecar cannot be used */
} Change;

static Change
change_begin (MusterWaypointFile *file)
{
  MusterDocument *document = muster_waypoint_file_get_document (file);

  muster_history_begin (muster_document_get_history (document), NULL);
  return (Change){ .file = file,
                   .document = document,
                   .edit = muster_document_new_edit (document),
                   .before = muster_path_geometry_ref (muster_waypoint_file_get_geometry (file)),
                   .sidecar = muster_waypoint_file_read_sidecar (file, NULL) };
}

static void
change_end (Change *self)
{
  muster_waypoint_file_apply (self->file, self->edit, self->sidecar);
  muster_waypoint_file_keep_colors (self->file, self->before);
  muster_history_end (muster_document_get_history (self->document));
  muster_path_geometry_unref (self->before);
  muster_edit_free (self->edit);
  g_clear_pointer (&self->sidecar, muster_sidecar_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Change, change_end)

typedef struct {
  const MusterPathGeometry *geometry;
  GHashTable *new_names;
} Renaming;

/* Returns: (transfer none) (nullable): the waypoint that triggers @cue. */
static const MusterNode *
find_trigger (const MusterPathGeometry *geometry, const MusterCue *cue)
{
  guint agent, waypoint;

  return muster_cue_find_trigger (cue, geometry, &agent, &waypoint)
           ? geometry->waypoints[waypoint].node
           : NULL;
}

static const char *
follow_trigger (const MusterCue *cue, gconstpointer data)
{
  const Renaming *self = data;
  const MusterNode *node = find_trigger (self->geometry, cue);

  return g_hash_table_contains (self->new_names, node) ? g_hash_table_lookup (self->new_names, node)
                                                       : cue->when_node;
}

void
muster_waypoints_update_cues (MusterSidecar *sidecar, const MusterPathGeometry *geometry,
                              GHashTable *new_names)
{
  muster_sidecar_follow_triggers (sidecar, follow_trigger, &(Renaming){ geometry, new_names });
}

static void
forget_in_sidecar (Change *self, MusterNamed kind, const GPtrArray *nodes)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < nodes->len; i++) {
    char *name = muster_node_dup (g_ptr_array_index (nodes, i), "name");

    if (name != NULL)
      g_hash_table_add (names, name);
  }
  if (self->sidecar != NULL)
    muster_sidecar_forget (self->sidecar, kind, names);
}

static GHashTable *
make_set (const GPtrArray *nodes)
{
  GHashTable *set = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < nodes->len; i++)
    g_hash_table_add (set, g_ptr_array_index (nodes, i));
  return set;
}

static gboolean
is_among (GHashTable *set, const MusterNode *node)
{
  return g_hash_table_contains (set, node) ||
         g_hash_table_contains (set, muster_node_parent (node));
}

typedef struct {
  const MusterPathGeometry *geometry;
  GHashTable *moving;
  const char *destination;
} Move;

static const char *
follow_move (const MusterCue *cue, gconstpointer data)
{
  const Move *self = data;

  return is_among (self->moving, find_trigger (self->geometry, cue)) ? self->destination : NULL;
}

/* The cues of a whole path go along with their waypoints, which are among @nodes or in those. */
static void
move_cues (Change *self, const GPtrArray *nodes, const MusterNode *destination)
{
  g_autoptr (GHashTable) moving = make_set (nodes);
  g_autofree char *name = muster_node_dup (destination, "name");

  if (self->sidecar != NULL)
    muster_sidecar_follow_trigger_paths (
      self->sidecar, follow_move,
      &(Move){ muster_waypoint_file_get_geometry (self->file), moving, name != NULL ? name : "" });
}

static void
aim_agent (MusterEdit *edit, const MusterNode *agent, const MusterNode *target)
{
  const MusterAttribute *current = muster_node_attribute (agent, "curwaypoint");
  g_autofree char *name = muster_node_dup (target, "name");

  if (current != NULL && name != NULL)
    muster_edit_set_attribute (edit, agent, "curwaypoint", name);
  else if (current != NULL)
    muster_edit_remove_attribute (edit, agent, current);
}

/* An agent whose target leaves the path heads for the next waypoint that stays, or else the last.
 */
static void
retarget_agents (Change *self, GHashTable *leaving, const MusterNode *destination)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self->file);

  for (guint i = 0; i < geometry->n_agents; i++) {
    const MusterGeometryAgent *agent = &geometry->agents[i];
    const MusterNode *old =
      agent->target != MUSTER_NONE ? geometry->waypoints[agent->target].node : NULL;
    const MusterNode *target = old;

    if (is_among (leaving, agent->node) || muster_node_parent (agent->node) == destination ||
        !g_hash_table_contains (leaving, old))
      continue;
    while (target != NULL && g_hash_table_contains (leaving, target))
      target = muster_node_next (target, "node");
    for (const MusterNode *before = old; target == NULL && before != NULL;
         before = muster_node_previous (before, "node"))
      target = g_hash_table_contains (leaving, before) ? NULL : before;
    aim_agent (self->edit, agent->node, target);
  }
}

static void
forget_deleted (Change *self, GHashTable *deleted)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self->file);
  g_autoptr (GHashTable) staying = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  g_autoptr (GPtrArray) agents = g_ptr_array_new ();
  g_autoptr (GHashTable) waypoints = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < geometry->n_agents; i++) {
    if (!is_among (deleted, geometry->agents[i].node))
      g_hash_table_add (staying, (gpointer) geometry->agents[i].name);
  }
  for (guint i = 0; i < geometry->n_conditions; i++) {
    const MusterCondition *condition = &geometry->conditions[i];

    if (muster_path_geometry_find_agent (geometry, condition->agent) != MUSTER_NONE &&
        !g_hash_table_contains (staying, condition->agent) &&
        !is_among (deleted, geometry->waypoints[condition->waypoint].node))
      muster_edit_remove_element (self->edit, condition->node);
  }
  for (guint i = 0; i < geometry->n_paths; i++) {
    if (g_hash_table_contains (deleted, geometry->paths[i].node))
      g_ptr_array_add (paths, (gpointer) geometry->paths[i].node);
  }
  for (guint i = 0; i < geometry->n_agents; i++) {
    if (!g_hash_table_contains (staying, geometry->agents[i].name))
      g_ptr_array_add (agents, (gpointer) geometry->agents[i].node);
  }
  for (guint i = 0; i < geometry->n_waypoints; i++) {
    if (is_among (deleted, geometry->waypoints[i].node))
      g_hash_table_insert (waypoints, (gpointer) geometry->waypoints[i].node, NULL);
  }
  forget_in_sidecar (self, MUSTER_NAMED_PATH, paths);
  forget_in_sidecar (self, MUSTER_NAMED_AGENT, agents);
  if (self->sidecar != NULL)
    muster_waypoints_update_cues (self->sidecar, geometry, waypoints);
}

static GPtrArray *
list_children (const MusterNode *parent, const char *name)
{
  GPtrArray *children = g_ptr_array_new ();

  MUSTER_FOREACH_NAMED (child, parent, name)
    g_ptr_array_add (children, (gpointer) child);
  return children;
}

MusterNamePool *
muster_waypoints_list_names (const MusterIndex *index, const char *kind)
{
  MusterNamePool *names = muster_name_pool_new ();

  for (const MusterNode *node = index->nodes + 1; node < index->nodes + index->n_nodes; node++) {
    g_autofree char *name =
      muster_node_is_of_kind (node, kind) ? muster_node_dup (node, "name") : NULL;

    muster_name_pool_add (names, name);
  }
  return names;
}

static gboolean
delete_selected (MusterWaypointFile *self, void (*remove) (MusterEdit *, const MusterNode *))
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self);
  g_autoptr (GPtrArray) nodes = muster_waypoints_list_selected (self);
  g_autoptr (GHashTable) deleted = g_hash_table_new (NULL, NULL);
  g_auto (Change) change = change_begin (self);

  for (guint i = 0; i < nodes->len; i++) {
    const MusterNode *node = g_ptr_array_index (nodes, i);
    const guint path =
      muster_path_geometry_path_of (geometry, muster_node_enclosing (node, "path"));

    if (path != MUSTER_NONE && geometry->paths[path].locked)
      continue;
    g_hash_table_add (deleted, (gpointer) node);
    remove (change.edit, node);
  }
  if (g_hash_table_size (deleted) > 0) {
    retarget_agents (&change, deleted, NULL);
    forget_deleted (&change, deleted);
  }
  return g_hash_table_size (deleted) == nodes->len;
}

gboolean
muster_waypoints_delete (MusterWaypointFile *self)
{
  return delete_selected (self, muster_edit_remove_element);
}

gboolean
muster_waypoints_delete_copied (MusterWaypointFile *self)
{
  return delete_selected (self, muster_edit_remove_with_comments);
}

void
muster_waypoints_reorder (MusterWaypointFile *self, const MusterNode *neighbour, gboolean before)
{
  g_autoptr (GPtrArray) nodes = muster_waypoints_list_selected (self);
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func (g_free);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self);
  g_autoptr (GHashTable) moving = NULL;
  g_auto (Change) change = change_begin (self);
  const MusterNode *path = muster_node_enclosing (neighbour, "path");
  const gboolean of_paths = nodes->len > 0 && muster_node_is (g_ptr_array_index (nodes, 0), "path");
  MusterPlace place;

  for (guint i = nodes->len; i > 0; i--) {
    if (muster_node_is (g_ptr_array_index (nodes, i - 1), "path") != of_paths)
      g_ptr_array_remove_index (nodes, i - 1);
  }
  if (nodes->len == 0 || path == NULL)
    return;
  if (of_paths)
    neighbour = path;
  place = before ? muster_place_before (neighbour) : muster_place_after (neighbour);
  if (!of_paths && neighbour == path)
    place = (MusterPlace){ path, muster_node_last_child (path, "agent") };
  moving = make_set (nodes);
  retarget_agents (&change, moving, path);
  if (!of_paths)
    move_cues (&change, nodes, path);
  for (guint i = 0; i < nodes->len; i++) {
    const MusterNode *node = g_ptr_array_index (nodes, i);
    const guint agent = muster_path_geometry_agent_of (geometry, node);
    const guint target = agent != MUSTER_NONE ? geometry->agents[agent].target : MUSTER_NONE;
    g_autoptr (MusterEdit) changes = muster_document_new_edit (change.document);

    /* An agent that moves to another path without its target needs a new target there. */
    if (agent != MUSTER_NONE && muster_node_parent (node) != path &&
        (target == MUSTER_NONE ||
         !g_hash_table_contains (moving, geometry->waypoints[target].node)))
      aim_agent (changes, node, muster_node_child (path, "node"));
    g_ptr_array_add (sources, muster_node_dup_source_with_comments (node, changes));
    muster_edit_remove_with_comments (change.edit, node);
  }
  while (place.after != NULL && g_hash_table_contains (moving, place.after))
    place.after = muster_node_previous (place.after, NULL);
  muster_edit_insert_sources (change.edit, place, sources);
  muster_edit_select_inserted (change.edit);
}

void
muster_waypoints_shift (MusterWaypointFile *self, gboolean down)
{
  g_autoptr (GPtrArray) nodes = muster_waypoints_list_selected (self);
  g_auto (Change) change = change_begin (self);

  muster_model_shift (MUSTER_MODEL (self), nodes, down);
}

/* Aims @agent at the waypoint that takes its target's place when the path is reversed. An agent
 * that starts exactly on its old target is moved to the new one. */
static void
mirror_target (MusterEdit *edit, const MusterPathGeometry *geometry,
               const MusterGeometryAgent *agent)
{
  const MusterGeometryPath *path = &geometry->paths[agent->path];
  const MusterGeometryWaypoint *before = &geometry->waypoints[agent->target];
  const MusterGeometryWaypoint *after =
    &geometry->waypoints[path->first + path->count - 1 - (agent->target - path->first)];

  aim_agent (edit, agent->node, after->node);
  if (muster_node_child (agent->node, "startpos") != NULL &&
      muster_point_distance (agent->start, before->position) == 0)
    muster_edit_move_point (edit, agent->node, "startpos", agent->start, after->position);
}

gboolean
muster_waypoints_reverse (MusterWaypointFile *self, GError **error)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self);
  g_autoptr (GPtrArray) paths = muster_waypoints_list_touched_paths (self);
  g_auto (Change) change = change_begin (self);

  if (paths->len == 0)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("Select a path first"));
  for (guint p = 0; p < paths->len; p++) {
    g_autoptr (GPtrArray) nodes = list_children (g_ptr_array_index (paths, p), "node");

    /* The waypoints trade places, and whatever is between them stays. */
    for (guint i = 0; i < nodes->len; i++) {
      const MusterNode *here = g_ptr_array_index (nodes, i),
                       *other = g_ptr_array_index (nodes, nodes->len - 1 - i);
      if (here != other)
        muster_edit_replace_with_comments (change.edit, here, other);
    }
    MUSTER_FOREACH_NAMED (agent, nodes->len > 0 ? g_ptr_array_index (paths, p) : NULL, "agent")
      mirror_target (change.edit, geometry,
                     &geometry->agents[muster_path_geometry_agent_of (geometry, agent)]);
  }
  muster_document_select (change.document, g_ptr_array_index (paths, 0));
  return TRUE;
}

gboolean
muster_waypoints_split (MusterWaypointFile *self, GError **error)
{
  MusterDocument *document = muster_waypoint_file_get_document (self);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self);
  const guint first =
    muster_path_geometry_waypoint_of (geometry, muster_document_get_selected (document));
  const MusterGeometryPath *path =
    first != MUSTER_NONE ? &geometry->paths[geometry->waypoints[first].path] : NULL;
  g_autoptr (GArray) offsets = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  g_autoptr (MusterNamePool) taken = muster_waypoints_list_names (geometry->index, "path");
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  g_auto (Change) change = change_begin (self);
  const char *name;
  g_autofree char *escaped = NULL;
  g_autofree char *markup = NULL;

  if (path == NULL || first == path->first)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("Select the waypoint that is to start the second path"));
  for (guint i = 0; i < geometry->n_agents; i++) {
    if (&geometry->paths[geometry->agents[i].path] == path && geometry->agents[i].target >= first)
      g_array_append_val (offsets, geometry->agents[i].node->start);
  }
  for (guint i = first; i < path->first + path->count; i++)
    g_array_append_val (offsets, geometry->waypoints[i].node->start);
  name = muster_name_pool_take (taken, path->name[0] != '\0' ? path->name : "path1");
  escaped = muster_text_escape (name, '"', edit->charset);
  markup = g_strdup_printf ("<path name=\"%s\">\n</path>\n", escaped);
  muster_edit_insert (edit, muster_place_after (path->node), markup);
  muster_edit_select_inserted (edit);
  muster_document_apply (document, edit);

  for (guint i = 0; i < offsets->len; i++)
    g_ptr_array_add (nodes, (gpointer) muster_index_node_at (muster_document_get_index (document),
                                                             g_array_index (offsets, guint32, i)));
  move_cues (&change, nodes, muster_document_get_selected (document));
  muster_edit_move (change.edit, muster_place_last (muster_document_get_selected (document)),
                    nodes);
  return TRUE;
}

gboolean
muster_waypoints_join (MusterWaypointFile *self, GError **error)
{
  g_autoptr (GPtrArray) paths = muster_waypoints_list_touched_paths (self);
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func (g_free);
  g_auto (Change) change = change_begin (self);

  if (paths->len < 2)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("Select two or more paths to join"));
  for (guint i = 1; i < paths->len; i++) {
    const MusterNode *path = g_ptr_array_index (paths, i);
    g_autofree char *start = muster_node_dup (muster_node_child (path, "node"), "name");
    g_autoptr (MusterEdit) changes = muster_document_new_edit (change.document);
    /* All that is in the path moves as one piece, so that its comments come along. */
    MusterSpan contents = { .start = path->content, .end = path->close };

    while (contents.start < contents.end && g_ascii_isspace (path->index->text[contents.start]))
      contents.start++;
    while (contents.start < contents.end && g_ascii_isspace (path->index->text[contents.end - 1]))
      contents.end--;
    muster_edit_remove_emptied (change.edit, path);

    /* An agent that names no target heads for its path's first waypoint, so name that one. */
    MUSTER_FOREACH_NAMED (agent, path, "agent") {
      if (start != NULL && muster_node_attribute (agent, "curwaypoint") == NULL)
        muster_edit_set_attribute (changes, agent, "curwaypoint", start);
    }
    if (contents.start < contents.end)
      g_ptr_array_add (sources, muster_span_dup_source (path->index, contents, changes));
  }
  if (sources->len > 0)
    muster_edit_insert_sources (change.edit, muster_place_last (g_ptr_array_index (paths, 0)),
                                sources);
  move_cues (&change, paths, g_ptr_array_index (paths, 0));
  muster_document_select (change.document, g_ptr_array_remove_index (paths, 0));
  forget_in_sidecar (&change, MUSTER_NAMED_PATH, paths);
  return TRUE;
}
