/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-orbit.h"

#define FIELD_OF_VIEW (35 * G_PI / 180)
#define FIT_MARGIN 28
/* The camera comes no nearer than this, in metres, to the point in a box that it looks at. */
#define MIN_DISTANCE 1.0

/* Returns the camera that shows what is aimed at in all of a picture of this size. */
static MusterCamera
fit_camera (const MusterOrbit *self, double width, double height, double field_of_view)
{
  const double for_sphere = self->radius / sin (field_of_view / 2) / MIN (width / height, 1);
  const double for_width = self->half_width / tan (field_of_view / 2) * height / width;
  MusterCamera camera = { .center = self->center,
                          .distance = MAX (for_sphere, for_width),
                          .yaw = self->fitted_at.yaw,
                          .pitch = self->fitted_at.pitch,
                          .field_of_view = field_of_view,
                          .width = width,
                          .height = height };

  /* Fit the box at the angles of the last fit, so that orbiting does not change the distance. */
  if (self->has_box) {
    muster_camera_fit (&camera, self->box, FIT_MARGIN);
    camera.center = muster_point_add (camera.center, self->pan);
    camera.reach = self->radius + muster_point_length (self->pan);
  }
  return camera;
}

void
muster_orbit_aim (MusterOrbit *self, MusterPoint center, double radius, double half_width)
{
  self->has_box = FALSE;
  self->center = center;
  self->radius = isfinite (radius) ? CLAMP (radius, 0.1, 1e13) : 1;
  self->half_width = isfinite (half_width) ? CLAMP (half_width, 0, 1e13) : 0;
}

void
muster_orbit_aim_at_box (MusterOrbit *self, MusterBox box)
{
  muster_orbit_aim (self, muster_box_get_middle (box), muster_point_distance (box.min, box.max) / 2,
                    0);
  self->has_box = TRUE;
  self->box = box;
}

void
muster_orbit_fit (MusterOrbit *self)
{
  self->zoom = 1;
  self->pan = (MusterPoint){ 0 };
  self->fitted_at = self->angles;
}

void
muster_orbit_turn_to (MusterOrbit *self, double yaw, double pitch)
{
  self->angles = (MusterViewAngles){ .yaw = yaw, .pitch = CLAMP (pitch, -0.3, 1.55) };
}

void
muster_orbit_pan (MusterOrbit *self, const MusterCamera *camera, double dx, double dy)
{
  const double size = muster_camera_get_pixel_size (camera, camera->center);
  const MusterPoint way = { .x = -dx * size, .z = -dy * size / fmax (sin (camera->pitch), 0.3) };

  if (self->has_box)
    self->pan = muster_point_add (self->pan, muster_point_turn (way, camera->yaw));
}

void
muster_orbit_zoom (MusterOrbit *self, const MusterCamera *camera, double steps, double x, double y)
{
  const double before = self->zoom;
  const double most = self->has_box ? fmax (before * camera->distance / MIN_DISTANCE, 1) : 20;
  MusterPoint fixed;

  self->zoom = CLAMP (before * pow (1.15, steps), 0.15, most);
  if (self->has_box && muster_camera_find_on_level (camera, x, y, self->box.min.y, &fixed))
    self->pan = muster_point_step (self->pan, muster_point_subtract (fixed, camera->center),
                                   1 - 1 / fmax (self->zoom / before, 1));
}

MusterCamera
muster_orbit_get_camera (const MusterOrbit *self, double width, double height)
{
  const double covered = MIN (self->covered, height / 3);
  MusterCamera camera = fit_camera (self, width, height - covered,
                                    2 * atan (tan (FIELD_OF_VIEW / 2) * (1 - covered / height)));

  camera.height = height;
  camera.field_of_view = FIELD_OF_VIEW;
  camera.distance /= self->zoom;
  camera.yaw = self->angles.yaw + self->turn;
  camera.pitch = self->angles.pitch;
  camera.center =
    muster_point_step (camera.center, muster_camera_get_up (&camera),
                       -covered / 2 * muster_camera_get_pixel_size (&camera, camera.center));
  return camera;
}
