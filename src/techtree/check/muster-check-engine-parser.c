/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Checks a text as each engine's XML parser sees it, which may differ from how it is written. */

#include "muster-check-private.h"

#include <string.h>

#include "muster-text.h"

/* The most comments that are recorded as "glued", which means that text follows their "-->" with
 * no space. The limit bounds what a hostile file can cost. */
#define MAX_GLUED 1000

typedef struct {
  MusterEngine engine;
  const char *path;
  MusterContentCheck check;
  gpointer data;
} Reading;

static void
report_megaglest_quirk (MusterReport *report, const MusterQuirk *quirk)
{
  switch (quirk->kind) {
  case MUSTER_QUIRK_SPACE_IN_END_TAG:
    break;
  case MUSTER_QUIRK_COMMENT_IN_TAG:
    muster_report_quirk (report, report->index, quirk, NOTE, _ ("MegaGlest accepts it"));
    break;
  case MUSTER_QUIRK_REPEATED_ATTRIBUTE:
    muster_report_quirk (report, report->index, quirk, WARNING, _ ("MegaGlest takes the first"));
    break;
  case MUSTER_QUIRK_VALUE_IN_NAME:
    muster_report_quirk (report, report->index, quirk, WARNING,
                         _ ("MegaGlest ignores the element"));
    break;
  default:
    muster_report_quirk (report, report->index, quirk, LOAD_ERROR, NULL);
  }
}

static gboolean
stops_gae (const MusterQuirk *quirk)
{
  return quirk->kind == MUSTER_QUIRK_COMMENT_IN_TAG ||
         quirk->kind == MUSTER_QUIRK_REPEATED_ATTRIBUTE ||
         quirk->kind == MUSTER_QUIRK_SPACE_IN_END_TAG || quirk->kind == MUSTER_QUIRK_VALUE_IN_NAME;
}

static void
report_gae_quirk (MusterReport *report, const MusterQuirk *quirk)
{
  if (quirk->kind == MUSTER_QUIRK_TEXT_BEFORE_ROOT)
    muster_report_quirk (report, report->index, quirk, LOAD_ERROR, NULL);
  else if (!stops_gae (quirk))
    muster_report_quirk (report, report->index, quirk, NOTE, _ ("GAE accepts it"));
}

/* MegaGlest accepts any '&', except in a character reference that lacks its semicolon. */
static void
check_character_references (MusterReport *report)
{
  const MusterIndex *index = report->index;

  for (guint32 i = strstr (index->text, "&#") != NULL ? 1 : index->n_nodes; i < index->n_nodes;
       i++) {
    const MusterNode *node = &index->nodes[i];
    const char *end = index->text + node->content;

    for (const char *at = index->text + node->start;
         (at = memmem (at, (gsize) (end - at), "&#", 2)) != NULL;) {
      at += 2;
      at +=
        *at == 'x' ? 1 + strspn (at + 1, G_CSET_DIGITS "abcdefABCDEF") : strspn (at, G_CSET_DIGITS);
      if (*at != ';')
        muster_report_add (report, CORE_RULE (XML_SYNTAX), LOAD_ERROR, node->start,
                           _ ("A character reference that starts with “&#” must end with “;”"));
    }
  }
}

static MusterReport
read_text (const Reading *self, const MusterIndex *index)
{
  MusterReport report = muster_report_begin (index, self->path);
  const MusterNode *root = muster_index_get_root (index);

  if (muster_index_is_broken (index)) {
    muster_report_fault (&report, index, LOAD_ERROR, NULL);
    return report;
  }
  if (root == NULL) {
    muster_report_add (&report, CORE_RULE (XML_SYNTAX), LOAD_ERROR, 0,
                       _ ("The file holds no element"));
    return report;
  }
  for (guint i = 0; i < index->quirks->len; i++) {
    if (self->engine == MUSTER_ENGINE_MEGAGLEST)
      report_megaglest_quirk (&report, &g_array_index (index->quirks, MusterQuirk, i));
    else
      report_gae_quirk (&report, &g_array_index (index->quirks, MusterQuirk, i));
  }
  if (self->engine == MUSTER_ENGINE_MEGAGLEST)
    check_character_references (&report);
  self->check (&report, root, self->data);
  return report;
}

