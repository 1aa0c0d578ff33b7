/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-workspace.h"

G_BEGIN_DECLS

/* The workspace format is the text in which the recovery journal keeps a workspace. It is a key
 * file with a group for each change. The texts of new documents follow verbatim, so that any
 * editor can rescue them. */

/* The journal records a workspace under this name in its folder. No such file is written. */
#define MUSTER_WORKSPACE_NAME ".muster-plan"

/* Returns: (transfer full): the text for @changes, which are MusterFileChange. */
GBytes *muster_workspace_format (const GPtrArray *changes);
/* Applies the changes in @text, which is from muster_workspace_format(), as
 * muster_workspace_apply() does. It fails only on a damaged text or a newer version, and then
 * changes nothing. */
gboolean muster_workspace_restore (MusterWorkspace *workspace, const char *text, GString *failures,
                                   GError **error);

G_END_DECLS
