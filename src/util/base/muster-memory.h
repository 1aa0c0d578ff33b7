/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The memory functions prepare for large allocations. */

G_BEGIN_DECLS

/* Checks that @size more bytes can be allocated, and fails with MUSTER_ERROR_LIMIT if not. Call
 * it before work whose size depends on a file, as GLib ends the process when an allocation
 * fails. */
gboolean muster_memory_check_available (guint64 size, GError **error);
/* Asks the kernel for large pages for @block, which is from g_malloc() and about to be filled.
 * Faults on small pages take a third of the time of reading a large file. @block is nullable. */
void muster_memory_expect_filling (gpointer block);

G_END_DECLS
