/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-research.h"

/* A G3D model of version 4 without meshes. */
static const guint8 no_model[] = { 'G', '3', 'D', 4, 0, 0, 0 };
/* A BMP image of one black pixel in 24 bits. */
static const guint8 black_pixel[58] = {
  'B', 'M', [2] = 58, [10] = 54, [14] = 40, [18] = 1, [22] = 1, [26] = 1, [28] = 24, [34] = 4
};

/* At this speed, a skill's cycle is one frame. */
#define SKILL(type, more)                                                                          \
  "    <skill><type value=\"" type "\"/><name value=\"" type "\"/><ep-cost value=\"0\"/>\n"        \
  "      <speed value=\"8000\"/><anim-speed value=\"8000\"/><animation path=\"none.g3d\"/>\n"      \
  "      <sound enabled=\"false\"/>" more "</skill>\n"

#define SCHOLAR_HEAD                                                                                  \
  "<?xml version=\"1.0\"?>\n<unit>\n  <parameters>\n"                                                 \
  "    <size value=\"1\"/><height value=\"1\"/><max-hp value=\"1\" regeneration=\"0\"/>\n"            \
  "    <max-ep value=\"0\"/><armor value=\"0\"/><armor-type value=\"%s\"/><sight value=\"0\"/>\n"     \
  "    <time value=\"1\"/><multi-selection value=\"false\"/><cellmap value=\"false\"/><levels/>\n"    \
  "    <fields><field value=\"land\"/></fields><properties/><light enabled=\"false\"/>\n"             \
  "    <unit-requirements/><upgrade-requirements/><resource-requirements/><resources-stored/>\n"      \
  "    <image path=\"none.bmp\"/><image-cancel path=\"none.bmp\"/><meeting-point value=\"false\"/>\n" \
  "    <selection-sounds enabled=\"false\"/><command-sounds enabled=\"false\"/>\n"                    \
  "    <count-unit-death-in-stats value=\"false\"/>\n"                                                \
  "  </parameters>\n  <skills>\n%s  </skills>\n  <commands>\n"

#define SCHOLAR_COMMAND                                                                             \
  "    <command><type value=\"upgrade\"/><name value=\"research_%u\"/><image path=\"none.bmp\"/>\n" \
  "      <unit-requirements/><upgrade-requirements/><upgrade-skill value=\"upgrade\"/>\n"           \
  "      <produced-upgrade name=\"%s\"/></command>\n"

static GBytes *
make_scholar (const MusterScenarioPlayer *player)
{
  const char *skills =
    SKILL ("stop", "") SKILL ("upgrade", "") SKILL ("die", "<fade value=\"true\"/>");
  const char *armor_type = muster_unit_get_values (player->unit).armor_type;
  g_autofree char *escaped = g_markup_escape_text (armor_type != NULL ? armor_type : "", -1);
  GString *text = g_string_new (NULL);

  g_string_printf (text, SCHOLAR_HEAD, escaped, skills);
  for (guint i = 0; i < player->upgrades->len; i++) {
    g_autofree char *command = g_markup_printf_escaped (
      SCHOLAR_COMMAND, i + 1, muster_tree_file_get_name (g_ptr_array_index (player->upgrades, i)));

    g_string_append (text, command);
  }
  return g_string_free_to_bytes (g_string_append (text, "  </commands>\n</unit>\n"));
}

static void
add_scholar (GHashTable *changes, const MusterScenarioPlayer *player)
{
  g_autofree char *name = muster_research_name_scholar (player);
  g_autofree char *units =
    g_path_get_dirname (muster_tree_file_get_folder (MUSTER_TREE_FILE (player->unit)));
  g_autofree char *folder = g_build_filename (units, name, NULL);

  g_hash_table_insert (changes, muster_tree_dup_file_in (folder), make_scholar (player));
  g_hash_table_insert (changes, g_build_filename (folder, "none.g3d", NULL),
                       g_bytes_new_static (no_model, sizeof no_model));
  g_hash_table_insert (changes, g_build_filename (folder, "none.bmp", NULL),
                       g_bytes_new_static (black_pixel, sizeof black_pixel));
}

static GBytes *
make_instant (MusterTreeFile *upgrade, GError **error)
{
  static const char *const replacements[][2] = {
    { "time", "<time value=\"0\"/>" },
    { "unit-requirements", "<unit-requirements/>" },
    { "upgrade-requirements", "<upgrade-requirements/>" },
    { "resource-requirements", "<resource-requirements/>" },
  };
  MusterDocument *document = muster_tree_file_get_document (upgrade);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  g_autoptr (MusterDocument) copy = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (replacements); i++) {
    MUSTER_FOREACH_NAMED (node, muster_tree_file_get_root (upgrade), replacements[i][0])
      muster_edit_splice (edit, node->start, node->end, replacements[i][1]);
  }
  copy = muster_document_copy_with (document, edit);
  return muster_document_encode (copy, error);
}

char *
muster_research_name_scholar (const MusterScenarioPlayer *player)
{
  GString *name = g_string_new ("muster_scholar");

  while (muster_faction_find_unit (muster_faction_of (player->unit), name->str) != NULL)
    g_string_append_c (name, '_');
  return g_string_free (name, FALSE);
}

GHashTable *
muster_research_list_changes (const MusterScenario *scenario, GError **error)
{
  g_autoptr (GHashTable) changes =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);

  for (guint i = 0; scenario->engine == MUSTER_ENGINE_MEGAGLEST && i < scenario->players->len;
       i++) {
    const MusterScenarioPlayer *player =
      &g_array_index (scenario->players, MusterScenarioPlayer, i);

    if (player->upgrades->len > 0)
      add_scholar (changes, player);
    for (guint n = 0; n < player->upgrades->len; n++) {
      MusterTreeFile *upgrade = g_ptr_array_index (player->upgrades, n);
      GBytes *contents = make_instant (upgrade, error);

      if (contents == NULL)
        return NULL;
      g_hash_table_insert (changes, g_strdup (muster_tree_file_get_path (upgrade)), contents);
    }
  }
  return g_steal_pointer (&changes);
}
