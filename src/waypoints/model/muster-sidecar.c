/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-sidecar.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "muster-error.h"
#include "muster-key-text.h"
#include "muster-portal.h"
#include "muster-value.h"

#define MAIN "Muster"
#define BACKDROP "Backdrop"
#define CUE "Cue "
#define COSTUME "Costume "
#define BODY "Body "
#define COLOR_ORDER "PathColors"
#define SCENE "Scene"
#define MESH_FOLDERS "MeshFolders"

struct _MusterSidecar {
  MusterKeyText *text;
  GKeyFile *keys; /* the text's */
  gboolean changed;
};

static const char *const flag_keys[] = {
  [MUSTER_PATH_HIDDEN] = "HiddenPaths",
  [MUSTER_PATH_LOCKED] = "LockedPaths",
  [MUSTER_PATH_LOOPS] = "LoopingPaths",
};

/* The keys that name an agent or a waypoint, and how the names of their groups begin. */
static const struct {
  MusterNamed kind;
  const char *prefix, *key;
} naming_keys[] = {
  { MUSTER_NAMED_WAYPOINT, CUE, "WhenNode" }, { MUSTER_NAMED_AGENT, CUE, "Agent" },
  { MUSTER_NAMED_AGENT, CUE, "WhenAgent" },   { MUSTER_NAMED_AGENT, COSTUME, "Agent" },
  { MUSTER_NAMED_AGENT, BODY, "Agent" },
};

static double
get_number (MusterSidecar *self, const char *group, const char *key)
{
  g_autofree char *text = g_key_file_get_value (self->keys, group, key, NULL);
  double value;

  return text != NULL && text[0] != '\0' && muster_parse_float (g_strstrip (text), &value) &&
             isfinite (value)
           ? value
           : NAN;
}

static double
get_number_or (MusterSidecar *self, const char *group, const char *key, double fallback)
{
  return g_key_file_has_key (self->keys, group, key, NULL) ? get_number (self, group, key)
                                                           : fallback;
}

static GStrv
get_names (MusterSidecar *self, const char *key)
{
  GStrv names = g_key_file_get_string_list (self->keys, MAIN, key, NULL, NULL);

  return names != NULL ? names : g_new0 (char *, 1);
}

/* A NULL @value removes the key. */
static void
set_text (MusterSidecar *self, const char *group, const char *key, const char *value)
{
  g_autofree char *old = g_key_file_get_string (self->keys, group, key, NULL);

  self->changed |= g_strcmp0 (old, value) != 0;
  muster_key_text_set_string (self->text, group, key, value);
}

static void
set_number (MusterSidecar *self, const char *group, const char *key, double value)
{
  g_autofree char *text = muster_format_decimal (value, 9);
  char exact[G_ASCII_DTOSTR_BUF_SIZE];

  if (get_number (self, group, key) == value)
    return;
  /* A level must come back as the very same number. */
  set_text (self, group, key,
            g_ascii_strtod (text, NULL) == value ? text
                                                 : g_ascii_dtostr (exact, sizeof exact, value));
}

/* The key is left out where it would hold @fallback. */
static void
set_number_unless (MusterSidecar *self, const char *group, const char *key, double value,
                   double fallback)
{
  if (value != fallback)
    set_number (self, group, key, value);
  else
    set_text (self, group, key, NULL);
}

/* Puts @name into the list at @key, or takes it out. */
static void
set_listed (MusterSidecar *self, const char *key, const char *name, gboolean is_listed)
{
  g_auto (GStrv) names = get_names (self, key);
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();

  if (g_strv_contains ((const char *const *) names, name) == !!is_listed)
    return;
  for (char **other = names; *other != NULL; other++) {
    if (!g_str_equal (*other, name))
      g_ptr_array_add (kept, *other);
  }
  if (is_listed)
    g_ptr_array_add (kept, (gpointer) name);
  muster_key_text_set_list (self->text, MAIN, key, kept);
  self->changed = TRUE;
}

static gboolean
has_text (MusterSidecar *self, const char *group, const char *key, const char *value)
{
  g_autofree char *text = g_key_file_get_string (self->keys, group, key, NULL);

  return g_strcmp0 (text, value) == 0;
}

