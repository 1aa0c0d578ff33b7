/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-model-import.h"

#include <math.h>

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-image-writer.h"
#include "muster-item-actions.h"
#include "muster-skill-timing.h"
#include "muster-stride.h"
#include "muster-unit-edit.h"

/* A unit of size 1 is up to about this many cells long, with its arms or its tail. */
#define CELLS_PER_SIZE 2.0
/* A walk is fitted to its stride only within these speeds, which are those that a game can use. */
#define MIN_FITTED_SPEED 50
#define MAX_FITTED_SPEED 1000

struct _MusterModelImport {
  MusterSourceModel *source;
  MusterEngine engine;
  MusterModelLook look;
  GArray *uses;
  MusterTextureSet *textures; /* NULL until it is baked */
};

typedef struct {
  MusterModelImport *import;
  MusterTreeItem item;
  GdkPixbuf *icon; /* nullable */
} NewUnit;

static void
use_clear (gpointer data)
{
  MusterClipUse *self = data;

  g_free (self->model);
  g_clear_error (&self->refusal);
  g_clear_pointer (&self->baked, g_bytes_unref);
}

static MusterClipUse *
use_at (const MusterModelImport *self, guint position)
{
  return &g_array_index (self->uses, MusterClipUse, position);
}

static GStrv
list_sources (const MusterModelImport *self)
{
  GStrv paths = g_new0 (char *, self->source->files->len + 1);

  for (guint i = 0; i < self->source->files->len; i++)
    paths[i] = g_strdup (self->source->files->pdata[i]);
  return paths;
}

/* Returns: (transfer full) (nullable): what finds the clip again, even after others were added. */
static char *
dup_clip_key (const MusterRig *rig, guint clip)
{
  const char *name = clip != MUSTER_RIG_NONE
                       ? muster_rig_get_text (rig, muster_rig_get_clip (rig, clip)->name)
                       : NULL;

  if (name == NULL || (name[0] != '\0' && g_utf8_validate (name, -1, NULL) &&
                       muster_rig_find_clip (rig, name) == clip))
    return g_strdup (name);
  return g_strdup_printf ("%u", clip);
}

/* Returns: (transfer none) (nullable): the model's path from the unit's folder. */
static const char *
add_model (const MusterModelImport *self, MusterArtFolder *folder, const MusterClipUse *use,
           GError **error)
{
  MusterModelOrigin *origin = g_new (MusterModelOrigin, 1);
  g_autofree char *name = g_path_get_basename (self->source->path);
  g_autofree char *wanted = NULL;
  g_autofree char *stem = NULL;

  *origin = (MusterModelOrigin){ .model = g_strdup (use->model),
                                 .sources = list_sources (self),
                                 .checksum = g_strdup (self->source->checksum),
                                 .look = muster_model_look_copy (&self->look),
                                 .clip = dup_clip_key (self->source->rig, use->take.clip),
                                 .n_frames = use->take.n_frames,
                                 .is_once = use->take.is_once,
                                 .anim_speed =
                                   muster_clip_get_anim_speed (self->source->rig, use->take.clip) };
  *strrchr (name, '.') = '\0';
  wanted = g_strjoin ("_", name,
                      origin->clip != NULL && strrchr (origin->clip, '|') != NULL
                        ? strrchr (origin->clip, '|') + 1
                        : origin->clip,
                      NULL);
  stem = muster_make_asset_name (wanted);
  return muster_art_folder_add_model (folder, stem, use->baked, origin, error);
}

static gboolean
set_number (MusterUnit *unit, const MusterNode *node, const char *key, int number, GError **error)
{
  g_autofree char *text = g_strdup_printf ("%d", number);

  return muster_model_set (MUSTER_MODEL (unit), node, key, text, error);
}

static gboolean
set_anim_speed (const MusterModelImport *self, MusterElement *skill, const MusterClipUse *use,
                GError **error)
{
  const int speed = muster_clip_get_anim_speed (self->source->rig, use->take.clip);

  return speed == 0 || set_number (MUSTER_UNIT (muster_element_get_model (skill)),
                                   muster_element_get_node (skill), "anim-speed", speed, error);
}

