/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-camera.h"

/* A place on a horizontal plane that is further away than this many times the camera's distance
 * is too near the horizon to aim at. */
#define MAX_AIM 50

static MusterPoint
get_back (const MusterCamera *self)
{
  return muster_point_turn ((MusterPoint){ .y = sin (self->pitch), .z = cos (self->pitch) },
                            self->yaw);
}

MusterPoint
muster_camera_get_right (const MusterCamera *self)
{
  return muster_point_turn ((MusterPoint){ .x = 1 }, self->yaw);
}

MusterPoint
muster_camera_get_up (const MusterCamera *self)
{
  return muster_point_cross (get_back (self), muster_camera_get_right (self));
}

MusterPoint
muster_camera_get_eye (const MusterCamera *self)
{
  return muster_point_step (self->center, get_back (self), self->distance);
}

double
muster_camera_get_horizon (const MusterCamera *self)
{
  return tan (self->pitch) / tan (self->field_of_view / 2);
}

double
muster_camera_get_pixel_size (const MusterCamera *self, MusterPoint place)
{
  const MusterLens lens = muster_camera_get_lens (self);

  return muster_lens_get_pixel_size (&lens, place);
}

gboolean
muster_camera_project (const MusterCamera *self, MusterPoint place, double *x, double *y)
{
  const MusterLens lens = muster_camera_get_lens (self);

  return muster_lens_project (&lens, place, x, y);
}

MusterRay
muster_camera_get_ray (const MusterCamera *self, double x, double y)
{
  const MusterLens lens = muster_camera_get_lens (self);
  MusterPoint way = muster_point_scale (lens.back, -1);

  way = muster_point_step (way, lens.right, (x - self->width / 2) * lens.pixel_size);
  way = muster_point_step (way, lens.up, (self->height / 2 - y) * lens.pixel_size);
  return (MusterRay){ .origin = lens.eye, .direction = muster_point_normalize (way) };
}

gboolean
muster_camera_find_on_level (const MusterCamera *self, double x, double y, double height,
                             MusterPoint *place)
{
  const MusterRay ray = muster_camera_get_ray (self, x, y);
  const double distance = (height - ray.origin.y) / ray.direction.y;

  if (!(distance > 0 && distance < MAX_AIM * self->distance))
    return FALSE;
  *place = muster_point_step (ray.origin, ray.direction, distance);
  place->y = height;
  return TRUE;
}

/* Fits two opposite sides of the view so that both touch @box. They spread by @slope to either
 * side of the line of sight, along @aside. Returns how far back from the box's middle the eye
 * must be, and sets *@shift to how far along @aside it must be. */
static double
fit_sides (MusterBox box, MusterPoint aside, MusterPoint back, double slope, double *shift)
{
  double first = -INFINITY, second = -INFINITY;

  for (guint i = 0; i < MUSTER_N_CORNERS; i++) {
    const MusterPoint way =
      muster_point_subtract (muster_box_get_corner (box, i), muster_box_get_middle (box));

    first = fmax (first, slope * muster_point_dot (way, back) + muster_point_dot (way, aside));
    second = fmax (second, slope * muster_point_dot (way, back) - muster_point_dot (way, aside));
  }
  *shift = (first - second) / 2;
  return (first + second) / 2 / slope;
}

void
muster_camera_fit (MusterCamera *self, MusterBox box, double margin)
{
  const MusterLens lens = muster_camera_get_lens (self);
  const double half_width = fmax (self->width / 2 - margin, self->width / 4) * lens.pixel_size;
  const double half_height = fmax (self->height / 2 - margin, self->height / 4) * lens.pixel_size;
  double right, up;
  const double for_width = fit_sides (box, lens.right, lens.back, half_width, &right);
  const double for_height = fit_sides (box, lens.up, lens.back, half_height, &up);

  /* Nothing very near the eye is drawn, so stay clear of a long box that points at the eye. */
  self->distance =
    fmax (fmax (for_width, for_height), 0.6 * muster_point_distance (box.min, box.max));
  self->center = muster_point_step (
    muster_point_step (muster_box_get_middle (box), lens.right, right), lens.up, up);
}

MusterCamera
muster_camera_blend (MusterCamera camera, const MusterCamera *other, double share)
{
  camera.center = muster_point_blend (camera.center, other->center, share);
  camera.distance *= pow (other->distance / camera.distance, share);
  camera.yaw += remainder (other->yaw - camera.yaw, 2 * G_PI) * share;
  camera.pitch += (other->pitch - camera.pitch) * share;
  return camera;
}

MusterLens
muster_camera_get_lens (const MusterCamera *self)
{
  return (MusterLens){ .eye = muster_camera_get_eye (self),
                       .right = muster_camera_get_right (self),
                       .up = muster_camera_get_up (self),
                       .back = get_back (self),
                       .pixel_size = 2 * tan (self->field_of_view / 2) / self->height,
                       .width = self->width,
                       .height = self->height };
}

double
muster_lens_get_pixel_size (const MusterLens *self, MusterPoint place)
{
  return muster_point_dot (muster_point_subtract (self->eye, place), self->back) * self->pixel_size;
}

gboolean
muster_lens_project (const MusterLens *self, MusterPoint place, double *x, double *y)
{
  const MusterPoint way = muster_point_subtract (place, self->eye);
  const double size = muster_lens_get_pixel_size (self, place);

  if (!(size > 0))
    return FALSE;
  *x = self->width / 2 + muster_point_dot (way, self->right) / size;
  *y = self->height / 2 - muster_point_dot (way, self->up) / size;
  return TRUE;
}
