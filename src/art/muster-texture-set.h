/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-team-choice.h"

G_BEGIN_DECLS

/* A MusterTextureSet is the textures of a source model as the files that go beside its G3D models,
 * with the team color worked into them. */

typedef struct {
  char *name; /* in lower case, and with its suffix */
  GBytes *contents;
  gboolean has_team_color;
} MusterTexture;

typedef struct {
  GPtrArray *textures;
  MusterTexture **of_materials; /* one of those for each material, or NULL */
  gboolean *is_all_team;        /* likewise: its own color does not count */
} MusterTextureSet;

typedef struct {
  MusterTeamChoice team;
  gboolean needs_png;           /* as GAE 0.3.2 does, which reads no JPEG */
  gboolean needs_powers_of_two; /* as GAE master does */
  const char *const *hidden;    /* nullable: the names of the parts that need no texture */
} MusterTextureOptions;

MusterTextureSet *muster_texture_set_new (const MusterSourceModel *model,
                                          MusterTextureOptions options, GError **error);
/* Makes a set without textures, for a model of which only the shape is wanted. */
MusterTextureSet *muster_texture_set_new_empty (const MusterRig *rig);
void muster_texture_set_free (MusterTextureSet *self);

/* Checks whether a file called @name is free to take @contents, or has them already. */
typedef gboolean (*MusterCanHoldFunc) (const char *name, GBytes *contents, gpointer data);

/* Gives a number to each texture whose name is taken. Call it before the models are baked. Without
 * @can_hold, only the set's own names are taken. */
void muster_texture_set_avoid (MusterTextureSet *self, MusterCanHoldFunc can_hold, gpointer data);

/* Returns: (transfer full): @name as the engines allow it for a file: in lower case, without
 * spaces, and short. It is never empty. */
char *muster_make_asset_name (const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterTextureSet, muster_texture_set_free)

G_END_DECLS
