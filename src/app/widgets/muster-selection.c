/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-selection.h"

struct _MusterSelection {
  GObject parent_instance;

  MusterElementList *list;
  gboolean multiple;
};

static MusterDocument *
document_of (MusterSelection *self)
{
  return muster_model_get_document (muster_element_list_get_model (self->list));
}

static GType
get_item_type (GListModel *model)
{
  return MUSTER_TYPE_ELEMENT;
}

static guint
get_n_items (GListModel *model)
{
  return g_list_model_get_n_items (G_LIST_MODEL (MUSTER_SELECTION (model)->list));
}

static gpointer
get_item (GListModel *model, guint position)
{
  return g_list_model_get_item (G_LIST_MODEL (MUSTER_SELECTION (model)->list), position);
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  MusterSelection *self = (MusterSelection *) model;

  return muster_document_is_selected (document_of (self),
                                      muster_element_list_get_offset (self->list, position));
}

/* Checks whether the element at @offset is an item. The other elements in a list are headings. */
static gboolean
is_item (MusterSelection *self, guint32 offset)
{
  const MusterNode *item =
    muster_model_find_item (muster_element_list_get_model (self->list), offset);

  return item != NULL && item->start == offset;
}

static gboolean
set_selection (GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
  MusterSelection *self = (MusterSelection *) model;
  g_autoptr (GArray) offsets = g_array_new (FALSE, FALSE, sizeof (guint32));
  const guint count = get_n_items (G_LIST_MODEL (self));
  /* A range skips rows that a search lists only because their children match. Selecting such a
   * heading would also select its children that the search has filtered out. */
  const gboolean is_range = gtk_bitset_get_size (selected) > 1;

  for (guint i = 0; i < count; i++) {
    const guint32 offset = muster_element_list_get_offset (self->list, i);

    if (gtk_bitset_contains (mask, i)
          ? gtk_bitset_contains (selected, i) &&
              (!is_range || muster_element_list_is_match (self->list, i))
          : self->multiple && is_selected (model, i))
      g_array_append_val (offsets, offset);
  }
  if (!self->multiple &&
      (offsets->len != 1 || !is_item (self, g_array_index (offsets, guint32, 0))))
    return FALSE;
  muster_document_select_offsets (document_of (self), offsets);
  return TRUE;
}

static void
selection_model_init (GtkSelectionModelInterface *iface)
{
  iface->is_selected = is_selected;
  iface->set_selection = set_selection;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (MusterSelection, muster_selection, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                                 G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL,
                                                        selection_model_init))

static void
on_selection_changed (MusterSelection *self)
{
  if (get_n_items (G_LIST_MODEL (self)) > 0)
    gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), 0,
                                           get_n_items (G_LIST_MODEL (self)));
}

static void
muster_selection_finalize (GObject *object)
{
  g_object_unref (MUSTER_SELECTION (object)->list);
  G_OBJECT_CLASS (muster_selection_parent_class)->finalize (object);
}

static void
muster_selection_class_init (MusterSelectionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_selection_finalize;
}

static void
muster_selection_init (MusterSelection *self)
{
}

GtkSelectionModel *
muster_selection_new (MusterElementList *list, gboolean multiple)
{
  MusterSelection *self = g_object_new (MUSTER_TYPE_SELECTION, NULL);

  self->list = list;
  self->multiple = multiple;
  g_signal_connect_object (list, "items-changed", G_CALLBACK (g_list_model_items_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document_of (self), "selection-changed",
                           G_CALLBACK (on_selection_changed), self, G_CONNECT_SWAPPED);
  return GTK_SELECTION_MODEL (self);
}
