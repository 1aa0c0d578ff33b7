/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-clip-match.h"

/* The words that animators use, the likeliest first. */
static const char *const words_of[MUSTER_N_SKILL_TYPES] = {
  [MUSTER_SKILL_STOP] = "idle stand standing stop survey rest wait breathing static",
  [MUSTER_SKILL_MOVE] = "walk walking move moving run running trot gallop fly flying swim sprint",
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

/* Splits "Armature|Sword_AttackFast2" into sword, attack and fast. */
static GStrv
split_name (const char *name)
{
  g_autoptr (GString) spaced = g_string_new (NULL);

  for (const char *c = strrchr (name, '|') != NULL ? strrchr (name, '|') + 1 : name; *c != '\0';
       c++) {
    const gboolean is_in_word = spaced->len > 0 && spaced->str[spaced->len - 1] != ' ';

    if (is_in_word && (!g_ascii_isalpha (*c) || (g_ascii_isupper (*c) && g_ascii_islower (c[-1]))))
      g_string_append_c (spaced, ' ');
    if (g_ascii_isalpha (*c))
      g_string_append_c (spaced, g_ascii_tolower (*c));
  }
  return g_strsplit (g_strchomp (spaced->str), " ", -1);
}

/* Of the clips with the likeliest word, the one with the fewest others is taken. */
guint
muster_rig_match_clip (const MusterRig *rig, MusterSkillType type)
{
  g_auto (GStrv) wanted = g_strsplit (
    type >= 0 && type < MUSTER_N_SKILL_TYPES && words_of[type] != NULL ? words_of[type] : "", " ",
    -1);
  guint found = MUSTER_RIG_NONE, fewest = G_MAXUINT;

  for (char **word = wanted; *word != NULL && found == MUSTER_RIG_NONE; word++) {
    for (guint i = 0; i < muster_rig_count (rig, MUSTER_RIG_CLIPS); i++) {
      g_auto (GStrv) words =
        split_name (muster_rig_get_text (rig, muster_rig_get_clip (rig, i)->name));

      if (g_strv_contains ((const char *const *) words, *word) && g_strv_length (words) < fewest) {
        fewest = g_strv_length (words);
        found = i;
      }
    }
  }
  return found;
}

guint
muster_rig_find_longest_clip (const MusterRig *rig)
{
  guint found = MUSTER_RIG_NONE;

  for (guint i = 0; i < muster_rig_count (rig, MUSTER_RIG_CLIPS); i++) {
    if (found == MUSTER_RIG_NONE ||
        muster_rig_get_clip (rig, i)->duration > muster_rig_get_clip (rig, found)->duration)
      found = i;
  }
  return found;
}
