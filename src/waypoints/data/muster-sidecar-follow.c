/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Updates the sidecar when something that it names is renamed, copied, deleted or moved. */

#include "muster-sidecar-private.h"

/* The keys that name an agent or a path, and how the names of their groups begin. */
static const struct {
  MusterNamed kind;
  const char *prefix, *key;
} naming_keys[] = {
  { MUSTER_NAMED_AGENT, CUE, "Agent" },     { MUSTER_NAMED_AGENT, CUE, "WhenAgent" },
  { MUSTER_NAMED_AGENT, COSTUME, "Agent" }, { MUSTER_NAMED_AGENT, BODY, "Agent" },
  { MUSTER_NAMED_PATH, CUE, "WhenPath" },   { MUSTER_NAMED_PATH, WALKER, "Path" },
};

/* Returns: (transfer none) (nullable): what @new_names maps @name to, or else @name. */
static char *
follow (GHashTable *new_names, char *name)
{
  return name != NULL && g_hash_table_contains (new_names, name)
           ? g_hash_table_lookup (new_names, name)
           : name;
}

static void
rename_listed (MusterSidecar *self, const char *key, GHashTable *new_names)
{
  g_auto (GStrv) names = muster_sidecar_get_names (self, key);
  g_autoptr (GPtrArray) renamed = g_ptr_array_new ();
  gboolean has_changed = FALSE;

  for (char **name = names; *name != NULL; name++) {
    g_ptr_array_add (renamed, follow (new_names, *name));
    has_changed |= follow (new_names, *name) != *name;
  }
  if (has_changed)
    muster_key_text_set_list (self->text, MAIN, key, renamed);
  self->changed |= has_changed;
}

void
muster_sidecar_rename (MusterSidecar *self, MusterNamed kind, GHashTable *new_names)
{
  if (kind == MUSTER_NAMED_PATH) {
    for (MusterPathFlag flag = 0; flag < MUSTER_N_PATH_FLAGS; flag++)
      rename_listed (self, muster_sidecar_flag_keys[flag], new_names);
    rename_listed (self, COLOR_ORDER, new_names);
  }
  for (gsize k = 0; k < G_N_ELEMENTS (naming_keys); k++) {
    g_autoptr (GPtrArray) groups = muster_sidecar_list_groups (self, naming_keys[k].prefix);

    for (guint i = 0; naming_keys[k].kind == kind && i < groups->len; i++)
      self->changed |= muster_key_text_map_strings (self->text, g_ptr_array_index (groups, i),
                                                    naming_keys[k].key, new_names);
  }
}

/* Returns: (transfer full): the set of states, as AGENT.STATE, that whole paths set which are not
 * among @paths. Such a state belongs to those paths, whichever agent it is named after. */
static GHashTable *
list_states_of_other_paths (const GArray *cues, GHashTable *paths)
{
  GHashTable *states = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < cues->len; i++) {
    const MusterCue *cue = &g_array_index (cues, MusterCue, i);

    if (cue->when_path != NULL && !g_hash_table_contains (paths, cue->when_path))
      g_hash_table_add (states, g_strconcat (cue->agent, ".", cue->state, NULL));
  }
  return states;
}

/* Duplicates each cue that sets a state of a copied agent, or that a copied agent or path
 * triggers. */
static void
duplicate_cues (MusterSidecar *self, GHashTable *const *copies)
{
  g_autoptr (GArray) cues = muster_sidecar_list_cues (self);
  g_autoptr (GHashTable) shared = list_states_of_other_paths (cues, copies[MUSTER_NAMED_PATH]);

  for (guint i = 0; i < cues->len; i++) {
    const MusterCue *cue = &g_array_index (cues, MusterCue, i);
    g_autofree char *state = g_strconcat (cue->agent, ".", cue->state, NULL);
    MusterCue copy = *cue;
    gboolean has_new_trigger;

    copy.agent = follow (copies[MUSTER_NAMED_AGENT], cue->agent);
    copy.when_agent = follow (copies[MUSTER_NAMED_AGENT], cue->when_agent);
    copy.when_path = follow (copies[MUSTER_NAMED_PATH], cue->when_path);
    has_new_trigger = copy.when_agent != cue->when_agent || copy.when_path != cue->when_path;
    if (has_new_trigger)
      copy.when_node = follow (copies[MUSTER_NAMED_WAYPOINT], cue->when_node);
    if (has_new_trigger || (copy.agent != cue->agent && !g_hash_table_contains (shared, state)))
      muster_sidecar_set_cue (self, G_MAXUINT, &copy);
  }
}

