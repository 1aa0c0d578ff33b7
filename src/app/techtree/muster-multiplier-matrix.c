/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-multiplier-matrix.h"

#include <glib/gi18n.h>

#include "muster-multipliers.h"
#include "muster-tree-item-dialogs.h"
#include "muster-typing.h"
#include "muster-ui.h"
#include "muster-value.h"

#define MAX_CELLS 1600

struct _MusterMultiplierMatrix {
  GtkBox parent_instance;

  GtkGrid *grid;
  GtkWidget *too_large;

  MusterTreeFile *file;
  GSignalGroup *document_signals;
  GStrv attacks, armors; /* the types that the grid was built for */
  gboolean showing;      /* the code is filling the entries, so ignore their signals */
  GtkWidget *typed;      /* nullable: the entry that the user is typing in */
  char *original;        /* the value of @typed before the first key; empty for none */
  guint update_source;
};

static void muster_multiplier_matrix_typing_init (MusterTypingInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (MusterMultiplierMatrix, muster_multiplier_matrix, GTK_TYPE_BOX,
                               G_IMPLEMENT_INTERFACE (MUSTER_TYPE_TYPING,
                                                      muster_multiplier_matrix_typing_init))

static void queue_update (MusterMultiplierMatrix *self);

/* Returns: (transfer full): the file's multiplier for the cell @entry; empty if there is none. */
static char *
dup_cell_value (MusterMultiplierMatrix *self, GtkWidget *entry)
{
  char *value;
  int column, row;

  gtk_grid_query_child (self->grid, entry, &column, &row, NULL, NULL);
  value = muster_node_dup (
    muster_multiplier_find (self->file, self->attacks[row - 1], self->armors[column - 1]), "value");
  return value != NULL ? value : g_strdup ("");
}

/* Writes @text as the cell's multiplier. If @text is refused, restores the value from before the
 * typing, marks the entry and returns FALSE. */
static gboolean
set_cell (MusterMultiplierMatrix *self, GtkWidget *entry, const char *text)
{
  MusterHistory *history = muster_document_get_history (muster_tree_file_get_document (self->file));
  g_autofree char *value = muster_number_from_input (text);
  g_autoptr (GError) error = NULL;
  int column, row;

  gtk_grid_query_child (self->grid, entry, &column, &row, NULL, NULL);
  muster_history_begin (history, entry);
  if (!muster_multiplier_set (self->file, self->attacks[row - 1], self->armors[column - 1], value,
                              &error))
    muster_multiplier_set (self->file, self->attacks[row - 1], self->armors[column - 1],
                           self->original, NULL);
  muster_history_end (history);
  self->typed = entry;
  muster_ui_set_class (entry, "error", error != NULL);
  gtk_widget_set_tooltip_text (entry, error != NULL ? error->message : NULL);
  return error == NULL;
}

/* Returns whether @text is empty or a calculation. Such text may be only half typed, so it takes
 * effect only when the user confirms it. */
static gboolean
waits_to_be_confirmed (const char *text)
{
  return text[0] == '\0' ||
         muster_assignment_from_input ("@value", text).operation != MUSTER_OPERATION_SET;
}

/* A number takes effect with each key that leaves it valid, as in a form. */
static void
on_typed (MusterMultiplierMatrix *self, GtkEditable *entry)
{
  const char *text = gtk_editable_get_text (entry);

  if (self->showing || self->file == NULL)
    return;
  if (self->typed != GTK_WIDGET (entry)) {
    g_free (self->original);
    self->original = dup_cell_value (self, GTK_WIDGET (entry));
  }
  set_cell (self, GTK_WIDGET (entry), waits_to_be_confirmed (text) ? self->original : text);
}

/* Ends the typing, so that the entry shows the file's value again. This runs on every change of the
 * document, such as an undo; set_cell() marks its entry as typed again afterwards. */
static void
forget_typing (MusterMultiplierMatrix *self)
{
  self->typed = NULL;
  queue_update (self);
}

static gboolean
confirm (MusterTyping *typing)
{
  MusterMultiplierMatrix *self = MUSTER_MULTIPLIER_MATRIX (typing);

  if (self->typed == NULL || self->file == NULL)
    return TRUE;
  if (!set_cell (self, self->typed, gtk_editable_get_text (GTK_EDITABLE (self->typed))))
    return FALSE;
  forget_typing (self);
  return TRUE;
}

static void
on_left (MusterMultiplierMatrix *self)
{
  confirm (MUSTER_TYPING (self));
  forget_typing (self);
}

static gboolean
on_key_pressed (MusterMultiplierMatrix *self, guint key)
{
  if (key != GDK_KEY_Escape || self->typed == NULL)
    return GDK_EVENT_PROPAGATE;
  set_cell (self, self->typed, self->original);
  forget_typing (self);
  return GDK_EVENT_STOP;
}

static void
on_type_clicked (MusterMultiplierMatrix *self, GtkButton *button)
{
  int column, row;

  gtk_grid_query_child (self->grid, GTK_WIDGET (button), &column, &row, NULL, NULL);
  if (self->file != NULL && muster_tree_of (self->file) != NULL)
    muster_tree_item_show_uses (
      GTK_WIDGET (self),
      (MusterTreeItem){ .tree = muster_tree_of (self->file),
                        .kind =
                          row > 0 ? MUSTER_TREE_ITEM_ATTACK_TYPE : MUSTER_TREE_ITEM_ARMOR_TYPE,
                        .name = row > 0 ? self->attacks[row - 1] : self->armors[column - 1] });
}

static void
add_heading (MusterMultiplierMatrix *self, const char *name, int column, int row)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", name, "has-frame", FALSE,
                                    "tooltip-text", _ ("Find Uses"), NULL);

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_type_clicked), self);
  gtk_grid_attach (self->grid, button, column, row, 1, 1);
}

