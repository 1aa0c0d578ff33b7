/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "sequence.h"

Sequence *
sequence_new (guint32 seed)
{
  Sequence *self = g_new (Sequence, 1);

  *self = (Sequence){ .random = g_rand_new_with_seed (seed),
                      .log = g_string_new (NULL),
                      .scratch = scratch_new (),
                      .last_number = 100 };
  sequence_log (self, "MUSTER_SEED=%u\n", seed);
  expectation_init (&self->expected);
  self->expected.shown.is_misnamed = seed % 3 == 0;
  mods_write (self->scratch, &self->expected);
  editor_start (&self->editor, self->scratch);
  return self;
}

void
sequence_free (Sequence *self)
{
  editor_kill (&self->editor);
  /* The sources that the files' monitors have queued would pile up. */
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  expectation_clear (&self->expected);
  scratch_free (self->scratch);
  g_string_free (self->log, TRUE);
  g_rand_free (self->random);
  g_free (self);
}

int
sequence_pick (Sequence *self, int count)
{
  return g_rand_int_range (self->random, 0, count);
}

void
sequence_log (Sequence *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (self->log, format, arguments);
  va_end (arguments);
}

MusterUnit *
sequence_get_unit (Sequence *self, const Unit *unit)
{
  MusterUnit *model =
    muster_faction_find_unit (editor_get_item (&self->editor, unit).faction, unit->name);

  EXPECT (self, model != NULL);
  return model;
}
