/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* GLib ends the process when an allocation fails. So work whose size a file decides first asks
 * whether @size more bytes are to be had, and is refused with MUSTER_ERROR_LIMIT if not. */
gboolean muster_memory_check_available (guint64 size, GError **error);
/* Asks for large pages for a large @block from g_malloc() that is about to be filled. Faults on
 * small ones are a third of the time that reading a large file takes. @block is nullable. */
void muster_memory_expect_filling (gpointer block);

G_END_DECLS
