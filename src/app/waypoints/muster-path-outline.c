/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-path-outline.h"

#include <math.h>

#include "muster-context-menu.h"
#include "muster-path-toggles.h"
#include "muster-property.h"
#include "muster-row.h"
#include "muster-selection.h"
#include "muster-ui.h"
#include "muster-waypoint-edit.h"

struct _MusterPathOutline {
  AdwBin parent_instance;

  GtkListView *view;
  GtkEditable *search;
  GtkWidget *empty;
  GMenu *row_menu;

  MusterWaypointFile *file;
  MusterElementList *list; /* owned by the view */
  GPtrArray *folded;       /* of MusterPath, those whose rows are collapsed */
  guint refresh_source, reveal_source;
};

G_DEFINE_FINAL_TYPE (MusterPathOutline, muster_path_outline, ADW_TYPE_BIN)

static MusterPathOutline *
outline_of (MusterRow *row)
{
  return MUSTER_PATH_OUTLINE (gtk_widget_get_ancestor (GTK_WIDGET (row), MUSTER_TYPE_PATH_OUTLINE));
}

static const MusterNode *
node_of (MusterRow *row)
{
  return row->item != NULL ? muster_element_get_node (MUSTER_ELEMENT (row->item)) : NULL;
}

static void
on_expander_clicked (MusterRow *row)
{
  MusterPathOutline *self = outline_of (row);
  MusterPath *path = MUSTER_PATH (row->item);

  muster_path_set_folded (path, !g_ptr_array_remove (self->folded, path));
  if (muster_path_is_folded (path))
    g_ptr_array_add (self->folded, g_object_ref (path));
  muster_row_set_expander (row, TRUE, muster_path_is_folded (path));
  muster_element_list_refresh (self->list);
}

/* A drag always moves the selection, so its content only identifies the outline that it came
 * from. */
static GdkContentProvider *
on_drag_prepare (MusterRow *row)
{
  MusterDocument *document = muster_waypoint_file_get_document (outline_of (row)->file);

  if (node_of (row) == NULL)
    return NULL;
  if (!muster_document_is_selected (document, node_of (row)->start))
    muster_document_select (document, node_of (row));
  return gdk_content_provider_new_typed (MUSTER_TYPE_PATH_OUTLINE, outline_of (row));
}

static void
on_drag_begin (MusterRow *row, GdkDrag *drag, GtkDragSource *source)
{
  g_autoptr (GdkPaintable) picture = gtk_widget_paintable_new (GTK_WIDGET (row));

  gtk_drag_source_set_icon (source, picture, -12, 0);
}

static gboolean
on_drop (MusterRow *row, const GValue *value, double x, double y)
{
  if (g_value_get_object (value) != outline_of (row) || node_of (row) == NULL)
    return FALSE;
  muster_waypoints_reorder (outline_of (row)->file, node_of (row),
                            y < gtk_widget_get_height (GTK_WIDGET (row)) / 2.0);
  return TRUE;
}

static void
set_up_row (MusterRow *row, gpointer self)
{
  GtkEventController *source = muster_ui_add_controller (row, gtk_drag_source_new (), "prepare",
                                                         G_CALLBACK (on_drag_prepare), row);

  gtk_drag_source_set_actions (GTK_DRAG_SOURCE (source), GDK_ACTION_MOVE);
  g_signal_connect_swapped (source, "drag-begin", G_CALLBACK (on_drag_begin), row);
  muster_ui_add_controller (row, gtk_drop_target_new (MUSTER_TYPE_PATH_OUTLINE, GDK_ACTION_MOVE),
                            "drop", G_CALLBACK (on_drop), row);
  g_signal_connect_swapped (row->expander, "clicked", G_CALLBACK (on_expander_clicked), row);
}

static gboolean
describe_speed (GBinding *binding, const GValue *speed, GValue *text, gpointer data)
{
  g_value_take_string (
    text, g_strdup_printf (_ ("%g m/s"), fmin (fmax (g_value_get_double (speed), MUSTER_MIN_SPEED),
                                               MUSTER_MAX_MAGNITUDE)));
  return TRUE;
}

