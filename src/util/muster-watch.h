/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-file.h"

G_BEGIN_DECLS

/* A MusterWatch notices changes to the sources of something: the files that it was made from. */

typedef struct {
  char *path;
  MusterStamp stamp;
} MusterSource;

/* Returns an empty array of MusterSource that frees their paths. */
GArray *muster_sources_new (void);
/* Adds @path with its current stamp. Call it before reading the file, and also for a missing
 * file.
 * Returns: (transfer none): the stamp, valid until the next source is added. */
const MusterStamp *muster_sources_add (GArray *sources, const char *path);

/* Use a watch only from the main thread. */
typedef struct _MusterWatch MusterWatch;

/* Calls @func soon after one of @sources has changed, appeared or disappeared. */
MusterWatch *muster_watch_new (GArray *sources, GSourceOnceFunc func, gpointer data);
void muster_watch_free (MusterWatch *self);
/* Makes every watch check its files soon. File monitors trigger such checks too, but they do not
 * work through the document portal. */
void muster_watches_check (void);

G_END_DECLS
