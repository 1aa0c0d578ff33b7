/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The ruler, the figures beside the pointer, and placing the backdrop. */

#include "muster-tool-private.h"

#include <glib/gi18n.h>
#include <math.h>

static MusterPoint
get_ruler_point (const MusterTool *self, MusterKeys keys)
{
  return self->kind == MUSTER_TOOL_RULER ? muster_tool_snap (self, self->pointer, keys)
                                         : self->pointer;
}

/* Describes a line by its length, its end, and its angle clockwise from X on the canvas. */
static char *
describe_line (MusterPoint from, MusterPoint to)
{
  return g_strdup_printf (_ ("%.2f m at %.1f° · X %.2f, Z %.2f"),
                          hypot (to.x - from.x, to.z - from.z),
                          atan2 (to.z - from.z, to.x - from.x) * 180 / G_PI, to.x, to.z);
}

void
muster_tool_press_to_measure (MusterTool *self, MusterKeys keys)
{
  self->gesture = MUSTER_GESTURE_MEASURE;
  self->ruler[0] = self->ruler[1] = get_ruler_point (self, keys);
  self->has_ruler = FALSE;
}

void
muster_tool_move_ruler (MusterTool *self, MusterKeys keys)
{
  self->ruler[1] = get_ruler_point (self, keys);
  self->has_ruler =
    muster_tool_measure_pixels (self, self->ruler[0], self->ruler[1]) >= DRAG_THRESHOLD;
}

gboolean
muster_tool_transform_backdrop (MusterTool *self, const MusterTransform *transform, GError **error)
{
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (self->file, error);
  MusterBackdrop backdrop;

  if (sidecar == NULL)
    return FALSE;
  backdrop = muster_sidecar_get_backdrop (sidecar);
  if (backdrop.file == NULL)
    return TRUE;
  muster_backdrop_transform (&backdrop, transform);
  muster_sidecar_set_backdrop (sidecar, backdrop);
  muster_waypoint_file_commit_sidecar (self->file, sidecar);
  g_free (backdrop.file);
  return TRUE;
}

gboolean
muster_tool_calibrate (MusterTool *self, double metres, GError **error)
{
  const MusterTransform scaling = { .center = self->ruler[0],
                                    .factor = metres / muster_point_distance (self->ruler[0],
                                                                              self->ruler[1]) };

  self->has_ruler = FALSE;
  return !isfinite (scaling.factor) || muster_tool_transform_backdrop (self, &scaling, error);
}

char *
muster_tool_describe (const MusterTool *self)
{
  const GArray *sketch = muster_sketch_get_points (self->sketch);
  const gboolean transforms = self->gesture == MUSTER_GESTURE_TRANSFORM;

  if (self->has_ruler)
    return describe_line (self->ruler[0], self->ruler[1]);
  if (sketch->len > 0)
    return describe_line (g_array_index (sketch, MusterPoint, sketch->len - 1),
                          muster_tool_snap (self, self->pointer, 0));
  if ((transforms && self->kind == MUSTER_TOOL_ROTATE) ||
      self->gesture == MUSTER_GESTURE_TURN_BACKDROP)
    return g_strdup_printf (_ ("Turned by %.1f°"),
                            remainder (self->transform.angle * 180 / G_PI, 360));
  if (transforms && self->kind == MUSTER_TOOL_SCALE)
    return g_strdup_printf (_ ("Scaled by %.2f"), self->transform.factor);
  if (transforms)
    return describe_line (self->grabbed.position,
                          muster_transform_apply (&self->transform, self->grabbed.position));
  if (self->gesture == MUSTER_GESTURE_MOVE_BACKDROP)
    return describe_line (self->origin, self->pointer);
  return g_strdup_printf (_ ("X %.2f, Z %.2f"), self->pointer.x, self->pointer.z);
}
