/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-source-pane.h"

#include <string.h>

#include "muster-code-view.h"
#include "muster-lines.h"
#include "muster-property.h"
#include "muster-search-bar.h"
#include "muster-text.h"
#include "muster-ui.h"

#define MAX_WHOLE_TEXT (2 * 1024 * 1024)
#define MAX_EXCERPT (64 * 1024)

struct _MusterSourcePane {
  AdwBin parent_instance;

  AdwBin *code;
  MusterSearchBar *search_bar;

  MusterModel *model;
  GSignalGroup *signals;
  GtkTextView *view;
  GtkTextTag *highlight;
  GString *shown; /* what the buffer holds */
  guint32 base;   /* where that starts in the document */
  guint32 match;  /* offset of the search match, kept in the excerpt; or MUSTER_NO_OFFSET */
  gsize match_length;
  gboolean busy; /* the buffer and the document are being synchronized */
  guint scroll_source;
};

G_DEFINE_FINAL_TYPE (MusterSourcePane, muster_source_pane, ADW_TYPE_BIN)

static MusterDocument *
document_of (MusterSourcePane *self)
{
  return muster_model_get_document (self->model);
}

static GtkTextBuffer *
buffer_of (MusterSourcePane *self)
{
  return gtk_text_view_get_buffer (self->view);
}

/* Returns the byte offset of @iter in the shown text. It counts characters and not lines, since
 * real files contain lone CRs. */
static guint32
offset_of (MusterSourcePane *self, const GtkTextIter *iter)
{
  return (guint32) (g_utf8_offset_to_pointer (self->shown->str, gtk_text_iter_get_offset (iter)) -
                    self->shown->str);
}

static GtkTextIter
iter_at (MusterSourcePane *self, gint64 shown_offset)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_offset (
    buffer_of (self), &iter,
    (int) g_utf8_strlen (self->shown->str, CLAMP (shown_offset, 0, (gint64) self->shown->len)));
  return iter;
}

static gboolean
splits_character (const char *text, gsize offset)
{
  return (text[offset] & 0xc0) == 0x80 || (offset > 0 && text[offset - 1] == '\r');
}

/* Puts @text in the buffer. Only the part that differs is replaced, so that the cursor and the
 * scroll position are kept. */
static void
show_text (MusterSourcePane *self, const char *text, gsize length)
{
  const gsize shorter = MIN (length, self->shown->len);
  gsize head = 0, tail = 0;
  GtkTextIter start, end;

  while (head < shorter && text[head] == self->shown->str[head])
    head++;
  if (head == length && length == self->shown->len)
    return;
  while (head > 0 && splits_character (self->shown->str, head))
    head--;
  while (head + tail < shorter &&
         text[length - tail - 1] == self->shown->str[self->shown->len - tail - 1])
    tail++;
  while (tail > 0 && (splits_character (self->shown->str, self->shown->len - tail) ||
                      splits_character (text, length - tail)))
    tail--;
  start = iter_at (self, (gint64) head);
  end = iter_at (self, (gint64) (self->shown->len - tail));
  gtk_text_buffer_delete (buffer_of (self), &start, &end);
  gtk_text_buffer_insert (buffer_of (self), &start, text + head, (int) (length - head - tail));
  g_string_append_len (g_string_truncate (self->shown, 0), text, (gssize) length);
}

