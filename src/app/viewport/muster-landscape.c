/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-landscape.h"

#include "muster-framebuffer.h"

#define TEXTURE_SIDE 256
/* The texture repeats after this many lines of the grid. */
#define TEXTURE_STEPS 8
#define GRID_LINES 12
#define N_SECTORS 12

/* The colours are light enough for a black unit, and dark enough for effects that only add light.
 * The ground is a blend of two, in patches. */
static const struct {
  MusterColor dark, light, haze, sky, zenith;
} palettes[MUSTER_N_LANDSCAPES] = {
  [MUSTER_LANDSCAPE_DAY] = { { 0.31, 0.42, 0.26 },
                             { 0.47, 0.53, 0.33 },
                             { 0.62, 0.7, 0.72 },
                             { 0.47, 0.62, 0.78 },
                             { 0.24, 0.42, 0.68 } },
  [MUSTER_LANDSCAPE_NIGHT] = { { 0.12, 0.18, 0.19 },
                               { 0.19, 0.25, 0.24 },
                               { 0.2, 0.25, 0.34 },
                               { 0.13, 0.17, 0.3 },
                               { 0.05, 0.07, 0.16 } },
  [MUSTER_LANDSCAPE_PLAIN] = { { 0.33, 0.37, 0.42 },
                               { 0.37, 0.41, 0.46 },
                               { 0.56, 0.63, 0.7 },
                               { 0.46, 0.59, 0.75 },
                               { 0.25, 0.4, 0.63 } },
};

/* The ground is a disc of these rings. A radius counts in distances of the camera. */
static const struct {
  float radius, haze;
} rings[] = { { 0, 0 }, { 1.5F, 0 }, { 3, 0.28F }, { 6, 0.62F }, { 20, 1 } };

#define N_DISC_VERTICES ((G_N_ELEMENTS (rings) - 1) * N_SECTORS * 6)

struct _MusterLandscape {
  GLuint plain_program, shaded_program, line_program;
  GLuint disc, stream;
  GLuint textures[MUSTER_N_LANDSCAPES]; /* each is 0 until it is first used */
  GLuint plain_texture;

  /* The view and the size of the last draft, and its picture if @is_kept. */
  MusterView last_view;
  int last_width, last_height;
  MusterFramebuffer kept;
  gboolean is_kept;
};

/* Returns a number from 0 to 1 for a corner of a lattice that repeats after @count corners. */
static double
hash_corner (guint x, guint y, guint count)
{
  guint32 hash = x % count * 374761393U + y % count * 668265263U + count * 2246822519U;

  hash = (hash ^ hash >> 13) * 1274126177U;
  return (double) ((hash ^ hash >> 16) & 0xffff) / 0xffff;
}

static double
ease (double from, double to, double share)
{
  return from + (to - from) * share * share * (3 - 2 * share);
}

/* Returns noise from 0 to 1, with patches of every size. */
static double
make_noise (guint x, guint y)
{
  double sum = 0.5;

  for (guint size = TEXTURE_SIDE / 4; size >= 1; size /= 2) {
    const guint left = x / size, top = y / size, count = TEXTURE_SIDE / size;
    const double across = (double) (x % size) / size, down = (double) (y % size) / size;
    const double upper =
      ease (hash_corner (left, top, count), hash_corner (left + 1, top, count), across);
    const double lower =
      ease (hash_corner (left, top + 1, count), hash_corner (left + 1, top + 1, count), across);

    sum += 0.26 * (ease (upper, lower, down) - 0.5);
  }
  return CLAMP (sum, 0, 1);
}

static GLuint
make_texture (MusterLandscapeKind kind)
{
  const MusterColor dark = palettes[kind].dark, light = palettes[kind].light;
  g_autofree guint8 *pixels = g_malloc ((gsize) TEXTURE_SIDE * TEXTURE_SIDE * 4);
  GLuint texture;

  for (gsize i = 0; i < (gsize) TEXTURE_SIDE * TEXTURE_SIDE; i++) {
    const double share = make_noise (i % TEXTURE_SIDE, (guint) i / TEXTURE_SIDE);

    pixels[4 * i] = (guint8) (255 * (dark.red + (light.red - dark.red) * share));
    pixels[4 * i + 1] = (guint8) (255 * (dark.green + (light.green - dark.green) * share));
    pixels[4 * i + 2] = (guint8) (255 * (dark.blue + (light.blue - dark.blue) * share));
    pixels[4 * i + 3] = 255;
  }
  texture = muster_gl_make_texture (TEXTURE_SIDE, TEXTURE_SIDE, pixels);
  glGenerateMipmap (GL_TEXTURE_2D);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  return texture;
}

