/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the asset files that nothing in a tree names. They are reported as notes on the tech
 * file. */

#include "muster-check-private.h"

#include "muster-asset-uses.h"
#include "muster-folder.h"

/* The most missing files for which the intended file is guessed. Each guess reads whole folders,
 * and a tree without its art has thousands of missing files. */
#define MAX_GUESSES 500

struct _MusterFileSurvey {
  MusterAssetFindings *own_findings; /* nullable */
  MusterAssetFindings *findings;
  MusterTree *tree;
  MusterAssetBase base;
  MusterShortcut shortcut; /* to the folder of the file that is being read */
  GHashTable *used;        /* canonical paths on disk */
  GHashTable *not_seen;    /* a used path not yet found in a listed folder → its MusterRole */
  GPtrArray *folders;      /* those that are still to be listed */
  GPtrArray *files;        /* paths on disk that nothing names */
  GPtrArray *links;        /* all symbolic links in the tree */
  guint n_guesses;
  guint n_owners, n_links; /* how many are done */
  gboolean is_in_doubt;    /* a broken text may name anything */
};

/* The engines load files with these in their paths without any XML naming them. */
static const char *const found_by_name[] = { "/lang/", "loading_screen", "preview_screen", "/hud" };

static void
add_used (MusterFileSurvey *self, const char *path)
{
  g_hash_table_add (self->used, g_canonicalize_filename (path, NULL));
}

static void
add_textures (MusterFileSurvey *self, const char *model)
{
  const MusterFinding *finding = muster_asset_findings_get (
    self->findings, self->base, &self->shortcut, MUSTER_ROLE_MODEL, model);
  char *const *textures = finding->texture_paths;

  for (guint i = 0; textures != NULL && textures[i] != NULL; i++) {
    g_autofree char *texture = muster_file_view_locate (self->base.view, textures[i]);

    if (texture != NULL)
      add_used (self, texture);
  }
}

static void
note_use (const MusterAssetUse *use, gpointer data)
{
  MusterFileSurvey *self = data;
  g_autofree char *path = muster_file_view_locate (use->base.view, use->path);

  if (path == NULL || !g_hash_table_add (self->used, g_strdup (path)))
    return;
  g_hash_table_insert (self->not_seen, g_steal_pointer (&path),
                       GINT_TO_POINTER (use->reference->role));
  if (use->reference->role == MUSTER_ROLE_PARTICLES) {
    MusterDocument *document = muster_asset_findings_read (self->findings, use->path, NULL);

    self->is_in_doubt |= document != NULL && muster_document_get_root (document) == NULL;
  } else if (use->reference->role == MUSTER_ROLE_MODEL) {
    add_textures (self, use->path);
  }
}

/* Takes one path from @not_seen and, if it is missing, marks the file that it was probably meant
 * to name as used. The target of a misspelt path must not be offered for the trash. */
static void
note_meant_file (MusterFileSurvey *self)
{
  g_autofree char *meant = NULL;
  GHashTableIter iter;
  gpointer path, role;

  g_hash_table_iter_init (&iter, self->not_seen);
  if (!g_hash_table_iter_next (&iter, &path, &role))
    return;
  if (!g_file_test (path, G_FILE_TEST_EXISTS)) {
    self->n_guesses++;
    meant = muster_asset_path_guess (NULL, path, GPOINTER_TO_INT (role));
  }
  g_hash_table_iter_remove (&iter);
  if (meant == NULL)
    return;
  add_used (self, meant);
  if (GPOINTER_TO_INT (role) == MUSTER_ROLE_MODEL)
    add_textures (self, meant);
  /* A guessed particle file has not been read, and may name any image or model. */
  self->is_in_doubt |= GPOINTER_TO_INT (role) == MUSTER_ROLE_PARTICLES;
}

static void
note_file (const char *path, gboolean is_link, gpointer data)
{
  MusterFileSurvey *self = data;

  g_hash_table_remove (self->not_seen, path);
  /* Most files are used, so only the others are kept for the report. */
  if (!g_hash_table_contains (self->used, path))
    g_ptr_array_add (self->files, g_strdup (path));
  if (is_link)
    g_ptr_array_add (self->links, g_strdup (path));
}

static void
note_linked (const char *path, gboolean is_link, gpointer self)
{
  add_used (self, path);
}

/* Marks the target of a used link as used, and also everything in a folder that any link leads
 * to. */
static void
follow_link (MusterFileSurvey *self, const char *link)
{
  g_autofree char *folder = g_path_get_dirname (link);
  g_autofree char *text = g_file_read_link (link, NULL);
  g_autofree char *target = text != NULL ? g_canonicalize_filename (text, folder) : NULL;

  if (target == NULL || !muster_filename_is_within (target, muster_tree_get_folder (self->tree)))
    return;
  if (!g_hash_table_contains (self->used, link))
    muster_folder_walk (target, note_linked, self);
  else if (g_hash_table_add (self->used, g_strdup (target)))
    follow_link (self, target);
}

static gboolean
is_asset (const char *name)
{
  const char *dot = strrchr (name, '.');

  for (gsize i = 0; i < G_N_ELEMENTS (found_by_name); i++) {
    if (strstr (name, found_by_name[i]) != NULL)
      return FALSE;
  }
  for (MusterRole role = 0; dot != NULL && role < MUSTER_N_ROLES; role++) {
    if (muster_role_takes_suffix (role, dot + 1))
      return TRUE;
  }
  return FALSE;
}

typedef struct {
  MusterWorkspace *workspace;
  char *path;
} Deletion;

static gboolean
deletion_run (gpointer data)
{
  const Deletion *self = data;

  return muster_workspace_delete (self->workspace, self->path, NULL);
}

