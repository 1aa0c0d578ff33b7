/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-archive.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* A MusterPack is what players get of a tree: one folder of real files that needs no other tree. It
 * records the tree as it is in the editor, and keeps no pointer to it. */
typedef struct _MusterPack MusterPack;

typedef enum {
  MUSTER_OMITTED_VERSION_CONTROL,
  MUSTER_OMITTED_SOURCE_ART,
  MUSTER_OMITTED_MUSTERS_OWN,
  MUSTER_OMITTED_CLUTTER, /* hidden files, backups and archives */
  MUSTER_OMITTED_BROKEN_LINK,
} MusterOmissionReason;

typedef struct {
  char *path; /* from the tree's folder */
  MusterOmissionReason reason;
} MusterOmission;

/* Returns its word in JSON. */
const char *muster_omission_reason_get_id (MusterOmissionReason self);
const char *muster_omission_reason_get_label (MusterOmissionReason self);

/* Both fail if the engine would not load @tree, and name the first fault. */
gboolean muster_tree_check_packable (MusterTree *tree, GError **error);
MusterPack *muster_pack_new (MusterTree *tree, GError **error);
void muster_pack_free (MusterPack *self);

/* Returns the name of the tree, which is that of the top folder. */
const char *muster_pack_get_name (const MusterPack *self);
guint muster_pack_count_files (const MusterPack *self);
/* Returns: (transfer none): of MusterOmission. */
const GArray *muster_pack_get_omissions (const MusterPack *self);

/* Any thread may call this. It calls @should_stop between the files.
 * Returns: (transfer full): the archive. */
GBytes *muster_pack_compress (MusterPack *self, MusterArchiveFormat format,
                              MusterStopFunc should_stop, gpointer data, GError **error);
/* Returns the share of the bytes that is compressed so far. Any thread may call this. */
double muster_pack_get_progress (const MusterPack *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterPack, muster_pack_free)

G_END_DECLS
