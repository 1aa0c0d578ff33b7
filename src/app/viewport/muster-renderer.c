/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-renderer-private.h"

#include "muster-error.h"
#include "muster-ui.h"

/* A model is freed after this many frames without being drawn. It is not freed at once, because
 * skills alternate among a few models. */
#define KEEP_FRAMES 600
#define HIDDEN_OPACITY 0.3F

/* These are the background's colour bands, from the bottom up. Heights count from the horizon, in
 * halves of the view's height. The colours are light enough for a black unit, and dark enough for
 * effects that only add light. */
static const struct {
  float height, red, green, blue;
} bands[] = {
  { -0.3F, 0.23F, 0.27F, 0.22F }, /* the ground */
  { 0, 0.30F, 0.35F, 0.33F },     /* haze */
  { 0.02F, 0.34F, 0.41F, 0.48F }, /* the sky */
  { 0.7F, 0.17F, 0.23F, 0.34F },  { 4, 0.17F, 0.23F, 0.34F },
};

typedef enum {
  SHADER_MODEL,
  SHADER_LINE,
  SHADER_SPRITE,
  SHADER_SOLID,
  N_SHADERS
} Shader;

typedef struct {
  GLuint positions, normals, uvs, indices, texture;
} Buffers;

/* A model's meshes, an image or a set of lines, in the GPU's memory. */
typedef struct {
  GArray *buffers;
  GBytes *lines; /* nullable: referenced so that its address, the key, is not reused */
  guint last_frame;
} Upload;

static void
upload_free (gpointer data)
{
  Upload *self = data;

  for (guint i = 0; i < self->buffers->len; i++) {
    const Buffers *buffers = &g_array_index (self->buffers, Buffers, i);

    glDeleteBuffers (
      4, (const GLuint[]){ buffers->positions, buffers->normals, buffers->uvs, buffers->indices });
    glDeleteTextures (1, &buffers->texture);
  }
  g_array_unref (self->buffers);
  g_clear_pointer (&self->lines, g_bytes_unref);
  g_free (self);
}

static Upload *
add_upload (GHashTable *table, gpointer key)
{
  Upload *upload = g_new0 (Upload, 1);

  upload->buffers = g_array_new (FALSE, FALSE, sizeof (Buffers));
  g_hash_table_insert (table, key, upload);
  return upload;
}

static void
attach_shader (GLuint program, GLenum type, const char *resource)
{
  g_autoptr (GBytes) body = g_resources_lookup_data (resource, 0, NULL);
  const GLuint shader = glCreateShader (type);

  glShaderSource (shader, 2,
                  (const char *[]){ epoxy_is_desktop_gl ()
                                      ? "#version 330 core\n"
                                      : "#version 300 es\nprecision highp float;\n",
                                    g_bytes_get_data (body, NULL) },
                  NULL);
  glCompileShader (shader);
  glAttachShader (program, shader);
  glDeleteShader (shader);
}

/* Returns 0 on failure. */
static GLuint
make_program (const char *vertex_resource, const char *fragment_resource, GError **error)
{
  const GLuint program = glCreateProgram ();
  char log[512] = "";
  GLint linked;

  attach_shader (program, GL_VERTEX_SHADER, vertex_resource);
  attach_shader (program, GL_FRAGMENT_SHADER, fragment_resource);
  glLinkProgram (program);
  glGetProgramiv (program, GL_LINK_STATUS, &linked);
  if (linked)
    return program;
  glGetProgramInfoLog (program, sizeof log, NULL, log);
  glDeleteProgram (program);
  muster_fail (error, MUSTER_ERROR_REFUSED, "%s", log);
  return 0;
}

