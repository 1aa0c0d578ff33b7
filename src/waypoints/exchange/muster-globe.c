/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-globe.h"

#include <glib/gi18n.h>

#include "muster-error.h"

#define EQUATOR_RADIUS 6378137.0
#define FLATTENING (1 / 298.257223563)
#define RADIANS (G_PI / 180)

/* Returns @place in metres from the middle of the earth, with Z towards the north pole. */
static MusterPoint
locate (MusterPoint place)
{
  const double squared_eccentricity = FLATTENING * (2 - FLATTENING), sine = sin (place.z * RADIANS),
               radius = EQUATOR_RADIUS / sqrt (1 - squared_eccentricity * sine * sine),
               from_axis = radius * cos (place.z * RADIANS);

  return (MusterPoint){ from_axis * cos (place.x * RADIANS), from_axis * sin (place.x * RADIANS),
                        radius * (1 - squared_eccentricity) * sine };
}

MusterPoint
muster_globe_flatten (MusterPoint place, MusterPoint origin)
{
  const double longitude = origin.x * RADIANS, latitude = origin.z * RADIANS;
  const MusterPoint offset = muster_point_subtract (locate (place), locate (origin)),
                    east = { -sin (longitude), cos (longitude), 0 },
                    south = { sin (latitude) * cos (longitude), sin (latitude) * sin (longitude),
                              -cos (latitude) };

  return (MusterPoint){ muster_point_dot (offset, east), place.y,
                        muster_point_dot (offset, south) };
}

double
muster_globe_measure (MusterPoint a, MusterPoint b)
{
  return muster_point_distance (locate (a), locate (b));
}

gboolean
muster_globe_check_place (MusterPoint place, GError **error)
{
  return (fabs (place.z) <= 90 && place.x >= -180 && place.x <= 360) ||
         muster_fail (
           error, MUSTER_ERROR_REFUSED,
           _ (
             "latitude %g and longitude %g are no place on the globe. Are they swapped, or not in degrees?"),
           place.z, place.x);
}
