/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A MusterKeyText is a key file that is edited line by line, so that every other byte stays: line
 * ends, blanks, comments and repeated groups. GKeyFile parses the lines, but could not write them
 * back unchanged. */
typedef struct _MusterKeyText MusterKeyText;

/* Returns: (transfer full) */
MusterKeyText *muster_key_text_parse (const char *text, GError **error);
void muster_key_text_free (MusterKeyText *self);
/* Returns: (transfer full) */
char *muster_key_text_to_string (MusterKeyText *self);

/* Returns: (transfer none): the parsed keys, for reading only. They reflect every later change. */
GKeyFile *muster_key_text_get_keys (MusterKeyText *self);
/* Returns: (transfer none) (nullable): the first group whose heading appears more than once. */
const char *muster_key_text_find_repeated_group (MusterKeyText *self);

/* These setters remove the key if @value is NULL or @values is empty. */
void muster_key_text_set_string (MusterKeyText *self, const char *group, const char *key,
                                 const char *value);
void muster_key_text_set_list (MusterKeyText *self, const char *group, const char *key,
                               const GPtrArray *values);
/* Changes each line of @key whose value @new_values maps to another, even one that a later line
 * overrides. Returns whether there was any. */
gboolean muster_key_text_map_strings (MusterKeyText *self, const char *group, const char *key,
                                      GHashTable *new_values);
/* Removes the group's heading and keys, but keeps its comment lines. */
void muster_key_text_remove_group (MusterKeyText *self, const char *group);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterKeyText, muster_key_text_free)

G_END_DECLS
