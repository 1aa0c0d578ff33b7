/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"

G_BEGIN_DECLS

/* MusterOpener opens files and folders in tabs: one after the other, in a thread. It tells the user
 * of a failure, and is itself the progress bar that appears if the work takes long.
 *
 * Property: "tabs", the AdwTabView, write-only.
 * Signal "page-added" (MusterPage *).
 * Signal "progressed": the bar has appeared, or a request has ended. */
#define MUSTER_TYPE_OPENER (muster_opener_get_type ())
G_DECLARE_FINAL_TYPE (MusterOpener, muster_opener, MUSTER, OPENER, GtkBox)

typedef struct {
  const char *path;
  const char *copy_from; /* nullable: what is first copied to @path */
  const char *open_path; /* nullable: what to open after that, if not @path itself */
  gboolean reuses_tab;   /* show it in a tab that has its tree, instead of a new tab */
  /* Optional. This function gets the outcome in place of the user, and takes ownership of @data. If
   * the request is dropped, @free_data is called instead. */
  void (*on_done) (MusterOpener *opener, gpointer data, gboolean opened);
  gpointer data;
  GDestroyNotify free_data;
} MusterOpenRequest;

void muster_opener_enqueue (MusterOpener *self, MusterOpenRequest request);
void muster_opener_open (MusterOpener *self, const char *path);
void muster_opener_cancel (MusterOpener *self);
gboolean muster_opener_is_busy (MusterOpener *self);

/* Returns: (transfer none) */
AdwTabView *muster_opener_get_tabs (MusterOpener *self);
void muster_opener_add_page (MusterOpener *self, MusterPage *page);
/* Adds a tab with an untitled waypoint file. Returns: (transfer none) */
MusterPage *muster_opener_add_new_page (MusterOpener *self);
/* Shows @notes, the lines that were reported while cleaning up after interrupted saves. Does
 * nothing if @notes is empty. */
void muster_opener_tell_of_earlier_saves (MusterOpener *self, const char *notes);

G_END_DECLS
