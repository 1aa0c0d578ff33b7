/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-model-import.h"

G_BEGIN_DECLS

/* These functions make a unit's models again, whichever sources and looks they have. */

/* Lists the origins of the models that @unit (nullable) has and uses, with their sources where they
 * are on disk now. Returns: (transfer full) (nullable): of MusterModelOrigin. */
GPtrArray *muster_reimport_list_origins (MusterUnit *unit);
/* Loads and bakes @origins, which are of MusterModelOrigin. Any thread may call this. Returns:
 * (transfer full): of MusterModelImport. */
GPtrArray *muster_reimport_bake (const GPtrArray *origins, MusterEngine engine,
                                 GCancellable *cancellable, GError **error);
/* Replaces the models of @unit as one undo step, and changes nothing if it fails. A model that the
 * user has changed is left out, as its import's warning says. It fails if that leaves none. */
gboolean muster_reimport_apply (const GPtrArray *imports, MusterUnit *unit, GError **error);

G_END_DECLS
