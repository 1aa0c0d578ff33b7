/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Updates the sidecar when something that it names is renamed, copied, deleted or moved. */

#include "muster-sidecar-private.h"

/* The keys that name an agent, and how the names of their groups begin. */
static const struct {
  const char *prefix, *key;
} agent_keys[] = {
  { CUE, "Agent" },
  { CUE, "WhenAgent" },
  { COSTUME, "Agent" },
  { BODY, "Agent" },
};

static void
rename_path (MusterSidecar *self, const char *key, const char *from, const char *to)
{
  g_auto (GStrv) names = muster_sidecar_get_names (self, key);
  g_autoptr (GPtrArray) renamed = g_ptr_array_new ();

  if (!g_strv_contains ((const char *const *) names, from))
    return;
  for (char **name = names; *name != NULL; name++)
    g_ptr_array_add (renamed, g_str_equal (*name, from) ? (gpointer) to : *name);
  muster_key_text_set_list (self->text, MAIN, key, renamed);
}

void
muster_sidecar_rename (MusterSidecar *self, MusterNamed kind, const char *from, const char *to)
{
  g_autofree char *before = muster_key_text_to_string (self->text);
  g_autofree char *after = NULL;

  if (kind == MUSTER_NAMED_PATH) {
    for (MusterPathFlag flag = 0; flag < MUSTER_N_PATH_FLAGS; flag++)
      rename_path (self, muster_sidecar_flag_keys[flag], from, to);
    rename_path (self, COLOR_ORDER, from, to);
  }
  for (gsize k = 0; kind == MUSTER_NAMED_AGENT && k < G_N_ELEMENTS (agent_keys); k++) {
    g_autoptr (GPtrArray) groups = muster_sidecar_list_groups (self, agent_keys[k].prefix);

    for (guint i = 0; i < groups->len; i++)
      muster_key_text_replace_string (self->text, g_ptr_array_index (groups, i), agent_keys[k].key,
                                      from, to);
  }
  after = muster_key_text_to_string (self->text);
  self->changed |= !g_str_equal (before, after);
}

/* Returns: (transfer none) (nullable): the name of the copy of @name, or else @name. */
static char *
follow (GHashTable *copies, char *name)
{
  return name != NULL && g_hash_table_contains (copies, name) ? g_hash_table_lookup (copies, name)
                                                              : name;
}

/* Duplicates, for the copied agents, each cue that sets a state of an original agent or is
 * triggered by one. */
static void
duplicate_cues (MusterSidecar *self, GHashTable *agents, GHashTable *waypoints)
{
  g_autoptr (GArray) cues = muster_sidecar_list_cues (self);

  for (guint i = 0; i < cues->len; i++) {
    const MusterCue *cue = &g_array_index (cues, MusterCue, i);
    MusterCue copy = *cue;

    copy.agent = follow (agents, cue->agent);
    copy.when_agent = follow (agents, cue->when_agent);
    if (copy.when_agent != cue->when_agent)
      copy.when_node = follow (waypoints, cue->when_node);
    if (copy.agent != cue->agent || copy.when_agent != cue->when_agent)
      muster_sidecar_set_cue (self, G_MAXUINT, &copy);
  }
}

void
muster_sidecar_duplicate (MusterSidecar *self, GHashTable *const *copies)
{
  g_auto (GStrv) looping = muster_sidecar_list_paths (self, MUSTER_PATH_LOOPS);
  g_autoptr (GHashTable) radii = muster_sidecar_list_radii (self);
  g_autoptr (GHashTable) costumes = muster_sidecar_list_costumes (self);
  g_autoptr (GList) agents =
    g_list_sort (g_hash_table_get_keys (copies[MUSTER_NAMED_AGENT]), (GCompareFunc) strcmp);

  /* A copy is made to be seen and moved, so it is neither hidden nor locked. */
  for (char **path = looping; *path != NULL; path++) {
    if (g_hash_table_contains (copies[MUSTER_NAMED_PATH], *path))
      muster_sidecar_flag_path (self, follow (copies[MUSTER_NAMED_PATH], *path), MUSTER_PATH_LOOPS,
                                TRUE);
  }
  for (const GList *agent = agents; agent != NULL; agent = agent->next) {
    const char *copy = follow (copies[MUSTER_NAMED_AGENT], agent->data);
    const double *radius = g_hash_table_lookup (radii, agent->data);
    const MusterCostume *costume = g_hash_table_lookup (costumes, agent->data);

    if (radius != NULL)
      muster_sidecar_set_radius (self, copy, *radius);
    if (costume != NULL)
      muster_sidecar_set_costume (self, copy, *costume);
  }
  duplicate_cues (self, copies[MUSTER_NAMED_AGENT], copies[MUSTER_NAMED_WAYPOINT]);
}

