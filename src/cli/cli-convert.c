/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli-save.h"

#include <glib/gi18n.h>
#include <sys/stat.h>

#include "muster-bake.h"
#include "muster-image-writer.h"
#include "muster-rig-reader.h"
#include "muster-sound-writer.h"

#define NOT_GIVEN G_MININT

typedef struct {
  Cli *cli;
  CliChanges changes;
  const char *source;
  char *out, *folder; /* absolute, with links resolved */
  MusterTransaction *transaction;
  JsonObject *result;

  gboolean lists, is_once, is_held, is_icon;
  char *clip, *height, *turn, *team;
  GStrv hidden;
  int n_frames;
} Conversion;

static void
conversion_clear (Conversion *self)
{
  cli_changes_clear (&self->changes);
  g_free (self->out);
  g_free (self->folder);
  muster_transaction_free (self->transaction);
  json_object_unref (self->result);
  g_free (self->clip);
  g_free (self->height);
  g_free (self->turn);
  g_free (self->team);
  g_strfreev (self->hidden);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Conversion, conversion_clear)

/* A source that cannot be opened is a misuse, and one that cannot be converted a refusal. */
static CliStatus
fail_with (const Conversion *self, const GError *error)
{
  return cli_fail (self->cli, error->domain == G_IO_ERROR ? CLI_MISUSED : CLI_FAILED, "%s: %s",
                   self->source, error->message);
}

static void
add_file (Conversion *self, const char *path, GBytes *contents)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *given = g_path_get_dirname (self->cli->arguments[1]);
  g_autofree char *shown = g_str_equal (path, self->out) ? g_strdup (self->cli->arguments[1])
                                                         : g_build_filename (given, name, NULL);

  if (muster_file_has_contents (path, contents))
    return;
  muster_transaction_write (self->transaction, path, contents);
  cli_json_append_text (json_object_get_array_member (self->result, "changed"), shown);
  if (self->changes.dry_run && !self->cli->json)
    cli_print_line (_ ("# write %s, %zu bytes"), shown, g_bytes_get_size (contents));
}

static gboolean
can_hold (const char *name, GBytes *contents, gpointer data)
{
  g_autofree char *path = g_build_filename (((Conversion *) data)->folder, name, NULL);
  struct stat status;

  return lstat (path, &status) != 0 || muster_file_has_contents (path, contents);
}

static void
list_model (const Conversion *self, const MusterSourceModel *model)
{
  const MusterRig *rig = model->rig;
  JsonArray *clips = cli_json_add_array (self->result, "clips"),
            *parts = cli_json_add_array (self->result, "parts");
  guint n_triangles = 0;

  for (guint i = 0; i < muster_rig_count (rig, MUSTER_RIG_CLIPS); i++) {
    const MusterRigClip *clip = muster_rig_get_clip (rig, i);
    JsonObject *object = cli_json_append_object (clips);

    cli_json_add_count (object, "index", i);
    cli_json_add_text (object, "name", muster_rig_get_text (rig, clip->name));
    json_object_set_double_member (object, "duration", clip->duration);
    cli_json_add_count (object, "anim_speed", muster_clip_get_anim_speed (rig, i));
    json_object_set_boolean_member (object, "approximate", clip->has_lost_spline);
    if (!self->cli->json)
      cli_print_line (_ ("Clip %u: “%s”, %.2f s"), i, muster_rig_get_text (rig, clip->name),
                      clip->duration);
  }
  for (guint i = 0; i < muster_rig_count (rig, MUSTER_RIG_PARTS); i++) {
    const MusterRigPart *part = muster_rig_get_part (rig, i);
    const char *material =
      muster_rig_get_text (rig, muster_rig_get_material (rig, part->material)->name);
    JsonObject *object = cli_json_append_object (parts);

    cli_json_add_text (object, "name", muster_rig_get_text (rig, part->name));
    cli_json_add_text (object, "material", material);
    cli_json_add_count (object, "triangles", part->corners.count / 3);
    n_triangles += part->corners.count / 3;
    if (!self->cli->json)
      cli_print_line (_ ("Part “%s”: %u triangles of “%s”"), muster_rig_get_text (rig, part->name),
                      part->corners.count / 3, material);
  }
  cli_json_add_count (self->result, "triangles", n_triangles);
  if (model->texture_problem != NULL)
    cli_warn (model->texture_problem);
}