static GLuint
make_disc (void)
{
  static const guint corners[6][2] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 0 }, { 1, 1 }, { 0, 1 } };
  float vertices[N_DISC_VERTICES][3];

  for (guint i = 0; i < N_DISC_VERTICES; i++) {
    const guint ring = i / 6 / N_SECTORS + corners[i % 6][0];
    const float angle = (float) ((i / 6 + corners[i % 6][1]) % N_SECTORS * 2 * G_PI / N_SECTORS);

    vertices[i][0] = rings[ring].radius * sinf (angle);
    vertices[i][1] = rings[ring].haze;
    vertices[i][2] = rings[ring].radius * cosf (angle);
  }
  return muster_gl_make_buffer (GL_ARRAY_BUFFER, vertices, sizeof vertices);
}

static void
draw_colored (const MusterLandscape *self, GLenum mode, const MusterLineVertex *vertices,
              gsize count, const graphene_matrix_t *matrix)
{
  glUseProgram (self->line_program);
  muster_gl_set_matrix (glGetUniformLocation (self->line_program, "camera"), matrix);
  glUniform1f (glGetUniformLocation (self->line_program, "opacity"), 1);
  glBindBuffer (GL_ARRAY_BUFFER, self->stream);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (count * sizeof *vertices), vertices, GL_STREAM_DRAW);
  muster_gl_point_at (MUSTER_VERTEX_POSITION, self->stream, 3, sizeof *vertices, 0);
  muster_gl_point_at (MUSTER_VERTEX_COLOR, self->stream, 4, sizeof *vertices,
                      G_STRUCT_OFFSET (MusterLineVertex, color));
  glDrawArrays (mode, 0, (GLsizei) count);
}

static double
get_disc_scale (const MusterView *view)
{
  return CLAMP (view->camera.center.y, view->camera.distance, 10 * view->camera.distance);
}

/* Heights count from the horizon, in halves of the view's height. */
static void
draw_sky (const MusterLandscape *self, const MusterView *view, const graphene_matrix_t *crop)
{
  const float horizon = CLAMP ((float) muster_camera_get_horizon (&view->camera), -2, 2);
  /* The haze reaches down to the edge of the ground, which lies lower for a higher camera. */
  const double edge = muster_camera_get_lens (&view->camera).eye.y / get_disc_scale (view) /
                      rings[G_N_ELEMENTS (rings) - 1].radius;
  const float heights[] = { -0.12F - 4 * (float) MAX (edge, 0), 0, 0.22F, 1.1F, 4 };
  const MusterColor colors[] = { palettes[view->landscape].haze, palettes[view->landscape].haze,
                                 palettes[view->landscape].sky, palettes[view->landscape].zenith,
                                 palettes[view->landscape].zenith };
  MusterLineVertex strip[2 * G_N_ELEMENTS (heights)];

  for (gsize i = 0; i < G_N_ELEMENTS (strip); i++)
    strip[i] =
      (MusterLineVertex){ .position = { i % 2 == 0 ? -1 : 1, horizon + heights[i / 2], 0 },
                          .color = { (float) colors[i / 2].red, (float) colors[i / 2].green,
                                     (float) colors[i / 2].blue, 1 } };
  draw_colored (self, GL_TRIANGLE_STRIP, strip, G_N_ELEMENTS (strip), crop);
}

/* The rings from @first_ring on are drawn with the bound texture. */
static void
draw_ground (MusterLandscape *self, const MusterView *view, const graphene_matrix_t *matrix,
             const MusterShadowMap *shadows, guint first_ring)
{
  const int first = (int) first_ring * N_SECTORS * 6;
  const GLuint program = shadows != NULL ? self->shaded_program : self->plain_program;
  const MusterColor haze = palettes[view->landscape].haze;
  const MusterPoint center = view->camera.center;
  const double period = TEXTURE_STEPS * view->grid_step;

  glUseProgram (program);
  if (shadows != NULL)
    muster_shadow_map_apply (shadows, program);
  muster_gl_set_matrix (glGetUniformLocation (program, "camera"), matrix);
  glUniform3f (glGetUniformLocation (program, "disc"), (float) center.x, (float) center.z,
               (float) get_disc_scale (view));
  glUniform3f (glGetUniformLocation (program, "tiling"), (float) fmod (center.x / period, 1),
               (float) fmod (center.z / period, 1), (float) period);
  glUniform3f (glGetUniformLocation (program, "haze"), (float) haze.red, (float) haze.green,
               (float) haze.blue);
  muster_gl_point_at (MUSTER_VERTEX_POSITION, self->disc, 3, 0, 0);
  muster_gl_point_at (MUSTER_VERTEX_COLOR, 0, 0, 0, 0);
  glEnable (GL_CULL_FACE);
  glDrawArrays (GL_TRIANGLES, first, (int) N_DISC_VERTICES - first);
}

