/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A row's labels and problems. Its editors, and what typing does, have files of their own. */

#include "muster-field-row-private.h"

static void
muster_field_row_typing_init (MusterTypingInterface *iface)
{
  iface->confirm = muster_field_row_confirm;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (MusterFieldRow, muster_field_row, GTK_TYPE_BOX,
                               G_IMPLEMENT_INTERFACE (MUSTER_TYPE_TYPING,
                                                      muster_field_row_typing_init))

static void
show_message (MusterFieldRow *self)
{
  const MusterProblem *problem = self->refusal == NULL ? self->problem : NULL;
  const char *text = problem != NULL ? problem->message : self->refusal;
  MusterSeverity severity = text != NULL ? MUSTER_SEVERITY_LOAD_ERROR : MUSTER_N_SEVERITIES;

  if (problem != NULL)
    severity = problem->severity;
  gtk_widget_set_visible (self->message_bar, text != NULL);
  if (GTK_IS_ENTRY (self->editor))
    muster_ui_set_severity (self->editor, severity);
  if (text == NULL)
    return;
  if (problem != NULL && problem->referrers != NULL) {
    g_autofree char *file = g_filename_display_basename (problem->path);
    g_autofree char *located = g_strdup_printf ("%s:%u: %s", file, problem->position.line, text);

    muster_ui_show_text (self->message, located);
  } else {
    muster_ui_show_text (self->message, text);
  }
  muster_ui_set_severity (self->message, severity);
  muster_ui_set_severity (self->message_icon, severity);
  gtk_image_set_from_icon_name (self->message_icon, muster_severity_get_icon (severity));
  gtk_widget_set_visible (GTK_WIDGET (self->fix_button),
                          problem != NULL && problem->fix != NULL && problem->referrers == NULL);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->fix_button),
                               problem != NULL ? problem->fix_label : NULL);
}

static void
find_problem (MusterFieldRow *self, const MusterTarget *target)
{
  const GPtrArray *problems =
    muster_model_get_problems (muster_form_subject_get_model (self->subject));

  g_clear_object (&self->problem);
  for (guint i = 0; i < problems->len; i++) {
    MusterProblem *problem = g_ptr_array_index (problems, i);

    if ((self->problem == NULL || problem->severity < self->problem->severity) &&
        muster_form_row_has_problem (self->plan, target, problem))
      g_set_object (&self->problem, problem);
  }
}

static void
on_fix_clicked (MusterFieldRow *self)
{
  g_autoptr (MusterProblem) problem = self->problem != NULL ? g_object_ref (self->problem) : NULL;

  if (problem != NULL && self->subject != NULL)
    muster_problem_apply_fix (
      problem, muster_model_get_document (muster_form_subject_get_model (self->subject)));
}

static gboolean
muster_field_row_grab_focus (GtkWidget *widget)
{
  MusterFieldRow *self = MUSTER_FIELD_ROW (widget);

  return self->editor != NULL && (gtk_widget_grab_focus (self->editor) ||
                                  gtk_widget_child_focus (self->editor, GTK_DIR_TAB_FORWARD));
}

static void
muster_field_row_finalize (GObject *object)
{
  MusterFieldRow *self = MUSTER_FIELD_ROW (object);

  g_clear_object (&self->problem);
  g_free (self->original);
  g_free (self->applied);
  g_free (self->refusal);
  G_OBJECT_CLASS (muster_field_row_parent_class)->finalize (object);
}

static void
muster_field_row_class_init (MusterFieldRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_field_row_finalize;
  widget_class->grab_focus = muster_field_row_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("forms/field-row"));
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, title);
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, help);
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, meaning);
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, message);
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, editors);
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, below);
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, remove_button);
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, message_bar);
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, message_icon);
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, fix_button);
  gtk_widget_class_bind_template_callback (widget_class, on_fix_clicked);
  gtk_widget_class_bind_template_callback (widget_class, muster_field_row_unset);
}

