/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Loads and draws the backdrop, which is the image under the canvas's paths. */

#include "muster-canvas-private.h"

#include "muster-compat.h"

#include <math.h>

/* The limit in pixels for the image's offset and scale. The renderer uses single precision, and
 * cannot place anything beyond it. */
#define MAX_EXTENT 1e7

/* Returns the world position of a point of the image. @right and @down are fractions of its
 * size. */
static MusterPoint
locate (MusterCanvas *self, double right, double down)
{
  return muster_backdrop_locate (&self->backdrop,
                                 right * gdk_texture_get_width (self->backdrop_texture),
                                 down * gdk_texture_get_height (self->backdrop_texture));
}

static void
find_middle (MusterCanvas *self)
{
  if (self->backdrop_texture != NULL)
    self->tool->backdrop_middle = locate (self, 0.5, 0.5);
}

static void
on_loaded (MusterCanvas *self)
{
  GdkPixbuf *image = muster_asset_get_image (self->backdrop_image);

  g_clear_object (&self->backdrop_texture);
  self->backdrop_texture = image != NULL ? muster_compat_new_texture (image) : NULL;
  if (self->backdrop_image != NULL && muster_asset_get_problem (self->backdrop_image) != NULL) {
    g_autofree char *message = g_strdup_printf (_ ("The backdrop cannot be shown: %s"),
                                                muster_asset_get_problem (self->backdrop_image));

    muster_ui_toast (GTK_WIDGET (self), message);
  }
  find_middle (self);
  if (!self->is_placed && self->backdrop_texture != NULL)
    muster_canvas_fit (self, FALSE);
  muster_canvas_layers_drop (self->layers, FALSE);
  muster_canvas_redraw (self);
}

void
muster_canvas_read_backdrop (MusterCanvas *self)
{
  const char *path;

  g_free (self->backdrop.file);
  self->backdrop = muster_waypoint_file_read_backdrop (self->file);
  path = self->backdrop.file;
  find_middle (self);
  if (g_strcmp0 (path, self->backdrop_image != NULL ? muster_asset_get_path (self->backdrop_image)
                                                    : NULL) == 0)
    return;
  g_clear_object (&self->backdrop_image);
  self->backdrop_image = path != NULL ? muster_asset_get (MUSTER_ASSET_IMAGE, path) : NULL;
  if (path != NULL)
    g_signal_connect_object (self->backdrop_image, "loaded", G_CALLBACK (on_loaded), self,
                             G_CONNECT_SWAPPED);
  on_loaded (self);
}

void
muster_canvas_draw_backdrop (MusterCanvas *self, GtkSnapshot *snapshot)
{
  MusterBackdrop backdrop = self->backdrop;
  GdkTexture *texture = self->backdrop_texture;
  const double scale = backdrop.scale * self->tool->view.scale;
  MusterPixel corner;

  if (muster_tool_is_placing_backdrop (self->tool))
    muster_backdrop_transform (&backdrop, &self->tool->transform);
  corner =
    muster_canvas_transform_project (&self->tool->view, muster_backdrop_locate (&backdrop, 0, 0));
  if (texture == NULL || fabs (corner.x) + fabs (corner.y) + scale > MAX_EXTENT)
    return;
  gtk_snapshot_push_opacity (snapshot, backdrop.opacity);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT ((float) corner.x, (float) corner.y));
  gtk_snapshot_rotate (snapshot, (float) backdrop.angle);
  gtk_snapshot_append_texture (
    snapshot, texture,
    &GRAPHENE_RECT_INIT (0, 0, (float) (gdk_texture_get_width (texture) * scale),
                         (float) (gdk_texture_get_height (texture) * scale)));
  gtk_snapshot_pop (snapshot);
}

MusterBox
muster_canvas_measure_backdrop (MusterCanvas *self)
{
  GdkTexture *texture = self->backdrop_texture;

  if (texture == NULL)
    return MUSTER_EMPTY_BOX;
  return muster_backdrop_measure (&self->backdrop, gdk_texture_get_width (texture),
                                  gdk_texture_get_height (texture));
}

cairo_surface_t *
muster_canvas_download_backdrop (MusterCanvas *self)
{
  GdkTexture *texture = self->backdrop_texture;
  cairo_surface_t *image;

  if (texture == NULL)
    return NULL;
  image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, gdk_texture_get_width (texture),
                                      gdk_texture_get_height (texture));
  gdk_texture_download (texture, cairo_image_surface_get_data (image),
                        (gsize) cairo_image_surface_get_stride (image));
  cairo_surface_mark_dirty (image);
  return image;
}
