/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-tree.h"

G_BEGIN_DECLS

/* These functions remove mentions of a unit, an upgrade or a resource from a text, or add a mention
 * beside existing ones, in such a way that the engine still loads the text. */

/* Returns: (transfer container): of MusterReference: the run of @mentions from *@next on that are
 * in one file. Moves *@next past them. */
GPtrArray *muster_mentions_take_file (const GArray *mentions, guint *next);
/* Removes @references (of MusterReference), which must all be in the text that @edit is for. A
 * command that is left with nothing to make is removed too. */
void muster_edit_remove_references (MusterEdit *edit, const GPtrArray *references);

/* Is told of each @part that is copied, and may add to the @changes of the copy. @command_name is
 * the copy's name if that is a command, and otherwise NULL. */
typedef void (*MusterCopiedFunc) (const MusterNode *part, MusterEdit *changes,
                                  const char *command_name, gpointer data);

/* Adds @name wherever one of @references makes, repairs or upgrades its target. @name goes into the
 * same list, or into a copy of the command if that has no list. */
void muster_edit_provide_too (MusterEdit *edit, const GPtrArray *references, const char *name,
                              MusterCopiedFunc on_copied, gpointer data);

G_END_DECLS
