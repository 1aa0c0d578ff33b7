/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Plays random sequences of actions on two linked trees. After each action it compares Muster, and
 * the disk, with a simple model. MUSTER_SEQUENCES says how many to play, and MUSTER_SEED which is
 * the first.
 *
 * The tree "a" has the factions "f" and "g". The tree "b" has an "f" of its own, and its "g" is a
 * link to that of "a". In b's "f", the file of "soft" is a symbolic link to that of a's "anchor",
 * and the file of "hard" is a hard link to that of a's "cart". */

#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "muster-folder.h"
#include "muster-image.h"
#include "muster-item-actions.h"
#include "muster-journal.h"
#include "muster-media-import.h"
#include "muster-model-import.h"
#include "muster-private-copy.h"
#include "muster-rig-reader.h"
#include "muster-tree-loader.h"
#include "muster-tree-save.h"
#include "support.h"

#define N_ACTIONS 40
#define MAX_UNITS (N_ACTIONS + 8)
#define NAME_SIZE 8
#define ICON "images/icon.png"
#define CANCEL "images/cancel-"
#define MODEL "models/clip_"
/* What a new unit starts with is not modelled. */
#define PLACEHOLDER (-1)

enum {
  A_F,
  A_G,
  B_F,
  N_FACTIONS
};
enum {
  ANCHOR,
  SOFT
};

static const char *const faction_folders[] = { "a/factions/f", "a/factions/g", "b/factions/f" };
/* So few names are taken and given up again and again. */
static const char *const names[] = { "cart", "cc", "dd", "hall" };

typedef struct {
  int sight;
  char required[NAME_SIZE];
  int cancel; /* the number of its converted Cancel icon, or 0 */
  int model;  /* the number of its imported model, or 0 */
} Text;

/* A unit keeps its position in a State for good. */
typedef struct {
  gboolean exists;
  int faction;
  char name[NAME_SIZE];
  Text text;
  int icon;
  guint64 additions; /* a bit for each conversion or import that has added to its folder */
  gboolean is_link;  /* it reads the text of ANCHOR */
  int copy;          /* tells the private copies that have replaced its link from each other */
} Unit;

typedef struct {
  Unit units[MAX_UNITS];
} State;

typedef struct {
  GRand *random;
  GString *log;
  Scratch *scratch;

  MusterStore *store;
  MusterJournal *journal;
  MusterTree *trees[2];

  State shown, saved;
  GArray *undo, *redo;           /* of State */
  gboolean has_notes[MAX_UNITS]; /* its folder has a file that Muster knows nothing of */
  int n_units, last_number;
} World;

#define EXPECT(self, condition)                                                                    \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if (!(condition))                                                                              \
      g_error ("line %d: %s fails after\n%s", __LINE__, #condition, (self)->log->str);             \
  }                                                                                                \
  G_STMT_END

static int
pick (World *self, int count)
{
  return g_rand_int_range (self->random, 0, count);
}

static const char *
path_of (World *self, const Unit *unit, const char *file)
{
  g_autofree char *own_file = g_strconcat (unit->name, ".xml", NULL);
  g_autofree char *name = g_build_filename ("mods", faction_folders[unit->faction], "units",
                                            unit->name, file != NULL ? file : own_file, NULL);

  return scratch_path (self->scratch, name);
}

static MusterTree *
tree_of (World *self, const Unit *unit)
{
  return self->trees[unit->faction == B_F];
}

static MusterTreeItem
item_of (World *self, const Unit *unit)
{
  MusterTree *tree = tree_of (self, unit);

  return (MusterTreeItem){ .tree = tree,
                           .kind = MUSTER_TREE_ITEM_UNIT,
                           .faction = g_ptr_array_index (muster_tree_get_factions (tree),
                                                         unit->faction == A_G),
                           .name = unit->name };
}

static MusterUnit *
model_of (World *self, const Unit *unit)
{
  MusterUnit *model = muster_faction_find_unit (item_of (self, unit).faction, unit->name);

  EXPECT (self, model != NULL);
  return model;
}

