/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-field.h"

G_BEGIN_DECLS

/* A key is a path below an element: "speed", "sound/@start-time", "sound[2]/sound-file/@path" or
 * "@template". Without an attribute it means the element's value; without a number, the first. */

typedef struct {
  const MusterField *field; /* of the value; NULL if the engine does not read it */
  const MusterNode *node;   /* the element that holds the value; NULL if it is missing */
  char attribute[64];

  /* With @node missing: the first element on the way that is, and where it would go. */
  const MusterNode *parent;
  MusterScope parent_scope;
  const MusterField *missing; /* NULL if it cannot be made */
} MusterTarget;

gboolean muster_key_is_valid (const char *key);
MusterTarget muster_key_resolve (MusterSchema schema, const MusterNode *node, const char *key);
/* The value as written, or as its field converts it. Returns: (transfer full) (nullable) */
char *muster_target_dup_value (const MusterTarget *self);
/* Its element must be there. */
void muster_edit_set_target (MusterEdit *edit, const MusterTarget *target, const char *value);
/* The value as written. Returns: (transfer full) (nullable) */
char *muster_key_dup (MusterSchema schema, const MusterNode *node, const char *key);
/* The value as written, or else its default. Returns: (transfer full) (nullable) */
char *muster_key_dup_effective (MusterSchema schema, const MusterNode *node, const char *key);

/* The same for a key that is written in our own code, and with a nullable @node. It is a
 * programming error if no engine and no kind of element has such a field.
 * Returns: (transfer full) */
char *muster_key_read (MusterSchema schema, const MusterNode *node, const char *key);
/* These give 0 or FALSE for a value that is absent without a default, or not of that type. */
int muster_key_read_int (MusterSchema schema, const MusterNode *node, const char *key);
double muster_key_read_float (MusterSchema schema, const MusterNode *node, const char *key);
gboolean muster_key_read_bool (MusterSchema schema, const MusterNode *node, const char *key);
/* muster_key_resolve() for a key in our own code. */
MusterTarget muster_key_resolve_known (MusterSchema schema, const MusterNode *node,
                                       const char *key);

typedef enum {
  MUSTER_OPERATION_SET,
  MUSTER_OPERATION_SCALE,
  MUSTER_OPERATION_ADD,
  MUSTER_OPERATION_DIVIDE,
  MUSTER_OPERATION_SUBTRACT,
} MusterOperation;

typedef struct {
  const char *key;
  MusterOperation operation;
  const char *operand;
} MusterAssignment;

/* What the user means by the @text in a number's field: "*1.1", "/2", "+=5" or "-=5" calculates,
 * and anything else sets. The operand points into @text. */
MusterAssignment muster_assignment_from_input (const char *key, const char *text);

/* The text that @assignment makes of the value at @target. *@value is NULL if nothing changes. */
gboolean muster_assignment_evaluate (const MusterAssignment *self, const MusterTarget *target,
                                     char **value, GError **error);

G_END_DECLS
