/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-element-list.h"

G_BEGIN_DECLS

/* MusterSelection is a GtkSelectionModel of elements. It stores no selection itself, but reads and
 * sets the document's. */
#define MUSTER_TYPE_SELECTION (muster_selection_get_type ())
G_DECLARE_FINAL_TYPE (MusterSelection, muster_selection, MUSTER, SELECTION, GObject)

/* Takes ownership of @list. */
GtkSelectionModel *muster_selection_new (MusterElementList *list, gboolean multiple);

G_END_DECLS
