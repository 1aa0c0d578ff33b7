/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-document.h"

G_BEGIN_DECLS

/* Takes @inverse and @selection, which lead back to @before, the state before a change. */
void muster_history_record (MusterHistory *self, MusterDocument *document, GBytes *before,
                            MusterEdit *inverse, GArray *selection);
/* Drops the changes of a document that leaves. They never depend on another document's. */
void muster_history_forget (MusterHistory *self, MusterDocument *document);

/* Applies *@edit and *@selection without recording them, and puts their inverses in their place. */
void muster_document_swap (MusterDocument *self, MusterEdit **edit, GArray **selection);

/* @draft is nullable. */
void muster_document_set_draft (MusterDocument *self, GBytes *draft);

G_END_DECLS
