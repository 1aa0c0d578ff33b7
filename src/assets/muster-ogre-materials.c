/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-ogre-materials.h"

#include <math.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
/* No statement that matters here has more words, so further ones are dropped. */
#define MAX_WORDS 16
/* A material inherits at most this many times, which also ends a circle of inheritance. */
#define MAX_PARENTS 16

/* Each kind of block lies within the kind before it. */
typedef enum {
  KIND_MATERIAL,
  KIND_TECHNIQUE,
  KIND_PASS,
  KIND_TEXTURE_UNIT,
  N_KINDS,
} Kind;

static const char *const kind_names[N_KINDS] = { "material", "technique", "pass", "texture_unit" };

typedef struct Block Block;
struct Block {
  Kind kind;
  char *parent, *diffuse, *texture, *texture_alias; /* all nullable */
  GHashTable *values; /* nullable: the name of a variable or of a texture alias → its text */
  Block *first_child; /* nullable */
};

struct _MusterOgreMaterials {
  GHashTable *named[N_KINDS]; /* a name → a Block at the top of a script */
};

typedef struct {
  MusterOgreMaterials *materials;
  const char *at;
  GPtrArray *words;     /* of the statement being read */
  Block *open[N_KINDS]; /* the blocks around the statement, from the outermost */
  guint n_open;
  guint n_skipped; /* how many blocks of no interest are open within those */
} Reader;

/* A Lineage lists the blocks that make up a material. A later one overrides an earlier one. */
typedef struct {
  const Block *blocks[(MAX_PARENTS + 1) * N_KINDS];
  guint count, n_parents;
} Lineage;

static void
block_free (gpointer data)
{
  Block *self = data;

  g_clear_pointer (&self->first_child, block_free);
  g_clear_pointer (&self->values, g_hash_table_unref);
  g_free (self->parent);
  g_free (self->diffuse);
  g_free (self->texture);
  g_free (self->texture_alias);
  g_free (self);
}

static gboolean
has_word (const Reader *self, guint position, const char *word)
{
  return position < self->words->len &&
         g_ascii_strcasecmp (g_ptr_array_index (self->words, position), word) == 0;
}

static char *
join_words (const Reader *self, guint first, guint end)
{
  GString *text = g_string_new (NULL);

  for (guint i = first; i < end; i++)
    g_string_append (g_string_append (text, i > first ? " " : ""),
                     g_ptr_array_index (self->words, i));
  return g_string_free (text, FALSE);
}

/* Returns the kind of block that the statement would open, or N_KINDS. */
static Kind
find_kind (const Reader *self)
{
  const guint position = has_word (self, 0, "abstract") ? 1 : 0;
  Kind kind = KIND_MATERIAL;

  while (kind < N_KINDS && !has_word (self, position, kind_names[kind]))
    kind++;
  return kind;
}

static gboolean
is_comment (const char *at)
{
  return at[0] == '/' && (at[1] == '/' || at[1] == '*');
}

/* Skips white space and comments. Returns whether a line has ended among them. */
static gboolean
skip_blanks (Reader *self)
{
  gboolean has_line_end = FALSE;

  while (g_ascii_isspace (*self->at) || is_comment (self->at)) {
    if (g_ascii_isspace (*self->at)) {
      has_line_end |= *self->at == '\n' || *self->at == '\r';
      self->at++;
    } else if (self->at[1] == '/') {
      self->at += strcspn (self->at, "\r\n");
    } else {
      for (self->at += 2; *self->at != '\0' && strncmp (self->at, "*/", 2) != 0; self->at++)
        has_line_end |= *self->at == '\n' || *self->at == '\r';
      self->at += *self->at != '\0' ? 2 : 0;
    }
  }
  return has_line_end;
}

