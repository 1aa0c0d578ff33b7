/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-problem-view.h"

#include <string.h>

#include "muster-address.h"

/* Lines that stay together as the list is sorted. */
typedef struct {
  GPtrArray *lines;
  MusterSeverity worst;
} Block;

G_DEFINE_FINAL_TYPE (MusterProblemLine, muster_problem_line, G_TYPE_OBJECT)

static void
muster_problem_line_finalize (GObject *object)
{
  MusterProblemLine *self = MUSTER_PROBLEM_LINE (object);

  g_clear_object (&self->problem);
  g_clear_object (&self->model);
  g_free (self->title);
  g_free (self->source);
  g_clear_pointer (&self->folded, g_ptr_array_unref);
  G_OBJECT_CLASS (muster_problem_line_parent_class)->finalize (object);
}

static void
muster_problem_line_class_init (MusterProblemLineClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_problem_line_finalize;
}

static void
muster_problem_line_init (MusterProblemLine *self)
{
}

static MusterProblemLine *
make_line (MusterModel *model, MusterProblem *problem, const char *title, guint n_faults)
{
  MusterProblemLine *self = g_object_new (MUSTER_TYPE_PROBLEM_LINE, NULL);

  g_set_object (&self->model, model);
  g_set_object (&self->problem, problem);
  self->title = g_strdup (title);
  self->n_faults = n_faults;
  return self;
}

static gboolean
has_words (const MusterListedFile *file, const MusterProblem *problem, const char *text)
{
  g_autofree char *address = muster_model_dup_problem_address (file->model, problem);
  g_autofree char *own_name =
    g_filename_display_basename (problem->path != NULL ? problem->path : "");
  g_autofree char *all =
    g_strdup_printf ("%s/%s %s %s %s %s", file->group != NULL ? file->group : "", file->name,
                     own_name, address, problem->message, problem->rule->code);
  g_autofree char *valid = g_utf8_make_valid (all, -1);
  g_autofree char *haystack = g_utf8_casefold (valid, -1);
  g_autofree char *needles = g_utf8_casefold (text, -1);
  g_auto (GStrv) words = g_strsplit (needles, " ", -1);

  for (char **word = words; *word != NULL; word++) {
    if (strstr (haystack, *word) == NULL)
      return FALSE;
  }
  return TRUE;
}

static gboolean
passes (const MusterProblemFilter *filter, const MusterListedFile *file,
        const MusterProblem *problem)
{
  return filter->severities[problem->severity] &&
         (filter->text[0] == '\0' || has_words (file, problem, filter->text));
}

static int
compare_blocks (gconstpointer a, gconstpointer b)
{
  return (int) ((const Block *) a)->worst - (int) ((const Block *) b)->worst;
}

/* Joins @blocks into one, the worst first, and frees the array. */
static Block
join_blocks (GArray *blocks)
{
  Block whole = { .lines = g_ptr_array_new_with_free_func (g_object_unref),
                  .worst = MUSTER_N_SEVERITIES };

  g_array_sort (blocks, compare_blocks);
  for (guint i = 0; i < blocks->len; i++) {
    const Block *block = &g_array_index (blocks, Block, i);

    whole.worst = MIN (whole.worst, block->worst);
    g_ptr_array_extend_and_steal (whole.lines, block->lines);
  }
  g_array_unref (blocks);
  return whole;
}

/* Adds one summary line for @problems, which are of one rule. With @unfolds, their own lines
 * follow. */
static void
add_fold (GPtrArray *lines, MusterModel *model, GPtrArray *problems, gboolean unfolds)
{
  const MusterRule *rule = ((const MusterProblem *) g_ptr_array_index (problems, 0))->rule;
  g_autofree char *title = rule->dup_fold_title (problems->len);
  MusterProblemLine *line = make_line (model, NULL, title, 0);

  line->folded = g_ptr_array_ref (problems);
  line->is_unfolded = unfolds;
  g_ptr_array_add (lines, line);
  for (guint i = 0; unfolds && i < problems->len; i++)
    g_ptr_array_add (lines, make_line (model, g_ptr_array_index (problems, i), NULL, 0));
}

