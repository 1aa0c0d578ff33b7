/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/* Templates and bindings reach a widget through its properties. These functions give a class such
 * properties without a get_property() and a set_property() of its own. */

/* Installs a property that holds an object, a string or a boxed value, and is read from the member
 * @member of the instance struct @Type. A write calls @setter with the instance and the value. An
 * object property may have a NULL @setter, and then only takes a reference. */
#define muster_property_install(klass, name, value_type, Type, member, setter)                     \
  muster_property_install_at (klass, name, value_type, G_STRUCT_OFFSET (Type, member),             \
                              G_CALLBACK (setter))
/* Installs a property that can only be written. */
#define muster_property_install_setter(klass, name, value_type, setter)                            \
  muster_property_install_at (klass, name, value_type, 0, G_CALLBACK (setter))

void muster_property_install_at (GObjectClass *klass, const char *name, GType value_type,
                                 glong offset, GCallback setter);

G_END_DECLS
