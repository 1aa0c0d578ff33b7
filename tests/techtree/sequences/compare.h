/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "sequence.h"

G_BEGIN_DECLS

/* These functions fail the test where Muster's work differs from what is expected. */

void compare_editor (Sequence *self);
void compare_disk (Sequence *self);

typedef enum {
  COPY_FOR_PLAYERS, /* an unpacked archive */
  COPY_FOR_TRIAL,
} CopyKind;

/* The copy of @tree in @folder must be as the editor shows it, with the linked faction. */
void compare_copy (Sequence *self, int tree, const char *folder, CopyKind kind);

G_END_DECLS
