/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-file-plan.h"

G_BEGIN_DECLS

/* What the two files of MusterFilePlan share. */

struct _MusterFilePlan {
  GObject parent_instance;

  char *folder;
  MusterHistory *history;
  GPtrArray *operations; /* of MusterFileOperation: those that are not carried out yet */
  GPtrArray
    *created; /* of MusterDocument: all that it ever was to create, which the history names */
  MusterDocument *record;
  gboolean has_news; /* "changed" is due */
};

G_END_DECLS
