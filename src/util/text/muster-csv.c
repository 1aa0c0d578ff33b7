/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-csv.h"

#include <string.h>

static void
read_quoted (MusterCsvReader *self, GString *cell)
{
  for (self->next++; *self->next != '\0'; self->next++) {
    if (self->next[0] == '"' && *++self->next != '"')
      return;
    g_string_append_c (cell, *self->next);
  }
  self->has_open_quote = TRUE;
}

/* Trims all Unicode white space, since spreadsheets also pad cells with no-break spaces. */
static char *
dup_trimmed (const GString *cell)
{
  const char *start = cell->str, *end = cell->str + cell->len;

  while (start < end && g_unichar_isspace (g_utf8_get_char (start)))
    start = g_utf8_next_char (start);
  while (start < end && g_unichar_isspace (g_utf8_get_char (g_utf8_prev_char (end))))
    end = g_utf8_prev_char (end);
  return g_strndup (start, (gsize) (end - start));
}

static char *
read_cell (MusterCsvReader *self)
{
  const char stops[] = { self->separator, '\r', '\n', '\0' };
  g_autoptr (GString) cell = g_string_new (NULL);
  gsize length;

  self->next += strspn (self->next, " ");
  if (*self->next == '"')
    read_quoted (self, cell);
  length = strcspn (self->next, stops);
  g_string_append_len (cell, self->next, (gssize) length);
  self->next += length;
  return dup_trimmed (cell);
}

GPtrArray *
muster_csv_read_row (MusterCsvReader *self)
{
  GPtrArray *cells;

  if (*self->next == '\0')
    return NULL;
  self->row++;
  cells = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (cells, read_cell (self));
  while (*self->next == self->separator) {
    self->next++;
    g_ptr_array_add (cells, read_cell (self));
  }
  if (*self->next == '\r')
    self->next++;
  if (*self->next == '\n')
    self->next++;
  return cells;
}

const char *
muster_csv_unguard (const char *cell)
{
  return cell[0] == '\'' && cell[1] != '\0' && strchr ("=+-@", cell[1]) != NULL ? cell + 1 : cell;
}
