/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-picker.h"

#include "muster-row.h"
#include "muster-ui.h"

#define PATH_LIST_WIDTH 400
#define THUMBNAIL_SIZE 32

struct _MusterPicker {
  GtkPopover parent_instance;

  GtkEditable *search;
  GtkListView *view;
  GtkWidget *empty, *file_actions, *chooser_button, *uses_button;
  GtkFilterListModel *matches;
  MusterThumbnailFunc dup_thumbnail; /* nullable */
  gpointer thumbnail_owner;          /* unowned */
};

typedef struct {
  GCallback on_opening, on_picked;
  gpointer owner;
} Handlers;

G_DEFINE_FINAL_TYPE (MusterPicker, muster_picker, GTK_TYPE_POPOVER)

static guint opening_signal, picked_signal;

static void
show_thumbnail (MusterPicker *self, MusterRow *row, const char *name)
{
  g_autofree char *path = self->dup_thumbnail (self->thumbnail_owner, name);

  g_object_set (row->icon, "visible", TRUE, "pixel-size", THUMBNAIL_SIZE, "margin-top", 2,
                "margin-bottom", 2, NULL);
  muster_icon_show_file (row->file_icon, path, "image-x-generic-symbolic");
}

static void
fill_row (MusterRow *row, gpointer data)
{
  MusterPicker *self = data;
  const char *name = gtk_string_object_get_string (GTK_STRING_OBJECT (row->item));

  /* Shorten a path at its start, since its end is the most informative part. */
  if (gtk_widget_get_visible (self->file_actions))
    gtk_label_set_ellipsize (row->title, PANGO_ELLIPSIZE_START);
  muster_row_set_title (row, name);
  if (self->dup_thumbnail != NULL)
    show_thumbnail (self, row, name);
}

static void
on_activate (MusterPicker *self, guint position)
{
  g_autoptr (GObject) item = g_list_model_get_object (G_LIST_MODEL (self->matches), position);

  if (item == NULL)
    return;
  gtk_popover_popdown (GTK_POPOVER (self));
  g_signal_emit (self, picked_signal, 0, gtk_string_object_get_string (GTK_STRING_OBJECT (item)));
}

static void
on_search_activate (MusterPicker *self)
{
  on_activate (self, 0);
}

static void
on_matches_changed (MusterPicker *self)
{
  gtk_widget_set_visible (self->empty,
                          g_list_model_get_n_items (G_LIST_MODEL (self->matches)) == 0);
}

static void
prepare_popup (GtkMenuButton *button, gpointer data)
{
  const Handlers *handlers = data;

  if (gtk_menu_button_get_popover (button) == NULL) {
    GtkWidget *picker = g_object_new (MUSTER_TYPE_PICKER, NULL);

    g_signal_connect_swapped (picker, "opening", handlers->on_opening, handlers->owner);
    g_signal_connect_swapped (picker, "picked", handlers->on_picked, handlers->owner);
    gtk_menu_button_set_popover (button, picker);
  }
  g_signal_emit (gtk_menu_button_get_popover (button), opening_signal, 0);
}

static void
muster_picker_class_init (MusterPickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  opening_signal = g_signal_new ("opening", MUSTER_TYPE_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  picked_signal = g_signal_new ("picked", MUSTER_TYPE_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("widgets/picker"));
  gtk_widget_class_bind_template_child (widget_class, MusterPicker, search);
  gtk_widget_class_bind_template_child (widget_class, MusterPicker, view);
  gtk_widget_class_bind_template_child (widget_class, MusterPicker, empty);
  gtk_widget_class_bind_template_child (widget_class, MusterPicker, chooser_button);
  gtk_widget_class_bind_template_child (widget_class, MusterPicker, uses_button);
  gtk_widget_class_bind_template_child (widget_class, MusterPicker, file_actions);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activate);
}

static void
muster_picker_init (MusterPicker *self)
{
  GtkStringFilter *filter =
    gtk_string_filter_new (gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string"));
  g_autoptr (GtkSingleSelection) selection = NULL;

  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
  g_object_bind_property (self->search, "text", filter, "search", G_BINDING_DEFAULT);
  self->matches = gtk_filter_list_model_new (NULL, GTK_FILTER (filter));
  selection = gtk_single_selection_new (G_LIST_MODEL (self->matches));
  g_signal_connect_object (self->matches, "items-changed", G_CALLBACK (on_matches_changed), self,
                           G_CONNECT_SWAPPED);
  muster_rows_install (self->view, NULL, fill_row, self);
  gtk_list_view_set_model (self->view, GTK_SELECTION_MODEL (selection));
}

void
muster_picker_install (GtkMenuButton *button, GCallback on_opening, GCallback on_picked,
                       gpointer owner)
{
  gtk_menu_button_set_create_popup_func (
    button, prepare_popup,
    g_memdup2 (&(Handlers){ .on_opening = on_opening, .on_picked = on_picked, .owner = owner },
               sizeof (Handlers)),
    g_free);
}

void
muster_picker_set_names (MusterPicker *self, GStrv names)
{
  g_autoptr (GtkStringList) list = gtk_string_list_new (NULL);

  for (char **name = names; name != NULL && *name != NULL; name++)
    gtk_string_list_take (list, g_utf8_make_valid (*name, -1));
  gtk_editable_set_text (self->search, "");
  gtk_filter_list_model_set_model (self->matches, G_LIST_MODEL (list));
  g_strfreev (names);
}

void
muster_picker_offer_file_actions (MusterPicker *self, GCallback on_choose, GCallback on_find_uses,
                                  gpointer owner)
{
  if (gtk_widget_get_visible (self->file_actions))
    return;
  gtk_widget_set_size_request (gtk_popover_get_child (GTK_POPOVER (self)), PATH_LIST_WIDTH, -1);
  g_signal_connect_swapped (self->chooser_button, "clicked", on_choose, owner);
  g_signal_connect_swapped (self->uses_button, "clicked", on_find_uses, owner);
  gtk_widget_set_visible (self->file_actions, TRUE);
}

void
muster_picker_show_thumbnails (MusterPicker *self, MusterThumbnailFunc dup_path, gpointer owner)
{
  self->dup_thumbnail = dup_path;
  self->thumbnail_owner = owner;
}

void
muster_picker_show_choice (GtkMenuButton *button, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  if (!GTK_IS_LABEL (gtk_menu_button_get_child (button))) {
    gtk_menu_button_set_child (button,
                               g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                             "xalign", 0.0, "max-width-chars", 18, "hexpand",
                                             gtk_widget_get_hexpand (GTK_WIDGET (button)), NULL));
    gtk_menu_button_set_always_show_arrow (button, TRUE);
  }
  gtk_label_set_width_chars (GTK_LABEL (gtk_menu_button_get_child (button)),
                             (int) MIN (g_utf8_strlen (valid, -1), 12));
  muster_ui_show_text (GTK_LABEL (gtk_menu_button_get_child (button)), valid);
}
