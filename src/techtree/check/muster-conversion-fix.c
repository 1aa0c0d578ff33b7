/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Offers to convert a sound, an image or a model's texture that the engine cannot use. The result
 * is always a new file, so the user's original stays for whatever else needs it. */

#include "muster-check-private.h"

#include "muster-file.h"
#include "muster-media.h"
#include "muster-text.h"

/* This leaves room for a number and a suffix in the 63 bytes that a G3D has for a name. */
#define LONGEST_TEXTURE_NAME 54

typedef struct {
  MusterWorkspace *workspace;
  MusterMediaKind kind;
  MusterEngine engine;
  char *source;     /* where the original can be read */
  char *folder;     /* where the result goes */
  char *prefix;     /* what the new path has before the file's name */
  GBytes *contents; /* NULL until it is prepared; atomic */

  /* The new path is written into either an attribute or a model. */
  MusterEdit *edit; /* the problem's, with one splice over the attribute's value */
  char quote;
  char *model, *texture;
  MusterG3dDialect dialect;
} Conversion;

static void
conversion_free (gpointer data)
{
  Conversion *self = data;

  g_object_unref (self->workspace);
  g_free (self->source);
  g_free (self->folder);
  g_free (self->prefix);
  g_clear_pointer (&self->contents, g_bytes_unref);
  g_free (self->model);
  g_free (self->texture);
  g_free (self);
}

/* The thread of a cancelled attempt may still be here when the next attempt begins. */
static gboolean
prepare (gpointer data, GCancellable *cancellable, GError **error)
{
  Conversion *self = data;
  GBytes *contents;

  if (g_atomic_pointer_get (&self->contents) != NULL)
    return TRUE;
  contents = muster_media_convert (self->kind, self->engine, self->source, cancellable, error);
  if (contents == NULL)
    return FALSE;
  if (!g_atomic_pointer_compare_and_exchange (&self->contents, NULL, contents))
    g_bytes_unref (contents);
  return TRUE;
}

/* Returns: (transfer full) (nullable): the path to write. It is known only now, as it depends on
 * whether a file that is there already has the same contents. */
static char *
store (Conversion *self)
{
  g_autofree char *name =
    prepare (self, NULL, NULL)
      ? muster_media_store (self->workspace, self->folder,
                            self->texture != NULL ? self->texture : self->source,
                            muster_media_get_suffix (self->kind), self->contents, NULL)
      : NULL;

  return name != NULL ? g_strconcat (self->prefix, name, NULL) : NULL;
}

static gboolean
run_for_attribute (gpointer data)
{
  Conversion *self = data;
  const MusterSplice old = g_array_index (self->edit->splices, MusterSplice, 0);
  g_autofree char *value = store (self);
  g_autofree char *escaped = NULL;

  if (value == NULL)
    return FALSE;
  escaped = muster_text_escape (value, self->quote, self->edit->charset);
  g_array_set_size (self->edit->splices, 0);
  muster_edit_splice (self->edit, old.offset, old.offset + old.length, escaped);
  return TRUE;
}

static gboolean
run_for_model (gpointer data)
{
  Conversion *self = data;
  g_autofree char *on_disk =
    muster_file_view_locate (muster_workspace_get_view (self->workspace), self->model);
  gsize size = 0;
  char *bytes = on_disk != NULL ? muster_file_read (on_disk, &size, NULL, NULL) : NULL;
  g_autoptr (GBytes) model = bytes != NULL ? g_bytes_new_take (bytes, size) : NULL;
  g_autoptr (GBytes) renamed = NULL;
  g_autofree char *name = NULL;

  /* Several skills may share the model, and the fix of another may have come first. */
  if (model == NULL || !muster_g3d_names_texture (model, self->dialect, self->texture))
    return FALSE;
  name = store (self);
  renamed =
    name != NULL ? muster_g3d_rename_texture (model, self->dialect, self->texture, name) : NULL;
  return renamed != NULL && muster_workspace_write (self->workspace, self->model, renamed, NULL);
}

/* A file without a tree has only its own folder. */
static gboolean
is_own_folder (MusterAssetBase base, const char *folder)
{
  g_autofree char *real = muster_file_view_resolve (base.view, folder);
  g_autofree char *own =
    muster_file_view_resolve (base.view, base.lender != NULL        ? base.lender
                                         : base.tech_folder != NULL ? base.tech_folder
                                                                    : base.folder);

  return muster_filename_is_within (real, own);
}

