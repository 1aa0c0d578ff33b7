/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "mods.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#define TECH_FILE                                                                                  \
  "<tech-tree><description value=\"\"/><attack-types><attack-type name=\"hit\"/></attack-types>"   \
  "<armor-types><armor-type name=\"skin\"/></armor-types><damage-multipliers/></tech-tree>"
#define RESOURCE_FILE                                                                              \
  "<resource><image path=\"icon.png\"/><type value=\"tech\"><model path=\"none.g3d\"/>"            \
  "<default-amount value=\"1\"/><resource-number value=\"1\"/></type></resource>"
#define FACTION_FILE                                                                               \
  "<faction><starting-resources/><starting-units/><music value=\"false\"/></faction>"
#define SKILL(type, more)                                                                          \
  "<skill><type value=\"" type "\"/><name value=\"" type "\"/><ep-cost value=\"0\"/>"              \
  "<speed value=\"100\"/><anim-speed value=\"100\"/><animation path=\"none.g3d\"/>"                \
  "<sound enabled=\"false\"/>" more "</skill>"
#define UNIT_FILE                                                                                  \
  "<unit><parameters><size value=\"1\"/><height value=\"1\"/><sight value=\"10\"/>"                \
  "<max-hp value=\"1\" regeneration=\"0\"/><max-ep value=\"0\"/><armor value=\"0\"/>"              \
  "<armor-type value=\"skin\"/><time value=\"1\"/><multi-selection value=\"false\"/>"              \
  "<cellmap value=\"false\"/><levels/><fields><field value=\"land\"/></fields><properties/>"       \
  "<light enabled=\"false\"/><unit-requirements>%s</unit-requirements><upgrade-requirements/>"     \
  "<resource-requirements/><resources-stored/><meeting-point value=\"false\"/>"                    \
  "<image path=\"" ICON "\"/><image-cancel path=\"" ICON "\"/>"                                    \
  "<selection-sounds enabled=\"false\"/><command-sounds enabled=\"false\"/></parameters>"          \
  "<skills>" SKILL ("stop", "")                                                                    \
    SKILL ("die", "<fade value=\"true\"/>") "</skills><commands/></unit>"

const char *const tree_names[N_TREES] = { "a", "b" };
const char *const faction_folders[N_FACTIONS] = { "factions/f", "factions/g", "factions/f" };

static const guint8 empty_model[] = { 'G', '3', 'D', 4, 0, 0, 0 };

static void
write_bytes (Scratch *scratch, const char *path, gconstpointer data, gsize size)
{
  scratch_write_bytes (scratch, path + strlen (scratch->folder), data, size);
}

static void
write_text (Scratch *scratch, const char *path, const char *text)
{
  write_bytes (scratch, path, text, strlen (text));
}

static void
write_icon (Scratch *scratch, const char *path, int number)
{
  g_autoptr (GBytes) icon = icon_encode (number);

  write_bytes (scratch, path, g_bytes_get_data (icon, NULL), g_bytes_get_size (icon));
}

static void
write_unit (Scratch *scratch, Expectation *expected, int faction, const char *name,
            const char *required)
{
  Unit *unit = &expected->shown.units[expected->n_units++];
  g_autofree char *item = g_strdup_printf ("<unit name=\"%s\"/>", required);
  g_autofree char *xml = g_strdup_printf (UNIT_FILE, required[0] != '\0' ? item : "");

  *unit = (Unit){ .exists = TRUE, .faction = faction, .text.sight = 10, .icon = expected->n_units };
  g_strlcpy (unit->name, name, NAME_SIZE);
  g_strlcpy (unit->text.required, required, NAME_SIZE);
  write_text (scratch, mods_get_path (scratch, unit, NULL), xml);
  write_icon (scratch, mods_get_path (scratch, unit, ICON), unit->icon);
  write_bytes (scratch, mods_get_path (scratch, unit, "none.g3d"), empty_model, sizeof empty_model);
}

static void
make_links (Scratch *scratch, Unit *units)
{
  const char *soft = mods_get_path (scratch, &units[SOFT], NULL);
  const char *hard = mods_get_path (scratch, &units[HARD], NULL);

  g_assert_no_errno (
    symlink ("../../a/factions/g", mods_get_tree_path (scratch, TREE_B, "factions/g")));
  g_assert_no_errno (g_unlink (soft));
  g_assert_no_errno (symlink ("../../../../../a/factions/f/units/anchor/anchor.xml", soft));
  g_assert_no_errno (g_unlink (hard));
  g_assert_no_errno (link (mods_get_path (scratch, &units[CART], NULL), hard));
  units[SOFT].is_link = TRUE;
}

