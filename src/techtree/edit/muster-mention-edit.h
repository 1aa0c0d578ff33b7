/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree.h"

G_BEGIN_DECLS

/* Taking mentions of a unit, an upgrade or a resource out of a text, or adding one beside them, so
 * that the text still loads. */

/* Returns: (transfer container): of MusterReference: the run of @mentions from *@next on that are
 * in one file. Moves *@next past them. */
GPtrArray *muster_mentions_take_file (const GArray *mentions, guint *next);
/* @references is of MusterReference, all in the text that @edit is for. A command that loses its
 * last product goes too. */
void muster_edit_remove_references (MusterEdit *edit, const GPtrArray *references);

/* Has @name follow wherever those of @references make, repair or upgrade something: in the same
 * list, or by a copy of the command. */
void muster_edit_provide_too (MusterEdit *edit, const GPtrArray *references, const char *name);

G_END_DECLS
