/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "actions.h"

#include "muster-item-actions.h"
#include "muster-lexicon.h"
#include "muster-media-import.h"
#include "muster-model-import.h"
#include "muster-private-copy.h"
#include "muster-rename-files.h"

void
action_set_sight (Sequence *self, int id)
{
  const Unit *unit = &self->expected.shown.units[id];
  MusterUnit *model = sequence_get_unit (self, unit);
  g_autofree char *value = g_strdup_printf ("%d", ++self->last_number);

  sequence_log (self, "set the sight of %s to %s\n", unit->name, value);
  EXPECT (self,
          muster_model_set (MUSTER_MODEL (model), muster_unit_get_section (model, "parameters"),
                            "sight", value, NULL));
  muster_history_seal (muster_tree_get_history (editor_get_tree (&self->editor, unit)));
  expectation_begin_step (&self->expected);
  state_get_text (&self->expected.shown, id)->sight = self->last_number;
}

void
action_repaint (Sequence *self, int id)
{
  Unit *unit = &self->expected.shown.units[id];
  g_autoptr (GBytes) icon = icon_encode (++self->last_number);

  sequence_log (self, "give %s the icon %d\n", unit->name, self->last_number);
  EXPECT (self,
          muster_workspace_write (muster_tree_get_workspace (editor_get_tree (&self->editor, unit)),
                                  mods_get_path (self->scratch, unit, ICON), icon, NULL));
  expectation_begin_step (&self->expected);
  unit->icon = self->last_number;
}

/* Now and then the text is empty, which removes the key. */
void
action_translate (Sequence *self, int id)
{
  const Unit *unit = &self->expected.shown.units[id];
  Language *language = &self->expected.shown.languages[unit_get_tree (unit)];
  char *word = language_get_word (language, unit->name);
  g_autofree char *key = g_strconcat (KEY_PREFIX, unit->name, NULL);
  g_autofree char *text =
    sequence_pick (self, 4) > 0 ? g_strdup_printf ("Tür%d", ++self->last_number) : g_strdup ("");

  sequence_log (self, "translate %s in %s as “%s”\n", unit->name, tree_names[unit_get_tree (unit)],
                text);
  EXPECT (self, muster_tree_translate (editor_get_tree (&self->editor, unit),
                                       &(MusterPhrase){ .key = key }, LANGUAGE, text, NULL));
  if (g_str_equal (word, text))
    return;
  expectation_begin_step (&self->expected);
  g_strlcpy (word, text, NAME_SIZE);
  if (language->file == 0)
    language->file = self->last_number;
}

/* Returns: (transfer full): a picture that no engine loads, as its name says BMP and it is a PNG.
 */
static char *
write_misnamed_picture (Sequence *self)
{
  g_autofree char *name = g_strdup_printf ("art/cancel-%d.bmp", ++self->last_number);
  char *path = g_strdup (scratch_write (self->scratch, name, ""));
  g_autoptr (GdkPixbuf) image = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, 1, 1);

  gdk_pixbuf_fill (image, (guint32) self->last_number << 24);
  g_assert_true (gdk_pixbuf_save (image, path, "png", NULL, NULL));
  return path;
}

static void
import_picture (Sequence *self, MusterUnit *unit, const char *source)
{
  static const MusterField field = { .name = "image-cancel", .role = MUSTER_ROLE_IMAGE };
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  g_autoptr (MusterMediaImport) import = NULL;

  g_ptr_array_add (nodes, (gpointer) muster_unit_get_section (unit, "parameters"));
  import = muster_media_import_new (MUSTER_TREE_FILE (unit), nodes, &field, field.name, source);
  EXPECT (self, muster_media_import_prepare (import, NULL, NULL) &&
                  muster_media_import_finish (import, NULL));
}

