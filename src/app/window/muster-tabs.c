/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tabs.h"

#include "muster-tree-page.h"
#include "muster-tree-save.h"

MusterPage *
muster_tabs_get_current (AdwTabView *tabs)
{
  AdwTabPage *tab = adw_tab_view_get_selected_page (tabs);

  return tab != NULL ? MUSTER_PAGE (adw_tab_page_get_child (tab)) : NULL;
}

MusterPage *
muster_tabs_get_nth (AdwTabView *tabs, int position)
{
  return position < adw_tab_view_get_n_pages (tabs)
           ? MUSTER_PAGE (adw_tab_page_get_child (adw_tab_view_get_nth_page (tabs, position)))
           : NULL;
}

gboolean
muster_tabs_show_document (AdwTabView *tabs, MusterDocument *document)
{
  MusterPage *found = NULL, *page;

  for (int i = 0; (page = muster_tabs_get_nth (tabs, i)) != NULL; i++) {
    g_autoptr (GPtrArray) documents = muster_page_list_documents (page);

    if (muster_page_get_document (page) == document ||
        (found == NULL && g_ptr_array_find (documents, document, NULL)))
      found = page;
  }
  if (found == NULL)
    return FALSE;
  muster_tabs_select (tabs, found);
  muster_page_show_document (found, document);
  return TRUE;
}

MusterTree *
muster_tree_of_page (MusterPage *page)
{
  return MUSTER_IS_TREE_PAGE (page) ? muster_tree_page_get_tree (MUSTER_TREE_PAGE (page)) : NULL;
}

GPtrArray *
muster_tabs_list_saved_with (AdwTabView *tabs, MusterPage *page)
{
  MusterTree *tree = muster_tree_of_page (page);
  g_autoptr (GPtrArray) open = tree != NULL ? muster_tabs_list_trees (tabs) : NULL;
  g_autoptr (GPtrArray) trees = tree != NULL ? muster_tree_list_saved_together (tree, open) : NULL;
  GPtrArray *pages = g_ptr_array_new ();
  MusterPage *other;

  for (int i = 0; (other = muster_tabs_get_nth (tabs, i)) != NULL; i++) {
    if (page == NULL || other == page ||
        (trees != NULL && g_ptr_array_find (trees, muster_tree_of_page (other), NULL)))
      g_ptr_array_insert (pages, other == page ? 0 : -1, other);
  }
  return pages;
}

void
muster_tabs_select (AdwTabView *tabs, MusterPage *page)
{
  adw_tab_view_set_selected_page (tabs, adw_tab_view_get_page (tabs, GTK_WIDGET (page)));
}

GPtrArray *
muster_tabs_list_trees (AdwTabView *tabs)
{
  g_autoptr (GPtrArray) pages = muster_tabs_list_saved_with (tabs, NULL);

  return muster_pages_list_trees (pages);
}

GPtrArray *
muster_pages_list_trees (const GPtrArray *pages)
{
  GPtrArray *trees = g_ptr_array_new ();

  for (guint i = 0; i < pages->len; i++) {
    MusterTree *tree = muster_tree_of_page (g_ptr_array_index (pages, i));

    if (tree != NULL && !g_ptr_array_find (trees, tree, NULL))
      g_ptr_array_add (trees, tree);
  }
  return trees;
}
