/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-page.h"

#include <glib/gi18n.h>

#include "muster-context.h"

G_DEFINE_ABSTRACT_TYPE (MusterPage, muster_page, ADW_TYPE_BIN)

static guint changed_signal;

static int
get_extent (GtkPaned *paned)
{
  return gtk_widget_get_size (GTK_WIDGET (paned),
                              gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)));
}

/* The far side's size is counted from the end, which is known only once there is an allocation. */
static void
on_pane_allocated (GtkPaned *paned, GParamSpec *pspec, const char *key)
{
  const int extent = get_extent (paned);

  if (extent == 0 || !gtk_widget_get_mapped (GTK_WIDGET (paned)))
    return;
  g_signal_handlers_disconnect_by_func (paned, on_pane_allocated, (gpointer) key);
  gtk_paned_set_position (
    paned, extent - MIN (g_settings_get_int (muster_get_preferences (), key), extent / 3));
}

static void
on_pane_unmapped (GtkPaned *paned, const char *key)
{
  const int size = gtk_paned_get_resize_start_child (paned)
                     ? get_extent (paned) - gtk_paned_get_position (paned)
                     : gtk_paned_get_position (paned);

  if (get_extent (paned) > 0 && size > 0 &&
      gtk_widget_get_visible (gtk_paned_get_start_child (paned)) &&
      size != g_settings_get_int (muster_get_preferences (), key))
    g_settings_set_int (muster_get_preferences (), key, size);
}

static void
muster_page_class_init (MusterPageClass *klass)
{
  changed_signal = g_signal_new ("changed", MUSTER_TYPE_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
muster_page_init (MusterPage *self)
{
}

MusterModel *
muster_page_get_model (MusterPage *self)
{
  return MUSTER_PAGE_GET_CLASS (self)->get_model (self);
}

MusterDocument *
muster_page_get_document (MusterPage *self)
{
  return muster_page_get_model (self) != NULL
           ? muster_model_get_document (muster_page_get_model (self))
           : NULL;
}

MusterHistory *
muster_page_get_history (MusterPage *self)
{
  return MUSTER_PAGE_GET_CLASS (self)->get_history (self);
}

MusterFilePlan *
muster_page_get_plan (MusterPage *self)
{
  const MusterPageClass *klass = MUSTER_PAGE_GET_CLASS (self);

  return klass->get_plan != NULL ? klass->get_plan (self) : NULL;
}

GPtrArray *
muster_page_list_documents (MusterPage *self, gboolean all)
{
  return MUSTER_PAGE_GET_CLASS (self)->list_documents (self, all);
}

const char *
muster_page_get_path (MusterPage *self)
{
  return MUSTER_PAGE_GET_CLASS (self)->get_path (self);
}

char *
muster_page_dup_title (MusterPage *self)
{
  return muster_page_get_path (self) != NULL
           ? g_filename_display_basename (muster_page_get_path (self))
           : g_strdup (_ ("Untitled"));
}

gboolean
muster_page_is_modified (MusterPage *self)
{
  g_autoptr (GPtrArray) documents = muster_page_list_documents (self, TRUE);

  for (guint i = 0; i < documents->len; i++) {
    if (muster_document_is_modified (g_ptr_array_index (documents, i)))
      return TRUE;
  }
  return muster_page_get_plan (self) != NULL &&
         !muster_file_plan_is_empty (muster_page_get_plan (self));
}

gboolean
muster_page_save_as (MusterPage *self, const char *path, gboolean replace_companion, GError **error)
{
  return MUSTER_PAGE_GET_CLASS (self)->save_as (self, path, replace_companion, error);
}

void
muster_page_show_document (MusterPage *self, MusterDocument *document)
{
  if (MUSTER_PAGE_GET_CLASS (self)->show_document != NULL)
    MUSTER_PAGE_GET_CLASS (self)->show_document (self, document);
}

void
muster_page_show_change (MusterPage *self, MusterDocument *document)
{
  if (MUSTER_PAGE_GET_CLASS (self)->show_change != NULL)
    MUSTER_PAGE_GET_CLASS (self)->show_change (self, document);
}

gboolean
muster_page_show_file_of (MusterPage *self, MusterProblem *problem, GError **error)
{
  const MusterPageClass *klass = MUSTER_PAGE_GET_CLASS (self);

  return klass->show_file_of == NULL || klass->show_file_of (self, problem, error);
}

gboolean
muster_page_show_problem (MusterPage *self, MusterProblem *problem)
{
  return MUSTER_PAGE_GET_CLASS (self)->show_problem (self, problem);
}

MusterNotice
muster_page_get_notice (MusterPage *self)
{
  return MUSTER_PAGE_GET_CLASS (self)->get_notice (self);
}

GPtrArray *
muster_page_list_all_problems (MusterPage *self)
{
  return MUSTER_PAGE_GET_CLASS (self)->list_all_problems != NULL
           ? MUSTER_PAGE_GET_CLASS (self)->list_all_problems (self)
           : NULL;
}

void
muster_page_changed (MusterPage *self)
{
  g_signal_emit (self, changed_signal, 0);
}

MusterPage *
muster_page_of (gpointer widget)
{
  return MUSTER_PAGE (gtk_widget_get_ancestor (widget, MUSTER_TYPE_PAGE));
}

void
muster_page_keep_pane (GtkPaned *paned, const char *key)
{
  if (gtk_paned_get_resize_start_child (paned))
    g_signal_connect (paned, "notify::max-position", G_CALLBACK (on_pane_allocated),
                      (gpointer) key);
  else
    gtk_paned_set_position (paned, g_settings_get_int (muster_get_preferences (), key));
  g_signal_connect (paned, "unmap", G_CALLBACK (on_pane_unmapped), (gpointer) key);
}
