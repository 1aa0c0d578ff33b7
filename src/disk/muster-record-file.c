/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-record-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "muster-error.h"
#include "muster-file.h"
#include "muster-folder.h"

#define PREFIX ".muster-save-"
#define VERSION 1
#define HEADER "Save"
#define STEP_PREFIX "Step "

static const char *const stage_names[MUSTER_N_SAVE_STAGES] = { "writing", "moving-out", "moving-in",
                                                               "done", "left-over" };
static const char *const kind_names[] = {
  [MUSTER_STEP_REPLACE] = "replace", [MUSTER_STEP_ADD] = "add",     [MUSTER_STEP_MOVE] = "move",
  [MUSTER_STEP_REMOVE] = "remove",   [MUSTER_STEP_TRASH] = "trash",
};

static char *
dup_path_at (const MusterRecordFile *self, MusterSaveStage stage)
{
  return g_strdup_printf ("%s/" PREFIX "%s.%s", self->folder, self->id, stage_names[stage]);
}

static gboolean
append (MusterRecordFile *self, GKeyFile *keys, GError **error)
{
  char *text = g_key_file_to_data (keys, NULL, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));

  return muster_file_write_all (self->fd, bytes, error);
}

/* Writes @path relative and escaped, since a path may hold any bytes but a key file only text. */
static void
write_path (const MusterRecordFile *self, GKeyFile *keys, const char *group, const char *key,
            const char *path)
{
  g_autofree char *relative =
    path != NULL ? muster_filename_relative_to (path, self->folder) : NULL;
  g_autofree char *escaped = path != NULL ? g_uri_escape_string (relative, "/", FALSE) : NULL;

  if (path != NULL)
    g_key_file_set_string (keys, group, key, escaped);
}

static char *
read_path (const MusterRecordFile *self, GKeyFile *keys, const char *group, const char *key)
{
  g_autofree char *escaped = g_key_file_get_string (keys, group, key, NULL);
  g_autofree char *relative = g_uri_unescape_string (escaped, NULL);

  return relative != NULL ? g_canonicalize_filename (relative, self->folder) : NULL;
}

static void
write_paths (const MusterRecordFile *self, GKeyFile *keys, const char *key, const GPtrArray *paths)
{
  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *numbered = g_strdup_printf ("%s%u", key, i + 1);

    write_path (self, keys, HEADER, numbered, g_ptr_array_index (paths, i));
  }
}

static void
read_paths (const MusterRecordFile *self, GKeyFile *keys, const char *key, GPtrArray *paths)
{
  for (;;) {
    g_autofree char *numbered = g_strdup_printf ("%s%u", key, paths->len + 1);
    char *path = read_path (self, keys, HEADER, numbered);

    if (path == NULL)
      return;
    g_ptr_array_add (paths, path);
  }
}

static gboolean
is_fit_path (const MusterRecordFile *self, const char *path, gboolean is_needed)
{
  if (path == NULL)
    return !is_needed;
  return is_needed && muster_filename_is_within (path, self->folder) &&
         !g_str_equal (path, self->folder);
}

static gboolean
read_step (MusterRecordFile *self, GKeyFile *keys, const char *group)
{
  g_autofree char *name = g_key_file_get_string (keys, group, "Kind", NULL);
  g_autofree char *from = read_path (self, keys, group, "From");
  g_autofree char *to = read_path (self, keys, group, "To");
  MusterStepKind kind = 0;
  MusterSaveStep *step;
  guint64 number;

  while (kind < G_N_ELEMENTS (kind_names) && g_strcmp0 (name, kind_names[kind]) != 0)
    kind++;
  if (kind == G_N_ELEMENTS (kind_names) ||
      !g_ascii_string_to_unsigned (group + strlen (STEP_PREFIX), 10, 0, G_MAXUINT, &number, NULL) ||
      !is_fit_path (self, from, kind != MUSTER_STEP_ADD) ||
      !is_fit_path (self, to, kind != MUSTER_STEP_REPLACE && kind != MUSTER_STEP_REMOVE))
    return FALSE;
  step = muster_save_step_new (kind, (guint) number, from, to);
  step->checksum = g_key_file_get_string (keys, group, "Checksum", NULL);
  muster_record_file_add_step (self, step);
  return TRUE;
}

