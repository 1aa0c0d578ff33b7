/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-particle-values.h"

#define CAPACITY 1000
#define UNIT_CAPACITY 200
#define GAE_MASTER_UNIT_CAPACITY 400
#define CHILD_CAPACITY 2000
#define LEAST_CONE_RADIUS 0.001

typedef struct {
  MusterParticleSourceFunc func;
  gpointer data;
  guint n_children;
} Reader;

static MusterParticleValues *read_system (Reader *reader, const MusterParticleSource *source);

static double
read_number (const MusterParticleSource *source, const char *key)
{
  return muster_particle_source_read_number (source, key);
}

static double
read_per_frame (const MusterParticleSource *source, const char *key)
{
  return read_number (source, key) / MUSTER_FRAMES_PER_SECOND;
}

static gboolean
is_true (const MusterParticleSource *source, const char *key)
{
  return muster_particle_source_has (source, key, "true");
}

/* Reads a switch that counts as on in the engines that lack it. */
static gboolean
is_not_false (const MusterParticleSource *source, const char *key)
{
  return !muster_particle_source_has (source, key, "false");
}

/* Returns the position of the element's keyword among its field's choices, or @otherwise. */
static int
read_choice (const MusterParticleSource *source, const char *element, const char *attribute,
             int otherwise)
{
  const MusterScope scope = muster_particle_source_get_scope (source);
  const MusterNode *node = muster_particle_source_find (source, element);
  const MusterField *field = muster_scope_find (scope, element);
  const MusterChoice *choice = NULL;
  g_autofree char *value = NULL;

  if (node == NULL)
    return otherwise;
  if (attribute != NULL)
    field = muster_scope_find (muster_scope_enter (scope, field, node), attribute);
  value = muster_node_dup (node, muster_field_get_attribute (field));
  if (value != NULL)
    choice = muster_field_find_choice (field, scope.dialect, value);
  return choice != NULL ? (int) (choice - field->choices) : otherwise;
}

static char *
locate (const MusterParticleSource *source, const MusterNode *node, MusterRole role)
{
  g_autofree char *value = muster_node_dup (node, "path");

  return value != NULL
           ? muster_asset_path_locate (muster_particle_source_get_base (source, node), role, value)
           : NULL;
}

static void
read_model (MusterParticleValues *self, const MusterParticleSource *source)
{
  const MusterNode *node = muster_particle_source_find (source, "model");
  g_autofree char *value = muster_node_dup (node, "path");

  self->model = locate (source, node, MUSTER_ROLE_MODEL);
  if (self->model != NULL)
    self->model_textures =
      muster_asset_path_locate_textures (muster_particle_source_get_base (source, node), value);
}

static void
add_texture (MusterParticleValues *self, const MusterParticleSource *source, const MusterNode *node)
{
  char *path = self->n_textures < MUSTER_MAX_PARTICLE_TEXTURES
                 ? locate (source, node, MUSTER_ROLE_IMAGE)
                 : NULL;

  if (path != NULL)
    self->textures[self->n_textures++] =
      (MusterParticleTexture){ .path = path,
                               .is_shape = muster_node_has_value (node, "luminance", "true") };
}

static void
read_art (MusterParticleValues *self, const MusterParticleSource *source)
{
  const MusterNode *several = muster_particle_source_find (source, "textures");

  MUSTER_FOREACH_NAMED (texture, several, "texture")
    add_texture (self, source, texture);
  if (several == NULL && is_true (source, "texture"))
    add_texture (self, source, muster_particle_source_find (source, "texture"));
  if (is_true (source, "model"))
    read_model (self, source);
  self->model_cycles = read_number (source, "model/cycles");
  self->is_line = muster_particle_source_has (source, "primitive", "line");
}

static void
read_colors (MusterParticleLook *look, const MusterParticleSource *source, const char *head,
             const char *tail)
{
  const MusterNode *own_tail = muster_particle_source_find (source, tail);

  look->color = muster_color_value_read (muster_particle_source_find (source, head));
  look->tail_color = own_tail != NULL ? muster_color_value_read (own_tail) : look->color;
}

static void
read_looks (MusterParticleValues *self, const MusterParticleSource *source)
{
  const MusterBlendFactor by_mode = muster_particle_source_has (source, "mode", "black")
                                      ? MUSTER_BLEND_ONE_MINUS_SRC_ALPHA
                                      : MUSTER_BLEND_ONE;

  self->first = (MusterParticleLook){ .has_team_color = is_true (source, "teamcolorEnergy"),
                                      .size = read_number (source, "size"),
                                      .size_variance = read_number (source, "size-var") };
  self->last = (MusterParticleLook){ .has_team_color = is_true (source, "teamcolorNoEnergy"),
                                     .size = read_number (source, "size-no-energy"),
                                     .size_variance = read_number (source, "size-no-energy-var") };
  read_colors (&self->first, source, "color", "color2");
  read_colors (&self->last, source, "color-no-energy", "color2-no-energy");
  self->source_factor = read_choice (source, "blend-func", "@src", MUSTER_BLEND_SRC_ALPHA);
  self->destination_factor = read_choice (source, "blend-func", "@dest", by_mode);
  self->equation = read_choice (source, "blend-equation", NULL, MUSTER_EQUATION_ADD);
  self->spin = read_per_frame (source, "radial-velocity");
  self->spin_variance = read_per_frame (source, "radial-velocity-var");
}

