/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A MusterFileAlarm monitors one file, and is cheap enough for thousands. Each GFileMonitor
 * slows every turn of the main loop that it is made in, so the monitors run in a thread of their
 * own. */

#pragma once

#include "muster-file.h"

G_BEGIN_DECLS

/* Use an alarm only from the main thread. */
typedef struct _MusterFileAlarm MusterFileAlarm;

/* Calls @func in the main loop whenever the file may have changed since it had @stamp. */
MusterFileAlarm *muster_file_alarm_new (const char *path, const MusterStamp *stamp,
                                        GSourceOnceFunc func, gpointer data);
void muster_file_alarm_free (MusterFileAlarm *self);

G_END_DECLS
