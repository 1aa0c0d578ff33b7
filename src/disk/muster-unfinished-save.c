/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-unfinished-save.h"

#include <glib/gi18n.h>

#include "muster-file.h"
#include "muster-save-record.h"

static gboolean
settle (const MusterRecordFile *file, MusterDeletion deletion, GString *notes, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (MusterSaveRecord) record = muster_save_record_load (file, &cause);
  const MusterSaveStage stage = record != NULL ? muster_save_record_get_stage (record) : 0;

  if (record != NULL && stage >= MUSTER_SAVE_DONE) {
    muster_save_record_clean_up (record, deletion, notes);
  } else if (record != NULL && muster_save_record_take_back (record, notes, &cause)) {
    if (stage != MUSTER_SAVE_WRITING)
      g_string_append_printf (notes, _ ("A save in “%s” was cut short, and has been taken back.\n"),
                              file->folder);
  } else if (record != NULL || !(g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_BUSY) ||
                                 g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))) {
    g_autofree char *path = muster_record_file_dup_path (file);

    g_set_error (error, cause->domain, cause->code,
                 _ ("The unfinished save “%s” cannot be taken back: %s"), path, cause->message);
    return FALSE;
  }
  return TRUE;
}

static gboolean
settle_upwards (const char *path, GString *notes, GError **error)
{
  g_autofree char *parent = g_path_get_dirname (path);

  /* An outer save may have moved the inner folder away, so the outermost comes first. */
  return (g_str_equal (parent, path) || settle_upwards (parent, notes, error)) &&
         muster_unfinished_saves_settle (path, MUSTER_DELETE_TO_TRASH, notes, error);
}

gboolean
muster_unfinished_saves_settle (const char *folder, MusterDeletion deletion, GString *notes,
                                GError **error)
{
  g_autoptr (GPtrArray) files = muster_record_files_list (folder);

  for (guint i = 0; i < files->len; i++) {
    if (!settle (g_ptr_array_index (files, i), deletion, notes, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
muster_unfinished_saves_settle_around (const char *path, GString *notes, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *real = muster_file_resolve (absolute);

  return settle_upwards (absolute, notes, error) &&
         (g_str_equal (real, absolute) || settle_upwards (real, notes, error));
}
