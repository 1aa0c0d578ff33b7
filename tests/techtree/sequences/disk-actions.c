/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "actions.h"

#include "muster-folder.h"
#include "muster-lexicon.h"
#include "muster-tree-loader.h"

/* The expectation cannot tell whether a deleted unit was edited first, so the editor is asked
 * whether the trees go together. */
void
action_save (Sequence *self, int id)
{
  MusterTree *only = sequence_pick (self, 2) == 0
                       ? editor_get_tree (&self->editor, &self->expected.shown.units[id])
                       : NULL;
  const gboolean takes_both = only == NULL || editor_has_shared_edits (&self->editor);
  const int chances = sequence_pick (self, 4) == 0 ? 1 + sequence_pick (self, 12) : 0;
  g_autoptr (GError) error = NULL;

  sequence_log (self, "save %s, interrupted at %d\n",
                only != NULL ? muster_tree_get_folder (only) : "all", chances);
  if (!editor_save (&self->editor, only, chances, &error)) {
    sequence_log (self, "  %s\n", error->message);
    EXPECT (self, g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
    return;
  }
  for (int tree = 0; tree < N_TREES; tree++) {
    if (takes_both || self->editor.trees[tree] == only)
      expectation_save_tree (&self->expected, tree);
    muster_tree_refresh (self->editor.trees[tree]);
  }
}

void
action_crash (Sequence *self, int id)
{
  g_autofree char *cache = g_build_filename (g_get_user_cache_dir (), "muster", NULL);

  sequence_log (self, "crash, clear the cache, and recover\n");
  editor_kill (&self->editor);
  muster_file_delete (cache, NULL);
  editor_start (&self->editor, self->scratch);
  EXPECT (self, editor_recover (&self->editor, self->log));
  muster_history_clear (muster_tree_get_history (self->editor.trees[TREE_A]));
  expectation_forget_steps (&self->expected);
}

void
action_add_notes (Sequence *self, int id)
{
  if (!self->expected.saved.units[id].exists)
    return;
  sequence_log (self, "outside, add notes to %s\n", self->expected.saved.units[id].name);
  g_assert_true (g_file_set_contents (
    mods_get_path (self->scratch, &self->expected.saved.units[id], ".notes"), "", 0, NULL));
  self->expected.has_notes[id] = TRUE;
}

/* Lets the editor notice that the file of @document has changed. If the editor now shows the other
 * program's text, it begins the expected step and returns TRUE. */
static gboolean
take_outside_edit (Sequence *self, MusterDocument *document, gboolean was_edited,
                   gboolean takes_theirs)
{
  if (was_edited) {
    EXPECT (self, !editor_save (&self->editor, NULL, 0, NULL));
    muster_document_resolve_conflict (document, takes_theirs);
  } else {
    muster_store_check_files (self->editor.store);
  }
  if (was_edited && !takes_theirs)
    return FALSE;
  expectation_begin_step (&self->expected);
  return TRUE;
}

void
action_edit_outside (Sequence *self, int id)
{
  Unit *unit = &self->expected.saved.units[id];
  const gboolean takes_theirs = sequence_pick (self, 2);
  g_autofree char *old_value = g_strdup_printf ("<sight value=\"%d\"", unit->text.sight);
  g_autofree char *value = g_strdup_printf ("<sight value=\"%d\"", ++self->last_number);
  g_autofree char *old_xml = NULL;
  g_autoptr (GString) xml = NULL;
  MusterDocument *document;
  gboolean was_edited;

  if (!unit->exists || unit->is_link || self->expected.shown.units[id].is_link)
    return;
  /* The model has no state for a file that is named while it is to be deleted. test-importing.c
   * covers that. */
  if ((unit->additions & ~self->expected.shown.units[id].additions) != 0)
    return;
  document = muster_unit_get_document (sequence_get_unit (self, &self->expected.shown.units[id]));
  was_edited = !texts_equal (unit->text, self->expected.shown.units[id].text);
  sequence_log (self, "outside, give %s %s; theirs wins: %d\n", unit->name, value, takes_theirs);
  g_assert_true (
    g_file_get_contents (mods_get_path (self->scratch, unit, NULL), &old_xml, NULL, NULL));
  xml = g_string_new (old_xml);
  g_string_replace (xml, old_value, value, 1);
  g_assert_true (
    g_file_set_contents (mods_get_path (self->scratch, unit, NULL), xml->str, -1, NULL));
  unit->text.sight = self->last_number;

  if (take_outside_edit (self, document, was_edited, takes_theirs))
    self->expected.shown.units[id].text = unit->text;
}

void
action_translate_outside (Sequence *self, int id)
{
  const Unit *unit = &self->expected.shown.units[id];
  const int tree = unit_get_tree (unit);
  const gboolean takes_theirs = sequence_pick (self, 2);
  Language *saved = &self->expected.saved.languages[tree];
  g_autoptr (MusterLexicon) lexicon = muster_lexicon_new (self->editor.trees[tree]);
  MusterDocument *document;
  gboolean was_edited;

  if (saved->file == 0 || saved->file != self->expected.shown.languages[tree].file)
    return;
  document = muster_tree_file_get_document (muster_lexicon_find_file (lexicon, NULL, LANGUAGE));
  was_edited = muster_document_is_modified (document);
  sequence_log (self, "outside, translate %s in %s; theirs wins: %d\n", unit->name,
                tree_names[tree], takes_theirs);
  g_snprintf (language_get_word (saved, unit->name), NAME_SIZE, "Tor%d", ++self->last_number);
  mods_write_language (self->scratch, tree, &self->expected.saved);
  if (take_outside_edit (self, document, was_edited, takes_theirs))
    self->expected.shown.languages[tree] = *saved;
}