/* MegaGlest picks among several models at random, so any others would mix old art with the new. */
static gboolean
give (const MusterModelImport *self, MusterArtFolder *folder, MusterElement *skill,
      const MusterClipUse *use, GError **error)
{
  MusterModel *unit = muster_element_get_model (skill);
  const char *model = add_model (self, folder, use, error);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (muster_model_get_document (unit));
  const MusterNode *first = muster_node_child (muster_element_get_node (skill), "animation");

  if (model == NULL)
    return FALSE;
  for (const MusterNode *other = first != NULL ? muster_node_next (first, "animation") : NULL;
       other != NULL; other = muster_node_next (other, "animation"))
    muster_edit_remove_element (edit, other);
  muster_document_apply (muster_model_get_document (unit), edit);
  return muster_model_set (unit, muster_element_get_node (skill), "animation", model, error) &&
         set_anim_speed (self, skill, use, error);
}

static gboolean
close_folder (MusterArtFolder *folder, MusterUnit *unit, GError **error)
{
  return muster_art_folder_close (folder, muster_tree_file_get_folder (MUSTER_TREE_FILE (unit)),
                                  muster_tree_get_folder (muster_tree_of (unit)), error);
}

/* Returns: (transfer none): the use for @type, or else the one for the stop skill. */
static const MusterClipUse *
find_use (const MusterModelImport *self, MusterSkillType type)
{
  for (guint i = 0; i < self->uses->len; i++) {
    if (use_at (self, i)->type == type)
      return use_at (self, i);
  }
  return type != MUSTER_SKILL_STOP ? find_use (self, MUSTER_SKILL_STOP) : use_at (self, 0);
}

static gboolean
set_measures (const MusterModelImport *self, MusterUnit *unit, GError **error)
{
  float min[3], max[3];
  double height, length;

  muster_rig_measure (self->source->rig, (const char *const *) self->look.hidden, min, max);
  height = self->look.height > 0 ? self->look.height : max[1] - min[1];
  length =
    sqrt ((double) (max[0] - min[0]) * (max[2] - min[2])) * height / MAX (max[1] - min[1], 1e-9);
  return set_number (unit, muster_unit_get_section (unit, "parameters"), "height",
                     (int) CLAMP (round (height), 1, MUSTER_MAX_BAKED_HEIGHT), error) &&
         set_number (unit, muster_unit_get_section (unit, "parameters"), "size",
                     (int) CLAMP (ceil (length / CELLS_PER_SIZE), 1, 16), error);
}

/* Gives a move @skill the speed at which the feet do not slide. */
static gboolean
fit_speed (const MusterModelImport *self, MusterElement *skill, const MusterClipUse *use,
           GError **error)
{
  g_autoptr (MusterG3d) model = muster_g3d_parse (
    g_bytes_get_data (use->baked, NULL), g_bytes_get_size (use->baked), MUSTER_G3D_GAE, NULL);
  double stride = 0;
  const double speed =
    model != NULL && muster_g3d_measure_stride (model, &stride)
      ? round (stride * muster_clip_get_anim_speed (self->source->rig, use->take.clip))
      : 0;

  return speed < MIN_FITTED_SPEED || speed > MAX_FITTED_SPEED ||
         set_number (MUSTER_UNIT (muster_element_get_model (skill)),
                     muster_element_get_node (skill), "speed", (int) speed, error);
}

/* Gives an attack @skill its clip. That may change the time between its hits, so their strength
 * changes with it, and the unit is as strong with any clip. */
static gboolean
give_attack (const MusterModelImport *self, MusterArtFolder *folder, MusterElement *skill,
             const MusterClipUse *use, GError **error)
{
  MusterUnit *unit = MUSTER_UNIT (muster_element_get_model (skill));
  g_auto (MusterSkillTiming) before =
    muster_skill_timing_read (unit, muster_element_get_node (skill), MUSTER_AS_WRITTEN);
  g_auto (MusterSkillTiming) after = { 0 };
  double factor;

  if (!give (self, folder, skill, use, error))
    return FALSE;
  after = muster_skill_timing_read (unit, muster_element_get_node (skill), MUSTER_AS_WRITTEN);
  if (before.event_period <= 0 || after.event_period <= 0)
    return TRUE;
  factor = (double) after.event_period / (double) before.event_period;
  return set_number (unit, muster_element_get_node (skill), "attack-strenght",
                     (int) MAX (round (before.skill.strength * factor), 1), error) &&
         set_number (unit, muster_element_get_node (skill), "attack-var",
                     (int) round (before.skill.variance * factor), error);
}

static gboolean
replace_icon (MusterUnit *unit, GdkPixbuf *image, GError **error)
{
  g_autofree char *path = muster_tree_file_dup_icon (MUSTER_TREE_FILE (unit));
  g_autoptr (GdkPixbuf) icon = muster_image_make_icon (image);
  g_autoptr (GBytes) contents = muster_image_encode (icon, "png", error);

  return contents != NULL &&
         muster_workspace_write (muster_tree_get_workspace (muster_tree_of (unit)), path, contents,
                                 error);
}

