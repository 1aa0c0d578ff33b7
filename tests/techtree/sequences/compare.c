/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "compare.h"

#include "muster-art-record.h"
#include "muster-image.h"
#include "muster-lexicon.h"

/* Where the files of a tree are read. */
typedef struct {
  const char *folder;
  const MusterFileView *view; /* NULL for the disk */
  gboolean lacks_records;
} Place;

/* Returns: (transfer full) (nullable): where the bytes of the unit's @file are now. */
static char *
locate (const Place *place, const Unit *unit, const char *file)
{
  g_autofree char *path = unit_dup_path (unit, place->folder, file);

  return place->view != NULL ? muster_file_view_locate (place->view, path)
                             : g_steal_pointer (&path);
}

static gboolean
has_file (const Place *place, const Unit *unit, const char *file, GFileTest test)
{
  g_autofree char *path = locate (place, unit, file);

  return g_file_test (path, test);
}

static void
compare_icon (Sequence *self, const Unit *unit, const Place *place)
{
  g_autofree char *path = locate (place, unit, ICON);
  g_autoptr (GBytes) expected = icon_encode (unit->icon);

  EXPECT (self, path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR));
  EXPECT (self, unit->icon == PLACEHOLDER || muster_file_has_contents (path, expected));
}

/* A converted icon has its number as its color. */
static void
compare_cancel (Sequence *self, const Unit *unit, const Place *place)
{
  g_autofree char *name = g_strdup_printf (CANCEL "%d.png", unit->text.cancel);
  g_autofree char *path = locate (place, unit, name);
  g_autoptr (GdkPixbuf) image = NULL;

  if (unit->text.cancel == 0)
    return;
  image = path != NULL ? muster_image_load (path, NULL) : NULL;
  EXPECT (self, image != NULL && gdk_pixbuf_read_pixels (image)[0] == unit->text.cancel);
}

/* The record has the name and the checksum of an imported model. */
static void
compare_model (Sequence *self, const Unit *unit, const Place *place)
{
  g_autofree char *name = g_strdup_printf (MODEL "%d.g3d", unit->text.model);
  g_autofree char *path = locate (place, unit, name);
  g_autofree char *record_path = locate (place, unit, MUSTER_ART_RECORD);
  g_autoptr (GKeyFile) record = g_key_file_new ();
  g_autoptr (GBytes) contents = NULL;
  g_autofree char *checksum = NULL;
  g_autofree char *made = NULL;

  if (unit->text.model == 0)
    return;
  if (place->lacks_records) {
    EXPECT (self, g_file_test (path, G_FILE_TEST_EXISTS) &&
                    !g_file_test (record_path, G_FILE_TEST_EXISTS));
    return;
  }
  EXPECT (self, path != NULL && record_path != NULL &&
                  g_key_file_load_from_file (record, record_path, G_KEY_FILE_NONE, NULL));
  contents = support_read (path);
  checksum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, contents);
  made = g_key_file_get_value (record, name, "Made", NULL);
  EXPECT (self, made != NULL && g_str_has_prefix (made, checksum));
}

static void
compare_unit (Sequence *self, State *state, int id, const Place *place, const char *xml)
{
  EXPECT (self, texts_equal (text_parse (xml), *state_get_text (state, id)));
  compare_icon (self, &state->units[id], place);
  compare_cancel (self, &state->units[id], place);
  compare_model (self, &state->units[id], place);
}

/* @text is NULL if there is no file. It must have one line for each word, and no other. */
static void
compare_language (Sequence *self, const Language *language, const char *text)
{
  g_auto (GStrv) lines = g_strsplit_set (text != NULL ? text : "", "\r\n", -1);
  int n_other = 0;

  EXPECT (self, (text != NULL) == (language->file != 0));
  for (char **line = lines; *line != NULL; line++)
    n_other += (*line)[0] != '\0';
  for (int i = 0; i < N_NAMES; i++) {
    g_autofree char *line = g_strconcat (KEY_PREFIX, unit_names[i], "=", language->words[i], NULL);

    if (language->words[i][0] != '\0') {
      EXPECT (self, g_strv_contains ((const char *const *) lines, line));
      n_other--;
    }
  }
  EXPECT (self, n_other == 0);
}

static void
compare_faction_folder (Sequence *self, State *state, int faction, const Place *place)
{
  g_autofree char *units =
    g_build_filename (place->folder, faction_folders[faction], "units", NULL);

  for (int id = 0; id < self->expected.n_units; id++) {
    const Unit *unit = &state->units[id];
    g_autofree char *path = locate (place, unit, NULL);
    g_autofree char *xml = NULL;

    if (!unit->exists || unit->faction != faction)
      continue;
    EXPECT (self, g_file_get_contents (path, &xml, NULL, NULL));
    compare_unit (self, state, id, place, xml);
  }
  EXPECT (self, support_count_entries (units) == state_count_units (state, faction));
}

