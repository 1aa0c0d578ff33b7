/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-scene-map.h"

#include "muster-compat.h"
#include "muster-map-image.h"

/* How many pixels the picture extends beyond the view. A new picture is begun when the view has
 * moved by half of this. */
#define MARGIN 256
/* The limit in pixels for the picture's offset and size. The renderer uses single precision, and
 * cannot place anything beyond it. */
#define MAX_EXTENT 1e7

/* A picture of the scene from above, with the inputs that it was rendered from. */
typedef struct {
  MusterSurfaces *surfaces; /* NULL without a picture */
  MusterMapOptions options; /* it owns their walkable surface */
  MusterCanvasTransform view;
  int density;
  gboolean dark;
  GdkTexture *texture;
} Picture;

struct _MusterSceneMap {
  GObject parent_instance;

  Picture picture;
  gboolean is_rendering;
  GtkWidget *widget; /* weak */
};

G_DEFINE_FINAL_TYPE (MusterSceneMap, muster_scene_map, G_TYPE_OBJECT)

typedef struct {
  Picture picture;
  MusterWorld *world;
  MusterColor ink;
} Job;

static void
picture_clear (Picture *picture)
{
  g_clear_pointer (&picture->surfaces, muster_surfaces_unref);
  if (picture->options.walkable != NULL)
    muster_solid_unref ((MusterSolid *) g_steal_pointer (&picture->options.walkable));
  g_clear_object (&picture->texture);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  picture_clear (&job->picture);
  muster_world_unref (job->world);
  g_free (job);
}

static void
render_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;

  g_task_return_pointer (task,
                         muster_map_image_render (job->world, &job->picture.options,
                                                  &job->picture.view, job->picture.density,
                                                  job->ink),
                         (GDestroyNotify) cairo_surface_destroy);
}

static void
on_rendered (GObject *source, GAsyncResult *result, gpointer data)
{
  MusterSceneMap *self = MUSTER_SCENE_MAP (source);
  Job *job = g_task_get_task_data (G_TASK (result));

  picture_clear (&self->picture);
  self->picture = job->picture;
  job->picture = (Picture){ 0 };
  self->picture.texture =
    muster_compat_new_texture_for_surface (g_task_propagate_pointer (G_TASK (result), NULL));
  self->is_rendering = FALSE;
  if (self->widget != NULL)
    gtk_widget_queue_draw (self->widget);
}

static void
begin_rendering (MusterSceneMap *self, const MusterPainting *painting)
{
  const MusterCanvasTransform *view = &painting->view;
  const MusterPoint corner =
    muster_canvas_transform_unproject (view, (MusterPixel){ -MARGIN, -MARGIN });
  g_autoptr (GTask) task = g_task_new (self, NULL, on_rendered, NULL);
  Job *job = g_new (Job, 1);

  *job = (Job){ .picture = { .surfaces = muster_surfaces_ref (painting->world->surfaces),
                             .options = painting->map,
                             .view = { .x = corner.x,
                                       .z = corner.z,
                                       .scale = view->scale,
                                       .width = view->width + 2 * MARGIN,
                                       .height = view->height + 2 * MARGIN },
                             .density = gtk_widget_get_scale_factor (self->widget),
                             .dark = painting->dark },
                .world = muster_world_ref (painting->world),
                .ink = muster_painting_get_ink (painting) };
  if (painting->map.walkable != NULL)
    muster_solid_ref (painting->map.walkable);
  self->is_rendering = TRUE;
  g_task_set_task_data (task, job, job_free);
  g_task_run_in_thread (task, render_in_thread);
}

static MusterPixel
locate_corner (const Picture *picture, const MusterCanvasTransform *view)
{
  return muster_canvas_transform_project (
    view, (MusterPoint){ .x = picture->view.x, .z = picture->view.z });
}

static gboolean
is_current (MusterSceneMap *self, const MusterPainting *painting)
{
  const Picture *picture = &self->picture;
  const MusterPixel corner = locate_corner (picture, &painting->view);
  const double slack = MARGIN / 2.0;

  return picture->surfaces == painting->world->surfaces && picture->dark == painting->dark &&
         picture->options.is_cut == painting->map.is_cut &&
         picture->options.cut == painting->map.cut &&
         picture->options.walkable == painting->map.walkable &&
         picture->density == gtk_widget_get_scale_factor (self->widget) &&
         picture->view.scale == painting->view.scale && corner.x < -slack &&
         corner.x + picture->view.width > painting->view.width + slack && corner.y < -slack &&
         corner.y + picture->view.height > painting->view.height + slack;
}

static void
muster_scene_map_finalize (GObject *object)
{
  picture_clear (&MUSTER_SCENE_MAP (object)->picture);
  g_clear_weak_pointer (&MUSTER_SCENE_MAP (object)->widget);
  G_OBJECT_CLASS (muster_scene_map_parent_class)->finalize (object);
}

static void
muster_scene_map_class_init (MusterSceneMapClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_scene_map_finalize;
}

static void
muster_scene_map_init (MusterSceneMap *self)
{
}

void
muster_scene_map_draw (MusterSceneMap *self, GtkWidget *widget, GtkSnapshot *snapshot,
                       const MusterPainting *painting)
{
  const Picture *picture = &self->picture;
  const MusterPixel corner = locate_corner (picture, &painting->view);
  double factor;

  g_set_weak_pointer (&self->widget, widget);
  if (painting->world->surfaces == NULL) {
    picture_clear (&self->picture);
    return;
  }
  if (!self->is_rendering && !is_current (self, painting))
    begin_rendering (self, painting);
  if (picture->texture == NULL)
    return;
  factor = painting->view.scale / picture->view.scale;
  if (fabs (corner.x) + fabs (corner.y) + factor * picture->view.width < MAX_EXTENT)
    gtk_snapshot_append_texture (snapshot, picture->texture,
                                 &GRAPHENE_RECT_INIT ((float) round (corner.x),
                                                      (float) round (corner.y),
                                                      (float) (picture->view.width * factor),
                                                      (float) (picture->view.height * factor)));
}
