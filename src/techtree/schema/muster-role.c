/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-role.h"

const MusterRoleTraits muster_role_traits[MUSTER_N_ROLES] = {
  [MUSTER_ROLE_SKILL] = { .reach = MUSTER_REACH_FILE },
  [MUSTER_ROLE_SKILL_LIST] = { .reach = MUSTER_REACH_FILE },
  [MUSTER_ROLE_UNIT] = { .reach = MUSTER_REACH_FACTION },
  [MUSTER_ROLE_UPGRADE] = { .reach = MUSTER_REACH_FACTION },
  [MUSTER_ROLE_SUBFACTION] = { .reach = MUSTER_REACH_FACTION },
  [MUSTER_ROLE_RESOURCE] = { .reach = MUSTER_REACH_TREE },
  [MUSTER_ROLE_ATTACK_TYPE] = { .reach = MUSTER_REACH_TREE },
  [MUSTER_ROLE_ARMOR_TYPE] = { .reach = MUSTER_REACH_TREE },
  [MUSTER_ROLE_EFFECT] = { .reach = MUSTER_REACH_TREE },
  [MUSTER_ROLE_TAG] = { .reach = MUSTER_REACH_TREE },

  [MUSTER_ROLE_MODEL] = { .reach = MUSTER_REACH_DISK, .suffixes = "g3d" },
  [MUSTER_ROLE_SOUND] = { .reach = MUSTER_REACH_DISK, .suffixes = "wav ogg" },
  [MUSTER_ROLE_IMAGE] = { .reach = MUSTER_REACH_DISK, .suffixes = "bmp png tga jpg" },
  [MUSTER_ROLE_PARTICLES] = { .reach = MUSTER_REACH_DISK, .suffixes = "xml" },

  [MUSTER_ROLE_SPEED] = { .is_amount = TRUE, .needs_skill = TRUE },
  [MUSTER_ROLE_ANIM_SPEED] = { .is_amount = TRUE, .needs_skill = TRUE },
  [MUSTER_ROLE_START_TIME] = { .is_amount = TRUE, .needs_skill = TRUE },
  [MUSTER_ROLE_EP_COST] = { .is_amount = TRUE, .needs_skill = TRUE },
  [MUSTER_ROLE_STRENGTH] = { .is_amount = TRUE, .needs_skill = TRUE },
  [MUSTER_ROLE_VARIANCE] = { .is_amount = TRUE, .needs_skill = TRUE },
  [MUSTER_ROLE_REPAIR] = { .is_amount = TRUE, .needs_skill = TRUE },
  [MUSTER_ROLE_LOAD] = { .is_amount = TRUE },
  [MUSTER_ROLE_TIME] = { .is_amount = TRUE },
  [MUSTER_ROLE_REGENERATION] = { .is_amount = TRUE },
  [MUSTER_ROLE_ARMOR] = { .is_amount = TRUE },
  [MUSTER_ROLE_CELLS] = { .is_amount = TRUE },
  [MUSTER_ROLE_HP] = { .is_amount = TRUE },
  [MUSTER_ROLE_EP] = { .is_amount = TRUE },
  [MUSTER_ROLE_UNITS] = { .is_amount = TRUE },
  [MUSTER_ROLE_PERCENT] = { .is_amount = TRUE },
  [MUSTER_ROLE_SECONDS] = { .is_amount = TRUE },
  [MUSTER_ROLE_FRAMES] = { .is_amount = TRUE },
  [MUSTER_ROLE_FACTOR] = { .is_amount = TRUE },
};

gboolean
muster_role_takes_suffix (MusterRole role, const char *suffix)
{
  const char *suffixes = muster_role_traits[role].suffixes;
  g_auto (GStrv) known = g_strsplit (suffixes != NULL ? suffixes : "", " ", -1);

  return g_strv_contains ((const char *const *) known, suffix);
}

gboolean
muster_use_provides (MusterUse use)
{
  return use == MUSTER_USE_BUILD || use == MUSTER_USE_PRODUCE || use == MUSTER_USE_RESEARCH;
}
