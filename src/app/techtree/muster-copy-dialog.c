/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-copy-dialog.h"

#include "muster-page.h"
#include "muster-picker.h"
#include "muster-tree.h"
#include "muster-ui.h"
#include "muster-unit-edit.h"

#define MUSTER_TYPE_COPY_DIALOG (muster_copy_dialog_get_type ())
G_DECLARE_FINAL_TYPE (MusterCopyDialog, muster_copy_dialog, MUSTER, COPY_DIALOG, MusterDialog)

struct _MusterCopyDialog {
  MusterDialog parent_instance;

  GtkMenuButton *unit_button;
  GtkCheckButton *with_commands;

  MusterElement *skill;
  MusterTree *tree;
  MusterUnit *destination; /* NULL until the user has picked one */
};

G_DEFINE_FINAL_TYPE (MusterCopyDialog, muster_copy_dialog, MUSTER_TYPE_DIALOG)

static void
on_opening (MusterCopyDialog *self, MusterPicker *picker)
{
  muster_picker_set_names (picker, muster_tree_list_full_names (self->tree));
}

static void
on_picked (MusterCopyDialog *self, const char *name)
{
  MusterUnit *unit = muster_tree_find_by_full_name (self->tree, name);

  if (unit == NULL)
    return;
  g_set_object (&self->destination, unit);
  muster_picker_show_choice (self->unit_button, name);
  muster_dialog_set_acceptable (self, TRUE);
}

static void
on_accepted (gpointer near, gpointer data)
{
  MusterCopyDialog *self = data;
  const MusterNode *skill = muster_element_get_node (self->skill);
  MusterUnit *source = MUSTER_UNIT (muster_element_get_model (self->skill));
  MusterUnit *destination = self->destination;
  g_autoptr (GError) error = NULL;

  if (skill == NULL || destination == NULL)
    return;
  if (muster_tree_of (destination) == NULL || muster_tree_of (source) == NULL)
    muster_ui_alert (near, _ ("Could Not Copy the Skill"), _ ("The unit is no longer on disk"));
  else if (muster_unit_copy_skill (destination, source, skill,
                                   gtk_check_button_get_active (self->with_commands), &error))
    muster_page_show_document (muster_page_of (near), muster_unit_get_document (destination));
  else
    muster_ui_alert (near, _ ("Could Not Copy the Skill"), error->message);
}

static void
muster_copy_dialog_finalize (GObject *object)
{
  MusterCopyDialog *self = MUSTER_COPY_DIALOG (object);

  g_clear_object (&self->skill);
  g_clear_object (&self->tree);
  g_clear_object (&self->destination);
  G_OBJECT_CLASS (muster_copy_dialog_parent_class)->finalize (object);
}

static void
muster_copy_dialog_class_init (MusterCopyDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_copy_dialog_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("techtree/copy-dialog"));
  gtk_widget_class_bind_template_child (widget_class, MusterCopyDialog, unit_button);
  gtk_widget_class_bind_template_child (widget_class, MusterCopyDialog, with_commands);
}

static void
muster_copy_dialog_init (MusterCopyDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_picker_show_choice (self->unit_button, _ ("Choose a Unit"));
  muster_picker_install (self->unit_button, G_CALLBACK (on_opening), G_CALLBACK (on_picked), self);
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
}

void
muster_copy_dialog_show (GtkWidget *near, MusterUnit *unit, const MusterNode *skill)
{
  MusterCopyDialog *self = muster_dialog_new (
    MUSTER_TYPE_COPY_DIALOG, near, _ ("Copy Skill to Another Unit"),
    _ (
      "Paths are rewritten so that they still lead to their files. Particle files are copied into that unit’s folder when you save."));

  self->skill = muster_model_get_element (MUSTER_MODEL (unit), skill);
  self->tree = g_object_ref (muster_tree_of (unit));
  muster_dialog_ask (self, _ ("C_opy"), ADW_RESPONSE_SUGGESTED, on_accepted);
  muster_dialog_set_acceptable (self, FALSE);
  muster_dialog_present (self);
}
