/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Edits a model by key. Missing elements are added one level at a time, because each batch of
 * splices needs an index that already has the parent. */

#include "muster-model.h"

#include <glib/gi18n.h>
#include <string.h>

#include "muster-error.h"

/* This exceeds the number of required parts of any element. Only a broken table could reach it. */
#define MAX_ROUNDS 32

/* A Job is an edit made in several batches. It keeps its elements as offsets, because each batch
 * invalidates the nodes. */
typedef struct {
  MusterModel *model;
  MusterDocument *document;
  GArray *offsets;
  const char *key;
  const MusterNode *context; /* where a template is being put */
  MusterNamePool *taken;     /* nullable: for the one kind of name that must not repeat */
} Job;

static Job
job_begin (MusterModel *model, const char *key)
{
  Job job = { .model = model,
              .document = muster_model_get_document (model),
              .offsets = g_array_new (FALSE, FALSE, sizeof (guint32)),
              .key = key,
              .context = NULL };

  muster_history_begin (muster_document_get_history (job.document), NULL);
  return job;
}

static void
job_end (Job *job)
{
  muster_history_end (muster_document_get_history (job->document));
  g_array_unref (job->offsets);
  g_clear_pointer (&job->taken, muster_name_pool_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Job, job_end)

static MusterTarget
job_resolve (const Job *job, guint i)
{
  const MusterNode *node = muster_index_node_at (muster_document_get_index (job->document),
                                                 g_array_index (job->offsets, guint32, i));

  return muster_key_resolve (muster_model_get_schema (job->model), node, job->key);
}

/* Applies and frees @edit. Returns whether it held any change. */
static gboolean
job_apply (Job *job, MusterEdit *edit)
{
  g_autoptr (MusterEdit) owned = edit;

  muster_document_apply (job->document, edit);
  for (guint i = 0; i < job->offsets->len; i++)
    g_array_index (job->offsets, guint32, i) =
      muster_edit_map (edit, g_array_index (job->offsets, guint32, i));
  return !muster_edit_is_empty (edit);
}

static gboolean
is_listed (const MusterNode *list, const MusterField *field, const char *name)
{
  MUSTER_FOREACH_NAMED (item, list, field->name) {
    if (muster_node_has_value (item, muster_field_get_attribute (field), name))
      return TRUE;
  }
  return FALSE;
}

/* Chooses the name for a new item of a list, preferring one that the list does not hold yet. */
static char *
choose_first_name (const MusterField *field, gpointer data)
{
  Job *job = data;
  g_auto (GStrv) names = muster_model_suggest_names (job->model, field, job->context);
  g_autoptr (MusterNamePool) taken = muster_model_list_taken_names (job->model, field);

  /* The job keeps its first pool, which remembers the names that it has already given out. */
  if (taken != NULL) {
    if (job->taken == NULL)
      job->taken = g_steal_pointer (&taken);
    return g_strdup (muster_name_pool_take (job->taken, muster_field_get_initial (field)));
  }
  for (char **name = names; name != NULL && *name != NULL; name++) {
    if (!is_listed (job->context, field, *name))
      return g_strdup (*name);
  }
  return names != NULL ? g_strdup (names[0]) : NULL;
}

static gboolean
job_add_missing_level (Job *job)
{
  MusterEdit *edit = muster_document_new_edit (job->document);
  const MusterTemplate template = { .choose = choose_first_name,
                                    .data = job,
                                    .charset = edit->charset };

  for (guint i = 0; i < job->offsets->len; i++) {
    const MusterTarget target = job_resolve (job, i);

    job->context = target.parent;
    if (target.node == NULL && target.missing != NULL)
      muster_edit_add_field (edit, target.parent_scope, target.parent, target.missing, 0,
                             &template);
  }
  return job_apply (job, edit);
}

/* A block that has just been switched on gets what the engine then requires in it. */
static gboolean
job_complete_switches (Job *job)
{
  MusterEdit *edit = muster_document_new_edit (job->document);
  const MusterTemplate template = { .choose = choose_first_name,
                                    .data = job,
                                    .charset = edit->charset };

  for (guint i = 0; i < job->offsets->len; i++) {
    const MusterTarget target = job_resolve (job, i);

    job->context = target.node;
    if (target.node != NULL && muster_field_has (target.field, MUSTER_FIELD_SWITCH))
      muster_edit_complete (
        edit, muster_schema_find_scope (muster_model_get_schema (job->model), target.node),
        target.node, &template);
  }
  return job_apply (job, edit);
}

static void
job_repeat (Job *job, gboolean (*step) (Job *))
{
  for (guint round = 0; round < MAX_ROUNDS && step (job);)
    round++;
}

static const MusterNode *
owner_of_name (const MusterTarget *target)
{
  if (target->node == NULL)
    return target->parent;
  return muster_field_is_attribute (target->field) ||
             muster_field_has (target->field, MUSTER_FIELD_REPEATS)
           ? target->node
           : muster_node_parent (target->node);
}

gboolean
muster_model_assign (MusterModel *self, const GPtrArray *nodes, const MusterAssignment *assignment,
                     GError **error)
{
  g_auto (Job) job = job_begin (self, assignment->key);
  g_autoptr (GPtrArray) values = g_ptr_array_new_with_free_func (g_free);
  const MusterSchema schema = muster_model_get_schema (self);
  gboolean is_changed;
  MusterEdit *edit;

  for (guint i = 0; i < nodes->len; i++) {
    const MusterNode *node = g_ptr_array_index (nodes, i);
    const MusterTarget target = muster_key_resolve (schema, node, assignment->key);
    g_autofree char *value = NULL;

    if (!muster_assignment_evaluate (assignment, &target, &value, error))
      return FALSE;
    if (value == NULL)
      continue;
    if (muster_field_has (target.field, MUSTER_FIELD_IDENTIFIER)) {
      if (nodes->len > 1)
        return muster_fail (error, MUSTER_ERROR_REFUSED,
                            _ ("Several elements cannot be given one name"));
      return muster_model_rename (self, owner_of_name (&target), value, error);
    }
    if (!muster_model_check_value (self, target.field, value, error))
      return FALSE;
    g_array_append_val (job.offsets, node->start);
    g_ptr_array_add (values, g_steal_pointer (&value));
  }

  job_repeat (&job, job_add_missing_level);
  edit = muster_document_new_edit (job.document);
  for (guint i = 0; i < values->len; i++) {
    const MusterTarget target = job_resolve (&job, i);

    if (target.node != NULL)
      muster_edit_set_target (edit, &target, g_ptr_array_index (values, i));
  }
  is_changed = job_apply (&job, edit);
  job_repeat (&job, job_complete_switches);
  if (is_changed)
    muster_model_follow (self, job_resolve (&job, 0).field);
  return TRUE;
}

void
muster_model_draft (MusterModel *self, const GPtrArray *nodes, const MusterAssignment *assignment)
{
  MusterHistory *history = muster_document_get_history (muster_model_get_document (self));

  muster_history_begin (history, NULL);
  muster_model_assign (self, nodes, assignment, NULL);
  muster_history_abort_to_drafts (history);
}

gboolean
muster_model_set (MusterModel *self, const MusterNode *node, const char *key, const char *value,
                  GError **error)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  g_return_val_if_fail (MUSTER_IS_MODEL (self) && node != NULL && key != NULL && value != NULL,
                        FALSE);

  g_ptr_array_add (nodes, (gpointer) node);
  return muster_model_assign (
    self, nodes,
    &(MusterAssignment){ .key = key, .operation = MUSTER_OPERATION_SET, .operand = value }, error);
}