static Text *
text_of (State *state, int id)
{
  return &state->units[state->units[id].is_link ? ANCHOR : id].text;
}

static gboolean
texts_equal (Text a, Text b)
{
  return a.sight == b.sight && a.cancel == b.cancel && a.model == b.model &&
         g_str_equal (a.required, b.required);
}

static Text
parse_text (const char *xml)
{
  const char *sight = strstr (xml, "<sight value=\""), *required = strstr (xml, "<unit name=\"");
  const char *cancel = strstr (xml, CANCEL), *model = strstr (xml, MODEL);
  Text text = { .sight = sight != NULL ? (int) strtol (strchr (sight, '"') + 1, NULL, 10) : 0 };

  if (cancel != NULL)
    text.cancel = (int) strtol (cancel + strlen (CANCEL), NULL, 10);
  if (model != NULL)
    text.model = (int) strtol (model + strlen (MODEL), NULL, 10);
  if (required != NULL) {
    required = strchr (required, '"') + 1;
    g_strlcpy (text.required, required, MIN (strcspn (required, "\"") + 1, NAME_SIZE));
  }
  return text;
}

static int
find_unit (const State *state, int faction, const char *name)
{
  for (int id = 0; id < MAX_UNITS; id++) {
    if (state->units[id].exists && state->units[id].faction == faction &&
        g_str_equal (state->units[id].name, name))
      return id;
  }
  return -1;
}

/* The editor, as far as it needs no window. */

static void
start_editor (World *self)
{
  self->store = muster_store_new ();
  self->journal = muster_journal_new (scratch_path (self->scratch, "journal"));
  g_signal_connect_swapped (self->store, "added", G_CALLBACK (muster_journal_watch), self->journal);
  for (int i = 0; i < 2; i++) {
    self->trees[i] = muster_tree_open (scratch_path (self->scratch, i == 0 ? "mods/a" : "mods/b"),
                                       NULL, &(MusterTreeOptions){ MUSTER_ENGINE_MEGAGLEST }, NULL);
    muster_tree_join_store (self->trees[i], self->store);
    muster_journal_watch_workspace (self->journal, muster_tree_get_workspace (self->trees[i]));
  }
}

static void
kill_editor (World *self)
{
  muster_journal_close (self->journal);
  g_clear_object (&self->trees[0]);
  g_clear_object (&self->trees[1]);
  g_clear_object (&self->store);
  g_clear_object (&self->journal);
}

static void
recover (World *self)
{
  g_autoptr (GPtrArray) found = muster_journal_list_recoveries (self->journal, self->log);

  for (guint i = 0; i < found->len; i++) {
    MusterRecovery *recovery = g_ptr_array_index (found, i);
    MusterDocument *document = muster_store_lookup (self->store, recovery->path);

    if (!muster_recovery_is_of_workspace (recovery))
      EXPECT (self, document != NULL && muster_journal_recover (self->journal, recovery, document));
  }
  for (guint i = 0; i < found->len; i++) {
    MusterRecovery *recovery = g_ptr_array_index (found, i);
    MusterTree *tree = self->trees[strstr (recovery->path, "/mods/b/") != NULL];

    if (muster_recovery_is_of_workspace (recovery))
      EXPECT (self, muster_journal_recover_workspace (
                      self->journal, recovery, muster_tree_get_workspace (tree), NULL, NULL));
  }
}

static gboolean
count_down (gpointer chances)
{
  return --*(int *) chances == 0;
}

/* @only is NULL for Save All. With @chances above 0, the save is interrupted at that chance. */
static gboolean
save_trees (World *self, MusterTree *only, int chances, GError **error)
{
  g_autoptr (MusterSave) save = muster_save_new ();
  g_autoptr (GPtrArray) open = g_ptr_array_new ();
  g_autoptr (GPtrArray) trees = NULL;
  const MusterSaveOptions options = { .journal = self->journal,
                                      .deletion = MUSTER_DELETE_FOR_GOOD,
                                      .should_stop = count_down,
                                      .stop_data = &chances };

  g_ptr_array_add (open, self->trees[0]);
  g_ptr_array_add (open, self->trees[1]);
  trees = only != NULL ? muster_tree_list_saved_together (only, open) : g_ptr_array_ref (open);
  for (guint i = 0; i < trees->len; i++)
    muster_tree_add_to_save (g_ptr_array_index (trees, i), save);
  return muster_save_run (save, &options, error);
}

