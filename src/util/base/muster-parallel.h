/* SPDX-License-Identifier: GPL-3.0-or-later */

/* muster_parallel_for() runs the iterations of a loop on all processors. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef void (*MusterParallelFunc) (guint position, gpointer data);

/* Calls @func for each position below @count, on all processors, and returns when all are done. */
void muster_parallel_for (guint count, MusterParallelFunc func, gpointer data);

G_END_DECLS
