/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-history-private.h"

typedef struct {
  MusterDocument *document; /* unowned: a document has itself forgotten when it goes */
  MusterEdit *edit;
  GArray *selection;
} Change;

struct _MusterHistory {
  GObject parent_instance;

  /* A step is a GArray of Change. Undoing and redoing it are the same swap. */
  GPtrArray *done;
  GPtrArray *undone;

  GHashTable *drafts; /* unowned MusterDocument → GBytes */

  guint depth;
  gboolean recorded;     /* whether the open step has changed anything */
  gboolean extends_last; /* whether the next change joins the last step */
  gconstpointer open_key, last_key;
  GBytes *merge_origin; /* the text before the last step, while that can still grow */
};

G_DEFINE_FINAL_TYPE (MusterHistory, muster_history, G_TYPE_OBJECT)

static guint changed_signal;

static void
change_clear (gpointer data)
{
  Change *change = data;

  muster_edit_free (change->edit);
  g_array_unref (change->selection);
}

static GArray *
last_step (GPtrArray *steps)
{
  return g_ptr_array_index (steps, steps->len - 1);
}

static MusterDocument *
swap_step (MusterHistory *self, GPtrArray *from, GPtrArray *to, MusterDocument *preferred)
{
  MusterDocument *shown = NULL;
  GArray *step;

  if (from->len == 0 || self->depth > 0)
    return NULL;
  muster_history_seal (self);
  step = g_ptr_array_steal_index (from, from->len - 1);
  g_ptr_array_add (to, step);
  for (guint i = 0; i < step->len; i++) {
    Change *change = &g_array_index (step, Change, from == self->done ? step->len - 1 - i : i);

    muster_document_swap (change->document, &change->edit, &change->selection);
    if (shown == NULL || shown != preferred)
      shown = change->document;
  }
  g_signal_emit (self, changed_signal, 0);
  return shown;
}

static void
forget_in (GPtrArray *steps, MusterDocument *document)
{
  for (guint s = steps->len; s > 0; s--) {
    GArray *step = g_ptr_array_index (steps, s - 1);

    for (guint i = step->len; i > 0; i--) {
      if (g_array_index (step, Change, i - 1).document == document)
        g_array_remove_index (step, i - 1);
    }
    if (step->len == 0)
      g_ptr_array_remove_index (steps, s - 1);
  }
}

/* Typing that returns to where it began leaves nothing to undo. */
static void
drop_step_without_effect (MusterHistory *self)
{
  const GArray *step = last_step (self->done);
  MusterDocument *document = g_array_index (step, Change, 0).document;

  for (guint i = 1; i < step->len; i++) {
    if (g_array_index (step, Change, i).document != document)
      return;
  }
  if (g_bytes_equal (self->merge_origin, muster_document_get_index (document)->bytes)) {
    g_ptr_array_remove_index (self->done, self->done->len - 1);
    muster_history_seal (self);
  }
}

static void
muster_history_finalize (GObject *object)
{
  MusterHistory *self = MUSTER_HISTORY (object);

  g_ptr_array_unref (self->done);
  g_ptr_array_unref (self->undone);
  g_hash_table_unref (self->drafts);
  g_clear_pointer (&self->merge_origin, g_bytes_unref);
  G_OBJECT_CLASS (muster_history_parent_class)->finalize (object);
}