/* The comparisons. */

static void
compare_icon (World *self, const Unit *unit, const char *path)
{
  g_autofree char *expected = g_strdup_printf ("icon %d", unit->icon);
  g_autofree char *found = NULL;

  EXPECT (self, path != NULL && g_file_get_contents (path, &found, NULL, NULL));
  EXPECT (self, unit->icon == PLACEHOLDER || g_str_equal (found, expected));
}

/* Returns: (transfer full) (nullable): where @file of the unit is now. @view is NULL for the disk.
 */
static char *
locate (World *self, const Unit *unit, const MusterFileView *view, const char *file)
{
  return view != NULL ? muster_file_view_locate (view, path_of (self, unit, file))
                      : g_strdup (path_of (self, unit, file));
}

/* A converted icon has its number as its color. */
static void
compare_cancel (World *self, const Unit *unit, const MusterFileView *view)
{
  g_autofree char *name = g_strdup_printf (CANCEL "%d.png", unit->text.cancel);
  g_autofree char *path = locate (self, unit, view, name);
  g_autoptr (GdkPixbuf) image = NULL;

  if (unit->text.cancel == 0)
    return;
  image = path != NULL ? muster_image_load (path, NULL) : NULL;
  EXPECT (self, image != NULL && gdk_pixbuf_read_pixels (image)[0] == unit->text.cancel);
}

/* The record has the name and the checksum of an imported model. */
static void
compare_model (World *self, const Unit *unit, const MusterFileView *view)
{
  g_autofree char *name = g_strdup_printf (MODEL "%d.g3d", unit->text.model);
  g_autofree char *path = locate (self, unit, view, name);
  g_autofree char *record_path = locate (self, unit, view, MUSTER_ART_RECORD);
  g_autoptr (GKeyFile) record = g_key_file_new ();
  g_autoptr (GBytes) contents = NULL;
  g_autofree char *checksum = NULL;
  g_autofree char *made = NULL;

  if (unit->text.model == 0)
    return;
  EXPECT (self, path != NULL && record_path != NULL &&
                  g_key_file_load_from_file (record, record_path, G_KEY_FILE_NONE, NULL));
  contents = support_read (path);
  checksum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, contents);
  made = g_key_file_get_value (record, name, "Made", NULL);
  EXPECT (self, made != NULL && g_str_has_prefix (made, checksum));
}

static guint
count_units (const State *state, int faction)
{
  guint count = 0;

  for (int id = 0; id < MAX_UNITS; id++)
    count += state->units[id].exists && state->units[id].faction == faction;
  return count;
}

static void
compare_editor (World *self)
{
  const MusterFaction *linked = g_ptr_array_index (muster_tree_get_factions (self->trees[1]), 1);

  for (int id = 0; id < self->n_units; id++) {
    const Unit *unit = &self->shown.units[id];
    MusterUnit *model = unit->exists ? model_of (self, unit) : NULL;
    g_autofree char *icon = NULL;
    MusterDocument *document;

    if (model == NULL)
      continue;
    document = muster_unit_get_document (model);
    icon = muster_tree_file_dup_icon (MUSTER_TREE_FILE (model));
    EXPECT (self, texts_equal (parse_text (muster_document_get_index (document)->text),
                               *text_of (&self->shown, id)));
    compare_icon (self, unit, icon);
    compare_cancel (self, unit, muster_tree_get_view (tree_of (self, unit)));
    compare_model (self, unit, muster_tree_get_view (tree_of (self, unit)));
    /* The other tree sees a new name only once it is saved, but it sees every edit. */
    if (unit->faction == A_G && self->saved.units[id].exists) {
      model = muster_faction_find_unit (linked, self->saved.units[id].name);
      EXPECT (self, model != NULL && muster_unit_get_document (model) == document);
    }
  }
  for (int faction = 0; faction < N_FACTIONS; faction++) {
    EXPECT (self, item_of (self, &(Unit){ .faction = faction }).faction->units->len ==
                    count_units (&self->shown, faction));
  }
  EXPECT (self, muster_history_can_undo (muster_tree_get_history (self->trees[0])) ==
                  (self->undo->len > 0));
}

