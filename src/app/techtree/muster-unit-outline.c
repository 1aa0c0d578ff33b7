/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-unit-outline.h"

#include "muster-context-menu.h"
#include "muster-copy-dialog.h"
#include "muster-describe.h"
#include "muster-property.h"
#include "muster-row.h"
#include "muster-selection.h"
#include "muster-ui.h"
#include "muster-unit-edit.h"

struct _MusterUnitOutline {
  AdwBin parent_instance;

  GtkListView *view;
  GMenu *skill_types, *command_types, *item_menu;
  GtkMenuButton *skill_button, *command_button, *more_button;

  MusterUnit *unit;
  MusterElementList *list; /* owned by the view */
  guint32 revealed;        /* the offset of what was last scrolled to */
  MusterEngine engine;     /* the engine that the menus were filled for */
};

G_DEFINE_FINAL_TYPE (MusterUnitOutline, muster_unit_outline, ADW_TYPE_BIN)

/* Returns the selected skill or command, or NULL. */
static const MusterNode *
get_selected (MusterUnitOutline *self)
{
  MusterDocument *document = self->unit != NULL ? muster_unit_get_document (self->unit) : NULL;
  const MusterNode *node = document != NULL && muster_document_get_root (document) != NULL
                             ? muster_document_get_selected (document)
                             : NULL;

  return muster_node_is (node, "skill") || muster_node_is (node, "command") ? node : NULL;
}

static void
collect_rows (const MusterNode *root, const char *query, GPtrArray *nodes, gpointer data)
{
  MUSTER_FOREACH_CHILD (child, root) {
    const char *members = child == muster_node_child (root, "skills")     ? "skill"
                          : child == muster_node_child (root, "commands") ? "command"
                                                                          : NULL;

    if (members != NULL || child == muster_node_child (root, "parameters") ||
        child == muster_node_child (root, "attack-boosts"))
      g_ptr_array_add (nodes, (gpointer) child);
    MUSTER_FOREACH_CHILD (member, child) {
      if (members != NULL && muster_node_is (member, members))
        g_ptr_array_add (nodes, (gpointer) member);
    }
  }
}

static gboolean
is_heading (const MusterNode *node)
{
  return muster_node_is (node, "skills") || muster_node_is (node, "commands");
}

static const char *
get_section_title (const MusterNode *node)
{
  if (is_heading (node))
    return muster_node_is (node, "skills") ? _ ("Skills") : _ ("Commands");
  return muster_node_is (node, "parameters") ? _ ("Parameters") : _ ("Shared Boosts");
}

static void
fill_row (MusterRow *row, gpointer data)
{
  const MusterNode *node = muster_element_get_last_node (MUSTER_ELEMENT (row->item));
  MusterUnit *unit = MUSTER_UNIT (muster_element_get_model (MUSTER_ELEMENT (row->item)));
  g_autofree char *figure = NULL;

  if (node == NULL)
    return;
  if (!MUSTER_IS_SKILL (row->item) && !MUSTER_IS_COMMAND (row->item))
    muster_row_set_title (row, get_section_title (node));
  muster_ui_set_bold (row->title, is_heading (node));
  muster_ui_set_class (row->title, "dim-label", is_heading (node));
  if (muster_element_get_node (MUSTER_ELEMENT (row->item)) == NULL)
    return;
  figure = muster_node_is (node, "skill") ? muster_describe_skill (unit, node) : NULL;
  muster_ui_show_text (row->detail, MUSTER_IS_COMMAND (row->item)
                                      ? muster_command_type_get_label (muster_command_type_of (
                                          node, muster_unit_get_engine (unit)))
                                      : figure);
  muster_row_show_problems (
    row, muster_model_get_problems (MUSTER_MODEL (unit)), node->index,
    (MusterSpan){ node->start, is_heading (node) ? node->content : node->end });
}

static GMenuModel *
prepare_menu (gpointer owner, const MusterMenuRequest *request)
{
  MusterUnitOutline *self = owner;
  MusterRow *row = muster_row_find (request->target);
  const MusterNode *node =
    row != NULL ? muster_element_get_node (MUSTER_ELEMENT (row->item)) : NULL;

  if (node == NULL || is_heading (node))
    return G_MENU_MODEL (muster_node_is (node, "commands") ? self->command_types
                                                           : self->skill_types);
  muster_row_take_focus (row);
  return G_MENU_MODEL (self->item_menu);
}

static void
fill_menus (MusterUnitOutline *self)
{
  self->engine = muster_unit_get_engine (self->unit);
  g_menu_remove_all (self->skill_types);
  g_menu_remove_all (self->command_types);
  for (MusterSkillType type = 0; type < MUSTER_N_SKILL_TYPES; type++) {
    if (muster_skill_type_get_name (type, self->engine) != NULL)
      muster_ui_append_item (self->skill_types, muster_skill_type_get_label (type),
                             "unit.add-skill", g_variant_new_int32 (type));
  }
  for (MusterCommandType type = 0; type < MUSTER_N_COMMAND_TYPES; type++) {
    if (muster_command_type_get_name (type, self->engine) != NULL)
      muster_ui_append_item (self->command_types, muster_command_type_get_label (type),
                             "unit.add-command", g_variant_new_int32 (type));
  }
}

