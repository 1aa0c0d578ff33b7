/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-image.h"
#include "muster-rig.h"

G_BEGIN_DECLS

/* A MusterSourceModel is a modder's own model with its textures, ready to be baked. It never
 * changes once it is loaded, so any thread may use it. */

typedef struct {
  char *name;        /* the file name that it has, or would have, without folder and suffix */
  GBytes *contents;  /* of its file */
  GdkPixbuf *pixels; /* RGBA; NULL for an opaque PNG that is only to be copied */
} MusterSourceImage;

typedef struct {
  char *path;
  MusterRig *rig;
  GPtrArray *images;            /* of MusterSourceImage */
  MusterSourceImage **textures; /* for each material: one of those, or NULL */
  GPtrArray *files;             /* the paths of all that it was read from, its own first */
  char *checksum;        /* of those, as they were read; NULL if it is only to be converted */
  char *texture_problem; /* nullable: which textures are missing or damaged */
} MusterSourceModel;

/* A missing texture is no error here. @cancellable is nullable. */
MusterSourceModel *muster_source_model_load (const char *path, GCancellable *cancellable,
                                             GError **error);
/* Loads the model for a single conversion, and takes ownership of @rig, which was read from @path.
 * With @copies_textures, none of them may need a team color or another size. */
MusterSourceModel *muster_source_model_new_to_convert (const char *path, MusterRig *rig,
                                                       gboolean copies_textures);
MusterSourceModel *muster_source_model_ref (MusterSourceModel *self);
void muster_source_model_unref (MusterSourceModel *self);

/* Returns: (transfer full): the clip's name as valid text, or a stand-in with its number. */
char *muster_source_model_dup_clip_label (const MusterSourceModel *self, guint clip);
/* Returns: (transfer full) (nullable): what is wrong with how @clip will be baked. */
char *muster_source_model_dup_clip_warning (const MusterSourceModel *self, guint clip);

/* Returns: (transfer full) (nullable): the checksum of @paths, or NULL if the first cannot be read.
 */
char *muster_compute_files_checksum (const char *const *paths);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterSourceModel, muster_source_model_unref)

G_END_DECLS
