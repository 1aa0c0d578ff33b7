/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-catalog.h"

G_BEGIN_DECLS

/* A MusterCamp is the ground on which an opening is played: where the starting units, the deposits
 * and the building sites are. docs/tech.md describes the plain one. */

typedef struct {
  guint resource;
  MusterCell cell;
  int amount;
  gboolean is_ordered; /* orders to gather its resource go to this tile */
} MusterTile;

typedef struct {
  GArray *starters;      /* of MusterCell: for each of the catalog's starting units */
  GArray *tiles;         /* of MusterTile */
  GArray *sites;         /* of MusterCell: the first sites, in the order of their use */
  MusterCell first_plot; /* where the further sites start */
} MusterCamp;

MusterCamp *muster_camp_new (void);
MusterCamp *muster_camp_new_plain (const MusterCatalog *catalog);
void muster_camp_free (MusterCamp *self);
/* Returns the place of a building with @side, after those with the @earlier sides, an array of int.
 */
MusterCell muster_camp_find_site (const MusterCamp *self, const GArray *earlier, int side);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterCamp, muster_camp_free)

G_END_DECLS
