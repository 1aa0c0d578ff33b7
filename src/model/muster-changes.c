/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-changes.h"

#include <glib/gi18n.h>
#include <string.h>

#include "muster-address.h"
#include "muster-error.h"
#include "muster-pairing.h"

struct _MusterChange {
  GObject parent_instance;

  char *text;
  MusterDocument *document;
  MusterModel *model;      /* nullable */
  GBytes *current, *saved; /* the texts that were compared */
  guint32 offset;

  /* A revert uses the first of these that is set. */
  char *old_name; /* of the item at @offset; renaming it back updates references */
  MusterEdit *edit;
  MusterSpan from, to; /* the bytes of @saved that replace those of @current */
};

typedef struct {
  MusterDocument *document;
  MusterModel *model;
  const char *file_name;
  GPtrArray *changes;
} Comparison;

G_DEFINE_FINAL_TYPE (MusterChange, muster_change, G_TYPE_OBJECT)

static void compare_elements (Comparison *self, const MusterNode *before, const MusterNode *after);

static void
muster_change_finalize (GObject *object)
{
  MusterChange *self = MUSTER_CHANGE (object);

  g_free (self->text);
  g_object_unref (self->document);
  g_clear_object (&self->model);
  g_bytes_unref (self->current);
  g_bytes_unref (self->saved);
  g_free (self->old_name);
  g_clear_pointer (&self->edit, muster_edit_free);
  G_OBJECT_CLASS (muster_change_parent_class)->finalize (object);
}

static void
muster_change_class_init (MusterChangeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_change_finalize;
}

static void
muster_change_init (MusterChange *self)
{
}

static gboolean
is_full (const Comparison *self)
{
  return self->changes->len >= MUSTER_MAX_CHANGES;
}

/* Takes ownership of @address (nullable) and @what. Returns: (transfer none) */
static MusterChange *
add_change (Comparison *self, guint32 offset, char *address, char *what)
{
  MusterChange *change = g_object_new (MUSTER_TYPE_CHANGE, NULL);
  GString *text = g_string_new (self->file_name);

  if (address != NULL && address[0] != '\0')
    g_string_append_printf (text, "%s%s", text->len > 0 ? " · " : "", address);
  g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", what);
  g_free (address);
  g_free (what);

  change->text = g_string_free (text, FALSE);
  change->document = g_object_ref (self->document);
  g_set_object (&change->model, self->model);
  change->current = g_bytes_ref (muster_document_get_index (self->document)->bytes);
  change->saved = g_bytes_ref (muster_document_get_saved_text (self->document));
  change->offset = offset;
  g_ptr_array_add (self->changes, change);
  return change;
}

/* Returns: (transfer none): an empty edit, to fill with the splices that revert @change. */
static MusterEdit *
add_edit (MusterChange *change)
{
  change->edit = muster_document_new_edit (change->document);
  return change->edit;
}

static void
restore_span (MusterChange *change, MusterSpan from, MusterSpan to)
{
  g_clear_pointer (&change->edit, muster_edit_free);
  change->from = from;
  change->to = to;
}

static void
restore_all (MusterChange *change)
{
  restore_span (change, (MusterSpan){ 0, (guint32) g_bytes_get_size (change->saved) },
                (MusterSpan){ 0, (guint32) g_bytes_get_size (change->current) });
}

static MusterScope
scope_of (const Comparison *self, const MusterNode *node)
{
  return muster_schema_find_scope (muster_model_get_schema (self->model), node);
}

static gboolean
is_identifier (const Comparison *self, const MusterNode *node, const char *attribute)
{
  g_autofree char *key = g_strconcat ("@", attribute, NULL);

  return muster_field_has (
    muster_key_resolve (muster_model_get_schema (self->model), node, key).field,
    MUSTER_FIELD_IDENTIFIER);
}

/* Returns "old → new". If the new path starts with the old one's folder, that folder is left
 * out. */
