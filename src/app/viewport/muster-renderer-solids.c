/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file draws solids, which are meshes of bare triangles without normals or textures. */

#include "muster-renderer-private.h"

typedef struct {
  MusterSolid *solid; /* referenced so that its address, the key, is not reused */
  GLuint vertices, triangles;
  guint last_frame;
} Upload;

static void
upload_free (gpointer data)
{
  Upload *self = data;

  glDeleteBuffers (2, (const GLuint[]){ self->vertices, self->triangles });
  muster_solid_unref (self->solid);
  g_free (self);
}

static Upload *
ensure_upload (MusterRenderer *self, const MusterSolid *solid)
{
  Upload *upload = g_hash_table_lookup (self->solids, solid);

  if (upload != NULL)
    return upload;
  upload = g_new (Upload, 1);
  *upload = (Upload){
    .solid = muster_solid_ref (solid),
    .vertices = muster_gl_make_buffer (GL_ARRAY_BUFFER, solid->vertices->data,
                                       solid->vertices->len * sizeof (MusterVertex)),
    .triangles = muster_gl_make_buffer (GL_ELEMENT_ARRAY_BUFFER, solid->triangles->data,
                                        solid->triangles->len * sizeof (MusterTriangle)),
  };
  g_hash_table_insert (self->solids, upload->solid, upload);
  return upload;
}

static void
set_color (GLint uniform, MusterColor color)
{
  glUniform3f (uniform, (float) color.red, (float) color.green, (float) color.blue);
}

static void
set_placement (GLint uniform, const MusterPlacement *placement)
{
  const MusterOrientation turn = placement->orientation;
  const MusterPoint at = placement->position, scale = placement->scale;
  graphene_quaternion_t quaternion;
  graphene_matrix_t matrix;

  graphene_matrix_init_scale (&matrix, (float) scale.x, (float) scale.y, (float) scale.z);
  graphene_matrix_rotate_quaternion (
    &matrix, graphene_quaternion_init (&quaternion, (float) turn.x, (float) turn.y, (float) turn.z,
                                       (float) turn.w));
  graphene_matrix_translate (&matrix,
                             &GRAPHENE_POINT3D_INIT ((float) at.x, (float) at.y, (float) at.z));
  muster_gl_set_matrix (uniform, &matrix);
}

static void
draw_triangles (MusterRenderer *self, guint first, guint count, MusterColor color)
{
  if (count == 0)
    return;
  set_color (self->solid_shader.color, color);
  glDrawElements (GL_TRIANGLES, (GLsizei) count * 3, GL_UNSIGNED_INT,
                  GSIZE_TO_POINTER (first * sizeof (MusterTriangle)));
}

static gboolean
is_unused (gpointer solid, gpointer upload, gpointer self)
{
  return ((const Upload *) upload)->last_frame != ((const MusterRenderer *) self)->frame;
}

GHashTable *
muster_renderer_new_solid_table (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, upload_free);
}

void
muster_renderer_drop_unused_solids (MusterRenderer *self)
{
  g_hash_table_foreach_remove (self->solids, is_unused, self);
}

void
muster_renderer_draw_solid (MusterRenderer *self, const MusterSolid *solid,
                            const MusterPlacement *placement, MusterColor color)
{
  Upload *upload = ensure_upload (self, solid);
  guint end = 0;

  upload->last_frame = self->frame;
  for (GLuint attribute = MUSTER_VERTEX_NEXT_POSITION; attribute <= MUSTER_VERTEX_COLOR;
       attribute++)
    muster_gl_point_at (attribute, 0, 0, 0, 0);
  muster_gl_point_at (MUSTER_VERTEX_POSITION, upload->vertices, 3, 0, 0);
  glBindBuffer (GL_ELEMENT_ARRAY_BUFFER, upload->triangles);

  glUseProgram (self->solid_shader.program);
  set_placement (self->solid_shader.model, placement);

  /* As in OGRE, back faces are not drawn. This lets the user look into a room from outside. */
  glEnable (GL_CULL_FACE);
  glFrontFace (muster_placement_is_mirrored (placement) ? GL_CW : GL_CCW);
  glDisable (GL_BLEND);
  glDepthMask (GL_TRUE);
  for (guint i = 0; i < solid->colors->len; i++) {
    const MusterColorRange range = g_array_index (solid->colors, MusterColorRange, i);

    draw_triangles (self, end, range.first - end, color);
    draw_triangles (self, range.first, range.count, range.color);
    end = range.first + range.count;
  }
  draw_triangles (self, end, solid->triangles->len - end, color);
  glFrontFace (GL_CCW);
}
