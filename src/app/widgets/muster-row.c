/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-row.h"

#include "muster-focus.h"
#include "muster-property.h"
#include "muster-text.h"
#include "muster-ui.h"

typedef struct {
  MusterRowFunc set_up, fill;
  gpointer owner;
} Filler;

G_DEFINE_FINAL_TYPE (MusterRow, muster_row, GTK_TYPE_BOX)

static GBinding *
bind_to_item (MusterRow *self, const char *from, const char *to, GBindingTransformFunc transform)
{
  return g_object_ref (g_object_bind_property_full (
    self->item, from, self, to, G_BINDING_SYNC_CREATE, transform, NULL, NULL, NULL));
}

static void
clear_binding (GBinding **binding)
{
  if (*binding != NULL)
    g_binding_unbind (*binding);
  g_clear_object (binding);
}

static void
on_setup (GtkSignalListItemFactory *factory, GtkListItem *item, const Filler *filler)
{
  MusterRow *row = g_object_new (MUSTER_TYPE_ROW, NULL);

  row->list_item = item;
  row->fill = filler->fill;
  row->owner = filler->owner;
  if (filler->set_up != NULL)
    filler->set_up (row, filler->owner);
  gtk_list_item_set_child (item, GTK_WIDGET (row));
}

static void
on_bind (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  MusterRow *row = MUSTER_ROW (gtk_list_item_get_child (item));

  row->item = gtk_list_item_get_item (item);
  if (g_object_class_find_property (G_OBJECT_GET_CLASS (row->item), "name") != NULL)
    row->title_binding = bind_to_item (row, "name", "title", NULL);
  row->fill (row, row->owner);
}

static void
on_unbind (GtkSignalListItemFactory *factory, GtkListItem *item, gpointer data)
{
  MusterRow *row = MUSTER_ROW (gtk_list_item_get_child (item));

  clear_binding (&row->title_binding);
  clear_binding (&row->detail_binding);
  /* The next item may have nothing to say about these, as while its text is broken. */
  muster_ui_show_text (row->detail, NULL);
  muster_ui_show_text (row->count, NULL);
  gtk_widget_set_visible (GTK_WIDGET (row->badge), FALSE);
  row->item = NULL;
  if (row->held != NULL)
    g_signal_handlers_disconnect_by_data (row->held, row);
  g_clear_object (&row->held);
}

static gboolean
on_query_tooltip (MusterRow *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, gtk_label_get_text (self->title));
  return pango_layout_is_ellipsized (gtk_label_get_layout (self->title));
}

static void
set_detail (MusterRow *self, const char *detail)
{
  muster_ui_show_text (self->detail, detail);
}

static void
muster_row_dispose (GObject *object)
{
  MusterRow *self = MUSTER_ROW (object);

  clear_binding (&self->title_binding);
  clear_binding (&self->detail_binding);
  g_clear_object (&self->held);
  G_OBJECT_CLASS (muster_row_parent_class)->dispose (object);
}

static void
muster_row_class_init (MusterRowClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_row_dispose;
  muster_property_install_setter (object_class, "title", G_TYPE_STRING, muster_row_set_title);
  muster_property_install_setter (object_class, "detail", G_TYPE_STRING, set_detail);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("widgets/row"));
  gtk_widget_class_bind_template_child (widget_class, MusterRow, expander);
  gtk_widget_class_bind_template_child (widget_class, MusterRow, icon);
  gtk_widget_class_bind_template_child (widget_class, MusterRow, title);
  gtk_widget_class_bind_template_child (widget_class, MusterRow, detail);
  gtk_widget_class_bind_template_child (widget_class, MusterRow, badge);
  gtk_widget_class_bind_template_child (widget_class, MusterRow, count);
  gtk_widget_class_bind_template_callback (widget_class, on_query_tooltip);
}

static void
muster_row_init (MusterRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->file_icon = muster_icon_new (self->icon);
}

