/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-waypoint-page-private.h"

#include "muster-agent-timeline.h"
#include "muster-context.h"
#include "muster-leg-check.h"
#include "muster-path-dialogs.h"
#include "muster-pattern-dialog.h"
#include "muster-portal.h"
#include "muster-preview-options.h"
#include "muster-renaming.h"
#include "muster-scene-dialog.h"
#include "muster-site-jobs.h"
#include "muster-timetable.h"
#include "muster-value.h"
#include "muster-waypoint-check.h"
#include "muster-waypoint-format.h"
#include "muster-world-check.h"

G_DEFINE_FINAL_TYPE (MusterWaypointPage, muster_waypoint_page, MUSTER_TYPE_PAGE)

static MusterWaypointFile *
file_of (MusterPage *page)
{
  return MUSTER_WAYPOINT_PAGE (page)->file;
}

static MusterModel *
get_model (MusterPage *page)
{
  return MUSTER_MODEL (file_of (page));
}

static MusterHistory *
get_history (MusterPage *page)
{
  return muster_document_get_history (muster_page_get_document (page));
}

static GPtrArray *
list_documents (MusterPage *page)
{
  GPtrArray *documents = g_ptr_array_new ();

  g_ptr_array_add (documents, muster_page_get_document (page));
  g_ptr_array_add (documents, muster_waypoint_file_get_sidecar_document (file_of (page)));
  return documents;
}

static const char *
get_path (MusterPage *page)
{
  return muster_document_get_path (muster_page_get_document (page));
}

/* Adds the sidecar's document to the store, so that its file is watched and the journal keeps its
 * unsaved text. */
static void
register_sidecar (MusterPage *page)
{
  MusterDocument *sidecar = muster_waypoint_file_get_sidecar_document (file_of (page));

  g_object_unref (muster_store_add (muster_get_store (), sidecar));
  g_signal_handlers_disconnect_by_func (sidecar, muster_page_changed, page);
  g_signal_connect_object (sidecar, "file-changed", G_CALLBACK (muster_page_changed), page,
                           G_CONNECT_SWAPPED);
}

static gboolean
save_as (MusterPage *page, const char *path, gboolean replace_companion, GError **error)
{
  const gboolean saved =
    muster_waypoint_file_save_as (file_of (page), path, replace_companion, error);

  register_sidecar (page);
  return saved;
}

static MusterPlayback *
playback_of (MusterWaypointPage *self)
{
  return muster_inspector_get_playback (muster_page_layout_get_inspector (self->layout));
}

static void
go_to_conflict (MusterWaypointPage *self, guint position)
{
  const MusterSimulation *simulation = muster_waypoint_file_get_simulation (self->file);
  const MusterConflict conflict = g_array_index (
    muster_waypoint_preview_get_conflicts (muster_waypoint_file_get_preview (self->file))->list,
    MusterConflict, position);

  muster_playback_seek (playback_of (self), conflict.time);
  muster_canvas_reveal (self->canvas, muster_conflict_get_place (&conflict, simulation));
}

static gboolean
show_problem (MusterPage *page, MusterProblem *problem)
{
  MusterWaypointPage *self = MUSTER_WAYPOINT_PAGE (page);
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self->file);
  const GArray *conflicts =
    muster_waypoint_preview_get_conflicts (muster_waypoint_file_get_preview (self->file))->list;

  for (guint i = 0;
       problem->rule == &muster_waypoint_rules[MUSTER_RULE_TOO_NEAR] && i < conflicts->len; i++) {
    const MusterConflict *conflict = &g_array_index (conflicts, MusterConflict, i);
    const MusterNode *agent = geometry->agents[conflict->agents[0]].node;

    if (conflict->time == problem->time && agent->start == problem->position.offset) {
      go_to_conflict (self, i);
      muster_document_select (muster_page_get_document (page), agent);
      return TRUE;
    }
  }
  if (muster_problem_is_on_leg (problem))
    muster_canvas_reveal (self->canvas, problem->place);
  if (muster_problem_is_in_scene (problem)) {
    muster_show_scene_dialog (GTK_WIDGET (page), self->file);
    return TRUE;
  }
  return muster_form_focus_problem (self->form, problem);
}

/* A slip in the root's start tag hides every path, and the page must not pass for an empty file.
 * Returns: (transfer full) (nullable) */
