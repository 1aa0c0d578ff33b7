/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-results-table.h"

#include "muster-text.h"
#include "muster-ui.h"

/* In pixels. The bars take whatever room the figures leave. */
#define LEAST_BAR_WIDTH 24

struct _MusterResultsTable {
  MusterResultTable kind;
  GtkStringList *names;
  MusterResults *results, *pinned; /* both nullable */
  gboolean has_total;
  double busiest; /* the most arrivals an hour at any waypoint */
};

typedef struct {
  MusterResultsTable *table;
  MusterResultFigure figure;
} Column;

/* The shares of a bar's width, by the figure whose color they have. */
typedef struct {
  double shares[MUSTER_N_FIGURES];
} Bar;

static const MusterResultRow *
get_row (const MusterResultsTable *self, GtkListItem *item)
{
  const guint position =
    muster_results_table_get_position (self, gtk_list_item_get_position (item));

  return position != MUSTER_NONE
           ? &g_array_index (self->results->tables[self->kind], MusterResultRow, position)
           : &self->results->total;
}

static void
set_up_label (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "css-classes",
                                               (const char *[]){ "numeric", NULL }, NULL));
}

static void
bind_name (GtkSignalListItemFactory *factory, GtkListItem *item, const Column *column)
{
  GtkLabel *label = GTK_LABEL (gtk_list_item_get_child (item));

  g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "width-chars", 8, NULL);
  gtk_label_set_text (label, gtk_string_object_get_string (gtk_list_item_get_item (item)));
  muster_ui_set_bold (GTK_LABEL (label), get_row (column->table, item)->name == NULL);
}

static void
bind_figure (GtkSignalListItemFactory *factory, GtkListItem *item, const Column *column)
{
  const MusterResultsTable *self = column->table;
  const MusterResultRow *row = get_row (self, item);
  const double value = row->figures[column->figure],
               before = self->pinned != NULL ? muster_results_get_figure (self->pinned, self->kind,
                                                                          row->name, column->figure)
                                             : value;
  g_autofree char *text = muster_result_figure_format (column->figure, value);
  g_autofree char *change = muster_result_figure_format_change (column->figure, value, before);
  g_autofree char *markup =
    change != NULL ? g_markup_printf_escaped ("%s <small><b>%s</b></small>", text, change)
                   : g_markup_escape_text (text, -1);

  gtk_label_set_markup (GTK_LABEL (gtk_list_item_get_child (item)), markup);
}

static void
set_up_bar (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_DRAWING_AREA, "content-width",
                                               LEAST_BAR_WIDTH, "content-height", 12, "valign",
                                               GTK_ALIGN_CENTER, "accessible-role",
                                               GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
}

static void
draw_bar (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Bar *bar = data;
  double x = 0;

  for (MusterResultFigure figure = 0; figure < MUSTER_N_FIGURES; figure++) {
    const MusterColor color = muster_result_figure_get_color (figure);

    cairo_set_source_rgb (cr, color.red, color.green, color.blue);
    cairo_rectangle (cr, x, 0, bar->shares[figure] * width, height);
    cairo_fill (cr);
    x += bar->shares[figure] * width;
  }
}

static void
bind_bar (GtkSignalListItemFactory *factory, GtkListItem *item, const Column *column)
{
  const MusterResultsTable *self = column->table;
  const double *figures = get_row (self, item)->figures, whole = figures[MUSTER_FIGURE_MOVING] +
                                                                 figures[MUSTER_FIGURE_WAITING] +
                                                                 figures[MUSTER_FIGURE_BLOCKED];
  Bar *bar = g_new0 (Bar, 1);

  if (self->kind == MUSTER_RESULTS_WAYPOINTS && self->busiest > 0)
    bar->shares[MUSTER_FIGURE_PER_HOUR] = figures[MUSTER_FIGURE_PER_HOUR] / self->busiest;
  for (MusterResultFigure figure = MUSTER_FIGURE_MOVING;
       self->kind == MUSTER_RESULTS_AGENTS && whole > 0 && figure <= MUSTER_FIGURE_BLOCKED;
       figure++)
    bar->shares[figure] = figures[figure] / whole;
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (gtk_list_item_get_child (item)), draw_bar, bar,
                                  g_free);
}

