/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-new-unit.h"

#include "muster-item-actions-private.h"
#include "muster-making.h"

static const struct {
  const char *id, *label;
} blanks[MUSTER_N_BLANKS] = {
  [MUSTER_BLANK_WORKER] = { "worker", N_ ("Worker") },
  [MUSTER_BLANK_BUILDING] = { "building", N_ ("Building") },
  [MUSTER_BLANK_SOLDIER] = { "soldier", N_ ("Soldier") },
  [MUSTER_BLANK_ARCHER] = { "archer", N_ ("Archer") },
  [MUSTER_BLANK_RECRUIT] = { "recruit", N_ ("Plain") },
};

static gboolean
has_of_type (MusterUnit *unit, const char *section, const char *type)
{
  MUSTER_FOREACH_CHILD (item, muster_unit_get_section (unit, section)) {
    if (muster_node_has_value (muster_node_child (item, "type"), "value", type))
      return TRUE;
  }
  return FALSE;
}

/* Returns: (transfer container): the names of the units that have a skill of @type. */
static GPtrArray *
list_skilled (const MusterFaction *faction, const char *type)
{
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < faction->units->len; i++) {
    if (has_of_type (faction->units->pdata[i], "skills", type))
      g_ptr_array_add (names, (gpointer) muster_unit_get_name (faction->units->pdata[i]));
  }
  return names;
}

/* Returns: (transfer container): the names of the resources that lie on a map. */
static GPtrArray *
list_gathered (MusterTree *tree)
{
  const GPtrArray *files = muster_tree_get_files (tree);
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < files->len; i++) {
    const MusterNode *type =
      muster_node_child (muster_tree_file_get_root (files->pdata[i]), "type");

    if (muster_tree_file_get_kind (files->pdata[i]) == MUSTER_TREE_FILE_RESOURCE &&
        (muster_node_has_value (type, "value", "tech") ||
         muster_node_has_value (type, "value", "tileset")))
      g_ptr_array_add (names, (gpointer) muster_tree_file_get_name (files->pdata[i]));
  }
  return names;
}

/* Gives @list (nullable) one entry like its first for each of @names. Without names it stays, and
 * the copy then drops what the faction lacks. */
static void
refill (MusterEdit *edit, const MusterNode *list, const GPtrArray *names)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func (g_free);
  const MusterNode *first = NULL;

  if (names->len == 0)
    return;
  MUSTER_FOREACH_CHILD (entry, list) {
    if (first != NULL)
      muster_edit_remove_element (edit, entry);
    else
      first = entry;
  }
  for (guint i = 1; first != NULL && i < names->len; i++) {
    g_autoptr (MusterEdit) change = muster_edit_new ();

    muster_edit_set_attribute (change, first, "name", names->pdata[i]);
    g_ptr_array_add (sources, muster_node_dup_source (first, change));
  }
  if (first != NULL)
    muster_edit_set_attribute (edit, first, "name", names->pdata[0]);
  if (sources->len > 0)
    muster_edit_insert_sources (edit, muster_place_after (first), sources);
}

static void
aim_at_worker (MusterEdit *edit, const MusterNode *command, const MusterFaction *faction)
{
  g_autoptr (GPtrArray) workers = list_skilled (faction, "harvest");
  g_autofree char *name =
    workers->len > 0 ? g_strconcat ("produce_", workers->pdata[0], NULL) : NULL;

  if (name == NULL)
    return;
  muster_edit_set_attribute (edit, muster_node_child (command, "name"), "value", name);
  muster_edit_set_attribute (edit, muster_node_child (command, "produced-unit"), "name",
                             workers->pdata[0]);
}

/* Lets the blank gather, store, build and produce what the place of the item @data has. */
static gboolean
fit_blank (MusterTreeFile *blank, gpointer data, GError **error)
{
  const MusterTreeItem *item = data;
  const MusterNode *parameters = muster_unit_get_section (MUSTER_UNIT (blank), "parameters");
  g_autoptr (MusterEdit) edit = muster_document_new_edit (muster_tree_file_get_document (blank));
  g_autoptr (GPtrArray) gathered = list_gathered (item->tree);
  g_autoptr (GPtrArray) buildings = list_skilled (item->faction, "be_built");

  refill (edit, muster_node_child (parameters, "resources-stored"), gathered);
  MUSTER_FOREACH_CHILD (command, muster_unit_get_section (MUSTER_UNIT (blank), "commands")) {
    refill (edit, muster_node_child (command, "harvested-resources"), gathered);
    refill (edit, muster_node_child (command, "buildings"), buildings);
    refill (edit, muster_node_child (command, "repaired-units"), buildings);
    if (muster_node_child (command, "produced-unit") != NULL)
      aim_at_worker (edit, command, item->faction);
  }
  /* In a tree without gold, the unit would be free. */
  if (gathered->len > 0 &&
      !g_ptr_array_find_with_equal_func (gathered, "gold", g_str_equal, NULL)) {
    g_ptr_array_set_size (gathered, 1);
    refill (edit, muster_node_child (parameters, "resource-requirements"), gathered);
  }
  muster_document_apply (muster_tree_file_get_document (blank), edit);
  return TRUE;
}

