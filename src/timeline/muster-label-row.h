/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A MusterLabelRow records which pixels along a lane are taken, so that no label is drawn over a
 * marker or another label. */
typedef struct {
  guint8 *taken;
  int width;
} MusterLabelRow;

MusterLabelRow muster_label_row_new (int width);
void muster_label_row_clear (MusterLabelRow *self);
void muster_label_row_take (MusterLabelRow *self, double left, double right);
/* Counts the consecutive free pixels from @x towards @limit, which may lie on either side. */
int muster_label_row_measure (const MusterLabelRow *self, double x, double limit);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterLabelRow, muster_label_row_clear)

G_END_DECLS
