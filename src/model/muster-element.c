/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-element.h"

#include "muster-value.h"

typedef struct {
  MusterModel *model;
  guint32 offset;
  /* While the text is broken, these may say what the element was before. Both are nullable. */
  MusterIndex *last_index;
  const MusterNode *last_node;
} MusterElementPrivate;

G_DEFINE_TYPE_WITH_PRIVATE (MusterElement, muster_element, G_TYPE_OBJECT)

static GParamSpec *
make_param_spec (const MusterElementProperty *property)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;

  switch (property->type) {
  case G_TYPE_INT:
    return g_param_spec_int (property->name, NULL, NULL, G_MININT, G_MAXINT, 0, flags);
  case G_TYPE_DOUBLE:
    return g_param_spec_double (property->name, NULL, NULL, -G_MAXDOUBLE, G_MAXDOUBLE, 0, flags);
  case G_TYPE_BOOLEAN:
    return g_param_spec_boolean (property->name, NULL, NULL, FALSE, flags);
  default:
    return g_param_spec_string (property->name, NULL, NULL, NULL, flags);
  }
}

static char *
format_value (const GValue *value)
{
  switch (G_VALUE_TYPE (value)) {
  case G_TYPE_INT:
    return g_strdup_printf ("%d", g_value_get_int (value));
  case G_TYPE_DOUBLE:
    return muster_format_decimal (g_value_get_double (value), 9);
  case G_TYPE_BOOLEAN:
    return g_strdup (g_value_get_boolean (value) ? "true" : "false");
  default:
    return g_value_dup_string (value);
  }
}

static void
muster_element_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  MusterElement *self = MUSTER_ELEMENT (object);
  const MusterNode *node = muster_element_get_last_node (self);
  const char *key = MUSTER_ELEMENT_GET_CLASS (self)->properties[id - 1].key;
  g_autofree char *text =
    muster_key_read (muster_model_get_schema (muster_element_get_model (self)), node, key);
  double number;
  int integer;

  switch (pspec->value_type) {
  case G_TYPE_INT:
    g_value_set_int (value, muster_parse_int (text, &integer) ? integer : 0);
    break;
  case G_TYPE_DOUBLE:
    g_value_set_double (value, muster_parse_float (text, &number) ? number : 0);
    break;
  case G_TYPE_BOOLEAN:
    g_value_set_boolean (value, g_strcmp0 (text, "true") == 0);
    break;
  default:
    g_value_set_string (value, text);
  }
}

/* A property cannot say why it refuses a value; muster_model_set() can. */
static void
muster_element_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  MusterElement *self = MUSTER_ELEMENT (object);
  const MusterNode *node = muster_element_get_node (self);
  g_autofree char *text = format_value (value);

  if (node != NULL && text != NULL)
    muster_model_set (muster_element_get_model (self), node,
                      MUSTER_ELEMENT_GET_CLASS (self)->properties[id - 1].key, text, NULL);
}

static void
muster_element_finalize (GObject *object)
{
  MusterElementPrivate *priv = muster_element_get_instance_private (MUSTER_ELEMENT (object));

  muster_model_forget_element (priv->model, priv->offset);
  g_object_unref (priv->model);
  g_clear_pointer (&priv->last_index, muster_index_unref);
  G_OBJECT_CLASS (muster_element_parent_class)->finalize (object);
}

static void
muster_element_class_init (MusterElementClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_element_finalize;
}

static void
muster_element_init (MusterElement *self)
{
}

void
muster_element_class_install (MusterElementClass *klass, const MusterElementProperty *properties)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  klass->properties = properties;
  object_class->get_property = muster_element_get_property;
  object_class->set_property = muster_element_set_property;
  for (guint i = 0; properties[i].name != NULL; i++)
    g_object_class_install_property (object_class, i + 1, make_param_spec (&properties[i]));
}

MusterElement *
muster_element_new (GType type, MusterModel *model, guint32 offset)
{
  MusterElement *self = g_object_new (type, NULL);
  MusterElementPrivate *priv = muster_element_get_instance_private (self);

  priv->model = g_object_ref (model);
  priv->offset = offset;
  return self;
}

MusterModel *
muster_element_get_model (MusterElement *self)
{
  const MusterElementPrivate *priv = muster_element_get_instance_private (self);

  return priv->model;
}

guint32
muster_element_get_offset (MusterElement *self)
{
  const MusterElementPrivate *priv = muster_element_get_instance_private (self);

  return priv->offset;
}

const MusterNode *
muster_element_get_node (MusterElement *self)
{
  const MusterElementPrivate *priv = muster_element_get_instance_private (self);
  const MusterIndex *index = muster_document_get_index (muster_model_get_document (priv->model));

  return muster_index_is_broken (index) ? NULL : muster_index_node_at (index, priv->offset);
}

const MusterNode *
muster_element_get_last_node (MusterElement *self)
{
  const MusterElementPrivate *priv = muster_element_get_instance_private (self);

  return priv->last_node != NULL ? priv->last_node : muster_element_get_node (self);
}

void
muster_element_set_last_node (MusterElement *self, const MusterNode *node)
{
  MusterElementPrivate *priv = muster_element_get_instance_private (self);
  g_autoptr (MusterIndex) before = priv->last_index;

  priv->last_index = node != NULL ? muster_index_ref (node->index) : NULL;
  priv->last_node = node;
}

guint32
muster_element_follow (MusterElement *self, const MusterEdit *edit)
{
  MusterElementPrivate *priv = muster_element_get_instance_private (self);

  priv->offset = muster_edit_map (edit, priv->offset);
  if (!muster_index_is_broken (muster_document_get_index (muster_model_get_document (priv->model))))
    muster_element_set_last_node (self, NULL);
  return priv->offset;
}

void
muster_element_notify_all (MusterElement *self)
{
  const MusterElementProperty *properties = MUSTER_ELEMENT_GET_CLASS (self)->properties;

  for (guint i = 0; properties != NULL && properties[i].name != NULL; i++)
    g_object_notify (G_OBJECT (self), properties[i].name);
}