static void
compare_disk (World *self)
{
  for (int id = 0; id < self->n_units; id++) {
    const Unit *unit = &self->saved.units[id];
    g_autofree char *xml = NULL;

    if (!unit->exists)
      continue;
    EXPECT (self, g_file_get_contents (path_of (self, unit, NULL), &xml, NULL, NULL));
    EXPECT (self, texts_equal (parse_text (xml), *text_of (&self->saved, id)));
    EXPECT (self,
            g_file_test (path_of (self, unit, NULL), G_FILE_TEST_IS_SYMLINK) == unit->is_link);
    EXPECT (self, g_file_test (path_of (self, unit, ".notes"), G_FILE_TEST_EXISTS) ==
                    self->has_notes[id]);
    compare_icon (self, unit, path_of (self, unit, ICON));
    compare_cancel (self, unit, NULL);
    compare_model (self, unit, NULL);
  }
  for (int faction = 0; faction < N_FACTIONS; faction++) {
    EXPECT (self, support_count_entries (path_of (self, &(Unit){ .faction = faction }, "")) ==
                    count_units (&self->saved, faction));
  }
  EXPECT (self, support_count_entries (scratch_path (self->scratch, "mods/a")) == 2);
  EXPECT (self, support_count_entries (scratch_path (self->scratch, "mods/b")) == 2);
}

/* The actions. Each gets a unit that is shown, and may find that it has nothing to do. */

static void
begin_step (World *self)
{
  g_array_append_val (self->undo, self->shown);
  g_array_set_size (self->redo, 0);
}

static void
forget_steps (World *self)
{
  g_array_set_size (self->undo, 0);
  g_array_set_size (self->redo, 0);
}

static void
edit (World *self, int id)
{
  const Unit *unit = &self->shown.units[id];
  MusterUnit *model = model_of (self, unit);
  g_autofree char *value = g_strdup_printf ("%d", ++self->last_number);

  g_string_append_printf (self->log, "set the sight of %s to %s\n", unit->name, value);
  EXPECT (self,
          muster_model_set (MUSTER_MODEL (model), muster_unit_get_section (model, "parameters"),
                            "sight", value, NULL));
  muster_history_seal (muster_tree_get_history (tree_of (self, unit)));
  begin_step (self);
  text_of (&self->shown, id)->sight = self->last_number;
}

static void
repaint (World *self, int id)
{
  Unit *unit = &self->shown.units[id];
  g_autofree char *icon = g_strdup_printf ("icon %d", ++self->last_number);
  g_autoptr (GBytes) bytes = g_bytes_new (icon, strlen (icon));

  g_string_append_printf (self->log, "give %s the %s\n", unit->name, icon);
  EXPECT (self, muster_workspace_write (muster_tree_get_workspace (tree_of (self, unit)),
                                        path_of (self, unit, ICON), bytes, NULL));
  begin_step (self);
  unit->icon = self->last_number;
}

/* Returns: (transfer full): a picture that no engine loads, as its name says BMP and it is a PNG.
 */
static char *
write_misnamed_picture (World *self)
{
  g_autofree char *name = g_strdup_printf ("art/cancel-%d.bmp", ++self->last_number);
  char *path = g_strdup (scratch_write (self->scratch, name, ""));
  g_autoptr (GdkPixbuf) image = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, 1, 1);

  gdk_pixbuf_fill (image, (guint32) self->last_number << 24);
  g_assert_true (gdk_pixbuf_save (image, path, "png", NULL, NULL));
  return path;
}

