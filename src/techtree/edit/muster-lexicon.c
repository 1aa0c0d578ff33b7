/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-lexicon.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-file.h"
#include "muster-language-file.h"

#define SUFFIX ".lng"
#define MAX_LANGUAGE_LENGTH 40

/* A Book is one language file of the tree or of a faction. */
typedef struct {
  MusterTreeFile *file;
  char *language;
  GHashTable *texts; /* NULL until they are read */
} Book;

struct _MusterLexicon {
  MusterTree *tree;
  GArray *books;
  GPtrArray *languages; /* the strings are the books' */
};

/* GAE master looks these up in a faction's file, though no XML names them. */
static const char *const built_in_keys[] = { "Cloak", "SingleDetector", "MultiDetector", NULL };

static void
book_clear (gpointer data)
{
  Book *self = data;

  g_object_unref (self->file);
  g_free (self->language);
  g_clear_pointer (&self->texts, g_hash_table_unref);
}

static GHashTable *
read_book (const MusterLexicon *lexicon, Book *self)
{
  if (self->texts == NULL)
    self->texts = muster_language_file_read (muster_tree_file_get_document (self->file),
                                             muster_tree_get_engine (lexicon->tree));
  return self->texts;
}

static Book *
find_book (const MusterLexicon *self, const MusterFaction *faction, const char *language)
{
  for (guint i = 0; i < self->books->len; i++) {
    Book *book = &g_array_index (self->books, Book, i);

    if (g_str_equal (book->language, language) && muster_faction_of (book->file) == faction)
      return book;
  }
  return NULL;
}

/* Returns: (transfer full) (nullable): the path of the files of @faction (nullable), up to their
 * language. */
static char *
dup_stem (MusterTree *tree, const MusterFaction *faction)
{
  MusterTreeFile *tech_file = muster_tree_get_tech_file (tree);

  if (faction != NULL)
    return faction->folder != NULL && muster_tree_get_engine (tree) != MUSTER_ENGINE_MEGAGLEST
             ? g_strconcat (faction->folder, "/lang/", faction->name, "_", NULL)
             : NULL;
  return tech_file != NULL ? g_strconcat (muster_tree_get_folder (tree), "/lang/",
                                          muster_tree_file_get_name (tech_file), "_", NULL)
                           : NULL;
}

static int
compare_languages (gconstpointer a, gconstpointer b, gpointer base)
{
  const char *left = *(const char *const *) a, *right = *(const char *const *) b;
  const int by_base = g_str_equal (right, base) - g_str_equal (left, base);

  return by_base != 0 ? by_base : strcmp (left, right);
}

const char *
muster_tree_get_base_language (MusterTree *tree)
{
  return muster_tree_get_engine (tree) == MUSTER_ENGINE_MEGAGLEST ? "default" : "en";
}

char *
muster_tree_file_dup_language (MusterTreeFile *file)
{
  const gboolean is_text =
    file != NULL && muster_tree_file_get_kind (file) == MUSTER_TREE_FILE_TEXT &&
    muster_tree_of (file) != NULL && muster_tree_file_get_failure (file) == NULL;
  const char *path = is_text ? muster_tree_file_get_path (file) : NULL;
  g_autofree char *stem =
    is_text ? dup_stem (muster_tree_of (file), muster_faction_of (file)) : NULL;

  if (stem == NULL || !g_str_has_prefix (path, stem) || !g_str_has_suffix (path, SUFFIX) ||
      strlen (path) <= strlen (stem) + strlen (SUFFIX) ||
      !g_utf8_validate (path + strlen (stem), -1, NULL))
    return NULL;
  return g_strndup (path + strlen (stem), strlen (path) - strlen (stem) - strlen (SUFFIX));
}

MusterLexicon *
muster_lexicon_new (MusterTree *tree)
{
  const GPtrArray *files = muster_tree_get_files (tree);
  MusterLexicon *self = g_new (MusterLexicon, 1);

  *self = (MusterLexicon){ tree, g_array_new (FALSE, FALSE, sizeof (Book)), g_ptr_array_new () };
  g_array_set_clear_func (self->books, book_clear);
  for (guint i = 0; i < files->len; i++) {
    char *language = muster_tree_file_dup_language (files->pdata[i]);

    if (language == NULL)
      continue;
    g_array_append_vals (self->books, &(Book){ g_object_ref (files->pdata[i]), language }, 1);
    if (!g_ptr_array_find_with_equal_func (self->languages, language, g_str_equal, NULL))
      g_ptr_array_add (self->languages, language);
  }
  g_ptr_array_sort_with_data (self->languages, compare_languages,
                              (gpointer) muster_tree_get_base_language (tree));
  return self;
}

