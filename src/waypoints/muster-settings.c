/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-settings.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "muster-error.h"
#include "muster-portal.h"
#include "muster-value.h"

#define MAIN "Muster"
#define BACKDROP "Backdrop"
#define CUE "Cue "
#define COSTUME "Costume "

struct _MusterSettings {
  GKeyFile *keys;
  gboolean changed;
};

static const char *const flag_keys[] = { "HiddenPaths", "LockedPaths" };

static double
get_number (MusterSettings *self, const char *group, const char *key)
{
  g_autofree char *text = g_key_file_get_value (self->keys, group, key, NULL);
  double value;

  return text != NULL && text[0] != '\0' && muster_parse_float (g_strstrip (text), &value) &&
             isfinite (value)
           ? value
           : NAN;
}

/* A NULL @value removes the key. */
static void
set_text (MusterSettings *self, const char *group, const char *key, const char *value)
{
  g_autofree char *old = g_key_file_get_string (self->keys, group, key, NULL);
  g_autofree char *stored = NULL;

  if (g_strcmp0 (old, value) == 0)
    return;
  self->changed = TRUE;
  if (value == NULL) {
    g_key_file_remove_key (self->keys, group, key, NULL);
    return;
  }
  g_key_file_set_string (self->keys, group, key, value);
  /* Reading drops the blanks at the end of a line, so a name's own is spelt out. */
  stored = g_key_file_get_value (self->keys, group, key, NULL);
  if (g_str_has_suffix (stored, " ")) {
    g_autofree char *escaped = g_strdup_printf ("%.*s\\s", (int) strlen (stored) - 1, stored);

    g_key_file_set_value (self->keys, group, key, escaped);
  }
}

static void
set_number (MusterSettings *self, const char *group, const char *key, double value)
{
  g_autofree char *text = muster_format_decimal (value, 9);
  char exact[G_ASCII_DTOSTR_BUF_SIZE];

  /* A level must come back as the very same number. */
  set_text (self, group, key,
            g_ascii_strtod (text, NULL) == value ? text
                                                 : g_ascii_dtostr (exact, sizeof exact, value));
}

static gboolean
has_text (MusterSettings *self, const char *group, const char *key, const char *value)
{
  g_autofree char *text = g_key_file_get_string (self->keys, group, key, NULL);

  return g_strcmp0 (text, value) == 0;
}

static GPtrArray *
list_groups (MusterSettings *self, const char *prefix)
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
name_new_group (MusterSettings *self, const char *prefix)
{
  for (guint number = 1;; number++) {
    g_autofree char *group = g_strdup_printf ("%s%u", prefix, number);

    if (!g_key_file_has_group (self->keys, group))
      return g_steal_pointer (&group);
  }
}

static void
remove_group (MusterSettings *self, const char *group)
{
  self->changed |= g_key_file_remove_group (self->keys, group, NULL);
}

static char *
find_costume (MusterSettings *self, const char *agent)
{
  g_autoptr (GPtrArray) groups = list_groups (self, COSTUME);

  for (guint i = 0; i < groups->len; i++) {
    if (has_text (self, g_ptr_array_index (groups, i), "Agent", agent))
      return g_ptr_array_steal_index (groups, i);
  }
  return NULL;
}

static gboolean
check_cues (MusterSettings *self, GError **error)
{
  g_autoptr (GArray) cues = muster_settings_list_cues (self);

  for (guint i = 0; i < cues->len; i++) {
    const MusterCue *cue = &g_array_index (cues, MusterCue, i);

    if (cue->agent == NULL || cue->state == NULL || isnan (cue->level) ||
        (cue->when_agent != NULL ? cue->when_node == NULL : !(cue->time >= 0)))
      return muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It is damaged: a cue is incomplete"));
  }
  return TRUE;
}

char *
muster_settings_dup_path (const char *waypoint_path)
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

MusterSettings *
muster_settings_parse (const char *text, GError **error)
{
  g_autoptr (MusterSettings) self = g_new0 (MusterSettings, 1);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GRegex) line_end = g_regex_new ("[ \\t]*(\\r\\n?|\\n|\\z)", 0, 0, NULL);
  g_autofree char *plain =
    g_regex_replace_literal (line_end, text, -1, 0, "\n", G_REGEX_MATCH_NOTEMPTY, NULL);
  int version;

  self->keys = g_key_file_new ();
  if (text[0] == '\0')
    g_key_file_set_integer (self->keys, MAIN, "Version", MUSTER_SETTINGS_VERSION);
  else
    g_key_file_load_from_data (self->keys, plain, (gsize) -1,
                               G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS, &cause);
  version = cause == NULL ? g_key_file_get_integer (self->keys, MAIN, "Version", &cause) : 0;
  if (version == MUSTER_SETTINGS_VERSION && g_key_file_has_key (self->keys, MAIN, "Loop", NULL))
    g_key_file_get_boolean (self->keys, MAIN, "Loop", &cause);
  if (cause != NULL)
    muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It is damaged: %s"), cause->message);
  else if (version > MUSTER_SETTINGS_VERSION)
    muster_fail (error, MUSTER_ERROR_NEWER_VERSION,
                 _ ("It is from a newer version of Muster (format %d)"), version);
  else if (check_cues (self, error))
    return g_steal_pointer (&self);
  return NULL;
}

void
muster_settings_free (MusterSettings *self)
{
  g_key_file_unref (self->keys);
  g_free (self);
}

