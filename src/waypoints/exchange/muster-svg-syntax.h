/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* These functions read the small languages within SVG's attributes. Each fails, and names the text
 * at fault, unless it can read all of it. They do without cairo, which rounds paths to 1/256. */

typedef struct {
  double x, y;
} MusterSvgPoint;

/* The numbers of SVG's matrix(), in its order. */
typedef struct {
  double a, b, c, d, e, f;
} MusterSvgMatrix;

#define MUSTER_SVG_IDENTITY ((MusterSvgMatrix){ .a = 1, .d = 1 })

MusterSvgPoint muster_svg_matrix_apply (const MusterSvgMatrix *self, MusterSvgPoint point);
/* Makes @self apply the transforms in @list before its own. */
gboolean muster_svg_matrix_prepend (MusterSvgMatrix *self, const char *list, GError **error);

/* Traces the path @data, with its curves as short lines.
 * Returns: (transfer full): a GArray of MusterSvgPoint for each subpath. */
GPtrArray *muster_svg_trace_path (const char *data, GError **error);

G_END_DECLS
