/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a picture has besides its paths: colours, grid, legend and agents, and its file formats. */

#include "muster-painter.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "muster-map-image.h"
#include "muster-value.h"

#define MAX_MAP_SIDE 4096
#define MAX_SCALE_BAR_WIDTH 140

void
muster_set_color (cairo_t *cr, MusterColor color, double alpha)
{
  cairo_set_source_rgba (cr, color.red, color.green, color.blue, alpha);
}

/* The scale runs from dark blue to light orange, so that brightness alone shows the order too. */
MusterColor
muster_speed_color (double share)
{
  return (MusterColor){ 0.20 + 0.80 * share, 0.30 + 0.35 * share * share, 0.85 - 0.80 * share };
}

MusterColor
muster_painting_get_paper (const MusterPainting *self)
{
  return self->dark ? (MusterColor){ 0.12, 0.12, 0.12 } : (MusterColor){ 1, 1, 1 };
}

MusterColor
muster_painting_get_ink (const MusterPainting *self)
{
  return self->dark ? (MusterColor){ 0.95, 0.95, 0.95 } : (MusterColor){ 0.15, 0.15, 0.15 };
}

void
muster_painting_list_grid (const MusterPainting *self, MusterGridFunc func, gpointer data)
{
  const MusterCanvasTransform *view = &self->view;
  const double step = muster_canvas_transform_get_grid_step (view);

  for (int vertical = 0; vertical < 2; vertical++) {
    const double origin = vertical ? view->x : view->z;
    const int count = (int) ((vertical ? view->width : view->height) / view->scale / step) + 1;

    for (int i = 0; i < count; i++) {
      const double line = ceil (origin / step) + i;
      const double at = floor ((line * step - origin) * view->scale);
      const double alpha = line == 0 ? 0.3 : fmod (line, 5) == 0 ? 0.13 : 0.06;

      func (vertical ? at : 0, vertical ? 0 : at, vertical ? 1 : view->width,
            vertical ? view->height : 1, alpha, data);
    }
  }
}

/* An agent is a disc: plain if moving, with a pause sign if waiting, a bar if blocked, and a square
 * if resting. */
void
muster_paint_agent (const MusterPainting *self, cairo_t *cr, guint path, MusterActivity activity)
{
  cairo_new_path (cr);
  cairo_arc (cr, 0, 0, 7.5, 0, 2 * G_PI);
  muster_set_color (cr, muster_path_geometry_get_color (self->geometry, path), 1);
  cairo_fill_preserve (cr);
  muster_set_color (cr, muster_painting_get_ink (self), 1);
  cairo_set_line_width (cr, 1.5);
  cairo_stroke (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  if (activity == MUSTER_ACTIVITY_WAITING) {
    cairo_rectangle (cr, -3, -3.5, 2, 7);
    cairo_rectangle (cr, 1, -3.5, 2, 7);
  } else if (activity == MUSTER_ACTIVITY_BLOCKED) {
    cairo_rectangle (cr, -5, -1.5, 10, 3);
  } else if (activity == MUSTER_ACTIVITY_RESTING) {
    cairo_rectangle (cr, -2.5, -2.5, 5, 5);
  }
  cairo_fill (cr);
}

void
muster_paint_legend (const MusterPainting *self, cairo_t *cr)
{
  const double metres = muster_round_up_to_step (50 / self->view.scale),
               length = round (metres * self->view.scale);
  const double base = self->view.height - 12.5, left = 12.5, ramp = 170, ramp_width = 140;
  g_autofree char *distance = metres < 1000 ? g_strdup_printf (_ ("%g m"), metres)
                                            : g_strdup_printf (_ ("%.0f km"), metres / 1000);
  g_autofree char *speeds =
    g_strdup_printf (_ ("%g to %g m/s"), self->geometry->min_speed, self->geometry->max_speed);

  muster_paint_text (self, cr, distance, left, base - 24);
  muster_set_color (cr, muster_painting_get_ink (self), 1);
  cairo_set_line_width (cr, 1);
  cairo_move_to (cr, left, base - 5);
  cairo_rel_line_to (cr, 0, 5);
  cairo_rel_line_to (cr, length, 0);
  cairo_rel_line_to (cr, 0, -5);
  cairo_stroke (cr);
  if (!self->by_speed)
    return;
  muster_paint_text (self, cr, speeds, ramp, base - 24);
  for (int x = 0; x < ramp_width; x += 4) {
    muster_set_color (cr, muster_speed_color (x / ramp_width), 1);
    cairo_rectangle (cr, ramp + x, base - 5.5, 4, 6);
    cairo_fill (cr);
  }
}

void
muster_painting_reserve_legend (const MusterPainting *self, MusterOccupancy *taken)
{
  muster_occupancy_take (taken, 0, self->view.height - MUSTER_LEGEND_HEIGHT,
                         self->by_speed ? MUSTER_LEGEND_WIDTH : MAX_SCALE_BAR_WIDTH,
                         MUSTER_LEGEND_HEIGHT, TRUE);
}

static void
fill_grid_line (double x, double y, double width, double height, double alpha, gpointer cr)
{
  cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 2 * alpha);
  cairo_rectangle (cr, x, y, width, height);
  cairo_fill (cr);
}

