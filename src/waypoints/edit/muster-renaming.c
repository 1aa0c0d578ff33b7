/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-renaming.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-text.h"
#include "muster-turn-states.h"
#include "muster-waypoint-edit.h"

/* Returns: (transfer container): each of @nodes → its name in @names. */
static GHashTable *
pair_up (const GPtrArray *nodes, const char *const *names)
{
  GHashTable *new_names = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < nodes->len; i++)
    g_hash_table_insert (new_names, nodes->pdata[i], (gpointer) names[i]);
  return new_names;
}

/* The renamed elements give up their names first, so two may swap theirs. Names that were repeated
 * before do not stand in the way. */
static gboolean
check_free (const GPtrArray *nodes, const char *const *names, GError **error)
{
  const MusterIndex *index = ((const MusterNode *) nodes->pdata[0])->index;
  g_autoptr (GHashTable) new_names = pair_up (nodes, names);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (const MusterNode *node = index->nodes + 1; node < index->nodes + index->n_nodes; node++) {
    g_autofree char *name =
      g_hash_table_contains (new_names, node) ? NULL : muster_node_dup (node, "name");
    g_autofree char *kind = name != NULL ? muster_node_dup_name (node) : NULL;

    if (name != NULL)
      g_hash_table_add (taken, g_strjoin (" ", kind, name, NULL));
  }
  for (guint i = 0; i < nodes->len; i++) {
    g_autofree char *kind = muster_node_dup_name (nodes->pdata[i]);

    if (!g_hash_table_add (taken, g_strjoin (" ", kind, names[i], NULL)))
      return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("Another <%s> is already called “%s”"),
                          kind, names[i]);
  }
  return TRUE;
}

/* References to a repeated name mean the first element of that name, so only that one takes them
 * along.
 * Returns: (transfer full): an old name → the new one. */
static GHashTable *
map_names (const MusterNode *within, const char *kind, GHashTable *new_names)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTable *map = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (const MusterNode *node = within + 1; node < muster_node_subtree_end (within); node++) {
    const gboolean counts = muster_node_is (node, kind) &&
                            (g_str_equal (kind, "agent") || muster_node_parent (node) == within);
    char *old = counts ? muster_node_dup (node, "name") : NULL;

    if (old != NULL && g_hash_table_add (seen, old) && g_hash_table_contains (new_names, node))
      g_hash_table_insert (map, g_strdup (old), g_hash_table_lookup (new_names, node));
  }
  return map;
}

static void
follow_references (MusterEdit *edit, const MusterNode *within, const char *kind,
                   const char *attribute, GHashTable *map)
{
  for (const MusterNode *node = within + 1;
       g_hash_table_size (map) > 0 && node < muster_node_subtree_end (within); node++) {
    g_autofree char *old = muster_node_is (node, kind) ? muster_node_dup (node, attribute) : NULL;

    if (old != NULL && g_hash_table_contains (map, old))
      muster_edit_set_attribute (edit, node, attribute, g_hash_table_lookup (map, old));
  }
}

static void
rename_nodes (MusterWaypointFile *file, const GPtrArray *nodes, const char *const *names)
{
  MusterDocument *document = muster_waypoint_file_get_document (file);
  const MusterNode *root = muster_document_get_root (document);
  g_autoptr (MusterPathGeometry) before =
    muster_path_geometry_ref (muster_waypoint_file_get_geometry (file));
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, NULL);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  g_autoptr (GHashTable) new_names = pair_up (nodes, names);
  g_autoptr (GHashTable) agents = map_names (root, "agent", new_names);
  g_autoptr (GHashTable) paths = map_names (root, "path", new_names);

  for (guint i = 0; i < nodes->len; i++)
    muster_edit_set_attribute (edit, nodes->pdata[i], "name", names[i]);
  follow_references (edit, root, "waitstate", "agent", agents);
  MUSTER_FOREACH_NAMED (path, root, "path") {
    g_autoptr (GHashTable) waypoints = map_names (path, "node", new_names);

    follow_references (edit, path, "agent", "curwaypoint", waypoints);
  }
  muster_history_begin (muster_document_get_history (document), NULL);
  if (sidecar != NULL) {
    muster_states_follow_places (edit, sidecar, before, new_names);
    muster_waypoints_update_cues (sidecar, before, new_names);
    muster_sidecar_rename (sidecar, MUSTER_NAMED_AGENT, agents);
    muster_sidecar_rename (sidecar, MUSTER_NAMED_PATH, paths);
  }
  muster_waypoint_file_apply (file, edit, sidecar);
  muster_waypoint_file_keep_colors (file, before);
  muster_history_end (muster_document_get_history (document));
}