static char *
describe_values (const char *old, const char *new)
{
  const char *slash = old != NULL && new != NULL ? strrchr (old, '/') : NULL;
  const gsize shared = slash != NULL && strncmp (old, new, (gsize) (slash + 1 - old)) == 0
                         ? (gsize) (slash + 1 - old)
                         : 0;

  return g_strdup_printf ("%s → %s", old != NULL && old[0] != '\0' ? old + shared : _ ("none"),
                          new != NULL &&new[0] != '\0' ? new + shared : _ ("none"));
}

static void
compare_attribute (Comparison *self, const MusterNode *before, const MusterNode *after,
                   const char *name)
{
  g_autofree char *old = muster_node_dup (before, name);
  g_autofree char *new = muster_node_dup (after, name);
  MusterChange *change;

  if (g_strcmp0 (old, new) == 0)
    return;
  change = add_change (self, after->start, muster_model_dup_address (self->model, after, name),
                       describe_values (old, new));
  if (old == NULL)
    muster_edit_remove_attribute (add_edit (change), after, muster_node_attribute (after, name));
  else if (is_identifier (self, after, name))
    change->old_name = g_steal_pointer (&old);
  else
    muster_edit_set_attribute (add_edit (change), after, name, old);
}

/* Compares each attribute that @source has and @except (nullable) lacks. @source is @before or
 * @after. */
static void
compare_attributes (Comparison *self, const MusterNode *before, const MusterNode *after,
                    const MusterNode *source, const MusterNode *except)
{
  guint count;
  const MusterAttribute *attributes = muster_node_attributes (source, &count);

  for (guint i = 0; i < MIN (count, MUSTER_MAX_CHANGES) && !is_full (self); i++) {
    g_autofree char *name =
      muster_index_dup_span (source->index, attributes[i].name, attributes[i].name_end);

    if (muster_node_attribute (except, name) == NULL)
      compare_attribute (self, before, after, name);
  }
}

static char *
describe_presence (const Comparison *self, const MusterNode *node, const char *verb)
{
  const MusterField *field = scope_of (self, node).field;
  g_autofree char *value =
    muster_node_dup (node, field != NULL ? muster_field_get_attribute (field) : "value");

  return value != NULL && value[0] != '\0' ? g_strdup_printf ("%s: %s", verb, value)
                                           : g_strdup (verb);
}

static void
note_added (Comparison *self, const MusterNode *node)
{
  MusterChange *change =
    add_change (self, node->start, muster_model_dup_address (self->model, node, NULL),
                describe_presence (self, node, _ ("added")));

  muster_edit_remove_element (add_edit (change), node);
}

static void
note_removed (Comparison *self, const MusterNode *node, MusterPlace place)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func (g_free);
  MusterChange *change =
    add_change (self, place.parent->start, muster_model_dup_address (self->model, node, NULL),
                describe_presence (self, node, _ ("removed")));

  g_ptr_array_add (sources, muster_node_dup_source (node, NULL));
  muster_edit_insert_sources (add_edit (change), place, sources);
}

/* Returns whether any children have changed places. */
static gboolean
compare_order (Comparison *self, const MusterPairing *pairing, const MusterNode *parent)
{
  g_autoptr (GPtrArray) displaced = g_ptr_array_new ();
  const MusterNode *first = NULL;
  guint position = 0, count = 0;

  for (guint i = 0; i < pairing->before.children->len; i++) {
    const guint partner = pairing->before.partners[i];

    if (partner == MUSTER_UNPAIRED)
      continue;
    while (pairing->after.partners[position] == MUSTER_UNPAIRED)
      position++;
    if (first == NULL && partner != position)
      first = g_ptr_array_index (pairing->after.children, position);
    if (first != NULL)
      g_ptr_array_add (displaced, g_ptr_array_index (pairing->after.children, partner));
    if (partner != position++)
      count = displaced->len;
  }
  if (first == NULL)
    return FALSE;

  g_ptr_array_set_size (displaced, (int) count);
  muster_edit_move (
    add_edit (add_change (self, first->start, muster_model_dup_address (self->model, parent, NULL),
                          g_strdup (_ ("has another order")))),
    muster_place_before (first), displaced);
  return TRUE;
}

/* Returns the span between the child at @position and the previous child. The parent's tags bound
 * the first and the last gap. */
