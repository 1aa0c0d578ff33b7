/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/* A MusterUndoable is an object whose changes a MusterHistory can undo: a document or a
 * workspace. */
#define MUSTER_TYPE_UNDOABLE (muster_undoable_get_type ())
G_DECLARE_INTERFACE (MusterUndoable, muster_undoable, MUSTER, UNDOABLE, GObject)

struct _MusterUndoableInterface {
  GTypeInterface parent_interface;

  /* Applies @change, and rewrites it into its own inverse. Undoing and redoing are therefore the
   * same call. */
  void (*swap) (MusterUndoable *self, gpointer change);
  GDestroyNotify free_change;

  /* This method is NULL for an object without a text. Returns: (transfer none) */
  GBytes *(*get_text) (MusterUndoable *self);
  /* This method is needed only along with get_text. @draft is nullable. */
  void (*set_draft) (MusterUndoable *self, GBytes *draft);
};

G_END_DECLS
