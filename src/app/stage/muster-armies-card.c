/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-armies-card.h"

#include "muster-describe.h"
#include "muster-levy-row.h"
#include "muster-picker.h"
#include "muster-property.h"
#include "muster-ui.h"

struct _MusterArmiesCard {
  GtkBox parent_instance;

  GtkBox *first_rows, *second_rows;
  GtkLabel *first_total, *second_total;
  GtkMenuButton *first_add, *second_add;
  GtkCheckButton *has_budget;
  GtkSpinButton *budget, *gap;

  MusterPlayer *player;
  MusterArmies *armies; /* NULL without a battle, and while the card is being filled */
};

G_DEFINE_FINAL_TYPE (MusterArmiesCard, muster_armies_card, GTK_TYPE_BOX)

/* The rows are reused, so that the one being edited keeps the focus. */
static void
show_side (MusterArmiesCard *self, MusterArmies *armies, const MusterBattle *battle, guint side)
{
  const GArray *levies = muster_armies_get_levies (armies);

  g_autofree char *army = muster_describe_army (battle, side);
  g_autofree char *total =
    g_strdup_printf (_ ("Price %.0f: %s"), muster_battle_get_price (battle, side), army);
  GtkBox *rows = side == 0 ? self->first_rows : self->second_rows;
  GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (rows));

  for (guint i = 0; i < levies->len; i++) {
    if (g_array_index (levies, MusterLevy, i).side != side)
      continue;
    if (row == NULL) {
      row = g_object_new (MUSTER_TYPE_LEVY_ROW, NULL);
      gtk_box_append (rows, row);
    }
    muster_levy_row_show (MUSTER_LEVY_ROW (row), armies, i);
    gtk_widget_set_visible (row, TRUE);
    row = gtk_widget_get_next_sibling (row);
  }
  for (; row != NULL; row = gtk_widget_get_next_sibling (row))
    gtk_widget_set_visible (row, FALSE);
  gtk_label_set_text (side == 0 ? self->first_total : self->second_total, total);
  gtk_widget_set_sensitive (GTK_WIDGET (side == 0 ? self->first_add : self->second_add),
                            muster_armies_count_levies (armies, side) < MUSTER_MAX_LEVIES);
}

static void
update (MusterArmiesCard *self)
{
  const MusterPlay *play = muster_stage_model_get_play (MUSTER_STAGE_MODEL (self->player));
  MusterArmies *armies =
    play != NULL && play->battle != NULL
      ? muster_stage_model_get_setup (MUSTER_STAGE_MODEL (self->player))->armies
      : NULL;
  double budget;

  g_clear_object (&self->armies);
  gtk_widget_set_visible (GTK_WIDGET (self), armies != NULL);
  if (armies == NULL)
    return;
  show_side (self, armies, play->battle, 0);
  show_side (self, armies, play->battle, 1);
  g_object_get (armies, "budget", &budget, NULL);
  gtk_check_button_set_active (self->has_budget, budget > 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->budget), budget > 0);
  gtk_spin_button_set_value (self->budget, budget > 0
                                             ? budget
                                             : MAX (muster_battle_get_price (play->battle, 0),
                                                    muster_battle_get_price (play->battle, 1)));
  gtk_spin_button_set_value (self->gap, play->battle->gap);
  self->armies = g_object_ref (armies);
}

static void
on_budget_changed (MusterArmiesCard *self)
{
  if (self->armies != NULL)
    g_object_set (
      self->armies, "budget",
      gtk_check_button_get_active (self->has_budget) ? gtk_spin_button_get_value (self->budget) : 0,
      NULL);
}

static void
on_gap_changed (MusterArmiesCard *self)
{
  if (self->armies != NULL)
    g_object_set (self->armies, "gap", gtk_spin_button_get_value_as_int (self->gap), NULL);
}

/* Returns: (transfer none) (nullable) */
static MusterTree *
get_tree (MusterArmiesCard *self)
{
  return self->armies != NULL
           ? muster_tree_of (
               g_array_index (muster_armies_get_levies (self->armies), MusterLevy, 0).unit)
           : NULL;
}

static void
on_picker_opening (MusterArmiesCard *self, MusterPicker *picker)
{
  muster_picker_set_names (
    picker, get_tree (self) != NULL ? muster_tree_list_full_names (get_tree (self)) : NULL);
}

static void
add_levy (MusterArmiesCard *self, guint side, const char *name)
{
  MusterUnit *unit =
    get_tree (self) != NULL ? muster_tree_find_by_full_name (get_tree (self), name) : NULL;

  if (unit != NULL)
    muster_armies_set_levy (self->armies, muster_armies_get_levies (self->armies)->len,
                            (MusterLevy){ .side = side, .unit = unit, .count = 1 });
}

static void
on_first_picked (MusterArmiesCard *self, const char *name)
{
  add_levy (self, 0, name);
}

static void
on_second_picked (MusterArmiesCard *self, const char *name)
{
  add_levy (self, 1, name);
}

static void
set_player (MusterArmiesCard *self, MusterPlayer *player)
{
  g_return_if_fail (self->player == NULL);

  self->player = g_object_ref (player);
  g_signal_connect_object (player, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

static void
muster_armies_card_dispose (GObject *object)
{
  MusterArmiesCard *self = MUSTER_ARMIES_CARD (object);

  if (self->player != NULL)
    g_signal_handlers_disconnect_by_data (self->player, self);
  g_clear_object (&self->player);
  g_clear_object (&self->armies);
  G_OBJECT_CLASS (muster_armies_card_parent_class)->dispose (object);
}

static void
muster_armies_card_class_init (MusterArmiesCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_armies_card_dispose;
  muster_property_install (G_OBJECT_CLASS (klass), "player", MUSTER_TYPE_PLAYER, MusterArmiesCard,
                           player, set_player);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("stage/armies-card"));
  gtk_widget_class_bind_template_child (widget_class, MusterArmiesCard, first_rows);
  gtk_widget_class_bind_template_child (widget_class, MusterArmiesCard, second_rows);
  gtk_widget_class_bind_template_child (widget_class, MusterArmiesCard, first_total);
  gtk_widget_class_bind_template_child (widget_class, MusterArmiesCard, second_total);
  gtk_widget_class_bind_template_child (widget_class, MusterArmiesCard, first_add);
  gtk_widget_class_bind_template_child (widget_class, MusterArmiesCard, second_add);
  gtk_widget_class_bind_template_child (widget_class, MusterArmiesCard, has_budget);
  gtk_widget_class_bind_template_child (widget_class, MusterArmiesCard, budget);
  gtk_widget_class_bind_template_child (widget_class, MusterArmiesCard, gap);
  gtk_widget_class_bind_template_callback (widget_class, on_budget_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_gap_changed);
}

static void
muster_armies_card_init (MusterArmiesCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
  muster_ui_name (self->has_budget, gtk_check_button_get_label (self->has_budget));
  muster_picker_install (self->first_add, G_CALLBACK (on_picker_opening),
                         G_CALLBACK (on_first_picked), self);
  muster_picker_install (self->second_add, G_CALLBACK (on_picker_opening),
                         G_CALLBACK (on_second_picked), self);
}
