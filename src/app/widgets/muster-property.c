/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-property.h"

typedef struct {
  glong offset;
  void (*set) (gpointer instance, gpointer value);
} Accessor;

/* The accessors of all classes. A property's ID is its position here, counted from 1. */
static GArray *accessors;

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  const Accessor *accessor = &g_array_index (accessors, Accessor, id - 1);
  gpointer member = G_STRUCT_MEMBER (gpointer, object, accessor->offset);

  if (G_IS_PARAM_SPEC_OBJECT (pspec))
    g_value_set_object (value, member);
  else if (G_IS_PARAM_SPEC_STRING (pspec))
    g_value_set_string (value, member);
  else
    g_value_set_boxed (value, member);
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  const Accessor *accessor = &g_array_index (accessors, Accessor, id - 1);

  if (accessor->set != NULL)
    accessor->set (object, g_value_peek_pointer (value));
  else
    g_set_object (&G_STRUCT_MEMBER (GObject *, object, accessor->offset),
                  g_value_get_object (value));
}

void
muster_property_install_at (GObjectClass *klass, const char *name, GType value_type, glong offset,
                            GCallback setter)
{
  const Accessor accessor = { .offset = offset, .set = (void (*) (gpointer, gpointer)) setter };
  const GParamFlags flags =
    G_PARAM_STATIC_STRINGS | (offset != 0 ? G_PARAM_READWRITE : G_PARAM_WRITABLE);
  GParamSpec *pspec;

  if (g_type_is_a (value_type, G_TYPE_OBJECT))
    pspec = g_param_spec_object (name, NULL, NULL, value_type, flags);
  else if (value_type == G_TYPE_STRING)
    pspec = g_param_spec_string (name, NULL, NULL, NULL, flags);
  else
    pspec = g_param_spec_boxed (name, NULL, NULL, value_type, flags);
  if (accessors == NULL)
    accessors = g_array_new (FALSE, FALSE, sizeof (Accessor));
  g_array_append_val (accessors, accessor);
  klass->get_property = get_property;
  klass->set_property = set_property;
  g_object_class_install_property (klass, accessors->len, pspec);
}
