/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-staged-fight.h"

#include "muster-armies.h"
#include "muster-player.h"
#include "muster-reach.h"
#include "muster-stage-setup.h"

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

MusterScenario *
muster_stage_model_make_scenario (MusterStageModel *playing, GError **error)
{
  MusterStageSetup *setup = muster_stage_model_get_setup (playing);
  const MusterPlay *play = muster_stage_model_get_play (playing);
  const MusterStageState state = muster_stage_model_get_state (playing, 0);

  if (play != NULL && play->battle != NULL && setup->armies != NULL &&
      muster_armies_follow_files (setup->armies))
    return make_battle (setup->armies, error);
  return state.n_actors > 0 && state.actors[0].unit != NULL
           ? make_duel (setup, state.actors[0].unit,
                        state.n_actors > 1 ? state.actors[1].unit : NULL, error)
           : NULL;
}
