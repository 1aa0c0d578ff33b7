/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-svg-syntax.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "muster-error.h"

#define GAPS " \t\r\n,"
#define RADIANS (G_PI / 180)
/* An arc gets a line for each such angle, and a curve's lines stray by this share of its length. */
#define ARC_PIECE (G_PI / 16)
#define FLATNESS 0.004
#define MAX_POINTS 1000000

typedef struct {
  GPtrArray *lines;
  guint n_points;
  MusterSvgPoint at, start;
  MusterSvgPoint handle; /* the last control point of the latest curve */
  char previous;         /* the latest command, in lower case */
} Pen;

/* Reads @count numbers, which need nothing between them where a sign or a second point parts them.
 * The bits of @flags say which are a single 0 or 1. */
static gboolean
read_numbers (const char **text, double *numbers, guint count, guint flags)
{
  for (guint i = 0; i < count; i++) {
    const char *start = *text + strspn (*text, GAPS);
    g_autofree char *digits = g_strndup (start, flags & 1U << i ? 1 : 64);
    char *end;

    digits[strspn (digits, flags & 1U << i ? "01" : "+-.0123456789eE")] = '\0';
    numbers[i] = g_ascii_strtod (digits, &end);
    if (end == digits || !isfinite (numbers[i]))
      return FALSE;
    *text = start + (end - digits);
  }
  return TRUE;
}

static gboolean
fail_at (const char *text, GError **error)
{
  g_autofree char *shown = g_utf8_make_valid (text, (gssize) strnlen (text, 24));

  return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("it cannot be read at “%s”"), shown);
}

static MusterSvgPoint
blend (MusterSvgPoint a, MusterSvgPoint b, double share)
{
  return (MusterSvgPoint){ a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share };
}

static void
line_to (Pen *self, MusterSvgPoint end)
{
  g_array_append_val (self->lines->pdata[self->lines->len - 1], end);
  self->n_points++;
}

static void
move_to (Pen *self, MusterSvgPoint start)
{
  g_ptr_array_add (self->lines, g_array_new (FALSE, FALSE, sizeof (MusterSvgPoint)));
  self->start = start;
  line_to (self, start);
}

static double
measure (MusterSvgPoint a, MusterSvgPoint b)
{
  return hypot (a.x - b.x, a.y - b.y);
}

static void
curve_to (Pen *self, MusterSvgPoint first, MusterSvgPoint second, MusterSvgPoint end)
{
  const double length = measure (self->at, first) + measure (first, second) + measure (second, end),
               bend = fmax (measure (first, blend (self->at, second, 0.5)),
                            measure (second, blend (first, end, 0.5)));
  const int n_pieces =
    length > 0 && isfinite (length) ? (int) ceil (sqrt (1.5 * bend / (FLATNESS * length))) : 1;

  for (int i = 1; i < n_pieces; i++) {
    const double share = (double) i / n_pieces;
    const MusterSvgPoint middle = blend (first, second, share);

    line_to (self, blend (blend (blend (self->at, first, share), middle, share),
                          blend (middle, blend (second, end, share), share), share));
  }
  line_to (self, end);
}

static MusterSvgMatrix
make_rotation (double degrees)
{
  return (MusterSvgMatrix){ cos (degrees * RADIANS),
                            sin (degrees * RADIANS),
                            -sin (degrees * RADIANS),
                            cos (degrees * RADIANS),
                            0,
                            0 };
}

/* Returns the control point that makes a curve go on smoothly from one of the @kinds before it. */
static MusterSvgPoint
mirror_handle (const Pen *self, const char *kinds)
{
  return self->previous != '\0' && strchr (kinds, self->previous) != NULL
           ? blend (self->handle, self->at, 2)
           : self->at;
}

/* The ellipse is found as a circle of radius 1 through both ends, in the axes in which it is one.
 * @numbers are its radii, its turn, and whether the arc is the larger one and runs clockwise. */