static MusterSpan
get_gap (const MusterNode *parent, const GPtrArray *children, guint position)
{
  const MusterNode *const *nodes = (const MusterNode *const *) children->pdata;

  return (MusterSpan){ .start = position > 0 ? nodes[position - 1]->end : parent->content,
                       .end = position < children->len ? nodes[position]->start : parent->close };
}

static void
compare_text (Comparison *self, const MusterNode *before, MusterSpan from, const MusterNode *after,
              MusterSpan to)
{
  if (from.end - from.start != to.end - to.start ||
      memcmp (before->index->text + from.start, after->index->text + to.start, to.end - to.start) !=
        0)
    restore_span (add_change (self, to.start, muster_model_dup_address (self->model, after, NULL),
                              g_strdup (_ ("has other comments or spacing"))),
                  from, to);
}

/* Compares the text between children, where the same two children are adjacent in both texts. */
static void
compare_gaps (Comparison *self, const MusterPairing *pairing, const MusterNode *before,
              const MusterNode *after)
{
  const guint n_after = pairing->after.children->len;
  guint expected = 0; /* the old position after the previous child's partner */

  for (guint i = 0; i <= n_after && n_after > 0 && !is_full (self); i++) {
    const guint partner = i < n_after ? pairing->after.partners[i] : pairing->before.children->len;

    if (partner != MUSTER_UNPAIRED && partner == expected)
      compare_text (self, before, get_gap (before, pairing->before.children, partner), after,
                    get_gap (after, pairing->after.children, i));
    expected = partner != MUSTER_UNPAIRED ? partner + 1 : MUSTER_UNPAIRED;
  }
}

static char *
identify (const MusterNode *node, gpointer self)
{
  const MusterField *field = scope_of (self, node).field;
  g_autofree char *tag = muster_node_dup_name (node);
  g_autofree char *name = muster_node_dup_own_name (node);

  if (field != NULL && !muster_field_has (field, MUSTER_FIELD_REPEATS))
    return g_steal_pointer (&tag);
  return name != NULL ? g_strconcat (tag, " ", name, NULL) : NULL;
}

static char *
classify (const MusterNode *node, gpointer self)
{
  g_autofree char *tag = muster_node_dup_name (node);

  return g_strdup_printf ("%s %u", tag, scope_of (self, node).variant);
}

static void
compare_children (Comparison *self, const MusterNode *before, const MusterNode *after)
{
  g_auto (MusterPairing) pairing = muster_pairing_new (before, after, identify, classify, self);
  MusterPlace place = { .parent = after };

  for (guint i = 0; i < pairing.after.children->len && !is_full (self); i++) {
    const MusterNode *child = g_ptr_array_index (pairing.after.children, i);
    const guint partner = pairing.after.partners[i];

    if (partner == MUSTER_UNPAIRED)
      note_added (self, child);
    else
      compare_elements (self, g_ptr_array_index (pairing.before.children, partner), child);
  }
  for (guint i = 0; i < pairing.before.children->len && !is_full (self); i++) {
    const guint partner = pairing.before.partners[i];

    if (partner == MUSTER_UNPAIRED)
      note_removed (self, g_ptr_array_index (pairing.before.children, i), place);
    else
      place.after = g_ptr_array_index (pairing.after.children, partner);
  }
  if (!is_full (self) && !compare_order (self, &pairing, after))
    compare_gaps (self, &pairing, before, after);
}

/* Compares an element that has a MusterConversion, such as a rotation, as a whole: its numbers mean
 * nothing singly. Returns whether it has changed. */
static gboolean
compare_converted (Comparison *self, const MusterNode *before, const MusterNode *after)
{
  const MusterScope scope = scope_of (self, after);
  g_autoptr (GString) what = NULL;

  if (scope.field == NULL || scope.field->conversion == NULL)
    return FALSE;
  what = g_string_new (NULL);
  MUSTER_FOREACH_FIELD (field, scope) {
    g_autofree char *old = field->conversion->read (field, before);
    g_autofree char *new = field->conversion->read (field, after);

    if (!g_str_equal (old, new))
      g_string_append_printf (what, "%s %s %s → %s", what->len > 0 ? "," : "›", _ (field->label),
                              old, new);
  }
  if (what->len == 0)
    return FALSE;
  restore_span (add_change (self, after->start, muster_model_dup_address (self->model, after, NULL),
                            g_strdup (what->str)),
                (MusterSpan){ before->start, before->end },
                (MusterSpan){ after->start, after->end });
  return TRUE;
}

