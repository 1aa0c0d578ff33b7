/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-transaction.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "muster-error.h"
#include "muster-folder.h"
#include "muster-save-record.h"
#include "muster-unfinished-save.h"

/* A Content is an item to write under a hidden name. It is a folder if @contents, @source and
 * @link are all NULL. */
typedef struct {
  MusterSaveStep *step;
  char *path;
  MusterStamp expected; /* of the file that it replaces; all zeroes for any */
  GBytes *contents;
  char *source, *link;
} Content;

struct _MusterTransaction {
  GPtrArray *homes, *journal_entries;
  GPtrArray *steps;        /* of MusterSaveStep; the record takes them at the commit */
  GPtrArray *contents;     /* of Content, each folder before what is in it */
  GHashTable *new_folders; /* a path → the step that adds it or a folder above it */
  GHashTable *moving;      /* the paths that steps move from or to */
  GString *notes;

  /* These are set by the commit. */
  MusterSaveRecord *record;
  MusterStopFunc should_stop;
  gpointer stop_data;
  const char *current_path; /* what an error is about */
};

static void
content_free (gpointer data)
{
  Content *self = data;

  g_clear_pointer (&self->contents, g_bytes_unref);
  g_free (self->path);
  g_free (self->source);
  g_free (self->link);
  g_free (self);
}

/* Returns: (transfer none) */
static MusterSaveStep *
add_step (MusterTransaction *self, MusterStepKind kind, const char *from, const char *to)
{
  MusterSaveStep *step = muster_save_step_new (kind, self->steps->len + 1, from, to);

  g_ptr_array_add (self->steps, step);
  if (step->from != NULL)
    g_hash_table_add (self->moving, step->from);
  if (step->to != NULL)
    g_hash_table_add (self->moving, step->to);
  return step;
}

/* Returns: (transfer none) */
static Content *
add_content (MusterTransaction *self, MusterSaveStep *step, const char *path)
{
  Content *content = g_new (Content, 1);

  *content = (Content){ .step = step, .path = g_strdup (path) };
  g_ptr_array_add (self->contents, content);
  return content;
}

/* An item in a new folder shares that folder's step, since the folder is filled while it is
 * hidden and then renamed as a whole.
 * Returns: (transfer none) */
static Content *
add_new_content (MusterTransaction *self, const char *path)
{
  g_autofree char *parent = g_path_get_dirname (path);
  MusterSaveStep *step = g_hash_table_lookup (self->new_folders, parent);

  return add_content (self, step != NULL ? step : add_step (self, MUSTER_STEP_ADD, NULL, path),
                      path);
}

/* Returns: (transfer full): the nearest folder that contains all paths of @step, and that the
 * transaction does not move. */
static char *
dup_steady_folder (const MusterTransaction *self, const MusterSaveStep *step)
{
  char *folder = g_path_get_dirname (muster_save_step_get_path (step));
  g_autofree char *above = g_strdup (folder);

  for (char *slash; (slash = strrchr (above, '/')) != NULL && above[1] != '\0';) {
    const gboolean is_unfit = g_hash_table_contains (self->moving, above) ||
                              (step->to != NULL && !muster_filename_is_within (step->to, above));

    slash[slash == above] = '\0';
    if (is_unfit)
      folder[strlen (above)] = '\0';
  }
  return folder;
}

static gboolean
is_on_same_device (const char *a, const char *b)
{
  GStatBuf first, second;

  return g_stat (a, &first) == 0 && g_stat (b, &second) == 0 && first.st_dev == second.st_dev;
}

/* Returns: (transfer full): the folder that is to hold the record and the hidden files of @step. */
static char *
choose_folder (const MusterTransaction *self, const MusterSaveStep *step)
{
  g_autofree char *steady = dup_steady_folder (self, step);

  for (guint i = 0; i < self->homes->len; i++) {
    const char *home = g_ptr_array_index (self->homes, i);

    if (muster_filename_is_within (steady, home) && is_on_same_device (steady, home))
      return g_strdup (home);
  }
  return g_steal_pointer (&steady);
}

