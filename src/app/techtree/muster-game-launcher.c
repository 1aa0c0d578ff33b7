/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-game-launcher.h"

#include <glib/gi18n.h>

#include "muster-game.h"
#include "muster-player.h"
#include "muster-portal.h"
#include "muster-typing.h"
#include "muster-ui.h"

struct _MusterGameLauncher {
  GObject parent_instance;

  GtkWidget *widget; /* unowned */
  MusterGame *game;
};

G_DEFINE_FINAL_TYPE (MusterGameLauncher, muster_game_launcher, G_TYPE_OBJECT)

/* The notes get a dialog, as a toast would be gone by the time the user is back from the game. */
static void
on_started (MusterGameLauncher *self, const char *game, const char *notes)
{
  g_autofree char *message = g_strdup_printf (_ ("%s is starting"), game);

  if (notes[0] != '\0')
    muster_ui_alert (self->widget, _ ("The Fight Differs in the Game"), notes);
  muster_ui_toast (self->widget, message);
}

static void
on_written (MusterGameLauncher *self, const char *folder, const char *notes)
{
  g_autofree char *shown = muster_portal_describe (folder);
  g_autofree char *advice = g_strdup_printf (
    _ (
      "Muster cannot start the game from here. The scenario is in “%s”, with your unsaved edits.\n\n"
      "In MegaGlest, choose New Game, Scenario and “Muster Trial”, or start it with --load-scenario=%s"),
    shown, MUSTER_TRIAL_NAME);
  g_autofree char *message = g_strjoin ("\n\n", advice, notes[0] != '\0' ? notes : NULL, NULL);

  muster_ui_alert (self->widget, _ ("The Scenario Is Ready"), message);
}

static void
on_failed (MusterGameLauncher *self, const char *message)
{
  muster_ui_alert (self->widget, _ ("Trouble With the Game"), message);
}

/* In the game, an order to attack chooses its own skill. So unless the stage shows an opponent, one
 * is found for the unit's main attack, and not for the selected skill. */
static MusterScenario *
make_duel (MusterStageSetup *setup, MusterUnit *unit, MusterUnit *opponent, GError **error)
{
  g_auto (MusterSkillValues) attack =
    muster_skill_values_read (muster_unit_find_main_attack (unit), muster_unit_get_engine (unit));

  return muster_scenario_new_duel (
    unit, opponent != NULL ? opponent : muster_stage_setup_find_target (setup, unit, &attack),
    setup->distance, error);
}

/* The battle is made anew, as the stage may not have followed the latest edit yet. */
static MusterScenario *
make_battle (MusterArmies *armies, GError **error)
{
  GError *refusal = NULL;
  g_autoptr (MusterBattle) battle = muster_armies_make_battle (armies, &refusal);

  if (refusal == NULL)
    return muster_scenario_new_battle (battle, error);
  g_propagate_error (error, refusal);
  return NULL;
}

static void
muster_game_launcher_dispose (GObject *object)
{
  MusterGameLauncher *self = MUSTER_GAME_LAUNCHER (object);

  if (self->game != NULL)
    g_signal_handlers_disconnect_by_data (self->game, self);
  g_clear_object (&self->game);
  G_OBJECT_CLASS (muster_game_launcher_parent_class)->dispose (object);
}

static void
muster_game_launcher_class_init (MusterGameLauncherClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = muster_game_launcher_dispose;
}

static void
muster_game_launcher_init (MusterGameLauncher *self)
{
  self->game = muster_game_new ();
  g_signal_connect_swapped (self->game, "started", G_CALLBACK (on_started), self);
  g_signal_connect_swapped (self->game, "written", G_CALLBACK (on_written), self);
  g_signal_connect_swapped (self->game, "failed", G_CALLBACK (on_failed), self);
}

MusterGameLauncher *
muster_game_launcher_new (GtkWidget *widget)
{
  MusterGameLauncher *self = g_object_new (MUSTER_TYPE_GAME_LAUNCHER, NULL);

  self->widget = widget;
  return self;
}

void
muster_game_launcher_try (MusterGameLauncher *self, MusterStageModel *playing)
{
  MusterStageSetup *setup = muster_stage_model_get_setup (playing);
  const MusterPlay *play = muster_stage_model_get_play (playing);
  const gboolean is_battle = play != NULL && play->battle != NULL && setup->armies != NULL &&
                             muster_armies_follow_files (setup->armies);
  const MusterStageState state = muster_stage_model_get_state (playing, 0);
  MusterUnit *unit = state.n_actors > 0 ? state.actors[0].unit : NULL;
  MusterUnit *opponent = state.n_actors > 1 ? state.actors[1].unit : NULL;
  g_autoptr (MusterScenario) scenario = NULL;
  g_autoptr (GError) error = NULL;
  MusterTrial *trial;

  if (unit == NULL && !is_battle) {
    muster_ui_toast (self->widget, _ ("Choose a unit first"));
    return;
  }
  if (!muster_typing_confirm_focused (gtk_widget_get_root (self->widget)))
    return;
  scenario =
    is_battle ? make_battle (setup->armies, &error) : make_duel (setup, unit, opponent, &error);
  trial = scenario != NULL ? muster_trial_new (scenario, &error) : NULL;
  if (trial != NULL)
    muster_game_play (self->game, trial);
  else
    on_failed (self, error->message);
}
