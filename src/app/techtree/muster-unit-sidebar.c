/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-unit-sidebar.h"

#include "muster-asset-path.h"
#include "muster-asset.h"
#include "muster-context-menu.h"
#include "muster-row.h"
#include "muster-tree-check.h"
#include "muster-ui.h"

struct _MusterUnitSidebar {
  AdwBin parent_instance;

  GtkEditable *search;
  GtkListView *view;
  GtkWidget *empty;
  GMenu *unit_menu, *faction_menu;

  MusterTree *tree;
  MusterUnit *current; /* unowned */
  GListStore *items;   /* each MusterFaction, followed by its units */
  GtkSingleSelection *selection;
  GHashTable *unfolded; /* of MusterFaction */
  GHashTable *stale;    /* of MusterUnit and MusterFaction: those whose rows are out of date */
  GObject *menu_item;   /* that the context menu is for */
  gboolean busy;
  guint rebuild_source, refresh_source, reveal_source;
};

G_DEFINE_FINAL_TYPE (MusterUnitSidebar, muster_unit_sidebar, ADW_TYPE_BIN)

enum {
  PROP_TREE = 1,
};

static guint chosen_signal;

static void
select_current (MusterUnitSidebar *self)
{
  guint position;

  if (self->current == NULL || !g_list_store_find (self->items, self->current, &position))
    position = GTK_INVALID_LIST_POSITION;
  self->busy = TRUE;
  gtk_single_selection_set_selected (self->selection, position);
  self->busy = FALSE;
}

static void
rebuild (gpointer data)
{
  MusterUnitSidebar *self = data;
  const GPtrArray *factions = muster_tree_get_factions (self->tree);
  const char *query = gtk_editable_get_text (self->search);
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint f = 0; f < factions->len; f++) {
    MusterFaction *faction = g_ptr_array_index (factions, f);
    const guint position = items->len;

    g_ptr_array_add (items, g_object_ref (faction));
    for (guint i = 0; i < faction->units->len; i++) {
      MusterUnit *unit = g_ptr_array_index (faction->units, i);

      if (query[0] != '\0' ? strcasestr (muster_unit_get_name (unit), query) != NULL
                           : g_hash_table_contains (self->unfolded, faction))
        g_ptr_array_add (items, g_object_ref (unit));
    }
    if (query[0] != '\0' && items->len == position + 1)
      g_ptr_array_remove_index (items, position);
  }
  self->busy = TRUE;
  muster_rows_replace (self->items, items, g_direct_equal);
  muster_rows_refresh (self->view, NULL);
  gtk_widget_set_visible (self->empty, items->len == 0 && query[0] != '\0');
  select_current (self);
}

static void
reveal_current (gpointer data)
{
  MusterUnitSidebar *self = data;
  const guint position = gtk_single_selection_get_selected (self->selection);

  if (position != GTK_INVALID_LIST_POSITION)
    muster_rows_reveal (self->view, position);
}

static void
queue_rebuild (MusterUnitSidebar *self)
{
  muster_ui_queue (&self->rebuild_source, rebuild, self);
}

static void
refresh (gpointer data)
{
  MusterUnitSidebar *self = data;
  GHashTableIter iter;
  gpointer item;

  /* The others are checked in the background, but this one's badge must follow each edit. */
  if (self->current != NULL)
    muster_model_get_problems (MUSTER_MODEL (self->current));
  g_hash_table_iter_init (&iter, self->stale);
  while (g_hash_table_iter_next (&iter, &item, NULL))
    muster_rows_refresh (self->view, item);
  g_hash_table_remove_all (self->stale);
}

static void
on_file_changed (MusterUnitSidebar *self, MusterTreeFile *file)
{
  g_hash_table_add (self->stale, g_object_ref (file));
  if (muster_faction_of (file) != NULL)
    g_hash_table_add (self->stale, g_object_ref ((gpointer) muster_faction_of (file)));
  muster_ui_queue (&self->refresh_source, refresh, self);
}

static void
toggle_faction (MusterUnitSidebar *self, GObject *faction)
{
  if (!g_hash_table_remove (self->unfolded, faction))
    g_hash_table_add (self->unfolded, faction);
  queue_rebuild (self);
}

static void
on_expander_clicked (MusterRow *row)
{
  toggle_faction (
    MUSTER_UNIT_SIDEBAR (gtk_widget_get_ancestor (GTK_WIDGET (row), MUSTER_TYPE_UNIT_SIDEBAR)),
    row->item);
}

static void
on_activate (MusterUnitSidebar *self, guint position)
{
  g_autoptr (GObject) item = g_list_model_get_object (G_LIST_MODEL (self->items), position);

  if (MUSTER_IS_UNIT (item))
    g_signal_emit (self, chosen_signal, 0, item);
  else if (item != NULL)
    toggle_faction (self, item);
}

static void
on_search_activate (MusterUnitSidebar *self)
{
  rebuild (self);
  on_activate (self, 1);
}

