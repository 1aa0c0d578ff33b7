/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-sidecar-private.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "muster-error.h"
#include "muster-portal.h"
#include "muster-value.h"

const char *const muster_sidecar_flag_keys[] = {
  [MUSTER_PATH_HIDDEN] = "HiddenPaths",
  [MUSTER_PATH_LOCKED] = "LockedPaths",
  [MUSTER_PATH_LOOPS] = "LoopingPaths",
  [MUSTER_PATH_FLIES] = "FlyingPaths",
};

static const char *const walker_keys[MUSTER_N_WALKER_FIGURES] = { "Height", "Radius", "Step",
                                                                  "Slope" };

static gboolean
check_cues (MusterSidecar *self, GError **error)
{
  g_autoptr (GArray) cues = muster_sidecar_list_cues (self);

  for (guint i = 0; i < cues->len; i++) {
    const MusterCue *cue = &g_array_index (cues, MusterCue, i);

    if (cue->agent == NULL || cue->state == NULL || isnan (cue->level) || !(cue->delay >= 0) ||
        (muster_cue_has_trigger (cue) ? cue->when_node == NULL : !(cue->time >= 0)))
      return muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It is damaged: a cue is incomplete"));
  }
  return TRUE;
}

static gboolean
check_radii (MusterSidecar *self, GError **error)
{
  g_autoptr (GPtrArray) groups = muster_sidecar_list_groups (self, BODY);

  for (guint i = 0; i < groups->len; i++) {
    const char *group = g_ptr_array_index (groups, i);

    if (!(muster_sidecar_get_number_or (self, group, "Radius", 0) >= 0))
      return muster_fail (error, MUSTER_ERROR_CORRUPT,
                          _ ("It is damaged: the radius in [%s] is not a number of 0 or more"),
                          group);
  }
  return TRUE;
}

static gboolean
check_walkers (MusterSidecar *self, GError **error)
{
  g_autoptr (GPtrArray) groups = muster_sidecar_list_groups (self, WALKER);

  for (guint i = 0; i < groups->len; i++) {
    const char *group = g_ptr_array_index (groups, i);

    for (MusterWalkerFigure figure = 0; figure < MUSTER_N_WALKER_FIGURES; figure++) {
      if (g_key_file_has_key (self->keys, group, walker_keys[figure], NULL) &&
          !muster_walker_figure_check (
            figure, muster_sidecar_get_number (self, group, walker_keys[figure]), error)) {
        g_prefix_error (error, _ ("It is damaged at %s in [%s]: "), walker_keys[figure], group);
        return FALSE;
      }
    }
  }
  return TRUE;
}

static gboolean
check_origin (MusterSidecar *self, GError **error)
{
  const MusterOrigin origin = muster_sidecar_get_origin (self);
  g_auto (GStrv) keys = g_key_file_get_keys (self->keys, ORIGIN, NULL, NULL);

  if (keys == NULL || keys[0] == NULL ||
      (isnan (origin.x) == isnan (origin.z) &&
       isnan (origin.latitude) == isnan (origin.longitude) &&
       !(isnan (origin.x) && isnan (origin.latitude))))
    return TRUE;
  return muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It is damaged: the origin is incomplete"));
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

  self->text = muster_key_text_parse (text[0] != '\0' ? text : "[" MAIN "]\nVersion=1\n", &cause);
  if (self->text != NULL) {
    self->keys = muster_key_text_get_keys (self->text);
    version = g_key_file_get_integer (self->keys, MAIN, "Version", &cause);
  }
  if (version >= 1 && version <= MUSTER_SIDECAR_VERSION &&
      g_key_file_has_key (self->keys, MAIN, "Loop", NULL))
    g_key_file_get_boolean (self->keys, MAIN, "Loop", &cause);
  if (cause != NULL)
    muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It is damaged: %s"), cause->message);
  else if (version > MUSTER_SIDECAR_VERSION)
    muster_fail (error, MUSTER_ERROR_NEWER_VERSION,
                 _ ("It is from a newer version of Muster (format %d)"), version);
  else if (check_cues (self, error) && check_radii (self, error) && check_walkers (self, error) &&
           check_origin (self, error))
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
  muster_sidecar_set_text (self, MAIN, "Loop", loop ? "true" : NULL);
}

GArray *
muster_sidecar_list_cues (MusterSidecar *self)
{
  g_autoptr (GPtrArray) groups = muster_sidecar_list_groups (self, CUE);
  GArray *cues = muster_cues_new ();

  for (guint i = 0; i < groups->len; i++) {
    const char *group = g_ptr_array_index (groups, i);
    const MusterCue cue = {
      .agent = g_key_file_get_string (self->keys, group, "Agent", NULL),
      .state = g_key_file_get_string (self->keys, group, "State", NULL),
      .level = muster_sidecar_get_number (self, group, "Level"),
      .time = muster_sidecar_get_number (self, group, "Time"),
      .when_agent = g_key_file_get_string (self->keys, group, "WhenAgent", NULL),
      .when_path = g_key_file_get_string (self->keys, group, "WhenPath", NULL),
      .when_node = g_key_file_get_string (self->keys, group, "WhenNode", NULL),
      .on_departure = muster_sidecar_has_text (self, group, "WhenEvent", "departure"),
      .delay = muster_sidecar_get_number_or (self, group, "Delay", 0)
    };

    g_array_append_val (cues, cue);
  }
  return cues;
}

