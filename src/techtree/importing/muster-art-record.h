/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-file-view.h"

G_BEGIN_DECLS

/* A unit's art record says how each of its imported models was made, so that it can be made again
 * when its source changes. It is the key file MUSTER_ART_RECORD in the unit's folder, which
 * docs/files.md describes. */

#define MUSTER_ART_RECORD "muster-art.ini"

/* What all clips of one source share. */
typedef struct {
  double height, turn;
  GStrv hidden; /* nullable: the names of parts */
  char *team;   /* nullable: as muster_team_choice_parse() reads it */
} MusterModelLook;

MusterModelLook muster_model_look_copy (const MusterModelLook *self);
void muster_model_look_clear (MusterModelLook *self);

/* How one model was made. */
typedef struct {
  char *model;    /* its path from the unit's folder */
  GStrv sources;  /* absolute: the model that it was baked from, and then the files of that */
  char *checksum; /* of those */
  MusterModelLook look;
  char *clip; /* its name, or its number if it has none; NULL for the rest pose */
  guint n_frames;
  gboolean is_once;
  int anim_speed; /* that the clip's length came to */
  GStrv made;     /* the checksums of the model and its textures, as they were written */
} MusterModelOrigin;

void muster_model_origin_free (MusterModelOrigin *self);

/* Reads the record of the unit in @folder. A unit without one has no origins. Any thread may call
 * this while nobody edits. Returns: (transfer full): of MusterModelOrigin. */
GPtrArray *muster_art_record_read (const MusterFileView *view, const char *folder, GError **error);
/* The comments and the unknown keys of the record at @previous (nullable) are kept. A source within
 * @tree_folder is written as seen from @folder, so that it moves with the tree. Returns: (transfer
 * full) (nullable) */
GBytes *muster_art_record_write (const GPtrArray *origins, const char *previous, const char *folder,
                                 const char *tree_folder, GError **error);

/* Checks whether the source is still there and has changed. This reads it, so call it in a thread.
 */
gboolean muster_model_origin_is_stale (const MusterModelOrigin *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterModelLook, muster_model_look_clear)

G_END_DECLS
