/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-path-dialogs.h"

#include "muster-image.h"
#include "muster-preview-options.h"
#include "muster-ui.h"
#include "muster-value.h"
#include "muster-waypoint-edit.h"

typedef gboolean (*Validator) (MusterDialog *dialog);

static MusterWaypointFile *
file_of (gpointer page)
{
  return MUSTER_WAYPOINT_FILE (muster_page_get_model (page));
}

static void
set_number (MusterDialog *dialog, const char *id, double value)
{
  g_autofree char *text = muster_format_decimal (value, 6);

  gtk_editable_set_text (muster_dialog_find (dialog, id), text);
}

static gboolean
mark (MusterDialog *dialog, const char *id, gboolean valid)
{
  muster_ui_set_class (muster_dialog_find (dialog, id), "error", !valid);
  return valid;
}

/* Reads the row @id into @value. Unless it holds a number of at least @least, marks the row as
 * wrong and returns FALSE. */
static gboolean
read_number (MusterDialog *dialog, const char *id, double least, double *value)
{
  return mark (dialog, id,
               muster_ui_read_number (muster_dialog_find (dialog, id), value) && *value >= least);
}

static void
validate (MusterDialog *dialog)
{
  muster_dialog_set_acceptable (
    dialog, ((Validator) g_object_get_data (G_OBJECT (dialog), "validator")) (dialog));
}

static void
present (MusterDialog *dialog, Validator validator)
{
  GtkListBoxRow *row;

  g_object_set_data (G_OBJECT (dialog), "validator", (gpointer) validator);
  for (int i = 0;
       (row = gtk_list_box_get_row_at_index (muster_dialog_find (dialog, "content"), i)) != NULL;
       i++) {
    g_signal_connect_swapped (row, "changed", G_CALLBACK (validate), dialog);
    g_signal_connect_swapped (gtk_editable_get_delegate (GTK_EDITABLE (row)), "activate",
                              G_CALLBACK (muster_dialog_accept), dialog);
  }
  validate (dialog);
  muster_dialog_present (dialog);
}

static gboolean
read_backdrop (MusterDialog *dialog, MusterBackdrop *backdrop)
{
  guint faults = 0;
  double percent = 0;

  backdrop->file = g_object_get_data (G_OBJECT (dialog), "image");
  faults += !read_number (dialog, "scale", 1e-6, &backdrop->scale);
  faults += !read_number (dialog, "x", -G_MAXDOUBLE, &backdrop->x);
  faults += !read_number (dialog, "z", -G_MAXDOUBLE, &backdrop->z);
  faults += !read_number (dialog, "angle", -G_MAXDOUBLE, &backdrop->angle);
  faults +=
    !read_number (dialog, "opacity", 0, &percent) || !mark (dialog, "opacity", percent <= 100);
  backdrop->opacity = percent / 100;
  return faults == 0;
}

static gboolean
validate_backdrop (MusterDialog *dialog)
{
  return read_backdrop (dialog, &(MusterBackdrop){ 0 });
}

static void
on_backdrop_accepted (gpointer page, MusterDialog *dialog)
{
  g_autoptr (MusterSidecar) sidecar = muster_read_sidecar_for (page, file_of (page));
  MusterBackdrop backdrop = MUSTER_DEFAULT_BACKDROP;

  if (sidecar == NULL || (dialog != NULL && !read_backdrop (dialog, &backdrop)))
    return;
  muster_sidecar_set_backdrop (sidecar, backdrop);
  muster_waypoint_file_commit_sidecar (file_of (page), sidecar);
}

static void
on_backdrop_removed (MusterPage *page)
{
  on_backdrop_accepted (page, NULL);
}

