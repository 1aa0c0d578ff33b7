/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-history.h"

typedef struct {
  MusterUndoable *subject; /* unowned: it calls muster_history_forget() when it goes */
  GDestroyNotify free_data;
  gpointer data;
} Change;

struct _MusterHistory {
  GObject parent_instance;

  MusterHistory *joined; /* nullable: the history that this one was merged into, and forwards to */

  /* Both arrays hold steps, each a GArray of Change. */
  GPtrArray *done;
  GPtrArray *undone;

  GHashTable *drafts; /* unowned MusterUndoable → GBytes */

  guint depth;
  gboolean recorded;     /* whether the open step has changed anything */
  gboolean extends_last; /* whether the next change joins the last step */
  gconstpointer open_key, last_key;
  GBytes *merge_origin; /* the text before the last step, while others can merge into it */
};

G_DEFINE_FINAL_TYPE (MusterHistory, muster_history, G_TYPE_OBJECT)

static guint changed_signal;

static void
change_clear (gpointer data)
{
  Change *change = data;

  change->free_data (change->data);
}

/* Returns: (transfer none) (nullable) */
static GBytes *
get_text (MusterUndoable *subject)
{
  const MusterUndoableInterface *iface = MUSTER_UNDOABLE_GET_IFACE (subject);

  return iface->get_text != NULL ? iface->get_text (subject) : NULL;
}

static MusterHistory *
resolve (MusterHistory *self)
{
  return self->joined != NULL ? resolve (self->joined) : self;
}