/* A problem may be in another file than the one that lists it, such as a particle file. */
static void
set_sources (GPtrArray *lines, const MusterListedFile *file)
{
  for (guint i = 0; i < lines->len; i++) {
    MusterProblemLine *line = g_ptr_array_index (lines, i);
    g_autofree char *name = line->problem != NULL && line->problem->path != NULL
                              ? g_path_get_basename (line->problem->path)
                              : g_strdup (file->name);

    line->source =
      file->group != NULL ? g_strconcat (file->group, "/", name, NULL) : g_steal_pointer (&name);
  }
}

/* @problems are of any rules that fold, and are used up. */
static void
add_folds (GPtrArray *lines, MusterModel *model, GPtrArray *problems, gboolean unfolds)
{
  while (problems->len > 0) {
    const MusterRule *rule = MUSTER_PROBLEM (problems->pdata[0])->rule;
    g_autoptr (GPtrArray) of_rule = g_ptr_array_new_with_free_func (g_object_unref);
    guint n_left = 0;

    for (guint i = 0; i < problems->len; i++) {
      if (MUSTER_PROBLEM (problems->pdata[i])->rule == rule)
        g_ptr_array_add (of_rule, g_object_ref (problems->pdata[i]));
      else
        problems->pdata[n_left++] = problems->pdata[i];
    }
    g_ptr_array_set_size (problems, (int) n_left);
    add_fold (lines, model, of_rule, unfolds);
  }
}

static Block
list_file (const MusterListedFile *file, const MusterProblemFilter *filter, gboolean has_others)
{
  const GPtrArray *problems = muster_model_get_known_problems (file->model);
  g_autoptr (GPtrArray) folded = g_ptr_array_new ();
  Block block = { .lines = g_ptr_array_new_with_free_func (g_object_unref),
                  .worst = MUSTER_N_SEVERITIES };

  for (MusterSeverity severity = 0; severity < MUSTER_N_SEVERITIES; severity++) {
    for (guint i = 0; i < problems->len; i++) {
      MusterProblem *problem = g_ptr_array_index (problems, i);

      if (problem->severity != severity || !passes (filter, file, problem))
        continue;
      block.worst = MIN (block.worst, severity);
      if (problem->rule->dup_fold_title != NULL)
        g_ptr_array_add (folded, problem);
      else
        g_ptr_array_add (block.lines, make_line (file->model, problem, NULL, 0));
    }
  }
  add_folds (block.lines, file->model, folded, filter->unfolds);
  if (has_others && filter->is_flat)
    set_sources (block.lines, file);
  else if (has_others && block.lines->len > 0)
    g_ptr_array_insert (
      block.lines, 0,
      make_line (file->model, NULL, file->name, muster_problems_count_faults (problems)));
  return block;
}

/* Moves *@position past the group's files. */
static Block
list_group (const GArray *files, guint *position, const MusterProblemFilter *filter)
{
  const char *name = g_array_index (files, MusterListedFile, *position).group;
  GArray *blocks = g_array_new (FALSE, FALSE, sizeof (Block));
  guint n_faults = 0;
  Block block;

  for (; *position < files->len; ++*position) {
    const MusterListedFile *file = &g_array_index (files, MusterListedFile, *position);

    if (g_strcmp0 (file->group, name) != 0)
      break;
    block = list_file (file, filter, files->len > 1);
    g_array_append_val (blocks, block);
    n_faults += muster_problems_count_faults (muster_model_get_known_problems (file->model));
  }
  block = join_blocks (blocks);
  if (name != NULL && files->len > 1 && !filter->is_flat && block.lines->len > 0)
    g_ptr_array_insert (block.lines, 0, make_line (NULL, NULL, name, n_faults));
  return block;
}

GPtrArray *
muster_problem_lines_list (const GArray *files, const MusterProblemFilter *filter)
{
  GArray *blocks = g_array_new (FALSE, FALSE, sizeof (Block));

  for (guint position = 0; position < files->len;) {
    const Block block = list_group (files, &position, filter);

    g_array_append_val (blocks, block);
  }
  return join_blocks (blocks).lines;
}

