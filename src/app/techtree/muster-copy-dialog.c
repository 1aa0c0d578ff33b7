/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-copy-dialog.h"

#include "muster-page.h"
#include "muster-picker.h"
#include "muster-tree.h"
#include "muster-ui.h"
#include "muster-unit-edit.h"

static MusterUnit *
source_of (MusterDialog *dialog)
{
  return MUSTER_UNIT (muster_element_get_model (g_object_get_data (G_OBJECT (dialog), "skill")));
}

static void
on_opening (MusterDialog *dialog, MusterPicker *picker)
{
  muster_picker_set_names (
    picker, muster_tree_list_full_names (g_object_get_data (G_OBJECT (dialog), "tree")));
}

static void
on_picked (MusterDialog *dialog, const char *name)
{
  MusterUnit *unit =
    muster_tree_find_by_full_name (g_object_get_data (G_OBJECT (dialog), "tree"), name);

  if (unit == NULL)
    return;
  g_object_set_data_full (G_OBJECT (dialog), "destination", g_object_ref (unit), g_object_unref);
  muster_picker_show_choice (muster_dialog_find (dialog, "unit_button"), name);
  muster_dialog_set_acceptable (dialog, TRUE);
}

static void
on_accepted (gpointer near, MusterDialog *dialog)
{
  const MusterNode *skill =
    muster_element_get_node (g_object_get_data (G_OBJECT (dialog), "skill"));
  MusterUnit *destination = g_object_get_data (G_OBJECT (dialog), "destination");
  g_autoptr (GError) error = NULL;

  if (skill == NULL || destination == NULL)
    return;
  if (muster_tree_of (destination) == NULL || muster_tree_of (source_of (dialog)) == NULL)
    muster_ui_alert (near, _ ("Could Not Copy the Skill"), _ ("The unit is no longer on disk"));
  else if (muster_unit_copy_skill (
             destination, source_of (dialog), skill,
             gtk_check_button_get_active (muster_dialog_find (dialog, "with_commands")), &error))
    muster_page_show_document (muster_page_of (near), muster_unit_get_document (destination));
  else
    muster_ui_alert (near, _ ("Could Not Copy the Skill"), error->message);
}

void
muster_copy_dialog_show (GtkWidget *near, MusterUnit *unit, const MusterNode *skill)
{
  MusterDialog *dialog = muster_dialog_ask (
    near, _ ("Copy Skill to Another Unit"),
    _ (
      "Paths are rewritten so that they still lead to their files. Particle files are copied into that unit’s folder when you save."),
    _ ("C_opy"), on_accepted);

  g_object_set_data_full (G_OBJECT (dialog), "skill",
                          muster_model_get_element (MUSTER_MODEL (unit), skill), g_object_unref);
  g_object_set_data_full (G_OBJECT (dialog), "tree", g_object_ref (muster_tree_of (unit)),
                          g_object_unref);
  muster_dialog_fill (dialog, MUSTER_TEMPLATE ("techtree/copy-dialog"));
  muster_picker_show_choice (muster_dialog_find (dialog, "unit_button"), _ ("Choose a Unit"));
  muster_picker_install (muster_dialog_find (dialog, "unit_button"), G_CALLBACK (on_opening),
                         G_CALLBACK (on_picked), dialog);
  muster_ui_name_by_tooltips (GTK_WIDGET (dialog));
  muster_dialog_set_acceptable (dialog, FALSE);
  muster_dialog_present (dialog);
}
