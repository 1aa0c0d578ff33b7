/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The element classes of a unit. */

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

static const MusterNode *
find_skills (const MusterNode *near)
{
  return near != NULL ? muster_node_child (muster_index_get_root (near->index), "skills") : NULL;
}

const MusterNode *
muster_skill_find (const MusterNode *near, const char *name)
{
  MUSTER_FOREACH_NAMED (skill, name != NULL ? find_skills (near) : NULL, "skill") {
    if (muster_node_has_value (muster_node_child (skill, "name"), "value", name))
      return skill;
  }
  return NULL;
}

const MusterNode *
muster_skill_find_of_type (const MusterNode *near, MusterSkillType type, MusterEngine engine)
{
  MUSTER_FOREACH_NAMED (skill, find_skills (near), "skill") {
    if (muster_skill_type_of (skill, engine) == type)
      return skill;
  }
  return NULL;
}

char *
muster_skill_dup_name (const MusterNode *skill)
{
  return muster_node_dup (muster_node_child (skill, "name"), "value");
}
