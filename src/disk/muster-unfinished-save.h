/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-save-step.h"

G_BEGIN_DECLS

/* The unfinished-save functions deal with saves that a kill or a power cut has left half done. A
 * save that is under way in another process is left alone. */

/* Rolls back each unfinished save that has a record in @folder, or cleans up after it if it was
 * already committed. Adds a line to @notes for each thing that the user should know. Fails if
 * files are left half saved. */
gboolean muster_unfinished_saves_settle (const char *folder, MusterDeletion deletion,
                                         GString *notes, GError **error);
/* Settles the saves in @path, which need not exist, and in every folder above it. Items that a
 * save deleted go to the trash, as with MUSTER_DELETE_TO_TRASH. */
gboolean muster_unfinished_saves_settle_around (const char *path, GString *notes, GError **error);

G_END_DECLS
