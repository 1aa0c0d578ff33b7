/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-index.h"

#include <string.h>

#include "muster-scanner-private.h"
#include "muster-text.h"

static void
index_free (MusterIndex *self)
{
  g_datalist_clear (&self->derived);
  g_bytes_unref (self->bytes);
  g_array_unref (self->quirks);
  g_free (self->nodes);
  g_free (self->attributes);
  g_free (self);
}

static inline gboolean
span_equals (const char *span, gsize length, const char *string)
{
  for (gsize i = 0; i < length; i++) {
    if (span[i] != string[i] || string[i] == '\0')
      return FALSE;
  }
  return string[length] == '\0';
}

static const MusterNode *
find_sibling (const MusterIndex *index, guint32 from, guint32 limit, const char *name)
{
  for (guint32 i = from; i < limit; i = index->nodes[i].after) {
    const MusterNode *node = &index->nodes[i];

    if (name == NULL || span_equals (index->text + node->start + 1, node->name_length, name))
      return node;
  }
  return NULL;
}

static const MusterNode *
last_node_from (const MusterIndex *self, guint32 offset)
{
  guint32 low = 1, high = self->n_nodes;

  while (low < high) {
    const guint32 middle = low + (high - low) / 2;

    if (self->nodes[middle].start <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low > 1 ? &self->nodes[low - 1] : NULL;
}

/* Returns the last child of the node at @parent that is before position @limit and matches
 * @name. */
static const MusterNode *
find_sibling_before (const MusterIndex *index, guint32 parent, guint32 limit, const char *name)
{
  for (guint32 i = limit - 1; i > parent; i--) {
    while (index->nodes[i].parent != parent)
      i = index->nodes[i].parent;
    if (name == NULL || muster_node_is (&index->nodes[i], name))
      return &index->nodes[i];
  }
  return NULL;
}

static MusterIndex *
new_unscanned (char *text, gsize length)
{
  MusterIndex *self = g_new0 (MusterIndex, 1);

  g_assert (length < MUSTER_NO_OFFSET && text[length] == '\0');

  g_atomic_ref_count_init (&self->references);
  self->bytes = g_bytes_new_take (text, length);
  self->text = text;
  self->length = (guint32) length;
  return self;
}

MusterIndex *
muster_index_new_take (char *text, gsize length)
{
  MusterIndex *self = new_unscanned (text, length);

  muster_scan (self);
  return self;
}

/* Checks that @changed lies within a quoted value, and that @replacement lacks its closing
 * quote. */
static gboolean
stays_in_value (const MusterIndex *self, MusterSpan changed, const char *replacement, gsize length)
{
  const MusterNode *node = last_node_from (self, changed.start);
  guint count;
  const MusterAttribute *attributes = muster_node_attributes (node, &count);

  if (muster_index_is_broken (self) || self->quirks->len > 0)
    return FALSE;
  for (guint i = 0; i < count; i++) {
    if (attributes[i].value <= changed.start && changed.end <= attributes[i].value_end)
      return memchr (replacement, self->text[attributes[i].value_end], length) == NULL;
  }
  return FALSE;
}

/* Moves the spans of @old to @self, and shifts the offsets from @from on by the change in
 * length. */
static void
take_spans (MusterIndex *self, MusterIndex *old, guint32 from)
{
  const guint32 shift = self->length - old->length; /* wraps round if the text has shrunk */
  const guint32 n_attributes = old->nodes[old->n_nodes].first_attribute;

  self->nodes = g_steal_pointer (&old->nodes);
  self->attributes = g_steal_pointer (&old->attributes);
  self->quirks = g_array_ref (old->quirks);
  self->n_nodes = old->n_nodes;
  self->n_comments = old->n_comments;
  for (MusterNode *node = self->nodes; node <= self->nodes + self->n_nodes; node++) {
    node->index = self;
    node->start += node->start >= from ? shift : 0;
    node->content += node->content >= from ? shift : 0;
    node->close += node->close >= from ? shift : 0;
    node->end += node->end >= from ? shift : 0;
  }
  for (MusterAttribute *a = self->attributes; a < self->attributes + n_attributes; a++) {
    a->name += a->name >= from ? shift : 0;
    a->name_end += a->name_end >= from ? shift : 0;
    /* Text that is put at the start of a value belongs to it. */
    a->value += a->value > from ? shift : 0;
    a->value_end += a->value_end >= from ? shift : 0;
  }
}

MusterIndex *
muster_index_new_after (MusterIndex *old, MusterSpan changed, char *text, gsize length)
{
  MusterIndex *self = new_unscanned (text, length);
  const gsize replacement_length = length - changed.start - (old->length - changed.end);

  if (g_atomic_ref_count_compare (&old->references, 1) &&
      stays_in_value (old, changed, text + changed.start, replacement_length))
    take_spans (self, old, changed.end);
  /* Release the old index before scanning, so that a large text need not have two in memory. */
  muster_index_unref (old);
  if (self->nodes == NULL)
    muster_scan (self);
  return self;
}

MusterIndex *
muster_index_new (const char *text)
{
  return muster_index_new_take (g_strdup (text), strlen (text));
}

MusterIndex *
muster_index_ref (const MusterIndex *self)
{
  MusterIndex *counted = (MusterIndex *) self;

  g_atomic_ref_count_inc (&counted->references);
  return counted;
}

void
muster_index_unref (MusterIndex *self)
{
  if (g_atomic_ref_count_dec (&self->references))
    index_free (self);
}

gconstpointer
muster_index_derive (const MusterIndex *self, GQuark key, MusterDeriveFunc derive,
                     gconstpointer data, GDestroyNotify destroy)
{
  GData **derived = (GData **) &self->derived;
  gpointer table = g_datalist_id_get_data (derived, key);

  if (table != NULL)
    return table;
  table = derive (self, data);
  /* Another thread may have been quicker. */
  if (!g_datalist_id_replace_data (derived, key, NULL, table, destroy, NULL))
    destroy (table);
  return g_datalist_id_get_data (derived, key);
}

gboolean
muster_index_is_broken (const MusterIndex *self)
{
  return self->fault.kind != MUSTER_FAULT_NONE;
}

const MusterNode *
muster_index_get_root (const MusterIndex *self)
{
  return self->n_nodes > 1 ? &self->nodes[1] : NULL;
}

const MusterNode *
muster_index_node_at (const MusterIndex *self, guint32 offset)
{
  const MusterNode *node = last_node_from (self, offset);

  return node != NULL && node->start == offset ? node : NULL;
}

const MusterNode *
muster_index_node_around (const MusterIndex *self, guint32 offset)
{
  const MusterNode *node = last_node_from (self, offset);

  while (node != NULL && node->end <= offset)
    node = muster_node_parent (node);
  return node;
}

void
muster_index_advance (const MusterIndex *self, MusterPosition *position, guint32 offset)
{
  for (; position->offset < MIN (offset, self->length); position->offset++) {
    const char *c = self->text + position->offset;

    if (*c == '\n' || (*c == '\r' && c[1] != '\n')) {
      position->line++;
      position->column = 1;
    } else if (((guint8) *c & 0xc0) != 0x80) {
      position->column++;
    }
  }
}

MusterPosition
muster_index_locate (const MusterIndex *self, guint32 offset)
{
  MusterPosition position = MUSTER_POSITION_START;

  muster_index_advance (self, &position, offset);
  return position;
}

char *
muster_index_dup_span (const MusterIndex *self, guint32 start, guint32 end)
{
  return g_strndup (self->text + start, end - start);
}

gboolean
muster_node_is (const MusterNode *self, const char *name)
{
  return self != NULL && name != NULL &&
         span_equals (self->index->text + self->start + 1, self->name_length, name);
}

char *
muster_node_dup_name (const MusterNode *self)
{
  return self != NULL ? g_strndup (self->index->text + self->start + 1, self->name_length) : NULL;
}

const MusterNode *
muster_node_parent (const MusterNode *self)
{
  return self != NULL && self->parent != 0 ? &self->index->nodes[self->parent] : NULL;
}

const MusterNode *
muster_node_child (const MusterNode *self, const char *name)
{
  if (self == NULL)
    return NULL;
  return find_sibling (self->index, (guint32) (self - self->index->nodes) + 1, self->after, name);
}

const MusterNode *
muster_node_next (const MusterNode *self, const char *name)
{
  if (self == NULL)
    return NULL;
  return find_sibling (self->index, self->after, self->index->nodes[self->parent].after, name);
}

const MusterNode *
muster_node_last_child (const MusterNode *self, const char *name)
{
  if (self == NULL)
    return NULL;
  return find_sibling_before (self->index, (guint32) (self - self->index->nodes), self->after,
                              name);
}

const MusterNode *
muster_node_previous (const MusterNode *self, const char *name)
{
  if (self == NULL)
    return NULL;
  return find_sibling_before (self->index, self->parent, (guint32) (self - self->index->nodes),
                              name);
}

const MusterNode *
muster_node_enclosing (const MusterNode *self, const char *name)
{
  while (self != NULL && !muster_node_is (self, name))
    self = muster_node_parent (self);
  return self;
}

const MusterNode *
muster_node_subtree_end (const MusterNode *self)
{
  return self != NULL ? &self->index->nodes[self->after] : NULL;
}

const MusterAttribute *
muster_node_attributes (const MusterNode *self, guint *n_attributes)
{
  *n_attributes = self != NULL ? self[1].first_attribute - self->first_attribute : 0;
  return self != NULL ? self->index->attributes + self->first_attribute : NULL;
}

const MusterAttribute *
muster_node_attribute (const MusterNode *self, const char *name)
{
  guint count;
  const MusterAttribute *attributes = muster_node_attributes (self, &count);

  for (guint i = 0; i < count; i++) {
    if (span_equals (self->index->text + attributes[i].name,
                     attributes[i].name_end - attributes[i].name, name))
      return &attributes[i];
  }
  return NULL;
}

char *
muster_node_dup_value (const MusterNode *self, const MusterAttribute *attribute)
{
  if (self == NULL || attribute == NULL)
    return NULL;
  return muster_text_unescape (self->index->text + attribute->value,
                               attribute->value_end - attribute->value);
}

char *
muster_node_dup (const MusterNode *self, const char *attribute)
{
  return muster_node_dup_value (self, muster_node_attribute (self, attribute));
}

gboolean
muster_node_has_value (const MusterNode *self, const char *attribute, const char *value)
{
  const MusterAttribute *found = muster_node_attribute (self, attribute);
  g_autofree char *resolved = NULL;
  const char *span;

  if (found == NULL || value == NULL)
    return FALSE;
  span = self->index->text + found->value;
  if (memchr (span, '&', found->value_end - found->value) == NULL)
    return span_equals (span, found->value_end - found->value, value);
  resolved = muster_node_dup_value (self, found);
  return g_str_equal (resolved, value);
}
