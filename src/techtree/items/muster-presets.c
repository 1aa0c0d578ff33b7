/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-presets.h"

#include "muster-built-in.h"
#include "muster-layout.h"
#include "muster-unit-values.h"

#define ART_FOLDER "effects"

static const struct {
  const char *name;
  MusterParticleKind kind;
  const char *art[4]; /* ends with NULL */
} presets[MUSTER_N_PRESETS] = {
  [MUSTER_PRESET_ARROW_TRAIL] = { "arrow_trail",
                                  MUSTER_PARTICLES_PROJECTILE,
                                  { "spark.bmp", "arrow.g3d", "palette.png" } },
  [MUSTER_PRESET_FIREBALL] = { "fireball", MUSTER_PARTICLES_PROJECTILE, { "puff.bmp" } },
  [MUSTER_PRESET_BURST] = { "burst", MUSTER_PARTICLES_SPLASH, { "spark.bmp" } },
  [MUSTER_PRESET_SMOKE] = { "smoke", MUSTER_PARTICLES_UNIT, { "puff.bmp" } },
  [MUSTER_PRESET_GLOW] = { "glow", MUSTER_PARTICLES_UNIT, { "spark.bmp" } },
};

typedef struct {
  MusterUnit *unit;
  MusterElement *skill;
  MusterPreset preset;
  MusterDocument *document;
  char *name; /* of the new file, in the unit's folder */
} Making;

static MusterWorkspace *
workspace_of (const Making *self)
{
  return muster_tree_get_workspace (muster_tree_of (self->unit));
}

static gboolean
exists (const Making *self, const char *path)
{
  return muster_file_view_exists (muster_workspace_get_view (workspace_of (self)), path);
}

static const char *
folder_of (const Making *self)
{
  return muster_tree_file_get_folder (MUSTER_TREE_FILE (self->unit));
}

static const MusterNode *
skill_of (const Making *self)
{
  return muster_element_get_node (self->skill);
}

static char *
dup_free_name (const Making *self)
{
  for (guint number = 1;; number++) {
    g_autofree char *name = number == 1
                              ? g_strconcat (presets[self->preset].name, ".xml", NULL)
                              : g_strdup_printf ("%s_%u.xml", presets[self->preset].name, number);
    g_autofree char *path = g_build_filename (folder_of (self), name, NULL);

    if (!exists (self, path))
      return g_steal_pointer (&name);
  }
}

/* Returns: (transfer none) (nullable): the element that has the skill's first projectile. */
static const MusterNode *
find_launch (const Making *self)
{
  g_auto (MusterSkillValues) values =
    muster_skill_values_read (skill_of (self), muster_unit_get_engine (self->unit));

  for (guint i = 0; i < values.events->len; i++) {
    if (g_array_index (values.events, MusterEvent, i).kind == MUSTER_EVENT_LAUNCH)
      return g_array_index (values.events, MusterEvent, i).node;
  }
  return NULL;
}

/* Replaces the preset's element @name with that of @source. Returns FALSE if @source has none. */
static gboolean
take_over (const Making *self, const MusterParticleSource *source, const char *name)
{
  const MusterNode *theirs = muster_particle_source_find (source, name);
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (MusterEdit) insertion = muster_document_new_edit (self->document);
  g_autoptr (MusterEdit) removal = muster_document_new_edit (self->document);

  if (theirs == NULL)
    return FALSE;
  g_ptr_array_add (sources, muster_node_dup_source (theirs, NULL));
  muster_edit_insert_sources (
    insertion,
    muster_place_after (muster_node_child (muster_document_get_root (self->document), name)),
    sources);
  muster_document_apply (self->document, insertion);
  muster_edit_remove_element (removal,
                              muster_node_child (muster_document_get_root (self->document), name));
  muster_document_apply (self->document, removal);
  return TRUE;
}

/* Keeps the old projectile's offset and trajectory, since they decide when the damage lands.
 * Returns whether the old model is kept too. */
static gboolean
keep_flight (const Making *self)
{
  g_auto (MusterParticleSource) old = muster_particle_source_open (
    MUSTER_TREE_FILE (self->unit), muster_node_child (find_launch (self), "particle"),
    MUSTER_PARTICLES_PROJECTILE);
  take_over (self, &old, "offset");
  take_over (self, &old, "trajectory");
  return self->preset == MUSTER_PRESET_ARROW_TRAIL &&
         muster_particle_source_has (&old, "model", "true") && take_over (self, &old, "model");
}

/* Smoke rises from the top of the unit. */
static void
raise_smoke (const Making *self)
{
  const MusterUnitValues values = muster_unit_get_values (self->unit);
  g_autofree char *height =
    g_strdup_printf ("%d", values.has_flat_particles ? values.height : (values.height + 1) / 2);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (self->document);

  muster_edit_set_attribute (
    edit, muster_node_child (muster_document_get_root (self->document), "offset"), "y", height);
  muster_document_apply (self->document, edit);
}

