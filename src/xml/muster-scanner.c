/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The tolerant span scanner. It accepts whatever one of the engines accepts, notes each
 * irregularity as a quirk, and stops only where the structure can no longer be known. */

#include "muster-scanner-private.h"

#include <string.h>

#include "muster-memory.h"

/* These limits leave enough quirks to report, and bound what a hostile file can cost. */
#define MAX_QUIRKS 1000
#define MAX_COMPARED_ATTRIBUTES 64

enum {
  SPACE = 1 << 0,
  ENDS_ELEMENT_NAME = 1 << 1,
  ENDS_ATTRIBUTE_NAME = 1 << 2,
  ENDS_NAME = ENDS_ELEMENT_NAME | ENDS_ATTRIBUTE_NAME,
};

static const guint8 classes[256] = {
  [' '] = SPACE | ENDS_NAME,   ['\t'] = SPACE | ENDS_NAME,  ['\n'] = SPACE | ENDS_NAME,
  ['\r'] = SPACE | ENDS_NAME,  ['\0'] = ENDS_NAME,          ['/'] = ENDS_NAME,
  ['>'] = ENDS_NAME,           ['<'] = ENDS_NAME,           ['?'] = ENDS_NAME,
  ['='] = ENDS_ATTRIBUTE_NAME, ['!'] = ENDS_ATTRIBUTE_NAME,
};

typedef struct {
  MusterIndex *index;
  const char *text;
  guint32 at;
  guint32 open;
  guint depth;
  gsize node_capacity;
  gsize attribute_capacity;
  guint32 n_attributes;
} Scanner;

static inline gboolean
is (const Scanner *s, guint32 offset, guint class)
{
  return (classes[(guint8) s->text[offset]] & class) != 0;
}

static inline gboolean
looking_at (const Scanner *s, const char *prefix)
{
  return s->text[s->at] == prefix[0] && strncmp (s->text + s->at, prefix, strlen (prefix)) == 0;
}

static void
add_quirk (Scanner *s, MusterQuirkKind kind, guint32 start, guint32 end)
{
  const MusterQuirk quirk = { .kind = kind, .start = start, .end = end };

  if (s->index->quirks->len < MAX_QUIRKS)
    g_array_append_val (s->index->quirks, quirk);
}

static gboolean
fault (Scanner *s, MusterFaultKind kind, guint32 start)
{
  s->index->fault = (MusterFault){ .kind = kind, .start = start, .end = s->at, .open = s->open };
  return FALSE;
}

/* Returns the offset of the next @c, or the text's length if there is none. */
static inline guint32
find (const Scanner *s, guint32 from, char c)
{
  const char *found = memchr (s->text + from, c, s->index->length - from);

  return found != NULL ? (guint32) (found - s->text) : s->index->length;
}

/* Skips an opener of @opener_length bytes and everything up to and including @closer. */
static gboolean
skip_past (Scanner *s, guint opener_length, const char *closer)
{
  const guint32 start = s->at;

  for (s->at += opener_length; (s->at = find (s, s->at, closer[0])) < s->index->length; s->at++) {
    if (looking_at (s, closer)) {
      s->at += (guint32) strlen (closer);
      return TRUE;
    }
  }
  return fault (s, MUSTER_FAULT_UNCLOSED_MARKUP, start);
}

static gboolean
skip_comment (Scanner *s)
{
  s->index->n_comments++;
  return skip_past (s, strlen ("<!--"), "-->");
}

static inline gboolean
skip_space_in_tag (Scanner *s)
{
  for (;;) {
    guint32 start;

    while (is (s, s->at, SPACE))
      s->at++;
    if (!looking_at (s, "<!--"))
      return TRUE;
    start = s->at;
    if (!skip_comment (s))
      return FALSE;
    add_quirk (s, MUSTER_QUIRK_COMMENT_IN_TAG, start, s->at);
  }
}

/* Skips a DOCTYPE with its internal subset, whose entities are never read. */
static gboolean
skip_doctype (Scanner *s)
{
  const guint32 start = s->at;
  gboolean in_subset = FALSE;

  while (s->at < s->index->length) {
    const char c = s->text[s->at];
    gboolean ok = TRUE;

    if (looking_at (s, "<!--")) {
      ok = skip_comment (s);
    } else if (looking_at (s, "<?")) {
      ok = skip_past (s, 2, "?>");
    } else if (c == '"' || c == '\'') {
      ok = skip_past (s, 1, c == '"' ? "\"" : "'");
    } else {
      s->at++;
      if (c == '>' && !in_subset)
        return TRUE;
      if (c == '[' || c == ']')
        in_subset = c == '[';
    }
    if (!ok)
      return FALSE;
  }
  return fault (s, MUSTER_FAULT_UNCLOSED_MARKUP, start);
}

