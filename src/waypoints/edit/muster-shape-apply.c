/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Writes a computed shape. Waypoints that stay keep every byte that does not change. */

#include "muster-shape.h"

#include "muster-layout.h"
#include "muster-turn-states.h"
#include "muster-waypoint-edit.h"
#include "muster-waypoint-markup.h"

typedef struct {
  const MusterPathGeometry *geometry;
  MusterEdit *edit;
  MusterNamePool *node_names, *agent_names, *path_names;
  GHashTable *renamed; /* a waypoint's MusterNode → its new name, which the stretches own */
} Writer;

static void
add_new_point (Writer *self, MusterMarkup *markup, const char *path, const MusterShapedPoint *point)
{
  g_autofree char *wanted = g_strconcat (path[0] != '\0' ? path : "point", "_1", NULL);

  muster_markup_add_waypoint (
    markup, &(MusterNewWaypoint){ .name = (char *) muster_name_pool_take (self->node_names, wanted),
                                  .position = point->position,
                                  .speed = point->speed });
}

static void
write_copy (Writer *self, const MusterStretch *stretch)
{
  const MusterGeometryPath *original = &self->geometry->paths[stretch->path];
  const char *name =
    muster_name_pool_take (self->path_names, original->name[0] != '\0' ? original->name : "path1");
  g_auto (MusterMarkup) markup = muster_markup_new (self->edit);

  muster_markup_begin_path (&markup, name);
  for (guint i = 0; i < stretch->points->len; i++)
    add_new_point (self, &markup, name, &g_array_index (stretch->points, MusterShapedPoint, i));
  muster_markup_end_path (&markup);
  muster_edit_insert (self->edit, muster_place_last (muster_node_parent (original->node)),
                      markup.text->str);
  muster_edit_select_inserted (self->edit);
}

static void
change_waypoint (Writer *self, const MusterShapedPoint *point)
{
  const MusterGeometryWaypoint *waypoint = &self->geometry->waypoints[point->source];

  muster_edit_move_point (self->edit, waypoint->node, "position", waypoint->position,
                          point->position);
  if (point->speed != waypoint->speed)
    muster_edit_set_speed (self->edit, waypoint->node, point->speed);
  if (point->name != NULL) {
    muster_edit_set_attribute (self->edit, waypoint->node, "name", point->name);
    g_hash_table_insert (self->renamed, (gpointer) waypoint->node, point->name);
  }
}

static void
insert_after (Writer *self, guint waypoint, MusterMarkup *markup)
{
  if (markup->text->len > 0)
    muster_edit_insert (self->edit, muster_place_after (self->geometry->waypoints[waypoint].node),
                        markup->text->str);
  g_string_truncate (markup->text, 0);
}

static void
write_points (Writer *self, const MusterStretch *stretch)
{
  g_auto (MusterMarkup) markup = muster_markup_new (self->edit);
  guint next = stretch->first; /* the first waypoint that is not dealt with yet */

  for (guint i = 0; i < stretch->points->len; i++) {
    const MusterShapedPoint *point = &g_array_index (stretch->points, MusterShapedPoint, i);

    if (point->source == MUSTER_NONE) {
      add_new_point (self, &markup, self->geometry->paths[stretch->path].name, point);
      continue;
    }
    insert_after (self, next - 1, &markup);
    for (; next < point->source; next++)
      muster_edit_remove_element (self->edit, self->geometry->waypoints[next].node);
    change_waypoint (self, point);
    next++;
  }
  insert_after (self, next - 1, &markup);
}

/* Updates @agent's reference if its target is renamed, and moves its start with the target if it
 * starts exactly there. */
static void
follow_target (Writer *self, const MusterStretch *stretch, const MusterGeometryAgent *agent)
{
  for (guint i = 0; i < stretch->points->len; i++) {
    const MusterShapedPoint *point = &g_array_index (stretch->points, MusterShapedPoint, i);

    if (point->source != agent->target)
      continue;
    if (point->name != NULL && muster_node_attribute (agent->node, "curwaypoint") != NULL)
      muster_edit_set_attribute (self->edit, agent->node, "curwaypoint", point->name);
    if (muster_node_child (agent->node, "startpos") != NULL &&
        muster_point_distance (agent->start, self->geometry->waypoints[agent->target].position) ==
          0)
      muster_edit_move_point (self->edit, agent->node, "startpos", agent->start, point->position);
  }
}

static void
write_starts (Writer *self, const MusterStretch *stretch)
{
  const MusterNode *path = self->geometry->paths[stretch->path].node;
  g_auto (MusterMarkup) markup = muster_markup_new (self->edit);

  for (guint i = 0; i < stretch->starts->len; i++) {
    const MusterShapedStart *start = &g_array_index (stretch->starts, MusterShapedStart, i);
    const MusterGeometryAgent *agent =
      start->agent != MUSTER_NONE ? &self->geometry->agents[start->agent] : NULL;
    g_autofree char *target = muster_path_geometry_dup_name (self->geometry, start->target);

    if (agent == NULL) {
      muster_markup_add_agent (&markup, muster_name_pool_take (self->agent_names, "agent1"), target,
                               start->position);
      continue;
    }
    if (agent->target != start->target)
      muster_edit_set_attribute (self->edit, agent->node, "curwaypoint", target);
    muster_edit_move_point (self->edit, agent->node, "startpos", agent->start, start->position);
  }
  if (markup.text->len > 0)
    muster_edit_insert (self->edit, (MusterPlace){ path, muster_node_last_child (path, "agent") },
                        markup.text->str);
}

static void
write_stretch (Writer *self, const MusterStretch *stretch)
{
  write_points (self, stretch);
  if (stretch->starts->len > 0) {
    write_starts (self, stretch);
    return;
  }
  MUSTER_FOREACH_NAMED (node, self->geometry->paths[stretch->path].node, "agent")
    follow_target (self, stretch,
                   &self->geometry->agents[muster_path_geometry_agent_of (self->geometry, node)]);
}

void
muster_shape_apply (MusterWaypointFile *file, const GPtrArray *stretches)
{
  MusterDocument *document = muster_waypoint_file_get_document (file);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (file);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  g_autoptr (MusterNamePool) node_names = muster_waypoints_list_names (geometry->index, "node");
  g_autoptr (MusterNamePool) agent_names = muster_waypoints_list_names (geometry->index, "agent");
  g_autoptr (MusterNamePool) path_names = muster_waypoints_list_names (geometry->index, "path");
  g_autoptr (GHashTable) renamed = g_hash_table_new (NULL, NULL);
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, NULL);
  Writer writer = { .geometry = geometry,
                    .edit = edit,
                    .node_names = node_names,
                    .agent_names = agent_names,
                    .path_names = path_names,
                    .renamed = renamed };

  for (guint i = 0; i < stretches->len; i++) {
    const MusterStretch *stretch = g_ptr_array_index (stretches, i);

    (stretch->is_copy ? write_copy : write_stretch) (&writer, stretch);
  }
  if (sidecar != NULL) {
    muster_states_follow_places (edit, sidecar, geometry, renamed);
    muster_waypoints_update_cues (sidecar, geometry, renamed);
  }
  muster_waypoint_file_apply (file, edit, sidecar);
}
