/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-edit.h"

G_BEGIN_DECLS

/* The layout functions insert, move and remove elements in the formatting that the file uses. */

/* A MusterPlace is among the children of @parent: right after @after, or first if that is NULL. */
typedef struct {
  const MusterNode *parent;
  const MusterNode *after;
} MusterPlace;

MusterPlace muster_place_after (const MusterNode *sibling);
MusterPlace muster_place_before (const MusterNode *sibling);
MusterPlace muster_place_last (const MusterNode *parent);

/* Inserts new elements. @markup has a line for each tag, a tab for each level, double quotes and
 * no space before "/>"; all four are changed to what the neighbours use. One batch can insert
 * only once into an element that has no children yet. */
void muster_edit_insert (MusterEdit *self, MusterPlace place, const char *markup);
/* Inserts existing elements, given as strings from muster_node_dup_source(). Their text is kept,
 * except that it is indented to the new depth and gets this file's line ends. */
void muster_edit_insert_sources (MusterEdit *self, MusterPlace place, const GPtrArray *sources);
/* Moves the elements with their comments, in the order given, and selects them. @place may be next
 * to one of them. */
void muster_edit_move (MusterEdit *self, MusterPlace place, const GPtrArray *nodes);

/* Puts @source, with its comments, where @node and its comments are. */
void muster_edit_replace_with_comments (MusterEdit *self, const MusterNode *node,
                                        const MusterNode *source);

/* Removes the element, and its line if nothing else is on it. The comments around it and in it
 * stay, followed by a blank line so that they do not seem to be about the next element. */
void muster_edit_remove_element (MusterEdit *self, const MusterNode *node);
/* Works like muster_edit_remove_element(), but also removes the comments inside the element. Use
 * it when the element's contents have been copied elsewhere. */
void muster_edit_remove_emptied (MusterEdit *self, const MusterNode *node);
/* Removes the element and its comments, for when they are put elsewhere. */
void muster_edit_remove_with_comments (MusterEdit *self, const MusterNode *node);

/* These return the text of a span or a node, preceded by its indentation, with @changes
 * (nullable) applied to it. */
char *muster_span_dup_source (const MusterIndex *index, MusterSpan span, const MusterEdit *changes);
char *muster_node_dup_source (const MusterNode *node, const MusterEdit *changes);
char *muster_node_dup_source_with_comments (const MusterNode *node, const MusterEdit *changes);

G_END_DECLS
