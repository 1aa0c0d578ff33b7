/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A line diff after Myers, "An O(ND) Difference Algorithm and Its Variations" (1986). */

#include "muster-diff.h"

#include <string.h>

#define CONTEXT 3
/* The most inserted and deleted lines that the search tries, as its cost grows with the square
 * of that number. Beyond it the diff is still right, but may not be the shortest. */
#define MAX_DISTANCE 1500

typedef struct {
  const char *text;
  GArray *starts; /* of gsize: one for each line, then the length */
  int count;
} Lines;

/* Lines [old_start, old_end) become [new_start, new_end). */
typedef struct {
  int old_start, old_end, new_start, new_end;
} Change;

static Lines
split_lines (const char *text)
{
  Lines lines = { .text = text, .starts = g_array_new (FALSE, FALSE, sizeof (gsize)), .count = 0 };
  gsize at = 0;

  for (; text[at] != '\0'; lines.count++) {
    g_array_append_val (lines.starts, at);
    while (text[at] != '\0' && text[at] != '\n')
      at++;
    at += text[at] == '\n';
  }
  g_array_append_val (lines.starts, at);
  return lines;
}

static void
lines_clear (Lines *lines)
{
  g_array_unref (lines->starts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Lines, lines_clear)

static inline gsize
line_start (const Lines *lines, int i)
{
  return g_array_index (lines->starts, gsize, i);
}

static gboolean
same_line (const Lines *a, int i, const Lines *b, int j)
{
  const gsize length = line_start (a, i + 1) - line_start (a, i);

  return length == line_start (b, j + 1) - line_start (b, j) &&
         memcmp (a->text + line_start (a, i), b->text + line_start (b, j), length) == 0;
}

/* Appends @change, or merges it with an adjacent one. Changes are found from last to first. */
static void
add_earlier (GArray *changes, Change change)
{
  Change *later = changes->len > 0 ? &g_array_index (changes, Change, changes->len - 1) : NULL;

  if (later != NULL && later->old_start == change.old_end && later->new_start == change.new_end) {
    later->old_start = change.old_start;
    later->new_start = change.new_start;
  } else {
    g_array_append_val (changes, change);
  }
}

/* Round d of the search keeps, for each diagonal k = x - y from -d to d, the furthest x. */
static inline int *
furthest (GArray *trace, int d, int k)
{
  return &g_array_index (trace, int, d *(d + 1) / 2 + (k + d) / 2);
}

static gboolean
comes_by_insertion (GArray *trace, int d, int k)
{
  return k == -d || (k != d && *furthest (trace, d - 1, k - 1) < *furthest (trace, d - 1, k + 1));
}

static void
trace_back (GArray *trace, int d, int k, GArray *changes)
{
  for (; d > 0; d--) {
    const int inserted = comes_by_insertion (trace, d, k);
    int x;

    k += inserted ? 1 : -1;
    x = *furthest (trace, d - 1, k);
    add_earlier (changes, (Change){ .old_start = x,
                                    .old_end = x + !inserted,
                                    .new_start = x - k,
                                    .new_end = x - k + inserted });
  }
}

static gboolean
search (const Lines *a, const Lines *b, GArray *changes)
{
  g_autoptr (GArray) trace = g_array_new (FALSE, FALSE, sizeof (int));

  for (int d = 0; d <= MAX_DISTANCE; d++) {
    for (int k = -d; k <= d; k += 2) {
      int x = 0;

      if (d > 0)
        x = comes_by_insertion (trace, d, k) ? *furthest (trace, d - 1, k + 1)
                                             : *furthest (trace, d - 1, k - 1) + 1;
      while (x < a->count && x - k < b->count && same_line (a, x, b, x - k))
        x++;
      g_array_append_val (trace, x);
      if (x >= a->count && x - k >= b->count) {
        trace_back (trace, d, k, changes);
        return TRUE;
      }
    }
  }
  return FALSE;
}

/* Compares the lines one to one from the end, for when the search gives up. The result is still
 * the shortest if many values changed in place. */
static void
pair_off (const Lines *a, const Lines *b, GArray *changes)
{
  int x = a->count, y = b->count;

  for (; x > 0 && y > 0; x--, y--) {
    if (!same_line (a, x - 1, b, y - 1))
      add_earlier (changes,
                   (Change){ .old_start = x - 1, .old_end = x, .new_start = y - 1, .new_end = y });
  }
  if (x > 0 || y > 0)
    add_earlier (changes, (Change){ .old_start = 0, .old_end = x, .new_start = 0, .new_end = y });
}

static GArray *
find_changes (const Lines *a, const Lines *b)
{
  g_autoptr (GArray) backwards = g_array_new (FALSE, FALSE, sizeof (Change));
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (Change));

  if (!search (a, b, backwards))
    pair_off (a, b, backwards);
  for (guint i = backwards->len; i > 0; i--)
    g_array_append_val (changes, g_array_index (backwards, Change, i - 1));
  return changes;
}

