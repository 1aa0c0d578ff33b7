/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The files that a unit names: whether they are there, and whether the engine can read them. */

#include "muster-check-private.h"

#include <string.h>
#include <unistd.h>

#include "muster-g3d.h"
#include "muster-value.h"

struct _MusterAssetFindings {
  GMutex lock;
  GHashTable *by_path;
};

typedef struct {
  gboolean exists;
  char *damage;        /* nullable */
  GStrv lost_textures; /* nullable */
} Finding;

static void
finding_free (gpointer data)
{
  Finding *self = data;

  g_free (self->damage);
  g_strfreev (self->lost_textures);
  g_free (self);
}

static void
inspect_model (Finding *finding, MusterEngine engine, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MusterG3d) model = muster_g3d_probe (path, &error);
  g_autoptr (GStrvBuilder) lost = g_strv_builder_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  if (model == NULL) {
    finding->damage = g_strdup (error->message);
    return;
  }
  for (guint i = 0; i < model->meshes->len; i++) {
    char *name = g_array_index (model->meshes, MusterMesh, i).texture;
    g_autofree char *texture = NULL;

    if (name == NULL || !g_hash_table_add (seen, name))
      continue;
    texture = muster_g3d_find_texture (path, name, engine == MUSTER_ENGINE_MEGAGLEST);
    if (texture == NULL)
      g_strv_builder_add (lost, name);
  }
  finding->lost_textures = g_strv_builder_end (lost);
}

/* The engines choose the decoder by the name alone. */
static char *
inspect_sound (const char *path)
{
  const gboolean is_wav = g_str_has_suffix (path, "wav");
  g_autoptr (GError) error = NULL;
  char magic[4] = "";
  MusterStamp stamp;
  gboolean fits;
  int descriptor;

  if (!is_wav && !g_str_has_suffix (path, "ogg"))
    return g_strdup (_ ("Its name must end in wav or ogg"));
  descriptor = muster_file_open (path, &stamp, &error);
  if (descriptor < 0)
    return g_strdup (error->message);
  fits = read (descriptor, magic, sizeof magic) == sizeof magic &&
         memcmp (magic, is_wav ? "RIFF" : "OggS", sizeof magic) == 0;
  close (descriptor);
  return fits ? NULL : g_strdup (_ ("It is not in the format that its name says"));
}

static const Finding *
find_out (MusterAssetCheck *self, MusterRole role, const char *path)
{
  MusterAssetFindings *findings = self->findings;
  g_autofree char *key = g_strconcat ((char[]){ (char) ('a' + role), '\0' }, path, NULL);
  Finding *finding, *known;

  g_mutex_lock (&findings->lock);
  known = g_hash_table_lookup (findings->by_path, key);
  g_mutex_unlock (&findings->lock);
  if (known != NULL)
    return known;

  finding = g_new0 (Finding, 1);
  if (role == MUSTER_ROLE_MODEL)
    inspect_model (finding, self->base.engine, path);
  else if (role == MUSTER_ROLE_SOUND)
    finding->damage = inspect_sound (path);
  finding->exists =
    (finding->damage == NULL && (role == MUSTER_ROLE_MODEL || role == MUSTER_ROLE_SOUND)) ||
    g_file_test (path, G_FILE_TEST_IS_REGULAR);

  g_mutex_lock (&findings->lock);
  known = g_hash_table_lookup (findings->by_path, key);
  if (known == NULL)
    g_hash_table_insert (findings->by_path, g_steal_pointer (&key), finding);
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
  g_autofree char *guess = muster_asset_path_guess (path);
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

static void
report_lost_textures (MusterReport *report, const Finding *finding, const MusterNode *node,
                      const char *attribute)
{
  g_autofree char *model = muster_node_dup (node, attribute);
  g_autofree char *skill = muster_skill_dup_name (muster_node_enclosing (node, "skill"));

  for (char **texture = finding->lost_textures; *texture != NULL; texture++) {
    MusterProblem *problem =
      skill != NULL
        ? muster_report_add (
            report, RULE (MISSING_TEXTURE), WARNING, node->start,
            _ (
              "The model “%s” of the skill “%s” names the texture “%s”, which is not in its folder"),
            model, skill, *texture)
        : muster_report_add (
            report, RULE (MISSING_TEXTURE), WARNING, node->start,
            _ ("The model “%s” names the texture “%s”, which is not in its folder"), model,
            *texture);

    problem->attribute = attribute;
  }
}

static void
check_particle_part (MusterAssetCheck *self, MusterReport *report, const MusterNode *part)
{
  if (muster_node_is (part, "texture")) {
    muster_asset_check_element (self, report, MUSTER_ROLE_IMAGE, part);
  } else if (muster_node_is (part, "model")) {
    muster_asset_check_element (self, report, MUSTER_ROLE_MODEL, part);
  } else if (muster_node_is (part, "child-particles") &&
             muster_node_has_value (part, "value", "true")) {
    MUSTER_FOREACH_NAMED (child, part, "particle-file")
      muster_asset_check_element (self, report, MUSTER_ROLE_PARTICLES, child);
  }
}

typedef struct {
  MusterAssetCheck *check;
  const MusterNode *overrides; /* in MegaGlest, its children stand in for the file's own */
} ParticleFile;

static void
check_particle_root (MusterReport *report, const MusterNode *root, gpointer data)
{
  const ParticleFile *file = data;

  for (const char *const *name =
         (const char *const[]){ "texture", "model", "child-particles", NULL };
       *name != NULL; name++) {
    if (muster_node_child (file->overrides, *name) == NULL)
      check_particle_part (file->check, report, muster_node_child (root, *name));
  }
}

static void
check_particle_file (MusterAssetCheck *self, MusterReport *report, const MusterNode *node,
                     const char *path)
{
  ParticleFile file = { self, self->base.engine == MUSTER_ENGINE_MEGAGLEST ? node : NULL };
  g_autofree char *plain = g_canonicalize_filename (path, NULL);
  g_autoptr (MusterDocument) document = NULL;
  g_autoptr (GError) error = NULL;

  MUSTER_FOREACH_CHILD (part, file.overrides)
    check_particle_part (self, report, part);
  if (g_hash_table_contains (self->particle_files, plain))
    return;
  document = muster_document_load (path, &error);
  if (document == NULL) {
    muster_report_add (report, CORE_RULE (UNREADABLE_FILE), LOAD_ERROR, node->start,
                       _ ("The particle file cannot be read: %s"), error->message);
    return;
  }
  /* The first entry ends a ring of files that name each other. */
  g_hash_table_insert (self->particle_files, g_strdup (plain), g_ptr_array_new ());
  g_hash_table_insert (
    self->particle_files, g_strdup (plain),
    muster_check_text (self->base.engine, document, plain, check_particle_root, &file));
}

MusterAssetFindings *
muster_asset_findings_new (void)
{
  MusterAssetFindings *self = g_new0 (MusterAssetFindings, 1);

  g_mutex_init (&self->lock);
  self->by_path = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, finding_free);
  return self;
}

