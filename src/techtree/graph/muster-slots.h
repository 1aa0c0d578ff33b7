/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* MusterSlots stacks slots in columns, so that the links between neighbouring columns are level
 * and seldom cross. It knows nothing of what the slots stand for. */
typedef struct _MusterSlots MusterSlots;

MusterSlots *muster_slots_new (void);
void muster_slots_free (MusterSlots *self);

/* Returns the number of the new slot. They count from 0. */
guint muster_slots_add (MusterSlots *self, guint column, double height);
/* Links two slots of neighbouring columns. A greater @weight keeps the link more level. */
void muster_slots_link (MusterSlots *self, guint a, guint b, double weight);
/* Orders and places all slots, with the highest edge at 0. Returns the total height. */
double muster_slots_arrange (MusterSlots *self);
double muster_slots_get_middle (const MusterSlots *self, guint slot);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterSlots, muster_slots_free)

G_END_DECLS
