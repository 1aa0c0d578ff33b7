/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-saver.h"

#include "muster-error.h"
#include "muster-other-trees.h"
#include "muster-private-copy.h"
#include "muster-tree-save.h"

struct _MusterSaver {
  MusterJournal *journal; /* unowned */
  /* The set of documents (unowned) that were edited in a tree that only borrows them. */
  GHashTable *borrowed_edits;
};

static gboolean
has_tree_at (const GPtrArray *trees, const char *real_folder)
{
  for (guint i = 0; i < trees->len; i++) {
    g_autofree char *folder = muster_file_resolve (muster_tree_get_folder (trees->pdata[i]));

    if (g_str_equal (folder, real_folder))
      return TRUE;
  }
  return FALSE;
}

/* Lists the changes that saving @tree would make to other trees and that the user must be asked
 * about. An edit made in the tab of the file's own tree is left out if that tree is in @trees.
 * Returns: (transfer full): of MusterContact. */
static GPtrArray *
list_unasked_changes (MusterSaver *self, MusterTree *tree, const GPtrArray *trees)
{
  GPtrArray *contacts = muster_tree_list_foreign_changes (tree);

  for (guint i = contacts->len; i > 0; i--) {
    const MusterContact *contact = g_ptr_array_index (contacts, i - 1);

    if (muster_tree_may_edit_other (tree, contact->tree) ||
        (contact->document != NULL &&
         !g_hash_table_contains (self->borrowed_edits, contact->document) &&
         has_tree_at (trees, contact->tree)))
      g_ptr_array_remove_index (contacts, i - 1);
  }
  return contacts;
}

/* @obstacle (nullable) is the document that stopped the save. */
static MusterSaverResult
explain_failure (MusterDocument *obstacle, const GError *error)
{
  MusterSaverOutcome outcome = MUSTER_SAVER_FAILED;

  if (g_error_matches (error, MUSTER_ERROR, MUSTER_ERROR_NO_TRASH))
    outcome = MUSTER_SAVER_LACKS_TRASH;
  else if (obstacle != NULL && muster_document_get_disk_state (obstacle) == MUSTER_DISK_CHANGED)
    outcome = MUSTER_SAVER_CONFLICT;
  else if (obstacle != NULL && muster_document_get_disk_state (obstacle) == MUSTER_DISK_GONE)
    outcome = MUSTER_SAVER_GONE;
  return (MusterSaverResult){ .outcome = outcome,
                              .text = g_strdup (error->message),
                              .document = obstacle };
}

static MusterSaverResult
write_files (MusterSaver *self, const MusterSaveJob *job, const MusterSaveImpact *impact)
{
  g_autoptr (MusterSave) save = muster_save_new ();
  g_autoptr (GString) notes = g_string_new (NULL);
  g_autoptr (GPtrArray) gone = NULL;
  g_autoptr (GError) error = NULL;
  const MusterSaveOptions options = { .journal = self->journal,
                                      .deletion = job->may_delete_for_good ? MUSTER_DELETE_FOR_GOOD
                                                                           : MUSTER_DELETE_TO_TRASH,
                                      .notes = notes };
  MusterSaverResult result = { 0 };

  for (guint i = 0; i < job->trees->len; i++)
    muster_tree_add_to_save (g_ptr_array_index (job->trees, i), save);
  for (guint i = 0; i < job->documents->len; i++)
    muster_save_add_document (save, g_ptr_array_index (job->documents, i));
  gone = muster_save_take_gone (save);
  result.document = gone->len > 0 ? g_ptr_array_index (gone, 0) : NULL;
  if (!muster_save_run (save, &options, &error)) {
    /* A rename fails if its folder is gone from disk. Putting the missing file back recreates the
     * folder, so the user is asked about that file. */
    const gboolean blames_gone =
      muster_save_get_obstacle (save) == NULL &&
      g_error_matches (error, MUSTER_ERROR, MUSTER_ERROR_CHANGED_ON_DISK);

    return explain_failure (blames_gone ? result.document : muster_save_get_obstacle (save), error);
  }
  result.shared = muster_save_impact_describe_shared (impact);
  result.text = g_strdup (notes->str);
  if (notes->len > 0)
    result.outcome = MUSTER_SAVER_HAS_LEFTOVERS;
  else if (gone->len > 0)
    result.outcome = MUSTER_SAVER_GONE;
  return result;
}

MusterSaver *
muster_saver_new (MusterJournal *journal)
{
  MusterSaver *self = g_new (MusterSaver, 1);

  *self = (MusterSaver){ .journal = journal, .borrowed_edits = g_hash_table_new (NULL, NULL) };
  return self;
}

void
muster_saver_free (MusterSaver *self)
{
  g_hash_table_unref (self->borrowed_edits);
  g_free (self);
}

void
muster_saver_note_edit (MusterSaver *self, MusterDocument *document, MusterTree *tree)
{
  g_autofree char *lender = muster_tree_dup_lender (tree, document);

  if (!muster_document_is_modified (document))
    g_hash_table_remove (self->borrowed_edits, document);
  else if (lender != NULL)
    g_hash_table_add (self->borrowed_edits, document);
}

MusterSaverResult
muster_saver_run (MusterSaver *self, const MusterSaveJob *job)
{
  g_auto (MusterSaveImpact) impact = { 0 };

  for (guint i = 0; i < job->trees->len; i++) {
    MusterTree *tree = g_ptr_array_index (job->trees, i);
    g_autoptr (GPtrArray) contacts = list_unasked_changes (self, tree, job->trees);

    if (contacts->len > 0)
      return (MusterSaverResult){ .outcome = MUSTER_SAVER_CHANGES_OTHER,
                                  .tree = tree,
                                  .contacts = g_steal_pointer (&contacts) };
  }
  impact = muster_save_impact_measure (job->trees, job->open_trees);
  if (impact.broken->len > 0 && !job->may_break_others)
    return (MusterSaverResult){ .outcome = MUSTER_SAVER_BREAKS_OTHER,
                                .text = muster_save_impact_describe_broken (&impact) };
  return write_files (self, job, &impact);
}

void
muster_saver_result_clear (MusterSaverResult *self)
{
  g_free (self->text);
  g_free (self->shared);
  g_clear_pointer (&self->contacts, g_ptr_array_unref);
}

char *
muster_tree_dup_lender (MusterTree *tree, MusterDocument *document)
{
  const char *real =
    tree != NULL && document != NULL ? muster_document_get_target (document) : NULL;

  return real != NULL ? muster_tree_dup_other_owner (tree, real) : NULL;
}
