/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-item-dialogs.h"

#include <glib/gi18n.h>

#include "muster-author.h"
#include "muster-context.h"
#include "muster-error.h"
#include "muster-page.h"
#include "muster-typing.h"
#include "muster-ui.h"
#include "muster-usage-list.h"

#define QUESTION_KEY "question"

/* The state of an open dialog. The tree may be reloaded meanwhile, so a Question keeps alive the
 * trees, factions and name that its items point to. */
typedef struct {
  GArray *items; /* of MusterTreeItem: the subject, and then the places that a new one may go to */
  GPtrArray *held;
  char *name;
} Question;

static void
question_free (gpointer data)
{
  Question *self = data;

  g_array_unref (self->items);
  g_ptr_array_unref (self->held);
  g_free (self->name);
  g_free (self);
}

static void
hold (Question *self, MusterTreeItem item)
{
  g_ptr_array_add (self->held, g_object_ref (item.tree));
  if (item.faction != NULL)
    g_ptr_array_add (self->held, g_object_ref ((gpointer) item.faction));
  item.name = self->name;
  g_array_append_val (self->items, item);
}

static Question *
question_of (MusterDialog *dialog)
{
  return g_object_get_data (G_OBJECT (dialog), QUESTION_KEY);
}

static MusterTreeItem
subject_of (MusterDialog *dialog)
{
  return g_array_index (question_of (dialog)->items, MusterTreeItem, 0);
}

/* Returns the item that the user has described: the typed name, in the chosen place. */
static MusterTreeItem
answer_of (MusterDialog *dialog)
{
  const GArray *items = question_of (dialog)->items;
  const guint place =
    items->len > 1 ? 1 + gtk_drop_down_get_selected (muster_dialog_find (dialog, "place")) : 0;
  MusterTreeItem item = g_array_index (items, MusterTreeItem, place);

  item.name = gtk_editable_get_text (muster_dialog_find (dialog, "name"));
  return item;
}

static gboolean
check_still_there (MusterTreeItem item, GError **error)
{
  return item.faction == NULL || item.faction->tree != NULL ||
         muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” is no longer on disk"),
                      item.faction->name);
}

static void
fill (MusterDialog *dialog, MusterTreeItem item)
{
  Question *question = g_new (Question, 1);

  *question = (Question){ .items = g_array_new (FALSE, FALSE, sizeof (MusterTreeItem)),
                          .held = g_ptr_array_new_with_free_func (g_object_unref),
                          .name = g_strdup (item.name) };
  hold (question, item);
  g_object_set_data_full (G_OBJECT (dialog), QUESTION_KEY, question, question_free);
  g_type_ensure (MUSTER_TYPE_USAGE_LIST);
  muster_dialog_fill (dialog, MUSTER_TEMPLATE ("techtree/tree-item-dialog"));
  muster_ui_name_by_tooltips (GTK_WIDGET (dialog));
}

static void
show_usages (MusterDialog *dialog, const GPtrArray *usages)
{
  muster_usage_list_show (muster_dialog_find (dialog, "usages"), subject_of (dialog).tree, usages);
  gtk_widget_set_visible (muster_dialog_find (dialog, "usages"), usages->len > 0);
}

static void
on_answer_changed (MusterDialog *dialog)
{
  const MusterTreeItem answer = answer_of (dialog), subject = subject_of (dialog);
  g_autoptr (GError) error = NULL;
  const gboolean is_free = muster_tree_item_check_free (answer, &error);
  const gboolean is_untouched =
    answer.name[0] == '\0' ||
    (question_of (dialog)->items->len == 1 && g_strcmp0 (answer.name, subject.name) == 0);

  muster_dialog_set_acceptable (dialog, is_free);
  gtk_label_set_text (muster_dialog_find (dialog, "refusal"),
                      is_free || is_untouched ? "" : error->message);
  gtk_widget_set_sensitive (muster_dialog_find (dialog, "provided"),
                            answer.faction == subject.faction);
}

static void
ask_for_name (MusterDialog *dialog, const char *name)
{
  GtkWidget *entry = muster_dialog_find (dialog, "name");
  g_autofree char *valid = g_utf8_make_valid (name, -1);

  gtk_widget_set_visible (muster_dialog_find (dialog, "naming"), TRUE);
  gtk_editable_set_text (GTK_EDITABLE (entry), valid);
  g_signal_connect_object (entry, "changed", G_CALLBACK (on_answer_changed), dialog,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_dialog_find (dialog, "place"), "notify::selected",
                           G_CALLBACK (on_answer_changed), dialog, G_CONNECT_SWAPPED);
  on_answer_changed (dialog);
  muster_dialog_present (dialog);
  gtk_widget_grab_focus (entry);
}

