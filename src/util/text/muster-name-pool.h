/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A MusterNamePool holds the names that are taken, and hands out unique new ones. Taking a name
 * stays fast however many names differ from it only in their number. */
typedef struct _MusterNamePool MusterNamePool;

MusterNamePool *muster_name_pool_new (void);
void muster_name_pool_free (MusterNamePool *self);

/* Marks @name (nullable) as taken. */
void muster_name_pool_add (MusterNamePool *self, const char *name);
/* Takes @wanted if it is free, or else that name with a higher number.
 * Returns: (transfer none): the name that was taken. */
const char *muster_name_pool_take (MusterNamePool *self, const char *wanted);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterNamePool, muster_name_pool_free)

G_END_DECLS
