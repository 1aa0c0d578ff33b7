/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-ui.h"

#include <math.h>

#include "muster-transaction.h"
#include "muster-value.h"

typedef struct {
  GtkWidget *near; /* weak */
  GObject *owner;  /* nullable */
  MusterChosenFunc handler;
} Choice;

/* Queued work runs after the waiting input events and before the next frame is painted. At a
 * lower priority, that frame would still show the old state. */
#define QUEUE_PRIORITY (GDK_PRIORITY_EVENTS + 1)

typedef struct {
  guint *source;
  GSourceOnceFunc func;
  gpointer data;
} Queued;

static GtkWindow *
window_of (GtkWidget *widget)
{
  return GTK_WINDOW (gtk_widget_get_root (widget));
}

static void
on_chooser_response (GtkFileChooser *chooser, int response, Choice *choice)
{
  g_autoptr (GFile) file =
    response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;

  if (file != NULL && choice->near != NULL && window_of (choice->near) != NULL) {
    if (g_file_peek_path (file) != NULL)
      choice->handler (choice->owner != NULL ? choice->owner : G_OBJECT (choice->near),
                       g_file_peek_path (file));
    else
      muster_ui_alert (choice->near, _ ("Not a Local File"),
                       _ ("Muster works only on files that have a path on this computer."));
  }
  g_clear_weak_pointer (&choice->near);
  g_clear_object (&choice->owner);
  g_free (choice);
  g_object_unref (chooser);
}

static void
add_filters (GtkFileChooser *chooser, const char *kind, const char *suffixes)
{
  g_autoptr (GtkFileFilter) wanted = gtk_file_filter_new ();
  g_autoptr (GtkFileFilter) all = gtk_file_filter_new ();
  g_auto (GStrv) list = g_strsplit (suffixes, " ", -1);

  gtk_file_filter_set_name (wanted, kind);
  for (char **suffix = list; *suffix != NULL; suffix++)
    gtk_file_filter_add_suffix (wanted, *suffix);
  gtk_file_filter_set_name (all, _ ("All Files"));
  gtk_file_filter_add_pattern (all, "*");
  gtk_file_chooser_add_filter (chooser, wanted);
  gtk_file_chooser_add_filter (chooser, all);
}

/* GTK 4.8 gives the arrows of a chooser's path bar no allocation until a thread has read the
 * folder, and warns if it draws a frame before that. It shows the arrows again when it allocates
 * them. */
static void
hide_path_bar_arrows (GtkWidget *widget)
{
  const gboolean is_path_bar = g_str_equal (gtk_widget_get_css_name (widget), "pathbar");

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child)) {
    if (!is_path_bar)
      hide_path_bar_arrows (child);
    else if (gtk_widget_has_css_class (child, "slider-button"))
      gtk_widget_set_child_visible (child, FALSE);
  }
}

/* A native chooser makes a window of its own, which it shows where there is no portal. */
static GtkFileChooserNative *
make_native_chooser (GtkWidget *near, MusterChooser chooser)
{
  GListModel *windows = gtk_window_get_toplevels ();
  const guint position = g_list_model_get_n_items (windows);
  GtkFileChooserNative *native =
    gtk_file_chooser_native_new (chooser.title, window_of (near), chooser.action, NULL, NULL);
  g_autoptr (GtkWidget) dialog = g_list_model_get_item (windows, position);

  if (dialog != NULL)
    hide_path_bar_arrows (dialog);
  return native;
}

static gboolean
run_queued (gpointer data)
{
  const Queued *queued = data;

  *queued->source = 0;
  queued->func (queued->data);
  return G_SOURCE_REMOVE;
}

void
muster_ui_toast (GtkWidget *near, const char *message)
{
  if (window_of (near) != NULL)
    gtk_widget_activate_action (near, "win.toast", "s", message);
}

void
muster_ui_alert (GtkWidget *near, const char *heading, const char *message)
{
  MusterDialog *dialog = muster_dialog_new (MUSTER_TYPE_DIALOG, near, heading, message);

  muster_dialog_add_response (dialog, "close", _ ("_Close"), ADW_RESPONSE_DEFAULT);
  muster_dialog_present (dialog);
}

void
muster_ui_choose_file (GtkWidget *near, MusterChooser chooser, MusterChosenFunc handler)
{
  GtkFileChooserNative *native = make_native_chooser (near, chooser);
  g_autoptr (GFile) folder =
    chooser.folder != NULL && g_file_test (chooser.folder, G_FILE_TEST_IS_DIR)
      ? g_file_new_for_path (chooser.folder)
      : NULL;
  Choice *choice = g_new0 (Choice, 1);

  choice->handler = handler;
  g_set_object (&choice->owner, chooser.owner);
  g_set_weak_pointer (&choice->near, near);
  if (folder != NULL)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (native), folder, NULL);
  if (chooser.name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (native), chooser.name);
  if (chooser.suffixes != NULL)
    add_filters (GTK_FILE_CHOOSER (native), chooser.kind, chooser.suffixes);
  g_signal_connect (native, "response", G_CALLBACK (on_chooser_response), choice);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (native), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (native));
}

void
muster_ui_export (GtkWidget *near, const char *path, GBytes *contents)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *done = g_strdup_printf (_ ("Exported to “%s”"), name);
  g_autoptr (GError) error = NULL;

  if (!muster_save_bytes (path, contents, &error))
    muster_ui_alert (near, _ ("Could Not Export"), error->message);
  else if (window_of (near) != NULL)
    gtk_widget_activate_action (near, "win.toast-file", "(s^ay)", done, path);
}

