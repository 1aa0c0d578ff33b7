/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Adding to a plan, undoing that, and carrying it out. muster-file-plan-lookup.c tells its results.
 */

#include "muster-file-plan-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "muster-error.h"

/* The history's handle on an operation. */
typedef struct {
  MusterFileOperation *operation;
} Change;

static void muster_file_plan_undoable_init (MusterUndoableInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (MusterFilePlan, muster_file_plan, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (MUSTER_TYPE_UNDOABLE,
                                                      muster_file_plan_undoable_init))

static guint changed_signal, moved_signal;

static void
update_record (MusterFilePlan *self)
{
  g_autofree char *text = muster_file_operations_serialize (self->operations);

  muster_document_set_text (self->record, text);
  muster_history_clear (muster_document_get_history (self->record));
}

static void
announce_news (MusterFilePlan *self)
{
  if (!self->has_news)
    return;
  self->has_news = FALSE;
  update_record (self);
  g_signal_emit (self, changed_signal, 0);
}

static gboolean
check_operation (MusterFilePlan *self, const MusterFileOperation *operation, GError **error)
{
  const char *target = muster_file_operation_get_target (operation);

  if (target != operation->path && !muster_file_plan_will_exist (self, operation->path))
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” does not exist"), operation->path);
  if (target != NULL && muster_file_plan_will_exist (self, target))
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” exists already"), target);
  if (operation->destination != NULL && muster_filename_is_within (target, operation->path))
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” cannot be moved into itself"),
                        operation->path);
  return TRUE;
}

static void
record_change (MusterFilePlan *self, MusterFileOperation *operation)
{
  Change *change = g_new (Change, 1);

  self->has_news = TRUE;
  change->operation = muster_file_operation_ref (operation);
  muster_history_begin (self->history, NULL);
  muster_history_record (self->history, MUSTER_UNDOABLE (self), NULL, change);
  muster_history_end (self->history);
}

static gboolean
add_operation (MusterFilePlan *self, MusterFileOperation *operation, GError **error)
{
  if (!check_operation (self, operation, error))
    return FALSE;
  if (operation->document != NULL) {
    g_ptr_array_add (self->created, g_object_ref (operation->document));
    g_signal_connect_object (operation->document, "changed", G_CALLBACK (update_record), self,
                             G_CONNECT_SWAPPED);
  }
  g_ptr_array_add (self->operations, muster_file_operation_ref (operation));
  record_change (self, operation);
  return TRUE;
}

static void
muster_file_plan_swap (MusterUndoable *undoable, gpointer data)
{
  MusterFilePlan *self = MUSTER_FILE_PLAN (undoable);
  Change *change = data;

  /* What a save has carried out is taken back by planning the opposite. */
  if (change->operation->is_done) {
    g_autoptr (MusterFileOperation) done = change->operation;

    change->operation = muster_file_operation_new_opposite (done);
  }
  if (!g_ptr_array_remove (self->operations, change->operation))
    g_ptr_array_add (self->operations, muster_file_operation_ref (change->operation));
  self->has_news = TRUE;
}

static void
change_free (gpointer data)
{
  muster_file_operation_unref (((Change *) data)->operation);
  g_free (data);
}

static void
muster_file_plan_undoable_init (MusterUndoableInterface *iface)
{
  iface->swap = muster_file_plan_swap;
  iface->free_change = change_free;
}

static void
muster_file_plan_finalize (GObject *object)
{
  MusterFilePlan *self = MUSTER_FILE_PLAN (object);

  muster_history_forget (self->history, MUSTER_UNDOABLE (self));
  g_ptr_array_unref (self->operations);
  g_ptr_array_unref (self->created);
  g_object_unref (self->record);
  g_object_unref (self->history);
  g_free (self->folder);
  G_OBJECT_CLASS (muster_file_plan_parent_class)->finalize (object);
}