static void
on_add (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterUnit *unit = MUSTER_UNIT_OUTLINE (widget)->unit;
  g_autoptr (GError) error = NULL;

  if (!(g_str_equal (action, "unit.add-skill")
          ? muster_unit_add_skill (unit, g_variant_get_int32 (parameter), &error)
          : muster_unit_add_command (unit, g_variant_get_int32 (parameter), &error)))
    muster_ui_toast (widget, error->message);
}

static void
delete_selected (gpointer self, gpointer dialog)
{
  if (get_selected (self) != NULL)
    muster_unit_delete (MUSTER_UNIT_OUTLINE (self)->unit, get_selected (self));
}

static void
ask_to_delete (MusterUnitOutline *self, const MusterNode *node)
{
  g_autofree char *consequence = muster_unit_describe_deletion (self->unit, node);
  MusterDialog *dialog;

  if (consequence == NULL) {
    delete_selected (self, NULL);
    return;
  }
  dialog = muster_dialog_new (MUSTER_TYPE_DIALOG, GTK_WIDGET (self), _ ("Delete This Skill?"),
                              consequence);
  muster_dialog_ask (dialog, _ ("_Delete"), ADW_RESPONSE_DESTRUCTIVE, delete_selected);
  muster_dialog_present (dialog);
}

static void
reveal_selected (MusterUnitOutline *self)
{
  const MusterNode *node = muster_document_get_selected (muster_unit_get_document (self->unit));
  guint position;

  if (node == NULL || node->start == self->revealed ||
      !muster_element_list_find (self->list, node->start, &position))
    return;
  self->revealed = node->start;
  muster_rows_reveal (self->view, position);
}

static void
on_change (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterUnitOutline *self = MUSTER_UNIT_OUTLINE (widget);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  const MusterNode *node;

  node = muster_rows_select_focused (self->view) ? get_selected (self) : NULL;
  if (node == NULL)
    return;
  g_ptr_array_add (nodes, (gpointer) node);
  if (g_str_equal (action, "unit.duplicate"))
    muster_unit_duplicate (self->unit, node);
  else if (g_str_equal (action, "unit.delete"))
    ask_to_delete (self, node);
  else if (g_str_equal (action, "unit.copy"))
    muster_copy_dialog_show (widget, self->unit, node);
  else
    muster_model_shift (MUSTER_MODEL (self->unit), nodes, g_str_equal (action, "unit.move-down"));
  /* Move the focus to the selection at once: the next key may already be queued, and acts on the
   * focused row. */
  reveal_selected (self);
}

static const char *const changes[] = { "unit.duplicate", "unit.delete", "unit.move-up",
                                       "unit.move-down", "unit.copy" };

static void
muster_unit_outline_dispose (GObject *object)
{
  g_clear_object (&MUSTER_UNIT_OUTLINE (object)->unit);
  G_OBJECT_CLASS (muster_unit_outline_parent_class)->dispose (object);
}

static void
muster_unit_outline_class_init (MusterUnitOutlineClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_unit_outline_dispose;
  muster_property_install (object_class, "unit", MUSTER_TYPE_UNIT, MusterUnitOutline, unit,
                           muster_unit_outline_set_unit);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("techtree/unit-outline"));
  gtk_widget_class_bind_template_child (widget_class, MusterUnitOutline, view);
  gtk_widget_class_bind_template_child (widget_class, MusterUnitOutline, item_menu);
  gtk_widget_class_bind_template_child (widget_class, MusterUnitOutline, skill_types);
  gtk_widget_class_bind_template_child (widget_class, MusterUnitOutline, command_types);
  gtk_widget_class_bind_template_child (widget_class, MusterUnitOutline, skill_button);
  gtk_widget_class_bind_template_child (widget_class, MusterUnitOutline, command_button);
  gtk_widget_class_bind_template_child (widget_class, MusterUnitOutline, more_button);
  gtk_widget_class_install_action (widget_class, "unit.add-skill", "i", on_add);
  gtk_widget_class_install_action (widget_class, "unit.add-command", "i", on_add);
  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    gtk_widget_class_install_action (widget_class, changes[i], NULL, on_change);
}

static void
muster_unit_outline_init (MusterUnitOutline *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_defer_menu (self->skill_button, self->skill_types);
  muster_ui_defer_menu (self->command_button, self->command_types);
  muster_ui_defer_menu (self->more_button, self->item_menu);
  muster_rows_install (self->view, NULL, fill_row, self);
  muster_context_menu_install (GTK_WIDGET (self->view), self, prepare_menu);
}

void
muster_unit_outline_set_unit (MusterUnitOutline *self, MusterUnit *unit)
{
  g_autoptr (GtkSelectionModel) selection = NULL;

  g_set_object (&self->unit, unit);
  self->revealed = MUSTER_NO_OFFSET;
  self->list =
    unit != NULL ? muster_element_list_new (MUSTER_MODEL (unit), collect_rows, NULL) : NULL;
  selection = unit != NULL ? muster_selection_new (self->list, FALSE) : NULL;
  gtk_list_view_set_model (self->view, selection);
}

void
muster_unit_outline_refresh (MusterUnitOutline *self)
{
  if (self->engine != muster_unit_get_engine (self->unit))
    fill_menus (self);
  muster_rows_refresh (self->view, NULL);
  reveal_selected (self);
  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), changes[i],
                                   g_str_equal (changes[i], "unit.copy")
                                     ? muster_node_is (get_selected (self), "skill")
                                     : get_selected (self) != NULL);
}
