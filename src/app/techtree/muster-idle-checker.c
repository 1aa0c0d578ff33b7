/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-idle-checker.h"

#include "muster-tree-check.h"

#define SLICE (15 * G_TIME_SPAN_MILLISECOND)
#define PAUSE_MS 25
#define FIRST_DELAY_MS 400

struct _MusterIdleChecker {
  MusterTree *tree; /* unowned */
  GtkWidget *page;  /* unowned */
  MusterTreeChecker *checker;
  guint source;
};

static void schedule (MusterIdleChecker *self);

static gboolean
run_slice (gpointer data)
{
  MusterIdleChecker *self = data;
  const gboolean any_left = muster_tree_checker_run (self->checker, SLICE);

  self->source = 0;
  if (any_left)
    schedule (self);
  return G_SOURCE_REMOVE;
}

/* The delay is longer while the page has no size yet, so that the page is drawn first. */
static void
schedule (MusterIdleChecker *self)
{
  if (self->source == 0)
    self->source = g_timeout_add_full (
      G_PRIORITY_LOW, gtk_widget_get_width (self->page) > 0 ? PAUSE_MS : FIRST_DELAY_MS, run_slice,
      self, NULL);
}

MusterIdleChecker *
muster_idle_checker_new (MusterTree *tree, GtkWidget *page)
{
  MusterIdleChecker *self = g_new (MusterIdleChecker, 1);

  *self =
    (MusterIdleChecker){ .tree = tree, .page = page, .checker = muster_tree_checker_new (tree) };
  g_signal_connect_swapped (tree, "changed", G_CALLBACK (schedule), self);
  g_signal_connect_swapped (tree, "file-changed", G_CALLBACK (schedule), self);
  schedule (self);
  return self;
}

void
muster_idle_checker_free (MusterIdleChecker *self)
{
  g_signal_handlers_disconnect_by_data (self->tree, self);
  g_clear_handle_id (&self->source, g_source_remove);
  muster_tree_checker_free (self->checker);
  g_free (self);
}
