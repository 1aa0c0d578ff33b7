/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The element classes of a waypoint file, and their lists. */

#include "muster-waypoint-file.h"

#include <string.h>

struct _MusterPath {
  MusterElement parent_instance;

  gboolean folded;
};

struct _MusterWaypoint {
  MusterElement parent_instance;
};

struct _MusterAgent {
  MusterElement parent_instance;
};

G_DEFINE_FINAL_TYPE (MusterPath, muster_path, MUSTER_TYPE_ELEMENT)
G_DEFINE_FINAL_TYPE (MusterWaypoint, muster_waypoint, MUSTER_TYPE_ELEMENT)
G_DEFINE_FINAL_TYPE (MusterAgent, muster_agent, MUSTER_TYPE_ELEMENT)

static void
muster_path_class_init (MusterPathClass *klass)
{
  static const MusterElementProperty properties[] = { { "name", "@name", G_TYPE_STRING }, { 0 } };

  muster_element_class_install (MUSTER_ELEMENT_CLASS (klass), properties);
}

static void
muster_path_init (MusterPath *self)
{
}

static void
muster_waypoint_class_init (MusterWaypointClass *klass)
{
  static const MusterElementProperty properties[] = {
    { "name", "@name", G_TYPE_STRING },
    { "x", "position/@x", G_TYPE_DOUBLE },
    { "y", "position/@y", G_TYPE_DOUBLE },
    { "z", "position/@z", G_TYPE_DOUBLE },
    { "speed", "waypoint/@speed", G_TYPE_DOUBLE },
    { "wait", "waypoint/wait/@duration", G_TYPE_DOUBLE },
    { 0 },
  };

  muster_element_class_install (MUSTER_ELEMENT_CLASS (klass), properties);
}

static void
muster_waypoint_init (MusterWaypoint *self)
{
}

static void
muster_agent_class_init (MusterAgentClass *klass)
{
  static const MusterElementProperty properties[] = {
    { "name", "@name", G_TYPE_STRING },
    { "current-waypoint", "@curwaypoint", G_TYPE_STRING },
    { "template", "@template", G_TYPE_STRING },
    { "start-spawn", "@startspawn", G_TYPE_BOOLEAN },
    { "in-scene", "@inscene", G_TYPE_BOOLEAN },
    { "active", "agentstate/@active", G_TYPE_BOOLEAN },
    { 0 },
  };

  muster_element_class_install (MUSTER_ELEMENT_CLASS (klass), properties);
}

static void
muster_agent_init (MusterAgent *self)
{
}

static void
collect_outline (const MusterNode *root, const char *query, GPtrArray *nodes, gpointer model)
{
  g_autofree char *wanted = g_utf8_casefold (query, -1);

  MUSTER_FOREACH_NAMED (path, root, "path") {
    g_autoptr (MusterElement) element = muster_model_get_element (model, path);
    const gboolean is_whole = query[0] == '\0' || muster_node_is_named_like (path, wanted);
    const guint position = nodes->len;

    g_ptr_array_add (nodes, (gpointer) path);
    if (is_whole && MUSTER_IS_PATH (element) && MUSTER_PATH (element)->folded)
      continue;
    MUSTER_FOREACH_CHILD (child, path) {
      if ((muster_node_is (child, "node") || muster_node_is (child, "agent")) &&
          (is_whole || muster_node_is_named_like (child, wanted)))
        g_ptr_array_add (nodes, (gpointer) child);
    }
    if (!is_whole && nodes->len == position + 1)
      g_ptr_array_remove_index (nodes, position);
  }
}

MusterElementList *
muster_waypoint_file_list_outline (MusterWaypointFile *self)
{
  return muster_element_list_new (MUSTER_MODEL (self), collect_outline, self);
}

void
muster_path_set_folded (MusterPath *self, gboolean folded)
{
  self->folded = folded;
}

gboolean
muster_path_is_folded (MusterPath *self)
{
  return self->folded;
}
