/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "expectation.h"
#include "support.h"

G_BEGIN_DECLS

/* These functions know the files of the two trees: where they are, and what is in them. The paths
 * that they return live as long as @scratch. */

#define ICON "images/icon.png"
#define CANCEL "images/cancel-"
#define MODEL "models/clip_"
#define LANGUAGE "german"
#define KEY_PREFIX "UnitTypeName_"

extern const char *const tree_names[N_TREES];
extern const char *const faction_folders[N_FACTIONS];

/* Writes the trees that a sequence starts with, which the game would load, and fills @expected. */
void mods_write (Scratch *scratch, Expectation *expected);
void mods_write_language (Scratch *scratch, int tree, const State *state);

/* Returns the folder of @tree, or its @file (nullable). */
const char *mods_get_tree_path (Scratch *scratch, int tree, const char *file);
/* Returns @file in the unit's folder, or its XML file if that is NULL. */
const char *mods_get_path (Scratch *scratch, const Unit *unit, const char *file);

/* Both return (transfer full) a path in the tree at @folder, which may be a copy. */
char *unit_dup_path (const Unit *unit, const char *folder, const char *file);
char *language_dup_path (const State *state, int tree, const char *folder);

/* Returns: (transfer full): a picture that the game would load, and whose bytes tell its @number.
 */
GBytes *icon_encode (int number);
Text text_parse (const char *xml);
/* Returns what the names of the tech file and the language of @tree start with. */
const char *state_get_stem (const State *self, int tree);

G_END_DECLS
