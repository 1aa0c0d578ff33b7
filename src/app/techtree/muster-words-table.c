/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-words-table.h"

#include "muster-phrase-entry.h"
#include "muster-typing.h"
#include "muster-ui.h"

#define KEY_WIDTH 250
#define TEXT_WIDTH 190

struct _MusterWordsTable {
  GtkBox parent_instance;

  GtkEditable *search;
  GtkToggleButton *only_gaps;
  GtkLabel *count, *subject;
  MusterLanguageButton *language;
  GtkColumnView *view;
  GtkWidget *editor;
  MusterPhraseEntry *entry;

  MusterTree *tree;
  GtkStringList *ids; /* of the rows; owned by the selection */
  GtkSingleSelection *selection;
  GPtrArray *columns; /* the languages that have one */
  GHashTable *cells; /* a GtkListItem that is bound → its language, or NULL in the first column */
  /* These are made anew after each edit of the tree. Until then, @is_stale is set. */
  MusterLexicon *lexicon;
  GArray *phrases;
  GHashTable *by_id;
  gboolean is_stale;
  gboolean is_revealed; /* the column of the chosen language has been brought into view */
  guint update_source;
};

G_DEFINE_FINAL_TYPE (MusterWordsTable, muster_words_table, GTK_TYPE_BOX)

typedef struct {
  MusterWordsTable *table; /* unowned */
  char *language;          /* NULL for the column of the keys */
} Column;

static void
column_free (gpointer column, GClosure *closure)
{
  g_free (((Column *) column)->language);
  g_free (column);
}

static void
forget_texts (MusterWordsTable *self)
{
  g_clear_pointer (&self->by_id, g_hash_table_unref);
  g_clear_pointer (&self->phrases, g_array_unref);
  g_clear_pointer (&self->lexicon, muster_lexicon_free);
}

static void
ensure_texts (MusterWordsTable *self)
{
  g_autoptr (GArray) unused = NULL;

  if (!self->is_stale)
    return;
  self->is_stale = FALSE;
  forget_texts (self);
  self->lexicon = muster_lexicon_new (self->tree);
  self->phrases = muster_tree_list_phrases (self->tree);
  unused = muster_lexicon_list_unused (self->lexicon, self->phrases);
  g_array_append_vals (self->phrases, unused->data, unused->len);
  g_array_set_clear_func (unused, NULL);
  self->by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < self->phrases->len; i++) {
    MusterPhrase *phrase = &g_array_index (self->phrases, MusterPhrase, i);

    g_hash_table_insert (self->by_id, muster_phrase_dup_id (phrase), phrase);
  }
}

/* @row is nullable. Returns: (transfer none) (nullable) */
static const MusterPhrase *
find_phrase (MusterWordsTable *self, GtkStringObject *row)
{
  ensure_texts (self);
  return row != NULL ? g_hash_table_lookup (self->by_id, gtk_string_object_get_string (row)) : NULL;
}

static gboolean
is_gap (MusterWordsTable *self, const MusterPhrase *phrase, const char *language)
{
  return !phrase->is_optional && muster_lexicon_find_text (self->lexicon, phrase, language) == NULL;
}

static char *
dup_title (const MusterPhrase *phrase)
{
  g_autofree char *faction =
    phrase->faction != NULL ? g_filename_display_name (phrase->faction->name) : NULL;

  return g_strjoin (" · ", phrase->key,
                    phrase->file == NULL || faction != NULL ? _ (phrase->label) : NULL, faction,
                    NULL);
}

static void
fill_cell (gpointer item, gpointer language, gpointer data)
{
  MusterWordsTable *self = data;
  const MusterPhrase *phrase = find_phrase (self, gtk_list_item_get_item (item));
  GtkWidget *cell = gtk_list_item_get_child (item);
  g_autofree char *text = NULL;

  if (phrase == NULL)
    return;
  if (language == NULL)
    text = dup_title (phrase);
  else if (is_gap (self, phrase, language))
    text = g_strdup (_ ("missing"));
  else
    text = g_strdup (muster_lexicon_find_text (self->lexicon, phrase, language));
  gtk_inscription_set_text (GTK_INSCRIPTION (cell), text);
  muster_ui_name (cell, text != NULL ? text : "");
  muster_ui_set_class (cell, "gap", language != NULL && is_gap (self, phrase, language));
  muster_ui_set_class (
    cell, "chosen",
    gtk_list_item_get_item (item) == gtk_single_selection_get_selected_item (self->selection) &&
      g_strcmp0 (language, muster_language_button_get_language (self->language)) == 0);
}

