/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-context.h"
#include "muster-page.h"
#include "muster-ui.h"
#include "muster-window.h"

G_BEGIN_DECLS

typedef enum {
  THEN_NOTHING,
  THEN_CLOSE_TAB,
  THEN_CLOSE_WINDOW,
} AfterSaving;

/* A save that the user has asked for. It goes on after each question that it has to ask. */
typedef struct {
  gboolean is_pending;
  gboolean takes_all;
  MusterPage *page; /* weak: the tab to save, unless it takes all */
  AfterSaving then;
  gboolean may_delete_for_good, may_break_others;
} SaveRequest;

struct _MusterWindow {
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  AdwTabView *tabs;
  GtkStack *content;
  AdwBin *welcome;
  GMenu *recent_menu;
  GtkWidget *engine_button, *editing_buttons, *save_button;
  GtkWidget *progress_bar;
  GtkLabel *progress_label;
  GtkProgressBar *progress;

  gboolean was_active; /* it has had the focus before */
  AdwToast *toast;     /* weak */
  guint update_source;

  GQueue openings; /* of Opening: the first is under way */
  guint progress_source;
  GPtrArray *recoveries; /* of MusterRecovery, while they are on offer */

  GtkWidget *conflict_dialog; /* weak */
  AdwTabPage *closing_tab;    /* while the user is asked about it */
  SaveRequest save_request;
  SaveRequest
    after_naming; /* waits for Save As, whose chooser does not tell when it is cancelled */
  guint save_source;
  /* Of MusterDocument, unowned: those that were edited in the tab of a tree that only borrows them.
   */
  GHashTable *borrowed_edits;
};

MusterPage *muster_window_get_page (MusterWindow *self);
MusterPage *muster_window_get_nth_page (MusterWindow *self, int position);
/* Returns: (transfer none) (nullable). @page is nullable too. */
MusterTree *muster_window_get_tree_of (MusterPage *page);
void muster_window_add_page (MusterWindow *self, MusterPage *page);
/* Goes to the tab of @document, and shows it there. Fails if no tab has it. */
gboolean muster_window_show_document (MusterWindow *self, MusterDocument *document);
void muster_window_queue_update (MusterWindow *self);

/* muster-window-open.c */
void muster_window_install_open_actions (GtkWidgetClass *klass);
/* Takes @recovery (nullable), which is applied once the file is open. */
void muster_window_open_and_recover (MusterWindow *self, const char *path,
                                     MusterRecovery *recovery);
/* Copies @source (nullable, taken) to @destination, and opens @path (nullable) in it or else that.
 */
void muster_window_copy_and_open (MusterWindow *self, char *source, const char *destination,
                                  const char *path);
MusterPage *muster_window_add_new_page (MusterWindow *self);
void muster_window_cancel_openings (MusterWindow *self);

/* muster-window-save.c */
void muster_window_install_save_actions (GtkWidgetClass *klass);
/* Saves every change of @page, or of all tabs if that is NULL. */
void muster_window_save (MusterWindow *self, MusterPage *page, AfterSaving then);
/* Asks for a name for the current file, and then resumes saving. */
void muster_window_save_as (MusterWindow *self);
/* One of these follows the answer to a question that a save may have asked. */
void muster_window_resume_saving (MusterWindow *self);
void muster_window_cancel_saving (MusterWindow *self);
/* Returns: (transfer container): the tabs that a save of @page (nullable) takes in. */
GPtrArray *muster_window_list_saved_pages (MusterWindow *self, MusterPage *page);

/* muster-window-close.c */
gboolean muster_window_confirm_closing (MusterWindow *self);
gboolean muster_window_confirm_closing_tab (MusterWindow *self, AdwTabPage *tab);

/* muster-window-sharing.c */
void muster_window_install_sharing_actions (GtkWidgetClass *klass);
/* Call it after each change of @document. */
void muster_window_note_editor (MusterWindow *self, MusterDocument *document);
/* The notice's text is NULL unless the current file belongs to another tree. */
MusterNotice muster_window_find_sharing_notice (MusterWindow *self);
/* Returns whether saving @trees would change another tree, so that the user is being asked. */
gboolean muster_window_ask_about_foreign_changes (MusterWindow *self, const GPtrArray *trees);

/* muster-window-notices.c */
void muster_window_install_notice_actions (GtkWidgetClass *klass);
void muster_window_update_notice (MusterWindow *self);
void muster_window_ask_about_conflict (MusterWindow *self, MusterDocument *document);
/* For a document with unsaved edits whose file is gone. */
void muster_window_ask_about_gone (MusterWindow *self, MusterDocument *document);

/* muster-window-recovery.c */
/* Offers back the unsaved work that an earlier run left in the journal, if there is any. */
void muster_window_offer_recovery (MusterWindow *self);
/* Shows the lines, if any, that settling unfinished saves has given. */
void muster_window_tell_of_earlier_saves (MusterWindow *self, const char *notes);
/* Takes @recovery. */
void muster_window_apply_recovery (MusterWindow *self, MusterRecovery *recovery, gboolean opened);

G_END_DECLS
