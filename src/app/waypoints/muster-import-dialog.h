/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"

G_BEGIN_DECLS

/* The dialog that imports a route from a table, a GPX file or an SVG drawing, given as a file or as
 * @text. It previews how that is read, and then adds it as waypoints to the file in @page. */

void muster_import_route_file (MusterPage *page);
void muster_import_route_text (MusterPage *page, const char *text);

G_END_DECLS
