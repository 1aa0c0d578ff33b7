/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-error.h"

#include <errno.h>
#include <gio/gio.h>

G_DEFINE_QUARK (muster - error - quark, muster_error)

gboolean
muster_fail (GError **error, MusterError code, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (MUSTER_ERROR, (int) code, format, args));
  va_end (args);
  return FALSE;
}

gboolean
muster_fail_with_errno (GError **error)
{
  const int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}