static char *
describe_lost_root (MusterPage *page)
{
  const MusterNode *root = muster_document_get_root (muster_page_get_document (page));
  const GPtrArray *problems = root != NULL && !muster_node_is (root, "waypoints")
                                ? muster_model_get_problems (get_model (page))
                                : NULL;

  for (guint i = 0; problems != NULL && i < problems->len; i++) {
    const MusterProblem *problem = g_ptr_array_index (problems, i);

    if (problem->severity == MUSTER_SEVERITY_LOAD_ERROR)
      return g_strdup_printf (_ ("Line %u, column %u: %s"), problem->position.line,
                              problem->position.column, problem->message);
  }
  return NULL;
}

static MusterNotice
get_notice (MusterPage *page)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file_of (page), &error);
  g_auto (GStrv) warnings =
    muster_timetable_list_warnings (muster_waypoint_file_get_simulation (file_of (page)));
  char *lost_root = describe_lost_root (page);

  if (lost_root != NULL)
    return (MusterNotice){ .text = lost_root };
  if (sidecar == NULL)
    return (MusterNotice){ .text = g_strdup (error->message) };
  if (warnings[0] == NULL && get_path (page) != NULL && muster_portal_is_alone (get_path (page)))
    return (MusterNotice){
      .text = g_strdup (_ (
        "The sandbox hides this file’s .muster file, so Muster keeps its preview settings apart. Open the folder to use those beside it.")),
      .labels = { _ ("Open Folder…") },
      .actions = { "win.open-folder" }
    };
  return (MusterNotice){ .text = warnings[0] != NULL ? g_strdup (warnings[0])
                                                     : muster_sidecar_dup_warning (sidecar) };
}

static GArray *
list_files (MusterPage *page)
{
  const MusterListedFile file = { .model = get_model (page),
                                  .name = muster_document_get_display_name (
                                    muster_page_get_document (page)) };

  return g_array_append_val (g_array_new (FALSE, FALSE, sizeof file), file);
}

static void
on_changed (MusterWaypointPage *self)
{
  muster_waypoint_page_update_actions (self);
  muster_page_changed (MUSTER_PAGE (self));
}

/* Fits the views to a newly chosen scene. Reloading the same scene leaves them where they are. */
static void
on_world_changed (MusterWaypointPage *self)
{
  const char *name = muster_waypoint_file_get_world (self->file)->scene_name;

  if (g_strcmp0 (name, self->scene_name) == 0)
    return;
  g_free (self->scene_name);
  self->scene_name = g_strdup (name);
  muster_canvas_fit (self->canvas, FALSE);
  muster_view3d_fit (self->view3d, FALSE);
}

static void
on_cue_chosen (MusterWaypointPage *self, guint position)
{
  muster_page_layout_show_panes (self->layout);
  muster_cue_editor_open (self->cue_editor, position);
}

/* While a single waypoint or an agent's start is dragged, the form previews its position. */
static void
on_canvas_dragged (MusterWaypointPage *self)
{
  const MusterTool *tool = muster_canvas_get_tool (self->canvas);
  const gboolean is_single = tool->gesture == MUSTER_GESTURE_TRANSFORM &&
                             tool->kind == MUSTER_TOOL_SELECT &&
                             tool->moving.waypoints->len + tool->moving.agents->len == 1;

  if (is_single) {
    const MusterPoint at = muster_transform_apply (&tool->transform, tool->grabbed.position);
    const gboolean is_agent = tool->moving.agents->len > 0;
    g_autofree char *x = muster_format_decimal (at.x, 3);
    g_autofree char *z = muster_format_decimal (at.z, 3);

    muster_form_preview (self->form, is_agent ? "startpos/@x" : "position/@x", x);
    muster_form_preview (self->form, is_agent ? "startpos/@z" : "position/@z", z);
  } else if (self->form_follows_drag) {
    muster_form_end_preview (self->form);
  }
  self->form_follows_drag = is_single;
}

static void
on_view3d_toggled (MusterWaypointPage *self)
{
  muster_canvas_set_narrow (self->canvas, gtk_widget_get_visible (GTK_WIDGET (self->view3d)));
}

