/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-key.h"
#include "muster-name-pool.h"
#include "muster-problem.h"
#include "muster-template.h"

G_BEGIN_DECLS

/* A MusterModel is a document read in a format, and the base of MusterTreeFile and
 * MusterWaypointFile. Forms and the command line edit every kind of file through it. It keeps no
 * values of its own.
 *
 * Properties: "document" and "format", both construct-only.
 * Signal "problems-changed": muster_model_get_problems() may give something new. */
#define MUSTER_TYPE_MODEL (muster_model_get_type ())
G_DECLARE_DERIVABLE_TYPE (MusterModel, muster_model, MUSTER, MODEL, GObject)

/* A MusterFormat holds what is specific to one kind of file. The code that opens a file passes the
 * format to the model, so that the model does not depend on the code that checks and edits it. */
typedef struct {
  const MusterField *fields; /* the row of the root element */
  /* Returns: (transfer full): of MusterProblem. */
  GPtrArray *(*check) (MusterModel *model);
  /* Sets the name of @node, and updates every reference to it. Needed if any field is an
   * identifier. */
  gboolean (*rename) (MusterModel *model, const MusterNode *node, const char *name, GError **error);
  /* Optional. Returns: (transfer full) (nullable): a value's effect, such as "2.0 s a cycle". */
  char *(*describe) (MusterModel *model, const MusterTarget *target);
  /* Optional. Adapts what depends on @field, whose value has just been assigned, within the same
   * undo step. */
  void (*follow) (MusterModel *model, const MusterField *field);
} MusterFormat;

typedef struct _MusterElement MusterElement;

struct _MusterModelClass {
  GObjectClass parent_class;

  /* Optional. The engine that reads the file, as a bit of the fields' dialects. */
  guint (*get_dialect) (MusterModel *self);
  /* Optional. Returns: (transfer none) (nullable): a heading for all forms of the file, in place
   * of the titles of its items. */
  const char *(*get_own_title) (MusterModel *self);
  /* Optional. The subclass of MusterElement that wraps @node. */
  GType (*get_element_type) (MusterModel *self, const MusterNode *node);
  /* Returns: (transfer full) (nullable): the names that @field may hold; NULL if it is no reference
   * or they are not known. */
  GStrv (*list_names) (MusterModel *self, const MusterField *field, const MusterNode *node);
  /* Optional. Returns: (transfer full) (nullable): the names from @list_names that suit a new
   * element, the best first. */
  GStrv (*suggest_names) (MusterModel *self, const MusterField *field, const MusterNode *node);
  /* Optional. Returns: (transfer full) (nullable): the names that a new value of @field must not
   * repeat; NULL if it may repeat any. */
  MusterNamePool *(*list_taken_names) (MusterModel *self, const MusterField *field);
  /* Optional. Whether the engine takes @value although it is not of the field's type. */
  gboolean (*is_exempt) (MusterModel *self, const MusterField *field, const char *value);
};

MusterDocument *muster_model_get_document (MusterModel *self);
MusterSchema muster_model_get_schema (MusterModel *self);
const char *muster_model_get_own_title (MusterModel *self);
/* Returns: (transfer full): the one object for @node, for as long as anyone holds it. */
MusterElement *muster_model_get_element (MusterModel *self, const MusterNode *node);

/* Finds the item around @offset, or returns NULL. An item is an element that lists show and forms
 * edit, such as a skill. */
const MusterNode *muster_model_find_item (MusterModel *self, guint32 offset);

/* Finds the item around @node (nullable), which may be from an earlier text. */
const MusterNode *muster_model_find_item_around (MusterModel *self, const MusterNode *node);

typedef struct {
  const MusterField *field;
  guint count;
} MusterSelectedKind;

/* Returns: (transfer full): of MusterSelectedKind: the kinds of item that are selected. */
GArray *muster_model_list_selected_kinds (MusterModel *self);

/* Returns: (transfer none): of MusterProblem; checked anew if anything changed. */
GPtrArray *muster_model_get_problems (MusterModel *self);
/* Returns the problems if they are up to date, or else NULL. It never runs a check. */
GPtrArray *muster_model_peek_problems (MusterModel *self);
/* Returns: (transfer none): the problems of the last check, however old; empty before the first. */
GPtrArray *muster_model_get_known_problems (MusterModel *self);
/* Takes ownership of @problems as the model's current ones, after a check of several files. */
void muster_model_take_problems (MusterModel *self, GPtrArray *problems);
/* Has @check called with @data in place of the format's check. The model owns @data. */
void muster_model_set_checker (MusterModel *self,
                               GPtrArray *(*check) (MusterModel *model, gpointer data),
                               gpointer data, GDestroyNotify free_data);

/* Marks the problems as out of date. Call it when an input of the check besides the text
 * changes. */
void muster_model_invalidate_problems (MusterModel *self);

/* Calls the format's function of this name, if it has one. */
void muster_model_follow (MusterModel *self, const MusterField *field);
gboolean muster_model_rename (MusterModel *self, const MusterNode *node, const char *name,
                              GError **error);
/* Returns: (transfer full) */
GStrv muster_model_list_names (MusterModel *self, const MusterField *field, const MusterNode *node);
/* Returns: (transfer full) */
GStrv muster_model_suggest_names (MusterModel *self, const MusterField *field,
                                  const MusterNode *node);
/* Returns: (transfer full) (nullable) */
MusterNamePool *muster_model_list_taken_names (MusterModel *self, const MusterField *field);
/* Returns: (transfer full) */
char *muster_model_describe (MusterModel *self, const MusterTarget *target);
gboolean muster_model_check_value (MusterModel *self, const MusterField *field, const char *value,
                                   GError **error);

/* Each edit below is one undo step, and leaves every MusterNode of the document invalid. */

/* Assigns in all of @nodes, adding known elements that are missing. On failure nothing changes. */
gboolean muster_model_assign (MusterModel *self, const GPtrArray *nodes,
                              const MusterAssignment *assignment, GError **error);
/* Gives the journal the text that the assignment would make, but leaves the document unchanged. */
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

/* Only MusterElement and MusterElementList call these functions. */
MusterElement *muster_model_get_element_at (MusterModel *self, guint32 offset, GType type);
void muster_model_forget_element (MusterModel *self, guint32 offset);

G_END_DECLS