static gboolean
make_programs (GLuint *programs, GError **error)
{
  static const char *const names[] = { [SHADER_MODEL] = "model",
                                       [SHADER_LINE] = "line",
                                       [SHADER_SPRITE] = "sprite",
                                       [SHADER_SOLID] = "solid" };

  for (guint i = 0; i < N_SHADERS; i++) {
    g_autofree char *vertex = g_strconcat (APP_PATH "/viewport/", names[i], ".vert", NULL);
    g_autofree char *fragment = g_strconcat (APP_PATH "/viewport/", names[i], ".frag", NULL);

    programs[i] = make_program (vertex, fragment, error);
    if (programs[i] != 0)
      continue;
    while (i > 0)
      glDeleteProgram (programs[--i]);
    return FALSE;
  }
  return TRUE;
}

GLuint
muster_gl_make_buffer (GLenum target, gconstpointer data, gsize size)
{
  GLuint buffer = 0;

  if (data == NULL)
    return 0;
  glGenBuffers (1, &buffer);
  glBindBuffer (target, buffer);
  glBufferData (target, (GLsizeiptr) size, data, GL_STATIC_DRAW);
  return buffer;
}

static GLuint
make_texture (int width, int height, gconstpointer pixels)
{
  GLuint texture;

  glGenTextures (1, &texture);
  glBindTexture (GL_TEXTURE_2D, texture);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  return texture;
}

static void
upload_mesh (Upload *upload, const MusterMesh *mesh, GdkPixbuf *image)
{
  const gsize size = (gsize) mesh->n_frames * mesh->n_vertices * 3 * sizeof (float);
  const Buffers buffers = {
    .positions = muster_gl_make_buffer (GL_ARRAY_BUFFER, mesh->positions, size),
    .normals = muster_gl_make_buffer (GL_ARRAY_BUFFER, mesh->normals, size),
    .uvs = muster_gl_make_buffer (GL_ARRAY_BUFFER, mesh->uvs,
                                  (gsize) mesh->n_vertices * 2 * sizeof (float)),
    .indices = muster_gl_make_buffer (GL_ELEMENT_ARRAY_BUFFER, mesh->indices,
                                      mesh->n_indices * sizeof (guint32)),
    .texture = image != NULL
                 ? make_texture (gdk_pixbuf_get_width (image), gdk_pixbuf_get_height (image),
                                 gdk_pixbuf_read_pixels (image))
                 : 0
  };

  g_array_append_val (upload->buffers, buffers);
}

void
muster_gl_point_at (MusterVertexAttribute attribute, GLuint buffer, int size, gsize stride,
                    gsize offset)
{
  if (buffer == 0) {
    glDisableVertexAttribArray (attribute);
    return;
  }
  glBindBuffer (GL_ARRAY_BUFFER, buffer);
  glEnableVertexAttribArray (attribute);
  glVertexAttribPointer (attribute, size, GL_FLOAT, GL_FALSE, (GLsizei) stride,
                         GSIZE_TO_POINTER (offset));
}

void
muster_gl_set_matrix (GLint uniform, const graphene_matrix_t *matrix)
{
  float values[16];

  graphene_matrix_to_float (matrix, values);
  glUniformMatrix4fv (uniform, 1, GL_FALSE, values);
}

