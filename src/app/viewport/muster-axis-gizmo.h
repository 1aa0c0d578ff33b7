/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-viewport.h"

G_BEGIN_DECLS

/* MusterAxisGizmo shows which way the axes run in a viewport. A click on an axis looks along it,
 * and a second click from the other side.
 * Property: "viewport", which is set once. */
#define MUSTER_TYPE_AXIS_GIZMO (muster_axis_gizmo_get_type ())
G_DECLARE_FINAL_TYPE (MusterAxisGizmo, muster_axis_gizmo, MUSTER, AXIS_GIZMO, GtkWidget)

G_END_DECLS
