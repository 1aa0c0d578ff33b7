/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-references.h"

#include "muster-engine.h"
#include "muster-tree-fields.h"

struct _MusterReferences {
  GPtrArray *all;
  GHashTable *by_target; /* a MusterReference → all that have its role and target */
  GPtrArray *none;
  GStringChunk *targets;
};

static guint
hash_reference (gconstpointer key)
{
  const MusterReference *reference = key;

  return g_str_hash (reference->target) + reference->role;
}

static gboolean
have_same_target (gconstpointer a, gconstpointer b)
{
  const MusterReference *left = a, *right = b;

  return left->role == right->role && g_str_equal (left->target, right->target);
}

static void
add_reference (MusterReferences *self, MusterReference reference)
{
  MusterReference *added = g_memdup2 (&reference, sizeof reference);
  GPtrArray *alike;

  added->target = g_string_chunk_insert (self->targets, reference.target);
  g_ptr_array_add (self->all, added);
  if (muster_role_traits[reference.role].reach == MUSTER_REACH_DISK)
    return;

  alike = g_hash_table_lookup (self->by_target, added);
  if (alike == NULL) {
    alike = g_ptr_array_sized_new (1);
    g_hash_table_insert (self->by_target, added, alike);
  }
  g_ptr_array_add (alike, added);
}

static void
add_value (MusterReferences *self, const MusterField *field, const MusterNode *node,
           gboolean is_read)
{
  MusterReference reference = {
    .node = node, .field = field, .role = field->role, .is_read = is_read
  };
  g_autofree char *value = NULL;
  g_auto (GStrv) names = NULL;

  if (muster_role_traits[field->role].reach == MUSTER_REACH_NONE)
    return;
  value = muster_node_dup (node, muster_field_get_attribute (field));
  if (value == NULL)
    return;

  if (field->role != MUSTER_ROLE_SKILL_LIST) {
    reference.target = value;
    add_reference (self, reference);
    return;
  }
  names = g_strsplit (value, ",", -1);
  reference.role = MUSTER_ROLE_SKILL;
  for (char **name = names; *name != NULL; name++) {
    reference.target = *name;
    add_reference (self, reference);
  }
}

static void add_element (MusterReferences *self, MusterScope scope, const MusterNode *node,
                         gboolean is_read);

/* Adds the references among the children of @node that override a particle file's elements. @naming
 * is the field of @node, or of one of its attributes. */
static void
add_overrides (MusterReferences *self, const MusterField *naming, guint dialect,
               const MusterNode *node, gboolean is_read)
{
  const MusterScope scope = muster_particle_scope_of_overrides (naming, dialect);

  if (scope.field != NULL)
    add_element (self, scope, node, is_read);
}

static void
add_element (MusterReferences *self, MusterScope scope, const MusterNode *node, gboolean is_read)
{
  add_value (self, scope.field, node, is_read);
  add_overrides (self, scope.field, scope.dialect, node, is_read);
  if (scope.field->children == NULL)
    return;

  is_read = is_read && muster_field_is_switched_on (scope.field, node);
  MUSTER_FOREACH_FIELD (field, scope) {
    if (!muster_field_is_attribute (field))
      continue;
    add_value (self, field, node, is_read);
    add_overrides (self, field, scope.dialect, node, is_read);
  }
  MUSTER_FOREACH_CHILD (child, node) {
    const MusterField *field = muster_scope_find_for_node (scope, child);

    if (field == NULL || (field->role == MUSTER_ROLE_NONE && field->children == NULL))
      continue;
    add_element (self, muster_scope_enter (scope, field, child), child,
                 is_read && muster_field_is_read (field, node) &&
                   (muster_field_has (field, MUSTER_FIELD_REPEATS) ||
                    muster_field_find_in (field, node) == child));
  }
}

static gpointer
collect (const MusterIndex *index, gconstpointer schema)
{
  MusterReferences *self = g_new (MusterReferences, 1);
  const MusterNode *root = muster_index_is_broken (index) ? NULL : muster_index_get_root (index);

  self->all = g_ptr_array_new_with_free_func (g_free);
  self->by_target = g_hash_table_new_full (hash_reference, have_same_target, NULL,
                                           (GDestroyNotify) g_ptr_array_unref);
  self->none = g_ptr_array_new ();
  self->targets = g_string_chunk_new (256);
  if (root != NULL)
    add_element (self, muster_schema_find_scope (*(const MusterSchema *) schema, root), root, TRUE);
  return self;
}

