/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-sidebar.h"

#include <glib/gi18n.h>

#include "muster-compat.h"
#include "muster-context-menu.h"
#include "muster-focus.h"
#include "muster-icon.h"
#include "muster-model-choice.h"
#include "muster-portal.h"
#include "muster-property.h"
#include "muster-row.h"
#include "muster-tree-item-dialogs.h"
#include "muster-tree-outline.h"
#include "muster-ui.h"

#define PARTICLES_BATCH_MS 1000

struct _MusterTreeSidebar {
  AdwBin parent_instance;

  GtkEditable *search;
  GtkListView *view;
  GtkWidget *empty;
  GMenu *row_menu;
  GtkMenuButton *new_button;
  GMenu *new_menu;

  MusterTree *tree;
  MusterTreeFile *current; /* nullable */
  GListStore *entries;     /* owned by the selection */
  GtkSingleSelection *selection;
  GHashTable *unfolded;    /* the keys of headings */
  GHashTable *stale;       /* of MusterTreeFile: those whose rows are out of date */
  MusterTreeEntry *target; /* the entry that the context menu or a key acts on */
  gboolean busy;
  guint rebuild_source, refresh_source, reveal_source, batch_source;
};

G_DEFINE_FINAL_TYPE (MusterTreeSidebar, muster_tree_sidebar, ADW_TYPE_BIN)

static guint chosen_signal;

/* Returns: (transfer none) (nullable) */
static MusterTreeEntry *
entry_at (MusterTreeSidebar *self, guint position)
{
  g_autoptr (MusterTreeEntry) entry =
    g_list_model_get_item (G_LIST_MODEL (self->entries), position);

  return entry;
}

static gboolean
is_listed (MusterTreeSidebar *self, MusterTreeFile *file)
{
  const MusterTreeEntry *entry;

  for (guint i = 0; (entry = entry_at (self, i)) != NULL; i++) {
    if (entry->file == file)
      return TRUE;
  }
  return FALSE;
}

/* Selects the row of the current file. If a search result for one of that file's skills is
 * selected, it stays selected. */
static void
select_current (MusterTreeSidebar *self)
{
  const MusterTreeEntry *entry = gtk_single_selection_get_selected_item (self->selection);
  guint position = 0;

  if (entry != NULL && self->current != NULL && entry->file == self->current)
    return;
  while ((entry = entry_at (self, position)) != NULL &&
         (entry->kind != MUSTER_ENTRY_FILE || entry->file != self->current))
    position++;
  self->busy = TRUE;
  gtk_single_selection_set_selected (self->selection,
                                     entry != NULL ? position : GTK_INVALID_LIST_POSITION);
  self->busy = FALSE;
}

/* If a row is removed while a dialog has the keyboard, GTK 4.8 leaves the focus on that row, and
 * then no key works. So the focus is moved to the list itself first. */
static void
release_focus_behind_dialog (MusterTreeSidebar *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;
  if (focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->view)) &&
      !gtk_window_is_active (GTK_WINDOW (root)))
    muster_focus_park (GTK_WIDGET (self->view));
}

/* Returns: (transfer full) (nullable) */
static MusterTreeEntry *
ref_focused_entry (MusterTreeSidebar *self)
{
  GtkWidget *child = gtk_widget_get_focus_child (GTK_WIDGET (self->view));
  const MusterRow *row =
    child != NULL && muster_ui_has_focus_within (child) ? muster_row_find (child) : NULL;

  return row != NULL ? MUSTER_TREE_ENTRY (g_object_ref (row->item)) : NULL;
}

/* Focuses the row that replaced @focused. GTK would give the focus to an arbitrary row, which
 * Delete would then act on. */
static void
restore_focus (MusterTreeSidebar *self, const MusterTreeEntry *focused)
{
  const MusterTreeEntry *entry;

  for (guint i = 0; (entry = entry_at (self, i)) != NULL && entry != focused; i++) {
    if (entry->kind == focused->kind && entry->file == focused->file &&
        g_str_equal (entry->key, focused->key) && g_str_equal (entry->title, focused->title)) {
      muster_rows_focus (self->view, i);
      return;
    }
  }
  if (entry == NULL)
    muster_focus_park (GTK_WIDGET (self->view));
}

