/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"

G_BEGIN_DECLS

/* MusterProblemList lists the problems of a page by faction and file, to filter and to fix.
 * Signal "counted" (guint errors_and_warnings).
 * Property: "page", which is set once, to the page that contains the list. */
#define MUSTER_TYPE_PROBLEM_LIST (muster_problem_list_get_type ())
G_DECLARE_FINAL_TYPE (MusterProblemList, muster_problem_list, MUSTER, PROBLEM_LIST, AdwBin)

G_END_DECLS
