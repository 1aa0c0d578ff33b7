/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-field-row.h"

#include "muster-fixing.h"
#include "muster-typing.h"
#include "muster-ui.h"

typedef struct {
  const MusterFieldEditor *editor;
  gpointer widget;
} Part;

struct _MusterFieldRow {
  GtkBox parent_instance;

  GtkLabel *title, *help, *meaning, *message;
  GtkBox *top, *labels, *editors, *below;
  GtkWidget *remove_button, *message_bar;
  GtkImage *message_icon;
  GtkButton *fix_button;

  MusterFieldValue *value;
  GArray *parts;
  GtkWidget *editor;            /* nullable: the control of the main editor */
  GtkMenuButton *picker_button; /* nullable; it may be that control */
  MusterProblem *problem;
};

static gboolean
muster_field_row_confirm (MusterTyping *typing)
{
  MusterFieldValue *value = MUSTER_FIELD_ROW (typing)->value;

  if (muster_field_value_commit (value))
    return TRUE;
  muster_ui_toast (GTK_WIDGET (typing), value->refusal);
  return FALSE;
}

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
  const MusterProblem *problem = self->value->refusal == NULL ? self->problem : NULL;
  const char *text = problem != NULL ? problem->message : self->value->refusal;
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
  const GPtrArray *problems = muster_model_get_problems (self->value->model);

  g_clear_object (&self->problem);
  for (guint i = 0; i < problems->len; i++) {
    MusterProblem *problem = g_ptr_array_index (problems, i);

    if ((self->problem == NULL || problem->severity < self->problem->severity) &&
        muster_form_row_has_problem (self->value->row, target, problem))
      g_set_object (&self->problem, problem);
  }
}

static void
on_fix_clicked (MusterFieldRow *self)
{
  g_autoptr (MusterProblem) problem = self->problem != NULL ? g_object_ref (self->problem) : NULL;

  if (problem != NULL && self->value->subject != NULL)
    muster_fixing_apply (GTK_WIDGET (self), problem,
                         muster_model_get_document (self->value->model));
}

static void
on_remove_clicked (MusterFieldRow *self)
{
  muster_field_value_unset (self->value);
}

static void
on_typing_ended (MusterFieldRow *self)
{
  g_autoptr (GPtrArray) nodes = muster_form_subject_list_nodes (self->value->subject);

  if (nodes->len > 0)
    muster_field_row_refresh (self, nodes);
}

/* Gives the editor a box on a line of its own, as a path or a list item needs. */
static void
widen (MusterFieldSlots *slots)
{
  slots->box = g_object_new (GTK_TYPE_BOX, "hexpand", TRUE, NULL);
  slots->lead = slots->below;
  slots->is_wide = TRUE;
  gtk_widget_add_css_class (GTK_WIDGET (slots->box), "linked");
  gtk_box_append (slots->below, GTK_WIDGET (slots->box));
  gtk_widget_set_visible (GTK_WIDGET (slots->below), TRUE);
}

/* Builds those of @editors (nullable) that suit the row, and are extra ones or not. */
static void
add_parts (MusterFieldRow *self, MusterFieldSlots *slots, const MusterFieldEditor *editors,
           gboolean extra)
{
  for (const MusterFieldEditor *editor = editors; editor != NULL && editor->suits != NULL;
       editor++) {
    if (editor->is_extra != extra || (!extra && self->parts->len > 0) || !editor->suits (slots))
      continue;
    if (editor->is_wide && !slots->is_wide)
      widen (slots);
    g_array_append_val (self->parts, ((Part){ editor, editor->build (slots) }));
  }
}

static void
build_editors (MusterFieldRow *self, const MusterFieldEditor *editors)
{
  const MusterRowShape shape = self->value->row->shape;
  MusterFieldSlots slots = { .value = self->value,
                             .row = GTK_BOX (self),
                             .top = self->top,
                             .below = self->below,
                             .labels = GTK_WIDGET (self->labels),
                             .box = self->editors,
                             .lead = self->editors };

  if (shape == MUSTER_SHAPE_FIRST_ITEM || shape == MUSTER_SHAPE_ITEM)
    widen (&slots);
  for (gboolean extra = FALSE; extra <= TRUE; extra++) {
    add_parts (self, &slots, editors, extra);
    add_parts (self, &slots, muster_basic_field_editors, extra);
  }
  self->editor = slots.control;
  self->picker_button = slots.picker_button;
}

