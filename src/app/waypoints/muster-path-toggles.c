/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-path-toggles.h"

#include "muster-preview-edit.h"
#include "muster-text.h"
#include "muster-ui.h"

struct _MusterPathToggles {
  GtkBox parent_instance;

  GtkToggleButton *hide_button, *lock_button;

  MusterElement *path; /* nullable */
};

G_DEFINE_FINAL_TYPE (MusterPathToggles, muster_path_toggles, GTK_TYPE_BOX)

static MusterWaypointFile *
get_file (MusterPathToggles *self)
{
  return MUSTER_WAYPOINT_FILE (muster_element_get_model (self->path));
}

/* Returns the path's position in the geometry, or MUSTER_NONE. */
static guint
find_path (MusterPathToggles *self)
{
  const MusterNode *node = self->path != NULL ? muster_element_get_node (self->path) : NULL;

  return node != NULL ? muster_path_geometry_path_of (
                          muster_waypoint_file_get_geometry (get_file (self)), node)
                      : MUSTER_NONE;
}

static void
show_flag (GtkToggleButton *button, gboolean is_set, const char *icon, const char *name)
{
  gtk_toggle_button_set_active (button, is_set);
  gtk_button_set_icon_name (GTK_BUTTON (button), icon);
  muster_ui_name (button, name);
}

static void
update (MusterPathToggles *self)
{
  const guint position = find_path (self);
  const MusterGeometryPath *path;
  g_autofree char *name = NULL;
  g_autofree char *hide = NULL;
  g_autofree char *lock = NULL;

  if (position == MUSTER_NONE)
    return;
  path = &muster_waypoint_file_get_geometry (get_file (self))->paths[position];
  name = muster_text_printable (path->name);
  hide = g_strdup_printf (_ ("Hide “%s”"), name);
  lock = g_strdup_printf (_ ("Lock “%s”"), name);
  show_flag (self->hide_button, path->hidden,
             path->hidden ? "view-conceal-symbolic" : "view-reveal-symbolic", hide);
  show_flag (self->lock_button, path->locked,
             path->locked ? "changes-prevent-symbolic" : "changes-allow-symbolic", lock);
}

static void
on_clicked (MusterPathToggles *self, GtkToggleButton *button)
{
  const guint path = find_path (self);
  g_autoptr (GError) error = NULL;

  if (path != MUSTER_NONE &&
      !muster_waypoints_set_path_flag (get_file (self), path,
                                       button == self->hide_button ? MUSTER_PATH_HIDDEN
                                                                   : MUSTER_PATH_LOCKED,
                                       gtk_toggle_button_get_active (button), &error))
    muster_ui_toast (GTK_WIDGET (self), error->message);
  update (self);
}

static void
muster_path_toggles_dispose (GObject *object)
{
  g_clear_object (&MUSTER_PATH_TOGGLES (object)->path);
  G_OBJECT_CLASS (muster_path_toggles_parent_class)->dispose (object);
}

static void
muster_path_toggles_class_init (MusterPathTogglesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_path_toggles_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("waypoints/path-toggles"));
  gtk_widget_class_bind_template_child (widget_class, MusterPathToggles, hide_button);
  gtk_widget_class_bind_template_child (widget_class, MusterPathToggles, lock_button);
  gtk_widget_class_bind_template_callback (widget_class, on_clicked);
}

static void
muster_path_toggles_init (MusterPathToggles *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
muster_path_toggles_show (MusterPathToggles *self, MusterPath *path)
{
  g_set_object (&self->path, MUSTER_ELEMENT (path));
  update (self);
}
