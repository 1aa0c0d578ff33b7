/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-waypoint-page-private.h"

#include <string.h>

#include "muster-context.h"
#include "muster-cue-edit.h"
#include "muster-export-dialogs.h"
#include "muster-ground-edit.h"
#include "muster-import-dialog.h"
#include "muster-path-dialogs.h"
#include "muster-preview-options.h"
#include "muster-route-export.h"
#include "muster-scene-dialog.h"
#include "muster-site-jobs.h"
#include "muster-timetable.h"
#include "muster-waypoint-edit.h"

static MusterWaypointFile *
file_of (gpointer page)
{
  return MUSTER_WAYPOINT_PAGE (page)->file;
}

static void
try_edit (gpointer page, gboolean (*edit) (MusterWaypointFile *file, GError **error))
{
  g_autoptr (GError) error = NULL;

  if (!edit (file_of (page), &error))
    muster_ui_toast (page, error->message);
}

static void
on_add_path (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  muster_waypoints_add_path (file_of (page));
  g_object_set (MUSTER_WAYPOINT_PAGE (page)->canvas, "tool", "draw", NULL);
}

static void
on_add_waypoint (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  muster_canvas_reveal (MUSTER_WAYPOINT_PAGE (page)->canvas,
                        muster_waypoints_add_waypoint (file_of (page)));
}

static void
on_add_agent (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  try_edit (page, muster_waypoints_add_agent);
}

static void
on_add_cue (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  MusterWaypointPage *self = page;
  MusterPlayback *playback =
    muster_inspector_get_playback (muster_page_layout_get_inspector (self->layout));
  g_autoptr (GError) error = NULL;

  if (!muster_waypoints_add_cue (self->file, muster_playback_get_time (playback), &error)) {
    muster_ui_toast (page, error->message);
    return;
  }
  muster_page_layout_show_panes (self->layout);
  muster_cue_editor_open (self->cue_editor,
                          muster_waypoint_file_get_simulation (self->file)->cues->len - 1);
  muster_cue_editor_take_focus (self->cue_editor);
}

static void
on_add_marker (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  MusterWaypointPage *self = page;

  muster_page_layout_show_panes (self->layout);
  if (!muster_form_add (self->form, "entity"))
    muster_ui_toast (page, _ ("Select a waypoint first"));
}

static void
on_drop (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  try_edit (page, muster_waypoints_drop_to_ground);
}

static void
on_scene (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  muster_show_scene_dialog (page, file_of (page));
}

static void
on_import (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  muster_import_route_file (page);
}

static void
on_cancel_shape (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  gtk_widget_activate_action (GTK_WIDGET (MUSTER_WAYPOINT_PAGE (page)->shape_bar), "shape.cancel",
                              NULL);
}

static void
on_retime_by (GSimpleAction *action, GVariant *means, gpointer page)
{
  g_simple_action_set_state (action, means);
  muster_agent_timeline_set_means (MUSTER_WAYPOINT_PAGE (page)->timeline,
                                   g_str_equal (g_variant_get_string (means, NULL), "wait")
                                     ? MUSTER_RETIME_BY_WAIT
                                     : MUSTER_RETIME_BY_SPEED);
}

static void
on_place_backdrop (GSimpleAction *action, GVariant *tool, gpointer page)
{
  g_object_set (MUSTER_WAYPOINT_PAGE (page)->canvas, "tool", g_variant_get_string (tool, NULL),
                NULL);
}

static void
on_reverse (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  try_edit (page, muster_waypoints_reverse);
}

static void
on_split (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  try_edit (page, muster_waypoints_split);
}

static void
on_join (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  try_edit (page, muster_waypoints_join);
}

static void
on_take_turns (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  muster_take_turns_on_selection (page);
}

static void
tell_of_lock (gpointer page)
{
  muster_ui_toast (page, _ ("What is in a locked path cannot be deleted"));
}

static void
on_delete (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  if (!muster_waypoints_delete (file_of (page)))
    tell_of_lock (page);
}

static void
on_duplicate (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  muster_waypoints_duplicate (file_of (page));
}

static void
on_transform (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  muster_show_transform_dialog (page);
}

static void
on_backdrop (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  muster_show_backdrop_dialog (page);
}

static void
on_shift (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  muster_waypoints_shift (file_of (page),
                          g_str_equal (g_action_get_name (G_ACTION (action)), "move-down"));
}

static void
on_select_all (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  muster_waypoints_select_all (file_of (page));
}

static void
on_select_neighbour (GSimpleAction *action, GVariant *next, gpointer page)
{
  const MusterGeometryWaypoint *waypoint =
    muster_waypoints_select_neighbour (file_of (page), g_variant_get_boolean (next));

  if (waypoint != NULL)
    muster_canvas_reveal (MUSTER_WAYPOINT_PAGE (page)->canvas, waypoint->position);
}

