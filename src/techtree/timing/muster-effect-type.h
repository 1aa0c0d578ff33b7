/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-enhancement.h"

G_BEGIN_DECLS

/* A MusterEffectType is one of GAE's effects or emanations, as plain values. */

typedef enum {
  MUSTER_STACKING_STACK,
  MUSTER_STACKING_EXTEND,
  MUSTER_STACKING_OVERWRITE,
  MUSTER_STACKING_REJECT,
} MusterStacking;

typedef struct {
  char *name;
  guint32 offset; /* of its element */
  MusterEnhancement enhancement;
  MusterStacking stacking;
  int duration;  /* in seconds */
  double chance; /* in percent */
  int radius;    /* of an emanation */
  gboolean reaches_allies, reaches_foes;
  gboolean is_permanent, ticks_at_once, weakens_with_distance;
  char *damage_type, *wanted_tag; /* both nullable */
  GPtrArray *recourse;            /* the effects that go to the source */
} MusterEffectType;

/* Reads the children of @list (nullable), such as a skill's <effects>. MegaGlest has none.
 * Returns: (transfer full): of MusterEffectType. */
GPtrArray *muster_effect_types_read (const MusterNode *list, MusterEngine engine);

G_END_DECLS
