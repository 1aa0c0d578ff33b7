/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Checks the asset files that an XML file names: whether they exist, and the engine can read
 * them. */

#include "muster-check-private.h"

#include <string.h>

#include "muster-asset-verdict.h"
#include "muster-error.h"
#include "muster-g3d.h"
#include "muster-media.h"
#include "muster-portal.h"
#include "muster-value.h"

struct _MusterAssetFindings {
  GMutex lock;
  GHashTable *models, *sounds, *images; /* path → Finding */
};

typedef struct {
  MusterVerdict verdict;
  gboolean can_convert; /* it is at fault, and can be decoded */
  GStrv texture_names;  /* of a model; nullable */
  GStrv texture_paths;  /* for each texture name; "" if the texture is not found */
} Finding;

static void
finding_free (gpointer data)
{
  Finding *self = data;

  g_free (self->verdict.reason);
  g_strfreev (self->texture_names);
  g_strfreev (self->texture_paths);
  g_free (self);
}

static const Finding *find_out (MusterAssetCheck *self, MusterRole role, const char *path);

/* Returns: (transfer none): the first of @paths that exists, or "". Models share their textures,
 * so this uses the cached findings rather than asking the disk each time. */
static const char *
find_texture (MusterAssetCheck *self, GStrv paths)
{
  for (char **path = paths; *path != NULL; path++) {
    if (find_out (self, MUSTER_ROLE_IMAGE, *path)->verdict.kind != MUSTER_VERDICT_ABSENT)
      return *path;
  }
  return "";
}

static gboolean
is_source_model (const char *path)
{
  return g_regex_match_simple ("\\.(glb|gltf|fbx|obj)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static void
inspect_model (MusterAssetCheck *self, Finding *finding, const char *path, const char *on_disk)
{
  const MusterG3dDialect dialect = muster_asset_base_get_g3d_dialect (self->base);
  g_autoptr (GError) error = NULL;
  g_autoptr (MusterG3d) model = muster_g3d_probe (on_disk, dialect, &error);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  if (model == NULL) {
    if (error->domain == MUSTER_ERROR && is_source_model (path))
      finding->verdict = (MusterVerdict){
        .kind = MUSTER_VERDICT_REFUSES,
        .reason = g_strdup (_ (
          "It is not a G3D model. Import it in the editor, or bake it with “muster-cli convert”"))
      };
    else
      finding->verdict = muster_verdict_from_error (error);
    return;
  }
  for (guint i = 0; i < model->meshes->len; i++) {
    char *name = g_array_index (model->meshes, MusterMesh, i).texture;
    g_auto (GStrv) places = NULL;

    if (name == NULL || !g_hash_table_add (seen, name))
      continue;
    places = muster_g3d_list_texture_paths (path, name, dialect);
    g_strv_builder_add (names, name);
    g_strv_builder_add (paths, find_texture (self, places));
  }
  finding->texture_names = g_strv_builder_end (names);
  finding->texture_paths = g_strv_builder_end (paths);
}

/* Returns: (transfer full): where the contents of @path are until the tree is saved, or "". */
static char *
locate (const MusterAssetCheck *self, const char *path)
{
  char *on_disk =
    self->base.view != NULL ? muster_file_view_locate (self->base.view, path) : g_strdup (path);

  return on_disk != NULL ? on_disk : g_strdup ("");
}

/* Returns the finding for @path, inspecting the file on first use. @role is that of a model, a
 * sound or an image. */
static const Finding *
find_out (MusterAssetCheck *self, MusterRole role, const char *path)
{
  MusterAssetFindings *findings = self->findings;
  GHashTable *by_path = role == MUSTER_ROLE_MODEL   ? findings->models
                        : role == MUSTER_ROLE_SOUND ? findings->sounds
                                                    : findings->images;
  g_autofree char *on_disk = NULL;
  Finding *finding, *known;

  g_mutex_lock (&findings->lock);
  known = g_hash_table_lookup (by_path, path);
  g_mutex_unlock (&findings->lock);
  if (known != NULL)
    return known;

  finding = g_new0 (Finding, 1);
  on_disk = locate (self, path);
  if (role == MUSTER_ROLE_MODEL)
    inspect_model (self, finding, path, on_disk);
  else if (role == MUSTER_ROLE_SOUND)
    finding->verdict = muster_judge_sound (on_disk, path);
  else
    finding->verdict = muster_judge_image (self->base.engine, on_disk, path);
  finding->can_convert = role != MUSTER_ROLE_MODEL && finding->verdict.reason != NULL &&
                         !finding->verdict.has_lost_data &&
                         muster_media_can_convert (role, on_disk);

  g_mutex_lock (&findings->lock);
  known = g_hash_table_lookup (by_path, path);
  if (known == NULL)
    g_hash_table_insert (by_path, g_strdup (path), finding);
  else
    finding_free (finding);
  g_mutex_unlock (&findings->lock);
  return known != NULL ? known : finding;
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
                const char *model_path, const Finding *model, const MusterNode *node,
                const char *attribute)
{
  for (guint i = 0; model->texture_names != NULL && model->texture_names[i] != NULL; i++) {
    const char *name = model->texture_names[i], *path = model->texture_paths[i];
    const Finding *texture;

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

MusterAssetFindings *
muster_asset_findings_new (void)
{
  MusterAssetFindings *self = g_new0 (MusterAssetFindings, 1);

  g_mutex_init (&self->lock);
  self->models = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, finding_free);
  self->sounds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, finding_free);
  self->images = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, finding_free);
  return self;
}

void
muster_asset_findings_free (MusterAssetFindings *self)
{
  g_mutex_clear (&self->lock);
  g_hash_table_unref (self->models);
  g_hash_table_unref (self->sounds);
  g_hash_table_unref (self->images);
  g_free (self);
}

MusterAssetCheck
muster_asset_check_begin (MusterTreeFile *file, MusterAssetFindings *findings)
{
  return (MusterAssetCheck){
    .tree = muster_tree_of (file),
    .base = muster_tree_file_get_asset_base (file),
    .findings = findings,
    .owner = file,
    .index = muster_document_get_index (muster_tree_file_get_document (file)),
    .particle_verdicts =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref),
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
}

static void
check_file (MusterAssetCheck *self, MusterReport *report, MusterSeverity severity,
            const MusterField *field, const MusterNode *node)
{
  const MusterRole role = field->role;
  const char *attribute = muster_field_get_attribute (field);
  g_autofree char *value = muster_node_dup (node, attribute);
  g_autofree char *path = muster_asset_path_resolve (self->base, role, value);
  const Finding *finding;

  if (value[0] == '\0') {
    muster_report_add_cause (report, RULE (MISSING_FILE), severity, node->start,
                             _ ("No file has been chosen here"))
      ->attribute = attribute;
    return;
  }
  if (self->findings == NULL || path == NULL)
    return;
  if (role == MUSTER_ROLE_PARTICLES) {
    g_autofree char *on_disk = locate (self, path);

    if (g_file_test (on_disk, G_FILE_TEST_IS_REGULAR) ||
        muster_file_view_find_created (self->base.view, path) != NULL) {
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

const char *const *
muster_asset_check_list_textures (MusterAssetCheck *self, const char *path)
{
  return (const char *const *) find_out (self, MUSTER_ROLE_MODEL, path)->texture_paths;
}
