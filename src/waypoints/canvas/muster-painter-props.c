/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Markers, lights and the boxes of missing meshes, from above. */

#include "muster-painter.h"

#define MAX_PROPS 2000
#define MAX_LABELS 40
/* A box smaller than this many pixels would be hidden under its waypoint. */
#define MIN_SIZE 4
#define LIGHT_RADIUS 3.0
#define N_RAYS 8

static MusterPixel
project (const MusterPainting *self, const MusterShownProp *shown, MusterPoint point,
         gboolean is_dragged)
{
  const MusterPoint place = muster_placement_apply (&shown->placement, point);

  return muster_canvas_transform_project (
    &self->view, is_dragged ? muster_transform_apply (&self->drag, place) : place);
}

/* Returns FALSE if the box is out of view, or too small to see. */
static gboolean
paint_box (const MusterPainting *self, cairo_t *cr, const MusterShownProp *shown,
           gboolean is_dragged)
{
  MusterPixel corners[MUSTER_N_CORNERS];
  MusterBox around = MUSTER_EMPTY_BOX;

  for (guint i = 0; i < MUSTER_N_CORNERS; i++) {
    corners[i] = project (self, shown, muster_box_get_corner (shown->box, i), is_dragged);
    around = muster_box_include (around, (MusterPoint){ corners[i].x, corners[i].y, 0 });
  }
  if (around.max.x < 0 || around.max.y < 0 || around.min.x > self->view.width ||
      around.min.y > self->view.height || muster_point_distance (around.min, around.max) < MIN_SIZE)
    return FALSE;
  for (guint i = 0; i < MUSTER_N_CORNERS; i++) {
    for (guint axis = 1; axis < MUSTER_N_CORNERS; axis *= 2) {
      if ((i & axis) == 0)
        muster_painting_add_line (self, cr, corners[i], corners[i | axis]);
    }
  }
  muster_set_color (cr, muster_painting_get_prop_color (self, shown->prop), 0.9);
  cairo_set_line_width (cr, 1);
  cairo_set_dash (cr, (const double[]){ 3, 2 }, shown->solid == NULL ? 2 : 0, 0);
  cairo_stroke (cr);
  cairo_set_dash (cr, NULL, 0, 0);
  return TRUE;
}

MusterColor
muster_painting_get_prop_color (const MusterPainting *self, const MusterProp *prop)
{
  if (prop->waypoint == MUSTER_NONE)
    return (MusterColor){ 0.55, 0.55, 0.55 };
  return muster_path_geometry_get_color (self->geometry,
                                         self->geometry->waypoints[prop->waypoint].path);
}

void
muster_paint_light (const MusterPainting *self, cairo_t *cr, MusterPixel at, MusterColor color)
{
  cairo_new_path (cr);
  cairo_arc (cr, at.x, at.y, LIGHT_RADIUS, 0, 2 * G_PI);
  muster_set_color (cr, color, 1);
  cairo_fill_preserve (cr);
  for (int i = 0; i < N_RAYS; i++) {
    const double dx = LIGHT_RADIUS * cos (2 * G_PI * i / N_RAYS),
                 dy = LIGHT_RADIUS * sin (2 * G_PI * i / N_RAYS);

    cairo_move_to (cr, at.x + 1.5 * dx, at.y + 1.5 * dy);
    cairo_rel_line_to (cr, dx, dy);
  }
  muster_set_color (cr, muster_painting_get_ink (self), 0.7);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
}

static gboolean
is_in_view (const MusterPainting *self, MusterPixel at)
{
  return at.x > 0 && at.y > 0 && at.x < self->view.width && at.y < self->view.height;
}

static gboolean
is_being_dragged (const MusterPainting *self, const MusterShownProp *shown)
{
  return muster_resolved_selection_holds (self->dragged.waypoints, shown->prop->waypoint) != FALSE;
}

void
muster_paint_props (const MusterPainting *self, cairo_t *cr, gboolean of_dragged)
{
  guint n_props = 0;

  for (guint i = 0; self->props != NULL && i < self->props->len && n_props < MAX_PROPS; i++) {
    const MusterShownProp *shown = &g_array_index (self->props, MusterShownProp, i);
    MusterPixel at;

    if (is_being_dragged (self, shown) != of_dragged)
      continue;
    at = project (self, shown, (MusterPoint){ 0 }, of_dragged);
    if (shown->prop->mesh != NULL) {
      n_props += paint_box (self, cr, shown, of_dragged);
    } else if (is_in_view (self, at)) {
      muster_paint_light (self, cr, at, shown->prop->color);
      n_props++;
    }
  }
}

void
muster_paint_prop_labels (const MusterPainting *self, cairo_t *cr, MusterOccupancy *taken,
                          PangoLayout *layout)
{
  guint n_labels = 0;

  for (guint i = 0; self->props != NULL && i < self->props->len && n_labels < MAX_LABELS; i++) {
    const MusterShownProp *shown = &g_array_index (self->props, MusterShownProp, i);
    MusterPixel at;

    if (shown->prop->mesh == NULL || shown->solid != NULL || is_being_dragged (self, shown))
      continue;
    at = project (self, shown, (MusterPoint){ 0 }, FALSE);
    if (is_in_view (self, at)) {
      muster_paint_label_near (self, cr, taken, layout, shown->prop->mesh, at, 12);
      n_labels++;
    }
  }
}
