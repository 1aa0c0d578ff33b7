/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/* Something whose changes a MusterHistory can take back: a document, or a workspace. */
#define MUSTER_TYPE_UNDOABLE (muster_undoable_get_type ())
G_DECLARE_INTERFACE (MusterUndoable, muster_undoable, MUSTER, UNDOABLE, GObject)

struct _MusterUndoableInterface {
  GTypeInterface parent_interface;

  /* Goes to the state that @change describes, and rewrites @change so that it leads back. Undoing
   * and redoing are therefore the same call. */
  void (*swap) (MusterUndoable *self, gpointer change);
  GDestroyNotify free_change;

  /* Only for what has a text. Returns: (transfer none) */
  GBytes *(*get_text) (MusterUndoable *self);
  /* Likewise. @draft is nullable. */
  void (*set_draft) (MusterUndoable *self, GBytes *draft);
};

G_END_DECLS
