/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-key-text.h"

#include <string.h>

#include "muster-lines.h"

/* A line is its prefix, its value and its ending. Only a key's line has a value. */
typedef struct {
  char *key; /* NULL for a heading, a comment or a blank line */
  gboolean is_heading;
  char *prefix;
  char *value;  /* as written, with its escapes */
  char *ending; /* blanks and the line end */
} Line;

struct _MusterKeyText {
  GKeyFile *keys;
  GQueue lines;         /* of Line */
  GHashTable *groups;   /* name → GPtrArray of the links of its headings and keys */
  char *repeated_group; /* nullable */
  const char *line_end;
};

static void
line_free (gpointer data)
{
  Line *line = data;

  g_free (line->key);
  g_free (line->prefix);
  g_free (line->value);
  g_free (line->ending);
  g_free (line);
}

static Line *
line_at (const GPtrArray *links, guint position)
{
  return ((GList *) g_ptr_array_index (links, position))->data;
}

static GPtrArray *
ensure_group (MusterKeyText *self, const char *name)
{
  GPtrArray *links = g_hash_table_lookup (self->groups, name);

  if (links == NULL) {
    links = g_ptr_array_new ();
    g_hash_table_insert (self->groups, g_strdup (name), links);
  }
  return links;
}

/* Reads the line that starts at *@text, and advances *@text to the next line. */
static Line *
read_line (const char **text)
{
  const char *start = *text;
  const char *first = start + strspn (start, " \t");
  const char *end = start + strcspn (start, "\r\n");
  const char *equals = memchr (start, '=', (gsize) (end - start));
  const char *value;
  Line *line = g_new0 (Line, 1);

  *text = end + muster_lines_measure_end (end);
  while (end > first && (end[-1] == ' ' || end[-1] == '\t'))
    end--;
  value = end;
  line->is_heading = *first == '[' && end[-1] == ']';
  if (equals != NULL && *first != '#' && !line->is_heading) {
    line->key = g_strstrip (g_strndup (start, (gsize) (equals - start)));
    value = MIN (equals + 1 + strspn (equals + 1, " \t"), end);
  }
  line->prefix = g_strndup (start, (gsize) (value - start));
  line->value = g_strndup (value, (gsize) (end - value));
  line->ending = g_strndup (end, (gsize) (*text - end));
  return line;
}

/* Adds @text as a line after @link, or as the first line if that is NULL. */
static GList *
insert_line (MusterKeyText *self, GList *link, const char *text)
{
  g_autofree char *ended = g_strconcat (text, self->line_end, NULL);
  const char *rest = ended;
  Line *before = link != NULL ? link->data : NULL;

  if (before != NULL && strpbrk (before->ending, "\r\n") == NULL) {
    g_autofree char *blanks = before->ending;

    before->ending = g_strconcat (blanks, self->line_end, NULL);
  }
  g_queue_insert_after (&self->lines, link, read_line (&rest));
  return link != NULL ? link->next : self->lines.head;
}

static void
add_group (MusterKeyText *self, const char *group)
{
  g_autofree char *heading = g_strdup_printf ("[%s]", group);
  const Line *last = g_queue_peek_tail (&self->lines);

  if (last != NULL && g_strcmp0 (last->prefix, "") != 0)
    insert_line (self, self->lines.tail, "");
  g_ptr_array_add (ensure_group (self, group), insert_line (self, self->lines.tail, heading));
}

static void
set_line_value (Line *line, const char *value)
{
  g_free (line->value);
  line->value = g_strdup (value);
}

static char *
dup_spelling (MusterKeyText *self, const char *group, const char *key)
{
  g_autofree char *value = g_key_file_get_value (self->keys, group, key, NULL);

  /* Reading drops blanks at the end of a line, so a value's trailing space is escaped. */
  if (g_str_has_suffix (value, " "))
    return g_strdup_printf ("%.*s\\s", (int) strlen (value) - 1, value);
  return g_steal_pointer (&value);
}

/* Copies the key's value from self->keys into the key's last line, which overrides earlier ones.
 * Adds the line if there is none. */
static void
write_value (MusterKeyText *self, const char *group, const char *key)
{
  g_autofree char *spelt = dup_spelling (self, group, key);
  g_autofree char *text = NULL;
  GPtrArray *links;

  if (!g_hash_table_contains (self->groups, group))
    add_group (self, group);

  links = g_hash_table_lookup (self->groups, group);
  for (guint i = links->len; i > 0; i--) {
    if (g_strcmp0 (line_at (links, i - 1)->key, key) == 0) {
      set_line_value (line_at (links, i - 1), spelt);
      return;
    }
  }
  text = g_strconcat (key, "=", spelt, NULL);
  g_ptr_array_add (links, insert_line (self, g_ptr_array_index (links, links->len - 1), text));
}