static gboolean
let_make (MusterUnit *maker, MusterTreeItem item, MusterBlank blank, GError **error)
{
  g_autofree char *folder = muster_tree_item_dup_folder (item);
  g_autofree char *path = muster_tree_dup_file_in (folder);
  g_autofree char *icon = g_build_filename (folder, "images", "icon.png", NULL);

  return muster_unit_add_making (
    maker, blank == MUSTER_BLANK_BUILDING ? MUSTER_COMMAND_BUILD : MUSTER_COMMAND_PRODUCE,
    &(MusterProduct){ item.name, path, icon }, error);
}

static gboolean
is_at_start (MusterUnit *unit)
{
  return muster_reference_index_find_user (muster_tree_get_references (muster_tree_of (unit)),
                                           muster_faction_of (unit), MUSTER_USE_START,
                                           muster_unit_get_name (unit)) != NULL;
}

/* Counts the reasons why @unit is the one to make @blank. Returns 0 if it cannot. */
static guint
rate_maker (MusterUnit *unit, MusterBlank blank)
{
  const gboolean walks = has_of_type (unit, "skills", "move");
  guint rating = 1;

  /* A builder walks to its site, and a move skill would uproot a building. */
  if (muster_unit_get_section (unit, "parameters") == NULL ||
      (blank == MUSTER_BLANK_BUILDING && !walks))
    return 0;
  if (blank == MUSTER_BLANK_BUILDING)
    return 1 + 4 * has_of_type (unit, "commands", "build") +
           2 * has_of_type (unit, "commands", "harvest") + is_at_start (unit);
  MUSTER_FOREACH_CHILD (command, muster_unit_get_section (unit, "commands")) {
    g_autofree char *name = muster_node_dup (muster_node_child (command, "produced-unit"), "name");
    MusterUnit *product =
      name != NULL ? muster_faction_find_unit (muster_faction_of (unit), name) : NULL;

    if (product != NULL)
      rating +=
        1 + (has_of_type (product, "commands", "harvest") == (blank == MUSTER_BLANK_WORKER)) *
              (blank == MUSTER_BLANK_WORKER ? 9 : 2);
  }
  return walks ? 1 : rating + 1;
}

static int
compare_makers (gconstpointer a, gconstpointer b, gpointer blank)
{
  return (int) rate_maker (*(MusterUnit *const *) b, *(MusterBlank *) blank) -
         (int) rate_maker (*(MusterUnit *const *) a, *(MusterBlank *) blank);
}

const char *
muster_blank_get_id (MusterBlank self)
{
  return blanks[self].id;
}

const char *
muster_blank_get_label (MusterBlank self)
{
  return _ (blanks[self].label);
}

GPtrArray *
muster_faction_list_makers (const MusterFaction *faction, MusterBlank blank)
{
  GPtrArray *makers = g_ptr_array_new ();

  for (guint i = 0; i < faction->units->len; i++) {
    if (rate_maker (faction->units->pdata[i], blank) > 0)
      g_ptr_array_add (makers, faction->units->pdata[i]);
  }
  g_ptr_array_sort_with_data (makers, compare_makers, &blank);
  return makers;
}

gboolean
muster_tree_item_create_unit (MusterTreeItem self, MusterBlank blank, const char *maker,
                              GError **error)
{
  MusterUnit *unit = maker != NULL ? muster_faction_find_unit (self.faction, maker) : NULL;

  if (maker != NULL && unit == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("The faction has no unit “%s”"), maker);
  if (unit != NULL && rate_maker (unit, blank) == 0)
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ ("“%s” cannot make it: its file must be readable, and a builder must be able to walk"),
      maker);
  muster_history_begin (muster_tree_get_history (self.tree), NULL);
  return muster_tree_finish_step (
    self.tree,
    muster_tree_item_create_from (self, blanks[blank].id,
                                  blank != MUSTER_BLANK_RECRUIT ? fit_blank : NULL, &self, error) &&
      (unit == NULL || let_make (unit, self, blank, error)));
}
