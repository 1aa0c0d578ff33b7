/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-graph-export.h"

#include "muster-ui.h"

static void
export_as (MusterGraphCanvas *canvas, const char *path, MusterPictureFormat format)
{
  const MusterDiagram *diagram = muster_graph_canvas_get_diagram (canvas);
  g_autoptr (GBytes) bytes = NULL;

  if (diagram == NULL)
    return;
  bytes = muster_diagram_painter_export (muster_graph_canvas_get_painter (canvas), diagram,
                                         muster_graph_canvas_get_selected (canvas), format);
  muster_ui_export (GTK_WIDGET (canvas), path, bytes);
}

static void
export_png (gpointer canvas, const char *path)
{
  export_as (canvas, path, MUSTER_PICTURE_PNG);
}

static void
export_svg (gpointer canvas, const char *path)
{
  export_as (canvas, path, MUSTER_PICTURE_SVG);
}

void
muster_graph_export_ask (MusterGraphCanvas *canvas, const char *suffix)
{
  g_autofree char *name = g_strconcat ("tech-graph.", suffix, NULL);

  muster_ui_choose_file (GTK_WIDGET (canvas),
                         (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_SAVE,
                                          .title = _ ("Export the Tech Graph"),
                                          .name = name },
                         g_str_equal (suffix, "png") ? export_png : export_svg);
}
