/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The document in memory: text, splices and selection. Its file is in muster-document-file.c. */

#include "muster-document-private.h"

#include <stdlib.h>
#include <string.h>

/* A Change holds the edit and the selection that reverse one change of the document. */
typedef struct {
  MusterEdit *edit;
  GArray *selection;
} Change;

static void muster_document_undoable_init (MusterUndoableInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (MusterDocument, muster_document, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (MUSTER_TYPE_UNDOABLE,
                                                      muster_document_undoable_init))

enum {
  CHANGED,
  SELECTION_CHANGED,
  FILE_CHANGED,
  DRAFT_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static int
compare_offsets (gconstpointer a, gconstpointer b)
{
  const guint32 left = *(const guint32 *) a, right = *(const guint32 *) b;

  return (left > right) - (left < right);
}

static GArray *
new_offsets (void)
{
  return g_array_new (FALSE, FALSE, sizeof (guint32));
}

static void
update_modified (MusterDocument *self)
{
  self->modified = !muster_encoding_equal (self->current.encoding, self->saved_encoding) ||
                   (self->current.index->bytes != self->saved_text &&
                    !g_bytes_equal (self->current.index->bytes, self->saved_text));
}

static GArray *
find_inserted (const MusterEdit *edit, const MusterIndex *index)
{
  GArray *offsets = new_offsets ();

  for (guint i = 0; i < edit->splices->len; i++) {
    const MusterSplice *splice = &g_array_index (edit->splices, MusterSplice, i);
    const guint32 end = (guint32) (splice->offset + splice->length + splice->shift);

    for (guint32 at = end - splice->text_length; splice->select && at < end; at++) {
      const MusterNode *node = index->text[at] == '<' ? muster_index_node_at (index, at) : NULL;

      if (node != NULL) {
        g_array_append_val (offsets, at);
        at = node->end - 1;
      }
    }
  }
  return offsets;
}

static GArray *
follow_selection (MusterDocument *self, const MusterEdit *edit, gboolean *same)
{
  GArray *offsets = find_inserted (edit, self->current.index);

  *same = FALSE;
  if (offsets->len > 0)
    return offsets;
  for (guint i = 0; i < self->selection->len; i++) {
    const guint32 offset = muster_edit_map (edit, g_array_index (self->selection, guint32, i));

    if (offset != MUSTER_NO_OFFSET)
      g_array_append_val (offsets, offset);
  }
  *same = offsets->len == self->selection->len;
  return offsets;
}

static MusterEdit *
run_edit (MusterDocument *self, MusterEdit *edit)
{
  MusterEdit *inverse = NULL;

  self->current.index = muster_edit_run (edit, self->current.index, &inverse);
  if (edit->encoding.charset != NULL) {
    inverse->encoding = self->current.encoding;
    self->current.encoding = edit->encoding;
  }
  update_modified (self);
  return inverse;
}

static void
muster_document_swap (MusterUndoable *undoable, gpointer data)
{
  MusterDocument *self = MUSTER_DOCUMENT (undoable);
  Change *change = data;
  g_autoptr (MusterEdit) applied = change->edit;
  GArray *restored = change->selection;

  change->edit = run_edit (self, applied);
  change->selection = self->selection;
  self->selection = restored;
  g_signal_emit (self, signals[CHANGED], 0, applied);
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

static void
change_free (gpointer data)
{
  Change *change = data;

  muster_edit_free (change->edit);
  g_array_unref (change->selection);
  g_free (change);
}

static GBytes *
muster_document_get_text (MusterUndoable *undoable)
{
  return MUSTER_DOCUMENT (undoable)->current.index->bytes;
}

static void
muster_document_set_draft (MusterUndoable *undoable, GBytes *draft)
{
  MusterDocument *self = MUSTER_DOCUMENT (undoable);

  g_clear_pointer (&self->draft, g_bytes_unref);
  self->draft = draft != NULL ? g_bytes_ref (draft) : NULL;
  g_signal_emit (self, signals[DRAFT_CHANGED], 0);
}

static void
muster_document_undoable_init (MusterUndoableInterface *iface)
{
  iface->swap = muster_document_swap;
  iface->free_change = change_free;
  iface->get_text = muster_document_get_text;
  iface->set_draft = muster_document_set_draft;
}

static void
muster_document_finalize (GObject *object)
{
  MusterDocument *self = MUSTER_DOCUMENT (object);

  muster_history_forget (self->history, MUSTER_UNDOABLE (self));
  g_object_unref (self->history);
  g_clear_pointer (&self->current.index, muster_index_unref);
  g_clear_pointer (&self->on_disk.index, muster_index_unref);
  g_clear_pointer (&self->saved_text, g_bytes_unref);
  g_clear_pointer (&self->draft, g_bytes_unref);
  g_array_unref (self->selection);
  g_free (self->path);
  g_free (self->target);
  g_free (self->display_name);
  G_OBJECT_CLASS (muster_document_parent_class)->finalize (object);
}

static void
muster_document_class_init (MusterDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_document_finalize;

  signals[CHANGED] = g_signal_new ("changed", MUSTER_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  signals[SELECTION_CHANGED] =
    g_signal_new ("selection-changed", MUSTER_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                  G_TYPE_NONE, 0);
  signals[DRAFT_CHANGED] = g_signal_new ("draft-changed", MUSTER_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST,
                                         0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[FILE_CHANGED] = g_signal_new ("file-changed", MUSTER_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
muster_document_init (MusterDocument *self)
{
  self->selection = new_offsets ();
  self->history = muster_history_new ();
}

MusterDocument *
muster_document_new_take (MusterContents contents)
{
  MusterDocument *self = g_object_new (MUSTER_TYPE_DOCUMENT, NULL);

  self->current = contents;
  muster_document_set_saved (self, contents);
  return self;
}

void
muster_document_set_saved (MusterDocument *self, MusterContents contents)
{
  g_clear_pointer (&self->saved_text, g_bytes_unref);
  self->saved_text = g_bytes_ref (contents.index->bytes);
  self->saved_encoding = contents.encoding;
  self->disk_state = MUSTER_DISK_IN_STEP;
  g_clear_pointer (&self->on_disk.index, muster_index_unref);
  update_modified (self);
}

GBytes *
muster_document_get_draft (MusterDocument *self)
{
  return self->draft;
}

MusterDocument *
muster_document_new (const char *text)
{
  return muster_document_new_encoded (text, muster_encoding_utf8 ());
}

MusterDocument *
muster_document_new_encoded (const char *text, MusterEncoding encoding)
{
  g_return_val_if_fail (text != NULL, NULL);

  return muster_document_new_take ((MusterContents){ muster_index_new (text), encoding });
}

MusterDocument *
muster_document_copy_with (MusterDocument *self, const MusterEdit *edit)
{
  MusterDocument *copy =
    muster_document_new_encoded (self->current.index->text, self->current.encoding);
  g_autoptr (MusterEdit) own = edit != NULL ? muster_edit_copy (edit) : NULL;

  if (own != NULL)
    muster_document_apply (copy, own);
  return copy;
}

const MusterIndex *
muster_document_get_index (MusterDocument *self)
{
  return self->current.index;
}

const MusterNode *
muster_document_get_root (MusterDocument *self)
{
  return muster_index_is_broken (self->current.index) ? NULL
                                                      : muster_index_get_root (self->current.index);
}

MusterEncoding
muster_document_get_encoding (MusterDocument *self)
{
  return self->current.encoding;
}

MusterHistory *
muster_document_get_history (MusterDocument *self)
{
  return self->history;
}

void
muster_document_set_history (MusterDocument *self, MusterHistory *history)
{
  g_return_if_fail (MUSTER_IS_DOCUMENT (self) && MUSTER_IS_HISTORY (history));

  if (muster_history_is_joined (self->history, history))
    return;
  muster_history_forget (self->history, MUSTER_UNDOABLE (self));
  g_set_object (&self->history, history);
}

MusterEdit *
muster_document_new_edit (MusterDocument *self)
{
  MusterEdit *edit = muster_edit_new ();

  edit->charset = self->current.encoding.charset;
  return edit;
}

void
muster_document_apply (MusterDocument *self, MusterEdit *edit)
{
  g_autoptr (GBytes) before = NULL;
  Change *change;
  gboolean same_selection;

  g_return_if_fail (MUSTER_IS_DOCUMENT (self) && edit != NULL);

  if (muster_edit_is_empty (edit))
    return;
  before = g_bytes_ref (self->current.index->bytes);
  change = g_new (Change, 1);
  change->edit = run_edit (self, edit);
  change->selection = self->selection;
  self->selection = follow_selection (self, edit, &same_selection);

  muster_history_begin (self->history, NULL);
  muster_history_record (self->history, MUSTER_UNDOABLE (self), before, change);
  g_signal_emit (self, signals[CHANGED], 0, edit);
  if (!same_selection)
    g_signal_emit (self, signals[SELECTION_CHANGED], 0);
  muster_history_end (self->history);
}

void
muster_document_set_text (MusterDocument *self, const char *text)
{
  g_autoptr (MusterEdit) edit = muster_edit_new_from_diff (self->current.index->text, text);

  muster_document_apply (self, edit);
}

void
muster_document_revert (MusterDocument *self)
{
  g_autoptr (MusterEdit) edit = muster_edit_new_from_diff (
    self->current.index->text, g_bytes_get_data (self->saved_text, NULL));

  if (!muster_encoding_equal (self->saved_encoding, self->current.encoding))
    edit->encoding = self->saved_encoding;
  muster_document_apply (self, edit);
}

const GArray *
muster_document_get_selection (MusterDocument *self)
{
  return self->selection;
}

gboolean
muster_document_is_selected (MusterDocument *self, guint32 offset)
{
  return g_array_binary_search (self->selection, &offset, compare_offsets, NULL);
}

GPtrArray *
muster_document_list_selected (MusterDocument *self, const char *name)
{
  GPtrArray *nodes = g_ptr_array_new ();

  for (guint i = 0; i < self->selection->len && !muster_index_is_broken (self->current.index);
       i++) {
    const MusterNode *node =
      muster_index_node_at (self->current.index, g_array_index (self->selection, guint32, i));

    if (node != NULL && (name == NULL || muster_node_is (node, name)))
      g_ptr_array_add (nodes, (gpointer) node);
  }
  return nodes;
}

const MusterNode *
muster_document_get_selected (MusterDocument *self)
{
  if (self->selection->len == 0 || muster_index_is_broken (self->current.index))
    return NULL;
  return muster_index_node_at (self->current.index, g_array_index (self->selection, guint32, 0));
}

void
muster_document_select_offsets (MusterDocument *self, const GArray *offsets)
{
  g_autoptr (GArray) sorted = g_array_copy ((GArray *) offsets);
  guint count = 0;

  g_array_sort (sorted, compare_offsets);
  for (guint i = 0; i < sorted->len; i++) {
    if (count == 0 ||
        g_array_index (sorted, guint32, i) != g_array_index (sorted, guint32, count - 1))
      g_array_index (sorted, guint32, count++) = g_array_index (sorted, guint32, i);
  }
  g_array_set_size (sorted, count);

  if (count == self->selection->len &&
      (count == 0 || memcmp (sorted->data, self->selection->data, count * sizeof (guint32)) == 0))
    return;
  g_array_unref (self->selection);
  self->selection = g_steal_pointer (&sorted);
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

void
muster_document_select (MusterDocument *self, const MusterNode *node)
{
  g_autoptr (GArray) offsets = new_offsets ();

  if (node != NULL)
    g_array_append_val (offsets, node->start);
  muster_document_select_offsets (self, offsets);
}

void
muster_document_toggle_selected (MusterDocument *self, guint32 offset)
{
  g_autoptr (GArray) offsets = g_array_copy ((GArray *) muster_document_get_selection (self));
  guint position = 0;

  while (position < offsets->len && g_array_index (offsets, guint32, position) < offset)
    position++;
  if (muster_document_is_selected (self, offset))
    g_array_remove_index (offsets, position);
  else
    g_array_insert_val (offsets, position, offset);
  muster_document_select_offsets (self, offsets);
}