static void
show_selection (MusterWordsTable *self)
{
  const char *language = muster_language_button_get_language (self->language);
  const MusterPhrase *phrase =
    find_phrase (self, gtk_single_selection_get_selected_item (self->selection));

  if (phrase == NULL || !muster_phrase_entry_shows (self->entry, phrase, language)) {
    muster_phrase_entry_confirm (self->entry);
    phrase = find_phrase (self, gtk_single_selection_get_selected_item (self->selection));
  }
  gtk_widget_set_sensitive (self->editor, phrase != NULL);
  if (phrase != NULL) {
    g_autofree char *subject = g_strdup_printf (_ ("%s in %s"), phrase->key, language);

    gtk_label_set_text (self->subject, subject);
    muster_phrase_entry_show (self->entry, self->tree, self->lexicon, phrase, language);
  }
  g_hash_table_foreach (self->cells, fill_cell, self);
}

static void
start_typing (MusterWordsTable *self)
{
  show_selection (self);
  gtk_widget_grab_focus (adw_bin_get_child (ADW_BIN (self->entry)));
  gtk_editable_select_region (GTK_EDITABLE (adw_bin_get_child (ADW_BIN (self->entry))), 0, -1);
}

static void
on_cell_clicked (GtkGestureClick *gesture, int n_presses, double x, double y, GtkListItem *item)
{
  GtkWidget *cell = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (gesture));
  MusterWordsTable *self =
    MUSTER_WORDS_TABLE (gtk_widget_get_ancestor (cell, MUSTER_TYPE_WORDS_TABLE));
  /* Selecting the row binds its cells anew. */
  g_autofree char *language = g_strdup (g_hash_table_lookup (self->cells, item));

  if (language == NULL)
    return;
  gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_single_selection_set_selected (self->selection, gtk_list_item_get_position (item));
  g_object_set (self->language, "language", language, NULL);
  start_typing (self);
}

static void
set_up_cell (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *cell =
    g_object_new (GTK_TYPE_INSCRIPTION, "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END,
                  "accessible-role", GTK_ACCESSIBLE_ROLE_LABEL, NULL);
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_object (click, "released", G_CALLBACK (on_cell_clicked), item, 0);
  gtk_widget_add_controller (cell, GTK_EVENT_CONTROLLER (click));
  gtk_list_item_set_child (item, cell);
}

static void
bind_cell (GObject *factory, GtkListItem *item, const Column *column)
{
  g_hash_table_insert (column->table->cells, item, g_strdup (column->language));
  fill_cell (item, column->language, column->table);
}

static void
unbind_cell (GObject *factory, GtkListItem *item, MusterWordsTable *self)
{
  g_hash_table_remove (self->cells, item);
}

/* @language is NULL for the column of the keys. */
static void
add_column (MusterWordsTable *self, const char *language)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) column =
    gtk_column_view_column_new (language != NULL ? language : _ ("Key"), factory);

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_cell), NULL);
  g_signal_connect_data (factory, "bind", G_CALLBACK (bind_cell),
                         g_memdup2 (&(Column){ self, g_strdup (language) }, sizeof (Column)),
                         column_free, 0);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (unbind_cell), self, 0);
  g_object_set (column, "fixed-width", language != NULL ? TEXT_WIDTH : KEY_WIDTH, "resizable", TRUE,
                NULL);
  gtk_column_view_append_column (self->view, column);
}

static void
show_columns (MusterWordsTable *self)
{
  const GPtrArray *languages = muster_lexicon_get_languages (self->lexicon);
  GListModel *columns = gtk_column_view_get_columns (self->view);

  for (guint i = self->columns->len; i > 0; i--) {
    g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, i);

    if (g_ptr_array_find_with_equal_func ((GPtrArray *) languages, self->columns->pdata[i - 1],
                                          g_str_equal, NULL))
      continue;
    gtk_column_view_remove_column (self->view, column);
    g_ptr_array_remove_index (self->columns, i - 1);
  }
  for (guint i = 0; i < languages->len; i++) {
    if (g_ptr_array_find_with_equal_func (self->columns, languages->pdata[i], g_str_equal, NULL))
      continue;
    add_column (self, languages->pdata[i]);
    g_ptr_array_add (self->columns, g_strdup (languages->pdata[i]));
  }
}