/* The lines fade towards the edge, so that the grid can jump a cell at a time unnoticed. */
static void
draw_grid (const MusterLandscape *self, const MusterView *view, const graphene_matrix_t *matrix)
{
  const double step = view->grid_step;
  const double x = round (view->camera.center.x / step), z = round (view->camera.center.z / step);
  MusterLineVertex ends[2 * GRID_LINES * 8];

  for (int i = 0; i < (int) G_N_ELEMENTS (ends); i++) {
    const int line = i / 8 - GRID_LINES, end = i % 8;
    const double across = line + 0.5, along = end % 2 == 0   ? 0
                                              : end % 4 == 1 ? GRID_LINES
                                                             : -GRID_LINES;

    ends[i] = (MusterLineVertex){
      { (float) ((x + (end < 4 ? across : along)) * step), 0,
        (float) ((z + (end < 4 ? along : across)) * step) },
      { 1, 1, 1, end % 2 == 0 ? (float) (0.16 * (1 - fabs (across) / GRID_LINES)) : 0 }
    };
  }
  glEnable (GL_BLEND);
  glBlendFuncSeparate (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  draw_colored (self, GL_LINES, ends, G_N_ELEMENTS (ends), matrix);
}

static void
paint (MusterLandscape *self, const MusterView *view, const graphene_matrix_t *matrix,
       const graphene_matrix_t *crop, const MusterShadowMap *shadows, gboolean is_textured)
{
  const MusterLandscapeKind kind = view->landscape;
  const guint8 mean[] = {
    (guint8) (127.5 * (palettes[kind].dark.red + palettes[kind].light.red)),
    (guint8) (127.5 * (palettes[kind].dark.green + palettes[kind].light.green)),
    (guint8) (127.5 * (palettes[kind].dark.blue + palettes[kind].light.blue)), 255
  };

  glClearColor ((float) mean[0] / 255, (float) mean[1] / 255, (float) mean[2] / 255, 1);
  glClear (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glDisable (GL_DEPTH_TEST);
  glDisable (GL_BLEND);
  glDisable (GL_CULL_FACE);
  for (GLuint attribute = MUSTER_VERTEX_NEXT_POSITION; attribute < MUSTER_VERTEX_COLOR; attribute++)
    muster_gl_point_at (attribute, 0, 0, 0, 0);
  draw_sky (self, view, crop);
  if (is_textured && self->textures[kind] == 0)
    self->textures[kind] = make_texture (kind);
  glBindTexture (GL_TEXTURE_2D, is_textured ? self->textures[kind] : self->plain_texture);
  if (!is_textured)
    glTexSubImage2D (GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, mean);
  /* Without a texture, the innermost ring has the color that the picture was cleared to. */
  draw_ground (self, view, matrix, shadows, is_textured ? 0 : 1);
  if (!view->hides_grid)
    draw_grid (self, view, matrix);
}

static gboolean
is_same_view (const MusterView *a, const MusterView *b)
{
  return a->landscape == b->landscape && a->grid_step == b->grid_step &&
         a->camera.distance == b->camera.distance && a->camera.yaw == b->camera.yaw &&
         a->camera.pitch == b->camera.pitch &&
         muster_point_distance (a->camera.center, b->camera.center) == 0;
}

MusterLandscape *
muster_landscape_new (GError **error)
{
  MusterLandscape *self = g_new0 (MusterLandscape, 1);

  self->disc = make_disc ();
  self->plain_texture = muster_gl_make_texture (1, 1, NULL);
  glGenBuffers (1, &self->stream);
  if ((self->plain_program = muster_gl_make_program ("ground", FALSE, error)) == 0 ||
      (self->shaded_program = muster_gl_make_program ("ground", TRUE, error)) == 0 ||
      (self->line_program = muster_gl_make_program ("line", FALSE, error)) == 0)
    g_clear_pointer (&self, muster_landscape_free);
  return self;
}

void
muster_landscape_free (MusterLandscape *self)
{
  glDeleteProgram (self->plain_program);
  glDeleteProgram (self->shaded_program);
  glDeleteProgram (self->line_program);
  glDeleteBuffers (2, (const GLuint[]){ self->disc, self->stream });
  glDeleteTextures (MUSTER_N_LANDSCAPES, self->textures);
  glDeleteTextures (1, &self->plain_texture);
  muster_framebuffer_clear (&self->kept);
  g_free (self);
}

void
muster_landscape_draw (MusterLandscape *self, const MusterView *view,
                       const graphene_matrix_t *matrix, const graphene_matrix_t *crop,
                       const MusterShadowMap *shadows)
{
  const MusterFramebuffer target = muster_framebuffer_get_bound ();

  glDepthMask (GL_TRUE);
  if (shadows != NULL) {
    paint (self, view, matrix, crop, shadows, TRUE);
  } else if (is_same_view (view, &self->last_view) && target.width == self->last_width &&
             target.height == self->last_height) {
    if (!self->is_kept) {
      muster_framebuffer_bind (&self->kept, target.width, target.height, FALSE);
      paint (self, view, matrix, crop, NULL, TRUE);
    }
    self->is_kept = TRUE;
    muster_framebuffer_copy (&self->kept, target.width, target.height, target.name, 0);
    glClear (GL_DEPTH_BUFFER_BIT);
  } else {
    self->is_kept = FALSE;
    self->last_view = *view;
    self->last_width = target.width;
    self->last_height = target.height;
    paint (self, view, matrix, crop, NULL, FALSE);
  }
}
