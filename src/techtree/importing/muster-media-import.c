/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-media-import.h"

#include <glib/gi18n.h>

#include "muster-asset-verdict.h"
#include "muster-error.h"
#include "muster-image-writer.h"
#include "muster-import.h"
#include "muster-sound.h"

struct _MusterMediaImport {
  MusterTreeFile *file;
  GPtrArray *elements;
  char *key, *source;
  MusterRole role;
  MusterMediaKind kind;
  MusterEngine engine;
  GBytes *converted; /* NULL if the source is fine as it is */
};

MusterMediaImport *
muster_media_import_new (MusterTreeFile *file, const GPtrArray *nodes, const MusterField *field,
                         const char *key, const char *source)
{
  MusterMediaImport *self = g_new (MusterMediaImport, 1);

  *self = (MusterMediaImport){ .file = g_object_ref (file),
                               .elements = g_ptr_array_new_with_free_func (g_object_unref),
                               .key = g_strdup (key),
                               .source = g_strdup (source),
                               .role = field->role,
                               .kind = muster_media_get_kind (
                                 field, nodes->len > 0 ? nodes->pdata[0] : NULL, key),
                               .engine = muster_tree_file_get_asset_base (file).engine };
  for (guint i = 0; i < nodes->len; i++)
    g_ptr_array_add (self->elements,
                     muster_model_get_element (MUSTER_MODEL (file), nodes->pdata[i]));
  return self;
}

void
muster_media_import_free (MusterMediaImport *self)
{
  g_ptr_array_unref (self->elements);
  g_object_unref (self->file);
  g_free (self->key);
  g_free (self->source);
  g_clear_pointer (&self->converted, g_bytes_unref);
  g_free (self);
}

/* A copy's name is in lower case, so that is the name by which the engine picks its reader. */
static gboolean
is_loaded (const MusterMediaImport *self)
{
  g_autofree char *name = muster_import_dup_allowed_name (self->source);
  const MusterVerdict verdict = self->role == MUSTER_ROLE_SOUND
                                  ? muster_judge_sound (NULL, self->source, name)
                                  : muster_judge_image (self->engine, NULL, self->source, name);

  g_free (verdict.reason);
  return verdict.kind == MUSTER_VERDICT_LOADS;
}

/* A verdict knows only the header, so this decodes the rest. A file that fails here goes on to the
 * conversion, which names the cause. */
static gboolean
is_fine (const MusterMediaImport *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MusterSound) sound = NULL;
  g_autoptr (GdkPixbuf) image = NULL;

  if (!is_loaded (self))
    return FALSE;
  if (self->role == MUSTER_ROLE_SOUND) {
    sound = muster_sound_load (self->source, &error);
    return sound != NULL || g_error_matches (error, MUSTER_ERROR, MUSTER_ERROR_LIMIT);
  }
  image = muster_image_load_source (self->source, NULL);
  return image != NULL && (self->kind != MUSTER_MEDIA_ICON ||
                           (gdk_pixbuf_get_width (image) == gdk_pixbuf_get_height (image) &&
                            gdk_pixbuf_get_width (image) <= MUSTER_ICON_SIDE));
}

gboolean
muster_media_import_prepare (MusterMediaImport *self, GCancellable *cancellable, GError **error)
{
  if (is_fine (self))
    return TRUE;
  self->converted =
    muster_media_convert (self->kind, self->engine, self->source, cancellable, error);
  return self->converted != NULL;
}

/* Returns: (transfer full) (nullable): the value by which @file names its new file. */
static char *
add_file (MusterTreeFile *file, MusterMediaKind kind, const char *like, GBytes *contents,
          GError **error)
{
  g_autofree char *folder = g_build_filename (muster_tree_file_get_asset_base (file).folder,
                                              muster_media_get_folder (kind), NULL);
  g_autofree char *name =
    muster_tree_file_can_take_assets (file, error)
      ? muster_media_store (muster_tree_get_workspace (muster_tree_of (file)), folder, like,
                            muster_media_get_suffix (kind), contents, error)
      : NULL;

  return name != NULL ? g_build_filename (muster_media_get_folder (kind), name, NULL) : NULL;
}

gboolean
muster_media_import_finish (MusterMediaImport *self, GError **error)
{
  MusterTree *tree = muster_tree_of (self->file);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  g_autofree char *value = NULL;
  MusterAssignment assignment = { .key = self->key, .operation = MUSTER_OPERATION_SET };

  for (guint i = 0; i < self->elements->len; i++) {
    const MusterNode *node = muster_element_get_node (self->elements->pdata[i]);

    if (node != NULL)
      g_ptr_array_add (nodes, (gpointer) node);
  }
  if (nodes->len == 0 || tree == NULL ||
      muster_tree_find_file (tree, muster_tree_file_get_path (self->file)) != self->file)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("What it was chosen for has been deleted"));
  muster_history_begin (muster_tree_get_history (tree), NULL);
  value = self->converted != NULL
            ? add_file (self->file, self->kind, self->source, self->converted, error)
            : muster_tree_file_take_asset (self->file, self->role, self->source, error);
  assignment.operand = value;
  return muster_tree_finish_step (
    tree,
    value != NULL && muster_model_assign (MUSTER_MODEL (self->file), nodes, &assignment, error));
}

gboolean
muster_unit_take_icon (MusterUnit *unit, GdkPixbuf *picture, GError **error)
{
  MusterTree *tree = muster_tree_of (unit);
  const MusterNode *parameters = muster_unit_get_section (unit, "parameters");
  g_autoptr (GdkPixbuf) icon = muster_image_make_icon (picture);
  g_autoptr (GBytes) contents = muster_image_encode (icon, "png", error);
  g_autofree char *like = g_strconcat (muster_unit_get_name (unit), ".png", NULL);
  g_autofree char *value = NULL;

  if (contents == NULL)
    return FALSE;
  if (parameters == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("The unit’s parameters cannot be read. Mend its file first"));
  muster_history_begin (muster_tree_get_history (tree), NULL);
  value = add_file (MUSTER_TREE_FILE (unit), MUSTER_MEDIA_ICON, like, contents, error);
  return muster_tree_finish_step (
    tree,
    value != NULL && muster_model_set (MUSTER_MODEL (unit), parameters, "image", value, error));
}
