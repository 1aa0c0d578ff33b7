/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-outline.h"

#include <glib/gi18n.h>

#include "muster-lexicon.h"

typedef struct {
  MusterTree *tree;
  GHashTable *unfolded;
  const char *query;
  GHashTable *assets; /* the paths of those that are listed */
  MusterLexicon *lexicon;
  GPtrArray *entries;
} Listing;

/* Relevance orders the factions in search results, best first: a unit matches in an unfolded
 * faction, a unit matches in a folded one, or no unit matches. */
typedef enum {
  UNIT_AT_HAND,
  UNIT_ELSEWHERE,
  NO_UNIT
} Relevance;

/* The kinds of file that have a heading of their own. */
static const char *const section_titles[MUSTER_N_TREE_FILE_KINDS] = {
  [MUSTER_TREE_FILE_UPGRADE] = N_ ("Upgrades"),
  [MUSTER_TREE_FILE_RESOURCE] = N_ ("Resources"),
  [MUSTER_TREE_FILE_PARTICLES] = N_ ("Particle Files"),
  [MUSTER_TREE_FILE_TEXT] = N_ ("Languages")
};

/* The outline lists the kinds of file in this order. */
static const MusterTreeFileKind listed_kinds[] = {
  MUSTER_TREE_FILE_TECH,    MUSTER_TREE_FILE_FACTION,  MUSTER_TREE_FILE_UNIT,
  MUSTER_TREE_FILE_UPGRADE, MUSTER_TREE_FILE_RESOURCE, MUSTER_TREE_FILE_PARTICLES,
  MUSTER_TREE_FILE_TEXT
};

G_DEFINE_FINAL_TYPE (MusterTreeEntry, muster_tree_entry, G_TYPE_OBJECT)

static void
muster_tree_entry_finalize (GObject *object)
{
  MusterTreeEntry *self = MUSTER_TREE_ENTRY (object);

  g_free (self->key);
  g_free (self->title);
  g_clear_object (&self->faction);
  g_clear_object (&self->file);
  g_clear_pointer (&self->files, g_ptr_array_unref);
  G_OBJECT_CLASS (muster_tree_entry_parent_class)->finalize (object);
}

static void
muster_tree_entry_class_init (MusterTreeEntryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_tree_entry_finalize;
}

static void
muster_tree_entry_init (MusterTreeEntry *self)
{
}

/* Returns the key of the heading for @kind in @faction (nullable). A @kind of
 * MUSTER_N_TREE_FILE_KINDS gives the key of the faction's own heading. */
static char *
dup_heading_key (const MusterFaction *faction, MusterTreeFileKind kind)
{
  return g_strdup_printf ("%u %s", kind, faction != NULL ? faction->name : "");
}

static gboolean
is_searching (const Listing *self)
{
  return self->query[0] != '\0';
}

static gboolean
matches (const Listing *self, const char *name)
{
  return name != NULL && self->entries->len < MUSTER_MAX_SEARCH_RESULTS &&
         strcasestr (name, self->query) != NULL;
}

/* Returns: (transfer none) */
static MusterTreeEntry *
add_entry (Listing *self, MusterEntryKind kind, const char *key, const char *title,
           MusterFaction *faction)
{
  MusterTreeEntry *entry = g_object_new (MUSTER_TYPE_TREE_ENTRY, NULL);

  entry->kind = kind;
  entry->key = g_strdup (key);
  entry->title = g_strdup (title);
  g_set_object (&entry->faction, faction);
  g_ptr_array_add (self->entries, entry);
  return entry;
}

static char *
dup_faction_title (MusterTreeFile *file)
{
  const MusterNode *root = muster_tree_file_get_root (file);
  g_autofree char *linked = muster_node_dup (muster_node_child (root, "techtree"), "name");

  if (!muster_node_is (root, "link"))
    return g_strdup (_ ("Graph and Settings"));
  return g_strdup_printf (_ ("Link to “%s”"), linked != NULL ? linked : "");
}

static char *
dup_title (MusterTreeFile *file)
{
  g_autofree char *folder = g_path_get_basename (muster_tree_file_get_folder (file));
  char *language = muster_tree_file_dup_language (file);

  if (language != NULL)
    return language;
  switch (muster_tree_file_get_kind (file)) {
  case MUSTER_TREE_FILE_TECH:
    return g_strdup (_ ("Attack and Armor"));
  case MUSTER_TREE_FILE_FACTION:
    return dup_faction_title (file);
  case MUSTER_TREE_FILE_PARTICLES:
    return g_strconcat (folder, "/", muster_tree_file_get_name (file), NULL);
  default:
    return g_strdup (muster_tree_file_get_name (file));
  }
}

