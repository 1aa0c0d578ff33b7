/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-transaction.h"

G_BEGIN_DECLS

/* A MusterArchive is a .7z or a .zip file that is being written. This is the only class that knows
 * libarchive. It lives in a temporary file without a name, so that nothing is left if it is given
 * up, and it must stay on one thread. */
typedef struct _MusterArchive MusterArchive;

typedef enum {
  MUSTER_ARCHIVE_7Z,
  MUSTER_ARCHIVE_ZIP,
} MusterArchiveFormat;

/* Tells the @format from the end of @path. */
gboolean muster_archive_format_parse (const char *path, MusterArchiveFormat *format,
                                      GError **error);

/* All its files get the @time, in seconds since 1970. */
MusterArchive *muster_archive_new (MusterArchiveFormat format, time_t time, GError **error);
void muster_archive_free (MusterArchive *self);

/* @name is a relative path in UTF-8. Without @contents, it is a folder. */
gboolean muster_archive_add (MusterArchive *self, const char *name, GBytes *contents,
                             GError **error);
/* Returns: (transfer full): the whole archive. */
GBytes *muster_archive_finish (MusterArchive *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterArchive, muster_archive_free)

G_END_DECLS
