/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Drawing a path. Its points are kept in the tool's @sketch until the drawing is finished. */

#include "muster-tool-private.h"

#include "muster-path-settings.h"
#include "muster-waypoint-edit.h"

/* In pixels. */
#define CLOSING_REACH 8.0

static const MusterNode *
get_anchor (const MusterTool *self)
{
  return self->anchor != NULL ? muster_element_get_node (self->anchor) : NULL;
}

/* Checks whether the pointer is on the other end of a path that has at least three points. */
static gboolean
is_closing (const MusterTool *self)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self->file);
  const guint anchor = muster_path_geometry_waypoint_of (geometry, get_anchor (self));
  guint count = self->sketch->len;
  MusterPoint end;

  if (count == 0)
    return FALSE;
  end = g_array_index (self->sketch, MusterPoint, 0);
  if (anchor != MUSTER_NONE) {
    const MusterGeometryPath *path = &geometry->paths[geometry->waypoints[anchor].path];

    end = geometry->waypoints[anchor == path->first ? path->first + path->count - 1 : path->first]
            .position;
    count += path->count - 1;
  }
  return count >= 3 && muster_tool_measure_pixels (self, self->pointer, end) <= CLOSING_REACH;
}

static void
close_sketch (MusterTool *self)
{
  MusterHistory *history =
    muster_document_get_history (muster_waypoint_file_get_document (self->file));
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (self->file, NULL);
  g_autofree char *name = NULL;

  muster_history_begin (history, NULL);
  if (get_anchor (self) != NULL)
    muster_document_select (muster_waypoint_file_get_document (self->file), get_anchor (self));
  muster_tool_finish_sketch (self);
  name = muster_node_dup (muster_waypoints_get_current_path (self->file), "name");
  if (sidecar != NULL) {
    muster_sidecar_set_path_loops (sidecar, muster_waypoint_file_get_geometry (self->file),
                                   name != NULL ? name : "", TRUE);
    muster_waypoint_file_commit_sidecar (self->file, sidecar);
  }
  muster_history_end (history);
}

void
muster_tool_press_to_draw (MusterTool *self, const GArray *picks, MusterKeys keys, int n_presses)
{
  const MusterPick *pick = picks->len > 0 ? &g_array_index (picks, MusterPick, 0) : NULL;
  MusterPoint point = muster_tool_snap (self, self->pointer, keys);

  if (is_closing (self)) {
    close_sketch (self);
    return;
  }
  if (self->sketch->len > 0 &&
      muster_tool_measure_pixels (
        self, self->pointer, g_array_index (self->sketch, MusterPoint, self->sketch->len - 1)) <
        DRAG_THRESHOLD + n_presses * DRAG_THRESHOLD) {
    if (n_presses > 1)
      muster_tool_finish_sketch (self);
    return;
  }
  if (self->sketch->len == 0 && pick != NULL && pick->waypoint != MUSTER_NONE &&
      (muster_node_next (pick->node, "node") == NULL ||
       muster_node_previous (pick->node, "node") == NULL)) {
    self->anchor = muster_model_get_element (MUSTER_MODEL (self->file), pick->node);
    point = pick->position;
  }
  g_array_append_val (self->sketch, point);
}

gboolean
muster_tool_finish_sketch (MusterTool *self)
{
  g_autoptr (GArray) points = g_array_copy (self->sketch);
  const MusterNode *neighbour = get_anchor (self);
  const MusterNode *path = muster_waypoints_get_current_path (self->file);
  const gboolean before = neighbour != NULL && muster_node_next (neighbour, "node") != NULL;

  if (!muster_tool_cancel_sketch (self))
    return FALSE;
  if (neighbour != NULL)
    g_array_remove_index (points, 0);
  else if (muster_node_child (path, "node") == NULL)
    neighbour = path;
  for (guint i = 0; before && i < points->len / 2; i++) {
    const MusterPoint point = g_array_index (points, MusterPoint, i);

    g_array_index (points, MusterPoint, i) =
      g_array_index (points, MusterPoint, points->len - 1 - i);
    g_array_index (points, MusterPoint, points->len - 1 - i) = point;
  }
  if (points->len > 0)
    muster_waypoints_insert (self->file, neighbour, before, points);
  return TRUE;
}

gboolean
muster_tool_drop_last_point (MusterTool *self)
{
  if (self->sketch->len <= 1)
    return muster_tool_cancel_sketch (self);
  g_array_set_size (self->sketch, self->sketch->len - 1);
  return TRUE;
}

gboolean
muster_tool_cancel_sketch (MusterTool *self)
{
  const gboolean was_drawing = self->sketch->len > 0;

  g_array_set_size (self->sketch, 0);
  g_clear_object (&self->anchor);
  return was_drawing;
}
