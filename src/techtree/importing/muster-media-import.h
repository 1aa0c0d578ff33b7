/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "muster-media.h"
#include "muster-unit.h"

G_BEGIN_DECLS

/* A MusterMediaImport gives a field a sound or an image that the user has chosen, and converts the
 * file if the engine would not take it as it is. */
typedef struct _MusterMediaImport MusterMediaImport;

/* Plans to set @key, whose row is @field, in each of @nodes of @file to the file at @source. */
MusterMediaImport *muster_media_import_new (MusterTreeFile *file, const GPtrArray *nodes,
                                            const MusterField *field, const char *key,
                                            const char *source);
void muster_media_import_free (MusterMediaImport *self);

/* Reads and converts the source. It touches no tree, so any thread may call it. */
gboolean muster_media_import_prepare (MusterMediaImport *self, GCancellable *cancellable,
                                      GError **error);
/* Adds the prepared file and sets the field, as one undo step. It fails, and changes nothing, if
 * the elements or their file have been deleted meanwhile. */
gboolean muster_media_import_finish (MusterMediaImport *self, GError **error);

/* Makes an icon of @picture, and gives it to @unit as a new file, in one undo step. */
gboolean muster_unit_take_icon (MusterUnit *unit, GdkPixbuf *picture, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterMediaImport, muster_media_import_free)

G_END_DECLS
