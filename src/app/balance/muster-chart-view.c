/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-chart-view.h"

#include "muster-describe.h"
#include "muster-faction-chooser.h"
#include "muster-picture-file.h"
#include "muster-ui.h"

/* Each side shows at most this many units, or the chart would exceed the maximum image size. */
#define MAX_UNITS 200

struct _MusterChartView {
  AdwBin parent_instance;

  MusterFactionChooser *first, *second;
  GtkDropDown *fights;
  GtkDrawingArea *area;
  GtkLabel *status;

  MusterTree *tree;
  const MusterChartKind *kind;
  MusterMatchups *matchups; /* NULL until the first fights are over */
  GCancellable *cancellable;
  MusterChartSpot chosen;
  gboolean has_chosen;
  guint update_source;
};

G_DEFINE_FINAL_TYPE (MusterChartView, muster_chart_view, ADW_TYPE_BIN)

static MusterChart
get_chart (MusterChartView *self)
{
  return (MusterChart){ .matchups = self->matchups,
                        .width = gtk_widget_get_width (GTK_WIDGET (self->area)),
                        .height = gtk_widget_get_height (GTK_WIDGET (self->area)),
                        .is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ()) };
}

static char *
dup_hint (MusterChartView *self)
{
  if (self->matchups->kind == MUSTER_MATCHUPS_ARMIES)
    return g_strdup (
      _ ("Click a cell to play its battle. Each is fought once, with average hits."));
  return g_strconcat (self->kind == &muster_matchup_grid ? _ ("Click a cell to play its duel")
                                                         : _ ("Click a unit to open it"),
                      ". ", muster_describe_duel_limits (self->matchups->engine), ".", NULL);
}

static void
show_status (MusterChartView *self)
{
  g_autofree char *chosen =
    self->has_chosen ? self->kind->describe (self->matchups, self->chosen) : NULL;
  g_autofree char *hint = dup_hint (self);
  const gboolean is_empty =
    self->matchups->sides[0]->len == 0 || self->matchups->sides[1]->len == 0;

  gtk_label_set_text (self->status, chosen != NULL ? chosen
                                    : is_empty
                                      ? _ ("One of these factions has no unit that attacks")
                                      : hint);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->area), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  gtk_label_get_text (self->status), -1);
  gtk_widget_queue_draw (GTK_WIDGET (self->area));
}

static void
fight_in_thread (GTask *task, gpointer source, gpointer matchups, GCancellable *cancellable)
{
  muster_matchups_fight (matchups, cancellable);
  if (!g_cancellable_is_cancelled (cancellable))
    muster_matchups_load_icons (matchups, MUSTER_CHART_ICON_SIZE);
  g_task_return_pointer (task, matchups, (GDestroyNotify) muster_matchups_free);
}

static void
on_fought (GObject *source, GAsyncResult *result, gpointer data)
{
  MusterMatchups *matchups = g_task_propagate_pointer (G_TASK (result), NULL);
  MusterChartView *self = data;
  int width, height;

  /* NULL means that the task was cancelled, and the view may have been freed. */
  if (matchups == NULL)
    return;
  g_clear_pointer (&self->matchups, muster_matchups_free);
  self->matchups = matchups;
  self->kind->measure (matchups, &width, &height);
  g_object_set (self->area, "content-width", width, "content-height", height, NULL);
  show_status (self);
}

/* Returns: (transfer container) */
static GPtrArray *
list_units (MusterFactionChooser *chooser)
{
  const MusterFaction *faction = muster_faction_chooser_get (chooser);
  GPtrArray *units = g_ptr_array_new ();

  for (guint i = 0; faction != NULL && i < faction->units->len && units->len < MAX_UNITS; i++) {
    if (muster_unit_find_main_attack (g_ptr_array_index (faction->units, i)) != NULL)
      g_ptr_array_add (units, g_ptr_array_index (faction->units, i));
  }
  return units;
}

static void
update (gpointer data)
{
  MusterChartView *self = data;
  g_autoptr (GPtrArray) first = list_units (self->first);
  g_autoptr (GPtrArray) second = list_units (self->second);
  g_autoptr (GTask) task = NULL;

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  self->cancellable = g_cancellable_new ();
  task = g_task_new (NULL, self->cancellable, on_fought, self);
  g_task_set_task_data (
    task,
    muster_matchups_new (self->tree, gtk_drop_down_get_selected (self->fights), first, second),
    NULL);
  g_task_run_in_thread (task, fight_in_thread);
}

static void
queue_update (MusterChartView *self)
{
  if (self->tree != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    muster_ui_queue (&self->update_source, update, self);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  MusterChartView *self = data;
  const MusterChart chart = get_chart (self);

  if (self->matchups != NULL)
    self->kind->draw (&chart, cr, self->has_chosen ? &self->chosen : NULL);
}

static void
choose (MusterChartView *self, MusterChartSpot spot)
{
  g_autofree char *description =
    self->matchups != NULL ? self->kind->describe (self->matchups, spot) : NULL;

  if (description == NULL ||
      (self->has_chosen && spot.row == self->chosen.row && spot.column == self->chosen.column))
    return;
  self->chosen = spot;
  self->has_chosen = TRUE;
  show_status (self);
}

static gboolean
choose_at (MusterChartView *self, double x, double y)
{
  const MusterChart chart = get_chart (self);
  MusterChartSpot spot;

  if (self->matchups == NULL || !self->kind->pick (&chart, x, y, &spot))
    return FALSE;
  choose (self, spot);
  return TRUE;
}

static void
on_motion (MusterChartView *self, double x, double y)
{
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self->area),
                                   choose_at (self, x, y) ? "pointer" : NULL);
}

