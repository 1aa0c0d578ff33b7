/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A MusterIndex is an immutable text with the byte spans of its elements and attributes. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define MUSTER_MAX_DEPTH 1000
#define MUSTER_MAX_ELEMENTS 8000000
#define MUSTER_MAX_ATTRIBUTES 16000000
#define MUSTER_NO_OFFSET G_MAXUINT32

/* Any thread may read an index. */
typedef struct _MusterIndex MusterIndex;

/* The bytes from @start up to @end. */
typedef struct {
  guint32 start, end;
} MusterSpan;

typedef struct {
  guint32 name, name_end;
  guint32 value, value_end; /* inside the quotes */
} MusterAttribute;

/* A MusterNode is an element. It lives as long as its index, whose nodes are in document order. */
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

/* A quirk is irregular XML that the scanner still indexes. The engines differ in which quirks
 * they accept. */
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

/* A fault is the reason why the scanner stopped. The elements before it are still indexed. */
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
  MusterNode *nodes; /* the first spans the whole text; a sentinel follows the last */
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
/* Works like muster_index_new_take(), for a @text that differs from @old's only in @old's span
 * @changed. It takes the reference to @old, and can skip the scan if only a value has changed. */
MusterIndex *muster_index_new_after (MusterIndex *old, MusterSpan changed, char *text,
                                     gsize length);
MusterIndex *muster_index_ref (const MusterIndex *self);
void muster_index_unref (MusterIndex *self);

typedef gpointer (*MusterDeriveFunc) (const MusterIndex *index, gconstpointer data);

/* Caches data that is computed from the text, and frees it with the index. Any thread may call
 * it.
 * Returns: (transfer none): what @derive returned when @key was first asked for. */
gconstpointer muster_index_derive (const MusterIndex *self, GQuark key, MusterDeriveFunc derive,
                                   gconstpointer data, GDestroyNotify destroy);

gboolean muster_index_is_broken (const MusterIndex *self);
const MusterNode *muster_index_get_root (const MusterIndex *self);
/* Returns the element whose '<' is at @offset, or NULL. */
const MusterNode *muster_index_node_at (const MusterIndex *self, guint32 offset);
/* Returns the innermost element that covers @offset, or NULL. */
const MusterNode *muster_index_node_around (const MusterIndex *self, guint32 offset);
/* Moves @position forward to @offset. Locating sorted offsets this way reads the text only once. */
void muster_index_advance (const MusterIndex *self, MusterPosition *position, guint32 offset);
MusterPosition muster_index_locate (const MusterIndex *self, guint32 offset);
char *muster_index_dup_span (const MusterIndex *self, guint32 start, guint32 end);

/* The node functions accept a NULL node and then find nothing, so that look-ups can be chained. */
gboolean muster_node_is (const MusterNode *self, const char *name);
char *muster_node_dup_name (const MusterNode *self);
const MusterNode *muster_node_parent (const MusterNode *self);
/* These find a child or a sibling called @name, or one of any name if @name is NULL. */
const MusterNode *muster_node_child (const MusterNode *self, const char *name);
const MusterNode *muster_node_next (const MusterNode *self, const char *name);
const MusterNode *muster_node_last_child (const MusterNode *self, const char *name);
const MusterNode *muster_node_previous (const MusterNode *self, const char *name);
/* Returns the nearest element called @name among @self and its ancestors. */
const MusterNode *muster_node_enclosing (const MusterNode *self, const char *name);
/* Returns the node past the last descendant, so the descendants are [self + 1, result). */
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
