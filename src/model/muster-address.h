/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-model.h"

G_BEGIN_DECLS

/* Places in a file, in the words of its lists and forms. The nodes may be of an earlier text of
 * the model. All strings are new. */

/* Returns: (nullable): the name that @node gives itself, in an attribute or in a <name>. */
char *muster_node_dup_own_name (const MusterNode *node);
/* What a list calls @item: its name, or else its kind. */
char *muster_model_dup_title (MusterModel *model, const MusterNode *item);
/* Such as "attack_skill · Splash › Radius". @attribute is nullable. Empty for the root. */
char *muster_model_dup_address (MusterModel *model, const MusterNode *node, const char *attribute);
/* The same for one of the model's problems. For one in another file, it is the field that names
 * that file. Empty if the text has changed since the check. */
char *muster_model_dup_problem_address (MusterModel *model, const MusterProblem *problem);

G_END_DECLS