static void
muster_file_plan_class_init (MusterFilePlanClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_file_plan_finalize;
  changed_signal = g_signal_new ("changed", MUSTER_TYPE_FILE_PLAN, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  moved_signal = g_signal_new ("moved", MUSTER_TYPE_FILE_PLAN, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void
muster_file_plan_init (MusterFilePlan *self)
{
  self->operations = g_ptr_array_new_with_free_func ((GDestroyNotify) muster_file_operation_unref);
  self->created = g_ptr_array_new_with_free_func (g_object_unref);
}

MusterFilePlan *
muster_file_plan_new (const char *folder, MusterHistory *history)
{
  MusterFilePlan *self = g_object_new (MUSTER_TYPE_FILE_PLAN, NULL);
  g_autofree char *record_path = g_build_filename (folder, MUSTER_FILE_PLAN_NAME, NULL);

  self->folder = g_strdup (folder);
  self->record = muster_document_new_for_path (record_path);
  muster_file_plan_set_history (self, history);
  return self;
}

void
muster_file_plan_set_history (MusterFilePlan *self, MusterHistory *history)
{
  if (self->history != NULL)
    g_signal_handlers_disconnect_by_data (self->history, self);
  g_set_object (&self->history, history);
  g_signal_connect_object (history, "changed", G_CALLBACK (announce_news), self, G_CONNECT_SWAPPED);
}

gboolean
muster_file_plan_create (MusterFilePlan *self, const char *path, MusterDocument *document,
                         GError **error)
{
  g_autoptr (MusterFileOperation) operation =
    muster_file_operation_new (MUSTER_FILE_CREATE, path, NULL, document);

  return add_operation (self, operation, error);
}

gboolean
muster_file_plan_move (MusterFilePlan *self, const char *path, const char *destination,
                       GError **error)
{
  g_autoptr (MusterFileOperation) operation =
    muster_file_operation_new (MUSTER_FILE_MOVE, path, destination, NULL);

  return add_operation (self, operation, error);
}

gboolean
muster_file_plan_delete (MusterFilePlan *self, const char *path, GError **error)
{
  g_autoptr (MusterFileOperation) operation =
    muster_file_operation_new (MUSTER_FILE_DELETE, path, NULL, NULL);

  return add_operation (self, operation, error);
}

gboolean
muster_file_plan_copy (MusterFilePlan *self, const char *path, const char *destination,
                       GError **error)
{
  g_autoptr (MusterFileOperation) operation =
    muster_file_operation_new (MUSTER_FILE_COPY, path, destination, NULL);

  return add_operation (self, operation, error);
}

gboolean
muster_file_plan_make_folder (MusterFilePlan *self, const char *path, GError **error)
{
  g_autoptr (MusterFileOperation) operation =
    muster_file_operation_new (MUSTER_FILE_MAKE_FOLDER, path, NULL, NULL);

  return add_operation (self, operation, error);
}

gboolean
muster_file_plan_relink (MusterFilePlan *self, const char *path, const char *link, GError **error)
{
  g_autofree char *former = muster_file_plan_read_link (self, path);
  g_autoptr (MusterFileOperation) operation = muster_file_operation_new_relink (path, former, link);

  g_return_val_if_fail (former != NULL, FALSE);
  return add_operation (self, operation, error);
}

static gboolean
overlap (const char *a, const char *b)
{
  return a != NULL && b != NULL &&
         (muster_filename_is_within (a, b) || muster_filename_is_within (b, a));
}

gboolean
muster_file_plan_withdraw (MusterFilePlan *self, guint position, GError **error)
{
  g_autoptr (MusterFileOperation) operation = NULL;

  g_return_val_if_fail (position < self->operations->len, FALSE);

  operation = muster_file_operation_ref (g_ptr_array_index (self->operations, position));
  for (guint i = position + 1; i < self->operations->len; i++) {
    const MusterFileOperation *later = g_ptr_array_index (self->operations, i);

    if (overlap (operation->path, later->path) || overlap (operation->path, later->destination) ||
        overlap (operation->destination, later->path) ||
        overlap (operation->destination, later->destination))
      return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("A later change builds on this one"));
  }
  g_ptr_array_remove_index (self->operations, position);
  record_change (self, operation);
  return TRUE;
}

gboolean
muster_file_plan_is_empty (MusterFilePlan *self)
{
  return self->operations->len == 0;
}

gboolean
muster_file_plan_is_more_than_new_files (MusterFilePlan *self)
{
  for (guint i = 0; i < self->operations->len; i++) {
    const MusterFileOperation *operation = g_ptr_array_index (self->operations, i);

    if (operation->kind != MUSTER_FILE_CREATE)
      return TRUE;
  }
  return FALSE;
}

static char *
dup_display_path (MusterFilePlan *self, const char *path)
{
  g_autofree char *relative = muster_filename_relative_to (path, self->folder);

  return g_filename_display_name (relative);
}

static char *
describe_operation (MusterFilePlan *self, const MusterFileOperation *operation)
{
  g_autofree char *path = dup_display_path (self, operation->path);
  g_autofree char *other = NULL;

  switch (operation->kind) {
  case MUSTER_FILE_MOVE:
    other = dup_display_path (self, operation->destination);
    return g_strdup_printf (_ ("Move %s to %s"), path, other);
  case MUSTER_FILE_COPY:
    other = dup_display_path (self, operation->destination);
    return g_strdup_printf (_ ("Make %s a copy of %s"), other, path);
  case MUSTER_FILE_RELINK:
    if (operation->link == NULL)
      return g_strdup_printf (_ ("Remove the link %s"), path);
    other = g_filename_display_name (operation->link);
    return g_strdup_printf (_ ("Point the link %s to %s"), path, other);
  case MUSTER_FILE_DELETE:
    return g_strdup_printf (_ ("Delete %s"), path);
  case MUSTER_FILE_CREATE:
  case MUSTER_FILE_MAKE_FOLDER:
  default:
    return g_strdup_printf (_ ("Create %s"), path);
  }
}

/* Undoing a saved duplicate deletes its files and then its folder, which is one item for the trash.
 */
static gboolean
goes_with_its_folder (MusterFilePlan *self)
{
  const MusterFileOperation *first = g_ptr_array_index (self->operations, 0);

  for (guint i = 0; i < self->operations->len; i++) {
    const MusterFileOperation *operation = g_ptr_array_index (self->operations, i);

    if (operation->kind != MUSTER_FILE_DELETE)
      return FALSE;
    if (i > 0 && muster_filename_is_within (first->path, operation->path))
      return TRUE;
  }
  return FALSE;
}

const GPtrArray *
muster_file_plan_get_operations (MusterFilePlan *self)
{
  return self->operations;
}

GStrv
muster_file_plan_describe (MusterFilePlan *self)
{
  GStrv lines = g_new0 (char *, self->operations->len + 1);

  for (guint i = 0; i < self->operations->len; i++)
    lines[i] = describe_operation (self, g_ptr_array_index (self->operations, i));
  return lines;
}

gboolean
muster_file_plan_carry_out (MusterFilePlan *self, MusterJournal *journal, MusterDeletion deletion,
                            GError **error)
{
  gboolean has_deleted = FALSE;

  while (self->operations->len > 0) {
    g_autoptr (MusterFileOperation) operation =
      muster_file_operation_ref (g_ptr_array_index (self->operations, 0));

    if (journal != NULL)
      muster_journal_flush (journal);
    if (!goes_with_its_folder (self) &&
        !muster_file_operation_carry_out (operation, deletion, error)) {
      g_prefix_error (error, "%s: ", operation->path);
      break;
    }
    g_ptr_array_remove_index (self->operations, 0);
    update_record (self);
    self->has_news = TRUE;
    has_deleted |= operation->kind == MUSTER_FILE_DELETE;
    if (operation->kind == MUSTER_FILE_MOVE)
      g_signal_emit (self, moved_signal, 0, operation->path, operation->destination);
  }

  if (journal != NULL)
    muster_journal_flush (journal);
  if (has_deleted)
    muster_history_clear (self->history);
  announce_news (self);
  return self->operations->len == 0;
}

void
muster_file_plan_discard (MusterFilePlan *self)
{
  if (self->operations->len == 0)
    return;
  g_ptr_array_set_size (self->operations, 0);
  self->has_news = TRUE;
  muster_history_clear (self->history);
}

MusterDocument *
muster_file_plan_get_record (MusterFilePlan *self)
{
  return self->record;
}

gboolean
muster_file_plan_restore (MusterFilePlan *self, const char *record, GError **error)
{
  g_autoptr (GPtrArray) operations = muster_file_operations_parse (record, error);

  if (operations == NULL)
    return FALSE;
  /* A save may have ended between an operation and the note that it is done. */
  if (operations->len > 0 && muster_file_operation_looks_done (g_ptr_array_index (operations, 0)))
    g_ptr_array_remove_index (operations, 0);

  muster_history_begin (self->history, NULL);
  for (guint i = 0; i < operations->len; i++) {
    if (!add_operation (self, g_ptr_array_index (operations, i), error)) {
      muster_history_abort (self->history);
      return FALSE;
    }
  }
  muster_history_end (self->history);
  return TRUE;
}
