/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-unit-notice.h"

#include <glib/gi18n.h>

#include "muster-portal.h"

static const char *
explain (MusterUnit *unit)
{
  if (muster_faction_of (unit)->folder != NULL)
    return _ (
      "The tech tree’s own file cannot be read, so attack types and armor types are not checked.");
  if (muster_portal_is_alone (muster_unit_get_path (unit)))
    return _ (
      "The sandbox hides this unit’s models and its tech tree, so names and files cannot be checked. Open the tree’s folder to see them.");
  return _ (
    "This unit is in no tech tree, so the names of units, upgrades, resources, attack types and armor types are not checked.");
}

MusterNotice
muster_unit_make_notice (MusterUnit *unit, MusterTree *tree)
{
  if (muster_tree_has_types (tree))
    return (MusterNotice){ 0 };
  return (MusterNotice){ .text = g_strdup (explain (unit)),
                         .labels = { _ ("Open Folder…") },
                         .actions = { "win.open-folder" } };
}