/* If the column of the chosen language is out of view, this moves it next to the keys and the base
 * language, which a translator works from. */
static void
reveal_language (MusterWordsTable *self)
{
  GtkAdjustment *scrolling = gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view));
  g_autoptr (GtkColumnViewColumn) column = NULL;
  guint position;
  double left;

  if (!g_ptr_array_find_with_equal_func (self->columns,
                                         muster_language_button_get_language (self->language),
                                         g_str_equal, &position))
    return;
  left = KEY_WIDTH + position * TEXT_WIDTH - gtk_adjustment_get_value (scrolling);
  if (left + TEXT_WIDTH > 0 && left < gtk_adjustment_get_page_size (scrolling))
    return;
  gtk_adjustment_set_value (scrolling, 0);
  if (position <= 1)
    return;
  column = g_list_model_get_item (gtk_column_view_get_columns (self->view), position + 1);
  gtk_column_view_insert_column (self->view, 2, column);
  g_ptr_array_insert (self->columns, 1, g_ptr_array_steal_index (self->columns, position));
}

static gboolean
is_wanted (MusterWordsTable *self, const MusterPhrase *phrase)
{
  const char *query = gtk_editable_get_text (self->search);

  return (!gtk_toggle_button_get_active (self->only_gaps) ||
          is_gap (self, phrase, muster_language_button_get_language (self->language))) &&
         (query[0] == '\0' || strcasestr (phrase->key, query) != NULL ||
          muster_lexicon_search (self->lexicon, phrase, query) != NULL);
}

/* Only the rows that differ are replaced, so that the selection and the scrolling stay. */
static void
show_rows (MusterWordsTable *self)
{
  g_autoptr (GPtrArray) ids =
    g_ptr_array_new_null_terminated (self->phrases->len + 1, g_free, TRUE);
  guint n_old = g_list_model_get_n_items (G_LIST_MODEL (self->ids)), first = 0;

  for (guint i = 0; i < self->phrases->len; i++) {
    const MusterPhrase *phrase = &g_array_index (self->phrases, MusterPhrase, i);

    if (is_wanted (self, phrase))
      g_ptr_array_add (ids, muster_phrase_dup_id (phrase));
  }
  while (first < MIN (n_old, ids->len) &&
         g_str_equal (gtk_string_list_get_string (self->ids, first), ids->pdata[first]))
    first++;
  for (; first < MIN (n_old, ids->len) &&
         g_str_equal (gtk_string_list_get_string (self->ids, n_old - 1), ids->pdata[ids->len - 1]);
       n_old--)
    g_ptr_array_remove_index (ids, ids->len - 1);
  if (first < MAX (n_old, ids->len))
    gtk_string_list_splice (self->ids, first, n_old - first,
                            first < ids->len ? (const char *const *) ids->pdata + first : NULL);
}

static void
show_count (MusterWordsTable *self)
{
  g_autofree char *text = NULL;
  guint n_gaps = 0;

  for (guint i = 0; i < self->phrases->len; i++)
    n_gaps += is_gap (self, &g_array_index (self->phrases, MusterPhrase, i),
                      muster_language_button_get_language (self->language));
  text = g_strdup_printf (ngettext ("%u gap in", "%u gaps in", n_gaps), n_gaps);
  gtk_label_set_text (self->count, text);
}

static void
update (gpointer data)
{
  MusterWordsTable *self = data;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  ensure_texts (self);
  show_columns (self);
  if (!self->is_revealed)
    reveal_language (self);
  self->is_revealed = TRUE;
  show_rows (self);
  show_selection (self);
  ensure_texts (self);
  show_count (self);
}

static void
queue_update (MusterWordsTable *self)
{
  muster_ui_queue (&self->update_source, update, self);
}

static void
on_language_chosen (MusterWordsTable *self)
{
  self->is_revealed = FALSE;
  queue_update (self);
}

static void
on_tree_changed (MusterWordsTable *self)
{
  self->is_stale = TRUE;
  queue_update (self);
}

