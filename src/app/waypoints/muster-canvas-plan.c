/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Draws the scene from above, under the canvas's paths. The picture is rendered in a thread and
 * extends beyond the view, so no frame waits for it. Until a new one is ready, the old one is
 * stretched to fit. */

#include "muster-canvas-private.h"

#include "muster-plan-view.h"

/* How many pixels the picture extends beyond the view. A new picture is begun when the view has
 * moved by half of this. */
#define MARGIN 256
/* The limit in pixels for the picture's offset and size. The renderer uses single precision, and
 * cannot place anything beyond it. */
#define MAX_EXTENT 1e7

typedef struct {
  MusterCanvasPlan plan;
  MusterWorld *world;
  MusterColor ink;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  muster_canvas_plan_clear (&job->plan);
  muster_world_unref (job->world);
  g_free (job);
}

static void
render_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;

  g_task_return_pointer (
    task, muster_plan_view_render (job->world, &job->plan.view, job->plan.density, job->ink),
    (GDestroyNotify) cairo_surface_destroy);
}

static void
on_rendered (GObject *source, GAsyncResult *result, gpointer data)
{
  GWeakRef *canvas = data;
  g_autoptr (MusterCanvas) self = g_weak_ref_get (canvas);
  Job *job = g_task_get_task_data (G_TASK (result));

  g_weak_ref_clear (canvas);
  g_free (canvas);
  if (self == NULL)
    return;
  muster_canvas_plan_clear (&self->plan);
  self->plan = job->plan;
  job->plan = (MusterCanvasPlan){ 0 };
  self->plan.texture =
    muster_texture_new_for_surface (g_task_propagate_pointer (G_TASK (result), NULL));
  self->is_planning = FALSE;
  muster_canvas_redraw (self);
}

static void
begin_rendering (MusterCanvas *self, const MusterPainting *painting)
{
  const MusterCanvasTransform *view = &painting->view;
  const MusterPoint corner =
    muster_canvas_transform_unproject (view, (MusterPixel){ -MARGIN, -MARGIN });
  GWeakRef *canvas = g_new (GWeakRef, 1);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_rendered, canvas);
  Job *job = g_new (Job, 1);

  g_weak_ref_init (canvas, self);
  *job = (Job){ .plan = { .surfaces = muster_surfaces_ref (painting->world->surfaces),
                          .view = { .x = corner.x,
                                    .z = corner.z,
                                    .scale = view->scale,
                                    .width = view->width + 2 * MARGIN,
                                    .height = view->height + 2 * MARGIN },
                          .density = gtk_widget_get_scale_factor (GTK_WIDGET (self)),
                          .dark = painting->dark },
                .world = muster_world_ref (painting->world),
                .ink = muster_painting_get_ink (painting) };
  self->is_planning = TRUE;
  g_task_set_task_data (task, job, job_free);
  g_task_run_in_thread (task, render_in_thread);
}

static MusterPixel
locate_corner (const MusterCanvasPlan *plan, const MusterCanvasTransform *view)
{
  return muster_canvas_transform_project (view,
                                          (MusterPoint){ .x = plan->view.x, .z = plan->view.z });
}

static gboolean
is_current (MusterCanvas *self, const MusterPainting *painting)
{
  const MusterCanvasPlan *plan = &self->plan;
  const MusterPixel corner = locate_corner (plan, &painting->view);
  const double slack = MARGIN / 2.0;

  return plan->surfaces == painting->world->surfaces && plan->dark == painting->dark &&
         plan->density == gtk_widget_get_scale_factor (GTK_WIDGET (self)) &&
         plan->view.scale == painting->view.scale && corner.x < -slack &&
         corner.x + plan->view.width > painting->view.width + slack && corner.y < -slack &&
         corner.y + plan->view.height > painting->view.height + slack;
}

void
muster_canvas_draw_plan (MusterCanvas *self, GtkSnapshot *snapshot, const MusterPainting *painting)
{
  const MusterCanvasPlan *plan = &self->plan;
  const MusterPixel corner = locate_corner (plan, &painting->view);
  double factor;

  if (painting->world->surfaces == NULL) {
    muster_canvas_plan_clear (&self->plan);
    return;
  }
  if (!self->is_planning && !is_current (self, painting))
    begin_rendering (self, painting);
  if (plan->texture == NULL)
    return;
  factor = painting->view.scale / plan->view.scale;
  if (fabs (corner.x) + fabs (corner.y) + factor * plan->view.width < MAX_EXTENT)
    gtk_snapshot_append_texture (snapshot, plan->texture,
                                 &GRAPHENE_RECT_INIT ((float) round (corner.x),
                                                      (float) round (corner.y),
                                                      (float) (plan->view.width * factor),
                                                      (float) (plan->view.height * factor)));
}

void
muster_canvas_plan_clear (MusterCanvasPlan *plan)
{
  g_clear_pointer (&plan->surfaces, muster_surfaces_unref);
  g_clear_object (&plan->texture);
}
