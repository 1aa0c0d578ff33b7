/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"

G_BEGIN_DECLS

/* The dialog that imports a route from a table, given as a file or as @text. It previews the
 * table's columns, and then adds the rows as waypoints to a path of the file in @page. */

void muster_import_route_file (MusterPage *page);
void muster_import_route_text (MusterPage *page, const char *text);

G_END_DECLS