static void
add_cell (MusterMultiplierMatrix *self, int column, int row)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 4, "max-width-chars", 4, "xalign",
                                   0.5, "placeholder-text", "1", "enable-undo", FALSE, NULL);
  g_autofree char *name =
    g_strdup_printf (_ ("%s against %s"), self->attacks[row - 1], self->armors[column - 1]);

  muster_ui_name (entry, name);
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_typed), self);
  muster_ui_add_controller (entry, gtk_event_controller_focus_new (), "leave", G_CALLBACK (on_left),
                            self);
  muster_ui_add_controller (entry, gtk_event_controller_key_new (), "key-pressed",
                            G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (confirm), self);
  gtk_grid_attach (self->grid, entry, column, row, 1, 1);
}

static void
build (MusterMultiplierMatrix *self)
{
  const gboolean fits =
    (guint64) g_strv_length (self->attacks) * g_strv_length (self->armors) <= MAX_CELLS;
  GtkWidget *old;

  while ((old = gtk_widget_get_first_child (GTK_WIDGET (self->grid))) != NULL)
    gtk_grid_remove (self->grid, old);
  gtk_widget_set_visible (self->too_large, !fits);
  for (int column = 1; fits && self->armors[column - 1] != NULL; column++)
    add_heading (self, self->armors[column - 1], column, 0);
  for (int row = 1; fits && self->attacks[row - 1] != NULL; row++) {
    add_heading (self, self->attacks[row - 1], 0, row);
    for (int column = 1; self->armors[column - 1] != NULL; column++)
      add_cell (self, column, row);
  }
}

static void
show_cell (MusterMultiplierMatrix *self, GtkWidget *entry)
{
  g_autofree char *value = dup_cell_value (self, entry);
  double number;

  if (value[0] == '\0' || !muster_parse_float (value, &number))
    number = 1;
  muster_ui_set_class (entry, "stronger", number > 1);
  muster_ui_set_class (entry, "weaker", number < 1);
  if (entry == self->typed)
    return;
  muster_ui_set_class (entry, "error", FALSE);
  if (!g_str_equal (gtk_editable_get_text (GTK_EDITABLE (entry)), value))
    gtk_editable_set_text (GTK_EDITABLE (entry), value);
}

static gboolean
are_same (GStrv names, GStrv before)
{
  return before != NULL && g_strv_equal ((const char *const *) names, (const char *const *) before);
}

static void
update (gpointer data)
{
  MusterMultiplierMatrix *self = data;
  g_auto (GStrv) attacks =
    muster_tree_file_list_declared (self->file, "attack-types", "attack-type");
  g_auto (GStrv) armors = muster_tree_file_list_declared (self->file, "armor-types", "armor-type");

  gtk_widget_set_sensitive (GTK_WIDGET (self->grid), attacks != NULL);
  if (attacks == NULL)
    return;
  self->showing = TRUE;
  if (!are_same (attacks, self->attacks) || !are_same (armors, self->armors)) {
    g_strfreev (self->attacks);
    g_strfreev (self->armors);
    self->attacks = g_steal_pointer (&attacks);
    self->armors = g_steal_pointer (&armors);
    self->typed = NULL;
    build (self);
  }
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->grid)); child != NULL;
       child = gtk_widget_get_next_sibling (child)) {
    if (GTK_IS_ENTRY (child))
      show_cell (self, child);
  }
  self->showing = FALSE;
}

static void
queue_update (MusterMultiplierMatrix *self)
{
  if (self->file != NULL)
    muster_ui_queue (&self->update_source, update, self);
}

static void
muster_multiplier_matrix_dispose (GObject *object)
{
  MusterMultiplierMatrix *self = MUSTER_MULTIPLIER_MATRIX (object);

  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_object (&self->document_signals);
  g_clear_object (&self->file);
  G_OBJECT_CLASS (muster_multiplier_matrix_parent_class)->dispose (object);
  g_clear_pointer (&self->attacks, g_strfreev);
  g_clear_pointer (&self->armors, g_strfreev);
  g_clear_pointer (&self->original, g_free);
}

static void
muster_multiplier_matrix_typing_init (MusterTypingInterface *iface)
{
  iface->confirm = confirm;
}

static void
muster_multiplier_matrix_class_init (MusterMultiplierMatrixClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_multiplier_matrix_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("techtree/multiplier-matrix"));
  gtk_widget_class_bind_template_child (widget_class, MusterMultiplierMatrix, grid);
  gtk_widget_class_bind_template_child (widget_class, MusterMultiplierMatrix, too_large);
}

static void
muster_multiplier_matrix_init (MusterMultiplierMatrix *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->document_signals = muster_ui_new_signal_group (MUSTER_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->document_signals, "changed", G_CALLBACK (forget_typing),
                                  self);
}

void
muster_multiplier_matrix_set_file (MusterMultiplierMatrix *self, MusterTreeFile *file)
{
  g_set_object (&self->file, file);
  g_signal_group_set_target (self->document_signals,
                             file != NULL ? muster_tree_file_get_document (file) : NULL);
  forget_typing (self);
}
