/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-file.h"

G_BEGIN_DECLS

/* A MusterWatch notices when another program changes some files, or the entries of some folders.
 * These are its sources. */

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

/* Creates a watch with no sources. It calls @func soon after a source has changed, appeared or
 * disappeared. */
MusterWatch *muster_watch_new (GSourceOnceFunc func, gpointer data);
/* Watches a copy of @sources (nullable) from now on. A change since their stamps counts too. */
void muster_watch_set_sources (MusterWatch *self, const GArray *sources);
/* Acts as if a source had just changed. */
void muster_watch_trigger (MusterWatch *self);
void muster_watch_free (MusterWatch *self);
/* Makes every watch compare its sources with their stamps, since file monitors do not work through
 * the document portal. */
void muster_watches_check (void);

G_END_DECLS