static void
find_skills (Listing *self, MusterUnit *unit, const char *section)
{
  MUSTER_FOREACH_CHILD (item, muster_unit_get_section (unit, section)) {
    g_autofree char *name = muster_skill_dup_name (item);
    g_autofree char *title =
      matches (self, name) ? g_strconcat (muster_unit_get_name (unit), " · ", name, NULL) : NULL;
    g_autofree char *key =
      title != NULL ? g_strdup_printf ("%s %u", muster_unit_get_path (unit), item->start) : NULL;
    MusterTreeEntry *entry =
      title != NULL ? add_entry (self, MUSTER_ENTRY_SKILL, key, title, muster_faction_of (unit))
                    : NULL;

    if (entry != NULL) {
      entry->file = g_object_ref (MUSTER_TREE_FILE (unit));
      entry->offset = item->start;
    }
  }
}

/* A text that only repeats its name has been found by that already. */
static void
find_texts (Listing *self, MusterTreeFile *file)
{
  g_autoptr (GArray) phrases = muster_tree_file_list_phrases (file);

  for (guint i = 0; i < phrases->len && self->entries->len < MUSTER_MAX_SEARCH_RESULTS; i++) {
    const MusterPhrase *phrase = &g_array_index (phrases, MusterPhrase, i);
    const char *text = phrase->is_tip || !matches (self, phrase->name)
                         ? muster_lexicon_search (self->lexicon, phrase, self->query)
                         : NULL;
    g_autofree char *title = NULL;
    g_autofree char *key = NULL;
    MusterTreeEntry *entry;

    if (text == NULL)
      continue;
    title = g_strdup_printf ("%s · “%s”", muster_tree_file_get_name (file), text);
    key = g_strdup_printf ("%s %u %s", muster_tree_file_get_path (file), phrase->node->start,
                           phrase->key);
    entry = add_entry (self, MUSTER_ENTRY_SKILL, key, title, muster_faction_of (file));
    entry->file = g_object_ref (file);
    entry->offset = phrase->node->start;
  }
}

static void
find_assets (Listing *self, MusterTreeFile *file)
{
  const GPtrArray *references = muster_references_list (muster_tree_file_get_references (file));

  for (guint i = 0; i < references->len; i++) {
    const MusterMention mention = { .file = file, .reference = g_ptr_array_index (references, i) };
    const char *slash = strrchr (mention.reference->target, '/');
    const char *name = slash != NULL ? slash + 1 : mention.reference->target;
    g_autofree char *path = mention.reference->role != MUSTER_ROLE_PARTICLES && matches (self, name)
                              ? muster_mention_dup_path (mention)
                              : NULL;

    if (path != NULL && g_hash_table_add (self->assets, g_strdup (path)))
      add_entry (self, MUSTER_ENTRY_ASSET, path, name, muster_faction_of (file));
  }
}

/* @kind is MUSTER_N_TREE_FILE_KINDS for all. Returns: (transfer full) */
static GPtrArray *
select_files (const GPtrArray *files, const MusterFaction *faction, MusterTreeFileKind kind)
{
  GPtrArray *selected = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);

    if (muster_faction_of (file) == faction &&
        (kind == MUSTER_N_TREE_FILE_KINDS || muster_tree_file_get_kind (file) == kind))
      g_ptr_array_add (selected, g_object_ref (file));
  }
  return selected;
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (muster_tree_file_get_path (*(MusterTreeFile *const *) a),
                 muster_tree_file_get_path (*(MusterTreeFile *const *) b));
}

/* Adds a heading, and returns whether the entries below it are to be listed. */
static gboolean
add_heading (Listing *self, MusterFaction *faction, MusterTreeFileKind kind, GPtrArray *files)
{
  const gboolean is_faction = kind == MUSTER_N_TREE_FILE_KINDS;
  g_autofree char *key = dup_heading_key (faction, kind);
  MusterTreeEntry *entry =
    add_entry (self, MUSTER_ENTRY_HEADING, key,
               is_faction ? faction->name : _ (section_titles[kind]), faction);

  entry->is_faction = is_faction;
  entry->files = g_ptr_array_ref (files);
  return is_searching (self) || g_hash_table_contains (self->unfolded, key);
}

static void
add_section (Listing *self, MusterFaction *faction, const GPtrArray *all, MusterTreeFileKind kind)
{
  g_autoptr (GPtrArray) files = select_files (all, faction, kind);

  g_ptr_array_sort (files, compare_paths);
  if (files->len > 0 && section_titles[kind] != NULL && !is_searching (self) &&
      !add_heading (self, faction, kind, files))
    return;
  for (guint i = 0; i < files->len; i++) {
    MusterTreeFile *file = g_ptr_array_index (files, i);
    g_autofree char *title = dup_title (file);

    if (!is_searching (self) || matches (self, title) ||
        (kind != MUSTER_TREE_FILE_TEXT && matches (self, muster_tree_file_get_name (file))))
      add_entry (self, MUSTER_ENTRY_FILE, muster_tree_file_get_path (file), title, faction)->file =
        g_object_ref (file);
  }
}

