/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-layout.h"

#include <string.h>

#include "muster-comments.h"
#include "muster-lines.h"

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
  return muster_lines_is_first (node->index, node->start);
}

static char *
dup_indent_at (const MusterIndex *index, guint32 offset)
{
  if (!muster_lines_is_first (index, offset))
    return g_strdup ("");
  return muster_index_dup_span (index, muster_lines_skip_blanks_back (index, offset), offset);
}

static char *
dup_indent (const MusterNode *node)
{
  return dup_indent_at (node->index, node->start);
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
  const MusterNode *child = muster_node_find_neighbour (near, is_indented_child);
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
  const MusterNode *empty = muster_node_find_neighbour (near, is_empty_tag);
  g_autofree char *indent = dup_indent (near);
  Style style = { .step = dup_step (near), .quote = muster_node_find_quote (near) };

  style.tag_end = empty != NULL && index->text[empty->end - 3] == ' ' ? " />" : "/>";
  style.line_end = starts_line (near) ? muster_lines_find_end (index, near->start) : "";
  style.indent =
    g_strconcat (indent, sibling == NULL && starts_line (near) ? style.step : "", NULL);
  return style;
}

/* MegaGlest deletes the byte after a comment, so that must be white space. */
static void
pad_comment (GString *text, char next)
{
  if (text->len >= 3 && memcmp (text->str + text->len - 3, "-->", 3) == 0 &&
      !g_ascii_isspace (next))
    g_string_append_c (text, ' ');
}

static void
append_new_line (GString *text, const Style *style)
{
  pad_comment (text, style->line_end[0]);
  g_string_append (text, style->line_end);
  g_string_append (text, style->indent);
}

/* Returns the offset past the comments after @offset on its line, and any blanks that end it. */
static guint32
skip_remarks (const MusterIndex *index, guint32 offset)
{
  const guint32 end = muster_comments_skip_trailing (index, offset);
  const guint32 next = end + (guint32) strspn (index->text + end, " \t");

  return muster_lines_measure_end (index->text + next) > 0 ? next : end;
}

/* Checks whether @node has children and a blank line between it and a sibling. An element that
 * is inserted after it then gets a blank line too. */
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
    start = muster_lines_skip_blanks_back (index, parent->end - 2);
    end = parent->end;
    g_string_append_c (text, '>');
  } else {
    start = end = skip_remarks (index, place.after != NULL ? place.after->end : parent->content);
    if (style->line_end[0] == '\0' && muster_comments_end_at (index, start))
      g_string_append_c (text, ' ');
    if (place.after != NULL && is_spaced_out (place.after))
      g_string_append (text, style->line_end);
  }

  append_new_line (text, style);
  g_string_append (text, body);
  if (style->line_end[0] == '\0' || start != parent->close)
    pad_comment (text, is_empty_tag (parent) ? style->line_end[0] : index->text[end]);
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
    const guint line_end = muster_lines_measure_end (p);

    if (line_end == 0 || style->line_end[0] == '\0') {
      g_string_append_c (text, *p++);
      continue;
    }
    g_string_append_len (text, foreign ? style->line_end : p, foreign ? -1 : (gssize) line_end);
    p += line_end;
    if (strncmp (p, source, indent) == 0 && muster_lines_measure_end (p) == 0) {
      g_string_append (text, style->indent);
      p += indent;
    }
  }
}

static void
remove_span (MusterEdit *self, const MusterIndex *index, MusterSpan span)
{
  const char *text = index->text;
  const guint32 before = muster_lines_skip_blanks_back (index, span.start);
  const guint32 after = span.end + (guint32) strspn (text + span.end, " \t");
  const guint line_end = muster_lines_measure_end (text + after);

  if (muster_lines_is_first (index, span.start)) {
    if (line_end > 0)
      muster_edit_splice (self, before, after + line_end, "");
    else
      muster_edit_splice (self, span.start, after, "");
  } else if (muster_comments_end_at (index, before)) {
    muster_edit_splice (self, span.start, span.end,
                        before == span.start && !g_ascii_isspace (text[span.end]) ? " " : "");
  } else {
    muster_edit_splice (self, before, span.end, "");
  }
}

