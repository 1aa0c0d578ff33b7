/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-page.h"

#include <glib/gi18n.h>

G_DEFINE_ABSTRACT_TYPE (MusterPage, muster_page, ADW_TYPE_BIN)

static guint changed_signal;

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

MusterWorkspace *
muster_page_get_workspace (MusterPage *self)
{
  const MusterPageClass *klass = MUSTER_PAGE_GET_CLASS (self);

  return klass->get_workspace != NULL ? klass->get_workspace (self) : NULL;
}

GPtrArray *
muster_page_list_documents (MusterPage *self)
{
  return MUSTER_PAGE_GET_CLASS (self)->list_documents (self);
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
  g_autoptr (GPtrArray) documents = muster_page_list_documents (self);

  for (guint i = 0; i < documents->len; i++) {
    if (muster_document_is_modified (g_ptr_array_index (documents, i)))
      return TRUE;
  }
  return muster_page_get_workspace (self) != NULL &&
         !muster_workspace_is_empty (muster_page_get_workspace (self));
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

GArray *
muster_page_list_files (MusterPage *self)
{
  if (muster_page_get_model (self) != NULL)
    muster_model_get_problems (muster_page_get_model (self));
  return MUSTER_PAGE_GET_CLASS (self)->list_files (self);
}

MusterModel *
muster_page_find_model (MusterPage *self, const char *path)
{
  const MusterPageClass *klass = MUSTER_PAGE_GET_CLASS (self);

  if (klass->find_model != NULL)
    return klass->find_model (self, path);
  return g_strcmp0 (path, muster_page_get_path (self)) == 0 ? muster_page_get_model (self) : NULL;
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
muster_page_take_focus (MusterPage *self)
{
  if (MUSTER_PAGE_GET_CLASS (self)->take_focus != NULL)
    MUSTER_PAGE_GET_CLASS (self)->take_focus (self);
}
