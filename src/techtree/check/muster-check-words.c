/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the gaps in a tree's translations, and the keys that nothing uses. They are reported as
 * notes on the tech file, one for each key. */

#include "muster-check-private.h"

#include "muster-lexicon.h"

#define MAX_NAMED_LANGUAGES 3

typedef struct {
  GWeakRef tree;
  MusterFaction *faction; /* nullable */
  char *key;
} Removal;

/* Returns: (transfer full) (nullable): the languages that have a text for @phrase, or that lack
 * one, in words; NULL if there is none. */
static char *
describe_languages (MusterLexicon *lexicon, const MusterPhrase *phrase, gboolean with_text)
{
  const GPtrArray *languages = muster_lexicon_get_languages (lexicon);
  g_autoptr (GString) names = g_string_new (NULL);
  guint count = 0;

  for (guint i = 0; i < languages->len; i++) {
    if ((muster_lexicon_find_text (lexicon, phrase, languages->pdata[i]) != NULL) == with_text &&
        count++ < MAX_NAMED_LANGUAGES)
      g_string_append_printf (names, "%s%s", count > 1 ? ", " : "",
                              (const char *) languages->pdata[i]);
  }
  if (count > MAX_NAMED_LANGUAGES)
    return g_strdup_printf (_ ("%s and %u more"), names->str, count - MAX_NAMED_LANGUAGES);
  return count > 0 ? g_strdup (names->str) : NULL;
}

static char *
describe_key (const MusterPhrase *phrase)
{
  return phrase->faction != NULL
           ? g_strdup_printf (_ ("“%s” of the faction %s"), phrase->key, phrase->faction->name)
           : g_strdup_printf (_ ("“%s”"), phrase->key);
}

static gboolean
removal_run (gpointer data)
{
  Removal *self = data;
  g_autoptr (MusterTree) tree = g_weak_ref_get (&self->tree);
  g_autoptr (MusterLexicon) lexicon = tree != NULL ? muster_lexicon_new (tree) : NULL;

  for (guint i = 0; lexicon != NULL && i < muster_lexicon_get_languages (lexicon)->len; i++) {
    if (!muster_tree_translate (tree, &(MusterPhrase){ .key = self->key, .faction = self->faction },
                                muster_lexicon_get_languages (lexicon)->pdata[i], "", NULL))
      return FALSE;
  }
  return lexicon != NULL;
}

static void
removal_free (gpointer data)
{
  Removal *self = data;

  g_weak_ref_clear (&self->tree);
  g_clear_object (&self->faction);
  g_free (self->key);
  g_free (self);
}

static void
report_unused (MusterFileCheck *self, MusterLexicon *lexicon, const MusterPhrase *phrase)
{
  g_autofree char *languages = describe_languages (lexicon, phrase, TRUE);
  g_autofree char *key = describe_key (phrase);
  MusterProblem *problem = muster_report_add (
    self->fields.report, RULE (UNUSED_KEY), NOTE, self->root->start,
    _ ("Nothing in this tree has the key %s, so the game never shows its text in %s"), key,
    languages);
  Removal *removal = g_new0 (Removal, 1);

  g_weak_ref_init (&removal->tree, muster_tree_of (self->file));
  g_set_object (&removal->faction, (MusterFaction *) phrase->faction);
  removal->key = g_strdup (phrase->key);
  muster_report_offer_fix (self->fields.report, GUESS, _ ("Remove the Key"));
  problem->fix_step = (MusterFixStep){ removal_run, removal, removal_free };
}

void
muster_check_words (MusterFileCheck *self)
{
  g_autoptr (MusterLexicon) lexicon = muster_lexicon_new (muster_tree_of (self->file));
  g_autoptr (GArray) phrases = NULL;
  g_autoptr (GArray) unused = NULL;

  if (muster_lexicon_get_languages (lexicon)->len == 0)
    return;
  phrases = muster_tree_list_phrases (muster_tree_of (self->file));
  for (guint i = 0; i < phrases->len; i++) {
    const MusterPhrase *phrase = &g_array_index (phrases, MusterPhrase, i);
    g_autofree char *languages =
      phrase->is_optional ? NULL : describe_languages (lexicon, phrase, FALSE);
    g_autofree char *key = languages != NULL ? describe_key (phrase) : NULL;

    if (languages != NULL)
      muster_report_add (self->fields.report, RULE (MISSING_KEY), NOTE, self->root->start,
                         _ ("The key %s has no text in %s, so the game shows it untranslated"), key,
                         languages);
  }
  unused = muster_lexicon_list_unused (lexicon, phrases);
  for (guint i = 0; i < unused->len; i++)
    report_unused (self, lexicon, &g_array_index (unused, MusterPhrase, i));
}
