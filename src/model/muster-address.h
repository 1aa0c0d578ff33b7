/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-model.h"

G_BEGIN_DECLS

/* An address names a place in a file with the labels that its lists and forms show. The nodes
 * passed here may be from an earlier text of the model. The caller frees every result. */

/* Returns: (nullable): the name that @node gives itself, in an attribute or in a <name>. */
char *muster_node_dup_own_name (const MusterNode *node);
/* Returns the title that a list shows for @item: its name, or else the label of its kind. */
char *muster_model_dup_title (MusterModel *model, const MusterNode *item);
/* Returns an address such as "attack_skill · Splash › Radius", or "" for the root. @attribute is
 * nullable. */
char *muster_model_dup_address (MusterModel *model, const MusterNode *node, const char *attribute);
/* Returns the address of one of the model's problems, or "" if the text has changed since the
 * check. A problem in another file gets the address of the field that names that file. */
char *muster_model_dup_problem_address (MusterModel *model, const MusterProblem *problem);

G_END_DECLS
