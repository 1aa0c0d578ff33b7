/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file measures a MusterSaveImpact, by opening each tree that may borrow and trying the
 * unsaved work on it. */

#include "muster-other-trees.h"

#include <glib/gi18n.h>

#include "muster-asset-uses.h"
#include "muster-rules.h"
#include "muster-tree-item.h"
#include "muster-tree-loader.h"
#include "muster-tree-save.h"

/* A Work holds the unsaved changes of one of the trees that are being saved. */
typedef struct {
  MusterTree *tree;
  char *real_folder;
  GHashTable *edited; /* a real path → its MusterDocument */
  GPtrArray *changes; /* of MusterFileChange */
} Work;

/* A Borrower is the state of a search through another tree for a path that one Work changes. */
typedef struct {
  const Work *work;
  gboolean is_touched;
} Borrower;

static void
work_clear (gpointer data)
{
  Work *self = data;

  g_free (self->real_folder);
  g_hash_table_unref (self->edited);
  g_ptr_array_unref (self->changes);
}

static Work
read_work (MusterTree *tree)
{
  g_autoptr (GPtrArray) documents = muster_tree_list_documents (tree);
  const Work self = { .tree = tree,
                      .real_folder = muster_file_resolve (muster_tree_get_folder (tree)),
                      .edited = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                      .changes = muster_workspace_list_changes (muster_tree_get_workspace (tree)) };

  for (guint i = 0; i < documents->len; i++) {
    MusterDocument *document = g_ptr_array_index (documents, i);

    if (muster_tree_will_write (tree, document))
      g_hash_table_insert (self.edited, g_strdup (muster_document_get_target (document)), document);
  }
  return self;
}

static void
note_path (Borrower *self, const char *path)
{
  g_autofree char *on_disk =
    self->is_touched ? NULL
                     : muster_file_view_locate (muster_tree_get_view (self->work->tree), path);

  self->is_touched |= g_strcmp0 (on_disk, path) != 0;
}

static void
note_asset (const MusterAssetUse *use, gpointer borrower)
{
  note_path (borrower, use->path);
}

/* Adds the files of @tree that @work edits under another path. Returns whether there are any. */
static gboolean
add_shared (GPtrArray *shared, MusterTree *tree, const Work *work)
{
  const GPtrArray *files = muster_tree_get_files (tree);
  g_autoptr (GHashTable) counted = g_hash_table_new (NULL, NULL);
  const guint count = shared->len;

  for (guint i = 0; i < files->len && g_hash_table_size (work->edited) > 0; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);
    const char *real = muster_document_get_target (muster_tree_file_get_document (file));
    MusterDocument *edited = real != NULL ? g_hash_table_lookup (work->edited, real) : NULL;
    const char *path = muster_tree_file_get_path (file);
    g_autofree char *own_path = NULL;

    if (edited == NULL)
      continue;
    if (tree == work->tree)
      own_path = muster_file_view_follow_document (muster_tree_get_view (tree), edited);
    /* In the edited tree itself, skip the document's own path. If the tree has no file at that
     * path, skip the first file that has this document. */
    if (tree != work->tree || (own_path != NULL && muster_tree_find_file (tree, own_path) != NULL
                                 ? !g_str_equal (path, own_path)
                                 : !g_hash_table_add (counted, edited)))
      muster_contacts_add (shared, muster_tree_get_folder (tree), path, real);
  }
  return shared->len > count;
}

/* Whether @work moves, replaces or deletes something that @tree reads. */
static gboolean
is_touched (MusterTree *tree, const Work *work)
{
  const GPtrArray *files = muster_tree_get_files (tree);
  g_autoptr (GArray) links = work->changes->len > 0 ? muster_tree_list_links (tree) : NULL;
  Borrower borrower = { .work = work };

  if (links == NULL)
    return FALSE;
  for (guint i = 0; i < links->len; i++)
    note_path (&borrower, g_array_index (links, MusterLink, i).path);
  for (guint i = 0; i < files->len; i++)
    note_path (&borrower, muster_tree_file_get_path (g_ptr_array_index (files, i)));
  muster_tree_walk_assets (tree, MUSTER_FOR_ALL_ENGINES, note_asset, &borrower);
  return borrower.is_touched;
}

static gboolean
is_edited_by_another (const GArray *works, const Work *work, const char *real)
{
  for (guint i = 0; works != NULL && i < works->len; i++) {
    const Work *other = &g_array_index (works, Work, i);

    if (other != work && g_hash_table_contains (other->edited, real))
      return TRUE;
  }
  return FALSE;
}

/* Applies @work to @tree, except for edits of files that another of @others (nullable) also
 * edits. */
static void
apply_work (MusterTree *tree, const Work *work, const GArray *others)
{
  g_autoptr (GPtrArray) documents = muster_tree_list_documents (tree);

  for (guint i = 0; i < documents->len; i++) {
    const char *real = muster_document_get_target (documents->pdata[i]);
    MusterDocument *edited = g_hash_table_lookup (work->edited, real);

    if (edited != NULL && !is_edited_by_another (others, work, real))
      muster_document_set_text (documents->pdata[i], muster_document_get_index (edited)->text);
  }
  muster_workspace_apply (muster_tree_get_workspace (tree), work->changes, NULL);
}

