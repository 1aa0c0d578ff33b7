/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-model.h"

G_BEGIN_DECLS

/* A form layout lists the rows of an element's form, as the field table and the file decide them.
 */

typedef enum {
  MUSTER_ROW_VALUE,
  MUSTER_ROW_HEADING, /* an element that only holds others */
  MUSTER_ROW_FLAGS,
  MUSTER_ROW_TITLE,   /* the heading of a group that is no element; the key only tells it apart */
  MUSTER_ROW_FOREIGN, /* XML that forms do not edit; the key is its start tag */
  MUSTER_ROW_OFFER,   /* something that can be added; these come last */
} MusterRowKind;

typedef enum {
  MUSTER_SHAPE_PLAIN,
  MUSTER_SHAPE_GROUP,      /* a heading that folds the rows up to the next group */
  MUSTER_SHAPE_AXIS,       /* such as X or Red, which lie in the row of their vector or color */
  MUSTER_SHAPE_BESIDE,     /* such as an amount, which lies in the line of its list item */
  MUSTER_SHAPE_FIRST_ITEM, /* of a list, with the label and the help */
  MUSTER_SHAPE_ITEM,       /* a list item with no label or help */
} MusterRowShape;

typedef struct {
  MusterRowKind kind;
  MusterRowShape shape;
  const MusterField *field; /* NULL for a title and for foreign content */
  char *key;
  /* The translated heading of a group. For an offer, it names the block to add to, or is NULL. */
  char *title;
  guint number; /* of an offer: which of its kind the new element would be, from 1 */
  guint indent;
  gboolean starts_folded;
} MusterFormRow;

/* Lays out the form of @node. With @several, the form edits a selection of elements like @node.
 * Returns: (transfer full): of MusterFormRow. */
GArray *muster_form_lay_out (MusterSchema schema, const MusterNode *node, gboolean several);
/* Returns: (transfer full): the label of @offer in the Add menu, without the title of its block. */
char *muster_form_offer_dup_label (const MusterFormRow *offer);
/* Returns: (transfer none) (nullable): the offer of a first item, if @row of @layout is a list that
 * has none. */
const MusterFormRow *muster_form_find_first_item_offer (const GArray *layout,
                                                        const MusterFormRow *row);
gboolean muster_form_layout_equal (const GArray *a, const GArray *b);
/* Checks whether the row's element or attribute exists and may be removed. */
gboolean muster_form_row_is_removable (const MusterFormRow *self, MusterSchema schema,
                                       const MusterNode *node);
gboolean muster_form_row_has_problem (const MusterFormRow *self, const MusterTarget *target,
                                      const MusterProblem *problem);

/* Returns: (transfer full): a summary, such as "4 files, at 1.05 s", of the group whose heading is
 * row @first of @layout. */
char *muster_form_sum_up (MusterModel *model, const MusterNode *node, const GArray *layout,
                          guint first);

G_END_DECLS
