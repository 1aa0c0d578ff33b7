/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An immutable text with the spans of its elements and attributes. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define MUSTER_MAX_DEPTH 1000
#define MUSTER_MAX_ELEMENTS 8000000
#define MUSTER_MAX_ATTRIBUTES 16000000
#define MUSTER_NO_OFFSET G_MAXUINT32

/* An immutable text with the byte spans of its elements and attributes. Any thread may read it. */
typedef struct _MusterIndex MusterIndex;

/* The bytes from @start up to @end. */
typedef struct {
  guint32 start, end;
} MusterSpan;

typedef struct {
  guint32 name, name_end;
  guint32 value, value_end; /* inside the quotes */
} MusterAttribute;

/* An element. It lives as long as its index; the nodes of an index lie in document order. */
typedef struct {
  const MusterIndex *index;
  guint32 start;   /* the '<' of the start tag */
  guint32 content; /* just past the start tag */
  guint32 close;   /* the '<' of the end tag; equals @end when there is none */
  guint32 end;
  guint32 name_length;
  guint32 parent; /* a position in the index's nodes */
  guint32 after;  /* the position of the first node that is no descendant */
  guint32 first_attribute;
} MusterNode;

/* Irregular text that the scanner indexes all the same. Each engine has its own view of these. */
typedef enum {
  MUSTER_QUIRK_TEXT_BEFORE_ROOT,
  MUSTER_QUIRK_TEXT_AFTER_ROOT,
  MUSTER_QUIRK_END_TAG_AFTER_ROOT,
  MUSTER_QUIRK_COMMENT_IN_TAG,
  MUSTER_QUIRK_FALSE_COMMENT, /* <-- note --> */
  MUSTER_QUIRK_UNQUOTED_VALUE,
  MUSTER_QUIRK_REPEATED_ATTRIBUTE,
  MUSTER_QUIRK_SPACE_IN_END_TAG,
  MUSTER_QUIRK_VALUE_IN_NAME, /* <self-allowed="false" /> */
} MusterQuirkKind;

typedef struct {
  MusterQuirkKind kind;
  guint32 start, end;
} MusterQuirk;

/* Why the scanner stopped. The elements before a fault are still indexed. */
typedef enum {
  MUSTER_FAULT_NONE,
  MUSTER_FAULT_WRONG_END_TAG,
  MUSTER_FAULT_UNCLOSED_ELEMENT,
  MUSTER_FAULT_UNCLOSED_MARKUP,
  MUSTER_FAULT_UNCLOSED_VALUE,
  MUSTER_FAULT_BAD_TAG,
  MUSTER_FAULT_TOO_DEEP,
  MUSTER_FAULT_TOO_MANY,
} MusterFaultKind;

typedef struct {
  MusterFaultKind kind;
  guint32 start, end;
  guint32 open; /* the position of the innermost node that was still open */
} MusterFault;

struct _MusterIndex {
  GBytes *bytes;
  const char *text; /* UTF-8, NUL-terminated */
  guint32 length;
  MusterNode *nodes; /* the first stands for the whole text; one more ends the array */
  guint32 n_nodes;
  MusterAttribute *attributes;
  guint32 n_comments;
  GArray *quirks; /* of MusterQuirk */
  MusterFault fault;

  /*< private >*/
  gatomicrefcount references;
  GData *derived;
};

/* A line and a column, both from 1. Columns count characters; LF, CRLF and CR each end a line. */
typedef struct {
  guint32 offset;
  guint line, column;
} MusterPosition;

#define MUSTER_POSITION_START ((MusterPosition){ 0, 1, 1 })

/* Takes @text, which must be NUL-terminated at @length. Never fails: see the index's fault. */
MusterIndex *muster_index_new_take (char *text, gsize length);
MusterIndex *muster_index_new (const char *text);
/* The same, for a @text that is that of @old with other bytes in the place of @changed. It takes
 * @old too, and saves the scan if only a value has changed. */
MusterIndex *muster_index_new_after (MusterIndex *old, MusterSpan changed, char *text,
                                     gsize length);
MusterIndex *muster_index_ref (const MusterIndex *self);
void muster_index_unref (MusterIndex *self);

typedef gpointer (*MusterDeriveFunc) (const MusterIndex *index, gconstpointer data);

/* A table that is worked out from the text once, and freed with it. Any thread may ask.
 * Returns: (transfer none): what @derive made, the first time that @key was asked for. */
gconstpointer muster_index_derive (const MusterIndex *self, GQuark key, MusterDeriveFunc derive,
                                   gconstpointer data, GDestroyNotify destroy);

gboolean muster_index_is_broken (const MusterIndex *self);
const MusterNode *muster_index_get_root (const MusterIndex *self);
/* The element whose '<' is at @offset, or NULL. */
const MusterNode *muster_index_node_at (const MusterIndex *self, guint32 offset);
/* The innermost element that covers @offset, or NULL. */
const MusterNode *muster_index_node_around (const MusterIndex *self, guint32 offset);
/* Moves @position forward to @offset, so that sorted offsets cost one pass in all. */
void muster_index_advance (const MusterIndex *self, MusterPosition *position, guint32 offset);
MusterPosition muster_index_locate (const MusterIndex *self, guint32 offset);
char *muster_index_dup_span (const MusterIndex *self, guint32 start, guint32 end);

/* These accept a NULL node and then find nothing, so that look-ups can be chained. */
gboolean muster_node_is (const MusterNode *self, const char *name);
char *muster_node_dup_name (const MusterNode *self);
const MusterNode *muster_node_parent (const MusterNode *self);
/* With a NULL @name, the first child and the next sibling of any name. */
const MusterNode *muster_node_child (const MusterNode *self, const char *name);
const MusterNode *muster_node_next (const MusterNode *self, const char *name);
const MusterNode *muster_node_last_child (const MusterNode *self, const char *name);
const MusterNode *muster_node_previous (const MusterNode *self, const char *name);
/* The nearest element called @name among @self and its ancestors. */
const MusterNode *muster_node_enclosing (const MusterNode *self, const char *name);
/* Just past the last descendant: [self + 1, this) are all the descendants. */
const MusterNode *muster_node_subtree_end (const MusterNode *self);
const MusterAttribute *muster_node_attributes (const MusterNode *self, guint *n_attributes);
const MusterAttribute *muster_node_attribute (const MusterNode *self, const char *name);
/* An attribute's value with its references resolved. Returns: (transfer full) (nullable) */
char *muster_node_dup (const MusterNode *self, const char *attribute);
char *muster_node_dup_value (const MusterNode *self, const MusterAttribute *attribute);
gboolean muster_node_has_value (const MusterNode *self, const char *attribute, const char *value);

#define MUSTER_FOREACH_NAMED(child, parent, name)                                                  \
  for (const MusterNode *(child) = muster_node_child (parent, name); (child) != NULL;              \
       (child) = muster_node_next (child, name))
#define MUSTER_FOREACH_CHILD(child, parent) MUSTER_FOREACH_NAMED (child, parent, NULL)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterIndex, muster_index_unref)

G_END_DECLS
