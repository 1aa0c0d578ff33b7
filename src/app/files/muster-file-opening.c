/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-file-opening.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-item-actions.h"
#include "muster-kind.h"
#include "muster-unfinished-save.h"

/* Reads a folder that is not a tree. Each tree and waypoint file in it gets a tab, and units
 * outside any tree share one. */
static gboolean
read_plain_folder (MusterFileOpening *self, const MusterTreeOptions *options, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  gboolean has_units = FALSE;

  self->others = g_ptr_array_new_with_free_func (g_free);
  muster_tree_search (self->path, self->others, files);
  for (guint i = 0; i < files->len && !g_cancellable_is_cancelled (self->progress.cancellable);
       i++) {
    g_autoptr (MusterDocument) document = muster_document_load (g_ptr_array_index (files, i), NULL);
    const MusterKind kind =
      document != NULL ? muster_kind_detect (document, NULL) : MUSTER_KIND_UNKNOWN;

    has_units |= kind == MUSTER_KIND_UNIT;
    if (kind == MUSTER_KIND_WAYPOINTS)
      g_ptr_array_add (self->others, g_strdup (g_ptr_array_index (files, i)));
  }
  if (has_units)
    self->tree = muster_tree_open (self->path, NULL, options, error);
  return has_units
           ? self->tree != NULL
           : self->others->len > 0 ||
               muster_fail (error, MUSTER_ERROR_UNKNOWN_KIND,
                            _ ("The folder holds no tech tree, unit file or waypoint file"));
}

/* A file that is neither a unit nor a waypoint file may still be one of a tree's other files. */
static gboolean
read_tree_around (MusterFileOpening *self, const MusterTreeOptions *options)
{
  g_autofree char *folder = muster_tree_locate_around (self->path);

  self->tree = folder != NULL ? muster_tree_open (folder, NULL, options, NULL) : NULL;
  self->is_other_file =
    self->tree != NULL && muster_tree_ensure_file (self->tree, self->path, NULL) != NULL;
  return self->is_other_file;
}

/* A copy of a whole tree includes the files that the tree borrows from others. */
static gboolean
make_copy (const MusterFileOpening *self, GError **error)
{
  g_autofree char *factions = g_build_filename (self->copy_from, "factions", NULL);
  const MusterSaveOptions options = { .should_stop = (MusterStopFunc) g_cancellable_is_cancelled,
                                      .stop_data = self->progress.cancellable };

  if (g_file_test (factions, G_FILE_TEST_IS_DIR))
    return muster_tree_create (self->path, self->copy_from, &options, error);
  return muster_save_copy (self->copy_from, self->path, self->progress.cancellable, error);
}

static gboolean
read_path (MusterFileOpening *self, GError **error)
{
  /* A folder opens showing its problems, so it is checked first. A single unit opens without
   * waiting for the other files to be checked. */
  const MusterTreeOptions options = { .check = g_file_test (self->path, G_FILE_TEST_IS_DIR),
                                      .progress = &self->progress };
  g_autofree char *tree_folder = NULL;
  g_autoptr (GError) unsettled = NULL;

  if (!muster_unfinished_saves_settle_around (self->path, self->notes, &unsettled))
    g_string_append_printf (self->notes, "%s\n", unsettled->message);
  if (self->copy_from != NULL && !make_copy (self, error))
    return FALSE;
  if (self->open_path != NULL) {
    g_free (self->path);
    self->path = g_steal_pointer (&self->open_path);
  }
  if (!g_file_test (self->path, G_FILE_TEST_IS_DIR)) {
    MusterKind kind;

    self->document = muster_document_load (self->path, error);
    kind =
      self->document != NULL ? muster_kind_detect (self->document, error) : MUSTER_KIND_UNKNOWN;
    if (kind == MUSTER_KIND_UNKNOWN && self->document != NULL &&
        read_tree_around (self, &options)) {
      g_clear_error (error);
      return TRUE;
    }
    if (kind != MUSTER_KIND_UNIT)
      return kind == MUSTER_KIND_WAYPOINTS;
  }
  tree_folder = muster_tree_locate (self->path);
  if (self->document == NULL && tree_folder == NULL)
    return read_plain_folder (self, &options, error);
  if (!self->has_tree)
    self->tree = muster_tree_open (self->path, self->document, &options, error);
  return self->has_tree || self->tree != NULL;
}

gboolean
muster_file_opening_read (MusterFileOpening *self, GError **error)
{
  self->notes = g_string_new (NULL);
  if (!read_path (self, error))
    return FALSE;
  if (self->tree != NULL)
    muster_tree_warm_up (self->tree);
  return TRUE;
}

void
muster_file_opening_clear (MusterFileOpening *self)
{
  g_free (self->path);
  g_free (self->copy_from);
  g_free (self->open_path);
  g_clear_object (&self->progress.cancellable);
  if (self->notes != NULL)
    g_string_free (self->notes, TRUE);
  g_clear_object (&self->document);
  g_clear_object (&self->tree);
  g_clear_pointer (&self->others, g_ptr_array_unref);
}
