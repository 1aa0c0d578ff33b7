/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The rules beyond the field tables for upgrades, factions, resources and the tech file. */

#include "muster-check-private.h"
#include "muster-value.h"

#include "muster-rename-files.h"
#include "muster-tree-locate.h"

#define MAX_GAE_RESOURCES 256
#define MAX_SUBFACTIONS 31

static void
report_layout (MusterFileCheck *self, const char *message)
{
  muster_report_add (self->fields.report, RULE (TREE_LAYOUT), LOAD_ERROR, self->root->start, "%s",
                     message);
}

static void
report_listed_twice (MusterFileCheck *self, const MusterNode *again, const char *name)
{
  const MusterNode *list = muster_node_parent (again);
  MusterReport *report = self->fields.report;
  MusterProblem *problem;

  if (muster_node_is (list, "cost-modifiers") || muster_node_is (list, "store-modifiers"))
    problem = muster_report_add (report, RULE (LISTED_TWICE), LOAD_ERROR, again->start,
                                 _ ("“%s” is listed twice"), name);
  else if (self->engine != MUSTER_ENGINE_MEGAGLEST)
    problem = muster_report_add (report, RULE (LISTED_TWICE), WARNING, again->start,
                                 _ ("“%s” is listed twice, and both amounts count"), name);
  else
    problem = muster_report_add (report, RULE (LISTED_TWICE), WARNING, again->start,
                                 _ ("“%s” is listed twice, and only the last amount counts"), name);
  problem->attribute = "name";
}

static void
check_resource_list (MusterFileCheck *self, const MusterNode *list)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  MUSTER_FOREACH_NAMED (resource, list, "resource") {
    char *name = muster_node_dup (resource, "name");

    if (name != NULL && !g_hash_table_add (seen, name))
      report_listed_twice (self, resource, name);
  }
}

static void
check_health_bar (MusterFileCheck *self, const MusterNode *visible)
{
  static const char *const keywords[] = { "always", "selected", "ifNeeded", "off", NULL };
  g_autofree char *value = muster_node_dup (visible, "value");
  g_auto (GStrv) words = g_strsplit (value != NULL ? value : "", "|", -1);
  const char *unknown = g_strcmp0 (value, "") == 0 ? value : NULL;

  for (char **word = words; *word != NULL && unknown == NULL; word++) {
    if (!g_strv_contains (keywords, g_strstrip (*word)))
      unknown = *word;
  }
  if (unknown != NULL)
    muster_report_add (self->fields.report, CORE_RULE (BAD_VALUE), LOAD_ERROR, visible->start,
                       _ ("“%s” is not one of %s"), unknown, "always, selected, ifNeeded, off")
      ->attribute = "value";
}

void
muster_check_shared_element (MusterFileCheck *self, const MusterNode *node)
{
  if (muster_node_is (node, "resource-requirements") || muster_node_is (node, "resources-stored") ||
      muster_node_is (node, "cost-modifiers") || muster_node_is (node, "store-modifiers"))
    check_resource_list (self, node);
  else if (muster_node_is (node, "healthbar"))
    check_health_bar (self, muster_node_child (node, "visible"));
}

static void
check_upgrade (MusterFileCheck *self)
{
  const char *name = muster_tree_file_get_name (self->file);

  if (muster_check_find_user (self->file, MUSTER_USE_RESEARCH, name) == NULL)
    muster_report_add (self->fields.report, RULE (UNRESEARCHED_UPGRADE), NOTE, self->root->start,
                       _ ("No unit researches the upgrade “%s”, so only a scenario can grant it"),
                       name);
}

static void
check_resource (MusterFileCheck *self)
{
  const MusterNode *type = muster_node_child (self->root, "type");
  int interval;

  if (muster_node_has_value (type, "value", "consumable") &&
      muster_check_read_int (self, type, "interval", &interval) && interval == 0)
    muster_check_report_at (self, RULE (DIVISION_BY_ZERO), PLAY_ERROR, type, "interval",
                            _ ("With an interval of 0, the game crashes as play starts"));
}

