/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A MusterAssetFindings keeps what one check finds out about a tree's models, sounds, images and
 * particle files, so that each is read once. Several threads may share one. */

#pragma once

#include "muster-asset-verdict.h"
#include "muster-tree.h"

G_BEGIN_DECLS

typedef struct _MusterAssetFindings MusterAssetFindings;

typedef struct {
  MusterVerdict verdict;
  gboolean can_convert; /* it is at fault, and can be decoded */
  GStrv texture_names;  /* of a model; nullable */
  GStrv texture_paths;  /* for each texture name; "" if the texture is not found */
} MusterFinding;

MusterAssetFindings *muster_asset_findings_new (MusterTree *tree);
void muster_asset_findings_free (MusterAssetFindings *self);

/* Inspects the model, the sound or the image at @path on first use, opening it by @shortcut.
 * Returns: (transfer none) */
const MusterFinding *muster_asset_findings_get (MusterAssetFindings *self, MusterAssetBase base,
                                                const MusterShortcut *shortcut, MusterRole role,
                                                const char *path);
/* Reads the particle file at @path on first use.
 * Returns: (transfer none) (nullable) */
MusterDocument *muster_asset_findings_read (MusterAssetFindings *self, const char *path,
                                            GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterAssetFindings, muster_asset_findings_free)

G_END_DECLS