/* Enter goes on to the next row, which is the same one if the filter has just dropped this. */
static void
on_done (MusterWordsTable *self)
{
  const guint position = gtk_single_selection_get_selected (self->selection),
              n_before = g_list_model_get_n_items (G_LIST_MODEL (self->ids));
  guint next;

  update (self);
  next = position + (g_list_model_get_n_items (G_LIST_MODEL (self->ids)) >= n_before);
  if (g_list_model_get_n_items (G_LIST_MODEL (self->ids)) == 0)
    return;
  next = MIN (next, g_list_model_get_n_items (G_LIST_MODEL (self->ids)) - 1);
  gtk_single_selection_set_selected (self->selection, next);
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->view)); child != NULL;
       child = gtk_widget_get_next_sibling (child)) {
    if (GTK_IS_LIST_VIEW (child))
      gtk_widget_activate_action (child, "list.scroll-to-item", "u", next);
  }
  start_typing (self);
}

/* In a table, people go on with Tab as often as with Enter. */
static gboolean
on_key_pressed (MusterWordsTable *self, guint key, guint code, GdkModifierType modifiers)
{
  if (key != GDK_KEY_Tab || (modifiers & GDK_CONTROL_MASK) != 0)
    return GDK_EVENT_PROPAGATE;
  if (muster_typing_confirm_focused (gtk_widget_get_root (GTK_WIDGET (self))))
    on_done (self);
  return GDK_EVENT_STOP;
}

static void
muster_words_table_dispose (GObject *object)
{
  MusterWordsTable *self = MUSTER_WORDS_TABLE (object);

  if (self->tree != NULL)
    g_signal_handlers_disconnect_by_data (self->tree, self);
  G_OBJECT_CLASS (muster_words_table_parent_class)->dispose (object);
  g_clear_handle_id (&self->update_source, g_source_remove);
}

static void
muster_words_table_finalize (GObject *object)
{
  MusterWordsTable *self = MUSTER_WORDS_TABLE (object);

  forget_texts (self);
  g_object_unref (self->selection);
  g_object_unref (self->tree);
  g_ptr_array_unref (self->columns);
  g_hash_table_unref (self->cells);
  G_OBJECT_CLASS (muster_words_table_parent_class)->finalize (object);
}

static void
muster_words_table_class_init (MusterWordsTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_words_table_dispose;
  G_OBJECT_CLASS (klass)->finalize = muster_words_table_finalize;
  g_type_ensure (MUSTER_TYPE_PHRASE_ENTRY);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("techtree/words-table"));
  gtk_widget_class_bind_template_child (widget_class, MusterWordsTable, search);
  gtk_widget_class_bind_template_child (widget_class, MusterWordsTable, only_gaps);
  gtk_widget_class_bind_template_child (widget_class, MusterWordsTable, count);
  gtk_widget_class_bind_template_child (widget_class, MusterWordsTable, subject);
  gtk_widget_class_bind_template_child (widget_class, MusterWordsTable, language);
  gtk_widget_class_bind_template_child (widget_class, MusterWordsTable, view);
  gtk_widget_class_bind_template_child (widget_class, MusterWordsTable, editor);
  gtk_widget_class_bind_template_child (widget_class, MusterWordsTable, entry);
  gtk_widget_class_bind_template_callback (widget_class, muster_ui_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, queue_update);
  gtk_widget_class_bind_template_callback (widget_class, on_language_chosen);
  gtk_widget_class_bind_template_callback (widget_class, start_typing);
  gtk_widget_class_bind_template_callback (widget_class, on_done);
}

static void
muster_words_table_init (MusterWordsTable *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
  self->columns = g_ptr_array_new_with_free_func (g_free);
  self->cells = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->ids = gtk_string_list_new (NULL);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->ids));
  self->is_stale = TRUE;
  gtk_column_view_set_model (self->view, GTK_SELECTION_MODEL (self->selection));
  add_column (self, NULL);
  muster_ui_add_controller (self->entry, gtk_event_controller_key_new (), "key-pressed",
                            G_CALLBACK (on_key_pressed), self);
  g_signal_connect_object (self->selection, "notify::selected-item", G_CALLBACK (queue_update),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (queue_update), NULL);
}

GtkWidget *
muster_words_table_new (MusterTree *tree, MusterLanguageButton *leader)
{
  MusterWordsTable *self = g_object_new (MUSTER_TYPE_WORDS_TABLE, NULL);

  self->tree = g_object_ref (tree);
  g_object_set (self->language, "tree", tree, NULL);
  g_object_bind_property (leader, "language", self->language, "language",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  g_signal_connect_swapped (tree, "changed", G_CALLBACK (on_tree_changed), self);
  g_signal_connect_swapped (tree, "file-changed", G_CALLBACK (on_tree_changed), self);
  return GTK_WIDGET (self);
}
