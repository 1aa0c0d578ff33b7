/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-element-list.h"

typedef struct {
  guint32 offset;
  GType type;
  const MusterNode *node; /* in the list's index */
} Member;

struct _MusterElementList {
  GObject parent_instance;

  MusterModel *model;
  MusterCollectFunc collect;
  GObject *data;
  char *query;

  GArray *members;
  MusterIndex *index; /* nullable: the last well-formed text, from which the members come */
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (MusterElementList, muster_element_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static inline guint32
offset_at (const GArray *members, guint i)
{
  return g_array_index (members, Member, i).offset;
}

static GArray *
collect_members (MusterElementList *self, const MusterNode *root)
{
  const MusterModelClass *klass = MUSTER_MODEL_GET_CLASS (self->model);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  GArray *members = g_array_new (FALSE, FALSE, sizeof (Member));

  if (root != NULL)
    self->collect (root, self->query, nodes, self->data);
  g_array_set_size (members, nodes->len);
  for (guint i = 0; i < nodes->len; i++) {
    const MusterNode *node = g_ptr_array_index (nodes, i);

    g_array_index (members, Member, i) =
      (Member){ node->start, klass->get_element_type (self->model, node), node };
  }
  return members;
}

static void
on_document_changed (MusterElementList *self, const MusterEdit *edit)
{
  for (guint i = 0; i < self->members->len; i++)
    g_array_index (self->members, Member, i).offset =
      muster_edit_map (edit, offset_at (self->members, i));
  muster_element_list_refresh (self);
}

static GType
get_item_type (GListModel *list)
{
  return MUSTER_TYPE_ELEMENT;
}

static guint
get_n_items (GListModel *list)
{
  return MUSTER_ELEMENT_LIST (list)->members->len;
}

static gpointer
get_item (GListModel *list, guint position)
{
  MusterElementList *self = MUSTER_ELEMENT_LIST (list);
  const Member *member;
  MusterElement *element;

  if (position >= self->members->len)
    return NULL;
  member = &g_array_index (self->members, Member, position);
  element = muster_model_get_element_at (self->model, member->offset, member->type);
  /* A row that scrolls into view while the text is broken still needs its name. */
  if (muster_index_is_broken (muster_document_get_index (muster_model_get_document (self->model))))
    muster_element_set_last_node (element, member->node);
  return element;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
muster_element_list_finalize (GObject *object)
{
  MusterElementList *self = MUSTER_ELEMENT_LIST (object);

  g_array_unref (self->members);
  g_clear_pointer (&self->index, muster_index_unref);
  g_clear_object (&self->data);
  g_free (self->query);
  g_object_unref (self->model);
  G_OBJECT_CLASS (muster_element_list_parent_class)->finalize (object);
}

static void
muster_element_list_class_init (MusterElementListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_element_list_finalize;
}

static void
muster_element_list_init (MusterElementList *self)
{
  self->members = g_array_new (FALSE, FALSE, sizeof (Member));
  self->query = g_strdup ("");
}

MusterElementList *
muster_element_list_new (MusterModel *model, MusterCollectFunc collect, gpointer data)
{
  MusterElementList *self;

  g_return_val_if_fail (MUSTER_IS_MODEL (model) && collect != NULL, NULL);

  self = g_object_new (MUSTER_TYPE_ELEMENT_LIST, NULL);
  self->model = g_object_ref (model);
  self->collect = collect;
  g_set_object (&self->data, data);
  g_signal_connect_object (muster_model_get_document (model), "changed",
                           G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  muster_element_list_refresh (self);
  return self;
}

MusterModel *
muster_element_list_get_model (MusterElementList *self)
{
  return self->model;
}

guint32
muster_element_list_get_offset (MusterElementList *self, guint position)
{
  return position < self->members->len ? offset_at (self->members, position) : MUSTER_NO_OFFSET;
}

gboolean
muster_element_list_find (MusterElementList *self, guint32 offset, guint *position)
{
  guint low = 0, high = self->members->len;

  while (low < high) {
    const guint middle = low + (high - low) / 2;

    if (offset_at (self->members, middle) < offset)
      low = middle + 1;
    else
      high = middle;
  }
  *position = low;
  return offset != MUSTER_NO_OFFSET && muster_element_list_get_offset (self, low) == offset;
}

void
muster_element_list_refresh (MusterElementList *self)
{
  const MusterIndex *index = muster_document_get_index (muster_model_get_document (self->model));
  g_autoptr (GArray) before = NULL;
  guint head = 0, tail = 0, shorter;

  if (muster_index_is_broken (index))
    return;
  g_clear_pointer (&self->index, muster_index_unref);
  self->index = muster_index_ref (index);
  before = self->members;
  self->members = collect_members (self, muster_index_get_root (index));

  shorter = MIN (before->len, self->members->len);
  while (head < shorter && offset_at (before, head) == offset_at (self->members, head))
    head++;
  while (head + tail < shorter && offset_at (before, before->len - 1 - tail) ==
                                    offset_at (self->members, self->members->len - 1 - tail))
    tail++;
  if (head + tail < MAX (before->len, self->members->len))
    g_list_model_items_changed (G_LIST_MODEL (self), head, before->len - head - tail,
                                self->members->len - head - tail);
}

/* Empties the list before refilling it. Otherwise a view would stay scrolled to a row left from the
 * last search, and show the new matches from the middle. */
void
muster_element_list_set_query (MusterElementList *self, const char *query)
{
  const guint count = self->members->len;

  if (g_str_equal (self->query, query))
    return;
  g_free (self->query);
  self->query = g_strdup (query);
  if (muster_index_is_broken (muster_document_get_index (muster_model_get_document (self->model))))
    return;
  g_array_set_size (self->members, 0);
  g_list_model_items_changed (G_LIST_MODEL (self), 0, count, 0);
  muster_element_list_refresh (self);
}

gboolean
muster_element_list_is_match (MusterElementList *self, guint position)
{
  const MusterIndex *index = muster_document_get_index (muster_model_get_document (self->model));
  g_autofree char *wanted = NULL;

  if (self->query[0] == '\0' || muster_index_is_broken (index))
    return TRUE;
  wanted = g_utf8_casefold (self->query, -1);
  for (const MusterNode *node = muster_index_node_at (index, offset_at (self->members, position));
       node != NULL; node = muster_node_parent (node)) {
    if (muster_node_parent (node) != NULL && muster_node_is_named_like (node, wanted))
      return TRUE;
  }
  return FALSE;
}

gboolean
muster_node_is_named_like (const MusterNode *node, const char *folded_query)
{
  g_autofree char *name = muster_node_dup (node, "name");
  g_autofree char *folded = name != NULL ? g_utf8_casefold (name, -1) : NULL;

  return folded != NULL && strstr (folded, folded_query) != NULL;
}