void
muster_lexicon_free (MusterLexicon *self)
{
  g_ptr_array_unref (self->languages);
  g_array_unref (self->books);
  g_free (self);
}

const GPtrArray *
muster_lexicon_get_languages (const MusterLexicon *self)
{
  return self->languages;
}

MusterTreeFile *
muster_lexicon_find_file (const MusterLexicon *self, const MusterFaction *faction,
                          const char *language)
{
  const Book *book = find_book (self, faction, language);

  return book != NULL ? book->file : NULL;
}

const char *
muster_lexicon_find_text (MusterLexicon *self, const MusterPhrase *phrase, const char *language)
{
  Book *book = find_book (self, phrase->faction, language);

  return book != NULL ? g_hash_table_lookup (read_book (self, book), phrase->key) : NULL;
}

/* MegaGlest falls back key by key, and GAE only for a whole file. */
char *
muster_lexicon_dup_fallback (MusterLexicon *self, const MusterPhrase *phrase, const char *language)
{
  const char *base = muster_tree_get_base_language (self->tree);
  const gboolean falls_back = !g_str_equal (language, base) &&
                              (muster_tree_get_engine (self->tree) == MUSTER_ENGINE_MEGAGLEST ||
                               find_book (self, phrase->faction, language) == NULL);
  const char *text = falls_back ? muster_lexicon_find_text (self, phrase, base) : NULL;

  return text != NULL ? g_strdup (text) : muster_name_to_title (phrase->is_tip ? "" : phrase->name);
}

const char *
muster_lexicon_search (MusterLexicon *self, const MusterPhrase *phrase, const char *query)
{
  g_autofree char *wanted = g_utf8_casefold (query, -1);

  for (guint i = 0; i < self->books->len; i++) {
    Book *book = &g_array_index (self->books, Book, i);
    const char *text = muster_faction_of (book->file) == phrase->faction
                         ? g_hash_table_lookup (read_book (self, book), phrase->key)
                         : NULL;
    g_autofree char *folded = text != NULL ? g_utf8_casefold (text, -1) : NULL;

    if (folded != NULL && strstr (folded, wanted) != NULL)
      return text;
  }
  return NULL;
}

/* GAE also translates such names as those of effects, subfactions and cloak groups. So there, any
 * value of the XML may be a key. */
static void
add_values (GHashTable *values, const MusterIndex *index)
{
  for (guint32 i = 1; i < index->n_nodes; i++) {
    guint count;
    const MusterAttribute *attributes = muster_node_attributes (&index->nodes[i], &count);

    for (guint n = 0; n < count; n++)
      g_hash_table_add (values, muster_node_dup_value (&index->nodes[i], &attributes[n]));
  }
}

/* Returns: (transfer full) (nullable): the bare keys that may be in use; NULL if any may be. */
static GHashTable *
list_possible_keys (MusterTree *tree)
{
  const GPtrArray *files = muster_tree_get_files (tree);
  g_autoptr (GHashTable) values = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < files->len; i++) {
    const MusterNode *root = muster_tree_file_get_root (files->pdata[i]);

    if (!muster_tree_file_has_own_place (files->pdata[i]))
      continue;
    if (root == NULL || muster_node_is (root, "link"))
      return NULL;
    if (muster_tree_get_engine (tree) == MUSTER_ENGINE_MEGAGLEST)
      continue;
    g_hash_table_add (values, g_strdup (muster_tree_file_get_name (files->pdata[i])));
    add_values (values,
                muster_document_get_index (muster_tree_file_get_document (files->pdata[i])));
  }
  return g_steal_pointer (&values);
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return strcmp (((const MusterPhrase *) a)->key, ((const MusterPhrase *) b)->key);
}

GArray *
muster_lexicon_list_unused (MusterLexicon *self, const GArray *phrases)
{
  g_autoptr (GHashTable) possible = self->books->len > 0 ? list_possible_keys (self->tree) : NULL;
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GArray *unused = muster_phrases_new ();

  for (guint i = 0; possible != NULL && i < phrases->len; i++)
    g_hash_table_add (seen, muster_phrase_dup_id (&g_array_index (phrases, MusterPhrase, i)));
  for (guint i = 0; possible != NULL && i < self->books->len; i++) {
    Book *book = &g_array_index (self->books, Book, i);
    MusterPhrase phrase = { .label = N_ ("Unused"),
                            .faction = muster_faction_of (book->file),
                            .is_optional = TRUE };
    GHashTableIter iter;
    gpointer key;

    g_hash_table_iter_init (&iter, read_book (self, book));
    while (g_hash_table_iter_next (&iter, &key, NULL)) {
      phrase.key = key;
      if (!g_hash_table_add (seen, muster_phrase_dup_id (&phrase)) ||
          g_hash_table_contains (possible, key) || g_strv_contains (built_in_keys, key))
        continue;
      phrase.key = g_strdup (key);
      phrase.name = g_strdup ("");
      g_array_append_val (unused, phrase);
    }
  }
  g_array_sort (unused, compare_keys);
  return unused;
}

