/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Text on the canvas. */

#include "muster-painter.h"

#include <math.h>

#include "muster-text.h"

#define LABEL_PIXELS 12
#define MAX_LABEL_WIDTH 160
/* A label that finds no room at its usual gap tries again so many pixels farther out. */
#define FARTHER 9
/* Up to this gap, a label that has moved is still right next to its subject. */
#define NEXT_TO 15
/* A leader starts at this share of the gap, which is about where its subject's mark ends. */
#define LEADER_START 0.45
/* An agent's disc covers no letter of a label that is so many pixels from its track. */
#define TRACK_CLEARANCE 7
/* Room off the tracks is sought at so many distances. */
#define N_RINGS 4
/* A file with more waypoints leaves little room beside its legs, and must be quick to paint. */
#define MAX_TRACKED_WAYPOINTS 1000

PangoLayout *
muster_painting_new_layout (const MusterPainting *self)
{
  g_autoptr (PangoFontDescription) font =
    pango_font_description_copy (pango_context_get_font_description (self->text));
  PangoLayout *layout = pango_layout_new (self->text);

  pango_font_description_set_absolute_size (font, LABEL_PIXELS * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  /* An SVG file gets the whole text, so its labels must be measured whole. */
  if (self->svg_labels == NULL)
    pango_layout_set_width (layout, MAX_LABEL_WIDTH * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  return layout;
}

void
muster_paint_label (const MusterPainting *self, cairo_t *cr, PangoLayout *layout,
                    MusterPixel corner)
{
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  muster_set_color (cr, muster_painting_get_paper (self), self->has_backdrop ? 0.92 : 0.7);
  cairo_rectangle (cr, round (corner.x) - 1, round (corner.y) + 1, width + 2, height - 2);
  cairo_fill (cr);
  if (self->svg_labels != NULL) {
    g_autofree char *text = g_markup_escape_text (pango_layout_get_text (layout), -1);

    g_string_append_printf (self->svg_labels, "<text x=\"%d\" y=\"%d\">%s</text>\n", (int) corner.x,
                            (int) corner.y + pango_layout_get_baseline (layout) / PANGO_SCALE,
                            text);
    return;
  }
  muster_set_color (cr, muster_painting_get_ink (self), 1);
  cairo_move_to (cr, round (corner.x), round (corner.y));
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
}

void
muster_paint_text (const MusterPainting *self, cairo_t *cr, const char *text, double x, double y)
{
  g_autoptr (PangoLayout) layout = muster_painting_new_layout (self);

  pango_layout_set_text (layout, text, -1);
  muster_paint_label (self, cr, layout, (MusterPixel){ x, y });
}

/* Leads from the mark at @at to the nearest point of the label. */
static void
add_leader (MusterLabelPlace *place, MusterPixel at, double gap, int width, int height)
{
  const MusterPixel end = { CLAMP (at.x, place->corner.x, place->corner.x + width),
                            CLAMP (at.y, place->corner.y, place->corner.y + height) };
  const double share = LEADER_START * gap / hypot (end.x - at.x, end.y - at.y);

  place->has_leader = TRUE;
  place->leader[0] = (MusterPixel){ at.x + share * (end.x - at.x), at.y + share * (end.y - at.y) };
  place->leader[1] = end;
}

static gboolean
take_room (MusterOccupancy *taken, MusterPixel corner, int width, int height)
{
  return muster_occupancy_contains (taken, corner.x, corner.y, width, height) &&
         muster_occupancy_take (taken, corner.x - 1, corner.y + 1, width + 2, height - 2, FALSE);
}

/* Tries the four corners around @at, and then its four sides. */
static gboolean
take_room_off_tracks (MusterOccupancy *taken, MusterPixel at, double gap, int width, int height,
                      MusterPixel *corner)
{
  static const int ways[][2] = { { 1, -1 }, { 1, 1 },  { -1, -1 }, { -1, 1 },
                                 { 1, 0 },  { -1, 0 }, { 0, -1 },  { 0, 1 } };

  for (gsize i = 0; i < G_N_ELEMENTS (ways); i++) {
    const double share = ways[i][0] != 0 && ways[i][1] != 0 ? 0.5 : 0.8,
                 reach = fmax (gap * share, TRACK_CLEARANCE + 2 * MUSTER_LABEL_CELL);

    *corner = (MusterPixel){ at.x + ways[i][0] * (reach + width / 2.0) - width / 2.0,
                             at.y + ways[i][1] * (reach + height / 2.0) - height / 2.0 };
    if (!muster_occupancy_meets_track (taken, corner->x - TRACK_CLEARANCE,
                                       corner->y - TRACK_CLEARANCE, width + 2 * TRACK_CLEARANCE,
                                       height + 2 * TRACK_CLEARANCE) &&
        take_room (taken, *corner, width, height))
      return TRUE;
  }
  return FALSE;
}

gboolean
muster_place_label (MusterOccupancy *taken, PangoLayout *layout, const char *text, MusterPixel at,
                    double gap, MusterLabelPlace *place)
{
  g_autofree char *printable = muster_text_printable (text);
  int width, height;

  pango_layout_set_text (layout, printable, -1);
  pango_layout_get_pixel_size (layout, &width, &height);
  *place = (MusterLabelPlace){ 0 };
  if (text[0] == '\0')
    return FALSE;
  for (int far = 0; taken->has_tracks && far < N_RINGS; far++) {
    if (!take_room_off_tracks (taken, at, gap + far * FARTHER, width, height, &place->corner))
      continue;
    if (far > 0)
      add_leader (place, at, gap, width, height);
    return TRUE;
  }
  /* Labels go diagonally from @at, so that a horizontal leg does not run through them. */
  for (guint i = 0; i < 8; i++) {
    const double reach = i & 4 ? gap + FARTHER : gap;

    place->corner = (MusterPixel){ i & 2 ? at.x - reach * 0.7 - width : at.x + reach * 0.7,
                                   i & 1 ? at.y + reach * 0.3 : at.y - reach * 0.3 - height };
    if (!take_room (taken, place->corner, width, height))
      continue;
    if (i > 0 && reach > NEXT_TO)
      add_leader (place, at, gap, width, height);
    return TRUE;
  }
  return FALSE;
}

void
muster_paint_placed_label (const MusterPainting *self, cairo_t *cr, PangoLayout *layout,
                           const MusterLabelPlace *place)
{
  muster_paint_label (self, cr, layout, place->corner);
  if (!place->has_leader)
    return;
  cairo_save (cr);
  muster_set_color (cr, muster_painting_get_ink (self), 0.7);
  cairo_set_line_width (cr, 1);
  cairo_move_to (cr, place->leader[0].x, place->leader[0].y);
  cairo_line_to (cr, place->leader[1].x, place->leader[1].y);
  cairo_stroke (cr);
  cairo_restore (cr);
}

static void
add_track (const MusterPainting *self, MusterOccupancy *taken, MusterPoint from, MusterPoint to)
{
  MusterPixel start = muster_canvas_transform_project (&self->view, from),
              end = muster_canvas_transform_project (&self->view, to);

  if (muster_canvas_transform_clip (&self->view, &start, &end))
    muster_occupancy_add_track (taken, start, end);
}

/* Adds the legs and the ways from the starts, so that agents do not pass over the names. */
static void
add_tracks (const MusterPainting *self, MusterOccupancy *taken)
{
  const MusterPathGeometry *geometry = self->geometry;

  for (guint i = 0; i < geometry->n_waypoints; i++) {
    const guint next = muster_path_geometry_find_next (geometry, i);

    if (next != MUSTER_NONE && !geometry->paths[geometry->waypoints[i].path].hidden)
      add_track (self, taken, geometry->waypoints[i].position, geometry->waypoints[next].position);
  }
  for (guint i = 0; i < geometry->n_agents; i++) {
    const MusterGeometryAgent *agent = &geometry->agents[i];

    if (agent->target != MUSTER_NONE && !geometry->paths[agent->path].hidden)
      add_track (self, taken, agent->start, geometry->waypoints[agent->target].position);
  }
  taken->has_tracks = TRUE;
}

void
muster_paint_label_near (const MusterPainting *painting, cairo_t *cr, MusterOccupancy *taken,
                         PangoLayout *layout, const char *text, MusterPixel at, double gap)
{
  MusterLabelPlace place;

  if (!taken->has_tracks && painting->geometry->n_waypoints <= MAX_TRACKED_WAYPOINTS)
    add_tracks (painting, taken);
  if (muster_place_label (taken, layout, text, at, gap, &place))
    muster_paint_placed_label (painting, cr, layout, &place);
}