static void
on_raise (GSimpleAction *action, GVariant *metres, gpointer page)
{
  muster_waypoints_transform_selection (
    file_of (page),
    (MusterTransform){ .shift = { .y = g_variant_get_double (metres) }, .factor = 1 });
}

static void
on_copy (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  g_autofree char *text = muster_waypoints_copy (file_of (page));

  if (text != NULL)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (page), text);
  if (g_str_equal (g_action_get_name (G_ACTION (action)), "cut") &&
      !muster_waypoints_delete_copied (file_of (page)))
    tell_of_lock (page);
}

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (MusterWaypointPage) page = data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  g_autoptr (GError) error = NULL;

  if (page->file == NULL)
    return;
  if (text != NULL && text[strspn (text, " \t\r\n")] != '<' && strpbrk (text, "\t,;") != NULL)
    muster_import_route_text (MUSTER_PAGE (page), text);
  else if (!muster_waypoints_paste (page->file, text != NULL ? text : "", &error))
    muster_ui_toast (GTK_WIDGET (page), error->message);
}

static void
on_paste (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (page), NULL, on_clipboard_read,
                                 g_object_ref (page));
}

static void
on_fit (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  const gboolean selection = g_str_equal (g_action_get_name (G_ACTION (action)), "fit-selection");

  muster_canvas_fit (MUSTER_WAYPOINT_PAGE (page)->canvas, selection);
  muster_view3d_fit (MUSTER_WAYPOINT_PAGE (page)->view3d, selection);
}

static void
on_reset_view (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  muster_canvas_fit (MUSTER_WAYPOINT_PAGE (page)->canvas, FALSE);
  muster_view3d_reset (MUSTER_WAYPOINT_PAGE (page)->view3d);
}

static void
on_zoom (GSimpleAction *action, GVariant *factor, gpointer page)
{
  muster_canvas_zoom (MUSTER_WAYPOINT_PAGE (page)->canvas, g_variant_get_double (factor));
}

/* Returns: (transfer none) */
static GSimpleAction *
find_action (MusterWaypointPage *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), name));
}

static MusterToolKind
get_tool (MusterWaypointPage *self)
{
  return muster_canvas_get_tool (self->canvas)->kind;
}

static void
show_views (MusterWaypointPage *self, gboolean has_canvas, gboolean has_scene)
{
  const char *view = has_canvas ? "canvas" : "scene";

  /* Every tool but Select and Draw works only on the canvas. */
  if (!has_canvas && get_tool (self) != MUSTER_TOOL_DRAW &&
      gtk_widget_get_mapped (GTK_WIDGET (self->canvas)))
    g_object_set (self->canvas, "tool", "select", NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->canvas), has_canvas);
  gtk_widget_set_visible (GTK_WIDGET (self->view3d), has_scene);
  g_simple_action_set_enabled (find_action (self, "zoom"), has_canvas);
  g_simple_action_set_enabled (find_action (self, "export-canvas"), has_canvas);
  g_simple_action_set_enabled (find_action (self, "export-scene"), has_scene);
  g_simple_action_set_state (find_action (self, "view"),
                             g_variant_new_string (has_canvas && has_scene ? "both" : view));
}

static gboolean
names_a_scene (MusterWaypointPage *self)
{
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (self->file, NULL);
  g_autofree char *scene = sidecar != NULL ? muster_sidecar_dup_scene (sidecar) : NULL;

  return scene != NULL;
}

/* Chooses the views that a new tab starts with. A file with a scene gets the views that were last
 * chosen for such a file, and any other file gets the canvas. */
static void
show_first_views (MusterWaypointPage *self)
{
  const gboolean has_scene =
    names_a_scene (self) &&
    g_settings_get_boolean (muster_get_preferences (), "show-scene-preview");

  show_views (self, !has_scene || g_settings_get_boolean (muster_get_preferences (), "show-canvas"),
              has_scene);
}

static void
on_view (GSimpleAction *action, GVariant *value, gpointer page)
{
  const gboolean has_canvas = !g_str_equal (g_variant_get_string (value, NULL), "scene");
  const gboolean has_scene = !g_str_equal (g_variant_get_string (value, NULL), "canvas");

  show_views (page, has_canvas, has_scene);
  if (!names_a_scene (page))
    return;
  g_settings_set_boolean (muster_get_preferences (), "show-canvas", has_canvas);
  g_settings_set_boolean (muster_get_preferences (), "show-scene-preview", has_scene);
}

/* Shows the canvas beside the 3D view, for something that works only there. */
static void
show_canvas (MusterWaypointPage *self)
{
  if (!gtk_widget_get_visible (GTK_WIDGET (self->canvas)))
    show_views (self, TRUE, TRUE);
}

