/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A model's elements and problems. Its edits are in muster-model-edit.c. */

#include "muster-model.h"

#include <glib/gi18n.h>

#include "muster-element.h"
#include "muster-error.h"
#include "muster-text.h"

typedef struct {
  MusterDocument *document;
  const MusterFormat *format;
  GHashTable *elements; /* offset → unowned MusterElement */
  GPtrArray *problems;
  gboolean is_checked; /* @problems are up to date */
  gboolean was_broken; /* the text after the last change, so properties were unreadable */
  GPtrArray *(*check) (MusterModel *model, gpointer data); /* nullable, like the next two */
  gpointer check_data;
  GDestroyNotify free_check_data;
} MusterModelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (MusterModel, muster_model, G_TYPE_OBJECT)

enum {
  PROP_DOCUMENT = 1,
  PROP_FORMAT,
};

static guint problems_changed_signal;

static void
on_document_changed (MusterModel *self, const MusterEdit *edit)
{
  MusterModelPrivate *priv = muster_model_get_instance_private (self);
  g_autoptr (GHashTable) before = priv->elements;
  g_autoptr (GPtrArray) touched = g_ptr_array_new_with_free_func (g_object_unref);
  GHashTableIter iter;
  gpointer element;

  priv->elements = g_hash_table_new (NULL, NULL);
  g_hash_table_iter_init (&iter, before);
  while (g_hash_table_iter_next (&iter, NULL, &element)) {
    const guint32 offset = muster_element_follow (element, edit);
    const MusterNode *node = muster_element_get_node (element);

    if (offset != MUSTER_NO_OFFSET)
      g_hash_table_insert (priv->elements, GUINT_TO_POINTER (offset), element);
    if (node != NULL && (priv->was_broken || muster_edit_touches (edit, node->start, node->end)))
      g_ptr_array_add (touched, g_object_ref (element));
  }
  priv->was_broken = muster_index_is_broken (muster_document_get_index (priv->document));
  muster_model_invalidate_problems (self);
  for (guint i = 0; i < touched->len; i++)
    muster_element_notify_all (g_ptr_array_index (touched, i));
}

static void
muster_model_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  MusterModelPrivate *priv = muster_model_get_instance_private (MUSTER_MODEL (object));

  switch (id) {
  case PROP_DOCUMENT:
    priv->document = g_value_dup_object (value);
    g_signal_connect_object (priv->document, "changed", G_CALLBACK (on_document_changed), object,
                             G_CONNECT_SWAPPED);
    break;
  case PROP_FORMAT:
    priv->format = g_value_get_pointer (value);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static guint
muster_model_real_get_dialect (MusterModel *self)
{
  return MUSTER_ALWAYS;
}

static GType
muster_model_real_get_element_type (MusterModel *self, const MusterNode *node)
{
  return MUSTER_TYPE_ELEMENT;
}

static void
muster_model_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, muster_model_get_document (MUSTER_MODEL (object)));
}

static void
muster_model_finalize (GObject *object)
{
  MusterModelPrivate *priv = muster_model_get_instance_private (MUSTER_MODEL (object));

  g_clear_pointer (&priv->problems, g_ptr_array_unref);
  g_hash_table_unref (priv->elements);
  g_object_unref (priv->document);
  if (priv->check != NULL)
    priv->free_check_data (priv->check_data);
  G_OBJECT_CLASS (muster_model_parent_class)->finalize (object);
}

