/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-phrase-value.h"

#include "muster-language-file.h"

struct _MusterPhraseValue {
  GObject parent_instance;

  MusterTree *tree;
  MusterPhrase phrase; /* its key and its faction, both owned */
  char *language;

  gboolean has_draft;
  guint n_own_steps; /* the last steps of the history, which only made a file for the draft */
};

G_DEFINE_FINAL_TYPE (MusterPhraseValue, muster_phrase_value, G_TYPE_OBJECT)

/* Returns: (transfer none) (nullable) */
static MusterTreeFile *
find_file (MusterPhraseValue *self)
{
  g_autoptr (MusterLexicon) lexicon = muster_lexicon_new (self->tree);

  return muster_lexicon_find_file (lexicon, self->phrase.faction, self->language);
}

/* A draft needs a document, and the tree makes a language's file only for a text. So this writes
 * one, and takes it out again. */
static void
make_file (MusterPhraseValue *self, const char *text)
{
  if (muster_tree_translate (self->tree, &self->phrase, self->language, text, NULL) &&
      muster_tree_translate (self->tree, &self->phrase, self->language, "", NULL))
    self->n_own_steps = 2;
}

static void
draft (MusterPhraseValue *self, MusterDocument *document, const char *text)
{
  MusterHistory *history = muster_tree_get_history (self->tree);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  const guint n_own_steps = self->n_own_steps;

  muster_edit_set_translation (edit, document, muster_tree_get_engine (self->tree),
                               self->phrase.key, text);
  muster_history_begin (history, NULL);
  muster_document_apply (document, edit);
  muster_history_abort_to_drafts (history);
  self->n_own_steps = n_own_steps;
  self->has_draft = TRUE;
}

/* Once another step has followed, an undo would take back that one, so the file has to stay. */
static void
on_history_changed (MusterPhraseValue *self)
{
  self->n_own_steps = 0;
}

static void
muster_phrase_value_finalize (GObject *object)
{
  MusterPhraseValue *self = MUSTER_PHRASE_VALUE (object);

  g_object_unref (self->tree);
  if (self->phrase.faction != NULL)
    g_object_unref ((gpointer) self->phrase.faction);
  g_free (self->phrase.key);
  g_free (self->language);
  G_OBJECT_CLASS (muster_phrase_value_parent_class)->finalize (object);
}

static void
muster_phrase_value_class_init (MusterPhraseValueClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_phrase_value_finalize;
}

static void
muster_phrase_value_init (MusterPhraseValue *self)
{
}

MusterPhraseValue *
muster_phrase_value_new (MusterTree *tree, const MusterPhrase *phrase, const char *language)
{
  MusterPhraseValue *self = g_object_new (MUSTER_TYPE_PHRASE_VALUE, NULL);

  self->tree = g_object_ref (tree);
  self->phrase.key = g_strdup (phrase->key);
  if (phrase->faction != NULL)
    self->phrase.faction = g_object_ref ((gpointer) phrase->faction);
  self->language = g_strdup (language);
  g_signal_connect_object (muster_tree_get_history (tree), "changed",
                           G_CALLBACK (on_history_changed), self, G_CONNECT_SWAPPED);
  return self;
}

gboolean
muster_phrase_value_is_for (MusterPhraseValue *self, const MusterPhrase *phrase,
                            const char *language)
{
  return self->phrase.faction == phrase->faction && g_str_equal (self->phrase.key, phrase->key) &&
         g_str_equal (self->language, language);
}

void
muster_phrase_value_type (MusterPhraseValue *self, const char *text)
{
  MusterTreeFile *file;
  MusterDocument *document;

  if (text[0] != '\0' && find_file (self) == NULL)
    make_file (self, text);
  file = find_file (self);
  if (file == NULL || muster_tree_file_get_failure (file) != NULL)
    return;
  document = muster_tree_file_get_document (file);
  if (muster_encoding_can_hold (muster_document_get_encoding (document), text))
    draft (self, document, text);
}

void
muster_phrase_value_cancel (MusterPhraseValue *self)
{
  MusterHistory *history = muster_tree_get_history (self->tree);

  if (self->has_draft)
    muster_history_drop_drafts (history);
  self->has_draft = FALSE;
  for (guint n_left = self->n_own_steps; n_left > 0; n_left--)
    muster_history_undo (history, NULL);
}

gboolean
muster_phrase_value_commit (MusterPhraseValue *self, const char *text, GError **error)
{
  if (self->n_own_steps > 0)
    muster_phrase_value_cancel (self);
  /* A refused text stays in its entry, so its draft stays too. */
  if (!muster_tree_translate (self->tree, &self->phrase, self->language, text, error))
    return FALSE;
  muster_phrase_value_cancel (self);
  return TRUE;
}