static void
add_place (MusterDialog *dialog, MusterTreeItem place)
{
  GtkDropDown *chooser = muster_dialog_find (dialog, "place");
  const MusterTreeItem subject = subject_of (dialog);
  g_autofree char *tree = g_filename_display_basename (muster_tree_get_folder (place.tree));
  g_autofree char *faction =
    place.faction != NULL ? g_filename_display_name (place.faction->name) : NULL;
  g_autofree char *label = g_strjoin (" › ", tree, faction, NULL);
  const guint position = question_of (dialog)->items->len - 1;

  hold (question_of (dialog), place);
  gtk_string_list_append (GTK_STRING_LIST (gtk_drop_down_get_model (chooser)), label);
  if (place.tree == subject.tree && (place.faction == NULL || place.faction == subject.faction))
    gtk_drop_down_set_selected (chooser, position);
  gtk_widget_set_visible (GTK_WIDGET (chooser), position > 0);
}

static void
add_places_in (MusterDialog *dialog, MusterTree *tree)
{
  const GPtrArray *factions = muster_tree_get_factions (tree);
  MusterTreeItem place = { .tree = tree, .kind = subject_of (dialog).kind };

  if (place.kind == MUSTER_TREE_ITEM_FACTION)
    add_place (dialog, place);
  for (guint i = 0; i < factions->len && place.kind != MUSTER_TREE_ITEM_FACTION; i++) {
    place.faction = g_ptr_array_index (factions, i);
    add_place (dialog, place);
  }
}

static void
show_result (GtkWidget *near, MusterTree *tree, const char *folder)
{
  g_autofree char *path = muster_tree_dup_file_in (folder);
  g_autofree char *tree_name = g_filename_display_basename (muster_tree_get_folder (tree));
  g_autofree char *message =
    g_strdup_printf (_ ("It is in “%s” now, to be saved there"), tree_name);

  if (muster_page_get_workspace (muster_page_of (near)) == muster_tree_get_workspace (tree))
    gtk_widget_activate_action (near, "tree.show-file", "^ay", path);
  else
    muster_ui_toast (near, message);
}

static void
on_new_accepted (gpointer near, MusterDialog *dialog)
{
  const MusterTreeItem item = answer_of (dialog), original = subject_of (dialog);
  const MusterDuplication duplication =
    gtk_check_button_get_active (muster_dialog_find (dialog, "provided"))
      ? MUSTER_DUPLICATE_PROVIDED
      : MUSTER_DUPLICATE_ALONE;
  g_autofree char *folder = muster_tree_item_dup_folder (item);
  g_autoptr (GError) error = NULL;

  if (check_still_there (item, &error) && check_still_there (original, &error) &&
      (original.name != NULL ? muster_tree_item_duplicate (item, original, duplication, &error)
                             : muster_tree_item_create (item, &error)))
    show_result (near, item.tree, folder);
  else
    muster_ui_alert (near, _ ("Could Not Create It"), error->message);
}

static void
on_rename_accepted (gpointer near, MusterDialog *dialog)
{
  g_autoptr (GError) error = NULL;

  if (!check_still_there (subject_of (dialog), &error) ||
      !muster_tree_item_rename (subject_of (dialog), answer_of (dialog).name, &error))
    muster_ui_alert (near, _ ("Could Not Rename It"), error->message);
}

static void
on_delete_accepted (gpointer near, MusterDialog *dialog)
{
  g_autoptr (GError) error = NULL;

  if (!check_still_there (subject_of (dialog), &error) ||
      !muster_tree_item_delete (subject_of (dialog), &error))
    muster_ui_alert (near, _ ("Could Not Delete It"), error->message);
}

/* Returns whether @item may be renamed or deleted. If not, the user is shown the reason. */
static gboolean
can_change (GtkWidget *near, MusterTreeItem item)
{
  g_autoptr (GError) error = NULL;

  if (!muster_typing_confirm_focused (gtk_widget_get_root (near)))
    return FALSE;
  if (item.kind == MUSTER_TREE_ITEM_FILE)
    muster_fail (&error, MUSTER_ERROR_REFUSED,
                 _ ("Only units, upgrades, factions and resources can be renamed or deleted here"));
  else if (muster_tree_item_check_editable (item, &error))
    return TRUE;
  muster_ui_toast (near, error->message);
  return FALSE;
}

static char *
dup_shown_name (MusterTreeItem item)
{
  return g_filename_display_basename (item.name);
}

static gboolean
is_provided (MusterTreeItem item)
{
  g_autoptr (GArray) mentions = muster_tree_item_list_mentions (item);

  for (guint i = 0; i < mentions->len; i++) {
    if (muster_use_provides (g_array_index (mentions, MusterMention, i).reference->field->use))
      return TRUE;
  }
  return FALSE;
}

