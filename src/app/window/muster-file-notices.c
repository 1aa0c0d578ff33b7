/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-file-notices.h"

#include "muster-new-tree-dialog.h"
#include "muster-page-layout.h"
#include "muster-saver.h"
#include "muster-sharing-dialog.h"
#include "muster-syntax.h"
#include "muster-tree-locate.h"
#include "muster-typing.h"
#include "muster-ui.h"

static MusterNotice
find_sharing_notice (MusterPage *page)
{
  MusterTree *tree = muster_tree_of_page (page);
  MusterDocument *document = muster_page_get_document (page);
  g_autofree char *owner = muster_tree_dup_lender (tree, document);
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
                   .actions = { "notice.private-copy", "notice.edit-original" } };
}

static MusterNotice
find_notice (MusterPage *page)
{
  MusterDocument *document = muster_page_get_document (page);
  const MusterIndex *index = document != NULL ? muster_document_get_index (document) : NULL;
  const char *path = document != NULL ? muster_document_get_path (document) : NULL;
  MusterModel *model = muster_page_get_model (page);
  MusterNotice sharing;

  if (document == NULL)
    return muster_page_get_notice (page);
  if (muster_document_get_disk_state (document) == MUSTER_DISK_CHANGED)
    return (MusterNotice){ .text = g_strdup (_ ("Another program has changed this file.")),
                           .labels = { _ ("Compare…") },
                           .actions = { "notice.compare" } };
  if (muster_index_is_broken (index)) {
    const MusterPosition position = muster_index_locate (index, index->fault.start);
    g_autofree char *cause = muster_syntax_describe_fault (index);

    return (MusterNotice){ .text = g_strdup_printf (_ ("Line %u, column %u: %s"), position.line,
                                                    position.column, cause),
                           .labels = { _ ("Show in Source") },
                           .actions = { "notice.show-fault" } };
  }
  if (muster_document_get_disk_state (document) == MUSTER_DISK_GONE)
    return (MusterNotice){ .text = g_strdup (_ ("This file is no longer on disk.")),
                           .labels = { _ ("Save As…"), _ ("Put It Back") },
                           .actions = { "win.save-as", "notice.put-back" } };
  sharing = find_sharing_notice (page);
  if (sharing.text != NULL)
    return sharing;
  if (path == NULL || !muster_file_is_read_only (path))
    return muster_page_get_notice (page);
  if (!MUSTER_IS_UNIT (model) || muster_faction_of (MUSTER_UNIT (model))->folder == NULL)
    return (MusterNotice){ .text = g_strdup (_ ("This file is read-only.")),
                           .labels = { _ ("Save As…") },
                           .actions = { "win.save-as" } };
  return (MusterNotice){ .text = g_strdup (
                           _ ("This file is read-only. To change it, copy it to your mod folder.")),
                         .labels = { _ ("Copy Unit"), _ ("Copy Tree") },
                         .actions = { "notice.copy-unit", "notice.copy-tree" } };
}

static void
on_put_back (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MusterFileNotices *self = data;
  MusterDocument *document = muster_page_get_document (muster_tabs_get_current (self->tabs));

  if (document == NULL || muster_document_get_disk_state (document) != MUSTER_DISK_GONE)
    return;
  muster_document_revive (document);
  gtk_widget_activate_action (GTK_WIDGET (self->tabs), "win.save", NULL);
}

static void
on_compare (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MusterFileNotices *self = data;

  muster_save_dialogs_ask_about_conflict (
    self->saves, muster_page_get_document (muster_tabs_get_current (self->tabs)));
}

static void
on_show_fault (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MusterFileNotices *self = data;
  MusterPage *page = muster_tabs_get_current (self->tabs);

  gtk_widget_activate_action (
    GTK_WIDGET (page), "inspector.show-source", "u",
    muster_document_get_index (muster_page_get_document (page))->fault.start);
}

/* Returns: (transfer none) (nullable) */
static MusterUnit *
get_unit (MusterOpener *opener)
{
  MusterPage *page = muster_tabs_get_current (muster_opener_get_tabs (opener));
  MusterModel *model = page != NULL ? muster_page_get_model (page) : NULL;

  return MUSTER_IS_UNIT (model) && muster_tree_of (model) != NULL ? MUSTER_UNIT (model) : NULL;
}

/* @inside is the path of the unit's file relative to @copy. */
static void
copy_and_show (MusterOpener *opener, const char *source, const char *copy, const char *inside)
{
  g_autofree char *file = g_build_filename (copy, inside, NULL);

  if (muster_document_is_modified (muster_unit_get_document (get_unit (opener))))
    muster_ui_toast (
      GTK_WIDGET (opener),
      _ ("The copy is of the saved files. Use Save As to put your changes into it."));
  muster_opener_enqueue (
    opener, (MusterOpenRequest){ .path = copy, .copy_from = source, .open_path = file });
}

