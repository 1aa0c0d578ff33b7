/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-clip-match.h"

/* The words that animators use, the likeliest first. */
static const char *const words_of[MUSTER_N_SKILL_TYPES] = {
  [MUSTER_SKILL_STOP] = MUSTER_IDLING_WORDS,
  [MUSTER_SKILL_MOVE] = MUSTER_WALKING_WORDS,
  [MUSTER_SKILL_ATTACK] = "attack attacking melee slash strike punch shoot shooting bite kick cast",
  [MUSTER_SKILL_DIE] = "death die dying dead defeat",
  [MUSTER_SKILL_BUILD] = "build building hammer work interact",
  [MUSTER_SKILL_REPAIR] = "repair hammer build work interact",
  [MUSTER_SKILL_HARVEST] = "harvest gather mine mining chop work interact",
  [MUSTER_SKILL_PRODUCE] = "produce work",
  [MUSTER_SKILL_UPGRADE] = "upgrade research work",
  [MUSTER_SKILL_MORPH] = "morph transform",
  [MUSTER_SKILL_CAST_SPELL] = "cast spell spellcast",
};

guint
muster_rig_match_clip (const MusterRig *rig, MusterSkillType type)
{
  return muster_rig_find_clip_by_words (
    rig, type >= 0 && type < MUSTER_N_SKILL_TYPES && words_of[type] != NULL ? words_of[type] : "");
}
