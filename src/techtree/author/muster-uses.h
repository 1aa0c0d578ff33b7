/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree-item.h"

G_BEGIN_DECLS

/* All that refers to an item, for people to read. */

typedef enum {
  MUSTER_USAGE_NAME,
  MUSTER_USAGE_PATH,      /* names it as a file, or a file in its folder */
  MUSTER_USAGE_LINK,      /* a symbolic link that does */
  MUSTER_USAGE_ELSEWHERE, /* in a scenario or another tree, which Muster does not rewrite */
} MusterUsageKind;

/* Its fields are for reading. */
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

/* Returns: (transfer full): of MusterUsage: those in its tree, by kind and then file by file. */
GPtrArray *muster_tree_item_list_usages (MusterTreeItem item);
/* Returns: (transfer full): of MusterUsage: those in scenarios and in the trees beside it. A script
 * can compute a name, so these are matches of text. */
GPtrArray *muster_tree_item_list_usages_elsewhere (MusterTreeItem item);

/* For those two. Returns: (transfer full) */
MusterUsage *muster_usage_new (MusterUsageKind kind, const char *path, MusterPosition position,
                               const char *text);

G_END_DECLS
