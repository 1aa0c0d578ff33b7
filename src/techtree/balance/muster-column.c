/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-column.h"

#include <glib/gi18n.h>

#include "muster-describe.h"
#include "muster-error.h"
#include "muster-text.h"
#include "muster-timing.h"
#include "muster-value.h"

static void
column_free (gpointer column)
{
  g_free (((MusterColumn *) column)->label);
  g_free (column);
}

static char *
dup_faction_name (MusterElement *row)
{
  const MusterFaction *faction = muster_faction_of (muster_row_get_unit (row));

  return faction != NULL ? g_utf8_make_valid (faction->name, -1) : NULL;
}

static char *
dup_unit_name (MusterElement *row)
{
  return g_utf8_make_valid (muster_unit_get_name (muster_row_get_unit (row)), -1);
}

static MusterCellPlace
find_place (const MusterColumn *self, MusterElement *row)
{
  return self->find_place != NULL && muster_element_get_node (row) != NULL
           ? self->find_place (self, row)
           : (MusterCellPlace){ 0 };
}

static double
get_number (const MusterColumn *self, MusterElement *row, MusterBasis basis)
{
  g_autofree char *stored = muster_column_dup_stored (self, row);
  double number;

  if (muster_element_get_node (row) == NULL ||
      (self->find_place != NULL && (stored == NULL || stored[0] == '\0')))
    return NAN;
  if (self->compute != NULL)
    return self->compute (self, row, basis);
  return muster_parse_float (stored, &number) ? number : NAN;
}

static char *
format_number (double number, int decimals)
{
  if (isnan (number))
    return NULL;
  return isinf (number) ? g_strdup (_ ("never")) : g_strdup_printf ("%.*f", decimals, number);
}

static void
append_cell (GString *csv, const MusterColumn *column, MusterElement *row)
{
  const double number =
    column->kind == MUSTER_COLUMN_NUMBER ? get_number (column, row, MUSTER_UPGRADED) : NAN;
  g_autofree char *text =
    isfinite (number) ? muster_format_decimal (number, 3) : muster_column_dup_text (column, row);

  if (isfinite (number))
    g_string_append (csv, text);
  else if (text != NULL && text[0] != '\0')
    muster_csv_append_text (csv, text);
}

static gboolean
assign_in (const MusterColumn *self, MusterElement *row, MusterAssignment assignment,
           GError **error)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  MusterCellPlace place;

  if (self->prepare != NULL)
    self->prepare (self, row);
  place = find_place (self, row);
  assignment.key = place.key;
  g_ptr_array_add (nodes, (gpointer) place.node);
  return muster_model_assign (muster_element_get_model (row), nodes, &assignment, error);
}

GPtrArray *
muster_columns_new (void)
{
  GPtrArray *columns = g_ptr_array_new_with_free_func (column_free);

  muster_columns_add (columns, _ ("Faction"),
                      (MusterColumn){ .kind = MUSTER_COLUMN_NAME, .dup_name = dup_faction_name });
  muster_columns_add (columns, _ ("Unit"),
                      (MusterColumn){ .kind = MUSTER_COLUMN_NAME, .dup_name = dup_unit_name });
  return columns;
}

void
muster_columns_add (GPtrArray *columns, const char *label, MusterColumn column)
{
  column.label = g_utf8_make_valid (label, -1);
  g_ptr_array_add (columns, g_memdup2 (&column, sizeof column));
}

char *
muster_columns_to_csv (const GPtrArray *columns, GListModel *rows)
{
  GString *csv = g_string_new (NULL);

  for (guint line = 0; line <= g_list_model_get_n_items (rows); line++) {
    g_autoptr (GObject) row = line > 0 ? g_list_model_get_object (rows, line - 1) : NULL;

    for (guint i = 0; i < columns->len; i++) {
      const MusterColumn *column = g_ptr_array_index (columns, i);

      if (row != NULL)
        append_cell (csv, column, MUSTER_ELEMENT (row));
      else
        muster_csv_append_text (csv, column->label);
      g_string_append (csv, i + 1 < columns->len ? "," : "\r\n");
    }
  }
  return g_string_free (csv, FALSE);
}

MusterUnit *
muster_row_get_unit (MusterElement *row)
{
  return MUSTER_UNIT (muster_element_get_model (row));
}