/* @a and @b are nullable. */
static gboolean
have_same_items (const GPtrArray *a, const GPtrArray *b)
{
  if (a == NULL || b == NULL)
    return a == b;
  return a->len == b->len && memcmp (a->pdata, b->pdata, a->len * sizeof *a->pdata) == 0;
}

gboolean
muster_problem_line_equal (gconstpointer a, gconstpointer b)
{
  const MusterProblemLine *left = a, *right = b;

  return left->problem == right->problem && left->model == right->model &&
         left->is_unfolded == right->is_unfolded && have_same_items (left->folded, right->folded) &&
         left->n_faults == right->n_faults && g_strcmp0 (left->title, right->title) == 0 &&
         g_strcmp0 (left->source, right->source) == 0;
}

static void
count_kind (GArray *kinds, const MusterProblem *problem)
{
  for (guint i = 0; i < kinds->len; i++) {
    if (g_array_index (kinds, MusterCurableKind, i).first->rule == problem->rule) {
      g_array_index (kinds, MusterCurableKind, i).count++;
      return;
    }
  }
  g_array_append_vals (kinds, &(MusterCurableKind){ .first = problem, .count = 1 }, 1);
}

GArray *
muster_problem_lines_list_curable (const GPtrArray *lines)
{
  GArray *kinds = g_array_new (FALSE, FALSE, sizeof (MusterCurableKind));

  for (guint i = 0; i < lines->len; i++) {
    const MusterProblemLine *line = g_ptr_array_index (lines, i);

    if (line->problem != NULL && muster_problem_has_safe_fix (line->problem))
      count_kind (kinds, line->problem);
  }
  return kinds;
}

/* Returns: (transfer full): of MusterProblem. */
static GPtrArray *
list_curable (const MusterListedFile *file, const GPtrArray *problems,
              const MusterProblemFilter *filter, const char *code, guint *n_of_code)
{
  GPtrArray *curable = g_ptr_array_new_with_free_func (g_object_unref);

  *n_of_code = 0;
  for (guint i = 0; i < problems->len; i++) {
    MusterProblem *problem = g_ptr_array_index (problems, i);

    if (!g_str_equal (problem->rule->code, code))
      continue;
    ++*n_of_code;
    if (muster_problem_has_safe_fix (problem) && passes (filter, file, problem))
      g_ptr_array_add (curable, g_object_ref (problem));
  }
  return curable;
}

/* A check offers a limited number of fixes, and two fixes may overlap. So this checks and fixes in
 * rounds, for as long as the number of problems falls. */
static guint
fix_all_in (const MusterListedFile *file, const MusterProblemFilter *filter, const char *code,
            MusterFindDocumentFunc find, gpointer data)
{
  guint n_before = G_MAXUINT, n_now, n_fixed = 0;

  for (;; n_before = n_now) {
    g_autoptr (GPtrArray) curable =
      list_curable (file, muster_model_get_problems (file->model), filter, code, &n_now);
    g_autoptr (GHashTable) documents = g_hash_table_new (NULL, NULL);

    if (curable->len == 0 || n_now >= n_before)
      return n_fixed;
    for (guint i = 0; i < curable->len; i++) {
      MusterDocument *document = find (g_ptr_array_index (curable, i), data);

      if (document != NULL && g_hash_table_add (documents, document)) {
        g_autoptr (GPtrArray) fixed = muster_problems_apply_safe_fixes (curable, document);

        n_fixed += fixed->len;
      }
    }
  }
}

guint
muster_problems_fix_all (const GArray *files, const MusterProblemFilter *filter, const char *code,
                         MusterFindDocumentFunc find, gpointer data)
{
  guint n_fixed = 0, n_of_code;

  for (guint i = 0; i < files->len; i++) {
    const MusterListedFile *file = &g_array_index (files, MusterListedFile, i);
    g_autoptr (GPtrArray) curable =
      list_curable (file, muster_model_get_known_problems (file->model), filter, code, &n_of_code);

    if (curable->len > 0)
      n_fixed += fix_all_in (file, filter, code, find, data);
  }
  return n_fixed;
}
