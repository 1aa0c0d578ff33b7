/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "editor.h"
#include "muster-unit.h"

G_BEGIN_DECLS

/* A Sequence is one run of random actions: the editor that takes them, what is expected of it, and
 * the log that a failure prints. */
typedef struct {
  GRand *random;
  GString *log;
  Scratch *scratch;
  Editor editor;
  Expectation expected;
  int last_number; /* each change gets a number of its own, which tells it from all others */
} Sequence;

#define EXPECT(self, condition)                                                                    \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if (!(condition))                                                                              \
      g_error ("%s: %s fails after\n%s", G_STRLOC, #condition, (self)->log->str);                  \
  }                                                                                                \
  G_STMT_END

Sequence *sequence_new (guint32 seed);
void sequence_free (Sequence *self);

/* Returns a random number below @count. */
int sequence_pick (Sequence *self, int count);
void sequence_log (Sequence *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Returns: (transfer none): what the editor has for @unit, which must be there. */
MusterUnit *sequence_get_unit (Sequence *self, const Unit *unit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Sequence, sequence_free)

G_END_DECLS
