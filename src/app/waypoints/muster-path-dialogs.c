/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-path-dialogs.h"

#include "muster-image.h"
#include "muster-numbers-dialog.h"
#include "muster-preview-options.h"
#include "muster-ui.h"
#include "muster-value.h"
#include "muster-waypoint-edit.h"

#define ANY_NUMBER -G_MAXDOUBLE, G_MAXDOUBLE

static MusterWaypointFile *
file_of (gpointer page)
{
  return MUSTER_WAYPOINT_FILE (muster_page_get_model (page));
}

/* Returns: (transfer none) */
static MusterNumbersDialog *
ask (gpointer near, const char *heading, const char *body, const char *label,
     MusterAcceptFunc handler)
{
  MusterNumbersDialog *dialog = muster_dialog_new (MUSTER_TYPE_NUMBERS_DIALOG, near, heading, body);

  muster_dialog_ask (dialog, label, ADW_RESPONSE_SUGGESTED, handler);
  return dialog;
}

static void
set_backdrop (MusterPage *page, MusterBackdrop backdrop)
{
  g_autoptr (MusterSidecar) sidecar = muster_read_sidecar_for (GTK_WIDGET (page), file_of (page));

  if (sidecar == NULL)
    return;
  muster_sidecar_set_backdrop (sidecar, backdrop);
  muster_waypoint_file_commit_sidecar (file_of (page), sidecar);
}

static void
on_backdrop_accepted (gpointer page, gpointer dialog)
{
  set_backdrop (page, (MusterBackdrop){ .file = muster_numbers_dialog_get_subject (dialog),
                                        .scale = muster_numbers_dialog_get (dialog, 0),
                                        .x = muster_numbers_dialog_get (dialog, 1),
                                        .z = muster_numbers_dialog_get (dialog, 2),
                                        .angle = muster_numbers_dialog_get (dialog, 3),
                                        .opacity = muster_numbers_dialog_get (dialog, 4) / 100 });
}

static void
on_backdrop_removed (MusterPage *page)
{
  set_backdrop (page, MUSTER_DEFAULT_BACKDROP);
}

/* Takes ownership of the string @backdrop.file. */
static void
ask_for_placement (MusterPage *page, MusterBackdrop backdrop, gboolean is_new)
{
  g_autofree char *image = backdrop.file;
  const MusterAskedNumber numbers[] = {
    { _ ("Metres a Pixel"), backdrop.scale, 1e-6, G_MAXDOUBLE },
    { _ ("X of the Top Left Corner"), backdrop.x, ANY_NUMBER },
    { _ ("Z of the Top Left Corner"), backdrop.z, ANY_NUMBER },
    { _ ("Turn Clockwise, in Degrees"), backdrop.angle, ANY_NUMBER },
    { _ ("Opacity, in Percent"), backdrop.opacity * 100, 0, 100 },
  };
  MusterNumbersDialog *dialog = ask (
    page, _ ("Backdrop"),
    _ (
      "Where the image lies under the paths. If you do not know its scale, apply this and then calibrate it in the View menu."),
    _ ("_Apply"), on_backdrop_accepted);

  if (!is_new)
    muster_dialog_add_response (dialog, "remove", _ ("_Remove"), ADW_RESPONSE_DEFAULT);
  g_signal_connect_object (dialog, "response::remove", G_CALLBACK (on_backdrop_removed), page,
                           G_CONNECT_SWAPPED);
  muster_numbers_dialog_present (dialog, numbers, G_N_ELEMENTS (numbers), image);
}

static void
on_image_chosen (gpointer page, const char *path)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (file_of (page));
  g_autoptr (GdkPixbuf) image = muster_image_load (path, NULL);
  MusterBackdrop backdrop = MUSTER_DEFAULT_BACKDROP;

  if (image != NULL)
    muster_backdrop_cover (&backdrop, gdk_pixbuf_get_width (image), gdk_pixbuf_get_height (image),
                           geometry->min, geometry->max);
  backdrop.file = muster_waypoint_file_relativize (file_of (page), path);
  ask_for_placement (page, backdrop, TRUE);
}

void
muster_show_backdrop_dialog (MusterPage *page)
{
  g_autoptr (MusterSidecar) sidecar = muster_read_sidecar_for (GTK_WIDGET (page), file_of (page));
  const MusterBackdrop backdrop =
    sidecar != NULL ? muster_sidecar_get_backdrop (sidecar) : (MusterBackdrop){ 0 };

  if (backdrop.file != NULL)
    ask_for_placement (page, backdrop, FALSE);
  else if (sidecar != NULL)
    muster_ui_choose_file (GTK_WIDGET (page),
                           (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                                            .title = _ ("Backdrop"),
                                            .kind = _ ("Images"),
                                            .suffixes = "png jpg jpeg bmp tga" },
                           on_image_chosen);
}

static void
on_transform_accepted (gpointer page, gpointer dialog)
{
  muster_waypoints_transform_selection (
    file_of (page),
    (MusterTransform){ .shift = { muster_numbers_dialog_get (dialog, 0),
                                  muster_numbers_dialog_get (dialog, 1),
                                  muster_numbers_dialog_get (dialog, 2) },
                       .angle = muster_numbers_dialog_get (dialog, 3) * (G_PI / 180),
                       .factor = muster_numbers_dialog_get (dialog, 4) });
}

void
muster_show_transform_dialog (MusterPage *page)
{
  const MusterAskedNumber numbers[] = {
    { _ ("Move Along X, in Metres"), 0, ANY_NUMBER },
    { _ ("Move Along Y, in Metres"), 0, ANY_NUMBER },
    { _ ("Move Along Z, in Metres"), 0, ANY_NUMBER },
    { _ ("Turn Clockwise, in Degrees"), 0, ANY_NUMBER },
    { _ ("Scale by a Factor"), 1, ANY_NUMBER },
  };

  muster_numbers_dialog_present (
    ask (page, _ ("Transform Selection"), NULL, _ ("_Apply"), on_transform_accepted), numbers,
    G_N_ELEMENTS (numbers), NULL);
}

static void
on_distance_accepted (gpointer canvas, gpointer dialog)
{
  MusterTool *tool = muster_canvas_get_tool (canvas);
  g_autoptr (GError) error = NULL;

  if (!muster_tool_calibrate (tool, muster_numbers_dialog_get (dialog, 0), &error))
    muster_ui_toast (canvas, error->message);
  else if (muster_waypoint_file_get_geometry (tool->file)->n_waypoints == 0)
    muster_canvas_fit (canvas, FALSE); /* The backdrop is all that there is to see. */
  g_object_set (canvas, "tool", "select", NULL);
}

void
muster_show_calibrate_dialog (MusterCanvas *canvas)
{
  const MusterTool *tool = muster_canvas_get_tool (canvas);
  const double metres = muster_point_distance (tool->ruler[0], tool->ruler[1]);
  const MusterAskedNumber distance = { _ ("Distance, in Metres"), muster_round (metres * 100) / 100,
                                       1e-3, G_MAXDOUBLE };

  muster_numbers_dialog_present (
    ask (canvas, _ ("Calibrate the Backdrop"),
         _ ("How far apart are the two points really? The first stays where it is."), _ ("_Apply"),
         on_distance_accepted),
    &distance, 1, NULL);
}
