/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* GLib ends the process when an allocation fails. So work whose size a file decides first asks
 * whether @size more bytes are to be had, and is refused with MUSTER_ERROR_LIMIT if not. */
gboolean muster_memory_check_available (guint64 size, GError **error);

G_END_DECLS
