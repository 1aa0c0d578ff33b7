/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Checks one file against its field table, with hooks that run the other rules. */

#include "muster-check-private.h"

#include "muster-key.h"
#include "muster-value.h"

static gboolean
is_exempt (MusterFieldCheck *fields, const MusterField *field, const char *value)
{
  return muster_asset_path_is_exempt (((MusterFileCheck *) fields)->engine, field, value);
}

static void
check_value (MusterFieldCheck *fields, const MusterField *field, const MusterNode *node,
             const char *value)
{
  MusterFileCheck *self = (MusterFileCheck *) fields;
  g_autoptr (GError) error = NULL;

  if (!muster_field_check_range (field, value, &error))
    muster_report_add (fields->report, RULE (OVERFLOW), WARNING, node->start, "%s", error->message)
      ->attribute = muster_field_get_attribute (field);
  else if (muster_role_traits[field->role].reach == MUSTER_REACH_DISK)
    muster_asset_check_file (self->assets, fields->report, fields->severity, field, node);
  else if (muster_role_traits[field->role].reach != MUSTER_REACH_NONE)
    muster_check_reference (self, field, node, value);
}

static void
check_element (MusterFieldCheck *fields, MusterScope scope, const MusterNode *node)
{
  if (scope.field->variant_of != NULL && scope.variant != 0 && muster_node_is (node, "skill"))
    muster_check_skill ((MusterFileCheck *) fields, node);
  else if (scope.field->type == MUSTER_VALUE_NONE)
    muster_check_shared_element ((MusterFileCheck *) fields, node);
}

static char *
choose_first_name (const MusterField *field, gpointer data)
{
  MusterFileCheck *self = data;
  g_auto (GStrv) names = NULL;

  if (field->role == MUSTER_ROLE_SKILL)
    return g_strdup (muster_check_list_skills (self, field)[0]);
  names = muster_model_suggest_names (MUSTER_MODEL (self->file), field, NULL);

  return names != NULL ? g_strdup (names[0]) : NULL;
}

/* Checks whether @child of <skills> is meant as a skill, but has a wrong element name, name or
 * type. */
static gboolean
is_doubtful (const MusterNode *child, MusterEngine engine)
{
  g_autofree char *name = muster_skill_dup_name (child);

  if (!muster_node_is (child, "skill"))
    return engine == MUSTER_ENGINE_MEGAGLEST && name != NULL;
  if (name == NULL || muster_skill_type_of (child, engine) == MUSTER_SKILL_UNKNOWN)
    return TRUE;
  return engine == MUSTER_ENGINE_MEGAGLEST && muster_find_unrestricted (name) != NULL;
}

static gboolean
are_skills_in_doubt (const MusterNode *root, MusterEngine engine)
{
  MUSTER_FOREACH_CHILD (child, muster_node_child (root, "skills")) {
    if (is_doubtful (child, engine))
      return TRUE;
  }
  return muster_node_child (root, "skills") == NULL;
}

static void
check_unit (MusterFileCheck *self, MusterScope scope)
{
  g_autoptr (GHashTable) unknown_skills =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) skill_names =
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_strfreev);

  self->unit = MUSTER_UNIT (self->file);
  self->skills_in_doubt = are_skills_in_doubt (self->root, self->engine);
  self->unknown_skills = unknown_skills;
  self->skill_names = skill_names;
  muster_field_check_run (&self->fields, scope, self->root);
  muster_check_whole_unit (self);
  g_clear_pointer (&self->free_names, muster_name_pool_free);
}

static void
check_root (MusterReport *report, const MusterNode *root, gpointer assets)
{
  MusterFileCheck self = muster_file_check_begin (assets, report, root);
  const MusterScope scope =
    muster_schema_find_scope (muster_model_get_schema (MUSTER_MODEL (self.file)), root);

  self.fields.template.data = &self;
  if (MUSTER_IS_UNIT (self.file)) {
    check_unit (&self, scope);
  } else if (muster_tree_file_get_kind (self.file) == MUSTER_TREE_FILE_PARTICLES) {
    muster_check_particle_system (&self, scope, root);
  } else {
    muster_field_check_run (&self.fields, scope, root);
    muster_check_other_file (&self);
  }
}

