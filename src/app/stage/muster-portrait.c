/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-portrait.h"

#include <glib/gi18n.h>

#include "muster-error.h"

/* In pixels. It is painted larger than an icon, so that thin parts survive the scaling. */
#define SIDE 256
#define MARGIN 8

/* Returns the box around the posed vertices of @actor, as it is turned. */
static MusterBox
measure (const MusterActor *actor, const MusterG3d *model)
{
  const double sine = sin (actor->heading), cosine = cos (actor->heading);
  MusterBox box = MUSTER_EMPTY_BOX;

  for (guint i = 0; i < model->meshes->len; i++) {
    const MusterMesh *mesh = &g_array_index (model->meshes, MusterMesh, i);
    const MusterPose pose = muster_mesh_get_pose (mesh, actor->moment.progress, actor->moment.mode);

    for (guint32 corner = 0; mesh->indices != NULL && corner < mesh->n_indices; corner++) {
      const gsize vertex = mesh->indices[corner];
      const float *from = mesh->positions + 3 * ((gsize) pose.from * mesh->n_vertices + vertex),
                  *to = mesh->positions + 3 * ((gsize) pose.to * mesh->n_vertices + vertex);
      const MusterPoint place =
        muster_point_blend ((MusterPoint){ from[0], from[1], from[2] },
                            (MusterPoint){ to[0], to[1], to[2] }, pose.blend);

      /* A building's foundation is below the ground, where nobody sees it. */
      box =
        muster_box_include (box, (MusterPoint){ place.x * cosine + place.z * sine, MAX (place.y, 0),
                                                place.z * cosine - place.x * sine });
    }
  }
  return box;
}

static void
draw (MusterRenderer *renderer, gpointer data)
{
  const MusterFigure *figure = data;
  const MusterG3d *model = muster_asset_get_model (figure->model);

  if (model->min[1] < 0)
    muster_renderer_hide_underground (
      renderer, (MusterPoint){ 0 },
      hypotf (MAX (-model->min[0], model->max[0]), MAX (-model->min[2], model->max[2])) -
        8 * model->min[1]);
  muster_renderer_draw_figure (renderer, figure);
}

static GdkPixbuf *
copy_to_pixbuf (cairo_surface_t *image)
{
  g_autoptr (GdkPixbuf) opaque = gdk_pixbuf_get_from_surface (image, 0, 0, SIDE, SIDE);

  return gdk_pixbuf_add_alpha (opaque, FALSE, 0, 0, 0);
}

GdkPixbuf *
muster_portrait_paint (MusterViewport *viewport, const MusterActor *actor, GdkRGBA team,
                       GError **error)
{
  const MusterG3d *model = muster_asset_get_model (actor->moment.model);
  const MusterBox box = model != NULL ? measure (actor, model) : MUSTER_EMPTY_BOX;
  MusterFigure figure = { .model = actor->moment.model,
                          .progress = actor->moment.progress,
                          .mode = actor->moment.mode,
                          .heading = (float) actor->heading,
                          .alpha = 1,
                          .team = team };
  MusterCamera camera = muster_viewport_get_camera (viewport);
  GdkPixbuf *picture = NULL;
  cairo_surface_t *image;

  if (muster_box_is_empty (box)) {
    muster_fail (error, MUSTER_ERROR_REFUSED,
                 _ ("The stage shows no model of this unit. Select a skill that has one"));
    return NULL;
  }
  camera.width = camera.height = SIDE;
  muster_camera_fit (&camera, box, MARGIN);
  camera.reach = muster_point_distance (box.min, box.max);
  image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, SIDE, SIDE);
  if (muster_viewport_paint_other (viewport, camera, draw, &figure, image, error))
    picture = copy_to_pixbuf (image);
  cairo_surface_destroy (image);
  return picture;
}
