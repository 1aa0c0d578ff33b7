/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-effect-card.h"

#include "muster-compat.h"
#include "muster-player.h"
#include "muster-surface.h"
#include "muster-ui.h"

#define N_STOPS 2
#define STOP_WIDTH 26

static const char *const stop_keys[N_STOPS] = { "color", "color-no-energy" };

struct _MusterEffectCard {
  GtkBox parent_instance;

  MusterSurface *gradient;
  GtkMenuButton *first_button, *last_button;
  GtkLabel *warning;
  GtkWidget *back_button;

  MusterTreeFile *file;
  MusterStageModel *model;
  GSignalGroup *model_signals;
  guint update_source;
};

G_DEFINE_FINAL_TYPE (MusterEffectCard, muster_effect_card, GTK_TYPE_BOX)

static GdkRGBA
read_stop (MusterEffectCard *self, guint stop)
{
  const MusterColorValue value = muster_color_value_read (
    muster_node_child (muster_tree_file_get_root (self->file), stop_keys[stop]));

  return (GdkRGBA){ (float) value.color.red, (float) value.color.green, (float) value.color.blue,
                    (float) value.alpha };
}

/* Draws the gradient over the stage's ground colour. Each end shows its colour fully opaque, so
 * that a faint colour is still visible. */
static void
on_draw (MusterEffectCard *self, GtkSnapshot *snapshot)
{
  const float width = (float) gtk_widget_get_width (GTK_WIDGET (self->gradient));
  const float height = (float) gtk_widget_get_height (GTK_WIDGET (self->gradient));
  const graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, width, height);
  const GskColorStop stops[N_STOPS] = { { 0, read_stop (self, 0) }, { 1, read_stop (self, 1) } };

  gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 0.39F, 0.47F, 0.3F, 1 }, &bounds);
  gtk_snapshot_append_linear_gradient (snapshot, &bounds, &GRAPHENE_POINT_INIT (STOP_WIDTH, 0),
                                       &GRAPHENE_POINT_INIT (width - STOP_WIDTH, 0), stops,
                                       N_STOPS);
  for (guint stop = 0; stop < N_STOPS; stop++) {
    GdkRGBA solid = stops[stop].color;

    solid.alpha = 1;
    gtk_snapshot_append_color (
      snapshot, &solid,
      &GRAPHENE_RECT_INIT (stop == 0 ? 0 : width - STOP_WIDTH, 0, STOP_WIDTH, height));
  }
}

static guint
stop_of (MusterEffectCard *self, gpointer widget)
{
  return gtk_widget_is_ancestor (widget, GTK_WIDGET (self->last_button)) ? 1 : 0;
}

/* All colours that the user tries in one chooser are merged into one undo step. */
static void
on_color_changed (MusterEffectCard *self, GParamSpec *pspec, GtkWidget *chooser)
{
  g_autoptr (GPtrArray) roots = g_ptr_array_new ();
  MusterHistory *history;
  GdkRGBA rgba;

  if (muster_tree_file_get_root (self->file) == NULL)
    return;
  history = muster_document_get_history (muster_tree_file_get_document (self->file));
  g_ptr_array_add (roots, (gpointer) muster_tree_file_get_root (self->file));
  rgba = muster_compat_get_chosen_color (chooser);
  muster_history_begin (history, chooser);
  muster_model_set_color (
    MUSTER_MODEL (self->file), roots, stop_keys[stop_of (self, chooser)],
    (MusterColorValue){ .color = { .red = rgba.red, .green = rgba.green, .blue = rgba.blue },
                        .alpha = rgba.alpha });
  muster_history_end (history);
}

static void
prepare_chooser (GtkMenuButton *button, gpointer data)
{
  MusterEffectCard *self = data;
  const GdkRGBA rgba = read_stop (self, button == self->last_button ? 1 : 0);
  GtkWidget *chooser = muster_compat_new_color_editor (&rgba);

  gtk_menu_button_set_popover (button, g_object_new (GTK_TYPE_POPOVER, "child", chooser, NULL));
  g_signal_connect_swapped (chooser, "notify::rgba", G_CALLBACK (on_color_changed), self);
  muster_history_seal (muster_document_get_history (muster_tree_file_get_document (self->file)));
}

static void
update (gpointer data)
{
  MusterEffectCard *self = data;
  g_autofree char *warning =
    self->file != NULL ? muster_effects_dup_warning (muster_stage_model_get_effects (self->model),
                                                     muster_tree_file_get_path (self->file))
                       : NULL;

  muster_ui_show_text (self->warning, warning);
  gtk_widget_queue_draw (GTK_WIDGET (self->gradient));
}

static void
queue_update (MusterEffectCard *self)
{
  muster_ui_queue (&self->update_source, update, self);
}

/* Returns: (transfer none) (nullable) */
static MusterElement *
find_subject (MusterEffectCard *self)
{
  return MUSTER_IS_PLAYER (self->model) ? muster_player_get_subject (MUSTER_PLAYER (self->model))
                                        : NULL;
}

static void
on_back_clicked (MusterEffectCard *self)
{
  if (find_subject (self) != NULL)
    gtk_widget_activate_action (
      GTK_WIDGET (self), "tree.show-file", "^ay",
      muster_unit_get_path (MUSTER_UNIT (muster_element_get_model (find_subject (self)))));
}

static void
muster_effect_card_dispose (GObject *object)
{
  MusterEffectCard *self = MUSTER_EFFECT_CARD (object);

  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_object (&self->model_signals);
  g_clear_object (&self->model);
  g_clear_object (&self->file);
  G_OBJECT_CLASS (muster_effect_card_parent_class)->dispose (object);
}

static void
muster_effect_card_class_init (MusterEffectCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_effect_card_dispose;
  g_type_ensure (MUSTER_TYPE_SURFACE);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("stage/effect-card"));
  gtk_widget_class_bind_template_child (widget_class, MusterEffectCard, gradient);
  gtk_widget_class_bind_template_child (widget_class, MusterEffectCard, first_button);
  gtk_widget_class_bind_template_child (widget_class, MusterEffectCard, last_button);
  gtk_widget_class_bind_template_child (widget_class, MusterEffectCard, warning);
  gtk_widget_class_bind_template_child (widget_class, MusterEffectCard, back_button);
  gtk_widget_class_bind_template_callback (widget_class, on_back_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_draw);
}

static void
muster_effect_card_init (MusterEffectCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->first_button, prepare_chooser, self, NULL);
  gtk_menu_button_set_create_popup_func (self->last_button, prepare_chooser, self, NULL);
  self->model_signals = muster_ui_new_signal_group (MUSTER_TYPE_STAGE_MODEL);
  g_signal_group_connect_swapped (self->model_signals, "changed", G_CALLBACK (queue_update), self);
}

void
muster_effect_card_show (MusterEffectCard *self, MusterTreeFile *file, MusterStageModel *model)
{
  g_set_object (&self->file, file);
  g_set_object (&self->model, model);
  g_signal_group_set_target (self->model_signals, file != NULL ? model : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), file != NULL);
  gtk_widget_set_visible (self->back_button, find_subject (self) != NULL);
  queue_update (self);
}
