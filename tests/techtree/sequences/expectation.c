/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "expectation.h"

#include <string.h>

const char *const unit_names[N_NAMES] = { "cart", "cc", "dd", "hall", "anchor", "soft", "hard" };

gboolean
texts_equal (Text a, Text b)
{
  return a.sight == b.sight && a.cancel == b.cancel && a.model == b.model &&
         g_str_equal (a.required, b.required);
}

int
unit_get_tree (const Unit *unit)
{
  return unit->faction == B_F ? TREE_B : TREE_A;
}

char *
language_get_word (Language *self, const char *name)
{
  for (int i = 0; i < N_NAMES; i++) {
    if (g_str_equal (unit_names[i], name))
      return self->words[i];
  }
  g_assert_not_reached ();
}

Text *
state_get_text (State *self, int id)
{
  return &self->units[self->units[id].is_link ? ANCHOR : id].text;
}

int
state_find_unit (const State *self, int faction, const char *name)
{
  for (int id = 0; id < MAX_UNITS; id++) {
    if (self->units[id].exists && self->units[id].faction == faction &&
        g_str_equal (self->units[id].name, name))
      return id;
  }
  return -1;
}

guint
state_count_units (const State *self, int faction)
{
  guint count = 0;

  for (int id = 0; id < MAX_UNITS; id++)
    count += self->units[id].exists && self->units[id].faction == faction;
  return count;
}

void
expectation_init (Expectation *self)
{
  *self = (Expectation){ .undo = g_array_new (FALSE, FALSE, sizeof (State)),
                         .redo = g_array_new (FALSE, FALSE, sizeof (State)) };
}

void
expectation_clear (Expectation *self)
{
  g_array_unref (self->undo);
  g_array_unref (self->redo);
}

void
expectation_begin_step (Expectation *self)
{
  g_array_append_val (self->undo, self->shown);
  g_array_set_size (self->redo, 0);
}

void
expectation_forget_steps (Expectation *self)
{
  g_array_set_size (self->undo, 0);
  g_array_set_size (self->redo, 0);
}

void
expectation_take_step (Expectation *self, GArray *from, GArray *to)
{
  g_array_append_val (to, self->shown);
  self->shown = g_array_index (from, State, from->len - 1);
  g_array_set_size (from, from->len - 1);
}

/* A copy that keeps its name keeps its text too, and any other is shown as its name is spelled. */
static void
copy_word (Expectation *self, const Unit *copy, const Unit *original)
{
  Language *to = &self->shown.languages[unit_get_tree (copy)];
  const char *old =
    language_get_word (&self->shown.languages[unit_get_tree (original)], original->name);
  char *word = language_get_word (to, copy->name);

  if (to->file == 0 || old[0] == '\0' || word[0] != '\0')
    return;
  g_strlcpy (word, g_str_equal (copy->name, original->name) ? old : copy->name, NAME_SIZE);
  word[0] = g_ascii_toupper (word[0]);
}

void
expectation_add_unit (Expectation *self, Unit unit, int original)
{
  expectation_begin_step (self);
  if (original >= 0) {
    const Unit *source = &self->shown.units[original];

    unit.text = *state_get_text (&self->shown, original);
    unit.icon = source->icon;
    if (state_find_unit (&self->shown, unit.faction, unit.text.required) < 0)
      g_strlcpy (unit.text.required,
                 g_str_equal (unit.text.required, source->name) ? unit.name : "", NAME_SIZE);
    copy_word (self, &unit, source);
  }
  self->shown.units[self->n_units++] = unit;
}

static void
replace_mentions (Expectation *self, const Unit *unit, const char *name)
{
  for (int id = 0; id < self->n_units; id++) {
    Unit *other = &self->shown.units[id];

    if (other->exists && other->faction == unit->faction &&
        g_str_equal (other->text.required, unit->name))
      g_strlcpy (other->text.required, name, NAME_SIZE);
  }
}

/* A key holds for all factions of a tree, so it stays while another has a unit of that name. */
static void
rename_word (Expectation *self, const Unit *unit, const char *name)
{
  Language *language = &self->shown.languages[unit_get_tree (unit)];
  char *old = language_get_word (language, unit->name), *word = language_get_word (language, name);
  const int namesake = state_find_unit (unit->faction == B_F ? &self->saved : &self->shown,
                                        unit->faction == A_G ? A_F : A_G, unit->name);

  if (word[0] == '\0')
    g_strlcpy (word, old, NAME_SIZE);
  if (namesake < 0 && g_str_equal (word, old))
    old[0] = '\0';
}

void
expectation_rename_unit (Expectation *self, int id, const char *name)
{
  Unit *unit = &self->shown.units[id];

  expectation_begin_step (self);
  replace_mentions (self, unit, name);
  rename_word (self, unit, name);
  g_strlcpy (unit->name, name, NAME_SIZE);
}

void
expectation_delete_unit (Expectation *self, int id)
{
  expectation_begin_step (self);
  self->shown.units[id].exists = FALSE;
  replace_mentions (self, &self->shown.units[id], "");
}

/* A save that deletes a file ends the history. */
void
expectation_save_tree (Expectation *self, int tree)
{
  Language *language = &self->saved.languages[tree];

  for (int id = 0; id < self->n_units; id++) {
    Unit *before = &self->saved.units[id];
    const Unit *after = &self->shown.units[id];

    if (unit_get_tree (before->exists ? before : after) != tree)
      continue;
    if (before->exists && (!after->exists || (before->additions & ~after->additions) != 0 ||
                           (!before->is_link && after->copy != before->copy)))
      expectation_forget_steps (self);
    *before = *after;
  }
  if (language->file != 0 && language->file != self->shown.languages[tree].file)
    expectation_forget_steps (self);
  *language = self->shown.languages[tree];
  if (tree == TREE_A)
    self->saved.is_misnamed = self->shown.is_misnamed;
}

gboolean
expectation_is_link_current (const Expectation *self)
{
  for (int id = 0; id < self->n_units; id++) {
    const Unit *shown = &self->shown.units[id], *saved = &self->saved.units[id];

    if (((shown->exists && shown->faction == A_G) || (saved->exists && saved->faction == A_G)) &&
        (shown->exists != saved->exists || !g_str_equal (shown->name, saved->name) ||
         shown->icon != saved->icon || shown->additions != saved->additions))
      return FALSE;
  }
  return TRUE;
}

gboolean
expectation_tree_loads (const Expectation *self, int tree)
{
  for (int id = 0; id < self->n_units; id++) {
    const Unit *unit = &self->shown.units[id];

    if (unit->exists && (unit_get_tree (unit) == tree || unit->faction == A_G) &&
        unit->text.required[0] != '\0' &&
        state_find_unit (&self->shown, unit->faction, unit->text.required) < 0)
      return FALSE;
  }
  return TRUE;
}
