/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-unit-fields.h"

G_BEGIN_DECLS

/* Every mention of a name or a file in one text, to be looked up by what it names.
 * MusterReferenceIndex joins those of a whole tree. */
typedef struct _MusterReferences MusterReferences;

typedef struct {
  const MusterNode *node;
  const MusterField *field;
  MusterRole role;    /* the field's; each name in a list of skills counts as a skill's */
  const char *target; /* as it is written */
  gboolean is_read;   /* FALSE in a block that is switched off, or in a repeated element */
} MusterReference;

/* Returns: (transfer none): it lives as long as @index. Any thread may ask. */
const MusterReferences *muster_references_of (const MusterIndex *index, MusterSchema schema);

/* Both return (transfer none) an array of MusterReference, in the order of the text. */
const GPtrArray *muster_references_list (const MusterReferences *self);
/* For names alone. Many spellings lead to one file, so paths are found by the reference index. */
const GPtrArray *muster_references_find (const MusterReferences *self, MusterRole role,
                                         const char *target);
/* Returns: (transfer container): those in @node and its descendants. */
GPtrArray *muster_references_list_within (const MusterReferences *self, const MusterNode *node);
/* Whether both make the same mentions of what lies outside their texts, files aside. */
gboolean muster_references_name_the_same (const MusterReferences *a, const MusterReferences *b);
gboolean muster_references_have_the_same_paths (const MusterReferences *a,
                                                const MusterReferences *b);

/* For renaming and deleting, as one tree may serve several engines.
 * Returns: (transfer container): of MusterReference: each value that any engine reads as one. */
GPtrArray *muster_references_list_for_all_engines (const MusterIndex *index, MusterSchema schema);

G_END_DECLS
