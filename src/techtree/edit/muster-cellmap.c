/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-cellmap.h"

#include "muster-layout.h"
#include "muster-value.h"

static const MusterNode *
find_cellmap (MusterUnit *unit)
{
  return muster_node_child (muster_unit_get_section (unit, "parameters"), "cellmap");
}

static const MusterNode *
find_row (const MusterNode *cellmap, guint number)
{
  const MusterNode *row = muster_node_child (cellmap, "row");

  for (; number > 0; number--)
    row = muster_node_next (row, "row");
  return row;
}

/* Copies the cells of @row, which may be NULL. Missing and invalid cells become '1'.
 * Returns: (transfer full): exactly @size cells. */
static char *
dup_cells (const MusterNode *row, guint size)
{
  g_autofree char *value = muster_node_dup (row, "value");
  char *cells = g_strnfill (size, '1');

  for (guint i = 0; value != NULL && i < size && value[i] != '\0'; i++)
    cells[i] = g_ascii_isalnum (value[i]) ? value[i] : '1';
  return cells;
}

/* Returns: (transfer full): the cells of the row @number of @cellmap, stretched from @old_size. */
static char *
scale_row (const MusterNode *cellmap, guint number, guint old_size, guint size)
{
  g_autofree char *old =
    dup_cells (find_row (cellmap, (2 * number + 1) * old_size / (2 * size)), old_size);
  char *cells = g_strnfill (size, '1');

  for (guint i = 0; i < size; i++)
    cells[i] = old[(2 * i + 1) * old_size / (2 * size)];
  return cells;
}

/* Writes the first @size rows of @cellmap. They are stretched from @old_size, or with 0 only padded
 * or cut. */
static void
write_rows (MusterEdit *edit, const MusterNode *cellmap, guint old_size, guint size)
{
  g_autoptr (GString) missing = g_string_new (NULL);

  for (guint i = 0; i < size; i++) {
    const MusterNode *row = find_row (cellmap, i);
    g_autofree char *cells =
      old_size > 0 ? scale_row (cellmap, i, old_size, size) : dup_cells (row, size);

    if (row != NULL)
      muster_edit_set_attribute (edit, row, "value", cells);
    else
      g_string_append_printf (missing, "<row value=\"%s\"/>\n", cells);
  }
  if (missing->len > 0)
    muster_edit_insert (edit, muster_place_last (cellmap), missing->str);
}

guint
muster_cellmap_get_size (const MusterNode *cellmap)
{
  g_autofree char *text =
    muster_node_dup (muster_node_child (muster_node_parent (cellmap), "size"), "value");
  int size;

  return muster_node_has_value (cellmap, "value", "true") && muster_parse_int (text, &size) &&
             size > 0 && size <= MUSTER_MAX_CELLMAP_SIZE
           ? (guint) size
           : 0;
}

gboolean
muster_cellmap_is_blocked (const MusterNode *cellmap, guint column, guint row)
{
  g_autofree char *cells = dup_cells (find_row (cellmap, row), column + 1);

  return cells[column] != '0';
}

void
muster_edit_fit_cellmap (MusterEdit *edit, const MusterNode *cellmap)
{
  write_rows (edit, cellmap, 0, muster_cellmap_get_size (cellmap));
}

void
muster_unit_fit_cellmap (MusterUnit *self)
{
  g_autoptr (MusterEdit) edit = muster_document_new_edit (muster_unit_get_document (self));

  muster_edit_fit_cellmap (edit, find_cellmap (self));
  muster_document_apply (muster_unit_get_document (self), edit);
}

void
muster_unit_set_cell (MusterUnit *self, guint column, guint row, gboolean is_blocked)
{
  MusterDocument *document = muster_unit_get_document (self);
  const guint size = muster_cellmap_get_size (find_cellmap (self));
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  g_autofree char *cells = NULL;

  g_return_if_fail (column < size && row < size);
  muster_history_begin (muster_document_get_history (document), NULL);
  muster_unit_fit_cellmap (self);
  cells = dup_cells (find_row (find_cellmap (self), row), size);
  cells[column] = is_blocked ? '1' : '0';
  muster_edit_set_attribute (edit, find_row (find_cellmap (self), row), "value", cells);
  muster_document_apply (document, edit);
  muster_history_end (muster_document_get_history (document));
}

void
muster_unit_scale_cellmap (MusterUnit *self)
{
  const MusterNode *cellmap = find_cellmap (self);
  g_autofree char *first = muster_node_dup (find_row (cellmap, 0), "value");
  const guint size = muster_cellmap_get_size (cellmap);
  const guint old_size = first != NULL ? (guint) MIN (strlen (first), MUSTER_MAX_CELLMAP_SIZE) : 0;
  g_autoptr (MusterEdit) edit = muster_document_new_edit (muster_unit_get_document (self));

  if (size == 0 || old_size == 0 || size == old_size)
    return;
  write_rows (edit, cellmap, old_size, size);
  for (const MusterNode *row = find_row (cellmap, size); row != NULL;
       row = muster_node_next (row, "row"))
    muster_edit_remove_element (edit, row);
  muster_document_apply (muster_unit_get_document (self), edit);
}