static void
fill (MusterSourcePane *self)
{
  const MusterIndex *index = muster_document_get_index (document_of (self));
  const MusterNode *node =
    muster_index_is_broken (index) ? NULL : muster_document_get_selected (document_of (self));
  guint32 start = 0, end = index->length;

  if (index->length > MAX_WHOLE_TEXT) {
    start = node != NULL ? muster_lines_skip_blanks_back (index, node->start)
                         : MAX (index->fault.start, MAX_EXCERPT / 2) - MAX_EXCERPT / 2;
    end = MIN (node != NULL ? node->end : index->length, start + MAX_EXCERPT);
    if (self->match < index->length && (self->match < start || self->match >= end)) {
      start = MAX (self->match, MAX_EXCERPT / 2) - MAX_EXCERPT / 2;
      end = MIN (index->length, start + MAX_EXCERPT);
    }
    while (start > 0 && splits_character (index->text, start))
      start--;
    while (end > start && splits_character (index->text, end))
      end--;
  }
  self->base = start;
  gtk_source_view_set_show_line_numbers (GTK_SOURCE_VIEW (self->view),
                                         index->length <= MAX_WHOLE_TEXT);
  show_text (self, index->text + start, end - start);
}

static void
scroll_to_cursor (gpointer data)
{
  MusterSourcePane *self = data;

  self->scroll_source = 0;
  /* A cursor at the left edge would cut off the lines that are less indented than its own. */
  gtk_text_view_scroll_to_mark (self->view, gtk_text_buffer_get_insert (buffer_of (self)), 0, TRUE,
                                0.5, 0.15);
}

static void
place_cursor (MusterSourcePane *self, guint32 offset)
{
  const GtkTextIter iter = iter_at (self, (gint64) offset - self->base);

  gtk_text_buffer_place_cursor (buffer_of (self), &iter);
  /* Scroll later, because a view that was only just created has no size yet. */
  if (self->scroll_source == 0)
    self->scroll_source = g_idle_add_once (scroll_to_cursor, self);
}

static void
highlight_selection (MusterSourcePane *self)
{
  const MusterNode *node = muster_document_get_selected (document_of (self));
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (buffer_of (self), &start, &end);
  gtk_text_buffer_remove_tag (buffer_of (self), self->highlight, &start, &end);
  if (node == NULL)
    return;
  start = iter_at (self, (gint64) node->start - self->base);
  end = iter_at (self, (gint64) node->end - self->base);
  gtk_text_iter_set_line_offset (&start, 0);
  gtk_text_buffer_apply_tag (buffer_of (self), self->highlight, &start, &end);
}

static gboolean
is_mirroring (MusterSourcePane *self)
{
  return self->model != NULL && self->view != NULL && !self->busy &&
         gtk_widget_get_mapped (GTK_WIDGET (self));
}

static void
on_text_changed (MusterSourcePane *self)
{
  if (!is_mirroring (self))
    return;
  self->busy = TRUE;
  fill (self);
  highlight_selection (self);
  self->busy = FALSE;
}

static void
on_selection_changed (MusterSourcePane *self)
{
  const MusterIndex *index;
  gboolean was_shown;

  if (!is_mirroring (self))
    return;
  index = muster_document_get_index (document_of (self));
  was_shown = g_str_equal (self->shown->str, index->text);
  self->match = MUSTER_NO_OFFSET;
  on_text_changed (self);
  self->busy = TRUE;
  /* In a broken text, the user needs the place where they were typing, or else the fault. */
  if (muster_index_is_broken (index)) {
    if (!was_shown)
      place_cursor (self, index->fault.start);
  } else if (muster_document_get_selected (document_of (self)) != NULL) {
    place_cursor (self, muster_document_get_selected (document_of (self))->start);
  } else if (!gtk_widget_has_focus (GTK_WIDGET (self->view))) {
    place_cursor (self, 0);
  }
  self->busy = FALSE;
}

static void
splice (MusterSourcePane *self, guint32 start, guint32 end, const char *text)
{
  g_autoptr (MusterEdit) edit = muster_edit_new ();
  MusterHistory *history = muster_document_get_history (document_of (self));

  self->busy = TRUE;
  self->match_length = 0;
  g_string_insert (g_string_erase (self->shown, start, end - start), start, text);
  muster_edit_splice (edit, self->base + start, self->base + end, text);
  muster_history_begin (history, self);
  muster_document_apply (document_of (self), edit);
  muster_history_end (history);
  if (strpbrk (text, "\r\n") != NULL)
    muster_history_seal (history);
  self->busy = FALSE;
}

