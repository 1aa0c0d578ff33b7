/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Names that must exist: of skills, units, upgrades, resources, and attack and armor types. */

#include "muster-check-private.h"

#include "muster-value.h"

typedef struct {
  MusterEdit *edit;
  int type;
  const char *from, *to;
} Redirection;

static void
redirect (const MusterField *field, const MusterNode *node, const char *value, gpointer data)
{
  const Redirection *change = data;

  if (field->target == change->type && g_str_equal (value, change->from))
    muster_edit_set_attribute (change->edit, node, muster_field_get_attribute (field), change->to);
}

/* GAE 0.3.2 only logs what a command cannot find. */
static gboolean
is_only_logged (const MusterUnitCheck *self, const MusterNode *node)
{
  return self->engine == MUSTER_ENGINE_GAE_0_3_2 && muster_node_enclosing (node, "command") != NULL;
}

static void
check_skill_reference (MusterUnitCheck *self, const MusterField *field, const MusterNode *node,
                       const char *value)
{
  const MusterNode *skill = muster_skill_find (node, value);
  const MusterSkillType type = muster_skill_type_of (skill, self->engine);
  const MusterSeverity severity = is_only_logged (self, node) ? PLAY_ERROR : self->fields.severity;
  const char *wanted = muster_skill_type_get_name (field->target, self->engine);
  MusterReport *report = self->fields.report;
  g_auto (GStrv) names = NULL;
  g_autofree char *list = NULL;
  const char *cure;
  MusterProblem *problem;

  if (skill != NULL && (type == field->target || type == MUSTER_SKILL_UNKNOWN || wanted == NULL))
    return;
  /* One fault, one problem: a broken skill or a missing stop skill has been reported as such. */
  if ((skill == NULL && self->skills_in_doubt) ||
      (field->target == MUSTER_SKILL_STOP &&
       muster_skill_find_of_type (node, MUSTER_SKILL_STOP, self->engine) == NULL) ||
      !g_hash_table_add (self->unknown_skills, g_strdup_printf ("%d:%s", field->target, value)))
    return;

  names = muster_model_list_names (MUSTER_MODEL (self->unit), field, node);
  list = g_strjoinv ("”, “", names);
  if (skill != NULL)
    problem = muster_report_add (report, RULE (WRONG_SKILL_TYPE), severity, node->start,
                                 _ ("The skill “%s” is of the type %s, but %s is needed here"),
                                 value, muster_skill_type_get_name (type, self->engine), wanted);
  else if (names[0] != NULL)
    problem =
      muster_report_add (report, RULE (UNKNOWN_SKILL), severity, node->start,
                         _ ("No skill is called “%s”; those that fit are “%s”"), value, list);
  else
    problem =
      muster_report_add (report, RULE (UNKNOWN_SKILL), severity, node->start,
                         _ ("No skill is called “%s”, and none is of the right type"), value);
  problem->attribute = muster_field_get_attribute (field);

  cure = g_strv_length (names) == 1 ? names[0]
                                    : muster_find_similar (value, (const char *const *) names);
  if (cure != NULL)
    muster_unit_fields_visit (
      self->engine, self->root, MUSTER_ROLE_SKILL, MUSTER_ROLE_SKILL, FALSE, redirect,
      &(Redirection){ muster_report_offer_fix (report, _ ("Change to “%s”"), cure), field->target,
                      value, cure });
}

static MusterProblem *
report_unknown (MusterReport *report, MusterSeverity severity, MusterRole role, guint32 offset,
                const char *name)
{
  switch (role) {
  case MUSTER_ROLE_UNIT:
    return muster_report_add (report, RULE (UNKNOWN_UNIT), severity, offset,
                              _ ("The faction has no unit called “%s”"), name);
  case MUSTER_ROLE_UPGRADE:
    return muster_report_add (report, RULE (UNKNOWN_UPGRADE), severity, offset,
                              _ ("The faction has no upgrade called “%s”"), name);
  case MUSTER_ROLE_RESOURCE:
    return muster_report_add (report, RULE (UNKNOWN_RESOURCE), severity, offset,
                              _ ("The tech tree has no resource called “%s”"), name);
  case MUSTER_ROLE_ATTACK_TYPE:
    return muster_report_add (report, RULE (UNKNOWN_ATTACK_TYPE), severity, offset,
                              _ ("The tech tree has no attack type called “%s”"), name);
  default:
    return muster_report_add (report, RULE (UNKNOWN_ARMOR_TYPE), severity, offset,
                              _ ("The tech tree has no armor type called “%s”"), name);
  }
}

static void
check_tree_reference (MusterUnitCheck *self, const MusterField *field, const MusterNode *node,
                      const char *value)
{
  MusterFaction *faction = muster_unit_get_faction (self->unit);
  g_auto (GStrv) names =
    muster_tree_list_names (muster_unit_get_tree (self->unit), faction, field->role);
  const char *attribute = muster_field_get_attribute (field);
  MusterSeverity severity = self->fields.severity;

  if (names == NULL)
    return;
  if (g_strv_contains ((const char *const *) names, value)) {
    if (field->role == MUSTER_ROLE_UPGRADE &&
        muster_faction_find_user (faction, MUSTER_USE_RESEARCH, value) == NULL)
      muster_report_add (
        self->fields.report, RULE (UNRESEARCHED_UPGRADE), WARNING, node->start,
        _ ("No unit researches the upgrade “%s”, so this requirement is never met"), value)
        ->attribute = attribute;
    return;
  }
  if (field->target == MUSTER_USE_SPAWN) {
    if (value[0] == '\0')
      return;
    severity = PLAY_ERROR;
  } else if (is_only_logged (self, node)) {
    severity = WARNING;
  }
  report_unknown (self->fields.report, severity, field->role, node->start, value)->attribute =
    attribute;
  muster_report_offer_value (self->fields.report, node, attribute,
                             muster_find_similar (value, (const char *const *) names));
}

void
muster_check_reference (MusterUnitCheck *self, const MusterField *field, const MusterNode *node,
                        const char *value)
{
  if (field->role == MUSTER_ROLE_SKILL)
    check_skill_reference (self, field, node, value);
  else if (field->role != MUSTER_ROLE_SKILL_LIST)
    check_tree_reference (self, field, node, value);
}