static guint
read_unit_capacity (const MusterParticleSource *source)
{
  const double limit =
    source->base.engine == MUSTER_ENGINE_GAE ? GAE_MASTER_UNIT_CAPACITY : UNIT_CAPACITY;

  if (source->folder != NULL)
    return CHILD_CAPACITY;
  if (muster_particle_source_find (source, "max-particles") == NULL)
    return (guint) limit;
  return (guint) CLAMP (read_number (source, "max-particles"), 1, limit);
}

static void
read_unit_system (MusterParticleValues *self, const MusterParticleSource *source)
{
  self->capacity = read_unit_capacity (source);
  self->shape = read_choice (source, "shape", NULL, MUSTER_EMITTER_LINEAR);
  self->angle = read_number (source, "shape/angle");
  self->direction = muster_particle_source_read_point (source, "direction");
  self->radius = read_number (source, "radius");
  self->inner_radius = read_number (source, "min-radius");
  if (self->shape == MUSTER_EMITTER_CONICAL && self->inner_radius == 0) {
    self->inner_radius = LEAST_CONE_RADIUS;
    self->radius = MAX (self->radius, LEAST_CONE_RADIUS);
  }
  self->offset_turns = self->shape == MUSTER_EMITTER_LINEAR && is_true (source, "relative");
  self->direction_turns = self->offset_turns && is_true (source, "relativeDirection");
  self->follows_unit = is_true (source, "fixed");
  self->life_grows_outwards = is_not_false (source, "radiusBasedStartenergy");
  self->alternations = (int) read_number (source, "alternations");
  self->mesh = self->offset_turns ? muster_particle_source_read (source, "meshName") : NULL;
  self->is_lit = is_true (source, "isDaylightAffected");
  self->delay = MUSTER_FRAMES_PER_SECOND * (gint64) read_number (source, "delay");
  self->duration = MUSTER_FRAMES_PER_SECOND * (gint64) read_number (source, "lifetime");
  self->is_lasting = read_number (source, "static-particle-count") > 0;
  if (self->is_lasting) {
    self->rate = 0;
    self->speed = 0;
  }
  if (muster_particle_source_has (source, "emitter-path", "orbit")) {
    self->orbit_axis = muster_particle_source_read_point (source, "emitter-path/axis");
    self->orbit_radius = read_number (source, "emitter-path/distance");
    self->orbit_speed = read_per_frame (source, "emitter-path/speed");
  }
}

static void
read_children (Reader *reader, MusterParticleValues *self, const MusterParticleSource *source)
{
  if (!is_true (source, "child-particles"))
    return;
  MUSTER_FOREACH_NAMED (naming, muster_particle_source_find (source, "child-particles"),
                        "particle-file") {
    g_auto (MusterParticleSource) inner = { 0 };
    MusterParticleValues *child;

    if (++reader->n_children > MUSTER_MAX_CHILD_SYSTEMS)
      return;
    inner = muster_particle_source_open_child (source, naming);
    child = read_system (reader, &inner);
    if (child != NULL)
      g_ptr_array_add (self->children, child);
  }
}

static MusterParticleValues *
read_system (Reader *reader, const MusterParticleSource *source)
{
  MusterParticleValues *self;

  if (reader->func != NULL)
    reader->func (source, reader->data);
  if (muster_particle_source_get_root (source) == NULL)
    return NULL;
  self = g_new (MusterParticleValues, 1);
  *self = (MusterParticleValues){
    .engine = source->base.engine,
    .kind = source->kind,
    .path = g_strdup (source->path),
    .children = g_ptr_array_new_with_free_func ((GDestroyNotify) muster_particle_values_free),
    .offset = muster_particle_source_read_point (source, "offset"),
    .speed = read_per_frame (source, "speed"),
    .gravity = read_per_frame (source, "gravity"),
    .relative_gain = read_number (source, "speedUp/@relative"),
    .constant_gain = read_number (source, "speedUp/@constant"),
    .rate = (float) read_number (source, "emission-rate"),
    .rate_fade = (float) read_number (source, "emission-rate-fade"),
    .life = (int) read_number (source, "energy-max"),
    .life_variance = ABS ((int) read_number (source, "energy-var")),
    .start_delay = (int) read_number (source, "particleSystemStartDelay"),
    .capacity = CAPACITY,
    .overwrites = is_not_false (source, "overwrite-old"),
    .trajectory = muster_trajectory_read (source),
    .vertical = { .width = read_number (source, "vertical-spread/@a"),
                  .bias = read_number (source, "vertical-spread/@b") },
    .horizontal = { .width = read_number (source, "horizontal-spread/@a"),
                    .bias = read_number (source, "horizontal-spread/@b") },
    .shows_by_day = is_not_false (source, "isVisibleAtDay"),
    .shows_at_night = is_not_false (source, "isVisibleAtNight"),
  };
  read_art (self, source);
  read_looks (self, source);
  if (self->kind == MUSTER_PARTICLES_UNIT)
    read_unit_system (self, source);
  read_children (reader, self, source);
  return self;
}

MusterParticleValues *
muster_particle_values_read (const MusterParticleSource *source, MusterParticleSourceFunc func,
                             gpointer data)
{
  return read_system (&(Reader){ .func = func, .data = data }, source);
}

void
muster_particle_values_free (MusterParticleValues *self)
{
  for (guint i = 0; i < self->n_textures; i++)
    g_free (self->textures[i].path);
  g_ptr_array_unref (self->children);
  g_free (self->model);
  g_strfreev (self->model_textures);
  g_free (self->mesh);
  g_free (self->path);
  g_free (self);
}
