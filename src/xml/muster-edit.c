/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-edit.h"

#include <string.h>

#include "muster-diff.h"
#include "muster-lines.h"
#include "muster-memory.h"
#include "muster-text.h"

static inline MusterSplice *
splice_at (const MusterEdit *self, guint i)
{
  return &g_array_index (self->splices, MusterSplice, i);
}

static void
splice_clear (gpointer data)
{
  g_free (((MusterSplice *) data)->text);
}

static void
add_splice_take (MusterEdit *self, guint32 start, guint32 end, char *text)
{
  MusterSplice splice = { .offset = start,
                          .length = end - start,
                          .text_length = (guint32) strlen (text) };

  splice.text = text;
  g_array_append_val (self->splices, splice);
}

/* The sort is stable, so insertions at one place keep their order, ahead of a removal there. */
static int
compare_splices (gconstpointer a, gconstpointer b)
{
  const MusterSplice *left = a, *right = b;

  if (left->offset != right->offset)
    return left->offset < right->offset ? -1 : 1;
  return (left->length > 0) - (right->length > 0);
}

static gint64
settle (MusterEdit *self)
{
  guint32 reached = 0;
  gint64 shift = 0;

  g_array_sort (self->splices, compare_splices);
  for (guint i = 0; i < self->splices->len; i++) {
    MusterSplice *splice = splice_at (self, i);
    const guint32 end = splice->offset + splice->length;

    if (splice->offset < reached) {
      if (end <= reached && splice->length > 0)
        splice->text_length = 0;
      splice->offset = reached;
      splice->length = MAX (end, reached) - reached;
    }
    reached = splice->offset + splice->length;
    shift += (gint64) splice->text_length - splice->length;
    splice->shift = shift;
  }
  return shift;
}

static gboolean
is_quote (char c)
{
  return c == '"' || c == '\'';
}

static guint32
attribute_end (const MusterNode *node, const MusterAttribute *attribute)
{
  return attribute->value_end + (is_quote (node->index->text[attribute->value - 1]) ? 1 : 0);
}

static void
add_attribute (MusterEdit *self, const MusterNode *node, const char *name, const char *value)
{
  guint count;
  const MusterAttribute *attributes = muster_node_attributes (node, &count);
  const guint32 at =
    count > 0 ? attribute_end (node, &attributes[count - 1]) : node->start + 1 + node->name_length;
  const char quote = muster_node_find_quote (node);
  g_autofree char *escaped = muster_text_escape (value, quote, self->charset);

  add_splice_take (self, at, at, g_strdup_printf (" %s=%c%s%c", name, quote, escaped, quote));
}

MusterEdit *
muster_edit_new (void)
{
  MusterEdit *self = g_new0 (MusterEdit, 1);

  self->splices = g_array_new (FALSE, FALSE, sizeof (MusterSplice));
  g_array_set_clear_func (self->splices, splice_clear);
  return self;
}

static void
add_difference (gsize start, gsize end, const char *replacement, gpointer self)
{
  muster_edit_splice (self, (guint32) start, (guint32) end, replacement);
}

MusterEdit *
muster_edit_new_from_diff (const char *before, const char *after)
{
  MusterEdit *self = muster_edit_new ();

  muster_diff_foreach (before, after, add_difference, self);
  return self;
}

MusterEdit *
muster_edit_copy (const MusterEdit *self)
{
  MusterEdit *copy = muster_edit_new ();

  copy->charset = self->charset;
  copy->encoding = self->encoding;
  g_array_append_vals (copy->splices, self->splices->data, self->splices->len);
  for (guint i = 0; i < copy->splices->len; i++)
    splice_at (copy, i)->text = g_strdup (splice_at (self, i)->text);
  return copy;
}

void
muster_edit_free (MusterEdit *self)
{
  g_array_unref (self->splices);
  g_free (self);
}

gboolean
muster_edit_is_empty (const MusterEdit *self)
{
  return self->splices->len == 0 && self->encoding.charset == NULL;
}

void
muster_edit_splice (MusterEdit *self, guint32 start, guint32 end, const char *text)
{
  g_return_if_fail (start <= end && text != NULL);

  if (start < end || text[0] != '\0')
    add_splice_take (self, start, end, g_strdup (text));
}

void
muster_edit_select_inserted (MusterEdit *self)
{
  g_return_if_fail (self->splices->len > 0);

  splice_at (self, self->splices->len - 1)->select = TRUE;
}