/* Delete removes an optional value. A focused entry handles the key itself, so this is not
 * called. */
static gboolean
on_delete_key (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  MusterFieldRow *self = MUSTER_FIELD_ROW (widget);
  const gboolean is_removable = gtk_widget_get_visible (self->remove_button);

  if (is_removable)
    on_remove_clicked (self);
  return is_removable;
}

static void
move_widget (GtkWidget *widget, GtkBox *box)
{
  g_autoptr (GtkWidget) held = g_object_ref (widget);

  gtk_box_remove (GTK_BOX (gtk_widget_get_parent (widget)), widget);
  gtk_box_append (box, widget);
}

/* Lays the row out as one line of a list. Only the first item shows the label, above the line. */
static void
lay_out_as_item (MusterFieldRow *self)
{
  gtk_widget_add_css_class (
    GTK_WIDGET (self), self->value->row->shape == MUSTER_SHAPE_ITEM ? "next-item" : "first-item");
  gtk_widget_set_visible (GTK_WIDGET (self->top),
                          self->value->row->shape == MUSTER_SHAPE_FIRST_ITEM);
  move_widget (self->remove_button, self->below);
  /* GTK orders Tab by the heights of the controls' middles first, even if half a pixel apart. */
  gtk_widget_set_valign (self->remove_button, GTK_ALIGN_FILL);
}

static void
lay_out_as_axis (MusterFieldRow *self, const char *help)
{
  const char *label = _ (self->value->row->field->label);
  g_autofree char *initial = g_utf8_substring (label, 0, 1);
  g_autofree char *tooltip = g_strdup_printf ("%s: %s", label, help);

  gtk_widget_set_css_classes (GTK_WIDGET (self), (const char *[]){ "axis", NULL });
  gtk_widget_add_css_class (GTK_WIDGET (self->title), "dim-label");
  g_object_set (self->title, "label", initial, "width-chars", 1, "hexpand", FALSE, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->help), FALSE);
  gtk_widget_set_hexpand (GTK_WIDGET (self->labels), FALSE);
  g_object_set (self->editors, "halign", GTK_ALIGN_FILL, NULL);
  g_object_set (self->editor, "hexpand", TRUE, "width-chars", 2, "tooltip-text", tooltip, NULL);
}

static void
lay_out_beside (MusterFieldRow *self, const char *help)
{
  lay_out_as_axis (self, help);
  g_object_set (self->title, "label", _ (self->value->row->field->label), "wrap", FALSE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->title), "caption");
  g_object_set (self->editor, "hexpand", FALSE, "width-chars", 4, "max-width-chars", 4, NULL);
}

static gboolean
is_button_down (GtkWidget *widget)
{
  GdkSeat *seat = gdk_display_get_default_seat (gtk_widget_get_display (widget));
  GdkDevice *pointer = seat != NULL ? gdk_seat_get_pointer (seat) : NULL;
  GdkModifierType state = 0;

  if (pointer != NULL)
    gdk_surface_get_device_position (gtk_native_get_surface (gtk_widget_get_native (widget)),
                                     pointer, NULL, NULL, &state);
  return (state & (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK)) != 0;
}

/* Waits for the fourth frame, by which a new row has been laid out and scrolled into view. */
static gboolean
open_picker_later (GtkWidget *widget, GdkFrameClock *clock, gpointer n_ticks)
{
  if (++*(guint *) n_ticks < 4)
    return G_SOURCE_CONTINUE;
  /* On a slow machine the user may have moved the focus or begun a drag by this time, and a popover
   * would interrupt that. */
  if (gtk_widget_get_focus_child (widget) != NULL && !is_button_down (widget))
    gtk_menu_button_popup (MUSTER_FIELD_ROW (widget)->picker_button);
  return G_SOURCE_REMOVE;
}

