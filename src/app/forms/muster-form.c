/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-form.h"

#include "muster-address.h"
#include "muster-form-body.h"
#include "muster-property.h"
#include "muster-text.h"
#include "muster-typing.h"
#include "muster-ui.h"

struct _MusterForm {
  AdwBin parent_instance;

  GtkStack *stack;
  GtkLabel *title;
  GtkWidget *add_button;
  GtkBox *kinds;
  GtkAdjustment *scrolling;
  MusterFormBody *body;
  AdwBin *footer, *placeholder;

  MusterModel *model;
  GSignalGroup *model_signals, *document_signals;
  MusterFormSubject *subject; /* NULL without a model */
  GSimpleAction *kind_action; /* its state is the name of the elements that are edited */
  GtkWidget *origin;          /* weak: what had the focus before a rename took it into the form */
  guint update_source;
};

G_DEFINE_FINAL_TYPE (MusterForm, muster_form, ADW_TYPE_BIN)

static guint
count_offers_into (const GArray *layout, const char *block)
{
  guint count = 0;

  for (guint i = 0; i < layout->len; i++) {
    const MusterFormRow *row = &g_array_index (layout, MusterFormRow, i);

    count += row->kind == MUSTER_ROW_OFFER && g_strcmp0 (row->title, block) == 0;
  }
  return count;
}

/* Makes the Add menu. Its first section adds to blocks that exist already, with a submenu for each
 * block that has several possible additions. */
static GMenu *
make_add_menu (const GArray *layout)
{
  GMenu *whole = g_menu_new ();
  g_autoptr (GMenu) inner = g_menu_new ();
  g_autoptr (GMenu) outer = g_menu_new ();
  g_autoptr (GHashTable) submenus =
    g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_object_unref);

  for (guint i = 0; i < layout->len; i++) {
    const MusterFormRow *row = &g_array_index (layout, MusterFormRow, i);
    g_autofree char *name = NULL;
    g_autofree char *label = NULL;
    GMenu *menu = outer;

    if (row->kind != MUSTER_ROW_OFFER)
      continue;
    name = muster_form_offer_dup_label (row);
    if (row->title != NULL && g_hash_table_contains (submenus, row->title)) {
      menu = g_hash_table_lookup (submenus, row->title);
    } else if (row->title != NULL && count_offers_into (layout, row->title) > 1) {
      menu = g_menu_new ();
      g_hash_table_insert (submenus, row->title, menu);
      g_menu_append_submenu (inner, row->title, G_MENU_MODEL (menu));
    } else if (row->title != NULL) {
      menu = inner;
      label = g_strdup_printf ("%s › %s", row->title, name);
    }
    muster_ui_append_item (menu, label != NULL ? label : name, "form.add",
                           g_variant_new_string (row->key));
  }
  g_menu_append_section (whole, _ ("Into an Existing Part"), G_MENU_MODEL (inner));
  g_menu_append_section (whole, NULL, G_MENU_MODEL (outer));
  return whole;
}

/* The menu is built only when it opens, since most forms are shown without it being used. */
static void
prepare_add_menu (GtkMenuButton *button, gpointer data)
{
  g_autoptr (GMenu) menu = make_add_menu (muster_form_body_get_layout (MUSTER_FORM (data)->body));

  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static gboolean
has_offers (const GArray *layout)
{
  return layout->len > 0 &&
         g_array_index (layout, MusterFormRow, layout->len - 1).kind == MUSTER_ROW_OFFER;
}

static void
add_kind_button (MusterForm *self, const MusterSelectedKind *kind)
{
  g_autofree char *label = g_strdup_printf ("%s (%u)", _ (kind->field->label), kind->count);

  gtk_box_append (self->kinds,
                  g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", label, "hexpand", TRUE,
                                "action-target", g_variant_new_string (kind->field->name),
                                "action-name", "form.kind", NULL));
}

/* Shows a button for each kind of element in a mixed selection. The kind that is being edited is
 * kept while any element of it is selected.
 * Returns: (transfer none) (nullable): the name of the kind to edit. */
static const char *
offer_kinds (MusterForm *self)
{
  g_autoptr (GArray) kinds = muster_model_list_selected_kinds (self->model);
  g_autoptr (GVariant) before = g_action_get_state (G_ACTION (self->kind_action));
  const char *chosen = NULL;
  GtkWidget *button;

  while ((button = gtk_widget_get_first_child (GTK_WIDGET (self->kinds))) != NULL)
    gtk_box_remove (self->kinds, button);
  for (guint i = 0; i < kinds->len; i++) {
    const MusterSelectedKind *kind = &g_array_index (kinds, MusterSelectedKind, i);

    if (chosen == NULL || g_str_equal (kind->field->name, g_variant_get_string (before, NULL)))
      chosen = kind->field->name;
    if (kinds->len > 1)
      add_kind_button (self, kind);
  }
  gtk_widget_set_visible (GTK_WIDGET (self->kinds), kinds->len > 1);
  g_simple_action_set_state (self->kind_action,
                             g_variant_new_string (chosen != NULL ? chosen : ""));
  return chosen;
}

