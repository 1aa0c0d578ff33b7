/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-word-copier.h"

#include "muster-language-file.h"
#include "muster-lexicon.h"

struct _MusterWordCopier {
  MusterBatch *batch;
  MusterTreeItem copy, original;
  MusterLexicon *from, *to;
  GHashTable *done; /* the ids of the new phrases */
};

/* Two things of one name would confuse a player, so the copy's text is "Wache 2" for guard_2, and
 * otherwise comes from its own name. */
static char *
make_text (const MusterPhrase *phrase, const char *text, const char *name)
{
  g_autofree char *title = muster_name_to_title (name);

  if (phrase->is_tip || g_str_equal (name, phrase->name))
    return g_strdup (text);
  if (g_str_has_prefix (name, phrase->name) && name[strlen (phrase->name)] == '_')
    return g_strconcat (text, title + strlen (phrase->name), NULL);
  return g_steal_pointer (&title);
}

static void
add_text (MusterWordCopier *self, MusterTreeFile *file, const char *key, const char *text)
{
  MusterDocument *document = muster_tree_file_get_document (file);
  g_autoptr (GArray) lines =
    muster_language_file_find_lines (muster_document_get_index (document), key);

  if (lines->len == 0 && muster_language_file_check_readable (document, NULL) &&
      muster_encoding_can_hold (muster_document_get_encoding (document), text))
    muster_edit_set_translation (muster_batch_edit_file (self->batch, file), document,
                                 muster_tree_get_engine (self->copy.tree), key, text);
}

/* Returns whether the phrase called @name has a text now. */
static gboolean
copy_phrase (MusterWordCopier *self, const MusterPhrase *phrase, const char *name)
{
  const GPtrArray *languages = muster_lexicon_get_languages (self->to);
  g_autofree char *key = g_strdup_printf (
    "%.*s%s", (int) (strlen (phrase->key) - strlen (phrase->name)), phrase->key, name);
  const MusterPhrase new = { .key = key,
                             .faction = phrase->faction != NULL ? self->copy.faction : NULL };
  const gboolean is_first = g_hash_table_add (self->done, muster_phrase_dup_id (&new));
  gboolean has_text = FALSE;

  for (guint i = 0; i < languages->len; i++) {
    const char *old = muster_lexicon_find_text (self->from, phrase, languages->pdata[i]);
    MusterTreeFile *file = muster_lexicon_find_file (self->to, new.faction, languages->pdata[i]);
    g_autofree char *text = old != NULL && file != NULL ? make_text (phrase, old, name) : NULL;

    has_text |= text != NULL;
    if (is_first && text != NULL)
      add_text (self, file, key, text);
  }
  return has_text;
}

/* Within one faction, the copy would otherwise share its tip with the original. */
static void
copy_tip (MusterWordCopier *self, const MusterPhrase *phrase, MusterEdit *changes)
{
  g_autoptr (GString) name = g_string_new (phrase->name);

  if (phrase->faction == self->copy.faction &&
      g_string_replace (name, self->original.name, self->copy.name, 1) == 0)
    g_string_append_printf (name, "_%s", self->copy.name);
  if (copy_phrase (self, phrase, name->str))
    muster_edit_set_attribute (changes, phrase->node, "tip", name->str);
}

MusterWordCopier *
muster_word_copier_new (MusterBatch *batch, MusterTreeItem copy, MusterTreeItem original)
{
  MusterWordCopier *self = g_new (MusterWordCopier, 1);

  *self =
    (MusterWordCopier){ .batch = batch,
                        .copy = copy,
                        .original = original,
                        .from = muster_lexicon_new (original.tree),
                        .to = muster_lexicon_new (copy.tree),
                        .done = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  return self;
}

void
muster_word_copier_free (MusterWordCopier *self)
{
  muster_lexicon_free (self->from);
  muster_lexicon_free (self->to);
  g_hash_table_unref (self->done);
  g_free (self);
}

void
muster_word_copier_add (MusterWordCopier *self, MusterTreeFile *file, const MusterNode *part,
                        MusterEdit *changes, const char *command_name)
{
  const gboolean is_own =
    file == muster_tree_item_find_file (self->original) && part == muster_tree_file_get_root (file);
  g_autoptr (GArray) phrases = muster_tree_file_list_phrases (file);

  /* The keys of the two families of engines have nothing in common. */
  if ((muster_tree_get_engine (self->copy.tree) == MUSTER_ENGINE_MEGAGLEST) !=
      (muster_tree_get_engine (self->original.tree) == MUSTER_ENGINE_MEGAGLEST))
    return;
  for (guint i = 0; i < phrases->len; i++) {
    const MusterPhrase *phrase = &g_array_index (phrases, MusterPhrase, i);
    /* A faction's own language files are copied with its folder. */
    const gboolean comes_along =
      phrase->faction != NULL && self->copy.kind == MUSTER_TREE_ITEM_FACTION;

    if (comes_along || phrase->node->start < part->start || phrase->node->start >= part->end)
      continue;
    if (phrase->is_tip)
      copy_tip (self, phrase, changes);
    else if (is_own && i == 0)
      copy_phrase (self, phrase, self->copy.name);
    else if (command_name != NULL && muster_node_has_value (phrase->node, "value", phrase->name))
      copy_phrase (self, phrase, command_name);
    else
      copy_phrase (self, phrase, phrase->name);
  }
}
