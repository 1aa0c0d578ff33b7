/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-layout.h"

#include <string.h>

/* How many elements around a place are asked for their habits. */
#define NEIGHBOURHOOD 200

typedef struct {
  const char *line_end; /* empty where the neighbours share a line */
  char *indent;         /* of the new element */
  char *step;           /* one level more */
  const char *tag_end;
  char quote;
} Style;

static void
style_clear (Style *style)
{
  g_free (style->indent);
  g_free (style->step);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Style, style_clear)

static gboolean
starts_line (const MusterNode *node)
{
  return muster_layout_starts_line (node->index, node->start);
}

static char *
dup_indent (const MusterNode *node)
{
  if (!starts_line (node))
    return g_strdup ("");
  return muster_index_dup_span (
    node->index, muster_layout_skip_blanks_back (node->index, node->start), node->start);
}

/* The nearest element that passes @test, looking back first. */
static const MusterNode *
find_neighbour (const MusterNode *near, gboolean (*test) (const MusterNode *))
{
  const gssize position = near - near->index->nodes;

  for (gssize distance = 0; distance < NEIGHBOURHOOD; distance++) {
    if (position - distance > 0 && test (near - distance))
      return near - distance;
    if (position + distance < near->index->n_nodes && test (near + distance))
      return near + distance;
  }
  return NULL;
}

static gboolean
has_attributes (const MusterNode *node)
{
  return node[1].first_attribute > node->first_attribute;
}

static gboolean
is_empty_tag (const MusterNode *node)
{
  return node->content == node->end;
}

static gboolean
is_indented_child (const MusterNode *node)
{
  g_autofree char *inner = NULL;
  g_autofree char *outer = NULL;

  if (muster_node_parent (node) == NULL)
    return FALSE;
  inner = dup_indent (node);
  outer = dup_indent (muster_node_parent (node));
  return g_str_has_prefix (inner, outer) && !g_str_equal (inner, outer);
}

static char *
dup_step (const MusterNode *near)
{
  const MusterNode *child = find_neighbour (near, is_indented_child);
  g_autofree char *inner = child != NULL ? dup_indent (child) : g_strdup ("\t");
  g_autofree char *outer = child != NULL ? dup_indent (muster_node_parent (child)) : g_strdup ("");

  return g_strdup (inner + strlen (outer));
}

static Style
find_style (MusterPlace place)
{
  const MusterIndex *index = place.parent->index;
  const MusterNode *sibling =
    place.after != NULL ? place.after : muster_node_child (place.parent, NULL);
  const MusterNode *near = sibling != NULL ? sibling : place.parent;
  const MusterNode *empty = find_neighbour (near, is_empty_tag);
  g_autofree char *indent = dup_indent (near);
  Style style = { .step = dup_step (near), .quote = muster_layout_find_quote (near) };

  style.tag_end = empty != NULL && index->text[empty->end - 3] == ' ' ? " />" : "/>";
  style.line_end = starts_line (near) ? muster_layout_find_line_end (index, near->start) : "";
  style.indent =
    g_strconcat (indent, sibling == NULL && starts_line (near) ? style.step : "", NULL);
  return style;
}

static void
append_new_line (GString *text, const Style *style)
{
  g_string_append (text, style->line_end);
  g_string_append (text, style->indent);
}

/* Past the comments that follow @offset on its line: they belong to what is before them. */
static guint32
skip_remarks (const MusterIndex *index, guint32 offset)
{
  for (guint32 at = offset;;) {
    const char *end;

    at += (guint32) strspn (index->text + at, " \t");
    if (muster_layout_line_end_length (index->text + at) > 0)
      return at;
    end = g_str_has_prefix (index->text + at, "<!--") ? strstr (index->text + at + 4, "-->") : NULL;
    if (end == NULL || strcspn (index->text + at, "\r\n") < (gsize) (end - index->text - at))
      return offset;
    at = (guint32) (end - index->text) + 3;
  }
}

/* A blank line between this element and a neighbour is one between it and the new one too. */
static gboolean
is_spaced_out (const MusterNode *node)
{
  const MusterNode *next = muster_node_next (node, NULL);
  const MusterNode *first = next != NULL ? node : muster_node_previous (node, NULL);
  guint lines = 0;

  if (first == NULL || muster_node_child (node, NULL) == NULL)
    return FALSE;
  for (const char *p = node->index->text + first->end; g_ascii_isspace (*p); p++)
    lines += *p == '\n' || (*p == '\r' && p[1] != '\n');
  return lines > 1;
}

static void
insert_styled (MusterEdit *self, MusterPlace place, const Style *style, const char *body)
{
  const MusterNode *parent = place.parent;
  const MusterIndex *index = parent->index;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *outer = dup_indent (parent);
  guint32 start, end;

  if (is_empty_tag (parent)) {
    start = muster_layout_skip_blanks_back (index, parent->end - 2);
    end = parent->end;
    g_string_append_c (text, '>');
  } else {
    start = end = place.after != NULL ? place.after->end : parent->content;
    if (style->line_end[0] != '\0')
      start = end = skip_remarks (index, start);
    if (place.after != NULL && is_spaced_out (place.after))
      g_string_append (text, style->line_end);
  }

  append_new_line (text, style);
  g_string_append (text, body);
  if (is_empty_tag (parent) || (place.after == NULL && start == parent->close))
    g_string_append_printf (text, "%s%s", style->line_end, outer);
  if (is_empty_tag (parent))
    g_string_append_printf (text, "</%.*s>", (int) parent->name_length,
                            index->text + parent->start + 1);
  muster_edit_splice (self, start, end, text->str);
}

