/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Copies paths, agents and waypoints. Copies get new names, and references among them are
 * updated. */

#include "muster-waypoint-edit.h"

#include <glib/gi18n.h>
#include <string.h>

#include "muster-error.h"
#include "muster-value.h"
#include "muster-waypoint-markup.h"

/* Metres between a duplicate and its original, on both ground axes. */
#define DUPLICATE_OFFSET 1.0

enum {
  KIND_PATH,
  KIND_AGENT,
  KIND_NODE,
  KIND_RENDER_OBJECT,
  N_KINDS
};

static const char *const kinds[N_KINDS] = { "path", "agent", "node", MUSTER_RENDER_OBJECTS };

typedef struct {
  MusterDocument *document;
  gboolean with_comments;
  GHashTable *new_names;        /* an element → its copy's name */
  GHashTable *renamed[N_KINDS]; /* an old name → the new name, which @new_names owns */
} Copier;

/* A waypoint of a copied path takes the name of that copy: in place of the old path's, or of all
 * that stands before a number, or else in front. */
static char *
suggest_name (const Copier *self, const MusterNode *node, const char *old)
{
  const char *path =
    muster_node_is (node, "node") && muster_node_is (muster_node_parent (node), "path")
      ? g_hash_table_lookup (self->new_names, muster_node_parent (node))
      : NULL;
  g_autofree char *old_path =
    path != NULL ? muster_node_dup (muster_node_parent (node), "name") : NULL;
  const char *number = strrchr (old, '_');

  if (path == NULL || g_str_equal (path, old_path))
    return g_strdup (old);
  if (g_str_has_prefix (old, old_path) && old[strlen (old_path)] == '_')
    return g_strconcat (path, old + strlen (old_path), NULL);
  if (number != NULL && number[1] != '\0' && number[1 + strspn (number + 1, G_CSET_DIGITS)] == '\0')
    return g_strconcat (path, number, NULL);
  return g_strjoin ("_", path, old, NULL);
}

static void
name_copies (Copier *self, const GPtrArray *nodes, guint kind)
{
  g_autoptr (MusterNamePool) taken =
    muster_waypoints_list_names (muster_document_get_index (self->document), kinds[kind]);

  self->renamed[kind] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < nodes->len; i++) {
    const MusterNode *top = g_ptr_array_index (nodes, i);

    for (const MusterNode *node = top; node < muster_node_subtree_end (top); node++) {
      char *old =
        muster_node_is_of_kind (node, kinds[kind]) ? muster_node_dup (node, "name") : NULL;
      g_autofree char *wanted = old != NULL ? suggest_name (self, node, old) : NULL;
      char *name;

      if (old == NULL)
        continue;
      name = g_strdup (muster_name_pool_take (taken, wanted));
      g_hash_table_insert (self->new_names, (gpointer) node, name);
      g_hash_table_insert (self->renamed[kind], old, name);
    }
  }
}

static Copier
copier_begin (MusterWaypointFile *file, const GPtrArray *nodes)
{
  Copier self = { .document = muster_waypoint_file_get_document (file),
                  .new_names = g_hash_table_new_full (NULL, NULL, NULL, g_free) };

  for (guint kind = 0; kind < N_KINDS; kind++)
    name_copies (&self, nodes, kind);
  return self;
}

static void
copier_clear (Copier *self)
{
  for (guint kind = 0; kind < N_KINDS; kind++)
    g_hash_table_unref (self->renamed[kind]);
  g_hash_table_unref (self->new_names);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Copier, copier_clear)

static void
follow_reference (MusterEdit *changes, const MusterNode *node, const char *attribute,
                  GHashTable *renamed)
{
  g_autofree char *old = muster_node_dup (node, attribute);

  if (old != NULL && g_hash_table_contains (renamed, old))
    muster_edit_set_attribute (changes, node, attribute, g_hash_table_lookup (renamed, old));
}

