/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-save-step.h"

G_BEGIN_DECLS

/* Deals with the saves that a kill or a power cut has left half done. A save that is under way in
 * another process is left alone. */

/* Takes back each such save that has a record in @folder, or cleans up after it if it stood
 * already. A line is added to @notes for what the user should know. It fails if files are left half
 * saved.
 */
gboolean muster_unfinished_saves_settle (const char *folder, MusterDeletion deletion,
                                         GString *notes, GError **error);
/* The same for every folder around @path, which need not exist. It deletes nothing for good. */
gboolean muster_unfinished_saves_settle_around (const char *path, GString *notes, GError **error);

G_END_DECLS
