/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Finding tech trees and lone factions on disk. All strings are new. */

/* The tree or the lone faction that a unit file or a folder is in, or NULL.
 * Returns: (transfer full) */
char *muster_tree_locate (const char *path);
/* The same for a file of any kind, however deep it lies.
 * Returns: (transfer full) */
char *muster_tree_locate_around (const char *path);
/* The tree called @name, as a link in the tree @from finds it; or NULL.
 * Returns: (transfer full) */
char *muster_tree_locate_linked (const char *from, const char *name);
/* The tree called @name that comes with MegaGlest, or NULL. Returns: (transfer full) */
char *muster_tree_locate_shipped (const char *name);
/* The shipped tree that MegaGlest plays in place of the one in @folder, if that is a mod; or NULL.
 * Returns: (transfer full) */
char *muster_tree_locate_hiding (const char *folder);
/* The tech tree that the file or folder at the real @path belongs to, or NULL.
 * Returns: (transfer full) */
char *muster_tree_locate_owner (const char *path);
/* Returns: (transfer full): the tech trees that may borrow from the one in @folder, each once:
 * those beside it, and those in the mod folder. */
GStrv muster_tree_list_neighbours (const char *folder);
/* Adds the trees and lone factions below @folder to @trees, and the XML files outside them to
 * @files. */
void muster_tree_search (const char *folder, GPtrArray *trees, GPtrArray *files);

/* Returns: (transfer full): the paths of the trees in techs/ of the game's or the user's @folder.
 * That may also be the techs/ itself. */
GStrv muster_tree_list_installed (const char *folder);
/* Returns: (transfer full): that techs/, whether or not it exists. */
char *muster_tree_dup_techs_folder (const char *folder);
/* Whether a link whose faction is not found may lead where the sandbox cannot
 * see. */
gboolean muster_tree_is_link_hidden (const char *from, const char *name, const char *faction);
/* The mod folder, for writing in. Fails if the sandbox cannot see it. */
char *muster_tree_dup_mod_folder (GError **error);
/* The user's folder that holds "techs" and "scenarios". Returns: (transfer full) (nullable) */
char *muster_tree_dup_user_folder (GError **error);

G_END_DECLS
