/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-svg.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-svg-syntax.h"

#define HIDING "display\\s*:\\s*none|visibility\\s*:\\s*hidden"

typedef struct {
  MusterRoute *route;
  double metres;
  guint n_skipped;
  GHashTable *hidden; /* a set of the selectors that a style sheet hides, such as ".st0" */
} Reader;

static gboolean
is_among (const char *kind, const char *kinds)
{
  g_auto (GStrv) list = g_strsplit (kinds, " ", -1);

  return g_strv_contains ((const char *const *) list, kind);
}

/* Returns: (transfer full): the name of @node without its prefix, which some programs write. */
static char *
dup_kind (const MusterNode *node)
{
  g_autofree char *name = muster_node_dup_name (node);

  return g_strdup (g_str_has_prefix (name, "svg:") ? name + strlen ("svg:") : name);
}

/* Illustrator and CorelDRAW hide a layer by its class, in a rule such as ".st0{display:none}". */
static void
read_style_sheet (Reader *self, const MusterNode *node)
{
  g_autofree char *text = muster_index_dup_span (node->index, node->content, node->close);
  g_auto (GStrv) rules = g_strsplit (text, "}", -1);

  for (char **rule = rules; *rule != NULL; rule++) {
    g_auto (GStrv) halves = g_strsplit (*rule, "{", 2);
    g_auto (GStrv) selectors = NULL;

    if (g_strv_length (halves) < 2 || !g_regex_match_simple (HIDING, halves[1], 0, 0))
      continue;
    /* The other two marks end the start of a CDATA section, and a comment. */
    selectors = g_strsplit_set (halves[0], ",[/", -1);
    for (char **selector = selectors; *selector != NULL; selector++)
      g_hash_table_add (self->hidden, g_strdup (g_strstrip (*selector)));
  }
}