static void
draw_mesh (MusterRenderer *self, const MusterMesh *mesh, const Buffers *buffers,
           const MusterFigure *figure)
{
  const MusterPose pose = muster_mesh_get_pose (mesh, figure->progress, figure->mode);
  const gsize frame_size = (gsize) mesh->n_vertices * 3 * sizeof (float);
  const gboolean glows = (mesh->flags & MUSTER_MESH_GLOW) != 0;
  const gboolean has_team =
    !glows && !figure->is_plain && (mesh->flags & MUSTER_MESH_TEAM_COLOR) != 0;
  const float *own_color = figure->is_plain ? (const float[]){ 1, 1, 1, 1 } : mesh->color;
  const float *color = mesh == &self->box ? &figure->team.red : own_color;
  const float alpha = color[3] * figure->alpha;

  muster_gl_point_at (MUSTER_VERTEX_POSITION, buffers->positions, 3, 0, pose.from * frame_size);
  muster_gl_point_at (MUSTER_VERTEX_NEXT_POSITION, buffers->positions, 3, 0, pose.to * frame_size);
  muster_gl_point_at (MUSTER_VERTEX_NORMAL, buffers->normals, 3, 0, pose.from * frame_size);
  muster_gl_point_at (MUSTER_VERTEX_NEXT_NORMAL, buffers->normals, 3, 0, pose.to * frame_size);
  muster_gl_point_at (MUSTER_VERTEX_UV, buffers->uvs, 2, 0, 0);
  muster_gl_point_at (MUSTER_VERTEX_COLOR, 0, 0, 0, 0);
  glBindBuffer (GL_ELEMENT_ARRAY_BUFFER, buffers->indices);
  glBindTexture (GL_TEXTURE_2D, buffers->texture != 0 ? buffers->texture : self->white);
  glUniform1f (self->mesh_shader.blend, pose.blend);
  glUniform4f (self->mesh_shader.color, color[0], color[1], color[2], alpha);
  glUniform1i (self->mesh_shader.has_team, has_team);
  glUniform1i (self->mesh_shader.glows, glows);
  /* Nothing shows through a team-coloured mesh unless it fades, and blending costs time. */
  (has_team && alpha >= 1 ? glDisable : glEnable) (GL_BLEND);
  (mesh->flags & MUSTER_MESH_TWO_SIDED ? glDisable : glEnable) (GL_CULL_FACE);
  glBlendFuncSeparate (GL_SRC_ALPHA, glows ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glDepthMask (!glows);
  glDrawElements (GL_TRIANGLES, (GLsizei) mesh->n_indices, GL_UNSIGNED_INT, NULL);
}

static MusterMesh
make_box (void)
{
  MusterMesh box = { .n_frames = 1,
                     .n_vertices = 24,
                     .n_indices = 36,
                     .flags = MUSTER_MESH_TWO_SIDED,
                     .positions = g_new (float, 24 * 3),
                     .normals = g_new0 (float, 24 * 3),
                     .indices = g_new (guint32, 36) };

  for (guint vertex = 0; vertex < 24; vertex++) {
    const guint axis = vertex / 8;
    const float signs[] = { vertex & 4 ? 1 : -1, vertex & 2 ? 1 : -1, vertex & 1 ? 1 : -1 };

    for (guint i = 0; i < 3; i++)
      box.positions[vertex * 3 + (axis + i) % 3] =
        (axis + i) % 3 == 1 ? 0.6F * (signs[i] + 1) : 0.35F * signs[i];
    box.normals[vertex * 3 + axis] = signs[0];
  }
  for (guint i = 0; i < 36; i++)
    box.indices[i] = i / 6 * 4 + (const guint32[]){ 0, 1, 2, 2, 1, 3 }[i % 6];
  return box;
}

static GBytes *
make_sky (void)
{
  MusterLineVertex strip[2 * G_N_ELEMENTS (bands)];

  for (gsize i = 0; i < G_N_ELEMENTS (strip); i++)
    strip[i] =
      (MusterLineVertex){ .position = { i % 2 == 0 ? -1 : 1, bands[i / 2].height, 0 },
                          .color = { bands[i / 2].red, bands[i / 2].green, bands[i / 2].blue, 1 } };
  return g_bytes_new (strip, sizeof strip);
}

static void
draw_colored (MusterRenderer *self, GLenum mode, GBytes *vertices, const graphene_point3d_t *offset,
              float opacity)
{
  Upload *upload = g_hash_table_lookup (self->lines, vertices);
  GLuint buffer;

  if (upload == NULL) {
    upload = add_upload (self->lines, vertices);
    upload->lines = g_bytes_ref (vertices);
    g_array_append_vals (upload->buffers,
                         &(Buffers){ .positions = muster_gl_make_buffer (
                                       GL_ARRAY_BUFFER, g_bytes_get_data (vertices, NULL),
                                       g_bytes_get_size (vertices)) },
                         1);
  }
  upload->last_frame = self->frame;
  buffer = g_array_index (upload->buffers, Buffers, 0).positions;
  for (GLuint attribute = MUSTER_VERTEX_NEXT_POSITION; attribute < MUSTER_VERTEX_COLOR; attribute++)
    muster_gl_point_at (attribute, 0, 0, 0, 0);
  muster_gl_point_at (MUSTER_VERTEX_POSITION, buffer, 3, sizeof (MusterLineVertex), 0);
  muster_gl_point_at (MUSTER_VERTEX_COLOR, buffer, 4, sizeof (MusterLineVertex),
                      G_STRUCT_OFFSET (MusterLineVertex, color));
  glUseProgram (self->line_shader.program);
  glUniform3f (self->line_shader.offset, offset->x, offset->y, offset->z);
  glUniform1f (self->line_shader.opacity, opacity);
  glDepthMask (GL_FALSE);
  glDrawArrays (mode, 0, (GLsizei) (g_bytes_get_size (vertices) / sizeof (MusterLineVertex)));
}

static void
draw_sky (MusterRenderer *self, float horizon)
{
  graphene_matrix_t flat;

  glUseProgram (self->line_shader.program);
  muster_gl_set_matrix (self->line_shader.camera, graphene_matrix_init_identity (&flat));
  glDisable (GL_BLEND);
  glDisable (GL_CULL_FACE);
  glDisable (GL_DEPTH_TEST);
  draw_colored (self, GL_TRIANGLE_STRIP, self->sky,
                &GRAPHENE_POINT3D_INIT (0, CLAMP (horizon, -2, 2), 0), 1);
}

/* Makes a texture of @image. With @is_shape, it is white, and the image's brightness is its
 * alpha. */
static GLuint
make_sprite (GdkPixbuf *image, gboolean is_shape)
{
  const gsize size = gdk_pixbuf_get_byte_length (image);
  g_autofree guint8 *pixels = g_memdup2 (gdk_pixbuf_read_pixels (image), size);
  GLuint texture;

  for (gsize i = 0; is_shape && i + 3 < size; i += 4) {
    pixels[i + 3] = (guint8) ((pixels[i] + pixels[i + 1] + pixels[i + 2]) / 3);
    memset (pixels + i, 255, 3);
  }
  texture = make_texture (gdk_pixbuf_get_width (image), gdk_pixbuf_get_height (image), pixels);
  glGenerateMipmap (GL_TEXTURE_2D);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  return texture;
}

GLuint
muster_renderer_get_sprite (MusterRenderer *self, MusterAsset *image, gboolean is_shape)
{
  GdkPixbuf *pixbuf = muster_asset_get_image (image);
  Upload *upload;
  Buffers *buffers;

  if (pixbuf == NULL)
    return self->white;
  upload = g_hash_table_lookup (self->models, GUINT_TO_POINTER (muster_asset_get_serial (image)));
  if (upload == NULL) {
    upload = add_upload (self->models, GUINT_TO_POINTER (muster_asset_get_serial (image)));
    g_array_append_vals (upload->buffers, (const Buffers[2]){ 0 }, 2);
  }
  upload->last_frame = self->frame;
  buffers = &g_array_index (upload->buffers, Buffers, is_shape ? 1 : 0);
  if (buffers->texture == 0)
    buffers->texture = make_sprite (pixbuf, is_shape);
  return buffers->texture;
}

static float
to_degrees (double radians)
{
  return (float) (radians * 180 / G_PI);
}

static void
make_camera_matrix (const MusterCamera *camera, graphene_matrix_t *matrix)
{
  graphene_matrix_t view, projection;

  graphene_matrix_init_translate (&view, &GRAPHENE_POINT3D_INIT ((float) -camera->center.x,
                                                                 (float) -camera->center.y,
                                                                 (float) -camera->center.z));
  graphene_matrix_rotate_y (&view, to_degrees (-camera->yaw));
  graphene_matrix_rotate_x (&view, to_degrees (camera->pitch));
  graphene_matrix_translate (&view, &GRAPHENE_POINT3D_INIT (0, 0, (float) -camera->distance));
  graphene_matrix_init_perspective (
    &projection, to_degrees (camera->field_of_view), (float) (camera->width / camera->height),
    (float) camera->distance / 20,
    (float) fmax (camera->distance * 250, camera->distance + camera->reach));
  graphene_matrix_multiply (&view, &projection, matrix);
}

static gboolean
is_stale (gpointer key, gpointer value, gpointer data)
{
  const Upload *upload = value;

  return ((const MusterRenderer *) data)->frame - upload->last_frame >
         (upload->lines != NULL ? 0 : KEEP_FRAMES);
}

MusterRenderer *
muster_renderer_new (GError **error)
{
  MusterRenderer *self;
  GLuint programs[N_SHADERS], mesh, line, sprite, solid;

  if (epoxy_gl_version () < (epoxy_is_desktop_gl () ? 33 : 30)) {
    muster_fail (error, MUSTER_ERROR_REFUSED, _ ("It needs OpenGL 3.3 or OpenGL ES 3"));
    return NULL;
  }
  if (!make_programs (programs, error))
    return NULL;
  mesh = programs[SHADER_MODEL];
  line = programs[SHADER_LINE];
  sprite = programs[SHADER_SPRITE];
  solid = programs[SHADER_SOLID];

  self = g_new (MusterRenderer, 1);
  *self = (MusterRenderer){
    .mesh_shader = { mesh, glGetUniformLocation (mesh, "camera"),
                     glGetUniformLocation (mesh, "model"), glGetUniformLocation (mesh, "blend"),
                     glGetUniformLocation (mesh, "color"), glGetUniformLocation (mesh, "team"),
                     glGetUniformLocation (mesh, "has_team"),
                     glGetUniformLocation (mesh, "glows") },
    .line_shader = { line, glGetUniformLocation (line, "camera"),
                     glGetUniformLocation (line, "offset"),
                     glGetUniformLocation (line, "opacity") },
    .solid_shader = { solid, glGetUniformLocation (solid, "camera"),
                      glGetUniformLocation (solid, "model"), glGetUniformLocation (solid, "eye"),
                      glGetUniformLocation (solid, "heights"),
                      glGetUniformLocation (solid, "low_color"),
                      glGetUniformLocation (solid, "high_color") },
    .solids = muster_renderer_new_solid_table (),
    .sprite_shader = { sprite, glGetUniformLocation (sprite, "camera") },
    .white = make_texture (1, 1, "\xff\xff\xff\xff"),
    .models = g_hash_table_new_full (NULL, NULL, NULL, upload_free),
    .lines = g_hash_table_new_full (NULL, NULL, NULL, upload_free),
    .box = make_box (),
    .sky = make_sky (),
  };
  glGenVertexArrays (1, &self->vertex_array);
  glGenBuffers (1, &self->stream);
  return self;
}

void
muster_renderer_free (MusterRenderer *self)
{
  g_hash_table_unref (self->models);
  g_hash_table_unref (self->lines);
  g_hash_table_unref (self->solids);
  glDeleteProgram (self->solid_shader.program);
  glDeleteTextures (1, &self->white);
  glDeleteVertexArrays (1, &self->vertex_array);
  glDeleteProgram (self->mesh_shader.program);
  glDeleteProgram (self->line_shader.program);
  glDeleteProgram (self->sprite_shader.program);
  glDeleteBuffers (1, &self->stream);
  g_bytes_unref (self->sky);
  g_free (self->box.positions);
  g_free (self->box.normals);
  g_free (self->box.indices);
  g_free (self);
}

void
muster_renderer_begin (MusterRenderer *self, const MusterCamera *camera)
{
  graphene_matrix_t matrix;

  self->frame++;
  self->camera = *camera;
  make_camera_matrix (camera, &matrix);
  glDepthMask (GL_TRUE);
  glClearColor (bands[0].red, bands[0].green, bands[0].blue, 1);
  glClear (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glBindVertexArray (self->vertex_array);
  draw_sky (self, (float) muster_camera_get_horizon (camera));
  glEnable (GL_DEPTH_TEST);
  glDepthFunc (GL_LEQUAL);
  glUseProgram (self->mesh_shader.program);
  muster_gl_set_matrix (self->mesh_shader.camera, &matrix);
  glUseProgram (self->solid_shader.program);
  muster_gl_set_matrix (self->solid_shader.camera, &matrix);
  glUseProgram (self->sprite_shader.program);
  muster_gl_set_matrix (self->sprite_shader.camera, &matrix);
  glUseProgram (self->line_shader.program);
  muster_gl_set_matrix (self->line_shader.camera, &matrix);
}

void
muster_renderer_draw_figure (MusterRenderer *self, const MusterFigure *figure)
{
  const MusterG3d *model = muster_asset_get_model (figure->model);
  const MusterMesh *meshes =
    model != NULL ? (const MusterMesh *) (gconstpointer) model->meshes->data : &self->box;
  const guint count = model != NULL ? model->meshes->len : 1;
  gpointer key = GUINT_TO_POINTER (model != NULL ? muster_asset_get_serial (figure->model) : 0);
  Upload *upload = g_hash_table_lookup (self->models, key);
  graphene_matrix_t matrix;

  if (upload == NULL) {
    upload = add_upload (self->models, key);
    for (guint i = 0; i < count; i++)
      upload_mesh (upload, &meshes[i],
                   model != NULL ? muster_asset_get_texture (figure->model, i) : NULL);
  }
  upload->last_frame = self->frame;
  graphene_matrix_init_rotate (&matrix, -figure->pitch * 180 / (float) G_PI,
                               graphene_vec3_x_axis ());
  if (model == NULL && figure->box_side > 0)
    graphene_matrix_scale (&matrix, figure->box_side, MAX (figure->box_height, 1) / 2,
                           figure->box_side);
  graphene_matrix_rotate_y (&matrix, figure->heading * 180 / (float) G_PI);
  graphene_matrix_translate (&matrix, &figure->position);
  glUseProgram (self->mesh_shader.program);
  muster_gl_set_matrix (self->mesh_shader.model, &matrix);
  glUniform3f (self->mesh_shader.team, figure->team.red, figure->team.green, figure->team.blue);
  /* Glowing meshes add light to whatever is behind them, so they are drawn last. */
  for (guint glow = 0; glow < 2; glow++) {
    for (guint i = 0; i < count; i++) {
      if (meshes[i].indices != NULL && ((meshes[i].flags & MUSTER_MESH_GLOW) != 0) == glow)
        draw_mesh (self, &meshes[i], &g_array_index (upload->buffers, Buffers, i), figure);
    }
  }
}

void
muster_renderer_draw_lines (MusterRenderer *self, GBytes *vertices,
                            const graphene_point3d_t *offset)
{
  if (g_bytes_get_size (vertices) == 0)
    return;
  glEnable (GL_BLEND);
  glBlendFuncSeparate (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  draw_colored (self, GL_LINES, vertices, offset, 1);
}

void
muster_renderer_draw_paint (MusterRenderer *self, GBytes *vertices)
{
  if (g_bytes_get_size (vertices) == 0)
    return;
  glEnable (GL_BLEND);
  glBlendFuncSeparate (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glDisable (GL_CULL_FACE);
  muster_gl_lay_on_top (TRUE);
  draw_colored (self, GL_TRIANGLES, vertices, graphene_point3d_zero (), 1);
  glDepthFunc (GL_GREATER);
  draw_colored (self, GL_TRIANGLES, vertices, graphene_point3d_zero (), HIDDEN_OPACITY);
  glDepthFunc (GL_LEQUAL);
  muster_gl_lay_on_top (FALSE);
}

void
muster_gl_lay_on_top (gboolean is_on)
{
  (is_on ? glEnable : glDisable) (GL_POLYGON_OFFSET_FILL);
  glPolygonOffset (-2, -16);
}

void
muster_renderer_end (MusterRenderer *self)
{
  g_hash_table_foreach_remove (self->models, is_stale, self);
  g_hash_table_foreach_remove (self->lines, is_stale, self);
  muster_renderer_drop_unused_solids (self);
  glDepthMask (GL_TRUE);
  glBindVertexArray (0);
}
