/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-stage-state.h"
#include "muster-viewport.h"

G_BEGIN_DECLS

/* A portrait is a square picture of one actor alone, from which its icon is made. */

/* Paints @actor in its pose and the color @team, from the angles of @viewport, and so that it fills
 * the picture. Returns: (transfer full) (nullable): an RGBA image. */
GdkPixbuf *muster_portrait_paint (MusterViewport *viewport, const MusterActor *actor, GdkRGBA team,
                                  GError **error);

G_END_DECLS
