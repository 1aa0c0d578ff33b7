/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file implements MusterSkill and MusterCommand, and the look-up of skills. */

#include "muster-unit.h"

struct _MusterSkill {
  MusterElement parent_instance;
};

struct _MusterCommand {
  MusterElement parent_instance;
};

G_DEFINE_FINAL_TYPE (MusterSkill, muster_skill, MUSTER_TYPE_ELEMENT)
G_DEFINE_FINAL_TYPE (MusterCommand, muster_command, MUSTER_TYPE_ELEMENT)

static void
muster_skill_class_init (MusterSkillClass *klass)
{
  static const MusterElementProperty properties[] = {
    { "name", "name", G_TYPE_STRING },
    { "type", "type", G_TYPE_STRING },
    { "ep-cost", "ep-cost", G_TYPE_INT },
    { "speed", "speed", G_TYPE_INT },
    { "anim-speed", "anim-speed", G_TYPE_INT },
    { "animation", "animation/@path", G_TYPE_STRING },
    { 0 },
  };

  muster_element_class_install (MUSTER_ELEMENT_CLASS (klass), properties);
}

static void
muster_skill_init (MusterSkill *self)
{
}

static void
muster_command_class_init (MusterCommandClass *klass)
{
  static const MusterElementProperty properties[] = {
    { "name", "name", G_TYPE_STRING },
    { "type", "type", G_TYPE_STRING },
    { "image", "image/@path", G_TYPE_STRING },
    { 0 },
  };

  muster_element_class_install (MUSTER_ELEMENT_CLASS (klass), properties);
}

static void
muster_command_init (MusterCommand *self)
{
}

/* A SkillTable maps each skill name, and each spelling of a type, to the first skill that has
 * it. */
typedef struct {
  GHashTable *by_name, *by_type;
} SkillTable;

/* Takes ownership of @key (nullable). */
static void
add_unless_known (GHashTable *table, char *key, const MusterNode *skill)
{
  if (key != NULL && !g_hash_table_contains (table, key))
    g_hash_table_insert (table, key, (gpointer) skill);
  else
    g_free (key);
}

static gpointer
skill_table_new (const MusterIndex *index, gconstpointer data)
{
  SkillTable *self = g_new (SkillTable, 1);

  self->by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->by_type = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  MUSTER_FOREACH_NAMED (skill, muster_node_child (muster_index_get_root (index), "skills"),
                        "skill") {
    add_unless_known (self->by_name, muster_skill_dup_name (skill), skill);
    if (muster_skill_type_of (skill, MUSTER_ENGINE_AUTOMATIC) != MUSTER_SKILL_UNKNOWN)
      add_unless_known (self->by_type, muster_node_dup (muster_node_child (skill, "type"), "value"),
                        skill);
  }
  return self;
}

static void
skill_table_free (gpointer data)
{
  SkillTable *self = data;

  g_hash_table_unref (self->by_name);
  g_hash_table_unref (self->by_type);
  g_free (self);
}

static const SkillTable *
get_skill_table (const MusterNode *near)
{
  return muster_index_derive (near->index, g_quark_from_static_string ("skill-table"),
                              skill_table_new, NULL, skill_table_free);
}

const MusterNode *
muster_skill_find (const MusterNode *near, const char *name)
{
  if (near == NULL || name == NULL)
    return NULL;
  return g_hash_table_lookup (get_skill_table (near)->by_name, name);
}

const MusterNode *
muster_skill_find_of_type (const MusterNode *near, MusterSkillType type, MusterEngine engine)
{
  const MusterNode *first = NULL;
  GHashTableIter iter;
  gpointer spelling, skill;

  if (near == NULL)
    return NULL;
  g_hash_table_iter_init (&iter, get_skill_table (near)->by_type);
  while (g_hash_table_iter_next (&iter, &spelling, &skill)) {
    if (muster_skill_type_from_name (spelling, engine) == type &&
        (first == NULL || (const MusterNode *) skill < first))
      first = skill;
  }
  return first;
}

char *
muster_skill_dup_name (const MusterNode *skill)
{
  return muster_node_dup (muster_node_child (skill, "name"), "value");
}