/* Takes ownership of the string @backdrop.file. */
static void
ask_for_placement (MusterPage *page, MusterBackdrop backdrop, gboolean is_new)
{
  MusterDialog *dialog = muster_dialog_ask (
    GTK_WIDGET (page), _ ("Backdrop"),
    _ (
      "Where the image lies under the paths. If you do not know its scale, apply this and then calibrate it in the View menu."),
    _ ("_Apply"), on_backdrop_accepted);

  muster_dialog_fill (dialog, MUSTER_TEMPLATE ("waypoints/backdrop-dialog"));
  g_object_set_data_full (G_OBJECT (dialog), "image", backdrop.file, g_free);
  set_number (dialog, "scale", backdrop.scale);
  set_number (dialog, "x", backdrop.x);
  set_number (dialog, "z", backdrop.z);
  set_number (dialog, "angle", backdrop.angle);
  set_number (dialog, "opacity", backdrop.opacity * 100);
  if (!is_new)
    muster_dialog_add_response (dialog, "remove", _ ("_Remove"), ADW_RESPONSE_DEFAULT);
  g_signal_connect_object (dialog, "response::remove", G_CALLBACK (on_backdrop_removed), page,
                           G_CONNECT_SWAPPED);
  present (dialog, validate_backdrop);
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

static gboolean
read_transform (MusterDialog *dialog, MusterTransform *transform)
{
  static const char *const ids[] = { "x", "y", "z", "angle", "factor" };
  double *values[] = { &transform->shift.x, &transform->shift.y, &transform->shift.z,
                       &transform->angle, &transform->factor };
  guint faults = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
    faults += !read_number (dialog, ids[i], -G_MAXDOUBLE, values[i]);
  transform->angle *= G_PI / 180;
  return faults == 0;
}

static gboolean
validate_transform (MusterDialog *dialog)
{
  return read_transform (dialog, &(MusterTransform){ 0 });
}

static void
on_transform_accepted (gpointer page, MusterDialog *dialog)
{
  MusterTransform transform = { 0 };

  if (read_transform (dialog, &transform))
    muster_waypoints_transform_selection (file_of (page), transform);
}

void
muster_show_transform_dialog (MusterPage *page)
{
  MusterDialog *dialog = muster_dialog_ask (GTK_WIDGET (page), _ ("Transform Selection"), NULL,
                                            _ ("_Apply"), on_transform_accepted);

  muster_dialog_fill (dialog, MUSTER_TEMPLATE ("waypoints/transform-dialog"));
  present (dialog, validate_transform);
}

static gboolean
validate_distance (MusterDialog *dialog)
{
  return read_number (dialog, "distance", 1e-3, &(double){ 0 });
}

static void
on_distance_accepted (gpointer canvas, MusterDialog *dialog)
{
  MusterTool *tool = muster_canvas_get_tool (canvas);
  g_autoptr (GError) error = NULL;
  double metres;

  if (!read_number (dialog, "distance", 1e-3, &metres))
    return;
  if (!muster_tool_calibrate (tool, metres, &error))
    muster_ui_toast (canvas, error->message);
  else if (muster_waypoint_file_get_geometry (tool->file)->n_waypoints == 0)
    muster_canvas_fit (canvas, FALSE); /* The backdrop is all that there is to see. */
  g_object_set (canvas, "tool", "select", NULL);
}

void
muster_show_calibrate_dialog (MusterCanvas *canvas)
{
  const MusterTool *tool = muster_canvas_get_tool (canvas);
  MusterDialog *dialog =
    muster_dialog_ask (GTK_WIDGET (canvas), _ ("Calibrate the Backdrop"),
                       _ ("How far apart are the two points really? The first stays where it is."),
                       _ ("_Apply"), on_distance_accepted);

  muster_dialog_fill (dialog, MUSTER_TEMPLATE ("waypoints/calibrate-dialog"));
  set_number (dialog, "distance",
              muster_round (muster_point_distance (tool->ruler[0], tool->ruler[1]) * 100) / 100);
  present (dialog, validate_distance);
  gtk_widget_grab_focus (muster_dialog_find (dialog, "distance"));
}

static gboolean
read_pixels (MusterDialog *dialog, const char *id, int *pixels)
{
  double value;

  if (!read_number (dialog, id, 16, &value) || !mark (dialog, id, value <= MUSTER_MAX_PICTURE_SIZE))
    return FALSE;
  *pixels = (int) value;
  return TRUE;
}

static gboolean
read_picture_size (MusterDialog *dialog, MusterPictureRequest *request)
{
  const gboolean has_width = read_pixels (dialog, "width", &request->width);

  return read_pixels (dialog, "height", &request->height) && has_width;
}

static gboolean
validate_picture_size (MusterDialog *dialog)
{
  return read_picture_size (dialog, &(MusterPictureRequest){ 0 });
}

static void
on_picture_file_chosen (gpointer canvas, const char *path)
{
  const MusterPictureRequest *request = g_object_get_data (canvas, "picture-request");
  g_autoptr (GBytes) bytes =
    muster_canvas_export (canvas, request->format, request->width, request->height);

  muster_ui_export (canvas, path, bytes);
}

static void
on_picture_size_accepted (gpointer canvas, MusterDialog *dialog)
{
  MusterPictureRequest *request = g_object_get_data (canvas, "picture-request");

  if (read_picture_size (dialog, request))
    muster_choose_export_file (canvas,
                               request->format == MUSTER_PICTURE_PNG ? "paths.png" : "paths.svg",
                               on_picture_file_chosen);
}

void
muster_show_picture_dialog (MusterCanvas *canvas, MusterPictureFormat format)
{
  const MusterCanvasTransform *view = &muster_canvas_get_tool (canvas)->view;
  g_autofree char *body = g_strdup_printf (
    _ ("It shows all that is in view, with up to %d pixels a side."), MUSTER_MAX_PICTURE_SIZE);
  MusterDialog *dialog = muster_dialog_ask (GTK_WIDGET (canvas), _ ("Size of the Picture"), body,
                                            _ ("_Export…"), on_picture_size_accepted);

  g_object_set_data_full (
    G_OBJECT (canvas), "picture-request",
    g_memdup2 (&(MusterPictureRequest){ .format = format }, sizeof (MusterPictureRequest)), g_free);
  muster_dialog_fill (dialog, MUSTER_TEMPLATE ("waypoints/picture-dialog"));
  set_number (dialog, "width", view->width);
  set_number (dialog, "height", view->height);
  present (dialog, validate_picture_size);
}

void
muster_choose_export_file (GtkWidget *near, const char *name, MusterChosenFunc handler)
{
  const char *path = muster_page_get_path (muster_page_of (near));
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : NULL;

  muster_ui_choose_file (near,
                         (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_SAVE,
                                          .title = _ ("Export"),
                                          .folder = folder,
                                          .name = name },
                         handler);
}