/* Without --clip, the first clip is taken. */
static CliStatus
choose_take (const Conversion *self, const MusterRig *rig, MusterTake *take)
{
  const guint count = muster_rig_count (rig, MUSTER_RIG_CLIPS);

  if (self->n_frames != NOT_GIVEN &&
      (self->n_frames < 1 || self->n_frames > MUSTER_MAX_BAKED_FRAMES))
    return cli_fail (self->cli, CLI_MISUSED, _ ("--frames must be from 1 to %d"),
                     MUSTER_MAX_BAKED_FRAMES);
  *take = (MusterTake){ .clip = count > 0 ? 0 : MUSTER_RIG_NONE,
                        .n_frames = (guint) MAX (self->n_frames, 0),
                        .is_once = self->is_once,
                        .is_held = self->is_held || self->height != NULL || self->turn != NULL };
  if (self->clip == NULL)
    return CLI_DONE;
  take->clip = muster_rig_find_clip (rig, self->clip);
  return take->clip != MUSTER_RIG_NONE
           ? CLI_DONE
           : cli_fail (self->cli, CLI_MISUSED, _ ("%s has no clip “%s”. --list shows its clips"),
                       self->source, self->clip);
}

static CliStatus
choose_fit (const Conversion *self, const MusterRig *rig, MusterFit *fit)
{
  *fit = (MusterFit){ .hidden = (const char *const *) self->hidden };
  if (self->height != NULL && (!cli_parse_amount (self->height, &fit->height) || fit->height == 0 ||
                               fit->height > MUSTER_MAX_BAKED_HEIGHT))
    return cli_fail (self->cli, CLI_MISUSED,
                     _ ("--height needs a number of cells above 0 and up to %d"),
                     MUSTER_MAX_BAKED_HEIGHT);
  if (self->turn != NULL && !cli_parse_amount (self->turn + (self->turn[0] == '-'), &fit->turn))
    return cli_fail (self->cli, CLI_MISUSED, _ ("--turn needs a number of degrees, such as 90"));
  fit->turn = fmod (self->turn != NULL && self->turn[0] == '-' ? -fit->turn : fit->turn, 360);
  for (char **name = self->hidden; name != NULL && *name != NULL; name++) {
    if (muster_rig_find_part (rig, *name) == MUSTER_RIG_NONE)
      return cli_fail (self->cli, CLI_MISUSED, _ ("%s has no part “%s”. --list shows its parts"),
                       self->source, *name);
  }
  return CLI_DONE;
}

static CliStatus
bake (Conversion *self, const MusterSourceModel *model, MusterFit fit, MusterTake take)
{
  MusterTextureOptions options = { .needs_png = self->cli->engine == MUSTER_ENGINE_GAE_0_3_2,
                                   .needs_powers_of_two = self->cli->engine == MUSTER_ENGINE_GAE,
                                   .hidden = fit.hidden };
  g_autofree char *warning = muster_source_model_dup_clip_warning (model, take.clip);
  g_autoptr (GError) error = NULL;
  g_autoptr (MusterTextureSet) textures = NULL;
  g_autoptr (GBytes) baked = NULL;

  if (!muster_team_choice_parse (model->rig, self->team, &options.team))
    return cli_fail (self->cli, CLI_MISUSED,
                     _ ("--team needs one of the model’s materials, or a color such as #c03020"));
  if (model->texture_problem != NULL)
    return cli_fail (self->cli, CLI_FAILED, "%s: %s", self->source, model->texture_problem);
  textures = muster_texture_set_new (model, options, &error);
  if (textures != NULL) {
    muster_texture_set_avoid (textures, can_hold, self);
    baked = muster_bake (model->rig, textures, fit, take, NULL, &error);
  }
  if (baked == NULL)
    return fail_with (self, error);
  add_file (self, self->out, baked);
  for (guint i = 0; i < textures->textures->len; i++) {
    const MusterTexture *texture = g_ptr_array_index (textures->textures, i);
    g_autofree char *path = g_build_filename (self->folder, texture->name, NULL);

    add_file (self, path, texture->contents);
  }
  cli_json_add_count (self->result, "frames", muster_take_count_frames (model->rig, take));
  cli_json_add_count (self->result, "anim_speed",
                      muster_clip_get_anim_speed (model->rig, take.clip));
  cli_json_add_count (self->result, "bytes", (gint64) g_bytes_get_size (baked));
  cli_json_add_text (self->result, "warning", warning);
  if (warning != NULL)
    cli_warn (warning);
  return CLI_DONE;
}

static CliStatus
convert_model (Conversion *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = g_canonicalize_filename (self->source, NULL);
  MusterRig *rig = muster_rig_read_in_fork (path, &error);
  g_autoptr (MusterSourceModel) model = NULL;
  MusterTake take = { 0 };
  MusterFit fit;

  if (rig == NULL)
    return fail_with (self, error);
  model = muster_source_model_new_to_convert (
    path, rig, self->team == NULL && self->cli->engine != MUSTER_ENGINE_GAE);
  if (self->lists) {
    list_model (self, model);
    return CLI_DONE;
  }
  if (choose_take (self, model->rig, &take) != CLI_DONE ||
      choose_fit (self, model->rig, &fit) != CLI_DONE)
    return CLI_MISUSED;
  return bake (self, model, fit, take);
}

