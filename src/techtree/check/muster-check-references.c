/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Checks names that must exist: of skills, units, upgrades, resources, attack and armor types. */

#include "muster-check-private.h"

#include "muster-layout.h"
#include "muster-value.h"

/* The most skills that a message lists. More would not help anyone to choose. */
#define MAX_LISTED_SKILLS 12

static void
offer_other_skill (MusterFileCheck *self, const MusterField *field, const char *from,
                   const char *to)
{
  const GPtrArray *references = muster_references_find (
    muster_references_of (self->root->index, muster_unit_schema (self->engine)), MUSTER_ROLE_SKILL,
    from);
  MusterEdit *fix = muster_report_offer_fix (
    self->fields.report, muster_fix_kind_for_name (from, to), _ ("Change to “%s”"), to);

  for (guint i = 0; i < references->len; i++) {
    const MusterReference *reference = g_ptr_array_index (references, i);

    if (reference->is_read && reference->field->role == MUSTER_ROLE_SKILL &&
        reference->field->wanted_type == field->wanted_type)
      muster_edit_set_attribute (fix, reference->node,
                                 muster_field_get_attribute (reference->field), to);
  }
}

static char *
join_first_names (const char *const *names)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; names[i] != NULL && i <= MAX_LISTED_SKILLS; i++)
    g_string_append_printf (list, "%s%s", i > 0 ? "”, “" : "",
                            i < MAX_LISTED_SKILLS ? names[i] : "…");
  return g_string_free (list, FALSE);
}

/* Where GAE 0.3.2 only logs that a command's skill is unknown, the command has no skill to
 * start, which is an error in play. An attack command merely has one attack fewer. */
static MusterSeverity
get_unknown_skill_severity (const MusterFileCheck *self, const MusterField *field)
{
  return self->fields.severity == WARNING && self->engine == MUSTER_ENGINE_GAE_0_3_2 &&
             field->wanted_type != MUSTER_SKILL_ATTACK
           ? PLAY_ERROR
           : self->fields.severity;
}

static void
check_skill_reference (MusterFileCheck *self, const MusterField *field, const MusterNode *node,
                       const char *value)
{
  const MusterNode *skill = muster_skill_find (node, value);
  const MusterSkillType type = muster_skill_type_of (skill, self->engine);
  const MusterSeverity severity = get_unknown_skill_severity (self, field);
  const char *wanted = muster_skill_type_get_name (field->wanted_type, self->engine);
  MusterReport *report = self->fields.report;
  const char *const *names;
  g_autofree char *list = NULL;
  const char *cure = NULL;
  MusterProblem *problem;

  if (skill != NULL &&
      (type == field->wanted_type || type == MUSTER_SKILL_UNKNOWN || wanted == NULL))
    return;
  /* Report each fault once: a broken skill or a missing stop skill has its own problem already. */
  if ((skill == NULL && self->skills_in_doubt) ||
      (field->wanted_type == MUSTER_SKILL_STOP &&
       muster_skill_find_of_type (node, MUSTER_SKILL_STOP, self->engine) == NULL) ||
      !g_hash_table_add (self->unknown_skills,
                         g_strdup_printf ("%d:%s", field->wanted_type, value)))
    return;

  names = muster_check_list_skills (self, field);
  list = join_first_names (names);
  if (skill != NULL)
    problem =
      muster_report_add_cause (report, RULE (WRONG_SKILL_TYPE), severity, node->start,
                               _ ("The skill “%s” is of the type %s, but %s is needed here"), value,
                               muster_skill_type_get_name (type, self->engine), wanted);
  else if (names[0] != NULL)
    problem =
      muster_report_add_cause (report, RULE (UNKNOWN_SKILL), severity, node->start,
                               _ ("No skill is called “%s”; those that fit are “%s”"), value, list);
  else
    problem =
      muster_report_add_cause (report, RULE (UNKNOWN_SKILL), severity, node->start,
                               _ ("No skill is called “%s”, and none is of the right type"), value);
  problem->attribute = muster_field_get_attribute (field);

  if (names[0] != NULL && names[1] == NULL)
    cure = names[0];
  else if (muster_report_may_guess (report))
    cure = muster_find_similar (value, names);
  if (cure != NULL)
    offer_other_skill (self, field, value, cure);
}

