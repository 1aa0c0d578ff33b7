/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-diagram.h"
#include "muster-picture-file.h"

G_BEGIN_DECLS

/* A MusterDiagramPainter draws diagrams with cairo, for the screen and for files. It keeps the
 * icons that it has loaded. */
typedef struct _MusterDiagramPainter MusterDiagramPainter;

typedef struct {
  gboolean is_dark;
  MusterGraphSpot selected;
  guint source;             /* the item that a new arrow is being drawn from, or MUSTER_NO_ITEM */
  MusterGraphPoint pointer; /* where that arrow ends */
} MusterDiagramLook;

MusterDiagramPainter *muster_diagram_painter_new (void);
void muster_diagram_painter_free (MusterDiagramPainter *self);
void muster_diagram_painter_forget_icons (MusterDiagramPainter *self);

/* Fills the clip of @cr, whose user space is that of the diagram's layout. */
void muster_diagram_painter_paint (MusterDiagramPainter *self, cairo_t *cr,
                                   const MusterDiagram *diagram, MusterDiagramLook look);
/* Makes a file of the whole diagram on white, with a legend. A PNG is shrunk to fit
 * MUSTER_MAX_PICTURE_SIZE. Returns: (transfer full) */
GBytes *muster_diagram_painter_export (MusterDiagramPainter *self, const MusterDiagram *diagram,
                                       MusterGraphSpot selected, MusterPictureFormat format);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterDiagramPainter, muster_diagram_painter_free)

G_END_DECLS