static gboolean
is_searching (MusterTreeSidebar *self)
{
  return gtk_editable_get_text (self->search)[0] != '\0';
}

static void
rebuild (gpointer data)
{
  MusterTreeSidebar *self = data;
  const char *query = gtk_editable_get_text (self->search);
  g_autoptr (GPtrArray) entries = muster_tree_list_entries (self->tree, self->unfolded, query);
  g_autoptr (MusterTreeEntry) focused = ref_focused_entry (self);

  release_focus_behind_dialog (self);
  self->busy = TRUE;
  muster_rows_replace (self->entries, entries, muster_tree_entry_equal);
  self->busy = FALSE;
  /* Replacing a heading would replace the rows below it, and lose a click on any of them. */
  for (guint i = 0; i < entries->len; i++)
    muster_tree_entry_update (entry_at (self, i), g_ptr_array_index (entries, i));
  muster_rows_refresh (self->view, NULL);
  gtk_widget_set_visible (self->empty, entries->len == 0 && is_searching (self));
  select_current (self);
  if (focused != NULL)
    restore_focus (self, focused);
}

static void
queue_rebuild (MusterTreeSidebar *self)
{
  muster_ui_queue (&self->rebuild_source, rebuild, self);
}

static void
end_batch (gpointer data)
{
  MusterTreeSidebar *self = data;

  self->batch_source = 0;
  rebuild (self);
}

/* Particle files keep being added for seconds after a large tree opens. They are batched, since
 * rebuilding the list for every few would delay the user's edits. */
static void
on_file_added (MusterTreeSidebar *self, MusterTreeFile *file)
{
  if (muster_tree_file_get_kind (file) != MUSTER_TREE_FILE_PARTICLES)
    queue_rebuild (self);
  else if (self->batch_source == 0)
    self->batch_source = g_timeout_add_once (PARTICLES_BATCH_MS, end_batch, self);
}

static void
on_search_changed (MusterTreeSidebar *self)
{
  guint selected;

  rebuild (self);
  selected = gtk_single_selection_get_selected (self->selection);
  if (entry_at (self, 0) != NULL)
    muster_rows_reveal (
      self->view, is_searching (self) || selected == GTK_INVALID_LIST_POSITION ? 0 : selected);
}

static void
reveal_current (gpointer data)
{
  MusterTreeSidebar *self = data;
  const guint position = gtk_single_selection_get_selected (self->selection);

  if (position != GTK_INVALID_LIST_POSITION)
    muster_rows_reveal (self->view, position);
}

static gboolean
is_stale (MusterTreeSidebar *self, const MusterTreeEntry *entry)
{
  for (guint i = 0; entry->files != NULL && i < entry->files->len; i++) {
    if (g_hash_table_contains (self->stale, g_ptr_array_index (entry->files, i)))
      return TRUE;
  }
  return g_hash_table_contains (self->stale, entry->file);
}

static void
refresh (gpointer data)
{
  MusterTreeSidebar *self = data;
  MusterTreeEntry *entry;

  /* Other files are checked in the background, but the current file's badge must follow each
   * edit. */
  if (self->current != NULL)
    muster_model_get_problems (MUSTER_MODEL (self->current));
  for (guint i = 0; (entry = entry_at (self, i)) != NULL; i++) {
    if (is_stale (self, entry))
      muster_rows_refresh (self->view, entry);
  }
  g_hash_table_remove_all (self->stale);
}

static void
on_file_changed (MusterTreeSidebar *self, MusterTreeFile *file)
{
  g_hash_table_add (self->stale, g_object_ref (file));
  muster_ui_queue (&self->refresh_source, refresh, self);
}