void
muster_sidecar_set_cue (MusterSidecar *self, guint position, const MusterCue *cue)
{
  g_autoptr (GPtrArray) groups = muster_sidecar_list_groups (self, CUE);
  g_autofree char *group = position < groups->len ? g_ptr_array_steal_index (groups, position)
                                                  : muster_sidecar_name_new_group (self, CUE);

  if (cue == NULL) {
    muster_sidecar_remove_group (self, group);
    return;
  }
  muster_sidecar_set_text (self, group, "Agent", cue->agent);
  muster_sidecar_set_text (self, group, "State", cue->state);
  muster_sidecar_set_number (self, group, "Level", cue->level);
  muster_sidecar_set_text (self, group, "WhenAgent", cue->when_agent);
  if (cue->when_path != NULL)
    muster_sidecar_raise_version (self);
  muster_sidecar_set_text (self, group, "WhenPath", cue->when_path);
  muster_sidecar_set_text (self, group, "WhenNode", cue->when_node);
  muster_sidecar_set_text (self, group, "WhenEvent",
                           muster_cue_has_trigger (cue) && cue->on_departure ? "departure" : NULL);
  muster_sidecar_set_number_unless (self, group, "Delay",
                                    muster_cue_has_trigger (cue) ? cue->delay : 0, 0);
  if (!muster_cue_has_trigger (cue))
    muster_sidecar_set_number (self, group, "Time", cue->time);
  else
    muster_sidecar_set_text (self, group, "Time", NULL);
}

MusterBackdrop
muster_sidecar_get_backdrop (MusterSidecar *self)
{
  const double scale = muster_sidecar_get_number (self, BACKDROP, "Scale");
  const double x = muster_sidecar_get_number (self, BACKDROP, "X"),
               z = muster_sidecar_get_number (self, BACKDROP, "Z");
  const double angle = muster_sidecar_get_number (self, BACKDROP, "Angle");
  const double opacity = muster_sidecar_get_number (self, BACKDROP, "Opacity");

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
  muster_sidecar_set_text (self, BACKDROP, "File", backdrop.file);
  muster_sidecar_set_number (self, BACKDROP, "Scale", backdrop.scale);
  muster_sidecar_set_number (self, BACKDROP, "X", backdrop.x);
  muster_sidecar_set_number (self, BACKDROP, "Z", backdrop.z);
  muster_sidecar_set_number_unless (self, BACKDROP, "Angle", backdrop.angle, 0);
  muster_sidecar_set_number_unless (self, BACKDROP, "Opacity", backdrop.opacity,
                                    MUSTER_DEFAULT_BACKDROP.opacity);
}

GStrv
muster_sidecar_list_paths (MusterSidecar *self, MusterPathFlag flag)
{
  return muster_sidecar_get_names (self, muster_sidecar_flag_keys[flag]);
}

void
muster_sidecar_flag_path (MusterSidecar *self, const char *path, MusterPathFlag flag,
                          gboolean value)
{
  if (flag == MUSTER_PATH_FLIES && value)
    muster_sidecar_raise_version (self);
  muster_sidecar_set_listed (self, muster_sidecar_flag_keys[flag], path, value);
}

GStrv
muster_sidecar_list_color_order (MusterSidecar *self)
{
  return muster_sidecar_get_names (self, COLOR_ORDER);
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
  g_autoptr (GPtrArray) groups = muster_sidecar_list_groups (self, BODY);
  GHashTable *radii = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  /* Going backwards lets an agent's first group win, which is the group that the setter edits. */
  for (guint i = groups->len; i > 0; i--) {
    const char *group = g_ptr_array_index (groups, i - 1);
    char *agent = g_key_file_get_string (self->keys, group, "Agent", NULL);
    const double radius = muster_sidecar_get_number_or (self, group, "Radius", 0);

    if (agent != NULL)
      g_hash_table_insert (radii, agent, g_memdup2 (&radius, sizeof radius));
  }
  return radii;
}

void
muster_sidecar_set_radius (MusterSidecar *self, const char *agent, double radius)
{
  g_autofree char *known = muster_sidecar_find_group_of (self, BODY, "Agent", agent);
  g_autofree char *group =
    known != NULL ? g_steal_pointer (&known) : muster_sidecar_name_new_group (self, BODY);

  if (radius == 0) {
    muster_sidecar_remove_group (self, group);
    return;
  }
  muster_sidecar_set_text (self, group, "Agent", agent);
  muster_sidecar_set_number (self, group, "Radius", radius);
}