static void
muster_waypoint_page_dispose (GObject *object)
{
  MusterWaypointPage *self = MUSTER_WAYPOINT_PAGE (object);

  if (self->file != NULL) {
    g_signal_handlers_disconnect_by_data (self->file, self);
    g_signal_handlers_disconnect_by_data (muster_waypoint_file_get_document (self->file), self);
  }
  /* An action of this group holds a reference to the canvas, which would keep it alive. */
  gtk_widget_insert_action_group (GTK_WIDGET (self), "paths", NULL);
  g_clear_object (&self->actions);
  G_OBJECT_CLASS (muster_waypoint_page_parent_class)->dispose (object);
  g_clear_pointer (&self->scene_name, g_free);
  g_clear_object (&self->timeline);
  g_clear_object (&self->aids);
  g_clear_object (&self->file);
}

static void
on_rename (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterWaypointPage *self = MUSTER_WAYPOINT_PAGE (widget);
  g_autoptr (GPtrArray) nodes = NULL;

  muster_path_outline_select_focused (self->outline);
  nodes = muster_waypoints_list_to_rename (self->file);
  if (nodes->len > 1) {
    muster_show_pattern_dialog (MUSTER_PAGE (self));
    return;
  }
  if (muster_document_get_selected (muster_waypoint_file_get_document (self->file)) == NULL) {
    muster_ui_toast (widget, _ ("Select what to rename first"));
    return;
  }
  muster_page_layout_show_panes (self->layout);
  muster_form_focus_name (self->form);
}

static void
on_search (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_page_layout_show_list (MUSTER_WAYPOINT_PAGE (widget)->layout);
  muster_path_outline_search (MUSTER_WAYPOINT_PAGE (widget)->outline);
}

static void
take_focus (MusterPage *page)
{
  MusterWaypointPage *self = MUSTER_WAYPOINT_PAGE (page);

  if (gtk_widget_get_visible (GTK_WIDGET (self->canvas)))
    muster_canvas_take_focus (self->canvas);
  else
    muster_view3d_take_focus (self->view3d);
}

static void
muster_waypoint_page_class_init (MusterWaypointPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  MusterPageClass *page_class = MUSTER_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_waypoint_page_dispose;
  page_class->get_model = get_model;
  page_class->get_history = get_history;
  page_class->list_documents = list_documents;
  page_class->get_path = get_path;
  page_class->save_as = save_as;
  page_class->show_problem = show_problem;
  page_class->get_notice = get_notice;
  page_class->list_files = list_files;
  page_class->take_focus = take_focus;

  g_type_ensure (MUSTER_TYPE_PATH_OUTLINE);
  g_type_ensure (MUSTER_TYPE_CANVAS);
  g_type_ensure (MUSTER_TYPE_ELEVATION_VIEW);
  g_type_ensure (MUSTER_TYPE_VIEW3D);
  g_type_ensure (MUSTER_TYPE_FORM);
  g_type_ensure (MUSTER_TYPE_FILE_SUMMARY);
  g_type_ensure (MUSTER_TYPE_PAGE_LAYOUT);
  g_type_ensure (MUSTER_TYPE_SHAPE_BAR);
  g_type_ensure (MUSTER_TYPE_SCENE_BAR);
  g_type_ensure (MUSTER_TYPE_WALKER_OPTIONS);
  g_type_ensure (MUSTER_TYPE_CUE_EDITOR);
  g_type_ensure (MUSTER_TYPE_ARRIVAL_LIST);
  g_type_ensure (MUSTER_TYPE_PREVIEW_OPTIONS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("waypoints/waypoint-page"));
  gtk_widget_class_bind_template_child (widget_class, MusterWaypointPage, layout);
  gtk_widget_class_bind_template_child (widget_class, MusterWaypointPage, edit_keys);
  gtk_widget_class_bind_template_child (widget_class, MusterWaypointPage, outline);
  gtk_widget_class_bind_template_child (widget_class, MusterWaypointPage, canvas);
  gtk_widget_class_bind_template_child (widget_class, MusterWaypointPage, elevation_view);
  gtk_widget_class_bind_template_child (widget_class, MusterWaypointPage, view3d);
  gtk_widget_class_bind_template_child (widget_class, MusterWaypointPage, form);
  gtk_widget_class_bind_template_child (widget_class, MusterWaypointPage, summary);
  gtk_widget_class_bind_template_child (widget_class, MusterWaypointPage, shape_bar);
  gtk_widget_class_bind_template_child (widget_class, MusterWaypointPage, cue_editor);
  gtk_widget_class_bind_template_child (widget_class, MusterWaypointPage, arrivals);
  gtk_widget_class_bind_template_child (widget_class, MusterWaypointPage, options);
  gtk_widget_class_bind_template_child (widget_class, MusterWaypointPage, walker_options);
  gtk_widget_class_bind_template_child (widget_class, MusterWaypointPage, scene_bar);
  gtk_widget_class_bind_template_callback (widget_class, muster_canvas_preview_shape);
  gtk_widget_class_bind_template_callback (widget_class, on_canvas_dragged);
  gtk_widget_class_bind_template_callback (widget_class, on_view3d_toggled);
  gtk_widget_class_bind_template_callback (widget_class, muster_show_calibrate_dialog);
  gtk_widget_class_install_action (widget_class, "page.rename", NULL, on_rename);
  gtk_widget_class_install_action (widget_class, "page.search", NULL, on_search);
}