static void
read_word (Reader *self)
{
  /* A colon names a parent only in a block's heading. Elsewhere it may be part of a path. */
  const char *stops = find_kind (self) < N_KINDS ? "{}:" : "{}";
  const gboolean is_quoted = *self->at == '"';
  const char *start = self->at + is_quoted, *end = start + 1;

  if (is_quoted) {
    end = start + strcspn (start, "\"\r\n");
  } else if (*start != ':') {
    while (*end != '\0' && !g_ascii_isspace (*end) && strchr (stops, *end) == NULL &&
           !is_comment (end))
      end++;
  }
  if (self->words->len < MAX_WORDS)
    g_ptr_array_add (self->words, g_strndup (start, (gsize) (end - start)));
  self->at = end + (is_quoted && *end == '"');
}

/* Returns: (transfer none) (nullable): the new block, if it can bear on a colour. */
static Block *
add_block (Reader *self, Kind kind)
{
  const guint first = has_word (self, 0, "abstract") ? 2 : 1;
  Block *outer = self->n_open > 0 ? self->open[self->n_open - 1] : NULL;
  g_autofree char *name = NULL;
  guint colon = first;
  Block *block;

  while (colon < self->words->len && !has_word (self, colon, ":"))
    colon++;
  name = join_words (self, first, colon);
  if (outer != NULL ? kind != outer->kind + 1 || outer->first_child != NULL
                    : g_hash_table_contains (self->materials->named[kind], name))
    return NULL;

  block = g_new0 (Block, 1);
  block->kind = kind;
  if (colon + 1 < self->words->len)
    block->parent = join_words (self, colon + 1, self->words->len);
  if (outer != NULL)
    outer->first_child = block;
  else
    g_hash_table_insert (self->materials->named[kind], g_steal_pointer (&name), block);
  return block;
}

static void
open_block (Reader *self)
{
  const Kind kind = find_kind (self);
  Block *block;

  /* Materials do not nest, so a missing brace spoils nothing beyond its own material. */
  if (kind == KIND_MATERIAL)
    self->n_open = self->n_skipped = 0;
  block = kind < N_KINDS && self->n_skipped == 0 ? add_block (self, kind) : NULL;
  if (block != NULL)
    self->open[self->n_open++] = block;
  else
    self->n_skipped++;
}

static void
close_block (Reader *self)
{
  if (self->n_skipped > 0)
    self->n_skipped--;
  else if (self->n_open > 0)
    self->n_open--;
}

static void
replace_text (char **member, char *text)
{
  g_free (*member);
  *member = text;
}

static void
take_setting (const Reader *self, Block *block)
{
  if (block->kind == KIND_PASS && has_word (self, 0, "diffuse")) {
    replace_text (&block->diffuse, join_words (self, 1, self->words->len));
  } else if (block->kind == KIND_TEXTURE_UNIT && has_word (self, 0, "texture")) {
    replace_text (&block->texture, join_words (self, 1, 2));
  } else if (block->kind == KIND_TEXTURE_UNIT && has_word (self, 0, "texture_alias")) {
    replace_text (&block->texture_alias, join_words (self, 1, 2));
  } else if (has_word (self, 0, "set") || has_word (self, 0, "set_texture_alias")) {
    if (block->values == NULL)
      block->values = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
    g_hash_table_insert (block->values, join_words (self, 1, 2),
                         join_words (self, 2, self->words->len));
  }
}

static void
end_statement (Reader *self)
{
  if (self->n_open > 0 && self->n_skipped == 0 && self->words->len >= 2)
    take_setting (self, self->open[self->n_open - 1]);
  g_ptr_array_set_size (self->words, 0);
}

static void
trace_lineage (const MusterOgreMaterials *self, const Block *block, Lineage *lineage)
{
  if (block == NULL)
    return;
  if (block->parent != NULL && lineage->n_parents++ < MAX_PARENTS)
    trace_lineage (self, g_hash_table_lookup (self->named[block->kind], block->parent), lineage);
  lineage->blocks[lineage->count++] = block;
  trace_lineage (self, block->first_child, lineage);
}

