/* SPDX-License-Identifier: GPL-3.0-or-later */

/* MUSTER_ERROR is the error domain of all of Muster. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define MUSTER_ERROR (muster_error_quark ())

typedef enum {
  MUSTER_ERROR_LIMIT,           /* larger or deeper than Muster accepts */
  MUSTER_ERROR_UNKNOWN_KIND,    /* readable, but nothing that Muster edits */
  MUSTER_ERROR_ENCODING,        /* a character does not fit the file's encoding */
  MUSTER_ERROR_REFUSED,         /* an edit that must not be made */
  MUSTER_ERROR_CHANGED_ON_DISK, /* saving would overwrite another program's work */
  MUSTER_ERROR_READ_ONLY,
  MUSTER_ERROR_CORRUPT,
  MUSTER_ERROR_NEWER_VERSION,
  MUSTER_ERROR_NO_TRASH, /* a file could only be deleted for good */
} MusterError;

GQuark muster_error_quark (void);

/* Sets @error and returns FALSE, so that a failure is one statement. */
gboolean muster_fail (GError **error, MusterError code, const char *format, ...)
  G_GNUC_PRINTF (3, 4);
/* Sets @error to the G_IO_ERROR for errno after a failed system call, and returns FALSE. */
gboolean muster_fail_with_errno (GError **error);

G_END_DECLS
