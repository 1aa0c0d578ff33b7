/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* These functions read the data that is compiled into Muster: the folders "starter" (a small tech
 * tree that can be played), "blanks" (a tree of items to copy) and "presets" (particle effects). */

/* Returns: (transfer full) */
GBytes *muster_read_built_in (const char *path);
/* Writes the built-in folder @name into the user's cache, as a tree can be opened only from disk.
 * Items copied from it do not depend on the cache afterwards.
 * Returns: (transfer full) (nullable): the path of the written folder. */
char *muster_unpack_built_in (const char *name, GError **error);

G_END_DECLS
