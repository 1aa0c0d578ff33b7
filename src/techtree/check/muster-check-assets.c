/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The files that a unit names: whether they are there, and whether the engine can read them. */

#include "muster-check-private.h"

#include <string.h>

#include "muster-asset-verdict.h"
#include "muster-g3d.h"
#include "muster-value.h"

struct _MusterAssetFindings {
  GMutex lock;
  GHashTable *models, *sounds, *images; /* path → Finding */
};

typedef struct {
  MusterVerdict verdict;
  GStrv texture_names; /* of a model; nullable */
  GStrv texture_paths; /* for each of those; empty where it is not found */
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

/* Returns: (transfer none): the first of @paths that is there, or "". Models share their textures,
 * so this asks the findings rather than the disk. */
static const char *
find_texture (MusterAssetCheck *self, GStrv paths)
{
  for (char **path = paths; *path != NULL; path++) {
    if (find_out (self, MUSTER_ROLE_IMAGE, *path)->verdict.kind != MUSTER_VERDICT_ABSENT)
      return *path;
  }
  return "";
}

static void
inspect_model (MusterAssetCheck *self, Finding *finding, const char *path)
{
  const MusterG3dDialect dialect =
    self->base.engine == MUSTER_ENGINE_MEGAGLEST ? MUSTER_G3D_MEGAGLEST : MUSTER_G3D_GAE;
  g_autoptr (GError) error = NULL;
  g_autoptr (MusterG3d) model = muster_g3d_probe (path, dialect, &error);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  if (model == NULL) {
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

/* @role is that of a model, a sound or an image. */
static const Finding *
find_out (MusterAssetCheck *self, MusterRole role, const char *path)
{
  MusterAssetFindings *findings = self->findings;
  GHashTable *by_path = role == MUSTER_ROLE_MODEL   ? findings->models
                        : role == MUSTER_ROLE_SOUND ? findings->sounds
                                                    : findings->images;
  Finding *finding, *known;

  g_mutex_lock (&findings->lock);
  known = g_hash_table_lookup (by_path, path);
  g_mutex_unlock (&findings->lock);
  if (known != NULL)
    return known;

  finding = g_new0 (Finding, 1);
  if (role == MUSTER_ROLE_MODEL)
    inspect_model (self, finding, path);
  else if (role == MUSTER_ROLE_SOUND)
    finding->verdict = muster_judge_sound (path);
  else
    finding->verdict = muster_judge_image (self->base.engine, path);

  g_mutex_lock (&findings->lock);
  known = g_hash_table_lookup (by_path, path);
  if (known == NULL)
    g_hash_table_insert (by_path, g_strdup (path), finding);
  else
    finding_free (finding);
  g_mutex_unlock (&findings->lock);
  return known != NULL ? known : finding;
}

static void
report_missing (MusterAssetCheck *self, MusterReport *report, MusterSeverity severity,
                MusterRole role, const MusterNode *node, const char *attribute)
{
  g_autofree char *value = muster_node_dup (node, attribute);
  g_autofree char *path = muster_asset_path_resolve (self->base, role, value);
  g_autofree char *guess = muster_report_may_guess (report) ? muster_asset_path_guess (path) : NULL;
  g_autofree char *mended = guess != NULL ? muster_asset_path_make (self->base, role, guess) : NULL;
  MusterProblem *problem;

  if (mended != NULL && g_ascii_strcasecmp (mended, value) == 0)
    problem =
      muster_report_add (report, RULE (MISSING_FILE), severity, node->start,
                         _ ("The file “%s” is not found: on disk it is spelt “%s”"), value, mended);
  else
    problem = muster_report_add (report, RULE (MISSING_FILE), severity, node->start,
                                 _ ("The file “%s” is not found"), value);
  problem->attribute = attribute;
  if (mended != NULL && (mended[0] == '$' || muster_find_unrestricted (mended) == NULL))
    muster_report_offer_value (report, node, attribute, mended);
}

/* @severity is that of a refusal. */
static void
report_verdict (MusterReport *report, MusterSeverity severity, MusterVerdict verdict,
                const char *name, const MusterNode *node, const char *attribute)
{
  if (verdict.kind == MUSTER_VERDICT_REFUSES)
    muster_report_add (report, RULE (BAD_FILE), severity, node->start,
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
      _ ("The model “%s” of the skill “%s” names the texture “%s”, which is not in its folder"),
      model, skill, texture);
  else
    problem = muster_report_add (
      report, RULE (MISSING_TEXTURE), WARNING, node->start,
      _ ("The model “%s” names the texture “%s”, which is not in its folder"), model, texture);
  problem->attribute = attribute;
}

static void
check_textures (MusterAssetCheck *self, MusterReport *report, MusterSeverity severity,
                const Finding *model, const MusterNode *node, const char *attribute)
{
  for (guint i = 0; model->texture_names != NULL && model->texture_names[i] != NULL; i++) {
    const char *path = model->texture_paths[i];

    if (path[0] == '\0')
      report_lost_texture (report, model->texture_names[i], node, attribute);
    else
      report_verdict (report, severity, find_out (self, MUSTER_ROLE_IMAGE, path)->verdict,
                      strrchr (path, '/') + 1, node, attribute);
  }
}

static void
check_particle_part (MusterAssetCheck *self, MusterReport *report, const MusterNode *part)
{
  if (muster_node_is (part, "texture")) {
    muster_asset_check_element (self, report, MUSTER_ROLE_IMAGE, part);
  } else if (muster_node_is (part, "model")) {
    muster_asset_check_element (self, report, MUSTER_ROLE_MODEL, part);
  } else if (self->base.engine == MUSTER_ENGINE_MEGAGLEST &&
             muster_node_is (part, "child-particles") &&
             muster_node_has_value (part, "value", "true")) {
    MUSTER_FOREACH_NAMED (child, part, "particle-file")
      muster_asset_check_element (self, report, MUSTER_ROLE_PARTICLES, child);
  }
}

typedef struct {
  MusterAssetCheck *check;
  const MusterNode *overrides; /* in MegaGlest, its children stand in for the file's own */
} ParticleFile;

/* The elements of a particle file that name other files. */
static const char *const particle_parts[] = { "texture", "model", "child-particles" };

static void
check_particle_root (MusterReport *report, const MusterNode *root, gpointer data)
{
  const ParticleFile *file = data;

  for (gsize i = 0; i < G_N_ELEMENTS (particle_parts); i++) {
    if (muster_node_child (file->overrides, particle_parts[i]) == NULL)
      check_particle_part (file->check, report, muster_node_child (root, particle_parts[i]));
  }
}

/* All that a particle file's verdict depends on. */
static char *
dup_verdict_key (const char *path, const char *folder, const MusterNode *overrides)
{
  GString *key = g_string_new (NULL);

  g_string_append_printf (key, "%s\n%s", path, folder);
  for (gsize i = 0; i < G_N_ELEMENTS (particle_parts); i++) {
    if (muster_node_child (overrides, particle_parts[i]) != NULL)
      g_string_append_printf (key, "\n%s", particle_parts[i]);
  }
  return g_string_free (key, FALSE);
}

/* Returns: (transfer none): the problems in the file that @node names, and in those that this
 * names.
 */
static GPtrArray *
judge_particle_file (MusterAssetCheck *self, const MusterNode *node, const char *path,
                     GError **error)
{
  g_autofree char *plain = g_canonicalize_filename (path, NULL);
  g_autofree char *own_folder = g_path_get_dirname (plain);
  g_autofree char *key = NULL;
  g_autoptr (MusterDocument) document = NULL;
  g_autoptr (GPtrArray) nested = NULL;
  MusterAssetCheck inner = *self;
  ParticleFile file = { .check = &inner };
  GPtrArray *problems;

  if (self->base.engine == MUSTER_ENGINE_MEGAGLEST)
    file.overrides = node;
  /* The paths in a child file are relative to that file, and not to the unit. */
  if (muster_node_is (muster_node_parent (node), "child-particles"))
    inner.base.folder = own_folder;

  key = dup_verdict_key (plain, inner.base.folder, file.overrides);
  if (g_hash_table_contains (self->particle_verdicts, key))
    return g_hash_table_lookup (self->particle_verdicts, key);
  document = muster_tree_read_document (self->tree, path, error);
  if (document == NULL)
    return NULL;

  /* This empty verdict ends a ring of files that name each other. */
  g_hash_table_insert (self->particle_verdicts, g_strdup (key), g_ptr_array_new ());
  inner.nested = nested = g_ptr_array_new ();
  problems =
    muster_check_as_engine (self->base.engine, document, plain, check_particle_root, &file);
  g_ptr_array_extend (problems, nested, (GCopyFunc) (GCallback) g_object_ref, NULL);
  g_hash_table_insert (self->particle_verdicts, g_steal_pointer (&key), problems);
  return problems;
}

static void
add_particle_problem (MusterAssetCheck *self, MusterProblem *problem, const MusterNode *referrer)
{
  g_autofree char *key =
    g_strdup_printf ("%s:%010u:%s", problem->path, problem->position.offset, problem->message);

  if (!g_hash_table_contains (self->particle_problems, key))
    g_hash_table_insert (self->particle_problems, g_strdup (key), problem);
  muster_problem_add_referrer (g_hash_table_lookup (self->particle_problems, key), self->index,
                               referrer->start);
}

static void
check_particle_file (MusterAssetCheck *self, MusterReport *report, const MusterNode *node,
                     const char *path)
{
  g_autoptr (GError) error = NULL;
  const GPtrArray *problems = judge_particle_file (self, node, path, &error);

  if (self->base.engine == MUSTER_ENGINE_MEGAGLEST) {
    MUSTER_FOREACH_CHILD (part, node)
      check_particle_part (self, report, part);
  }
  if (problems == NULL)
    muster_report_add (report, CORE_RULE (UNREADABLE_FILE), LOAD_ERROR, node->start,
                       _ ("The particle file cannot be read: %s"), error->message);

  for (guint i = 0; problems != NULL && i < problems->len; i++) {
    MusterProblem *problem = g_ptr_array_index (problems, i);

    if (self->nested == NULL)
      add_particle_problem (self, problem, node);
    else if (!g_ptr_array_find (self->nested, problem, NULL))
      g_ptr_array_add (self->nested, problem);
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

void
muster_asset_check_file (MusterAssetCheck *self, MusterReport *report, MusterSeverity severity,
                         MusterRole role, const MusterNode *node, const char *attribute)
{
  g_autofree char *value = muster_node_dup (node, attribute);
  g_autofree char *path = muster_asset_path_locate (self->base, role, value);
  const Finding *finding;

  /* GAE draws a cube or a default texture instead. */
  if ((role == MUSTER_ROLE_MODEL || role == MUSTER_ROLE_IMAGE) &&
      self->base.engine != MUSTER_ENGINE_MEGAGLEST)
    severity = WARNING;
  if (value[0] == '\0') {
    muster_report_add (report, RULE (MISSING_FILE), severity, node->start,
                       _ ("No file has been chosen here"))
      ->attribute = attribute;
    return;
  }
  if (self->findings == NULL || path == NULL)
    return;
  if (role == MUSTER_ROLE_PARTICLES) {
    g_autofree char *planned = muster_asset_path_resolve (self->base, role, value);

    if (g_file_test (path, G_FILE_TEST_IS_REGULAR) ||
        muster_file_plan_find_created (self->base.plan, planned) != NULL)
      check_particle_file (self, report, node, planned);
    else
      report_missing (self, report, severity, role, node, attribute);
    return;
  }

  finding = find_out (self, role, path);
  if (finding->verdict.kind == MUSTER_VERDICT_ABSENT)
    report_missing (self, report, severity, role, node, attribute);
  report_verdict (report, severity, finding->verdict, value, node, attribute);
  check_textures (self, report, severity, finding, node, attribute);
}

void
muster_asset_check_element (MusterAssetCheck *self, MusterReport *report, MusterRole role,
                            const MusterNode *node)
{
  static const MusterField path_field = { .name = "@path", .type = MUSTER_VALUE_PATH };
  g_autofree char *value = muster_node_dup (node, "path");
  g_autoptr (GError) error = NULL;

  if (value == NULL || muster_node_has_value (node, "value", "false") ||
      muster_node_has_value (node, "enabled", "false"))
    return;
  if (muster_asset_path_is_exempt (self->base.engine, &path_field, value) ||
      muster_field_check_value (&path_field, self->base.engine, value, &error))
    muster_asset_check_file (self, report, LOAD_ERROR, role, node, "path");
  else
    muster_report_add (report, CORE_RULE (BAD_VALUE), LOAD_ERROR, node->start, "%s", error->message)
      ->attribute = "path";
}