/* Returns: (transfer full): the folders that take part. */
static GHashTable *
make_record (MusterTransaction *self)
{
  GHashTable *folders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  self->record = muster_save_record_new ();
  /* The first home gets a record even if every change is behind a link that leads out of it. */
  if (self->homes->len > 0)
    muster_save_record_add_folder (self->record, g_ptr_array_index (self->homes, 0));
  g_ptr_array_set_free_func (self->steps, NULL);
  for (guint i = 0; i < self->steps->len; i++) {
    char *folder = choose_folder (self, g_ptr_array_index (self->steps, i));

    muster_save_record_add_step (self->record, folder, g_ptr_array_index (self->steps, i));
    g_hash_table_add (folders, folder);
  }
  for (guint i = 0; i < self->journal_entries->len; i++)
    muster_save_record_add_journal_entry (self->record,
                                          g_ptr_array_index (self->journal_entries, i));
  return folders;
}

static gboolean
settle_earlier_saves (MusterTransaction *self, GHashTable *folders, GError **error)
{
  /* What is left over from earlier saves is reported when their folder is opened. */
  g_autoptr (GString) notes = g_string_new (NULL);
  GHashTableIter iter;
  gpointer folder;

  for (g_hash_table_iter_init (&iter, folders); g_hash_table_iter_next (&iter, &folder, NULL);) {
    if (!g_file_test (folder, G_FILE_TEST_IS_DIR))
      return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("Its folder does not exist any more"));
    if (!muster_unfinished_saves_settle (folder, MUSTER_DELETE_TO_TRASH, notes, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
turn_to (MusterTransaction *self, const char *path, GError **error)
{
  self->current_path = path;
  if (self->should_stop == NULL || !self->should_stop (self->stop_data))
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("The save was interrupted"));
  return FALSE;
}

static gboolean
check_replaceable (const Content *content, GError **error)
{
  MusterStamp stamp;

  if (!muster_file_stamp (content->path, &stamp) ||
      g_file_test (content->path, G_FILE_TEST_IS_SYMLINK))
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("It is not a regular file"));
  /* The stamps' ctime is not compared, since making a hard link alters it. */
  if (content->expected.inode != 0 &&
      (stamp.inode != content->expected.inode || stamp.size != content->expected.size ||
       stamp.modified != content->expected.modified))
    return muster_fail (error, MUSTER_ERROR_CHANGED_ON_DISK, _ ("Another program has changed it"));
  return !muster_file_is_read_only (content->path) ||
         muster_fail (error, MUSTER_ERROR_READ_ONLY, _ ("It is read-only"));
}

static gboolean
check_all_replaceable (MusterTransaction *self, GError **error)
{
  for (guint i = 0; i < self->contents->len; i++) {
    const Content *content = g_ptr_array_index (self->contents, i);

    if (content->step->kind == MUSTER_STEP_REPLACE &&
        !(turn_to (self, content->path, error) && check_replaceable (content, error)))
      return FALSE;
  }
  return TRUE;
}

static gboolean
write_content (const Content *content, GError **error)
{
  const MusterSaveStep *step = content->step;
  g_autofree char *hidden =
    muster_filename_rebase (content->path, muster_save_step_get_path (step), step->new_file);

  if (content->contents != NULL)
    return muster_file_create (hidden, content->contents,
                               step->kind == MUSTER_STEP_REPLACE ? step->from : NULL, error);
  if (content->source != NULL)
    return muster_file_copy (content->source, hidden, NULL, error);
  return (content->link != NULL ? symlink (content->link, hidden) : g_mkdir (hidden, 0777)) == 0 ||
         muster_fail_with_errno (error);
}

static void
list_for_sync (const char *path, GPtrArray *paths)
{
  g_auto (GStrv) names = NULL;

  if (g_file_test (path, G_FILE_TEST_IS_SYMLINK))
    return;
  g_ptr_array_add (paths, g_strdup (path));
  names = muster_folder_read (path, NULL);
  for (char **name = names; names != NULL && *name != NULL; name++) {
    g_autofree char *child = g_build_filename (path, *name, NULL);

    list_for_sync (child, paths);
  }
}

static gboolean
sync_step (const MusterSaveStep *step, GError **error)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  if (step->kind == MUSTER_STEP_ADD || step->kind == MUSTER_STEP_REPLACE)
    list_for_sync (step->new_file, paths);
  return muster_files_sync (paths, error);
}