static MusterProblem *
report_unknown (MusterReport *report, MusterSeverity severity, MusterRole role, guint32 offset,
                const char *name)
{
  switch (role) {
  case MUSTER_ROLE_UNIT:
    return muster_report_add_cause (report, RULE (UNKNOWN_UNIT), severity, offset,
                                    _ ("The faction has no unit called “%s”"), name);
  case MUSTER_ROLE_UPGRADE:
    return muster_report_add_cause (report, RULE (UNKNOWN_UPGRADE), severity, offset,
                                    _ ("The faction has no upgrade called “%s”"), name);
  case MUSTER_ROLE_RESOURCE:
    return muster_report_add_cause (report, RULE (UNKNOWN_RESOURCE), severity, offset,
                                    _ ("The tech tree has no resource called “%s”"), name);
  case MUSTER_ROLE_SUBFACTION:
    return muster_report_add_cause (report, RULE (UNKNOWN_SUBFACTION), severity, offset,
                                    _ ("The faction has no subfaction called “%s”"), name);
  case MUSTER_ROLE_ATTACK_TYPE:
    return muster_report_add_cause (report, RULE (UNKNOWN_ATTACK_TYPE), severity, offset,
                                    _ ("The tech tree has no attack type called “%s”"), name);
  default:
    return muster_report_add_cause (report, RULE (UNKNOWN_ARMOR_TYPE), severity, offset,
                                    _ ("The tech tree has no armor type called “%s”"), name);
  }
}

static void
check_requirement (MusterFileCheck *self, const MusterField *field, const MusterNode *node,
                   const char *name)
{
  MusterReferenceIndex *index = muster_tree_get_references (muster_tree_of (self->file));
  MusterReport *report = self->fields.report;
  MusterProblem *problem = NULL;

  if (field->role == MUSTER_ROLE_UPGRADE &&
      muster_check_find_user (self->file, MUSTER_USE_RESEARCH, name) == NULL)
    problem = muster_report_add (
      report, RULE (UNRESEARCHED_UPGRADE), WARNING, node->start,
      _ ("No unit researches the upgrade “%s”, so this requirement is never met"), name);
  else if (muster_tech_graph_rule_out (
             muster_reference_index_get_tech_graph (index, muster_faction_of (self->file)),
             field->role, name))
    problem = muster_report_add (
      report, RULE (UNMEETABLE_REQUIREMENT), WARNING, node->start,
      _ ("From the starting units a player can never get “%s”, so this requirement is never met"),
      name);
  if (problem != NULL)
    problem->attribute = muster_field_get_attribute (field);
}

static void
check_tree_reference (MusterFileCheck *self, const MusterField *field, const MusterNode *node,
                      const char *value)
{
  g_auto (GStrv) names = muster_model_list_names (MUSTER_MODEL (self->file), field, node);
  const char *attribute = muster_field_get_attribute (field);
  MusterSeverity severity = self->fields.severity;
  const char *cure;

  if (names == NULL)
    return;
  if (g_strv_contains ((const char *const *) names, value)) {
    if (field->use == MUSTER_USE_REQUIRE)
      check_requirement (self, field, node, value);
    return;
  }
  if (field->use == MUSTER_USE_SPAWN) {
    if (value[0] == '\0')
      return;
    severity = PLAY_ERROR;
  }
  report_unknown (self->fields.report, severity, field->role, node->start, value)->attribute =
    attribute;
  cure = muster_find_similar (value, (const char *const *) names);
  if (cure == NULL && muster_node_is (node, "damage-multiplier"))
    muster_edit_remove_element (
      muster_report_offer_fix (self->fields.report, GUESS, _ ("Remove It")), node);
  else
    muster_report_offer_value (self->fields.report, muster_fix_kind_for_name (value, cure), node,
                               attribute, cure);
}

/* A recourse effect acts on the caster. GAE does not register those, so they may share a name. */
static gboolean
is_recourse (const MusterNode *effect)
{
  return muster_node_is (muster_node_parent (effect), "recourse-effects");
}

static gboolean
is_registered (const MusterReference *effect)
{
  return effect->is_read && !is_recourse (effect->node);
}

/* Returns: (transfer none) (nullable): a unit that has an effect of this name, other than @node. */
static MusterTreeFile *
find_namesake (MusterFileCheck *self, const MusterNode *node, const char *name)
{
  MusterTreeFile *own = MUSTER_TREE_FILE (self->unit);
  g_autoptr (GArray) mentions = muster_reference_index_find_name (
    muster_tree_get_references (muster_tree_of (own)), NULL, MUSTER_ROLE_EFFECT, name);

  /* @node may be in the engine's view of the text, which has the same offsets. */
  for (guint i = 0; i < mentions->len; i++) {
    const MusterMention *mention = &g_array_index (mentions, MusterMention, i);
    const gboolean is_itself =
      mention->file == own &&
      (mention->reference->node->start == node->start || muster_tree_file_get_root (own) == NULL);

    if (is_registered (mention->reference) && !is_itself)
      return mention->file;
  }
  return NULL;
}