void
muster_ui_name (gpointer widget, const char *name)
{
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  /* In a menu button or a drop-down, an inner button takes the focus, so it needs the name too. */
  if (GTK_IS_MENU_BUTTON (widget) || GTK_IS_DROP_DOWN (widget))
    muster_ui_name (gtk_widget_get_first_child (widget), name);
}

void
muster_ui_name_by_tooltips (GtkWidget *root)
{
  if (gtk_widget_get_tooltip_text (root) != NULL && !GTK_IS_LABEL (root) &&
      !(GTK_IS_BUTTON (root) && gtk_button_get_label (GTK_BUTTON (root)) != NULL))
    muster_ui_name (root, gtk_widget_get_tooltip_text (root));
  for (GtkWidget *child = gtk_widget_get_first_child (root); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    muster_ui_name_by_tooltips (child);
}

gboolean
muster_ui_has_focus_within (gpointer widget)
{
  return (gtk_widget_get_state_flags (widget) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0;
}

/* Tick callbacks run before a frame's layout, so a new widget has no position until tick two. */
static gboolean
scroll_at_second_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer n_ticks)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (widget, GTK_TYPE_VIEWPORT);
  GtkAdjustment *adjustment;
  graphene_rect_t bounds;
  double top;

  if (++*(guint *) n_ticks < 2)
    return G_SOURCE_CONTINUE;
  if (viewport == NULL || !gtk_widget_compute_bounds (widget, viewport, &bounds))
    return G_SOURCE_REMOVE;
  adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport));
  top = gtk_adjustment_get_value (adjustment) + bounds.origin.y;
  gtk_adjustment_clamp_page (adjustment, top, top + bounds.size.height);
  return G_SOURCE_REMOVE;
}

void
muster_ui_scroll_to (GtkWidget *widget)
{
  gtk_widget_add_tick_callback (widget, scroll_at_second_tick, g_new0 (guint, 1), g_free);
}

void
muster_ui_start_search (GtkEditable *entry)
{
  gtk_widget_grab_focus (GTK_WIDGET (entry));
  gtk_editable_select_region (entry, 0, -1);
}

void
muster_ui_stop_search (GtkEditable *entry)
{
  gtk_editable_set_text (entry, "");
}

void
muster_ui_show_text (GtkLabel *label, const char *text)
{
  /* The names of files and folders can be any bytes. */
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);

  if (!g_str_equal (gtk_label_get_text (label), valid))
    gtk_label_set_text (label, valid);
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

void
muster_ui_set_class (gpointer widget, const char *css_class, gboolean present)
{
  if (present)
    gtk_widget_add_css_class (widget, css_class);
  else
    gtk_widget_remove_css_class (widget, css_class);
}

void
muster_ui_set_bold (GtkLabel *label, gboolean is_bold)
{
  g_autoptr (PangoAttrList) bold = is_bold ? pango_attr_list_new () : NULL;

  if (is_bold)
    pango_attr_list_insert (bold, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  if (is_bold != (gtk_label_get_attributes (label) != NULL))
    gtk_label_set_attributes (label, bold);
}

const char *
muster_severity_get_icon (MusterSeverity severity)
{
  if (muster_severity_is_error (severity))
    return "dialog-error-symbolic";
  return severity == MUSTER_SEVERITY_WARNING ? "dialog-warning-symbolic"
                                             : "dialog-information-symbolic";
}

void
muster_ui_set_severity (gpointer widget, MusterSeverity severity)
{
  muster_ui_set_class (widget, "error", muster_severity_is_error (severity));
  muster_ui_set_class (widget, "warning", severity == MUSTER_SEVERITY_WARNING);
}

void
muster_ui_queue (guint *source, GSourceOnceFunc func, gpointer data)
{
  if (*source == 0)
    *source = g_idle_add_full (
      QUEUE_PRIORITY, run_queued,
      g_memdup2 (&(Queued){ .source = source, .func = func, .data = data }, sizeof (Queued)),
      g_free);
}

static void
set_menu_once (GtkMenuButton *button, gpointer menu)
{
  if (gtk_menu_button_get_menu_model (button) == NULL)
    gtk_menu_button_set_menu_model (button, menu);
}

void
muster_ui_defer_menu (GtkMenuButton *button, GMenu *menu)
{
  gtk_menu_button_set_create_popup_func (button, set_menu_once, g_object_ref (menu),
                                         g_object_unref);
}

void
muster_ui_append_item (GMenu *menu, const char *label, const char *action, GVariant *target)
{
  g_autoptr (GString) plain = g_string_new (label);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (plain, "_", "__", 0);
  item = g_menu_item_new (plain->str, NULL);
  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

GSignalGroup *
muster_ui_new_signal_group (GType type)
{
  g_type_class_unref (g_type_class_ref (type));
  return g_signal_group_new (type);
}

gboolean
muster_ui_read_number (gpointer editable, double *value)
{
  g_autofree char *text = muster_number_from_input (gtk_editable_get_text (editable));

  return text[0] != '\0' && muster_parse_float (text, value) && isfinite (*value);
}

GtkEventController *
muster_ui_add_controller (gpointer widget, gpointer controller, const char *signal,
                          GCallback handler, gpointer owner)
{
  g_signal_connect_swapped (controller, signal, handler, owner);
  gtk_widget_add_controller (widget, controller);
  return controller;
}
