/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-track.h"

/* A turn takes half of its step, and at most this many frames. */
#define LONGEST_TURN 20.0

guint
muster_count_started (const GArray *items, double frame)
{
  const gsize size = g_array_get_element_size ((GArray *) items);
  guint low = 0, high = items->len;

  while (low < high) {
    const guint middle = low + (high - low) / 2;

    if ((double) *(const gint64 *) (gconstpointer) (items->data + middle * size) <= frame)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

MusterBearing
muster_track_locate (const GArray *track, double frame)
{
  const MusterStep *step =
    &g_array_index (track, MusterStep, MAX (muster_count_started (track, frame), 1) - 1);
  const double length = (double) (step->end - step->start),
               elapsed = MAX (frame - (double) step->start, 0);
  const double turned = length > 0 ? MIN (elapsed / MIN (length / 2, LONGEST_TURN), 1) : 1;

  return (MusterBearing){
    .place = muster_point_blend (step->from, step->to, length > 0 ? MIN (elapsed / length, 1) : 1),
    .heading =
      step->first_heading + turned * remainder (step->heading - step->first_heading, 2 * G_PI)
  };
}

gboolean
muster_track_changes (const GArray *track, gint64 start, gint64 end)
{
  const guint count = muster_count_started (track, (double) end - 1);

  return count > 0 && g_array_index (track, MusterStep, count - 1).end > MAX (start, 0);
}
