/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-route.h"

#include <glib/gi18n.h>

#include "muster-error.h"

static void
waypoint_clear (gpointer waypoint)
{
  g_free (((MusterNewWaypoint *) waypoint)->name);
}

MusterRoute *
muster_route_new (void)
{
  MusterRoute *self = g_new (MusterRoute, 1);

  *self = (MusterRoute){ .waypoints = g_array_new (FALSE, FALSE, sizeof (MusterNewWaypoint)),
                         .starts = g_array_new (FALSE, TRUE, sizeof (guint)),
                         .ignored = g_ptr_array_new_null_terminated (1, g_free, TRUE),
                         .remarks = g_ptr_array_new_null_terminated (1, g_free, TRUE),
                         .origin = MUSTER_NO_ORIGIN };
  g_array_set_clear_func (self->waypoints, waypoint_clear);
  g_array_set_size (self->starts, 1);
  return self;
}

void
muster_route_free (MusterRoute *self)
{
  g_array_unref (self->waypoints);
  g_array_unref (self->starts);
  g_ptr_array_unref (self->ignored);
  g_ptr_array_unref (self->remarks);
  g_free (self);
}

void
muster_route_break (MusterRoute *self)
{
  if (g_array_index (self->starts, guint, self->starts->len - 1) < self->waypoints->len)
    g_array_append_val (self->starts, self->waypoints->len);
}

gboolean
muster_route_append (MusterRoute *self, MusterNewWaypoint waypoint, GError **error)
{
  const MusterPoint at = waypoint.position;

  if (self->waypoints->len >= MUSTER_MAX_ROUTE_ROWS)
    return muster_fail (error, MUSTER_ERROR_LIMIT, _ ("It has more than %d points"),
                        MUSTER_MAX_ROUTE_ROWS);
  if (!(fabs (at.x) <= MUSTER_MAX_MAGNITUDE && fabs (at.y) <= MUSTER_MAX_MAGNITUDE &&
        fabs (at.z) <= MUSTER_MAX_MAGNITUDE))
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("a coordinate is beyond what an agent can work with"));
  waypoint.name = g_strdup (waypoint.name);
  g_array_append_val (self->waypoints, waypoint);
  return TRUE;
}

void
muster_route_remark (MusterRoute *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_ptr_array_add (self->remarks, g_strdup_vprintf (format, args));
  va_end (args);
}

MusterNewWaypoint *
muster_route_get (const MusterRoute *self, guint position)
{
  return &g_array_index (self->waypoints, MusterNewWaypoint, position);
}

guint
muster_route_get_end (const MusterRoute *self, guint line)
{
  return line + 1 < self->starts->len ? g_array_index (self->starts, guint, line + 1)
                                      : self->waypoints->len;
}
