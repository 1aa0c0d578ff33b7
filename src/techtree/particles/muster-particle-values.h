/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-color-value.h"
#include "muster-flight.h"

G_BEGIN_DECLS

/* MusterParticleValues holds a particle file as plain values, with the defaults filled in. Times
 * are in frames, and speeds in cells a frame. */

#define MUSTER_MAX_PARTICLE_TEXTURES 4
/* The most child systems that are read for one file, at all depths together. The limit also ends
 * a cycle of files that name each other. */
#define MUSTER_MAX_CHILD_SYSTEMS 16

typedef enum {
  MUSTER_EMITTER_LINEAR,
  MUSTER_EMITTER_CONICAL,
  MUSTER_EMITTER_SPHERICAL,
} MusterEmitterShape;

/* The next two enums are OpenGL's blend factors and equations, in the order of the field table. */
typedef enum {
  MUSTER_BLEND_ZERO,
  MUSTER_BLEND_ONE,
  MUSTER_BLEND_SRC_COLOR,
  MUSTER_BLEND_ONE_MINUS_SRC_COLOR,
  MUSTER_BLEND_DST_COLOR,
  MUSTER_BLEND_ONE_MINUS_DST_COLOR,
  MUSTER_BLEND_SRC_ALPHA,
  MUSTER_BLEND_ONE_MINUS_SRC_ALPHA,
  MUSTER_BLEND_DST_ALPHA,
  MUSTER_BLEND_ONE_MINUS_DST_ALPHA,
  MUSTER_BLEND_CONSTANT_COLOR,
  MUSTER_BLEND_ONE_MINUS_CONSTANT_COLOR,
  MUSTER_BLEND_CONSTANT_ALPHA,
  MUSTER_BLEND_ONE_MINUS_CONSTANT_ALPHA,
  MUSTER_BLEND_SRC_ALPHA_SATURATE,
} MusterBlendFactor;

typedef enum {
  MUSTER_EQUATION_ADD,
  MUSTER_EQUATION_SUBTRACT,
  MUSTER_EQUATION_REVERSE_SUBTRACT,
  MUSTER_EQUATION_MIN,
  MUSTER_EQUATION_MAX,
} MusterBlendEquation;

/* How a particle looks at birth, or at the end of its life. */
typedef struct {
  MusterColorValue color, tail_color;
  gboolean has_team_color;
  double size, size_variance;
} MusterParticleLook;

typedef struct {
  char *path;        /* on disk */
  gboolean is_shape; /* its brightness is the opacity, and it has no colour */
} MusterParticleTexture;

typedef struct {
  double width, bias;
} MusterSpread;

typedef struct {
  MusterEngine engine;
  MusterParticleKind kind;
  char *path;
  GPtrArray *children; /* of MusterParticleValues */

  MusterParticleTexture textures[MUSTER_MAX_PARTICLE_TEXTURES];
  guint n_textures;
  char *model;          /* nullable; on disk */
  GStrv model_textures; /* NULL if the textures are in the model's folder */
  double model_cycles;
  gboolean is_line;
  MusterParticleLook first, last;
  MusterBlendFactor source_factor, destination_factor;
  MusterBlendEquation equation;
  double spin, spin_variance;

  MusterPoint offset;
  double speed, gravity;
  double relative_gain, constant_gain;
  float rate, rate_fade;
  int life, life_variance;
  int start_delay;
  guint capacity;
  gboolean overwrites;

  MusterTrajectory trajectory;       /* of a projectile */
  MusterSpread vertical, horizontal; /* of a splash */

  /* The members below are set only for a unit system. */
  MusterEmitterShape shape;
  double angle; /* in degrees */
  MusterPoint direction;
  double radius, inner_radius;
  gboolean offset_turns, direction_turns, follows_unit;
  gboolean life_grows_outwards, is_lasting;
  int alternations;
  char *mesh; /* nullable */
  gboolean shows_by_day, shows_at_night, is_lit;
  gint64 delay, duration; /* of a child; a negative duration means no limit */
  MusterPoint orbit_axis;
  double orbit_radius, orbit_speed;
} MusterParticleValues;

/* Called for each particle file that is read, and for each that cannot be. */
typedef void (*MusterParticleSourceFunc) (const MusterParticleSource *source, gpointer data);

/* @func is nullable. Returns: (transfer full) (nullable): NULL if the file is missing or broken. */
MusterParticleValues *muster_particle_values_read (const MusterParticleSource *source,
                                                   MusterParticleSourceFunc func, gpointer data);
void muster_particle_values_free (MusterParticleValues *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterParticleValues, muster_particle_values_free)

G_END_DECLS
