/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-game-launcher.h"

#include <glib/gi18n.h>

#include "muster-game.h"
#include "muster-player.h"
#include "muster-portal.h"
#include "muster-staged-fight.h"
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
  g_autoptr (MusterScenario) scenario = NULL;
  g_autoptr (GError) error = NULL;
  MusterTrial *trial;

  if (!muster_typing_confirm_focused (gtk_widget_get_root (self->widget)))
    return;
  scenario = muster_stage_model_make_scenario (playing, &error);
  trial = scenario != NULL ? muster_trial_new (scenario, &error) : NULL;
  if (trial != NULL)
    muster_game_play (self->game, trial);
  else if (error != NULL)
    on_failed (self, error->message);
  else
    muster_ui_toast (self->widget, _ ("Choose a unit first"));
}
