/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-stage-markings.h"

#include <glib/gi18n.h>

#define RING_SEGMENTS 96
#define LINE_PIXELS 2.0

static const GdkRGBA bounds_color = { 0.98F, 0.92F, 0.5F, 0.9F }, plumb_color = { 1, 1, 1, 0.4F };
static const GdkRGBA ring_colors[MUSTER_N_RING_KINDS] = {
  [MUSTER_RING_RANGE] = { 0.6F, 0.8F, 1, 0.8F },
  [MUSTER_RING_SPLASH] = { 1, 0.47F, 0, 0.85F },
  [MUSTER_RING_BOOST] = { 0.56F, 0.94F, 0.64F, 0.9F },
  [MUSTER_RING_SPOT] = { 1, 1, 1, 0.55F },
};

static const char *const ring_labels[MUSTER_N_RING_KINDS] = {
  [MUSTER_RING_RANGE] = N_ ("Range"),
  [MUSTER_RING_SPLASH] = N_ ("Splash"),
  [MUSTER_RING_BOOST] = N_ ("Boost"),
  [MUSTER_RING_SPOT] = N_ ("Goal"),
};

static void
add_vertex (GByteArray *vertices, MusterPoint place, GdkRGBA color)
{
  const MusterLineVertex vertex = { { (float) place.x, (float) place.y, (float) place.z },
                                    { color.red, color.green, color.blue, color.alpha } };

  g_byte_array_append (vertices, (const guint8 *) &vertex, sizeof vertex);
}

static void
add_quad (GByteArray *triangles, const MusterPoint corners[4], GdkRGBA color)
{
  for (int i = 0; i < 6; i++)
    add_vertex (triangles, corners[(const int[]){ 0, 1, 2, 0, 2, 3 }[i]], color);
}

/* The line is a band that faces the camera, since core OpenGL need not support wide lines. */
static void
add_line (GByteArray *triangles, const MusterLens *lens, MusterPoint from, MusterPoint to,
          GdkRGBA color)
{
  const MusterPoint aside = muster_point_normalize (
    muster_point_cross (muster_point_subtract (to, from), muster_point_subtract (lens->eye, from)));
  const double at_from = LINE_PIXELS / 2 * MAX (muster_lens_get_pixel_size (lens, from), 0),
               at_to = LINE_PIXELS / 2 * MAX (muster_lens_get_pixel_size (lens, to), 0);

  add_quad (triangles,
            (const MusterPoint[]){
              muster_point_step (from, aside, -at_from), muster_point_step (from, aside, at_from),
              muster_point_step (to, aside, at_to), muster_point_step (to, aside, -at_to) },
            color);
}

static void
find_corners (const MusterActor *actor, double height, MusterPoint corners[4])
{
  for (int i = 0; i < 4; i++)
    corners[i] = muster_point_add (
      (MusterPoint){ actor->position.x, height, actor->position.z },
      muster_point_turn ((MusterPoint){ .x = actor->size / 2.0, .z = actor->size / 2.0 },
                         i * G_PI_2));
}

static void
add_footprint (GByteArray *triangles, const MusterLens *lens, const MusterActor *actor)
{
  GdkRGBA faint = bounds_color;
  MusterPoint corners[4];

  faint.alpha = 0.12F;
  find_corners (actor, 0, corners);
  add_quad (triangles, corners, faint);
  faint.alpha = 0.6F;
  for (int i = 0; i < 4; i++)
    add_line (triangles, lens, corners[i], corners[(i + 1) % 4], faint);
}

static void
add_box (GByteArray *triangles, const MusterLens *lens, const MusterActor *actor)
{
  MusterPoint low[4], high[4];

  find_corners (actor, actor->position.y, low);
  find_corners (actor, actor->position.y + actor->height, high);
  for (int i = 0; i < 4; i++) {
    add_line (triangles, lens, low[i], low[(i + 1) % 4], bounds_color);
    add_line (triangles, lens, low[i], high[i], bounds_color);
    add_line (triangles, lens, high[i], high[(i + 1) % 4], bounds_color);
  }
}

static MusterPoint
get_on_ring (const MusterRing *ring, int segment)
{
  const MusterPoint way =
    muster_point_turn ((MusterPoint){ .z = 1 }, segment * 2 * G_PI / RING_SEGMENTS);

  return muster_point_step (ring->center, way,
                            MIN (ring->radius, ring->half_side / MAX (fabs (way.x), fabs (way.z))));
}

void
muster_stage_draw_markings (MusterRenderer *renderer, const MusterStageState *state,
                            const MusterStageLook *look, const MusterCamera *camera)
{
  const MusterLens lens = muster_camera_get_lens (camera);
  const gboolean has_unit = state->n_actors > 0 && state->actors[0].is_present;
  GByteArray *triangles = g_byte_array_new ();
  g_autoptr (GBytes) vertices = NULL;

  if (has_unit && look->shows_footprint && !state->is_overview)
    add_footprint (triangles, &lens, &state->actors[0]);
  if (has_unit && look->shows_height)
    add_box (triangles, &lens, &state->actors[0]);
  for (guint i = 0; i < state->n_actors; i++) {
    const MusterPoint place = state->actors[i].position;

    if (place.y > 0 && state->actors[i].is_present)
      add_line (triangles, &lens, (MusterPoint){ .x = place.x, .z = place.z }, place, plumb_color);
  }
  for (guint r = 0; look->shows_ranges && r < state->n_rings; r++) {
    const MusterRing *ring = &state->rings[r];
    /* A ring that is a whole square needs only its corners. */
    const int step = ring->radius >= ring->half_side * G_SQRT2 ? RING_SEGMENTS / 8 : 1;

    for (int i = 0; i < RING_SEGMENTS; i += step)
      add_line (triangles, &lens, get_on_ring (ring, i), get_on_ring (ring, i + step),
                ring_colors[ring->kind]);
  }
  vertices = g_byte_array_free_to_bytes (triangles);
  muster_renderer_draw_marking (renderer, vertices);
}

char *
muster_stage_dup_legend (const MusterStageState *state, const MusterStageLook *look)
{
  GString *markup = g_string_new (NULL);
  gboolean is_drawn[MUSTER_N_RING_KINDS] = { FALSE };

  for (guint r = 0; look->shows_ranges && r < state->n_rings; r++)
    is_drawn[state->rings[r].kind] = TRUE;
  for (int kind = 0; kind < MUSTER_N_RING_KINDS; kind++) {
    const GdkRGBA color = ring_colors[kind];
    g_autofree char *entry = NULL;

    if (!is_drawn[kind])
      continue;
    entry = g_markup_printf_escaped ("%s<span color='#%02x%02x%02x'>━</span> %s",
                                     markup->len > 0 ? "  " : "", (guint) (color.red * 255),
                                     (guint) (color.green * 255), (guint) (color.blue * 255),
                                     _ (ring_labels[kind]));
    g_string_append (markup, entry);
  }
  return g_string_free (markup, FALSE);
}
