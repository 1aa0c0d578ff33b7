/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Draws whole pictures of a box on the ground, and reads the pixels back. */

#include "muster-framebuffer.h"
#include "muster-studio.h"

#define SIDE 200

/* The camera looks straight down at 20 × 20 cells. */
static const MusterView view = {
  .camera = { .distance = 200,
              .pitch = G_PI_2,
              .field_of_view = 0.1,
              .width = SIDE,
              .height = SIDE },
  .landscape = MUSTER_LANDSCAPE_PLAIN,
  .grid_step = 1e4,
};
static MusterStudio *studio;
static gboolean draws_solid;

/* Both are 4 cells high, and turned so that their edges are slanted. */
static void
draw (MusterRenderer *renderer, gpointer data)
{
  g_autoptr (MusterSolid) cube = muster_solid_new_cube (4);
  MusterPlacement placement = MUSTER_UNPLACED;

  placement.orientation = muster_orientation_about (MUSTER_UP, 0.3);
  if (draws_solid)
    muster_renderer_draw_solid (renderer, cube, &placement, (MusterColor){ 1, 0, 0 });
  else
    muster_renderer_draw_figure (renderer, &(MusterFigure){ .heading = 0.3F,
                                                            .alpha = 1,
                                                            .team = { 1, 0, 0, 1 },
                                                            .box_side = 4 / 0.7F,
                                                            .box_height = 4 / 0.6F });
}

typedef struct {
  guint box, blended, lit, shaded, half_shaded;
} Census;

/* The ground is a bluish gray, and the box has no blue at all. */
static Census
take_census (void)
{
  static guint8 pixels[SIDE * SIDE][4];
  Census census = { 0 };

  glReadPixels (0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  g_assert_cmpint (glGetError (), ==, GL_NO_ERROR);
  for (gsize i = 0; i < G_N_ELEMENTS (pixels); i++) {
    const int red = pixels[i][0], blue = pixels[i][2];

    if (blue == 0)
      census.box++;
    else if (red > blue)
      census.blended++;
    else if (red > 0.92 * pixels[0][0])
      census.lit++;
    else if (red > 0.6 * pixels[0][0])
      census.half_shaded++;
    else
      census.shaded++;
  }
  return census;
}

static void
test_shadows_and_edges (void)
{
  for (draws_solid = FALSE; draws_solid <= TRUE; draws_solid++) {
    Census census;

    muster_studio_draw_draft (studio, &view);
    census = take_census ();
    g_assert_cmpuint (census.box, >, 1500);
    g_assert_cmpuint (census.blended + census.shaded + census.half_shaded, ==, 0);

    muster_studio_draw_fine (studio, &view);
    census = take_census ();
    g_assert_cmpuint (census.box, >, 1500);
    g_assert_cmpuint (census.blended, >, 60);
    g_assert_cmpuint (census.shaded, >, 1200);
    g_assert_cmpuint (census.shaded, <, 2400);
    g_assert_cmpuint (census.half_shaded, >, 40);
  }
}

static guint32
get_pixel (cairo_surface_t *image, int x, int y)
{
  return ((const guint32 *) (gconstpointer) cairo_image_surface_get_data (
    image))[y * cairo_image_surface_get_width (image) + x];
}

/* The large image has four tiles, whose seams run through the box and its shadow. */
static void
test_an_image_in_tiles (void)
{
  const int factor = 9;
  cairo_surface_t *small = cairo_image_surface_create (CAIRO_FORMAT_RGB24, SIDE, SIDE),
                  *large =
                    cairo_image_surface_create (CAIRO_FORMAT_RGB24, factor * SIDE, factor * SIDE);
  guint n_different = 0;

  muster_studio_draw_image (studio, &view, small);
  muster_studio_draw_image (studio, &view, large);
  for (int i = 0; i < SIDE * SIDE; i++) {
    const int x = i % SIDE, y = i / SIDE;

    n_different +=
      ABS ((int) (get_pixel (small, x, y) & 0xff) -
           (int) (get_pixel (large, x * factor + factor / 2, y * factor + factor / 2) & 0xff)) > 12;
  }
  g_assert_cmpuint (n_different, <, 300);
  g_assert_cmphex (get_pixel (small, SIDE / 2, SIDE / 2) & 0x80ffff, ==, 0x800000);
  /* The sun stands to the lower left. */
  g_assert_cmpuint (get_pixel (small, 128, 72) & 0xff, <, (get_pixel (small, 72, 128) & 0xff) - 25);
  cairo_surface_destroy (small);
  cairo_surface_destroy (large);
}

int
main (int argc, char **argv)
{
  g_autoptr (GdkGLContext) context = NULL;
  g_autoptr (GError) error = NULL;
  MusterFramebuffer target = { 0 };

  gtk_test_init (&argc, &argv, NULL);
  context = gdk_display_create_gl_context (gdk_display_get_default (), &error);
  g_assert_no_error (error);
  gdk_gl_context_make_current (context);
  g_test_message ("%s", epoxy_is_desktop_gl () ? "desktop GL" : "GLES");
  muster_framebuffer_bind (&target, SIDE, SIDE, FALSE);
  studio = muster_studio_new (draw, NULL, &error);
  g_assert_no_error (error);
  g_test_add_func ("/studio/shadows-and-edges", test_shadows_and_edges);
  g_test_add_func ("/studio/an-image-in-tiles", test_an_image_in_tiles);
  return g_test_run ();
}
