/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* MusterSearchBar has the entry and the buttons of a search. It is hidden until it is started.
 * Signal "find" (const char *text, MusterSearchStep step): returns whether there is a match.
 * Signal "stopped". */
#define MUSTER_TYPE_SEARCH_BAR (muster_search_bar_get_type ())
G_DECLARE_FINAL_TYPE (MusterSearchBar, muster_search_bar, MUSTER, SEARCH_BAR, GtkBox)

typedef enum {
  MUSTER_SEARCH_HERE, /* the text has changed; keep the current match if it still fits */
  MUSTER_SEARCH_NEXT,
  MUSTER_SEARCH_PREVIOUS,
} MusterSearchStep;

void muster_search_bar_start (MusterSearchBar *self);

G_END_DECLS
