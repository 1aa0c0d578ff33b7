/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-particle-system.h"

G_BEGIN_DECLS

/* What the two files of MusterParticleSystem share. */

/* @number counts the births of this frame, from 0. */
MusterParticle muster_particle_system_make_particle (MusterParticleSystem *self, guint number);

G_END_DECLS
