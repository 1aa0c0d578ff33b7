/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-detect.h"

#include <glib/gi18n.h>
#include <string.h>

#include "muster-template.h"
#include "muster-tree-check.h"
#include "muster-tree-filling.h"
#include "muster-unit-fields-private.h"

/* A claim is the set of engines that a piece of evidence points to: MG, GM, G3 or GAE. */
#define N_CLAIMS (GAE + 1)

typedef struct {
  const char *parent; /* NULL for any */
  const char *name;
  guint claim;
} Marker;

static const Marker markers[] = {
  { "skill", "hp-cost", MG },
  { "skill", "attack-boost", MG },
  { NULL, "attack-boosts", MG },
  { "skill", "projectiles", MG },
  { "skill", "hitsound", MG },
  { "skill", "shake", MG },
  { "skill", "spawn", MG },
  { "skill", "unit", MG },
  { "skill", "animation-random-cycle-maxcount", MG },
  { "skill", "effects", GAE },
  { NULL, "emanations", GAE },
  { "skill", "particle-systems", GAE },
  { "skill", "min-range", GAE },
  { "skill", "max-range", GAE },
  { "skill", "pet", GAE },
  { "skill", "amount", GAE },
  { "skill", "multiplier", GAE },
  { "skill", "pet-only", GAE },
  { "skill", "self-allowed", GAE },
  { "skill", "self-only", GAE },
  { "command", "attack-skills", GAE },
  { NULL, "subfaction-restrictions", GAE },
  { "skill", "visible-only", GM },
  { "skill", "anim-stretch", GM },
  { "animation", "anim-file", GM },
  { "animation", "surface", GM },
  { "parameters", "cloak", GM },
  { "parameters", "detector", GM },
  { "parameters", "field", GM },
  { "command", "cost-modifier", GM },
  { "command", "produced-upgrades", GM },
};

/* An Omission counts the units that leave out an element which only some engines require. It is
 * evidence only if several units do so, since a single case is more likely a mistake. */
typedef struct {
  guint n_units;
  const MusterNode *first;
  const char *first_file;
  const MusterIndex *last_unit;
} Omission;

typedef struct {
  const char *file;
  Omission speeds, attack_parts;
  gboolean has_whole_attack;
  char *first[N_CLAIMS]; /* the first evidence for each claim, in words */
  GHashTable *by_name;   /* of Marker */
} Evidence;

static void
note (Evidence *self, guint claim, const MusterNode *node)
{
  g_autofree char *tag = NULL;

  if (claim == 0 || self->first[claim] != NULL)
    return;
  tag = muster_index_dup_span (node->index, node->start, node->content);
  self->first[claim] = g_strdup_printf (_ ("%s has %s on line %u"), self->file, tag,
                                        muster_index_locate (node->index, node->start).line);
}

static void
count_omission (Evidence *self, Omission *omission, const MusterNode *skill)
{
  if (omission->first == NULL) {
    omission->first = skill;
    omission->first_file = self->file;
  }
  omission->n_units += omission->last_unit != skill->index;
  omission->last_unit = skill->index;
}

static void
weigh_omission (Evidence *self, const Omission *omission, guint claim)
{
  self->file = omission->first_file;
  if (omission->n_units > 1)
    note (self, claim, omission->first);
}

static void
weigh_type (Evidence *self, const MusterNode *item, const MusterChoice *choice)
{
  const MusterNode *type = muster_node_child (item, "type");

  note (self, choice->dialects, type);
  if (muster_node_has_value (type, "value", "be-built") ||
      muster_node_has_value (type, "value", "attack-stopped"))
    note (self, GAE, type);
}

static void
weigh_skill (Evidence *self, const MusterNode *skill)
{
  const MusterSkillType type = muster_skill_type_of (skill, MUSTER_ENGINE_AUTOMATIC);

  if (type == MUSTER_SKILL_UNKNOWN)
    return;
  weigh_type (self, skill, &muster_skill_types[type]);
  if (muster_node_child (skill, "speed") == NULL || muster_node_child (skill, "anim-speed") == NULL)
    count_omission (self, &self->speeds, skill);
  if (type != MUSTER_SKILL_ATTACK)
    return;
  if (muster_node_child (skill, "splash") == NULL ||
      (muster_node_child (skill, "projectile") == NULL &&
       muster_node_child (skill, "projectiles") == NULL))
    count_omission (self, &self->attack_parts, skill);
  else
    self->has_whole_attack = TRUE;
}

static void
weigh_flags (Evidence *self, const MusterNode *list)
{
  const MusterField *field = muster_schema_find_scope (muster_unit_schema (G3), list).field;

  MUSTER_FOREACH_CHILD (item, muster_field_has (field, MUSTER_FIELD_BARE_FLAGS) ? list : NULL) {
    g_autofree char *keyword = muster_flag_dup_keyword (field, item);
    const MusterChoice *choice = muster_field_find_choice (field->children, MUSTER_ALWAYS, keyword);

    if (choice == NULL)
      continue;
    note (self, choice->dialects, item);
    if (muster_node_attribute (item, "value") == NULL || strstr (keyword, "water") != NULL ||
        g_str_equal (keyword, "amphibious"))
      note (self, GAE, item);
  }
}