static gboolean
parse (MusterRecordFile *self, const char *text, gsize length, GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  gboolean is_whole = g_key_file_load_from_data (keys, text, length, G_KEY_FILE_NONE, NULL);
  const int version = g_key_file_get_integer (keys, HEADER, "Version", NULL);
  g_auto (GStrv) groups = g_key_file_get_groups (keys, NULL);

  if (version > VERSION)
    return muster_fail (error, MUSTER_ERROR_NEWER_VERSION,
                        _ ("It was written by a newer version of Muster"));
  self->is_first = g_key_file_get_boolean (keys, HEADER, "First", NULL);
  read_paths (self, keys, "Folder", self->other_folders);
  read_paths (self, keys, "JournalEntry", self->journal_entries);
  /* At this stage the file may be partly written, but no step has begun, so none is read. */
  if (self->stage == MUSTER_SAVE_WRITING)
    return TRUE;
  for (char **group = groups; *group != NULL && is_whole; group++)
    is_whole = !g_str_has_prefix (*group, STEP_PREFIX) || read_step (self, keys, *group);
  return (is_whole && version == VERSION) ||
         muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It is damaged"));
}

/* On a file system without locks, every record counts as abandoned. */
static gboolean
is_locked (int fd, int operation)
{
  return flock (fd, operation | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

/* Anybody can put a file into a sticky folder such as /tmp, so only the user's own record is
 * trusted there. Another user's record could make Muster rename files. */
static gboolean
is_trusted (int fd, const char *folder)
{
  struct stat file, parent;

  return fstat (fd, &file) == 0 && S_ISREG (file.st_mode) && stat (folder, &parent) == 0 &&
         (file.st_uid == geteuid () || (parent.st_mode & S_ISVTX) == 0);
}

static int
open_existing (const MusterRecordFile *self)
{
  g_autofree char *path = muster_record_file_dup_path (self);

  return open (path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
}

/* Returns: (transfer full) (nullable): the file called @name, if that is the name of a record. */
static MusterRecordFile *
new_from_name (const char *folder, const char *name)
{
  g_auto (GStrv) parts =
    g_str_has_prefix (name, PREFIX) ? g_strsplit (name + strlen (PREFIX), ".", 2) : NULL;

  for (MusterSaveStage stage = 0; parts != NULL && parts[0] != NULL && stage < MUSTER_N_SAVE_STAGES;
       stage++) {
    if (g_strcmp0 (parts[1], stage_names[stage]) == 0) {
      g_autofree char *real = muster_file_resolve (folder);
      MusterRecordFile *self = muster_record_file_new (real, parts[0]);

      self->stage = stage;
      return self;
    }
  }
  return NULL;
}

MusterRecordFile *
muster_record_file_new (const char *folder, const char *id)
{
  MusterRecordFile *self = g_new (MusterRecordFile, 1);

  *self = (MusterRecordFile){
    .folder = g_strdup (folder),
    .id = g_strdup (id),
    .fd = -1,
    .other_folders = g_ptr_array_new_with_free_func (g_free),
    .journal_entries = g_ptr_array_new_with_free_func (g_free),
    .steps = g_ptr_array_new_with_free_func ((GDestroyNotify) muster_save_step_free),
  };
  return self;
}

void
muster_record_file_free (MusterRecordFile *self)
{
  if (self->fd >= 0)
    close (self->fd);
  g_ptr_array_unref (self->steps);
  g_ptr_array_unref (self->journal_entries);
  g_ptr_array_unref (self->other_folders);
  g_free (self->id);
  g_free (self->folder);
  g_free (self);
}

void
muster_record_file_add_step (MusterRecordFile *self, MusterSaveStep *step)
{
  step->new_file = g_strdup_printf ("%s/" PREFIX "%s.%u.new", self->folder, self->id, step->number);
  step->old_file = g_strdup_printf ("%s/" PREFIX "%s.%u.old", self->folder, self->id, step->number);
  g_ptr_array_add (self->steps, step);
}

char *
muster_record_file_dup_path (const MusterRecordFile *self)
{
  return dup_path_at (self, self->stage);
}

gboolean
muster_record_file_create (MusterRecordFile *self, GError **error)
{
  g_autofree char *path = muster_record_file_dup_path (self);
  g_autoptr (GKeyFile) keys = g_key_file_new ();

  /* Until the file is locked, another process may delete it as abandoned. If so, try again. */
  for (struct stat status = { 0 }; status.st_nlink == 0;) {
    if (self->fd >= 0)
      close (self->fd);
    self->fd = open (path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (self->fd < 0)
      return muster_fail_with_errno (error);
    flock (self->fd, LOCK_EX);
    if (lstat (path, &status) != 0 && errno != ENOENT)
      return muster_fail_with_errno (error);
  }
  g_key_file_set_integer (keys, HEADER, "Version", VERSION);
  g_key_file_set_boolean (keys, HEADER, "First", self->is_first);
  write_paths (self, keys, "Folder", self->other_folders);
  write_paths (self, keys, "JournalEntry", self->journal_entries);
  return append (self, keys, error);
}

gboolean
muster_record_file_write_steps (MusterRecordFile *self, GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();

  for (guint i = 0; i < self->steps->len; i++) {
    const MusterSaveStep *step = g_ptr_array_index (self->steps, i);
    g_autofree char *group = g_strdup_printf (STEP_PREFIX "%u", step->number);

    g_key_file_set_string (keys, group, "Kind", kind_names[step->kind]);
    write_path (self, keys, group, "From", step->from);
    write_path (self, keys, group, "To", step->to);
    if (step->checksum != NULL)
      g_key_file_set_string (keys, group, "Checksum", step->checksum);
  }
  return append (self, keys, error) && (fsync (self->fd) == 0 || muster_fail_with_errno (error));
}

gboolean
muster_record_file_set_stage (MusterRecordFile *self, MusterSaveStage stage, GError **error)
{
  g_autofree char *path = muster_record_file_dup_path (self);
  g_autofree char *new_path = dup_path_at (self, stage);

  if (stage == self->stage)
    return TRUE;
  if (g_rename (path, new_path) != 0)
    return muster_fail_with_errno (error);
  self->stage = stage;
  muster_file_sync_folder (self->folder);
  return TRUE;
}

gboolean
muster_record_file_delete (MusterRecordFile *self, GError **error)
{
  g_autofree char *own_path = muster_record_file_dup_path (self);
  g_autofree char *prefix = g_strconcat (PREFIX, self->id, ".", NULL);
  g_auto (GStrv) names = self->fd >= 0 ? muster_folder_read (self->folder, error) : NULL;

  if (names == NULL)
    return self->fd < 0;
  for (char **name = names; *name != NULL; name++) {
    g_autofree char *path = g_strconcat (self->folder, "/", *name, NULL);

    if (g_str_has_prefix (*name, prefix) && !g_str_equal (path, own_path) &&
        !muster_file_delete (path, error))
      return FALSE;
  }
  if (g_unlink (own_path) != 0)
    return muster_fail_with_errno (error);
  close (self->fd);
  self->fd = -1;
  return TRUE;
}

GPtrArray *
muster_record_files_list (const char *folder)
{
  GPtrArray *files = g_ptr_array_new_with_free_func ((GDestroyNotify) muster_record_file_free);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;) {
    MusterRecordFile *file = new_from_name (folder, name);
    const int fd = file != NULL ? open_existing (file) : -1;

    if (fd >= 0 && is_trusted (fd, folder) && !is_locked (fd, LOCK_SH))
      g_ptr_array_add (files, file);
    else if (file != NULL)
      muster_record_file_free (file);
    if (fd >= 0)
      close (fd);
  }
  return files;
}

gboolean
muster_record_file_load (MusterRecordFile *self, GError **error)
{
  g_autofree char *path = NULL;
  g_autofree char *text = NULL;
  gsize length;

  self->stage = 0;
  while ((self->fd = open_existing (self)) < 0) {
    if (errno != ENOENT || self->stage + 1 == MUSTER_N_SAVE_STAGES)
      return muster_fail_with_errno (error);
    self->stage++;
  }
  if (!is_trusted (self->fd, self->folder) || is_locked (self->fd, LOCK_EX)) {
    errno = EBUSY;
    return muster_fail_with_errno (error);
  }
  path = muster_record_file_dup_path (self);
  text = muster_file_read (path, &length, NULL, error);
  return text != NULL && parse (self, text, length, error);
}

gboolean
muster_record_file_contains (const MusterRecordFile *self, const char *path)
{
  g_autofree char *parent = path != NULL ? g_path_get_dirname (path) : NULL;
  g_autofree char *real = path != NULL ? muster_file_resolve (parent) : NULL;

  return path == NULL || muster_filename_is_within (real, self->folder);
}
