/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What is chosen in a sandbox arrives as RUNTIME_DIR/doc/ID/NAME. A chosen folder has all that is
 * in it. A chosen file is alone: its neighbours are hidden, and what is written beside it seems to
 * be saved but is thrown away later. The same file gets the same ID each time. */

/* Returns: (nullable): the part of @path from NAME on, if it came through the portal. */
const char *muster_portal_strip (const char *path);
gboolean muster_portal_is_alone (const char *path);

/* The path outside the sandbox. The portal tells it from its version 1.19 on.
 * Returns: (transfer full) (nullable): NULL if it does not. */
char *muster_portal_dup_host_path (const char *path);
/* @path as the user knows it, in UTF-8. What the portal keeps to itself is "…". */
char *muster_portal_describe (const char *path);
/* Whether the absent @path may well exist, out of the sandbox's sight: it leaves the chosen
 * folder, by ".." or by a link. */
gboolean muster_portal_hides (const char *path);
/* The file @path as it is reached from @folder, which may have come through another choice.
 * Returns: (transfer full): @path if it is not. */
char *muster_portal_reach_from (const char *path, const char *folder);

/* Where to keep what belongs beside a file that is alone: a place for @path among the user's data.
 * The folder is made. */
char *muster_portal_dup_stand_in (const char *path);
/* The other way round. Any other path is given back as it is. */
char *muster_portal_dup_stood_for (const char *path);

/* Returns: (nullable): a file below @folder with the name and the contents of @path.
 * Returns: (transfer full) */
char *muster_portal_find_twin (const char *path, const char *folder);

G_END_DECLS