static void
toggle_heading (MusterTreeSidebar *self, const MusterTreeEntry *entry)
{
  if (is_searching (self))
    return;
  if (!g_hash_table_remove (self->unfolded, entry->key))
    g_hash_table_add (self->unfolded, g_strdup (entry->key));
  queue_rebuild (self);
}

static void
on_expander_clicked (MusterRow *row)
{
  toggle_heading (
    MUSTER_TREE_SIDEBAR (gtk_widget_get_ancestor (GTK_WIDGET (row), MUSTER_TYPE_TREE_SIDEBAR)),
    MUSTER_TREE_ENTRY (row->item));
}

static void
show_entry (MusterTreeSidebar *self, MusterTreeEntry *entry)
{
  g_autoptr (MusterTreeEntry) held = g_object_ref (entry);

  if (entry->kind == MUSTER_ENTRY_SKILL)
    gtk_widget_activate_action (GTK_WIDGET (self), "tree.show-place", "(^ayu)",
                                muster_tree_file_get_path (entry->file), entry->offset);
  else if (entry->kind == MUSTER_ENTRY_FILE && muster_tree_of (entry->file) != NULL)
    g_signal_emit (self, chosen_signal, 0, entry->file);
}

static void
on_activate (MusterTreeSidebar *self, guint position)
{
  MusterTreeEntry *entry = entry_at (self, position);

  if (entry != NULL && entry->kind == MUSTER_ENTRY_HEADING)
    toggle_heading (self, entry);
  else if (entry != NULL && entry->kind == MUSTER_ENTRY_ASSET)
    gtk_widget_activate_action (GTK_WIDGET (self), "tree.find-uses", "^ay", entry->key);
  else if (entry != NULL)
    show_entry (self, entry);
}

static void
on_search_activate (MusterTreeSidebar *self)
{
  guint first;

  rebuild (self);
  first = entry_at (self, 0) != NULL && entry_at (self, 0)->kind == MUSTER_ENTRY_HEADING ? 1 : 0;
  /* The keys for renaming and duplicating then act on the file that was found. */
  if (entry_at (self, first) != NULL && entry_at (self, first)->kind == MUSTER_ENTRY_FILE) {
    muster_focus_park (GTK_WIDGET (self->view));
    muster_rows_reveal (self->view, first);
  }
  on_activate (self, first);
}

static void
on_selected (MusterTreeSidebar *self)
{
  MusterTreeEntry *entry = gtk_single_selection_get_selected_item (self->selection);

  if (!self->busy && entry != NULL)
    show_entry (self, entry);
}

/* A heading's badge counts the problems of all its files, as the problem list's heading does. */
static void
fill_heading (MusterRow *row, const MusterTreeEntry *entry, gboolean folded)
{
  g_autoptr (GPtrArray) problems = g_ptr_array_new ();
  gboolean hides_changes = FALSE;

  for (guint i = 0; i < entry->files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (entry->files, i);

    if (muster_tree_file_has_own_place (file))
      g_ptr_array_extend (problems, muster_model_get_known_problems (MUSTER_MODEL (file)), NULL,
                          NULL);
    hides_changes |= folded && muster_tree_file_is_unsaved (file);
  }
  muster_ui_show_text (row->detail, hides_changes ? "●" : NULL);
  muster_row_show_problems (row, problems, NULL, (MusterSpan){ 0 });
}

static void
fill_entry (MusterRow *row, const MusterTreeEntry *entry)
{
  g_autoptr (GPtrArray) none = g_ptr_array_new ();
  const gboolean is_file = entry->kind == MUSTER_ENTRY_FILE;

  if (entry->file != NULL)
    muster_icon_show_item (row->file_icon, entry->file);
  else
    muster_icon_show_file (row->file_icon, NULL, "text-x-generic-symbolic");
  muster_ui_show_text (row->detail,
                       is_file && muster_tree_file_is_unsaved (entry->file) ? "●" : NULL);
  muster_row_show_problems (
    row, is_file ? muster_model_get_known_problems (MUSTER_MODEL (entry->file)) : none, NULL,
    (MusterSpan){ 0 });
}

