/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-index.h"

/* The scanner finds the spans of a MusterIndex. It is private to the index. */

G_BEGIN_DECLS

/* Scans the text of @index, and fills in its nodes, attributes, quirks and fault. */
void muster_scan (MusterIndex *index);

G_END_DECLS
