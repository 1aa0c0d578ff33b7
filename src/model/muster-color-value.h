/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-color.h"
#include "muster-model.h"

G_BEGIN_DECLS

/* A color field as a whole, whether the file spells it in channels or in hexadecimal digits. */

typedef struct {
  MusterColor color;
  double alpha; /* 1 in a field that has none */
} MusterColorValue;

/* What is absent or no number counts as 1. */
MusterColorValue muster_color_value_read (const MusterNode *node);
/* Sets the color at @key in all of @nodes, as one undo step. A channel that shows the same stays as
 * it is written. */
void muster_model_set_color (MusterModel *self, const GPtrArray *nodes, const char *key,
                             MusterColorValue value);

G_END_DECLS
