/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-model-drop.h"

#include "muster-model-dialog.h"
#include "muster-page.h"
#include "muster-rig-reader.h"
#include "muster-row.h"
#include "muster-tree-outline.h"
#include "muster-ui.h"

static gboolean
drop_on_node (MusterPage *page, MusterUnit *unit, const MusterNode *node, const char *path)
{
  if (!muster_node_is (node, "skill") || muster_tree_of (unit) == NULL)
    return FALSE;
  muster_document_select (muster_unit_get_document (unit), node);
  muster_model_dialog_show_for_skill (GTK_WIDGET (page), unit, node, path);
  return TRUE;
}

/* @faction is nullable. */
static gboolean
drop_on_faction (MusterPage *page, MusterFaction *faction, const char *path)
{
  if (faction == NULL || faction->folder == NULL || faction->tree == NULL)
    return FALSE;
  muster_model_dialog_show_for_faction (GTK_WIDGET (page), faction, path);
  return TRUE;
}

static gboolean
drop_on_page (MusterPage *page, GtkWidget *widget, const char *path)
{
  const MusterRow *row = muster_row_find (widget);
  GObject *item = row != NULL ? row->item : NULL;
  MusterModel *model = muster_page_get_model (page);

  if (MUSTER_IS_TREE_ENTRY (item))
    return MUSTER_TREE_ENTRY (item)->kind != MUSTER_ENTRY_SKILL &&
           drop_on_faction (page, MUSTER_TREE_ENTRY (item)->faction, path);
  if (MUSTER_IS_ELEMENT (item))
    return MUSTER_IS_SKILL (item) &&
           drop_on_node (page, MUSTER_UNIT (muster_element_get_model (MUSTER_ELEMENT (item))),
                         muster_element_get_node (MUSTER_ELEMENT (item)), path);
  if (MUSTER_IS_UNIT (model))
    return muster_tree_file_get_root (MUSTER_TREE_FILE (model)) != NULL &&
           drop_on_node (page, MUSTER_UNIT (model),
                         muster_document_get_selected (muster_model_get_document (model)), path);
  return MUSTER_IS_TREE_FILE (model) &&
         muster_tree_file_get_kind (MUSTER_TREE_FILE (model)) == MUSTER_TREE_FILE_FACTION &&
         drop_on_faction (page, muster_faction_of (model), path);
}

gboolean
muster_drop_model (GtkWidget *widget, GFile *file)
{
  const char *path = g_file_peek_path (file);

  if (widget == NULL || path == NULL || !muster_is_rig_file (path))
    return FALSE;
  if (muster_page_of (widget) == NULL || !drop_on_page (muster_page_of (widget), widget, path))
    muster_ui_toast (widget, _ ("Drop a model on a skill, or on a faction for a new unit"));
  return TRUE;
}
