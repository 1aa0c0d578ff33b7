/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-exportable.h"

G_DEFINE_INTERFACE (MusterExportable, muster_exportable, GTK_TYPE_WIDGET)

static GPtrArray *
list_no_sounds (MusterExportable *self, double from, double to)
{
  return g_ptr_array_new ();
}

static void
muster_exportable_default_init (MusterExportableInterface *iface)
{
  iface->list_sounds = list_no_sounds;
}

gboolean
muster_exportable_paint (MusterExportable *self, cairo_surface_t *image, GError **error)
{
  return MUSTER_EXPORTABLE_GET_IFACE (self)->paint (self, image, error);
}

GBytes *
muster_exportable_make_svg (MusterExportable *self, int width, int height)
{
  g_return_val_if_fail (MUSTER_EXPORTABLE_GET_IFACE (self)->make_svg != NULL, NULL);

  return MUSTER_EXPORTABLE_GET_IFACE (self)->make_svg (self, width, height);
}

GPtrArray *
muster_exportable_list_sounds (MusterExportable *self, double from, double to)
{
  return MUSTER_EXPORTABLE_GET_IFACE (self)->list_sounds (self, from, to);
}