GHashTable *
muster_sidecar_list_walkers (MusterSidecar *self)
{
  g_autoptr (GPtrArray) groups = muster_sidecar_list_groups (self, WALKER);
  GHashTable *walkers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  /* Going backwards lets a path's first group win, which is the group that the setter edits. */
  for (guint i = groups->len; i > 0; i--) {
    const char *group = g_ptr_array_index (groups, i - 1);
    char *path = g_key_file_get_string (self->keys, group, "Path", NULL);
    MusterWalker walker;

    for (MusterWalkerFigure figure = 0; figure < MUSTER_N_WALKER_FIGURES; figure++)
      *muster_walker_find_figure (&walker, figure) =
        muster_sidecar_get_number (self, group, walker_keys[figure]);
    if (path != NULL)
      g_hash_table_insert (walkers, path, g_memdup2 (&walker, sizeof walker));
  }
  return walkers;
}

void
muster_sidecar_set_walker_figure (MusterSidecar *self, const char *path, MusterWalkerFigure figure,
                                  double value)
{
  g_autofree char *known = muster_sidecar_find_group_of (self, WALKER, "Path", path);
  g_autofree char *group =
    known != NULL ? g_steal_pointer (&known) : muster_sidecar_name_new_group (self, WALKER);
  gsize n_keys = 0;

  if (isnan (value)) {
    muster_sidecar_set_text (self, group, walker_keys[figure], NULL);
    g_strfreev (g_key_file_get_keys (self->keys, group, &n_keys, NULL));
    if (n_keys == 1)
      muster_sidecar_remove_group (self, group);
    return;
  }
  muster_sidecar_raise_version (self);
  muster_sidecar_set_text (self, group, "Path", path);
  muster_sidecar_set_number (self, group, walker_keys[figure], value);
}

MusterOrigin
muster_sidecar_get_origin (MusterSidecar *self)
{
  return (MusterOrigin){ .x = muster_sidecar_get_number (self, ORIGIN, "X"),
                         .z = muster_sidecar_get_number (self, ORIGIN, "Z"),
                         .latitude = muster_sidecar_get_number (self, ORIGIN, "Latitude"),
                         .longitude = muster_sidecar_get_number (self, ORIGIN, "Longitude") };
}

void
muster_sidecar_set_origin (MusterSidecar *self, MusterOrigin origin)
{
  const char *const keys[] = { "X", "Z", "Latitude", "Longitude" };
  const double values[] = { origin.x, origin.z, origin.latitude, origin.longitude };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++) {
    if (isnan (values[i]))
      continue;
    muster_sidecar_raise_version (self);
    muster_sidecar_set_number (self, ORIGIN, keys[i], values[i]);
  }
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
  g_autoptr (GPtrArray) groups = muster_sidecar_list_groups (self, COSTUME);
  GHashTable *costumes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, costume_free);

  /* Going backwards lets an agent's first group win, which is the group that the setter edits. */
  for (guint i = groups->len; i > 0; i--) {
    const char *group = g_ptr_array_index (groups, i - 1);
    char *agent = g_key_file_get_string (self->keys, group, "Agent", NULL);
    const double scale = muster_sidecar_get_number (self, group, "Scale"),
                 turn = muster_sidecar_get_number (self, group, "Turn");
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
  g_autofree char *known = muster_sidecar_find_group_of (self, COSTUME, "Agent", agent);
  g_autofree char *group =
    known != NULL ? g_steal_pointer (&known) : muster_sidecar_name_new_group (self, COSTUME);

  if (costume.unit == NULL && costume.mesh == NULL) {
    muster_sidecar_remove_group (self, group);
    return;
  }
  muster_sidecar_set_text (self, group, "Agent", agent);
  muster_sidecar_set_text (self, group, "Unit", costume.unit);
  muster_sidecar_set_text (self, group, "Mesh", costume.mesh);
  muster_sidecar_set_number_unless (self, group, "Scale", costume.mesh != NULL ? costume.scale : 1,
                                    1);
  muster_sidecar_set_number_unless (self, group, "Turn", costume.mesh != NULL ? costume.turn : 0,
                                    0);
}

char *
muster_sidecar_dup_scene (MusterSidecar *self)
{
  return g_key_file_get_string (self->keys, MAIN, SCENE, NULL);
}

void
muster_sidecar_set_scene (MusterSidecar *self, const char *scene)
{
  muster_sidecar_set_text (self, MAIN, SCENE, scene);
}

GStrv
muster_sidecar_list_mesh_folders (MusterSidecar *self)
{
  return muster_sidecar_get_names (self, MESH_FOLDERS);
}

void
muster_sidecar_use_mesh_folder (MusterSidecar *self, const char *folder, gboolean is_used)
{
  muster_sidecar_set_listed (self, MESH_FOLDERS, folder, is_used);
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
