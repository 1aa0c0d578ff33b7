/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-save-record.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "muster-error.h"
#include "muster-file.h"

#define ID_LENGTH 8

struct _MusterSaveRecord {
  char *id;
  GPtrArray *files;   /* of MusterRecordFile, the deciding one first */
  GHashTable *owners; /* MusterSaveStep → the MusterRecordFile that has it */
  GHashTable *by_folder;
};

static MusterSaveRecord *
record_new (const char *id)
{
  MusterSaveRecord *self = g_new (MusterSaveRecord, 1);

  *self = (MusterSaveRecord){
    .id = g_strdup (id),
    .files = g_ptr_array_new_with_free_func ((GDestroyNotify) muster_record_file_free),
    .owners = g_hash_table_new (NULL, NULL),
    .by_folder = g_hash_table_new (g_str_hash, g_str_equal),
  };
  return self;
}

static MusterRecordFile *
get_file (const MusterSaveRecord *self, guint position)
{
  return g_ptr_array_index (self->files, position);
}

/* Returns: (transfer container): the steps whose files have reached @stage, sorted by @compare. */
static GPtrArray *
list_steps (const MusterSaveRecord *self, MusterSaveStage stage, GCompareFunc compare)
{
  GPtrArray *steps = g_ptr_array_new ();

  for (guint i = 0; i < self->files->len; i++) {
    if (get_file (self, i)->stage >= stage)
      g_ptr_array_extend (steps, get_file (self, i)->steps, NULL, NULL);
  }
  g_ptr_array_sort (steps, compare);
  return steps;
}

static void
sync_renames (const MusterSaveRecord *self)
{
  g_autoptr (GHashTable) synced = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) steps = list_steps (self, 0, muster_save_step_compare_in);

  for (guint i = 0; i < 2 * steps->len; i++) {
    const MusterSaveStep *step = g_ptr_array_index (steps, i / 2);
    const char *path = i % 2 == 0 ? step->from : step->to;
    g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : NULL;

    if (folder != NULL && g_hash_table_add (synced, g_strdup (folder)))
      muster_file_sync_folder (folder);
  }
}

/* Sets each record file that is past @stage back to @stage. */
static gboolean
return_to_stage (MusterSaveRecord *self, MusterSaveStage stage, GError **error)
{
  sync_renames (self);
  for (guint i = 0; i < self->files->len; i++) {
    if (get_file (self, i)->stage > stage &&
        !muster_record_file_set_stage (get_file (self, i), stage, error))
      return FALSE;
  }
  return TRUE;
}

/* Checks that no link leads @path out of the step's folder. Call it just before each rename,
 * since an earlier rename may have put a link on the path. */
static gboolean
check_step (const MusterSaveRecord *self, const MusterSaveStep *step, const char *path,
            GError **error)
{
  return muster_record_file_contains (g_hash_table_lookup (self->owners, step), path) ||
         muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("A link leads “%s” out of its folder"), path);
}

static gboolean
undo_moving_in (MusterSaveRecord *self, GError **error)
{
  g_autoptr (GPtrArray) steps =
    list_steps (self, MUSTER_SAVE_MOVING_IN, muster_save_step_compare_in);

  for (guint i = steps->len; i > 0; i--) {
    const MusterSaveStep *step = g_ptr_array_index (steps, i - 1);

    if (!check_step (self, step, step->to, error) || !muster_save_step_undo_move_in (step, error))
      return FALSE;
  }
  return return_to_stage (self, MUSTER_SAVE_MOVING_OUT, error);
}