static void
check_effect_name (MusterFileCheck *self, const MusterNode *node, const char *name)
{
  MusterTreeFile *other = self->engine == MUSTER_ENGINE_GAE && !is_recourse (node)
                            ? find_namesake (self, node, name)
                            : NULL;

  if (other != NULL)
    muster_report_add (self->fields.report, RULE (DUPLICATE_EFFECT_NAME), LOAD_ERROR, node->start,
                       _ ("“%s” has another effect or emanation called “%s”"),
                       muster_tree_file_get_name (other), name)
      ->attribute = "name";
}

/* An upgrade reaches only its own faction, but a boost or an effect reaches any unit. */
static gboolean
is_in_reach (const MusterFileCheck *self, MusterTreeFile *unit)
{
  return self->unit != NULL || muster_faction_of (unit) == muster_faction_of (self->file);
}

static gboolean
is_borne (const MusterFileCheck *self, const char *tag)
{
  g_autoptr (GArray) mentions = muster_reference_index_find_name (
    muster_tree_get_references (muster_tree_of (self->file)), NULL, MUSTER_ROLE_TAG, tag);

  for (guint i = 0; i < mentions->len; i++) {
    const MusterMention *mention = &g_array_index (mentions, MusterMention, i);

    if (mention->reference->is_read && mention->reference->field->use == MUSTER_USE_BEAR &&
        is_in_reach (self, mention->file))
      return TRUE;
  }
  return FALSE;
}

static GStrv
list_borne_tags (const MusterFileCheck *self)
{
  g_autoptr (GPtrArray) units = muster_tree_list_units (muster_tree_of (self->file), NULL);
  g_autoptr (GStrvBuilder) tags = g_strv_builder_new ();

  for (guint i = 0; i < units->len; i++) {
    MusterUnit *unit = g_ptr_array_index (units, i);

    MUSTER_FOREACH_NAMED (
      tag, muster_node_child (muster_unit_get_section (unit, "parameters"), "tags"), "tag") {
      g_autofree char *name = muster_node_dup (tag, "value");

      if (name != NULL && is_in_reach (self, MUSTER_TREE_FILE (unit)))
        g_strv_builder_add (tags, name);
    }
  }
  return g_strv_builder_end (tags);
}

static void
check_tag (MusterFileCheck *self, const MusterField *field, const MusterNode *node, const char *tag)
{
  const MusterTreeLayout layout = muster_tree_get_layout (muster_tree_of (self->file));
  const char *attribute = muster_field_get_attribute (field);
  g_auto (GStrv) tags = NULL;
  const char *similar;

  if (field->use == MUSTER_USE_BEAR || layout == MUSTER_TREE_LOOSE ||
      (layout == MUSTER_TREE_FACTION && self->unit != NULL) || is_borne (self, tag))
    return;
  muster_report_add (
    self->fields.report, RULE (UNKNOWN_TAG), WARNING, node->start,
    self->unit != NULL
      ? _ ("No unit has the tag “%s”, so it picks nobody")
      : _ ("No unit of the faction has the tag “%s”, so the upgrade reaches nobody by it"),
    tag)
    ->attribute = attribute;
  tags = muster_report_may_guess (self->fields.report) ? list_borne_tags (self) : NULL;
  similar = muster_find_similar (tag, (const char *const *) tags);
  muster_report_offer_value (self->fields.report, GUESS, node, attribute, similar);
}

const char *const *
muster_check_list_skills (MusterFileCheck *self, const MusterField *field)
{
  gpointer type = GINT_TO_POINTER (field->wanted_type);

  if (!g_hash_table_contains (self->skill_names, type))
    g_hash_table_insert (self->skill_names, type,
                         muster_model_list_names (MUSTER_MODEL (self->unit), field, NULL));
  return g_hash_table_lookup (self->skill_names, type);
}

gboolean
muster_check_is_used_by_command (MusterFileCheck *self, const MusterNode *skill)
{
  g_autoptr (GPtrArray) commands = muster_unit_list_users (self->unit, skill);

  return commands->len > 0;
}

void
muster_check_reference (MusterFileCheck *self, const MusterField *field, const MusterNode *node,
                        const char *value)
{
  if (field->role == MUSTER_ROLE_SKILL)
    check_skill_reference (self, field, node, value);
  else if (field->role == MUSTER_ROLE_EFFECT)
    check_effect_name (self, node, value);
  else if (field->role == MUSTER_ROLE_TAG)
    check_tag (self, field, node, value);
  else if (field->role != MUSTER_ROLE_SKILL_LIST)
    check_tree_reference (self, field, node, value);
}