/* Shows the path's color as an image of one pixel, which the row's icon stretches. */
static void
show_swatch (MusterRow *row, const MusterPathGeometry *geometry)
{
  const MusterColor color = muster_path_geometry_get_color (
    geometry, muster_path_geometry_path_of (geometry, node_of (row)));
  const guint8 pixel[] = { (guint8) (color.red * 255), (guint8) (color.green * 255),
                           (guint8) (color.blue * 255) };
  g_autoptr (GBytes) bytes = g_bytes_new (pixel, sizeof pixel);
  g_autoptr (GdkTexture) texture =
    gdk_memory_texture_new (1, 1, GDK_MEMORY_R8G8B8, bytes, sizeof pixel);

  gtk_image_set_from_paintable (row->icon, GDK_PAINTABLE (texture));
}

/* A row gets its toggles only once it shows a path, since most rows never do. */
static void
show_toggles (MusterRow *row)
{
  GtkWidget *toggles = gtk_widget_get_last_child (GTK_WIDGET (row));

  if (MUSTER_IS_PATH (row->item) && !MUSTER_IS_PATH_TOGGLES (toggles)) {
    toggles = g_object_new (MUSTER_TYPE_PATH_TOGGLES, NULL);
    gtk_box_append (GTK_BOX (row), toggles);
  }
  if (MUSTER_IS_PATH_TOGGLES (toggles))
    gtk_widget_set_visible (toggles, MUSTER_IS_PATH (row->item));
  if (MUSTER_IS_PATH (row->item))
    muster_path_toggles_show (MUSTER_PATH_TOGGLES (toggles), MUSTER_PATH (row->item));
}

static void
fill_row (MusterRow *row, gpointer data)
{
  MusterPathOutline *self = data;
  const MusterNode *node = node_of (row);
  const gboolean is_path = MUSTER_IS_PATH (row->item);

  muster_row_set_expander (row, is_path,
                           is_path && muster_path_is_folded (MUSTER_PATH (row->item)));
  g_object_set (row->icon, "visible", TRUE, "margin-start", is_path ? 0 : 16, "pixel-size",
                is_path ? 12 : 16, NULL);
  if (!is_path)
    gtk_image_set_from_icon_name (row->icon, MUSTER_IS_AGENT (row->item)
                                               ? "avatar-default-symbolic"
                                               : "muster-waypoint-symbolic");
  if (MUSTER_IS_WAYPOINT (row->item))
    muster_row_bind_detail (row, "speed", describe_speed);
  else
    muster_ui_show_text (row->detail, NULL);
  if (node == NULL)
    return;
  if (is_path)
    show_swatch (row, muster_waypoint_file_get_geometry (self->file));
  show_toggles (row);
  muster_row_show_problems (
    row, muster_model_get_problems (MUSTER_MODEL (self->file)), node->index,
    (MusterSpan){ node->start, is_path && !muster_path_is_folded (MUSTER_PATH (row->item))
                                 ? node->content
                                 : node->end });
}

static void
refresh (gpointer data)
{
  muster_rows_refresh (MUSTER_PATH_OUTLINE (data)->view, NULL);
}

static void
queue_refresh (MusterPathOutline *self)
{
  muster_ui_queue (&self->refresh_source, refresh, self);
}

static void
reveal (gpointer data)
{
  MusterPathOutline *self = data;
  const GArray *selection =
    muster_document_get_selection (muster_waypoint_file_get_document (self->file));
  guint position;

  if (selection->len == 1 &&
      muster_element_list_find (self->list, g_array_index (selection, guint32, 0), &position))
    muster_rows_reveal (self->view, position);
}

static void
queue_reveal (MusterPathOutline *self)
{
  muster_ui_queue (&self->reveal_source, reveal, self);
}

static void
on_search_changed (MusterPathOutline *self)
{
  const char *query = gtk_editable_get_text (self->search);

  muster_element_list_set_query (self->list, query);
  if (query[0] == '\0')
    queue_reveal (self);
  gtk_widget_set_visible (self->empty, query[0] != '\0' &&
                                         g_list_model_get_n_items (G_LIST_MODEL (self->list)) == 0);
}

