/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A MusterEngine is one of the game engines that a tree can be written for. The values are also the
 * dialect bits of the field tables. */
typedef enum {
  MUSTER_ENGINE_AUTOMATIC = 0,
  MUSTER_ENGINE_MEGAGLEST = 1 << 0,
  MUSTER_ENGINE_GAE = 1 << 1, /* its master branch */
  MUSTER_ENGINE_GAE_0_3_2 = 1 << 2,
} MusterEngine;

/* Returns the engine's name as it is written on the command line and in JSON. */
const char *muster_engine_get_id (MusterEngine engine);
const char *muster_engine_get_label (MusterEngine engine);
/* Returns MUSTER_ENGINE_AUTOMATIC if @id names no engine. */
MusterEngine muster_engine_from_id (const char *id);
/* Sets the folders that the two functions below return. NULL or "" restores the usual search. */
void muster_engine_choose_folders (const char *mod_folder, const char *data_folder);
/* Returns the user's own MegaGlest folder, which has their mods in techs/. It need not exist. */
char *muster_engine_dup_mod_folder (void);
/* Returns the data folder of the installed MegaGlest, or NULL. */
char *muster_engine_dup_data_folder (void);

G_END_DECLS
