/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-file.h"

G_BEGIN_DECLS

/* Noticing that files which something was made from have changed. */

typedef struct {
  char *path;
  MusterStamp stamp;
} MusterSource;

/* An array of MusterSource that frees their paths. */
GArray *muster_sources_new (void);
/* Call it before the file is read, and for a file that was looked for in vain too.
 * Returns: (transfer none): valid until the next is added. */
const MusterStamp *muster_sources_add (GArray *sources, const char *path);

/* For the main thread alone. */
typedef struct _MusterWatch MusterWatch;

/* Calls @func soon after one of @sources is no longer as it was. */
MusterWatch *muster_watch_new (GArray *sources, GSourceOnceFunc func, gpointer data);
void muster_watch_free (MusterWatch *self);
/* Has every watch look at its files. Monitors see to that too, but none works through the document
 * portal. */
void muster_watches_check (void);

G_END_DECLS
