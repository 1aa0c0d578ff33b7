/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-balance-view.h"

#include <string.h>

#include "muster-balance-table.h"
#include "muster-faction-chooser.h"
#include "muster-page.h"
#include "muster-skill-columns.h"
#include "muster-ui.h"
#include "muster-unit-columns.h"
#include "muster-value.h"

struct _MusterBalanceView {
  AdwBin parent_instance;

  GtkStack *stack;
  MusterBalanceTable *table;
  MusterFactionChooser *faction;
  GtkDropDown *type, *column, *operation;
  GtkEditable *operand;
  GtkLabel *count;
  GtkWidget *apply_button;

  MusterForecast *forecast;
  MusterTree *tree;
  MusterBalanceRows rows;
  GPtrArray *columns;  /* of MusterColumn */
  GPtrArray *editable; /* the columns that the drop-down lists */
  GPtrArray *units;    /* of MusterUnit: the units that @lists was built from */
  GListStore *lists;   /* of GListModel: the rows of each unit */
  GtkFilter *filter;
  GtkSelectionModel *selection;
};

G_DEFINE_FINAL_TYPE (MusterBalanceView, muster_balance_view, ADW_TYPE_BIN)

/* Checks @row against the chosen faction and skill type. Entry 0 of the types means all types. */
static gboolean
passes (gpointer row, gpointer data)
{
  MusterBalanceView *self = data;
  MusterUnit *unit = muster_row_get_unit (row);
  const MusterFaction *faction = muster_faction_chooser_get (self->faction);
  const guint type = gtk_drop_down_get_selected (self->type);

  return (faction == NULL || muster_faction_of (unit) == faction) &&
         (type == 0 ||
          (MusterSkillType) type - 1 ==
            muster_skill_type_of (muster_element_get_node (row), muster_unit_get_engine (unit)));
}

static void
on_filter_changed (MusterBalanceView *self)
{
  if (self->filter != NULL)
    gtk_filter_changed (self->filter, GTK_FILTER_CHANGE_DIFFERENT);
}

static void
show_count (MusterBalanceView *self)
{
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);
  g_autofree char *text =
    g_strdup_printf (_ ("%u of %u selected"), (guint) gtk_bitset_get_size (selected),
                     g_list_model_get_n_items (G_LIST_MODEL (self->selection)));

  muster_ui_show_text (self->count, text);
  gtk_stack_set_visible_child_name (
    self->stack, g_list_model_get_n_items (G_LIST_MODEL (self->selection)) > 0 ? "table" : "empty");
  gtk_widget_set_sensitive (self->apply_button, !gtk_bitset_is_empty (selected));
}

static const MusterColumn *
get_column (MusterBalanceView *self)
{
  return g_ptr_array_index (self->editable, gtk_drop_down_get_selected (self->column));
}

static void
on_column_chosen (MusterBalanceView *self)
{
  muster_balance_table_choose_column (self->table, get_column (self));
}

static void
on_cell_clicked (GtkWidget *widget, const char *action, GVariant *label)
{
  MusterBalanceView *self = MUSTER_BALANCE_VIEW (widget);

  for (guint i = 0; i < self->editable->len; i++) {
    if (g_str_equal (((const MusterColumn *) g_ptr_array_index (self->editable, i))->label,
                     g_variant_get_string (label, NULL)))
      gtk_drop_down_set_selected (self->column, i);
  }
}

static void
on_tree_changed (MusterBalanceView *self)
{
  g_autoptr (GPtrArray) units = muster_tree_list_units (self->tree, NULL);
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func (g_object_unref);

  if (self->units != NULL && units->len == self->units->len &&
      (units->len == 0 ||
       memcmp (units->pdata, self->units->pdata, units->len * sizeof (gpointer)) == 0))
    return;

  g_list_store_remove_all (self->lists);
  for (guint i = 0; i < units->len; i++)
    g_ptr_array_add (lists, self->rows == MUSTER_ROWS_SKILLS
                              ? muster_unit_list_skills (g_ptr_array_index (units, i))
                              : muster_unit_list_parameters (g_ptr_array_index (units, i)));
  g_list_store_splice (self->lists, 0, 0, lists->pdata, lists->len);
  g_clear_pointer (&self->units, g_ptr_array_unref);
  self->units = g_steal_pointer (&units);
}

static void
on_apply (MusterBalanceView *self)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree char *operand = muster_number_from_input (gtk_editable_get_text (self->operand));
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->selection)); i++) {
    if (gtk_selection_model_is_selected (self->selection, i))
      g_ptr_array_add (rows, g_list_model_get_item (G_LIST_MODEL (self->selection), i));
  }
  if (operand[0] == '\0')
    gtk_widget_grab_focus (GTK_WIDGET (self->operand));
  else if (!muster_column_assign (
             get_column (self), rows,
             (MusterAssignment){ .operation = gtk_drop_down_get_selected (self->operation),
                                 .operand = operand },
             &error))
    muster_ui_toast (GTK_WIDGET (self), error->message);
}

static void
on_select_all (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_selection_model_select_all (MUSTER_BALANCE_VIEW (widget)->selection);
}

static void
on_activate (MusterBalanceView *self, MusterElement *row)
{
  MusterDocument *document = muster_model_get_document (muster_element_get_model (row));

  muster_document_select (document, muster_element_get_node (row));
  muster_page_show_document (muster_page_of (self), document);
}

