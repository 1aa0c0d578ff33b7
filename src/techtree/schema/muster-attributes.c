/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-attributes.h"

#include "muster-value.h"

int
muster_node_read_int (const MusterNode *node, const char *attribute, int otherwise)
{
  g_autofree char *text = muster_node_dup (node, attribute);
  int value;

  return muster_parse_int (text, &value) ? value : otherwise;
}

void
muster_node_collect_values (const MusterNode *parent, const char *item, const char *attribute,
                            GStrvBuilder *values)
{
  MUSTER_FOREACH_NAMED (child, parent, item) {
    g_autofree char *value = muster_node_dup (child, attribute);

    if (value != NULL)
      g_strv_builder_add (values, value);
  }
}

GStrv
muster_node_list_values (const MusterNode *parent, const char *item, const char *attribute)
{
  g_autoptr (GStrvBuilder) values = g_strv_builder_new ();

  muster_node_collect_values (parent, item, attribute, values);
  return g_strv_builder_end (values);
}