void
muster_asset_findings_free (MusterAssetFindings *self)
{
  g_mutex_clear (&self->lock);
  g_hash_table_unref (self->by_path);
  g_free (self);
}

MusterAssetCheck
muster_asset_check_begin (MusterAssetBase base, MusterAssetFindings *findings)
{
  return (MusterAssetCheck){ base, findings,
                             g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                    (GDestroyNotify) g_ptr_array_unref) };
}

void
muster_asset_check_finish (MusterAssetCheck *self, GPtrArray *problems)
{
  g_autoptr (GList) paths =
    g_list_sort (g_hash_table_get_keys (self->particle_files), (GCompareFunc) strcmp);

  for (const GList *path = paths; path != NULL; path = path->next)
    g_ptr_array_extend (problems, g_hash_table_lookup (self->particle_files, path->data),
                        (GCopyFunc) (GCallback) g_object_ref, NULL);
  g_clear_pointer (&self->particle_files, g_hash_table_unref);
}

void
muster_asset_check_file (MusterAssetCheck *self, MusterReport *report, MusterSeverity severity,
                         MusterRole role, const MusterNode *node, const char *attribute)
{
  g_autofree char *value = muster_node_dup (node, attribute);
  g_autofree char *path = muster_asset_path_resolve (self->base, role, value);
  const Finding *finding;

  /* GAE draws a cube instead. */
  if (role == MUSTER_ROLE_MODEL && self->base.engine != MUSTER_ENGINE_MEGAGLEST)
    severity = WARNING;
  if (value[0] == '\0') {
    muster_report_add (report, RULE (MISSING_FILE), severity, node->start,
                       _ ("No file has been chosen here"))
      ->attribute = attribute;
    return;
  }
  if (self->findings == NULL || path == NULL)
    return;
  finding = find_out (self, role, path);
  if (!finding->exists)
    report_missing (self, report, severity, role, node, attribute);
  else if (finding->damage != NULL)
    muster_report_add (report, RULE (BAD_FILE), severity, node->start,
                       _ ("The engine cannot use “%s”: %s"), value, finding->damage)
      ->attribute = attribute;
  else if (role == MUSTER_ROLE_MODEL)
    report_lost_textures (report, finding, node, attribute);
  else if (role == MUSTER_ROLE_PARTICLES)
    check_particle_file (self, report, node, path);
}

void
muster_asset_check_element (MusterAssetCheck *self, MusterReport *report, MusterRole role,
                            const MusterNode *node)
{
  static const MusterField path_field = { "@path", MUSTER_VALUE_PATH };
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