static void
emit_changed (MusterHistory *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
prepend_steps (GPtrArray *steps, GPtrArray *earlier)
{
  while (earlier->len > 0)
    g_ptr_array_insert (steps, 0, g_ptr_array_steal_index (earlier, earlier->len - 1));
}

static gboolean
is_wide (const GArray *step)
{
  for (guint i = 1; i < step->len; i++) {
    if (g_array_index (step, Change, i).subject != g_array_index (step, Change, 0).subject)
      return TRUE;
  }
  return FALSE;
}

static void
drop_wide_steps (GPtrArray *steps)
{
  guint count = steps->len;

  while (count > 0 && !is_wide (g_ptr_array_index (steps, count - 1)))
    count--;
  g_ptr_array_remove_range (steps, 0, count);
}

static gboolean
any_changes (const GPtrArray *steps, const MusterUndoable *subject)
{
  for (guint s = 0; s < steps->len; s++) {
    const GArray *step = g_ptr_array_index (steps, s);

    for (guint i = 0; i < step->len; i++) {
      if (g_array_index (step, Change, i).subject == subject)
        return TRUE;
    }
  }
  return FALSE;
}

static GArray *
last_step (GPtrArray *steps)
{
  return g_ptr_array_index (steps, steps->len - 1);
}

/* Moves the last step of @from to @to. Returns: (transfer none) (nullable): a document in it. */
static gpointer
swap_step (MusterHistory *self, GPtrArray *from, GPtrArray *to, gpointer preferred)
{
  const gboolean backwards = from == self->done;
  gpointer shown = NULL;
  GArray *step;

  if (from->len == 0 || self->depth > 0)
    return NULL;
  muster_history_seal (self);
  step = g_ptr_array_steal_index (from, from->len - 1);
  g_ptr_array_add (to, step);
  for (guint i = 0; i < step->len; i++) {
    const Change *change = &g_array_index (step, Change, backwards ? step->len - 1 - i : i);

    MUSTER_UNDOABLE_GET_IFACE (change->subject)->swap (change->subject, change->data);
    if ((shown == NULL || shown != preferred) && get_text (change->subject) != NULL)
      shown = change->subject;
  }
  g_signal_emit (self, changed_signal, 0);
  return shown;
}

static void
forget_in (GPtrArray *steps, MusterUndoable *subject)
{
  for (guint s = steps->len; s > 0; s--) {
    GArray *step = g_ptr_array_index (steps, s - 1);

    for (guint i = step->len; i > 0; i--) {
      if (g_array_index (step, Change, i - 1).subject == subject)
        g_array_remove_index (step, i - 1);
    }
    if (step->len == 0)
      g_ptr_array_remove_index (steps, s - 1);
  }
}

/* Drops the last step if it restored the text that it began with, as typing and deleting can. */
static void
drop_step_without_effect (MusterHistory *self)
{
  const GArray *step = last_step (self->done);
  MusterUndoable *subject = g_array_index (step, Change, 0).subject;

  if (!is_wide (step) && g_bytes_equal (self->merge_origin, get_text (subject))) {
    g_ptr_array_remove_index (self->done, self->done->len - 1);
    muster_history_seal (self);
  }
}

static void
muster_history_finalize (GObject *object)
{
  MusterHistory *self = MUSTER_HISTORY (object);

  g_clear_object (&self->joined);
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
muster_history_join (MusterHistory *history, MusterHistory *other)
{
  /* Keep the history that has an open step, since it must go on recording. */
  const gboolean keeps_other = resolve (other)->depth > 0;
  MusterHistory *kept = resolve (keeps_other ? other : history);
  MusterHistory *emptied = resolve (keeps_other ? history : other);

  if (kept == emptied)
    return;
  muster_history_drop_drafts (emptied);
  prepend_steps (kept->done, emptied->done);
  prepend_steps (kept->undone, emptied->undone);
  emptied->joined = g_object_ref (kept);
  g_signal_connect_object (kept, "changed", G_CALLBACK (emit_changed), emptied, G_CONNECT_SWAPPED);
}

gboolean
muster_history_is_joined (MusterHistory *history, MusterHistory *other)
{
  return resolve (history) == resolve (other);
}

void
muster_history_begin (MusterHistory *history, gconstpointer merge_key)
{
  MusterHistory *self = resolve (history);

  if (self->depth++ > 0)
    return;
  self->open_key = merge_key;
  self->recorded = FALSE;
  self->extends_last = merge_key != NULL && merge_key == self->last_key;
}

void
muster_history_end (MusterHistory *history)
{
  MusterHistory *self = resolve (history);

  g_return_if_fail (self->depth > 0);

  if (--self->depth > 0 || !self->recorded)
    return;

  g_ptr_array_set_size (self->undone, 0);
  muster_history_drop_drafts (self);
  if (self->merge_origin != NULL)
    drop_step_without_effect (self);
  g_signal_emit (self, changed_signal, 0);
}

void
muster_history_abort (MusterHistory *history)
{
  MusterHistory *self = resolve (history);

  g_return_if_fail (self->depth == 1 && self->open_key == NULL);

  self->depth = 0;
  if (self->recorded) {
    g_autoptr (GPtrArray) discarded =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

    swap_step (self, self->done, discarded, NULL);
  }
}

void
muster_history_abort_to_drafts (MusterHistory *history)
{
  MusterHistory *self = resolve (history);
  const GArray *step = self->recorded ? last_step (self->done) : NULL;
  GHashTableIter iter;
  gpointer subject, draft;

  muster_history_drop_drafts (self);
  for (guint i = 0; step != NULL && i < step->len; i++) {
    subject = g_array_index (step, Change, i).subject;
    if (get_text (subject) != NULL)
      g_hash_table_insert (self->drafts, subject, g_bytes_ref (get_text (subject)));
  }
  muster_history_abort (self);

  g_hash_table_iter_init (&iter, self->drafts);
  while (g_hash_table_iter_next (&iter, &subject, &draft))
    MUSTER_UNDOABLE_GET_IFACE (subject)->set_draft (subject, draft);
}

void
muster_history_drop_drafts (MusterHistory *history)
{
  MusterHistory *self = resolve (history);
  GHashTableIter iter;
  gpointer subject;

  g_hash_table_iter_init (&iter, self->drafts);
  while (g_hash_table_iter_next (&iter, &subject, NULL)) {
    MUSTER_UNDOABLE_GET_IFACE (subject)->set_draft (subject, NULL);
    g_hash_table_iter_remove (&iter);
  }
}

void
muster_history_seal (MusterHistory *history)
{
  MusterHistory *self = resolve (history);

  self->last_key = NULL;
  g_clear_pointer (&self->merge_origin, g_bytes_unref);
}

void
muster_history_record (MusterHistory *history, MusterUndoable *subject, GBytes *before,
                       gpointer data)
{
  MusterHistory *self = resolve (history);
  const Change change = { .subject = subject,
                          .free_data = MUSTER_UNDOABLE_GET_IFACE (subject)->free_change,
                          .data = data };

  g_assert (self->depth > 0);

  if (!self->extends_last || self->done->len == 0) {
    GArray *step = g_array_new (FALSE, FALSE, sizeof (Change));

    g_array_set_clear_func (step, change_clear);
    g_ptr_array_add (self->done, step);
    muster_history_seal (self);
    self->extends_last = TRUE;
    self->last_key = self->open_key;
    if (self->open_key != NULL && before != NULL)
      self->merge_origin = g_bytes_ref (before);
  }
  self->recorded = TRUE;
  g_array_append_val (last_step (self->done), change);
}

void
muster_history_forget (MusterHistory *history, MusterUndoable *subject)
{
  MusterHistory *self = resolve (history);

  forget_in (self->done, subject);
  forget_in (self->undone, subject);
  g_hash_table_remove (self->drafts, subject);
  muster_history_seal (self);
}

void
muster_history_clear (MusterHistory *history)
{
  MusterHistory *self = resolve (history);

  g_ptr_array_set_size (self->done, 0);
  g_ptr_array_set_size (self->undone, 0);
  muster_history_seal (self);
  g_signal_emit (self, changed_signal, 0);
}

void
muster_history_drop_wide_steps (MusterHistory *history)
{
  MusterHistory *self = resolve (history);

  drop_wide_steps (self->done);
  drop_wide_steps (self->undone);
  muster_history_seal (self);
}

gboolean
muster_history_can_undo (MusterHistory *history)
{
  MusterHistory *self = resolve (history);

  return self->done->len > 0;
}

gboolean
muster_history_can_redo (MusterHistory *history)
{
  MusterHistory *self = resolve (history);

  return self->undone->len > 0;
}

gboolean
muster_history_can_undo_in (MusterHistory *history, MusterUndoable *subject)
{
  return any_changes (resolve (history)->done, subject);
}

gboolean
muster_history_can_redo_in (MusterHistory *history, MusterUndoable *subject)
{
  return any_changes (resolve (history)->undone, subject);
}

gpointer
muster_history_undo (MusterHistory *history, gpointer preferred)
{
  MusterHistory *self = resolve (history);

  muster_history_drop_drafts (self);
  return swap_step (self, self->done, self->undone, preferred);
}

gpointer
muster_history_redo (MusterHistory *history, gpointer preferred)
{
  MusterHistory *self = resolve (history);

  muster_history_drop_drafts (self);
  return swap_step (self, self->undone, self->done, preferred);
}
