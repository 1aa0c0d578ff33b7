/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-stage-model.h"

G_BEGIN_DECLS

/* MusterEffectCard heads a particle file's form. It shows the particles' colour over their life,
 * and any warning about how the engine treats the file. */
#define MUSTER_TYPE_EFFECT_CARD (muster_effect_card_get_type ())
G_DECLARE_FINAL_TYPE (MusterEffectCard, muster_effect_card, MUSTER, EFFECT_CARD, GtkBox)

/* Shows the card for @file, or hides it if @file is NULL. @model is the stage model playing
 * @file. */
void muster_effect_card_show (MusterEffectCard *self, MusterTreeFile *file,
                              MusterStageModel *model);

G_END_DECLS