static void
check_link (MusterFileCheck *self)
{
  g_autofree char *linked = muster_node_dup (muster_node_child (self->root, "techtree"), "name");
  const MusterFaction *faction = muster_faction_of (self->file);
  const char *folder = muster_tree_get_folder (muster_tree_of (self->file));
  g_autofree char *shipped = NULL;

  if (linked == NULL || faction->file != self->file)
    return;
  shipped = muster_tree_locate_shipped (linked);
  if (shipped != NULL)
    muster_report_add (
      self->fields.report, RULE (BROKEN_LINK), LOAD_ERROR, self->root->start,
      _ (
        "The faction is a link to “%s”. The game takes the installed tree of that name before any other, and finds no faction “%s” there"),
      linked, faction->name);
  else if (muster_tree_is_link_hidden (folder, linked, faction->name))
    muster_report_add (
      self->fields.report, RULE (NOT_CHECKED), NOTE, self->root->start,
      _ (
        "The link to the tech tree “%s” could not be checked, because the sandbox may hide that tree. Open the folder that holds both, or choose the game’s data in Preferences"),
      linked);
  else
    muster_report_add (self->fields.report, RULE (BROKEN_LINK), LOAD_ERROR, self->root->start,
                       _ ("The faction is a link to the tech tree “%s”, where it cannot be found"),
                       linked);
}

static void
check_gae_faction (MusterFileCheck *self)
{
  const MusterFaction *faction = muster_faction_of (self->file);
  g_auto (GStrv) subfactions =
    muster_tree_file_list_declared (self->file, "subfactions", "subfaction");

  if (faction->unit_names != NULL && faction->unit_names[0] == NULL)
    report_layout (self, _ ("The faction has no unit, and GAE needs one"));
  if (faction->upgrade_names != NULL && faction->upgrade_names[0] == NULL &&
      self->engine == MUSTER_ENGINE_GAE_0_3_2)
    report_layout (self, _ ("The faction has no upgrade, and GAE 0.3.2 needs one"));
  if (subfactions != NULL &&
      g_strv_length (subfactions) >
        MAX_SUBFACTIONS + (guint) g_strv_contains ((const char *const *) subfactions, "base"))
    muster_check_report_at (self, RULE (OVERFLOW), WARNING, self->root, "subfactions",
                            _ ("The game can use only %d subfactions besides “base”"),
                            MAX_SUBFACTIONS);
}

/* Checks whether @file may be the tech resource with number 1. A broken file counts, as it may
 * be. */
static gboolean
may_be_first_resource (MusterTreeFile *file)
{
  const MusterNode *type = muster_node_child (muster_tree_file_get_root (file), "type");
  g_autofree char *text = muster_node_dup (muster_node_child (type, "resource-number"), "value");
  int number;

  if (muster_node_has_value (type, "value", "tech"))
    return !muster_parse_int (text, &number) || number == 1;
  return type == NULL;
}

static void
check_resources (MusterFileCheck *self)
{
  MusterTree *tree = muster_tree_of (self->file);
  g_autofree char *folder = g_build_filename (muster_tree_get_folder (tree), "resources", NULL);
  g_auto (GStrv) entries = muster_file_view_list (muster_tree_get_view (tree), folder);
  gboolean has_first = FALSE;
  guint count = 0;

  for (char **entry = entries; *entry != NULL; entry++) {
    MusterTreeFile *resource = muster_tree_find_named (tree, NULL, MUSTER_ROLE_RESOURCE, *entry);
    g_autofree char *name = g_filename_display_name (*entry);

    count += resource != NULL;
    has_first |= resource != NULL && may_be_first_resource (resource);
    if (resource == NULL && self->engine == MUSTER_ENGINE_MEGAGLEST)
      muster_report_add (
        self->fields.report, RULE (TREE_LAYOUT), LOAD_ERROR, self->root->start,
        _ ("“resources/%s” is no folder, but the engine takes all that is there for a resource"),
        name);
  }
  if (count == 0)
    report_layout (self, _ ("The tree has no resource, and the engine needs one"));
  else if (count > MAX_GAE_RESOURCES && self->engine != MUSTER_ENGINE_MEGAGLEST)
    report_layout (self, _ ("GAE takes at most 256 resources"));
  else if (!has_first)
    muster_report_add (
      self->fields.report, RULE (NO_FIRST_RESOURCE), LOAD_ERROR, self->root->start,
      _ ("No resource of the type tech has the number 1, which every shipped map places"));
}

