/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-form.h"

#include "muster-field-row.h"
#include "muster-text.h"
#include "muster-typing.h"
#include "muster-ui.h"

#define INDENT 14

struct _MusterForm {
  AdwBin parent_instance;

  GtkStack *stack;
  GtkBox *groups;
  AdwBin *footer;
  GtkLabel *count_label;

  MusterModel *model;
  GSignalGroup *model_signals, *document_signals;
  MusterFormSubject *subject; /* NULL without a model */
  GArray *plan;
  GPtrArray *rows; /* of MusterFieldRow, unowned */
  guint update_source;
};

G_DEFINE_FINAL_TYPE (MusterForm, muster_form, ADW_TYPE_BIN)

enum {
  PROP_MODEL = 1,
};

static GtkListBox *
add_group (MusterForm *self)
{
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

  gtk_widget_add_css_class (list, "boxed-list");
  muster_ui_name (list, _ ("Form"));
  gtk_box_append (self->groups, list);
  return GTK_LIST_BOX (list);
}

static void
add_plain_row (GtkListBox *group, GtkWidget *child, guint depth)
{
  gtk_widget_set_margin_start (child, (int) depth * INDENT);
  gtk_list_box_append (group, g_object_new (GTK_TYPE_LIST_BOX_ROW, "activatable", FALSE,
                                            "focusable", FALSE, "child", child, NULL));
}

/* One button for the run of offers from *@position on, which ends up at the last of them. */
static GtkWidget *
make_offers (const GArray *plan, guint *position)
{
  const MusterFormRow *first = &g_array_index (plan, MusterFormRow, *position);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autofree char *label = NULL;
  GtkWidget *content, *button;
  guint count = 0;

  for (; *position + count < plan->len && first[count].kind == MUSTER_ROW_OFFER &&
         first[count].depth == first->depth;
       count++)
    muster_ui_append_item (menu, _ (first[count].field->label), "form.add",
                           g_variant_new_string (first[count].key));
  *position += count - 1;
  label = count == 1 ? g_strdup_printf (_ ("Add: %s"), _ (first->field->label))
                     : g_strdup (_ ("Add More"));
  content =
    g_object_new (ADW_TYPE_BUTTON_CONTENT, "icon-name", "list-add-symbolic", "label", label, NULL);
  if (count == 1)
    button = g_object_new (GTK_TYPE_BUTTON, "child", content, "action-target",
                           g_variant_new_string (first->key), "action-name", "form.add", NULL);
  else
    button = g_object_new (GTK_TYPE_MENU_BUTTON, "child", content, "menu-model", menu, NULL);
  gtk_widget_set_halign (button, GTK_ALIGN_START);
  gtk_widget_add_css_class (button, "flat");
  gtk_widget_add_css_class (button, "offer");
  muster_ui_name (button, label);
  return button;
}

static GtkWidget *
make_note (const char *text, const char *css_class)
{
  g_autofree char *printable = muster_text_printable (text);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", printable, "xalign", 0.0, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", 16, NULL);

  gtk_widget_add_css_class (label, "note");
  gtk_widget_add_css_class (label, css_class);
  return label;
}

static MusterFieldRow *
find_focused_row (MusterForm *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  return focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self))
           ? MUSTER_FIELD_ROW (gtk_widget_get_ancestor (focus, MUSTER_TYPE_FIELD_ROW))
           : NULL;
}

static void
clear_rows (MusterForm *self)
{
  GtkWidget *group;

  for (guint i = 0; i < self->rows->len; i++)
    muster_field_row_detach (g_ptr_array_index (self->rows, i));
  g_ptr_array_set_size (self->rows, 0);
  while ((group = gtk_widget_get_first_child (GTK_WIDGET (self->groups))) != NULL)
    gtk_box_remove (self->groups, group);
  g_clear_pointer (&self->plan, g_array_unref);
}