static void
append_lines (GString *diff, char sign, const Lines *lines, int from, int to)
{
  for (int i = from; i < to; i++) {
    g_string_append_c (diff, sign);
    g_string_append_len (diff, lines->text + line_start (lines, i),
                         (gssize) (line_start (lines, i + 1) - line_start (lines, i)));
    if (diff->str[diff->len - 1] != '\n')
      g_string_append (diff, "\n\\ No newline at end of file\n");
  }
}

static void
append_hunk (GString *diff, const Lines *a, const Lines *b, const Change *first, const Change *last)
{
  const int lead = MIN (CONTEXT, first->old_start);
  const int tail = MIN (CONTEXT, a->count - last->old_end);
  const int old_count = last->old_end - first->old_start + lead + tail;
  const int new_count = last->new_end - first->new_start + lead + tail;
  int at = first->old_start - lead;

  g_string_append_printf (diff, "@@ -%d,%d +%d,%d @@\n", at + (old_count > 0), old_count,
                          first->new_start - lead + (new_count > 0), new_count);
  for (const Change *change = first; change <= last; change++) {
    append_lines (diff, ' ', a, at, change->old_start);
    append_lines (diff, '-', a, change->old_start, change->old_end);
    append_lines (diff, '+', b, change->new_start, change->new_end);
    at = change->old_end;
  }
  append_lines (diff, ' ', a, at, at + tail);
}

static gboolean
continues_character (char byte)
{
  return ((guint8) byte & 0xc0) == 0x80;
}

static void
report_trimmed (const Lines *a, const Lines *b, Change change, MusterDifferenceFunc func,
                gpointer data)
{
  const gsize first = line_start (a, change.old_start);
  gsize old_start = first, old_end = line_start (a, change.old_end);
  gsize new_start = line_start (b, change.new_start), new_end = line_start (b, change.new_end);
  g_autofree char *text = NULL;

  for (; old_start < old_end && new_start < new_end && a->text[old_start] == b->text[new_start];
       new_start++)
    old_start++;
  for (; old_start > first && continues_character (a->text[old_start]); new_start--)
    old_start--;
  for (; old_start < old_end && new_start < new_end && a->text[old_end - 1] == b->text[new_end - 1];
       new_end--)
    old_end--;
  for (; continues_character (a->text[old_end]); new_end++)
    old_end++;
  text = g_strndup (b->text + new_start, new_end - new_start);
  func (old_start, old_end, text, data);
}

static void
append_text (GString *text, const Lines *lines, int from, int to)
{
  g_string_append_len (text, lines->text + line_start (lines, from),
                       (gssize) (line_start (lines, to) - line_start (lines, from)));
}

/* One of the two texts of a merge, with the changes that are yet to be made. */
typedef struct {
  const Lines *lines;
  const GArray *changes;
  guint next;
} Side;