/* Missing files and textures count as breakage even where they are only warnings, as in GAE, which
 * draws a placeholder for them. */
static gboolean
is_breakage (const MusterProblem *problem)
{
  return muster_severity_is_error (problem->severity) ||
         problem->rule == &muster_unit_rules[MUSTER_RULE_MISSING_FILE] ||
         problem->rule == &muster_unit_rules[MUSTER_RULE_MISSING_TEXTURE];
}

/* Returns: (transfer full): of MusterProblem. */
static GPtrArray *
list_breakages (MusterTree *tree)
{
  const GPtrArray *files = muster_tree_get_files (tree);
  GPtrArray *found = g_ptr_array_new_with_free_func (g_object_unref);

  muster_tree_check_files (tree, files, NULL);
  for (guint f = 0; f < files->len; f++) {
    const GPtrArray *problems = muster_tree_file_has_own_place (files->pdata[f])
                                  ? muster_model_get_problems (files->pdata[f])
                                  : NULL;

    for (guint i = 0; problems != NULL && i < problems->len; i++) {
      if (is_breakage (g_ptr_array_index (problems, i)))
        g_ptr_array_add (found, g_object_ref (g_ptr_array_index (problems, i)));
    }
  }
  return found;
}

/* Returns: (transfer none) (nullable): a problem that is new in @after. A rename changes the
 * messages of old problems, so a problem counts as new only if its rule has more than before. */
static const MusterProblem *
find_new_breakage (const GPtrArray *before, const GPtrArray *after)
{
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) growth = g_hash_table_new (NULL, NULL); /* a rule → how many more */
  const MusterProblem *found = NULL;

  for (guint i = 0; i < before->len + after->len; i++) {
    const gboolean is_old = i < before->len;
    const MusterProblem *problem = is_old ? before->pdata[i] : after->pdata[i - before->len];
    const int count = GPOINTER_TO_INT (g_hash_table_lookup (growth, problem->rule));

    g_hash_table_insert (growth, (gpointer) problem->rule,
                         GINT_TO_POINTER (count + (is_old ? -1 : 1)));
    if (is_old)
      g_hash_table_add (known, problem->message);
  }
  for (guint i = 0; i < after->len; i++) {
    const MusterProblem *problem = g_ptr_array_index (after, i);

    if (GPOINTER_TO_INT (g_hash_table_lookup (growth, problem->rule)) <= 0)
      continue;
    if (!g_hash_table_contains (known, problem->message))
      return problem;
    if (found == NULL)
      found = problem;
  }
  return found;
}

/* Returns: (transfer full): the symbolic links of @tree that lead somewhere. */
static GPtrArray *
list_live_links (MusterTree *tree)
{
  g_autoptr (GArray) links = muster_tree_list_links (tree);
  GPtrArray *live = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < links->len; i++) {
    const char *path = g_array_index (links, MusterLink, i).path;

    if (muster_file_view_get_kind (muster_tree_get_view (tree), path) != MUSTER_FILE_ABSENT)
      g_ptr_array_add (live, g_strdup (path));
  }
  return live;
}

/* Records the first breakage that @works would cause in @tree. @own (nullable) is the work of @tree
 * itself. It is applied beforehand, so that its problems do not count as new. */
static void
compare (MusterSaveImpact *self, MusterTree *tree, const GArray *works, const Work *own)
{
  const MusterFileView *view = muster_tree_get_view (tree);
  const char *folder = muster_tree_get_folder (tree);
  g_autoptr (GPtrArray) before = NULL;
  g_autoptr (GPtrArray) after = NULL;
  g_autoptr (GPtrArray) links = NULL;
  const MusterProblem *problem;

  if (own != NULL)
    apply_work (tree, own, works);
  before = list_breakages (tree);
  links = list_live_links (tree);
  muster_history_begin (muster_tree_get_history (tree), NULL);
  for (guint i = 0; i < works->len; i++) {
    const Work *work = &g_array_index (works, Work, i);

    if (work != own)
      apply_work (tree, work, NULL);
  }
  muster_history_end (muster_tree_get_history (tree));
  after = list_breakages (tree);
  problem = find_new_breakage (before, after);
  if (problem != NULL)
    muster_contacts_add (self->broken, folder, problem->path, NULL)->problem =
      g_strdup (problem->message);
  for (guint i = 0; i < links->len && problem == NULL; i++) {
    if (muster_file_view_exists (view, links->pdata[i]) &&
        muster_file_view_get_kind (view, links->pdata[i]) == MUSTER_FILE_ABSENT) {
      muster_contacts_add (self->broken, folder, links->pdata[i], NULL)->problem =
        g_strdup (_ ("This link would lead nowhere"));
      return;
    }
  }
}