static void
muster_model_class_init (MusterModelClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = muster_model_set_property;
  object_class->get_property = muster_model_get_property;
  object_class->finalize = muster_model_finalize;
  klass->get_dialect = muster_model_real_get_dialect;
  klass->get_element_type = muster_model_real_get_element_type;

  g_object_class_install_property (
    object_class, PROP_FORMAT,
    g_param_spec_pointer ("format", NULL, NULL,
                          G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property (
    object_class, PROP_DOCUMENT,
    g_param_spec_object ("document", NULL, NULL, MUSTER_TYPE_DOCUMENT,
                         G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
  problems_changed_signal = g_signal_new ("problems-changed", MUSTER_TYPE_MODEL, G_SIGNAL_RUN_LAST,
                                          0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
muster_model_init (MusterModel *self)
{
  MusterModelPrivate *priv = muster_model_get_instance_private (self);

  priv->elements = g_hash_table_new (NULL, NULL);
}

MusterDocument *
muster_model_get_document (MusterModel *self)
{
  const MusterModelPrivate *priv = muster_model_get_instance_private (self);

  return priv->document;
}

MusterSchema
muster_model_get_schema (MusterModel *self)
{
  const MusterModelPrivate *priv = muster_model_get_instance_private (self);

  return (MusterSchema){ .root = priv->format->fields,
                         .dialect = MUSTER_MODEL_GET_CLASS (self)->get_dialect (self) };
}

const char *
muster_model_get_own_title (MusterModel *self)
{
  const MusterModelClass *klass = MUSTER_MODEL_GET_CLASS (self);

  return klass->get_own_title != NULL ? klass->get_own_title (self) : NULL;
}

MusterElement *
muster_model_get_element (MusterModel *self, const MusterNode *node)
{
  g_return_val_if_fail (MUSTER_IS_MODEL (self) && node != NULL, NULL);

  return muster_model_get_element_at (self, node->start,
                                      MUSTER_MODEL_GET_CLASS (self)->get_element_type (self, node));
}

MusterElement *
muster_model_get_element_at (MusterModel *self, guint32 offset, GType type)
{
  MusterModelPrivate *priv = muster_model_get_instance_private (self);
  MusterElement *element = g_hash_table_lookup (priv->elements, GUINT_TO_POINTER (offset));

  if (element != NULL)
    return g_object_ref (element);
  element = muster_element_new (type, self, offset);
  if (offset != MUSTER_NO_OFFSET)
    g_hash_table_insert (priv->elements, GUINT_TO_POINTER (offset), element);
  return element;
}

void
muster_model_forget_element (MusterModel *self, guint32 offset)
{
  MusterModelPrivate *priv = muster_model_get_instance_private (self);

  g_hash_table_remove (priv->elements, GUINT_TO_POINTER (offset));
}

GPtrArray *
muster_model_get_problems (MusterModel *self)
{
  MusterModelPrivate *priv = muster_model_get_instance_private (self);

  if (!priv->is_checked)
    muster_model_take_problems (self, priv->check != NULL ? priv->check (self, priv->check_data)
                                                          : priv->format->check (self));
  return priv->problems;
}

void
muster_model_take_problems (MusterModel *self, GPtrArray *problems)
{
  MusterModelPrivate *priv = muster_model_get_instance_private (self);

  g_clear_pointer (&priv->problems, g_ptr_array_unref);
  priv->problems = problems;
  priv->is_checked = TRUE;
}

void
muster_model_set_checker (MusterModel *self,
                          GPtrArray *(*check) (MusterModel *model, gpointer data), gpointer data,
                          GDestroyNotify free_data)
{
  MusterModelPrivate *priv = muster_model_get_instance_private (self);

  g_return_if_fail (priv->check == NULL);

  priv->check = check;
  priv->check_data = data;
  priv->free_check_data = free_data;
}

void
muster_model_invalidate_problems (MusterModel *self)
{
  MusterModelPrivate *priv = muster_model_get_instance_private (self);

  priv->is_checked = FALSE;
  g_signal_emit (self, problems_changed_signal, 0);
}

void
muster_model_follow (MusterModel *self, const MusterField *field)
{
  const MusterModelPrivate *priv = muster_model_get_instance_private (self);

  if (priv->format->follow != NULL)
    priv->format->follow (self, field);
}

gboolean
muster_model_rename (MusterModel *self, const MusterNode *node, const char *name, GError **error)
{
  const MusterModelPrivate *priv = muster_model_get_instance_private (self);

  g_return_val_if_fail (priv->format->rename != NULL && node != NULL && name != NULL, FALSE);

  if (name[0] == '\0')
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("A name cannot be empty"));
  return muster_model_check_value (self, NULL, name, error) &&
         priv->format->rename (self, node, name, error);
}

GStrv
muster_model_list_names (MusterModel *self, const MusterField *field, const MusterNode *node)
{
  return MUSTER_MODEL_GET_CLASS (self)->list_names (self, field, node);
}

GStrv
muster_model_suggest_names (MusterModel *self, const MusterField *field, const MusterNode *node)
{
  const MusterModelClass *klass = MUSTER_MODEL_GET_CLASS (self);

  return (klass->suggest_names != NULL ? klass->suggest_names : klass->list_names) (self, field,
                                                                                    node);
}

MusterNamePool *
muster_model_list_taken_names (MusterModel *self, const MusterField *field)
{
  const MusterModelClass *klass = MUSTER_MODEL_GET_CLASS (self);

  return klass->list_taken_names != NULL ? klass->list_taken_names (self, field) : NULL;
}

char *
muster_model_describe (MusterModel *self, const MusterTarget *target)
{
  const MusterModelPrivate *priv = muster_model_get_instance_private (self);

  if (priv->format->describe == NULL || target->field == NULL)
    return NULL;
  return priv->format->describe (self, target);
}

gboolean
muster_model_check_value (MusterModel *self, const MusterField *field, const char *value,
                          GError **error)
{
  const MusterModelClass *klass = MUSTER_MODEL_GET_CLASS (self);

  if (!muster_text_fits_xml (value))
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("XML cannot hold control characters, U+FFFE, U+FFFF or invalid UTF-8"));
  if (field == NULL || (klass->is_exempt != NULL && klass->is_exempt (self, field, value)))
    return TRUE;
  return muster_field_check_value (field, muster_model_get_schema (self).dialect, value, error) &&
         muster_field_check_range (field, value, error);
}

const MusterNode *
muster_model_find_item (MusterModel *self, guint32 offset)
{
  return muster_model_find_item_around (
    self, muster_index_node_around (muster_document_get_index (muster_model_get_document (self)),
                                    offset));
}

const MusterNode *
muster_model_find_item_around (MusterModel *self, const MusterNode *node)
{
  const MusterSchema schema = muster_model_get_schema (self);

  /* A file whose root has a label is one form. */
  if (node != NULL && schema.root->label != NULL)
    return muster_index_get_root (node->index);
  for (; muster_node_parent (node) != NULL; node = muster_node_parent (node)) {
    const MusterField *field = muster_schema_find_scope (schema, node).field;
    const gboolean is_section = muster_node_parent (muster_node_parent (node)) == NULL;

    if (field != NULL && field->label != NULL &&
        (is_section ||
         MUSTER_MODEL_GET_CLASS (self)->get_element_type (self, node) != MUSTER_TYPE_ELEMENT))
      return node;
  }
  return NULL;
}

GArray *
muster_model_list_selected_kinds (MusterModel *self)
{
  g_autoptr (GPtrArray) nodes =
    muster_document_list_selected (muster_model_get_document (self), NULL);
  GArray *kinds = g_array_new (FALSE, FALSE, sizeof (MusterSelectedKind));

  for (guint i = 0; i < nodes->len; i++) {
    const MusterNode *node = g_ptr_array_index (nodes, i);
    const MusterField *field;
    guint k = 0;

    while (k < kinds->len &&
           !muster_node_is (node, g_array_index (kinds, MusterSelectedKind, k).field->name))
      k++;
    if (k < kinds->len) {
      g_array_index (kinds, MusterSelectedKind, k).count++;
      continue;
    }
    field = muster_schema_find_scope (muster_model_get_schema (self), node).field;
    if (field != NULL && field->label != NULL)
      g_array_append_vals (kinds, &(MusterSelectedKind){ .field = field, .count = 1 }, 1);
  }
  return kinds;
}

GPtrArray *
muster_model_peek_problems (MusterModel *self)
{
  const MusterModelPrivate *priv = muster_model_get_instance_private (self);

  return priv->is_checked ? priv->problems : NULL;
}

GPtrArray *
muster_model_get_known_problems (MusterModel *self)
{
  MusterModelPrivate *priv = muster_model_get_instance_private (self);

  if (priv->problems == NULL)
    priv->problems = g_ptr_array_new ();
  return priv->problems;
}