static void
table_clear (gpointer data)
{
  MusterResultsTable *self = data;

  g_object_unref (self->names);
  g_clear_pointer (&self->results, muster_results_unref);
  g_clear_pointer (&self->pinned, muster_results_unref);
}

static void
column_free (gpointer column, GClosure *closure)
{
  g_rc_box_release_full (((Column *) column)->table, table_clear);
  g_free (column);
}

static void
add_column (GtkColumnView *view, const char *title, Column column, GCallback bind)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) widget = gtk_column_view_column_new (title, factory);

  g_rc_box_acquire (column.table);
  g_signal_connect (
    factory, "setup",
    bind == G_CALLBACK (bind_bar) ? G_CALLBACK (set_up_bar) : G_CALLBACK (set_up_label), NULL);
  g_signal_connect_data (factory, "bind", bind, g_memdup2 (&column, sizeof column), column_free, 0);
  gtk_column_view_column_set_expand (widget, bind == G_CALLBACK (bind_bar));
  gtk_column_view_append_column (view, widget);
}

MusterResultsTable *
muster_results_table_install (GtkColumnView *view, MusterResultTable kind)
{
  static const char *const titles[MUSTER_N_FIGURES] = {
    N_ ("Laps"), N_ ("Distance"),        N_ ("Moving"), N_ ("Waiting"), N_ ("Blocked"),
    NULL,        N_ ("Arrivals an Hour")
  };
  static const MusterResultFigure order[] = { MUSTER_FIGURE_PER_HOUR, MUSTER_FIGURE_LAPS,
                                              MUSTER_FIGURE_DISTANCE, MUSTER_FIGURE_MOVING,
                                              MUSTER_FIGURE_WAITING,  MUSTER_FIGURE_BLOCKED };
  MusterResultsTable *self = g_rc_box_new0 (MusterResultsTable);
  g_autoptr (GtkNoSelection) selection = NULL;

  self->kind = kind;
  self->names = gtk_string_list_new (NULL);
  selection = gtk_no_selection_new (G_LIST_MODEL (g_object_ref (self->names)));
  gtk_column_view_set_model (view, GTK_SELECTION_MODEL (selection));
  add_column (view, kind == MUSTER_RESULTS_AGENTS ? _ ("Agent") : _ ("Waypoint"), (Column){ self },
              G_CALLBACK (bind_name));
  add_column (view, kind == MUSTER_RESULTS_AGENTS ? _ ("Time") : "", (Column){ self },
              G_CALLBACK (bind_bar));
  for (gsize i = 0; i < G_N_ELEMENTS (order); i++) {
    if (muster_result_table_has (kind, order[i]))
      add_column (view, _ (titles[order[i]]), (Column){ self, order[i] }, G_CALLBACK (bind_figure));
  }
  g_rc_box_release (self);
  return self;
}

void
muster_results_table_show (MusterResultsTable *self, MusterResults *results, MusterResults *pinned)
{
  const GArray *rows = results->tables[self->kind];
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (rows->len + 1, g_free, TRUE);

  g_clear_pointer (&self->results, muster_results_unref);
  g_clear_pointer (&self->pinned, muster_results_unref);
  self->results = muster_results_ref (results);
  self->pinned = pinned != NULL ? muster_results_ref (pinned) : NULL;
  self->has_total = self->kind == MUSTER_RESULTS_AGENTS && rows->len > 1;
  self->busiest = 0;
  if (self->has_total)
    g_ptr_array_add (names, g_strdup (_ ("All Agents")));
  for (guint i = 0; i < rows->len; i++) {
    const MusterResultRow *row = &g_array_index (rows, MusterResultRow, i);

    g_ptr_array_add (names, muster_text_printable (row->name));
    self->busiest = fmax (self->busiest, row->figures[MUSTER_FIGURE_PER_HOUR]);
  }
  gtk_string_list_splice (self->names, 0, g_list_model_get_n_items (G_LIST_MODEL (self->names)),
                          (const char *const *) names->pdata);
}

guint
muster_results_table_get_position (const MusterResultsTable *self, guint line)
{
  if (!self->has_total)
    return line;
  return line > 0 ? line - 1 : MUSTER_NONE;
}
