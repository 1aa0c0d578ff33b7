/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-field.h"

G_BEGIN_DECLS

/* These functions make new elements from the field table. A MusterTemplate chooses their values. */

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
/* Adds the required attributes and the first required child that @node lacks. Apply the edit and
 * call this again until it adds nothing. */
void muster_edit_complete (MusterEdit *edit, MusterScope scope, const MusterNode *node,
                           const MusterTemplate *template);

/* Finds the item for @keyword in the flag list @node, or returns NULL. */
const MusterNode *muster_flag_list_find (const MusterField *list, const MusterNode *node,
                                         const char *keyword);
void muster_edit_set_flag (MusterEdit *edit, const MusterField *list, const MusterNode *node,
                           const char *keyword, gboolean present);
/* Returns the keyword of one @item of a flag list, or NULL if the item lacks its value. */
char *muster_flag_dup_keyword (const MusterField *list, const MusterNode *item);

G_END_DECLS
