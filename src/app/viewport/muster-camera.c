/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-camera.h"

static MusterPoint
get_back (const MusterCamera *self)
{
  return muster_point_turn ((MusterPoint){ .y = sin (self->pitch), .z = cos (self->pitch) },
                            self->yaw);
}

static float
to_degrees (double radians)
{
  return (float) (radians * 180 / G_PI);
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
muster_camera_get_pixel_size (const MusterCamera *self, MusterPoint place)
{
  const double depth =
    self->distance -
    muster_point_dot (muster_point_subtract (place, self->center), get_back (self));

  return 2 * depth * tan (self->field_of_view / 2) / self->height;
}

gboolean
muster_camera_project (const MusterCamera *self, MusterPoint place, double *x, double *y)
{
  const MusterPoint way = muster_point_subtract (place, self->center);
  const double size = muster_camera_get_pixel_size (self, place);

  if (!(size > 0))
    return FALSE;
  *x = self->width / 2 + muster_point_dot (way, muster_camera_get_right (self)) / size;
  *y = self->height / 2 - muster_point_dot (way, muster_camera_get_up (self)) / size;
  return TRUE;
}

double
muster_camera_get_horizon (const MusterCamera *self)
{
  return tan (self->pitch) / tan (self->field_of_view / 2);
}

void
muster_camera_make_matrix (const MusterCamera *self, graphene_matrix_t *matrix)
{
  graphene_matrix_t view, projection;

  graphene_matrix_init_translate (&view, &GRAPHENE_POINT3D_INIT ((float) -self->center.x,
                                                                 (float) -self->center.y,
                                                                 (float) -self->center.z));
  graphene_matrix_rotate_y (&view, to_degrees (-self->yaw));
  graphene_matrix_rotate_x (&view, to_degrees (self->pitch));
  graphene_matrix_translate (&view, &GRAPHENE_POINT3D_INIT (0, 0, (float) -self->distance));
  graphene_matrix_init_perspective (&projection, to_degrees (self->field_of_view),
                                    (float) (self->width / self->height),
                                    (float) self->distance / 20, (float) self->distance * 250);
  graphene_matrix_multiply (&view, &projection, matrix);
}