/* @faction is NULL for the files of the tree itself. */
static void
add_scope (Listing *self, MusterFaction *faction)
{
  g_autoptr (GPtrArray) files =
    select_files (muster_tree_get_files (self->tree), faction, MUSTER_N_TREE_FILE_KINDS);
  const guint first = self->entries->len;

  if (faction != NULL && !add_heading (self, faction, MUSTER_N_TREE_FILE_KINDS, files))
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (listed_kinds); i++)
    add_section (self, faction, files, listed_kinds[i]);
  for (guint i = 0; faction != NULL && i < faction->units->len && is_searching (self); i++) {
    find_skills (self, g_ptr_array_index (faction->units, i), "skills");
    find_skills (self, g_ptr_array_index (faction->units, i), "commands");
  }
  for (guint i = 0; i < files->len && is_searching (self); i++)
    find_assets (self, g_ptr_array_index (files, i));
  for (guint i = 0; i < files->len && is_searching (self); i++)
    find_texts (self, g_ptr_array_index (files, i));
  if (faction != NULL && is_searching (self) && self->entries->len == first + 1)
    g_ptr_array_remove_index (self->entries, first);
}

/* A search for a unit should list the unit of the unfolded faction first, ahead of the sounds that
 * other factions borrow from that unit. */
static Relevance
rate_faction (const Listing *self, const MusterFaction *faction)
{
  g_autofree char *key = dup_heading_key (faction, MUSTER_N_TREE_FILE_KINDS);

  for (guint i = 0; i < faction->units->len && is_searching (self); i++) {
    if (strcasestr (muster_unit_get_name (g_ptr_array_index (faction->units, i)), self->query))
      return g_hash_table_contains (self->unfolded, key) ? UNIT_AT_HAND : UNIT_ELSEWHERE;
  }
  return NO_UNIT;
}

/* Returns: (transfer none) (nullable): the faction that @query starts with, as "tech/archer" and
 * "tech archer" do. */
static MusterFaction *
find_named_faction (MusterTree *tree, const char *query)
{
  const GPtrArray *factions = muster_tree_get_factions (tree);

  for (guint i = 0; i < factions->len; i++) {
    MusterFaction *faction = g_ptr_array_index (factions, i);
    const gsize length = strlen (faction->name);

    if (g_ascii_strncasecmp (query, faction->name, length) == 0 &&
        (query[length] == '/' || query[length] == ' ') && query[length + 1] != '\0')
      return faction;
  }
  return NULL;
}

GPtrArray *
muster_tree_list_entries (MusterTree *tree, GHashTable *unfolded, const char *query)
{
  const GPtrArray *factions = muster_tree_get_factions (tree);
  g_autoptr (GHashTable) assets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (MusterLexicon) lexicon = muster_lexicon_new (tree);
  Listing listing = { .tree = tree,
                      .lexicon = lexicon,
                      .unfolded = unfolded,
                      .query = query,
                      .assets = assets,
                      .entries = g_ptr_array_new_with_free_func (g_object_unref) };
  MusterFaction *named = find_named_faction (tree, query);

  if (named != NULL) {
    listing.query += strlen (named->name) + 1;
    add_scope (&listing, named);
    if (listing.entries->len > 0)
      return listing.entries;
    listing.query = query;
  }
  add_scope (&listing, NULL);
  for (Relevance relevance = UNIT_AT_HAND; relevance <= NO_UNIT; relevance++) {
    for (guint i = 0; i < factions->len; i++) {
      if (rate_faction (&listing, g_ptr_array_index (factions, i)) == relevance)
        add_scope (&listing, g_ptr_array_index (factions, i));
    }
  }
  return listing.entries;
}

gboolean
muster_tree_unfold_to (GHashTable *unfolded, MusterTreeFile *file)
{
  const guint before = g_hash_table_size (unfolded);

  g_hash_table_add (unfolded, dup_heading_key (muster_faction_of (file), MUSTER_N_TREE_FILE_KINDS));
  g_hash_table_add (unfolded,
                    dup_heading_key (muster_faction_of (file), muster_tree_file_get_kind (file)));
  return g_hash_table_size (unfolded) > before;
}

gboolean
muster_tree_entry_equal (gconstpointer a, gconstpointer b)
{
  const MusterTreeEntry *left = a, *right = b;

  return left->kind == right->kind && left->faction == right->faction &&
         left->file == right->file && g_str_equal (left->key, right->key) &&
         g_str_equal (left->title, right->title);
}

void
muster_tree_entry_update (MusterTreeEntry *self, const MusterTreeEntry *newer)
{
  if (self->files == newer->files)
    return;
  g_ptr_array_unref (self->files);
  self->files = g_ptr_array_ref (newer->files);
}