static void
fill_row (MusterRow *row, gpointer data)
{
  MusterTreeSidebar *self = data;
  const MusterTreeEntry *entry = MUSTER_TREE_ENTRY (row->item);
  const gboolean is_heading = entry->kind == MUSTER_ENTRY_HEADING;
  const gboolean can_fold = is_heading && !is_searching (self);
  const gboolean folded = can_fold && !g_hash_table_contains (self->unfolded, entry->key);

  /* Shorten a path in the middle, since its end tells two particle files of one unit apart. */
  gtk_label_set_ellipsize (row->title, strchr (entry->title, '/') != NULL ? PANGO_ELLIPSIZE_MIDDLE
                                                                          : PANGO_ELLIPSIZE_END);
  muster_row_set_title (row, entry->title);
  muster_row_set_expander (row, can_fold, folded);
  muster_ui_set_bold (row->title, is_heading && (entry->is_faction || entry->faction == NULL));
  gtk_widget_set_visible (GTK_WIDGET (row->icon), !is_heading);
  if (is_heading)
    fill_heading (row, entry, folded);
  else
    fill_entry (row, entry);
}

static void
set_up_row (MusterRow *row, gpointer self)
{
  gtk_image_set_pixel_size (row->icon, 22);
  g_signal_connect_swapped (row->expander, "clicked", G_CALLBACK (on_expander_clicked), row);
}

/* Sets @item to the tree item of the target entry. Returns FALSE if there is none, as for a
 * skill. */
static gboolean
find_item (MusterTreeSidebar *self, MusterTreeItem *item)
{
  const MusterTreeEntry *entry = self->target;

  if (entry->kind == MUSTER_ENTRY_FILE && muster_tree_of (entry->file) != NULL)
    *item = muster_tree_item_of (entry->file);
  else if (entry->kind == MUSTER_ENTRY_ASSET)
    *item =
      (MusterTreeItem){ .tree = self->tree, .kind = MUSTER_TREE_ITEM_FILE, .name = entry->key };
  else if (entry->is_faction && entry->faction->folder != NULL)
    *item = (MusterTreeItem){ .tree = self->tree,
                              .kind = MUSTER_TREE_ITEM_FACTION,
                              .faction = entry->faction,
                              .name = entry->faction->name };
  else
    return FALSE;
  return TRUE;
}

static gboolean
aim_at (MusterTreeSidebar *self, GtkWidget *widget)
{
  MusterRow *row = widget != NULL ? muster_row_find (widget) : NULL;
  MusterTreeItem item = { .kind = MUSTER_TREE_ITEM_FILE };
  gboolean is_item;

  g_set_object (&self->target, MUSTER_TREE_ENTRY (row != NULL ? row->item : NULL));
  if (row == NULL)
    return FALSE;
  is_item = find_item (self, &item);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "files.open-tab",
                                 self->target->kind == MUSTER_ENTRY_FILE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "files.find-uses", is_item);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "files.rename",
                                 item.kind != MUSTER_TREE_ITEM_FILE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "files.delete",
                                 item.kind != MUSTER_TREE_ITEM_FILE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "files.duplicate",
                                 item.kind != MUSTER_TREE_ITEM_FILE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "files.open-folder", is_item);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "files.copy-path", is_item);
  return TRUE;
}

static GMenuModel *
prepare_menu (gpointer owner, const MusterMenuRequest *request)
{
  return aim_at (owner, request->target) ? G_MENU_MODEL (MUSTER_TREE_SIDEBAR (owner)->row_menu)
                                         : NULL;
}

/* Runs a key's action on the focused row. The key is consumed even if that action is disabled, so
 * that it does not act on the selected skill instead. */
static void
on_key (GtkWidget *widget, const char *action, GVariant *parameter)
{
  if (aim_at (MUSTER_TREE_SIDEBAR (widget), gtk_root_get_focus (gtk_widget_get_root (widget))))
    gtk_widget_activate_action (widget, g_variant_get_string (parameter, NULL), NULL);
}

