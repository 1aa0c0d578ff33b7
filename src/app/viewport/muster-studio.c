/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-studio.h"

#include "muster-framebuffer.h"

/* An image is drawn in tiles of this side, so that no limit of GL bounds its size. */
#define TILE 1024
/* Software GL keeps the samples in main memory, so there a fine picture is drawn in bands. */
#define N_SLOW_BANDS 5

struct _MusterStudio {
  MusterRenderer *renderer;
  MusterDrawFunc draw;
  gpointer data;
  MusterFramebuffer smooth, resolved;
  gboolean is_slow;
};

static void
run_pass (const MusterStudio *self, const MusterView *view, MusterPass pass,
          const graphene_matrix_t *crop)
{
  muster_renderer_begin (self->renderer, view, pass, crop);
  self->draw (self->renderer, self->data);
  muster_renderer_end (self->renderer);
}

/* GL's rows run from the bottom up, and cairo's pixels are words in the machine's byte order. */
static void
read_tile (cairo_surface_t *image, cairo_rectangle_int_t tile)
{
  g_autofree guint8 *pixels = g_malloc ((gsize) tile.width * tile.height * 4);
  const guint8 *pixel = pixels;

  glReadPixels (0, 0, tile.width, tile.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  for (int y = tile.y + tile.height - 1; y >= tile.y; y--) {
    guint32 *row = (gpointer) (cairo_image_surface_get_data (image) +
                               (gsize) y * cairo_image_surface_get_stride (image));

    for (int x = tile.x; x < tile.x + tile.width; x++, pixel += 4)
      row[x] = 0xff000000U | pixel[0] << 16 | pixel[1] << 8 | pixel[2];
  }
}

/* Draws that @tile of a fine picture of @width by @height into @resolved, and binds that. */
static void
draw_tile (MusterStudio *self, const MusterView *view, int width, int height,
           cairo_rectangle_int_t tile)
{
  graphene_matrix_t crop;

  graphene_matrix_init_from_2d (&crop, (double) width / tile.width, 0, 0,
                                (double) height / tile.height,
                                (width - 2.0 * tile.x - tile.width) / tile.width,
                                (2.0 * tile.y + tile.height - height) / tile.height);
  muster_framebuffer_bind (&self->resolved, tile.width, tile.height, FALSE);
  muster_framebuffer_bind (&self->smooth, tile.width, tile.height, TRUE);
  run_pass (self, view, MUSTER_PASS_FINE, &crop);
  muster_framebuffer_copy (&self->smooth, tile.width, tile.height, self->resolved.name, 0);
}

MusterStudio *
muster_studio_new (MusterDrawFunc draw, gpointer data, GError **error)
{
  MusterRenderer *renderer = muster_renderer_new (error);
  const char *device = (const char *) glGetString (GL_RENDERER);
  MusterStudio *self;

  if (renderer == NULL)
    return NULL;
  self = g_new (MusterStudio, 1);
  *self = (MusterStudio){ .renderer = renderer,
                          .draw = draw,
                          .data = data,
                          .is_slow = g_regex_match_simple ("llvmpipe|softpipe|swrast|SwiftShader",
                                                           device, 0, 0) };
  return self;
}

void
muster_studio_free (MusterStudio *self)
{
  muster_framebuffer_clear (&self->smooth);
  muster_framebuffer_clear (&self->resolved);
  muster_renderer_free (self->renderer);
  g_free (self);
}

gboolean
muster_studio_is_slow (const MusterStudio *self)
{
  return self->is_slow;
}

void
muster_studio_draw_draft (MusterStudio *self, const MusterView *view)
{
  run_pass (self, view, MUSTER_PASS_DRAFT, NULL);
}

void
muster_studio_draw_fine (MusterStudio *self, const MusterView *view)
{
  const MusterFramebuffer target = muster_framebuffer_get_bound ();
  const int step =
    self->is_slow ? (target.height + N_SLOW_BANDS - 1) / N_SLOW_BANDS : target.height;

  run_pass (self, view, MUSTER_PASS_SHADOWS, NULL);
  for (int y = 0; y < target.height; y += step) {
    const cairo_rectangle_int_t band = { 0, y, target.width, MIN (step, target.height - y) };

    draw_tile (self, view, target.width, target.height, band);
    muster_framebuffer_copy (&self->resolved, band.width, band.height, target.name,
                             target.height - y - band.height);
  }
  glViewport (0, 0, target.width, target.height);
}

void
muster_studio_draw_image (MusterStudio *self, const MusterView *view, cairo_surface_t *image)
{
  const MusterFramebuffer target = muster_framebuffer_get_bound ();
  const int width = cairo_image_surface_get_width (image),
            height = cairo_image_surface_get_height (image);

  cairo_surface_flush (image);
  run_pass (self, view, MUSTER_PASS_SHADOWS, NULL);
  for (int y = 0; y < height; y += TILE) {
    for (int x = 0; x < width; x += TILE) {
      const cairo_rectangle_int_t tile = { x, y, MIN (TILE, width - x), MIN (TILE, height - y) };

      draw_tile (self, view, width, height, tile);
      read_tile (image, tile);
    }
  }
  cairo_surface_mark_dirty (image);
  glBindFramebuffer (GL_FRAMEBUFFER, target.name);
  glViewport (0, 0, target.width, target.height);
}
