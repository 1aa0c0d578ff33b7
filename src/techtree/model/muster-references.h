/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-unit-fields.h"

G_BEGIN_DECLS

/* Every mention of a name in one text, to be looked up by what it names. */
typedef struct _MusterReferences MusterReferences;

typedef struct {
  const MusterNode *node;
  const MusterField *field;
  MusterRole role; /* the field's; each name in a list of skills counts as a skill's */
  const char *target;
  gboolean is_read; /* FALSE in a block that is switched off, or in a repeated element */
} MusterReference;

/* Returns: (transfer none): it lives as long as @index. Any thread may ask. */
const MusterReferences *muster_references_of (const MusterIndex *index, MusterEngine engine);

/* Both return (transfer none) an array of MusterReference, in the order of the text. */
const GPtrArray *muster_references_list (const MusterReferences *self);
const GPtrArray *muster_references_find (const MusterReferences *self, MusterRole role,
                                         const char *target);

G_END_DECLS