static guint
hash_problem (gconstpointer problem)
{
  return ((const MusterProblem *) problem)->position.offset;
}

static gboolean
is_same_problem (gconstpointer a, gconstpointer b)
{
  const MusterProblem *left = a, *right = b;

  return left->position.offset == right->position.offset && left->rule == right->rule &&
         left->severity == right->severity && left->missing == right->missing;
}

/* @problems is nullable. */
static GHashTable *
make_problem_set (const GPtrArray *problems)
{
  GHashTable *set = g_hash_table_new (hash_problem, is_same_problem);

  for (guint i = 0; problems != NULL && i < problems->len; i++)
    g_hash_table_add (set, g_ptr_array_index (problems, i));
  return set;
}

/* Returns the first load error that is in @viewed, the problems of the text as the engine sees
 * it, but not in @written (nullable). */
static const MusterProblem *
find_new_error (const GPtrArray *viewed, const GPtrArray *written)
{
  g_autoptr (GHashTable) known = make_problem_set (written);
  for (guint i = 0; i < viewed->len; i++) {
    const MusterProblem *problem = g_ptr_array_index (viewed, i);

    if (problem->severity == LOAD_ERROR && !g_hash_table_contains (known, problem))
      return problem;
  }
  return NULL;
}

static void
keep_shared_problems (GPtrArray *written, const GPtrArray *viewed)
{
  g_autoptr (GHashTable) shared = make_problem_set (viewed);

  for (guint i = written->len; i > 0; i--) {
    if (!g_hash_table_contains (shared, g_ptr_array_index (written, i - 1)))
      g_ptr_array_remove_index (written, i - 1);
  }
}

/* MegaGlest deletes each comment and the byte after it before it parses. This blanks them
 * instead, to keep the offsets. @glued receives the offset of each such byte that is a visible
 * character.
 * Returns: the text as MegaGlest sees it, or NULL if the deletion makes no difference. */
static MusterIndex *
view_as_megaglest (const MusterIndex *index, GArray *glued)
{
  g_autofree char *text = NULL;
  guint count = 0;

  for (const char *start = strstr (index->text, "<!--"), *end;
       start != NULL && (end = strstr (start + 4, "-->")) != NULL; start = strstr (end, "<!--")) {
    const guint32 after = (guint32) (end + 3 - index->text);

    end += 3;
    if (g_ascii_isgraph (*end)) {
      if (glued->len < MAX_GLUED)
        g_array_append_val (glued, after);
      end++;
    }
    if (text == NULL)
      text = g_memdup2 (index->text, index->length + 1);
    memset (text + (start - index->text), ' ', (gsize) (end - start));
    count++;
  }
  if (text == NULL ||
      (glued->len == 0 && (count == index->n_comments || muster_index_is_broken (index))))
    return NULL;
  return muster_index_new_take (g_steal_pointer (&text), index->length);
}

static guint32
find_culprit (const GArray *glued, const MusterIndex *view, const MusterProblem *error)
{
  const MusterNode *node = muster_index_node_at (view, error->position.offset);
  const guint32 end =
    node != NULL && !muster_index_is_broken (view) ? node->end : error->position.offset;
  guint i = glued->len - 1;

  while (i > 0 && g_array_index (glued, guint32, i) > end)
    i--;
  return g_array_index (glued, guint32, i);
}

static void
report_glued (MusterReport *report, guint32 offset, MusterSeverity severity)
{
  muster_report_add (report, RULE (GLUED_COMMENT), severity, offset,
                     _ ("MegaGlest deletes the byte after “-->”, and so loses what starts here"));
  muster_edit_splice (muster_report_offer_fix (report, MUSTER_FIX_SAFE, _ ("Add a Space")), offset,
                      offset, " ");
}