/* The tree "b" has no language at first, so its first text makes a file. */
void
mods_write (Scratch *scratch, Expectation *expected)
{
  for (int tree = 0; tree < N_TREES; tree++) {
    g_autofree char *tech_file =
      g_strconcat (state_get_stem (&expected->shown, tree), ".xml", NULL);

    write_text (scratch, mods_get_tree_path (scratch, tree, tech_file), TECH_FILE);
    write_text (scratch, mods_get_tree_path (scratch, tree, "resources/r/r.xml"), RESOURCE_FILE);
    write_icon (scratch, mods_get_tree_path (scratch, tree, "resources/r/icon.png"), 0);
    write_bytes (scratch, mods_get_tree_path (scratch, tree, "resources/r/none.g3d"), empty_model,
                 sizeof empty_model);
    write_text (scratch, mods_get_tree_path (scratch, tree, "factions/f/f.xml"), FACTION_FILE);
  }
  write_text (scratch, mods_get_tree_path (scratch, TREE_A, "factions/g/g.xml"), FACTION_FILE);
  write_unit (scratch, expected, A_F, "anchor", "");
  write_unit (scratch, expected, B_F, "soft", "");
  write_unit (scratch, expected, A_F, "cart", "");
  write_unit (scratch, expected, B_F, "hard", "");
  write_unit (scratch, expected, A_F, "hall", "cart");
  write_unit (scratch, expected, A_G, "cart", "cart");
  write_unit (scratch, expected, A_G, "hall", "cart");
  make_links (scratch, expected->shown.units);
  expected->shown.languages[TREE_A] =
    (Language){ .file = 1, .words = { "Wagen", "", "", "Halle" } };
  mods_write_language (scratch, TREE_A, &expected->shown);
  expected->saved = expected->shown;
}

void
mods_write_language (Scratch *scratch, int tree, const State *state)
{
  const Language *language = &state->languages[tree];
  g_autofree char *path = language_dup_path (state, tree, mods_get_tree_path (scratch, tree, NULL));
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < N_NAMES; i++) {
    if (language->words[i][0] != '\0')
      g_string_append_printf (text, KEY_PREFIX "%s=%s\r\n", unit_names[i], language->words[i]);
  }
  write_text (scratch, path, text->str);
}

const char *
mods_get_tree_path (Scratch *scratch, int tree, const char *file)
{
  g_autofree char *name = g_build_filename ("mods", tree_names[tree], file, NULL);

  return scratch_path (scratch, name);
}

const char *
mods_get_path (Scratch *scratch, const Unit *unit, const char *file)
{
  g_autofree char *inner = unit_dup_path (unit, "", file);

  return mods_get_tree_path (scratch, unit_get_tree (unit), inner);
}

char *
unit_dup_path (const Unit *unit, const char *folder, const char *file)
{
  g_autofree char *own_file = g_strconcat (unit->name, ".xml", NULL);

  return g_build_filename (folder, faction_folders[unit->faction], "units", unit->name,
                           file != NULL ? file : own_file, NULL);
}

const char *
state_get_stem (const State *self, int tree)
{
  return tree == TREE_A && self->is_misnamed ? "old" : tree_names[tree];
}

char *
language_dup_path (const State *state, int tree, const char *folder)
{
  return g_strconcat (folder, "/lang/", state_get_stem (state, tree), "_" LANGUAGE ".lng", NULL);
}

/* The number follows the end of the picture, so that a comparison need not decode anything. */
GBytes *
icon_encode (int number)
{
  static char *png;
  static gsize size;
  GString *icon;

  if (png == NULL) {
    g_autoptr (GdkPixbuf) image = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, 1, 1);

    gdk_pixbuf_fill (image, 0);
    g_assert_true (gdk_pixbuf_save_to_buffer (image, &png, &size, "png", NULL, NULL));
  }
  icon = g_string_new_len (png, (gssize) size);
  g_string_append_printf (icon, "icon %d", number);
  return g_string_free_to_bytes (icon);
}

Text
text_parse (const char *xml)
{
  const char *sight = strstr (xml, "<sight value=\""), *required = strstr (xml, "<unit name=\"");
  const char *cancel = strstr (xml, CANCEL), *model = strstr (xml, MODEL);
  Text text = { .sight = sight != NULL ? (int) strtol (strchr (sight, '"') + 1, NULL, 10) : 0 };

  if (cancel != NULL)
    text.cancel = (int) strtol (cancel + strlen (CANCEL), NULL, 10);
  if (model != NULL)
    text.model = (int) strtol (model + strlen (MODEL), NULL, 10);
  if (required != NULL) {
    required = strchr (required, '"') + 1;
    g_strlcpy (text.required, required, MIN (strcspn (required, "\"") + 1, NAME_SIZE));
  }
  return text;
}
