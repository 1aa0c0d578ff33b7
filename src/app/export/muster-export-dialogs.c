/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-export-dialogs.h"

#include "muster-numbers-dialog.h"
#include "muster-page.h"
#include "muster-picture-file.h"
#include "muster-recording-dialog.h"
#include "muster-video-encoder.h"

#define LEAST_SIDE 16
#define MAX_VIDEO_SIDE 3840
/* In seconds of video. */
#define MAX_LENGTH 600

/* The positions of the numbers that are asked for. */
enum {
  WIDTH,
  HEIGHT,
  START,
  END,
  N_NUMBERS
};

/* Returns: (transfer none): the "playback" of @view. */
static MusterPlayback *
get_playback (gpointer view)
{
  g_autoptr (MusterPlayback) playback = NULL;

  g_object_get (view, "playback", &playback, NULL);
  return playback;
}

static int
get_side (gpointer dialog, guint position)
{
  return (int) muster_numbers_dialog_get (dialog, position);
}

static void
export_svg (gpointer dialog, const char *path)
{
  GtkWidget *view = muster_dialog_get_near (dialog);
  g_autoptr (GBytes) contents = muster_exportable_make_svg (
    MUSTER_EXPORTABLE (view), get_side (dialog, WIDTH), get_side (dialog, HEIGHT));

  muster_ui_export (view, path, contents);
}

static void
export_png (gpointer dialog, const char *path)
{
  GtkWidget *view = muster_dialog_get_near (dialog);
  const MusterPictureFile picture = muster_picture_file_begin (
    MUSTER_PICTURE_PNG, get_side (dialog, WIDTH), get_side (dialog, HEIGHT));
  g_autoptr (GError) error = NULL;
  const gboolean is_painted =
    muster_exportable_paint (MUSTER_EXPORTABLE (view), cairo_get_target (picture.cr), &error);
  g_autoptr (GBytes) contents = g_string_free_to_bytes (muster_picture_file_finish (picture));

  if (is_painted)
    muster_ui_export (view, path, contents);
  else
    muster_ui_alert (view, _ ("Could Not Export"), error->message);
}

static MusterRecording
read_recording (gpointer dialog)
{
  return (MusterRecording){ .start = muster_numbers_dialog_get (dialog, START),
                            .end = muster_numbers_dialog_get (dialog, END),
                            .rate = muster_playback_get_rate (
                              get_playback (muster_dialog_get_near (dialog))),
                            .width = get_side (dialog, WIDTH),
                            .height = get_side (dialog, HEIGHT) };
}

static void
export_video (gpointer dialog, const char *path)
{
  GtkWidget *view = muster_dialog_get_near (dialog);

  muster_record_video (MUSTER_EXPORTABLE (view), get_playback (view), read_recording (dialog),
                       path);
}

static gboolean
is_fit_length (MusterNumbersDialog *dialog)
{
  const MusterRecording recording = read_recording (dialog);

  return recording.end > recording.start &&
         recording.end - recording.start <= MAX_LENGTH * recording.rate + 1e-6;
}

static void
on_accepted (gpointer view, gpointer dialog)
{
  const char *name = muster_numbers_dialog_get_subject (dialog);

  muster_choose_export_file (view, name,
                             g_str_has_suffix (name, ".webm")  ? export_video
                             : g_str_has_suffix (name, ".svg") ? export_svg
                                                               : export_png,
                             dialog);
}

static char *
describe_video (MusterPlayback *playback)
{
  return g_strdup_printf (_ ("The timeline is %.2f s long. The video plays a stretch of it at %g×, "
                             "and can last %d minutes, with up to %d pixels a side."),
                          muster_playback_get_duration (playback),
                          muster_playback_get_rate (playback), MAX_LENGTH / 60, MAX_VIDEO_SIDE);
}

/* Proposes what the timeline has in view, as far as a video can last, in hundredths of a second. */
static MusterRecording
propose_stretch (MusterPlayback *playback)
{
  double start, end;

  muster_playback_get_visible_stretch (playback, &start, &end);
  start = floor (start * 100);
  end =
    fmin (ceil (end * 100), start + floor (MAX_LENGTH * muster_playback_get_rate (playback) * 100));
  return (MusterRecording){ .start = start / 100, .end = end / 100 };
}

void
muster_export_view (MusterExportable *view, const char *name)
{
  GtkWidget *widget = GTK_WIDGET (view);
  MusterPlayback *playback = get_playback (view);
  const gboolean is_video = g_str_has_suffix (name, ".webm");
  const int most = is_video ? MAX_VIDEO_SIDE : MUSTER_MAX_PICTURE_SIZE;
  const double duration = ceil (muster_playback_get_duration (playback) * 100) / 100;
  const MusterRecording stretch = propose_stretch (playback);
  const MusterAskedNumber numbers[N_NUMBERS] = {
    [WIDTH] = { _ ("Width, in Pixels"), MIN (gtk_widget_get_width (widget), most), LEAST_SIDE,
                most },
    [HEIGHT] = { _ ("Height, in Pixels"), MIN (gtk_widget_get_height (widget), most), LEAST_SIDE,
                 most },
    [START] = { _ ("Start, in Seconds"), stretch.start, 0, duration },
    [END] = { _ ("End, in Seconds"), stretch.end, 0, duration },
  };
  const MusterNumbersPreset sizes[] = {
    { _ ("As the View"), { numbers[WIDTH].value, numbers[HEIGHT].value } },
    { "720p", { 1280, 720 } },
    { "1080p", { 1920, 1080 } },
    { "1440p", { 2560, 1440 } },
    { "4K", { 3840, 2160 } },
  };
  g_autofree char *body =
    is_video
      ? describe_video (playback)
      : g_strdup_printf (_ ("It shows all that is in view, with up to %d pixels a side."), most);
  g_autoptr (GError) error = NULL;
  MusterNumbersDialog *dialog;

  if (is_video && !muster_video_encoder_check (&error)) {
    muster_ui_alert (widget, _ ("Cannot Make a Video"), error->message);
    return;
  }
  /* The picture is to be the one that the user saw when they asked for it. */
  muster_playback_stop (playback);
  dialog = muster_dialog_new (MUSTER_TYPE_NUMBERS_DIALOG, widget,
                              is_video ? _ ("Export a Video") : _ ("Export a Picture"), body);
  muster_dialog_ask (dialog, _ ("_Export…"), ADW_RESPONSE_SUGGESTED, on_accepted);
  muster_numbers_dialog_set_presets (dialog, _ ("Size"), sizes, G_N_ELEMENTS (sizes));
  if (is_video)
    muster_numbers_dialog_set_test (dialog, is_fit_length);
  muster_numbers_dialog_present (dialog, numbers, is_video ? N_NUMBERS : START, name);
}

void
muster_choose_export_file (GtkWidget *near, const char *name, MusterChosenFunc handler,
                           gpointer owner)
{
  const char *path = muster_page_get_path (muster_page_of (near));
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : NULL;

  muster_ui_choose_file (near,
                         (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_SAVE,
                                          .title = _ ("Export"),
                                          .folder = folder,
                                          .name = name,
                                          .owner = owner },
                         handler);
}