static void
apply_megaglest_view (const Reading *self, MusterReport *report)
{
  g_autoptr (GArray) glued = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (MusterIndex) view = view_as_megaglest (report->index, glued);
  g_autoptr (GPtrArray) viewed = NULL;
  const MusterProblem *error;
  guint32 culprit = MUSTER_NO_OFFSET;

  if (view == NULL || (muster_index_is_broken (report->index) && muster_index_is_broken (view)))
    return;
  viewed = read_text (self, view).problems;
  error = find_new_error (viewed, report->problems);
  if (error == NULL)
    keep_shared_problems (report->problems, viewed);
  else if (glued->len > 0)
    culprit = find_culprit (glued, view, error);
  else
    muster_report_add (
      report, error->rule, LOAD_ERROR, error->position.offset,
      _ ("MegaGlest deletes all from “<!--” to “-->”, even inside a value. Then: %s"),
      error->message);
  for (guint i = 0; i < glued->len; i++) {
    const guint32 offset = g_array_index (glued, guint32, i);

    if (offset == culprit || report->index->text[offset] == '<')
      report_glued (report, offset, offset == culprit ? LOAD_ERROR : WARNING);
  }
}

/* Returns the text as GAE sees it. GAE ignores its parser's failure, and loads the elements that
 * were parsed up to @cut (nullable) or the first fault. */
static MusterIndex *
view_as_gae (const MusterIndex *index, const MusterQuirk *cut)
{
  g_autoptr (GString) text =
    g_string_new_len (index->text, cut != NULL ? cut->start : index->length);

  if (cut != NULL && cut->kind == MUSTER_QUIRK_VALUE_IN_NAME)
    g_string_append_len (text, index->text + cut->start,
                         (gssize) strcspn (index->text + cut->start, "="));
  if (cut != NULL)
    g_string_append (text, cut->kind == MUSTER_QUIRK_SPACE_IN_END_TAG ? ">" : "/>");
  for (;;) {
    g_autoptr (MusterIndex) view = muster_index_new (text->str);

    if (view->fault.kind == MUSTER_FAULT_UNCLOSED_ELEMENT) {
      for (const MusterNode *open = &view->nodes[view->fault.open]; open != NULL;
           open = muster_node_parent (open))
        g_string_append_printf (text, "</%.*s>", (int) open->name_length,
                                view->text + open->start + 1);
      return muster_index_new (text->str);
    }
    if (!muster_index_is_broken (view) ||
        (view->fault.start >= text->len && view->fault.kind != MUSTER_FAULT_BAD_TAG))
      return g_steal_pointer (&view);
    g_string_truncate (text, view->fault.start);
    /* The element that the fault is in counts, with the attributes before the fault. */
    if (view->fault.kind == MUSTER_FAULT_BAD_TAG)
      g_string_append (text, "/>");
  }
}

static void
apply_gae_view (const Reading *self, MusterReport *report)
{
  const MusterIndex *index = report->index;
  const gboolean broken = muster_index_is_broken (index);
  g_autoptr (MusterIndex) view = NULL;
  g_autoptr (GPtrArray) viewed = NULL;
  const MusterQuirk *cut = NULL;
  MusterSeverity severity;

  for (guint i = index->quirks->len; i > 0 && !broken; i--) {
    if (stops_gae (&g_array_index (index->quirks, MusterQuirk, i - 1)))
      cut = &g_array_index (index->quirks, MusterQuirk, i - 1);
  }
  if (cut == NULL && !broken)
    return;
  view = view_as_gae (index, cut);
  viewed = read_text (self, view).problems;
  severity =
    find_new_error (viewed, broken ? NULL : report->problems) != NULL ? LOAD_ERROR : WARNING;
  if (cut != NULL && cut->kind == MUSTER_QUIRK_VALUE_IN_NAME && severity == WARNING &&
      find_new_error (viewed, NULL) != NULL)
    severity = LOAD_ERROR;
  if (severity == WARNING)
    keep_shared_problems (report->problems, viewed);
  if (cut != NULL)
    muster_report_quirk (report, index, cut, severity, _ ("GAE reads no further"));
  else if (severity == WARNING)
    muster_report_fault (report, index, WARNING, _ ("GAE reads no further"));
}