/* Takes @plan. */
static void
build_rows (MusterForm *self, GArray *plan)
{
  GtkListBox *group = NULL;

  clear_rows (self);
  self->plan = plan;
  for (guint i = 0; i < plan->len; i++) {
    const MusterFormRow *row = &g_array_index (plan, MusterFormRow, i);

    if (row->kind == MUSTER_ROW_OFFER && row->depth == 0) {
      gtk_box_append (self->groups, make_offers (plan, &i));
      continue;
    }
    if (row->starts_group || group == NULL)
      group = add_group (self);
    if (row->kind == MUSTER_ROW_OFFER) {
      add_plain_row (group, make_offers (plan, &i), row->depth);
    } else if (row->kind == MUSTER_ROW_FOREIGN) {
      if (row->starts_group)
        add_plain_row (
          group, make_note (_ ("Other scene content, which travels with it"), "dim-label"), 0);
      add_plain_row (group, make_note (row->key, "monospace"), 0);
    } else {
      g_ptr_array_add (self->rows, muster_field_row_new (self->subject, row));
      add_plain_row (group, g_ptr_array_index (self->rows, self->rows->len - 1), row->depth);
    }
  }
}

static MusterFieldRow *
find_row (MusterForm *self, const char *key)
{
  for (guint i = 0; i < self->rows->len; i++) {
    if (g_strcmp0 (muster_field_row_get_key (g_ptr_array_index (self->rows, i)), key) == 0)
      return g_ptr_array_index (self->rows, i);
  }
  return NULL;
}

static void
follow_selection (MusterForm *self)
{
  if (!muster_form_subject_follow_selection (self->subject))
    return;
  for (guint i = 0; i < self->rows->len; i++)
    muster_field_row_forget_typing (g_ptr_array_index (self->rows, i));
}

static gboolean
has_elements (MusterForm *self)
{
  g_autoptr (GPtrArray) nodes = muster_form_subject_list_nodes (self->subject);

  return nodes->len > 0;
}

static void
update (gpointer data)
{
  MusterForm *self = data;
  g_autoptr (GPtrArray) nodes = NULL;
  g_autoptr (GArray) plan = NULL;
  g_autofree char *focused_key = NULL;
  g_autofree char *count = NULL;
  gboolean broken;

  if (self->model == NULL)
    return;
  /* A name that was being typed belongs to what was selected then. */
  if (find_focused_row (self) != NULL && muster_form_subject_is_left_behind (self->subject))
    muster_typing_confirm_focused (gtk_widget_get_root (data));
  g_clear_handle_id (&self->update_source, g_source_remove);
  follow_selection (self);
  nodes = muster_form_subject_list_nodes (self->subject);
  broken =
    muster_index_is_broken (muster_document_get_index (muster_model_get_document (self->model)));
  gtk_stack_set_visible_child_name (self->stack, broken           ? "broken"
                                                 : nodes->len > 0 ? "rows"
                                                                  : "empty");
  if (nodes->len == 0)
    return;

  plan = muster_form_plan (muster_model_get_schema (self->model), g_ptr_array_index (nodes, 0),
                           nodes->len > 1);
  if (!muster_form_plan_equal (plan, self->plan)) {
    focused_key = find_focused_row (self) != NULL
                    ? g_strdup (muster_field_row_get_key (find_focused_row (self)))
                    : NULL;
    build_rows (self, g_steal_pointer (&plan));
  }
  for (guint i = 0; i < self->rows->len; i++)
    muster_field_row_refresh (g_ptr_array_index (self->rows, i), nodes);
  if (focused_key != NULL && find_row (self, focused_key) != NULL)
    muster_field_row_resume (find_row (self, focused_key));
  count = nodes->len > 1 ? g_strdup_printf (_ ("Editing %u at once"), nodes->len) : NULL;
  muster_ui_show_text (self->count_label, count);
}

static void
queue_update (MusterForm *self)
{
  muster_ui_queue (&self->update_source, update, self);
}