static void
arc_to (Pen *self, const double *numbers, MusterSvgPoint end)
{
  const gboolean is_large = numbers[3] != 0, is_clockwise = numbers[4] != 0;
  const MusterSvgMatrix turn = make_rotation (numbers[2]), back = make_rotation (-numbers[2]);
  const MusterSvgPoint middle = blend (self->at, end, 0.5),
                       reach = muster_svg_matrix_apply (
                         &back, (MusterSvgPoint){ end.x - middle.x, end.y - middle.y });
  /* Radii that are too small to reach grow until they do. */
  const double growth = fmax (hypot (reach.x / numbers[0], reach.y / numbers[1]), 1);
  const MusterSvgPoint radii = { fabs (numbers[0]) * growth, fabs (numbers[1]) * growth },
                       half = { reach.x / radii.x, reach.y / radii.y };
  const double chord = fmin (hypot (half.x, half.y), 1),
               aside = (is_large == is_clockwise ? -1 : 1) * sqrt (1 - chord * chord) / chord,
               sweep = (is_clockwise ? 1 : -1) *
                       (is_large ? 2 * G_PI - 2 * asin (chord) : 2 * asin (chord));
  const MusterSvgPoint center = { -half.y * aside, half.x * aside };
  const int n_pieces = radii.x > 0 && radii.y > 0 && isfinite (radii.x + radii.y + aside)
                         ? (int) ceil (fabs (sweep) / ARC_PIECE - 1e-6)
                         : 1;

  for (int i = 1; i < n_pieces; i++) {
    const double angle = atan2 (-half.y - center.y, -half.x - center.x) + sweep * i / n_pieces;
    const MusterSvgPoint offset =
      muster_svg_matrix_apply (&turn, (MusterSvgPoint){ (center.x + cos (angle)) * radii.x,
                                                        (center.y + sin (angle)) * radii.y });

    line_to (self, (MusterSvgPoint){ middle.x + offset.x, middle.y + offset.y });
  }
  line_to (self, end);
}

/* @numbers are those of one @command, whose points come last. */
static void
draw (Pen *self, char command, const double *numbers, guint count)
{
  const char kind = g_ascii_tolower (command);
  const MusterSvgPoint base = kind == command ? self->at : (MusterSvgPoint){ 0 };
  MusterSvgPoint points[3] = { self->start }, end;
  const guint n_points = kind == 'a' ? 1 : count / 2;

  for (guint i = 0; i < n_points; i++)
    points[i] = (MusterSvgPoint){ base.x + numbers[count - 2 * (n_points - i)],
                                  base.y + numbers[count - 2 * (n_points - i) + 1] };
  if (count == 1)
    points[0] = kind == 'h' ? (MusterSvgPoint){ base.x + numbers[0], self->at.y }
                            : (MusterSvgPoint){ self->at.x, base.y + numbers[0] };
  end = points[MAX (n_points, 1) - 1];
  if (self->previous == 'z' && kind != 'm')
    move_to (self, self->start);
  if (kind == 'm') {
    move_to (self, end);
  } else if (kind == 'c' || kind == 's') {
    curve_to (self, kind == 'c' ? points[0] : mirror_handle (self, "cs"), points[kind == 'c'], end);
    self->handle = points[kind == 'c'];
  } else if (kind == 'q' || kind == 't') {
    self->handle = kind == 'q' ? points[0] : mirror_handle (self, "qt");
    curve_to (self, blend (self->at, self->handle, 2.0 / 3), blend (end, self->handle, 2.0 / 3),
              end);
  } else if (kind == 'a') {
    arc_to (self, numbers, end);
  } else {
    line_to (self, end);
  }
  self->at = end;
  self->previous = kind;
}

