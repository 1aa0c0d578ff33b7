/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Checks particle files, with the folder and the overrides of each file that names them. */

#include "muster-check-private.h"
#include "muster-tree-fields.h"
#include "muster-value.h"

#define MAX_TEXTURES 4

typedef struct {
  MusterAssetCheck *assets;
  const MusterField *root;
  const MusterNode *overrides; /* nullable: in MegaGlest, its children replace the file's own */
} ParticleFile;

/* One system, of which any element may be the file's own or an override. */
typedef struct {
  MusterFileCheck *check;
  const MusterNode *root, *overrides;
} System;

static const MusterNode *
find_part (const System *self, const char *name)
{
  const MusterNode *override = muster_node_child (self->overrides, name);

  return override != NULL ? override : muster_node_child (self->root, name);
}

static double
read_number (const MusterNode *node, const char *attribute, double otherwise)
{
  g_autofree char *text = muster_node_dup (node, attribute);
  double number;

  return muster_parse_float (text, &number) ? number : otherwise;
}

static double
read_part (const System *self, const char *name, double otherwise)
{
  return read_number (find_part (self, name), "value", otherwise);
}

/* Reports a problem with the element @name. An override is in another file, so its problem is
 * placed at the root of the particle file. */
static void
report_part (const System *self, const MusterRule *rule, MusterSeverity severity, const char *name,
             const char *message)
{
  const MusterNode *part = find_part (self, name);
  const MusterNode *place = part->index == self->root->index ? part : self->root;

  muster_report_add (self->check->fields.report, rule, severity, place->start, "<%s>: %s", name,
                     message);
}

static gboolean
is_zero_vector (const MusterNode *vector)
{
  return read_number (vector, "x", 1) == 0 && read_number (vector, "y", 1) == 0 &&
         read_number (vector, "z", 1) == 0;
}

static void
check_unit_system (const System *self)
{
  const double radius = read_part (self, "radius", G_MAXFLOAT);
  const double lifetime = read_part (self, "lifetime", 0);

  if (find_part (self, "min-radius") != NULL && read_part (self, "min-radius", 0) > radius)
    report_part (self, RULE (CONFLICT), LOAD_ERROR, "min-radius",
                 _ ("It must not be more than the radius"));
  else if (radius < 0)
    report_part (self, CORE_RULE (BAD_VALUE), PLAY_ERROR, "radius",
                 _ ("Below 0, the game stops when the effect first plays"));
  if (lifetime < 0 && lifetime != -1)
    report_part (self, CORE_RULE (BAD_VALUE), LOAD_ERROR, "lifetime",
                 _ ("It must be 0 or more, or else −1"));
  if (muster_node_has_value (find_part (self, "shape"), "value", "conical") &&
      is_zero_vector (find_part (self, "direction")))
    report_part (self, CORE_RULE (BAD_VALUE), LOAD_ERROR, "direction",
                 _ ("A cone needs a direction"));
  if (read_part (self, "alternations", 0) > MAX (read_part (self, "energy-max", G_MAXINT), 0))
    report_part (self, RULE (DIVISION_BY_ZERO), PLAY_ERROR, "alternations",
                 _ ("With more of them than a particle’s life has frames, the game crashes"));
}

static void
check_textures (const System *self)
{
  guint count = 0;

  MUSTER_FOREACH_NAMED (texture, find_part (self, "textures"), "texture")
    count++;
  if (count > MAX_TEXTURES)
    report_part (self, RULE (CONFLICT), WARNING, "textures",
                 _ ("The game uses only the first four"));
}

void
muster_check_particle_system (MusterFileCheck *self, MusterScope scope, const MusterNode *root)
{
  const System system = { .check = self, .root = root, .overrides = self->fields.overrides };

  muster_field_check_run (&self->fields, scope, root);
  if (self->engine == MUSTER_ENGINE_GAE)
    check_textures (&system);
  if (self->engine != MUSTER_ENGINE_MEGAGLEST)
    return;
  if (read_part (&system, "energy-var", 0) < 0 &&
      scope.field != &muster_particles_file_fields[MUSTER_PARTICLES_SPLASH])
    report_part (&system, CORE_RULE (BAD_VALUE), PLAY_ERROR, "energy-var",
                 _ ("Below 0, the game stops when the effect first plays"));
  if (read_part (&system, "energy-max", 1) == 0)
    report_part (
      &system, RULE (DIVISION_BY_ZERO), WARNING, "energy-max",
      _ (
        "With a life of 0 frames, the game cannot work out a particle’s color and size, so the effect is not drawn as meant"));
  if (scope.field == &muster_particles_file_fields[MUSTER_PARTICLES_UNIT])
    check_unit_system (&system);
}