static void
deletion_free (gpointer data)
{
  Deletion *self = data;

  g_object_unref (self->workspace);
  g_free (self->path);
  g_free (self);
}

static void
report_if_unused (MusterFileCheck *self, const MusterFileSurvey *survey, const char *on_disk)
{
  MusterTree *tree = self->assets->tree;
  const gsize length = strlen (muster_tree_get_folder (tree));
  g_autofree char *path = NULL;
  g_autofree char *name = NULL;
  MusterTreeFile *file;
  MusterProblem *problem;
  Deletion *deletion;

  if (g_hash_table_contains (survey->used, on_disk) || !is_asset (on_disk + length))
    return;
  path = muster_file_view_follow (muster_tree_get_view (tree), on_disk);
  file = path != NULL ? muster_tree_find_file (tree, path) : NULL;
  if (path == NULL || (file != NULL && muster_tree_file_has_own_place (file)))
    return;
  name = g_filename_display_name (path + length + 1);
  problem =
    muster_report_add (self->fields.report, RULE (UNUSED_FILE), NOTE, self->root->start,
                       _ ("Nothing in this tree uses “%s”, so the game never loads it"), name);
  problem->subject = g_strdup (path);
  deletion = g_new (Deletion, 1);
  *deletion =
    (Deletion){ g_object_ref (muster_tree_get_workspace (tree)), g_steal_pointer (&path) };
  /* The file may be meant for later, so only the user can choose this. */
  muster_report_offer_fix (self->fields.report, GUESS, _ ("Move to Trash"));
  problem->fix_step = (MusterFixStep){ deletion_run, deletion, deletion_free };
}

static MusterDocument *
read_particle_file (const char *path, gpointer data)
{
  const MusterFileSurvey *self = data;

  return muster_asset_findings_read (self->findings, path, NULL);
}

static void
read_owner (MusterFileSurvey *self, MusterTreeFile *owner)
{
  if (!muster_tree_file_has_own_place (owner))
    return;
  if (muster_tree_file_get_root (owner) == NULL) {
    self->is_in_doubt = TRUE;
    return;
  }
  self->shortcut = muster_shortcut_open (muster_tree_file_get_asset_base (owner).folder);
  muster_tree_file_walk_assets_reading (owner, read_particle_file, note_use, self);
  muster_shortcut_close (&self->shortcut);
}

/* Does one step of the survey. Returns FALSE if there was nothing left to do. */
static gboolean
take_step (MusterFileSurvey *self)
{
  const GPtrArray *owners = muster_tree_get_files (self->tree);

  if (self->is_in_doubt)
    return FALSE;
  if (self->n_owners < owners->len) {
    read_owner (self, g_ptr_array_index (owners, self->n_owners++));
  } else if (self->folders->len > 0) {
    g_autofree char *folder = g_ptr_array_steal_index (self->folders, self->folders->len - 1);

    muster_folder_visit (folder, note_file, self, self->folders);
  } else if (g_hash_table_size (self->not_seen) > 0 && self->n_guesses < MAX_GUESSES) {
    note_meant_file (self);
  } else if (self->n_links < self->links->len) {
    follow_link (self, g_ptr_array_index (self->links, self->n_links++));
  } else {
    return FALSE;
  }
  return TRUE;
}

/* If @findings is NULL, the survey makes its own. */
MusterFileSurvey *
muster_file_survey_new (MusterTreeFile *tech_file, MusterAssetFindings *findings)
{
  const char *const folders[] = { "commondata", "factions", "resources" };
  const char *top = muster_tree_get_folder (muster_tree_of (tech_file));
  MusterFileSurvey *self = g_new (MusterFileSurvey, 1);

  *self = (MusterFileSurvey){
    .findings = findings,
    .tree = muster_tree_of (tech_file),
    .base = muster_tree_file_get_asset_base (tech_file),
    .used = g_hash_table_new_full (muster_filename_hash, g_str_equal, g_free, NULL),
    .not_seen = g_hash_table_new_full (muster_filename_hash, g_str_equal, g_free, NULL),
    .folders = g_ptr_array_new_with_free_func (g_free),
    .files = g_ptr_array_new_with_free_func (g_free),
    .links = g_ptr_array_new_with_free_func (g_free)
  };
  if (findings == NULL)
    self->findings = self->own_findings = muster_asset_findings_new (self->tree);
  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++)
    g_ptr_array_add (self->folders, g_build_filename (top, folders[i], NULL));
  return self;
}

void
muster_file_survey_free (MusterFileSurvey *self)
{
  g_clear_pointer (&self->own_findings, muster_asset_findings_free);
  g_hash_table_unref (self->used);
  g_hash_table_unref (self->not_seen);
  g_ptr_array_unref (self->folders);
  g_ptr_array_unref (self->files);
  g_ptr_array_unref (self->links);
  g_free (self);
}

gboolean
muster_file_survey_advance (MusterFileSurvey *self, gint64 deadline)
{
  while (take_step (self)) {
    if (g_get_monotonic_time () >= deadline)
      return FALSE;
  }
  return TRUE;
}

void
muster_check_unused_files (MusterFileCheck *self)
{
  g_autoptr (MusterFileSurvey) own = NULL;
  MusterFileSurvey *survey = self->assets->survey;

  if (self->assets->findings == NULL)
    return;
  if (survey == NULL) {
    own = muster_file_survey_new (self->file, self->assets->findings);
    survey = own;
  }
  muster_file_survey_advance (survey, G_MAXINT64);
  g_ptr_array_sort (survey->files, muster_filename_compare);
  for (guint i = 0; i < survey->files->len && !survey->is_in_doubt; i++)
    report_if_unused (self, survey, g_ptr_array_index (survey->files, i));
}
