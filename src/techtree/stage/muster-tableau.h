/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-play-art.h"

G_BEGIN_DECLS

/* A MusterTableau works out the MusterStageState of a play at any instant. */
typedef struct _MusterTableau MusterTableau;

/* @play and @art must outlast the result. */
MusterTableau *muster_tableau_new (const MusterPlay *play, const MusterPlayArt *art,
                                   const MusterEffects *effects);
void muster_tableau_free (MusterTableau *self);
/* @frame may have a fraction. */
MusterStageState muster_tableau_get_state (MusterTableau *self, double frame);

G_END_DECLS