/* GAE's codes may have capitals, as in pt_BR. */
static gboolean
check_name (MusterTree *tree, const char *language, GError **error)
{
  const gsize length = strspn (language, muster_tree_get_engine (tree) == MUSTER_ENGINE_MEGAGLEST
                                           ? G_CSET_a_2_z G_CSET_DIGITS "_-"
                                           : G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-");

  return (length > 0 && length <= MAX_LANGUAGE_LENGTH && language[length] == '\0') ||
         muster_fail (error, MUSTER_ERROR_REFUSED,
                      _ ("Spell it as the game does, with only a to z, digits, - and _"));
}

/* Returns: (transfer full) (nullable): the document of a language, which is made if need be. */
static MusterDocument *
ensure_document (MusterTree *tree, const MusterFaction *faction, const char *language,
                 GError **error)
{
  g_autofree char *stem = dup_stem (tree, faction);
  g_autofree char *path = stem != NULL ? g_strconcat (stem, language, SUFFIX, NULL) : NULL;
  MusterTreeFile *file = path != NULL ? muster_tree_find_file (tree, path) : NULL;
  g_autoptr (MusterDocument) document = NULL;

  if (path == NULL) {
    muster_fail (error, MUSTER_ERROR_REFUSED, _ ("Translations need a whole tech tree"));
    return NULL;
  }
  if (file != NULL && muster_tree_file_get_failure (file) != NULL) {
    muster_fail (error, MUSTER_ERROR_REFUSED, "%s: %s", strrchr (path, '/') + 1,
                 muster_tree_file_get_failure (file));
    return NULL;
  }
  if (file != NULL)
    return g_object_ref (muster_tree_file_get_document (file));
  if (!check_name (tree, language, error))
    return NULL;
  document = muster_document_new ("");
  return muster_workspace_create (muster_tree_get_workspace (tree), path, document, error)
           ? g_steal_pointer (&document)
           : NULL;
}

gboolean
muster_tree_check_new_language (MusterTree *tree, const char *language, GError **error)
{
  g_autoptr (MusterLexicon) lexicon = muster_lexicon_new (tree);

  if (!check_name (tree, language, error))
    return FALSE;
  return find_book (lexicon, NULL, language) == NULL ||
         muster_fail (error, MUSTER_ERROR_REFUSED, _ ("The tree has that language already"));
}

gboolean
muster_tree_add_language (MusterTree *tree, const char *language, GError **error)
{
  g_autoptr (MusterDocument) document = muster_tree_check_new_language (tree, language, error)
                                          ? ensure_document (tree, NULL, language, error)
                                          : NULL;

  return document != NULL;
}

static gboolean
write_text (MusterDocument *document, MusterEngine engine, const char *key, const char *text,
            GError **error)
{
  const MusterEncoding encoding = muster_document_get_encoding (document);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);

  if (!muster_language_file_check_readable (document, error))
    return FALSE;
  if (!muster_encoding_can_hold (encoding, text))
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ (
        "This language’s file is stored as %s, which lacks some of these letters. Save it as UTF-8 in a text editor first"),
      encoding.charset);
  muster_edit_set_translation (edit, document, engine, key, text);
  muster_document_apply (document, edit);
  return TRUE;
}

gboolean
muster_tree_translate (MusterTree *tree, const MusterPhrase *phrase, const char *language,
                       const char *text, GError **error)
{
  g_autoptr (MusterLexicon) lexicon = muster_lexicon_new (tree);
  const char *old = muster_lexicon_find_text (lexicon, phrase, language);
  g_autoptr (MusterDocument) document = NULL;
  gboolean is_done;

  if (g_str_equal (old != NULL ? old : "", text) && (old == NULL || text[0] != '\0'))
    return TRUE;
  muster_history_begin (muster_tree_get_history (tree), NULL);
  document = ensure_document (tree, phrase->faction, language, error);
  is_done = document != NULL &&
            write_text (document, muster_tree_get_engine (tree), phrase->key, text, error);
  /* A new file takes any text, so a failure has changed nothing. */
  muster_history_end (muster_tree_get_history (tree));
  return is_done;
}