void
muster_rows_install (GtkListView *view, MusterRowFunc set_up, MusterRowFunc fill, gpointer owner)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  Filler *filler =
    g_memdup2 (&(Filler){ .set_up = set_up, .fill = fill, .owner = owner }, sizeof (Filler));

  g_signal_connect_data (factory, "setup", G_CALLBACK (on_setup), filler,
                         (GClosureNotify) G_CALLBACK (g_free), 0);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
  g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), NULL);
  gtk_list_view_set_factory (view, factory);
  muster_focus_tab_over_rows (view);
}

void
muster_rows_refresh (GtkListView *view, gpointer item)
{
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (view)); child != NULL;
       child = gtk_widget_get_next_sibling (child)) {
    GtkWidget *row = gtk_widget_get_first_child (child);

    if (MUSTER_IS_ROW (row) && MUSTER_ROW (row)->item != NULL &&
        (item == NULL || MUSTER_ROW (row)->item == item))
      MUSTER_ROW (row)->fill (MUSTER_ROW (row), MUSTER_ROW (row)->owner);
  }
}

MusterRow *
muster_row_find (GtkWidget *widget)
{
  GtkWidget *row = gtk_widget_get_ancestor (widget, MUSTER_TYPE_ROW);

  if (row == NULL)
    row = gtk_widget_get_first_child (widget);
  return MUSTER_IS_ROW (row) && MUSTER_ROW (row)->item != NULL ? MUSTER_ROW (row) : NULL;
}

void
muster_row_take_focus (MusterRow *self)
{
  gtk_widget_grab_focus (gtk_widget_get_parent (GTK_WIDGET (self)));
  if (!gtk_list_item_get_selected (self->list_item))
    gtk_widget_activate_action (GTK_WIDGET (self), "listitem.select", "(bb)", FALSE, FALSE);
}

gboolean
muster_rows_select_focused (gpointer widget)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (widget));
  MusterRow *row =
    focus != NULL && gtk_widget_is_ancestor (focus, widget) ? muster_row_find (focus) : NULL;

  if (row == NULL)
    return TRUE;
  muster_row_take_focus (row);
  return gtk_list_item_get_selected (row->list_item);
}

gboolean
muster_rows_focus (GtkListView *view, guint position)
{
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (view)); child != NULL;
       child = gtk_widget_get_next_sibling (child)) {
    const MusterRow *row = muster_row_find (child);

    if (row != NULL && gtk_list_item_get_position (row->list_item) == position)
      return gtk_widget_grab_focus (child);
  }
  return FALSE;
}

/* Checks whether the row at @position should get the focus. The focus must follow the selection, or
 * the next key would act on the row that was selected before. */
static gboolean
is_due_the_focus (GtkListView *view, guint position)
{
  GtkSelectionModel *model = gtk_list_view_get_model (view);

  return model != NULL && muster_ui_has_focus_within (view) &&
         gtk_selection_model_is_selected (model, position);
}

typedef struct {
  guint position;
  gboolean awaits_focus;
} Reveal;

/* A list can scroll to a row only after the list has been given its height. */
static gboolean
reveal_when_laid_out (GtkWidget *view, GdkFrameClock *clock, gpointer data)
{
  GtkSelectionModel *model = gtk_list_view_get_model (GTK_LIST_VIEW (view));
  const Reveal *reveal = data;

  if (gtk_widget_get_mapped (view) && gtk_widget_get_height (view) == 0)
    return G_SOURCE_CONTINUE;
  if (model == NULL || reveal->position >= g_list_model_get_n_items (G_LIST_MODEL (model)))
    return G_SOURCE_REMOVE;
  gtk_widget_activate_action (view, "list.scroll-to-item", "u", reveal->position);
  if (reveal->awaits_focus && is_due_the_focus (GTK_LIST_VIEW (view), reveal->position))
    muster_rows_focus (GTK_LIST_VIEW (view), reveal->position);
  return G_SOURCE_REMOVE;
}