/* GAE drops an '&' that starts no reference. This drops them too, and pads with blanks after the
 * closing quote to keep the offsets. @strays receives the offset of each dropped '&'.
 * Returns: the cleaned text, or NULL if there was nothing to drop. */
static MusterIndex *
drop_stray_ampersands (const MusterIndex *index, GArray *strays)
{
  const guint32 n_attributes = index->nodes[index->n_nodes].first_attribute;
  char *text = NULL;

  if (memchr (index->text, '&', index->length) == NULL)
    return NULL;

  for (const MusterAttribute *a = index->attributes; a < index->attributes + n_attributes; a++) {
    const char quote = index->text[a->value_end];
    guint32 written = a->value;

    for (guint32 at = a->value; (quote == '"' || quote == '\'') && at <= a->value_end; at++) {
      if (index->text[at] == '&' && !muster_text_starts_reference (index->text + at)) {
        if (text == NULL)
          text = g_memdup2 (index->text, index->length + 1);
        g_array_append_val (strays, at);
        text[at] = ' ';
        continue;
      }
      if (written < at) {
        text[written] = index->text[at];
        text[at] = ' ';
      }
      written++;
    }
  }
  return text != NULL ? muster_index_new_take (text, index->length) : NULL;
}

static MusterReport
read_as_gae (const Reading *self, const MusterIndex *index)
{
  g_autoptr (GArray) strays = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (MusterIndex) cleaned = drop_stray_ampersands (index, strays);
  MusterReport report = read_text (self, cleaned != NULL ? cleaned : index);

  apply_gae_view (self, &report);
  if (cleaned == NULL)
    return report;

  /* The problems' offsets are also right for the text as written, but their fixes might not be. */
  report.index = index;
  for (guint i = 0; i < report.problems->len; i++) {
    MusterProblem *problem = g_ptr_array_index (report.problems, i);

    g_clear_pointer (&problem->text, g_bytes_unref);
    problem->text = g_bytes_ref (index->bytes);
    g_clear_pointer (&problem->fix, muster_edit_free);
  }
  for (guint i = 0; i < strays->len; i++) {
    const guint32 offset = g_array_index (strays, guint32, i);

    muster_report_add (&report, CORE_RULE (XML_SYNTAX), NOTE, offset,
                       _ ("GAE drops this “&”, which starts no reference"));
    muster_edit_splice (muster_report_offer_fix (&report, MUSTER_FIX_SAFE, _ ("Remove It")), offset,
                        offset + 1, "");
  }
  return report;
}

static MusterReport
read_as_megaglest (const Reading *self, const MusterIndex *index)
{
  MusterReport report = read_text (self, index);

  apply_megaglest_view (self, &report);
  return report;
}

static gboolean
has_syntax_problem (const GPtrArray *problems)
{
  for (guint i = 0; i < problems->len; i++) {
    if (((const MusterProblem *) g_ptr_array_index (problems, i))->rule == CORE_RULE (XML_SYNTAX))
      return TRUE;
  }
  return FALSE;
}

GPtrArray *
muster_check_as_engine (MusterEngine engine, MusterDocument *document, const char *path,
                        MusterContentCheck check, gpointer data)
{
  const Reading reading = { .engine = engine, .path = path, .check = check, .data = data };
  const MusterIndex *index = muster_document_get_index (document);
  MusterReport report = engine == MUSTER_ENGINE_MEGAGLEST ? read_as_megaglest (&reading, index)
                                                          : read_as_gae (&reading, index);
  if (!has_syntax_problem (report.problems))
    muster_report_ill_formed (&report, NOTE);
  if (muster_encoding_is_utf16 (muster_document_get_encoding (document))) {
    muster_report_add (&report, CORE_RULE (ENCODING), LOAD_ERROR, 0, _ ("The file is in UTF-16"));
    muster_edit_convert_to_utf8 (
      muster_report_offer_fix (&report, MUSTER_FIX_SAFE, _ ("Convert to UTF-8")), index);
  }
  return muster_report_finish (&report);
}
