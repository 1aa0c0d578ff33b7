/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-row.h"

#include "muster-text.h"
#include "muster-ui.h"

typedef struct {
  MusterRowFunc set_up, fill;
  gpointer owner;
} Filler;

G_DEFINE_FINAL_TYPE (MusterRow, muster_row, GTK_TYPE_BOX)

static void
on_setup (GtkSignalListItemFactory *factory, GtkListItem *item, const Filler *filler)
{
  MusterRow *row = g_object_new (MUSTER_TYPE_ROW, NULL);

  if (filler->set_up != NULL)
    filler->set_up (row, filler->owner);
  gtk_list_item_set_child (item, GTK_WIDGET (row));
}

static void
on_bind (GtkSignalListItemFactory *factory, GtkListItem *item, const Filler *filler)
{
  MusterRow *row = MUSTER_ROW (gtk_list_item_get_child (item));

  row->item = gtk_list_item_get_item (item);
  filler->fill (row, filler->owner);
}

static void
on_unbind (GtkSignalListItemFactory *factory, GtkListItem *item, gpointer data)
{
  MusterRow *row = MUSTER_ROW (gtk_list_item_get_child (item));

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
muster_row_dispose (GObject *object)
{
  g_clear_object (&MUSTER_ROW (object)->held);
  G_OBJECT_CLASS (muster_row_parent_class)->dispose (object);
}

static void
muster_row_class_init (MusterRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_row_dispose;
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
}

void
muster_rows_install (GtkListView *view, MusterRowFunc set_up, MusterRowFunc fill, gpointer owner)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  Filler *filler = g_memdup2 (&(Filler){ set_up, fill, owner }, sizeof (Filler));

  g_object_set_data_full (G_OBJECT (factory), "filler", filler, g_free);
  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), filler);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), filler);
  g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), NULL);
  gtk_list_view_set_factory (view, factory);
}

void
muster_rows_refresh (GtkListView *view, gpointer item)
{
  const Filler *filler = g_object_get_data (G_OBJECT (gtk_list_view_get_factory (view)), "filler");

  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (view)); child != NULL;
       child = gtk_widget_get_next_sibling (child)) {
    GtkWidget *row = gtk_widget_get_first_child (child);

    if (MUSTER_IS_ROW (row) && MUSTER_ROW (row)->item != NULL &&
        (item == NULL || MUSTER_ROW (row)->item == item))
      filler->fill (MUSTER_ROW (row), filler->owner);
  }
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
muster_row_set_expander (MusterRow *self, gboolean shown, gboolean folded)
{
  gtk_widget_set_visible (GTK_WIDGET (self->expander), shown);
  muster_ui_set_class (self->title, "heading", shown);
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
