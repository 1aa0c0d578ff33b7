/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* These functions find and show the pages of the window's AdwTabView. The pages and trees that they
 * return are borrowed, and NULL if there is none. */

MusterPage *muster_tabs_get_current (AdwTabView *tabs);
MusterPage *muster_tabs_get_nth (AdwTabView *tabs, int position);
void muster_tabs_select (AdwTabView *tabs, MusterPage *page);
/* Switches to the tab that has @document, and shows it there. Returns FALSE if no tab has it. */
gboolean muster_tabs_show_document (AdwTabView *tabs, MusterDocument *document);
/* Returns: (transfer container): the tabs that are saved together with @page, itself included; all
 * tabs if @page is NULL. */
GPtrArray *muster_tabs_list_saved_with (AdwTabView *tabs, MusterPage *page);
/* Returns: (transfer container): the trees of all tabs, each once. */
GPtrArray *muster_tabs_list_trees (AdwTabView *tabs);

/* @page is nullable. */
MusterTree *muster_tree_of_page (MusterPage *page);
/* Returns: (transfer container): the trees of @pages, each once. */
GPtrArray *muster_pages_list_trees (const GPtrArray *pages);

G_END_DECLS