static void
paint_backdrop (const MusterPainting *self, cairo_t *cr, cairo_surface_t *image,
                const MusterBackdrop *backdrop)
{
  const MusterPixel corner =
    muster_canvas_transform_project (&self->view, muster_backdrop_locate (backdrop, 0, 0));

  cairo_save (cr);
  cairo_translate (cr, corner.x, corner.y);
  cairo_rotate (cr, backdrop->angle * G_PI / 180);
  cairo_scale (cr, backdrop->scale * self->view.scale, backdrop->scale * self->view.scale);
  cairo_set_source_surface (cr, image, 0, 0);
  cairo_paint_with_alpha (cr, backdrop->opacity);
  cairo_restore (cr);
}

static void
paint_scene (const MusterPainting *self, cairo_t *cr, int side)
{
  /* Larger pictures magnify the map, which keeps its lines visible and limits its memory. */
  const double density =
    (double) MIN (side, MAX_MAP_SIDE) / MAX (self->view.width, self->view.height);
  cairo_surface_t *map = muster_map_image_render (self->world, &self->map, &self->view, density,
                                                  muster_painting_get_ink (self));

  cairo_save (cr);
  cairo_scale (cr, 1 / density, 1 / density);
  cairo_set_source_surface (cr, map, 0, 0);
  cairo_paint (cr);
  cairo_restore (cr);
  cairo_surface_destroy (map);
}

static void
paint_all (const MusterPainting *self, cairo_t *cr, const MusterPictureRequest *request)
{
  g_auto (MusterOccupancy) taken = muster_occupancy_new (&self->view, MUSTER_LABEL_CELL);
  g_autoptr (GArray) labels = NULL;

  muster_set_color (cr, muster_painting_get_paper (self), 1);
  cairo_paint (cr);
  if (request->image != NULL)
    paint_backdrop (self, cr, request->image, &request->backdrop);
  if (self->world != NULL && self->world->scene != NULL)
    paint_scene (self, cr, MAX (request->width, request->height));
  muster_painting_list_grid (self, fill_grid_line, cr);
  muster_painting_reserve_legend (self, &taken);
  muster_paint_still (self, cr, &taken);
  for (guint i = 0; i < self->geometry->n_agents; i++) {
    const MusterAgentPose pose = muster_simulation_get_pose (self->simulation, i, request->time);
    const MusterPixel at = muster_canvas_transform_project (&self->view, pose.position);

    if (self->geometry->paths[self->geometry->agents[i].path].hidden ||
        fabs (at.x) > 2 * self->view.width || fabs (at.y) > 2 * self->view.height)
      continue;
    if (muster_painting_tags_agent (self, i))
      muster_paint_agent_tag (self, cr, i, pose);
    cairo_save (cr);
    cairo_translate (cr, at.x, at.y);
    muster_paint_agent (self, cr, self->geometry->agents[i].path, pose.activity);
    cairo_restore (cr);
  }
  labels = muster_painting_place_agent_labels (self, &taken, request->time);
  for (guint i = 0; i < labels->len; i++) {
    const MusterAgentLabel *label = &g_array_index (labels, MusterAgentLabel, i);

    muster_paint_placed_label (self, cr, label->layout, &label->place);
  }
  muster_paint_legend (self, cr);
}

/* Widens @view about its middle to the picture's proportions. Returns by how much it is magnified.
 */
static double
fit_view (MusterCanvasTransform *view, int width, int height)
{
  const double factor =
    fmin ((double) width / MAX (view->width, 1), (double) height / MAX (view->height, 1));
  const int wider = (int) fmin (ceil (width / factor), MUSTER_MAX_PICTURE_SIZE),
            higher = (int) fmin (ceil (height / factor), MUSTER_MAX_PICTURE_SIZE);

  view->x -= (wider - view->width) / view->scale / 2;
  view->z -= (higher - view->height) / view->scale / 2;
  view->width = wider;
  view->height = higher;
  return factor;
}

void
muster_painting_paint_picture (MusterPainting painting, const MusterPictureRequest *request,
                               cairo_t *cr)
{
  const double factor = fit_view (&painting.view, request->width, request->height);

  painting.dark = FALSE;
  painting.selected = painting.dragged = (MusterResolvedSelection){ 0 };
  cairo_scale (cr, factor, factor);
  paint_all (&painting, cr, request);
}

GBytes *
muster_painting_export (MusterPainting painting, const MusterPictureRequest *request)
{
  const MusterPictureFormat format = request->format;
  MusterCanvasTransform view = painting.view;
  g_autofree char *factor_text =
    muster_format_decimal (fit_view (&view, request->width, request->height), 6);
  g_autoptr (GString) labels = g_string_new (NULL);
  const MusterPictureFile picture =
    muster_picture_file_begin (format, request->width, request->height);
  GString *file;

  g_string_printf (
    labels,
    "<g font-family=\"sans-serif\" font-size=\"11\" fill=\"#262626\" transform=\"scale(%s)\">\n",
    factor_text);

  painting.svg_labels = format == MUSTER_PICTURE_SVG ? labels : NULL;
  muster_painting_paint_picture (painting, request, picture.cr);
  file = muster_picture_file_finish (picture);
  if (format == MUSTER_PICTURE_SVG && g_strrstr (file->str, "</svg>") != NULL)
    g_string_insert (file, g_strrstr (file->str, "</svg>") - file->str,
                     g_string_append (labels, "</g>\n")->str);
  return g_string_free_to_bytes (file);
}