/* The built-in unit is changed in memory only, and the new one copied from it. */
static gboolean
prepare_unit (MusterTreeFile *original, gpointer data, GError **error)
{
  const NewUnit *new_unit = data;
  MusterModelImport *self = new_unit->import;
  MusterUnit *unit = MUSTER_UNIT (original);
  g_autofree char *placeholders =
    g_build_filename (muster_tree_file_get_folder (original), "models", NULL);
  g_autofree char *destination = muster_tree_item_dup_folder (new_unit->item);
  g_autoptr (MusterArtFolder) folder = muster_art_folder_open (unit, error);
  g_autoptr (GListModel) skills = G_LIST_MODEL (muster_unit_list_skills (unit));

  if (folder == NULL ||
      !muster_workspace_delete (muster_tree_get_workspace (muster_tree_of (unit)), placeholders,
                                error) ||
      !muster_art_folder_add_textures (folder, self->textures, error) ||
      (find_use (self, MUSTER_SKILL_ATTACK)->type == MUSTER_SKILL_ATTACK &&
       !muster_unit_add_command (unit, MUSTER_COMMAND_ATTACK, error)))
    return FALSE;
  for (guint i = 0; i < g_list_model_get_n_items (skills); i++) {
    g_autoptr (MusterElement) skill = g_list_model_get_item (skills, i);
    const MusterClipUse *use =
      find_use (self, muster_skill_type_of (muster_element_get_node (skill), self->engine));

    if (!(use->type == MUSTER_SKILL_ATTACK ? give_attack : give) (self, folder, skill, use,
                                                                  error) ||
        (use->type == MUSTER_SKILL_MOVE && !fit_speed (self, skill, use, error)))
      return FALSE;
  }
  return set_measures (self, unit, error) &&
         (new_unit->icon == NULL || replace_icon (unit, new_unit->icon, error)) &&
         muster_art_folder_close (folder, destination, muster_tree_get_folder (new_unit->item.tree),
                                  error);
}

/* A speed that the user has tuned is kept, unless the clip's length has changed. */
static gboolean
retime_users (const MusterModelImport *self, MusterUnit *unit, const MusterClipUse *use,
              GError **error)
{
  g_autoptr (GListModel) skills = G_LIST_MODEL (muster_unit_list_skills (unit));

  for (guint i = 0;
       use->old_anim_speed != muster_clip_get_anim_speed (self->source->rig, use->take.clip) &&
       i < g_list_model_get_n_items (skills);
       i++) {
    g_autoptr (MusterElement) skill = g_list_model_get_item (skills, i);

    if (muster_node_has_value (muster_node_child (muster_element_get_node (skill), "animation"),
                               "path", use->model) &&
        !set_anim_speed (self, skill, use, error))
      return FALSE;
  }
  return TRUE;
}

MusterModelImport *
muster_model_import_new (MusterSourceModel *source, MusterEngine engine,
                         const MusterModelLook *look)
{
  MusterModelImport *self = g_new (MusterModelImport, 1);

  *self = (MusterModelImport){ .source = muster_source_model_ref (source),
                               .engine = engine,
                               .look = muster_model_look_copy (look),
                               .uses = g_array_new (FALSE, FALSE, sizeof (MusterClipUse)) };
  g_array_set_clear_func (self->uses, use_clear);
  return self;
}

MusterModelImport *
muster_model_import_new_again (MusterSourceModel *source, MusterEngine engine,
                               const GPtrArray *origins, GError **error)
{
  g_autoptr (MusterModelImport) self = muster_model_import_new (
    source, engine, &((const MusterModelOrigin *) origins->pdata[0])->look);

  for (guint i = 0; i < origins->len; i++) {
    const MusterModelOrigin *origin = g_ptr_array_index (origins, i);
    const guint clip =
      origin->clip != NULL ? muster_rig_find_clip (source->rig, origin->clip) : MUSTER_RIG_NONE;

    if (origin->clip != NULL && clip == MUSTER_RIG_NONE) {
      muster_fail (
        error, MUSTER_ERROR_REFUSED,
        _ ("It no longer has the clip “%s”. Import it on that clip’s skill, and choose another"),
        origin->clip);
      return NULL;
    }
    muster_model_import_add (self, MUSTER_SKILL_UNKNOWN, clip, origin->n_frames, origin->is_once);
    use_at (self, i)->model = g_strdup (origin->model);
    use_at (self, i)->old_anim_speed = origin->anim_speed;
  }
  return g_steal_pointer (&self);
}

