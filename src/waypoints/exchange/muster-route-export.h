/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-path-geometry.h"

G_BEGIN_DECLS

/* These functions write waypoints as rows of CSV, in the form that an import reads. */

/* Returns: (transfer full) */
char *muster_route_to_csv (const MusterPathGeometry *geometry, guint path);
/* Appends three cells, each after a comma. */
void muster_route_append_position (GString *csv, MusterPoint position);

G_END_DECLS
