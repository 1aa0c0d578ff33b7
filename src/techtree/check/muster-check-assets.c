/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Checks the asset files that an XML file names: whether they exist, and the engine can read
 * them. */

#include "muster-check-private.h"

#include <string.h>

#include "muster-portal.h"
#include "muster-value.h"

static const MusterFinding *
find_out (MusterAssetCheck *self, MusterRole role, const char *path)
{
  return muster_asset_findings_get (self->findings, self->base, &self->shortcut, role, path);
}

/* GAE draws a cube or a default texture in place of most models and images that fail to load.
 * GAE 0.3.2 also does so for the others, unless it does not know the file's extension. */
static gboolean
has_stand_in (MusterEngine engine, const MusterField *field, const char *value)
{
  const char *dot = strrchr (value, '.');

  if (engine == MUSTER_ENGINE_MEGAGLEST ||
      (field->role != MUSTER_ROLE_MODEL && field->role != MUSTER_ROLE_IMAGE))
    return FALSE;
  return !muster_field_has (field, MUSTER_FIELD_NEEDS_FILE) ||
         (engine == MUSTER_ENGINE_GAE_0_3_2 && dot != NULL &&
          muster_role_takes_suffix (field->role, dot + 1));
}

static void
offer_path (MusterReport *report, MusterFixKind kind, const MusterNode *node, const char *attribute,
            const char *mended)
{
  if (mended != NULL && (mended[0] == '$' || muster_find_unrestricted (mended) == NULL))
    muster_report_offer_value (report, kind, node, attribute, mended);
}

/* Reports a variable in the path that does not mean what it seems to. Returns whether it did. */
static gboolean
report_misleading_variable (MusterAssetCheck *self, MusterReport *report, MusterSeverity severity,
                            MusterRole role, const MusterNode *node, const char *attribute)
{
  g_autofree char *value = muster_node_dup (node, attribute);
  const char *reason = NULL;
  g_autofree char *meant = muster_asset_path_resolve_as_meant (self->base, role, value, &reason);
  g_autofree char *mended = NULL;

  if (meant == NULL)
    return FALSE;
  muster_report_add_cause (report, RULE (MISSING_FILE), severity, node->start,
                           _ ("The file “%s” is not found. %s"), value, reason)
    ->attribute = attribute;
  if (muster_file_view_get_kind (self->base.view, meant) == MUSTER_FILE_REGULAR)
    mended = muster_asset_path_make (self->base, role, meant);
  offer_path (report, MUSTER_FIX_SAFE, node, attribute, mended);
  return TRUE;
}

static void
report_missing (MusterAssetCheck *self, MusterReport *report, MusterSeverity severity,
                MusterRole role, const MusterNode *node, const char *attribute)
{
  g_autofree char *value = muster_node_dup (node, attribute);
  g_autofree char *path = muster_asset_path_resolve (self->base, role, value);
  g_autofree char *guess = NULL;
  g_autofree char *mended = NULL;
  MusterProblem *problem;

  if (muster_portal_hides (path)) {
    muster_report_add (report, RULE (NOT_CHECKED), NOTE, node->start,
                       _ ("The file “%s” could not be checked, because the sandbox hides it"),
                       value)
      ->attribute = attribute;
    return;
  }
  if (report_misleading_variable (self, report, severity, role, node, attribute))
    return;
  guess =
    muster_report_may_guess (report) ? muster_asset_path_guess (self->base.view, path, role) : NULL;
  mended = guess != NULL ? muster_asset_path_make (self->base, role, guess) : NULL;
  if (mended != NULL && g_ascii_strcasecmp (mended, value) == 0)
    problem = muster_report_add_cause (report, RULE (MISSING_FILE), severity, node->start,
                                       _ ("The file “%s” is not found: on disk it is spelt “%s”"),
                                       value, mended);
  else
    problem = muster_report_add_cause (report, RULE (MISSING_FILE), severity, node->start,
                                       _ ("The file “%s” is not found"), value);
  problem->attribute = attribute;
  offer_path (report, muster_fix_kind_for_name (value, mended), node, attribute, mended);
}

/* @severity applies if the engine refuses the file. A misread file is always a warning. */
static void
report_verdict (MusterReport *report, MusterSeverity severity, MusterVerdict verdict,
                const char *name, const MusterNode *node, const char *attribute)
{
  if (verdict.kind == MUSTER_VERDICT_REFUSES)
    muster_report_add_cause (report, RULE (BAD_FILE), severity, node->start,
                             _ ("The engine cannot use “%s”: %s"), name, verdict.reason)
      ->attribute = attribute;
  else if (verdict.kind == MUSTER_VERDICT_MISREADS)
    muster_report_add (report, RULE (MISREAD_FILE), WARNING, node->start,
                       _ ("The engine misreads “%s”: %s"), name, verdict.reason)
      ->attribute = attribute;
}

