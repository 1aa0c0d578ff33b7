/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-opener.h"

G_BEGIN_DECLS

/* The recovery dialogs bring back the unsaved work that a kill or a logout left in the journal. */

/* Offers to recover that work, if there is any. */
void muster_offer_recovery (MusterOpener *opener);

G_END_DECLS