/* Copies a unit or a lone faction to "copied-units", outside the folder of tech trees, where the
 * game would take it for a broken tree. The engine finds files by their folder's name, so the copy
 * keeps that name and there can be only one. */
static void
copy_part_to_mods (MusterOpener *opener, const char *source)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *mods = muster_tree_dup_user_folder (&error);
  g_autofree char *name = g_path_get_basename (source);
  g_autofree char *inside =
    muster_filename_relative_to (muster_unit_get_path (get_unit (opener)), source);
  g_autofree char *copy = mods != NULL ? g_build_filename (mods, "copied-units", name, NULL) : NULL;
  g_autofree char *file = copy != NULL ? g_build_filename (copy, inside, NULL) : NULL;

  if (copy == NULL) {
    muster_ui_alert (GTK_WIDGET (opener), _ ("Could Not Copy the Unit"), error->message);
  } else if (g_file_test (copy, G_FILE_TEST_EXISTS)) {
    muster_ui_toast (GTK_WIDGET (opener), _ ("Your mod folder has a copy already"));
    muster_opener_open (opener, file);
  } else {
    copy_and_show (opener, source, copy, inside);
  }
}

static void
on_copy_unit (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MusterFileNotices *self = data;
  MusterUnit *unit = get_unit (self->opener);

  if (unit != NULL)
    copy_part_to_mods (self->opener, muster_tree_file_get_folder (MUSTER_TREE_FILE (unit)));
}

/* In the copied tree, a linked faction's files replace the link, so the unit's path is built from
 * the faction's name. */
static void
on_copy_named (gpointer data, gpointer dialog)
{
  MusterOpener *opener = data;
  MusterUnit *unit = get_unit (opener);
  g_autofree char *copy = muster_new_tree_dialog_dup_folder (dialog);
  g_autofree char *in_faction = NULL;
  g_autofree char *inside = NULL;

  if (unit == NULL)
    return;
  in_faction =
    muster_filename_relative_to (muster_unit_get_path (unit), muster_faction_of (unit)->home);
  inside = g_build_filename ("factions", muster_faction_of (unit)->name, in_faction, NULL);
  copy_and_show (opener, muster_tree_get_folder (muster_tree_of (unit)), copy, inside);
}

static void
on_copy_tree (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MusterFileNotices *self = data;
  MusterUnit *unit = get_unit (self->opener);
  MusterTree *tree = unit != NULL ? muster_tree_of (unit) : NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *mods = muster_tree_dup_mod_folder (&error);

  if (tree == NULL)
    return;
  if (mods == NULL)
    muster_ui_alert (GTK_WIDGET (self->tabs), _ ("Could Not Copy the Unit"), error->message);
  else if (muster_tree_get_layout (tree) == MUSTER_TREE_WHOLE)
    muster_copy_tree_dialog_show (GTK_WIDGET (self->opener), muster_tree_get_folder (tree),
                                  on_copy_named);
  else
    copy_part_to_mods (self->opener, muster_faction_of (unit)->home);
}

static void
on_sharing_chosen (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MusterFileNotices *self = data;
  MusterPage *page = muster_tabs_get_current (self->tabs);
  MusterTree *tree = muster_tree_of_page (page);
  g_autofree char *owner = muster_tree_dup_lender (tree, muster_page_get_document (page));
  g_autofree char *real = NULL;

  if (owner == NULL ||
      !muster_typing_confirm_focused (gtk_widget_get_root (GTK_WIDGET (self->tabs))))
    return;
  real = g_strdup (muster_document_get_target (muster_page_get_document (page)));
  if (g_str_equal (g_action_get_name (G_ACTION (action)), "edit-original"))
    muster_tree_allow_editing_other (tree, owner);
  else if (muster_make_private_copies (self->tabs, tree, (const char *const[]){ real, NULL }))
    muster_ui_toast (GTK_WIDGET (self->tabs), _ ("The private copy is written when you save"));
  muster_file_notices_update (self);
}

void
muster_file_notices_add_actions (MusterFileNotices *self, GtkWidget *window)
{
  static const GActionEntry entries[] = {
    { .name = "compare", .activate = on_compare },
    { .name = "put-back", .activate = on_put_back },
    { .name = "show-fault", .activate = on_show_fault },
    { .name = "copy-unit", .activate = on_copy_unit },
    { .name = "copy-tree", .activate = on_copy_tree },
    { .name = "private-copy", .activate = on_sharing_chosen },
    { .name = "edit-original", .activate = on_sharing_chosen },
  };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (window, "notice", G_ACTION_GROUP (actions));
}

void
muster_file_notices_update (MusterFileNotices *self)
{
  MusterPage *page = muster_tabs_get_current (self->tabs);
  const MusterNotice notice = page != NULL ? find_notice (page) : (MusterNotice){ 0 };

  if (page != NULL)
    muster_page_layout_show_notice (muster_page_layout_of (page), &notice);
  g_free (notice.text);
}
