/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-graph-canvas.h"

G_BEGIN_DECLS

/* The graph's export asks for a file, and writes a canvas's whole diagram to it. */

/* @suffix is "png" or "svg". */
void muster_graph_export_ask (MusterGraphCanvas *canvas, const char *suffix);

G_END_DECLS