static void
muster_history_class_init (MusterHistoryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_history_finalize;
  changed_signal = g_signal_new ("changed", MUSTER_TYPE_HISTORY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
muster_history_init (MusterHistory *self)
{
  self->done = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  self->undone = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  self->drafts = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_bytes_unref);
}

MusterHistory *
muster_history_new (void)
{
  return g_object_new (MUSTER_TYPE_HISTORY, NULL);
}

void
muster_history_begin (MusterHistory *self, gconstpointer merge_key)
{
  g_return_if_fail (MUSTER_IS_HISTORY (self));

  if (self->depth++ > 0)
    return;
  self->open_key = merge_key;
  self->recorded = FALSE;
  self->extends_last = merge_key != NULL && merge_key == self->last_key;
}

void
muster_history_end (MusterHistory *self)
{
  g_return_if_fail (MUSTER_IS_HISTORY (self) && self->depth > 0);

  if (--self->depth > 0 || !self->recorded)
    return;

  g_ptr_array_set_size (self->undone, 0);
  muster_history_drop_drafts (self);
  if (self->merge_origin != NULL)
    drop_step_without_effect (self);
  g_signal_emit (self, changed_signal, 0);
}

void
muster_history_abort (MusterHistory *self)
{
  g_return_if_fail (MUSTER_IS_HISTORY (self) && self->depth == 1 && self->open_key == NULL);

  self->depth = 0;
  if (self->recorded) {
    g_autoptr (GPtrArray) discarded =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

    swap_step (self, self->done, discarded, NULL);
  }
}

void
muster_history_abort_to_drafts (MusterHistory *self)
{
  const GArray *step = self->recorded ? last_step (self->done) : NULL;
  GHashTableIter iter;
  gpointer document, draft;

  muster_history_drop_drafts (self);
  for (guint i = 0; step != NULL && i < step->len; i++) {
    document = g_array_index (step, Change, i).document;
    g_hash_table_insert (self->drafts, document,
                         g_bytes_ref (muster_document_get_index (document)->bytes));
  }
  muster_history_abort (self);

  g_hash_table_iter_init (&iter, self->drafts);
  while (g_hash_table_iter_next (&iter, &document, &draft))
    muster_document_set_draft (document, draft);
}

void
muster_history_drop_drafts (MusterHistory *self)
{
  GHashTableIter iter;
  gpointer document;

  g_hash_table_iter_init (&iter, self->drafts);
  while (g_hash_table_iter_next (&iter, &document, NULL)) {
    muster_document_set_draft (document, NULL);
    g_hash_table_iter_remove (&iter);
  }
}

void
muster_history_seal (MusterHistory *self)
{
  g_return_if_fail (MUSTER_IS_HISTORY (self));

  self->last_key = NULL;
  g_clear_pointer (&self->merge_origin, g_bytes_unref);
}

void
muster_history_record (MusterHistory *self, MusterDocument *document, GBytes *before,
                       MusterEdit *inverse, GArray *selection)
{
  const Change change = { document, inverse, selection };

  g_assert (self->depth > 0);

  if (!self->extends_last || self->done->len == 0) {
    GArray *step = g_array_new (FALSE, FALSE, sizeof (Change));

    g_array_set_clear_func (step, change_clear);
    g_ptr_array_add (self->done, step);
    muster_history_seal (self);
    self->extends_last = TRUE;
    self->last_key = self->open_key;
    if (self->open_key != NULL)
      self->merge_origin = g_bytes_ref (before);
  }
  self->recorded = TRUE;
  g_array_append_val (last_step (self->done), change);
}

void
muster_history_forget (MusterHistory *self, MusterDocument *document)
{
  forget_in (self->done, document);
  forget_in (self->undone, document);
  g_hash_table_remove (self->drafts, document);
  muster_history_seal (self);
}

gboolean
muster_history_can_undo (MusterHistory *self)
{
  return self->done->len > 0;
}

gboolean
muster_history_can_redo (MusterHistory *self)
{
  return self->undone->len > 0;
}

MusterDocument *
muster_history_undo (MusterHistory *self, MusterDocument *preferred)
{
  g_return_val_if_fail (MUSTER_IS_HISTORY (self), NULL);

  muster_history_drop_drafts (self);
  return swap_step (self, self->done, self->undone, preferred);
}

MusterDocument *
muster_history_redo (MusterHistory *self, MusterDocument *preferred)
{
  g_return_val_if_fail (MUSTER_IS_HISTORY (self), NULL);

  muster_history_drop_drafts (self);
  return swap_step (self, self->undone, self->done, preferred);
}