static void
muster_field_row_finalize (GObject *object)
{
  MusterFieldRow *self = MUSTER_FIELD_ROW (object);

  g_clear_object (&self->problem);
  g_array_unref (self->parts);
  g_object_unref (self->value);
  G_OBJECT_CLASS (muster_field_row_parent_class)->finalize (object);
}

static void
muster_field_row_class_init (MusterFieldRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_field_row_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("forms/field-row"));
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, title);
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, help);
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, meaning);
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, message);
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, top);
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, labels);
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, editors);
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, below);
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, remove_button);
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, message_bar);
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, message_icon);
  gtk_widget_class_bind_template_child (widget_class, MusterFieldRow, fix_button);
  gtk_widget_class_bind_template_callback (widget_class, on_fix_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_remove_clicked);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Delete, 0, on_delete_key, NULL);
}

static void
muster_field_row_init (MusterFieldRow *self)
{
  self->parts = g_array_new (FALSE, FALSE, sizeof (Part));
  gtk_widget_init_template (GTK_WIDGET (self));
}

MusterFieldRow *
muster_field_row_new (MusterFormSubject *subject, const MusterFormRow *row,
                      const MusterFieldEditor *editors)
{
  MusterFieldRow *self = g_object_new (MUSTER_TYPE_FIELD_ROW, NULL);
  const char *help = row->field->help != NULL ? _ (row->field->help) : NULL;
  g_autofree char *removal = g_strdup_printf (_ ("Remove: %s"), _ (row->field->label));

  self->value = muster_field_value_new (subject, row);
  g_signal_connect_object (self->value, "refused", G_CALLBACK (show_message), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->value, "typing-ended", G_CALLBACK (on_typing_ended), self,
                           G_CONNECT_SWAPPED);
  gtk_label_set_text (self->title, _ (row->field->label));
  muster_ui_show_text (self->help, help);
  gtk_widget_set_tooltip_text (self->remove_button, removal);
  muster_ui_name (self->remove_button, removal);
  build_editors (self, editors);
  if (self->editor != NULL) {
    muster_ui_name (self->editor, _ (row->field->label));
    gtk_accessible_update_property (GTK_ACCESSIBLE (self->editor),
                                    GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, help != NULL ? help : "",
                                    -1);
  }
  if (row->shape == MUSTER_SHAPE_AXIS)
    lay_out_as_axis (self, help);
  else if (row->shape == MUSTER_SHAPE_BESIDE)
    lay_out_beside (self, help);
  else if (row->shape == MUSTER_SHAPE_FIRST_ITEM || row->shape == MUSTER_SHAPE_ITEM)
    lay_out_as_item (self);
  return self;
}

MusterFieldValue *
muster_field_row_get_value (MusterFieldRow *self)
{
  return self->value;
}

void
muster_field_row_set_heading (MusterFieldRow *self, GtkWidget *heading)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "head");
  gtk_widget_set_tooltip_text (heading, gtk_label_get_text (self->help));
  gtk_widget_set_visible (GTK_WIDGET (self->labels), FALSE);
  gtk_box_prepend (self->top, heading);
}

void
muster_field_row_offer_first_item (MusterFieldRow *self, const MusterFormRow *offer)
{
  g_autofree char *tooltip = g_strdup_printf (_ ("Add: %s"), _ (offer->field->label));
  GtkWidget *button =
    g_object_new (GTK_TYPE_BUTTON, "icon-name", "list-add-symbolic", "has-frame", FALSE, "valign",
                  GTK_ALIGN_CENTER, "tooltip-text", tooltip, "action-target",
                  g_variant_new_string (offer->key), "action-name", "form.add", NULL);

  muster_ui_name (button, tooltip);
  gtk_box_insert_child_after (self->top, button, GTK_WIDGET (self->labels));
}