static void
import_picture (World *self, MusterUnit *unit, const char *source)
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
name_picture_and_fix (World *self, const Unit *unit, const char *source)
{
  MusterUnit *model = model_of (self, unit);
  MusterHistory *history = muster_tree_get_history (tree_of (self, unit));
  g_autofree char *folder = g_path_get_dirname (path_of (self, unit, NULL));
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
static void
convert (World *self, int id)
{
  Unit *unit = &self->shown.units[id];
  const gboolean is_by_fix = pick (self, 2);
  g_autofree char *source = NULL;

  if (id == ANCHOR || unit->is_link)
    return;
  source = write_misnamed_picture (self);
  g_string_append_printf (self->log, "convert the picture %d for %s; by a fix: %d\n",
                          self->last_number, unit->name, is_by_fix);
  if (is_by_fix)
    name_picture_and_fix (self, unit, source);
  else
    import_picture (self, model_of (self, unit), source);
  begin_step (self);
  unit->text.cancel = self->last_number;
  unit->additions |= (guint64) 1 << self->last_number % 64;
}

static void
import_model (World *self, int id)
{
  Unit *unit = &self->shown.units[id];
  g_autofree char *name = g_strdup_printf ("art/clip_%d.obj", ++self->last_number);
  g_autoptr (GListModel) skills = G_LIST_MODEL (muster_unit_list_skills (model_of (self, unit)));
  g_autoptr (MusterElement) skill = g_list_model_get_item (skills, 0);
  g_autoptr (MusterSourceModel) source = NULL;
  g_autoptr (MusterModelImport) import = NULL;

  if (id == ANCHOR || unit->is_link)
    return;
  g_string_append_printf (self->log, "import %s for %s\n", name, unit->name);
  source = muster_source_model_load (
    scratch_write (self->scratch, name, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), NULL, NULL);
  import = muster_model_import_new (source, MUSTER_ENGINE_MEGAGLEST,
                                    &(MusterModelLook){ .height = self->last_number });
  muster_model_import_add (import, MUSTER_SKILL_STOP, MUSTER_RIG_NONE, 0, FALSE);
  EXPECT (self, muster_model_import_bake (import, NULL, NULL, NULL) &&
                  muster_model_import_give_to_skill (import, skill, NULL));
  begin_step (self);
  unit->text.model = self->last_number;
  unit->additions |= (guint64) 1 << self->last_number % 64;
}

static void
add_unit (World *self, int original)
{
  Unit unit = { .exists = TRUE, .faction = pick (self, N_FACTIONS), .icon = PLACEHOLDER };
  gboolean is_made;

  g_strlcpy (unit.name, names[pick (self, G_N_ELEMENTS (names))], NAME_SIZE);
  g_string_append_printf (self->log, "make %s in %s from %s\n", unit.name,
                          faction_folders[unit.faction],
                          original >= 0 ? self->shown.units[original].name : "nothing");
  is_made = original >= 0
              ? muster_tree_item_duplicate (item_of (self, &unit),
                                            item_of (self, &self->shown.units[original]),
                                            MUSTER_DUPLICATE_ALONE, NULL)
              : muster_tree_item_create (item_of (self, &unit), NULL);
  EXPECT (self, is_made == (find_unit (&self->shown, unit.faction, unit.name) < 0));
  if (!is_made)
    return;
  if (original < 0) {
    unit.text = parse_text (
      muster_document_get_index (muster_unit_get_document (model_of (self, &unit)))->text);
  } else {
    unit.text = *text_of (&self->shown, original);
    unit.icon = self->shown.units[original].icon;
  }
  if (original >= 0 && find_unit (&self->shown, unit.faction, unit.text.required) < 0)
    g_strlcpy (unit.text.required,
               g_str_equal (unit.text.required, self->shown.units[original].name) ? unit.name : "",
               NAME_SIZE);
  begin_step (self);
  self->shown.units[self->n_units++] = unit;
}

static void
create (World *self, int id)
{
  add_unit (self, -1);
}

static void
replace_mentions (World *self, Unit unit, const char *name)
{
  for (int id = 0; id < self->n_units; id++) {
    Unit *other = &self->shown.units[id];

    if (other->exists && other->faction == unit.faction &&
        g_str_equal (other->text.required, unit.name))
      g_strlcpy (other->text.required, name, NAME_SIZE);
  }
}

static void
rename_unit (World *self, int id)
{
  Unit *unit = &self->shown.units[id];
  const char *name = names[pick (self, G_N_ELEMENTS (names))];

  if (id == ANCHOR || find_unit (&self->shown, unit->faction, name) >= 0)
    return;
  g_string_append_printf (self->log, "rename %s in %s to %s\n", unit->name,
                          faction_folders[unit->faction], name);
  EXPECT (self, muster_tree_item_rename (item_of (self, unit), name, NULL));
  begin_step (self);
  replace_mentions (self, *unit, name);
  g_strlcpy (unit->name, name, NAME_SIZE);
}

static void
delete_unit (World *self, int id)
{
  Unit *unit = &self->shown.units[id];

  if (id == ANCHOR)
    return;
  g_string_append_printf (self->log, "delete %s in %s\n", unit->name,
                          faction_folders[unit->faction]);
  EXPECT (self, muster_tree_item_delete (item_of (self, unit), NULL));
  begin_step (self);
  unit->exists = FALSE;
  replace_mentions (self, *unit, "");
}

static void
make_private (World *self, int id)
{
  Unit *soft = &self->shown.units[SOFT];
  g_autofree char *real = muster_file_resolve (path_of (self, &self->shown.units[ANCHOR], NULL));

  if (!soft->exists || !soft->is_link)
    return;
  g_string_append (self->log, "give soft a file of its own\n");
  EXPECT (self, muster_tree_make_private_copies (self->trees[1],
                                                 (const char *const[]){ real, NULL }, NULL, NULL));
  begin_step (self);
  soft->is_link = FALSE;
  soft->copy = ++self->last_number;
  soft->text = self->shown.units[ANCHOR].text;
  self->shown.units[ANCHOR].text = self->saved.units[ANCHOR].text;
}

static void
step (World *self, GArray *from, GArray *to)
{
  if (from->len == 0)
    return;
  g_string_append (self->log, from == self->undo ? "undo\n" : "redo\n");
  (from == self->undo ? muster_history_undo : muster_history_redo) (
    muster_tree_get_history (self->trees[pick (self, 2)]), NULL);
  g_array_append_val (to, self->shown);
  self->shown = g_array_index (from, State, from->len - 1);
  g_array_set_size (from, from->len - 1);
}

static void
undo (World *self, int id)
{
  step (self, self->undo, self->redo);
}

static void
redo (World *self, int id)
{
  step (self, self->redo, self->undo);
}

/* The model cannot tell whether a deleted unit was edited first, so this asks the documents. */
static gboolean
has_shared_edits (World *self)
{
  g_autoptr (GPtrArray) first = muster_tree_list_documents (self->trees[0]);
  g_autoptr (GPtrArray) second = muster_tree_list_documents (self->trees[1]);

  for (guint i = 0; i < first->len; i++) {
    if (muster_document_is_modified (first->pdata[i]) &&
        g_ptr_array_find (second, first->pdata[i], NULL))
      return TRUE;
  }
  return FALSE;
}

static void
save (World *self, int id)
{
  MusterTree *only = pick (self, 2) == 0 ? tree_of (self, &self->shown.units[id]) : NULL;
  const gboolean takes_both = only == NULL || has_shared_edits (self);
  const int chances = pick (self, 4) == 0 ? 1 + pick (self, 12) : 0;
  g_autoptr (GError) error = NULL;

  g_string_append_printf (self->log, "save %s, interrupted at %d\n",
                          only != NULL ? muster_tree_get_folder (only) : "all", chances);
  if (!save_trees (self, only, chances, &error)) {
    g_string_append_printf (self->log, "  %s\n", error->message);
    EXPECT (self, g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
    return;
  }
  for (int other = 0; other < self->n_units; other++) {
    Unit *before = &self->saved.units[other];
    const Unit *after = &self->shown.units[other];

    if (!takes_both && tree_of (self, before->exists ? before : after) != only)
      continue;
    /* A save that deletes a file ends the history. */
    if (before->exists && (!after->exists || (before->additions & ~after->additions) != 0 ||
                           (!before->is_link && after->copy != before->copy)))
      forget_steps (self);
    *before = *after;
  }
  muster_tree_refresh (self->trees[0]);
  muster_tree_refresh (self->trees[1]);
}

static void
add_notes (World *self, int id)
{
  if (!self->saved.units[id].exists)
    return;
  g_string_append_printf (self->log, "outside, add notes to %s\n", self->saved.units[id].name);
  g_assert_true (
    g_file_set_contents (path_of (self, &self->saved.units[id], ".notes"), "", 0, NULL));
  self->has_notes[id] = TRUE;
}

static void
edit_outside (World *self, int id)
{
  Unit *unit = &self->saved.units[id];
  const gboolean takes_theirs = pick (self, 2);
  g_autofree char *old_value = g_strdup_printf ("<sight value=\"%d\"", unit->text.sight);
  g_autofree char *value = g_strdup_printf ("<sight value=\"%d\"", ++self->last_number);
  g_autofree char *old_xml = NULL;
  g_autoptr (GString) xml = NULL;
  MusterDocument *document;
  gboolean was_edited;

  if (!unit->exists || unit->is_link || self->shown.units[id].is_link)
    return;
  /* The model has no state for a file that is named while it is to be deleted. test-importing.c
   * covers that. */
  if ((unit->additions & ~self->shown.units[id].additions) != 0)
    return;
  document = muster_unit_get_document (model_of (self, &self->shown.units[id]));
  was_edited = !texts_equal (unit->text, self->shown.units[id].text);
  g_string_append_printf (self->log, "outside, give %s %s; theirs wins: %d\n", unit->name, value,
                          takes_theirs);
  g_assert_true (g_file_get_contents (path_of (self, unit, NULL), &old_xml, NULL, NULL));
  xml = g_string_new (old_xml);
  g_string_replace (xml, old_value, value, 1);
  g_assert_true (g_file_set_contents (path_of (self, unit, NULL), xml->str, -1, NULL));
  unit->text.sight = self->last_number;

  if (was_edited) {
    EXPECT (self, !save_trees (self, NULL, 0, NULL));
    muster_document_resolve_conflict (document, takes_theirs);
  } else {
    muster_store_check_files (self->store);
  }
  if (!was_edited || takes_theirs) {
    begin_step (self);
    self->shown.units[id].text = unit->text;
  }
}

static void
crash (World *self, int id)
{
  g_autofree char *cache = g_build_filename (g_get_user_cache_dir (), "muster", NULL);

  g_string_append (self->log, "crash, clear the cache, and recover\n");
  kill_editor (self);
  muster_file_delete (cache, NULL);
  start_editor (self);
  recover (self);
  muster_history_clear (muster_tree_get_history (self->trees[0]));
  forget_steps (self);
}

static void (*const actions[]) (World *, int) = {
  edit,         edit,         edit,    repaint, create,       add_unit, add_unit, add_unit,
  rename_unit,  rename_unit,  undo,    undo,    undo,         undo,     redo,     redo,
  delete_unit,  make_private, save,    save,    save,         save,     save,     add_notes,
  edit_outside, crash,        convert, convert, import_model,
};

static void
write_unit (World *self, int faction, const char *name, const char *required)
{
  Unit *unit = &self->shown.units[self->n_units++];
  g_autofree char *item = g_strdup_printf ("<unit name=\"%s\"/>", required);
  g_autofree char *xml =
    g_strdup_printf ("<unit><parameters><sight value=\"10\"/><image path=\"" ICON "\"/>"
                     "<unit-requirements>%s</unit-requirements></parameters>"
                     "<skills><skill><type value=\"stop\"/></skill></skills></unit>",
                     required[0] != '\0' ? item : "");
  g_autofree char *icon = g_strdup_printf ("icon %d", self->n_units);
  const gsize skip = strlen (self->scratch->folder);

  *unit = (Unit){ .exists = TRUE, .faction = faction, .text.sight = 10, .icon = self->n_units };
  g_strlcpy (unit->name, name, NAME_SIZE);
  g_strlcpy (unit->text.required, required, NAME_SIZE);
  scratch_write (self->scratch, path_of (self, unit, NULL) + skip, xml);
  scratch_write (self->scratch, path_of (self, unit, ICON) + skip, icon);
}

static void
write_trees (World *self)
{
  const Unit *units = self->shown.units;

  scratch_write (self->scratch, "mods/a/a.xml", "<tech-tree/>");
  scratch_write (self->scratch, "mods/b/b.xml", "<tech-tree/>");
  scratch_write (self->scratch, "mods/a/factions/f/f.xml", "<faction/>");
  scratch_write (self->scratch, "mods/a/factions/g/g.xml", "<faction/>");
  scratch_write (self->scratch, "mods/b/factions/f/f.xml", "<faction/>");
  write_unit (self, A_F, "anchor", "");
  write_unit (self, B_F, "soft", "");
  write_unit (self, A_F, "cart", "");
  write_unit (self, B_F, "hard", "");
  write_unit (self, A_F, "hall", "cart");
  write_unit (self, A_G, "cart", "cart");
  write_unit (self, A_G, "hall", "cart");
  g_assert_no_errno (
    symlink ("../../a/factions/g", scratch_path (self->scratch, "mods/b/factions/g")));
  g_assert_no_errno (g_unlink (path_of (self, &units[SOFT], NULL)));
  g_assert_no_errno (symlink ("../../../../../a/factions/f/units/anchor/anchor.xml",
                              path_of (self, &units[SOFT], NULL)));
  g_assert_no_errno (g_unlink (path_of (self, &units[3], NULL)));
  g_assert_no_errno (link (path_of (self, &units[2], NULL), path_of (self, &units[3], NULL)));
  self->shown.units[SOFT].is_link = TRUE;
  self->saved = self->shown;
}

static void
play (guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (GArray) undo_states = g_array_new (FALSE, FALSE, sizeof (State));
  g_autoptr (GArray) redo_states = g_array_new (FALSE, FALSE, sizeof (State));
  World world = { .random = random,
                  .log = log,
                  .scratch = scratch,
                  .undo = undo_states,
                  .redo = redo_states,
                  .last_number = 100 };

  g_string_printf (log, "MUSTER_SEED=%u\n", seed);
  write_trees (&world);
  start_editor (&world);
  for (int count = 0; count < N_ACTIONS; count++) {
    int id = pick (&world, world.n_units);

    /* Trouble comes from doing several things to one unit, so the latest is favoured. */
    if (pick (&world, 2) == 0)
      id = world.n_units - 1;
    while (!world.shown.units[id].exists)
      id--;
    actions[pick (&world, G_N_ELEMENTS (actions))](&world, id);
    compare_editor (&world);
    compare_disk (&world);
  }
  kill_editor (&world);
  /* The sources that the files' monitors have queued would pile up. */
  while (g_main_context_iteration (NULL, FALSE))
    continue;
}

static guint32
read_number (const char *variable, guint32 otherwise)
{
  return g_getenv (variable) != NULL ? (guint32) strtoul (g_getenv (variable), NULL, 10)
                                     : otherwise;
}

static void
test_sequences (void)
{
  const guint32 first = read_number ("MUSTER_SEED", 1);

  for (guint32 i = 0; i < read_number ("MUSTER_SEQUENCES", 60); i++)
    play (first + i);
}

int
main (int argc, char **argv)
{
  muster_rig_reader_serve (argc, argv);
  /* gdk-pixbuf tells formats by the system's MIME types, which the isolation would hide. */
  g_content_type_set_mime_dirs (
    (const char *[]){ "/usr/local/share/mime", "/usr/share/mime", NULL });
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/sequences/random", test_sequences);
  return g_test_run ();
}
