/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-form-body.h"

#include "muster-fold.h"
#include "muster-text.h"
#include "muster-ui.h"

#define INDENT 12

typedef struct {
  guint position; /* of its heading in the layout */
  GtkWidget *card, *content;
  MusterFold *fold;
  gboolean is_empty, has_fault;
} Group;

struct _MusterFormBody {
  GtkBox parent_instance;

  MusterFormSubject *subject;       /* unowned */
  const MusterFieldEditor *editors; /* nullable */
  GArray *layout;
  GArray *groups;
  GPtrArray *rows;     /* of MusterFieldRow, unowned */
  GHashTable *choices; /* a group's title → whether the user has left it open */
};

G_DEFINE_FINAL_TYPE (MusterFormBody, muster_form_body, GTK_TYPE_BOX)

static const MusterFormRow *
heading_of (MusterFormBody *self, const Group *group)
{
  return &g_array_index (self->layout, MusterFormRow, group->position);
}

/* Returns: (transfer none) */
static Group *
group_around (MusterFormBody *self, gpointer widget)
{
  for (guint i = 0; i < self->groups->len; i++) {
    if (gtk_widget_is_ancestor (widget, g_array_index (self->groups, Group, i).card))
      return &g_array_index (self->groups, Group, i);
  }
  g_assert_not_reached ();
}

static void
set_open (const Group *group, gboolean is_open)
{
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (group->fold), is_open);
}

static void
remember (MusterFormBody *self, MusterFold *fold)
{
  g_hash_table_insert (self->choices,
                       g_strdup (heading_of (self, group_around (self, fold))->title),
                       GINT_TO_POINTER (gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (fold))));
}

static void
restore (MusterFormBody *self, Group *group)
{
  gpointer choice;
  gboolean is_open = !heading_of (self, group)->starts_folded;

  if (g_hash_table_lookup_extended (self->choices, heading_of (self, group)->title, NULL, &choice))
    is_open = GPOINTER_TO_INT (choice);
  set_open (group, is_open && !group->is_empty);
  group->has_fault = FALSE;
}

static MusterFieldRow *
make_row (MusterFormBody *self, const MusterFormRow *layout)
{
  MusterFieldRow *row = muster_field_row_new (self->subject, layout, self->editors);
  const MusterFormRow *first_item = muster_form_find_first_item_offer (self->layout, layout);

  if (first_item != NULL)
    muster_field_row_offer_first_item (row, first_item);
  g_ptr_array_add (self->rows, row);
  return row;
}

static void
add_group (MusterFormBody *self, guint position)
{
  const Group group = { .position = position,
                        .card = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0),
                        .content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0),
                        .fold = g_object_new (MUSTER_TYPE_FOLD, NULL) };
  const MusterFormRow *heading = heading_of (self, &group);
  GtkWidget *head = GTK_WIDGET (group.fold);

  muster_fold_set_title (group.fold, heading->title);
  if (heading->field != NULL) {
    head = GTK_WIDGET (make_row (self, heading));
    muster_field_row_set_heading (MUSTER_FIELD_ROW (head), GTK_WIDGET (group.fold));
  }
  g_object_bind_property (group.fold, "active", group.content, "visible", G_BINDING_SYNC_CREATE);
  g_signal_connect_data (group.fold, "clicked", G_CALLBACK (remember), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_widget_add_css_class (group.card, "card");
  gtk_box_append (GTK_BOX (group.card), head);
  gtk_box_append (GTK_BOX (group.card), group.content);
  gtk_box_append (GTK_BOX (self), group.card);
  g_array_append_val (self->groups, group);
}

static GtkWidget *
make_foreign_row (const char *start_tag)
{
  g_autofree char *printable = muster_text_printable (start_tag);

  return g_object_new (GTK_TYPE_LABEL, "label", printable, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "width-chars", 16, "css-classes",
                       (const char *[]){ "field", "monospace", "caption", NULL }, NULL);
}

