/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-layout.h"

G_BEGIN_DECLS

/* A field table has a MusterField row for each element and attribute of a format. This file defines
 * the rows, and the functions that walk a table. */

typedef enum {
  MUSTER_VALUE_NONE, /* an element that only holds others */
  MUSTER_VALUE_INT,
  MUSTER_VALUE_FLOAT, /* as the Glest engines read it: "" is 0 */
  MUSTER_VALUE_REAL,  /* a float that must have digits */
  MUSTER_VALUE_FIXED,
  MUSTER_VALUE_BOOL,
  MUSTER_VALUE_NAME, /* a-z 0-9 . _ - / */
  MUSTER_VALUE_PATH, /* likewise, and names a file */
  MUSTER_VALUE_KEYWORD,
  MUSTER_VALUE_TEXT,
} MusterValueType;

typedef enum {
  MUSTER_FIELD_REPEATS = 1 << 0,    /* every such element is read, not only the first */
  MUSTER_FIELD_SWITCH = 1 << 1,     /* nothing more of it is read unless its value is true */
  MUSTER_FIELD_STRICT = 1 << 2,     /* a child that the table lacks is an error */
  MUSTER_FIELD_OPEN = 1 << 3,       /* the table knows only some of its children */
  MUSTER_FIELD_FLAG_LIST = 1 << 4,  /* a set of the keywords of its one child field */
  MUSTER_FIELD_BARE_FLAGS = 1 << 5, /* a flag list whose items may be written as <land/> */
  MUSTER_FIELD_LOOSE = 1 << 6,      /* a keyword in which '-' and '_' are the same */
  MUSTER_FIELD_IDENTIFIER = 1 << 7, /* a name that others refer to: changing it is a rename */
  MUSTER_FIELD_NOT_NEGATIVE = 1 << 8,
  MUSTER_FIELD_NEEDS_FILE = 1 << 9, /* no engine has a stand-in for the file that it names */
  MUSTER_FIELD_FATAL = 1 << 10,  /* a fault in it stops the loading, even below a @forgiven field */
  MUSTER_FIELD_HIDDEN = 1 << 11, /* checked, but not in the forms */
  MUSTER_FIELD_ADVANCED = 1 << 12,    /* in a form only once the file has it */
  MUSTER_FIELD_IN_TEMPLATE = 1 << 13, /* optional, but written into a new element */
  MUSTER_FIELD_VALUE_OPTIONAL = 1 << 14,
  MUSTER_FIELD_LATE = 1 << 15, /* a keyword: any name loads, and a wrong one fails in play */
  MUSTER_FIELD_COLOR =
    1 << 16,                   /* its attributes are red, green, blue and perhaps alpha, or r g b */
  MUSTER_FIELD_GRID = 1 << 17, /* its children are the rows of a square, which is drawn */
  MUSTER_FIELD_BESIDE = 1 << 18,  /* an attribute that a form shows in the line of its list item */
  MUSTER_FIELD_IGNORED = 1 << 19, /* the engine never looks at the file that it names */
  MUSTER_FIELD_UNIQUE = 1 << 20,  /* no two may share its value, but nothing refers to it */
} MusterFieldFlags;

#define MUSTER_ALWAYS G_MAXUINT

typedef struct {
  const char *name;
  guint dialects; /* 0 for all */
} MusterChoice;

typedef struct {
  double least, most;
} MusterRange;

/* Fields that a form shows together, under one heading. */
typedef struct {
  const char *title; /* untranslated; NULL for that of the element itself */
  int rank;          /* the lowest comes first */
  gboolean starts_folded;
} MusterFieldGroup;

/* A block is an element with fields of its own, such as a skill's sound. Each block makes a group
 * of this rank. */
#define MUSTER_BLOCK_RANK 50

/* This is the first group of every form, and the default for fields that are not blocks. */
extern const MusterFieldGroup muster_main_group;

typedef struct _MusterField MusterField;

/* A MusterConversion lets an element be edited in other terms than it is written in, such as a
 * rotation in angles. The element's row and the rows of its attributes all point to the conversion.
 * Those attributes never appear in the text. */
typedef struct {
  /* Returns: (transfer full): the value of the attribute @field in @node. */
  char *(*read) (const MusterField *field, const MusterNode *node);
  void (*write) (MusterEdit *edit, const MusterField *field, const MusterNode *node,
                 const char *value);
  /* Returns: (transfer full): a new element for the text @index, as markup to insert. */
  char *(*dup_new) (const MusterIndex *index);
} MusterConversion;

/* A row of the field table: an element, or an attribute if its name starts with '@'. Forms, value
 * checks, templates and the reference in the docs all come from these. */
