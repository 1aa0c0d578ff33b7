/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-save-step.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <sys/stat.h>

#include "muster-error.h"
#include "muster-file.h"
#include "muster-folder.h"

/* Finds out whether @path exists. g_file_test() would report a disk error as an absent file. */
static gboolean
probe (const char *path, gboolean *exists, GError **error)
{
  struct stat status;

  *exists = lstat (path, &status) == 0;
  return *exists || errno == ENOENT || errno == ENOTDIR || muster_fail_with_errno (error);
}

static gboolean
add_to_checksum (GChecksum *checksum, const char *path, GError **error)
{
  g_autoptr (GMappedFile) file = NULL;
  g_autofree char *link = NULL;
  g_auto (GStrv) names = NULL;
  struct stat status;

  if (lstat (path, &status) != 0)
    return muster_fail_with_errno (error);
  if (S_ISLNK (status.st_mode)) {
    link = g_file_read_link (path, error);
    if (link != NULL)
      g_checksum_update (checksum, (const guchar *) link, -1);
    return link != NULL;
  }
  if (S_ISREG (status.st_mode)) {
    file = g_mapped_file_new (path, FALSE, error);
    if (file != NULL)
      g_checksum_update (checksum, (const guchar *) g_mapped_file_get_contents (file),
                         (gssize) g_mapped_file_get_length (file));
    return file != NULL;
  }
  if (!S_ISDIR (status.st_mode))
    return TRUE;
  names = muster_folder_read (path, error);
  for (char **name = names; names != NULL && *name != NULL; name++) {
    g_autofree char *child = g_build_filename (path, *name, NULL);

    g_checksum_update (checksum, (const guchar *) *name, (gssize) strlen (*name) + 1);
    if (!add_to_checksum (checksum, child, error))
      return FALSE;
  }
  return names != NULL;
}

/* Returns: (transfer full) (nullable): the checksum of a file, a link or a whole folder. */
static char *
dup_checksum (const char *path, GError **error)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_MD5);

  return add_to_checksum (checksum, path, error) ? g_strdup (g_checksum_get_string (checksum))
                                                 : NULL;
}

static gboolean
compare_checksum (const char *path, const char *expected, gboolean *is_same, GError **error)
{
  g_autofree char *found = dup_checksum (path, error);

  *is_same = g_strcmp0 (found, expected) == 0;
  return found != NULL;
}

static gboolean
rename_over (const char *path, const char *destination, GError **error)
{
  return g_rename (path, destination) == 0 || muster_fail_with_errno (error);
}

static gboolean
move_with_folders (const char *path, const char *destination, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (destination);

  return muster_folder_make (folder, error) && muster_file_move (path, destination, error);
}

/* Returns: (transfer none): the hidden file from which the step moves in. */
static const char *
get_waiting_place (const MusterSaveStep *self)
{
  return self->kind == MUSTER_STEP_ADD ? self->new_file : self->old_file;
}

static gboolean
moves_in (const MusterSaveStep *self)
{
  return self->kind == MUSTER_STEP_ADD || self->kind == MUSTER_STEP_MOVE;
}

/* Restores the old file when @from is occupied. The step's own new file is overwritten. Another
 * program's file stays, and the old file goes to @rescue_path if it differs. */
static gboolean
restore_over (const MusterSaveStep *self, const char *rescue_path, GError **error)
{
  g_autofree char *old_checksum = NULL;
  gboolean is_same = FALSE;

  if (self->kind == MUSTER_STEP_REPLACE &&
      !compare_checksum (self->from, self->checksum, &is_same, error))
    return FALSE;
  if (is_same)
    return rename_over (self->old_file, self->from, error);
  old_checksum = dup_checksum (self->old_file, error);
  return old_checksum != NULL && compare_checksum (self->from, old_checksum, &is_same, error) &&
         (is_same || move_with_folders (self->old_file, rescue_path, error));
}

/* Hides the item again if the process was killed while send_to_trash() had it at @to. */
static gboolean
hide_again (const MusterSaveStep *self, GError **error)
{
  gboolean is_marked, is_hidden, is_visible, is_ours = FALSE;
  g_autofree char *checksum = NULL;

  if (!probe (self->new_file, &is_marked, error))
    return FALSE;
  if (!is_marked)
    return TRUE;
  if (!probe (self->old_file, &is_hidden, error) || !probe (self->to, &is_visible, error) ||
      !g_file_get_contents (self->new_file, &checksum, NULL, error) ||
      (is_visible && !is_hidden && !compare_checksum (self->to, checksum, &is_ours, error)))
    return FALSE;
  return (!is_ours || muster_file_move (self->to, self->old_file, error)) &&
         muster_file_delete (self->new_file, error);
}

