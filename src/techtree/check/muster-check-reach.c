/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Checks for paths that lead outside every tech tree, and so work on one computer only. */

#include "muster-check-private.h"

#include "muster-import.h"
#include "muster-tree-locate.h"

static const char *
get_own_tree (MusterAssetBase base)
{
  return base.lender != NULL ? base.lender : base.tech_folder;
}

/* Nearly every path is within its own tree, so that is tested first, without reading the disk. */
static gboolean
is_in_some_tree (MusterAssetBase base, const char *path)
{
  g_autofree char *plain = g_canonicalize_filename (path, NULL);
  g_autofree char *real = NULL;
  g_autofree char *owner = NULL;

  if (muster_filename_is_within (plain, base.tech_folder) ||
      muster_filename_is_within (plain, get_own_tree (base)))
    return TRUE;
  real = muster_file_view_resolve (base.view, path);
  owner = muster_tree_locate_owner (real);
  if (owner == NULL)
    owner = muster_tree_locate_owner (plain);
  return owner != NULL;
}

static gboolean
has_other_users (MusterAssetCheck *self, const char *particle_file)
{
  g_autoptr (GArray) mentions =
    muster_reference_index_find_path (muster_tree_get_references (self->tree), particle_file);

  for (guint i = 0; i < mentions->len; i++) {
    if (g_array_index (mentions, MusterMention, i).file != self->owner)
      return TRUE;
  }
  return FALSE;
}

/* Returns the path to write for @copy. A path in a particle file is relative to the folder of
 * each file that uses it, so with several users it goes via the top of the tree, to suit them
 * all. */
static char *
dup_value_for (MusterAssetCheck *self, const MusterReport *report, const char *copy)
{
  const char *top = get_own_tree (self->base);
  g_autofree char *up = NULL;
  g_autofree char *down = NULL;

  if (!self->base.is_in_particles || !has_other_users (self, report->path))
    return muster_filename_relative_to (copy, self->base.folder);
  up = muster_filename_relative_to (top, self->base.folder);
  down = muster_filename_relative_to (copy, top);
  return g_build_filename (up, down, NULL);
}

static gboolean
run_import (gpointer import)
{
  return muster_import_run (import, NULL);
}

void
muster_asset_check_reach (MusterAssetCheck *self, MusterReport *report, const MusterField *field,
                          const MusterNode *node, const char *path)
{
  const char *attribute = muster_field_get_attribute (field);
  g_autofree char *value = NULL;
  g_autofree char *source = NULL;
  g_autofree char *mended = NULL;
  MusterProblem *problem;
  MusterImport *import;

  /* A particle file that is itself outside gets this check only once it is copied into the tree. */
  if (muster_tree_get_layout (self->tree) != MUSTER_TREE_WHOLE || self->base.tech_folder == NULL ||
      is_in_some_tree (self->base, path) || !is_in_some_tree (self->base, report->path))
    return;
  value = muster_node_dup (node, attribute);
  if (muster_asset_path_is_game_data (self->base.engine, value))
    return;
  problem = muster_report_add (
    report, RULE (OUTSIDE_PATH), WARNING, node->start,
    _ ("“%s” is outside every tech tree, so the game will not find it on any other computer"),
    value);
  problem->attribute = attribute;
  /* No fix is offered for a child system. Its paths are relative to its own folder, so a copy
   * would lose its files. */
  if (muster_node_is (muster_node_parent (node), "child-particles"))
    return;
  source = muster_file_view_resolve (self->base.view, path);
  import = muster_import_new (self->tree, self->base, field->role, source);
  mended = dup_value_for (self, report, muster_import_get_destination (import));
  muster_edit_set_attribute (
    muster_report_offer_fix (report, MUSTER_FIX_SAFE, _ ("Copy to “%s”"), mended), node, attribute,
    mended);
  problem->fix_step = (MusterFixStep){ run_import, import, (GDestroyNotify) muster_import_free };
}