static gboolean
grow (gpointer *array, gsize *capacity, gsize item_size, gsize limit)
{
  const gsize wanted = MIN (*capacity + *capacity / 2, limit);
  gpointer larger = wanted > *capacity ? g_try_realloc_n (*array, wanted, item_size) : NULL;

  if (larger == NULL)
    return FALSE;
  *array = larger;
  *capacity = wanted;
  return TRUE;
}

static gboolean
scan_value (Scanner *s, MusterAttribute *attribute)
{
  const char quote = s->text[s->at];

  if (quote == '"' || quote == '\'') {
    attribute->value = s->at + 1;
    attribute->value_end = s->at = find (s, attribute->value, quote);
    if (s->at == s->index->length)
      return fault (s, MUSTER_FAULT_UNCLOSED_VALUE, attribute->value - 1);
    s->at++;
    return TRUE;
  }

  attribute->value = s->at;
  for (; !is (s, s->at, ENDS_ELEMENT_NAME); s->at++) {
    if (s->text[s->at] == '"' || s->text[s->at] == '\'')
      return fault (s, MUSTER_FAULT_UNCLOSED_VALUE, attribute->value);
  }
  attribute->value_end = s->at;
  add_quirk (s, MUSTER_QUIRK_UNQUOTED_VALUE, attribute->value, s->at);
  return TRUE;
}

static void
note_repetition (Scanner *s, const MusterNode *node, const MusterAttribute *attribute)
{
  const guint32 length = attribute->name_end - attribute->name;
  const guint32 last = MIN (s->n_attributes, node->first_attribute + MAX_COMPARED_ATTRIBUTES);

  for (guint32 i = node->first_attribute; i < last; i++) {
    const MusterAttribute *other = &s->index->attributes[i];

    if (s->text[other->name] == s->text[attribute->name] &&
        other->name_end - other->name == length &&
        memcmp (s->text + other->name, s->text + attribute->name, length) == 0) {
      add_quirk (s, MUSTER_QUIRK_REPEATED_ATTRIBUTE, attribute->name, s->at);
      return;
    }
  }
}

static gboolean
scan_attribute (Scanner *s, const MusterNode *node)
{
  MusterAttribute attribute = { .name = s->at };

  while (!is (s, s->at, ENDS_ATTRIBUTE_NAME))
    s->at++;
  attribute.name_end = s->at;
  if (!skip_space_in_tag (s))
    return FALSE;
  if (attribute.name_end == attribute.name || s->text[s->at] != '=')
    return fault (s, MUSTER_FAULT_BAD_TAG, attribute.name);
  s->at++;
  if (!skip_space_in_tag (s) || !scan_value (s, &attribute))
    return FALSE;

  note_repetition (s, node, &attribute);
  if (s->n_attributes == s->attribute_capacity &&
      !grow ((gpointer *) &s->index->attributes, &s->attribute_capacity, sizeof attribute,
             MUSTER_MAX_ATTRIBUTES))
    return fault (s, MUSTER_FAULT_TOO_MANY, attribute.name);
  s->index->attributes[s->n_attributes++] = attribute;
  return TRUE;
}

static void
close_node (Scanner *s, guint32 close)
{
  MusterNode *node = &s->index->nodes[s->open];

  node->close = close;
  node->end = s->at;
  node->after = s->index->n_nodes;
  s->open = node->parent;
  s->depth--;
}

static gboolean
scan_start_tag (Scanner *s)
{
  MusterIndex *index = s->index;
  MusterNode *node;
  gboolean has_equals = FALSE;

  if (s->depth == MUSTER_MAX_DEPTH)
    return fault (s, MUSTER_FAULT_TOO_DEEP, s->at);
  if (index->n_nodes + 1 == s->node_capacity &&
      !grow ((gpointer *) &index->nodes, &s->node_capacity, sizeof *node, MUSTER_MAX_ELEMENTS + 2))
    return fault (s, MUSTER_FAULT_TOO_MANY, s->at);

  node = &index->nodes[index->n_nodes];
  *node = (MusterNode){
    .index = index, .start = s->at, .parent = s->open, .first_attribute = s->n_attributes
  };
  s->open = index->n_nodes++;
  s->depth++;

  for (s->at++; !is (s, s->at, ENDS_ELEMENT_NAME); s->at++)
    has_equals |= s->text[s->at] == '=';
  node->name_length = s->at - node->start - 1;
  node->content = s->at;
  if (has_equals)
    add_quirk (s, MUSTER_QUIRK_VALUE_IN_NAME, node->start, s->at);

  while (skip_space_in_tag (s)) {
    if (s->text[s->at] == '>') {
      node->content = ++s->at;
      return TRUE;
    }
    if (s->text[s->at] == '/' && s->text[s->at + 1] == '>') {
      node->content = s->at += 2;
      close_node (s, s->at);
      return TRUE;
    }
    if (!scan_attribute (s, node))
      break;
  }
  return FALSE;
}