/* The trash records where an item came from, so the item is moved to @to just before it is
 * trashed. Meanwhile @new_file holds its checksum, by which hide_again() recognises it. */
static gboolean
send_to_trash (const MusterSaveStep *self, GError **error)
{
  g_autofree char *checksum = dup_checksum (self->old_file, NULL);
  g_autoptr (GBytes) mark = checksum != NULL ? g_bytes_new (checksum, strlen (checksum)) : NULL;

  if (mark == NULL || !muster_file_create (self->new_file, mark, NULL, NULL) ||
      !muster_file_move (self->old_file, self->to, NULL))
    return muster_file_trash (self->old_file, error);
  if (muster_file_trash (self->to, error))
    return TRUE;
  if (muster_file_move (self->to, self->old_file, NULL))
    muster_file_delete (self->new_file, NULL);
  return FALSE;
}

MusterSaveStep *
muster_save_step_new (MusterStepKind kind, guint number, const char *from, const char *to)
{
  MusterSaveStep *self = g_new (MusterSaveStep, 1);

  *self = (MusterSaveStep){
    .kind = kind, .number = number, .from = g_strdup (from), .to = g_strdup (to)
  };
  return self;
}

void
muster_save_step_free (MusterSaveStep *self)
{
  g_free (self->from);
  g_free (self->to);
  g_free (self->checksum);
  g_free (self->new_file);
  g_free (self->old_file);
  g_free (self);
}

const char *
muster_save_step_get_path (const MusterSaveStep *self)
{
  return self->from != NULL ? self->from : self->to;
}

/* A path is valid only until a folder above it moves, so the deepest paths go first. A file gets
 * its new contents before it moves. */
int
muster_save_step_compare_out (gconstpointer a, gconstpointer b)
{
  const MusterSaveStep *left = *(MusterSaveStep *const *) a, *right = *(MusterSaveStep *const *) b;
  const int by_path = g_strcmp0 (right->from, left->from);

  return by_path != 0 ? by_path : (int) left->kind - (int) right->kind;
}

int
muster_save_step_compare_in (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 ((*(MusterSaveStep *const *) a)->to, (*(MusterSaveStep *const *) b)->to);
}

gboolean
muster_save_step_take_checksum (MusterSaveStep *self, GError **error)
{
  if (self->kind != MUSTER_STEP_REPLACE && self->kind != MUSTER_STEP_ADD)
    return TRUE;
  self->checksum = dup_checksum (self->new_file, error);
  return self->checksum != NULL;
}

gboolean
muster_save_step_move_out (const MusterSaveStep *self, GError **error)
{
  if (self->kind == MUSTER_STEP_REPLACE)
    return rename_over (self->new_file, self->from, error);
  return self->from == NULL || rename_over (self->from, self->old_file, error);
}

gboolean
muster_save_step_move_in (const MusterSaveStep *self, GError **error)
{
  return !moves_in (self) || muster_file_move (get_waiting_place (self), self->to, error);
}

gboolean
muster_save_step_undo_move_in (const MusterSaveStep *self, GError **error)
{
  gboolean is_waiting, is_there, is_ours = TRUE;

  if (!moves_in (self))
    return TRUE;
  if (!probe (get_waiting_place (self), &is_waiting, error) || !probe (self->to, &is_there, error))
    return FALSE;
  if (is_waiting || !is_there)
    return TRUE;
  if (self->kind == MUSTER_STEP_ADD &&
      !compare_checksum (self->to, self->checksum, &is_ours, error))
    return FALSE;
  return !is_ours || rename_over (self->to, get_waiting_place (self), error);
}

gboolean
muster_save_step_undo_move_out (const MusterSaveStep *self, const char *rescue_path, GError **error)
{
  gboolean has_old, has_new, is_taken;

  if (self->from == NULL)
    return TRUE;
  if (!probe (self->old_file, &has_old, error) || !probe (self->new_file, &has_new, error) ||
      !probe (self->from, &is_taken, error))
    return FALSE;
  if (!has_old || (self->kind == MUSTER_STEP_REPLACE && has_new))
    return TRUE;
  return is_taken ? restore_over (self, rescue_path, error)
                  : move_with_folders (self->old_file, self->from, error);
}

gboolean
muster_save_step_clean_up (const MusterSaveStep *self, MusterDeletion deletion, GError **error)
{
  gboolean is_left;

  if ((self->kind == MUSTER_STEP_TRASH && !hide_again (self, error)) ||
      !probe (self->old_file, &is_left, error))
    return FALSE;
  if (is_left && self->kind == MUSTER_STEP_TRASH && deletion == MUSTER_DELETE_TO_TRASH)
    return send_to_trash (self, error);
  return !is_left || muster_file_delete (self->old_file, error);
}