MusterCellPlace
muster_cell_place (MusterElement *row, const MusterNode *node, const char *key)
{
  MusterCellPlace place = { 0 };

  g_strlcpy (place.key, key, sizeof place.key);
  if (node != NULL &&
      muster_key_resolve (muster_model_get_schema (muster_element_get_model (row)), node, key)
          .field != NULL)
    place.node = node;
  return place;
}

char *
muster_column_dup_text (const MusterColumn *self, MusterElement *row)
{
  const gboolean has_base =
    self->compute != NULL && muster_unit_has_bonuses (muster_row_get_unit (row));
  const int decimals = self->find_place != NULL ? 0 : 2;

  if (self->dup_name != NULL)
    return self->dup_name (row);
  if (self->find_place != NULL && (!has_base || isnan (get_number (self, row, MUSTER_AS_WRITTEN))))
    return muster_column_dup_stored (self, row);
  return muster_join_with_base (
    format_number (get_number (self, row, MUSTER_UPGRADED), decimals),
    has_base ? format_number (get_number (self, row, MUSTER_AS_WRITTEN), decimals) : NULL);
}

char *
muster_column_dup_stored (const MusterColumn *self, MusterElement *row)
{
  const MusterCellPlace place = find_place (self, row);
  char *stored =
    place.node != NULL
      ? muster_key_dup_effective (muster_model_get_schema (muster_element_get_model (row)),
                                  place.node, place.key)
      : NULL;

  return stored == NULL && place.node != NULL ? g_strdup ("") : stored;
}

double
muster_column_get_rank (const MusterColumn *self, MusterElement *row)
{
  return fmax (get_number (self, row, MUSTER_UPGRADED), -INFINITY);
}

gboolean
muster_column_is_empty (const MusterColumn *self, GListModel *rows)
{
  for (guint i = 0; i < g_list_model_get_n_items (rows); i++) {
    g_autoptr (MusterElement) row = g_list_model_get_item (rows, i);
    g_autofree char *text = muster_column_dup_text (self, row);

    if (text != NULL && text[0] != '\0')
      return FALSE;
  }
  return TRUE;
}

gboolean
muster_column_assign (const MusterColumn *self, const GPtrArray *rows, MusterAssignment assignment,
                      GError **error)
{
  g_autoptr (GHashTable) done = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();
  MusterHistory *history;

  /* Two units may be links to one file, whose values must not be scaled twice. A missing cost is
   * created by setting it or adding to it, but not by scaling it. */
  for (guint i = 0; i < rows->len; i++) {
    MusterElement *row = g_ptr_array_index (rows, i);
    g_autofree char *stored = muster_column_dup_stored (self, row);
    const gboolean scales = assignment.operation == MUSTER_OPERATION_SCALE ||
                            assignment.operation == MUSTER_OPERATION_DIVIDE;

    if (stored != NULL && (stored[0] != '\0' || !scales) &&
        g_hash_table_add (done, (gpointer) muster_element_get_node (row)))
      g_ptr_array_add (chosen, row);
  }
  if (chosen->len == 0)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("None of the selected rows has this value"));

  history = muster_document_get_history (
    muster_unit_get_document (muster_row_get_unit (g_ptr_array_index (chosen, 0))));
  muster_history_begin (history, NULL);
  for (guint i = 0; i < chosen->len; i++) {
    if (!assign_in (self, g_ptr_array_index (chosen, i), assignment, error)) {
      g_prefix_error (
        error, "%s: ", muster_unit_get_name (muster_row_get_unit (g_ptr_array_index (chosen, i))));
      muster_history_abort (history);
      return FALSE;
    }
  }
  muster_history_end (history);
  return TRUE;
}

void
muster_column_draft (const MusterColumn *self, MusterElement *row, MusterAssignment assignment)
{
  const MusterCellPlace place = find_place (self, row);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  assignment.key = place.key;
  g_ptr_array_add (nodes, (gpointer) place.node);
  if (place.node != NULL)
    muster_model_draft (muster_element_get_model (row), nodes, &assignment);
}

double
muster_column_seconds (gint64 frames)
{
  return frames == MUSTER_NEVER ? INFINITY : (double) frames / MUSTER_FRAMES_PER_SECOND;
}