void
muster_edit_keep_selection (MusterEdit *self)
{
  for (guint i = 0; i < self->splices->len; i++)
    splice_at (self, i)->select = FALSE;
}

void
muster_edit_set_attribute (MusterEdit *self, const MusterNode *node, const char *name,
                           const char *value)
{
  const MusterAttribute *attribute = muster_node_attribute (node, name);
  g_autofree char *escaped = NULL;
  char quote;

  g_return_if_fail (node != NULL && value != NULL);

  if (attribute == NULL) {
    add_attribute (self, node, name, value);
    return;
  }
  if (muster_node_has_value (node, name, value))
    return;

  quote = node->index->text[attribute->value - 1];
  if (is_quote (quote)) {
    add_splice_take (self, attribute->value, attribute->value_end,
                     muster_text_escape (value, quote, self->charset));
    return;
  }
  escaped = muster_text_escape (value, '"', self->charset);
  add_splice_take (self, attribute->value, attribute->value_end,
                   g_strdup_printf ("\"%s\"", escaped));
}

void
muster_edit_remove_attribute (MusterEdit *self, const MusterNode *node,
                              const MusterAttribute *attribute)
{
  const char *text = node->index->text;
  const guint32 end = attribute_end (node, attribute);
  guint32 start = attribute->name;

  /* The space before it has to stay if the next attribute has none of its own. */
  if (g_ascii_isspace (text[end]) || text[end] == '/' || text[end] == '>') {
    while (g_ascii_isspace (text[start - 1]))
      start--;
  }
  muster_edit_splice (self, start, end, "");
}

void
muster_edit_rename_element (MusterEdit *self, const MusterNode *node, const char *name)
{
  muster_edit_splice (self, node->start + 1, node->start + 1 + node->name_length, name);
  if (node->close < node->end)
    muster_edit_splice (self, node->close + 2, node->close + 2 + node->name_length, name);
}

void
muster_edit_convert_to_utf8 (MusterEdit *self, const MusterIndex *index)
{
  guint32 offset = 0;
  g_autofree char *declared = muster_encoding_dup_declared (index->text, &offset);

  self->encoding = muster_encoding_utf8 ();
  if (declared != NULL && g_ascii_strcasecmp (declared, "UTF-8") != 0)
    muster_edit_splice (self, offset, offset + (guint32) strlen (declared), "UTF-8");
}

MusterIndex *
muster_edit_run (MusterEdit *self, MusterIndex *index, MusterEdit **inverse)
{
  const gsize length = (gsize) (index->length + settle (self));
  char *text = g_malloc (length + 1);
  guint32 read = 0, written = 0;

  muster_memory_expect_filling (text);
  if (inverse != NULL)
    *inverse = muster_edit_new ();
  for (guint i = 0; i < self->splices->len; i++) {
    const MusterSplice *splice = splice_at (self, i);

    g_assert (splice->offset + splice->length <= index->length);
    memcpy (text + written, index->text + read, splice->offset - read);
    written += splice->offset - read;
    memcpy (text + written, splice->text, splice->text_length);
    read = splice->offset + splice->length;
    if (inverse != NULL)
      add_splice_take (*inverse, written, written + splice->text_length,
                       muster_index_dup_span (index, splice->offset, read));
    written += splice->text_length;
  }
  memcpy (text + written, index->text + read, index->length - read + 1);
  return muster_index_new_after (
    index, (MusterSpan){ self->splices->len > 0 ? splice_at (self, 0)->offset : 0, read }, text,
    length);
}

guint32
muster_edit_map (const MusterEdit *self, guint32 offset)
{
  guint low = 0, high = self->splices->len;
  const MusterSplice *before;

  if (offset == MUSTER_NO_OFFSET)
    return offset;
  while (low < high) {
    const guint middle = low + (high - low) / 2;

    if (splice_at (self, middle)->offset <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  if (low == 0)
    return offset;
  before = splice_at (self, low - 1);
  return offset < before->offset + before->length ? MUSTER_NO_OFFSET
                                                  : (guint32) (offset + before->shift);
}

gboolean
muster_edit_touches (const MusterEdit *self, guint32 start, guint32 end)
{
  guint low = 0, high = self->splices->len;

  while (low < high) {
    const guint middle = low + (high - low) / 2;
    const MusterSplice *splice = splice_at (self, middle);
    const gint64 new_end = splice->offset + splice->length + splice->shift;

    if (new_end <= start)
      low = middle + 1;
    else if (new_end - splice->text_length >= end)
      high = middle;
    else
      return TRUE;
  }
  return FALSE;
}
