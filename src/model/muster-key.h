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

  /* If @node is NULL, these give the first missing element on the key's path, and its parent. */
  const MusterNode *parent;
  MusterScope parent_scope;
  const MusterField *missing; /* NULL if it cannot be made */
} MusterTarget;

gboolean muster_key_is_valid (const char *key);
MusterTarget muster_key_resolve (MusterSchema schema, const MusterNode *node, const char *key);
/* Returns: (transfer full) (nullable): the value as written, or as its field converts it. */
char *muster_target_dup_value (const MusterTarget *self);
/* Sets the value at @target, whose element must exist. */
void muster_edit_set_target (MusterEdit *edit, const MusterTarget *target, const char *value);
/* Returns: (transfer full) (nullable): the value at @key, as written. */
char *muster_key_dup (MusterSchema schema, const MusterNode *node, const char *key);
/* Returns: (transfer full) (nullable): the value at @key as written, or else its default. */
char *muster_key_dup_effective (MusterSchema schema, const MusterNode *node, const char *key);

/* Works like muster_key_dup_effective(), for a key that is hard-coded in Muster. @node is nullable.
 * It is a programming error if no engine and no kind of element has such a field.
 * Returns: (transfer full) */
char *muster_key_read (MusterSchema schema, const MusterNode *node, const char *key);
/* These give 0 or FALSE for a value that is absent without a default, or not of that type. */
int muster_key_read_int (MusterSchema schema, const MusterNode *node, const char *key);
double muster_key_read_float (MusterSchema schema, const MusterNode *node, const char *key);
gboolean muster_key_read_bool (MusterSchema schema, const MusterNode *node, const char *key);
/* Resolves a hard-coded key, and logs a critical warning if the field table has no such field. */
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

/* Parses the @text typed into a number's field: "*1.1", "/2", "+=5" or "-=5" calculates, and
 * anything else sets the value. The operand points into @text. */
MusterAssignment muster_assignment_from_input (const char *key, const char *text);

/* Computes the new *@value for @target, which is NULL if the assignment changes nothing. */
gboolean muster_assignment_evaluate (const MusterAssignment *self, const MusterTarget *target,
                                     char **value, GError **error);

G_END_DECLS
