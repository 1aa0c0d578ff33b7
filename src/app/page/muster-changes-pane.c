/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-changes-pane.h"

#include <string.h>

#include "muster-code-view.h"
#include "muster-diff.h"
#include "muster-ui.h"

/* More than anyone reads, and what a text view still lays out at once. */
#define MAX_SHOWN (256 * 1024)

struct _MusterChangesPane {
  AdwBin parent_instance;

  MusterPage *page; /* unowned */
  GtkTextView *view;
  guint update_source;
};

G_DEFINE_FINAL_TYPE (MusterChangesPane, muster_changes_pane, ADW_TYPE_BIN)

enum {
  PROP_PAGE = 1,
};

static void
show_diff (MusterChangesPane *self, const char *diff)
{
  g_autofree char *head = g_utf8_make_valid (diff, (gssize) MIN (strlen (diff), MAX_SHOWN));
  g_autofree char *text = g_strconcat (head, strlen (diff) > MAX_SHOWN ? "\n…" : "", NULL);

  if (self->view == NULL) {
    adw_bin_set_child (ADW_BIN (self),
                       muster_code_view_new ("diff", _ ("Unsaved Changes"), &self->view));
    gtk_text_view_set_editable (self->view, FALSE);
  }
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->view),
                            text[0] != '\0' ? text : _ ("A save would change nothing."), -1);
}

static void
update (gpointer data)
{
  MusterChangesPane *self = data;
  g_autoptr (GPtrArray) documents = muster_page_list_documents (self->page, FALSE);
  g_autoptr (GString) diffs = g_string_new (NULL);

  if (muster_page_get_plan (self->page) != NULL) {
    g_autofree char *plan = muster_file_plan_describe (muster_page_get_plan (self->page));

    g_string_append (diffs, plan);
  }
  for (guint i = 0; i < documents->len; i++) {
    MusterDocument *document = g_ptr_array_index (documents, i);
    const char *name = muster_document_get_display_name (document);
    g_autofree char *diff =
      muster_document_is_modified (document)
        ? muster_diff_unified (g_bytes_get_data (muster_document_get_saved_text (document), NULL),
                               muster_document_get_index (document)->text, name, name)
        : NULL;

    if (diff != NULL && diff[0] == '\0')
      g_string_append_printf (diffs, _ ("%s: the encoding becomes %s\n"), name,
                              muster_document_get_encoding (document).charset);
    else if (diff != NULL)
      g_string_append (diffs, diff);
  }
  show_diff (self, diffs->str);
}

static void
queue_update (MusterChangesPane *self)
{
  if (self->page != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    muster_ui_queue (&self->update_source, update, self);
}

static void
muster_changes_pane_dispose (GObject *object)
{
  MUSTER_CHANGES_PANE (object)->page = NULL;
  g_clear_handle_id (&MUSTER_CHANGES_PANE (object)->update_source, g_source_remove);
  G_OBJECT_CLASS (muster_changes_pane_parent_class)->dispose (object);
}

static void
set_page (MusterChangesPane *self, MusterPage *page)
{
  g_return_if_fail (self->page == NULL);

  self->page = page;
  g_signal_connect_object (page, "changed", G_CALLBACK (queue_update), self, G_CONNECT_SWAPPED);
}

static void
muster_changes_pane_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  MusterChangesPane *self = MUSTER_CHANGES_PANE (object);

  switch (id) {
  case PROP_PAGE:
    g_value_set_object (value, self->page);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
muster_changes_pane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  MusterChangesPane *self = MUSTER_CHANGES_PANE (object);

  switch (id) {
  case PROP_PAGE:
    set_page (self, g_value_get_object (value));
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
muster_changes_pane_class_init (MusterChangesPaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->dispose = muster_changes_pane_dispose;
  object_class->get_property = muster_changes_pane_get_property;
  object_class->set_property = muster_changes_pane_set_property;
  muster_ui_install_object_property (object_class, PROP_PAGE, "page", MUSTER_TYPE_PAGE);
}

static void
muster_changes_pane_init (MusterChangesPane *self)
{
  g_signal_connect_after (self, "map", G_CALLBACK (queue_update), NULL);
}

GtkWidget *
muster_changes_pane_new_for_diff (const char *diff)
{
  MusterChangesPane *self =
    g_object_new (MUSTER_TYPE_CHANGES_PANE, "width-request", 500, "height-request", 200, "overflow",
                  GTK_OVERFLOW_HIDDEN, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (self), "card");
  show_diff (self, diff);
  return GTK_WIDGET (self);
}
