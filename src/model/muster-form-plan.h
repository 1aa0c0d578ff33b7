/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-model.h"

G_BEGIN_DECLS

/* The rows of an element's form, as the field table and the file decide them. */

typedef enum {
  MUSTER_ROW_VALUE,
  MUSTER_ROW_HEADING, /* an element that only holds others */
  MUSTER_ROW_FLAGS,
  MUSTER_ROW_TITLE,   /* the heading of a group that is no element; the key only tells it apart */
  MUSTER_ROW_FOREIGN, /* content that Muster only carries along; the key is its start tag */
  MUSTER_ROW_OFFER,   /* something that can be added; these come last */
} MusterRowKind;

typedef enum {
  MUSTER_SHAPE_PLAIN,
  MUSTER_SHAPE_GROUP,      /* heads the rows up to the next such, and folds them */
  MUSTER_SHAPE_AXIS,       /* such as X or Red, which lie in the row of their vector or color */
  MUSTER_SHAPE_BESIDE,     /* such as an amount, which lies in the line of its list item */
  MUSTER_SHAPE_FIRST_ITEM, /* of a list, with the label and the help */
  MUSTER_SHAPE_ITEM,       /* without them */
} MusterRowShape;

typedef struct {
  MusterRowKind kind;
  MusterRowShape shape;
  const MusterField *field; /* NULL for a title and for foreign content */
  char *key;
  /* Translated. Of a group, its heading. Of an offer, the block that it goes into, or NULL. */
  char *title;
  guint number; /* of an offer: which of its kind the new element would be, from 1 */
  guint indent;
  gboolean starts_folded;
} MusterFormRow;

/* With @several, the form is for a whole selection like @node. Returns: (transfer full): of
 * MusterFormRow. */
GArray *muster_form_plan (MusterSchema schema, const MusterNode *node, gboolean several);
/* Returns: (transfer full): what an offer is called within its block. */
char *muster_form_offer_dup_label (const MusterFormRow *offer);
gboolean muster_form_plan_equal (const GArray *a, const GArray *b);
/* Whether the row's element or attribute is there, and may be taken out. */
gboolean muster_form_row_is_removable (const MusterFormRow *self, MusterSchema schema,
                                       const MusterNode *node);
gboolean muster_form_row_has_problem (const MusterFormRow *self, const MusterTarget *target,
                                      const MusterProblem *problem);

/* Returns: (transfer full): the group that starts at @first in a few words, as "4 files, at 1.05
 * s". */
char *muster_form_sum_up (MusterModel *model, const MusterNode *node, const GArray *plan,
                          guint first);

G_END_DECLS
