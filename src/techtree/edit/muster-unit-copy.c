/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file copies a skill to another unit, and adapts it so that the engine loads it there. */

#include "muster-unit-edit.h"

#include <glib/gi18n.h>
#include <string.h>

#include "muster-asset-path.h"
#include "muster-error.h"
#include "muster-layout.h"
#include "muster-tree.h"
#include "muster-value.h"

typedef struct {
  MusterUnit *from, *to;
  MusterEdit *changes;          /* to the element that is being copied */
  GHashTable *skill_names;      /* a name in @from → the name in @to */
  MusterNamePool *taken;        /* the skill names of @to */
  GHashTable *particle_names;   /* a file of @from → the name of its copy */
  GPtrArray *skills;            /* still to be copied */
  MusterNamePool *effect_names; /* nullable: the effect names in use */
} Copy;

static char *move_path (Copy *self, MusterRole role, const char *value);

static void
move_paths_below (Copy *self, MusterEdit *edit, const MusterNode *parent)
{
  for (const MusterNode *node = parent + 1; node < muster_node_subtree_end (parent); node++) {
    g_autofree char *value = muster_node_dup (node, "path");
    g_autofree char *moved =
      value != NULL ? move_path (self,
                                 muster_node_is (node, "particle-file") ? MUSTER_ROLE_PARTICLES
                                                                        : MUSTER_ROLE_IMAGE,
                                 value)
                    : NULL;

    if (moved != NULL)
      muster_edit_set_attribute (edit, node, "path", moved);
  }
}

static char *
choose_particle_name (const Copy *self, const char *file, guint number)
{
  g_autofree char *name = g_path_get_basename (file);

  if (g_str_has_suffix (name, ".xml"))
    name[strlen (name) - strlen (".xml")] = '\0';
  return number == 1 ? g_strconcat (name, ".xml", NULL)
                     : g_strdup_printf ("%s_%u.xml", name, number);
}

/* Checks whether @path, once the tree is saved, has exactly the text of @document. */
static gboolean
has_same_text (MusterTree *tree, const char *path, MusterDocument *document)
{
  g_autoptr (MusterDocument) other = muster_tree_read_document (tree, path, NULL);

  return other != NULL && g_bytes_equal (muster_document_get_index (other)->bytes,
                                         muster_document_get_index (document)->bytes);
}

/* Returns: (transfer full) (nullable): a copy of the particle file @file, with paths that resolve
 * from the receiving unit. */
static MusterDocument *
adapt_particles (Copy *self, const char *file)
{
  g_autoptr (MusterDocument) original =
    muster_tree_read_document (muster_tree_of (self->from), file, NULL);
  g_autoptr (MusterEdit) edit = NULL;
  MusterDocument *copy;

  if (original == NULL || muster_document_get_root (original) == NULL)
    return NULL;
  copy = muster_document_copy_with (original, NULL);
  edit = muster_document_new_edit (copy);
  move_paths_below (self, edit, muster_document_get_root (copy));
  muster_document_apply (copy, edit);
  return copy;
}

/* The paths inside a particle file are relative to the unit, so each unit needs its own copy.
 * Returns: (transfer full) (nullable): the copy's name. */
static char *
copy_particle_file (Copy *self, const char *file)
{
  MusterTree *tree = muster_tree_of (self->to);
  g_autoptr (MusterDocument) copy = NULL;

  if (g_hash_table_contains (self->particle_names, file))
    return g_strdup (g_hash_table_lookup (self->particle_names, file));
  /* Recording the name first stops the recursion when particle files name each other. */
  g_hash_table_insert (self->particle_names, g_strdup (file), choose_particle_name (self, file, 1));

  copy = adapt_particles (self, file);
  for (guint number = 1; copy != NULL; number++) {
    g_autofree char *name = choose_particle_name (self, file, number);
    g_autofree char *path =
      g_build_filename (muster_tree_file_get_folder (MUSTER_TREE_FILE (self->to)), name, NULL);

    if (has_same_text (tree, path, copy) ||
        muster_workspace_create (muster_tree_get_workspace (tree), path, copy, NULL)) {
      g_hash_table_insert (self->particle_names, g_strdup (file), g_strdup (name));
      return g_steal_pointer (&name);
    }
  }
  return NULL;
}