static void
look_at_tree (MusterSaveImpact *self, const char *folder, const GArray *works)
{
  g_autofree char *real = muster_file_resolve (folder);
  g_autoptr (MusterTree) tree = muster_tree_open (folder, NULL, &(MusterTreeOptions){ 0 }, NULL);
  const Work *own = NULL;
  gboolean borrows = FALSE;

  if (tree == NULL)
    return;
  muster_tree_add_all_particle_files (tree);
  for (guint i = 0; i < works->len; i++) {
    const Work *work = &g_array_index (works, Work, i);

    if (g_str_equal (work->real_folder, real))
      own = work;
    else if (add_shared (self->shared, tree, work) || is_touched (tree, work))
      borrows = TRUE;
  }
  if (borrows)
    compare (self, tree, works, own);
}

static void
add_candidate (GPtrArray *candidates, GHashTable *seen, const char *folder)
{
  if (g_hash_table_add (seen, muster_file_resolve (folder)))
    g_ptr_array_add (candidates, g_strdup (folder));
}

static void
add_neighbours (GPtrArray *candidates, GHashTable *seen, const char *folder)
{
  g_auto (GStrv) neighbours = muster_tree_list_neighbours (folder);

  for (char **neighbour = neighbours; *neighbour != NULL; neighbour++)
    add_candidate (candidates, seen, *neighbour);
}

/* Returns: (transfer full): the folders of the trees that may borrow from @works. */
static GPtrArray *
list_candidates (const GArray *works, const GPtrArray *open)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *candidates = g_ptr_array_new_with_free_func (g_free);

  if (works->len == 1)
    g_hash_table_add (seen, g_strdup (g_array_index (works, Work, 0).real_folder));
  for (guint w = 0; w < works->len; w++) {
    MusterTree *tree = g_array_index (works, Work, w).tree;
    g_autoptr (GPtrArray) foreign = muster_tree_list_foreign_changes (tree);

    add_neighbours (candidates, seen, muster_tree_get_folder (tree));
    for (guint i = 0; i < foreign->len; i++)
      add_candidate (candidates, seen, ((MusterContact *) foreign->pdata[i])->tree);
  }
  for (guint i = 0; open != NULL && works->len > 0 && i < open->len; i++) {
    if (muster_tree_get_layout (open->pdata[i]) != MUSTER_TREE_LOOSE)
      add_candidate (candidates, seen, muster_tree_get_folder (open->pdata[i]));
  }
  return candidates;
}

static char *
dup_display_path (const MusterContact *contact)
{
  g_autofree char *relative = muster_filename_relative_to (contact->path, contact->tree);

  return g_filename_display_name (relative);
}

MusterSaveImpact
muster_save_impact_measure (const GPtrArray *trees, const GPtrArray *open)
{
  MusterSaveImpact self = { .broken = muster_contacts_new (), .shared = muster_contacts_new () };
  g_autoptr (GArray) works = g_array_new (FALSE, FALSE, sizeof (Work));
  g_autoptr (GPtrArray) candidates = NULL;

  g_array_set_clear_func (works, work_clear);
  for (guint i = 0; i < trees->len; i++) {
    Work work = read_work (g_ptr_array_index (trees, i));

    add_shared (self.shared, work.tree, &work);
    if (g_hash_table_size (work.edited) > 0 || work.changes->len > 0)
      g_array_append_val (works, work);
    else
      work_clear (&work);
  }
  candidates = list_candidates (works, open);
  for (guint i = 0; i < candidates->len; i++)
    look_at_tree (&self, g_ptr_array_index (candidates, i), works);
  return self;
}

void
muster_save_impact_clear (MusterSaveImpact *self)
{
  g_clear_pointer (&self->broken, g_ptr_array_unref);
  g_clear_pointer (&self->shared, g_ptr_array_unref);
}

char *
muster_save_impact_describe_broken (const MusterSaveImpact *self)
{
  GString *lines = g_string_new (NULL);

  for (guint i = 0; i < self->broken->len; i++) {
    const MusterContact *contact = g_ptr_array_index (self->broken, i);
    g_autofree char *tree = g_filename_display_basename (contact->tree);
    g_autofree char *path = dup_display_path (contact);

    g_string_append_printf (lines, _ ("This would break the tech tree “%s”, at %s: %s"), tree, path,
                            contact->problem);
    g_string_append_c (lines, '\n');
  }
  return g_strchomp (g_string_free (lines, FALSE));
}

char *
muster_save_impact_describe_shared (const MusterSaveImpact *self)
{
  GString *lines = g_string_new (NULL);

  for (guint i = 0, end; i < self->shared->len; i = end) {
    const MusterContact *contact = g_ptr_array_index (self->shared, i);
    g_autofree char *tree = g_filename_display_basename (contact->tree);
    g_autofree char *path = dup_display_path (contact);

    for (end = i + 1; end < self->shared->len; end++) {
      if (!g_str_equal (((MusterContact *) self->shared->pdata[end])->tree, contact->tree))
        break;
    }
    if (end == i + 1)
      g_string_append_printf (lines, _ ("“%s” shares the edited file, as %s"), tree, path);
    else
      g_string_append_printf (lines, _ ("“%s” shares %u of the edited files, such as %s"), tree,
                              end - i, path);
    g_string_append_c (lines, '\n');
  }
  return g_strchomp (g_string_free (lines, FALSE));
}