static void
muster_field_row_init (MusterFieldRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

MusterFieldRow *
muster_field_row_new (MusterFormSubject *subject, const MusterFormRow *plan)
{
  MusterFieldRow *self = g_object_new (MUSTER_TYPE_FIELD_ROW, NULL);
  const char *help = plan->field->help != NULL ? _ (plan->field->help) : NULL;
  g_autofree char *removal = g_strdup_printf (_ ("Remove: %s"), _ (plan->field->label));

  self->subject = subject;
  self->plan = plan;
  gtk_label_set_text (self->title, _ (plan->field->label));
  muster_ui_show_text (self->help, plan->is_axis ? NULL : help);
  muster_ui_set_class (self->title, "heading", plan->kind == MUSTER_ROW_HEADING);
  muster_ui_set_class (self, "axis", plan->is_axis);
  gtk_widget_set_tooltip_text (self->remove_button, removal);
  muster_ui_name (self->remove_button, removal);
  muster_field_row_build_editor (self);
  if (self->editor != NULL) {
    muster_ui_name (self->editor, _ (plan->field->label));
    gtk_accessible_update_property (GTK_ACCESSIBLE (self->editor),
                                    GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, help != NULL ? help : "",
                                    -1);
    if (plan->is_axis)
      gtk_widget_set_tooltip_text (self->editor, help);
  }
  return self;
}

void
muster_field_row_detach (MusterFieldRow *self)
{
  muster_field_row_forget_typing (self);
  self->subject = NULL;
}

const char *
muster_field_row_get_key (MusterFieldRow *self)
{
  return self->plan->key;
}

void
muster_field_row_refresh (MusterFieldRow *self, const GPtrArray *nodes)
{
  MusterModel *model = muster_form_subject_get_model (self->subject);
  const MusterSchema schema = muster_model_get_schema (model);
  const MusterTarget target =
    muster_key_resolve (schema, g_ptr_array_index (nodes, 0), self->plan->key);
  g_autofree char *value = muster_node_dup (target.node, target.attribute);
  g_autofree char *meaning = nodes->len == 1 ? muster_model_describe (model, &target) : NULL;
  gboolean mixed = FALSE;

  for (guint i = 1; i < nodes->len && !mixed && self->plan->kind == MUSTER_ROW_VALUE; i++) {
    g_autofree char *other = muster_key_dup (schema, g_ptr_array_index (nodes, i), self->plan->key);

    mixed = g_strcmp0 (value, other) != 0;
  }
  /* What is being typed stays, unless the value has changed by another way, such as undo. */
  if (self->typing && !mixed && g_strcmp0 (value, self->applied) != 0)
    muster_field_row_forget_typing (self);
  self->showing = TRUE;
  if (!self->typing)
    muster_field_row_show_value (self, &target, mixed ? NULL : value, mixed);
  self->showing = FALSE;
  muster_ui_show_text (self->meaning, meaning);

  gtk_widget_set_visible (self->remove_button, muster_form_row_is_removable (
                                                 self->plan, schema, g_ptr_array_index (nodes, 0)));
  find_problem (self, &target);
  show_message (self);
}

gboolean
muster_field_row_marks (MusterFieldRow *self, const MusterProblem *problem)
{
  g_autoptr (GPtrArray) nodes = muster_form_subject_list_nodes (self->subject);
  const MusterTarget target =
    muster_key_resolve (muster_model_get_schema (muster_form_subject_get_model (self->subject)),
                        g_ptr_array_index (nodes, 0), self->plan->key);

  return muster_form_row_has_problem (self->plan, &target, problem);
}

gboolean
muster_field_row_assign (MusterFieldRow *self, const char *value)
{
  g_autoptr (GPtrArray) nodes =
    self->subject != NULL ? muster_form_subject_list_nodes (self->subject) : NULL;
  g_autoptr (GError) error = NULL;

  if (nodes == NULL)
    return FALSE;
  muster_model_assign (muster_form_subject_get_model (self->subject), nodes,
                       &(MusterAssignment){ .key = self->plan->key,
                                            .operation = MUSTER_OPERATION_SET,
                                            .operand = value },
                       &error);
  muster_field_row_refuse (self, error != NULL ? error->message : NULL);
  return error == NULL;
}

void
muster_field_row_unset (MusterFieldRow *self)
{
  g_autoptr (GPtrArray) nodes =
    self->subject != NULL ? muster_form_subject_list_nodes (self->subject) : NULL;

  if (nodes != NULL)
    muster_model_unset (muster_form_subject_get_model (self->subject), nodes, self->plan->key);
}

void
muster_field_row_refuse (MusterFieldRow *self, const char *reason)
{
  g_free (self->refusal);
  self->refusal = g_strdup (reason);
  show_message (self);
}
