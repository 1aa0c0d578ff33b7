/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-color.h"
#include "muster-model.h"

G_BEGIN_DECLS

/* A MusterColorValue is a color field's value, whether written as channels or in hexadecimal. */

typedef struct {
  MusterColor color;
  double alpha; /* 1 in a field that has none */
} MusterColorValue;

/* Reads the color in @node. A channel that is absent or not a number counts as 1. */
MusterColorValue muster_color_value_read (const MusterNode *node);
/* Sets the color at @key in all of @nodes, as one undo step. A channel's attribute is left as it is
 * written if its 8-bit value does not change. */
void muster_model_set_color (MusterModel *self, const GPtrArray *nodes, const char *key,
                             MusterColorValue value);

G_END_DECLS
