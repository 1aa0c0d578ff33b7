/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-key.h"
#include "muster-problem.h"
#include "muster-template.h"

G_BEGIN_DECLS

/* A document read through a schema: the base of MusterUnit and MusterWaypointFile. Forms and the
 * command line edit both formats through it. It keeps no values of its own.
 *
 * Signal "problems-changed": muster_model_get_problems() may give something new. */
#define MUSTER_TYPE_MODEL (muster_model_get_type ())
G_DECLARE_DERIVABLE_TYPE (MusterModel, muster_model, MUSTER, MODEL, GObject)

typedef struct _MusterElement MusterElement;

struct _MusterModelClass {
  GObjectClass parent_class;

  MusterSchema (*get_schema) (MusterModel *self);
  /* The subclass of MusterElement that wraps @node. */
  GType (*get_element_type) (MusterModel *self, const MusterNode *node);
  /* Returns: (transfer full): of MusterProblem. */
  GPtrArray *(*check) (MusterModel *self);
  /* Sets the name of @node, and follows every reference to it. */
  gboolean (*rename) (MusterModel *self, const MusterNode *node, const char *name, GError **error);
  /* The names that a reference may hold, or NULL if @field is no reference or they are not known.
   */
  GStrv (*list_names) (MusterModel *self, const MusterField *field, const MusterNode *node);
  /* Optional. What a value comes to, as "2.0 s a cycle". */
  char *(*describe) (MusterModel *self, const MusterTarget *target);
  /* Optional. Whether the engine takes @value although it is not of the field's type. */
  gboolean (*is_exempt) (MusterModel *self, const MusterField *field, const char *value);
};

MusterDocument *muster_model_get_document (MusterModel *self);
MusterSchema muster_model_get_schema (MusterModel *self);
/* Returns: (transfer full): the one object for @node, for as long as anyone holds it. */
MusterElement *muster_model_get_element (MusterModel *self, const MusterNode *node);

/* The element around @offset that lists show and forms edit, such as a skill; or NULL. */
const MusterNode *muster_model_find_item (MusterModel *self, guint32 offset);

/* Returns: (transfer none): of MusterProblem; checked anew if anything changed. */
GPtrArray *muster_model_get_problems (MusterModel *self);
/* The same, but NULL instead of checking. */
GPtrArray *muster_model_peek_problems (MusterModel *self);
/* Where @problem is in the model's text, or where that first names the file that it is in.
 * MUSTER_NO_OFFSET if it is neither. */
guint32 muster_model_locate_problem (MusterModel *self, const MusterProblem *problem);
/* For what the check depends on beyond the text. */
void muster_model_invalidate_problems (MusterModel *self);

gboolean muster_model_rename (MusterModel *self, const MusterNode *node, const char *name,
                              GError **error);
GStrv muster_model_list_names (MusterModel *self, const MusterField *field, const MusterNode *node);
char *muster_model_describe (MusterModel *self, const MusterTarget *target);
gboolean muster_model_check_value (MusterModel *self, const MusterField *field, const char *value,
                                   GError **error);

/* Each edit below is one undo step, and leaves every MusterNode of the document invalid. */

/* Assigns in all of @nodes, adding known elements that are missing. On failure nothing changes. */
gboolean muster_model_assign (MusterModel *self, const GPtrArray *nodes,
                              const MusterAssignment *assignment, GError **error);
/* Changes nothing, but has the journal keep what the assignment would make. */
void muster_model_draft (MusterModel *self, const GPtrArray *nodes,
                         const MusterAssignment *assignment);
gboolean muster_model_set (MusterModel *self, const MusterNode *node, const char *key,
                           const char *value, GError **error);
/* Adds the element at @key from its template, with whatever is missing on the way to it. */
void muster_model_add (MusterModel *self, const GPtrArray *nodes, const char *key);
/* Removes the element at @key, or the attribute if the key names one. */
void muster_model_unset (MusterModel *self, const GPtrArray *nodes, const char *key);
/* Puts a keyword into the flag list at @key, or takes it out. */
void muster_model_set_flag (MusterModel *self, const MusterNode *node, const char *key,
                            const char *keyword, gboolean present);
/* Moves elements that are siblings by one place among those of their name. */
void muster_model_shift (MusterModel *self, const GPtrArray *nodes, gboolean down);

/* For MusterElement alone. */
MusterElement *muster_model_get_element_at (MusterModel *self, guint32 offset, GType type);
void muster_model_forget_element (MusterModel *self, guint32 offset);

G_END_DECLS
