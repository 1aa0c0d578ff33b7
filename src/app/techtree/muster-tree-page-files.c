/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The MusterPage methods through which the window lists, shows and saves a tree's files. */

#include "muster-tree-page-private.h"

#include <glib/gi18n.h>

#include "muster-portal.h"
#include "muster-transaction.h"
#include "muster-tree-check.h"
#include "muster-tree-loader.h"
#include "muster-tree-save.h"
#include "muster-ui.h"

static MusterModel *
get_model (MusterPage *page)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);

  return muster_tree_page_shows_balance (self) ? NULL : (MusterModel *) self->file;
}

static MusterHistory *
get_history (MusterPage *page)
{
  return muster_tree_get_history (MUSTER_TREE_PAGE (page)->tree);
}

static MusterWorkspace *
get_workspace (MusterPage *page)
{
  return muster_tree_get_workspace (MUSTER_TREE_PAGE (page)->tree);
}

/* Leaves out edited files that are to be deleted, since their edits will not be saved. */
static GPtrArray *
list_documents (MusterPage *page)
{
  MusterTree *tree = MUSTER_TREE_PAGE (page)->tree;
  GPtrArray *documents = muster_tree_list_documents (tree);

  for (guint i = documents->len; i > 0; i--) {
    MusterDocument *document = g_ptr_array_index (documents, i - 1);

    if (muster_document_is_modified (document) && !muster_tree_will_write (tree, document))
      g_ptr_array_remove_index (documents, i - 1);
  }
  return documents;
}

static const char *
get_path (MusterPage *page)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);

  if (self->file == NULL)
    return self->path;
  return muster_tree_page_shows_balance (self) ? muster_tree_get_folder (self->tree)
                                               : muster_tree_file_get_path (self->file);
}

/* An open file cannot leave its place in the tree. For a unit, the new file gets the changes and is
 * opened, and the original is reverted. Other kinds of file open only as part of their tree, so for
 * them the new file is just a copy. */
static gboolean
save_as (MusterPage *page, const char *path, gboolean replace_companion, GError **error)
{
  const gboolean is_unit = MUSTER_TREE_PAGE (page)->unit != NULL;
  MusterDocument *document = muster_page_get_document (page);
  g_autoptr (GBytes) bytes = muster_document_encode (document, error);

  if (bytes == NULL || !muster_save_bytes (path, bytes, error))
    return FALSE;
  if (is_unit || muster_document_get_disk_state (document) == MUSTER_DISK_GONE)
    muster_document_revert (document);
  if (is_unit)
    gtk_widget_activate_action (GTK_WIDGET (page), "win.show-path", "^ay", path);
  else
    muster_ui_toast (GTK_WIDGET (page), _ ("A copy was saved"));
  return TRUE;
}

/* Returns: (transfer none) (nullable) */
static MusterTreeFile *
find_file_of (MusterTreePage *self, MusterDocument *document)
{
  const GPtrArray *files = muster_tree_get_files (self->tree);

  if (document == muster_page_get_document (MUSTER_PAGE (self)))
    return self->file;
  for (guint i = 0; i < files->len; i++) {
    if (muster_tree_file_get_document (g_ptr_array_index (files, i)) == document)
      return g_ptr_array_index (files, i);
  }
  return NULL;
}

static void
show_document (MusterPage *page, MusterDocument *document)
{
  MusterTreeFile *file = find_file_of (MUSTER_TREE_PAGE (page), document);

  if (file != NULL)
    muster_tree_page_show_file (MUSTER_TREE_PAGE (page), file);
}

/* Shows the file that an undo or a redo changed, unless the change is already visible. The balance
 * table counts as showing every unit, and the graph all units and upgrades of its faction. */
static void
show_change (MusterPage *page, MusterDocument *document)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);
  MusterTreeFile *file = find_file_of (self, document);
  const gboolean is_in_view =
    muster_tree_page_shows_balance (self)
      ? MUSTER_IS_UNIT (file)
      : file == self->file || (file != NULL && (!MUSTER_IS_UNIT (file) || self->unit == NULL) &&
                               muster_tree_stage_has (self->stage, file));

  /* A text is edited in its form, or in the table that shows all languages. */
  if (file == NULL || is_in_view || muster_tree_file_get_kind (file) == MUSTER_TREE_FILE_TEXT)
    return;
  if (!muster_tree_page_shows_graph (self) || !muster_tree_file_has_own_place (file) ||
      muster_faction_of (file) != muster_faction_of (self->file))
    muster_tree_page_show_file (self, file);
}

static gboolean
show_file_of (MusterPage *page, MusterProblem *problem, GError **error)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);
  MusterTreeFile *file = muster_tree_ensure_file (self->tree, problem->path, error);

  if (file != NULL)
    muster_tree_page_show_file (self, file);
  return file != NULL;
}

static gboolean
show_problem (MusterPage *page, MusterProblem *problem)
{
  muster_tree_page_summon_form (MUSTER_TREE_PAGE (page));
  return muster_form_focus_problem (MUSTER_TREE_PAGE (page)->form, problem);
}

static MusterNotice
get_notice (MusterPage *page)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (page);
  MusterNotice offer;

  if (self->file == NULL && !muster_tree_page_shows_balance (self))
    return (MusterNotice){ .text = g_strdup (
                             _ ("Choose a unit on the left, or compare all skills side by side.")),
                           .labels = { _ ("Open the Balance Table") },
                           .actions = { "tree.balance" } };
  if (self->unit == NULL || muster_tree_page_shows_balance (self))
    return (MusterNotice){ 0 };
  offer = muster_source_watch_get_notice (self->sources);
  if (offer.text != NULL || muster_tree_has_types (self->tree))
    return offer;
  if (muster_faction_of (self->unit)->folder != NULL)
    return (MusterNotice){
      .text = g_strdup (_ (
        "The tech tree’s own file cannot be read, so attack types and armor types are not checked.")),
      .labels = { _ ("Open Folder…") },
      .actions = { "win.open-folder" }
    };
  return (MusterNotice){
    .text = g_strdup (
      muster_portal_is_alone (muster_unit_get_path (self->unit))
        ? _ (
            "The sandbox hides this unit’s models and its tech tree, so names and files cannot be checked. Open the tree’s folder to see them.")
        : _ (
            "This unit is in no tech tree, so the names of units, upgrades, resources, attack types and armor types are not checked.")),
    .labels = { _ ("Open Folder…") },
    .actions = { "win.open-folder" }
  };
}

static GArray *
list_files (MusterPage *page)
{
  return muster_tree_list_checked_files (MUSTER_TREE_PAGE (page)->tree);
}

static MusterModel *
find_model (MusterPage *page, const char *path)
{
  return (MusterModel *) muster_tree_ensure_file (MUSTER_TREE_PAGE (page)->tree, path, NULL);
}

void
muster_tree_page_install_file_methods (MusterPageClass *page_class)
{
  page_class->get_model = get_model;
  page_class->get_history = get_history;
  page_class->list_documents = list_documents;
  page_class->get_path = get_path;
  page_class->save_as = save_as;
  page_class->show_document = show_document;
  page_class->show_change = show_change;
  page_class->get_workspace = get_workspace;
  page_class->show_file_of = show_file_of;
  page_class->show_problem = show_problem;
  page_class->get_notice = get_notice;
  page_class->list_files = list_files;
  page_class->find_model = find_model;
}
