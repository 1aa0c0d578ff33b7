/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-phrases.h"

#include <glib/gi18n.h>

#include "muster-captions.h"

/* The engines, as the bits of a row below. */
#define MG (1U << MUSTER_ENGINE_MEGAGLEST)
#define GM (1U << MUSTER_ENGINE_GAE)
#define G3 (1U << MUSTER_ENGINE_GAE_0_3_2)

typedef struct {
  const char *label, *prefix;
  guint engines;
  gboolean is_of_faction; /* in GAE */
} Kind;

static const Kind title_kind = { N_ ("Tech Tree"), "", MG };

static const Kind item_kinds[MUSTER_N_TREE_ITEM_KINDS] = {
  [MUSTER_TREE_ITEM_UNIT] = { N_ ("Unit"), "UnitTypeName_", MG | GM | G3, TRUE },
  [MUSTER_TREE_ITEM_UPGRADE] = { N_ ("Upgrade"), "UpgradeTypeName_", MG | GM | G3, TRUE },
  [MUSTER_TREE_ITEM_FACTION] = { N_ ("Faction"), "FactionName_", MG | GM },
  [MUSTER_TREE_ITEM_RESOURCE] = { N_ ("Resource"), "ResourceTypeName_", MG | GM | G3 },
  [MUSTER_TREE_ITEM_ATTACK_TYPE] = { N_ ("Attack Type"), "AttackTypeName_", MG | GM },
  [MUSTER_TREE_ITEM_ARMOR_TYPE] = { N_ ("Armor Type"), "ArmorTypeName_", MG | GM },
};

static const Kind caption_kinds[] = {
  [MUSTER_CAPTION_COMMAND] = { N_ ("Command"), MUSTER_COMMAND_KEY_PREFIX, MG | GM | G3, TRUE },
  [MUSTER_CAPTION_LEVEL] = { N_ ("Level"), "LevelName_", MG | GM | G3, TRUE },
  [MUSTER_CAPTION_TAG] = { N_ ("Tag"), "TagName_", MG },
  [MUSTER_CAPTION_TIP] = { N_ ("Tooltip"), "", GM | G3, TRUE },
  [MUSTER_CAPTION_HEADING] = { N_ ("Tooltip Heading"), "", GM, TRUE },
};

static void
phrase_clear (gpointer data)
{
  MusterPhrase *self = data;

  g_free (self->key);
  g_free (self->name);
}

static gboolean
can_be_a_key (const char *name)
{
  return name != NULL && name[0] != '\0' && strchr (";#", name[0]) == NULL &&
         strpbrk (name, "=\r\n") == NULL && g_utf8_validate (name, -1, NULL);
}

static void
add (GArray *phrases, const Kind *kind, MusterTreeFile *file, const MusterNode *node,
     const char *name)
{
  MusterTree *tree = muster_tree_of (file);
  const MusterEngine engine = muster_tree_get_engine (tree);
  const gboolean is_megaglest = engine == MUSTER_ENGINE_MEGAGLEST;
  const MusterFaction *faction =
    kind->is_of_faction && !is_megaglest ? muster_faction_of (file) : NULL;
  MusterPhrase phrase = { .label = kind->label,
                          .faction = faction,
                          .file = file,
                          .node = node,
                          .is_tip = kind == &caption_kinds[MUSTER_CAPTION_TIP],
                          .is_optional = kind == &caption_kinds[MUSTER_CAPTION_TAG] };

  if ((kind->engines & (1U << engine)) == 0 || !can_be_a_key (name) ||
      (faction != NULL ? faction->folder == NULL : muster_tree_get_tech_file (tree) == NULL))
    return;
  phrase.name = g_strdup (name);
  phrase.key = kind == &title_kind ? g_strdup (MUSTER_TITLE_KEY)
                                   : g_strconcat (is_megaglest ? kind->prefix : "", name, NULL);
  g_array_append_val (phrases, phrase);
}

static void
add_types (GArray *phrases, MusterTreeFile *file, MusterTreeItemKind kind, const char *list)
{
  MUSTER_FOREACH_CHILD (type, muster_node_child (muster_tree_file_get_root (file), list)) {
    g_autofree char *name = muster_node_dup (type, "name");

    add (phrases, &item_kinds[kind], file, type, name);
  }
}

static void
add_captions (GArray *phrases, MusterTreeFile *file)
{
  g_autoptr (GArray) captions = muster_captions_list (muster_tree_file_get_root (file));

  for (guint i = 0; i < captions->len; i++) {
    const MusterCaption *caption = &g_array_index (captions, MusterCaption, i);
    g_autofree char *name = muster_node_dup (caption->node, caption->attribute);

    add (phrases, &caption_kinds[caption->kind], file, caption->node, name);
  }
}

GArray *
muster_phrases_new (void)
{
  GArray *phrases = g_array_new (FALSE, FALSE, sizeof (MusterPhrase));

  g_array_set_clear_func (phrases, phrase_clear);
  return phrases;
}

GArray *
muster_tree_file_list_phrases (MusterTreeFile *file)
{
  const MusterNode *root = muster_tree_file_get_root (file),
                   *parameters = muster_node_child (root, "parameters");
  GArray *phrases = muster_phrases_new ();

  if (root == NULL || muster_tree_of (file) == NULL || !muster_tree_file_has_own_place (file))
    return phrases;
  if (muster_tree_file_get_kind (file) == MUSTER_TREE_FILE_TECH) {
    add (phrases, &title_kind, file, root, muster_tree_file_get_name (file));
    add_types (phrases, file, MUSTER_TREE_ITEM_ATTACK_TYPE, "attack-types");
    add_types (phrases, file, MUSTER_TREE_ITEM_ARMOR_TYPE, "armor-types");
  } else {
    add (phrases, &item_kinds[muster_tree_item_of (file).kind], file,
         parameters != NULL ? parameters : root, muster_tree_item_of (file).name);
    add_captions (phrases, file);
  }
  return phrases;
}

GArray *
muster_tree_list_phrases (MusterTree *tree)
{
  const GPtrArray *files = muster_tree_get_files (tree);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GArray *phrases = muster_phrases_new ();

  for (guint i = 0; i < files->len; i++) {
    g_autoptr (GArray) own = muster_tree_file_list_phrases (files->pdata[i]);

    for (guint n = 0; n < own->len; n++) {
      MusterPhrase *phrase = &g_array_index (own, MusterPhrase, n);

      if (!g_hash_table_add (seen, muster_phrase_dup_id (phrase)))
        continue;
      g_array_append_vals (phrases, phrase, 1);
      phrase->key = phrase->name = NULL;
    }
  }
  return phrases;
}

char *
muster_phrase_dup_id (const MusterPhrase *self)
{
  return g_strconcat (self->faction != NULL ? self->faction->name : "", "/", self->key, NULL);
}

const char *
muster_tree_item_kind_get_key_prefix (MusterTreeItemKind kind)
{
  return item_kinds[kind].prefix;
}

char *
muster_name_to_title (const char *name)
{
  char *title = g_strdelimit (g_utf8_make_valid (name, -1), "_\r\n", ' ');

  for (char *c = title; *c != '\0'; c++) {
    if (c == title || c[-1] == ' ')
      *c = g_ascii_toupper (*c);
  }
  return title;
}
