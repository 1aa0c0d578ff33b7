/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-model-import.h"

G_BEGIN_DECLS

/* These functions describe a baked import to the user. */

/* Returns the length and the file size of the use at @position, and the size of all files. */
char *muster_model_import_dup_figures (const MusterModelImport *self, guint position);
/* Returns: (nullable): which textures are missing, which clips are approximate, and which models
 * were not imported again. */
char *muster_model_import_dup_warning (const MusterModelImport *self);

G_END_DECLS