static void
on_add (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterForm *self = MUSTER_FORM (widget);
  g_autoptr (GPtrArray) nodes = muster_form_subject_list_nodes (self->subject);

  muster_model_add (self->model, nodes, g_variant_get_string (parameter, NULL));
}

static void
muster_form_dispose (GObject *object)
{
  MusterForm *self = MUSTER_FORM (object);

  if (self->rows != NULL)
    clear_rows (self);
  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_object (&self->model_signals);
  g_clear_object (&self->document_signals);
  g_clear_object (&self->model);
  g_clear_pointer (&self->rows, g_ptr_array_unref);
  g_clear_object (&self->subject);
  G_OBJECT_CLASS (muster_form_parent_class)->dispose (object);
}

static void
muster_form_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  MusterForm *self = MUSTER_FORM (object);

  switch (id) {
  case PROP_MODEL:
    g_value_set_object (value, self->model);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
muster_form_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  MusterForm *self = MUSTER_FORM (object);

  switch (id) {
  case PROP_MODEL:
    muster_form_set_model (self, g_value_get_object (value));
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
muster_form_class_init (MusterFormClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_form_dispose;
  object_class->get_property = muster_form_get_property;
  object_class->set_property = muster_form_set_property;
  muster_ui_install_object_property (object_class, PROP_MODEL, "model", MUSTER_TYPE_MODEL);

  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("forms/form"));
  gtk_widget_class_bind_template_child (widget_class, MusterForm, stack);
  gtk_widget_class_bind_template_child (widget_class, MusterForm, groups);
  gtk_widget_class_bind_template_child (widget_class, MusterForm, footer);
  gtk_widget_class_bind_template_child (widget_class, MusterForm, count_label);
  gtk_widget_class_install_action (widget_class, "form.add", "s", on_add);
}

static void
muster_form_init (MusterForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->rows = g_ptr_array_new ();
  self->model_signals = muster_ui_new_signal_group (MUSTER_TYPE_MODEL);
  self->document_signals = muster_ui_new_signal_group (MUSTER_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->model_signals, "problems-changed",
                                  G_CALLBACK (queue_update), self);
  g_signal_group_connect_swapped (self->document_signals, "selection-changed",
                                  G_CALLBACK (queue_update), self);
}

void
muster_form_set_model (MusterForm *self, MusterModel *model)
{
  if (find_focused_row (self) != NULL)
    muster_typing_confirm_focused (gtk_widget_get_root (GTK_WIDGET (self)));
  clear_rows (self);
  g_clear_object (&self->subject);
  self->subject = model != NULL ? muster_form_subject_new (model) : NULL;
  g_signal_group_set_target (self->model_signals, model);
  g_signal_group_set_target (self->document_signals,
                             model != NULL ? muster_model_get_document (model) : NULL);
  g_set_object (&self->model, model);
  queue_update (self);
}

void
muster_form_focus_name (MusterForm *self)
{
  MusterFieldRow *row;

  if (self->model == NULL)
    return;

  update (self);
  row = find_row (self, "name") != NULL ? find_row (self, "name") : find_row (self, "@name");
  if (row != NULL && has_elements (self))
    gtk_widget_grab_focus (GTK_WIDGET (row));
}

gboolean
muster_form_focus_problem (MusterForm *self, const MusterProblem *problem)
{
  const MusterNode *item =
    self->model != NULL ? muster_model_find_item (self->model, problem->position.offset) : NULL;

  if (item == NULL)
    return FALSE;
  muster_document_select (muster_model_get_document (self->model), item);
  update (self);
  for (guint i = 0; i < self->rows->len && has_elements (self); i++) {
    if (muster_field_row_marks (g_ptr_array_index (self->rows, i), problem))
      return gtk_widget_grab_focus (g_ptr_array_index (self->rows, i));
  }
  return FALSE;
}

void
muster_form_set_footer (MusterForm *self, GtkWidget *widget)
{
  adw_bin_set_child (self->footer, widget);
}
