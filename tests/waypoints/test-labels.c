/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the labels in a picture of the canvas say, and where they go. */

#include <math.h>
#include <string.h>

#include "muster-painter.h"
#include "muster-waypoint-format.h"

#define WIDTH 700
#define HEIGHT 400
/* Each name is at least this large, in pixels. */
#define NAME_WIDTH 36
#define NAME_HEIGHT 12

/* Returns where the baseline of the first <text> in @svg begins. */
static MusterPixel
read_place (const char *svg)
{
  return (MusterPixel){ g_ascii_strtod (strstr (svg, "x=\"") + 3, NULL),
                        g_ascii_strtod (strstr (svg, "y=\"") + 3, NULL) };
}

/* Returns: (transfer full): of MusterPixel: where the name of each agent begins at @time. The
 * agents start in rows of ten, the first of which is at the view's top edge. */
static GArray *
place_names (int n_agents, double time)
{
  g_autoptr (GString) text = g_string_new ("<waypoints><path name='p'>");
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (MusterDocument) document = NULL;
  g_autoptr (MusterWaypointFile) file = NULL;
  g_autoptr (GBytes) picture = NULL;
  g_autofree char *svg = NULL;
  GArray *places = g_array_new (FALSE, FALSE, sizeof (MusterPixel));

  for (int i = 0; i < n_agents; i++)
    g_string_append_printf (
      text, "<agent name='walker%03d' curwaypoint='a'><startpos x='%d' y='0' z='%d'/></agent>", i,
      i % 10, i / 10);
  g_string_append (
    text,
    "<node name='a'><position x='40' y='0' z='10'/><waypoint speed='1'/></node></path></waypoints>");
  document = muster_document_new (text->str);
  file = muster_waypoint_file_open (document);
  picture = muster_painting_export (
    (MusterPainting){ .geometry = muster_waypoint_file_get_geometry (file),
                      .simulation = muster_waypoint_file_get_simulation (file),
                      .view = { .x = -10, .scale = 10, .width = WIDTH, .height = HEIGHT },
                      .text = context },
    &(MusterPictureRequest){
      .format = MUSTER_PICTURE_SVG, .width = WIDTH, .height = HEIGHT, .time = time });
  g_object_unref (context);
  svg = g_strndup (g_bytes_get_data (picture, NULL), g_bytes_get_size (picture));
  for (const char *label = strstr (svg, "<text "); label != NULL;
       label = strstr (label + 1, "<text ")) {
    const MusterPixel place = read_place (label);

    if (g_str_has_prefix (strchr (label, '>'), ">walker"))
      g_array_append_val (places, place);
  }
  return places;
}

static void
test_names_keep_apart (void)
{
  g_autoptr (GArray) at_the_start = place_names (50, 0);
  g_autoptr (GArray) places = place_names (50, 20);

  g_assert_cmpuint (at_the_start->len, >, 0);
  g_assert_cmpuint (places->len, >, at_the_start->len);
  for (guint i = 0; i < places->len; i++) {
    const MusterPixel place = g_array_index (places, MusterPixel, i);

    g_assert_cmpfloat (place.y, >=, NAME_HEIGHT - 2);
    for (guint j = 0; j < i; j++) {
      const MusterPixel other = g_array_index (places, MusterPixel, j);

      g_assert_true (ABS (place.x - other.x) >= NAME_WIDTH ||
                     ABS (place.y - other.y) >= NAME_HEIGHT);
    }
  }
}

static void
test_a_crowd_has_no_names (void)
{
  g_autoptr (GArray) places = place_names (200, 0);

  g_assert_cmpuint (places->len, ==, 0);
}

static void
test_a_name_that_moved_has_a_leader (void)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  const MusterPainting painting = { .view = { .scale = 1, .width = WIDTH, .height = HEIGHT },
                                    .text = context };
  g_autoptr (PangoLayout) layout = muster_painting_new_layout (&painting);
  g_auto (MusterOccupancy) taken = muster_occupancy_new (&painting.view, MUSTER_LABEL_CELL);
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_A8, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (image);
  MusterLabelPlace place;
  int x, y;

  g_assert_true (
    muster_place_label (&taken, layout, "free", (MusterPixel){ 300, 100 }, 12, &place));
  g_assert_false (place.has_leader);

  muster_occupancy_take (&taken, 90, 90, 20, 20, TRUE);
  g_assert_true (
    muster_place_label (&taken, layout, "hemmed in", (MusterPixel){ 100, 100 }, 12, &place));
  g_assert_true (place.has_leader);
  g_assert_cmpfloat (hypot (place.leader[0].x - 100, place.leader[0].y - 100), <, 6);
  g_assert_cmpfloat (place.leader[1].x, ==, place.corner.x);

  muster_paint_placed_label (&painting, cr, layout, &place);
  cairo_surface_flush (image);
  x = (int) ((place.leader[0].x + place.leader[1].x) / 2);
  y = (int) ((place.leader[0].y + place.leader[1].y) / 2);
  g_assert_cmpint (
    cairo_image_surface_get_data (image)[y * cairo_image_surface_get_stride (image) + x], >, 0);
  cairo_destroy (cr);
  cairo_surface_destroy (image);
  g_object_unref (context);
}

