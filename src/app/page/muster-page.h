/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-problem-view.h"
#include "muster-workspace.h"

G_BEGIN_DECLS

/* What a tab holds: a tech tree or a waypoint file.
 *
 * Signal "changed": its title, its current model or the state of its documents may be different. */
#define MUSTER_TYPE_PAGE (muster_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (MusterPage, muster_page, MUSTER, PAGE, AdwBin)

/* A message for the page's notice bar, with up to two buttons. */
typedef struct {
  char *text; /* owned */
  const char *labels[2], *actions[2];
} MusterNotice;

struct _MusterPageClass {
  AdwBinClass parent_class;

  /* Returns: (transfer none) (nullable): NULL while a tree shows no single file. */
  MusterModel *(*get_model) (MusterPage *self);
  /* Returns: (transfer none) */
  MusterHistory *(*get_history) (MusterPage *self);
  /* Optional. Returns: (transfer none) */
  MusterWorkspace *(*get_workspace) (MusterPage *self);
  /* Returns: (transfer container): the documents that Save writes if they are modified. */
  GPtrArray *(*list_documents) (MusterPage *self);
  /* Returns: (transfer none) (nullable): the file or the folder that it shows, if that has a name.
   */
  const char *(*get_path) (MusterPage *self);
  /* Fails with G_IO_ERROR_EXISTS if a second file that goes with @path is there, unless it is told
   * to replace that. */
  gboolean (*save_as) (MusterPage *self, const char *path, gboolean replace_companion,
                       GError **error);
  /* Optional. Shows @document, which is one of its own. */
  void (*show_document) (MusterPage *self, MusterDocument *document);
  /* Optional. Shows @document after an undo or a redo in it, unless the change is in view. */
  void (*show_change) (MusterPage *self, MusterDocument *document);
  /* Optional. Makes the file that @problem is in its model. */
  gboolean (*show_file_of) (MusterPage *self, MusterProblem *problem, GError **error);
  /* Selects the item around @problem. Fails if its form has no row for it. */
  gboolean (*show_problem) (MusterPage *self, MusterProblem *problem);
  /* Leaves the text NULL if there is nothing to say. */
  MusterNotice (*get_notice) (MusterPage *self);
  /* Returns: (transfer full): of MusterListedFile: those whose problems it lists. */
  GArray *(*list_files) (MusterPage *self);
  /* Optional. Returns: (transfer none) (nullable): the model of the file at @path, which is opened
   * if need be. */
  MusterModel *(*find_model) (MusterPage *self, const char *path);
  /* Optional. Gives the keyboard to its main view. */
  void (*take_focus) (MusterPage *self);
};

/* These call the class, and hand over what it does. */
MusterModel *muster_page_get_model (MusterPage *self);
/* Returns: (transfer none) (nullable): that of the model. */
MusterDocument *muster_page_get_document (MusterPage *self);
MusterHistory *muster_page_get_history (MusterPage *self);
/* Returns: (transfer none) (nullable) */
MusterWorkspace *muster_page_get_workspace (MusterPage *self);
GPtrArray *muster_page_list_documents (MusterPage *self);
const char *muster_page_get_path (MusterPage *self);
char *muster_page_dup_title (MusterPage *self);
gboolean muster_page_is_modified (MusterPage *self);
gboolean muster_page_save_as (MusterPage *self, const char *path, gboolean replace_companion,
                              GError **error);
void muster_page_take_focus (MusterPage *self);
void muster_page_show_document (MusterPage *self, MusterDocument *document);
void muster_page_show_change (MusterPage *self, MusterDocument *document);
gboolean muster_page_show_file_of (MusterPage *self, MusterProblem *problem, GError **error);
gboolean muster_page_show_problem (MusterPage *self, MusterProblem *problem);
MusterNotice muster_page_get_notice (MusterPage *self);
/* The current file has been checked by then. */
GArray *muster_page_list_files (MusterPage *self);
/* @path is NULL for a document that has no file yet. */
MusterModel *muster_page_find_model (MusterPage *self, const char *path);

/* For subclasses. */
void muster_page_changed (MusterPage *self);
/* The page that @widget is in, or NULL.
 * Returns: (transfer none) */
MusterPage *muster_page_of (gpointer widget);

G_END_DECLS
