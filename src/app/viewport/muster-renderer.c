/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-renderer-private.h"

#include "muster-error.h"
#include "muster-ui.h"

/* In metres. A camera close to an agent still sees the buildings behind it, which need shadows. */
#define SCENE_SHADOW_REACH 30

/* A model is freed after this many frames without being drawn. It is not freed at once, because
 * skills alternate among a few models. */
#define KEEP_FRAMES 600
#define HIDDEN_OPACITY 0.3F

/* The games' textures are dark, and their sun makes up for that. */
#define DAY_LIFT 1.1F
#define PATCH_SIDE 32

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
    .texture = image != NULL ? muster_gl_make_texture (gdk_pixbuf_get_width (image),
                                                       gdk_pixbuf_get_height (image),
                                                       gdk_pixbuf_read_pixels (image))
                             : 0
  };

  g_array_append_val (upload->buffers, buffers);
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
  glUniform1f (self->mesh_shader.lift, glows || mesh == &self->box ? 0 : self->lift);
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

static void
draw_colored (MusterRenderer *self, GLenum mode, GBytes *vertices, float opacity)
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
  glUniform1f (self->line_shader.opacity, opacity);
  glDrawArrays (mode, 0, (GLsizei) (g_bytes_get_size (vertices) / sizeof (MusterLineVertex)));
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
  texture =
    muster_gl_make_texture (gdk_pixbuf_get_width (image), gdk_pixbuf_get_height (image), pixels);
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

static gboolean
is_stale (gpointer key, gpointer value, gpointer data)
{
  const Upload *upload = value;

  return ((const MusterRenderer *) data)->frame - upload->last_frame >
         (upload->lines != NULL ? 0 : KEEP_FRAMES);
}

/* Makes a white texture whose alpha falls off from its middle. */
static GLuint
make_patch (void)
{
  guint8 pixels[PATCH_SIDE * PATCH_SIDE][4];

  memset (pixels, 255, sizeof pixels);
  for (int i = 0; i < PATCH_SIDE * PATCH_SIDE; i++) {
    const int row = i / PATCH_SIDE, column = i % PATCH_SIDE;
    const double out = hypot (column + 0.5 - PATCH_SIDE / 2.0, row + 0.5 - PATCH_SIDE / 2.0);

    pixels[i][3] = (guint8) (255 * CLAMP (2 - 4.2 * out / PATCH_SIDE, 0, 1));
  }
  return muster_gl_make_texture (PATCH_SIDE, PATCH_SIDE, pixels);
}

static gboolean
make_programs (MusterRenderer *self, GError **error)
{
  GLuint mesh, line, sprite;

  if ((self->mesh_shader.program = mesh = muster_gl_make_program ("model", FALSE, error)) == 0 ||
      (self->line_shader.program = line = muster_gl_make_program ("line", FALSE, error)) == 0 ||
      (self->sprite_shader.program = sprite = muster_gl_make_program ("sprite", FALSE, error)) ==
        0 ||
      (self->plain_solid_program = muster_gl_make_program ("solid", FALSE, error)) == 0 ||
      (self->shaded_solid_program = muster_gl_make_program ("solid", TRUE, error)) == 0)
    return FALSE;
  self->mesh_shader.camera = glGetUniformLocation (mesh, "camera");
  self->mesh_shader.model = glGetUniformLocation (mesh, "model");
  self->mesh_shader.blend = glGetUniformLocation (mesh, "blend");
  self->mesh_shader.color = glGetUniformLocation (mesh, "color");
  self->mesh_shader.team = glGetUniformLocation (mesh, "team");
  self->mesh_shader.has_team = glGetUniformLocation (mesh, "has_team");
  self->mesh_shader.glows = glGetUniformLocation (mesh, "glows");
  self->mesh_shader.lift = glGetUniformLocation (mesh, "lift");
  self->line_shader.camera = glGetUniformLocation (line, "camera");
  self->line_shader.opacity = glGetUniformLocation (line, "opacity");
  self->sprite_shader.camera = glGetUniformLocation (sprite, "camera");
  return TRUE;
}