static void
export_to (gpointer data, const char *path)
{
  const MusterBalanceView *self = data;
  char *csv = muster_columns_to_csv (self->columns, G_LIST_MODEL (self->selection));
  g_autoptr (GBytes) bytes = g_bytes_new_take (csv, strlen (csv));

  muster_ui_export (data, path, bytes);
}

static void
on_export (MusterBalanceView *self)
{
  muster_ui_choose_file (
    GTK_WIDGET (self),
    (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_SAVE,
                     .title = _ ("Export as CSV"),
                     .folder = NULL,
                     .name = self->rows == MUSTER_ROWS_SKILLS ? "skills.csv" : "units.csv" },
    export_to);
}

static void
muster_balance_view_dispose (GObject *object)
{
  MusterBalanceView *self = MUSTER_BALANCE_VIEW (object);

  if (self->selection != NULL)
    g_signal_handlers_disconnect_by_data (self->selection, self);
  self->filter = NULL;
  G_OBJECT_CLASS (muster_balance_view_parent_class)->dispose (object);
  g_clear_object (&self->selection);
  g_clear_object (&self->tree);
  g_clear_object (&self->forecast);
  g_clear_pointer (&self->units, g_ptr_array_unref);
  g_clear_pointer (&self->editable, g_ptr_array_unref);
  g_clear_pointer (&self->columns, g_ptr_array_unref);
}

static void
muster_balance_view_class_init (MusterBalanceViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_balance_view_dispose;
  g_type_ensure (MUSTER_TYPE_BALANCE_TABLE);
  g_type_ensure (MUSTER_TYPE_FACTION_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("balance/balance-view"));
  gtk_widget_class_bind_template_child (widget_class, MusterBalanceView, stack);
  gtk_widget_class_bind_template_child (widget_class, MusterBalanceView, table);
  gtk_widget_class_bind_template_child (widget_class, MusterBalanceView, faction);
  gtk_widget_class_bind_template_child (widget_class, MusterBalanceView, type);
  gtk_widget_class_bind_template_child (widget_class, MusterBalanceView, column);
  gtk_widget_class_bind_template_child (widget_class, MusterBalanceView, operation);
  gtk_widget_class_bind_template_child (widget_class, MusterBalanceView, operand);
  gtk_widget_class_bind_template_child (widget_class, MusterBalanceView, count);
  gtk_widget_class_bind_template_child (widget_class, MusterBalanceView, apply_button);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_apply);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_export);
  gtk_widget_class_bind_template_callback (widget_class, on_column_chosen);
  gtk_widget_class_install_action (widget_class, "balance.choose-column", "s", on_cell_clicked);
  gtk_widget_class_install_action (widget_class, "balance.select-all", NULL, on_select_all);
}

static void
muster_balance_view_init (MusterBalanceView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
  for (MusterSkillType type = 0; type < MUSTER_N_SKILL_TYPES; type++)
    gtk_string_list_append (GTK_STRING_LIST (gtk_drop_down_get_model (self->type)),
                            muster_skill_type_get_label (type));
  self->editable = g_ptr_array_new ();
}

static void
show_table (MusterBalanceView *self)
{
  GtkFilterListModel *filtered;

  for (guint i = 0; i < self->columns->len; i++) {
    MusterColumn *column = g_ptr_array_index (self->columns, i);

    if (column->find_place == NULL)
      continue;
    g_ptr_array_add (self->editable, column);
    gtk_string_list_append (GTK_STRING_LIST (gtk_drop_down_get_model (self->column)),
                            column->label);
  }
  self->lists = g_list_store_new (G_TYPE_LIST_MODEL);
  self->filter = GTK_FILTER (gtk_custom_filter_new (passes, self, NULL));
  filtered = gtk_filter_list_model_new (
    G_LIST_MODEL (gtk_flatten_list_model_new (G_LIST_MODEL (self->lists))), self->filter);
  self->selection =
    g_object_ref (muster_balance_table_show (self->table, self->columns, G_LIST_MODEL (filtered)));
  g_signal_connect_swapped (self->selection, "selection-changed", G_CALLBACK (show_count), self);
  g_signal_connect_swapped (self->selection, "items-changed", G_CALLBACK (show_count), self);
  on_column_chosen (self);
}

GtkWidget *
muster_balance_view_new (MusterForecast *forecast, MusterBalanceRows rows,
                         const MusterFaction *faction)
{
  MusterTree *tree = muster_forecast_get_tree (forecast);
  MusterBalanceView *self = g_object_new (MUSTER_TYPE_BALANCE_VIEW, NULL);

  self->forecast = g_object_ref (forecast);
  self->tree = g_object_ref (tree);
  self->rows = rows;
  self->columns =
    rows == MUSTER_ROWS_SKILLS ? muster_list_skill_columns () : muster_list_unit_columns (forecast);
  gtk_widget_set_visible (GTK_WIDGET (self->type), rows == MUSTER_ROWS_SKILLS);
  muster_faction_chooser_follow (self->faction, tree, TRUE);
  muster_faction_chooser_set (self->faction, faction);
  show_table (self);
  on_tree_changed (self);
  show_count (self);
  g_signal_connect_object (tree, "changed", G_CALLBACK (on_tree_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (tree, "file-changed", G_CALLBACK (muster_balance_table_refresh),
                           self->table, G_CONNECT_SWAPPED);
  if (rows == MUSTER_ROWS_UNITS)
    g_signal_connect_object (forecast, "changed", G_CALLBACK (muster_balance_table_refresh),
                             self->table, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