/* Makes sure that a blank line separates the comment ending at @offset from the next element. */
static void
set_off_comment (MusterEdit *self, const MusterIndex *index, guint32 offset, const char *line_end)
{
  const char *text = index->text;
  const guint32 after = offset + (guint32) strspn (text + offset, " \t");
  const guint32 next_line = after + muster_lines_measure_end (text + after);
  const guint32 next = next_line + (guint32) strspn (text + next_line, " \t");

  if (strncmp (text + next, "</", 2) == 0 || muster_lines_measure_end (text + next) > 0) {
    if (next == offset)
      muster_edit_splice (self, offset, offset, " ");
    return;
  }
  muster_edit_splice (self, next_line, next_line, line_end);
  if (next_line == after)
    muster_edit_splice (self, next_line, next_line, line_end);
}

/* Removes @node. The comments above it stay, and those from @kept_from on take its place. */
static void
remove_keeping_comments (MusterEdit *self, const MusterNode *node, guint32 kept_from)
{
  const MusterIndex *index = node->index;
  const MusterSpan span = muster_node_get_span_with_comments (node);
  g_autoptr (GArray) kept = muster_comments_list (index, (MusterSpan){ kept_from, span.end });
  g_autofree char *indent = dup_indent_at (index, span.start);
  g_autoptr (GString) text = g_string_new (NULL);
  const char *line_end;

  if (kept->len == 0)
    remove_span (self, index, (MusterSpan){ node->start, node->end });
  if (kept->len == 0 && span.start == node->start)
    return;

  line_end = muster_lines_find_end (index, node->start);
  for (guint i = 0; i < kept->len; i++) {
    const MusterSpan comment = g_array_index (kept, MusterSpan, i);

    if (i > 0 || !starts_line (node))
      g_string_append_printf (text, "%s%s", line_end, indent);
    g_string_append_len (text, index->text + comment.start, comment.end - comment.start);
  }
  if (kept->len > 0)
    muster_edit_splice (self, node->start, span.end, text->str);
  set_off_comment (self, index, span.end, line_end);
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
    g_ptr_array_add (sources,
                     muster_node_dup_source_with_comments (g_ptr_array_index (nodes, i), NULL));
    g_hash_table_add (moved, g_ptr_array_index (nodes, i));
    muster_edit_remove_with_comments (self, g_ptr_array_index (nodes, i));
  }
  while (place.after != NULL && g_hash_table_contains (moved, place.after))
    place.after = muster_node_previous (place.after, NULL);
  muster_edit_insert_sources (self, place, sources);
  muster_edit_select_inserted (self);
}

void
muster_edit_replace_with_comments (MusterEdit *self, const MusterNode *node,
                                   const MusterNode *source)
{
  const MusterSpan here = muster_node_get_span_with_comments (node);
  const MusterSpan there = muster_node_get_span_with_comments (source);
  g_autoptr (GString) text =
    g_string_new_len (source->index->text + there.start, there.end - there.start);

  pad_comment (text, node->index->text[here.end]);
  muster_edit_splice (self, here.start, here.end, text->str);
}

void
muster_edit_remove_element (MusterEdit *self, const MusterNode *node)
{
  remove_keeping_comments (self, node, node->start);
}

void
muster_edit_remove_emptied (MusterEdit *self, const MusterNode *node)
{
  remove_keeping_comments (self, node, node->end);
}

void
muster_edit_remove_with_comments (MusterEdit *self, const MusterNode *node)
{
  remove_span (self, node->index, muster_node_get_span_with_comments (node));
}

char *
muster_span_dup_source (const MusterIndex *index, MusterSpan span, const MusterEdit *changes)
{
  g_autofree char *indent = dup_indent_at (index, span.start);
  g_autofree char *text = muster_index_dup_span (index, span.start, span.end);
  g_autoptr (MusterIndex) changed = NULL;
  g_autoptr (MusterEdit) local = NULL;

  if (changes == NULL || muster_edit_is_empty (changes))
    return g_strconcat (indent, text, NULL);

  local = muster_edit_copy (changes);
  for (guint i = 0; i < local->splices->len; i++)
    g_array_index (local->splices, MusterSplice, i).offset -= span.start;
  changed = muster_edit_run (local, muster_index_new (text), NULL);
  return g_strconcat (indent, changed->text, NULL);
}

char *
muster_node_dup_source (const MusterNode *node, const MusterEdit *changes)
{
  return muster_span_dup_source (node->index, (MusterSpan){ node->start, node->end }, changes);
}

char *
muster_node_dup_source_with_comments (const MusterNode *node, const MusterEdit *changes)
{
  return muster_span_dup_source (node->index, muster_node_get_span_with_comments (node), changes);
}