/* Returns whether a buffer edit should be applied to the document. A key or a paste can arrive just
 * after the pane was hidden, and then @signal is stopped. If only the buffer changed, all later
 * edits would go to the wrong places in the document. */
static gboolean
passes_on (MusterSourcePane *self, const char *signal)
{
  if (!is_mirroring (self) && !self->busy)
    g_signal_stop_emission_by_name (buffer_of (self), signal);
  return is_mirroring (self);
}

static void
on_insert (MusterSourcePane *self, GtkTextIter *at, const char *inserted, int length,
           GtkTextBuffer *buffer)
{
  g_autoptr (GString) text = g_string_new_len (inserted, length);
  guint32 offset;

  if (!passes_on (self, "insert-text"))
    return;
  offset = offset_of (self, at);
  /* Convert inserted newlines to the line ending that the file uses. */
  if (strchr (text->str, '\r') == NULL)
    g_string_replace (
      text, "\n",
      muster_lines_find_end (muster_document_get_index (document_of (self)), self->base + offset),
      0);
  if (memcmp (text->str, inserted, (gsize) length) == 0) {
    splice (self, offset, offset, text->str);
  } else {
    g_signal_stop_emission_by_name (buffer, "insert-text");
    gtk_text_buffer_insert (buffer, at, text->str, -1);
  }
}

static void
on_delete (MusterSourcePane *self, const GtkTextIter *start, const GtkTextIter *end)
{
  if (passes_on (self, "delete-range"))
    splice (self, offset_of (self, start), offset_of (self, end), "");
}

static void
on_mark_set (MusterSourcePane *self, const GtkTextIter *cursor, GtkTextMark *mark,
             GtkTextBuffer *buffer)
{
  const MusterNode *item;

  if (!is_mirroring (self) || mark != gtk_text_buffer_get_insert (buffer) ||
      muster_document_get_root (document_of (self)) == NULL)
    return;
  item = muster_model_find_item (self->model, self->base + offset_of (self, cursor));
  if (item == NULL || item == muster_document_get_selected (document_of (self)))
    return;
  self->busy = TRUE;
  muster_history_seal (muster_document_get_history (document_of (self)));
  muster_document_select (document_of (self), item);
  highlight_selection (self);
  self->busy = FALSE;
}

static void
select_match (MusterSourcePane *self)
{
  const gint64 offset = (gint64) self->match - self->base;
  const GtkTextIter start = iter_at (self, offset),
                    end = iter_at (self, offset + (gint64) self->match_length);

  gtk_text_buffer_select_range (buffer_of (self), &start, &end);
}

/* Searches the document and not the buffer, which may hold only an excerpt. */
static gboolean
on_find (MusterSourcePane *self, const char *text, MusterSearchStep step)
{
  GtkTextIter start, end;
  const MusterNode *item;
  gsize offset;

  if (!is_mirroring (self) || text[0] == '\0')
    return FALSE;
  gtk_text_buffer_get_selection_bounds (buffer_of (self), &start, &end);
  offset = self->base + offset_of (self, step == MUSTER_SEARCH_NEXT ? &end : &start);
  /* Step past the current match even if it is no longer selected: GTK drops a selection when
   * something else takes the clipboard. */
  if (step == MUSTER_SEARCH_NEXT && offset == self->match)
    offset++;
  if (!muster_text_find (muster_document_get_index (document_of (self))->text, text,
                         step == MUSTER_SEARCH_PREVIOUS, &offset))
    return FALSE;
  item = muster_model_find_item (self->model, (guint32) offset);
  if (item != NULL)
    muster_document_select (document_of (self), item);
  self->match = (guint32) offset;
  self->match_length = strlen (text);
  on_text_changed (self);
  place_cursor (self, self->match);
  select_match (self);
  return TRUE;
}

