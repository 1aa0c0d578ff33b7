/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-edit.h"
#include "muster-unit-fields.h"

G_BEGIN_DECLS

/* MusterReferences lists every mention of a name or a file in one text, and finds mentions by what
 * they name. MusterReferenceIndex does the same for a whole tree. */
typedef struct _MusterReferences MusterReferences;

typedef struct {
  const MusterNode *node;
  const MusterField *field;
  MusterRole role;    /* the field's; each name in a list of skills counts as a skill's */
  const char *target; /* as it is written */
  gboolean is_read;   /* FALSE in a block that is switched off, or in a repeated element */
} MusterReference;

/* Returns: (transfer none): the references of @index, valid as long as @index is. Any thread may
 * call this. */
const MusterReferences *muster_references_of (const MusterIndex *index, MusterSchema schema);

/* Both return (transfer none) an array of MusterReference, in the order of the text. */
const GPtrArray *muster_references_list (const MusterReferences *self);
/* Finds names only. A path has many spellings, so use MusterReferenceIndex to find paths. */
const GPtrArray *muster_references_find (const MusterReferences *self, MusterRole role,
                                         const char *target);
/* Returns: (transfer container): the references in @node and its descendants. */
GPtrArray *muster_references_list_within (const MusterReferences *self, const MusterNode *node);
/* Checks whether @a and @b mention the same faction-wide and tree-wide names, in the same fields
 * and order. Paths are not compared. */
gboolean muster_references_name_the_same (const MusterReferences *a, const MusterReferences *b);
gboolean muster_references_have_the_same_paths (const MusterReferences *a,
                                                const MusterReferences *b);

/* Lists the values that any of the engines reads as a reference. Renaming and deleting need them
 * all, as one tree may serve several engines.
 * Returns: (transfer container): of MusterReference. */
GPtrArray *muster_references_list_for_all_engines (const MusterIndex *index, MusterSchema schema);

/* Makes @reference, which is in the text that @edit is for, name @target. */
void muster_edit_set_reference (MusterEdit *edit, const MusterReference *reference,
                                const char *target);

G_END_DECLS