static const Change *
peek_change (const Side *side)
{
  return side->next < side->changes->len ? &g_array_index (side->changes, Change, side->next)
                                         : NULL;
}

static gboolean
make_same_change (const Side *a, const Side *b)
{
  const Change *left = peek_change (a), *right = peek_change (b);

  if (left->old_start != right->old_start || left->old_end != right->old_end ||
      left->new_end - left->new_start != right->new_end - right->new_start)
    return FALSE;
  for (int i = 0; i < left->new_end - left->new_start; i++) {
    if (!same_line (a->lines, left->new_start + i, b->lines, right->new_start + i))
      return FALSE;
  }
  return TRUE;
}

char *
muster_diff_unified (const char *before, const char *after, const char *before_name,
                     const char *after_name)
{
  g_auto (Lines) a = split_lines (before);
  g_auto (Lines) b = split_lines (after);
  g_autoptr (GArray) changes = find_changes (&a, &b);
  const Change *all = (const Change *) (gpointer) changes->data;
  GString *diff = g_string_new (NULL);

  if (changes->len > 0)
    g_string_append_printf (diff, "--- %s\n+++ %s\n", before_name, after_name);
  for (guint first = 0, last = 0; first < changes->len; first = ++last) {
    while (last + 1 < changes->len && all[last + 1].old_start - all[last].old_end <= 2 * CONTEXT)
      last++;
    append_hunk (diff, &a, &b, &all[first], &all[last]);
  }
  return g_string_free (diff, FALSE);
}

void
muster_diff_foreach (const char *before, const char *after, MusterDifferenceFunc func,
                     gpointer data)
{
  g_auto (Lines) a = split_lines (before);
  g_auto (Lines) b = split_lines (after);
  g_autoptr (GArray) changes = find_changes (&a, &b);

  for (guint i = 0; i < changes->len; i++) {
    const Change change = g_array_index (changes, Change, i);
    const int count = change.old_end - change.old_start;

    if (count != change.new_end - change.new_start) {
      report_trimmed (&a, &b, change, func, data);
      continue;
    }
    for (int line = 0; line < count; line++) {
      const int x = change.old_start + line, y = change.new_start + line;

      report_trimmed (
        &a, &b, (Change){ .old_start = x, .old_end = x + 1, .new_start = y, .new_end = y + 1 },
        func, data);
    }
  }
}

char *
muster_diff_merge (const char *base, const char *ours, const char *theirs)
{
  g_auto (Lines) base_lines = split_lines (base);
  g_auto (Lines) our_lines = split_lines (ours);
  g_auto (Lines) their_lines = split_lines (theirs);
  g_autoptr (GArray) our_changes = find_changes (&base_lines, &our_lines);
  g_autoptr (GArray) their_changes = find_changes (&base_lines, &their_lines);
  g_autoptr (GString) merged = g_string_new (NULL);
  Side sides[] = { { .lines = &our_lines, .changes = our_changes },
                   { .lines = &their_lines, .changes = their_changes } };
  int reached = 0;

  while (peek_change (&sides[0]) != NULL || peek_change (&sides[1]) != NULL) {
    const Change *our = peek_change (&sides[0]), *their = peek_change (&sides[1]);
    Side *first = &sides[our == NULL || (their != NULL && their->old_start < our->old_start)];
    const Change *change = peek_change (first);

    if (our != NULL && their != NULL && our->old_start == their->old_start) {
      if (!make_same_change (&sides[0], &sides[1]))
        return NULL;
      sides[1].next++;
    }
    if (change->old_start < reached)
      return NULL;
    append_text (merged, &base_lines, reached, change->old_start);
    append_text (merged, first->lines, change->new_start, change->new_end);
    reached = change->old_end;
    first->next++;
  }
  append_text (merged, &base_lines, reached, base_lines.count);
  return g_string_free (g_steal_pointer (&merged), FALSE);
}
