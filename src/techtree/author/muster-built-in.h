/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The files of our own that are built into the program: the folders "starter" and "presets". */

/* Returns: (transfer full) */
GBytes *muster_read_built_in (const char *path);
/* The starter must be on disk to be opened as a tree. What is copied from it does not need it
 * again. Returns: (transfer full) (nullable): where the folder @name is then, in the user's cache.
 */
char *muster_unpack_built_in (const char *name, GError **error);

G_END_DECLS