struct _MusterField {
  const char *name;
  MusterValueType type;
  const char *label; /* untranslated, like @help */
  const char *help;

  const char *attribute; /* the one that holds an element's value; NULL for "value" */
  const char *alias;     /* another spelling; @name is read if both are there */
  MusterFieldFlags flags;
  guint dialects;   /* the engines that read it; 0 for all */
  guint required;   /* the engines that need it */
  guint forgiven;   /* the engines that log a fault in it and keep loading */
  guint32 variants; /* the kinds of its parent (such as skill types) that have it; 0 for all */

  const char *unless;                             /* a sibling that makes it unnecessary */
  gboolean (*is_read) (const MusterNode *parent); /* for an element that siblings can switch off */
  const char *why_unread; /* untranslated: a sentence for an element that fails @is_read */
  gboolean (*is_needed) (const MusterNode *parent);              /* narrows @required */
  guint32 (*variant_of) (const MusterNode *node, guint dialect); /* a bit, or 0 if unknown */

  const char *(*label_variant) (const MusterNode *node, guint dialect); /* translated */
  const MusterFieldGroup *group; /* for a field at the top of a form */

  const char *default_value; /* the value assumed if it is absent */
  const char *initial;       /* the value of a new element, if not @default_value */
  const MusterChoice *choices;
  const MusterRange *range; /* of a number, if the engine refuses others */
  int role;                 /* what the value refers to or measures; each format has its own enum */
  int wanted_type; /* of a reference: the kind of element that it must name, such as a skill type */
  int use;         /* of a reference: what it does to the thing that it names */

  const MusterConversion *conversion;
  const MusterField *children; /* ends with a row that has no name */
};

/* A MusterSchema is a field table together with the engine whose rows apply. */
typedef struct {
  const MusterField *root;
  guint dialect;
} MusterSchema;

/* A place in a schema: the field of one element, and which of that field's children apply. */
typedef struct {
  const MusterField *field; /* NULL for an element that the engine does not read */
  guint dialect;
  guint32 variant;
} MusterScope;

MusterScope muster_schema_find_scope (MusterSchema schema, const MusterNode *node);
/* Returns the scope of the child @field. @node is its element, or NULL if it does not exist yet. */
MusterScope muster_scope_enter (MusterScope scope, const MusterField *field,
                                const MusterNode *node);
/* Returns the next child field that applies after @previous, or the first if @previous is NULL. */
const MusterField *muster_scope_next (MusterScope scope, const MusterField *previous);
const MusterField *muster_scope_find (MusterScope scope, const char *name);
const MusterField *muster_scope_find_for_node (MusterScope scope, const MusterNode *child);
gboolean muster_scope_requires (MusterScope scope, const MusterField *field,
                                const MusterNode *parent);

#define MUSTER_FOREACH_FIELD(field, scope)                                                         \
  for (const MusterField *(field) = muster_scope_next (scope, NULL); (field) != NULL;              \
       (field) = muster_scope_next (scope, field))

gboolean muster_field_has (const MusterField *self, MusterFieldFlags flags);
gboolean muster_field_is_attribute (const MusterField *self);
gboolean muster_field_is_numeric (const MusterField *self);
gboolean muster_field_is_read (const MusterField *self, const MusterNode *parent);
/* Returns FALSE if the field is a switch that is off in @node, so that only its value is read. */
gboolean muster_field_is_switched_on (const MusterField *self, const MusterNode *node);
/* Returns the name of the attribute that holds the value. */
const char *muster_field_get_attribute (const MusterField *self);
const char *muster_field_get_initial (const MusterField *self);
/* Finds the element of this field that the engine reads first in @parent, or returns NULL. */
const MusterNode *muster_field_find_in (const MusterField *self, const MusterNode *parent);
/* Finds the choice that @value names in @dialect, or returns NULL. */
const MusterChoice *muster_field_find_choice (const MusterField *self, guint dialect,
                                              const char *value);
/* Returns: (transfer container) */
const char **muster_field_list_choices (const MusterField *self, guint dialect);
/* Fails and sets @error if the engine refuses @value. */
gboolean muster_field_check_value (const MusterField *self, guint dialect, const char *value,
                                   GError **error);
/* Fails and sets @error if the engine accepts the number @value but reads it as another number. */
gboolean muster_field_check_range (const MusterField *self, const char *value, GError **error);
/* Returns the likely correction of a refused @value as a new string, or NULL if there is none. */
char *muster_field_mend_value (const MusterField *self, guint dialect, const char *value);

G_END_DECLS
