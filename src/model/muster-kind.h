/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tells which kind of file a text is. */

#pragma once

#include "muster-document.h"

G_BEGIN_DECLS

typedef enum {
  MUSTER_KIND_UNKNOWN,
  MUSTER_KIND_UNIT,
  MUSTER_KIND_WAYPOINTS,
} MusterKind;

/* Detects a document's format from its content. For MUSTER_KIND_UNKNOWN, @error says why. */
MusterKind muster_kind_detect (MusterDocument *document, GError **error);

/* Guesses from the name of the root element, which by convention ends in "particle-system". */
gboolean muster_kind_is_particle_system (MusterDocument *document);

G_END_DECLS
