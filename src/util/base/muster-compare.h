/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Orders for sorting, in the form that qsort() and g_array_sort() take. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Puts the smaller of the two gint64 at @a and @b first. */
int muster_compare_int64 (gconstpointer a, gconstpointer b);

G_END_DECLS
