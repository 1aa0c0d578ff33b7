/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-words-card.h"

#include "muster-phrase-entry.h"
#include "muster-ui.h"

/* The table has any further ones. */
#define MAX_ROWS 40

struct _MusterWordsCard {
  GtkBox parent_instance;

  GtkGrid *grid;
  MusterLanguageButton *language;

  int n_rows;
};

G_DEFINE_FINAL_TYPE (MusterWordsCard, muster_words_card, GTK_TYPE_BOX)

static MusterPhraseEntry *
entry_at (MusterWordsCard *self, int row)
{
  return MUSTER_PHRASE_ENTRY (gtk_grid_get_child_at (self->grid, 1, row));
}

static void
set_row_count (MusterWordsCard *self, int count)
{
  for (; self->n_rows < count; self->n_rows++) {
    gtk_grid_attach (self->grid,
                     g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                   "max-width-chars", 12, NULL),
                     0, self->n_rows, 1, 1);
    gtk_grid_attach (self->grid, g_object_new (MUSTER_TYPE_PHRASE_ENTRY, NULL), 1, self->n_rows,
                     self->n_rows > 0 ? 2 : 1, 1);
  }
  /* The first row stays, as it has the language. */
  for (; self->n_rows > MAX (count, 1); self->n_rows--)
    gtk_grid_remove_row (self->grid, self->n_rows - 1);
  gtk_widget_set_visible (GTK_WIDGET (self), count > 0);
}

/* Returns: (transfer full): of MusterPhrase: those of the one item that is selected. */
static GArray *
list_selected_phrases (MusterTreeFile *file)
{
  GArray *phrases = file != NULL ? muster_tree_file_list_phrases (file) : muster_phrases_new ();
  MusterDocument *document = file != NULL ? muster_tree_file_get_document (file) : NULL;
  const MusterNode *selected =
    document != NULL && muster_document_get_selection (document)->len == 1
      ? muster_document_get_selected (document)
      : NULL;

  for (guint i = phrases->len; i > 0; i--) {
    const MusterNode *node = g_array_index (phrases, MusterPhrase, i - 1).node;

    if (selected == NULL || node->start < selected->start || node->start >= selected->end)
      g_array_remove_index (phrases, i - 1);
  }
  return g_array_set_size (phrases, MIN (phrases->len, MAX_ROWS));
}

static gboolean
is_unchanged (MusterWordsCard *self, MusterTreeFile *file)
{
  g_autoptr (GArray) phrases = list_selected_phrases (file);

  for (int row = 0; row < self->n_rows; row++) {
    if (row >= (int) phrases->len ||
        !muster_phrase_entry_shows (entry_at (self, row),
                                    &g_array_index (phrases, MusterPhrase, row),
                                    muster_language_button_get_language (self->language)))
      return FALSE;
  }
  return TRUE;
}

static const char *
choose_label (const MusterPhrase *phrase, int row)
{
  if (row == 0)
    return _ ("Shown As");
  return phrase->is_tip && muster_node_is (phrase->node, "name") ? _ (phrase->label) : phrase->name;
}

static void
muster_words_card_class_init (MusterWordsCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (MUSTER_TYPE_LANGUAGE_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("techtree/words-card"));
  gtk_widget_class_bind_template_child (widget_class, MusterWordsCard, grid);
  gtk_widget_class_bind_template_child (widget_class, MusterWordsCard, language);
}

static void
muster_words_card_init (MusterWordsCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

MusterLanguageButton *
muster_words_card_get_language_button (MusterWordsCard *self)
{
  return self->language;
}

void
muster_words_card_show (MusterWordsCard *self, MusterTreeFile *file)
{
  g_autoptr (MusterTreeFile) held = file != NULL ? g_object_ref (file) : NULL;
  g_autoptr (MusterLexicon) lexicon = NULL;
  g_autoptr (GArray) phrases = NULL;

  /* Typed text belongs to the phrase that it was typed for. */
  for (int row = is_unchanged (self, held) ? 0 : self->n_rows; row > 0; row--)
    muster_phrase_entry_confirm (entry_at (self, row - 1));
  phrases = list_selected_phrases (held);
  lexicon = phrases->len > 0 ? muster_lexicon_new (muster_tree_of (held)) : NULL;
  set_row_count (self, (int) phrases->len);
  for (int row = 0; row < (int) phrases->len; row++) {
    const MusterPhrase *phrase = &g_array_index (phrases, MusterPhrase, row);

    gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (self->grid, 0, row)),
                        choose_label (phrase, row));
    muster_phrase_entry_show (entry_at (self, row), muster_tree_of (held), lexicon, phrase,
                              muster_language_button_get_language (self->language));
  }
}