static void
check_root (MusterReport *report, const MusterNode *root, gpointer data)
{
  const ParticleFile *file = data;
  MusterFileCheck check = muster_file_check_begin (file->assets, report, root);
  const MusterSchema schema = { .root = file->root, .dialect = check.engine };

  check.fields.template.data = &check;
  check.fields.overrides = file->overrides;
  muster_check_particle_system (&check, muster_schema_find_scope (schema, root), root);
}

/* Checks the overrides, which are the children of @node in the file that names the particle
 * file. */
static void
check_overrides (MusterAssetCheck *self, MusterReport *report, MusterScope scope,
                 const MusterNode *node)
{
  MusterFileCheck check =
    muster_file_check_begin (self, report, muster_index_get_root (node->index));

  check.fields.template.data = &check;
  MUSTER_FOREACH_CHILD (part, node) {
    const MusterField *field = muster_scope_find_for_node (scope, part);

    if (field != NULL && muster_field_find_in (field, node) == part)
      muster_field_check_run (&check.fields, muster_scope_enter (scope, field, part), part);
  }
}

/* Returns a cache key made of everything that a particle file's problems depend on. */
static char *
dup_verdict_key (const char *path, const ParticleFile *file)
{
  const MusterNode *node = file->overrides;
  g_autofree char *overrides = node != NULL && muster_node_child (node, NULL) != NULL
                                 ? muster_index_dup_span (node->index, node->content, node->close)
                                 : NULL;

  return g_strjoin ("\n", path, file->assets->base.folder, file->root->name, overrides, NULL);
}

/* Returns: (transfer none): the problems in the particle file that @node names, and in the
 * particle files that it names in turn. NULL if it cannot be read. */
static GPtrArray *
judge_particle_file (MusterAssetCheck *self, const MusterField *field, const MusterNode *node,
                     const char *path, GError **error)
{
  g_autofree char *plain = g_canonicalize_filename (path, NULL);
  g_autofree char *own_folder = g_path_get_dirname (plain);
  g_autofree char *key = NULL;
  MusterDocument *document;
  g_autoptr (GPtrArray) nested = NULL;
  MusterAssetCheck inner = *self;
  const ParticleFile file = { .assets = &inner,
                              .root = &muster_particles_file_fields[field->wanted_type],
                              .overrides =
                                self->base.engine == MUSTER_ENGINE_MEGAGLEST ? node : NULL };
  GPtrArray *problems;

  inner.base.is_in_particles = TRUE;
  /* The paths in a child file are relative to that file, and not to the unit. */
  if (muster_node_is (muster_node_parent (node), "child-particles"))
    inner.base.folder = own_folder;
  key = dup_verdict_key (plain, &file);
  if (g_hash_table_contains (self->particle_verdicts, key))
    return g_hash_table_lookup (self->particle_verdicts, key);
  document = muster_asset_findings_read (self->findings, path, error);
  if (document == NULL)
    return NULL;

  /* This empty entry stops the recursion if files name each other in a cycle. */
  g_hash_table_insert (self->particle_verdicts, g_strdup (key), g_ptr_array_new ());
  inner.nested = nested = g_ptr_array_new ();
  problems =
    muster_check_as_engine (self->base.engine, document, plain, check_root, (gpointer) &file);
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

void
muster_asset_check_particles (MusterAssetCheck *self, MusterReport *report,
                              const MusterField *field, const MusterNode *node, const char *path)
{
  g_autoptr (GError) error = NULL;
  const GPtrArray *problems = judge_particle_file (self, field, node, path, &error);

  check_overrides (self, report, muster_particle_scope_of_overrides (field, self->base.engine),
                   node);
  if (error != NULL)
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