/* The search entry may have taken the selection from the match, which the user expects to type
 * over. */
static void
on_search_stopped (MusterSourcePane *self)
{
  GtkTextIter cursor;

  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  if (!gtk_text_buffer_get_selection_bounds (buffer_of (self), &cursor, NULL) &&
      self->base + offset_of (self, &cursor) == self->match)
    select_match (self);
}

static void
on_search (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_search_bar_start (MUSTER_SOURCE_PANE (widget)->search_bar);
}

static void
on_map (MusterSourcePane *self)
{
  if (self->view == NULL) {
    adw_bin_set_child (self->code, muster_code_view_new ("xml", _ ("XML Source"), &self->view));
    g_object_set (self->view, "auto-indent", TRUE, NULL);
    self->highlight = gtk_text_buffer_create_tag (buffer_of (self), NULL, "paragraph-background",
                                                  "rgba(53,132,228,0.1)", NULL);
    g_signal_connect_object (buffer_of (self), "insert-text", G_CALLBACK (on_insert), self,
                             G_CONNECT_SWAPPED);
    g_signal_connect_object (buffer_of (self), "delete-range", G_CALLBACK (on_delete), self,
                             G_CONNECT_SWAPPED);
    g_signal_connect_object (buffer_of (self), "mark-set", G_CALLBACK (on_mark_set), self,
                             G_CONNECT_SWAPPED);
  }
  gtk_widget_set_sensitive (GTK_WIDGET (self->view), self->model != NULL);
  if (self->model == NULL) {
    self->busy = TRUE;
    show_text (self, "", 0);
    self->busy = FALSE;
  }
  on_selection_changed (self);
}

static void
muster_source_pane_dispose (GObject *object)
{
  MusterSourcePane *self = MUSTER_SOURCE_PANE (object);

  g_clear_handle_id (&self->scroll_source, g_source_remove);
  g_clear_object (&self->signals);
  g_clear_object (&self->model);
  G_OBJECT_CLASS (muster_source_pane_parent_class)->dispose (object);
}

static void
muster_source_pane_finalize (GObject *object)
{
  g_string_free (MUSTER_SOURCE_PANE (object)->shown, TRUE);
  G_OBJECT_CLASS (muster_source_pane_parent_class)->finalize (object);
}

static void
muster_source_pane_class_init (MusterSourcePaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_source_pane_dispose;
  object_class->finalize = muster_source_pane_finalize;
  muster_property_install (object_class, "model", MUSTER_TYPE_MODEL, MusterSourcePane, model,
                           muster_source_pane_set_model);

  g_type_ensure (MUSTER_TYPE_SEARCH_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("page/source-pane"));
  gtk_widget_class_bind_template_child (widget_class, MusterSourcePane, code);
  gtk_widget_class_bind_template_child (widget_class, MusterSourcePane, search_bar);
  gtk_widget_class_bind_template_callback (widget_class, on_find);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_install_action (widget_class, "source.search", NULL, on_search);
}

static void
muster_source_pane_init (MusterSourcePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->match = MUSTER_NO_OFFSET;
  self->shown = g_string_new (NULL);
  self->signals = muster_ui_new_signal_group (MUSTER_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->signals, "changed", G_CALLBACK (on_text_changed), self);
  g_signal_group_connect_swapped (self->signals, "selection-changed",
                                  G_CALLBACK (on_selection_changed), self);
  g_signal_connect_after (self, "map", G_CALLBACK (on_map), NULL);
}

void
muster_source_pane_set_model (MusterSourcePane *self, MusterModel *model)
{
  if (self->model == model)
    return;
  g_signal_group_set_target (self->signals,
                             model != NULL ? muster_model_get_document (model) : NULL);
  g_set_object (&self->model, model);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    on_map (self);
}

void
muster_source_pane_go_to (MusterSourcePane *self, guint32 offset)
{
  if (!is_mirroring (self))
    return;
  place_cursor (self, offset);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}
