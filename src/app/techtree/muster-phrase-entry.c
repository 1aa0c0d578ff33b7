/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-phrase-entry.h"

#include "muster-phrase-value.h"
#include "muster-typing.h"
#include "muster-ui.h"
#include "muster-value-entry.h"

struct _MusterPhraseEntry {
  AdwBin parent_instance;

  MusterValueEntry *entry;

  MusterPhraseValue *value; /* NULL until a phrase is shown */
};

G_DEFINE_FINAL_TYPE (MusterPhraseEntry, muster_phrase_entry, ADW_TYPE_BIN)

static guint done_signal;

static gboolean
on_entered (MusterPhraseEntry *self, const char *text)
{
  g_autoptr (GError) error = NULL;

  if (self->value == NULL || muster_phrase_value_commit (self->value, text, &error))
    return TRUE;
  muster_ui_toast (GTK_WIDGET (self), error->message);
  return FALSE;
}

static void
on_typed (MusterPhraseEntry *self, const char *text)
{
  if (self->value != NULL && text != NULL)
    muster_phrase_value_type (self->value, text);
  else if (self->value != NULL)
    muster_phrase_value_cancel (self->value);
}

static void
on_activate (MusterPhraseEntry *self)
{
  if (!gtk_widget_has_css_class (GTK_WIDGET (self->entry), "error"))
    g_signal_emit (self, done_signal, 0);
}

static void
muster_phrase_entry_finalize (GObject *object)
{
  g_clear_object (&MUSTER_PHRASE_ENTRY (object)->value);
  G_OBJECT_CLASS (muster_phrase_entry_parent_class)->finalize (object);
}

static void
muster_phrase_entry_class_init (MusterPhraseEntryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_phrase_entry_finalize;
  done_signal = g_signal_new ("done", MUSTER_TYPE_PHRASE_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                              NULL, G_TYPE_NONE, 0);
}

static void
muster_phrase_entry_init (MusterPhraseEntry *self)
{
  self->entry = g_object_new (MUSTER_TYPE_VALUE_ENTRY, "hexpand", TRUE, "width-chars", 6,
                              "max-width-chars", -1, "xalign", 0.0, NULL);
  g_signal_connect_swapped (self->entry, "entered", G_CALLBACK (on_entered), self);
  g_signal_connect_swapped (self->entry, "typed", G_CALLBACK (on_typed), self);
  g_signal_connect_data (self->entry, "activate", G_CALLBACK (on_activate), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->entry));
}

void
muster_phrase_entry_confirm (MusterPhraseEntry *self)
{
  MUSTER_TYPING_GET_IFACE (self->entry)->confirm (MUSTER_TYPING (self->entry));
}

gboolean
muster_phrase_entry_shows (MusterPhraseEntry *self, const MusterPhrase *phrase,
                           const char *language)
{
  return self->value != NULL && muster_phrase_value_is_for (self->value, phrase, language);
}

void
muster_phrase_entry_show (MusterPhraseEntry *self, MusterTree *tree, MusterLexicon *lexicon,
                          const MusterPhrase *phrase, const char *language)
{
  const char *text = muster_lexicon_find_text (lexicon, phrase, language);
  g_autofree char *fallback = muster_lexicon_dup_fallback (lexicon, phrase, language);
  g_autofree char *name = g_strdup_printf (_ ("Text of %s in %s"), phrase->key, language);

  if (!muster_phrase_entry_shows (self, phrase, language)) {
    g_clear_object (&self->value);
    self->value = muster_phrase_value_new (tree, phrase, language);
    muster_ui_name (self->entry, name);
    gtk_widget_set_tooltip_text (GTK_WIDGET (self), name);
    /* This drops what was typed for the other phrase, even if their texts are the same. */
    muster_value_entry_show (self->entry, "\n");
  }
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->entry), fallback);
  muster_value_entry_show (self->entry, text != NULL ? text : "");
}
