/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The names that are taken in some place, from which new ones are handed out. Each costs the same
 * however many are like it. */
typedef struct _MusterNamePool MusterNamePool;

MusterNamePool *muster_name_pool_new (void);
void muster_name_pool_free (MusterNamePool *self);

/* Marks @name (nullable) as taken. */
void muster_name_pool_add (MusterNamePool *self, const char *name);
/* Returns: (transfer none): @wanted if it is free, or else that name with a higher number. */
const char *muster_name_pool_take (MusterNamePool *self, const char *wanted);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterNamePool, muster_name_pool_free)

G_END_DECLS
