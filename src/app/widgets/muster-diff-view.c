/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-diff-view.h"

#include <string.h>

#include "muster-code-view.h"
#include "muster-ui.h"

/* A diff is cut off after this many bytes, so that the text view can still lay it out quickly. */
#define MAX_SHOWN (256 * 1024)

struct _MusterDiffView {
  AdwBin parent_instance;

  GtkTextView *view; /* NULL until there is something to show */
};

G_DEFINE_FINAL_TYPE (MusterDiffView, muster_diff_view, ADW_TYPE_BIN)

static void
muster_diff_view_class_init (MusterDiffViewClass *klass)
{
}

static void
muster_diff_view_init (MusterDiffView *self)
{
}

GtkWidget *
muster_diff_view_new_card (const char *diff)
{
  MusterDiffView *self =
    g_object_new (MUSTER_TYPE_DIFF_VIEW, "width-request", 500, "height-request", 200, "overflow",
                  GTK_OVERFLOW_HIDDEN, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (self), "card");
  muster_diff_view_show (self, diff);
  return GTK_WIDGET (self);
}

void
muster_diff_view_show (MusterDiffView *self, const char *diff)
{
  g_autofree char *head = g_utf8_make_valid (diff, (gssize) MIN (strlen (diff), MAX_SHOWN));
  g_autofree char *text = g_strconcat (head, strlen (diff) > MAX_SHOWN ? "\n…" : "", NULL);

  if (self->view == NULL) {
    adw_bin_set_child (ADW_BIN (self),
                       muster_code_view_new ("diff", _ ("Unsaved Changes"), &self->view));
    gtk_text_view_set_editable (self->view, FALSE);
  }
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->view), text, -1);
}