static GtkWidget *
make_placeholder (void)
{
  return g_object_new (GTK_TYPE_LABEL, "label", _ ("Nothing is set here"), "xalign", 0.0,
                       "css-classes", (const char *[]){ "field", "dim-label", "caption", NULL },
                       NULL);
}

static void
add_to_last_group (MusterFormBody *self, const MusterFormRow *layout)
{
  GtkWidget *content = g_array_index (self->groups, Group, self->groups->len - 1).content;
  GtkWidget *row = layout->kind == MUSTER_ROW_FOREIGN ? make_foreign_row (layout->key)
                                                      : GTK_WIDGET (make_row (self, layout));

  if (layout->shape == MUSTER_SHAPE_AXIS) {
    muster_field_row_add_axis (MUSTER_FIELD_ROW (gtk_widget_get_last_child (content)),
                               MUSTER_FIELD_ROW (row));
    return;
  }
  if (layout->shape == MUSTER_SHAPE_BESIDE) {
    muster_field_row_add_beside (MUSTER_FIELD_ROW (gtk_widget_get_last_child (content)),
                                 MUSTER_FIELD_ROW (row));
    return;
  }
  gtk_widget_set_margin_start (row, (int) layout->indent * INDENT);
  gtk_box_append (GTK_BOX (content), row);
}

/* Scrolls the focused widget into view. GtkViewport's own "scroll-to-focus" would also follow the
 * focus into a popover, and so move the popover away from under the pointer. */
static void
on_focus_moved (MusterFormBody *self, GParamSpec *pspec, GtkWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus (window);

  if (focus != NULL && gtk_window_get_focus_visible (window) &&
      gtk_widget_get_native (focus) == GTK_NATIVE (window) &&
      gtk_widget_is_ancestor (focus, gtk_widget_get_parent (GTK_WIDGET (self))))
    muster_ui_scroll_to (focus);
}

static void
muster_form_body_root (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (muster_form_body_parent_class)->root (widget);
  g_signal_connect_swapped (gtk_widget_get_root (widget), "notify::focus-widget",
                            G_CALLBACK (on_focus_moved), widget);
}

static void
muster_form_body_unroot (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_data (gtk_widget_get_root (widget), widget);
  GTK_WIDGET_CLASS (muster_form_body_parent_class)->unroot (widget);
}

static void
muster_form_body_dispose (GObject *object)
{
  muster_form_body_clear (MUSTER_FORM_BODY (object));
  G_OBJECT_CLASS (muster_form_body_parent_class)->dispose (object);
}

static void
muster_form_body_finalize (GObject *object)
{
  MusterFormBody *self = MUSTER_FORM_BODY (object);

  g_array_unref (self->groups);
  g_ptr_array_unref (self->rows);
  g_hash_table_unref (self->choices);
  G_OBJECT_CLASS (muster_form_body_parent_class)->finalize (object);
}

static void
muster_form_body_class_init (MusterFormBodyClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = muster_form_body_dispose;
  G_OBJECT_CLASS (klass)->finalize = muster_form_body_finalize;
  GTK_WIDGET_CLASS (klass)->root = muster_form_body_root;
  GTK_WIDGET_CLASS (klass)->unroot = muster_form_body_unroot;
}

