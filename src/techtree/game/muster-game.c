/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-game.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "muster-error.h"
#include "muster-file.h"
#include "muster-portal.h"
#include "muster-tree-locate.h"

#define ERROR_MARK "*ERROR*"
#define MAX_COMPLAINT_LENGTH 1500
#define POLL_MS 500
#define GAE_ERROR_LOG "glestadv-error.log"

/* What differs between the engines' programs. */
typedef struct {
  const char *label, *program;
  const char *user_folder; /* in the game's home */
  const char *settings_name, *settings;
} Program;

static const Program megaglest = {
  .label = "MegaGlest",
  .program = "megaglest",
  .user_folder = ".megaglest",
  .settings_name = "glestuser.ini",
  .settings = "Windowed=true\nScreenWidth=1280\nScreenHeight=720\n",
};

/* GAE's master branch does not build its default mouse cursor. */
static const Program gae = {
  .label = "GAE",
  .program = "glestadv",
  .user_folder = ".glestadv",
  .settings_name = "glestadv.ini",
  .settings = "DisplayWindowed=true\nDisplayWidth=1280\nDisplayHeight=720\n"
              "RenderMouseCursorType=CodeMouseCursor\n",
};

typedef struct {
  MusterTrial *trial;
  const Program *kind;
  char *program; /* NULL if the user has to start the game */
  char *user_folder;
} Launch;

struct _MusterGame {
  GObject parent_instance;

  GSubprocess *process; /* nullable */
  char *home, *log;
  char *error_log; /* NULL unless the game is GAE */
  gboolean is_writing;
  Launch *next; /* nullable: it waits for the one that is being written */
  guint poll_source;
};

G_DEFINE_FINAL_TYPE (MusterGame, muster_game, G_TYPE_OBJECT)

static guint started_signal, written_signal, failed_signal;

static void
launch_free (gpointer data)
{
  Launch *self = data;

  muster_trial_free (self->trial);
  g_free (self->program);
  g_free (self->user_folder);
  g_free (self);
}

/* On a computer without sound the game reports errors of its sound system, and plays on. */
static gboolean
is_about_sound_device (const char *report)
{
  static const char *const signs[] = { "audio device", "audio context", "openal", "sound player" };
  g_autofree char *lower = g_ascii_strdown (report, -1);

  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++) {
    if (strstr (lower, signs[i]) != NULL)
      return TRUE;
  }
  return FALSE;
}

/* Returns: (transfer none) (nullable): the first error report in @output that is not about sound. A
 * report runs from one ERROR_MARK to the next. */
static const char *
find_first_error (const char *output)
{
  for (const char *start = strstr (output, ERROR_MARK), *next; start != NULL; start = next) {
    g_autofree char *report = NULL;

    next = strstr (start + 1, ERROR_MARK);
    report = next != NULL ? g_strndup (start, (gsize) (next - start)) : g_strdup (start);
    if (!is_about_sound_device (report))
      return start;
  }
  return NULL;
}

/* GAE also logs faults that it plays on with, so its log counts only once it has given up.
 * Returns: (transfer full) (nullable): @output from GAE's refusal on, and then its reasons. */
static char *
dup_refusal (MusterGame *self, const char *output)
{
  const char *start = strstr (output, "The techtree could not be loaded");
  g_autofree char *reasons = NULL;

  if (start == NULL)
    start = strstr (output, "Error trying to load scenario");
  if (start == NULL)
    return NULL;
  g_file_get_contents (self->error_log, &reasons, NULL, NULL);
  return g_strconcat (start, "\n", reasons, NULL);
}

/* Returns: (transfer full) (nullable): the game's output from its first error on, or the end of the
 * output if the game failed without reporting an error. */
