/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-diagram-painter.h"

#include <glib/gi18n.h>
#include <math.h>
#include <pango/pangocairo.h>

#include "muster-diagram-words.h"
#include "muster-image.h"

#define ICON_SIZE 32
#define ICON_PIXELS 64
#define PADDING 6
#define HEAD_LENGTH 8
#define HEAD_WIDTH 3.5
#define LEGEND_HEIGHT 28
#define LEGEND_WIDTH 600
#define UNLIT_SHARE 0.25
/* Below this scale, text could not be read, and is left out to save time. */
#define LEAST_TEXT_SCALE 0.3

typedef struct {
  MusterColor paper, card, ink, makes, required, leads, unlocked, never;
} Palette;

static const Palette light_palette = {
  .paper = { 1, 1, 1 },
  .card = { 0.96, 0.96, 0.95 },
  .ink = { 0.1, 0.1, 0.1 },
  .makes = { 0.3, 0.3, 0.33 },
  .required = { 0.6, 0.42, 0.72 },
  .leads = { 0.11, 0.44, 0.85 },
  .unlocked = { 0.1, 0.56, 0.3 },
  .never = { 0.8, 0.1, 0.15 },
};
static const Palette dark_palette = {
  .paper = { 0.12, 0.12, 0.12 },
  .card = { 0.2, 0.2, 0.21 },
  .ink = { 0.96, 0.96, 0.96 },
  .makes = { 0.75, 0.75, 0.77 },
  .required = { 0.7, 0.52, 0.82 },
  .leads = { 0.47, 0.68, 0.95 },
  .unlocked = { 0.4, 0.85, 0.55 },
  .never = { 1, 0.48, 0.42 },
};

struct _MusterDiagramPainter {
  GHashTable *icons; /* a path → a cairo_surface_t, or NULL if it does not load */
};

typedef struct {
  MusterDiagramPainter *painter;
  cairo_t *cr;
  const MusterDiagram *diagram;
  MusterDiagramLook look;
  const Palette *palette;
  MusterLighting lighting;
  PangoLayout *text; /* NULL if text is left out */
  double left, top, right, bottom;
} Painting;

MusterDiagramPainter *
muster_diagram_painter_new (void)
{
  MusterDiagramPainter *self = g_new (MusterDiagramPainter, 1);

  self->icons =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) cairo_surface_destroy);
  return self;
}

void
muster_diagram_painter_free (MusterDiagramPainter *self)
{
  g_hash_table_unref (self->icons);
  g_free (self);
}

void
muster_diagram_painter_forget_icons (MusterDiagramPainter *self)
{
  g_hash_table_remove_all (self->icons);
}

/* Returns: (transfer full) (nullable) */
static cairo_surface_t *
load_icon (const char *path)
{
  g_autoptr (GdkPixbuf) image = muster_image_load (path, NULL);
  g_autoptr (GdkPixbuf) small =
    image != NULL ? gdk_pixbuf_scale_simple (image, ICON_PIXELS, ICON_PIXELS, GDK_INTERP_BILINEAR)
                  : NULL;
  cairo_surface_t *icon;

  if (small == NULL)
    return NULL;
  icon = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, ICON_PIXELS, ICON_PIXELS);
  for (gsize y = 0; y < ICON_PIXELS; y++) {
    const guint8 *from = gdk_pixbuf_read_pixels (small) + y * gdk_pixbuf_get_rowstride (small);
    guint32 *to =
      (gpointer) (cairo_image_surface_get_data (icon) + y * cairo_image_surface_get_stride (icon));

    for (gsize x = 0; x < ICON_PIXELS; x++, from += 4) {
      const guint32 alpha = from[3];

      to[x] = alpha << 24 | from[0] * alpha / 255 << 16 | from[1] * alpha / 255 << 8 |
              from[2] * alpha / 255;
    }
  }
  cairo_surface_mark_dirty (icon);
  return icon;
}

/* Colours fade into the paper and stay opaque, or a trunk would darken with each of its arrows. */
static void
use_color (const Painting *self, MusterColor color, double share)
{
  const MusterColor paper = self->palette->paper;

  cairo_set_source_rgb (self->cr, paper.red + (color.red - paper.red) * share,
                        paper.green + (color.green - paper.green) * share,
                        paper.blue + (color.blue - paper.blue) * share);
}

