/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Lets the user choose between making a private copy and editing the original, for a file that
 * belongs to another tree. */

#include "muster-window-private.h"

#include "muster-other-trees.h"
#include "muster-private-copy.h"
#include "muster-typing.h"

#define MAX_NAMED_FILES 6

/* Returns: (transfer full) (nullable): the other tree that the file of @document is in. */
static char *
dup_other_owner (MusterTree *tree, MusterDocument *document)
{
  const char *real =
    tree != NULL && document != NULL ? muster_document_get_target (document) : NULL;

  return real != NULL ? muster_tree_dup_other_owner (tree, real) : NULL;
}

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
list_unasked_changes (MusterWindow *self, MusterTree *tree, const GPtrArray *trees)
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

/* Makes private copies of @paths in @tree. If the current file is among them, the tab then shows
 * its copy. On failure, shows the reason and returns FALSE. */
static gboolean
make_private_copies (MusterWindow *self, MusterTree *tree, const char *const *paths)
{
  MusterPage *page = muster_window_get_page (self);
  MusterModel *model =
    muster_window_get_tree_of (page) == tree ? muster_page_get_model (page) : NULL;
  g_autofree char *shown =
    model != NULL ? g_strdup (muster_tree_file_get_path (MUSTER_TREE_FILE (model))) : NULL;
  g_autoptr (GError) error = NULL;

  if (!muster_tree_make_private_copies (tree, paths, shown != NULL ? &shown : NULL, &error)) {
    muster_ui_alert (GTK_WIDGET (self), _ ("Could Not Make a Private Copy"), error->message);
    return FALSE;
  }
  if (shown != NULL)
    gtk_widget_activate_action (GTK_WIDGET (page), "tree.show-file", "^ay", shown);
  return TRUE;
}

typedef struct {
  MusterWindow *window;
  MusterTree *tree;
  GPtrArray *contacts;
} Question;

static void
question_free (gpointer data, GClosure *closure)
{
  Question *self = data;

  g_object_unref (self->tree);
  g_ptr_array_unref (self->contacts);
  g_free (self);
}

static void
on_answered (MusterDialog *dialog, const char *response, Question *question)
{
  g_autofree const char **paths = g_new0 (const char *, question->contacts->len + 1);
  const gboolean edits_originals = g_str_equal (response, "original");

  for (guint i = 0; i < question->contacts->len; i++) {
    const MusterContact *contact = g_ptr_array_index (question->contacts, i);

    paths[i] = contact->real_path;
    if (edits_originals)
      muster_tree_allow_editing_other (question->tree, contact->tree);
  }
  if (edits_originals || (g_str_equal (response, "copy") &&
                          make_private_copies (question->window, question->tree, paths)))
    muster_window_resume_saving (question->window);
  else
    muster_window_cancel_saving (question->window);
}

static char *
describe_contacts (MusterTree *tree, const GPtrArray *contacts)
{
  g_autofree char *own = g_filename_display_basename (muster_tree_get_folder (tree));
  GString *body = g_string_new (NULL);

  g_string_printf (
    body,
    _ (
      "“%s” only borrows these files. A private copy takes your changes, and leaves the other tree as it is."),
    own);
  g_string_append_c (body, '\n');
  for (guint i = 0; i < MIN (contacts->len, MAX_NAMED_FILES); i++) {
    const MusterContact *contact = g_ptr_array_index (contacts, i);
    g_autofree char *owner = g_filename_display_basename (contact->tree);
    g_autofree char *name = g_filename_display_basename (contact->path);

    g_string_append_c (body, '\n');
    g_string_append_printf (body, _ ("%s, of the tech tree “%s”"), name, owner);
  }
  if (contacts->len > MAX_NAMED_FILES)
    g_string_append (body, "\n…");
  return g_string_free (body, FALSE);
}

static void
ask (MusterWindow *self, MusterTree *tree, GPtrArray *contacts)
{
  const Question question = { self, g_object_ref (tree), g_ptr_array_ref (contacts) };
  g_autofree char *body = describe_contacts (tree, contacts);
  MusterDialog *dialog =
    muster_dialog_new (GTK_WIDGET (self), _ ("Change Another Tech Tree?"), body);

  muster_dialog_add_response (dialog, "cancel", _ ("_Cancel"), ADW_RESPONSE_DEFAULT);
  muster_dialog_add_response (dialog, "original", _ ("_Edit the Original"), ADW_RESPONSE_DEFAULT);
  muster_dialog_add_response (dialog, "copy", _ ("Make a _Private Copy"), ADW_RESPONSE_SUGGESTED);
  g_signal_connect_data (dialog, "response", G_CALLBACK (on_answered),
                         g_memdup2 (&question, sizeof question), question_free, 0);
  muster_dialog_present (dialog);
}

static void
on_choice (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterWindow *self = MUSTER_WINDOW (widget);
  MusterPage *page = muster_window_get_page (self);
  MusterTree *tree = muster_window_get_tree_of (page);
  g_autofree char *owner = dup_other_owner (tree, muster_page_get_document (page));
  g_autofree char *real = NULL;

  if (owner == NULL || !muster_typing_confirm_focused (GTK_ROOT (self)))
    return;
  real = g_strdup (muster_document_get_target (muster_page_get_document (page)));
  if (g_str_equal (action, "win.edit-original"))
    muster_tree_allow_editing_other (tree, owner);
  else if (make_private_copies (self, tree, (const char *const[]){ real, NULL }))
    muster_ui_toast (widget, _ ("The private copy is written when you save"));
  muster_window_queue_update (self);
}

void
muster_window_install_sharing_actions (GtkWidgetClass *klass)
{
  gtk_widget_class_install_action (klass, "win.private-copy", NULL, on_choice);
  gtk_widget_class_install_action (klass, "win.edit-original", NULL, on_choice);
}

void
muster_window_note_editor (MusterWindow *self, MusterDocument *document)
{
  g_autofree char *owner =
    dup_other_owner (muster_window_get_tree_of (muster_window_get_page (self)), document);

  if (!muster_document_is_modified (document))
    g_hash_table_remove (self->borrowed_edits, document);
  else if (owner != NULL)
    g_hash_table_add (self->borrowed_edits, document);
}

MusterNotice
muster_window_find_sharing_notice (MusterWindow *self)
{
  MusterPage *page = muster_window_get_page (self);
  MusterTree *tree = muster_window_get_tree_of (page);
  MusterDocument *document = muster_page_get_document (page);
  g_autofree char *owner = dup_other_owner (tree, document);
  g_autofree char *name = owner != NULL ? g_filename_display_basename (owner) : NULL;

  /* A private copy cannot be made in a tree that is itself read-only. */
  if (owner == NULL || muster_tree_may_edit_other (tree, owner) ||
      muster_file_is_read_only (muster_tree_get_folder (tree)))
    return (MusterNotice){ 0 };
  return (
    MusterNotice){ .text = g_strdup_printf (_ ("This file belongs to the tech tree “%s”."), name),
                   .labels = { _ ("Make a Private Copy"),
                               muster_file_is_read_only (muster_document_get_target (document))
                                 ? NULL
                                 : _ ("Edit the Original") },
                   .actions = { "win.private-copy", "win.edit-original" } };
}

gboolean
muster_window_ask_about_foreign_changes (MusterWindow *self, const GPtrArray *trees)
{
  for (guint i = 0; i < trees->len; i++) {
    g_autoptr (GPtrArray) contacts = list_unasked_changes (self, trees->pdata[i], trees);

    if (contacts->len > 0) {
      ask (self, trees->pdata[i], contacts);
      return TRUE;
    }
  }
  return FALSE;
}