void
muster_tree_item_ask_new (GtkWidget *near, MusterTreeItem item)
{
  static const char *const headings[] = { [MUSTER_TREE_ITEM_UNIT] = N_ ("New Unit"),
                                          [MUSTER_TREE_ITEM_UPGRADE] = N_ ("New Upgrade"),
                                          [MUSTER_TREE_ITEM_FACTION] = N_ ("New Faction") };
  MusterDialog *dialog =
    muster_dialog_ask (near, _ (headings[item.kind]),
                       _ ("It starts with placeholder art, and is written when you save."),
                       _ ("C_reate"), on_new_accepted);

  item.name = NULL;
  fill (dialog, item);
  add_places_in (dialog, item.tree);
  ask_for_name (dialog, "");
}

void
muster_tree_item_ask_duplicate (GtkWidget *near, MusterTreeItem item)
{
  GListModel *trees = muster_context_get_trees (muster_context_get_default ());
  g_autofree char *name = dup_shown_name (item);
  g_autofree char *heading = g_strdup_printf (_ ("Duplicate “%s”"), name);
  g_autofree char *suggestion = g_strconcat (name, "_2", NULL);
  MusterDialog *dialog = muster_dialog_ask (
    near, heading, _ ("The copy gets models, sounds and images of its own when you save."),
    _ ("_Duplicate"), on_new_accepted);

  fill (dialog, item);
  for (guint i = 0; i < g_list_model_get_n_items (trees); i++) {
    g_autoptr (MusterTree) tree = g_list_model_get_item (trees, i);

    add_places_in (dialog, tree);
  }
  gtk_widget_set_visible (muster_dialog_find (dialog, "provided"), is_provided (item));
  ask_for_name (dialog, suggestion);
}

void
muster_tree_item_ask_rename (GtkWidget *near, MusterTreeItem item)
{
  g_autofree char *name = dup_shown_name (item);
  g_autofree char *heading = g_strdup_printf (_ ("Rename “%s”"), name);
  g_autoptr (GPtrArray) elsewhere = NULL;
  MusterDialog *dialog;

  if (!can_change (near, item))
    return;
  elsewhere = muster_tree_item_list_usages_elsewhere (item);
  dialog = muster_dialog_ask (
    near, heading,
    elsewhere->len > 0
      ? _ (
          "Its folder and all that refers to it in this tree follow. The places below are outside the tree, and are left for you to change.")
      : _ ("Its folder and all that refers to it in this tree follow."),
    _ ("_Rename"), on_rename_accepted);
  fill (dialog, item);
  show_usages (dialog, elsewhere);
  ask_for_name (dialog, name);
}

void
muster_tree_item_ask_delete (GtkWidget *near, MusterTreeItem item)
{
  g_autofree char *name = dup_shown_name (item);
  g_autofree char *heading = g_strdup_printf (_ ("Delete “%s”?"), name);
  g_autoptr (GPtrArray) usages = NULL;
  MusterDialog *dialog;

  if (!can_change (near, item))
    return;
  usages = muster_tree_item_list_usages (item);
  for (guint i = usages->len; i > 0; i--) {
    if (MUSTER_USAGE (g_ptr_array_index (usages, i - 1))->is_own)
      g_ptr_array_remove_index (usages, i - 1);
  }
  dialog =
    usages->len > 0
      ? muster_dialog_warn (
          near, heading,
          _ (
            "These refer to it. So that the tree still loads, they are removed, with any command that makes nothing else, and the files that others borrow move to one of them. The rest goes to the trash when you save."),
          _ ("_Delete and Remove References"), on_delete_accepted)
      : muster_dialog_warn (
          near, heading,
          _ ("Nothing in this tree refers to it. It goes to the trash when you save."),
          _ ("_Delete"), on_delete_accepted);
  fill (dialog, item);
  g_ptr_array_extend_and_steal (usages, muster_tree_item_list_usages_elsewhere (item));
  show_usages (dialog, usages);
  muster_dialog_present (dialog);
}

static void
on_usage_chosen (GtkWidget *near, MusterUsage *usage, GtkWidget *list)
{
  gtk_window_close (GTK_WINDOW (gtk_widget_get_root (list)));
  muster_usage_show_in_page (near, usage);
}

void
muster_tree_item_show_uses (GtkWidget *near, MusterTreeItem item)
{
  g_autofree char *name = dup_shown_name (item);
  g_autofree char *heading = g_strdup_printf (_ ("Uses of “%s”"), name);
  g_autoptr (GPtrArray) usages = muster_tree_item_list_usages (item);
  MusterDialog *dialog;

  g_ptr_array_extend_and_steal (usages, muster_tree_item_list_usages_elsewhere (item));
  dialog = muster_dialog_new (near, heading, usages->len > 0 ? NULL : _ ("Nothing refers to it"));
  muster_dialog_add_response (dialog, "close", _ ("_Close"), ADW_RESPONSE_DEFAULT);
  fill (dialog, item);
  show_usages (dialog, usages);
  g_signal_connect_object (muster_dialog_find (dialog, "usages"), "chosen",
                           G_CALLBACK (on_usage_chosen), near, G_CONNECT_SWAPPED);
  muster_dialog_present (dialog);
}