static void
on_item_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterTreeItem item;

  if (!find_item (MUSTER_TREE_SIDEBAR (widget), &item))
    return;
  if (g_str_equal (action, "files.rename"))
    muster_tree_item_ask_rename (widget, item);
  else if (g_str_equal (action, "files.duplicate"))
    muster_tree_item_ask_duplicate (widget, item);
  else if (g_str_equal (action, "files.delete"))
    muster_tree_item_ask_delete (widget, item);
  else
    muster_tree_item_show_uses (widget, item);
}

static void
on_path_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const MusterTreeEntry *entry = MUSTER_TREE_SIDEBAR (widget)->target;
  const char *path = entry->is_faction ? entry->faction->folder : entry->key;
  g_autofree char *on_disk =
    muster_file_view_locate (muster_tree_get_view (MUSTER_TREE_SIDEBAR (widget)->tree), path);
  g_autofree char *folder =
    entry->is_faction || on_disk == NULL ? g_strdup (on_disk) : g_path_get_dirname (on_disk);
  g_autofree char *text = muster_portal_describe (path);

  if (g_str_equal (action, "files.copy-path"))
    gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
  else if (g_strcmp0 (on_disk, path) != 0)
    muster_ui_toast (widget, _ ("It is not on disk under this name until you save"));
  else if (g_str_equal (action, "files.open-tab"))
    gtk_widget_activate_action (widget, "win.open-path", "^ay", path);
  else
    muster_compat_launch_file (widget, folder);
}

/* From the context menu, the new item goes into the clicked row's faction. Otherwise it goes into
 * the current file's faction. */
static void
on_new (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterTreeSidebar *self = MUSTER_TREE_SIDEBAR (widget);
  const char *kind = g_variant_get_string (parameter, NULL);
  const GPtrArray *factions = muster_tree_get_factions (self->tree);
  MusterTreeItem item = { .tree = self->tree,
                          .kind = g_str_equal (kind, "unit") ? MUSTER_TREE_ITEM_UNIT
                                                             : MUSTER_TREE_ITEM_UPGRADE };

  if (g_str_equal (action, "files.new-here"))
    item.faction = self->target->faction;
  else if (self->current != NULL)
    item.faction = muster_faction_of (self->current);
  if (item.faction == NULL && factions->len > 0)
    item.faction = g_ptr_array_index (factions, 0);
  if (g_str_equal (kind, "faction") || item.faction == NULL)
    item.kind = MUSTER_TREE_ITEM_FACTION;
  if (g_str_equal (kind, "resource"))
    item.kind = MUSTER_TREE_ITEM_RESOURCE;
  if (g_str_equal (kind, "model") && item.faction != NULL)
    muster_choose_model_for_faction (widget, (MusterFaction *) item.faction);
  else
    muster_tree_item_ask_new (widget, item);
}

static void
muster_tree_sidebar_dispose (GObject *object)
{
  MusterTreeSidebar *self = MUSTER_TREE_SIDEBAR (object);

  self->busy = TRUE;
  if (self->tree != NULL)
    g_signal_handlers_disconnect_by_data (self->tree, self);
  G_OBJECT_CLASS (muster_tree_sidebar_parent_class)->dispose (object);
  g_clear_handle_id (&self->rebuild_source, g_source_remove);
  g_clear_handle_id (&self->refresh_source, g_source_remove);
  g_clear_handle_id (&self->reveal_source, g_source_remove);
  g_clear_handle_id (&self->batch_source, g_source_remove);
  g_clear_object (&self->selection);
  g_clear_object (&self->target);
  g_clear_object (&self->current);
  g_clear_object (&self->tree);
  g_clear_pointer (&self->unfolded, g_hash_table_unref);
  g_clear_pointer (&self->stale, g_hash_table_unref);
}

static void
set_tree (MusterTreeSidebar *self, MusterTree *tree)
{
  g_return_if_fail (self->tree == NULL);

  self->tree = g_object_ref (tree);
  g_signal_connect_swapped (tree, "changed", G_CALLBACK (rebuild), self);
  g_signal_connect_swapped (tree, "file-added", G_CALLBACK (on_file_added), self);
  g_signal_connect_swapped (tree, "file-changed", G_CALLBACK (on_file_changed), self);
  rebuild (self);
}

