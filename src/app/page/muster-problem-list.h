/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"

G_BEGIN_DECLS

/* The problems of a page's file, or of its whole tree.
 *
 * Signal "counted" (guint errors_and_warnings). */
#define MUSTER_TYPE_PROBLEM_LIST (muster_problem_list_get_type ())
G_DECLARE_FINAL_TYPE (MusterProblemList, muster_problem_list, MUSTER, PROBLEM_LIST, AdwBin)

/* @page must be one that the list is in. */
void muster_problem_list_attach (MusterProblemList *self, MusterPage *page);

G_END_DECLS