/* Checks whether @value in the particle file @path means the same file to all that use it. */
static gboolean
is_same_for_all (MusterAssetCheck *self, const char *path, MusterRole role, const char *value)
{
  g_autoptr (GArray) mentions =
    muster_reference_index_find_path (muster_tree_get_references (self->tree), path);
  g_autofree char *named = muster_asset_path_resolve (self->base, role, value);
  g_autofree char *own = g_canonicalize_filename (named, NULL);

  for (guint i = 0; i < mentions->len; i++) {
    MusterTreeFile *user = g_array_index (mentions, MusterMention, i).file;
    MusterAssetBase base = muster_tree_file_get_asset_base (user);
    g_autofree char *theirs = NULL;
    g_autofree char *plain = NULL;

    if (user == self->owner)
      continue;
    base.is_in_particles = TRUE;
    theirs = muster_asset_path_resolve (base, role, value);
    plain = theirs != NULL ? g_canonicalize_filename (theirs, NULL) : NULL;
    if (g_strcmp0 (plain, own) != 0)
      return FALSE;
  }
  return TRUE;
}

/* Returns: (transfer full): @value up to its last slash, with that. */
static char *
dup_prefix (const char *value)
{
  gsize length = strlen (value);

  while (length > 0 && strchr ("/\\", value[length - 1]) == NULL)
    length--;
  return g_strndup (value, length);
}

/* Gives the latest problem a fix that writes beside the file at @path, which @value names.
 * Returns: (transfer none): the conversion, for the caller to complete. */
static Conversion *
offer (MusterAssetCheck *self, MusterReport *report, MusterMediaKind kind, const char *path,
       const char *value, gboolean (*run) (gpointer))
{
  MusterProblem *problem = g_ptr_array_index (report->problems, report->problems->len - 1);
  Conversion *conversion = g_new (Conversion, 1);

  *conversion =
    (Conversion){ .workspace = g_object_ref (muster_tree_get_workspace (self->tree)),
                  .kind = kind,
                  .engine = self->base.engine,
                  .source = muster_file_view_locate (self->base.view, path),
                  .folder = g_path_get_dirname (path),
                  .prefix = dup_prefix (value),
                  .edit = muster_report_offer_fix (report, MUSTER_FIX_SAFE, _ ("Convert to %s"),
                                                   kind == MUSTER_MEDIA_SOUND   ? "WAV"
                                                   : kind == MUSTER_MEDIA_MUSIC ? "Ogg Vorbis"
                                                                                : "PNG") };
  problem->fix_step = (MusterFixStep){ .heading = _ ("Converting the File"),
                                       .failure = _ ("Could Not Convert the File"),
                                       .run = run,
                                       .prepare = prepare,
                                       .data = conversion,
                                       .free_data = conversion_free };
  return conversion;
}

void
muster_asset_check_offer_conversion (MusterAssetCheck *self, MusterReport *report,
                                     const MusterField *field, const MusterNode *node,
                                     const char *path)
{
  const MusterAttribute *attribute =
    muster_node_attribute (node, muster_field_get_attribute (field));
  g_autofree char *value = muster_node_dup (node, muster_field_get_attribute (field));
  g_autofree char *written =
    muster_index_dup_span (node->index, attribute->value, attribute->value_end);
  g_autofree char *folder = g_path_get_dirname (path);
  /* A fix keeps the whole picture, even if it is an icon. */
  const MusterMediaKind kind = field->role == MUSTER_ROLE_IMAGE
                                 ? MUSTER_MEDIA_TEXTURE
                                 : muster_media_get_kind (field, node, field->name);
  /* A variable with no slash after it would be lost with the old name. */
  const gboolean goes_beside = is_own_folder (self->base, folder) &&
                               (strchr (value, '/') != NULL || strpbrk (value, "${%") == NULL);
  Conversion *conversion;

  /* A path in a shared particle file may mean another file to each user. */
  if (self->base.is_in_particles &&
      !(goes_beside && is_same_for_all (self, report->path, field->role, value)))
    return;
  conversion = offer (self, report, kind, path, value, run_for_attribute);
  conversion->quote = node->index->text[attribute->value - 1];
  muster_edit_splice (conversion->edit, attribute->value, attribute->value_end, written);
  if (goes_beside)
    return;
  g_free (conversion->folder);
  g_free (conversion->prefix);
  conversion->folder = g_build_filename (self->base.folder, muster_media_get_folder (kind), NULL);
  conversion->prefix = g_strconcat (muster_media_get_folder (kind), "/", NULL);
}

void
muster_asset_check_offer_texture_conversion (MusterAssetCheck *self, MusterReport *report,
                                             const char *model, const char *name, const char *path)
{
  g_autofree char *model_folder = g_path_get_dirname (model);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *link = muster_file_view_read_link (self->base.view, model);
  Conversion *conversion;

  /* The model itself changes, so it has to be this tree's. A link's target has other neighbours. */
  if (link != NULL || strlen (name) > LONGEST_TEXTURE_NAME ||
      !is_own_folder (self->base, model_folder) || !is_own_folder (self->base, folder))
    return;
  conversion = offer (self, report, MUSTER_MEDIA_TEXTURE, path, name, run_for_model);
  conversion->model = g_strdup (model);
  conversion->texture = g_strdup (name);
  conversion->dialect = muster_asset_base_get_g3d_dialect (self->base);
}