void
muster_sidecar_forget (MusterSidecar *self, MusterNamed kind, GHashTable *names)
{
  for (MusterPathFlag flag = 0; kind == MUSTER_NAMED_PATH && flag < MUSTER_N_PATH_FLAGS; flag++) {
    g_auto (GStrv) paths = muster_sidecar_list_paths (self, flag);

    for (char **path = paths; *path != NULL; path++) {
      if (g_hash_table_contains (names, *path))
        muster_sidecar_flag_path (self, *path, flag, FALSE);
    }
  }
  for (gsize k = 0; kind == MUSTER_NAMED_AGENT && k < G_N_ELEMENTS (agent_keys); k++) {
    g_autoptr (GPtrArray) groups = muster_sidecar_list_groups (self, agent_keys[k].prefix);

    for (guint i = 0; i < groups->len; i++) {
      g_autofree char *name =
        g_key_file_get_string (self->keys, g_ptr_array_index (groups, i), agent_keys[k].key, NULL);

      if (name != NULL && g_hash_table_contains (names, name))
        muster_sidecar_remove_group (self, g_ptr_array_index (groups, i));
    }
  }
}

void
muster_sidecar_follow_triggers (MusterSidecar *self, MusterTriggerFunc follow_trigger,
                                gconstpointer data)
{
  g_autoptr (GPtrArray) groups = muster_sidecar_list_groups (self, CUE);

  for (guint i = 0; i < groups->len; i++) {
    const char *group = g_ptr_array_index (groups, i);
    g_autofree char *agent = g_key_file_get_string (self->keys, group, "WhenAgent", NULL);
    g_autofree char *waypoint = g_key_file_get_string (self->keys, group, "WhenNode", NULL);
    const char *name;

    if (agent == NULL || waypoint == NULL)
      continue;
    name = follow_trigger (agent, waypoint, data);
    if (name == NULL)
      muster_sidecar_remove_group (self, group);
    else if (!g_str_equal (name, waypoint))
      muster_sidecar_set_text (self, group, "WhenNode", name);
  }
}

static char *
move_name (const char *name, const char *from, const char *to)
{
  g_autofree char *absolute = g_canonicalize_filename (name, from);

  /* If the waypoint file already had a folder, the author chose the absolute path, so it stays. */
  if (from != NULL && g_path_is_absolute (name))
    return g_strdup (name);
  return muster_filename_relative_to (absolute, to);
}

static void
move_file (MusterSidecar *self, const char *group, const char *key, const char *from,
           const char *to)
{
  g_autofree char *name = g_key_file_get_string (self->keys, group, key, NULL);
  g_autofree char *moved = name != NULL ? move_name (name, from, to) : NULL;

  if (moved != NULL)
    muster_sidecar_set_text (self, group, key, moved);
}

static void
move_mesh_folders (MusterSidecar *self, const char *from, const char *to)
{
  g_auto (GStrv) folders = muster_sidecar_get_names (self, MESH_FOLDERS);
  g_autoptr (GPtrArray) moved = g_ptr_array_new_with_free_func (g_free);

  for (char **folder = folders; *folder != NULL; folder++)
    g_ptr_array_add (moved, move_name (*folder, from, to));
  muster_key_text_set_list (self->text, MAIN, MESH_FOLDERS, moved);
  self->changed |= moved->len > 0;
}

void
muster_sidecar_move (MusterSidecar *self, const char *from, const char *to)
{
  g_autoptr (GPtrArray) costumes = muster_sidecar_list_groups (self, COSTUME);

  if (g_strcmp0 (from, to) == 0)
    return;
  move_file (self, BACKDROP, "File", from, to);
  move_file (self, MAIN, SCENE, from, to);
  move_mesh_folders (self, from, to);
  for (guint i = 0; i < costumes->len; i++)
    move_file (self, g_ptr_array_index (costumes, i), "Unit", from, to);
}