/* Returns: (transfer none) (nullable): what the variable or alias @name is set to, or @fallback. */
static const char *
find_value (const Lineage *lineage, const char *name, const char *fallback)
{
  for (guint i = lineage->count; name != NULL && i > 0; i--) {
    GHashTable *values = lineage->blocks[i - 1]->values;

    if (values != NULL && g_hash_table_contains (values, name))
      return g_hash_table_lookup (values, name);
  }
  return fallback;
}

/* Reads three numbers, any of which may come from a variable. It fails on "vertexcolour". */
static gboolean
parse_color (const Lineage *lineage, const char *text, MusterColor *color)
{
  g_auto (GStrv) words = g_strsplit (text, " ", MAX_WORDS);
  double channels[3];
  guint count = 0;

  for (char **word = words; *word != NULL && count < 3; word++) {
    const char *rest = **word == '$' ? find_value (lineage, *word, *word) : *word;

    while (*rest != '\0' && count < 3) {
      char *end;
      const double value = g_ascii_strtod (rest, &end);

      if (end == rest || !isfinite (value))
        return FALSE;
      channels[count++] = CLAMP (value, 0, 1);
      /* OGRE ignores what follows a number in its word, such as the "f" of "0.5f". A decimal comma
       * is refused, since the digits before it would make nearly every colour black. */
      if (end[0] == ',' && g_ascii_isdigit (end[1]))
        return FALSE;
      rest = end + strcspn (end, " \t");
      rest += strspn (rest, " \t");
    }
  }
  if (count < 3)
    return FALSE;
  *color = (MusterColor){ channels[0], channels[1], channels[2] };
  return TRUE;
}

MusterOgreMaterials *
muster_ogre_materials_new (void)
{
  MusterOgreMaterials *self = g_new (MusterOgreMaterials, 1);

  for (Kind kind = 0; kind < N_KINDS; kind++)
    self->named[kind] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, block_free);
  return self;
}

void
muster_ogre_materials_free (MusterOgreMaterials *self)
{
  for (Kind kind = 0; kind < N_KINDS; kind++)
    g_hash_table_unref (self->named[kind]);
  g_free (self);
}

void
muster_ogre_materials_add_script (MusterOgreMaterials *self, const char *text)
{
  g_autoptr (GPtrArray) words = g_ptr_array_new_with_free_func (g_free);
  Reader reader = { .materials = self, .at = text, .words = words };

  if (g_str_has_prefix (text, BYTE_ORDER_MARK))
    reader.at += strlen (BYTE_ORDER_MARK);
  while (*reader.at != '\0') {
    const gboolean has_line_end = skip_blanks (&reader);

    /* A block's brace may be on the line after its heading. */
    if (*reader.at == '{') {
      open_block (&reader);
      g_ptr_array_set_size (words, 0);
      reader.at++;
    } else if (*reader.at == '}') {
      end_statement (&reader);
      close_block (&reader);
      reader.at++;
    } else if (*reader.at != '\0') {
      if (has_line_end)
        end_statement (&reader);
      read_word (&reader);
    }
  }
  end_statement (&reader);
}

MusterOgreMaterial
muster_ogre_materials_find (const MusterOgreMaterials *self, const char *name)
{
  MusterOgreMaterial material = { .diffuse = { 1, 1, 1 } };
  const char *diffuse = NULL, *texture = NULL, *alias = NULL;
  Lineage lineage = { 0 };

  trace_lineage (self, g_hash_table_lookup (self->named[KIND_MATERIAL], name), &lineage);
  for (guint i = 0; i < lineage.count; i++) {
    const Block *block = lineage.blocks[i];

    diffuse = block->diffuse != NULL ? block->diffuse : diffuse;
    texture = block->texture != NULL ? block->texture : texture;
    alias = block->texture_alias != NULL ? block->texture_alias : alias;
  }
  material.has_diffuse = diffuse != NULL && parse_color (&lineage, diffuse, &material.diffuse);
  material.texture = find_value (&lineage, alias, find_value (&lineage, texture, texture));
  return material;
}
