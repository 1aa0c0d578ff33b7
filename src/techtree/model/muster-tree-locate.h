/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* These functions find tech trees and lone factions (faction folders outside any tree) on disk. The
 * caller frees all returned strings. */

/* Finds the folder of the tree or lone faction that contains @path, a unit file or a folder.
 * Returns: (transfer full): NULL if there is none. */
char *muster_tree_locate (const char *path);
/* Works like muster_tree_locate(), but for a file of any kind at any depth.
 * Returns: (transfer full) */
char *muster_tree_locate_around (const char *path);
/* Finds the tree @name where a linked faction of the tree @from would look for it.
 * Returns: (transfer full): NULL if there is none. */
char *muster_tree_locate_linked (const char *from, const char *name);
/* Returns: (transfer full): the folder of the tree @name that comes with MegaGlest, or NULL. */
char *muster_tree_locate_shipped (const char *name);
/* If @folder is in the mod folder and MegaGlest ships a tree of the same name, the game plays the
 * shipped one. Returns: (transfer full): the folder of that shipped tree, or NULL. */
char *muster_tree_locate_hiding (const char *folder);
/* Returns: (transfer full): the folder of the nearest tech tree around @path, or NULL. @path must
 * have its symbolic links resolved. */
char *muster_tree_locate_owner (const char *path);
/* Returns: (transfer full): the tech trees that may borrow from the one in @folder, each once:
 * those beside it, and those in the mod folder. */
GStrv muster_tree_list_neighbours (const char *folder);
/* Adds the trees and lone factions below @folder to @trees, and the XML files outside them to
 * @files. */
void muster_tree_search (const char *folder, GPtrArray *trees, GPtrArray *files);

/* Returns: (transfer full): the paths of the trees in @folder/techs. @folder is the game's data
 * folder, the user's folder, or a techs folder itself. */
GStrv muster_tree_list_installed (const char *folder);
/* Returns: (transfer full): @folder/techs, or @folder if that is called "techs". It need not
 * exist. */
char *muster_tree_dup_techs_folder (const char *folder);
/* Checks whether the sandbox may be hiding @faction of the tree @name, which a link in the tree
 * @from names but which was not found. */
gboolean muster_tree_is_link_hidden (const char *from, const char *name, const char *faction);
/* Returns the mod folder, for a caller that will write to it. Fails if the sandbox cannot see
 * it. */
char *muster_tree_dup_mod_folder (GError **error);
/* The user's folder that holds "techs" and "scenarios". Returns: (transfer full) (nullable) */
char *muster_tree_dup_user_folder (GError **error);

G_END_DECLS