static gboolean
is_selected (const Reader *self, const MusterNode *node, const char *attribute, const char *mark)
{
  g_autofree char *value = muster_node_dup (node, attribute);
  g_auto (GStrv) words = g_strsplit (value != NULL ? value : "", " ", -1);

  for (char **word = words; *word != NULL; word++) {
    g_autofree char *selector = g_strconcat (mark, *word, NULL);

    if (g_hash_table_contains (self->hidden, selector))
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_hidden (const Reader *self, const MusterNode *node)
{
  g_autofree char *style = muster_node_dup (node, "style");

  return muster_node_has_value (node, "display", "none") ||
         muster_node_has_value (node, "visibility", "hidden") ||
         (style != NULL && g_regex_match_simple (HIDING, style, 0, 0)) ||
         is_selected (self, node, "class", ".") || is_selected (self, node, "id", "#");
}

/* Returns: (transfer full) (nullable): the shape as the data of a path, or NULL if @node is none.
 */
static char *
dup_outline (const MusterNode *node, const char *kind)
{
  static const char *const ends[] = { "x1", "y1", "x2", "y2" };
  g_autofree char *points = muster_node_dup (node, "points");
  GString *data;

  if (g_str_equal (kind, "path"))
    return muster_node_dup (node, "d");
  if (is_among (kind, "polyline polygon") && points != NULL && g_strstrip (points)[0] != '\0')
    return g_strconcat ("M", points, g_str_equal (kind, "polygon") ? "z" : "", NULL);
  if (!g_str_equal (kind, "line"))
    return NULL;
  data = g_string_new ("M");
  for (gsize i = 0; i < G_N_ELEMENTS (ends); i++) {
    g_autofree char *number = muster_node_dup (node, ends[i]);

    g_string_append_printf (data, " %s", number != NULL ? number : "0");
  }
  g_string_replace (data, "px", "", 0);
  return g_string_free (data, FALSE);
}

/* A line that is closed where it ends anyway would have its last point twice. */
static gboolean
add_line (const Reader *self, const GArray *line, const MusterSvgMatrix *matrix, GError **error)
{
  MusterPoint last = { .x = NAN };

  if (line->len < 2)
    return TRUE;
  muster_route_break (self->route);
  for (guint i = 0; i < line->len; i++) {
    const MusterSvgPoint spot =
      muster_svg_matrix_apply (matrix, g_array_index (line, MusterSvgPoint, i));
    const MusterPoint point = { .x = round (spot.x * self->metres * 1e6) / 1e6 + 0,
                                .z = round (spot.y * self->metres * 1e6) / 1e6 + 0 };

    if ((point.x != last.x || point.z != last.z) &&
        !muster_route_append (self->route, (MusterNewWaypoint){ .position = point, .speed = NAN },
                              error))
      return FALSE;
    last = point;
  }
  return TRUE;
}

static gboolean
read_shape (const Reader *self, const MusterNode *node, const char *data, MusterSvgMatrix *matrix,
            GError **error)
{
  g_autofree char *transform = muster_node_dup (node, "transform");
  g_autofree char *style = muster_node_dup (node, "style");
  g_autoptr (GPtrArray) lines = NULL;

  if (style != NULL && g_regex_match_simple ("(^|;)\\s*transform\\s*:", style, 0, 0))
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("its style has a transform. Save it as plain SVG"));
  if (transform != NULL && muster_node_attribute (node, "transform-origin") != NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("its transform has an origin of its own. Save it as plain SVG"));
  if (transform != NULL && !muster_svg_matrix_prepend (matrix, transform, error))
    return FALSE;
  lines = muster_svg_trace_path (data != NULL ? data : "", error);
  for (guint i = 0; lines != NULL && i < lines->len; i++) {
    if (!add_line (self, g_ptr_array_index (lines, i), matrix, error))
      return FALSE;
  }
  return lines != NULL;
}

/* Definitions, such as arrow heads and clips, are not drawn where they stand, so only groups are
 * entered. */
static gboolean
read_children (Reader *self, const MusterNode *parent, const MusterSvgMatrix *outer, GError **error)
{
  MUSTER_FOREACH_CHILD (node, parent) {
    g_autofree char *kind = dup_kind (node);
    g_autofree char *data = dup_outline (node, kind);
    const gboolean is_group = is_among (kind, "g a switch");
    MusterSvgMatrix matrix = *outer;

    if (is_hidden (self, node))
      continue;
    self->n_skipped += is_among (kind, "rect circle ellipse use svg");
    if ((is_group || data != NULL) && !read_shape (self, node, data, &matrix, error)) {
      g_prefix_error (error, _ ("Line %u: "), muster_index_locate (node->index, node->start).line);
      return FALSE;
    }
    if (is_group && !read_children (self, node, &matrix, error))
      return FALSE;
  }
  return TRUE;
}

/* The numbers in a drawing need not be those on its rulers, and only its author knows which of the
 * two were meant. */
static void
remark_on_page (MusterRoute *route, const MusterNode *root)
{
  g_autofree char *width = muster_node_dup (root, "width");
  g_autofree char *box = muster_node_dup (root, "viewBox");
  g_auto (GStrv) numbers =
    g_regex_split_simple ("[\\s,]+", box != NULL ? g_strstrip (box) : "", 0, 0);
  char *unit;
  const double length = g_ascii_strtod (width != NULL ? width : "", &unit),
               scale =
                 g_strv_length (numbers) == 4 ? length / g_ascii_strtod (numbers[2], NULL) : NAN;

  if (unit[0] != '%' && isnormal (scale) && fabs (scale - 1) > 1e-4)
    muster_route_remark (route, _ ("On its page, that unit measures %g %s"), scale,
                         unit[0] != '\0' ? unit : "px");
}

MusterRoute *
muster_route_read_svg (const MusterNode *root, double metres, GError **error)
{
  g_autoptr (MusterRoute) route = muster_route_new ();
  g_autoptr (GHashTable) hidden = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Reader self = { .route = route, .metres = metres, .hidden = hidden };
  MusterSvgMatrix matrix = MUSTER_SVG_IDENTITY;

  for (const MusterNode *node = root; node < muster_node_subtree_end (root); node++) {
    if ((muster_node_is (node, "style") || muster_node_is (node, "svg:style")) &&
        node->content < node->close)
      read_style_sheet (&self, node);
  }
  if (!read_shape (&self, root, NULL, &matrix, error) ||
      !read_children (&self, root, &matrix, error))
    return NULL;
  if (route->waypoints->len == 0) {
    muster_fail (error, MUSTER_ERROR_REFUSED,
                 _ ("It shows no path or line. Turn its shapes into paths first"));
    return NULL;
  }
  muster_route_remark (route, _ ("One unit of the drawing is taken as %g m"), metres);
  remark_on_page (route, root);
  if (self.n_skipped > 0)
    muster_route_remark (route, _ ("Shapes that are no paths, and are left out: %u"),
                         self.n_skipped);
  return g_steal_pointer (&route);
}
