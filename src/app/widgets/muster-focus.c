/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-focus.h"

#include "muster-ui.h"

void
muster_focus_park (GtkWidget *container)
{
  gtk_widget_add_css_class (container, "holds-focus");
  if (gtk_widget_get_root (container) != NULL)
    gtk_root_set_focus (gtk_widget_get_root (container), container);
}

static void
on_control_unmapped (GtkWidget *control, GtkWidget *container)
{
  GtkWidget *list = gtk_widget_get_ancestor (control, GTK_TYPE_LIST_BASE);

  /* A list and a popover hand the focus on by themselves. */
  if (gtk_widget_is_focus (control) && gtk_widget_get_mapped (container) &&
      gtk_widget_get_native (control) == gtk_widget_get_native (container) &&
      (list == NULL || !gtk_widget_get_mapped (list)))
    muster_focus_park (container);
}

static void
on_focus_moved (GtkRoot *root, GParamSpec *pspec, GtkWidget *container)
{
  GtkWidget *focus = gtk_root_get_focus (root);

  if (focus == NULL || !gtk_widget_is_ancestor (focus, container))
    return;
  g_signal_handlers_disconnect_by_func (focus, on_control_unmapped, container);
  g_signal_connect_object (focus, "unmap", G_CALLBACK (on_control_unmapped), container, 0);
}

static void
on_container_realized (GtkWidget *container)
{
  GtkRoot *root = gtk_widget_get_root (container);

  g_signal_handlers_disconnect_by_func (root, on_focus_moved, container);
  g_signal_connect_object (root, "notify::focus-widget", G_CALLBACK (on_focus_moved), container, 0);
}

void
muster_focus_keep_within (GtkWidget *container)
{
  g_signal_connect (container, "realize", G_CALLBACK (on_container_realized), NULL);
}

static gboolean
on_tab (GtkWidget *view, GVariant *arguments, gpointer data)
{
  const GtkDirectionType direction = GPOINTER_TO_INT (data);
  GtkWidget *row = gtk_widget_get_focus_child (view);
  GtkWidget *content = row != NULL ? gtk_widget_get_first_child (row) : NULL;

  /* A row comes before its own buttons. */
  if (content != NULL && (direction == GTK_DIR_TAB_FORWARD || !gtk_widget_is_focus (row)) &&
      gtk_widget_child_focus (content, direction))
    return TRUE;
  if (row != NULL && direction == GTK_DIR_TAB_BACKWARD && !gtk_widget_is_focus (row)) {
    gtk_root_set_focus (gtk_widget_get_root (view), row);
    return TRUE;
  }
  gtk_widget_set_can_focus (view, FALSE);
  g_signal_emit_by_name (gtk_widget_get_root (view), "move-focus", direction);
  gtk_widget_set_can_focus (view, TRUE);
  return TRUE;
}

static void
add_tab_key (GtkEventController *keys, const char *trigger, GtkDirectionType direction)
{
  gtk_shortcut_controller_add_shortcut (
    GTK_SHORTCUT_CONTROLLER (keys),
    gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger),
                      gtk_callback_action_new (on_tab, GINT_TO_POINTER (direction), NULL)));
}

void
muster_focus_tab_over_rows (GtkListView *view)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  add_tab_key (keys, "Tab", GTK_DIR_TAB_FORWARD);
  add_tab_key (keys, "<Shift>Tab", GTK_DIR_TAB_BACKWARD);
  gtk_widget_add_controller (GTK_WIDGET (view), keys);
}

/* Returns: (transfer none) (nullable): the list in which the focus of @near's window is. */
static GtkWidget *
find_focused_list (GtkWidget *near)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (near));

  return focus != NULL ? gtk_widget_get_ancestor (focus, GTK_TYPE_LIST_VIEW) : NULL;
}

/* Focuses the selected row of @list, or else the one that has the focus in it. */
static void
focus_row (GtkWidget *list)
{
  GtkWidget *row = gtk_widget_get_first_child (list);

  while (row != NULL && (gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_SELECTED) == 0)
    row = gtk_widget_get_next_sibling (row);
  if (row == NULL)
    row = gtk_widget_get_focus_child (list);
  /* A row that is asked to take the focus passes it on to its first button. */
  if (row != NULL)
    gtk_root_set_focus (gtk_widget_get_root (list), row);
}

gboolean
muster_focus_move (GtkWidget *container, GtkDirectionType direction, MusterFocusFunc move)
{
  gconstpointer before = find_focused_list (container);
  GtkWidget *list;

  if (!move (container, direction))
    return FALSE;
  list = find_focused_list (container);
  if (list != NULL && list != before)
    focus_row (list);
  return TRUE;
}

static void
remember_focus (MusterFocusPane *pane)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (pane->widget));
  /* A list reuses its rows for other items, so only the list itself is kept. */
  GtkWidget *list = gtk_widget_get_ancestor (focus, GTK_TYPE_LIST_BASE);

  g_set_weak_pointer (&pane->last_focus, list != NULL ? list : focus);
}

static gboolean
restore_focus (const MusterFocusPane *pane)
{
  GtkWidget *last = pane->last_focus;

  if (last == NULL || !gtk_widget_get_mapped (last) || !gtk_widget_is_ancestor (last, pane->widget))
    return FALSE;
  if (GTK_IS_LIST_BASE (last))
    return muster_focus_move (last, GTK_DIR_TAB_FORWARD, gtk_widget_child_focus);
  return gtk_widget_get_focusable (last) && gtk_widget_grab_focus (last);
}

void
muster_focus_cycle (MusterFocusPane *panes, int n_panes, int step)
{
  int position = step > 0 ? -1 : 0;

  for (int i = 0; i < n_panes; i++) {
    if (muster_ui_has_focus_within (panes[i].widget)) {
      remember_focus (&panes[i]);
      position = i;
    }
  }
  for (int i = 0; i < n_panes; i++) {
    position = (position + step + n_panes) % n_panes;
    if (!gtk_widget_get_mapped (panes[position].widget))
      continue;
    muster_focus_park (panes[position].widget);
    if (restore_focus (&panes[position]) ||
        muster_focus_move (panes[position].widget, GTK_DIR_TAB_FORWARD, gtk_widget_child_focus))
      return;
  }
}
