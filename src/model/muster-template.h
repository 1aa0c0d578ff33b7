/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-field.h"

G_BEGIN_DECLS

/* New elements, made from the field table. */

/* Lets the caller choose a value, such as a skill that exists. Returns: (transfer full) (nullable)
 */
typedef char *(*MusterInitialFunc) (const MusterField *field, gpointer data);

typedef struct {
  MusterInitialFunc choose; /* optional */
  gpointer data;
  const char *charset; /* optional: values are escaped to fit it */
} MusterTemplate;

/* Adds the element of @field to @parent, with all that the engine requires in it, where the
 * table's order puts it. A @variant other than 0 says which kind of such element to make. */
void muster_edit_add_field (MusterEdit *edit, MusterScope scope, const MusterNode *parent,
                            const MusterField *field, guint32 variant,
                            const MusterTemplate *template);
/* Adds one level of what @node lacks of its required attributes and children. */
void muster_edit_complete (MusterEdit *edit, MusterScope scope, const MusterNode *node,
                           const MusterTemplate *template);

/* A flag list: whether it holds @keyword, and making it so. */
const MusterNode *muster_flag_list_find (const MusterField *list, const MusterNode *node,
                                         const char *keyword);
void muster_edit_set_flag (MusterEdit *edit, const MusterField *list, const MusterNode *node,
                           const char *keyword, gboolean present);
/* The keyword that one child of a flag list stands for, or NULL if it lacks its value. */
char *muster_flag_dup_keyword (const MusterField *list, const MusterNode *item);

G_END_DECLS
