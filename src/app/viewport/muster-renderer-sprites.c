/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file draws flat things: particles and gauges, which face the camera, and what lies on the
 * ground. */

#include "muster-renderer-private.h"

#define GAUGE_PIXELS 7

typedef struct {
  float position[3];
  float uv[2];
  float color[4];
} Vertex;

/* These tables are indexed by MusterBlendFactor and MusterBlendEquation. */
static const GLenum factors[] = {
  GL_ZERO,
  GL_ONE,
  GL_SRC_COLOR,
  GL_ONE_MINUS_SRC_COLOR,
  GL_DST_COLOR,
  GL_ONE_MINUS_DST_COLOR,
  GL_SRC_ALPHA,
  GL_ONE_MINUS_SRC_ALPHA,
  GL_DST_ALPHA,
  GL_ONE_MINUS_DST_ALPHA,
  GL_CONSTANT_COLOR,
  GL_ONE_MINUS_CONSTANT_COLOR,
  GL_CONSTANT_ALPHA,
  GL_ONE_MINUS_CONSTANT_ALPHA,
  GL_SRC_ALPHA_SATURATE,
};
static const GLenum equations[] = { GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN,
                                    GL_MAX };

/* A Band is a quad from @top to @bottom, which extends by the vector @aside to either side. */
typedef struct {
  MusterPoint top, bottom, aside;
  GdkRGBA top_color, bottom_color;
} Band;

static Vertex
make_vertex (MusterPoint place, float u, float v, GdkRGBA color)
{
  return (Vertex){ .position = { (float) place.x, (float) place.y, (float) place.z },
                   .uv = { u, v },
                   .color = { color.red, color.green, color.blue, color.alpha } };
}

static void
add_band (GArray *vertices, const Band *band)
{
  const Vertex top_left =
    make_vertex (muster_point_subtract (band->top, band->aside), 0, 0, band->top_color);
  const Vertex top_right =
    make_vertex (muster_point_add (band->top, band->aside), 1, 0, band->top_color);
  const Vertex bottom_left =
    make_vertex (muster_point_subtract (band->bottom, band->aside), 0, 1, band->bottom_color);
  const Vertex bottom_right =
    make_vertex (muster_point_add (band->bottom, band->aside), 1, 1, band->bottom_color);
  const Vertex triangles[] = { top_left, bottom_left,  bottom_right,
                               top_left, bottom_right, top_right };

  g_array_append_vals (vertices, triangles, G_N_ELEMENTS (triangles));
}

static void
draw_vertices (MusterRenderer *self, const GArray *vertices, GLuint texture)
{
  if (vertices->len == 0 || self->pass == MUSTER_PASS_SHADOWS)
    return;
  glUseProgram (self->sprite_shader.program);
  glBindTexture (GL_TEXTURE_2D, texture);
  glBindBuffer (GL_ARRAY_BUFFER, self->stream);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (vertices->len * sizeof (Vertex)), vertices->data,
                GL_STREAM_DRAW);
  for (int attribute = MUSTER_VERTEX_NEXT_POSITION; attribute < MUSTER_VERTEX_UV; attribute++)
    muster_gl_point_at (attribute, 0, 0, 0, 0);
  muster_gl_point_at (MUSTER_VERTEX_POSITION, self->stream, 3, sizeof (Vertex), 0);
  muster_gl_point_at (MUSTER_VERTEX_UV, self->stream, 2, sizeof (Vertex),
                      G_STRUCT_OFFSET (Vertex, uv));
  muster_gl_point_at (MUSTER_VERTEX_COLOR, self->stream, 4, sizeof (Vertex),
                      G_STRUCT_OFFSET (Vertex, color));
  glEnable (GL_BLEND);
  glDisable (GL_CULL_FACE);
  glDepthMask (GL_FALSE);
  glDrawArrays (GL_TRIANGLES, 0, (GLsizei) vertices->len);
}

