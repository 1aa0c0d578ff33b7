/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-reach.h"

G_BEGIN_DECLS

/* A MusterPathSearch finds a way over cells. It keeps its memory from one search to the next, since
 * a crowd makes thousands. */
typedef struct _MusterPathSearch MusterPathSearch;

typedef struct {
  MusterCell start;
  gboolean is_greedy; /* the length of the way so far does not count, as in MegaGlest */
  guint patience;     /* it gives up after expanding so many cells that are no nearer */
  GRand *dice; /* nullable: breaks ties. Else a greedy search takes the newest cell, and others the
                  oldest */
  /* Returns the way that is left at least, which is 0 only at the goal. */
  double (*estimate) (MusterCell cell, gconstpointer data);
  gboolean (*can_step) (MusterCell from, MusterCell to, gconstpointer data);
  gconstpointer data;
} MusterPathQuery;

/* A search gives up after expanding this many cells, as MegaGlest does. */
#define MUSTER_MAX_EXPANDED 900

MusterPathSearch *muster_path_search_new (void);
void muster_path_search_free (MusterPathSearch *self);
/* Fills @path, an array of MusterCell, with the way to the goal or else to the cell nearest to it.
 * The first step is the last item. Returns the number of cells that it expanded. */
guint muster_path_search_run (MusterPathSearch *self, const MusterPathQuery *query, GArray *path);

G_END_DECLS
