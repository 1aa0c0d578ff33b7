/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-document.h"

G_BEGIN_DECLS

/* A MusterStore tracks the open documents, without owning them, so that a file opened twice is
 * one document. Files are identified by their real paths, so a symbolic link is the same file as
 * its target, and two hard links are two files. The store also makes the documents notice when
 * another program changes their files.
 *
 * Signal "added" (MusterDocument *). */
#define MUSTER_TYPE_STORE (muster_store_get_type ())
G_DECLARE_FINAL_TYPE (MusterStore, muster_store, MUSTER, STORE, GObject)

MusterStore *muster_store_new (void);

/* Returns: (transfer none) (nullable) */
MusterDocument *muster_store_lookup (MusterStore *self, const char *path);
/* Returns: (transfer full): the document that is open for the same file, or else @document. */
MusterDocument *muster_store_add (MusterStore *self, MusterDocument *document);
/* Registers @document for its file, which a save has just written, in place of any other. */
void muster_store_adopt (MusterStore *self, MusterDocument *document);

/* Checks every open file for changes, since file monitors do not work through the document
 * portal. */
void muster_store_check_files (MusterStore *self);

G_END_DECLS
