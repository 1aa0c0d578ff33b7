/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The files and folders that were opened last, kept in the preferences. */

void muster_recent_add (const char *path);
/* The paths that still exist, the latest first.
 * Returns: (transfer full) */
GStrv muster_recent_list (void);
void muster_recent_fill_menu (GMenu *menu);
/* The folder that @path is in, short enough for a subtitle.
 * Returns: (transfer full) */
char *muster_recent_describe_place (const char *path);

G_END_DECLS
