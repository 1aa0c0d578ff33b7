/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-check.h"

#include <string.h>

#include "muster-check-private.h"
#include "muster-parallel.h"

typedef struct {
  const GPtrArray *files;
  MusterAssetFindings *findings; /* NULL if assets are skipped */
  MusterProgress *progress;      /* nullable */
  int n_errors;
} Round;

struct _MusterTreeChecker {
  MusterTree *tree;
  MusterFileSurvey *survey; /* nullable */
};

/* A particle file is checked through the files that name it, since the engine reads it with the
 * folder and the overrides of each. */
static gboolean
is_checked_through_others (MusterTreeFile *file)
{
  return !muster_tree_file_has_own_place (file);
}

/* Returns: (transfer container): the files that name @particles, directly or through other particle
 * files. */
static GPtrArray *
list_referrers (MusterTreeFile *particles)
{
  MusterReferenceIndex *index = muster_tree_get_references (muster_tree_of (particles));
  g_autoptr (GPtrArray) named = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *referrers = g_ptr_array_new ();

  g_ptr_array_add (named, particles);
  for (guint n = 0; n < named->len; n++) {
    g_autoptr (GArray) mentions = muster_reference_index_find_path (
      index, muster_tree_file_get_path (g_ptr_array_index (named, n)));

    for (guint i = 0; i < mentions->len; i++) {
      MusterTreeFile *file = g_array_index (mentions, MusterMention, i).file;

      if (g_hash_table_add (seen, file))
        g_ptr_array_add (is_checked_through_others (file) ? named : referrers, file);
    }
  }
  return referrers;
}

static GPtrArray *
gather_from_referrers (MusterTreeFile *particles, const GPtrArray *referrers)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *own = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint r = 0; r < referrers->len; r++) {
    const GPtrArray *problems = muster_model_get_problems (g_ptr_array_index (referrers, r));

    for (guint i = 0; i < problems->len; i++) {
      MusterProblem *problem = g_ptr_array_index (problems, i);

      if (g_str_equal (problem->path, muster_tree_file_get_path (particles)) &&
          g_hash_table_add (seen,
                            g_strdup_printf ("%u:%s", problem->position.offset, problem->message)))
        g_ptr_array_add (own, g_object_ref (problem));
    }
  }
  return own;
}

/* Returns: (transfer full) (nullable) */
static MusterAssetFindings *
make_findings (MusterTree *tree)
{
  return muster_tree_skips_assets (tree) ? NULL : muster_asset_findings_new (tree);
}

static gboolean
is_due (MusterTreeFile *file)
{
  return !is_checked_through_others (file) &&
         muster_model_peek_problems (MUSTER_MODEL (file)) == NULL;
}

static void
check_nth_file (guint position, gpointer data)
{
  const Round *self = data;
  MusterTreeFile *file = g_ptr_array_index (self->files, position);

  if (is_due (file) && !muster_progress_is_cancelled (self->progress))
    muster_model_take_problems (MUSTER_MODEL (file),
                                muster_check_file (file, self->findings, NULL));
  if (self->progress != NULL)
    g_atomic_int_inc (&self->progress->done);
}

static void
count_in_nth_file (guint position, gpointer data)
{
  Round *self = data;
  g_autoptr (GPtrArray) problems =
    muster_check_file (g_ptr_array_index (self->files, position), NULL, NULL);

  g_atomic_int_add (&self->n_errors, (int) (muster_problems_count (problems, LOAD_ERROR) +
                                            muster_problems_count (problems, PLAY_ERROR)));
}

gboolean
muster_progress_is_cancelled (const MusterProgress *self)
{
  return self != NULL && g_cancellable_is_cancelled (self->cancellable);
}

GPtrArray *
muster_tree_file_check (MusterModel *model)
{
  MusterTreeFile *file = MUSTER_TREE_FILE (model);
  g_autoptr (MusterAssetFindings) findings = NULL;
  g_autoptr (GPtrArray) referrers = NULL;

  if (muster_tree_of (file) == NULL || muster_tree_file_get_kind (file) == MUSTER_TREE_FILE_TEXT)
    return g_ptr_array_new ();
  if (is_checked_through_others (file))
    referrers = list_referrers (file);
  if (referrers != NULL && referrers->len > 0)
    return gather_from_referrers (file, referrers);
  findings = make_findings (muster_tree_of (file));
  return muster_check_file (file, findings, NULL);
}

