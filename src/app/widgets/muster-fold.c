/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-fold.h"

#include "muster-text.h"
#include "muster-ui.h"

struct _MusterFold {
  GtkToggleButton parent_instance;

  GtkImage *arrow;
  GtkLabel *title, *summary;
};

G_DEFINE_FINAL_TYPE (MusterFold, muster_fold, GTK_TYPE_TOGGLE_BUTTON)

static void
on_toggled (MusterFold *self)
{
  const gboolean is_open = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self));

  gtk_image_set_from_icon_name (self->arrow, is_open ? "pan-down-symbolic" : "pan-end-symbolic");
  gtk_widget_set_visible (GTK_WIDGET (self->summary), !is_open);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_EXPANDED, is_open, -1);
}

static void
muster_fold_class_init (MusterFoldClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("widgets/fold"));
  gtk_widget_class_bind_template_child (widget_class, MusterFold, arrow);
  gtk_widget_class_bind_template_child (widget_class, MusterFold, title);
  gtk_widget_class_bind_template_child (widget_class, MusterFold, summary);
  gtk_widget_class_bind_template_callback (widget_class, on_toggled);
}

static void
muster_fold_init (MusterFold *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
muster_fold_set_title (MusterFold *self, const char *title)
{
  gtk_label_set_text (self->title, title);
  muster_ui_name (self, title);
}

void
muster_fold_set_summary (MusterFold *self, const char *summary)
{
  g_autofree char *printable = muster_text_printable (summary);

  if (!g_str_equal (gtk_label_get_text (self->summary), printable))
    gtk_label_set_text (self->summary, printable);
}