static void
muster_form_body_init (MusterFormBody *self)
{
  self->groups = g_array_new (FALSE, FALSE, sizeof (Group));
  self->rows = g_ptr_array_new ();
  self->choices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

void
muster_form_body_set_editors (MusterFormBody *self, const MusterFieldEditor *editors)
{
  self->editors = editors;
}

void
muster_form_body_build (MusterFormBody *self, MusterFormSubject *subject, GArray *layout)
{
  muster_form_body_clear (self);
  self->subject = subject;
  self->layout = g_array_ref (layout);
  for (guint i = 0; i < layout->len; i++) {
    const MusterFormRow *row = &g_array_index (layout, MusterFormRow, i);

    if (row->shape == MUSTER_SHAPE_GROUP)
      add_group (self, i);
    else if (row->kind != MUSTER_ROW_OFFER)
      add_to_last_group (self, row);
  }
  for (guint i = 0; i < self->groups->len; i++) {
    Group *group = &g_array_index (self->groups, Group, i);

    group->is_empty = gtk_widget_get_first_child (group->content) == NULL;
    if (group->is_empty)
      gtk_box_append (GTK_BOX (group->content), make_placeholder ());
    restore (self, group);
  }
}

void
muster_form_body_clear (MusterFormBody *self)
{
  for (guint i = 0; i < self->rows->len; i++)
    muster_field_value_detach (muster_field_row_get_value (g_ptr_array_index (self->rows, i)));
  for (guint i = 0; i < self->groups->len; i++)
    gtk_box_remove (GTK_BOX (self), g_array_index (self->groups, Group, i).card);
  g_ptr_array_set_size (self->rows, 0);
  g_array_set_size (self->groups, 0);
  g_clear_pointer (&self->layout, g_array_unref);
}

const GArray *
muster_form_body_get_layout (MusterFormBody *self)
{
  return self->layout;
}

void
muster_form_body_start_over (MusterFormBody *self)
{
  for (guint i = 0; i < self->rows->len; i++)
    muster_field_value_forget_typing (
      muster_field_row_get_value (g_ptr_array_index (self->rows, i)));
  for (guint i = 0; i < self->groups->len; i++)
    restore (self, &g_array_index (self->groups, Group, i));
}

void
muster_form_body_refresh (MusterFormBody *self, const GPtrArray *nodes)
{
  for (guint i = 0; i < self->rows->len; i++) {
    MusterFieldRow *row = g_ptr_array_index (self->rows, i);
    Group *group;

    muster_field_row_refresh (row, nodes);
    group = muster_field_row_has_fault (row) ? group_around (self, row) : NULL;
    if (group != NULL && !group->has_fault) {
      group->has_fault = TRUE;
      set_open (group, TRUE);
    }
  }
  for (guint i = 0; i < self->groups->len; i++) {
    const Group *group = &g_array_index (self->groups, Group, i);
    g_autofree char *summary =
      nodes->len == 1
        ? muster_form_sum_up (muster_form_subject_get_model (self->subject),
                              g_ptr_array_index (nodes, 0), self->layout, group->position)
        : NULL;

    muster_fold_set_summary (group->fold, summary != NULL ? summary : "");
  }
}

MusterFieldRow *
muster_form_body_find_row (MusterFormBody *self, const char *key)
{
  for (guint i = 0; i < self->rows->len; i++) {
    if (g_strcmp0 (muster_field_row_get_value (g_ptr_array_index (self->rows, i))->row->key, key) ==
        0)
      return g_ptr_array_index (self->rows, i);
  }
  return NULL;
}

MusterFieldRow *
muster_form_body_find_marking (MusterFormBody *self, const MusterProblem *problem)
{
  for (guint i = 0; i < self->rows->len; i++) {
    if (muster_field_row_marks (g_ptr_array_index (self->rows, i), problem))
      return g_ptr_array_index (self->rows, i);
  }
  return NULL;
}

MusterFieldRow *
muster_form_body_find_focused (MusterFormBody *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  return focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self))
           ? MUSTER_FIELD_ROW (gtk_widget_get_ancestor (focus, MUSTER_TYPE_FIELD_ROW))
           : NULL;
}

void
muster_form_body_go_to (MusterFormBody *self, MusterFieldRow *row)
{
  const Group *group = group_around (self, row);
  const gboolean is_head = !gtk_widget_is_ancestor (GTK_WIDGET (row), group->content);

  if (!group->is_empty) {
    set_open (group, TRUE);
    remember (self, group->fold);
  }
  muster_field_row_take_focus (row);
  muster_ui_scroll_to (is_head ? group->card : GTK_WIDGET (row));
}