static void
test_a_name_keeps_clear_of_the_legs (void)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());

  /* The path turns at the named waypoint, whose legs point in every pair of twelve directions. */
  for (int i = 0; i < 12 * 12; i++) {
    const int in = i / 12, out = i % 12;
    const MusterPixel at = { WIDTH / 2.0, HEIGHT / 2.0 },
                      ways[] = { { cos (in * G_PI / 6), sin (in * G_PI / 6) },
                                 { cos (out * G_PI / 6), sin (out * G_PI / 6) } };
    g_autofree char *text =
      g_strdup_printf ("<waypoints><path><node><position x='%.0f' z='%.0f'/></node><node/>"
                       "<node><position x='%.0f' z='%.0f'/></node></path></waypoints>",
                       1000 * ways[0].x, 1000 * ways[0].y, 1000 * ways[1].x, 1000 * ways[1].y);
    g_autoptr (MusterIndex) index = muster_index_new (text);
    g_autoptr (MusterPathGeometry) geometry = muster_path_geometry_new (index);
    g_autoptr (GString) svg = g_string_new (NULL);
    const MusterPainting painting = {
      .geometry = geometry,
      .view = { .x = -at.x, .z = -at.y, .scale = 1, .width = WIDTH, .height = HEIGHT },
      .text = context,
      .svg_labels = svg
    };
    g_autoptr (PangoLayout) layout = muster_painting_new_layout (&painting);
    g_auto (MusterOccupancy) taken = muster_occupancy_new (&painting.view, MUSTER_LABEL_CELL);
    cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_A8, 1, 1);
    cairo_t *cr = cairo_create (image);
    MusterPixel start;

    muster_paint_label_near (&painting, cr, &taken, layout, "walker000", at, 12);
    cairo_destroy (cr);
    cairo_surface_destroy (image);
    start = read_place (svg->str);
    for (int step = 0; step < 2 * 200; step++) {
      const MusterPixel agent = { at.x + ways[step % 2].x * step / 2,
                                  at.y + ways[step % 2].y * step / 2 };

      g_assert_cmpfloat (hypot (agent.x - CLAMP (agent.x, start.x, start.x + NAME_WIDTH),
                                agent.y - CLAMP (agent.y, start.y - NAME_HEIGHT + 2, start.y)),
                         >, 6);
    }
  }
  g_object_unref (context);
}

static void
assert_scale_bar (double scale, const char *expected)
{
  g_autoptr (MusterDocument) document = muster_document_new ("<waypoints/>");
  g_autoptr (MusterWaypointFile) file = muster_waypoint_file_open (document);
  g_autoptr (GString) labels = g_string_new (NULL);
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_A8, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (image);

  muster_paint_legend (
    &(MusterPainting){ .geometry = muster_waypoint_file_get_geometry (file),
                       .view = { .scale = scale, .width = WIDTH, .height = HEIGHT },
                       .text = context,
                       .svg_labels = labels },
    cr);
  g_assert_cmpstr (strchr (labels->str, '>') + 1, ==, expected);
  cairo_destroy (cr);
  cairo_surface_destroy (image);
  g_object_unref (context);
}

static void
test_the_scale_bar_has_plain_digits (void)
{
  assert_scale_bar (5000, "0.01 m</text>\n");
  assert_scale_bar (0.11, "500 m</text>\n");
  assert_scale_bar (0.06, "1 km</text>\n");
  assert_scale_bar (6e-5, "1000 km</text>\n");
  assert_scale_bar (1.1e-10, "500000000 km</text>\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/labels/names-keep-apart", test_names_keep_apart);
  g_test_add_func ("/labels/a-crowd-has-no-names", test_a_crowd_has_no_names);
  g_test_add_func ("/labels/a-name-that-moved-has-a-leader", test_a_name_that_moved_has_a_leader);
  g_test_add_func ("/labels/a-name-keeps-clear-of-the-legs", test_a_name_keeps_clear_of_the_legs);
  g_test_add_func ("/labels/the-scale-bar-has-plain-digits", test_the_scale_bar_has_plain_digits);
  return g_test_run ();
}