static gboolean
write_contents (MusterTransaction *self, GError **error)
{
  for (guint i = 0; i < self->contents->len; i++) {
    const Content *content = g_ptr_array_index (self->contents, i);

    if (!turn_to (self, content->path, error) || !write_content (content, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
for_each_step (MusterTransaction *self, gboolean (*func) (const MusterSaveStep *, GError **),
               GError **error)
{
  for (guint i = 0; i < self->steps->len; i++) {
    const MusterSaveStep *step = g_ptr_array_index (self->steps, i);

    if (!turn_to (self, muster_save_step_get_path (step), error) || !func (step, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
prepare_way_back (const MusterSaveStep *step, GError **error)
{
  return muster_save_step_take_checksum ((MusterSaveStep *) step, error) &&
         (step->kind != MUSTER_STEP_REPLACE ||
          muster_file_link_or_copy (step->from, step->old_file, error));
}

/* Checks whether the transaction is one rename, which is atomic and needs no rollback. If a
 * journal entry outlives a replacement, recovery sees that the file already has its text. */
static gboolean
is_single_rename (const MusterTransaction *self)
{
  const MusterSaveStep *step = g_ptr_array_index (self->steps, 0);

  return self->steps->len == 1 &&
         (step->kind == MUSTER_STEP_REPLACE ||
          (step->kind == MUSTER_STEP_ADD && self->journal_entries->len == 0));
}

static gboolean
rename_once (MusterTransaction *self, GError **error)
{
  const MusterSaveStep *step = g_ptr_array_index (self->steps, 0);
  g_autofree char *folder = g_path_get_dirname (muster_save_step_get_path (step));

  if (!check_all_replaceable (self, error) || !muster_save_step_move_out (step, error) ||
      !muster_save_step_move_in (step, error))
    return FALSE;
  muster_file_sync_folder (folder);
  return TRUE;
}

static gboolean
rename_all (MusterTransaction *self, GError **error)
{
  if (!for_each_step (self, prepare_way_back, error) ||
      !muster_save_record_write_steps (self->record, error) ||
      !muster_save_record_set_stage (self->record, MUSTER_SAVE_MOVING_OUT, error) ||
      !check_all_replaceable (self, error))
    return FALSE;
  g_ptr_array_sort (self->steps, muster_save_step_compare_out);
  if (!for_each_step (self, muster_save_step_move_out, error) ||
      !muster_save_record_set_stage (self->record, MUSTER_SAVE_MOVING_IN, error))
    return FALSE;
  g_ptr_array_sort (self->steps, muster_save_step_compare_in);
  return for_each_step (self, muster_save_step_move_in, error) &&
         muster_save_record_set_stage (self->record, MUSTER_SAVE_DONE, error);
}

static gboolean
run (MusterTransaction *self, GError **error)
{
  g_autoptr (GHashTable) folders = make_record (self);

  self->current_path = muster_save_step_get_path (g_ptr_array_index (self->steps, 0));
  if (!settle_earlier_saves (self, folders, error) || !check_all_replaceable (self, error) ||
      !muster_save_record_begin (self->record, error) || !write_contents (self, error) ||
      !for_each_step (self, sync_step, error))
    return FALSE;
  return is_single_rename (self) ? rename_once (self, error) : rename_all (self, error);
}

MusterTransaction *
muster_transaction_new (void)
{
  MusterTransaction *self = g_new (MusterTransaction, 1);

  *self = (MusterTransaction){
    .homes = g_ptr_array_new_with_free_func (g_free),
    .journal_entries = g_ptr_array_new_with_free_func (g_free),
    .steps = g_ptr_array_new_with_free_func ((GDestroyNotify) muster_save_step_free),
    .contents = g_ptr_array_new_with_free_func (content_free),
    .new_folders = g_hash_table_new (g_str_hash, g_str_equal),
    .moving = g_hash_table_new (g_str_hash, g_str_equal),
    .notes = g_string_new (NULL),
  };
  return self;
}

void
muster_transaction_free (MusterTransaction *self)
{
  g_clear_pointer (&self->record, muster_save_record_free);
  g_string_free (self->notes, TRUE);
  g_hash_table_unref (self->moving);
  g_hash_table_unref (self->new_folders);
  g_ptr_array_unref (self->contents);
  g_ptr_array_unref (self->steps);
  g_ptr_array_unref (self->journal_entries);
  g_ptr_array_unref (self->homes);
  g_free (self);
}

void
muster_transaction_add_home (MusterTransaction *self, const char *folder)
{
  if (access (folder, W_OK) == 0)
    g_ptr_array_add (self->homes, muster_file_resolve (folder));
}

void
muster_transaction_add_journal_entry (MusterTransaction *self, const char *path)
{
  g_ptr_array_add (self->journal_entries, g_strdup (path));
}

void
muster_transaction_replace (MusterTransaction *self, const char *path, GBytes *contents,
                            const MusterStamp *expected)
{
  Content *content = add_content (self, add_step (self, MUSTER_STEP_REPLACE, path, NULL), path);

  content->contents = g_bytes_ref (contents);
  if (expected != NULL)
    content->expected = *expected;
}

void
muster_transaction_add_folder (MusterTransaction *self, const char *path)
{
  const Content *content =
    g_hash_table_contains (self->new_folders, path) ? NULL : add_new_content (self, path);

  if (content != NULL)
    g_hash_table_insert (self->new_folders, content->path, content->step);
}

void
muster_transaction_add_file (MusterTransaction *self, const char *path, GBytes *contents)
{
  add_new_content (self, path)->contents = g_bytes_ref (contents);
}

void
muster_transaction_add_link (MusterTransaction *self, const char *path, const char *text)
{
  add_new_content (self, path)->link = g_strdup (text);
}

void
muster_transaction_add_copy (MusterTransaction *self, const char *path, const char *source)
{
  add_new_content (self, path)->source = g_strdup (source);
}

void
muster_transaction_add_parents (MusterTransaction *self, const char *path)
{
  g_autofree char *parent = g_path_get_dirname (path);
  GStatBuf status;

  if (g_hash_table_contains (self->new_folders, parent) || g_lstat (parent, &status) == 0 ||
      errno != ENOENT)
    return;
  muster_transaction_add_parents (self, parent);
  muster_transaction_add_folder (self, parent);
}

void
muster_transaction_write (MusterTransaction *self, const char *path, GBytes *contents)
{
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    muster_transaction_replace (self, path, contents, NULL);
  else
    muster_transaction_add_file (self, path, contents);
}

void
muster_transaction_move (MusterTransaction *self, const char *path, const char *destination)
{
  add_step (self, MUSTER_STEP_MOVE, path, destination);
}

void
muster_transaction_remove (MusterTransaction *self, const char *path)
{
  add_step (self, MUSTER_STEP_REMOVE, path, NULL);
}

void
muster_transaction_trash (MusterTransaction *self, const char *path, const char *origin)
{
  add_step (self, MUSTER_STEP_TRASH, path, origin);
}

gboolean
muster_transaction_commit (MusterTransaction *self, MusterStopFunc should_stop, gpointer data,
                           GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GError) second_cause = NULL;
  gboolean is_committed;

  g_return_val_if_fail (self->record == NULL, FALSE);

  self->should_stop = should_stop;
  self->stop_data = data;
  if (self->steps->len == 0)
    return TRUE;
  is_committed =
    run (self, &cause) || muster_save_record_get_stage (self->record) >= MUSTER_SAVE_DONE;
  if (is_committed)
    muster_save_record_clean_up (self->record, MUSTER_DELETE_TO_TRASH, self->notes);
  else if (muster_save_record_take_back (self->record, self->notes, &second_cause))
    muster_fail_to_save (error, self->current_path, cause);
  else
    g_set_error (
      error, cause->domain, cause->code,
      _ (
        "Cannot save “%s”: %s. Nor can the save be taken back now: %s. Muster will try that again before it next writes there."),
      self->current_path, cause->message, second_cause->message);
  g_clear_pointer (&self->record, muster_save_record_free);
  return is_committed;
}

const char *
muster_transaction_get_notes (MusterTransaction *self)
{
  return self->notes->str;
}

gboolean
muster_fail_to_save (GError **error, const char *path, const GError *cause)
{
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, cause->domain, cause->code,
               _ ("Cannot save “%s”: %s. All files are as they were before."), name,
               cause->message);
  return FALSE;
}

gboolean
muster_save_bytes (const char *path, GBytes *contents, GError **error)
{
  g_autoptr (MusterTransaction) self = muster_transaction_new ();
  g_autofree char *real = muster_file_resolve (path);

  muster_transaction_write (self, real, contents);
  return muster_transaction_commit (self, NULL, NULL, error);
}

gboolean
muster_save_copy (const char *source, const char *destination, GCancellable *cancellable,
                  GError **error)
{
  g_autoptr (MusterTransaction) self = muster_transaction_new ();
  g_autofree char *real = muster_file_resolve (destination);

  muster_transaction_add_parents (self, real);
  muster_transaction_add_copy (self, real, source);
  return muster_transaction_commit (self, (MusterStopFunc) g_cancellable_is_cancelled, cancellable,
                                    error);
}