void
muster_rows_reveal (GtkListView *view, guint position)
{
  /* A key may arrive before the next frame, so focus the row at once if it has a widget. */
  const Reveal reveal = { .position = position,
                          .awaits_focus = is_due_the_focus (view, position) &&
                                          !muster_rows_focus (view, position) };

  gtk_widget_add_tick_callback (GTK_WIDGET (view), reveal_when_laid_out,
                                g_memdup2 (&reveal, sizeof reveal), g_free);
}

void
muster_row_stack_detail (MusterRow *self)
{
  GtkWidget *labels[] = { GTK_WIDGET (self->title), GTK_WIDGET (self->detail) };
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                 GTK_ALIGN_CENTER, NULL);

  gtk_box_insert_child_after (GTK_BOX (self), box, GTK_WIDGET (self->icon));
  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++) {
    g_autoptr (GtkWidget) label = g_object_ref (labels[i]);

    gtk_box_remove (GTK_BOX (self), label);
    gtk_box_append (GTK_BOX (box), label);
  }
  g_object_set (self->detail, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
}

void
muster_row_set_title (MusterRow *self, const char *title)
{
  g_autofree char *printable =
    muster_text_printable (title != NULL && title[0] != '\0' ? title : _ ("Unnamed"));

  muster_ui_show_text (self->title, printable);

  if (gtk_widget_get_parent (GTK_WIDGET (self)) != NULL)
    muster_ui_name (gtk_widget_get_parent (GTK_WIDGET (self)), printable);
}

void
muster_row_bind_detail (MusterRow *self, const char *property, GBindingTransformFunc to_text)
{
  if (self->detail_binding == NULL)
    self->detail_binding = bind_to_item (self, property, "detail", to_text);
}

void
muster_row_set_expander (MusterRow *self, gboolean shown, gboolean folded)
{
  gtk_widget_set_visible (GTK_WIDGET (self->expander), shown);
  muster_ui_set_bold (self->title, shown);
  if (!shown)
    return;
  gtk_button_set_icon_name (self->expander, folded ? "pan-end-symbolic" : "pan-down-symbolic");
  muster_ui_name (self->expander, folded ? _ ("Expand") : _ ("Collapse"));
}

void
muster_row_show_problems (MusterRow *self, const GPtrArray *problems, const MusterIndex *index,
                          MusterSpan span)
{
  MusterSeverity worst = MUSTER_N_SEVERITIES;
  g_autofree char *text = NULL;
  guint count = 0;

  for (guint i = 0; i < problems->len; i++) {
    const MusterProblem *problem = g_ptr_array_index (problems, i);

    if (problem->severity == MUSTER_SEVERITY_NOTE ||
        (index != NULL && !muster_problem_is_within (problem, index, span)))
      continue;
    worst = MIN (worst, problem->severity);
    count++;
  }
  text = count > 1 ? g_strdup_printf ("%u", count) : NULL;
  muster_ui_show_text (self->count, text);
  gtk_widget_set_visible (GTK_WIDGET (self->badge), count > 0);
  if (count == 0)
    return;
  gtk_image_set_from_icon_name (self->badge, muster_severity_get_icon (worst));
  muster_ui_name (self->badge, muster_severity_get_label (worst));
  muster_ui_set_severity (self->badge, worst);
}

static gboolean
holds_at (GListStore *store, guint position, gconstpointer item, GEqualFunc same)
{
  g_autoptr (GObject) held = g_list_model_get_object (G_LIST_MODEL (store), position);

  return same (held, item);
}

void
muster_rows_replace (GListStore *store, const GPtrArray *items, GEqualFunc same)
{
  guint head = 0, old_end = g_list_model_get_n_items (G_LIST_MODEL (store)), new_end = items->len;

  while (head < MIN (old_end, new_end) && holds_at (store, head, items->pdata[head], same))
    head++;
  while (head < MIN (old_end, new_end) &&
         holds_at (store, old_end - 1, items->pdata[new_end - 1], same)) {
    old_end--;
    new_end--;
  }
  if (head < MAX (old_end, new_end))
    g_list_store_splice (store, head, old_end - head, head < new_end ? &items->pdata[head] : NULL,
                         new_end - head);
}
