/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-context.h"
#include "muster-page.h"
#include "muster-ui.h"
#include "muster-window.h"

G_BEGIN_DECLS

/* The state and functions that the source files of MusterWindow share. */

typedef enum {
  THEN_NOTHING,
  THEN_CLOSE_TAB,
  THEN_CLOSE_WINDOW,
} AfterSaving;

/* A save that the user has asked for. It pauses for each question to the user, and resumes after
 * the answer. */
typedef struct {
  gboolean is_pending;
  gboolean takes_all;
  MusterPage *page; /* weak: the tab to save, unless @takes_all is set */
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

  gboolean was_active; /* the window has had the focus before */
  AdwToast *toast;     /* weak */
  guint update_source;

  GQueue openings; /* of Opening: the first is under way */
  guint progress_source;
  GPtrArray *recoveries; /* of MusterRecovery, while the user is asked about them */

  GtkWidget *conflict_dialog; /* weak */
  AdwTabPage *closing_tab;    /* while the user is asked about it */
  SaveRequest save_request;
  SaveRequest after_naming; /* parked during Save As, whose chooser does not report a cancel */
  guint save_source;
  /* The set of documents (unowned) that were edited in the tab of a tree that only borrows them. */
  GHashTable *borrowed_edits;
};

MusterPage *muster_window_get_page (MusterWindow *self);
MusterPage *muster_window_get_nth_page (MusterWindow *self, int position);
/* Returns: (transfer none) (nullable). @page is nullable too. */
MusterTree *muster_window_get_tree_of (MusterPage *page);
void muster_window_add_page (MusterWindow *self, MusterPage *page);
/* Switches to the tab that has @document, and shows it there. Returns FALSE if no tab has it. */
gboolean muster_window_show_document (MusterWindow *self, MusterDocument *document);
void muster_window_queue_update (MusterWindow *self);

/* muster-window-open.c */
void muster_window_install_open_actions (GtkWidgetClass *klass);
/* Opens @path, and then applies @recovery (nullable), of which it takes ownership. */
void muster_window_open_and_recover (MusterWindow *self, const char *path,
                                     MusterRecovery *recovery);
/* Copies @source (nullable) to @destination, and then opens @path (nullable), or @destination if
 * @path is NULL. A NULL @source skips the copy. Takes ownership of @source. */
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
/* Call one of these two when the user has answered a question that may have paused a save. */
void muster_window_resume_saving (MusterWindow *self);
void muster_window_cancel_saving (MusterWindow *self);
/* Returns: (transfer container): the tabs that are saved together with @page (nullable), itself
 * included; all tabs if @page is NULL. */
GPtrArray *muster_window_list_saved_pages (MusterWindow *self, MusterPage *page);

/* muster-window-close.c */
gboolean muster_window_confirm_closing (MusterWindow *self);
gboolean muster_window_confirm_closing_tab (MusterWindow *self, AdwTabPage *tab);

/* muster-window-sharing.c */
void muster_window_install_sharing_actions (GtkWidgetClass *klass);
/* Records whether @document was edited in a tree that only borrows it. Call it after each change of
 * @document. */
void muster_window_note_editor (MusterWindow *self, MusterDocument *document);
/* Returns the notice that the current file belongs to another tree. Its text is NULL if there is
 * nothing to show. */
MusterNotice muster_window_find_sharing_notice (MusterWindow *self);
/* Asks the user what to do if saving @trees would change another tree. Returns whether it asked. */
gboolean muster_window_ask_about_foreign_changes (MusterWindow *self, const GPtrArray *trees);

/* muster-window-notices.c */
void muster_window_install_notice_actions (GtkWidgetClass *klass);
void muster_window_update_notice (MusterWindow *self);
void muster_window_ask_about_conflict (MusterWindow *self, MusterDocument *document);
/* Asks what to do with a document that has unsaved edits and whose file is gone. */
void muster_window_ask_about_gone (MusterWindow *self, MusterDocument *document);

/* muster-window-recovery.c */
/* Offers to recover the unsaved work that an earlier run left in the journal, if there is any. */
void muster_window_offer_recovery (MusterWindow *self);
/* Shows @notes, the lines that were reported while cleaning up after interrupted saves. Does
 * nothing if @notes is empty. */
void muster_window_tell_of_earlier_saves (MusterWindow *self, const char *notes);
/* Restores the work in @recovery, and takes ownership of it. @opened says whether its file or tree
 * was opened in the current tab. */
void muster_window_apply_recovery (MusterWindow *self, MusterRecovery *recovery, gboolean opened);

G_END_DECLS
