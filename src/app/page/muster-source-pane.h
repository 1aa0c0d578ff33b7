/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-model.h"

G_BEGIN_DECLS

/* An editable mirror of a document's text, in step with its selection both ways. It is filled only
 * while it is shown, and of a very large text it shows the selected element alone. Ctrl+F searches
 * all of it.
 *
 * Property: "model". */
#define MUSTER_TYPE_SOURCE_PANE (muster_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (MusterSourcePane, muster_source_pane, MUSTER, SOURCE_PANE, AdwBin)

void muster_source_pane_set_model (MusterSourcePane *self, MusterModel *model);
void muster_source_pane_go_to (MusterSourcePane *self, guint32 offset);

G_END_DECLS