static void
report_lost_texture (MusterReport *report, const char *texture, const MusterNode *node,
                     const char *attribute)
{
  g_autofree char *model = muster_node_dup (node, attribute);
  g_autofree char *skill = muster_skill_dup_name (muster_node_enclosing (node, "skill"));
  MusterProblem *problem;

  if (skill != NULL)
    problem = muster_report_add (
      report, RULE (MISSING_TEXTURE), WARNING, node->start,
      _ (
        "The model “%s” of the skill “%s” names the texture “%s”, which is not in its folder, so the game draws it without"),
      model, skill, texture);
  else
    problem = muster_report_add (
      report, RULE (MISSING_TEXTURE), WARNING, node->start,
      _ (
        "The model “%s” names the texture “%s”, which is not in its folder, so the game draws it without"),
      model, texture);
  problem->attribute = attribute;
}

static void
check_textures (MusterAssetCheck *self, MusterReport *report, MusterSeverity severity,
                const char *model_path, const MusterFinding *model, const MusterNode *node,
                const char *attribute)
{
  for (guint i = 0; model->texture_names != NULL && model->texture_names[i] != NULL; i++) {
    const char *name = model->texture_names[i], *path = model->texture_paths[i];
    const MusterFinding *texture;

    if (path[0] == '\0') {
      report_lost_texture (report, name, node, attribute);
      continue;
    }
    texture = find_out (self, MUSTER_ROLE_IMAGE, path);
    report_verdict (report, severity, texture->verdict, strrchr (path, '/') + 1, node, attribute);
    if (texture->can_convert)
      muster_asset_check_offer_texture_conversion (self, report, model_path, name, path);
  }
}

MusterAssetCheck
muster_asset_check_begin (MusterTreeFile *file, MusterAssetFindings *findings)
{
  const MusterAssetBase base = muster_tree_file_get_asset_base (file);

  return (MusterAssetCheck){
    .tree = muster_tree_of (file),
    .base = base,
    .shortcut = muster_shortcut_open (findings != NULL ? base.folder : NULL),
    .findings = findings,
    .owner = file,
    .index = muster_document_get_index (muster_tree_file_get_document (file)),
    .particle_verdicts = g_hash_table_new_full (muster_filename_hash, g_str_equal, g_free,
                                                (GDestroyNotify) g_ptr_array_unref),
    .particle_problems = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
}

void
muster_asset_check_finish (MusterAssetCheck *self, GPtrArray *problems)
{
  g_autoptr (GList) keys =
    g_list_sort (g_hash_table_get_keys (self->particle_problems), (GCompareFunc) strcmp);

  for (const GList *key = keys; key != NULL; key = key->next)
    g_ptr_array_add (problems,
                     g_object_ref (g_hash_table_lookup (self->particle_problems, key->data)));
  g_clear_pointer (&self->particle_problems, g_hash_table_unref);
  g_clear_pointer (&self->particle_verdicts, g_hash_table_unref);
  muster_shortcut_close (&self->shortcut);
}

static void
check_file (MusterAssetCheck *self, MusterReport *report, MusterSeverity severity,
            const MusterField *field, const MusterNode *node)
{
  const MusterRole role = field->role;
  const char *attribute = muster_field_get_attribute (field);
  g_autofree char *value = muster_node_dup (node, attribute);
  g_autofree char *path = muster_asset_path_resolve (self->base, role, value);
  const MusterFinding *finding;

  if (value[0] == '\0') {
    muster_report_add_cause (report, RULE (MISSING_FILE), severity, node->start,
                             _ ("No file has been chosen here"))
      ->attribute = attribute;
    return;
  }
  if (self->findings == NULL || path == NULL)
    return;
  if (role == MUSTER_ROLE_PARTICLES) {
    g_autoptr (GError) error = NULL;

    if (muster_asset_findings_read (self->findings, path, &error) != NULL ||
        !muster_error_means_absent (error)) {
      muster_asset_check_reach (self, report, field, node, path);
      muster_asset_check_particles (self, report, field, node, path);
    } else {
      report_missing (self, report, severity, role, node, attribute);
    }
    return;
  }

  finding = find_out (self, role, path);
  if (finding->verdict.kind == MUSTER_VERDICT_ABSENT)
    report_missing (self, report, severity, role, node, attribute);
  else
    muster_asset_check_reach (self, report, field, node, path);
  report_verdict (report, severity, finding->verdict, value, node, attribute);
  if (finding->can_convert)
    muster_asset_check_offer_conversion (self, report, field, node, path);
  check_textures (self, report, severity, path, finding, node, attribute);
}

void
muster_asset_check_file (MusterAssetCheck *self, MusterReport *report, MusterSeverity severity,
                         const MusterField *field, const MusterNode *node)
{
  g_autofree char *value = muster_node_dup (node, muster_field_get_attribute (field));
  const gboolean is_replaced = has_stand_in (self->base.engine, field, value);
  const guint first = report->problems->len;

  if (muster_field_has (field, MUSTER_FIELD_IGNORED))
    return;
  check_file (self, report, is_replaced ? WARNING : severity, field, node);
  for (guint i = first; is_replaced && i < report->problems->len; i++) {
    MusterProblem *problem = g_ptr_array_index (report->problems, i);

    problem->outcome = N_ ("The game draws a placeholder in its stead");
  }
}
