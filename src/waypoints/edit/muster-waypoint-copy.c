/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Copies paths, agents and waypoints. Copies get new names, and references among them are
 * updated. */

#include "muster-waypoint-edit.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-value.h"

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
      char *name;

      if (old == NULL)
        continue;
      name = g_strdup (muster_name_pool_take (taken, old));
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