static void
open_chosen (MusterChartView *self)
{
  const MusterChartSpot spot = self->chosen;
  g_autofree char *description =
    self->has_chosen ? self->kind->describe (self->matchups, spot) : NULL;

  if (description != NULL && self->kind == &muster_matchup_grid)
    gtk_widget_activate_action (
      GTK_WIDGET (self),
      self->matchups->kind == MUSTER_MATCHUPS_ARMIES ? "tree.show-battle" : "tree.show-duel",
      "(^ay^ay)", muster_matchups_get_contender (self->matchups, 0, spot.row)->path,
      muster_matchups_get_contender (self->matchups, 1, spot.column)->path);
  else if (description != NULL)
    gtk_widget_activate_action (
      GTK_WIDGET (self), "tree.show-file", "^ay",
      muster_matchups_get_contender (self->matchups, spot.row, spot.column)->path);
}

static void
on_released (MusterChartView *self, int n_presses, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->area));
  if (choose_at (self, x, y))
    open_chosen (self);
}

static gboolean
on_key_pressed (MusterChartView *self, guint key)
{
  const int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  const int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);

  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    open_chosen (self);
  else if (down != 0 || right != 0)
    choose (self, self->has_chosen
                    ? (MusterChartSpot){ self->chosen.row + down, self->chosen.column + right }
                    : (MusterChartSpot){ 0 });
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
export_as (MusterChartView *self, const char *path, MusterPictureFormat format)
{
  MusterChart chart = get_chart (self);
  MusterPictureFile picture;
  g_autoptr (GBytes) bytes = NULL;

  if (self->matchups == NULL)
    return;
  chart.is_dark = FALSE;
  picture = muster_picture_file_begin (format, (int) chart.width, (int) chart.height);
  self->kind->draw (&chart, picture.cr, NULL);
  bytes = g_string_free_to_bytes (muster_picture_file_finish (picture));
  muster_ui_export (GTK_WIDGET (self), path, bytes);
}

static void
export_png (gpointer self, const char *path)
{
  export_as (self, path, MUSTER_PICTURE_PNG);
}

static void
export_svg (gpointer self, const char *path)
{
  export_as (self, path, MUSTER_PICTURE_SVG);
}

static void
on_export (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *suffix = g_variant_get_string (parameter, NULL);
  g_autofree char *name =
    g_strconcat (MUSTER_CHART_VIEW (widget)->kind == &muster_matchup_grid ? "matchups." : "value.",
                 suffix, NULL);

  muster_ui_choose_file (widget,
                         (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_SAVE,
                                          .title = _ ("Export the Chart"),
                                          .name = name },
                         g_str_equal (suffix, "png") ? export_png : export_svg);
}

static void
muster_chart_view_dispose (GObject *object)
{
  MusterChartView *self = MUSTER_CHART_VIEW (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_object (&self->tree);
  G_OBJECT_CLASS (muster_chart_view_parent_class)->dispose (object);
  g_clear_pointer (&self->matchups, muster_matchups_free);
}

static void
muster_chart_view_class_init (MusterChartViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_chart_view_dispose;
  g_type_ensure (MUSTER_TYPE_FACTION_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("balance/chart-view"));
  gtk_widget_class_bind_template_child (widget_class, MusterChartView, first);
  gtk_widget_class_bind_template_child (widget_class, MusterChartView, second);
  gtk_widget_class_bind_template_child (widget_class, MusterChartView, fights);
  gtk_widget_class_bind_template_child (widget_class, MusterChartView, area);
  gtk_widget_class_bind_template_child (widget_class, MusterChartView, status);
  gtk_widget_class_bind_template_callback (widget_class, queue_update);
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_released);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_install_action (widget_class, "chart.export", "s", on_export);
}

static void
muster_chart_view_init (MusterChartView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->area, draw, self, NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self->area, G_CONNECT_SWAPPED);
}

GtkWidget *
muster_chart_view_new (MusterTree *tree, const MusterChartKind *kind, const MusterFaction *faction)
{
  MusterChartView *self = g_object_new (MUSTER_TYPE_CHART_VIEW, NULL);
  const GPtrArray *factions = muster_tree_get_factions (tree);

  self->tree = g_object_ref (tree);
  self->kind = kind;
  /* The plot shows no fights, so it takes the cheaper kind. */
  if (kind != &muster_matchup_grid)
    g_object_set (self->fights, "selected", MUSTER_MATCHUPS_DUELS, "visible", FALSE, NULL);
  muster_faction_chooser_follow (self->first, tree, FALSE);
  muster_faction_chooser_follow (self->second, tree, FALSE);
  muster_faction_chooser_set (self->first, faction);
  if (factions->len > 1 &&
      muster_faction_chooser_get (self->first) == muster_faction_chooser_get (self->second))
    muster_faction_chooser_set (self->second, g_ptr_array_index (factions, 1));
  g_signal_connect_object (tree, "changed", G_CALLBACK (queue_update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (tree, "file-changed", G_CALLBACK (queue_update), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