static gboolean
name_after_folder (gpointer tree)
{
  return muster_tree_name_after_folder (tree, NULL);
}

/* Notes a tech file that is not named after its folder. A checkout or a copy often has another
 * name for a while, so this is not an error. */
static void
check_tech_name (MusterFileCheck *self)
{
  g_autofree char *expected =
    muster_tree_dup_file_in (muster_tree_get_folder (muster_tree_of (self->file)));
  g_autofree char *name = g_filename_display_basename (expected);
  MusterProblem *problem;

  if (g_str_equal (expected, muster_tree_file_get_path (self->file)))
    return;
  problem = muster_report_add (
    self->fields.report, RULE (TREE_LAYOUT), NOTE, self->root->start,
    _ (
      "The engine looks for “%s”, and will not find the tree without it. Give the folder and this file one name before you play"),
    name);
  muster_report_offer_fix (self->fields.report, GUESS, _ ("Rename to “%s”"), name);
  problem->fix_step = (MusterFixStep){ name_after_folder, muster_tree_of (self->file) };
}

static void
check_not_hidden (MusterFileCheck *self)
{
  g_autofree char *hiding =
    muster_tree_locate_hiding (muster_tree_get_folder (muster_tree_of (self->file)));
  g_autofree char *name = hiding != NULL ? g_filename_display_name (hiding) : NULL;

  if (hiding != NULL)
    muster_report_add (
      self->fields.report, RULE (HIDDEN_TREE), WARNING, self->root->start,
      _ (
        "The game plays the installed tree “%s” instead, since it has the same name. Give this tree’s folder and its file another name"),
      name);
}

static gboolean
has_faction_without_loading_screen (MusterTree *tree)
{
  const GPtrArray *factions = muster_tree_get_factions (tree);

  for (guint i = 0; i < factions->len; i++) {
    const MusterFaction *faction = g_ptr_array_index (factions, i);

    if (muster_node_child (muster_tree_file_get_root (faction->file), "loading-screen") == NULL)
      return TRUE;
  }
  return FALSE;
}

/* GAE reads the tree's loading screen only for a faction that has none of its own. */
static void
forgive_unread_loading_screen (MusterFileCheck *self)
{
  const MusterNode *screen = muster_node_child (self->root, "loading-screen");
  const GPtrArray *problems = self->fields.report->problems;

  if (screen == NULL || has_faction_without_loading_screen (muster_tree_of (self->file)))
    return;
  for (guint i = 0; i < problems->len; i++) {
    MusterProblem *problem = g_ptr_array_index (problems, i);

    if (problem->rule != CORE_RULE (XML_SYNTAX) && problem->position.offset >= screen->start &&
        problem->position.offset < screen->end)
      problem->severity = MAX (problem->severity, WARNING);
  }
}

void
muster_check_other_file (MusterFileCheck *self)
{
  const MusterTreeFileKind kind = muster_tree_file_get_kind (self->file);

  if (kind == MUSTER_TREE_FILE_UPGRADE) {
    check_upgrade (self);
    muster_check_upgrade_traps (self);
  } else if (kind == MUSTER_TREE_FILE_RESOURCE) {
    check_resource (self);
  } else if (kind == MUSTER_TREE_FILE_TECH) {
    if (self->engine == MUSTER_ENGINE_MEGAGLEST)
      check_not_hidden (self);
    else
      forgive_unread_loading_screen (self);
    check_tech_name (self);
    check_resources (self);
    muster_check_unused_files (self);
    muster_check_words (self);
  } else if (muster_node_is (self->root, "link") && self->engine != MUSTER_ENGINE_MEGAGLEST) {
    /* The field check has reported the parts of a faction that a link lacks. Replace those
     * problems with their one cause. */
    g_ptr_array_set_size (self->fields.report->problems, 0);
    muster_report_add (
      self->fields.report, RULE (BROKEN_LINK), LOAD_ERROR, self->root->start,
      _ ("The faction is a <link>, which only MegaGlest follows. GAE will refuse to load it"));
  } else if (muster_node_is (self->root, "link")) {
    check_link (self);
  } else {
    if (self->engine != MUSTER_ENGINE_MEGAGLEST)
      check_gae_faction (self);
    muster_check_faction_start (self);
  }
}