static GPtrArray *
list_groups (MusterSidecar *self, const char *prefix)
{
  g_auto (GStrv) all = g_key_file_get_groups (self->keys, NULL);
  GPtrArray *groups = g_ptr_array_new_with_free_func (g_free);

  for (char **group = all; *group != NULL; group++) {
    if (g_str_has_prefix (*group, prefix))
      g_ptr_array_add (groups, g_strdup (*group));
  }
  return groups;
}

static char *
name_new_group (MusterSidecar *self, const char *prefix)
{
  for (guint number = 1;; number++) {
    g_autofree char *group = g_strdup_printf ("%s%u", prefix, number);

    if (!g_key_file_has_group (self->keys, group))
      return g_steal_pointer (&group);
  }
}

static void
remove_group (MusterSidecar *self, const char *group)
{
  self->changed |= g_key_file_has_group (self->keys, group);
  muster_key_text_remove_group (self->text, group);
}

static char *
find_group_of (MusterSidecar *self, const char *prefix, const char *agent)
{
  g_autoptr (GPtrArray) groups = list_groups (self, prefix);

  for (guint i = 0; i < groups->len; i++) {
    if (has_text (self, g_ptr_array_index (groups, i), "Agent", agent))
      return g_ptr_array_steal_index (groups, i);
  }
  return NULL;
}

static gboolean
check_cues (MusterSidecar *self, GError **error)
{
  g_autoptr (GArray) cues = muster_sidecar_list_cues (self);

  for (guint i = 0; i < cues->len; i++) {
    const MusterCue *cue = &g_array_index (cues, MusterCue, i);

    if (cue->agent == NULL || cue->state == NULL || isnan (cue->level) || !(cue->delay >= 0) ||
        (cue->when_agent != NULL ? cue->when_node == NULL : !(cue->time >= 0)))
      return muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It is damaged: a cue is incomplete"));
  }
  return TRUE;
}

static gboolean
check_radii (MusterSidecar *self, GError **error)
{
  g_autoptr (GPtrArray) groups = list_groups (self, BODY);

  for (guint i = 0; i < groups->len; i++) {
    const char *group = g_ptr_array_index (groups, i);

    if (!(get_number_or (self, group, "Radius", 0) >= 0))
      return muster_fail (error, MUSTER_ERROR_CORRUPT,
                          _ ("It is damaged: the radius in [%s] is not a number of 0 or more"),
                          group);
  }
  return TRUE;
}

char *
muster_sidecar_dup_path (const char *waypoint_path)
{
  const char *name =
    strrchr (waypoint_path, '/') != NULL ? strrchr (waypoint_path, '/') + 1 : waypoint_path;
  const char *dot = strrchr (name, '.');
  const gboolean replace = dot != NULL && dot != name && !g_str_equal (dot, ".muster");
  g_autofree char *beside = g_strdup_printf (
    "%.*s.muster", (int) (replace ? (gsize) (dot - waypoint_path) : strlen (waypoint_path)),
    waypoint_path);

  return muster_portal_is_alone (waypoint_path) ? muster_portal_dup_stand_in (beside)
                                                : g_steal_pointer (&beside);
}

MusterSidecar *
muster_sidecar_parse (const char *text, GError **error)
{
  g_autoptr (MusterSidecar) self = g_new0 (MusterSidecar, 1);
  g_autoptr (GError) cause = NULL;
  int version = 0;

  self->text = muster_key_text_parse (
    text[0] != '\0' ? text : "[" MAIN "]\nVersion=" G_STRINGIFY (MUSTER_SIDECAR_VERSION) "\n",
    &cause);
  if (self->text != NULL) {
    self->keys = muster_key_text_get_keys (self->text);
    version = g_key_file_get_integer (self->keys, MAIN, "Version", &cause);
  }
  if (version == MUSTER_SIDECAR_VERSION && g_key_file_has_key (self->keys, MAIN, "Loop", NULL))
    g_key_file_get_boolean (self->keys, MAIN, "Loop", &cause);
  if (cause != NULL)
    muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It is damaged: %s"), cause->message);
  else if (version > MUSTER_SIDECAR_VERSION)
    muster_fail (error, MUSTER_ERROR_NEWER_VERSION,
                 _ ("It is from a newer version of Muster (format %d)"), version);
  else if (check_cues (self, error) && check_radii (self, error))
    return g_steal_pointer (&self);
  return NULL;
}