/* Removes the lines of @key, or the group's headings and all its keys if @key is NULL. */
static void
remove_lines (MusterKeyText *self, const char *group, const char *key)
{
  GPtrArray *links = g_hash_table_lookup (self->groups, group);

  for (guint i = links != NULL ? links->len : 0; i > 0; i--) {
    if (key == NULL || g_strcmp0 (line_at (links, i - 1)->key, key) == 0) {
      line_free (line_at (links, i - 1));
      g_queue_delete_link (&self->lines, g_ptr_array_remove_index (links, i - 1));
    }
  }
}

MusterKeyText *
muster_key_text_parse (const char *text, GError **error)
{
  g_autoptr (MusterKeyText) self = g_new0 (MusterKeyText, 1);
  g_autoptr (GString) plain = g_string_new (NULL);
  GPtrArray *links = NULL;

  self->keys = g_key_file_new ();
  self->groups =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  self->line_end = muster_lines_find_end (&(MusterIndex){ .text = text }, 0);

  while (*text != '\0') {
    Line *line = read_line (&text);

    g_queue_push_tail (&self->lines, line);
    g_string_append_printf (plain, "%s%s\n", line->prefix, line->value);
    if (line->is_heading) {
      const char *name = strchr (line->prefix, '[') + 1;
      g_autofree char *group = g_strndup (name, strlen (name) - 1);

      links = ensure_group (self, group);
      if (links->len > 0 && self->repeated_group == NULL)
        self->repeated_group = g_steal_pointer (&group);
    }
    if (links != NULL && (line->is_heading || line->key != NULL))
      g_ptr_array_add (links, self->lines.tail);
  }
  if (!g_key_file_load_from_data (self->keys, plain->str, plain->len, G_KEY_FILE_NONE, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
muster_key_text_free (MusterKeyText *self)
{
  g_key_file_unref (self->keys);
  g_hash_table_unref (self->groups);
  g_queue_clear_full (&self->lines, line_free);
  g_free (self->repeated_group);
  g_free (self);
}

char *
muster_key_text_to_string (MusterKeyText *self)
{
  GString *text = g_string_new (NULL);

  for (const GList *link = self->lines.head; link != NULL; link = link->next) {
    const Line *line = link->data;

    g_string_append_printf (text, "%s%s%s", line->prefix, line->value, line->ending);
  }
  return g_string_free (text, FALSE);
}

GKeyFile *
muster_key_text_get_keys (MusterKeyText *self)
{
  return self->keys;
}

const char *
muster_key_text_find_repeated_group (MusterKeyText *self)
{
  return self->repeated_group;
}

void
muster_key_text_set_string (MusterKeyText *self, const char *group, const char *key,
                            const char *value)
{
  g_autofree char *old = g_key_file_get_string (self->keys, group, key, NULL);

  if (value == NULL) {
    g_key_file_remove_key (self->keys, group, key, NULL);
    remove_lines (self, group, key);
  } else if (g_strcmp0 (old, value) != 0) {
    g_key_file_set_string (self->keys, group, key, value);
    write_value (self, group, key);
  }
}

void
muster_key_text_set_list (MusterKeyText *self, const char *group, const char *key,
                          const GPtrArray *values)
{
  if (values->len == 0) {
    muster_key_text_set_string (self, group, key, NULL);
    return;
  }
  g_key_file_set_string_list (self->keys, group, key, (const char *const *) values->pdata,
                              values->len);
  write_value (self, group, key);
}

gboolean
muster_key_text_map_strings (MusterKeyText *self, const char *group, const char *key,
                             GHashTable *new_values)
{
  const GPtrArray *links = g_hash_table_lookup (self->groups, group);
  gboolean has_changed = FALSE;

  /* Each line of the key is decoded by storing it in self->keys, so the last line's value stays
   * there, as it should. */
  for (guint i = 0; links != NULL && i < links->len; i++) {
    Line *line = line_at (links, i);
    g_autofree char *value = NULL;
    g_autofree char *spelt = NULL;

    if (g_strcmp0 (line->key, key) != 0)
      continue;
    g_key_file_set_value (self->keys, group, key, line->value);
    value = g_key_file_get_string (self->keys, group, key, NULL);
    if (value == NULL || !g_hash_table_contains (new_values, value))
      continue;
    g_key_file_set_string (self->keys, group, key, g_hash_table_lookup (new_values, value));
    spelt = dup_spelling (self, group, key);
    set_line_value (line, spelt);
    has_changed = TRUE;
  }
  return has_changed;
}

void
muster_key_text_remove_group (MusterKeyText *self, const char *group)
{
  g_key_file_remove_group (self->keys, group, NULL);
  remove_lines (self, group, NULL);
  g_hash_table_remove (self->groups, group);
}
