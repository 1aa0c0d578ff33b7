/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-undoable.h"

G_DEFINE_INTERFACE (MusterUndoable, muster_undoable, G_TYPE_OBJECT)

static void
muster_undoable_default_init (MusterUndoableInterface *iface)
{
}