void
muster_sidecar_free (MusterSidecar *self)
{
  g_clear_pointer (&self->text, muster_key_text_free);
  g_free (self);
}

void
muster_sidecar_commit (MusterSidecar *self, MusterDocument *document)
{
  g_autofree char *text = self->changed ? muster_key_text_to_string (self->text) : NULL;

  if (text != NULL)
    muster_document_set_text (document, text);
}

gboolean
muster_sidecar_get_loop (MusterSidecar *self)
{
  return g_key_file_get_boolean (self->keys, MAIN, "Loop", NULL);
}

void
muster_sidecar_set_loop (MusterSidecar *self, gboolean loop)
{
  set_text (self, MAIN, "Loop", loop ? "true" : NULL);
}

GArray *
muster_sidecar_list_cues (MusterSidecar *self)
{
  g_autoptr (GPtrArray) groups = list_groups (self, CUE);
  GArray *cues = muster_cues_new ();

  for (guint i = 0; i < groups->len; i++) {
    const char *group = g_ptr_array_index (groups, i);
    const MusterCue cue = { .agent = g_key_file_get_string (self->keys, group, "Agent", NULL),
                            .state = g_key_file_get_string (self->keys, group, "State", NULL),
                            .level = get_number (self, group, "Level"),
                            .time = get_number (self, group, "Time"),
                            .when_agent =
                              g_key_file_get_string (self->keys, group, "WhenAgent", NULL),
                            .when_node =
                              g_key_file_get_string (self->keys, group, "WhenNode", NULL),
                            .on_departure = has_text (self, group, "WhenEvent", "departure"),
                            .delay = get_number_or (self, group, "Delay", 0) };

    g_array_append_val (cues, cue);
  }
  return cues;
}

void
muster_sidecar_set_cue (MusterSidecar *self, guint position, const MusterCue *cue)
{
  g_autoptr (GPtrArray) groups = list_groups (self, CUE);
  g_autofree char *group = position < groups->len ? g_ptr_array_steal_index (groups, position)
                                                  : name_new_group (self, CUE);

  if (cue == NULL) {
    remove_group (self, group);
    return;
  }
  set_text (self, group, "Agent", cue->agent);
  set_text (self, group, "State", cue->state);
  set_number (self, group, "Level", cue->level);
  set_text (self, group, "WhenAgent", cue->when_agent);
  set_text (self, group, "WhenNode", cue->when_node);
  set_text (self, group, "WhenEvent",
            cue->when_agent != NULL && cue->on_departure ? "departure" : NULL);
  set_number_unless (self, group, "Delay", cue->when_agent != NULL ? cue->delay : 0, 0);
  if (cue->when_agent == NULL)
    set_number (self, group, "Time", cue->time);
  else
    set_text (self, group, "Time", NULL);
}

MusterBackdrop
muster_sidecar_get_backdrop (MusterSidecar *self)
{
  const double scale = get_number (self, BACKDROP, "Scale");
  const double x = get_number (self, BACKDROP, "X"), z = get_number (self, BACKDROP, "Z");
  const double angle = get_number (self, BACKDROP, "Angle");
  const double opacity = get_number (self, BACKDROP, "Opacity");

  return (MusterBackdrop){ .file = g_key_file_get_string (self->keys, BACKDROP, "File", NULL),
                           .scale = scale > 0 ? scale : MUSTER_DEFAULT_BACKDROP.scale,
                           .x = isnan (x) ? 0 : x,
                           .z = isnan (z) ? 0 : z,
                           .angle = isnan (angle) ? 0 : fmod (angle, 360),
                           .opacity =
                             opacity >= 0 ? MIN (opacity, 1) : MUSTER_DEFAULT_BACKDROP.opacity };
}

void
muster_sidecar_set_backdrop (MusterSidecar *self, MusterBackdrop backdrop)
{
  set_text (self, BACKDROP, "File", backdrop.file);
  set_number (self, BACKDROP, "Scale", backdrop.scale);
  set_number (self, BACKDROP, "X", backdrop.x);
  set_number (self, BACKDROP, "Z", backdrop.z);
  set_number_unless (self, BACKDROP, "Angle", backdrop.angle, 0);
  set_number_unless (self, BACKDROP, "Opacity", backdrop.opacity, MUSTER_DEFAULT_BACKDROP.opacity);
}

