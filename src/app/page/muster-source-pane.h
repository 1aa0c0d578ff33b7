/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-model.h"

G_BEGIN_DECLS

/* MusterSourcePane is an editor for a document's text. The cursor and the document's selection
 * follow each other. The pane is filled only while it is shown. For a very large text it shows only
 * the selected element, but Ctrl+F still searches the whole text.
 * Property: "model". */
#define MUSTER_TYPE_SOURCE_PANE (muster_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (MusterSourcePane, muster_source_pane, MUSTER, SOURCE_PANE, AdwBin)

void muster_source_pane_set_model (MusterSourcePane *self, MusterModel *model);
void muster_source_pane_go_to (MusterSourcePane *self, guint32 offset);

G_END_DECLS
