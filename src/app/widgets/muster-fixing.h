/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-problem.h"

G_BEGIN_DECLS

/* These functions apply fixes from the window. The slow part of a fix, such as a conversion, runs
 * in the background first. Nothing is applied if the user cancels, or if @near leaves its window.
 */

void muster_fixing_apply (GtkWidget *near, MusterProblem *problem, MusterDocument *document);

typedef void (*MusterFixAllFunc) (GtkWidget *near, const char *code);
/* Prepares the safe fixes of the problems with @code in @files, which holds MusterListedFile, and
 * then calls @fix_all. */
void muster_fixing_prepare_all (GtkWidget *near, const GArray *files, const char *code,
                                MusterFixAllFunc fix_all);

G_END_DECLS