static void
compare_elements (Comparison *self, const MusterNode *before, const MusterNode *after)
{
  const MusterSpan from = { before->start, before->end }, to = { after->start, after->end };
  const guint first = self->changes->len;

  if (muster_nodes_have_same_text (before, after) || compare_converted (self, before, after))
    return;
  compare_attributes (self, before, after, after, NULL);
  compare_attributes (self, before, after, before, after);
  compare_children (self, before, after);

  /* If an element has only one change, its revert restores the whole element byte for byte. */
  if (self->changes->len == first)
    compare_text (self, before, from, after, to);
  else if (self->changes->len == first + 1 && !is_full (self))
    restore_span (g_ptr_array_index (self->changes, first), from, to);
}

static void
compare_texts (Comparison *self, const MusterIndex *before, const MusterIndex *after)
{
  const MusterNode *old = muster_index_get_root (before), *new = muster_index_get_root (after);

  if (muster_index_is_broken (before) || muster_index_is_broken (after) || old == NULL ||
      new == NULL)
    return;
  compare_text (self, old, (MusterSpan){ 0, old->start }, new, (MusterSpan){ 0, new->start });
  compare_elements (self, old, new);
  compare_text (self, old, (MusterSpan){ old->end, before->length }, new,
                (MusterSpan){ new->end, after->length });
}

GPtrArray *
muster_changes_list (MusterDocument *document, MusterModel *model, const char *file_name)
{
  Comparison self = { .document = document,
                      .model = model,
                      .file_name = file_name,
                      .changes = g_ptr_array_new_with_free_func (g_object_unref) };
  const MusterIndex *current = muster_document_get_index (document);
  GBytes *saved = muster_document_get_saved_text (document);

  if (!muster_document_is_modified (document))
    return self.changes;
  if (model != NULL) {
    g_autoptr (MusterIndex) before = muster_index_new (g_bytes_get_data (saved, NULL));

    compare_texts (&self, before, current);
  }

  if (is_full (&self))
    restore_all (add_change (&self, 0, NULL, g_strdup (_ ("has more changes; this reverts all"))));
  else if (self.changes->len == 0)
    restore_all (add_change (&self, 0, NULL,
                             g_bytes_equal (saved, current->bytes)
                               ? g_strdup_printf (_ ("will be written as %s"),
                                                  muster_document_get_encoding (document).charset)
                               : g_strdup (_ ("has changed"))));
  return self.changes;
}

const char *
muster_change_get_text (MusterChange *self)
{
  return self->text;
}

MusterDocument *
muster_change_get_document (MusterChange *self)
{
  return self->document;
}

guint32
muster_change_get_offset (MusterChange *self)
{
  return self->offset;
}

gboolean
muster_change_revert (MusterChange *self, GError **error)
{
  const MusterIndex *index = muster_document_get_index (self->document);
  g_autoptr (GString) text = NULL;

  if (!g_bytes_equal (index->bytes, self->current))
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("The file has changed since"));
  if (self->old_name != NULL)
    return muster_model_rename (self->model, muster_model_find_item (self->model, self->offset),
                                self->old_name, error);
  if (self->edit != NULL) {
    g_autoptr (MusterEdit) edit = muster_edit_copy (self->edit);

    muster_document_apply (self->document, edit);
    return TRUE;
  }

  text = g_string_new_len (index->text, self->to.start);
  g_string_append_len (text, (const char *) g_bytes_get_data (self->saved, NULL) + self->from.start,
                       self->from.end - self->from.start);
  g_string_append (text, index->text + self->to.end);
  if (g_str_equal (text->str, g_bytes_get_data (self->saved, NULL)))
    muster_document_revert (self->document);
  else
    muster_document_set_text (self->document, text->str);
  return TRUE;
}
