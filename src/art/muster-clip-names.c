/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-clip-names.h"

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
muster_rig_find_clip_by_words (const MusterRig *rig, const char *likely)
{
  g_auto (GStrv) wanted = g_strsplit (likely, " ", -1);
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