static void
references_free (gpointer data)
{
  MusterReferences *self = data;

  g_hash_table_unref (self->by_target);
  g_ptr_array_unref (self->all);
  g_ptr_array_unref (self->none);
  g_string_chunk_free (self->targets);
  g_free (self);
}

const MusterReferences *
muster_references_of (const MusterIndex *index, MusterSchema schema)
{
  char key[64];

  g_snprintf (key, sizeof key, "references-%s-%u", schema.root->name, schema.dialect);
  return muster_index_derive (index, g_quark_from_string (key), collect, &schema, references_free);
}

const GPtrArray *
muster_references_list (const MusterReferences *self)
{
  return self->all;
}

const GPtrArray *
muster_references_find (const MusterReferences *self, MusterRole role, const char *target)
{
  const GPtrArray *found =
    target != NULL
      ? g_hash_table_lookup (self->by_target, &(MusterReference){ .role = role, .target = target })
      : NULL;

  return found != NULL ? found : self->none;
}

GPtrArray *
muster_references_list_within (const MusterReferences *self, const MusterNode *node)
{
  MusterReference *const *all = (MusterReference *const *) self->all->pdata;
  GPtrArray *within = g_ptr_array_new ();
  guint low = 0, high = self->all->len;

  while (low < high) {
    const guint middle = low + (high - low) / 2;

    if (all[middle]->node < node)
      low = middle + 1;
    else
      high = middle;
  }
  for (guint i = low; i < self->all->len && all[i]->node < muster_node_subtree_end (node); i++)
    g_ptr_array_add (within, all[i]);
  return within;
}

/* Returns: (transfer none) (nullable): the next reference from *@position on that names a file if
 * @paths is TRUE, or else something in the faction or the tree. */
static const MusterReference *
next_outward (const MusterReferences *self, gboolean paths, guint *position)
{
  while (*position < self->all->len) {
    const MusterReference *reference = g_ptr_array_index (self->all, (*position)++);
    const MusterReach reach = muster_role_traits[reference->role].reach;

    if (paths ? reach == MUSTER_REACH_DISK
              : reach == MUSTER_REACH_FACTION || reach == MUSTER_REACH_TREE)
      return reference;
  }
  return NULL;
}

static gboolean
are_alike (const MusterReferences *a, const MusterReferences *b, gboolean paths)
{
  guint in_a = 0, in_b = 0;

  for (;;) {
    const MusterReference *left = next_outward (a, paths, &in_a),
                          *right = next_outward (b, paths, &in_b);

    if (left == NULL || right == NULL)
      return left == right;
    if (left->field != right->field || left->is_read != right->is_read ||
        !have_same_target (left, right))
      return FALSE;
  }
}

gboolean
muster_references_name_the_same (const MusterReferences *a, const MusterReferences *b)
{
  return are_alike (a, b, FALSE);
}

gboolean
muster_references_have_the_same_paths (const MusterReferences *a, const MusterReferences *b)
{
  return are_alike (a, b, TRUE);
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  const MusterReference *left = *(const MusterReference *const *) a;
  const MusterReference *right = *(const MusterReference *const *) b;

  if (left->node != right->node)
    return left->node < right->node ? -1 : 1;
  return strcmp (muster_field_get_attribute (left->field),
                 muster_field_get_attribute (right->field));
}

GPtrArray *
muster_references_list_for_all_engines (const MusterIndex *index, MusterSchema schema)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new ();
  GPtrArray *distinct = g_ptr_array_new ();

  /* The sort is stable, so where engines read the same value, the engine of @schema wins. */
  g_ptr_array_extend (all, muster_references_of (index, schema)->all, NULL, NULL);
  for (guint engine = MUSTER_ENGINE_MEGAGLEST; engine <= MUSTER_ENGINE_GAE_0_3_2; engine <<= 1) {
    const MusterSchema other = { .root = schema.root, .dialect = engine };

    if (engine != schema.dialect)
      g_ptr_array_extend (all, muster_references_of (index, other)->all, NULL, NULL);
  }
  g_ptr_array_sort (all, compare_places);
  for (guint i = 0; i < all->len; i++) {
    if (i == 0 || compare_places (&all->pdata[i - 1], &all->pdata[i]) != 0)
      g_ptr_array_add (distinct, all->pdata[i]);
  }
  return distinct;
}

void
muster_edit_set_reference (MusterEdit *edit, const MusterReference *reference, const char *target)
{
  muster_edit_set_attribute (edit, reference->node, muster_field_get_attribute (reference->field),
                             target);
}
