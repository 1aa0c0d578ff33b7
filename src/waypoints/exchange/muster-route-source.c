/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-route-source.h"

#include <glib/gi18n.h>

#include "muster-encoding.h"
#include "muster-error.h"
#include "muster-file.h"
#include "muster-gpx.h"
#include "muster-svg.h"
#include "muster-syntax.h"

struct _MusterRouteSource {
  char *text;              /* of a table */
  MusterRouteTable *table; /* one of these two is NULL */
  MusterIndex *index;
};

static gboolean
is_gpx (const MusterRouteSource *self)
{
  return self->index != NULL && muster_node_is (muster_index_get_root (self->index), "gpx");
}

static gboolean
check_markup (const MusterRouteSource *self, GError **error)
{
  const MusterNode *root = muster_index_get_root (self->index);
  g_autofree char *fault =
    muster_index_is_broken (self->index) ? muster_syntax_describe_fault (self->index) : NULL;

  if (fault != NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("Line %u: %s"),
                        muster_index_locate (self->index, self->index->fault.start).line, fault);
  return is_gpx (self) || muster_node_is (root, "svg") || muster_node_is (root, "svg:svg") ||
         muster_fail (error, MUSTER_ERROR_REFUSED, _ ("It is XML, but neither GPX nor SVG"));
}

MusterRouteSource *
muster_route_source_new (const char *text, GError **error)
{
  g_autoptr (MusterRouteSource) self = g_new0 (MusterRouteSource, 1);

  if (text[strspn (text, " \t\r\n")] == '<') {
    self->index = muster_index_new (text);
    return check_markup (self, error) ? g_steal_pointer (&self) : NULL;
  }
  self->text = g_strdup (text);
  self->table = muster_route_table_find (self->text, error);
  return self->table != NULL ? g_steal_pointer (&self) : NULL;
}

MusterRouteSource *
muster_route_source_load (const char *path, GError **error)
{
  MusterEncoding encoding;
  gsize length;
  char *bytes = muster_file_read (path, &length, NULL, error);
  g_autofree char *text =
    bytes != NULL ? muster_encoding_decode (bytes, &length, &encoding, error) : NULL;

  return text != NULL ? muster_route_source_new (text, error) : NULL;
}

void
muster_route_source_free (MusterRouteSource *self)
{
  g_clear_pointer (&self->table, muster_route_table_free);
  g_clear_pointer (&self->index, muster_index_unref);
  g_free (self->text);
  g_free (self);
}

const MusterRouteTable *
muster_route_source_get_table (const MusterRouteSource *self)
{
  return self->table;
}

gboolean
muster_route_source_has_unit (const MusterRouteSource *self)
{
  return is_gpx (self);
}

MusterRoute *
muster_route_source_read (const MusterRouteSource *self, const MusterRouteOptions *options,
                          GError **error)
{
  if (self->table != NULL)
    return muster_route_read_rows (self->table, options, error);
  if (options->roles != NULL ||
      (is_gpx (self) ? options->metres > 0 && options->metres != 1 : options->is_in_degrees)) {
    muster_fail (error, MUSTER_ERROR_REFUSED,
                 _ ("It is no table, so it cannot have such columns or units"));
    return NULL;
  }
  return is_gpx (self) ? muster_route_read_gpx (muster_index_get_root (self->index), error)
                       : muster_route_read_svg (muster_index_get_root (self->index),
                                                options->metres > 0 ? options->metres : 1, error);
}
