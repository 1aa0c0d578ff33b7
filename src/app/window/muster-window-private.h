/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-context.h"
#include "muster-page.h"
#include "muster-ui.h"
#include "muster-window.h"

G_BEGIN_DECLS

/* What the user was about when a document needed a name. */
typedef enum {
  THEN_NOTHING,
  THEN_SAVE_THE_REST,
  THEN_CLOSE_TAB,
  THEN_CLOSE_WINDOW,
} AfterSaving;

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
  AfterSaving after_saving;
};

MusterPage *muster_window_get_page (MusterWindow *self);
MusterPage *muster_window_get_nth_page (MusterWindow *self, int position);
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
gboolean muster_window_confirm_closing (MusterWindow *self);
gboolean muster_window_confirm_closing_tab (MusterWindow *self, AdwTabPage *tab);

/* muster-window-notices.c */
void muster_window_install_notice_actions (GtkWidgetClass *klass);
void muster_window_update_notice (MusterWindow *self);
void muster_window_ask_about_conflict (MusterWindow *self, MusterDocument *document);
/* For a document with unsaved edits whose file is gone. */
void muster_window_ask_about_gone (MusterWindow *self, MusterDocument *document);

/* muster-window-recovery.c */
/* Offers back the unsaved work that an earlier run left in the journal, if there is any. */
void muster_window_offer_recovery (MusterWindow *self);
/* Takes @recovery. */
void muster_window_apply_recovery (MusterWindow *self, MusterRecovery *recovery, gboolean opened);

G_END_DECLS
