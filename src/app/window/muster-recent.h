/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The list of recently opened files and folders, which is kept in the preferences. */

void muster_recent_add (const char *path);
/* Lists the recent paths that still exist, the latest first.
 * Returns: (transfer full) */
GStrv muster_recent_list (void);
void muster_recent_fill_menu (GMenu *menu);
/* Describes the folder that @path is in, shortened to fit a subtitle.
 * Returns: (transfer full) */
char *muster_recent_describe_place (const char *path);

G_END_DECLS