static MusterSketch *
get_sketch (MusterWaypointPage *self)
{
  return muster_canvas_get_tool (self->canvas)->sketch;
}

/* Drawing with Route Around shows where it can go, and the user may still switch that off. */
static void
follow_routing (MusterWaypointPage *self)
{
  const gboolean is_routing =
    get_tool (self) == MUSTER_TOOL_DRAW && muster_sketch_get_routes (get_sketch (self));

  if (is_routing != self->is_routing)
    g_object_set (self->aids, "shows-walkable", is_routing, NULL);
  self->is_routing = is_routing;
}

static void
on_tool_changed (MusterWaypointPage *self)
{
  const gboolean is_drawing = get_tool (self) == MUSTER_TOOL_DRAW;

  muster_view3d_set_sketch (self->view3d, is_drawing ? get_sketch (self) : NULL);
  muster_scene_bar_set_drawing (self->scene_bar, is_drawing);
  follow_routing (self);
  if (!is_drawing && get_tool (self) != MUSTER_TOOL_SELECT)
    show_canvas (self);
  if (gtk_widget_get_visible (GTK_WIDGET (self->canvas)))
    muster_canvas_take_focus (self->canvas);
  else
    muster_view3d_take_focus (self->view3d);
}

/* The box for Route Around shows only while drawing. Its key with another tool in hand starts a
 * drawing that routes, whatever that box said. */
static void
on_route_around (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  MusterWaypointPage *self = page;
  const gboolean is_drawing = get_tool (self) == MUSTER_TOOL_DRAW,
                 routes = !is_drawing || !muster_sketch_get_routes (get_sketch (self));

  g_simple_action_set_state (action, g_variant_new_boolean (routes));
  muster_sketch_set_routes (get_sketch (self), routes);
  if (!is_drawing)
    g_object_set (self->canvas, "tool", "draw", NULL);
  follow_routing (self);
}

static void
on_shape (GSimpleAction *action, GVariant *nick, gpointer page)
{
  MusterWaypointPage *self = page;

  show_canvas (self);
  g_object_set (self->canvas, "tool", "select", NULL);
  muster_shape_bar_start (self->shape_bar, g_variant_get_string (nick, NULL));
}

static void
on_cut_switched (MusterWaypointPage *self)
{
  if (isfinite (muster_view_aids_get_ceiling (self->aids)))
    show_canvas (self);
}

static void
on_loop (GSimpleAction *action, GVariant *value, gpointer page)
{
  g_autoptr (MusterSidecar) sidecar = muster_read_sidecar_for (page, file_of (page));

  if (sidecar == NULL)
    return;
  muster_sidecar_set_loop (sidecar, g_variant_get_boolean (value));
  muster_waypoint_file_commit_sidecar (file_of (page), sidecar);
}

/* Takes ownership of @csv. */
static void
export_table (gpointer page, const char *path, char *csv)
{
  g_autoptr (GBytes) bytes = g_bytes_new_take (csv, strlen (csv));

  muster_ui_export (page, path, bytes);
}

static void
export_timetable (gpointer page, const char *path)
{
  export_table (page, path,
                muster_timetable_to_csv (muster_waypoint_file_get_simulation (file_of (page))));
}

static void
export_results (gpointer page, const char *path)
{
  export_table (page, path, muster_results_pane_dup_csv (MUSTER_WAYPOINT_PAGE (page)->results));
}

/* Returns the index of the current path, or MUSTER_NONE if the file has no path. */
static guint
get_current_path (gpointer page)
{
  return muster_path_geometry_path_of (muster_waypoint_file_get_geometry (file_of (page)),
                                       muster_waypoints_get_current_path (file_of (page)));
}

static void
export_path (gpointer page, const char *path)
{
  if (get_current_path (page) == MUSTER_NONE)
    muster_ui_toast (page, _ ("There is no path to export"));
  else
    export_table (page, path,
                  muster_route_to_csv (muster_waypoint_file_get_geometry (file_of (page)),
                                       get_current_path (page)));
}

/* The parameter of these two is the name of the file to suggest. */
static void
on_export_canvas (GSimpleAction *action, GVariant *name, gpointer page)
{
  muster_export_view (MUSTER_EXPORTABLE (MUSTER_WAYPOINT_PAGE (page)->canvas),
                      g_variant_get_string (name, NULL));
}

static void
on_export_scene (GSimpleAction *action, GVariant *name, gpointer page)
{
  muster_export_view (MUSTER_EXPORTABLE (MUSTER_WAYPOINT_PAGE (page)->view3d),
                      g_variant_get_string (name, NULL));
}