/* The model has no state for a picture that is not converted, so naming it is in the fix's step. */
static void
name_picture_and_fix (Sequence *self, const Unit *unit, const char *source)
{
  MusterUnit *model = sequence_get_unit (self, unit);
  MusterHistory *history = muster_tree_get_history (editor_get_tree (&self->editor, unit));
  g_autofree char *folder = g_path_get_dirname (mods_get_path (self->scratch, unit, NULL));
  g_autofree char *value = muster_filename_relative_to (source, folder);
  g_autoptr (GPtrArray) problems = NULL;
  guint n_fixed = 0;

  muster_history_begin (history, NULL);
  EXPECT (self,
          muster_model_set (MUSTER_MODEL (model), muster_unit_get_section (model, "parameters"),
                            "image-cancel", value, NULL));
  problems = g_ptr_array_ref (muster_model_get_problems (MUSTER_MODEL (model)));
  for (guint i = 0; i < problems->len; i++) {
    MusterProblem *problem = g_ptr_array_index (problems, i);

    if (problem->fix_step.prepare != NULL)
      n_fixed += muster_problem_apply_fix (problem, muster_unit_get_document (model));
  }
  muster_history_end (history);
  EXPECT (self, n_fixed == 1);
}

/* A file that is shared by a link would name the picture from two folders, so it gets none. */
void
action_convert_icon (Sequence *self, int id)
{
  Unit *unit = &self->expected.shown.units[id];
  const gboolean is_by_fix = sequence_pick (self, 2);
  g_autofree char *source = NULL;

  if (id == ANCHOR || unit->is_link)
    return;
  source = write_misnamed_picture (self);
  sequence_log (self, "convert the picture %d for %s; by a fix: %d\n", self->last_number,
                unit->name, is_by_fix);
  if (is_by_fix)
    name_picture_and_fix (self, unit, source);
  else
    import_picture (self, sequence_get_unit (self, unit), source);
  expectation_begin_step (&self->expected);
  unit->text.cancel = self->last_number;
  unit->additions |= (guint64) 1 << self->last_number % 64;
}

void
action_import_model (Sequence *self, int id)
{
  Unit *unit = &self->expected.shown.units[id];
  g_autofree char *name = g_strdup_printf ("art/clip_%d.obj", ++self->last_number);
  g_autoptr (GListModel) skills =
    G_LIST_MODEL (muster_unit_list_skills (sequence_get_unit (self, unit)));
  g_autoptr (MusterElement) skill = g_list_model_get_item (skills, 0);
  g_autoptr (MusterSourceModel) source = NULL;
  g_autoptr (MusterModelImport) import = NULL;

  if (id == ANCHOR || unit->is_link)
    return;
  sequence_log (self, "import %s for %s\n", name, unit->name);
  source = muster_source_model_load (
    scratch_write (self->scratch, name, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), NULL, NULL);
  import = muster_model_import_new (source, MUSTER_ENGINE_MEGAGLEST,
                                    &(MusterModelLook){ .height = self->last_number });
  muster_model_import_add (import, MUSTER_SKILL_STOP, MUSTER_RIG_NONE, 0, FALSE);
  EXPECT (self, muster_model_import_bake (import, NULL, NULL, NULL) &&
                  muster_model_import_give_to_skill (import, skill, NULL));
  expectation_begin_step (&self->expected);
  unit->text.model = self->last_number;
  unit->additions |= (guint64) 1 << self->last_number % 64;
}