void
muster_model_add (MusterModel *self, const GPtrArray *nodes, const char *key)
{
  g_auto (Job) job = job_begin (self, key);
  MusterEdit *edit;

  for (guint i = 0; i < nodes->len; i++)
    g_array_append_val (job.offsets, ((const MusterNode *) g_ptr_array_index (nodes, i))->start);
  job_repeat (&job, job_add_missing_level);

  edit = muster_document_new_edit (job.document);
  for (guint i = 0; strchr (key, '@') != NULL && i < job.offsets->len; i++) {
    const MusterTarget target = job_resolve (&job, i);

    if (target.node != NULL && target.field != NULL &&
        muster_node_attribute (target.node, target.attribute) == NULL)
      muster_edit_set_attribute (edit, target.node, target.attribute,
                                 muster_field_get_initial (target.field));
  }
  job_apply (&job, edit);
}

void
muster_model_unset (MusterModel *self, const GPtrArray *nodes, const char *key)
{
  MusterDocument *document = muster_model_get_document (self);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);

  for (guint i = 0; i < nodes->len; i++) {
    const MusterTarget target =
      muster_key_resolve (muster_model_get_schema (self), g_ptr_array_index (nodes, i), key);
    const MusterAttribute *attribute = muster_node_attribute (target.node, target.attribute);

    if (strchr (key, '@') == NULL && target.node != NULL)
      muster_edit_remove_element (edit, target.node);
    else if (attribute != NULL)
      muster_edit_remove_attribute (edit, target.node, attribute);
    else if (target.node != NULL && target.field != NULL && target.field->conversion != NULL)
      muster_edit_set_target (edit, &target, target.field->default_value);
  }
  muster_document_apply (document, edit);
}

void
muster_model_set_flag (MusterModel *self, const MusterNode *node, const char *key,
                       const char *keyword, gboolean present)
{
  g_auto (Job) job = job_begin (self, key);
  MusterTarget target;
  MusterScope scope;
  MusterEdit *edit;

  g_array_append_val (job.offsets, node->start);
  if (present)
    job_repeat (&job, job_add_missing_level);
  target = job_resolve (&job, 0);
  if (target.node == NULL)
    return;
  scope = muster_schema_find_scope (muster_model_get_schema (self), target.node);
  g_return_if_fail (muster_field_has (scope.field, MUSTER_FIELD_FLAG_LIST));
  edit = muster_document_new_edit (job.document);
  muster_edit_set_flag (edit, scope.field, target.node, keyword, present);
  job_apply (&job, edit);
}

void
muster_model_shift (MusterModel *self, const GPtrArray *nodes, gboolean down)
{
  MusterDocument *document = muster_model_get_document (self);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  g_autofree char *name = NULL;
  const MusterNode *first, *last, *neighbour;

  if (nodes->len == 0)
    return;
  first = g_ptr_array_index (nodes, 0);
  last = g_ptr_array_index (nodes, nodes->len - 1);
  name = muster_node_dup_name (first);
  neighbour = down ? muster_node_next (last, name) : muster_node_previous (first, name);
  for (guint i = 1; i < nodes->len; i++) {
    const MusterNode *node = g_ptr_array_index (nodes, i);

    if (node->parent != first->parent || !muster_node_is (node, name))
      return;
  }
  if (neighbour == NULL)
    return;
  muster_edit_move (edit, down ? muster_place_after (neighbour) : muster_place_before (neighbour),
                    nodes);
  muster_document_apply (document, edit);
}