static void
show_title (MusterForm *self, const GPtrArray *nodes)
{
  g_autofree char *title = NULL;
  g_autofree char *printable = NULL;

  if (gtk_widget_get_visible (GTK_WIDGET (self->kinds)))
    title = g_strdup (_ ("Mixed selection"));
  else if (nodes->len > 1)
    title = g_strdup_printf (_ ("Editing %u at once"), nodes->len);
  else if (muster_model_get_own_title (self->model) != NULL)
    title = g_strdup (muster_model_get_own_title (self->model));
  else
    title = muster_model_dup_title (self->model, g_ptr_array_index (nodes, 0));
  printable = muster_text_printable (title);
  muster_ui_show_text (self->title, printable);
}

/* Shows @nodes, rebuilding the rows if the layout has changed. If the selection is still the same,
 * the focus returns to the row with the same key. */
static void
show_rows (MusterForm *self, const GPtrArray *nodes, gboolean is_new_selection)
{
  g_autoptr (GArray) layout = muster_form_lay_out (muster_model_get_schema (self->model),
                                                   g_ptr_array_index (nodes, 0), nodes->len > 1);
  MusterFieldRow *focused = muster_form_body_find_focused (self->body);
  g_autofree char *key = NULL;

  if (!muster_form_layout_equal (layout, muster_form_body_get_layout (self->body))) {
    key = focused != NULL && !is_new_selection
            ? g_strdup (muster_field_row_get_value (focused)->row->key)
            : NULL;
    muster_form_body_build (self->body, self->subject, layout);
    gtk_widget_set_sensitive (self->add_button, has_offers (layout));
  }
  muster_form_body_refresh (self->body, nodes);
  focused = muster_form_body_find_row (self->body, key);
  if (focused != NULL) {
    muster_form_body_go_to (self->body, focused);
    muster_field_row_resume (focused);
  }
}

static void
update (gpointer data)
{
  MusterForm *self = data;
  g_autoptr (GPtrArray) nodes = NULL;
  gboolean is_new_selection, broken;

  if (self->model == NULL)
    return;
  /* Confirm typed text before following the selection: it belongs to the old selection. */
  if (muster_form_body_find_focused (self->body) != NULL &&
      muster_form_subject_is_left_behind (self->subject))
    muster_typing_confirm_focused (gtk_widget_get_root (data));
  g_clear_handle_id (&self->update_source, g_source_remove);

  is_new_selection = muster_form_subject_follow_selection (self->subject, offer_kinds (self));
  if (is_new_selection) {
    g_clear_weak_pointer (&self->origin);
    muster_form_body_start_over (self->body);
    gtk_adjustment_set_value (self->scrolling, 0);
  }
  nodes = muster_form_subject_list_nodes (self->subject);
  broken =
    muster_index_is_broken (muster_document_get_index (muster_model_get_document (self->model)));
  gtk_stack_set_visible_child_name (self->stack, broken           ? "broken"
                                                 : nodes->len > 0 ? "rows"
                                                                  : "empty");
  if (nodes->len == 0)
    return;
  show_title (self, nodes);
  show_rows (self, nodes, is_new_selection);
}

/* Scrolls to @row and focuses it. Returns FALSE if @row is NULL. */
static gboolean
go_to (MusterForm *self, MusterFieldRow *row)
{
  if (row != NULL)
    muster_form_body_go_to (self->body, row);
  return row != NULL;
}

static gboolean
shows_rows (MusterForm *self)
{
  return g_str_equal (gtk_stack_get_visible_child_name (self->stack), "rows");
}

static void
queue_update (MusterForm *self)
{
  muster_ui_queue (&self->update_source, update, self);
}

static void
on_add (GSimpleAction *action, GVariant *key, gpointer data)
{
  MusterForm *self = data;
  g_autoptr (GPtrArray) nodes = muster_form_subject_list_nodes (self->subject);

  MusterFieldRow *row;

  muster_model_add (self->model, nodes, g_variant_get_string (key, NULL));
  update (self);
  row = muster_form_body_find_row (self->body, g_variant_get_string (key, NULL));
  if (go_to (self, row))
    muster_field_row_offer_choices (row);
}

static void
on_done (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MusterForm *self = data;

  if (self->origin != NULL)
    gtk_widget_grab_focus (self->origin);
  g_clear_weak_pointer (&self->origin);
}

static void
on_kind_chosen (GSimpleAction *action, GVariant *kind, gpointer self)
{
  g_simple_action_set_state (action, kind);
  queue_update (self);
}

