/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* MusterExportable is a widget whose view can be exported as a picture or a video. It must
 * have the property "playback". */
#define MUSTER_TYPE_EXPORTABLE (muster_exportable_get_type ())
G_DECLARE_INTERFACE (MusterExportable, muster_exportable, MUSTER, EXPORTABLE, GtkWidget)

struct _MusterExportableInterface {
  GTypeInterface parent_interface;

  /* Fills @image, an RGB24 image surface, with what is in view at the playhead. */
  gboolean (*paint) (MusterExportable *self, cairo_surface_t *image, GError **error);
  /* Optional. Returns: (transfer full): the contents of an SVG file. */
  GBytes *(*make_svg) (MusterExportable *self, int width, int height);
  /* Optional. Returns: (transfer container): of MusterSound: those that start in (@from, @to]. */
  GPtrArray *(*list_sounds) (MusterExportable *self, double from, double to);
};

gboolean muster_exportable_paint (MusterExportable *self, cairo_surface_t *image, GError **error);
GBytes *muster_exportable_make_svg (MusterExportable *self, int width, int height);
GPtrArray *muster_exportable_list_sounds (MusterExportable *self, double from, double to);

G_END_DECLS
