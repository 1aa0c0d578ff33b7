/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Draws particles with each blend mode and primitive, and reads the pixels back. */

#include <epoxy/gl.h>

#include "muster-framebuffer.h"
#include "muster-renderer.h"
#include "support.h"

#define SIDE 64
#define MIDDLE 32
#define TOLERANCE 3

typedef struct {
  int red, green, blue;
} Pixel;

/* One particle of this colour, at half opacity, lies on the ground's plain colour. */
static const Pixel paint = { 204, 102, 0 };
static const MusterCamera camera = {
  .distance = 10, .pitch = G_PI_2, .field_of_view = 0.5, .width = SIDE, .height = SIDE
};
static MusterRenderer *renderer;
static Pixel ground, grounds[SIDE][SIDE]; /* in the middle, and everywhere */

static Pixel
read_pixel (int x, int y)
{
  guint8 bytes[4];

  glReadPixels (x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
  g_assert_cmpint (glGetError (), ==, GL_NO_ERROR);
  g_assert_cmpint (bytes[3], ==, 255);
  return (Pixel){ bytes[0], bytes[1], bytes[2] };
}

/* The pixel must be @of_paint of the paint, and @of_ground of the ground. */
static void
assert_mix (int x, int y, double of_paint, double of_ground)
{
  const Pixel pixel = read_pixel (x, y), below = grounds[y][x];

  g_assert_cmpfloat_with_epsilon (
    pixel.red, CLAMP (paint.red * of_paint + below.red * of_ground, 0, 255), TOLERANCE);
  g_assert_cmpfloat_with_epsilon (
    pixel.green, CLAMP (paint.green * of_paint + below.green * of_ground, 0, 255), TOLERANCE);
  g_assert_cmpfloat_with_epsilon (
    pixel.blue, CLAMP (paint.blue * of_paint + below.blue * of_ground, 0, 255), TOLERANCE);
}

/* The particle stands in the middle. A line's tail is 4 cells to its left. */
static void
draw (MusterEngine engine, const char *elements, MusterAsset *texture)
{
  g_autofree char *text = g_strdup_printf (
    "<p>%s<color red='0.8' green='0.4' blue='0' alpha='0.5'/><size value='2'/><emission-rate value='%d'/>"
    "<energy-max value='9'/><offset x='4' y='0' z='0'/><radius value='0.0001'/></p>",
    elements, engine != MUSTER_ENGINE_MEGAGLEST);
  g_auto (MusterParticleSource) source = { .base = { .engine = engine, .folder = "/" },
                                           .document = muster_document_new (text) };
  g_autoptr (MusterParticleValues) values = muster_particle_values_read (&source, NULL, NULL);
  const MusterAnchor anchor = { .place = { .x = -4 } };
  g_autoptr (MusterParticleSystem) system = muster_particle_system_new (values, &anchor);

  muster_particle_system_update (system);
  muster_renderer_begin (renderer, &(MusterView){ camera, MUSTER_LANDSCAPE_NIGHT, 1e6 },
                         MUSTER_PASS_DRAFT, NULL);
  for (int i = 0; i < SIDE * SIDE; i++)
    grounds[i / SIDE][i % SIDE] = read_pixel (i % SIDE, i / SIDE);
  ground = grounds[MIDDLE][MIDDLE];
  muster_renderer_draw_particles (
    renderer, system,
    &(MusterParticleStyle){ .team = { 0.4, 0.2, 0 }, .brightness = 1, .textures = { texture } });
  muster_renderer_end (renderer);
}

static void
test_modes (void)
{
  draw (MUSTER_ENGINE_MEGAGLEST, "", NULL);
  assert_mix (MIDDLE, MIDDLE, 0.5, 1);
  draw (MUSTER_ENGINE_MEGAGLEST, "<mode value='black'/>", NULL);
  assert_mix (MIDDLE, MIDDLE, 0.5, 0.5);
  draw (MUSTER_ENGINE_MEGAGLEST, "<teamcolorEnergy value='true'/>", NULL);
  assert_mix (MIDDLE, MIDDLE, 0.25, 1);
}

static void
test_blending_of_gae (void)
{
  draw (MUSTER_ENGINE_GAE, "<blend-func src='one' dest='zero'/>", NULL);
  assert_mix (MIDDLE, MIDDLE, 1, 0);
  draw (MUSTER_ENGINE_GAE, "<blend-func src='zero' dest='one_minus_src_alpha'/>", NULL);
  assert_mix (MIDDLE, MIDDLE, 0, 0.5);
  draw (MUSTER_ENGINE_GAE, "<blend-equation mode='func-subtract'/>", NULL);
  assert_mix (MIDDLE, MIDDLE, 0.5, -1);
  draw (MUSTER_ENGINE_GAE, "<blend-equation mode='func-reverse-subtract'/>", NULL);
  assert_mix (MIDDLE, MIDDLE, -0.5, 1);
  draw (MUSTER_ENGINE_GAE, "<blend-equation mode='min'/>", NULL);
  g_assert_cmpint (read_pixel (MIDDLE, MIDDLE).red, ==, ground.red);
  g_assert_cmpint (read_pixel (MIDDLE, MIDDLE).blue, ==, paint.blue);
  draw (MUSTER_ENGINE_GAE, "<blend-equation mode='max'/>", NULL);
  g_assert_cmpint (read_pixel (MIDDLE, MIDDLE).red, ==, paint.red);
  g_assert_cmpint (read_pixel (MIDDLE, MIDDLE).blue, ==, ground.blue);
}

/* Two cells are 25 pixels here. */
static void
test_primitives (void)
{
  draw (MUSTER_ENGINE_MEGAGLEST, "<primitive value='quad'/>", NULL);
  assert_mix (MIDDLE + 11, MIDDLE + 11, 0.5, 1);
  assert_mix (MIDDLE + 14, MIDDLE, 0, 1);
  draw (MUSTER_ENGINE_MEGAGLEST, "<primitive value='line'/><size value='6'/>", NULL);
  assert_mix (2, MIDDLE + 2, 0.5, 1);
  assert_mix (2, MIDDLE + 3, 0, 1);
  assert_mix (MIDDLE + 2, MIDDLE, 0, 1);
}

/* Its upper half is a solid red, and its lower half a transparent white. */
static void
test_textures (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  g_autoptr (GdkPixbuf) image = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, 16, 16);
  g_autoptr (GdkPixbuf) upper = gdk_pixbuf_new_subpixbuf (image, 0, 0, 16, 8);
  g_autoptr (MusterAsset) texture = NULL;
  guint n_loads = 0;

  gdk_pixbuf_fill (image, 0xffffff00);
  gdk_pixbuf_fill (upper, 0xff0000ff);
  g_assert_true (gdk_pixbuf_save (image, scratch_path (scratch, "a.png"), "png", NULL, NULL));
  texture = muster_asset_get (MUSTER_ASSET_IMAGE, scratch_path (scratch, "a.png"));
  g_signal_connect_swapped (texture, "loaded", G_CALLBACK (support_count), &n_loads);
  support_wait_for (&n_loads, 1);

  draw (MUSTER_ENGINE_MEGAGLEST, "<texture value='true' path='a.png' luminance='true'/>", texture);
  assert_mix (MIDDLE, MIDDLE + 6, 0.5 / 3, 1);
  assert_mix (MIDDLE, MIDDLE - 6, 0.5, 1);
  draw (MUSTER_ENGINE_MEGAGLEST, "<texture value='true' path='a.png' luminance='false'/>", texture);
  g_assert_cmpfloat_with_epsilon (read_pixel (MIDDLE, MIDDLE + 6).red,
                                  grounds[MIDDLE + 6][MIDDLE].red + paint.red * 0.5, TOLERANCE);
  g_assert_cmpint (read_pixel (MIDDLE, MIDDLE + 6).green, ==, grounds[MIDDLE + 6][MIDDLE].green);
  assert_mix (MIDDLE, MIDDLE - 6, 0, 1);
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
  renderer = muster_renderer_new (&error);
  g_assert_no_error (error);
  g_test_add_func ("/sprites/modes", test_modes);
  g_test_add_func ("/sprites/blending-of-gae", test_blending_of_gae);
  g_test_add_func ("/sprites/primitives", test_primitives);
  g_test_add_func ("/sprites/textures", test_textures);
  return g_test_run ();
}