GStrv
muster_sidecar_list_paths (MusterSidecar *self, MusterPathFlag flag)
{
  return get_names (self, flag_keys[flag]);
}

void
muster_sidecar_flag_path (MusterSidecar *self, const char *path, MusterPathFlag flag,
                          gboolean value)
{
  set_listed (self, flag_keys[flag], path, value);
}

GStrv
muster_sidecar_list_color_order (MusterSidecar *self)
{
  return get_names (self, COLOR_ORDER);
}

void
muster_sidecar_set_color_order (MusterSidecar *self, const GPtrArray *names)
{
  muster_key_text_set_list (self->text, MAIN, COLOR_ORDER, names);
  self->changed = TRUE;
}

GHashTable *
muster_sidecar_list_radii (MusterSidecar *self)
{
  g_autoptr (GPtrArray) groups = list_groups (self, BODY);
  GHashTable *radii = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  /* Backwards, so that the first group of an agent counts, which is the one that is edited. */
  for (guint i = groups->len; i > 0; i--) {
    const char *group = g_ptr_array_index (groups, i - 1);
    char *agent = g_key_file_get_string (self->keys, group, "Agent", NULL);
    const double radius = get_number_or (self, group, "Radius", 0);

    if (agent != NULL)
      g_hash_table_insert (radii, agent, g_memdup2 (&radius, sizeof radius));
  }
  return radii;
}

void
muster_sidecar_set_radius (MusterSidecar *self, const char *agent, double radius)
{
  g_autofree char *known = find_group_of (self, BODY, agent);
  g_autofree char *group = known != NULL ? g_steal_pointer (&known) : name_new_group (self, BODY);

  if (radius == 0) {
    remove_group (self, group);
    return;
  }
  set_text (self, group, "Agent", agent);
  set_number (self, group, "Radius", radius);
}

static void
costume_free (gpointer data)
{
  MusterCostume *costume = data;

  g_free (costume->unit);
  g_free (costume->mesh);
  g_free (costume);
}

GHashTable *
muster_sidecar_list_costumes (MusterSidecar *self)
{
  g_autoptr (GPtrArray) groups = list_groups (self, COSTUME);
  GHashTable *costumes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, costume_free);

  /* Backwards, as for the radii. */
  for (guint i = groups->len; i > 0; i--) {
    const char *group = g_ptr_array_index (groups, i - 1);
    char *agent = g_key_file_get_string (self->keys, group, "Agent", NULL);
    const double scale = get_number (self, group, "Scale"), turn = get_number (self, group, "Turn");
    MusterCostume *costume;

    if (agent == NULL)
      continue;
    costume = g_new (MusterCostume, 1);
    *costume = (MusterCostume){ .unit = g_key_file_get_string (self->keys, group, "Unit", NULL),
                                .mesh = g_key_file_get_string (self->keys, group, "Mesh", NULL),
                                .scale = scale > 0 ? fmin (scale, MUSTER_MAX_MAGNITUDE) : 1,
                                .turn = isnan (turn) ? 0 : fmod (turn, 360) };
    g_hash_table_insert (costumes, agent, costume);
  }
  return costumes;
}

void
muster_sidecar_set_costume (MusterSidecar *self, const char *agent, MusterCostume costume)
{
  g_autofree char *known = find_group_of (self, COSTUME, agent);
  g_autofree char *group =
    known != NULL ? g_steal_pointer (&known) : name_new_group (self, COSTUME);

  if (costume.unit == NULL && costume.mesh == NULL) {
    remove_group (self, group);
    return;
  }
  set_text (self, group, "Agent", agent);
  set_text (self, group, "Unit", costume.unit);
  set_text (self, group, "Mesh", costume.mesh);
  set_number_unless (self, group, "Scale", costume.mesh != NULL ? costume.scale : 1, 1);
  set_number_unless (self, group, "Turn", costume.mesh != NULL ? costume.turn : 0, 0);
}

