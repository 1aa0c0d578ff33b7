/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The Try in Game action of a tree's page. */

#include "muster-tree-page-private.h"

#include "muster-portal.h"
#include "muster-typing.h"
#include "muster-ui.h"
#include "muster-unit-type.h"

static void
on_started (MusterTreePage *self)
{
  muster_ui_toast (GTK_WIDGET (self), _ ("MegaGlest is starting"));
}

static void
on_written (MusterTreePage *self, const char *folder)
{
  g_autofree char *shown = muster_portal_describe (folder);
  g_autofree char *message = g_strdup_printf (
    _ (
      "Muster cannot start the game from here. The scenario is in “%s”, with your unsaved edits.\n\n"
      "In MegaGlest, choose New Game, Scenario and “Muster Trial”, or start it with --load-scenario=%s"),
    shown, MUSTER_TRIAL_NAME);

  muster_ui_alert (GTK_WIDGET (self), _ ("The Scenario Is Ready"), message);
}

static void
on_failed (MusterTreePage *self, const char *message)
{
  muster_ui_alert (GTK_WIDGET (self), _ ("Trouble With the Game"), message);
}

static MusterGame *
ensure_game (MusterTreePage *self)
{
  if (self->game == NULL) {
    self->game = muster_game_new ();
    g_signal_connect_swapped (self->game, "started", G_CALLBACK (on_started), self);
    g_signal_connect_swapped (self->game, "written", G_CALLBACK (on_written), self);
    g_signal_connect_swapped (self->game, "failed", G_CALLBACK (on_failed), self);
  }
  return self->game;
}

/* In the game, an order to attack chooses its own skill. So unless the stage shows an opponent, one
 * is found for the unit's main attack, and not for the selected skill. */
void
muster_tree_page_try_in_game (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterTreePage *self = MUSTER_TREE_PAGE (widget);
  MusterStageModel *playing = muster_tree_stage_get_playing (self->stage);
  MusterStageSetup *setup = muster_stage_model_get_setup (playing);
  const MusterStageState state = muster_stage_model_get_state (playing, 0);
  MusterUnit *unit = state.n_actors > 0 ? state.actors[0].unit : NULL;
  g_auto (MusterSkillValues) attack = { 0 };
  g_autoptr (GError) error = NULL;
  MusterTrial *trial;

  if (unit == NULL) {
    muster_ui_toast (widget, _ ("Choose a unit first"));
    return;
  }
  if (!muster_typing_confirm_focused (gtk_widget_get_root (widget)))
    return;
  attack =
    muster_skill_values_read (muster_unit_find_main_attack (unit), muster_unit_get_engine (unit));
  trial =
    muster_trial_new (unit,
                      state.n_actors > 1 ? state.actors[1].unit
                                         : muster_stage_setup_find_target (setup, unit, &attack),
                      setup->distance, &error);
  if (trial != NULL)
    muster_game_play (ensure_game (self), trial);
  else
    on_failed (self, error->message);
}
