/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-exportable.h"
#include "muster-ui.h"

G_BEGIN_DECLS

/* These dialogs ask what to export, and where to. */

/* Exports @view, which must be in a page, after asking for the size and then for the file. @name is
 * the suggested name of the file, and its suffix gives the format: png, svg or webm. */
void muster_export_view (MusterExportable *view, const char *name);
/* Asks for a file to export to. Suggests @name, in the folder of the file of @near's page.
 * @handler gets @owner, or @near if that is NULL. */
void muster_choose_export_file (GtkWidget *near, const char *name, MusterChosenFunc handler,
                                gpointer owner);

G_END_DECLS
