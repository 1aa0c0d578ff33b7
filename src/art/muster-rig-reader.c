/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-rig-reader.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "muster-assimp.h"
#include "muster-error.h"
#include "muster-file.h"

#define OPTION "--internal-read-model"
#define MAX_FILE_SIZE (256 * G_GUINT64_CONSTANT (1000000))
#define MAX_MEMORY (2000 * (rlim_t) 1000000)
#define MAX_SECONDS 60
/* The reader ends with this plus a MusterError, after it has written the message in place of a rig.
 */
#define FIRST_ERROR_STATUS 100

static void
lower_limit (int resource, rlim_t value)
{
  struct rlimit limit;

  if (getrlimit (resource, &limit) == 0 && limit.rlim_cur > value) {
    limit.rlim_cur = value;
    setrlimit (resource, &limit);
  }
}

static gboolean
check_file (const char *path, GError **error)
{
  MusterStamp stamp;
  const int descriptor = muster_file_open (path, &stamp, error);

  if (descriptor < 0)
    return FALSE;
  close (descriptor);
  if (!muster_is_rig_file (path))
    return muster_fail (error, MUSTER_ERROR_UNKNOWN_KIND,
                        _ ("Its name must end in glb, gltf, fbx or obj"));
  if (stamp.size == 0)
    return muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It is empty. Export it again"));
  return (guint64) stamp.size <= MAX_FILE_SIZE ||
         muster_fail (error, MUSTER_ERROR_LIMIT, _ ("It is too large: the limit is 256 MB"));
}

/* This is all that the reading process does. It writes the rig or a message to @descriptor. */
G_GNUC_NORETURN static void
write_answer (const char *path, int descriptor)
{
  GError *error = NULL;
  const MusterRig *rig;

  prctl (PR_SET_PDEATHSIG, SIGKILL);
  lower_limit (RLIMIT_CORE, 0);
  lower_limit (RLIMIT_CPU, MAX_SECONDS);
  /* The address sanitizer reserves terabytes that it never uses. */
#ifndef __SANITIZE_ADDRESS__
  lower_limit (RLIMIT_DATA, MAX_MEMORY);
#endif
  rig = muster_assimp_read (path, &error);
  if (rig != NULL)
    _exit (!muster_file_write_all (descriptor, muster_rig_serialize (rig), NULL));
  muster_file_write_all (descriptor, g_bytes_new (error->message, strlen (error->message)), NULL);
  _exit (FIRST_ERROR_STATUS + (error->domain == MUSTER_ERROR ? error->code : MUSTER_ERROR_REFUSED));
}

static MusterRig *
read_answer (int wait_status, GBytes *answer, GError **error)
{
  const int status = WIFEXITED (wait_status) ? WEXITSTATUS (wait_status) : -1;

  if (status == 0)
    return muster_rig_deserialize (answer, error);
  if (status >= FIRST_ERROR_STATUS && g_bytes_get_size (answer) > 0)
    muster_fail (error, status - FIRST_ERROR_STATUS, "%.*s", (int) g_bytes_get_size (answer),
                 (const char *) g_bytes_get_data (answer, NULL));
  else if (status < 0 && WTERMSIG (wait_status) == SIGXCPU)
    muster_fail (error, MUSTER_ERROR_LIMIT,
                 _ ("It is damaged or too large: reading it takes more than a minute"));
  else
    muster_fail (error, MUSTER_ERROR_CORRUPT,
                 _ ("It is damaged or too large: the reader broke down on it"));
  return NULL;
}

gboolean
muster_is_rig_file (const char *path)
{
  g_auto (GStrv) suffixes = g_strsplit (MUSTER_RIG_SUFFIXES, " ", -1);
  g_autofree char *suffix =
    strrchr (path, '.') != NULL ? g_ascii_strdown (strrchr (path, '.') + 1, -1) : g_strdup ("");

  return g_strv_contains ((const char *const *) suffixes, suffix);
}

MusterRig *
muster_rig_read (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (GSubprocess) reader =
    check_file (path, error)
      ? g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, error,
                          "/proc/self/exe", OPTION, path, NULL)
      : NULL;
  g_autoptr (GBytes) answer = NULL;

  if (reader == NULL)
    return NULL;
  if (g_subprocess_communicate (reader, NULL, cancellable, &answer, NULL, error))
    return read_answer (g_subprocess_get_status (reader), answer, error);
  g_subprocess_force_exit (reader);
  return NULL;
}

MusterRig *
muster_rig_read_in_fork (const char *path, GError **error)
{
  g_autoptr (GInputStream) stream = NULL;
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GBytes) answer = NULL;
  int ends[2], status = 0;
  gboolean is_read;
  pid_t reader;

  if (!check_file (path, error) || !g_unix_open_pipe (ends, FD_CLOEXEC, error))
    return NULL;
  reader = fork ();
  if (reader == 0) {
    /* What a crash prints is of no use to the user. */
    dup2 (open ("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    write_answer (path, ends[1]);
  }
  if (reader < 0)
    muster_fail_with_errno (error);
  close (ends[1]);
  stream = g_unix_input_stream_new (ends[0], TRUE);
  if (reader < 0)
    return NULL;
  is_read =
    g_output_stream_splice (memory, stream, G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET, NULL, error) >= 0;
  if (!is_read)
    kill (reader, SIGKILL);
  TEMP_FAILURE_RETRY (waitpid (reader, &status, 0));
  answer = g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
  return is_read ? read_answer (status, answer, error) : NULL;
}

void
muster_rig_reader_serve (int argc, char **argv)
{
  if (argc == 3 && g_str_equal (argv[1], OPTION))
    write_answer (argv[2], STDOUT_FILENO);
}
