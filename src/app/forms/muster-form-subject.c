/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-form-subject.h"

#include <string.h>

struct _MusterFormSubject {
  GObject parent_instance;

  MusterModel *model;
  GArray *offsets; /* of guint32 */
};

G_DEFINE_FINAL_TYPE (MusterFormSubject, muster_form_subject, G_TYPE_OBJECT)

static void
on_text_changed (MusterFormSubject *self, const MusterEdit *edit)
{
  for (guint i = 0; i < self->offsets->len; i++)
    g_array_index (self->offsets, guint32, i) =
      muster_edit_map (edit, g_array_index (self->offsets, guint32, i));
}

static void
muster_form_subject_finalize (GObject *object)
{
  MusterFormSubject *self = MUSTER_FORM_SUBJECT (object);

  g_array_unref (self->offsets);
  g_object_unref (self->model);
  G_OBJECT_CLASS (muster_form_subject_parent_class)->finalize (object);
}

static void
muster_form_subject_class_init (MusterFormSubjectClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_form_subject_finalize;
}

static void
muster_form_subject_init (MusterFormSubject *self)
{
  self->offsets = g_array_new (FALSE, FALSE, sizeof (guint32));
}

MusterFormSubject *
muster_form_subject_new (MusterModel *model)
{
  MusterFormSubject *self = g_object_new (MUSTER_TYPE_FORM_SUBJECT, NULL);

  self->model = g_object_ref (model);
  g_signal_connect_object (muster_model_get_document (model), "changed",
                           G_CALLBACK (on_text_changed), self, G_CONNECT_SWAPPED);
  return self;
}

MusterModel *
muster_form_subject_get_model (MusterFormSubject *self)
{
  return self->model;
}

GPtrArray *
muster_form_subject_list_nodes (MusterFormSubject *self)
{
  const MusterIndex *index = muster_document_get_index (muster_model_get_document (self->model));
  GPtrArray *nodes = g_ptr_array_new ();

  for (guint i = 0; i < self->offsets->len && !muster_index_is_broken (index); i++) {
    const MusterNode *node =
      muster_index_node_at (index, g_array_index (self->offsets, guint32, i));

    if (node != NULL)
      g_ptr_array_add (nodes, (gpointer) node);
  }
  return nodes;
}

gboolean
muster_form_subject_is_left_behind (MusterFormSubject *self)
{
  return self->offsets->len > 0 &&
         !muster_document_is_selected (muster_model_get_document (self->model),
                                       g_array_index (self->offsets, guint32, 0));
}

gboolean
muster_form_subject_follow_selection (MusterFormSubject *self, const char *kind)
{
  MusterDocument *document = muster_model_get_document (self->model);
  /* The engines accept a root element of any name, so the root is not matched by name. */
  const gboolean is_root = g_strcmp0 (kind, muster_model_get_schema (self->model).root->name) == 0;
  g_autoptr (GPtrArray) nodes = kind != NULL
                                  ? muster_document_list_selected (document, is_root ? NULL : kind)
                                  : g_ptr_array_new ();
  g_autoptr (GArray) before = self->offsets;

  self->offsets = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint i = 0; i < nodes->len; i++)
    g_array_append_val (self->offsets, ((const MusterNode *) g_ptr_array_index (nodes, i))->start);
  return before->len != nodes->len ||
         (nodes->len > 0 &&
          memcmp (before->data, self->offsets->data, nodes->len * sizeof (guint32)) != 0);
}
