/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-journal.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* A MusterSaver writes the unsaved work of some trees and documents, or else says what the user
 * must be asked first. It needs no window. */
typedef struct _MusterSaver MusterSaver;

typedef struct {
  const GPtrArray *trees, *documents; /* what to save */
  const GPtrArray *open_trees;
  gboolean may_delete_for_good, may_break_others; /* the user's answers so far */
} MusterSaveJob;

typedef enum {
  MUSTER_SAVER_DONE,
  MUSTER_SAVER_FAILED,        /* @text is the cause, and @document (nullable) its place */
  MUSTER_SAVER_CHANGES_OTHER, /* saving @tree would change the files of others in @contacts */
  MUSTER_SAVER_BREAKS_OTHER,  /* @text lists the problems that other trees would get */
  MUSTER_SAVER_LACKS_TRASH,   /* @text says what cannot go to the trash */
  MUSTER_SAVER_HAS_LEFTOVERS, /* all is saved, and @text lists the hidden files that remain */
  MUSTER_SAVER_CONFLICT,      /* another program has changed the file of @document */
  MUSTER_SAVER_GONE,          /* the file of @document is no longer on disk */
} MusterSaverOutcome;

/* A result owns its strings and its contacts. */
typedef struct {
  MusterSaverOutcome outcome;
  char *text;
  MusterDocument *document;
  MusterTree *tree;
  GPtrArray *contacts; /* of MusterContact */
  char *shared;        /* nullable: which other trees use the files that were written */
} MusterSaverResult;

/* @journal is nullable. */
MusterSaver *muster_saver_new (MusterJournal *journal);
void muster_saver_free (MusterSaver *self);
/* Call this after each change of @document. @tree (nullable) is the one that the user works in. */
void muster_saver_note_edit (MusterSaver *self, MusterDocument *document, MusterTree *tree);
MusterSaverResult muster_saver_run (MusterSaver *self, const MusterSaveJob *job);
void muster_saver_result_clear (MusterSaverResult *self);

/* Returns: (transfer full) (nullable): the folder of the tree that @tree borrows @document from.
 * Both arguments are nullable. */
char *muster_tree_dup_lender (MusterTree *tree, MusterDocument *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterSaver, muster_saver_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterSaverResult, muster_saver_result_clear)

G_END_DECLS
