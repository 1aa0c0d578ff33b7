/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A tree's files other than units: their XML syntax, and the paths that they name. */

#include "muster-check-private.h"

#include <glib/gi18n.h>

typedef struct {
  MusterTreeFile *file;
  MusterAssetCheck assets;
} FileCheck;

static void
check_upgrade (FileCheck *self, MusterReport *report, const MusterNode *root)
{
  const char *name = muster_tree_file_get_name (self->file);

  /* MegaGlest reads neither: an upgrade's button shows the image of its command. */
  if (self->assets.base.engine != MUSTER_ENGINE_MEGAGLEST) {
    muster_asset_check_element (&self->assets, report, MUSTER_ROLE_IMAGE,
                                muster_node_child (root, "image"));
    muster_asset_check_element (&self->assets, report, MUSTER_ROLE_IMAGE,
                                muster_node_child (root, "image-cancel"));
  }
  if (muster_check_find_user (self->file, MUSTER_USE_RESEARCH, name) == NULL)
    muster_report_add (report, RULE (UNRESEARCHED_UPGRADE), NOTE, root->start,
                       _ ("No unit researches the upgrade “%s”"), name);
}

static void
check_resource (FileCheck *self, MusterReport *report, const MusterNode *root)
{
  const MusterNode *type = muster_node_child (root, "type");

  muster_asset_check_element (&self->assets, report, MUSTER_ROLE_IMAGE,
                              muster_node_child (root, "image"));
  if (muster_node_has_value (type, "value", "tech"))
    muster_asset_check_element (&self->assets, report, MUSTER_ROLE_MODEL,
                                muster_node_child (type, "model"));
}

static void
check_faction (FileCheck *self, MusterReport *report, const MusterNode *root)
{
  g_autofree char *linked = muster_node_dup (muster_node_child (root, "techtree"), "name");

  if (muster_node_is (root, "link") && muster_faction_of (self->file)->file == self->file)
    muster_report_add (report, RULE (BROKEN_LINK), LOAD_ERROR, root->start,
                       _ ("The faction is a link to the tech tree “%s”, where it cannot be found"),
                       linked != NULL ? linked : "");
  else
    muster_asset_check_element (&self->assets, report, MUSTER_ROLE_SOUND,
                                muster_node_child (root, "music"));
}

static void
check_root (MusterReport *report, const MusterNode *root, gpointer data)
{
  FileCheck *self = data;
  const MusterTreeFileKind kind = muster_tree_file_get_kind (self->file);

  if (kind == MUSTER_TREE_FILE_UPGRADE)
    check_upgrade (self, report, root);
  else if (kind == MUSTER_TREE_FILE_RESOURCE)
    check_resource (self, report, root);
  else if (kind == MUSTER_TREE_FILE_FACTION)
    check_faction (self, report, root);
}

GPtrArray *
muster_check_other_file (MusterTreeFile *file, MusterAssetFindings *findings)
{
  MusterDocument *document = muster_tree_file_get_document (file);
  const char *path = muster_tree_file_get_path (file);
  const char *failure = muster_tree_file_get_failure (file);
  FileCheck check = { .file = file };
  GPtrArray *problems;

  if (failure != NULL && muster_document_get_index (document)->length == 0) {
    MusterReport report = muster_report_begin (muster_document_get_index (document), path);

    muster_report_add (&report, CORE_RULE (UNREADABLE_FILE), LOAD_ERROR, 0,
                       _ ("The engine needs this file, and it cannot be read: %s"), failure);
    return muster_report_finish (&report);
  }

  check.assets = muster_asset_check_begin (file, findings);
  problems = muster_check_as_engine (check.assets.base.engine, document, path, check_root, &check);
  muster_asset_check_finish (&check.assets, problems);
  return problems;
}
