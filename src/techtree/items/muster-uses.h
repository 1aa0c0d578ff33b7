/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree-item.h"

G_BEGIN_DECLS

/* A MusterUsage describes one place that refers to a tree item, for display to the user. */

typedef enum {
  MUSTER_USAGE_NAME,
  MUSTER_USAGE_PATH,      /* names it as a file, or a file in its folder */
  MUSTER_USAGE_LINK,      /* a symbolic link to it, or into its folder */
  MUSTER_USAGE_ELSEWHERE, /* in a scenario or another tree, which Muster does not rewrite */
} MusterUsageKind;

/* The members of a MusterUsage are read-only. */
#define MUSTER_TYPE_USAGE (muster_usage_get_type ())
G_DECLARE_FINAL_TYPE (MusterUsage, muster_usage, MUSTER, USAGE, GObject)

struct _MusterUsage {
  GObject parent_instance;

  MusterUsageKind kind;
  char *path;
  MusterPosition position; /* the start of the file, for a link */
  char *text;              /* such as "produce_archer · Unit", or the line of a scenario */
  gboolean borrows;        /* it needs a file in the item's folder, and not the item */
  gboolean is_own;         /* it is in the item's own folder, and goes with it */
};

/* Returns: (transfer full): of MusterUsage: the usages in the item's tree, by kind and then
 * file. */
GPtrArray *muster_tree_item_list_usages (MusterTreeItem item);
/* Returns: (transfer full): of MusterUsage: the usages in scenarios and in neighbouring trees. They
 * are found by text search, which misses a name that a script computes. */
GPtrArray *muster_tree_item_list_usages_elsewhere (MusterTreeItem item);

/* Only the two functions above need this constructor. Returns: (transfer full) */
MusterUsage *muster_usage_new (MusterUsageKind kind, const char *path, MusterPosition position,
                               const char *text);

G_END_DECLS