static void
muster_waypoint_page_init (MusterWaypointPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
  g_settings_bind (muster_get_preferences (), "show-profile", self->elevation_view, "visible",
                   G_SETTINGS_BIND_GET);
  /* The editing keys work wherever the selection is shown, but not in the form, the problems or the
   * source. */
  gtk_widget_add_controller (GTK_WIDGET (self->outline),
                             gtk_shortcut_controller_new_for_model (self->edit_keys));
  gtk_widget_add_controller (GTK_WIDGET (self->elevation_view),
                             gtk_shortcut_controller_new_for_model (self->edit_keys));
}

MusterPage *
muster_waypoint_page_new (MusterDocument *document)
{
  MusterWaypointPage *self = g_object_new (MUSTER_TYPE_WAYPOINT_PAGE, NULL);
  MusterInspector *inspector = muster_page_layout_get_inspector (self->layout);
  MusterPlayback *playback = muster_inspector_get_playback (inspector);

  self->file = muster_waypoint_file_open (document);
  muster_waypoint_file_check_in_background (self->file);
  muster_waypoint_preview_watch_world (muster_waypoint_file_get_preview (self->file));
  register_sidecar (MUSTER_PAGE (self));
  self->timeline = muster_agent_timeline_new (self->file);
  self->aids = muster_view_aids_new (self->file);
  muster_scene_bar_follow (self->scene_bar, self->file, self->aids);
  g_object_set (self->canvas, "file", self->file, "aids", self->aids, "playback", playback, NULL);
  muster_waypoint_page_add_actions (self);
  g_object_set (self->outline, "file", self->file, NULL);
  g_object_set (self->elevation_view, "file", self->file, NULL);
  g_object_set (self->view3d, "file", self->file, "aids", self->aids, "playback", playback, NULL);
  g_object_set (self->form, "model", self->file, NULL);
  g_object_set (self->summary, "file", self->file, NULL);
  g_object_set (self->options, "file", self->file, NULL);
  g_object_set (self->walker_options, "file", self->file, NULL);
  muster_shape_bar_follow (self->shape_bar, self->file);
  muster_cue_editor_follow (self->cue_editor, self->file);
  muster_arrival_list_follow (self->arrivals, self->file, self->timeline);
  g_object_set (inspector, "page", self, "timeline-model", self->timeline, NULL);
  self->results = muster_results_pane_new (self->file, self->aids);
  muster_inspector_add_tab (inspector, GTK_WIDGET (self->results), "results", _ ("Results"));
  g_signal_connect_object (self->aids, "failed", G_CALLBACK (muster_ui_toast), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_canvas_get_tool (self->canvas)->sketch, "goal-set",
                           G_CALLBACK (muster_find_way_for_sketch), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->timeline, "no-wait-found",
                           G_CALLBACK (muster_offer_turns_for_conflict), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->timeline, "cue-chosen", G_CALLBACK (on_cue_chosen), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->timeline, "conflict-chosen", G_CALLBACK (go_to_conflict), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->file, "geometry-changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (self->file, "world-changed", G_CALLBACK (on_world_changed), self);
  g_signal_connect_swapped (self->file, "problems-changed", G_CALLBACK (muster_page_changed), self);
  g_signal_connect_swapped (document, "file-changed", G_CALLBACK (muster_page_changed), self);
  g_signal_connect_swapped (document, "selection-changed",
                            G_CALLBACK (muster_waypoint_page_update_actions), self);
  return MUSTER_PAGE (self);
}
