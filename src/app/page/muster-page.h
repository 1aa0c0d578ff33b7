/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-problem-view.h"
#include "muster-workspace.h"

G_BEGIN_DECLS

/* MusterPage is the base class for the content of a tab: a tech tree or a waypoint file.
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
  /* Returns: (transfer none) (nullable): the page's file or folder, or NULL if it is untitled. */
  const char *(*get_path) (MusterPage *self);
  /* Saves the page as @path. Fails with G_IO_ERROR_EXISTS if a companion file of @path, such as its
   * sidecar, exists already and @replace_companion is FALSE. */
  gboolean (*save_as) (MusterPage *self, const char *path, gboolean replace_companion,
                       GError **error);
  /* Optional. Shows @document, which must belong to the page. */
  void (*show_document) (MusterPage *self, MusterDocument *document);
  /* Optional. Shows @document after an undo or a redo in it, unless the change is in view. It is
   * NULL if the step changed no text. */
  void (*show_change) (MusterPage *self, MusterDocument *document);
  /* Optional. Switches the page to the file that contains @problem. */
  gboolean (*show_file_of) (MusterPage *self, MusterProblem *problem, GError **error);
  /* Selects the item around @problem. Fails if the page's form has no row for the problem. */
  gboolean (*show_problem) (MusterPage *self, MusterProblem *problem);
  /* Returns the notice to show. Its text is NULL if there is none. */
  MusterNotice (*get_notice) (MusterPage *self);
  /* Returns: (transfer full): a MusterListedFile for each file whose problems the page lists. */
  GArray *(*list_files) (MusterPage *self);
  /* Optional. Returns: (transfer none) (nullable): the model of the file at @path, which is opened
   * if need be. */
  MusterModel *(*find_model) (MusterPage *self, const char *path);
  /* Optional. Moves the keyboard focus to the page's main view. */
  void (*take_focus) (MusterPage *self);
};

/* Most of these call the virtual function of the same name, and have its ownership rules. */
MusterModel *muster_page_get_model (MusterPage *self);
/* Returns: (transfer none) (nullable): the document of the page's current model. */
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
/* Checks the current file for problems, and then calls the list_files virtual function. */
GArray *muster_page_list_files (MusterPage *self);
/* @path is NULL for a document that has no file yet. */
MusterModel *muster_page_find_model (MusterPage *self, const char *path);

/* Emits "changed". */
void muster_page_changed (MusterPage *self);
/* Returns: (transfer none): the page that contains @widget, or NULL. */
MusterPage *muster_page_of (gpointer widget);

G_END_DECLS