static gboolean
scan_end_tag (Scanner *s)
{
  const MusterNode *node = &s->index->nodes[s->open];
  const guint32 start = s->at;
  guint32 name_end;

  for (s->at += 2; !is (s, s->at, ENDS_ELEMENT_NAME);)
    s->at++;
  name_end = s->at;
  if (s->depth > 0 &&
      (name_end - start - 2 != node->name_length ||
       memcmp (s->text + start + 2, s->text + node->start + 1, node->name_length) != 0))
    return fault (s, MUSTER_FAULT_WRONG_END_TAG, start);
  if (!skip_space_in_tag (s))
    return FALSE;
  if (s->text[s->at] != '>')
    return fault (s, MUSTER_FAULT_UNCLOSED_MARKUP, start);
  s->at++;

  if (s->depth == 0) {
    add_quirk (
      s, s->index->n_nodes > 1 ? MUSTER_QUIRK_END_TAG_AFTER_ROOT : MUSTER_QUIRK_TEXT_BEFORE_ROOT,
      start, s->at);
    return TRUE;
  }
  if (s->at - 1 > name_end)
    add_quirk (s, MUSTER_QUIRK_SPACE_IN_END_TAG, name_end, s->at - 1);
  close_node (s, start);
  return TRUE;
}

static gboolean
scan_markup (Scanner *s)
{
  const guint32 start = s->at;
  const char next = s->text[start + 1];

  if (next == '/')
    return scan_end_tag (s);
  if (next == '?')
    return skip_past (s, 2, "?>");
  if (next == '!') {
    if (looking_at (s, "<!--"))
      return skip_comment (s);
    if (looking_at (s, "<![CDATA["))
      return skip_past (s, strlen ("<![CDATA["), "]]>");
    return looking_at (s, "<!DOCTYPE") ? skip_doctype (s) : skip_past (s, 2, ">");
  }
  if (next != '-' && !is (s, start + 1, ENDS_ELEMENT_NAME))
    return scan_start_tag (s);

  if (!skip_past (s, 1, ">"))
    return FALSE;
  add_quirk (s, MUSTER_QUIRK_FALSE_COMMENT, start, s->at);
  return TRUE;
}

static void
skip_text (Scanner *s)
{
  guint32 start, end;

  while (is (s, s->at, SPACE))
    s->at++;
  if (s->text[s->at] == '<')
    return;
  start = s->at;
  end = s->at = find (s, start, '<');
  if (s->depth > 0 || end == start)
    return;
  while (is (s, end - 1, SPACE))
    end--;
  add_quirk (s,
             s->index->n_nodes > 1 ? MUSTER_QUIRK_TEXT_AFTER_ROOT : MUSTER_QUIRK_TEXT_BEFORE_ROOT,
             start, end);
}

void
muster_scan (MusterIndex *index)
{
  /* Real files have about one element in every 40 bytes. */
  const gsize guess = MIN (index->length / 40 + 16, MUSTER_MAX_ELEMENTS / 8);
  Scanner s = {
    .index = index, .text = index->text, .node_capacity = guess, .attribute_capacity = guess
  };

  index->quirks = g_array_new (FALSE, FALSE, sizeof (MusterQuirk));
  index->attributes = g_new (MusterAttribute, guess);
  index->nodes = g_new (MusterNode, guess);
  muster_memory_expect_filling (index->attributes);
  muster_memory_expect_filling (index->nodes);
  index->nodes[0] = (MusterNode){ .index = index, .close = index->length, .end = index->length };
  index->n_nodes = 1;

  do
    skip_text (&s);
  while (s.at < index->length && scan_markup (&s));

  if (s.depth > 0 && index->fault.kind == MUSTER_FAULT_NONE)
    fault (&s, MUSTER_FAULT_UNCLOSED_ELEMENT, index->nodes[s.open].start);
  while (s.depth > 0)
    close_node (&s, s.at);
  index->nodes[0].after = index->n_nodes;
  index->nodes[index->n_nodes] = (MusterNode){ .index = index, .first_attribute = s.n_attributes };
}
