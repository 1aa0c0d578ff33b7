/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-comments.h"

#include <string.h>

#include "muster-lines.h"

/* Returns the offset past the markup that @opener opens at @offset, or @offset if none is there. */
static guint32
skip_markup (const MusterIndex *index, guint32 offset, const char *opener, const char *closer)
{
  const char *text = index->text + offset;
  const char *end;

  if (strncmp (text, opener, strlen (opener)) != 0)
    return offset;
  text += strlen (opener);
  end = memmem (text, (gsize) (index->text + index->length - text), closer, strlen (closer));
  return end != NULL ? (guint32) (end - index->text + strlen (closer)) : offset;
}

static guint32
skip_comment (const MusterIndex *index, guint32 offset)
{
  return skip_markup (index, offset, "<!--", "-->");
}

/* Returns where the comments directly above @node start, or its own start if there are none. */
static guint32
find_leading (const MusterNode *node)
{
  const MusterIndex *index = node->index;
  const MusterNode *previous = muster_node_previous (node, NULL);
  const MusterNode *parent = muster_node_parent (node);
  guint32 first = node->start;
  guint line_ends = 0;
  guint32 at;

  if (parent == NULL)
    return node->start;

  at = muster_comments_skip_trailing (index, previous != NULL ? previous->end : parent->content);
  while (at < node->start) {
    const guint32 comment_end = skip_comment (index, at);
    const guint line_end = muster_lines_measure_end (index->text + at);

    if (comment_end > at) {
      if (first == node->start && muster_lines_is_first (index, at))
        first = at;
      line_ends = 0;
      at = comment_end;
      continue;
    }
    line_ends += line_end > 0;
    if (line_ends > 1 || !g_ascii_isspace (index->text[at]))
      first = node->start;
    at += MAX (line_end, 1);
  }
  return at == node->start ? first : node->start;
}

MusterSpan
muster_node_get_span_with_comments (const MusterNode *node)
{
  return (MusterSpan){ .start = find_leading (node),
                       .end = muster_comments_skip_trailing (node->index, node->end) };
}

guint32
muster_comments_skip_trailing (const MusterIndex *index, guint32 offset)
{
  for (;;) {
    const guint32 next = offset + (guint32) strspn (index->text + offset, " \t");
    const guint32 end = skip_comment (index, next);

    if (end == next)
      return offset;
    offset = end;
  }
}

GArray *
muster_comments_list (const MusterIndex *index, MusterSpan span)
{
  GArray *comments = g_array_new (FALSE, FALSE, sizeof (MusterSpan));

  for (guint32 at = span.start; at < span.end && index->n_comments > 0;) {
    const gboolean is_markup = index->text[at] == '<';
    const MusterNode *node = is_markup ? muster_index_node_at (index, at) : NULL;
    const MusterSpan comment = { .start = at, .end = is_markup ? skip_comment (index, at) : at };

    /* A value or a CDATA section may hold what only looks like a comment. */
    if (node != NULL) {
      at = node->content;
    } else if (comment.end > at) {
      g_array_append_val (comments, comment);
      at = comment.end;
    } else {
      at = MAX (at + 1, skip_markup (index, at, "<![CDATA[", "]]>"));
    }
  }
  return comments;
}

gboolean
muster_comments_end_at (const MusterIndex *index, guint32 offset)
{
  return offset >= 3 && memcmp (index->text + offset - 3, "-->", 3) == 0;
}
