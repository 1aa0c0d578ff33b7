/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <math.h>

G_BEGIN_DECLS

/* A MusterPoint is a place or a direction in space. Y is up. */
typedef struct {
  double x, y, z;
} MusterPoint;

typedef struct {
  MusterPoint origin, direction;
} MusterRay;

#define MUSTER_UP ((MusterPoint){ .y = 1 })

static inline MusterPoint
muster_point_add (MusterPoint a, MusterPoint b)
{
  return (MusterPoint){ a.x + b.x, a.y + b.y, a.z + b.z };
}

static inline MusterPoint
muster_point_subtract (MusterPoint a, MusterPoint b)
{
  return (MusterPoint){ a.x - b.x, a.y - b.y, a.z - b.z };
}

static inline MusterPoint
muster_point_scale (MusterPoint a, double factor)
{
  return (MusterPoint){ a.x * factor, a.y * factor, a.z * factor };
}

/* Returns @from moved by @amount times @direction. */
static inline MusterPoint
muster_point_step (MusterPoint from, MusterPoint direction, double amount)
{
  return muster_point_add (from, muster_point_scale (direction, amount));
}

static inline MusterPoint
muster_point_blend (MusterPoint a, MusterPoint b, double share)
{
  return muster_point_step (a, muster_point_subtract (b, a), share);
}

/* muster_point_min() and muster_point_max() take the lesser or the greater value on each axis. */
static inline MusterPoint
muster_point_min (MusterPoint a, MusterPoint b)
{
  return (MusterPoint){ MIN (a.x, b.x), MIN (a.y, b.y), MIN (a.z, b.z) };
}

static inline MusterPoint
muster_point_max (MusterPoint a, MusterPoint b)
{
  return (MusterPoint){ MAX (a.x, b.x), MAX (a.y, b.y), MAX (a.z, b.z) };
}

static inline double
muster_point_dot (MusterPoint a, MusterPoint b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline MusterPoint
muster_point_cross (MusterPoint a, MusterPoint b)
{
  return (MusterPoint){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static inline double
muster_point_length (MusterPoint a)
{
  return sqrt (muster_point_dot (a, a));
}

static inline double
muster_point_distance (MusterPoint a, MusterPoint b)
{
  return muster_point_length (muster_point_subtract (a, b));
}

/* Returns @a scaled to length 1. A zero vector is returned unchanged. */
static inline MusterPoint
muster_point_normalize (MusterPoint a)
{
  const double length = muster_point_length (a);

  return length > 0 ? muster_point_scale (a, 1 / length) : a;
}

/* Returns @a turned about the Y axis by @heading, in radians from +Z towards +X. */
static inline MusterPoint
muster_point_turn (MusterPoint a, double heading)
{
  return (MusterPoint){ a.x * cos (heading) + a.z * sin (heading), a.y,
                        a.z * cos (heading) - a.x * sin (heading) };
}

G_END_DECLS