MusterRenderer *
muster_renderer_new (GError **error)
{
  MusterRenderer *self;

  if (epoxy_gl_version () < (epoxy_is_desktop_gl () ? 33 : 30)) {
    muster_fail (error, MUSTER_ERROR_REFUSED, _ ("It needs OpenGL 3.3 or OpenGL ES 3"));
    return NULL;
  }
  self = g_new (MusterRenderer, 1);
  *self = (MusterRenderer){
    .solids = muster_renderer_new_solid_table (),
    .white = muster_gl_make_texture (1, 1, "\xff\xff\xff\xff"),
    .patch = make_patch (),
    .models = g_hash_table_new_full (NULL, NULL, NULL, upload_free),
    .lines = g_hash_table_new_full (NULL, NULL, NULL, upload_free),
    .box = make_box (),
    .landscape = muster_landscape_new (error),
  };
  glGenVertexArrays (1, &self->vertex_array);
  glGenBuffers (1, &self->stream);
  if (self->landscape == NULL || !make_programs (self, error))
    g_clear_pointer (&self, muster_renderer_free);
  return self;
}

void
muster_renderer_free (MusterRenderer *self)
{
  g_hash_table_unref (self->models);
  g_hash_table_unref (self->lines);
  g_hash_table_unref (self->solids);
  glDeleteProgram (self->plain_solid_program);
  glDeleteProgram (self->shaded_solid_program);
  glDeleteTextures (1, &self->patch);
  glDeleteTextures (1, &self->white);
  glDeleteVertexArrays (1, &self->vertex_array);
  glDeleteProgram (self->mesh_shader.program);
  glDeleteProgram (self->line_shader.program);
  glDeleteProgram (self->sprite_shader.program);
  glDeleteBuffers (1, &self->stream);
  g_clear_pointer (&self->landscape, muster_landscape_free);
  g_clear_pointer (&self->shadows, muster_shadow_map_free);
  g_free (self->box.positions);
  g_free (self->box.normals);
  g_free (self->box.indices);
  g_free (self);
}

static void
make_camera_matrix (const MusterCamera *camera, const graphene_matrix_t *crop,
                    graphene_matrix_t *matrix)
{
  graphene_matrix_t view, projection, whole;

  muster_gl_look_at (&view, camera->center, camera->yaw, camera->pitch, camera->distance);
  graphene_matrix_init_perspective (
    &projection, (float) (camera->field_of_view * 180 / G_PI),
    (float) (camera->width / camera->height), (float) camera->distance / 20,
    (float) fmax (camera->distance * 250, camera->distance + camera->reach));
  graphene_matrix_multiply (&view, &projection, &whole);
  graphene_matrix_multiply (&whole, crop, matrix);
}

static void
prepare_solid_shader (MusterRenderer *self, const graphene_matrix_t *matrix)
{
  const GLuint program =
    self->pass == MUSTER_PASS_FINE ? self->shaded_solid_program : self->plain_solid_program;
  const MusterPoint eye = muster_camera_get_eye (&self->camera);

  self->solid_shader.program = program;
  self->solid_shader.model = glGetUniformLocation (program, "model");
  self->solid_shader.color = glGetUniformLocation (program, "color");
  glUseProgram (program);
  muster_gl_set_matrix (glGetUniformLocation (program, "camera"), matrix);
  glUniform3f (glGetUniformLocation (program, "eye"), (float) eye.x, (float) eye.y, (float) eye.z);
  if (self->pass == MUSTER_PASS_FINE)
    muster_shadow_map_apply (self->shadows, program);
}

