/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-dialog.h"
#include "muster-exportable.h"
#include "muster-playback.h"

G_BEGIN_DECLS

/* MusterRecordingDialog draws a video frame by frame and shows its progress. It writes the file
 * only once the video is whole, so a cancelled recording changes nothing. */
#define MUSTER_TYPE_RECORDING_DIALOG (muster_recording_dialog_get_type ())
G_DECLARE_FINAL_TYPE (MusterRecordingDialog, muster_recording_dialog, MUSTER, RECORDING_DIALOG,
                      MusterDialog)

typedef struct {
  double start, end; /* on the timeline, in seconds */
  double rate;       /* of the playback */
  int width, height;
} MusterRecording;

/* Records @view, which follows @playback, into the file at @path. */
void muster_record_video (MusterExportable *view, MusterPlayback *playback,
                          MusterRecording recording, const char *path);

G_END_DECLS
