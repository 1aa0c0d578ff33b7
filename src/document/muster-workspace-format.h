/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-workspace.h"

G_BEGIN_DECLS

/* The text in which the recovery journal keeps a workspace. It is a key file with a group for each
 * change. The texts of new documents follow as they are, so that any editor can rescue them. */

/* The name, in its folder, under which the journal knows a workspace. No such file is written. */
#define MUSTER_WORKSPACE_NAME ".muster-plan"

/* Returns: (transfer full): the text for @changes, which are MusterFileChange. */
GBytes *muster_workspace_format (const GPtrArray *changes);
/* Makes the changes of such a @text, as muster_workspace_apply() does. It fails only on a damaged
 * text or a newer version, and then changes nothing. */
gboolean muster_workspace_restore (MusterWorkspace *workspace, const char *text, GString *failures,
                                   GError **error);

G_END_DECLS
