/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"

G_BEGIN_DECLS

/* Asks for the pattern by which to rename all that is selected in the waypoint file of @page. */
void muster_show_pattern_dialog (MusterPage *page);

G_END_DECLS
