/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-search-bar.h"

#include "muster-ui.h"

struct _MusterSearchBar {
  GtkBox parent_instance;

  GtkEditable *entry;
};

G_DEFINE_FINAL_TYPE (MusterSearchBar, muster_search_bar, GTK_TYPE_BOX)

static guint find_signal, stopped_signal;

static void
find (MusterSearchBar *self, MusterSearchStep step)
{
  const char *text = gtk_editable_get_text (self->entry);
  gboolean found = FALSE;

  g_signal_emit (self, find_signal, 0, text, step, &found);
  muster_ui_set_class (self->entry, "error", !found && text[0] != '\0');
}

static void
on_changed (MusterSearchBar *self)
{
  find (self, MUSTER_SEARCH_HERE);
}

static void
on_next (MusterSearchBar *self)
{
  find (self, MUSTER_SEARCH_NEXT);
}

static void
on_previous (MusterSearchBar *self)
{
  find (self, MUSTER_SEARCH_PREVIOUS);
}

static void
on_stop (MusterSearchBar *self)
{
  g_signal_emit (self, stopped_signal, 0);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
muster_search_bar_class_init (MusterSearchBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  find_signal = g_signal_new ("find", MUSTER_TYPE_SEARCH_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                              NULL, G_TYPE_BOOLEAN, 2, G_TYPE_STRING, G_TYPE_INT);
  stopped_signal = g_signal_new ("stopped", MUSTER_TYPE_SEARCH_BAR, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("widgets/search-bar"));
  gtk_widget_class_bind_template_child (widget_class, MusterSearchBar, entry);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_next);
  gtk_widget_class_bind_template_callback (widget_class, on_previous);
  gtk_widget_class_bind_template_callback (widget_class, on_stop);
}

static void
muster_search_bar_init (MusterSearchBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
}

void
muster_search_bar_start (MusterSearchBar *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
}