static GdkRGBA
mix_colors (const MusterParticleValues *values, const MusterParticleStyle *style, double youth,
            gboolean of_tail)
{
  const MusterColorValue first = of_tail ? values->first.tail_color : values->first.color;
  const MusterColorValue last = of_tail ? values->last.tail_color : values->last.color;
  const MusterColor young = values->first.has_team_color ? style->team : first.color;
  const MusterColor old = values->last.has_team_color ? style->team : last.color;
  const double of_young = youth * style->brightness, of_old = (1 - youth) * style->brightness;

  return (GdkRGBA){ .red = (float) (young.red * of_young + old.red * of_old),
                    .green = (float) (young.green * of_young + old.green * of_old),
                    .blue = (float) (young.blue * of_young + old.blue * of_old),
                    .alpha = (float) (first.alpha * youth + last.alpha * (1 - youth)) };
}

static double
get_size (const MusterParticle *particle)
{
  return particle->first_size * particle->youth + particle->last_size * (1 - particle->youth);
}

static void
draw_quads (MusterRenderer *self, const MusterParticleSystem *system,
            const MusterParticleStyle *style, guint texture)
{
  const MusterPoint right = muster_camera_get_right (&self->camera),
                    up = muster_camera_get_up (&self->camera);
  g_autoptr (GArray) vertices =
    g_array_sized_new (FALSE, FALSE, sizeof (Vertex), 6 * system->particles->len);

  for (guint i = 0; i < system->particles->len; i++) {
    const MusterParticle *particle = &g_array_index (system->particles, MusterParticle, i);
    const MusterPoint center = muster_point_add (particle->position, style->shift);
    const double along = get_size (particle) / 2 * cosf (particle->angle);
    const double across = get_size (particle) / 2 * sinf (particle->angle);
    const MusterPoint rise = muster_point_step (muster_point_scale (up, along), right, -across);
    const GdkRGBA color = mix_colors (system->values, style, particle->youth, FALSE);

    if (particle->texture == texture)
      add_band (vertices,
                &(Band){ .top = muster_point_add (center, rise),
                         .bottom = muster_point_subtract (center, rise),
                         .aside = muster_point_step (muster_point_scale (right, along), up, across),
                         .top_color = color,
                         .bottom_color = color });
  }
  draw_vertices (self, vertices,
                 muster_renderer_get_sprite (self, style->textures[texture],
                                             system->values->textures[texture].is_shape));
}

/* Draws line particles as quads, since core OpenGL need not support wide lines. The first
 * particle's size is the width of all, in pixels. */
static void
draw_streaks (MusterRenderer *self, const MusterParticleSystem *system,
              const MusterParticleStyle *style)
{
  const double pixels = MAX (get_size (&g_array_index (system->particles, MusterParticle, 0)), 1);
  const MusterPoint eye = muster_camera_get_eye (&self->camera);
  g_autoptr (GArray) vertices =
    g_array_sized_new (FALSE, FALSE, sizeof (Vertex), 6 * system->particles->len);

  for (guint i = 0; i < system->particles->len; i++) {
    const MusterParticle *particle = &g_array_index (system->particles, MusterParticle, i);
    const MusterPoint head = muster_point_add (particle->position, style->shift);
    const MusterPoint tail = muster_point_add (particle->tail, style->shift);
    const MusterPoint aside = muster_point_normalize (
      muster_point_cross (muster_point_subtract (head, tail), muster_point_subtract (eye, head)));

    add_band (vertices,
              &(Band){ .top = head,
                       .bottom = tail,
                       .aside = muster_point_scale (
                         aside, pixels / 2 * muster_camera_get_pixel_size (&self->camera, head)),
                       .top_color = mix_colors (system->values, style, particle->youth, FALSE),
                       .bottom_color = mix_colors (system->values, style, particle->youth, TRUE) });
  }
  draw_vertices (self, vertices, self->white);
}