static void
muster_tree_sidebar_class_init (MusterTreeSidebarClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_tree_sidebar_dispose;
  muster_property_install (object_class, "tree", MUSTER_TYPE_TREE, MusterTreeSidebar, tree,
                           set_tree);
  chosen_signal = g_signal_new ("chosen", MUSTER_TYPE_TREE_SIDEBAR, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, MUSTER_TYPE_TREE_FILE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("techtree/tree-sidebar"));
  gtk_widget_class_bind_template_child (widget_class, MusterTreeSidebar, search);
  gtk_widget_class_bind_template_child (widget_class, MusterTreeSidebar, view);
  gtk_widget_class_bind_template_child (widget_class, MusterTreeSidebar, empty);
  gtk_widget_class_bind_template_child (widget_class, MusterTreeSidebar, row_menu);
  gtk_widget_class_bind_template_child (widget_class, MusterTreeSidebar, new_button);
  gtk_widget_class_bind_template_child (widget_class, MusterTreeSidebar, new_menu);
  gtk_widget_class_bind_template_callback (widget_class, muster_ui_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activate);
  gtk_widget_class_install_action (widget_class, "files.key", "s", on_key);
  gtk_widget_class_install_action (widget_class, "files.new", "s", on_new);
  gtk_widget_class_install_action (widget_class, "files.new-here", "s", on_new);
  gtk_widget_class_install_action (widget_class, "files.rename", NULL, on_item_action);
  gtk_widget_class_install_action (widget_class, "files.duplicate", NULL, on_item_action);
  gtk_widget_class_install_action (widget_class, "files.delete", NULL, on_item_action);
  gtk_widget_class_install_action (widget_class, "files.find-uses", NULL, on_item_action);
  gtk_widget_class_install_action (widget_class, "files.open-tab", NULL, on_path_action);
  gtk_widget_class_install_action (widget_class, "files.open-folder", NULL, on_path_action);
  gtk_widget_class_install_action (widget_class, "files.copy-path", NULL, on_path_action);
}

static void
muster_tree_sidebar_init (MusterTreeSidebar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_defer_menu (self->new_button, self->new_menu);
  self->unfolded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->stale = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);
  self->entries = g_list_store_new (MUSTER_TYPE_TREE_ENTRY);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->entries));
  g_object_set (self->selection, "autoselect", FALSE, "can-unselect", TRUE, NULL);
  g_signal_connect_swapped (self->selection, "notify::selected-item", G_CALLBACK (on_selected),
                            self);
  muster_rows_install (self->view, set_up_row, fill_row, self);
  gtk_list_view_set_model (self->view, GTK_SELECTION_MODEL (self->selection));
  muster_context_menu_install (GTK_WIDGET (self->view), self, prepare_menu);
}

void
muster_tree_sidebar_unfold (MusterTreeSidebar *self, const char *path)
{
  g_autoptr (GPtrArray) units = muster_tree_list_units (self->tree, path);

  for (guint i = 0; i < units->len; i++)
    muster_tree_unfold_to (self->unfolded, g_ptr_array_index (units, i));
  rebuild (self);
}

void
muster_tree_sidebar_select (MusterTreeSidebar *self, MusterTreeFile *file)
{
  g_set_object (&self->current, file);
  if (file != NULL && muster_tree_unfold_to (self->unfolded, file))
    queue_rebuild (self);
  select_current (self);
  /* A search must not hide the file that is open. */
  if (file != NULL && !is_listed (self, file))
    gtk_editable_set_text (self->search, "");
  if (file != NULL)
    on_file_changed (self, file);
  muster_ui_queue (&self->reveal_source, reveal_current, self);
}

void
muster_tree_sidebar_search (MusterTreeSidebar *self)
{
  muster_ui_start_search (self->search);
}
