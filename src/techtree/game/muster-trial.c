/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-trial.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "muster-error.h"
#include "muster-file.h"
#include "muster-folder.h"
#include "muster-plain-map.h"
#include "muster-research.h"
#include "muster-scenario-text.h"

/* This file is written last, so whatever is newer was put there by somebody else. */
#define STAMP_NAME ".written"

struct _MusterTrial {
  MusterEngine engine;
  MusterTreeMirror *mirror;
  GBytes *text, *map;
  char *notes;
};

MusterTrial *
muster_trial_new (const MusterScenario *scenario, GError **error)
{
  g_autoptr (GHashTable) changes = muster_research_list_changes (scenario, error);
  MusterTreeMirror *mirror =
    changes != NULL ? muster_tree_mirror_new (scenario->tree, changes, error) : NULL;
  MusterTrial *self;
  GString *notes;
  char *text;

  if (mirror == NULL)
    return NULL;
  /* GAE lays a tree over the shipped one of its name, whose files would show through. */
  if (scenario->engine != MUSTER_ENGINE_MEGAGLEST)
    muster_tree_mirror_rename (mirror, MUSTER_TRIAL_NAME);
  text = muster_scenario_to_xml (scenario, muster_tree_mirror_get_name (mirror), MUSTER_TRIAL_NAME);
  notes = g_string_new (NULL);
  for (guint i = 0; i < scenario->notes->len; i++)
    g_string_append_printf (notes, "%s%s", i > 0 ? "\n" : "",
                            (const char *) scenario->notes->pdata[i]);
  self = g_new (MusterTrial, 1);
  *self =
    (MusterTrial){ .engine = scenario->engine,
                   .mirror = mirror,
                   .text = g_bytes_new_take (text, strlen (text)),
                   .map = muster_plain_map_encode (scenario->map_side, scenario->players->len),
                   .notes = g_string_free (notes, FALSE) };
  return self;
}

void
muster_trial_free (MusterTrial *self)
{
  muster_tree_mirror_free (self->mirror);
  g_bytes_unref (self->text);
  g_bytes_unref (self->map);
  g_free (self->notes);
  g_free (self);
}

MusterEngine
muster_trial_get_engine (const MusterTrial *self)
{
  return self->engine;
}

const char *
muster_trial_get_notes (const MusterTrial *self)
{
  return self->notes;
}

/* Whether @path, or anything below it, was changed after @time. */
static gboolean
has_changed_since (const char *path, gint64 time)
{
  g_auto (GStrv) names = NULL;
  GStatBuf status;

  if (g_lstat (path, &status) != 0 ||
      status.st_mtim.tv_sec * G_GINT64_CONSTANT (1000000000) + status.st_mtim.tv_nsec > time)
    return TRUE;
  names = S_ISDIR (status.st_mode) ? muster_folder_read (path, NULL) : NULL;
  for (char **name = names; name != NULL && *name != NULL; name++) {
    g_autofree char *child = g_build_filename (path, *name, NULL);

    if (has_changed_since (child, time))
      return TRUE;
  }
  return FALSE;
}

/* Deletes the last trial's folder, or moves it to the trash if anybody has changed files in it. */
static gboolean
remove_last_trial (MusterTransaction *transaction, const char *folder, GError **error)
{
  g_autofree char *stamp_path = g_build_filename (folder, STAMP_NAME, NULL);
  g_autofree char *origin = g_strconcat (folder, "_edited", NULL);
  g_autoptr (GError) cause = NULL;
  MusterStamp stamp;

  if (!g_file_test (folder, G_FILE_TEST_EXISTS))
    muster_transaction_add_parents (transaction, folder);
  else if (muster_file_stamp (stamp_path, &stamp) && !has_changed_since (folder, stamp.modified))
    muster_transaction_remove (transaction, folder);
  else if (muster_file_check_trash (folder, &cause))
    muster_transaction_trash (transaction, folder, origin);
  else
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ (
        "Files in “%s” have changed since the last try, and it cannot go to the trash. Move that folder away, or delete it."),
      folder);
  return TRUE;
}

static void
add_for_megaglest (const MusterTrial *self, MusterTransaction *transaction, const char *folder)
{
  g_autofree char *text_path = g_build_filename (folder, MUSTER_TRIAL_NAME ".xml", NULL);
  g_autofree char *map_path = g_build_filename (folder, MUSTER_TRIAL_NAME ".gbm", NULL);

  muster_transaction_add_file (transaction, text_path, self->text);
  muster_transaction_add_file (transaction, map_path, self->map);
}

static gboolean
save_in (const char *user_folder, const char *inner, GBytes *contents, GError **error)
{
  g_autofree char *given = g_build_filename (user_folder, inner, NULL);
  g_autofree char *path = muster_file_resolve (given);
  g_autoptr (MusterTransaction) transaction = muster_transaction_new ();

  muster_transaction_add_parents (transaction, path);
  muster_transaction_write (transaction, path, contents);
  return muster_transaction_commit (transaction, NULL, NULL, error);
}

/* GAE finds neither a tree nor a map in the scenario's folder. */
static gboolean
save_for_gae (const MusterTrial *self, const char *user_folder, GError **error)
{
  return save_in (user_folder, "maps/" MUSTER_TRIAL_NAME ".gbm", self->map, error) &&
         save_in (user_folder,
                  "gae/scenarios/" MUSTER_TRIAL_CATEGORY "/" MUSTER_TRIAL_NAME "/" MUSTER_TRIAL_NAME
                  ".xml",
                  self->text, error);
}

gboolean
muster_trial_write (const MusterTrial *self, const char *user_folder, MusterMirrorFiles files,
                    GError **error)
{
  const gboolean is_megaglest = self->engine == MUSTER_ENGINE_MEGAGLEST;
  g_autofree char *given = g_build_filename (
    user_folder,
    is_megaglest ? "scenarios/" MUSTER_TRIAL_NAME : "addons/" MUSTER_TRIAL_NAME "/techs", NULL);
  g_autofree char *folder = muster_file_resolve (given);
  g_autofree char *stamp_path = g_build_filename (folder, STAMP_NAME, NULL);
  g_autoptr (MusterTransaction) transaction = muster_transaction_new ();
  g_autoptr (GBytes) nothing = g_bytes_new (NULL, 0);

  if (muster_tree_mirror_is_read_from (self->mirror, given, folder))
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ (
        "This tree is the copy in “%s”, which each try replaces. Open the original tree, or move this one out of that folder."),
      given);
  if (!remove_last_trial (transaction, folder, error))
    return FALSE;
  muster_transaction_add_folder (transaction, folder);
  muster_tree_mirror_write (self->mirror, transaction, folder, files);
  if (is_megaglest)
    add_for_megaglest (self, transaction, folder);
  muster_transaction_add_file (transaction, stamp_path, nothing);
  return muster_transaction_commit (transaction, NULL, NULL, error) &&
         (is_megaglest || save_for_gae (self, user_folder, error));
}