static char *
dup_copy (const Copier *self, const MusterNode *top)
{
  g_autoptr (MusterEdit) changes = muster_document_new_edit (self->document);

  for (const MusterNode *node = top; node < muster_node_subtree_end (top); node++) {
    if (g_hash_table_contains (self->new_names, node))
      muster_edit_set_attribute (changes, node, "name",
                                 g_hash_table_lookup (self->new_names, node));
    if (muster_node_is (node, "agent"))
      follow_reference (changes, node, "curwaypoint", self->renamed[KIND_NODE]);
    else if (muster_node_is (node, "waitstate"))
      follow_reference (changes, node, "agent", self->renamed[KIND_AGENT]);
  }
  return self->with_comments ? muster_node_dup_source_with_comments (top, changes)
                             : muster_node_dup_source (top, changes);
}

/* Inserts copies of the paths in @nodes if @of_paths, and otherwise of the other nodes. */
static void
insert_copies (const Copier *self, MusterEdit *edit, MusterPlace place, const GPtrArray *nodes,
               gboolean of_paths)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < nodes->len; i++) {
    if (muster_node_is (g_ptr_array_index (nodes, i), "path") == of_paths)
      g_ptr_array_add (sources, dup_copy (self, g_ptr_array_index (nodes, i)));
  }
  if (sources->len == 0)
    return;
  muster_edit_insert_sources (edit, place, sources);
  muster_edit_select_inserted (edit);
}

static void
copy_settings (const Copier *self, MusterWaypointFile *file)
{
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, NULL);
  GHashTable *const copies[] = { [MUSTER_NAMED_PATH] = self->renamed[KIND_PATH],
                                 [MUSTER_NAMED_AGENT] = self->renamed[KIND_AGENT],
                                 [MUSTER_NAMED_WAYPOINT] = self->renamed[KIND_NODE] };

  if (sidecar == NULL)
    return;
  muster_sidecar_duplicate (sidecar, copies);
  muster_waypoint_file_commit_sidecar (file, sidecar);
}

static gboolean
has_room_at (const MusterPathGeometry *geometry, guint agent, guint waypoint)
{
  for (guint i = 0; i < geometry->n_agents; i++) {
    const MusterGeometryAgent *other = &geometry->agents[i];

    if (i != agent &&
        (other->target == waypoint ||
         muster_point_distance (other->start, geometry->waypoints[waypoint].position) <
           other->radius + geometry->agents[agent].radius))
      return FALSE;
  }
  return TRUE;
}

/* Returns the nearest free waypoint behind @agent, and if possible one where agents wait their
 * turn. */
static guint
find_free_start (const MusterPathGeometry *geometry, guint agent)
{
  const guint target = geometry->agents[agent].target;
  guint found = MUSTER_NONE;

  for (guint at = muster_path_geometry_find_previous (geometry, target);
       at != target && at != MUSTER_NONE; at = muster_path_geometry_find_previous (geometry, at)) {
    const gboolean is_stop = geometry->waypoints[at].n_conditions > 0;

    if ((found != MUSTER_NONE && !is_stop) ||
        muster_node_attribute (geometry->waypoints[at].node, "name") == NULL ||
        !has_room_at (geometry, agent, at))
      continue;
    if (is_stop)
      return at;
    found = at;
  }
  return found;
}

/* On a loop, the copy of an agent with a radius would run into its original at once, so it starts
 * at a free waypoint instead. Such a copy is the selection. */
static void
make_room (MusterWaypointFile *file)
{
  MusterDocument *document = muster_waypoint_file_get_document (file);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (file);
  const guint agent =
    muster_document_get_selection (document)->len == 1
      ? muster_path_geometry_agent_of (geometry, muster_document_get_selected (document))
      : MUSTER_NONE;
  const MusterGeometryAgent *copy = agent != MUSTER_NONE ? &geometry->agents[agent] : NULL;
  const guint start = copy != NULL && copy->radius > 0 && copy->target != MUSTER_NONE &&
                          geometry->paths[copy->path].loops
                        ? find_free_start (geometry, agent)
                        : MUSTER_NONE;
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  g_autofree char *name = NULL;

  if (start == MUSTER_NONE)
    return;
  name = muster_path_geometry_dup_name (geometry, start);
  muster_edit_set_attribute (edit, copy->node, "curwaypoint", name);
  muster_edit_move_point (edit, copy->node, "startpos", copy->start,
                          geometry->waypoints[start].position);
  muster_document_apply (document, edit);
}

