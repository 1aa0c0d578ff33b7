/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"

G_BEGIN_DECLS

/* Both show how a table is read, and then add its rows to a path of the waypoint file's @page. */

void muster_import_route_file (MusterPage *page);
void muster_import_route_text (MusterPage *page, const char *text);

G_END_DECLS