static double
get_share (const Painting *self, guint8 light)
{
  return light != 0 || self->look.selected.item == MUSTER_NO_ITEM ||
             self->look.source != MUSTER_NO_ITEM
           ? 1
           : UNLIT_SHARE;
}

static MusterColor
choose_color (const Painting *self, guint8 light, MusterColor unlit)
{
  if (light == 0)
    return unlit;
  return light & MUSTER_LIGHT_LEADS ? self->palette->leads : self->palette->unlocked;
}

static void
draw_line (cairo_t *cr, const MusterGraphPoint *points, guint count, MusterArrowKind kind)
{
  const MusterGraphPoint tip = points[count - 1], before = points[count - 2];
  const gboolean is_dashed =
    kind == MUSTER_ARROW_REQUIRED || kind == MUSTER_ARROW_REQUIRED_BY_COMMAND;
  const double angle = atan2 (tip.y - before.y, tip.x - before.x);

  for (guint i = 0; i + 1 < count; i++)
    cairo_line_to (cr, points[i].x, points[i].y);
  cairo_line_to (cr, tip.x - HEAD_LENGTH * cos (angle), tip.y - HEAD_LENGTH * sin (angle));
  cairo_save (cr);
  cairo_set_dash (cr, (const double[]){ is_dashed ? 5 : 1.5, 3 },
                  kind == MUSTER_ARROW_MAKES ? 0 : 2, 0);
  cairo_stroke (cr);
  cairo_set_dash (cr, NULL, 0, 0);
  cairo_translate (cr, tip.x, tip.y);
  cairo_rotate (cr, angle);
  cairo_move_to (cr, -1, 0);
  cairo_line_to (cr, -HEAD_LENGTH, -HEAD_WIDTH);
  cairo_line_to (cr, -HEAD_LENGTH, HEAD_WIDTH);
  cairo_close_path (cr);
  if (!is_dashed)
    cairo_fill_preserve (cr);
  cairo_set_line_width (cr, 1.2);
  cairo_stroke (cr);
  cairo_restore (cr);
}

static void
draw_arrow (const Painting *self, guint position)
{
  const MusterArrow *arrow = muster_graph_get_arrow (self->diagram->graph, position);
  const GArray *line = self->diagram->layout->lines->pdata[position];
  const MusterGraphPoint *points = &g_array_index (line, MusterGraphPoint, 0);
  const guint8 light = self->lighting.arrows[position];
  const MusterColor plain =
    muster_arrow_is_requirement (arrow) ? self->palette->required : self->palette->makes;

  if (MAX (points[0].x, points[line->len - 1].x) < self->left - PADDING ||
      MIN (points[0].x, points[line->len - 1].x) > self->right + PADDING)
    return;
  use_color (self,
             muster_diagram_is_out_of_reach (self->diagram, arrow->from)
               ? self->palette->never
               : choose_color (self, light, plain),
             get_share (self, light));
  cairo_set_line_width (self->cr, position == self->look.selected.arrow ? 3.5
                                  : light != 0                          ? 2
                                                                        : 1.3);
  draw_line (self->cr, points, line->len, arrow->kind);
}

/* Sets the text to show next, and shrinks a long one a little. Returns whether it fits @width. */
static gboolean
fit_text (const Painting *self, const char *text, int pixels, double width)
{
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Cantarell, Sans");
  int needed = G_MAXINT;

  pango_layout_set_text (self->text, text, -1);
  pango_layout_set_width (self->text, -1);
  for (int size = pixels; size >= pixels - 2 && needed > width; size--) {
    pango_font_description_set_absolute_size (font, size * PANGO_SCALE);
    pango_layout_set_font_description (self->text, font);
    pango_layout_get_pixel_size (self->text, &needed, NULL);
  }
  pango_layout_set_width (self->text, (int) width * PANGO_SCALE);
  return needed <= width;
}

static void
show_text (const Painting *self, double x, double middle)
{
  int height;

  pango_layout_get_pixel_size (self->text, NULL, &height);
  cairo_move_to (self->cr, x, middle - height / 2.0);
  pango_cairo_show_layout (self->cr, self->text);
  cairo_new_path (self->cr);
}

/* Writes @name, on two lines if it is long and has an underscore. Returns the middle of the next
 * line. */