void
muster_renderer_begin (MusterRenderer *self, const MusterView *view, MusterPass pass,
                       const graphene_matrix_t *crop)
{
  graphene_matrix_t matrix, uncropped;

  g_return_if_fail (pass != MUSTER_PASS_FINE || self->shadows != NULL);

  self->camera = view->camera;
  self->pass = pass;
  self->lift = view->landscape == MUSTER_LANDSCAPE_NIGHT ? 0 : DAY_LIFT;
  glBindVertexArray (self->vertex_array);
  if (pass == MUSTER_PASS_SHADOWS) {
    if (self->shadows == NULL)
      self->shadows = muster_shadow_map_new ();
    matrix =
      *muster_shadow_map_begin (self->shadows, &view->camera,
                                view->landscape == MUSTER_LANDSCAPE_PLAIN ? SCENE_SHADOW_REACH : 0);
  } else {
    if (crop == NULL)
      crop = graphene_matrix_init_identity (&uncropped);
    make_camera_matrix (&view->camera, crop, &matrix);
    muster_landscape_draw (self->landscape, view, &matrix, crop,
                           pass == MUSTER_PASS_FINE ? self->shadows : NULL);
  }
  glEnable (GL_DEPTH_TEST);
  glDepthFunc (GL_LEQUAL);
  prepare_solid_shader (self, &matrix);
  glUseProgram (self->mesh_shader.program);
  muster_gl_set_matrix (self->mesh_shader.camera, &matrix);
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

  /* A figure that has mostly faded casts no shadow. */
  if (self->pass == MUSTER_PASS_SHADOWS && figure->alpha < 0.5F)
    return;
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
muster_renderer_draw_lines (MusterRenderer *self, GBytes *vertices)
{
  if (g_bytes_get_size (vertices) == 0 || self->pass == MUSTER_PASS_SHADOWS)
    return;
  glEnable (GL_BLEND);
  glBlendFuncSeparate (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glDepthMask (GL_FALSE);
  draw_colored (self, GL_LINES, vertices, 1);
}

static void
draw_on_top (MusterRenderer *self, GBytes *vertices, GLenum depth_test, float opacity)
{
  if (g_bytes_get_size (vertices) == 0 || self->pass == MUSTER_PASS_SHADOWS)
    return;
  glEnable (GL_BLEND);
  glBlendFuncSeparate (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glDisable (GL_CULL_FACE);
  muster_gl_lay_on_top (TRUE);
  glDepthFunc (depth_test);
  glDepthMask (GL_FALSE);
  draw_colored (self, GL_TRIANGLES, vertices, opacity);
  glDepthFunc (GL_LEQUAL);
  muster_gl_lay_on_top (FALSE);
}

void
muster_renderer_draw_marking (MusterRenderer *self, GBytes *vertices)
{
  draw_on_top (self, vertices, GL_LEQUAL, 1);
}

/* The landscape has no depth, since that would slow every frame. So this draws a square of depth
 * alone, just below the markings. */
void
muster_renderer_hide_underground (MusterRenderer *self, MusterPoint center, double radius)
{
  static const float corners[6][2] = { { -1, -1 }, { -1, 1 }, { 1, 1 },
                                       { -1, -1 }, { 1, 1 },  { 1, -1 } };
  MusterLineVertex square[G_N_ELEMENTS (corners)];
  g_autoptr (GBytes) vertices = NULL;

  if (self->pass == MUSTER_PASS_SHADOWS)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (square); i++)
    square[i] =
      (MusterLineVertex){ .position = { (float) (center.x + radius * corners[i][0]), -0.02F,
                                        (float) (center.z + radius * corners[i][1]) } };
  vertices = g_bytes_new (square, sizeof square);
  glEnable (GL_CULL_FACE);
  glDepthMask (GL_TRUE);
  glColorMask (GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  draw_colored (self, GL_TRIANGLES, vertices, 1);
  glColorMask (GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void
muster_renderer_draw_paint (MusterRenderer *self, GBytes *vertices)
{
  draw_on_top (self, vertices, GL_LEQUAL, 1);
  draw_on_top (self, vertices, GL_GREATER, HIDDEN_OPACITY);
}

void
muster_renderer_end (MusterRenderer *self)
{
  if (self->pass == MUSTER_PASS_SHADOWS) {
    muster_shadow_map_end (self->shadows);
  } else {
    g_hash_table_foreach_remove (self->models, is_stale, self);
    g_hash_table_foreach_remove (self->lines, is_stale, self);
    muster_renderer_drop_unused_solids (self);
    self->frame++;
  }
  glDepthMask (GL_TRUE);
  glBindVertexArray (0);
}