gboolean
muster_waypoints_rename (MusterWaypointFile *self, const MusterNode *node, const char *name,
                         GError **error)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  g_ptr_array_add (nodes, (gpointer) node);
  if (muster_node_has_value (node, "name", name))
    return TRUE;
  if (!check_free (nodes, &name, error))
    return FALSE;
  rename_nodes (self, nodes, &name);
  return TRUE;
}

GPtrArray *
muster_waypoints_list_to_rename (MusterWaypointFile *self)
{
  GPtrArray *nodes = muster_waypoints_list_selected (self);

  for (guint i = nodes->len; i > 0; i--) {
    const MusterNode *node = g_ptr_array_index (nodes, i - 1);

    if (!muster_node_is (node, "node") && !muster_node_is (node, "agent") &&
        !muster_node_is (node, "path"))
      g_ptr_array_remove_index (nodes, i - 1);
  }
  return nodes;
}

static char *
fill_in (const char *pattern, const MusterNode *node, guint number)
{
  g_autofree char *old = muster_node_dup (node, "name");
  GString *name = g_string_new (NULL);

  for (const char *c = pattern; *c != '\0'; c += MAX (strspn (c, "#"), 1)) {
    if (*c == '#')
      g_string_append_printf (name, "%0*u", (int) strspn (c, "#"), number);
    else if (*c == '*')
      g_string_append (name, old != NULL ? old : "");
    else
      g_string_append_c (name, *c);
  }
  return g_string_free (name, FALSE);
}

GStrv
muster_pattern_make_names (const char *pattern, guint first, const GPtrArray *nodes, GError **error)
{
  g_auto (GStrv) names = g_new0 (char *, nodes->len + 1);
  guint n_waypoints = 0, n_agents = 0, n_paths = 0;

  if (nodes->len == 0 || pattern[0] == '\0' || !muster_text_fits_xml (pattern)) {
    muster_fail (error, MUSTER_ERROR_REFUSED,
                 nodes->len == 0 ? _ ("Select what to rename first")
                                 : _ ("Type a name, without control characters"));
    return NULL;
  }
  for (guint i = 0; i < nodes->len; i++) {
    const MusterNode *node = g_ptr_array_index (nodes, i);
    guint *count = muster_node_is (node, "node")    ? &n_waypoints
                   : muster_node_is (node, "agent") ? &n_agents
                                                    : &n_paths;

    names[i] = fill_in (pattern, node, first + (*count)++);
    if (names[i][0] == '\0' || (*count > 1 && strpbrk (pattern, "#*") == NULL)) {
      muster_fail (error, MUSTER_ERROR_REFUSED,
                   _ ("Add a # for a number, so that the names differ"));
      return NULL;
    }
  }
  return check_free (nodes, (const char *const *) names, error) ? g_steal_pointer (&names) : NULL;
}

gboolean
muster_waypoints_rename_selected (MusterWaypointFile *self, const char *pattern, guint first,
                                  GError **error)
{
  g_autoptr (GPtrArray) nodes = muster_waypoints_list_to_rename (self);
  g_auto (GStrv) names = muster_pattern_make_names (pattern, first, nodes, error);

  if (names != NULL)
    rename_nodes (self, nodes, (const char *const *) names);
  return names != NULL;
}
