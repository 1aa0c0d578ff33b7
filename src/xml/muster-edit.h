/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A MusterEdit changes a text by splices, each of which replaces a range of bytes. */

#pragma once

#include "muster-encoding.h"
#include "muster-index.h"

G_BEGIN_DECLS

typedef struct {
  guint32 offset, length; /* what is removed */
  char *text;             /* what is put there */
  guint32 text_length;
  gint64 shift;    /* how far this splice and earlier ones move the text after it */
  gboolean select; /* whether the elements in @text become the selection */
} MusterSplice;

/* A batch of splices against one state of a text: the only way in which a document changes.
 * Collect them in any order, then hand the batch to muster_document_apply(). */
typedef struct {
  GArray *splices;         /* of MusterSplice */
  const char *charset;     /* values are escaped to fit this; NULL allows any character */
  MusterEncoding encoding; /* what the file is converted to, if its charset is set */
} MusterEdit;

MusterEdit *muster_edit_new (void);
/* Returns the batch that turns @before into @after, leaving as many bytes in place as it can. */
MusterEdit *muster_edit_new_from_diff (const char *before, const char *after);
MusterEdit *muster_edit_copy (const MusterEdit *self);
void muster_edit_free (MusterEdit *self);
gboolean muster_edit_is_empty (const MusterEdit *self);

void muster_edit_splice (MusterEdit *self, guint32 start, guint32 end, const char *text);
/* Makes the elements that the latest splice inserts become the selection. */
void muster_edit_select_inserted (MusterEdit *self);
/* Cancels muster_edit_select_inserted() for all splices so far, such as those of a move. */
void muster_edit_keep_selection (MusterEdit *self);
/* Adds the attribute if it is missing, and does nothing if it already has that value. */
void muster_edit_set_attribute (MusterEdit *self, const MusterNode *node, const char *name,
                                const char *value);
void muster_edit_remove_attribute (MusterEdit *self, const MusterNode *node,
                                   const MusterAttribute *attribute);
void muster_edit_rename_element (MusterEdit *self, const MusterNode *node, const char *name);

/* Converts the file to UTF-8, and updates the encoding that its XML declaration names. */
void muster_edit_convert_to_utf8 (MusterEdit *self, const MusterIndex *index);

/* Sorts the batch and applies it to @index, whose reference it takes. Splices inside a removed
 * span are dropped. @inverse (optional) receives the batch that undoes this one.
 * Returns: (transfer full): the index of the new text. */
MusterIndex *muster_edit_run (MusterEdit *self, MusterIndex *index, MusterEdit **inverse);
/* After muster_edit_run(), returns the new offset of the byte that was at @offset, or
 * MUSTER_NO_OFFSET if that byte was removed. */
guint32 muster_edit_map (const MusterEdit *self, guint32 offset);
/* After muster_edit_run(), checks whether a splice changed [@start, @end) of the new text. */
gboolean muster_edit_touches (const MusterEdit *self, guint32 start, guint32 end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterEdit, muster_edit_free)

G_END_DECLS