static void
on_export_animation (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  muster_choose_export_file (page, "animation.glb", muster_export_site, NULL);
}

static void
on_export_path (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  muster_choose_export_file (page, "path.csv", export_path, NULL);
}

static void
on_export_timetable (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  muster_choose_export_file (page, "timetable.csv", export_timetable, NULL);
}

static void
on_export_results (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  muster_choose_export_file (page, "results.csv", export_results, NULL);
}

static const GActionEntry on_selection[] = {
  { "delete", on_delete },       { "duplicate", on_duplicate },   { "cut", on_copy },
  { "copy", on_copy },           { "move-up", on_shift },         { "move-down", on_shift },
  { "transform", on_transform }, { "reverse", on_reverse },       { "split", on_split },
  { "join", on_join },           { "fit-selection", on_fit },     { "raise", on_raise, "d" },
  { "drop", on_drop },           { "take-turns", on_take_turns },
};

static const GActionEntry others[] = {
  { "add-path", on_add_path },
  { "add-waypoint", on_add_waypoint },
  { "add-agent", on_add_agent },
  { "add-marker", on_add_marker },
  { "add-cue", on_add_cue },
  { "import", on_import },
  { "shape", on_shape, "s" },
  { "cancel-shape", on_cancel_shape },
  { "retime-by", NULL, "s", "'speed'", on_retime_by },
  { "place-backdrop", on_place_backdrop, "s" },
  { "paste", on_paste },
  { "select-all", on_select_all },
  { "select-neighbour", on_select_neighbour, "b" },
  { "route-around", on_route_around, NULL, "false" },
  { "scene", on_scene },
  { "backdrop", on_backdrop },
  { "fit", on_fit },
  { "reset-view", on_reset_view },
  { "zoom", on_zoom, "d" },
  { "export-animation", on_export_animation },
  { "export-path", on_export_path },
  { "export-timetable", on_export_timetable },
  { "export-results", on_export_results },
  { "export-canvas", on_export_canvas, "s" },
  { "export-scene", on_export_scene, "s" },
  { "loop", NULL, NULL, "false", on_loop },
  { "view", NULL, "s", "'canvas'", on_view },
};

static void
add_property_action (MusterWaypointPage *self, const char *name, gpointer object,
                     const char *property)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, object, property);

  g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (action));
}

void
muster_waypoint_page_add_actions (MusterWaypointPage *self)
{
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), on_selection,
                                   G_N_ELEMENTS (on_selection), self);
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), others, G_N_ELEMENTS (others),
                                   self);
  add_property_action (self, "tool", self->canvas, "tool");
  g_signal_connect_object (self->aids, "notify::is-cut", G_CALLBACK (on_cut_switched), self,
                           G_CONNECT_SWAPPED);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "paths", G_ACTION_GROUP (self->actions));
  g_signal_connect_swapped (self->canvas, "notify::tool", G_CALLBACK (on_tool_changed), self);
  show_first_views (self);
  muster_waypoint_page_update_actions (self);
}

/* A property action cannot be disabled, so those for a scene are there only while it is. */
static void
offer_scene_aids (MusterWaypointPage *self, gboolean has_scene)
{
  GActionMap *map = G_ACTION_MAP (self->actions);

  if (has_scene == (g_action_map_lookup_action (map, "walkable") != NULL))
    return;
  if (has_scene) {
    add_property_action (self, "walkable", self->aids, "shows-walkable");
    add_property_action (self, "cut-scene", self->aids, "is-cut");
  } else {
    g_action_map_remove_action (map, "walkable");
    g_action_map_remove_action (map, "cut-scene");
  }
}

void
muster_waypoint_page_update_actions (MusterWaypointPage *self)
{
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (self->file, NULL);
  g_autofree char *backdrop = sidecar != NULL ? muster_sidecar_get_backdrop (sidecar).file : NULL;
  g_autofree char *scene = sidecar != NULL ? muster_sidecar_dup_scene (sidecar) : NULL;
  const gboolean has_selection =
    muster_document_get_selection (muster_waypoint_file_get_document (self->file))->len > 0;

  offer_scene_aids (self, scene != NULL);
  g_simple_action_set_enabled (find_action (self, "route-around"), scene != NULL);
  g_simple_action_set_enabled (find_action (self, "export-path"),
                               muster_waypoint_file_get_geometry (self->file)->n_paths > 0);
  g_simple_action_set_enabled (find_action (self, "place-backdrop"), backdrop != NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (on_selection); i++)
    g_simple_action_set_enabled (find_action (self, on_selection[i].name), has_selection);
  g_simple_action_set_state (
    find_action (self, "loop"),
    g_variant_new_boolean (sidecar != NULL && muster_sidecar_get_loop (sidecar)));
}