void
muster_renderer_draw_particles (MusterRenderer *self, const MusterParticleSystem *system,
                                const MusterParticleStyle *style)
{
  const MusterParticleValues *values = system->values;

  if (system->particles->len == 0 || self->pass == MUSTER_PASS_SHADOWS)
    return;
  /* Blend only the colours and leave the alpha channel alone, so that the view stays opaque. */
  glBlendFuncSeparate (factors[values->source_factor], factors[values->destination_factor], GL_ZERO,
                       GL_ONE);
  glBlendEquationSeparate (equations[values->equation], GL_FUNC_ADD);
  if (values->is_line)
    draw_streaks (self, system, style);
  for (guint texture = 0; !values->is_line && texture < MAX (values->n_textures, 1); texture++)
    draw_quads (self, system, style, texture);
  glBlendEquation (GL_FUNC_ADD);
}

void
muster_renderer_draw_gauge (MusterRenderer *self, MusterPoint center, double width, double share,
                            const GdkRGBA *color)
{
  const GdkRGBA empty = { 0.1F, 0.1F, 0.1F, 0.8F };
  const GdkRGBA full = color != NULL ? *color
                       : share < 0.5 ? (GdkRGBA){ 1, 0.47F, 0, 1 }
                                     : (GdkRGBA){ 0.2F, 0.82F, 0.48F, 1 };
  const MusterPoint right = muster_point_scale (muster_camera_get_right (&self->camera), width);
  const MusterPoint left = muster_point_step (center, right, -0.5);
  const MusterPoint aside =
    muster_point_scale (muster_camera_get_up (&self->camera),
                        GAUGE_PIXELS * muster_camera_get_pixel_size (&self->camera, center) / 2);
  g_autoptr (GArray) vertices = g_array_new (FALSE, FALSE, sizeof (Vertex));

  add_band (vertices, &(Band){ .top = left,
                               .bottom = muster_point_add (left, right),
                               .aside = aside,
                               .top_color = empty,
                               .bottom_color = empty });
  add_band (vertices, &(Band){ .top = left,
                               .bottom = muster_point_step (left, right, CLAMP (share, 0, 1)),
                               .aside = aside,
                               .top_color = full,
                               .bottom_color = full });
  glBlendFuncSeparate (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glDisable (GL_DEPTH_TEST);
  draw_vertices (self, vertices, self->white);
  glEnable (GL_DEPTH_TEST);
}

void
muster_renderer_draw_picture (MusterRenderer *self, MusterAsset *image, const MusterPoint *corners,
                              double opacity)
{
  const MusterPoint aside =
    muster_point_scale (muster_point_subtract (corners[1], corners[0]), 0.5);
  const GdkRGBA color = { 1, 1, 1, (float) opacity };
  g_autoptr (GArray) vertices = g_array_new (FALSE, FALSE, sizeof (Vertex));

  if (self->pass == MUSTER_PASS_SHADOWS)
    return;
  add_band (vertices, &(Band){ .top = muster_point_add (corners[0], aside),
                               .bottom = muster_point_add (corners[2], aside),
                               .aside = aside,
                               .top_color = color,
                               .bottom_color = color });
  glBlendFuncSeparate (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  muster_gl_lay_on_top (TRUE);
  draw_vertices (self, vertices, muster_renderer_get_sprite (self, image, FALSE));
  muster_gl_lay_on_top (FALSE);
}

void
muster_renderer_draw_draft_shadow (MusterRenderer *self, MusterPoint center, double radius)
{
  const GdkRGBA color = { 0, 0.02F, 0.08F, 0.36F };
  g_autoptr (GArray) vertices = g_array_new (FALSE, FALSE, sizeof (Vertex));

  if (self->pass != MUSTER_PASS_DRAFT)
    return;
  add_band (vertices, &(Band){ .top = { center.x, 0, center.z - radius },
                               .bottom = { center.x, 0, center.z + radius },
                               .aside = { .x = radius },
                               .top_color = color,
                               .bottom_color = color });
  glBlendFuncSeparate (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  draw_vertices (self, vertices, self->patch);
}
