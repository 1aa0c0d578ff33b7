/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-effect-edit.h"

#include "muster-layout.h"
#include "muster-tree.h"

/* GAE master refuses two effects of one name in a tree, and GAE 0.3.2 does not mind.
 * Returns: (transfer full) */
static char *
dup_free_name (MusterUnit *unit, const char *wanted)
{
  g_autoptr (MusterNamePool) taken = muster_tree_list_effect_names (muster_tree_of (unit));

  return g_strdup (taken != NULL ? muster_name_pool_take (taken, wanted) : wanted);
}

/* Appends @markup to the list @list_name in @parent, and makes that list if there is none.
 * Returns the offset of the innermost new element. */
static guint32
append (MusterUnit *unit, const MusterNode *parent, const char *list_name, const char *markup)
{
  MusterDocument *document = muster_unit_get_document (unit);
  const MusterNode *list = muster_node_child (parent, list_name);
  const guint32 parent_offset = parent->start;
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  g_auto (GStrv) lines = g_strsplit (markup, "\n", -1);
  g_autofree char *indented = g_strjoinv ("\n\t", lines);
  g_autofree char *wrapped = g_strdup_printf ("<%s>\n\t%s\n</%s>", list_name, indented, list_name);

  muster_edit_insert (edit, muster_place_last (list != NULL ? list : parent),
                      list != NULL ? markup : wrapped);
  muster_document_apply (document, edit);
  parent = muster_index_node_at (muster_document_get_index (document), parent_offset);
  for (list = muster_node_child (parent, list_name);
       list != NULL && muster_place_last (list).after != NULL;)
    list = muster_place_last (list).after;
  return list != NULL ? list->start : MUSTER_NO_OFFSET;
}

guint32
muster_skill_add_poison (MusterUnit *unit, const MusterNode *skill)
{
  g_autofree char *name = dup_free_name (unit, "poison");
  g_autofree char *markup = g_strdup_printf (
    "<effect name=\"%s\" bias=\"detrimental\" stacking=\"overwrite\" duration=\"5\" target=\"foe\">\n"
    "\t<static-modifiers>\n\t\t<hp-regeneration value=\"-10\"/>\n\t</static-modifiers>\n</effect>",
    name);

  return append (unit, skill, "effects", markup);
}

/* With a duration of 1 the aura would lapse in every second. */
guint32
muster_unit_add_aura (MusterUnit *unit)
{
  const MusterNode *parameters = muster_unit_get_section (unit, "parameters");
  g_autofree char *name = dup_free_name (unit, "aura");
  g_autofree char *markup =
    g_strdup_printf ("<emanation name=\"%s\" bias=\"beneficial\" stacking=\"overwrite\" "
                     "duration=\"2\" target=\"ally\" radius=\"5\">\n"
                     "\t<static-modifiers>\n\t\t<armor value=\"10\"/>\n\t</static-modifiers>\n"
                     "</emanation>",
                     name);

  return parameters != NULL ? append (unit, parameters, "emanations", markup) : MUSTER_NO_OFFSET;
}