static double
write_name (const Painting *self, const char *name, double x, double middle, double width)
{
  const char *half = name + strlen (name) / 2, *cut = NULL;
  g_autofree char *first = NULL;

  for (const char *at = strchr (name, '_'); at != NULL; at = strchr (at + 1, '_')) {
    if (cut == NULL || ABS (at - half) < ABS (cut - half))
      cut = at;
  }
  if (fit_text (self, name, 14, width) || cut == NULL) {
    show_text (self, x, middle - 9);
    return middle + 9;
  }
  first = g_strndup (name, cut + 1 - name);
  fit_text (self, first, 13, width);
  show_text (self, x, middle - 15);
  fit_text (self, cut + 1, 13, width);
  show_text (self, x, middle - 1);
  return middle + 15;
}

static void
draw_icon (const Painting *self, const char *path, MusterGraphBox box, double share)
{
  cairo_surface_t *icon;

  if (!g_hash_table_contains (self->painter->icons, path))
    g_hash_table_insert (self->painter->icons, g_strdup (path), load_icon (path));
  icon = g_hash_table_lookup (self->painter->icons, path);
  if (icon == NULL)
    return;
  cairo_save (self->cr);
  cairo_translate (self->cr, box.x + PADDING, box.y + (box.height - ICON_SIZE) / 2);
  cairo_scale (self->cr, (double) ICON_SIZE / ICON_PIXELS, (double) ICON_SIZE / ICON_PIXELS);
  cairo_set_source_surface (self->cr, icon, 0, 0);
  cairo_paint_with_alpha (self->cr, share);
  cairo_restore (self->cr);
}