void
muster_model_import_free (MusterModelImport *self)
{
  muster_source_model_unref (self->source);
  muster_model_look_clear (&self->look);
  g_array_unref (self->uses);
  g_clear_pointer (&self->textures, muster_texture_set_free);
  g_free (self);
}

void
muster_model_import_add (MusterModelImport *self, MusterSkillType type, guint clip, guint n_frames,
                         gboolean is_once)
{
  const MusterClipUse use = { .type = type,
                              .take = { .clip = clip,
                                        .n_frames = n_frames,
                                        .is_once = is_once || type == MUSTER_SKILL_DIE,
                                        .is_held = TRUE } };

  g_array_append_val (self->uses, use);
}

gboolean
muster_model_import_bake (MusterModelImport *self, int *n_done, GCancellable *cancellable,
                          GError **error)
{
  const MusterFit fit = { .height = self->look.height,
                          .turn = self->look.turn,
                          .hidden = (const char *const *) self->look.hidden };
  MusterTextureOptions options = { .needs_png = self->engine == MUSTER_ENGINE_GAE_0_3_2,
                                   .needs_powers_of_two = self->engine == MUSTER_ENGINE_GAE,
                                   .hidden = fit.hidden };

  g_return_val_if_fail (self->textures == NULL && self->uses->len > 0, FALSE);
  if (!muster_team_choice_parse (self->source->rig, self->look.team, &options.team))
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("It no longer has the material “%s”"),
                        self->look.team);
  self->textures = muster_texture_set_new (self->source, options, error);
  for (guint i = 0; self->textures != NULL && i < self->uses->len; i++) {
    use_at (self, i)->baked = muster_bake (self->source->rig, self->textures, fit,
                                           use_at (self, i)->take, cancellable, error);
    if (use_at (self, i)->baked == NULL)
      return FALSE;
    if (n_done != NULL)
      g_atomic_int_inc (n_done);
  }
  return self->textures != NULL;
}

const MusterSourceModel *
muster_model_import_get_source (const MusterModelImport *self)
{
  return self->source;
}

const GArray *
muster_model_import_get_uses (const MusterModelImport *self)
{
  return self->uses;
}

const MusterTextureSet *
muster_model_import_get_textures (const MusterModelImport *self)
{
  return self->textures;
}

gboolean
muster_model_import_give_to_skill (MusterModelImport *self, MusterElement *skill, GError **error)
{
  MusterUnit *unit = MUSTER_UNIT (muster_element_get_model (skill));
  g_autoptr (MusterArtFolder) folder = NULL;

  if (muster_element_get_node (skill) == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("The skill is gone, or its XML is not well-formed"));
  folder = muster_art_folder_open (unit, error);
  if (folder == NULL)
    return FALSE;
  muster_history_begin (muster_tree_get_history (muster_tree_of (unit)), NULL);
  return muster_tree_finish_step (muster_tree_of (unit),
                                  muster_art_folder_add_textures (folder, self->textures, error) &&
                                    give (self, folder, skill, use_at (self, 0), error) &&
                                    close_folder (folder, unit, error));
}

gboolean
muster_model_import_make_unit (MusterModelImport *self, MusterTreeItem item, GdkPixbuf *icon,
                               GError **error)
{
  return muster_tree_item_create_with (
    item, prepare_unit, &(NewUnit){ .import = self, .item = item, .icon = icon }, error);
}

gboolean
muster_model_import_release (MusterModelImport *self, MusterArtFolder *folder)
{
  gboolean has_any = FALSE;

  for (guint i = 0; i < self->uses->len; i++) {
    g_clear_error (&use_at (self, i)->refusal);
    has_any |=
      muster_art_folder_release (folder, use_at (self, i)->model, &use_at (self, i)->refusal);
  }
  return has_any;
}

gboolean
muster_model_import_replace (MusterModelImport *self, MusterArtFolder *folder, MusterUnit *unit,
                             GError **error)
{
  if (!muster_art_folder_add_textures (folder, self->textures, error))
    return FALSE;
  for (guint i = 0; i < self->uses->len; i++) {
    const MusterClipUse *use = use_at (self, i);

    if (use->refusal == NULL &&
        (add_model (self, folder, use, error) == NULL || !retime_users (self, unit, use, error)))
      return FALSE;
  }
  return close_folder (folder, unit, error);
}
