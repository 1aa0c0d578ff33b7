/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-problem-list.h"

#include "muster-row.h"
#include "muster-ui.h"

struct _MusterProblemList {
  AdwBin parent_instance;

  GtkStack *stack;
  GtkListView *view;
  GtkCheckButton *whole_tree, *with_notes;

  MusterPage *page; /* unowned */
  GListStore *store;
  guint update_source;
};

G_DEFINE_FINAL_TYPE (MusterProblemList, muster_problem_list, ADW_TYPE_BIN)

enum {
  PROP_PAGE = 1,
};

static guint counted_signal;

static int
compare_severity (gconstpointer a, gconstpointer b)
{
  return (int) (*(MusterProblem *const *) a)->severity -
         (int) (*(MusterProblem *const *) b)->severity;
}

/* The view scrolls to follow the rows that stay. When the top rows are replaced, that would put the
 * worst problems out of sight, so then none stays. */
static void
replace_rows (MusterProblemList *self, GPtrArray *shown)
{
  g_autoptr (MusterProblem) first = g_list_model_get_item (G_LIST_MODEL (self->store), 0);
  const gboolean is_at_top =
    gtk_adjustment_get_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view))) <= 0;

  if (is_at_top && shown->len > 0 && g_ptr_array_index (shown, 0) != first)
    g_list_store_remove_all (self->store);
  muster_rows_replace (self->store, shown, g_direct_equal);
}

static void
update (gpointer data)
{
  MusterProblemList *self = data;
  MusterModel *model = muster_page_get_model (self->page);
  g_autoptr (GPtrArray) problems = model == NULL || gtk_check_button_get_active (self->whole_tree)
                                     ? muster_page_list_all_problems (self->page)
                                     : g_ptr_array_ref (muster_model_get_problems (model));
  g_autoptr (GPtrArray) shown = g_ptr_array_new ();

  g_signal_emit (self, counted_signal, 0,
                 problems->len - muster_problems_count (problems, MUSTER_SEVERITY_NOTE));
  gtk_widget_set_visible (GTK_WIDGET (self->whole_tree),
                          model != NULL &&
                            MUSTER_PAGE_GET_CLASS (self->page)->list_all_problems != NULL);
  if (!gtk_widget_get_mapped (data))
    return;
  for (guint i = 0; i < problems->len; i++) {
    if (((MusterProblem *) g_ptr_array_index (problems, i))->severity != MUSTER_SEVERITY_NOTE ||
        gtk_check_button_get_active (self->with_notes))
      g_ptr_array_add (shown, g_ptr_array_index (problems, i));
  }
  g_ptr_array_sort (shown, compare_severity);
  replace_rows (self, shown);
  gtk_stack_set_visible_child_name (self->stack, shown->len > 0 ? "list" : "empty");
}

static void
queue_update (MusterProblemList *self)
{
  if (self->page != NULL)
    muster_ui_queue (&self->update_source, update, self);
}

/* A list of the whole tree stays one, or the other files' problems would seem to be gone. */
static gboolean
show_file_of (MusterProblemList *self, MusterProblem *problem, GError **error)
{
  if (muster_page_get_model (self->page) == NULL)
    gtk_check_button_set_active (self->whole_tree, TRUE);
  return muster_page_show_file_of (self->page, problem, error);
}

static void
on_activate (MusterProblemList *self, guint position)
{
  g_autoptr (MusterProblem) problem = g_list_model_get_item (G_LIST_MODEL (self->store), position);
  g_autoptr (GError) error = NULL;

  if (!show_file_of (self, problem, &error))
    muster_ui_alert (GTK_WIDGET (self), _ ("Could Not Open the File"), error->message);
  else if (!muster_page_show_problem (self->page, problem))
    gtk_widget_activate_action (GTK_WIDGET (self), "inspector.show-source", "u",
                                problem->position.offset);
}

static void
on_fix_clicked (MusterRow *row)
{
  MusterProblemList *self =
    MUSTER_PROBLEM_LIST (gtk_widget_get_ancestor (GTK_WIDGET (row), MUSTER_TYPE_PROBLEM_LIST));
  g_autoptr (MusterProblem) problem = g_object_ref (MUSTER_PROBLEM (row->item));
  if (!show_file_of (self, problem, NULL) ||
      !muster_problem_apply_fix (problem, muster_page_get_document (self->page)))
    muster_ui_toast (GTK_WIDGET (self), _ ("The file has changed since it was checked"));
}

