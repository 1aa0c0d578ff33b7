/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tech-graph.h"

/* The graph is a set of facts, as strings: that the unit "archer" is offered by some command, for
 * example, or that it can be owned. A rule adds its fact once all the facts it needs are known. */
struct _MusterTechGraph {
  GHashTable *facts;
};

typedef struct {
  char *fact;
  guint n_missing;
} Rule;

typedef struct {
  GPtrArray *rules;
  GHashTable *waiting; /* a fact → a GPtrArray of the rules that need it */
} Rulebook;

static char *
dup_owned (MusterRole role, const char *name)
{
  return g_strdup_printf ("owned %u %s", role, name);
}

static char *
dup_offered (MusterRole role, const char *name)
{
  return g_strdup_printf ("offered %u %s", role, name);
}

static void
rule_free (gpointer rule)
{
  g_free (((Rule *) rule)->fact);
  g_free (rule);
}

/* Adds a rule that yields @fact, and takes ownership of @fact. Returns: (transfer none) */
static Rule *
add_rule (Rulebook *book, char *fact)
{
  Rule *rule = g_new0 (Rule, 1);

  rule->fact = fact;
  g_ptr_array_add (book->rules, rule);
  return rule;
}

/* Makes @rule depend on @fact, and takes ownership of @fact. */
static void
add_need (Rulebook *book, Rule *rule, char *fact)
{
  GPtrArray *waiting = g_hash_table_lookup (book->waiting, fact);

  if (waiting == NULL)
    g_hash_table_insert (book->waiting, fact, waiting = g_ptr_array_new ());
  else
    g_free (fact);
  g_ptr_array_add (waiting, rule);
  rule->n_missing++;
}

/* Makes @rule depend on the units and upgrades in the requirement lists of @holder (nullable). */
static void
add_requirements (Rulebook *book, Rule *rule, const MusterReferences *references,
                  const MusterNode *holder)
{
  g_autoptr (GPtrArray) within =
    holder != NULL ? muster_references_list_within (references, holder) : g_ptr_array_new ();

  for (guint i = 0; i < within->len; i++) {
    const MusterReference *reference = g_ptr_array_index (within, i);

    if (reference->is_read && reference->field->use == MUSTER_USE_REQUIRE &&
        muster_node_parent (muster_node_parent (reference->node)) == holder)
      add_need (book, rule, dup_owned (reference->role, reference->target));
  }
}

/* Adds a rule if @reference, in the file called @name, gives the player a unit or an upgrade. */
static void
add_provision (Rulebook *book, const MusterReferences *references, const MusterReference *reference,
               const char *name)
{
  const MusterUse use = reference->field->use;
  Rule *rule;

  if (use == MUSTER_USE_START && !muster_node_has_value (reference->node, "amount", "0")) {
    add_rule (book, dup_owned (reference->role, reference->target));
  } else if (use == MUSTER_USE_SPAWN) {
    rule = add_rule (book, dup_owned (reference->role, reference->target));
    add_need (book, rule, dup_owned (MUSTER_ROLE_UNIT, name));
  } else if (muster_use_provides (use)) {
    rule = add_rule (book, dup_offered (reference->role, reference->target));
    add_need (book, rule, dup_owned (MUSTER_ROLE_UNIT, name));
    add_requirements (book, rule, references, muster_node_enclosing (reference->node, "command"));
  }
}

static void
add_file (Rulebook *book, MusterTreeFile *file)
{
  const MusterTreeFileKind kind = muster_tree_file_get_kind (file);
  const MusterRole role = kind == MUSTER_TREE_FILE_UNIT ? MUSTER_ROLE_UNIT : MUSTER_ROLE_UPGRADE;
  const char *name = muster_tree_file_get_name (file);
  const MusterReferences *references = muster_tree_file_get_references (file);
  const GPtrArray *all = muster_references_list (references);
  const MusterNode *root = muster_tree_file_get_root (file);

  if (kind == MUSTER_TREE_FILE_UNIT || kind == MUSTER_TREE_FILE_UPGRADE) {
    Rule *rule = add_rule (book, dup_owned (role, name));

    add_need (book, rule, dup_offered (role, name));
    add_requirements (book, rule, references,
                      kind == MUSTER_TREE_FILE_UNIT ? muster_node_child (root, "parameters")
                                                    : root);
  }
  for (guint i = 0; i < all->len; i++) {
    const MusterReference *reference = g_ptr_array_index (all, i);

    if (reference->is_read)
      add_provision (book, references, reference, name);
  }
}

static void
conclude (const Rulebook *book, GHashTable *facts)
{
  g_autoptr (GPtrArray) ready = g_ptr_array_new ();

  for (guint i = 0; i < book->rules->len; i++) {
    if (((Rule *) g_ptr_array_index (book->rules, i))->n_missing == 0)
      g_ptr_array_add (ready, g_ptr_array_index (book->rules, i));
  }
  for (guint i = 0; i < ready->len; i++) {
    const char *fact = ((Rule *) g_ptr_array_index (ready, i))->fact;
    const GPtrArray *waiting = g_hash_table_lookup (book->waiting, fact);

    if (!g_hash_table_add (facts, g_strdup (fact)) || waiting == NULL)
      continue;
    for (guint w = 0; w < waiting->len; w++) {
      Rule *rule = g_ptr_array_index (waiting, w);

      if (--rule->n_missing == 0)
        g_ptr_array_add (ready, rule);
    }
  }
}

MusterTechGraph *
muster_tech_graph_new (const GPtrArray *files, const MusterFaction *faction)
{
  g_autoptr (GPtrArray) rules = g_ptr_array_new_with_free_func (rule_free);
  g_autoptr (GHashTable) waiting =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  Rulebook book = { .rules = rules, .waiting = waiting };
  MusterTechGraph *self = g_new (MusterTechGraph, 1);

  for (guint i = 0; i < files->len; i++) {
    if (muster_faction_of (g_ptr_array_index (files, i)) == faction)
      add_file (&book, g_ptr_array_index (files, i));
  }
  self->facts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  conclude (&book, self->facts);
  return self;
}

void
muster_tech_graph_free (MusterTechGraph *self)
{
  g_hash_table_unref (self->facts);
  g_free (self);
}

gboolean
muster_tech_graph_rule_out (const MusterTechGraph *self, MusterRole role, const char *name)
{
  g_autofree char *fact = dup_owned (role, name);

  return g_hash_table_size (self->facts) > 0 && !g_hash_table_contains (self->facts, fact);
}