/* Returns the path @value as the receiving unit must write it, or NULL if it needs no change. */
static char *
move_path (Copy *self, MusterRole role, const char *value)
{
  const MusterAssetBase from = muster_tree_file_get_asset_base (MUSTER_TREE_FILE (self->from));
  const MusterAssetBase to = muster_tree_file_get_asset_base (MUSTER_TREE_FILE (self->to));
  g_autofree char *file = value[0] != '\0' ? muster_asset_path_resolve (from, role, value) : NULL;
  g_autofree char *there = file != NULL ? muster_asset_path_resolve (to, role, value) : NULL;
  char *copy;

  if (file == NULL || g_strcmp0 (file, there) == 0)
    return NULL;
  copy = role == MUSTER_ROLE_PARTICLES ? copy_particle_file (self, file) : NULL;
  return copy != NULL ? copy : muster_asset_path_make (to, role, file);
}

static const char *
queue_skill (Copy *self, const MusterNode *skill, const char *name)
{
  char *unique = g_strdup (muster_name_pool_take (self->taken, name));
  g_hash_table_insert (self->skill_names, g_strdup (name), unique);
  g_ptr_array_add (self->skills, (gpointer) skill);
  return unique;
}

/* Returns the name to use in the receiving unit for the skill @name. A skill that is not being
 * copied yet maps to that unit's own skill of the same type, or else is queued for copying. */
static char *
map_skill (Copy *self, const MusterNode *near, const char *name)
{
  const MusterEngine engine = muster_unit_get_engine (self->to);
  const MusterNode *here = muster_unit_get_section (self->to, "skills");
  const MusterNode *original = muster_skill_find (near, name);
  const MusterSkillType type = muster_skill_type_of (original, engine);
  const MusterNode *own = muster_skill_find (here, name);

  if (original == NULL || g_hash_table_contains (self->skill_names, name))
    return g_strdup (g_hash_table_lookup (self->skill_names, name));
  if (muster_skill_type_of (own, engine) != type)
    own = muster_skill_find_of_type (here, type, engine);
  return own != NULL ? muster_skill_dup_name (own) : g_strdup (queue_skill (self, original, name));
}

static void
adapt_reference (Copy *self, const MusterReference *reference)
{
  const MusterField *field = reference->field;
  const MusterNode *node = reference->node;
  const char *value = reference->target;
  g_autofree char *adapted = NULL;

  if (field->role == MUSTER_ROLE_SKILL)
    adapted = map_skill (self, node, value);
  else if (muster_role_traits[field->role].reach == MUSTER_REACH_DISK)
    adapted = move_path (self, field->role, value);
  if (adapted != NULL)
    muster_edit_set_attribute (self->changes, node, muster_field_get_attribute (field), adapted);
  if (field->role == MUSTER_ROLE_PARTICLES)
    move_paths_below (self, self->changes, node);
}

/* Replaces a reference to one of the source unit's shared <attack-boosts> with the boost itself,
 * since the receiving unit does not have it. */
static void
inline_shared_boost (Copy *self, const MusterNode *boost)
{
  g_autofree char *name = muster_node_dup (boost, "name");

  MUSTER_FOREACH_NAMED (shared,
                        name != NULL ? muster_unit_get_section (self->from, "attack-boosts") : NULL,
                        "attack-boost") {
    g_autoptr (MusterEdit) changes = NULL;
    g_autofree char *source = NULL;

    if (!muster_node_has_value (shared, "name", name))
      continue;
    changes = muster_edit_new ();
    for (const MusterNode *part = muster_node_child (muster_node_child (shared, "particles"), NULL);
         part != NULL; part = muster_node_next (part, NULL)) {
      g_autofree char *value = muster_node_dup (part, "path");
      g_autofree char *moved =
        value != NULL ? move_path (self, MUSTER_ROLE_PARTICLES, value) : NULL;

      if (moved != NULL)
        muster_edit_set_attribute (changes, part, "path", moved);
    }
    source = muster_node_dup_source (shared, changes);
    muster_edit_splice (self->changes, boost->start, boost->end, g_strchug (source));
    return;
  }
}