static void
on_selected (MusterUnitSidebar *self)
{
  gpointer item = gtk_single_selection_get_selected_item (self->selection);

  if (!self->busy && MUSTER_IS_UNIT (item))
    g_signal_emit (self, chosen_signal, 0, item);
}

static void
show_icon (MusterRow *row)
{
  GdkPixbuf *image = muster_asset_get_image (MUSTER_ASSET (row->held));

  if (image != NULL)
    gtk_image_set_from_pixbuf (row->icon, image);
  else
    gtk_image_set_from_icon_name (row->icon, "avatar-default-symbolic");
}

static void
fill_unit_row (MusterRow *row, MusterUnit *unit)
{
  g_autofree char *icon = muster_tree_file_dup_asset (
    MUSTER_TREE_FILE (unit), muster_unit_get_section (unit, "parameters"), "image");

  if (row->held == NULL ||
      g_strcmp0 (muster_asset_get_path (MUSTER_ASSET (row->held)), icon) != 0) {
    g_clear_object (&row->held);
    row->held = icon != NULL ? G_OBJECT (muster_asset_get (MUSTER_ASSET_IMAGE, icon)) : NULL;
    if (row->held != NULL)
      g_signal_connect_object (row->held, "loaded", G_CALLBACK (show_icon), row, G_CONNECT_SWAPPED);
    show_icon (row);
  }

  muster_ui_show_text (row->detail,
                       muster_document_is_modified (muster_unit_get_document (unit)) ? "●" : NULL);
  muster_row_show_problems (row, muster_model_get_known_problems (MUSTER_MODEL (unit)), NULL,
                            (MusterSpan){ 0 });
}

/* It counts the problems of all its files, as its heading in the problem list does. */
static void
fill_faction_row (MusterUnitSidebar *self, MusterRow *row, gboolean folded)
{
  const GPtrArray *files = muster_tree_get_files (self->tree);
  g_autoptr (GPtrArray) problems = g_ptr_array_new ();
  gboolean hides_changes = FALSE;

  for (guint i = 0; i < files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);

    if (muster_faction_of (file) != MUSTER_FACTION (row->item))
      continue;
    if (!muster_tree_file_is_checked_through_others (file))
      g_ptr_array_extend (problems, muster_model_get_known_problems (MUSTER_MODEL (file)), NULL,
                          NULL);
    hides_changes |= (folded || !MUSTER_IS_UNIT (file)) &&
                     muster_document_is_modified (muster_tree_file_get_document (file));
  }
  muster_ui_show_text (row->detail, hides_changes ? "●" : NULL);
  muster_row_show_problems (row, problems, NULL, (MusterSpan){ 0 });
}

static void
fill_row (MusterRow *row, gpointer data)
{
  MusterUnitSidebar *self = data;
  const gboolean is_faction = MUSTER_IS_FACTION (row->item);
  const gboolean folded = is_faction && !g_hash_table_contains (self->unfolded, row->item) &&
                          gtk_editable_get_text (self->search)[0] == '\0';

  muster_row_set_expander (row, is_faction, folded);
  gtk_widget_set_visible (GTK_WIDGET (row->icon), !is_faction);
  if (is_faction)
    fill_faction_row (self, row, folded);
  else
    fill_unit_row (row, MUSTER_UNIT (row->item));
}

static GMenuModel *
prepare_menu (gpointer owner, const MusterMenuRequest *request)
{
  MusterUnitSidebar *self = owner;
  MusterRow *row = muster_row_find (request->target);

  g_set_object (&self->menu_item, row != NULL ? row->item : NULL);
  if (row == NULL)
    return NULL;
  if (MUSTER_IS_FACTION (row->item))
    return MUSTER_FACTION (row->item)->folder != NULL ? G_MENU_MODEL (self->faction_menu) : NULL;
  return G_MENU_MODEL (self->unit_menu);
}

static void
on_menu_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterUnitSidebar *self = MUSTER_UNIT_SIDEBAR (widget);
  MusterTreeFile *unit =
    MUSTER_IS_UNIT (self->menu_item) ? MUSTER_TREE_FILE (self->menu_item) : NULL;
  const char *folder =
    unit != NULL ? muster_tree_file_get_folder (unit) : MUSTER_FACTION (self->menu_item)->folder;
  const char *path = unit != NULL ? muster_tree_file_get_path (unit) : folder;
  g_autofree char *uri = g_filename_to_uri (folder, NULL, NULL);
  g_autofree char *text = g_filename_display_name (path);

  if (g_str_equal (action, "units.open-tab"))
    gtk_widget_activate_action (widget, "win.open-path", "^ay", path);
  else if (g_str_equal (action, "units.open-folder"))
    gtk_show_uri (GTK_WINDOW (gtk_widget_get_root (widget)), uri, GDK_CURRENT_TIME);
  else
    gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
}

/* The keys must not fall through to the selected skill. */
static void
on_refuse (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_ui_toast (widget, _ ("Units and factions cannot be renamed or deleted here"));
}