char *
muster_sidecar_dup_scene (MusterSidecar *self)
{
  return g_key_file_get_string (self->keys, MAIN, SCENE, NULL);
}

void
muster_sidecar_set_scene (MusterSidecar *self, const char *scene)
{
  set_text (self, MAIN, SCENE, scene);
}

GStrv
muster_sidecar_list_mesh_folders (MusterSidecar *self)
{
  return get_names (self, MESH_FOLDERS);
}

void
muster_sidecar_use_mesh_folder (MusterSidecar *self, const char *folder, gboolean is_used)
{
  set_listed (self, MESH_FOLDERS, folder, is_used);
}

static void
rename_path (MusterSidecar *self, const char *key, const char *from, const char *to)
{
  g_auto (GStrv) names = get_names (self, key);
  g_autoptr (GPtrArray) renamed = g_ptr_array_new ();

  if (!g_strv_contains ((const char *const *) names, from))
    return;
  for (char **name = names; *name != NULL; name++)
    g_ptr_array_add (renamed, g_str_equal (*name, from) ? (gpointer) to : *name);
  muster_key_text_set_list (self->text, MAIN, key, renamed);
}

static char *
move_name (const char *name, const char *from, const char *to)
{
  g_autofree char *absolute = g_canonicalize_filename (name, from);

  /* In a file that had a place, an absolute path is the author's own choice. */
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
    set_text (self, group, key, moved);
}

static void
move_mesh_folders (MusterSidecar *self, const char *from, const char *to)
{
  g_auto (GStrv) folders = get_names (self, MESH_FOLDERS);
  g_autoptr (GPtrArray) moved = g_ptr_array_new_with_free_func (g_free);

  for (char **folder = folders; *folder != NULL; folder++)
    g_ptr_array_add (moved, move_name (*folder, from, to));
  muster_key_text_set_list (self->text, MAIN, MESH_FOLDERS, moved);
  self->changed |= moved->len > 0;
}

void
muster_sidecar_rename (MusterSidecar *self, MusterNamed kind, const char *from, const char *to)
{
  g_autofree char *before = muster_key_text_to_string (self->text);
  g_autofree char *after = NULL;

  if (kind == MUSTER_NAMED_PATH) {
    for (MusterPathFlag flag = 0; flag < MUSTER_N_PATH_FLAGS; flag++)
      rename_path (self, flag_keys[flag], from, to);
    rename_path (self, COLOR_ORDER, from, to);
  }
  for (gsize k = 0; k < G_N_ELEMENTS (naming_keys); k++) {
    g_autoptr (GPtrArray) groups = list_groups (self, naming_keys[k].prefix);

    for (guint i = 0; naming_keys[k].kind == kind && i < groups->len; i++)
      muster_key_text_replace_string (self->text, g_ptr_array_index (groups, i), naming_keys[k].key,
                                      from, to);
  }
  after = muster_key_text_to_string (self->text);
  self->changed |= !g_str_equal (before, after);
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
    g_autoptr (GPtrArray) groups = list_groups (self, naming_keys[k].prefix);

    for (guint i = 0; naming_keys[k].kind == kind && i < groups->len; i++) {
      g_autofree char *name =
        g_key_file_get_string (self->keys, g_ptr_array_index (groups, i), naming_keys[k].key, NULL);

      if (name != NULL && g_hash_table_contains (names, name))
        remove_group (self, g_ptr_array_index (groups, i));
    }
  }
}

void
muster_sidecar_move (MusterSidecar *self, const char *from, const char *to)
{
  g_autoptr (GPtrArray) costumes = list_groups (self, COSTUME);

  if (g_strcmp0 (from, to) == 0)
    return;
  move_file (self, BACKDROP, "File", from, to);
  move_file (self, MAIN, SCENE, from, to);
  move_mesh_folders (self, from, to);
  for (guint i = 0; i < costumes->len; i++)
    move_file (self, g_ptr_array_index (costumes, i), "Unit", from, to);
}

char *
muster_sidecar_dup_warning (MusterSidecar *self)
{
  const char *group = muster_key_text_find_repeated_group (self->text);

  if (group == NULL)
    return NULL;
  return g_strdup_printf (
    _ ("The .muster file has [%s] more than once. They count as one, with the last of each value"),
    group);
}
