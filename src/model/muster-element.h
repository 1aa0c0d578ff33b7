/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-model.h"

G_BEGIN_DECLS

/* A MusterElement represents one XML element, and outlives edits. Its properties read and write the
 * text.
 *
 * It remembers the offset of the element's '<', and moves that with every edit. While the text is
 * not well-formed it has no node. If an edit removes the '<', it never has a node again. */
#define MUSTER_TYPE_ELEMENT (muster_element_get_type ())
G_DECLARE_DERIVABLE_TYPE (MusterElement, muster_element, MUSTER, ELEMENT, GObject)

typedef struct {
  const char *name;
  const char *key;
  GType type; /* string, int, double or boolean */
} MusterElementProperty;

struct _MusterElementClass {
  GObjectClass parent_class;

  const MusterElementProperty *properties; /* ends with a row that has no name */
};

/* Installs @properties on @klass. Every subclass has a property called "name". */
void muster_element_class_install (MusterElementClass *klass,
                                   const MusterElementProperty *properties);

MusterModel *muster_element_get_model (MusterElement *self);
/* Returns the offset of the element's '<', or MUSTER_NO_OFFSET once it has been deleted. */
guint32 muster_element_get_offset (MusterElement *self);
/* Returns: (nullable): the element's node, or NULL while the text is broken and once the element
 * has been deleted. */
const MusterNode *muster_element_get_node (MusterElement *self);
/* Returns: (nullable): the element's node or, while the text is broken, the one that it last had in
 * a MusterElementList. The properties are read from this node. */
const MusterNode *muster_element_get_last_node (MusterElement *self);

/* Only MusterModel and MusterElementList call these functions. */
void muster_element_set_last_node (MusterElement *self, const MusterNode *node);
MusterElement *muster_element_new (GType type, MusterModel *model, guint32 offset);
guint32 muster_element_follow (MusterElement *self, const MusterEdit *edit);
void muster_element_notify_all (MusterElement *self);

G_END_DECLS
