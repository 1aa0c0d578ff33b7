/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-sharing-dialog.h"

#include "muster-other-trees.h"
#include "muster-private-copy.h"
#include "muster-ui.h"

#define MAX_NAMED_FILES 6

typedef struct {
  MusterTree *tree;
  GPtrArray *contacts;
  void (*on_done) (gpointer owner, gboolean goes_on);
  gpointer owner;
} Question;

static void
question_free (gpointer data)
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
  question->on_done (question->owner,
                     edits_originals ||
                       (g_str_equal (response, "copy") &&
                        muster_make_private_copies (ADW_TAB_VIEW (muster_dialog_get_near (dialog)),
                                                    question->tree, paths)));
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

void
muster_ask_about_sharing (AdwTabView *tabs, MusterTree *tree, GPtrArray *contacts,
                          void (*on_done) (gpointer owner, gboolean goes_on), gpointer owner)
{
  const Question question = { g_object_ref (tree), g_ptr_array_ref (contacts), on_done, owner };
  g_autofree char *body = describe_contacts (tree, contacts);
  MusterDialog *dialog = muster_dialog_new (MUSTER_TYPE_DIALOG, GTK_WIDGET (tabs),
                                            _ ("Change Another Tech Tree?"), body);

  muster_dialog_add_response (dialog, "cancel", _ ("_Cancel"), ADW_RESPONSE_DEFAULT);
  muster_dialog_add_response (dialog, "original", _ ("_Edit the Original"), ADW_RESPONSE_DEFAULT);
  muster_dialog_add_response (dialog, "copy", _ ("Make a _Private Copy"), ADW_RESPONSE_SUGGESTED);
  muster_dialog_connect (dialog, G_CALLBACK (on_answered), g_memdup2 (&question, sizeof question),
                         question_free);
  muster_dialog_present (dialog);
}

gboolean
muster_make_private_copies (AdwTabView *tabs, MusterTree *tree, const char *const *paths)
{
  MusterPage *page = muster_tabs_get_current (tabs);
  MusterModel *model = muster_tree_of_page (page) == tree ? muster_page_get_model (page) : NULL;
  g_autofree char *shown =
    model != NULL ? g_strdup (muster_tree_file_get_path (MUSTER_TREE_FILE (model))) : NULL;
  g_autoptr (GError) error = NULL;

  if (!muster_tree_make_private_copies (tree, paths, shown != NULL ? &shown : NULL, &error)) {
    muster_ui_alert (GTK_WIDGET (tabs), _ ("Could Not Make a Private Copy"), error->message);
    return FALSE;
  }
  if (shown != NULL)
    gtk_widget_activate_action (GTK_WIDGET (page), "tree.show-file", "^ay", shown);
  return TRUE;
}
