/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-team-choice.h"

#include <math.h>

/* Colors this near, in RGB from 0 to 255, count as shades of one. */
#define SHADE_DISTANCE 56

typedef struct {
  guint32 color;
  double area;
} Patch;

static guint32
pack_pixel (const guint8 *pixel)
{
  return (guint32) pixel[0] << 16 | (guint32) pixel[1] << 8 | pixel[2];
}

static guint32
pack_color (const float color[3])
{
  guint8 pixel[3];

  for (int i = 0; i < 3; i++)
    pixel[i] = (guint8) lroundf (255 * fmaxf (fminf (color[i], 1), 0));
  return pack_pixel (pixel);
}

static gboolean
is_shade_of (guint32 a, guint32 b)
{
  int sum = 0;

  for (int shift = 0; shift <= 16; shift += 8) {
    const int difference = (int) (a >> shift & 0xff) - (int) (b >> shift & 0xff);

    sum += difference * difference;
  }
  return sum <= SHADE_DISTANCE * SHADE_DISTANCE;
}

static int
compare_areas (gconstpointer a, gconstpointer b)
{
  return (((const Patch *) a)->area < ((const Patch *) b)->area) -
         (((const Patch *) a)->area > ((const Patch *) b)->area);
}

/* Returns the color in the middle of the triangle at @corners, with its area before any posing. */
static Patch
measure_triangle (const MusterSourceModel *model, const MusterRigPart *part, const guint32 *corners)
{
  const MusterSourceImage *image = model->textures[part->material];
  const float *a = muster_rig_get_floats (model->rig, part->positions + 3 * corners[0]),
              *b = muster_rig_get_floats (model->rig, part->positions + 3 * corners[1]),
              *c = muster_rig_get_floats (model->rig, part->positions + 3 * corners[2]);
  Patch patch = { .color =
                    pack_color (muster_rig_get_material (model->rig, part->material)->color) };
  double uv[2] = { 0 };

  for (int i = 0; i < 3; i++) {
    const int j = (i + 1) % 3;

    patch.area = hypot (patch.area, (double) (b[i] - a[i]) * (c[j] - a[j]) -
                                      (double) (b[j] - a[j]) * (c[i] - a[i]));
    for (guint k = 0; part->uvs != MUSTER_RIG_NONE && k < 2; k++)
      uv[k] += *muster_rig_get_floats (model->rig, part->uvs + 2 * corners[i] + k) / 3.0;
  }
  if (image != NULL) {
    const int width = gdk_pixbuf_get_width (image->pixels),
              height = gdk_pixbuf_get_height (image->pixels);
    const gsize x = (gsize) MIN ((uv[0] - floor (uv[0])) * width, width - 1),
                y = (gsize) MIN ((ceil (uv[1]) - uv[1]) * height, height - 1);

    patch.color = pack_pixel (gdk_pixbuf_read_pixels (image->pixels) +
                              y * (gsize) gdk_pixbuf_get_rowstride (image->pixels) + 4 * x);
  }
  return patch;
}

gboolean
muster_team_choice_parse (const MusterRig *rig, const char *text, MusterTeamChoice *choice)
{
  guint64 color;

  *choice = (MusterTeamChoice){ .kind = MUSTER_TEAM_NONE };
  for (guint i = 0; text != NULL && i < muster_rig_count (rig, MUSTER_RIG_MATERIALS); i++) {
    if (g_str_equal (muster_rig_get_text (rig, muster_rig_get_material (rig, i)->name), text)) {
      *choice = (MusterTeamChoice){ .kind = MUSTER_TEAM_MATERIAL, .material = i };
      return TRUE;
    }
  }
  if (text != NULL && text[0] == '#' && strlen (text) == strlen ("#rrggbb") &&
      g_ascii_string_to_unsigned (text + 1, 16, 0, 0xffffff, &color, NULL))
    *choice = (MusterTeamChoice){ .kind = MUSTER_TEAM_COLOR, .color = (guint32) color };
  return text == NULL || choice->kind != MUSTER_TEAM_NONE;
}

gboolean
muster_team_choice_takes_material (MusterTeamChoice self, const MusterSourceModel *model,
                                   guint position)
{
  if (self.kind == MUSTER_TEAM_MATERIAL)
    return self.material == position;
  return self.kind == MUSTER_TEAM_COLOR && model->textures[position] == NULL &&
         is_shade_of (pack_color (muster_rig_get_material (model->rig, position)->color),
                      self.color);
}

gboolean
muster_team_choice_cut_out (MusterTeamChoice self, GdkPixbuf *image)
{
  const gsize width = (gsize) gdk_pixbuf_get_width (image);
  gboolean has_any = FALSE;

  for (int y = 0; y < gdk_pixbuf_get_height (image); y++) {
    guint8 *row =
      gdk_pixbuf_get_pixels (image) + (gsize) y * (gsize) gdk_pixbuf_get_rowstride (image);

    for (guint8 *pixel = row; pixel < row + 4 * width; pixel += 4) {
      pixel[3] =
        self.kind == MUSTER_TEAM_COLOR && is_shade_of (pack_pixel (pixel), self.color) ? 0 : 255;
      has_any |= pixel[3] == 0;
    }
  }
  return has_any;
}

GArray *
muster_source_model_list_colors (const MusterSourceModel *model, guint count)
{
  g_autoptr (GArray) patches = g_array_new (FALSE, FALSE, sizeof (Patch));
  GArray *colors = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint p = 0; p < muster_rig_count (model->rig, MUSTER_RIG_PARTS); p++) {
    const MusterRigPart *part = muster_rig_get_part (model->rig, p);

    for (guint32 t = 0; t < part->corners.count; t += 3) {
      const Patch patch = measure_triangle (
        model, part,
        muster_rig_row (model->rig, MUSTER_RIG_INDICES, guint32, part->corners.first + t));
      guint i = 0;

      while (i < patches->len &&
             !is_shade_of (g_array_index (patches, Patch, i).color, patch.color))
        i++;
      if (i < patches->len)
        g_array_index (patches, Patch, i).area += patch.area;
      else
        g_array_append_val (patches, patch);
    }
  }
  g_array_sort (patches, compare_areas);
  for (guint i = 0; i < MIN (patches->len, count); i++)
    g_array_append_val (colors, g_array_index (patches, Patch, i).color);
  return colors;
}

guint32
muster_source_model_sample_color (const MusterSourceModel *model, const MusterRigPart *part,
                                  guint triangle)
{
  return measure_triangle (model, part,
                           muster_rig_row (model->rig, MUSTER_RIG_INDICES, guint32,
                                           part->corners.first + 3 * triangle))
    .color;
}