/* Selects the first row whose name matches. That need not be the first row, since a path is also
 * listed when only its children match. */
static void
on_search_activate (MusterPathOutline *self)
{
  on_search_changed (self);
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->list)); i++) {
    g_autoptr (MusterElement) element = g_list_model_get_item (G_LIST_MODEL (self->list), i);
    g_autofree char *name = NULL;

    g_object_get (element, "name", &name, NULL);
    if (name != NULL && strcasestr (name, gtk_editable_get_text (self->search)) != NULL) {
      gtk_selection_model_select_item (gtk_list_view_get_model (self->view), i, TRUE);
      return;
    }
  }
}

static GMenuModel *
prepare_menu (gpointer owner, const MusterMenuRequest *request)
{
  if (muster_row_find (request->target) != NULL)
    muster_row_take_focus (muster_row_find (request->target));
  return G_MENU_MODEL (MUSTER_PATH_OUTLINE (owner)->row_menu);
}

static void
on_delete (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_path_outline_select_focused (MUSTER_PATH_OUTLINE (widget));
  gtk_widget_activate_action (widget, "paths.delete", NULL);
}

static void
muster_path_outline_dispose (GObject *object)
{
  MusterPathOutline *self = MUSTER_PATH_OUTLINE (object);

  G_OBJECT_CLASS (muster_path_outline_parent_class)->dispose (object);
  g_clear_handle_id (&self->refresh_source, g_source_remove);
  g_clear_handle_id (&self->reveal_source, g_source_remove);
  g_clear_pointer (&self->folded, g_ptr_array_unref);
  g_clear_object (&self->file);
}

static void
set_file (MusterPathOutline *self, MusterWaypointFile *file)
{
  g_autoptr (GtkSelectionModel) selection = NULL;

  g_return_if_fail (self->file == NULL);

  self->file = g_object_ref (file);
  self->list = muster_waypoint_file_list_outline (file);
  selection = muster_selection_new (self->list, TRUE);
  gtk_list_view_set_model (self->view, selection);
  g_signal_connect_object (file, "geometry-changed", G_CALLBACK (queue_refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (file, "problems-changed", G_CALLBACK (queue_refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_waypoint_file_get_document (file), "selection-changed",
                           G_CALLBACK (queue_reveal), self, G_CONNECT_SWAPPED);
}

static void
muster_path_outline_class_init (MusterPathOutlineClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_path_outline_dispose;
  muster_property_install (object_class, "file", MUSTER_TYPE_WAYPOINT_FILE, MusterPathOutline, file,
                           set_file);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("waypoints/path-outline"));
  gtk_widget_class_bind_template_child (widget_class, MusterPathOutline, view);
  gtk_widget_class_bind_template_child (widget_class, MusterPathOutline, search);
  gtk_widget_class_bind_template_child (widget_class, MusterPathOutline, empty);
  gtk_widget_class_bind_template_child (widget_class, MusterPathOutline, row_menu);
  gtk_widget_class_bind_template_callback (widget_class, muster_ui_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activate);
  gtk_widget_class_install_action (widget_class, "outline.delete", NULL, on_delete);
}

static void
muster_path_outline_init (MusterPathOutline *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->folded = g_ptr_array_new_with_free_func (g_object_unref);
  muster_rows_install (self->view, set_up_row, fill_row, self);
  muster_context_menu_install (GTK_WIDGET (self->view), self, prepare_menu);
}

void
muster_path_outline_search (MusterPathOutline *self)
{
  muster_ui_start_search (self->search);
}

static void
finish_reveal (MusterPathOutline *self)
{
  if (self->reveal_source == 0)
    return;
  g_clear_handle_id (&self->reveal_source, g_source_remove);
  reveal (self);
}

void
muster_path_outline_select_focused (MusterPathOutline *self)
{
  /* The focus follows the selection with a delay, and keys can come faster. So finish any pending
   * move of the focus, both before and after selecting. */
  finish_reveal (self);
  muster_rows_select_focused (self);
  finish_reveal (self);
}
