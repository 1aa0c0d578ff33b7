/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A tree's other files: their XML syntax, and the paths that they name. */

#include "muster-check-private.h"

#include "muster-parallel.h"

typedef struct {
  const MusterTreeFile *file;
  MusterAssetCheck assets;
} FileCheck;

typedef struct {
  MusterTree *tree;
  const char *within; /* nullable */
  MusterAssetFindings *findings;
  GPtrArray **problems; /* for each of the tree's files; NULL for those that are left out */
} Survey;

static void
check_upgrade (FileCheck *self, MusterReport *report, const MusterNode *root)
{
  g_autofree char *name = g_path_get_basename (self->assets.base.folder);

  /* MegaGlest reads neither: an upgrade's button shows the image of its command. */
  if (self->assets.base.engine != MUSTER_ENGINE_MEGAGLEST) {
    muster_asset_check_element (&self->assets, report, MUSTER_ROLE_IMAGE,
                                muster_node_child (root, "image"));
    muster_asset_check_element (&self->assets, report, MUSTER_ROLE_IMAGE,
                                muster_node_child (root, "image-cancel"));
  }
  if (muster_faction_find_user ((MusterFaction *) self->file->faction, MUSTER_USE_RESEARCH, name) ==
      NULL)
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
check_root (MusterReport *report, const MusterNode *root, gpointer data)
{
  FileCheck *self = data;

  if (self->file->kind == MUSTER_TREE_FILE_UPGRADE)
    check_upgrade (self, report, root);
  else if (self->file->kind == MUSTER_TREE_FILE_RESOURCE)
    check_resource (self, report, root);
  else if (self->file->kind == MUSTER_TREE_FILE_FACTION && self->file->failure != NULL)
    muster_report_add (report, RULE (BROKEN_LINK), LOAD_ERROR, root->start,
                       _ ("The faction is a link to the tech tree “%s”, where it cannot be found"),
                       self->file->failure);
  else if (self->file->kind == MUSTER_TREE_FILE_FACTION)
    muster_asset_check_element (&self->assets, report, MUSTER_ROLE_SOUND,
                                muster_node_child (root, "music"));
}

static GPtrArray *
check_file (MusterTree *tree, const MusterTreeFile *file, MusterAssetFindings *findings)
{
  g_autofree char *folder = g_path_get_dirname (file->path);
  const MusterAssetBase base = { muster_tree_get_engine (tree), folder,
                                 file->faction != NULL ? file->faction->tech_folder
                                                       : tree->folder };
  FileCheck check = { file };
  GPtrArray *problems;

  if (file->document == NULL) {
    MusterReport report = muster_report_begin (NULL, file->path);

    muster_report_add (&report, CORE_RULE (UNREADABLE_FILE), LOAD_ERROR, 0,
                       _ ("The engine needs this file, and it cannot be read: %s"), file->failure);
    return muster_report_finish (&report);
  }
  check.assets = muster_asset_check_begin (muster_document_get_index (file->document), base,
                                           tree->skip_assets ? NULL : findings);
  problems = muster_check_as_engine (base.engine, file->document, file->path, check_root, &check);
  muster_asset_check_finish (&check.assets, problems);
  return problems;
}

static void
check_nth_file (guint position, gpointer data)
{
  Survey *self = data;
  const MusterTreeFile *file = g_ptr_array_index (self->tree->files, position);

  if (self->within == NULL || muster_filename_is_within (file->path, self->within) ||
      (file->faction != NULL && muster_filename_is_within (file->faction->folder, self->within)))
    self->problems[position] = check_file (self->tree, file, self->findings);
}

GPtrArray *
muster_tree_check_other_files (MusterTree *self, const char *path)
{
  g_autofree char *absolute = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  g_autofree GPtrArray **found = g_new0 (GPtrArray *, self->files->len);
  Survey survey = { self, absolute, muster_asset_findings_new (), found };
  GPtrArray *problems = g_ptr_array_new_with_free_func (g_object_unref);

  muster_tree_prepare_checks (self);
  muster_parallel_for (self->files->len, check_nth_file, &survey);
  for (guint i = 0; i < self->files->len; i++) {
    if (found[i] != NULL)
      g_ptr_array_extend_and_steal (problems, found[i]);
  }
  muster_asset_findings_free (survey.findings);
  return problems;
}