void
muster_settings_commit (MusterSettings *self, MusterDocument *document)
{
  g_autofree char *text = self->changed ? g_key_file_to_data (self->keys, NULL, NULL) : NULL;

  if (text != NULL)
    muster_document_set_text (document, text);
}

gboolean
muster_settings_get_loop (MusterSettings *self)
{
  return g_key_file_get_boolean (self->keys, MAIN, "Loop", NULL);
}

void
muster_settings_set_loop (MusterSettings *self, gboolean loop)
{
  set_text (self, MAIN, "Loop", loop ? "true" : NULL);
}

GArray *
muster_settings_list_cues (MusterSettings *self)
{
  g_autoptr (GPtrArray) groups = list_groups (self, CUE);
  GArray *cues = muster_cues_new ();

  for (guint i = 0; i < groups->len; i++) {
    const char *group = g_ptr_array_index (groups, i);
    const MusterCue cue = { g_key_file_get_string (self->keys, group, "Agent", NULL),
                            g_key_file_get_string (self->keys, group, "State", NULL),
                            get_number (self, group, "Level"),
                            get_number (self, group, "Time"),
                            g_key_file_get_string (self->keys, group, "WhenAgent", NULL),
                            g_key_file_get_string (self->keys, group, "WhenNode", NULL) };

    g_array_append_val (cues, cue);
  }
  return cues;
}

void
muster_settings_set_cue (MusterSettings *self, guint position, const MusterCue *cue)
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
  if (cue->when_agent == NULL)
    set_number (self, group, "Time", cue->time);
  else
    set_text (self, group, "Time", NULL);
}

MusterBackdrop
muster_settings_get_backdrop (MusterSettings *self)
{
  const double scale = get_number (self, BACKDROP, "Scale"), x = get_number (self, BACKDROP, "X"),
               z = get_number (self, BACKDROP, "Z");

  return (MusterBackdrop){ g_key_file_get_string (self->keys, BACKDROP, "File", NULL),
                           scale > 0 ? scale : 0.1, isnan (x) ? 0 : x, isnan (z) ? 0 : z };
}

void
muster_settings_set_backdrop (MusterSettings *self, MusterBackdrop backdrop)
{
  set_text (self, BACKDROP, "File", backdrop.file);
  set_number (self, BACKDROP, "Scale", backdrop.scale);
  set_number (self, BACKDROP, "X", backdrop.x);
  set_number (self, BACKDROP, "Z", backdrop.z);
}

GStrv
muster_settings_list_paths (MusterSettings *self, MusterPathFlag flag)
{
  GStrv names = g_key_file_get_string_list (self->keys, MAIN, flag_keys[flag], NULL, NULL);

  return names != NULL ? names : g_new0 (char *, 1);
}

void
muster_settings_flag_path (MusterSettings *self, const char *path, MusterPathFlag flag,
                           gboolean value)
{
  g_auto (GStrv) names = muster_settings_list_paths (self, flag);
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();

  if (g_strv_contains ((const char *const *) names, path) == !!value)
    return;
  for (char **name = names; *name != NULL; name++) {
    if (!g_str_equal (*name, path))
      g_ptr_array_add (kept, *name);
  }
  if (value)
    g_ptr_array_add (kept, (gpointer) path);
  if (kept->len > 0)
    g_key_file_set_string_list (self->keys, MAIN, flag_keys[flag],
                                (const char *const *) kept->pdata, kept->len);
  else
    g_key_file_remove_key (self->keys, MAIN, flag_keys[flag], NULL);
  self->changed = TRUE;
}

char *
muster_settings_dup_costume (MusterSettings *self, const char *agent)
{
  g_autofree char *group = find_costume (self, agent);

  return group != NULL ? g_key_file_get_string (self->keys, group, "Unit", NULL) : NULL;
}

void
muster_settings_set_costume (MusterSettings *self, const char *agent, const char *unit_path)
{
  g_autofree char *known = find_costume (self, agent);
  g_autofree char *group =
    known != NULL ? g_steal_pointer (&known) : name_new_group (self, COSTUME);

  if (unit_path == NULL) {
    remove_group (self, group);
    return;
  }
  set_text (self, group, "Agent", agent);
  set_text (self, group, "Unit", unit_path);
}

static void
follow_key (MusterSettings *self, const char *prefix, const char *key, const char *from,
            const char *to)
{
  g_autoptr (GPtrArray) groups = list_groups (self, prefix);

  for (guint i = 0; i < groups->len; i++) {
    if (!has_text (self, g_ptr_array_index (groups, i), key, from))
      continue;
    if (to != NULL)
      set_text (self, g_ptr_array_index (groups, i), key, to);
    else
      remove_group (self, g_ptr_array_index (groups, i));
  }
}

void
muster_settings_follow (MusterSettings *self, const char *kind, const char *from, const char *to)
{
  if (g_str_equal (kind, "node")) {
    follow_key (self, CUE, "WhenNode", from, to);
  } else if (g_str_equal (kind, "agent")) {
    follow_key (self, CUE, "Agent", from, to);
    follow_key (self, CUE, "WhenAgent", from, to);
    follow_key (self, COSTUME, "Agent", from, to);
  }
  for (MusterPathFlag flag = 0; flag <= MUSTER_PATH_LOCKED && g_str_equal (kind, "path"); flag++) {
    g_auto (GStrv) names = muster_settings_list_paths (self, flag);

    if (!g_strv_contains ((const char *const *) names, from))
      continue;
    muster_settings_flag_path (self, from, flag, FALSE);
    if (to != NULL)
      muster_settings_flag_path (self, to, flag, TRUE);
  }
}
