/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-person.h"

static const MusterColor body_color = { 1, 0.98, 0.94 };

static const struct {
  MusterPoint foot, size; /* @foot is the middle of the box's bottom */
  gboolean is_clothing;
} parts[] = {
  { { -0.12, 0, 0 }, { 0.18, 0.85, 0.2 }, FALSE }, /* the legs */
  { { 0.12, 0, 0 }, { 0.18, 0.85, 0.2 }, FALSE },
  { { -0.31, 0.8, 0.03 }, { 0.13, 0.62, 0.16 }, FALSE }, /* the arms */
  { { 0.31, 0.8, 0.03 }, { 0.13, 0.62, 0.16 }, FALSE },
  { { 0, 1.45, 0.01 }, { 0.25, 0.27, 0.26 }, FALSE }, /* the head */
  { { 0, 0.85, 0 }, { 0.49, 0.6, 0.3 }, TRUE },       /* the vest */
  /* The cap juts out over the face, which shows the heading from any side. */
  { { 0, MUSTER_PERSON_HEIGHT - 0.08, 0.08 }, { 0.28, 0.08, 0.42 }, TRUE },
};

MusterSolid *
muster_solid_new_person (void)
{
  g_autoptr (MusterSolid) cube = muster_solid_new_cube (1);
  MusterSolid *self = muster_solid_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++) {
    const guint first = self->triangles->len;

    muster_solid_add_placed (self, cube,
                             &(MusterPlacement){ .position = parts[i].foot,
                                                 .orientation = MUSTER_UNTURNED,
                                                 .scale = parts[i].size });
    if (!parts[i].is_clothing)
      muster_solid_add_color (self, first, cube->triangles->len, body_color);
  }
  muster_solid_group_by_color (self);
  return self;
}
