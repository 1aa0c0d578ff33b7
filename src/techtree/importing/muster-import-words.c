/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-import-words.h"

#include <glib/gi18n.h>

static guint64
measure_all (const MusterModelImport *self)
{
  const GArray *uses = muster_model_import_get_uses (self);
  const GPtrArray *textures = muster_model_import_get_textures (self)->textures;
  guint64 size = 0;

  for (guint i = 0; i < uses->len; i++)
    size += g_bytes_get_size (g_array_index (uses, MusterClipUse, i).baked);
  for (guint i = 0; i < textures->len; i++)
    size += g_bytes_get_size (((const MusterTexture *) textures->pdata[i])->contents);
  return size;
}

/* @line is nullable. */
static void
add_line_once (GString *text, const char *line)
{
  if (line != NULL && strstr (text->str, line) == NULL)
    g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", line);
}

char *
muster_model_import_dup_figures (const MusterModelImport *self, guint position)
{
  const MusterSourceModel *source = muster_model_import_get_source (self);
  const MusterClipUse *use =
    &g_array_index (muster_model_import_get_uses (self), MusterClipUse, position);
  g_autofree char *own = g_format_size (g_bytes_get_size (use->baked));
  g_autofree char *all = g_format_size (measure_all (self));

  if (use->take.clip == MUSTER_RIG_NONE)
    return g_strdup_printf (_ ("Model file: %s · All files: %s"), own, all);
  return g_strdup_printf (
    use->type == MUSTER_SKILL_ATTACK
      ? _ ("Length: %.2f s, the new time between hits · Model file: %s · All files: %s")
      : _ ("Length: %.2f s · Model file: %s · All files: %s"),
    muster_rig_get_clip (source->rig, use->take.clip)->duration, own, all);
}

char *
muster_model_import_dup_warning (const MusterModelImport *self)
{
  const MusterSourceModel *source = muster_model_import_get_source (self);
  const GArray *uses = muster_model_import_get_uses (self);
  g_autoptr (GString) text = g_string_new (source->texture_problem);

  for (guint i = 0; i < uses->len; i++) {
    const MusterClipUse *use = &g_array_index (uses, MusterClipUse, i);
    g_autofree char *warning = muster_source_model_dup_clip_warning (source, use->take.clip);

    add_line_once (text, use->refusal != NULL ? use->refusal->message : warning);
  }
  return text->len > 0 ? g_utf8_make_valid (text->str, -1) : NULL;
}
