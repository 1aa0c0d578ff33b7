/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-captions.h"

static void
add (GArray *captions, MusterCaptionKind kind, const MusterNode *node, const char *attribute)
{
  if (node != NULL && muster_node_attribute (node, attribute) != NULL)
    g_array_append_vals (captions, &(MusterCaption){ kind, node, attribute }, 1);
}

/* In GAE, each product of a command may have a tip of its own. */
static void
add_command (GArray *captions, const MusterNode *command)
{
  const MusterNode *name = muster_node_child (command, "name");

  add (captions, MUSTER_CAPTION_COMMAND, name, "value");
  add (captions, MUSTER_CAPTION_HEADING, name, "sub-header");
  MUSTER_FOREACH_CHILD (part, command) {
    add (captions, MUSTER_CAPTION_TIP, part, "tip");
    MUSTER_FOREACH_CHILD (product, part)
      add (captions, MUSTER_CAPTION_TIP, product, "tip");
  }
}

GArray *
muster_captions_list (const MusterNode *root)
{
  const MusterNode *parameters = muster_node_child (root, "parameters");
  GArray *captions = g_array_new (FALSE, FALSE, sizeof (MusterCaption));

  MUSTER_FOREACH_NAMED (level, muster_node_child (parameters, "levels"), "level")
    add (captions, MUSTER_CAPTION_LEVEL, level, "name");
  MUSTER_FOREACH_NAMED (tag, muster_node_child (parameters, "tags"), "tag")
    add (captions, MUSTER_CAPTION_TAG, tag, "value");
  MUSTER_FOREACH_NAMED (command, muster_node_child (root, "commands"), "command")
    add_command (captions, command);
  return captions;
}

gboolean
muster_captions_are_the_same (const MusterNode *root, const MusterNode *other_root)
{
  g_autoptr (GArray) own = muster_captions_list (root);
  g_autoptr (GArray) others = muster_captions_list (other_root);

  for (guint i = 0; i < MIN (own->len, others->len); i++) {
    const MusterCaption *a = &g_array_index (own, MusterCaption, i),
                        *b = &g_array_index (others, MusterCaption, i);
    g_autofree char *value = muster_node_dup (a->node, a->attribute);

    if (a->kind != b->kind || !muster_node_has_value (b->node, b->attribute, value))
      return FALSE;
  }
  return own->len == others->len;
}
