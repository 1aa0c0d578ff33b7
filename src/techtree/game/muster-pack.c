/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-pack.h"

#include <glib/gi18n.h>

#include "muster-art-record.h"
#include "muster-error.h"
#include "muster-file.h"
#include "muster-private-copy.h"
#include "muster-tree-check.h"

/* The copies are worked out as if they were to be installed here. Nothing is written there. */
#define TECHS "/nonexistent/mods/techs/"
#define PROGRESS_STEPS 1000
#define NANOSECONDS 1000000000

/* With neither a source nor contents, it is a folder. */
typedef struct {
  char *name, *source;
  GBytes *contents;
  gint64 size;
} Entry;

struct _MusterPack {
  char *name;
  GArray *entries, *omissions;
  guint n_files;
  gint64 size;
  time_t time;  /* of its newest file on disk, so that one tree always gives one archive */
  int progress; /* atomic */
};

typedef struct {
  MusterPack *pack;
  const MusterFileView *view;
  MusterCopySet *copies;
  char *folder;     /* of the copy */
  GHashTable *used; /* the paths in the copy that the XML names, and the folders that they are in */
} Packing;

static const struct {
  const char *id, *label;
  const char *patterns; /* of names in lower case, separated by spaces */
} reasons[] = {
  [MUSTER_OMITTED_VERSION_CONTROL] = { "version-control", N_ ("Version control"),
                                       ".git* .svn .hg* .bzr* cvs" },
  [MUSTER_OMITTED_SOURCE_ART] = { "source-art", N_ ("Source art"),
                                  "*.blend *.blend? *.glb *.gltf *.bin *.fbx *.obj *.mtl *.dae *.3ds *.max *.ma *.mb *.xcf *.psd *.kra *.ora *.svg *.tif *.tiff *.webp *.flac *.mp3 *.aif *.aiff *.opus *.aup *.aup3" },
  [MUSTER_OMITTED_MUSTERS_OWN] = { "muster", N_ ("Muster’s own"),
                                   MUSTER_ART_RECORD " *.muster .muster*" },
  [MUSTER_OMITTED_CLUTTER] = { "clutter", N_ ("Hidden file, backup or archive"),
                               ".* *~ *.bak *.orig *.swp *.7z *.zip thumbs.db desktop.ini __macosx" },
  [MUSTER_OMITTED_BROKEN_LINK] = { "broken-link", N_ ("Link that leads nowhere, or in a circle"),
                                   "" },
};

static void
entry_clear (gpointer data)
{
  Entry *self = data;

  g_free (self->name);
  g_free (self->source);
  g_clear_pointer (&self->contents, g_bytes_unref);
}

static void
omission_clear (gpointer data)
{
  g_free (((MusterOmission *) data)->path);
}

gboolean
muster_tree_check_packable (MusterTree *tree, GError **error)
{
  g_autoptr (GPtrArray) files = muster_tree_list_files (tree, NULL);

  if (muster_tree_get_layout (tree) != MUSTER_TREE_WHOLE ||
      muster_tree_get_tech_file (tree) == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("Only a whole tech tree can be packed"));
  muster_tree_check_files (tree, files, NULL);
  for (guint i = 0; i < files->len; i++) {
    const GPtrArray *problems = muster_tree_file_has_own_place (files->pdata[i])
                                  ? muster_model_get_problems (files->pdata[i])
                                  : NULL;

    for (guint n = 0; problems != NULL && n < problems->len; n++) {
      const MusterProblem *problem = problems->pdata[n];
      g_autofree char *path = problem->severity == MUSTER_SEVERITY_LOAD_ERROR
                                ? muster_tree_display_path (tree, problem->path)
                                : NULL;

      if (path != NULL)
        return muster_fail (
          error, MUSTER_ERROR_REFUSED,
          _ ("The game would not load this tree, so mend its errors first. %s:%u: %s"), path,
          problem->position.line, problem->message);
    }
  }
  return TRUE;
}

static void
note_used_path (Packing *self, const char *path)
{
  g_autofree char *copy = muster_copy_set_map (self->copies, path);

  /* A copy set passes over hidden names, unless it is given them. */
  if (muster_filename_is_within (copy, self->folder) &&
      strstr (copy + strlen (self->folder), "/.") != NULL &&
      !g_hash_table_contains (self->used, copy))
    muster_copy_set_add_folder (self->copies, path, copy);
  while (muster_filename_is_within (copy, self->folder) &&
         g_hash_table_add (self->used, g_strdup (copy)))
    *strrchr (copy, '/') = '\0';
}

