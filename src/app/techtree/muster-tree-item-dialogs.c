/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-item-dialogs.h"

#include <glib/gi18n.h>

#include "muster-blank-chooser.h"
#include "muster-command-names.h"
#include "muster-context.h"
#include "muster-error.h"
#include "muster-item-actions.h"
#include "muster-name-entry.h"
#include "muster-page.h"
#include "muster-typing.h"
#include "muster-ui.h"
#include "muster-usage-list.h"

#define MUSTER_TYPE_TREE_ITEM_DIALOG (muster_tree_item_dialog_get_type ())
G_DECLARE_FINAL_TYPE (MusterTreeItemDialog, muster_tree_item_dialog, MUSTER, TREE_ITEM_DIALOG,
                      MusterDialog)

struct _MusterTreeItemDialog {
  MusterDialog parent_instance;

  GtkWidget *naming, *provided, *with_commands;
  MusterNameEntry *name;
  GtkDropDown *place;
  MusterBlankChooser *blank;
  MusterUsageList *usages;

  GArray *items; /* of MusterTreeItem: the subject, and then the places that a new one may go to */
  /* The tree may be reloaded while the dialog is open, so these two keep alive the trees, the
   * factions and the name that @items point to. */
  GPtrArray *held;
  char *item_name;
};

G_DEFINE_FINAL_TYPE (MusterTreeItemDialog, muster_tree_item_dialog, MUSTER_TYPE_DIALOG)

static void
hold (MusterTreeItemDialog *self, MusterTreeItem item)
{
  g_ptr_array_add (self->held, g_object_ref (item.tree));
  if (item.faction != NULL)
    g_ptr_array_add (self->held, g_object_ref ((gpointer) item.faction));
  item.name = self->item_name;
  g_array_append_val (self->items, item);
}

static MusterTreeItem
subject_of (MusterTreeItemDialog *self)
{
  return g_array_index (self->items, MusterTreeItem, 0);
}

