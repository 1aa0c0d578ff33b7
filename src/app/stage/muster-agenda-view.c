/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-agenda-view.h"

#include "muster-describe.h"
#include "muster-picker.h"
#include "muster-property.h"
#include "muster-row.h"
#include "muster-ui.h"

struct _MusterAgendaView {
  GtkBox parent_instance;

  GtkLabel *title;
  GtkMenuButton *add_button;
  GtkListView *view;

  MusterPlayer *player;
  GListStore *slots; /* of GObject: one for each step, which its row finds by its position */
  GtkSingleSelection *selection;
};

G_DEFINE_FINAL_TYPE (MusterAgendaView, muster_agenda_view, GTK_TYPE_BOX)

/* Returns: (transfer none) (nullable): NULL unless an opening plays. */
static const MusterPlay *
get_play (MusterAgendaView *self)
{
  const MusterPlay *play = muster_stage_model_get_play (MUSTER_STAGE_MODEL (self->player));

  return play != NULL && play->steps != NULL ? play : NULL;
}

static void
set_up_row (MusterRow *row, gpointer self)
{
  gtk_image_set_pixel_size (row->icon, 28);
  gtk_widget_set_visible (GTK_WIDGET (row->icon), TRUE);
  g_object_set (row, "margin-top", 3, "margin-bottom", 3, NULL);
  muster_row_stack_detail (row);
}

static void
fill_row (MusterRow *row, gpointer self)
{
  const MusterPlay *play = get_play (self);
  const guint position = gtk_list_item_get_position (row->list_item);
  const MusterOpeningStep *step;
  g_autofree char *ordered = NULL, *finished = NULL, *detail = NULL;
  const char *maker;

  if (play == NULL || position >= play->steps->len)
    return;
  step = &g_array_index (play->steps, MusterOpeningStep, position);
  maker = muster_catalog_get_item (play->catalog, step->maker)->name;
  ordered = muster_format_clock (step->ordered);
  finished = muster_format_clock (step->finished);
  detail = step->ordered == MUSTER_NEVER
             ? g_strdup_printf (_ ("by %s, never ordered"), maker)
             : g_strdup_printf (_ ("by %s, %s to %s"), maker, ordered, finished);
  muster_row_set_title (row, muster_catalog_get_item (play->catalog, step->item)->name);
  muster_ui_show_text (row->detail, detail);
  muster_ui_set_class (row->detail, "warning", step->finished == MUSTER_NEVER);
  muster_icon_show_file (row->file_icon,
                         muster_catalog_get_item (play->catalog, step->item)->icon_path,
                         "image-x-generic-symbolic");
}

static void
enable_actions (MusterAgendaView *self)
{
  const guint position = gtk_single_selection_get_selected (self->selection),
              count = g_list_model_get_n_items (G_LIST_MODEL (self->slots));

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "agenda.move-up",
                                 position > 0 && position < count);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "agenda.move-down",
                                 position < count && position + 1 < count);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "agenda.remove", position < count);
}

static void
select_step (MusterAgendaView *self, guint position)
{
  gtk_single_selection_set_selected (self->selection, position);
  muster_rows_reveal (self->view, position);
}

static void
update (MusterAgendaView *self)
{
  MusterAgenda *agenda = muster_player_get_agenda (self->player);
  const guint count = get_play (self) != NULL ? get_play (self)->steps->len : 0;
  const guint old_count = g_list_model_get_n_items (G_LIST_MODEL (self->slots));
  g_autofree char *title =
    agenda != NULL ? g_strdup_printf (_ ("Opening for %s"), muster_agenda_get_goal (agenda)) : NULL;

  muster_ui_show_text (self->title, title);
  if (count < old_count)
    g_list_store_splice (self->slots, count, old_count - count, NULL, 0);
  for (guint i = old_count; i < count; i++) {
    g_autoptr (GObject) slot = g_object_new (G_TYPE_OBJECT, NULL);

    g_list_store_append (self->slots, slot);
  }
  muster_rows_refresh (self->view, NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "agenda.reset",
                                 agenda != NULL && muster_agenda_is_edited (agenda));
  enable_actions (self);
}

static void
on_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterAgendaView *self = MUSTER_AGENDA_VIEW (widget);
  MusterAgenda *agenda = muster_player_get_agenda (self->player);
  const guint position = gtk_single_selection_get_selected (self->selection);

  if (g_str_equal (action, "agenda.reset")) {
    muster_agenda_reset (agenda);
  } else if (g_str_equal (action, "agenda.remove")) {
    muster_agenda_remove (agenda, position);
  } else {
    const guint new_position = g_str_equal (action, "agenda.move-up") ? position - 1 : position + 1;

    muster_agenda_move (agenda, position, new_position);
    select_step (self, new_position);
  }
}

static void
on_picker_opening (MusterAgendaView *self, MusterPicker *picker)
{
  muster_picker_set_names (picker,
                           muster_agenda_list_choices (muster_player_get_agenda (self->player)));
}

static void
on_picked (MusterAgendaView *self, const char *name)
{
  g_autoptr (GError) error = NULL;
  const guint position =
    muster_agenda_add (muster_player_get_agenda (self->player),
                       gtk_single_selection_get_selected (self->selection), name, &error);

  if (error != NULL)
    muster_ui_toast (GTK_WIDGET (self), error->message);
  else
    select_step (self, position);
}

static void
set_player (MusterAgendaView *self, MusterPlayer *player)
{
  g_return_if_fail (self->player == NULL);

  self->player = g_object_ref (player);
  g_signal_connect_object (player, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

static void
muster_agenda_view_dispose (GObject *object)
{
  MusterAgendaView *self = MUSTER_AGENDA_VIEW (object);

  if (self->player != NULL)
    g_signal_handlers_disconnect_by_data (self->player, self);
  G_OBJECT_CLASS (muster_agenda_view_parent_class)->dispose (object);
  g_clear_object (&self->player);
  g_clear_object (&self->selection);
}

static void
muster_agenda_view_class_init (MusterAgendaViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_agenda_view_dispose;
  muster_property_install (G_OBJECT_CLASS (klass), "player", MUSTER_TYPE_PLAYER, MusterAgendaView,
                           player, set_player);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("stage/agenda-view"));
  gtk_widget_class_bind_template_child (widget_class, MusterAgendaView, title);
  gtk_widget_class_bind_template_child (widget_class, MusterAgendaView, add_button);
  gtk_widget_class_bind_template_child (widget_class, MusterAgendaView, view);
  gtk_widget_class_install_action (widget_class, "agenda.move-up", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "agenda.move-down", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "agenda.remove", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "agenda.reset", NULL, on_action);
}

static void
muster_agenda_view_init (MusterAgendaView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
  self->slots = g_list_store_new (G_TYPE_OBJECT);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->slots));
  muster_rows_install (self->view, set_up_row, fill_row, self);
  gtk_list_view_set_model (self->view, GTK_SELECTION_MODEL (self->selection));
  g_signal_connect_object (self->selection, "notify::selected", G_CALLBACK (enable_actions), self,
                           G_CONNECT_SWAPPED);
  muster_picker_install (self->add_button, G_CALLBACK (on_picker_opening), G_CALLBACK (on_picked),
                         self);
}