static void
append_source (GString *text, const char *source, const Style *style, gboolean foreign)
{
  const gsize indent = strspn (source, " \t");

  for (const char *p = source + indent; *p != '\0';) {
    const guint line_end = muster_layout_line_end_length (p);

    if (line_end == 0 || style->line_end[0] == '\0') {
      g_string_append_c (text, *p++);
      continue;
    }
    g_string_append_len (text, foreign ? style->line_end : p, foreign ? -1 : (gssize) line_end);
    p += line_end;
    if (strncmp (p, source, indent) == 0 && muster_layout_line_end_length (p) == 0) {
      g_string_append (text, style->indent);
      p += indent;
    }
  }
}

MusterPlace
muster_place_after (const MusterNode *sibling)
{
  return (MusterPlace){ muster_node_parent (sibling), sibling };
}

MusterPlace
muster_place_before (const MusterNode *sibling)
{
  return (MusterPlace){ muster_node_parent (sibling), muster_node_previous (sibling, NULL) };
}

MusterPlace
muster_place_last (const MusterNode *parent)
{
  return (MusterPlace){ parent, muster_node_last_child (parent, NULL) };
}

void
muster_edit_insert (MusterEdit *self, MusterPlace place, const char *markup)
{
  g_auto (Style) style = find_style (place);
  g_autoptr (GString) body = g_string_new (NULL);
  gboolean in_value = FALSE;

  for (const char *p = markup; *p != '\0'; p++) {
    if (*p == '"') {
      in_value = !in_value;
      g_string_append_c (body, style.quote);
    } else if (*p == style.quote) {
      g_string_append (body, "&apos;");
    } else if (*p == '\n') {
      if (p[1] != '\0')
        append_new_line (body, &style);
    } else if (*p == '\t') {
      g_string_append (body, style.line_end[0] != '\0' ? style.step : "");
    } else if (!in_value && p[0] == '/' && p[1] == '>') {
      g_string_append (body, style.tag_end);
      p++;
    } else {
      g_string_append_c (body, *p);
    }
  }
  insert_styled (self, place, &style, body->str);
}

void
muster_edit_insert_sources (MusterEdit *self, MusterPlace place, const GPtrArray *sources)
{
  g_auto (Style) style = find_style (place);
  g_autoptr (GString) body = g_string_new (NULL);
  const char *file = place.parent->index->text;
  const gboolean has_cr = strchr (file, '\r') != NULL;

  for (guint i = 0; i < sources->len; i++) {
    const char *source = g_ptr_array_index (sources, i);

    if (i > 0)
      append_new_line (body, &style);
    append_source (body, source, &style, has_cr != (strchr (source, '\r') != NULL));
  }
  insert_styled (self, place, &style, body->str);
}

void
muster_edit_move (MusterEdit *self, MusterPlace place, const GPtrArray *nodes)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) moved = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < nodes->len; i++) {
    g_ptr_array_add (sources, muster_node_dup_source (g_ptr_array_index (nodes, i), NULL));
    g_hash_table_add (moved, g_ptr_array_index (nodes, i));
    muster_edit_remove_element (self, g_ptr_array_index (nodes, i));
  }
  while (place.after != NULL && g_hash_table_contains (moved, place.after))
    place.after = muster_node_previous (place.after, NULL);
  muster_edit_insert_sources (self, place, sources);
  muster_edit_select_inserted (self);
}

char *
muster_node_dup_source (const MusterNode *node, const MusterEdit *changes)
{
  g_autofree char *indent = dup_indent (node);
  g_autofree char *text = muster_index_dup_span (node->index, node->start, node->end);

  g_autoptr (MusterIndex) changed = NULL;
  g_autoptr (MusterEdit) local = NULL;

  if (changes == NULL || muster_edit_is_empty (changes))
    return g_strconcat (indent, text, NULL);

  local = muster_edit_copy (changes);
  for (guint i = 0; i < local->splices->len; i++)
    g_array_index (local->splices, MusterSplice, i).offset -= node->start;
  changed = muster_edit_run (local, muster_index_new (text), NULL);
  return g_strconcat (indent, changed->text, NULL);
}

char
muster_layout_find_quote (const MusterNode *near)
{
  const MusterNode *node = find_neighbour (near, has_attributes);

  if (node != NULL &&
      node->index->text[node->index->attributes[node->first_attribute].value - 1] == '\'')
    return '\'';
  return '"';
}

const char *
muster_layout_find_line_end (const MusterIndex *index, guint32 near)
{
  const char *found = strpbrk (index->text + muster_layout_skip_blanks_back (index, near), "\r\n");

  for (guint32 at = near; found == NULL && at > 0; at--) {
    if (index->text[at - 1] == '\r' || index->text[at - 1] == '\n')
      found =
        index->text + at - (at > 1 && g_str_has_prefix (index->text + at - 2, "\r\n") ? 2 : 1);
  }
  if (found == NULL || *found == '\n')
    return "\n";
  return found[1] == '\n' ? "\r\n" : "\r";
}

guint
muster_layout_line_end_length (const char *text)
{
  if (text[0] == '\r')
    return text[1] == '\n' ? 2 : 1;
  return text[0] == '\n' ? 1 : 0;
}

guint32
muster_layout_skip_blanks_back (const MusterIndex *index, guint32 offset)
{
  while (offset > 0 && (index->text[offset - 1] == ' ' || index->text[offset - 1] == '\t'))
    offset--;
  return offset;
}

gboolean
muster_layout_starts_line (const MusterIndex *index, guint32 offset)
{
  offset = muster_layout_skip_blanks_back (index, offset);
  return offset == 0 || index->text[offset - 1] == '\n' || index->text[offset - 1] == '\r';
}

gboolean
muster_layout_follows_comment (const MusterIndex *index, guint32 offset)
{
  return offset >= 3 && memcmp (index->text + offset - 3, "-->", 3) == 0;
}