/* Leaves out the linked faction. Beside the tree's own files, its folder has @n_others. */
static void
compare_tree_folder (Sequence *self, State *state, int tree, const Place *place, guint n_others)
{
  g_autofree char *path = language_dup_path (state, tree, place->folder);
  g_autofree char *tech_file =
    g_strdup_printf ("%s/%s.xml", place->folder, state_get_stem (state, tree));
  g_autofree char *text = NULL;

  EXPECT (self, g_file_test (tech_file, G_FILE_TEST_IS_REGULAR));
  g_file_get_contents (path, &text, NULL, NULL);
  compare_language (self, &state->languages[tree], text);
  for (int faction = 0; faction < N_FACTIONS; faction++) {
    if (unit_get_tree (&(Unit){ .faction = faction }) == tree)
      compare_faction_folder (self, state, faction, place);
  }
  /* The tech file, the factions and the resources are always there. */
  EXPECT (self, support_count_entries (place->folder) == 3 + (text != NULL) + n_others);
}

static void
compare_scenario (Sequence *self, const char *name, const char *unit_name)
{
  g_autofree char *folder = g_build_filename (self->scratch->folder, "scenarios", name, NULL);
  g_autofree char *path = muster_tree_dup_file_in (folder);
  g_autofree char *call = g_strdup_printf ("createUnitNoSpacing('%s', 0,", unit_name);
  g_autofree char *xml = NULL;

  EXPECT (self, g_file_test (folder, G_FILE_TEST_EXISTS) == (unit_name[0] != '\0'));
  if (unit_name[0] == '\0')
    return;
  EXPECT (self, g_file_get_contents (path, &xml, NULL, NULL) && strstr (xml, call) != NULL);
  EXPECT (self, support_count_entries (folder) == 2);
}

static void
compare_shown_unit (Sequence *self, int id)
{
  const Unit *unit = &self->expected.shown.units[id], *saved = &self->expected.saved.units[id];
  const MusterFaction *linked = muster_tree_get_factions (self->editor.trees[TREE_B])->pdata[1];
  MusterTree *tree = editor_get_tree (&self->editor, unit);
  MusterDocument *document = muster_unit_get_document (sequence_get_unit (self, unit));

  compare_unit (
    self, &self->expected.shown, id,
    &(Place){ .folder = muster_tree_get_folder (tree), .view = muster_tree_get_view (tree) },
    muster_document_get_index (document)->text);
  /* The other tree sees a new name only once it is saved, but it sees every edit. */
  if (unit->faction == A_G && saved->exists) {
    MusterUnit *twin = muster_faction_find_unit (linked, saved->name);

    EXPECT (self, twin != NULL && muster_unit_get_document (twin) == document);
  }
}

void
compare_editor (Sequence *self)
{
  const State *shown = &self->expected.shown;

  for (int id = 0; id < self->expected.n_units; id++) {
    if (shown->units[id].exists)
      compare_shown_unit (self, id);
  }
  for (int faction = 0; faction < N_FACTIONS; faction++) {
    EXPECT (self,
            editor_get_item (&self->editor, &(Unit){ .faction = faction }).faction->units->len ==
              state_count_units (shown, faction));
  }
  for (int tree = 0; tree < N_TREES; tree++) {
    g_autoptr (MusterLexicon) lexicon = muster_lexicon_new (self->editor.trees[tree]);
    MusterTreeFile *file = muster_lexicon_find_file (lexicon, NULL, LANGUAGE);

    compare_language (
      self, &shown->languages[tree],
      file != NULL ? muster_document_get_index (muster_tree_file_get_document (file))->text : NULL);
  }
  EXPECT (self, muster_history_can_undo (muster_tree_get_history (self->editor.trees[TREE_A])) ==
                  (self->expected.undo->len > 0));
}

void
compare_disk (Sequence *self)
{
  Expectation *expected = &self->expected;

  for (int tree = 0; tree < N_TREES; tree++) {
    const Place place = { .folder = muster_tree_get_folder (self->editor.trees[tree]) };

    compare_tree_folder (self, &expected->saved, tree, &place, expected->has_archive[tree] ? 1 : 0);
    for (int id = 0; id < expected->n_units; id++) {
      const Unit *unit = &expected->saved.units[id];

      if (!unit->exists || unit_get_tree (unit) != tree)
        continue;
      EXPECT (self, has_file (&place, unit, NULL, G_FILE_TEST_IS_SYMLINK) == unit->is_link);
      EXPECT (self,
              has_file (&place, unit, ".notes", G_FILE_TEST_EXISTS) == expected->has_notes[id]);
    }
  }
  for (int i = 0; i < N_REUSED_NAMES; i++)
    compare_scenario (self, unit_names[i], expected->scenarios[i]);
}

void
compare_copy (Sequence *self, int tree, const char *folder, CopyKind kind)
{
  const Place place = { .folder = folder, .lacks_records = kind == COPY_FOR_PLAYERS };
  State shown = self->expected.shown;

  /* A pack takes the name of the tech file, and a trial that of the folder. */
  shown.is_misnamed &= kind == COPY_FOR_PLAYERS;
  compare_tree_folder (self, &shown, tree, &place,
                       kind == COPY_FOR_TRIAL && self->expected.has_archive[tree] ? 1 : 0);
  if (tree == TREE_B)
    compare_faction_folder (self, &self->expected.shown, A_G, &place);
}