/* Returns the item that the user has described: the typed name, in the chosen place. */
static MusterTreeItem
answer_of (MusterTreeItemDialog *self)
{
  const GArray *items = self->items;
  const guint place = items->len > 1 ? 1 + gtk_drop_down_get_selected (self->place) : 0;
  MusterTreeItem item = g_array_index (items, MusterTreeItem, place);

  item.name = muster_name_entry_get_text (self->name);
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
muster_tree_item_dialog_finalize (GObject *object)
{
  MusterTreeItemDialog *self = MUSTER_TREE_ITEM_DIALOG (object);

  g_array_unref (self->items);
  g_ptr_array_unref (self->held);
  g_free (self->item_name);
  G_OBJECT_CLASS (muster_tree_item_dialog_parent_class)->finalize (object);
}

static void
muster_tree_item_dialog_class_init (MusterTreeItemDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_tree_item_dialog_finalize;
  g_type_ensure (MUSTER_TYPE_BLANK_CHOOSER);
  g_type_ensure (MUSTER_TYPE_NAME_ENTRY);
  g_type_ensure (MUSTER_TYPE_USAGE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("techtree/tree-item-dialog"));
  gtk_widget_class_bind_template_child (widget_class, MusterTreeItemDialog, naming);
  gtk_widget_class_bind_template_child (widget_class, MusterTreeItemDialog, provided);
  gtk_widget_class_bind_template_child (widget_class, MusterTreeItemDialog, with_commands);
  gtk_widget_class_bind_template_child (widget_class, MusterTreeItemDialog, name);
  gtk_widget_class_bind_template_child (widget_class, MusterTreeItemDialog, place);
  gtk_widget_class_bind_template_child (widget_class, MusterTreeItemDialog, blank);
  gtk_widget_class_bind_template_child (widget_class, MusterTreeItemDialog, usages);
}

static void
muster_tree_item_dialog_init (MusterTreeItemDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
  self->items = g_array_new (FALSE, FALSE, sizeof (MusterTreeItem));
  self->held = g_ptr_array_new_with_free_func (g_object_unref);
}

/* Returns: (transfer none) */
static MusterTreeItemDialog *
new_dialog (GtkWidget *near, MusterTreeItem item, const char *heading, const char *body)
{
  MusterTreeItemDialog *self =
    muster_dialog_new (MUSTER_TYPE_TREE_ITEM_DIALOG, near, heading, body);

  self->item_name = g_strdup (item.name);
  hold (self, item);
  return self;
}

static void
show_usages (MusterTreeItemDialog *self, const GPtrArray *usages)
{
  muster_usage_list_show (self->usages, subject_of (self).tree, usages);
  gtk_widget_set_visible (GTK_WIDGET (self->usages), usages->len > 0);
}

static void
on_answer_changed (MusterTreeItemDialog *self)
{
  const MusterTreeItem answer = answer_of (self), subject = subject_of (self);
  g_autoptr (GError) error = NULL;
  const gboolean is_free = muster_tree_item_check_free (answer, &error);
  const gboolean is_untouched = self->items->len == 1 && g_strcmp0 (answer.name, subject.name) == 0;

  muster_dialog_set_acceptable (self, is_free);
  muster_name_entry_show_refusal (self->name, is_untouched ? NULL : error);
  gtk_widget_set_sensitive (self->provided, answer.faction == subject.faction);
  if (subject.name == NULL && subject.kind == MUSTER_TREE_ITEM_UNIT)
    muster_blank_chooser_set_faction (self->blank, answer.faction);
}

static void
ask_for_name (MusterTreeItemDialog *self, const char *name)
{
  gtk_widget_set_visible (self->naming, TRUE);
  muster_name_entry_set_text (self->name, name);
  g_signal_connect_object (self->name, "changed", G_CALLBACK (on_answer_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->place, "notify::selected", G_CALLBACK (on_answer_changed), self,
                           G_CONNECT_SWAPPED);
  on_answer_changed (self);
  muster_dialog_present (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->name));
}

static void
add_place (MusterTreeItemDialog *self, MusterTreeItem place)
{
  GtkDropDown *chooser = self->place;
  const MusterTreeItem subject = subject_of (self);
  g_autofree char *tree = g_filename_display_basename (muster_tree_get_folder (place.tree));
  g_autofree char *faction =
    place.faction != NULL ? g_filename_display_name (place.faction->name) : NULL;
  g_autofree char *label = g_strjoin (" › ", tree, faction, NULL);
  const guint position = self->items->len - 1;

  hold (self, place);
  gtk_string_list_append (GTK_STRING_LIST (gtk_drop_down_get_model (chooser)), label);
  if (place.tree == subject.tree && (place.faction == NULL || place.faction == subject.faction))
    gtk_drop_down_set_selected (chooser, position);
  gtk_widget_set_visible (GTK_WIDGET (chooser), position > 0);
}

static void
add_places_in (MusterTreeItemDialog *self, MusterTree *tree)
{
  const GPtrArray *factions = muster_tree_get_factions (tree);
  MusterTreeItem place = { .tree = tree, .kind = subject_of (self).kind };

  if (place.kind >= MUSTER_TREE_ITEM_FACTION)
    add_place (self, place);
  for (guint i = 0; i < factions->len && place.kind < MUSTER_TREE_ITEM_FACTION; i++) {
    place.faction = g_ptr_array_index (factions, i);
    add_place (self, place);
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

static gboolean
create (MusterTreeItemDialog *self, MusterTreeItem item, GError **error)
{
  return item.kind == MUSTER_TREE_ITEM_UNIT ? muster_blank_chooser_create (self->blank, item, error)
                                            : muster_tree_item_create (item, error);
}

static void
on_new_accepted (gpointer near, gpointer data)
{
  MusterTreeItemDialog *self = data;
  const MusterTreeItem item = answer_of (self), original = subject_of (self);
  const MusterDuplication duplication =
    gtk_check_button_get_active (GTK_CHECK_BUTTON (self->provided)) ? MUSTER_DUPLICATE_PROVIDED
                                                                    : MUSTER_DUPLICATE_ALONE;
  g_autofree char *folder = muster_tree_item_dup_folder (item);
  g_autoptr (GError) error = NULL;

  if (check_still_there (item, &error) && check_still_there (original, &error) &&
      (original.name != NULL ? muster_tree_item_duplicate (item, original, duplication, &error)
                             : create (self, item, &error)))
    show_result (near, item.tree, folder);
  else
    muster_ui_alert (near, _ ("Could Not Create It"), error->message);
}

static void
on_rename_accepted (gpointer near, gpointer data)
{
  MusterTreeItemDialog *self = data;
  const MusterRenameExtras extras =
    MUSTER_RENAME_TEXTS |
    (gtk_check_button_get_active (GTK_CHECK_BUTTON (self->with_commands)) ? MUSTER_RENAME_COMMANDS
                                                                          : 0);
  g_autoptr (GError) error = NULL;

  if (!check_still_there (subject_of (self), &error) ||
      !muster_tree_item_rename_with (subject_of (self), answer_of (self).name, extras, &error))
    muster_ui_alert (near, _ ("Could Not Rename It"), error->message);
}

static void
on_delete_accepted (gpointer near, gpointer data)
{
  MusterTreeItemDialog *self = data;
  g_autoptr (GError) error = NULL;

  if (!check_still_there (subject_of (self), &error) ||
      !muster_tree_item_delete (subject_of (self), &error))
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
                                          [MUSTER_TREE_ITEM_FACTION] = N_ ("New Faction"),
                                          [MUSTER_TREE_ITEM_RESOURCE] = N_ ("New Resource") };
  MusterTreeItemDialog *self;

  item.name = NULL;
  self = new_dialog (near, item, _ (headings[item.kind]),
                     _ ("It starts with placeholder art, and is written when you save."));
  muster_dialog_ask (self, _ ("C_reate"), ADW_RESPONSE_SUGGESTED, on_new_accepted);
  add_places_in (self, item.tree);
  ask_for_name (self, "");
}

void
muster_tree_item_ask_duplicate (GtkWidget *near, MusterTreeItem item)
{
  GListModel *trees = muster_context_get_trees (muster_context_get_default ());
  g_autofree char *name = dup_shown_name (item);
  g_autofree char *heading = g_strdup_printf (_ ("Duplicate “%s”"), name);
  g_autofree char *suggestion = g_strconcat (name, "_2", NULL);
  MusterTreeItemDialog *self = new_dialog (
    near, item, heading, _ ("The copy gets models, sounds and images of its own when you save."));

  muster_dialog_ask (self, _ ("_Duplicate"), ADW_RESPONSE_SUGGESTED, on_new_accepted);
  for (guint i = 0; i < g_list_model_get_n_items (trees); i++) {
    g_autoptr (MusterTree) tree = g_list_model_get_item (trees, i);

    add_places_in (self, tree);
  }
  gtk_widget_set_visible (self->provided, is_provided (item));
  ask_for_name (self, suggestion);
}

static void
offer_to_rename_commands (MusterTreeItemDialog *self)
{
  g_autofree char *command = muster_tree_item_dup_command_name (subject_of (self));
  g_autofree char *label =
    command != NULL ? g_strdup_printf (_ ("Rename the command “%s” too"), command) : NULL;

  g_object_set (self->with_commands, "label", label, "visible", label != NULL, "active",
                label != NULL, NULL);
}

void
muster_tree_item_ask_rename (GtkWidget *near, MusterTreeItem item)
{
  g_autofree char *name = dup_shown_name (item);
  g_autofree char *heading = g_strdup_printf (_ ("Rename “%s”"), name);
  g_autoptr (GPtrArray) elsewhere = NULL;
  MusterTreeItemDialog *self;

  if (!can_change (near, item))
    return;
  elsewhere = muster_tree_item_list_usages_elsewhere (item);
  self = new_dialog (
    near, item, heading,
    elsewhere->len > 0
      ? _ (
          "Its folder and all that refers to it in this tree follow. The places below are outside the tree, and are left for you to change.")
      : _ ("Its folder and all that refers to it in this tree follow."));
  muster_dialog_ask (self, _ ("_Rename"), ADW_RESPONSE_SUGGESTED, on_rename_accepted);
  show_usages (self, elsewhere);
  offer_to_rename_commands (self);
  ask_for_name (self, name);
}

void
muster_tree_item_ask_delete (GtkWidget *near, MusterTreeItem item)
{
  g_autofree char *name = dup_shown_name (item);
  g_autofree char *heading = g_strdup_printf (_ ("Delete “%s”?"), name);
  g_autoptr (GPtrArray) usages = NULL;
  MusterTreeItemDialog *self;

  if (!can_change (near, item))
    return;
  usages = muster_tree_item_list_usages (item);
  for (guint i = usages->len; i > 0; i--) {
    if (MUSTER_USAGE (g_ptr_array_index (usages, i - 1))->is_own)
      g_ptr_array_remove_index (usages, i - 1);
  }
  self = new_dialog (
    near, item, heading,
    usages->len > 0
      ? _ (
          "These refer to it. So that the tree still loads, they are removed, with any command that makes nothing else, and the files that others borrow move to one of them. The rest goes to the trash when you save.")
      : _ ("Nothing in this tree refers to it. It goes to the trash when you save."));
  muster_dialog_ask (self, usages->len > 0 ? _ ("_Delete and Remove References") : _ ("_Delete"),
                     ADW_RESPONSE_DESTRUCTIVE, on_delete_accepted);
  g_ptr_array_extend_and_steal (usages, muster_tree_item_list_usages_elsewhere (item));
  show_usages (self, usages);
  muster_dialog_present (self);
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
  MusterTreeItemDialog *self;

  g_ptr_array_extend_and_steal (usages, muster_tree_item_list_usages_elsewhere (item));
  self = new_dialog (near, item, heading, usages->len > 0 ? NULL : _ ("Nothing refers to it"));
  muster_dialog_add_response (self, "close", _ ("_Close"), ADW_RESPONSE_DEFAULT);
  show_usages (self, usages);
  g_signal_connect_object (self->usages, "chosen", G_CALLBACK (on_usage_chosen), near,
                           G_CONNECT_SWAPPED);
  muster_dialog_present (self);
}
