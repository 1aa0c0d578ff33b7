/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"
#include "muster-unit.h"

G_BEGIN_DECLS

/* A MusterSourceWatch finds out whether the sources of a unit's imported models have changed or
 * moved, and then has its page offer to import them again. It looks when the unit or its art record
 * changes, and when the window becomes active. It gives the page the actions "art.import-again",
 * "art.locate" and "art.ignore". */
#define MUSTER_TYPE_SOURCE_WATCH (muster_source_watch_get_type ())
G_DECLARE_FINAL_TYPE (MusterSourceWatch, muster_source_watch, MUSTER, SOURCE_WATCH, GObject)

/* @page must own the result. */
MusterSourceWatch *muster_source_watch_new (MusterPage *page);
/* Call this whenever the tree has changed. @unit is nullable. */
void muster_source_watch_follow (MusterSourceWatch *self, MusterUnit *unit);
/* Returns the offer, whose text is NULL if no source has changed or moved. */
MusterNotice muster_source_watch_get_notice (MusterSourceWatch *self);

G_END_DECLS