static GPtrArray *
report_unreadable (MusterTreeFile *file)
{
  MusterReport report =
    muster_report_begin (muster_document_get_index (muster_tree_file_get_document (file)),
                         muster_tree_file_get_path (file));

  muster_report_add (&report, CORE_RULE (UNREADABLE_FILE), LOAD_ERROR, 0,
                     _ ("The tree needs this file, and it cannot be read: %s"),
                     muster_tree_file_get_failure (file));
  return muster_report_finish (&report);
}

/* Checks no content. It is for a unit whose file could not be read: that is not a MusterUnit,
 * though text may have been typed into it. */
static void
check_nothing (MusterReport *report, const MusterNode *root, gpointer data)
{
}

MusterFileCheck
muster_file_check_begin (MusterAssetCheck *assets, MusterReport *report, const MusterNode *root)
{
  return (MusterFileCheck){ .fields = { .report = report,
                                        .severity = LOAD_ERROR,
                                        .template = { .choose = choose_first_name },
                                        .is_exempt = is_exempt,
                                        .check_value = check_value,
                                        .check_element = check_element },
                            .file = assets->owner,
                            .engine = assets->base.engine,
                            .assets = assets,
                            .root = root };
}

GPtrArray *
muster_check_file (MusterTreeFile *file, MusterAssetFindings *findings, MusterFileSurvey *survey)
{
  MusterDocument *document = muster_tree_file_get_document (file);
  const gboolean is_stand_in =
    muster_tree_file_get_kind (file) == MUSTER_TREE_FILE_UNIT && !MUSTER_IS_UNIT (file);
  MusterAssetCheck assets;
  GPtrArray *problems;

  if (muster_tree_file_get_failure (file) != NULL &&
      muster_document_get_index (document)->length == 0)
    return report_unreadable (file);
  assets = muster_asset_check_begin (file, findings);
  assets.survey = survey;
  problems = muster_check_as_engine (assets.base.engine, document, muster_tree_file_get_path (file),
                                     is_stand_in ? check_nothing : check_root, &assets);
  muster_asset_check_finish (&assets, problems);
  return problems;
}

MusterTreeFile *
muster_check_find_user (gpointer near, MusterUse use, const char *name)
{
  return muster_reference_index_find_user (muster_tree_get_references (muster_tree_of (near)),
                                           muster_faction_of (near), use, name);
}

gboolean
muster_check_read_int (MusterFileCheck *self, const MusterNode *node, const char *key, int *value)
{
  const MusterTarget target =
    muster_key_resolve_known (muster_model_get_schema (MUSTER_MODEL (self->file)), node, key);
  g_autofree char *text = muster_node_dup (target.node, target.attribute);

  /* Only an optional value gets its default. A missing required one is reported elsewhere. */
  if (target.node == NULL && target.field != NULL && (target.field->required & self->engine) == 0)
    return muster_parse_int (target.field->default_value, value);
  return muster_parse_int (text, value);
}

void
muster_check_report_at (MusterFileCheck *self, const MusterRule *rule, MusterSeverity severity,
                        const MusterNode *node, const char *key, const char *format, ...)
{
  const MusterTarget target =
    muster_key_resolve_known (muster_model_get_schema (MUSTER_MODEL (self->file)), node, key);
  g_autofree char *message = NULL;
  MusterProblem *problem;
  va_list args;

  va_start (args, format);
  message = g_strdup_vprintf (format, args);
  va_end (args);
  problem =
    muster_report_add (self->fields.report, rule, severity,
                       target.node != NULL ? target.node->start : node->start, "%s", message);
  if (target.field != NULL && target.node != NULL)
    problem->attribute = muster_field_get_attribute (target.field);
  else if (target.missing != NULL)
    problem->missing = target.missing->name;
}
