/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A monitor for one file among thousands. Each GFileMonitor slows every turn of the loop that it is
 * made in, so these live in a loop of their own. */

#pragma once

#include "muster-file.h"

G_BEGIN_DECLS

/* For the main thread alone. */
typedef struct _MusterFileAlarm MusterFileAlarm;

/* Calls @func in the main loop whenever the file may have changed since it had @stamp. */
MusterFileAlarm *muster_file_alarm_new (const char *path, const MusterStamp *stamp,
                                        GSourceOnceFunc func, gpointer data);
void muster_file_alarm_free (MusterFileAlarm *self);

G_END_DECLS