static void
trace_card (cairo_t *cr, MusterGraphBox box, double radius)
{
  const double right = box.x + box.width - radius, bottom = box.y + box.height - radius;

  cairo_arc (cr, right, box.y + radius, radius, -G_PI_2, 0);
  cairo_arc (cr, right, bottom, radius, 0, G_PI_2);
  cairo_arc (cr, box.x + radius, bottom, radius, G_PI_2, G_PI);
  cairo_arc (cr, box.x + radius, box.y + radius, radius, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
}

static void
draw_item (const Painting *self, guint position)
{
  const MusterItem *item = muster_diagram_get_item (self->diagram, position);
  const MusterProspect *prospect = muster_diagram_get_prospect (self->diagram, position);
  const MusterGraphBox box = self->diagram->layout->boxes[position];
  const guint8 light = self->lighting.items[position];
  const gboolean is_never = muster_diagram_is_out_of_reach (self->diagram, position);
  const gboolean is_selected =
    position == self->look.selected.item && self->look.selected.arrow == MUSTER_NO_ARROW;
  const double share = MAX (get_share (self, light), 0.45), indent = ICON_SIZE + 2 * PADDING - 1;
  const MusterColor edge =
    is_never ? self->palette->never : choose_color (self, light, self->palette->makes);
  g_autofree char *name = NULL;
  g_autofree char *caption = NULL;
  double next_line;

  if (box.x > self->right || box.x + box.width < self->left || box.y > self->bottom ||
      box.y + box.height < self->top)
    return;
  trace_card (self->cr, box, item->role == MUSTER_ROLE_UPGRADE ? 14 : 3);
  if (is_never || is_selected)
    use_color (self, edge, 0.16 * share);
  else
    use_color (self, self->palette->card, item->role == MUSTER_ROLE_UPGRADE ? 0 : share);
  cairo_fill_preserve (self->cr);
  use_color (self, edge, light != 0 || is_never || item->at_start > 0 ? share : 0.5 * share);
  cairo_set_line_width (self->cr, is_selected                                    ? 3.5
                                  : light != 0 || is_never || item->at_start > 0 ? 2
                                                                                 : 1);
  cairo_stroke (self->cr);
  if (item->icon_path != NULL)
    draw_icon (self, item->icon_path, box, share);
  if (self->text == NULL)
    return;
  name = muster_diagram_name (self->diagram, (MusterGraphSpot){ position, MUSTER_NO_ARROW });
  caption = muster_diagram_caption (self->diagram, position);
  use_color (self, self->palette->ink, share);
  next_line =
    write_name (self, name, box.x + indent, box.y + box.height / 2, box.width - indent - 3);
  if (is_never || (prospect != NULL && prospect->earliest == MUSTER_NEVER))
    use_color (self, self->palette->never, share);
  else
    use_color (self, self->palette->ink, 0.7 * share);
  fit_text (self, caption, 13, box.width - indent - 3);
  show_text (self, box.x + indent, next_line);
}

static void
draw_new_arrow (const Painting *self)
{
  const MusterGraphBox box = self->diagram->layout->boxes[self->look.source];
  const MusterGraphPoint ends[] = { { box.x + box.width, box.y + box.height / 2 },
                                    self->look.pointer };

  use_color (self, self->palette->ink, 1);
  cairo_set_line_width (self->cr, 2.5);
  draw_line (self->cr, ends, 2, MUSTER_ARROW_MAKES);
}

static void
draw_legend (const Painting *self, double y)
{
  const char *const labels[] = { _ ("makes"), _ ("spawns"), _ ("is required by") };

  cairo_set_line_width (self->cr, 1.3);
  for (guint kind = 0; self->text != NULL && kind < G_N_ELEMENTS (labels); kind++) {
    const double step = LEGEND_WIDTH / 4.0, x = 16 + kind * step;

    use_color (self, kind == MUSTER_ARROW_REQUIRED ? self->palette->required : self->palette->makes,
               1);
    draw_line (self->cr, (const MusterGraphPoint[]){ { x, y + 9 }, { x + 40, y + 9 } }, 2, kind);
    fit_text (self, labels[kind], 13, step - 46);
    show_text (self, x + 46, y + 9);
  }
}

static void
paint (Painting *self, gboolean has_legend)
{
  const MusterGraph *graph = self->diagram->graph;
  g_autoptr (PangoLayout) text = pango_cairo_create_layout (self->cr);
  g_auto (MusterLighting) lighting = muster_graph_light (graph, self->look.selected);
  cairo_matrix_t matrix;

  cairo_get_matrix (self->cr, &matrix);
  cairo_clip_extents (self->cr, &self->left, &self->top, &self->right, &self->bottom);
  pango_context_set_round_glyph_positions (pango_layout_get_context (text), FALSE);
  pango_layout_set_ellipsize (text, PANGO_ELLIPSIZE_MIDDLE);
  self->text = matrix.xx >= LEAST_TEXT_SCALE ? text : NULL;
  self->lighting = lighting;
  self->palette = self->look.is_dark ? &dark_palette : &light_palette;
  use_color (self, self->palette->paper, 1);
  cairo_paint (self->cr);
  /* The lit arrows come last, since they may share a trunk with others. */
  for (int is_lit = 0; is_lit < 2; is_lit++) {
    for (guint i = 0; i < graph->arrows->len; i++) {
      if ((lighting.arrows[i] != 0) == is_lit)
        draw_arrow (self, i);
    }
  }
  for (guint i = 0; i < graph->n_items; i++)
    draw_item (self, i);
  if (self->look.source != MUSTER_NO_ITEM)
    draw_new_arrow (self);
  if (has_legend)
    draw_legend (self, self->diagram->layout->height);
}

void
muster_diagram_painter_paint (MusterDiagramPainter *self, cairo_t *cr, const MusterDiagram *diagram,
                              MusterDiagramLook look)
{
  paint (&(Painting){ .painter = self, .cr = cr, .diagram = diagram, .look = look }, FALSE);
}

GBytes *
muster_diagram_painter_export (MusterDiagramPainter *self, const MusterDiagram *diagram,
                               MusterGraphSpot selected, MusterPictureFormat format)
{
  const double width = MAX (diagram->layout->width, LEGEND_WIDTH);
  const double height = diagram->layout->height + LEGEND_HEIGHT;
  const double scale =
    format == MUSTER_PICTURE_PNG ? MIN (2, MUSTER_MAX_PICTURE_SIZE / MAX (width, height)) : 1;
  const MusterPictureFile picture = muster_picture_file_begin (
    format, MAX ((int) (width * scale), 1), MAX ((int) (height * scale), 1));

  cairo_scale (picture.cr, scale, scale);
  paint (&(Painting){ .painter = self,
                      .cr = picture.cr,
                      .diagram = diagram,
                      .look = { .selected = selected, .source = MUSTER_NO_ITEM } },
         TRUE);
  return g_string_free_to_bytes (muster_picture_file_finish (picture));
}