static char *
dup_adapted (Copy *self, const MusterNode *node, const char *name)
{
  g_autoptr (MusterEdit) changes = muster_document_new_edit (muster_unit_get_document (self->to));
  g_autoptr (GPtrArray) references = muster_references_list_within (
    muster_tree_file_get_references (MUSTER_TREE_FILE (self->from)), node);

  self->changes = changes;
  for (guint i = 0; i < references->len; i++)
    adapt_reference (self, g_ptr_array_index (references, i));
  muster_edit_rename_effects (changes, references, self->effect_names);
  inline_shared_boost (self, muster_node_child (node, "attack-boost"));
  if (name != NULL)
    muster_edit_set_attribute (changes, muster_node_child (node, "name"), "value", name);
  self->changes = NULL;
  return muster_node_dup_source (node, changes);
}

static void
add_copies (Copy *self, MusterEdit *edit, const GPtrArray *commands)
{
  const MusterNode *list = muster_unit_get_section (self->to, "commands");
  g_autoptr (GPtrArray) command_sources = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) skill_sources = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < commands->len; i++) {
    g_autofree char *name = muster_skill_dup_name (g_ptr_array_index (commands, i));
    g_autofree char *unique = name != NULL ? muster_make_free_name (list, name) : NULL;

    g_ptr_array_add (command_sources, dup_adapted (self, g_ptr_array_index (commands, i), unique));
  }
  for (guint i = 0; i < self->skills->len; i++) {
    g_autofree char *name = muster_skill_dup_name (g_ptr_array_index (self->skills, i));

    g_ptr_array_add (skill_sources, dup_adapted (self, g_ptr_array_index (self->skills, i),
                                                 g_hash_table_lookup (self->skill_names, name)));
  }
  muster_edit_insert_sources (
    edit, muster_place_last (muster_unit_get_section (self->to, "skills")), skill_sources);
  muster_edit_select_inserted (edit);
  if (command_sources->len > 0)
    muster_edit_insert_sources (edit, muster_place_last (list), command_sources);
}

gboolean
muster_unit_copy_skill (MusterUnit *self, MusterUnit *source, const MusterNode *skill,
                        gboolean with_commands, GError **error)
{
  g_autoptr (GHashTable) skill_names =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) particle_names =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (MusterNamePool) taken =
    muster_list_taken_names (muster_unit_get_section (self, "skills"));
  g_autoptr (GPtrArray) skills = g_ptr_array_new ();
  g_autoptr (GPtrArray) commands =
    with_commands ? muster_unit_list_users (source, skill) : g_ptr_array_new ();
  g_autoptr (MusterEdit) edit = muster_document_new_edit (muster_unit_get_document (self));
  g_autofree char *name = muster_skill_dup_name (skill);
  MusterHistory *history = muster_document_get_history (muster_unit_get_document (self));
  g_autoptr (MusterNamePool) effect_names = muster_tree_list_effect_names (muster_tree_of (self));
  Copy copy = { .from = source,
                .to = self,
                .skill_names = skill_names,
                .taken = taken,
                .particle_names = particle_names,
                .skills = skills,
                .effect_names = effect_names };

  if (muster_unit_require_section (self, "skills", error) == NULL ||
      (commands->len > 0 && muster_unit_require_section (self, "commands", error) == NULL))
    return FALSE;
  if (name == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("The skill needs a name first"));

  queue_skill (&copy, skill, name);
  muster_history_begin (history, NULL);
  add_copies (&copy, edit, commands);
  muster_document_apply (muster_unit_get_document (self), edit);
  muster_history_end (history);
  return TRUE;
}