static char *
dup_complaint (MusterGame *self)
{
  g_autofree char *output = NULL;
  g_autofree char *refusal = NULL;
  const char *start;

  if (!g_file_get_contents (self->log, &output, NULL, NULL))
    return NULL;
  refusal = self->error_log != NULL ? dup_refusal (self, output) : NULL;
  start = refusal != NULL ? refusal : find_first_error (output);
  if (start == NULL && g_subprocess_get_identifier (self->process) == NULL &&
      !g_subprocess_get_successful (self->process))
    start = output[0] != '\0' ? output + MAX ((gssize) strlen (output) - MAX_COMPLAINT_LENGTH, 0)
                              : _ ("It ended with a failure, and said nothing");
  return start != NULL ? g_strstrip (g_utf8_make_valid (
                           start, (gssize) MIN (strlen (start), MAX_COMPLAINT_LENGTH)))
                       : NULL;
}

/* The log is polled because a game that rejects the tree does not exit, but shows a message box. */
static gboolean
poll_game (gpointer data)
{
  MusterGame *self = data;
  const gboolean has_ended = g_subprocess_get_identifier (self->process) == NULL;
  g_autofree char *complaint = dup_complaint (self);

  if (complaint == NULL && !has_ended)
    return G_SOURCE_CONTINUE;
  self->poll_source = 0;
  if (complaint != NULL)
    g_signal_emit (self, failed_signal, 0, complaint);
  return G_SOURCE_REMOVE;
}

/* The game runs under stdbuf, as it would otherwise buffer its output until it exits. */
static gboolean
start (MusterGame *self, const Launch *launch, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
    g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_autofree char *authority = g_build_filename (g_get_home_dir (), ".Xauthority", NULL);
  g_autofree char *config_folder = g_strconcat (launch->user_folder, "/", NULL);

  /* The display and the sound server look for their keys in the real home. */
  g_subprocess_launcher_setenv (launcher, "XAUTHORITY", authority, FALSE);
  g_subprocess_launcher_setenv (launcher, "XDG_CONFIG_HOME", g_get_user_config_dir (), TRUE);
  g_subprocess_launcher_setenv (launcher, "HOME", self->home, TRUE);
  g_subprocess_launcher_unsetenv (launcher, "GLESTHOME");
  g_subprocess_launcher_set_cwd (launcher, self->home);
  g_subprocess_launcher_set_stdout_file_path (launcher, self->log);
  g_unlink (self->log);
  g_clear_pointer (&self->error_log, g_free);
  if (launch->kind == &gae) {
    self->error_log = g_build_filename (launch->user_folder, GAE_ERROR_LOG, NULL);
    g_unlink (self->error_log);
    self->process = g_subprocess_launcher_spawn (launcher, error, "stdbuf", "-oL", launch->program,
                                                 "-configdir", config_folder, "-scenario",
                                                 MUSTER_TRIAL_CATEGORY, MUSTER_TRIAL_NAME, NULL);
  } else {
    self->process = g_subprocess_launcher_spawn (launcher, error, "stdbuf", "-oL", launch->program,
                                                 "--load-scenario=" MUSTER_TRIAL_NAME, NULL);
  }
  if (self->process != NULL)
    self->poll_source = g_timeout_add (POLL_MS, poll_game, self);
  return self->process != NULL;
}

static void
write_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Launch *launch = data;
  g_autofree char *settings =
    g_build_filename (launch->user_folder, launch->kind->settings_name, NULL);
  GError *error = NULL;

  if (muster_trial_write (launch->trial, launch->user_folder,
                          launch->program != NULL ? MUSTER_MIRROR_LINKED : MUSTER_MIRROR_COPIED,
                          &error) &&
      (launch->program == NULL || g_file_test (settings, G_FILE_TEST_EXISTS) ||
       g_file_set_contents (settings, launch->kind->settings, -1, &error)))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void write_next (MusterGame *self);

static void
on_written (GObject *source, GAsyncResult *result, gpointer data)
{
  MusterGame *self = MUSTER_GAME (source);
  const Launch *launch = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  self->is_writing = FALSE;
  if (self->next != NULL)
    write_next (self);
  else if (!g_task_propagate_boolean (G_TASK (result), &error) ||
           (launch->program != NULL && !start (self, launch, &error)))
    g_signal_emit (self, failed_signal, 0, error->message);
  else if (launch->program != NULL)
    g_signal_emit (self, started_signal, 0, launch->kind->label,
                   muster_trial_get_notes (launch->trial));
  else
    g_signal_emit (self, written_signal, 0, launch->user_folder,
                   muster_trial_get_notes (launch->trial));
}