static gboolean
trace (Pen *self, const char *data, GError **error)
{
  static const char kinds[] = "mlhvcsqtaz";
  static const guint counts[] = { 2, 2, 1, 1, 6, 4, 4, 2, 7, 0 };
  const guint arc_flags = 1 << 3 | 1 << 4;
  char command = '\0';

  while (*(data += strspn (data, GAPS)) != '\0') {
    const char *start = data, *kind;
    double numbers[7] = { 0 };

    /* Numbers without a command repeat the last one, and after a move they are lines. */
    if (g_ascii_isalpha (*data))
      command = *data++;
    else if (self->previous == 'm')
      command = command == 'm' ? 'l' : 'L';
    else if (self->previous == 'z' || self->previous == '\0')
      return fail_at (start, error);
    kind = strchr (kinds, g_ascii_tolower (command));
    if (kind == NULL || (self->previous == '\0' && *kind != 'm') ||
        !read_numbers (&data, numbers, counts[kind - kinds], *kind == 'a' ? arc_flags : 0))
      return fail_at (start, error);
    draw (self, command, numbers, counts[kind - kinds]);
    if (self->n_points > MAX_POINTS)
      return muster_fail (error, MUSTER_ERROR_LIMIT, _ ("It has more than %d points"), MAX_POINTS);
  }
  return TRUE;
}

GPtrArray *
muster_svg_trace_path (const char *data, GError **error)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  return trace (&(Pen){ .lines = lines }, data, error) ? g_steal_pointer (&lines) : NULL;
}

MusterSvgPoint
muster_svg_matrix_apply (const MusterSvgMatrix *self, MusterSvgPoint point)
{
  return (MusterSvgPoint){ self->a * point.x + self->c * point.y + self->e,
                           self->b * point.x + self->d * point.y + self->f };
}

static MusterSvgMatrix
multiply (const MusterSvgMatrix *outer, MusterSvgMatrix inner)
{
  const MusterSvgPoint shift =
    muster_svg_matrix_apply (outer, (MusterSvgPoint){ inner.e, inner.f });

  return (MusterSvgMatrix){ outer->a * inner.a + outer->c * inner.b,
                            outer->b * inner.a + outer->d * inner.b,
                            outer->a * inner.c + outer->c * inner.d,
                            outer->b * inner.c + outer->d * inner.d,
                            shift.x,
                            shift.y };
}

static gboolean
make_transform (const char *name, const double *numbers, guint count, MusterSvgMatrix *matrix)
{
  *matrix = MUSTER_SVG_IDENTITY;
  if (g_str_equal (name, "matrix") && count == 6) {
    *matrix =
      (MusterSvgMatrix){ numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5] };
  } else if (g_str_equal (name, "translate") && (count == 1 || count == 2)) {
    *matrix = (MusterSvgMatrix){ 1, 0, 0, 1, numbers[0], numbers[1] };
  } else if (g_str_equal (name, "scale") && (count == 1 || count == 2)) {
    *matrix = (MusterSvgMatrix){ .a = numbers[0], .d = numbers[count - 1] };
  } else if (g_str_equal (name, "rotate") && (count == 1 || count == 3)) {
    *matrix = multiply (&(MusterSvgMatrix){ 1, 0, 0, 1, numbers[1], numbers[2] },
                        make_rotation (numbers[0]));
    *matrix = multiply (matrix, (MusterSvgMatrix){ 1, 0, 0, 1, -numbers[1], -numbers[2] });
  } else if (g_str_equal (name, "skewX") && count == 1) {
    matrix->c = tan (numbers[0] * RADIANS);
  } else if (g_str_equal (name, "skewY") && count == 1) {
    matrix->b = tan (numbers[0] * RADIANS);
  } else {
    return FALSE;
  }
  return TRUE;
}

gboolean
muster_svg_matrix_prepend (MusterSvgMatrix *self, const char *list, GError **error)
{
  while (*(list += strspn (list, GAPS)) != '\0' && !g_str_equal (list, "none")) {
    g_autofree char *name = g_strndup (list, strcspn (list, "(" GAPS));
    const char *start = list;
    double numbers[6] = { 0 };
    MusterSvgMatrix step;
    guint count = 0;

    list += strlen (name) + strspn (list + strlen (name), GAPS);
    if (*list++ != '(')
      return fail_at (start, error);
    while (count < G_N_ELEMENTS (numbers) && read_numbers (&list, &numbers[count], 1, 0))
      count++;
    list += strspn (list, GAPS);
    if (*list++ != ')' || !make_transform (name, numbers, count, &step))
      return fail_at (start, error);
    *self = multiply (self, step);
  }
  return TRUE;
}
