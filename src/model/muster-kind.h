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

/* Which format a document is in, by its content. If it is in neither, @error says what it is. */
MusterKind muster_kind_detect (MusterDocument *document, GError **error);

/* By the name of its root, which is only a custom. */
gboolean muster_kind_is_particle_system (MusterDocument *document);

G_END_DECLS