static void
set_up_row (MusterRow *row, gpointer self)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);

  g_object_set (row->title, "ellipsize", PANGO_ELLIPSIZE_NONE, "wrap", TRUE, "wrap-mode",
                PANGO_WRAP_WORD_CHAR, "width-chars", 16, NULL);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_fix_clicked), row);
  gtk_box_append (GTK_BOX (row), button);
}

static void
fill_row (MusterRow *row, gpointer self)
{
  const MusterProblem *problem = MUSTER_PROBLEM (row->item);
  GtkWidget *button = gtk_widget_get_last_child (GTK_WIDGET (row));
  g_autofree char *file =
    problem->path != NULL ? g_filename_display_basename (problem->path) : g_strdup (_ ("Untitled"));
  g_autofree char *place =
    g_strdup_printf ("%s · %s:%u:%u", muster_severity_get_label (problem->severity), file,
                     problem->position.line, problem->position.column);

  g_object_set (row->icon, "icon-name", muster_severity_get_icon (problem->severity), "visible",
                TRUE, NULL);
  muster_ui_set_severity (row->icon, problem->severity);
  muster_row_set_title (row, problem->message);
  gtk_widget_set_tooltip_text (GTK_WIDGET (row->detail), problem->rule->code);
  muster_ui_show_text (row->detail, place);
  gtk_widget_set_visible (button, problem->fix != NULL);
  if (problem->fix == NULL)
    return;
  gtk_button_set_label (GTK_BUTTON (button), problem->fix_label);
  g_object_set (gtk_button_get_child (GTK_BUTTON (button)), "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                "max-width-chars", 32, NULL);
}

static void
muster_problem_list_dispose (GObject *object)
{
  MusterProblemList *self = MUSTER_PROBLEM_LIST (object);

  self->page = NULL;
  g_clear_handle_id (&self->update_source, g_source_remove);
  G_OBJECT_CLASS (muster_problem_list_parent_class)->dispose (object);
}

static void
set_page (MusterProblemList *self, MusterPage *page)
{
  g_return_if_fail (self->page == NULL);

  self->page = page;
  g_signal_connect_object (page, "changed", G_CALLBACK (queue_update), self, G_CONNECT_SWAPPED);
  queue_update (self);
}

static void
muster_problem_list_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  MusterProblemList *self = MUSTER_PROBLEM_LIST (object);

  switch (id) {
  case PROP_PAGE:
    g_value_set_object (value, self->page);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
muster_problem_list_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  MusterProblemList *self = MUSTER_PROBLEM_LIST (object);

  switch (id) {
  case PROP_PAGE:
    set_page (self, g_value_get_object (value));
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
muster_problem_list_class_init (MusterProblemListClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_problem_list_dispose;
  object_class->get_property = muster_problem_list_get_property;
  object_class->set_property = muster_problem_list_set_property;
  muster_ui_install_object_property (object_class, PROP_PAGE, "page", MUSTER_TYPE_PAGE);

  counted_signal = g_signal_new ("counted", MUSTER_TYPE_PROBLEM_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("page/problem-list"));
  gtk_widget_class_bind_template_child (widget_class, MusterProblemList, stack);
  gtk_widget_class_bind_template_child (widget_class, MusterProblemList, view);
  gtk_widget_class_bind_template_child (widget_class, MusterProblemList, whole_tree);
  gtk_widget_class_bind_template_child (widget_class, MusterProblemList, with_notes);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, queue_update);
}

static void
muster_problem_list_init (MusterProblemList *self)
{
  g_autoptr (GtkNoSelection) selection = NULL;

  gtk_widget_init_template (GTK_WIDGET (self));
  self->store = g_list_store_new (MUSTER_TYPE_PROBLEM);
  selection = gtk_no_selection_new (G_LIST_MODEL (self->store));
  muster_rows_install (self->view, set_up_row, fill_row, self);
  gtk_list_view_set_model (self->view, GTK_SELECTION_MODEL (selection));
}
