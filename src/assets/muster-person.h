/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-solid.h"

G_BEGIN_DECLS

/* The person is a plain figure of boxes, which stands for an agent that has no body of its own. */

/* In metres. */
#define MUSTER_PERSON_HEIGHT 1.8

/* Makes a person who stands on the origin and faces +Z. The vest and the cap have no colour, so
 * they take the one that the solid is drawn in. */
MusterSolid *muster_solid_new_person (void);

G_END_DECLS
