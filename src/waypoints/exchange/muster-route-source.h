/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-route-rows.h"

G_BEGIN_DECLS

/* A MusterRouteSource is the text of a table, a GPX file or an SVG drawing, which can be read as a
 * route in several ways. Its kind is told from its content. */
typedef struct _MusterRouteSource MusterRouteSource;

/* @text is UTF-8. Both return (transfer full). */
MusterRouteSource *muster_route_source_new (const char *text, GError **error);
MusterRouteSource *muster_route_source_load (const char *path, GError **error);
void muster_route_source_free (MusterRouteSource *self);

/* Returns: (transfer none) (nullable): its layout, if it is a table. */
const MusterRouteTable *muster_route_source_get_table (const MusterRouteSource *self);
/* Checks whether its format says what its unit is. */
gboolean muster_route_source_has_unit (const MusterRouteSource *self);
/* Returns: (transfer full) */
MusterRoute *muster_route_source_read (const MusterRouteSource *self,
                                       const MusterRouteOptions *options, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterRouteSource, muster_route_source_free)

G_END_DECLS
