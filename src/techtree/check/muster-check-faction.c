/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Checks for a faction that loads but cannot play a match, as it has no building or no storage. */

#include "muster-check-private.h"

#include "muster-value.h"

/* Returns: (transfer container) (nullable): of MusterUnit. NULL if the list is missing, or a
 * unit in it is unknown or broken, which is reported elsewhere. */
static GPtrArray *
list_starting_units (const MusterFileCheck *self)
{
  const MusterNode *list = muster_node_child (self->root, "starting-units");
  g_autoptr (GPtrArray) units = g_ptr_array_new ();

  MUSTER_FOREACH_CHILD (item, list) {
    g_autofree char *name = muster_node_dup (item, "name");
    MusterUnit *unit = muster_faction_find_unit (muster_faction_of (self->file), name);

    if (unit == NULL || muster_unit_get_section (unit, "parameters") == NULL)
      return NULL;
    if (!muster_node_has_value (item, "amount", "0"))
      g_ptr_array_add (units, unit);
  }
  return list != NULL ? g_steal_pointer (&units) : NULL;
}

static gboolean
is_wall (const MusterNode *parameters)
{
  MUSTER_FOREACH_CHILD (property, muster_node_child (parameters, "properties")) {
    if (muster_node_is (property, "wall") || muster_node_has_value (property, "value", "wall"))
      return TRUE;
  }
  return FALSE;
}

static gboolean
counts_for_victory (MusterUnit *unit, MusterEngine engine)
{
  const MusterNode *parameters = muster_unit_get_section (unit, "parameters");
  const MusterNode *setting = muster_node_child (parameters, "count-in-victory-conditions");
  const gboolean is_built =
    muster_skill_find_of_type (parameters, MUSTER_SKILL_BE_BUILT, engine) != NULL ||
    muster_skill_find_of_type (parameters, MUSTER_SKILL_BUILD_SELF, engine) != NULL;

  if (engine != MUSTER_ENGINE_MEGAGLEST)
    return is_built && !is_wall (parameters);
  return setting != NULL ? !muster_node_has_value (setting, "value", "false") : is_built;
}

static void
check_has_building (MusterFileCheck *self, const GPtrArray *starters)
{
  for (guint i = 0; i < starters->len; i++) {
    if (counts_for_victory (g_ptr_array_index (starters, i), self->engine))
      return;
  }
  muster_check_report_at (
    self, RULE (LOSES_AT_ONCE), WARNING, self->root, "starting-units",
    self->engine == MUSTER_ENGINE_MEGAGLEST
      ? _ (
          "The faction starts with no building, so it loses the match at once. Let it start with a unit that has a be_built skill or counts for victory")
      : _ (
          "The faction starts with no building, so it loses the match at once. Let it start with a unit that has a be_built skill and is no wall"));
}

/* A player can keep any amount of a static resource. */
static gboolean
needs_storage (const MusterFileCheck *self, const char *resource)
{
  const MusterNode *root = muster_tree_file_get_root (
    muster_tree_find_named (muster_tree_of (self->file), NULL, MUSTER_ROLE_RESOURCE, resource));
  const MusterNode *type = muster_node_child (root, "type");

  return type != NULL && !muster_node_has_value (type, "value", "static") &&
         !(self->engine == MUSTER_ENGINE_GAE &&
           muster_node_has_value (muster_node_child (root, "infinite-store"), "value", "true"));
}

/* An amount that is not a number is reported elsewhere, and counts here as more than 0. */
static gboolean
has_amount (const MusterNode *item, const char *attribute)
{
  g_autofree char *text = muster_node_dup (item, attribute);
  int amount;

  return text != NULL && (!muster_parse_int (text, &amount) || amount > 0);
}

/* Whether a command of the faction makes the unit or the upgrade @file. */
static gboolean
can_be_bought (MusterTreeFile *file)
{
  const char *name = muster_tree_file_get_name (file);

  if (!MUSTER_IS_UNIT (file))
    return muster_check_find_user (file, MUSTER_USE_RESEARCH, name) != NULL;
  return muster_check_find_user (file, MUSTER_USE_PRODUCE, name) != NULL ||
         muster_check_find_user (file, MUSTER_USE_BUILD, name) != NULL;
}

/* A ResourceUse records how the files of one faction use one resource. */
typedef struct {
  const MusterNode *at_start; /* nullable: its item among the starting resources */
  gboolean is_needed, is_stored, is_stored_at_start;
} ResourceUse;

static void
note_mention (ResourceUse *use, MusterMention mention, const GPtrArray *starters)
{
  const MusterNode *item = mention.reference->node;
  const MusterNode *list = muster_node_parent (item);

  if (muster_node_is (list, "resources-stored") && has_amount (item, "amount")) {
    use->is_stored = TRUE;
    use->is_stored_at_start |= g_ptr_array_find ((GPtrArray *) starters, mention.file, NULL);
  } else if (muster_node_is (list, "store-modifiers")) {
    use->is_stored |= has_amount (item, "addition");
  } else if (muster_node_is (list, "starting-resources") && has_amount (item, "amount")) {
    use->at_start = item;
  } else if (!use->is_needed) {
    use->is_needed = muster_node_is (list, "harvested-resources") ||
                     (muster_node_is (list, "resource-requirements") &&
                      has_amount (item, "amount") && can_be_bought (mention.file));
  }
}

static void
check_storage (MusterFileCheck *self, const char *resource, const GPtrArray *starters)
{
  g_autoptr (GArray) mentions = muster_reference_index_find_name (
    muster_tree_get_references (muster_tree_of (self->file)), NULL, MUSTER_ROLE_RESOURCE, resource);
  ResourceUse use = { 0 };

  for (guint i = 0; i < mentions->len; i++) {
    const MusterMention mention = g_array_index (mentions, MusterMention, i);

    if (mention.reference->is_read &&
        muster_faction_of (mention.file) == muster_faction_of (self->file))
      note_mention (&use, mention, starters);
  }
  if (!use.is_stored && (use.is_needed || use.at_start != NULL))
    muster_report_add (
      self->fields.report, RULE (UNSTORED_RESOURCE), WARNING,
      use.at_start != NULL ? use.at_start->start : self->root->start,
      _ (
        "No unit of the faction stores “%s”, so a player can keep none of it. Add it to the storage of a starting building"),
      resource);
  else if (!use.is_stored_at_start && use.at_start != NULL)
    muster_report_add (
      self->fields.report, RULE (UNSTORED_RESOURCE), WARNING, use.at_start->start,
      _ (
        "No starting unit stores “%s”, so the player loses this amount. Add it to the storage of a starting building"),
      resource);
}

void
muster_check_faction_start (MusterFileCheck *self)
{
  g_autoptr (GPtrArray) starters = list_starting_units (self);
  g_auto (GStrv) resources = muster_tree_container_list_names (
    MUSTER_TREE_CONTAINER (muster_tree_of (self->file)), MUSTER_ROLE_RESOURCE);

  if (starters == NULL)
    return;
  check_has_building (self, starters);
  for (char **resource = resources; resource != NULL && *resource != NULL; resource++) {
    if (needs_storage (self, *resource))
      check_storage (self, *resource, starters);
  }
}
