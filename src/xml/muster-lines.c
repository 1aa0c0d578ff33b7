/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-lines.h"

#include <string.h>

/* How many elements in each direction are searched for an example of the formatting. */
#define NEIGHBOURHOOD 200

static gboolean
has_attributes (const MusterNode *node)
{
  return node[1].first_attribute > node->first_attribute;
}

const MusterNode *
muster_node_find_neighbour (const MusterNode *near, gboolean (*test) (const MusterNode *))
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

char
muster_node_find_quote (const MusterNode *near)
{
  const MusterNode *node = muster_node_find_neighbour (near, has_attributes);

  if (node != NULL &&
      node->index->text[node->index->attributes[node->first_attribute].value - 1] == '\'')
    return '\'';
  return '"';
}

const char *
muster_lines_find_end (const MusterIndex *index, guint32 near)
{
  const char *found = strpbrk (index->text + muster_lines_skip_blanks_back (index, near), "\r\n");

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
muster_lines_measure_end (const char *text)
{
  if (text[0] == '\r')
    return text[1] == '\n' ? 2 : 1;
  return text[0] == '\n' ? 1 : 0;
}

guint32
muster_lines_skip_blanks_back (const MusterIndex *index, guint32 offset)
{
  while (offset > 0 && (index->text[offset - 1] == ' ' || index->text[offset - 1] == '\t'))
    offset--;
  return offset;
}

gboolean
muster_lines_is_first (const MusterIndex *index, guint32 offset)
{
  offset = muster_lines_skip_blanks_back (index, offset);
  return offset == 0 || index->text[offset - 1] == '\n' || index->text[offset - 1] == '\r';
}
