/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-canvas-transform.h"

#include <math.h>

#include "muster-value.h"

#define MIN_SCALE 1e-10
#define MAX_SCALE 5000.0
#define MIN_GRID_PIXELS 28
#define FIT_MARGIN 56
/* A lone point is shown with this many metres around it. */
#define MIN_FIT_METRES 10.0
#define CLIP_MARGIN 16

MusterPoint
muster_canvas_transform_unproject (const MusterCanvasTransform *self, MusterPixel pixel)
{
  return (MusterPoint){ self->x + pixel.x / self->scale, 0, self->z + pixel.y / self->scale };
}

void
muster_canvas_transform_zoom (MusterCanvasTransform *self, double factor, MusterPixel fixed)
{
  const MusterPoint point = muster_canvas_transform_unproject (self, fixed);

  self->scale = CLAMP (self->scale * factor, MIN_SCALE, MAX_SCALE);
  self->x = point.x - fixed.x / self->scale;
  self->z = point.z - fixed.y / self->scale;
}

void
muster_canvas_transform_fit (MusterCanvasTransform *self, MusterPoint min, MusterPoint max)
{
  const double margin = MIN (self->height / 6.0, FIT_MARGIN);
  const double across = MAX (self->width - 2 * margin, 1) / MAX (max.x - min.x, MIN_FIT_METRES);
  const double down = MAX (self->height - 2 * margin, 1) / MAX (max.z - min.z, MIN_FIT_METRES);

  self->scale = CLAMP (MIN (across, down), MIN_SCALE, MAX_SCALE);
  self->x = (min.x + max.x) / 2 - self->width / self->scale / 2;
  self->z = (min.z + max.z) / 2 - self->height / self->scale / 2;
}

double
muster_canvas_transform_get_grid_step (const MusterCanvasTransform *self)
{
  return muster_round_up_to_step (MIN_GRID_PIXELS / self->scale);
}

gboolean
muster_canvas_transform_clip (const MusterCanvasTransform *self, MusterPixel *from, MusterPixel *to)
{
  const MusterPixel start = *from;
  const double dx = to->x - start.x, dy = to->y - start.y;
  const double rates[] = { -dx, dx, -dy, dy };
  const double rooms[] = { start.x + CLIP_MARGIN, self->width + CLIP_MARGIN - start.x,
                           start.y + CLIP_MARGIN, self->height + CLIP_MARGIN - start.y };
  double enter = 0, leave = 1;

  for (gsize side = 0; side < G_N_ELEMENTS (rates); side++) {
    if (rates[side] < 0)
      enter = MAX (enter, rooms[side] / rates[side]);
    else if (rates[side] > 0)
      leave = MIN (leave, rooms[side] / rates[side]);
    else if (rooms[side] < 0)
      return FALSE;
  }
  *from = (MusterPixel){ start.x + dx * enter, start.y + dy * enter };
  *to = (MusterPixel){ start.x + dx * leave, start.y + dy * leave };
  return enter <= leave;
}