static gboolean
undo_moving_out (MusterSaveRecord *self, GString *notes, GError **error)
{
  g_autoptr (GPtrArray) steps =
    list_steps (self, MUSTER_SAVE_MOVING_OUT, muster_save_step_compare_out);

  for (guint i = steps->len; i > 0; i--) {
    const MusterSaveStep *step = g_ptr_array_index (steps, i - 1);
    const MusterRecordFile *file = g_hash_table_lookup (self->owners, step);
    g_autofree char *rescue_path = NULL;

    if (step->from == NULL)
      continue;
    rescue_path = g_strconcat (file->folder, "/muster-rescued-", self->id,
                               step->from + strlen (file->folder), NULL);
    if (!check_step (self, step, step->from, error) ||
        !check_step (self, step, rescue_path, error) ||
        !muster_save_step_undo_move_out (step, rescue_path, error))
      return FALSE;
    if (g_file_test (rescue_path, G_FILE_TEST_EXISTS))
      g_string_append_printf (
        notes, _ ("“%s” has changed since, and stays. Its earlier version is “%s”.\n"), step->from,
        rescue_path);
  }
  return return_to_stage (self, MUSTER_SAVE_WRITING, error);
}

static void
note_leftover (GString *notes, const char *path, const GError *error)
{
  g_string_append_printf (notes, _ ("“%s” is left over: %s\n"), path, error->message);
}

