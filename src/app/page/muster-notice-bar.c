/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-notice-bar.h"

#include "muster-ui.h"

struct _MusterNoticeBar {
  GtkBox parent_instance;

  GtkLabel *label;
  GtkWidget *buttons;
  GtkButton *first_button, *second_button;
};

G_DEFINE_FINAL_TYPE (MusterNoticeBar, muster_notice_bar, GTK_TYPE_BOX)

static void
muster_notice_bar_class_init (MusterNoticeBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("page/notice-bar"));
  gtk_widget_class_bind_template_child (widget_class, MusterNoticeBar, label);
  gtk_widget_class_bind_template_child (widget_class, MusterNoticeBar, buttons);
  gtk_widget_class_bind_template_child (widget_class, MusterNoticeBar, first_button);
  gtk_widget_class_bind_template_child (widget_class, MusterNoticeBar, second_button);
}

static void
muster_notice_bar_init (MusterNoticeBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
muster_notice_bar_show (MusterNoticeBar *self, const MusterNotice *notice)
{
  GtkButton *buttons[] = { self->first_button, self->second_button };

  gtk_widget_set_visible (GTK_WIDGET (self), notice->text != NULL);
  gtk_widget_set_visible (self->buttons, notice->labels[0] != NULL);
  muster_ui_show_text (self->label, notice->text);
  for (gsize i = 0; i < G_N_ELEMENTS (buttons); i++) {
    gtk_widget_set_visible (GTK_WIDGET (buttons[i]), notice->labels[i] != NULL);
    gtk_actionable_set_action_name (GTK_ACTIONABLE (buttons[i]), notice->actions[i]);
    if (notice->labels[i] != NULL)
      gtk_button_set_label (buttons[i], notice->labels[i]);
  }
}
