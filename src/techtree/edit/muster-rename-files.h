/* SPDX-License-Identifier: GPL-3.0-or-later */

/* These functions give a tree's files new names in its workspace, and keep its symbolic links to
 * them right. */

#pragma once

#include "muster-tree.h"

G_BEGIN_DECLS

/* A MusterResolveFunc returns the canonical path that @value names, or NULL. */
typedef char *(*MusterResolveFunc) (const char *value, gconstpointer data);

/* Returns: (transfer full): the path @value with @name for each component that resolves to
 * @old_path. The rest keeps its spelling, so that renaming back restores @value exactly. */
char *muster_path_rename_steps (const char *value, const char *old_path, const char *name,
                                MusterResolveFunc resolve, gconstpointer data);
/* Returns: (transfer full) (nullable): what the language file @entry of @old_name is called for
 * @name; NULL if it is no such file. */
char *muster_translation_dup_file_name (const char *entry, const char *old_name, const char *name);

/* Renames the file or folder at @path. */
gboolean muster_tree_rename_file (MusterTree *tree, const char *path, const char *name,
                                  GError **error);
/* Renames the language files of the faction or the tree in @folder, which start with its name. */
gboolean muster_tree_rename_language_files (MusterTree *tree, const char *folder,
                                            const char *old_name, const char *name, GError **error);
/* The game looks for a tech file and its language files by the name of the tree's folder.
 * Returns: (transfer full) (nullable): the name that the file at @path needs for that; NULL if it
 * keeps the one that it has. */
char *muster_tree_dup_name_after_folder (MusterTree *tree, const char *path);
/* Gives the tech file and its language files the name of the tree's folder. */
gboolean muster_tree_name_after_folder (MusterTree *tree, GError **error);

G_END_DECLS
