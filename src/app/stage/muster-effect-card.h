/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-stage-model.h"

G_BEGIN_DECLS

/* The head of a particle file's form: its colour over life, and what the engine will make of it. */
#define MUSTER_TYPE_EFFECT_CARD (muster_effect_card_get_type ())
G_DECLARE_FINAL_TYPE (MusterEffectCard, muster_effect_card, MUSTER, EFFECT_CARD, GtkBox)

/* @model plays @file. With a NULL @file, it hides. */
void muster_effect_card_show (MusterEffectCard *self, MusterTreeFile *file,
                              MusterStageModel *model);

G_END_DECLS
