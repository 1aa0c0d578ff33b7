/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-index.h"

G_BEGIN_DECLS

/* A MusterCaption is a place in a unit's XML whose value the game translates. */

typedef enum {
  MUSTER_CAPTION_COMMAND,
  MUSTER_CAPTION_LEVEL,
  MUSTER_CAPTION_TAG,
  MUSTER_CAPTION_TIP,
  MUSTER_CAPTION_HEADING, /* of a tip */
} MusterCaptionKind;

typedef struct {
  MusterCaptionKind kind;
  const MusterNode *node;
  const char *attribute; /* static */
} MusterCaption;

/* @root is nullable. Returns: (transfer full): of MusterCaption, for all engines. */
GArray *muster_captions_list (const MusterNode *root);
/* Checks whether two texts of a unit have captions of the same values. Both are nullable. */
gboolean muster_captions_are_the_same (const MusterNode *root, const MusterNode *other_root);

G_END_DECLS