/* Writes the preset's texture (art[0]) and, if @wants_model, its other art. An existing file is
 * kept, since the user may have repainted it. */
static gboolean
add_art (const Making *self, gboolean wants_model, GError **error)
{
  const char *const *art = presets[self->preset].art;

  for (guint i = 0; art[i] != NULL && (i == 0 || wants_model); i++) {
    g_autofree char *source = g_build_path ("/", "presets", ART_FOLDER, art[i], NULL);
    g_autofree char *path = g_build_filename (folder_of (self), ART_FOLDER, art[i], NULL);
    g_autoptr (GBytes) bytes = muster_read_built_in (source);

    if (!exists (self, path) && !muster_workspace_write (workspace_of (self), path, bytes, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
set (const Making *self, const char *key, const char *value, GError **error)
{
  return muster_model_set (MUSTER_MODEL (self->unit), skill_of (self), key, value, error);
}

static gboolean
name_projectile (const Making *self, GError **error)
{
  const MusterNode *launch = find_launch (self);

  if (muster_node_is (muster_node_parent (launch), "projectiles"))
    return set (self, "projectiles/projectile/particle/@path", self->name, error);
  return set (self, "projectile", "true", error) &&
         set (self, "projectile/particle", "true", error) &&
         set (self, "projectile/particle/@path", self->name, error);
}

/* A newly enabled splash gets radius 0, so that the attack still hurts only its target. */
static gboolean
name_splash (const Making *self, GError **error)
{
  const gboolean had_splash =
    muster_node_has_value (muster_node_child (skill_of (self), "splash"), "value", "true");

  return set (self, "splash", "true", error) &&
         (had_splash || set (self, "splash/radius", "0", error)) &&
         set (self, "splash/particle", "true", error) &&
         set (self, "splash/particle/@path", self->name, error);
}

static gboolean
name_unit_system (const Making *self, GError **error)
{
  MusterDocument *document = muster_unit_get_document (self->unit);
  const gboolean has_systems = muster_unit_get_engine (self->unit) != MUSTER_ENGINE_MEGAGLEST &&
                               muster_node_child (skill_of (self), "particle-systems") != NULL;
  const MusterNode *list =
    muster_node_child (skill_of (self), has_systems ? "particle-systems" : "particles");
  g_autofree char *item =
    g_strdup_printf ("<%s path=\"%s\"/>\n", has_systems ? "particle" : "particle-file", self->name);
  g_autofree char *whole = g_strdup_printf ("<particles value=\"true\">\n\t%s</particles>\n", item);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);

  muster_edit_insert (edit, muster_place_last (list != NULL ? list : skill_of (self)),
                      list != NULL ? item : whole);
  muster_document_apply (document, edit);
  return has_systems || set (self, "particles", "true", error);
}

static gboolean
make (const Making *self, const char *path, GError **error)
{
  const MusterParticleKind kind = presets[self->preset].kind;
  const gboolean keeps_model = kind == MUSTER_PARTICLES_PROJECTILE && keep_flight (self);

  if (self->preset == MUSTER_PRESET_SMOKE)
    raise_smoke (self);
  if (!add_art (self, !keeps_model, error) ||
      !muster_workspace_create (workspace_of (self), path, self->document, error))
    return FALSE;
  if (kind == MUSTER_PARTICLES_PROJECTILE)
    return name_projectile (self, error);
  return kind == MUSTER_PARTICLES_SPLASH ? name_splash (self, error)
                                         : name_unit_system (self, error);
}

MusterPreset
muster_preset_from_name (const char *name)
{
  MusterPreset preset = 0;

  while (preset < MUSTER_N_PRESETS && !g_str_equal (presets[preset].name, name))
    preset++;
  return preset;
}

char *
muster_skill_add_effect (MusterUnit *unit, const MusterNode *skill, MusterPreset preset,
                         GError **error)
{
  g_autoptr (MusterElement) element = muster_model_get_element (MUSTER_MODEL (unit), skill);
  g_autofree char *source = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (MusterDocument) document = NULL;
  g_autofree char *name = NULL;
  g_autofree char *path = NULL;
  Making making = { .unit = unit, .skill = element, .preset = preset };

  g_return_val_if_fail (preset < MUSTER_N_PRESETS, NULL);
  source = g_strconcat ("presets/", presets[preset].name, ".xml", NULL);
  bytes = muster_read_built_in (source);
  document = muster_document_new_from_bytes (bytes, error);
  if (document == NULL)
    return NULL;
  name = dup_free_name (&making);
  path = g_build_filename (folder_of (&making), name, NULL);
  making.document = document;
  making.name = name;
  muster_history_begin (muster_tree_get_history (muster_tree_of (unit)), NULL);
  return muster_tree_finish_step (muster_tree_of (unit), make (&making, path, error))
           ? g_steal_pointer (&path)
           : NULL;
}