static void
set_up_row (MusterRow *row, gpointer self)
{
  gtk_image_set_pixel_size (row->icon, 22);
  g_signal_connect_swapped (row->expander, "clicked", G_CALLBACK (on_expander_clicked), row);
}

static void
muster_unit_sidebar_dispose (GObject *object)
{
  MusterUnitSidebar *self = MUSTER_UNIT_SIDEBAR (object);

  self->busy = TRUE;
  g_clear_handle_id (&self->rebuild_source, g_source_remove);
  g_clear_handle_id (&self->refresh_source, g_source_remove);
  g_clear_handle_id (&self->reveal_source, g_source_remove);
  G_OBJECT_CLASS (muster_unit_sidebar_parent_class)->dispose (object);
  g_clear_object (&self->selection);
  g_clear_object (&self->menu_item);
  g_clear_object (&self->tree);
  g_clear_pointer (&self->unfolded, g_hash_table_unref);
  g_clear_pointer (&self->stale, g_hash_table_unref);
}

static void
set_tree (MusterUnitSidebar *self, MusterTree *tree)
{
  g_return_if_fail (self->tree == NULL);

  self->tree = g_object_ref (tree);
  g_signal_connect_object (tree, "changed", G_CALLBACK (rebuild), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (tree, "file-changed", G_CALLBACK (on_file_changed), self,
                           G_CONNECT_SWAPPED);
  rebuild (self);
}

static void
muster_unit_sidebar_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  MusterUnitSidebar *self = MUSTER_UNIT_SIDEBAR (object);

  switch (id) {
  case PROP_TREE:
    g_value_set_object (value, self->tree);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
muster_unit_sidebar_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  MusterUnitSidebar *self = MUSTER_UNIT_SIDEBAR (object);

  switch (id) {
  case PROP_TREE:
    set_tree (self, g_value_get_object (value));
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
muster_unit_sidebar_class_init (MusterUnitSidebarClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_unit_sidebar_dispose;
  object_class->get_property = muster_unit_sidebar_get_property;
  object_class->set_property = muster_unit_sidebar_set_property;
  muster_ui_install_object_property (object_class, PROP_TREE, "tree", MUSTER_TYPE_TREE);

  chosen_signal = g_signal_new ("chosen", MUSTER_TYPE_UNIT_SIDEBAR, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, MUSTER_TYPE_UNIT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("techtree/unit-sidebar"));
  gtk_widget_class_bind_template_child (widget_class, MusterUnitSidebar, search);
  gtk_widget_class_bind_template_child (widget_class, MusterUnitSidebar, view);
  gtk_widget_class_bind_template_child (widget_class, MusterUnitSidebar, empty);
  gtk_widget_class_bind_template_child (widget_class, MusterUnitSidebar, unit_menu);
  gtk_widget_class_bind_template_child (widget_class, MusterUnitSidebar, faction_menu);
  gtk_widget_class_bind_template_callback (widget_class, queue_rebuild);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activate);
  gtk_widget_class_install_action (widget_class, "units.open-tab", NULL, on_menu_action);
  gtk_widget_class_install_action (widget_class, "units.open-folder", NULL, on_menu_action);
  gtk_widget_class_install_action (widget_class, "units.copy-path", NULL, on_menu_action);
  gtk_widget_class_install_action (widget_class, "units.refuse", NULL, on_refuse);
}

static void
muster_unit_sidebar_init (MusterUnitSidebar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->unfolded = g_hash_table_new (NULL, NULL);
  self->stale = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);
  self->items = g_list_store_new (G_TYPE_OBJECT);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->items));
  g_object_set (self->selection, "autoselect", FALSE, "can-unselect", TRUE, NULL);
  g_signal_connect_swapped (self->selection, "notify::selected-item", G_CALLBACK (on_selected),
                            self);
  muster_rows_install (self->view, set_up_row, fill_row, self);
  gtk_list_view_set_model (self->view, GTK_SELECTION_MODEL (self->selection));
  muster_context_menu_install (GTK_WIDGET (self->view), self, prepare_menu);
}

void
muster_unit_sidebar_unfold (MusterUnitSidebar *self, const char *path)
{
  g_autoptr (GPtrArray) units = muster_tree_list_units (self->tree, path);

  for (guint i = 0; i < units->len; i++)
    g_hash_table_add (self->unfolded, muster_faction_of (g_ptr_array_index (units, i)));
  rebuild (self);
}

void
muster_unit_sidebar_select (MusterUnitSidebar *self, MusterUnit *unit)
{
  self->current = unit;
  if (unit != NULL && g_hash_table_add (self->unfolded, muster_faction_of (unit)))
    queue_rebuild (self);
  select_current (self);
  if (unit != NULL)
    on_file_changed (self, MUSTER_TREE_FILE (unit));
  muster_ui_queue (&self->reveal_source, reveal_current, self);
}

void
muster_unit_sidebar_search (MusterUnitSidebar *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}
