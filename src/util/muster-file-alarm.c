/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-file-alarm.h"

/* The main thread and the worker thread both hold references to an alarm. */
struct _MusterFileAlarm {
  char *path;
  MusterStamp stamp;
  GFileMonitor *monitor; /* nullable; used by the worker thread */
  GSourceOnceFunc func;  /* NULL once the alarm is freed; used by the main thread */
  gpointer data;
};

static void
alarm_clear (gpointer data)
{
  g_free (((MusterFileAlarm *) data)->path);
}

static void
alarm_unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, alarm_clear);
}

static gpointer
run_worker (gpointer context)
{
  g_main_context_push_thread_default (context);
  for (;;)
    g_main_context_iteration (context, TRUE);
  return NULL;
}

/* Queues a call of @func in @context, or in the main loop if @context is NULL. */
static void
run_in (GMainContext *context, GSourceFunc func, MusterFileAlarm *self)
{
  g_autoptr (GSource) source = g_idle_source_new ();

  g_source_set_priority (source, G_PRIORITY_DEFAULT);
  g_source_set_callback (source, func, g_atomic_rc_box_acquire (self), alarm_unref);
  g_source_attach (source, context);
}

static GMainContext *
get_worker (void)
{
  static GMainContext *context;

  if (context == NULL) {
    context = g_main_context_new ();
    g_thread_unref (g_thread_new ("muster-alarms", run_worker, context));
  }
  return context;
}

static gboolean
ring (gpointer data)
{
  const MusterFileAlarm *self = data;

  if (self->func != NULL)
    self->func (self->data);
  return G_SOURCE_REMOVE;
}

static void
on_changed (MusterFileAlarm *self)
{
  run_in (NULL, ring, self);
}

static gboolean
start_monitor (gpointer data)
{
  MusterFileAlarm *self = data;
  g_autoptr (GFile) file = g_file_new_for_path (self->path);
  MusterStamp now;

  self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_swapped (self->monitor, "changed", G_CALLBACK (on_changed), self);
  muster_file_stamp (self->path, &now);
  if (!muster_stamp_equal (&now, &self->stamp))
    on_changed (self);
  return G_SOURCE_REMOVE;
}

static gboolean
stop_monitor (gpointer data)
{
  MusterFileAlarm *self = data;

  if (self->monitor != NULL) {
    g_signal_handlers_disconnect_by_data (self->monitor, self);
    g_file_monitor_cancel (self->monitor);
  }
  g_clear_object (&self->monitor);
  return G_SOURCE_REMOVE;
}

MusterFileAlarm *
muster_file_alarm_new (const char *path, const MusterStamp *stamp, GSourceOnceFunc func,
                       gpointer data)
{
  MusterFileAlarm *self = g_atomic_rc_box_new (MusterFileAlarm);

  *self = (MusterFileAlarm){ .path = g_strdup (path), .stamp = *stamp, .func = func, .data = data };
  run_in (get_worker (), start_monitor, self);
  return self;
}

void
muster_file_alarm_free (MusterFileAlarm *self)
{
  self->func = NULL;
  run_in (get_worker (), stop_monitor, self);
  alarm_unref (self);
}