/* A copy is made to be seen and moved, so it is neither hidden nor locked. */
static void
duplicate_paths (MusterSidecar *self, GHashTable *paths)
{
  g_auto (GStrv) looping = muster_sidecar_list_paths (self, MUSTER_PATH_LOOPS);
  g_auto (GStrv) flying = muster_sidecar_list_paths (self, MUSTER_PATH_FLIES);
  g_autoptr (GHashTable) walkers = muster_sidecar_list_walkers (self);
  g_autoptr (GList) originals = g_list_sort (g_hash_table_get_keys (paths), (GCompareFunc) strcmp);

  for (const GList *original = originals; original != NULL; original = original->next) {
    const char *copy = follow (paths, original->data);
    MusterWalker *walker = g_hash_table_lookup (walkers, original->data);

    if (g_strv_contains ((const char *const *) looping, original->data))
      muster_sidecar_flag_path (self, copy, MUSTER_PATH_LOOPS, TRUE);
    if (g_strv_contains ((const char *const *) flying, original->data))
      muster_sidecar_flag_path (self, copy, MUSTER_PATH_FLIES, TRUE);
    for (MusterWalkerFigure figure = 0; walker != NULL && figure < MUSTER_N_WALKER_FIGURES;
         figure++)
      muster_sidecar_set_walker_figure (self, copy, figure,
                                        *muster_walker_find_figure (walker, figure));
  }
}

void
muster_sidecar_duplicate (MusterSidecar *self, GHashTable *const *copies)
{
  g_autoptr (GHashTable) radii = muster_sidecar_list_radii (self);
  g_autoptr (GHashTable) costumes = muster_sidecar_list_costumes (self);
  g_autoptr (GList) agents =
    g_list_sort (g_hash_table_get_keys (copies[MUSTER_NAMED_AGENT]), (GCompareFunc) strcmp);

  duplicate_paths (self, copies[MUSTER_NAMED_PATH]);
  for (const GList *agent = agents; agent != NULL; agent = agent->next) {
    const char *copy = follow (copies[MUSTER_NAMED_AGENT], agent->data);
    const double *radius = g_hash_table_lookup (radii, agent->data);
    const MusterCostume *costume = g_hash_table_lookup (costumes, agent->data);

    if (radius != NULL)
      muster_sidecar_set_radius (self, copy, *radius);
    if (costume != NULL)
      muster_sidecar_set_costume (self, copy, *costume);
  }
  duplicate_cues (self, copies);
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
  for (gsize k = 0; k < G_N_ELEMENTS (naming_keys); k++) {
    g_autoptr (GPtrArray) groups = muster_sidecar_list_groups (self, naming_keys[k].prefix);

    for (guint i = 0; naming_keys[k].kind == kind && i < groups->len; i++) {
      g_autofree char *name =
        g_key_file_get_string (self->keys, g_ptr_array_index (groups, i), naming_keys[k].key, NULL);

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
  g_autoptr (GArray) cues = muster_sidecar_list_cues (self);

  for (guint i = 0; i < cues->len; i++) {
    const MusterCue *cue = &g_array_index (cues, MusterCue, i);
    const char *name;

    if (!muster_cue_has_trigger (cue))
      continue;
    name = follow_trigger (cue, data);
    if (name == NULL)
      muster_sidecar_remove_group (self, g_ptr_array_index (groups, i));
    else if (!g_str_equal (name, cue->when_node))
      muster_sidecar_set_text (self, g_ptr_array_index (groups, i), "WhenNode", name);
  }
}

void
muster_sidecar_follow_trigger_paths (MusterSidecar *self, MusterTriggerPathFunc follow_path,
                                     gconstpointer data)
{
  g_autoptr (GPtrArray) groups = muster_sidecar_list_groups (self, CUE);
  g_autoptr (GArray) cues = muster_sidecar_list_cues (self);

  for (guint i = 0; i < cues->len; i++) {
    const MusterCue *cue = &g_array_index (cues, MusterCue, i);
    const char *path = cue->when_path != NULL ? follow_path (cue, data) : NULL;

    if (path != NULL)
      muster_sidecar_set_text (self, g_ptr_array_index (groups, i), "WhenPath", path);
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