static void
weigh_attributes (Evidence *self, const MusterNode *node)
{
  const MusterAttribute *path = muster_node_attribute (node, "path");

  if ((path != NULL && strchr ("${%~", node->index->text[path->value]) != NULL) ||
      muster_node_attribute (node, "minHp") != NULL ||
      muster_node_attribute (node, "start-value") != NULL ||
      muster_node_attribute (node, "start-percentage") != NULL)
    note (self, MG, node);
}

static void
weigh_unit (Evidence *self, const MusterNode *root)
{
  for (const MusterNode *node = root; root != NULL && node < muster_node_subtree_end (root);
       node++) {
    char name[40] = "";
    const Marker *marker;

    memcpy (name, node->index->text + node->start + 1, MIN (node->name_length, sizeof name - 1));
    marker = g_hash_table_lookup (self->by_name, name);
    if (marker != NULL &&
        (marker->parent == NULL || muster_node_is (muster_node_parent (node), marker->parent)))
      note (self, marker->claim, node);
    else if (g_str_equal (name, "skill"))
      weigh_skill (self, node);
    else if (g_str_equal (name, "command") &&
             muster_command_type_of (node, MUSTER_ENGINE_AUTOMATIC) != MUSTER_COMMAND_UNKNOWN)
      weigh_type (self, node,
                  &muster_command_types[muster_command_type_of (node, MUSTER_ENGINE_AUTOMATIC)]);
    else if (g_str_has_suffix (name, "fields") || g_str_equal (name, "flags"))
      weigh_flags (self, node);
    if (self->first[MG] == NULL)
      weigh_attributes (self, node);
  }
}

static void
weigh_tree (Evidence *self, MusterTree *tree)
{
  const GPtrArray *files = muster_tree_get_files (tree);
  g_autofree char *common = g_build_filename (muster_tree_get_folder (tree), "commondata", NULL);

  for (guint i = 0; i < files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);
    const MusterNode *root = muster_tree_file_get_root (file);

    if (root == NULL || muster_tree_file_get_kind (file) != MUSTER_TREE_FILE_FACTION)
      continue;
    self->file = muster_document_get_display_name (muster_tree_file_get_document (file));
    if (muster_node_is (root, "link"))
      note (self, MG, root);
    else if (muster_node_child (root, "subfactions") != NULL)
      note (self, GAE, muster_node_child (root, "subfactions"));
  }
  if (self->first[MG] == NULL && muster_tree_get_layout (tree) == MUSTER_TREE_WHOLE &&
      g_file_test (common, G_FILE_TEST_IS_DIR))
    self->first[MG] = g_strdup (_ ("The tree has a commondata folder"));
}

/* Returns the engine that finds the fewest errors in @units, among those that have evidence. */
static MusterEngine
choose_by_errors (MusterTree *tree, const GPtrArray *units, const Evidence *evidence)
{
  MusterEngine best = MG;
  guint fewest = G_MAXUINT;

  for (MusterEngine engine = MG; engine <= G3 && fewest > 0; engine <<= 1) {
    guint errors;

    if (evidence->first[engine] == NULL)
      continue;
    muster_tree_set_detected_engine (tree, engine, NULL);
    errors = muster_tree_files_count_errors (units);
    if (errors < fewest) {
      fewest = errors;
      best = engine;
    }
  }
  return best;
}

void
muster_tree_detect_engine (MusterTree *self)
{
  g_autoptr (GPtrArray) units = muster_tree_list_units (self, NULL);
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  Evidence evidence = { .by_name = by_name };
  g_autofree char *reason = NULL;
  MusterEngine detected = MG;
  guint n_candidates = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (markers); i++)
    g_hash_table_insert (by_name, (gpointer) markers[i].name, (gpointer) &markers[i]);
  weigh_tree (&evidence, self);
  for (guint i = 0; i < units->len; i++) {
    MusterDocument *document = muster_unit_get_document (g_ptr_array_index (units, i));

    evidence.file = muster_document_get_display_name (document);
    weigh_unit (&evidence, muster_document_get_root (document));
  }
  weigh_omission (&evidence, &evidence.speeds, MG);
  if (!evidence.has_whole_attack)
    weigh_omission (&evidence, &evidence.attack_parts, GAE);
  if (evidence.first[GM] == NULL && evidence.first[G3] == NULL)
    evidence.first[GM] = g_steal_pointer (&evidence.first[GAE]);

  for (MusterEngine engine = MG; engine <= G3; engine <<= 1) {
    if (evidence.first[engine] != NULL) {
      n_candidates++;
      detected = engine;
    }
  }

  if (n_candidates == 0) {
    reason = g_strdup (_ ("Nothing in the files is particular to one engine"));
  } else if (n_candidates == 1) {
    reason = g_strdup (evidence.first[detected]);
  } else {
    detected = choose_by_errors (self, units, &evidence);
    reason = g_strdup_printf (
      _ ("%s. There are signs of another engine too, but this one finds the fewest errors"),
      evidence.first[detected]);
  }
  muster_tree_set_detected_engine (self, detected, reason);
  for (guint i = 0; i < N_CLAIMS; i++)
    g_free (evidence.first[i]);
}