static void
note_use (const MusterAssetUse *use, gpointer self)
{
  g_auto (GStrv) textures = muster_asset_use_list_textures (use);

  note_used_path (self, muster_tree_file_get_path (use->owner));
  note_used_path (self, use->path);
  for (char **texture = textures; *texture != NULL; texture++)
    note_used_path (self, *texture);
}

static void
add_omission (Packing *self, const char *path, MusterOmissionReason reason)
{
  g_array_append_vals (
    self->pack->omissions,
    &(MusterOmission){ g_filename_display_name (path + strlen (self->folder) + 1), reason }, 1);
}

/* Lists @path, which is in the copy, as left out if its name is of such a kind and nothing uses it.
 */
static gboolean
omit (Packing *self, const char *path)
{
  g_autofree char *name = g_ascii_strdown (strrchr (path, '/') + 1, -1);

  for (MusterOmissionReason reason = 0;
       reason < G_N_ELEMENTS (reasons) && !g_hash_table_contains (self->used, path); reason++) {
    g_auto (GStrv) patterns = g_strsplit (reasons[reason].patterns, " ", -1);

    for (char **pattern = patterns; *pattern != NULL; pattern++) {
      if (!g_pattern_match_simple (*pattern, name))
        continue;
      add_omission (self, path, reason);
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean
is_broken_link (const char *path, const char *real_folder)
{
  g_autofree char *real =
    g_file_test (path, G_FILE_TEST_IS_SYMLINK) ? muster_file_resolve (path) : NULL;

  return real != NULL &&
         (!g_file_test (path, G_FILE_TEST_EXISTS) || muster_filename_is_within (real_folder, real));
}

/* Lists what the copy set has passed over in @folder, whose new name may not be saved yet. */
static void
omit_unlisted (Packing *self, const MusterNewFile *folder)
{
  g_autofree char *on_disk = muster_file_view_locate (self->view, folder->original);
  g_autoptr (GDir) dir = on_disk != NULL ? g_dir_open (on_disk, 0, NULL) : NULL;
  g_autofree char *real = on_disk != NULL ? muster_file_resolve (on_disk) : NULL;

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;) {
    g_autofree char *original = g_build_filename (on_disk, name, NULL);
    g_autofree char *path = g_build_filename (folder->destination, name, NULL);

    if (name[0] == '.')
      omit (self, path);
    else if (is_broken_link (original, real))
      add_omission (self, path, MUSTER_OMITTED_BROKEN_LINK);
  }
}

static gboolean
add_entry (Packing *self, const MusterNewFile *file, GError **error)
{
  Entry entry = { .source = file->document == NULL ? file->source : NULL };
  const char *name = file->destination + strlen (TECHS);
  g_autofree char *shown = g_filename_display_name (name);
  MusterStamp stamp = { 0 };

  if (!g_utf8_validate (name, -1, NULL))
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("The name of “%s” is not UTF-8, which an archive needs"), shown);
  if (file->document != NULL &&
      (entry.contents = muster_document_encode (file->document, error)) == NULL) {
    g_prefix_error (error, "%s: ", shown);
    return FALSE;
  }
  if (file->source != NULL && muster_file_stamp (file->source, &stamp))
    self->pack->time = MAX (self->pack->time, stamp.modified / NANOSECONDS);
  if (entry.contents == NULL && entry.source == NULL)
    omit_unlisted (self, file);
  entry.size =
    entry.contents != NULL ? (gint64) g_bytes_get_size (entry.contents) : (gint64) stamp.size;
  entry.name = g_strdup (name);
  entry.source = g_strdup (entry.source);
  g_array_append_val (self->pack->entries, entry);
  self->pack->n_files += entry.source != NULL || entry.contents != NULL;
  self->pack->size += entry.size;
  return TRUE;
}

static gboolean
add_entries (Packing *self, GError **error)
{
  g_autoptr (GArray) files = muster_copy_set_list (self->copies, error);
  const char *omitted = NULL;

  for (guint i = 0; files != NULL && i < files->len; i++) {
    const MusterNewFile *file = &g_array_index (files, MusterNewFile, i);

    if (omitted != NULL && muster_filename_is_within (file->destination, omitted))
      continue;
    if (i > 0 && omit (self, file->destination))
      omitted = file->destination;
    else if (!add_entry (self, file, error))
      return FALSE;
  }
  return files != NULL;
}

static int
compare_omissions (gconstpointer a, gconstpointer b)
{
  const MusterOmission *left = a, *right = b;

  return left->reason != right->reason ? (int) left->reason - (int) right->reason
                                       : strcmp (left->path, right->path);
}

static gboolean
compress_entry (MusterArchive *archive, const Entry *entry, GError **error)
{
  g_autoptr (GFile) file = entry->source != NULL ? g_file_new_for_path (entry->source) : NULL;
  g_autoptr (GBytes) read = file != NULL ? g_file_load_bytes (file, NULL, NULL, error) : NULL;

  return (file == NULL || read != NULL) &&
         muster_archive_add (archive, entry->name, file != NULL ? read : entry->contents, error);
}

const char *
muster_omission_reason_get_id (MusterOmissionReason self)
{
  return reasons[self].id;
}

const char *
muster_omission_reason_get_label (MusterOmissionReason self)
{
  return _ (reasons[self].label);
}

/* A checkout may have another name than its tree, so the name is that of the tech file. */
MusterPack *
muster_pack_new (MusterTree *tree, GError **error)
{
  g_autoptr (MusterCopySet) copies = muster_copy_set_new (tree, NULL);
  g_autoptr (GHashTable) used = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (MusterPack) self = NULL;
  g_autofree char *folder = NULL;
  Packing packing;

  if (!muster_tree_check_packable (tree, error))
    return NULL;
  self = g_new (MusterPack, 1);
  *self =
    (MusterPack){ .name = g_strdup (muster_tree_file_get_name (muster_tree_get_tech_file (tree))),
                  .entries = g_array_new (FALSE, FALSE, sizeof (Entry)),
                  .omissions = g_array_new (FALSE, FALSE, sizeof (MusterOmission)) };
  g_array_set_clear_func (self->entries, entry_clear);
  g_array_set_clear_func (self->omissions, omission_clear);
  folder = g_strconcat (TECHS, self->name, NULL);
  packing = (Packing){ .pack = self,
                       .view = muster_tree_get_view (tree),
                       .copies = copies,
                       .folder = folder,
                       .used = used };
  muster_copy_set_add_whole_tree (copies, tree, folder);
  muster_tree_walk_assets (tree, MUSTER_FOR_ALL_ENGINES, note_use, &packing);
  if (!add_entries (&packing, error))
    return NULL;
  g_array_sort (self->omissions, compare_omissions);
  return g_steal_pointer (&self);
}

void
muster_pack_free (MusterPack *self)
{
  g_free (self->name);
  g_array_unref (self->entries);
  g_array_unref (self->omissions);
  g_free (self);
}

const char *
muster_pack_get_name (const MusterPack *self)
{
  return self->name;
}

guint
muster_pack_count_files (const MusterPack *self)
{
  return self->n_files;
}

const GArray *
muster_pack_get_omissions (const MusterPack *self)
{
  return self->omissions;
}

GBytes *
muster_pack_compress (MusterPack *self, MusterArchiveFormat format, MusterStopFunc should_stop,
                      gpointer data, GError **error)
{
  g_autoptr (MusterArchive) archive = muster_archive_new (format, self->time, error);
  gint64 done = 0;

  for (guint i = 0; archive != NULL && i < self->entries->len; i++) {
    const Entry *entry = &g_array_index (self->entries, Entry, i);

    if (should_stop (data)) {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("Packing was cancelled"));
      return NULL;
    }
    if (!compress_entry (archive, entry, error))
      return NULL;
    done += entry->size;
    g_atomic_int_set (&self->progress, (int) (done * PROGRESS_STEPS / MAX (self->size, 1)));
  }
  return archive != NULL ? muster_archive_finish (archive, error) : NULL;
}

double
muster_pack_get_progress (const MusterPack *self)
{
  return g_atomic_int_get (&self->progress) / (double) PROGRESS_STEPS;
}
