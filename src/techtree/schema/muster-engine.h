/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* These are also the dialect bits of the unit's field table. */
typedef enum {
  MUSTER_ENGINE_AUTOMATIC = 0,
  MUSTER_ENGINE_MEGAGLEST = 1 << 0,
  MUSTER_ENGINE_GAE = 1 << 1, /* its master branch */
  MUSTER_ENGINE_GAE_0_3_2 = 1 << 2,
} MusterEngine;

/* The name on the command line and in JSON. */
const char *muster_engine_get_id (MusterEngine engine);
const char *muster_engine_get_label (MusterEngine engine);
/* MUSTER_ENGINE_AUTOMATIC if @id names none. */
MusterEngine muster_engine_from_id (const char *id);
/* Has the two functions below give these folders. With NULL or "", they look in the usual places.
 */
void muster_engine_choose_folders (const char *mod_folder, const char *data_folder);
/* The user's own MegaGlest folder, which has their mods in techs/. It need not exist. */
char *muster_engine_dup_mod_folder (void);
/* The data folder of the installed MegaGlest, or NULL. */
char *muster_engine_dup_data_folder (void);

G_END_DECLS
