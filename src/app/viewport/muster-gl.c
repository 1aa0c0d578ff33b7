/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "muster-gl.h"

#include <gio/gio.h>

#include "muster-error.h"

static void
attach_shader (GLuint program, GLenum type, const char *name, gboolean receives_shadows)
{
  const char *suffix = type == GL_VERTEX_SHADER ? ".vert" : ".frag";
  g_autofree char *path = g_strconcat (APP_PATH "/viewport/", name, suffix, NULL);
  g_autofree char *shadows_path = g_strconcat (APP_PATH "/viewport/shadows", suffix, NULL);
  g_autoptr (GBytes) body = g_resources_lookup_data (path, 0, NULL);
  g_autoptr (GBytes) shadows = g_resources_lookup_data (shadows_path, 0, NULL);
  g_autofree char *sun =
    g_strdup_printf ("const vec3 SUN = vec3 (%.0f, %.0f, %.0f) / 1000.0;\n", 1000 * MUSTER_SUN.x,
                     1000 * MUSTER_SUN.y, 1000 * MUSTER_SUN.z);
  const char *parts[] = { epoxy_is_desktop_gl () ? "#version 330 core\n"
                                                 : "#version 300 es\nprecision highp float;\n",
                          sun, receives_shadows ? g_bytes_get_data (shadows, NULL) : "",
                          g_bytes_get_data (body, NULL) };
  const GLuint shader = glCreateShader (type);

  glShaderSource (shader, G_N_ELEMENTS (parts), parts, NULL);
  glCompileShader (shader);
  glAttachShader (program, shader);
  glDeleteShader (shader);
}

GLuint
muster_gl_make_program (const char *name, gboolean receives_shadows, GError **error)
{
  const GLuint program = glCreateProgram ();
  char log[512] = "";
  GLint linked;

  attach_shader (program, GL_VERTEX_SHADER, name, receives_shadows);
  attach_shader (program, GL_FRAGMENT_SHADER, name, receives_shadows);
  glLinkProgram (program);
  glGetProgramiv (program, GL_LINK_STATUS, &linked);
  if (linked)
    return program;
  glGetProgramInfoLog (program, sizeof log, NULL, log);
  glDeleteProgram (program);
  muster_fail (error, MUSTER_ERROR_REFUSED, "%s", log);
  return 0;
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

GLuint
muster_gl_make_texture (int width, int height, gconstpointer pixels)
{
  GLuint texture;

  glGenTextures (1, &texture);
  glBindTexture (GL_TEXTURE_2D, texture);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  return texture;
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

void
muster_gl_lay_on_top (gboolean is_on)
{
  (is_on ? glEnable : glDisable) (GL_POLYGON_OFFSET_FILL);
  glPolygonOffset (-2, -16);
}

void
muster_gl_look_at (graphene_matrix_t *matrix, MusterPoint center, double yaw, double pitch,
                   double distance)
{
  graphene_matrix_init_translate (
    matrix, &GRAPHENE_POINT3D_INIT ((float) -center.x, (float) -center.y, (float) -center.z));
  graphene_matrix_rotate_y (matrix, (float) (-yaw * 180 / G_PI));
  graphene_matrix_rotate_x (matrix, (float) (pitch * 180 / G_PI));
  graphene_matrix_translate (matrix, &GRAPHENE_POINT3D_INIT (0, 0, (float) -distance));
}
