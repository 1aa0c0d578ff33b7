/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-key.h"
#include "muster-problem.h"

G_BEGIN_DECLS

/* The rows of an element's form, as the field table and the file decide them. */

typedef enum {
  MUSTER_ROW_VALUE,
  MUSTER_ROW_HEADING, /* an element that only holds others */
  MUSTER_ROW_FLAGS,
  MUSTER_ROW_OFFER,   /* something that can be added; those in a run share one menu */
  MUSTER_ROW_FOREIGN, /* content that Muster only carries along; the key is its start tag */
} MusterRowKind;

typedef struct {
  MusterRowKind kind;
  const MusterField *field;
  char *key;
  guint depth;
  gboolean starts_group;
  gboolean is_axis; /* one of X, Y and Z, which need no help each */
} MusterFormRow;

/* With @several, the form is for a whole selection like @node. Returns: (transfer full): of
 * MusterFormRow. */
GArray *muster_form_plan (MusterSchema schema, const MusterNode *node, gboolean several);
gboolean muster_form_plan_equal (const GArray *a, const GArray *b);
/* Whether the row's element or attribute is there, and may be taken out. */
gboolean muster_form_row_is_removable (const MusterFormRow *self, MusterSchema schema,
                                       const MusterNode *node);
gboolean muster_form_row_has_problem (const MusterFormRow *self, const MusterTarget *target,
                                      const MusterProblem *problem);

G_END_DECLS