static void
write_next (MusterGame *self)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_written, NULL);

  self->is_writing = TRUE;
  g_task_set_task_data (task, g_steal_pointer (&self->next), launch_free);
  g_task_run_in_thread (task, write_in_thread);
}

static void
muster_game_finalize (GObject *object)
{
  MusterGame *self = MUSTER_GAME (object);

  g_clear_handle_id (&self->poll_source, g_source_remove);
  g_clear_object (&self->process);
  g_free (self->home);
  g_free (self->log);
  g_free (self->error_log);
  G_OBJECT_CLASS (muster_game_parent_class)->finalize (object);
}

static void
muster_game_class_init (MusterGameClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_game_finalize;
  started_signal = g_signal_new ("started", MUSTER_TYPE_GAME, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
  written_signal = g_signal_new ("written", MUSTER_TYPE_GAME, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
  failed_signal = g_signal_new ("failed", MUSTER_TYPE_GAME, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
muster_game_init (MusterGame *self)
{
  self->home = g_build_filename (g_get_user_cache_dir (), "muster", "game", NULL);
  self->log = g_build_filename (self->home, "output.txt", NULL);
}

MusterGame *
muster_game_new (void)
{
  return g_object_new (MUSTER_TYPE_GAME, NULL);
}

/* Debian and its derivatives install games into PREFIX/games, which is not on every PATH. */
static char *
find_program (const char *name)
{
  char *program = g_find_program_in_path (name);

  for (const char *const *data = g_get_system_data_dirs (); program == NULL && *data != NULL;
       data++) {
    g_autofree char *games = g_canonicalize_filename ("../games", *data);
    g_autofree char *candidate = g_build_filename (games, name, NULL);

    program = g_find_program_in_path (candidate);
  }
  return program;
}

/* A Flatpak can start no other program, and the game's own Flatpak sees only its own folder. */
static gboolean
choose_place (MusterGame *self, Launch *launch, GError **error)
{
  launch->program = muster_is_sandboxed () ? NULL : find_program (launch->kind->program);
  if (launch->program == NULL && launch->kind == &gae)
    return muster_fail (
      error, MUSTER_ERROR_REFUSED, "%s",
      muster_is_sandboxed ()
        ? _ ("This tree is for GAE, which Muster cannot start from a Flatpak.")
        : _ ("This tree is for GAE, whose program “glestadv” was not found on the PATH."));
  launch->user_folder = launch->program != NULL
                          ? g_build_filename (self->home, launch->kind->user_folder, NULL)
                          : muster_tree_dup_user_folder (error);
  if (launch->user_folder == NULL)
    return FALSE;
  return launch->program != NULL || muster_is_sandboxed () ||
         strstr (launch->user_folder, "org.megaglest.MegaGlest") != NULL ||
         muster_fail (
           error, MUSTER_ERROR_REFUSED,
           _ (
             "MegaGlest was not found. Install your distribution’s package “megaglest”, or org.megaglest.MegaGlest from Flathub and start it once."));
}

void
muster_game_play (MusterGame *self, MusterTrial *trial)
{
  g_autoptr (GError) error = NULL;
  Launch *launch = g_new0 (Launch, 1);

  launch->trial = trial;
  launch->kind = muster_trial_get_engine (trial) == MUSTER_ENGINE_MEGAGLEST ? &megaglest : &gae;
  if (!choose_place (self, launch, &error)) {
    launch_free (launch);
    if (error != NULL)
      g_signal_emit (self, failed_signal, 0, error->message);
    return;
  }
  g_clear_handle_id (&self->poll_source, g_source_remove);
  if (self->process != NULL)
    g_subprocess_force_exit (self->process);
  g_clear_object (&self->process);
  g_clear_pointer (&self->next, launch_free);
  self->next = launch;
  if (!self->is_writing)
    write_next (self);
}