/* @original is -1 for a new unit. */
static void
add_unit (Sequence *self, int original)
{
  const State *shown = &self->expected.shown;
  Unit unit = { .exists = TRUE, .faction = sequence_pick (self, N_FACTIONS), .icon = PLACEHOLDER };
  const MusterTreeItem item = editor_get_item (&self->editor, &unit);
  gboolean is_made;

  g_strlcpy (unit.name, unit_names[sequence_pick (self, N_REUSED_NAMES)], NAME_SIZE);
  sequence_log (self, "make %s in the faction %d from the unit %d\n", unit.name, unit.faction,
                original);
  is_made =
    original >= 0
      ? muster_tree_item_duplicate (item, editor_get_item (&self->editor, &shown->units[original]),
                                    MUSTER_DUPLICATE_ALONE, NULL)
      : muster_tree_item_create (item, NULL);
  EXPECT (self, is_made == (state_find_unit (shown, unit.faction, unit.name) < 0));
  if (!is_made)
    return;
  if (original < 0)
    unit.text = text_parse (
      muster_document_get_index (muster_unit_get_document (sequence_get_unit (self, &unit)))->text);
  expectation_add_unit (&self->expected, unit, original);
}

void
action_create (Sequence *self, int id)
{
  add_unit (self, -1);
}

void
action_duplicate (Sequence *self, int id)
{
  add_unit (self, id);
}

void
action_rename (Sequence *self, int id)
{
  const Unit *unit = &self->expected.shown.units[id];
  const char *name = unit_names[sequence_pick (self, N_REUSED_NAMES)];

  if (id == ANCHOR || state_find_unit (&self->expected.shown, unit->faction, name) >= 0)
    return;
  sequence_log (self, "rename %s in the faction %d to %s\n", unit->name, unit->faction, name);
  EXPECT (self, muster_tree_item_rename (editor_get_item (&self->editor, unit), name, NULL));
  expectation_rename_unit (&self->expected, id, name);
}

void
action_name_after_folder (Sequence *self, int id)
{
  MusterHistory *history = muster_tree_get_history (self->editor.trees[TREE_A]);

  if (!self->expected.shown.is_misnamed)
    return;
  sequence_log (self, "name a after its folder\n");
  muster_history_begin (history, NULL);
  EXPECT (self, muster_tree_name_after_folder (self->editor.trees[TREE_A], NULL));
  muster_history_end (history);
  expectation_begin_step (&self->expected);
  self->expected.shown.is_misnamed = FALSE;
}

void
action_delete (Sequence *self, int id)
{
  const Unit *unit = &self->expected.shown.units[id];

  if (id == ANCHOR)
    return;
  sequence_log (self, "delete %s in the faction %d\n", unit->name, unit->faction);
  EXPECT (self, muster_tree_item_delete (editor_get_item (&self->editor, unit), NULL));
  expectation_delete_unit (&self->expected, id);
}

void
action_make_private (Sequence *self, int id)
{
  Unit *soft = &self->expected.shown.units[SOFT];
  g_autofree char *real =
    muster_file_resolve (mods_get_path (self->scratch, &self->expected.shown.units[ANCHOR], NULL));

  if (!soft->exists || !soft->is_link)
    return;
  sequence_log (self, "give soft a file of its own\n");
  EXPECT (self, muster_tree_make_private_copies (self->editor.trees[TREE_B],
                                                 (const char *const[]){ real, NULL }, NULL, NULL));
  expectation_begin_step (&self->expected);
  soft->is_link = FALSE;
  soft->copy = ++self->last_number;
  soft->text = self->expected.shown.units[ANCHOR].text;
  self->expected.shown.units[ANCHOR].text = self->expected.saved.units[ANCHOR].text;
}

/* The trees share a file, so either has the history of both. */
static MusterHistory *
pick_history (Sequence *self)
{
  return muster_tree_get_history (self->editor.trees[sequence_pick (self, N_TREES)]);
}

void
action_undo (Sequence *self, int id)
{
  if (self->expected.undo->len == 0)
    return;
  sequence_log (self, "undo\n");
  muster_history_undo (pick_history (self), NULL);
  expectation_take_step (&self->expected, self->expected.undo, self->expected.redo);
}

void
action_redo (Sequence *self, int id)
{
  if (self->expected.redo->len == 0)
    return;
  sequence_log (self, "redo\n");
  muster_history_redo (pick_history (self), NULL);
  expectation_take_step (&self->expected, self->expected.redo, self->expected.undo);
}