void
muster_field_row_add_axis (MusterFieldRow *self, MusterFieldRow *axis)
{
  g_object_set (self->below, "visible", TRUE, "homogeneous", TRUE, "spacing", 6, NULL);
  gtk_box_append (self->below, GTK_WIDGET (axis));
  /* The axis's message needs the full width, so it moves to the vector's row. */
  move_widget (axis->message_bar, GTK_BOX (self));
}

void
muster_field_row_add_beside (MusterFieldRow *self, MusterFieldRow *other)
{
  gtk_box_insert_child_after (self->below, GTK_WIDGET (other),
                              gtk_widget_get_prev_sibling (self->remove_button));
  move_widget (other->message_bar, GTK_BOX (self));
}

void
muster_field_row_offer_choices (MusterFieldRow *self)
{
  if (self->picker_button != NULL && self->value->row->field->role != 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), open_picker_later, g_new0 (guint, 1), g_free);
}

gboolean
muster_field_row_has_fault (MusterFieldRow *self)
{
  return self->problem != NULL && self->problem->severity != MUSTER_SEVERITY_NOTE;
}

void
muster_field_row_refresh (MusterFieldRow *self, const GPtrArray *nodes)
{
  MusterModel *model = self->value->model;
  const MusterSchema schema = muster_model_get_schema (model);
  const MusterTarget target =
    muster_key_resolve (schema, g_ptr_array_index (nodes, 0), self->value->row->key);
  g_autofree char *value = muster_target_dup_value (&target);
  g_autofree char *meaning = nodes->len == 1 && self->value->row->shape != MUSTER_SHAPE_AXIS
                               ? muster_model_describe (model, &target)
                               : NULL;
  gboolean mixed = FALSE;

  for (guint i = 1; i < nodes->len && !mixed && self->value->row->kind == MUSTER_ROW_VALUE; i++) {
    g_autofree char *other =
      muster_key_dup (schema, g_ptr_array_index (nodes, i), self->value->row->key);

    mixed = g_strcmp0 (value, other) != 0;
  }
  /* Keep the text that is being typed, unless something else, such as undo, changed the value. */
  if (self->value->typed != NULL && !mixed && g_strcmp0 (value, self->value->applied) != 0)
    muster_field_value_forget_typing (self->value);
  self->value->is_being_shown = TRUE;
  for (guint i = 0; i < self->parts->len && self->value->typed == NULL; i++) {
    const Part *part = &g_array_index (self->parts, Part, i);

    part->editor->show (part->widget, self->value,
                        &(MusterShownValue){
                          .node = target.node,
                          .text = mixed ? NULL : value,
                          .absent = mixed ? _ ("mixed") : self->value->row->field->default_value });
  }
  self->value->is_being_shown = FALSE;
  muster_ui_show_text (self->meaning, meaning);

  gtk_widget_set_visible (
    self->remove_button,
    muster_form_row_is_removable (self->value->row, schema, g_ptr_array_index (nodes, 0)));
  find_problem (self, &target);
  show_message (self);
}

void
muster_field_row_preview (MusterFieldRow *self, const char *number)
{
  self->value->is_being_shown = TRUE;
  gtk_editable_set_text (GTK_EDITABLE (self->editor), number);
  self->value->is_being_shown = FALSE;
}

gboolean
muster_field_row_marks (MusterFieldRow *self, const MusterProblem *problem)
{
  g_autoptr (GPtrArray) nodes = muster_form_subject_list_nodes (self->value->subject);
  const MusterTarget target =
    muster_key_resolve (muster_model_get_schema (self->value->model), g_ptr_array_index (nodes, 0),
                        self->value->row->key);

  return muster_form_row_has_problem (self->value->row, &target, problem);
}

void
muster_field_row_take_focus (MusterFieldRow *self)
{
  if (self->editor == NULL || !gtk_widget_grab_focus (self->editor))
    gtk_widget_child_focus (GTK_WIDGET (self), GTK_DIR_TAB_FORWARD);
}

void
muster_field_row_resume (MusterFieldRow *self)
{
  if (GTK_IS_ENTRY (self->editor))
    gtk_editable_set_position (GTK_EDITABLE (self->editor), -1);
}