static GBytes *
convert_image (const Conversion *self, const char *suffix, GError **error)
{
  g_autoptr (GdkPixbuf) image = muster_image_load_source (self->source, error);
  g_autoptr (GdkPixbuf) fitted = NULL;

  if (image == NULL)
    return NULL;
  if (self->is_icon)
    fitted = muster_image_make_icon (image);
  else if (self->cli->engine == MUSTER_ENGINE_GAE)
    fitted = muster_image_fit_powers_of_two (image);
  return muster_image_encode (fitted != NULL ? fitted : image, suffix, error);
}

static CliStatus
convert (Conversion *self)
{
  const char *suffix = strrchr (self->cli->arguments[1], '.') != NULL
                         ? strrchr (self->cli->arguments[1], '.') + 1
                         : "";
  const gboolean is_model = g_str_equal (suffix, "g3d"),
                 is_image = muster_image_can_encode (suffix);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) contents = NULL;

  if (!is_model && !is_image && !g_str_equal (suffix, "wav") && !g_str_equal (suffix, "ogg"))
    return cli_fail (self->cli, CLI_MISUSED,
                     _ ("OUT must end in g3d, wav, ogg, png, bmp, tga or jpg, in lower case"));
  if (cli_is_same_file (self->source, self->out))
    return cli_fail (self->cli, CLI_FAILED, _ ("OUT is the source itself, which is never changed"));
  if ((self->is_icon && !is_image) ||
      (!is_model &&
       (self->clip != NULL || self->height != NULL || self->turn != NULL || self->team != NULL ||
        self->hidden != NULL || self->n_frames != NOT_GIVEN || self->is_once || self->is_held)))
    return cli_fail (self->cli, CLI_MISUSED,
                     _ ("An option was given that is not for a file that ends in %s"), suffix);
  if (self->cli->engine == MUSTER_ENGINE_GAE_0_3_2 && g_str_has_prefix (suffix, "jp"))
    return cli_fail (self->cli, CLI_FAILED, _ ("GAE 0.3.2 reads no JPEG. Export it as a PNG"));
  muster_transaction_add_parents (self->transaction, self->out);
  cli_json_add_array (self->result, "changed");
  if (is_model)
    return convert_model (self);
  contents = is_image ? convert_image (self, suffix, &error)
                      : muster_sound_convert (self->source, suffix, NULL, &error);
  if (contents == NULL)
    return fail_with (self, error);
  add_file (self, self->out, contents);
  return CLI_DONE;
}

CliStatus
cli_convert (Cli *cli, GOptionContext *context, GStrv *argv)
{
  g_auto (Conversion) self = { .cli = cli,
                               .changes = cli_changes_new (cli),
                               .transaction = muster_transaction_new (),
                               .result = json_object_new (),
                               .n_frames = NOT_GIVEN };
  const GOptionEntry entries[] = {
    { "list", 0, 0, G_OPTION_ARG_NONE, &self.lists, N_ ("List the model’s clips and parts") },
    { "clip", 0, 0, G_OPTION_ARG_STRING, &self.clip, N_ ("The clip to bake, in place of the first"),
      "NAME_OR_INDEX" },
    { "frames", 0, 0, G_OPTION_ARG_INT, &self.n_frames, N_ ("How many frames to sample"), "N" },
    { "once", 0, 0, G_OPTION_ARG_NONE, &self.is_once,
      N_ ("Sample the clip to its end, as for a death") },
    { "height", 0, 0, G_OPTION_ARG_STRING, &self.height,
      N_ ("Scale it to this height, and stand it on the origin"), "CELLS" },
    { "turn", 0, 0, G_OPTION_ARG_STRING, &self.turn, N_ ("Turn it to its left"), "DEGREES" },
    { "in-place", 0, 0, G_OPTION_ARG_NONE, &self.is_held,
      N_ ("Hold a walk that travels in place, as --height and --turn do") },
    { "hide", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self.hidden,
      N_ ("Leave this part out; repeat it for several"), "PART" },
    { "team", 0, 0, G_OPTION_ARG_STRING, &self.team,
      N_ ("The material or the color that takes the team’s"), "MATERIAL_OR_#RRGGBB" },
    { "icon", 0, 0, G_OPTION_ARG_NONE, &self.is_icon, N_ ("Cut and scale an image to an icon") },
    { 0 },
  };
  CliStatus status;

  if (!cli_changes_parse (&self.changes, context, entries, argv, 1, 2))
    return CLI_MISUSED;
  if (self.lists == (cli->arguments[1] != NULL))
    return cli_fail (cli, CLI_MISUSED, _ ("Give either OUT or --list"));
  self.source = cli->arguments[0];
  if (self.lists) {
    status = convert_model (&self);
  } else {
    self.out = muster_file_resolve (cli->arguments[1]);
    self.folder = g_path_get_dirname (self.out);
    status = convert (&self);
    if (status == CLI_DONE)
      status = cli_changes_commit (&self.changes, self.transaction, self.out);
  }
  if (status == CLI_DONE && cli->json)
    cli_json_print (self.result);
  return status;
}
