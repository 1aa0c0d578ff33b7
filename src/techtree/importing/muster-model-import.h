/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-art-folder.h"
#include "muster-art-record.h"
#include "muster-bake.h"
#include "muster-tree-item.h"

G_BEGIN_DECLS

/* A MusterModelImport turns clips of one source model into the models of skills. It is set up, then
 * baked in a thread, and then applied to a tree as one undo step of unsaved work. */
typedef struct _MusterModelImport MusterModelImport;

/* One clip, and what it is for. */
typedef struct {
  MusterTake take;
  MusterSkillType type; /* for a new unit: the skill that gets it */
  char *model;          /* when importing again: the model that it replaces */
  int old_anim_speed;   /* likewise: what the clip's length came to */
  GError *refusal;      /* likewise, and nullable: why that model is left as it is */
  GBytes *baked;        /* NULL until it is baked */
} MusterClipUse;

MusterModelImport *muster_model_import_new (MusterSourceModel *source, MusterEngine engine,
                                            const MusterModelLook *look);
/* Sets an import up that makes @origins again, which are of one source and look. Fails if @source
 * has lost one of their clips. */
MusterModelImport *muster_model_import_new_again (MusterSourceModel *source, MusterEngine engine,
                                                  const GPtrArray *origins, GError **error);
void muster_model_import_free (MusterModelImport *self);

/* Adds @clip for a skill of @type. A death is sampled to its end, and so is any clip with @is_once.
 * With @n_frames of 0, the number suits the clip. */
void muster_model_import_add (MusterModelImport *self, MusterSkillType type, guint clip,
                              guint n_frames, gboolean is_once);

/* Any thread may call this. @n_done (nullable) counts the baked clips, atomically. */
gboolean muster_model_import_bake (MusterModelImport *self, int *n_done, GCancellable *cancellable,
                                   GError **error);
const MusterSourceModel *muster_model_import_get_source (const MusterModelImport *self);
/* These two return (transfer none). The first is of MusterClipUse, and the second NULL until baked.
 */
const GArray *muster_model_import_get_uses (const MusterModelImport *self);
const MusterTextureSet *muster_model_import_get_textures (const MusterModelImport *self);

/* Each of these two is one undo step, changes nothing if it fails, and may be called once. */

/* Gives @skill, a MusterSkill, the first clip as its only model, with the anim-speed of its length.
 */
gboolean muster_model_import_give_to_skill (MusterModelImport *self, MusterElement *skill,
                                            GError **error);
/* Makes @item a new unit with a skill for each clip. It needs one for the stop skill, which the
 * skills without a clip share. @icon (nullable) is any image. */
gboolean muster_model_import_make_unit (MusterModelImport *self, MusterTreeItem item,
                                        GdkPixbuf *icon, GError **error);

/* Lets @folder replace the models that are made again. One that has been changed since Muster wrote
 * it gets a refusal instead. Returns FALSE if they all do. */
gboolean muster_model_import_release (MusterModelImport *self, MusterArtFolder *folder);
/* Replaces the released models. If a clip's length has changed, its skills get the anim-speed for
 * that. It works within the caller's undo step, which must be aborted if it fails. */
gboolean muster_model_import_replace (MusterModelImport *self, MusterArtFolder *folder,
                                      MusterUnit *unit, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterModelImport, muster_model_import_free)

G_END_DECLS