static void
muster_form_dispose (GObject *object)
{
  MusterForm *self = MUSTER_FORM (object);

  if (self->subject != NULL)
    muster_form_body_clear (self->body);
  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_weak_pointer (&self->origin);
  g_clear_object (&self->model_signals);
  g_clear_object (&self->document_signals);
  g_clear_object (&self->model);
  g_clear_object (&self->subject);
  G_OBJECT_CLASS (muster_form_parent_class)->dispose (object);
}

static void
set_footer (MusterForm *self, GtkWidget *footer)
{
  adw_bin_set_child (self->footer, footer);
}

static void
set_placeholder (MusterForm *self, GtkWidget *placeholder)
{
  adw_bin_set_child (self->placeholder, placeholder);
}

static void
muster_form_class_init (MusterFormClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_form_dispose;
  muster_property_install (object_class, "model", MUSTER_TYPE_MODEL, MusterForm, model,
                           muster_form_set_model);
  muster_property_install_setter (object_class, "header", GTK_TYPE_WIDGET, muster_form_add_header);
  muster_property_install_setter (object_class, "footer", GTK_TYPE_WIDGET, set_footer);
  muster_property_install_setter (object_class, "placeholder", GTK_TYPE_WIDGET, set_placeholder);

  g_type_ensure (MUSTER_TYPE_FORM_BODY);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("forms/form"));
  gtk_widget_class_bind_template_child (widget_class, MusterForm, stack);
  gtk_widget_class_bind_template_child (widget_class, MusterForm, title);
  gtk_widget_class_bind_template_child (widget_class, MusterForm, add_button);
  gtk_widget_class_bind_template_child (widget_class, MusterForm, kinds);
  gtk_widget_class_bind_template_child (widget_class, MusterForm, scrolling);
  gtk_widget_class_bind_template_child (widget_class, MusterForm, body);
  gtk_widget_class_bind_template_child (widget_class, MusterForm, footer);
  gtk_widget_class_bind_template_child (widget_class, MusterForm, placeholder);
}

static void
muster_form_init (MusterForm *self)
{
  static const GActionEntry entries[] = { { "add", on_add, "s" },
                                          { "done", on_done },
                                          { "kind", NULL, "s", "''", on_kind_chosen } };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->add_button), prepare_add_menu, self,
                                         NULL);
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "form", G_ACTION_GROUP (actions));
  self->kind_action = G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (actions), "kind"));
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
  if (muster_form_body_find_focused (self->body) != NULL)
    muster_typing_confirm_focused (gtk_widget_get_root (GTK_WIDGET (self)));
  muster_form_body_clear (self->body);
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
  update (self);
  if (!muster_ui_has_focus_within (self))
    g_set_weak_pointer (&self->origin,
                        gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self))));
  if (self->model != NULL && shows_rows (self) &&
      !go_to (self, muster_form_body_find_row (self->body, "name")))
    go_to (self, muster_form_body_find_row (self->body, "@name"));
}

gboolean
muster_form_add (MusterForm *self, const char *element)
{
  const GArray *layout;

  update (self);
  layout = shows_rows (self) ? muster_form_body_get_layout (self->body) : NULL;
  for (guint i = 0; layout != NULL && i < layout->len; i++) {
    const MusterFormRow *row = &g_array_index (layout, MusterFormRow, i);

    if (row->kind == MUSTER_ROW_OFFER && row->title == NULL &&
        g_str_equal (row->field->name, element))
      return gtk_widget_activate_action (GTK_WIDGET (self), "form.add", "s", row->key);
  }
  return FALSE;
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
  return shows_rows (self) && go_to (self, muster_form_body_find_marking (self->body, problem));
}

void
muster_form_show_place (MusterForm *self, guint32 offset)
{
  const MusterNode *item =
    self->model != NULL ? muster_model_find_item (self->model, offset) : NULL;
  const GArray *layout;

  if (item == NULL)
    return;
  muster_document_select (muster_model_get_document (self->model), item);
  update (self);
  layout = shows_rows (self) ? muster_form_body_get_layout (self->body) : NULL;
  for (guint i = 0; layout != NULL && i < layout->len; i++) {
    const MusterFormRow *row = &g_array_index (layout, MusterFormRow, i);
    const MusterNode *node =
      row->kind == MUSTER_ROW_VALUE
        ? muster_key_resolve (muster_model_get_schema (self->model), item, row->key).node
        : NULL;

    if (node != NULL && node->start == offset &&
        go_to (self, muster_form_body_find_row (self->body, row->key)))
      return;
  }
}

void
muster_form_preview (MusterForm *self, const char *key, const char *number)
{
  MusterFieldRow *row = muster_form_body_find_row (self->body, key);

  if (row != NULL)
    muster_field_row_preview (row, number);
}

void
muster_form_end_preview (MusterForm *self)
{
  queue_update (self);
}

void
muster_form_set_editors (MusterForm *self, const MusterFieldEditor *editors)
{
  muster_form_body_set_editors (self->body, editors);
}

void
muster_form_add_header (MusterForm *self, GtkWidget *header)
{
  gtk_box_prepend (GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (self->body))), header);
}
