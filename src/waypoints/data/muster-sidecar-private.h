/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-key-text.h"
#include "muster-sidecar.h"

G_BEGIN_DECLS

/* The internals of MusterSidecar, which its source files share. */

/* The names of groups and keys. */
#define MAIN "Muster"
#define BACKDROP "Backdrop"
#define CUE "Cue "
#define COSTUME "Costume "
#define BODY "Body "
#define WALKER "Walker "
#define ORIGIN "Origin"
#define COLOR_ORDER "PathColors"
#define SCENE "Scene"
#define MESH_FOLDERS "MeshFolders"

struct _MusterSidecar {
  MusterKeyText *text;
  GKeyFile *keys; /* the text's */
  gboolean changed;
};

extern const char *const muster_sidecar_flag_keys[MUSTER_N_PATH_FLAGS];

/* get_number() returns NAN if the key is absent or unreadable. get_number_or() returns @fallback if
 * it is absent. The caller frees all names and groups that this header's functions return. */
double muster_sidecar_get_number (MusterSidecar *self, const char *group, const char *key);
double muster_sidecar_get_number_or (MusterSidecar *self, const char *group, const char *key,
                                     double fallback);
GStrv muster_sidecar_get_names (MusterSidecar *self, const char *key);
/* A NULL @value removes the key. */
void muster_sidecar_set_text (MusterSidecar *self, const char *group, const char *key,
                              const char *value);
void muster_sidecar_set_number (MusterSidecar *self, const char *group, const char *key,
                                double value);
/* Sets the number, or removes the key if @value equals @fallback. */
void muster_sidecar_set_number_unless (MusterSidecar *self, const char *group, const char *key,
                                       double value, double fallback);
/* Puts @name into the list at @key, or takes it out. */
void muster_sidecar_set_listed (MusterSidecar *self, const char *key, const char *name,
                                gboolean is_listed);
gboolean muster_sidecar_has_text (MusterSidecar *self, const char *group, const char *key,
                                  const char *value);
GPtrArray *muster_sidecar_list_groups (MusterSidecar *self, const char *prefix);
char *muster_sidecar_name_new_group (MusterSidecar *self, const char *prefix);
void muster_sidecar_remove_group (MusterSidecar *self, const char *group);
char *muster_sidecar_find_group_of (MusterSidecar *self, const char *prefix, const char *key,
                                    const char *name);
/* Call it before writing what version 1 lacks. A file without any such setting stays at version 1.
 */
void muster_sidecar_raise_version (MusterSidecar *self);

G_END_DECLS
