/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The portal functions handle paths from the document portal, through which a sandboxed Muster
 * gets the files that the user chooses.
 *
 * Such a path is RUNTIME_DIR/doc/ID/NAME, and the same file gets the same ID each time. A chosen
 * folder comes with all its contents. A chosen file is "alone": its neighbours are hidden, and a
 * file written beside it seems to be saved but is thrown away later. */

/* Returns: (nullable): the part of @path from NAME on, if it came through the portal. */
const char *muster_portal_strip (const char *path);
gboolean muster_portal_is_alone (const char *path);

/* Finds the path that @path has outside the sandbox. The portal reveals it from version 1.19 on.
 * Returns: (transfer full) (nullable): NULL if the portal does not reveal it. */
char *muster_portal_dup_host_path (const char *path);
/* Returns @path as the user knows it, in UTF-8. Folders that the portal hides become "…". */
char *muster_portal_describe (const char *path);
/* Checks whether @path, which seems absent, may exist where the sandbox cannot see it, because
 * it leaves the chosen folder by ".." or by a link. */
gboolean muster_portal_hides (const char *path);
/* Finds a path to the file @path that starts from @folder, which may have another portal ID.
 * Returns: (transfer full): a copy of @path if the file cannot be reached from @folder. */
char *muster_portal_reach_from (const char *path, const char *folder);

/* Returns a substitute for @path in the user's data folder, and makes its parent folder. It is
 * for a file that belongs beside a file that is alone, where it cannot be written. */
char *muster_portal_dup_stand_in (const char *path);
/* Reverses muster_portal_dup_stand_in(). Any other path is copied unchanged. */
char *muster_portal_dup_stood_for (const char *path);

/* Returns: (nullable): a file below @folder with the name and the contents of @path.
 * Returns: (transfer full) */
char *muster_portal_find_twin (const char *path, const char *folder);

G_END_DECLS