void
muster_tree_check_files (MusterTree *tree, const GPtrArray *files, MusterProgress *progress)
{
  g_autoptr (MusterAssetFindings) findings = make_findings (tree);

  muster_reference_index_prepare (muster_tree_get_references (tree));
  muster_parallel_for (files->len, check_nth_file,
                       &(Round){ .files = files, .findings = findings, .progress = progress });
}

guint
muster_tree_files_count_errors (const GPtrArray *files)
{
  Round round = { .files = files };

  muster_parallel_for (files->len, count_in_nth_file, &round);
  return (guint) round.n_errors;
}

static void
drop_survey (MusterTreeChecker *self)
{
  g_clear_pointer (&self->survey, muster_file_survey_free);
}

static void
on_file_changed (MusterTreeChecker *self, MusterTreeFile *file)
{
  if (file == muster_tree_get_tech_file (self->tree))
    drop_survey (self);
}

/* Returns FALSE if the search for unused files has not ended by @deadline. */
static gboolean
check_tech_file (MusterTreeChecker *self, MusterTreeFile *file, gint64 deadline)
{
  g_autoptr (MusterAssetFindings) findings = make_findings (self->tree);

  if (findings != NULL && self->survey == NULL)
    self->survey = muster_file_survey_new (file, NULL);
  if (findings != NULL && !muster_file_survey_advance (self->survey, deadline))
    return FALSE;
  muster_model_take_problems (MUSTER_MODEL (file),
                              muster_check_file (file, findings, self->survey));
  g_signal_emit_by_name (self->tree, "file-changed", file);
  return TRUE;
}

MusterTreeChecker *
muster_tree_checker_new (MusterTree *tree)
{
  MusterTreeChecker *self = g_new0 (MusterTreeChecker, 1);

  self->tree = g_object_ref (tree);
  g_signal_connect_swapped (tree, "file-changed", G_CALLBACK (on_file_changed), self);
  g_signal_connect_swapped (tree, "changed", G_CALLBACK (drop_survey), self);
  return self;
}

void
muster_tree_checker_free (MusterTreeChecker *self)
{
  drop_survey (self);
  g_signal_handlers_disconnect_by_data (self->tree, self);
  g_object_unref (self->tree);
  g_free (self);
}

gboolean
muster_tree_checker_run (MusterTreeChecker *self, gint64 microseconds)
{
  const gint64 deadline = g_get_monotonic_time () + microseconds;
  const GPtrArray *files = muster_tree_get_files (self->tree);
  MusterTreeFile *tech_file = muster_tree_get_tech_file (self->tree);

  for (guint i = 0; i < files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);

    if (file == tech_file || !is_due (file))
      continue;
    muster_model_get_problems (MUSTER_MODEL (file));
    g_signal_emit_by_name (self->tree, "file-changed", file);
    if (g_get_monotonic_time () >= deadline)
      return TRUE;
  }
  /* The tech file comes last, as its search for unused files takes as long as all the rest. */
  return tech_file != NULL && is_due (tech_file) && !check_tech_file (self, tech_file, deadline);
}

static int
compare_groups (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (((const MusterListedFile *) a)->group, ((const MusterListedFile *) b)->group);
}

GArray *
muster_tree_list_checked_files (MusterTree *tree)
{
  const GPtrArray *files = muster_tree_get_files (tree);
  GArray *listed = g_array_new (FALSE, FALSE, sizeof (MusterListedFile));

  for (guint i = 0; i < files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);
    const MusterFaction *faction = muster_faction_of (file);
    const MusterListedFile entry = { .model = MUSTER_MODEL (file),
                                     .group = faction != NULL ? faction->name : NULL,
                                     .name = strrchr (muster_tree_file_get_path (file), '/') + 1 };

    if (!is_checked_through_others (file))
      g_array_append_val (listed, entry);
  }
  g_array_sort (listed, compare_groups);
  return listed;
}
