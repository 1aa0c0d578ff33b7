/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-core-problems.h"
#include "muster-template.h"

G_BEGIN_DECLS

/* MusterFieldCheck runs the checks that follow from the field table alone. */

typedef struct _MusterFieldCheck MusterFieldCheck;
struct _MusterFieldCheck {
  MusterReport *report;
  MusterSeverity severity; /* of a fault in the element being checked */
  gboolean absence_only_warns;
  MusterTemplate template; /* for the fixes that add an element */
  /* Nullable: an element of another file, whose children override the root's of the same name. */
  const MusterNode *overrides;

  /* These callbacks are optional. They are called only for text that the engine reads. */
  gboolean (*is_exempt) (MusterFieldCheck *self, const MusterField *field,
                         const char *value); /* whether it may violate the field's type */
  void (*check_value) (MusterFieldCheck *self, const MusterField *field, const MusterNode *node,
                       const char *value); /* one that passed the type check */
  void (*check_element) (MusterFieldCheck *self, MusterScope scope, const MusterNode *node);
};

void muster_field_check_run (MusterFieldCheck *self, MusterScope scope, const MusterNode *node);

G_END_DECLS