static gboolean
delete_files (MusterSaveRecord *self, GString *notes)
{
  for (guint i = self->files->len; i > 0; i--) {
    g_autofree char *path = muster_record_file_dup_path (get_file (self, i - 1));
    g_autoptr (GError) error = NULL;

    if (!muster_record_file_delete (get_file (self, i - 1), &error)) {
      note_leftover (notes, path, error);
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
remove_journal_entries (const MusterRecordFile *file, GString *notes)
{
  const gsize length = notes->len;

  for (guint i = 0; i < file->journal_entries->len; i++) {
    const char *path = g_ptr_array_index (file->journal_entries, i);
    g_autoptr (GError) error = NULL;

    /* The names of entries cannot be guessed, so a stranger's record can remove none. */
    if (g_str_has_suffix (path, MUSTER_JOURNAL_SUFFIX) && g_unlink (path) != 0 && errno != ENOENT &&
        !muster_fail_with_errno (&error))
      note_leftover (notes, path, error);
  }
  return notes->len == length;
}

/* Loads the record file in @folder, and those that it lists. A listed file may be missing. */
static gboolean
load_file (MusterSaveRecord *self, const char *folder, GError **error)
{
  g_autofree char *real = muster_file_resolve (folder);
  g_autoptr (GError) cause = NULL;
  MusterRecordFile *file;

  if (g_hash_table_contains (self->by_folder, real))
    return TRUE;
  file = muster_record_file_new (real, self->id);
  if (!muster_record_file_load (file, &cause)) {
    muster_record_file_free (file);
    if (self->files->len > 0 && g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
      return TRUE;
    g_propagate_error (error, g_steal_pointer (&cause));
    return FALSE;
  }
  g_ptr_array_insert (self->files, file->is_first ? 0 : -1, file);
  g_hash_table_insert (self->by_folder, file->folder, file);
  for (guint i = 0; i < file->steps->len; i++)
    g_hash_table_insert (self->owners, g_ptr_array_index (file->steps, i), file);
  for (guint i = 0; i < file->other_folders->len; i++) {
    if (!load_file (self, g_ptr_array_index (file->other_folders, i), error))
      return FALSE;
  }
  return TRUE;
}

MusterSaveRecord *
muster_save_record_new (void)
{
  g_autofree char *id = g_uuid_string_random ();

  id[ID_LENGTH] = '\0';
  return record_new (id);
}

void
muster_save_record_free (MusterSaveRecord *self)
{
  g_hash_table_unref (self->by_folder);
  g_hash_table_unref (self->owners);
  g_ptr_array_unref (self->files);
  g_free (self->id);
  g_free (self);
}

void
muster_save_record_add_folder (MusterSaveRecord *self, const char *folder)
{
  MusterRecordFile *file;

  if (g_hash_table_contains (self->by_folder, folder))
    return;
  file = muster_record_file_new (folder, self->id);
  file->is_first = self->files->len == 0;
  if (!file->is_first) {
    g_ptr_array_add (file->other_folders, g_strdup (get_file (self, 0)->folder));
    g_ptr_array_add (get_file (self, 0)->other_folders, g_strdup (folder));
  }
  g_ptr_array_add (self->files, file);
  g_hash_table_insert (self->by_folder, file->folder, file);
}

void
muster_save_record_add_step (MusterSaveRecord *self, const char *folder, MusterSaveStep *step)
{
  muster_save_record_add_folder (self, folder);
  muster_record_file_add_step (g_hash_table_lookup (self->by_folder, folder), step);
  g_hash_table_insert (self->owners, step, g_hash_table_lookup (self->by_folder, folder));
}

void
muster_save_record_add_journal_entry (MusterSaveRecord *self, const char *path)
{
  g_ptr_array_add (get_file (self, 0)->journal_entries, muster_file_resolve (path));
}

gboolean
muster_save_record_begin (MusterSaveRecord *self, GError **error)
{
  for (guint i = 0; i < self->files->len; i++) {
    if (!muster_record_file_create (get_file (self, i), error))
      return FALSE;
  }
  return TRUE;
}

gboolean
muster_save_record_write_steps (MusterSaveRecord *self, GError **error)
{
  for (guint i = 0; i < self->files->len; i++) {
    if (!muster_record_file_write_steps (get_file (self, i), error))
      return FALSE;
  }
  return TRUE;
}

gboolean
muster_save_record_set_stage (MusterSaveRecord *self, MusterSaveStage stage, GError **error)
{
  if (muster_save_record_get_stage (self) != MUSTER_SAVE_WRITING || stage == MUSTER_SAVE_DONE)
    sync_renames (self);
  for (guint i = 0; i < self->files->len; i++) {
    if (get_file (self, i)->fd >= 0 &&
        !muster_record_file_set_stage (get_file (self, i), stage, error))
      return FALSE;
  }
  return TRUE;
}

MusterSaveStage
muster_save_record_get_stage (const MusterSaveRecord *self)
{
  MusterSaveStage stage = MUSTER_SAVE_WRITING;

  for (guint i = 0; i < self->files->len; i++)
    stage = MAX (stage, get_file (self, i)->stage);
  return stage;
}

gboolean
muster_save_record_take_back (MusterSaveRecord *self, GString *notes, GError **error)
{
  if (muster_save_record_get_stage (self) != MUSTER_SAVE_WRITING &&
      !(undo_moving_in (self, error) && undo_moving_out (self, notes, error)))
    return FALSE;
  delete_files (self, notes);
  return TRUE;
}

void
muster_save_record_clean_up (MusterSaveRecord *self, MusterDeletion deletion, GString *notes)
{
  g_autoptr (GPtrArray) steps = list_steps (self, 0, muster_save_step_compare_in);
  gboolean is_clean = remove_journal_entries (get_file (self, 0), notes);

  for (guint i = 0; i < steps->len; i++) {
    const MusterSaveStep *step = g_ptr_array_index (steps, i);
    g_autoptr (GError) error = NULL;

    if (!check_step (self, step, step->kind == MUSTER_STEP_TRASH ? step->to : NULL, &error) ||
        !muster_save_step_clean_up (step, deletion, &error)) {
      g_string_append_printf (notes, _ ("What was “%s” is left over in “%s”: %s\n"),
                              muster_save_step_get_path (step), step->old_file, error->message);
      is_clean = FALSE;
    }
  }
  if (!is_clean || !delete_files (self, notes))
    muster_save_record_set_stage (self, MUSTER_SAVE_LEFT_OVER, NULL);
}

MusterSaveRecord *
muster_save_record_load (const MusterRecordFile *file, GError **error)
{
  g_autoptr (MusterSaveRecord) self = record_new (file->id);

  return load_file (self, file->folder, error) ? g_steal_pointer (&self) : NULL;
}
