/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-particle-system.h"

G_BEGIN_DECLS

/* This header declares what muster-particle-system.c and muster-particle-birth.c share. */

/* Returns a new particle. @number is its position among this frame's births, from 0. */
MusterParticle muster_particle_system_make_particle (MusterParticleSystem *self, guint number);

G_END_DECLS
