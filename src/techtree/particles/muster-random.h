/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* MusterRandom reproduces the engines' sequence of random numbers. Each particle system has its
 * own, seeded with 0. */
typedef struct {
  guint32 last;
} MusterRandom;

#define MUSTER_RANDOM_MODULUS 714025

static inline guint32
muster_random_next (MusterRandom *self)
{
  self->last = (1366 * self->last + 150889) % MUSTER_RANDOM_MODULUS;
  return self->last;
}

/* Both functions return a number from @least to @most, inclusive. */
static inline int
muster_random_int (MusterRandom *self, int least, int most)
{
  return (int) (least +
                ((gint64) most - least + 1) * muster_random_next (self) / MUSTER_RANDOM_MODULUS);
}

static inline double
muster_random_real (MusterRandom *self, double least, double most)
{
  return least + (most - least) * muster_random_next (self) / (MUSTER_RANDOM_MODULUS - 1);
}

G_END_DECLS