void
muster_waypoints_duplicate (MusterWaypointFile *self)
{
  MusterDocument *document = muster_waypoint_file_get_document (self);
  g_autoptr (GPtrArray) nodes = muster_waypoints_list_selected (self);
  g_autoptr (GPtrArray) siblings = g_ptr_array_new ();
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  g_auto (Copier) copier = copier_begin (self, nodes);
  g_autoptr (MusterPathGeometry) before =
    muster_path_geometry_ref (muster_waypoint_file_get_geometry (self));

  for (guint i = 0; i < nodes->len; i++) {
    const MusterNode *node = g_ptr_array_index (nodes, i);

    g_ptr_array_add (siblings, (gpointer) node);
    if (i + 1 < nodes->len &&
        ((const MusterNode *) g_ptr_array_index (nodes, i + 1))->parent == node->parent)
      continue;
    insert_copies (&copier, edit, muster_place_after (node), siblings,
                   muster_node_is (node, "path"));
    g_ptr_array_set_size (siblings, 0);
  }
  muster_history_begin (muster_document_get_history (document), NULL);
  muster_document_apply (document, edit);
  muster_waypoints_transform_selection (
    self, (MusterTransform){ .shift = { DUPLICATE_OFFSET, 0, DUPLICATE_OFFSET }, .factor = 1 });
  copy_settings (&copier, self);
  make_room (self);
  muster_waypoint_file_keep_colors (self, before);
  muster_history_end (muster_document_get_history (document));
}

char *
muster_waypoints_copy (MusterWaypointFile *self)
{
  g_autoptr (GPtrArray) nodes = muster_waypoints_list_selected (self);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < nodes->len; i++) {
    g_autofree char *source =
      muster_node_dup_source_with_comments (g_ptr_array_index (nodes, i), NULL);

    g_string_append_printf (text, "%s\n", source);
  }
  return g_string_free (text, nodes->len == 0);
}

gboolean
muster_waypoints_paste (MusterWaypointFile *self, const char *text, GError **error)
{
  MusterDocument *document = muster_waypoint_file_get_document (self);
  g_autofree char *wrapped = g_strconcat ("<pasted>\n", text, "</pasted>", NULL);
  g_autoptr (MusterIndex) index = muster_index_new (wrapped);
  const MusterNode *top = muster_index_is_broken (index) ? NULL : muster_index_get_root (index);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  g_autoptr (GPtrArray) selected = NULL;
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  const MusterNode *last;
  gboolean needs_path = FALSE;
  Copier copier;

  MUSTER_FOREACH_CHILD (node, muster_node_child (top, "waypoints") != NULL
                                ? muster_node_child (top, "waypoints")
                                : top) {
    if (muster_node_is (node, "node") || muster_node_is (node, "agent"))
      needs_path = TRUE;
    else if (!muster_node_is (node, "path"))
      continue;
    g_ptr_array_add (nodes, (gpointer) node);
  }
  if (nodes->len == 0 || muster_document_get_root (document) == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("The clipboard holds no path, agent or waypoint"));

  muster_history_begin (muster_document_get_history (document), NULL);
  if (needs_path && muster_waypoints_get_current_path (self) == NULL)
    muster_waypoints_add_path (self);
  selected = muster_waypoints_list_selected (self);
  last = selected->len > 0 ? g_ptr_array_index (selected, selected->len - 1) : NULL;
  copier = copier_begin (self, nodes);
  copier.with_comments = TRUE;
  if (needs_path)
    insert_copies (&copier, edit,
                   muster_node_is (last, "node")
                     ? muster_place_after (last)
                     : muster_place_last (muster_waypoints_get_current_path (self)),
                   nodes, FALSE);
  insert_copies (&copier, edit, muster_place_last (muster_document_get_root (document)), nodes,
                 TRUE);
  copier_clear (&copier);
  muster_document_apply (document, edit);
  muster_history_end (muster_document_get_history (document));
  return TRUE;
}
