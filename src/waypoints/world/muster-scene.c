/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-scene.h"

#include <glib/gi18n.h>

#include "muster-document.h"
#include "muster-error.h"
#include "muster-rotation.h"
#include "muster-syntax.h"
#include "muster-value.h"

static char *
dup_flaw (const MusterNode *node)
{
  const gboolean has_numbers = muster_node_is (node, "position") ||
                               muster_node_is (node, "scale") || muster_node_is_rotation (node);
  const MusterAttribute *bad = has_numbers ? muster_node_find_bad_number (node) : NULL;
  g_autofree char *text = bad != NULL ? muster_node_dup_value (node, bad) : NULL;

  if (bad == NULL)
    return NULL;
  return g_strdup_printf (_ ("“%s” in line %u is not a number such as 0.5, and is ignored"), text,
                          muster_index_locate (node->index, bad->value).line);
}

static void
read_element (MusterScene *self, const MusterNode *node)
{
  const gboolean is_node = muster_node_is (node, "node");
  char *name = is_node || muster_node_is_of_kind (node, MUSTER_RENDER_OBJECTS)
                 ? muster_node_dup (node, "name")
                 : NULL;

  if (name != NULL)
    g_hash_table_add (is_node ? self->node_names : self->object_names, name);
  if (self->flaw == NULL)
    self->flaw = dup_flaw (node);
}

static gboolean
check_text (const MusterIndex *index, GError **error)
{
  g_autofree char *fault =
    muster_index_is_broken (index) ? muster_syntax_describe_fault (index) : NULL;

  if (fault != NULL)
    return muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("Line %u: %s"),
                        muster_index_locate (index, index->fault.start).line, fault);
  return muster_node_is (muster_index_get_root (index), "scene") ||
         muster_fail (error, MUSTER_ERROR_UNKNOWN_KIND, _ ("Its root element is not <scene>"));
}

static void
scene_clear (gpointer data)
{
  MusterScene *self = data;

  muster_props_free (self->props);
  g_hash_table_unref (self->node_names);
  g_hash_table_unref (self->object_names);
  g_free (self->flaw);
  g_clear_pointer (&self->index, muster_index_unref);
}

/* Takes ownership of @props. */
static MusterScene *
scene_new (MusterProps *props)
{
  MusterScene *self = g_atomic_rc_box_new (MusterScene);

  *self =
    (MusterScene){ .props = props,
                   .node_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                   .object_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  return self;
}

MusterScene *
muster_scene_load (const char *path, GError **error)
{
  g_autoptr (MusterDocument) document = muster_document_load (path, error);
  const MusterIndex *index = document != NULL ? muster_document_get_index (document) : NULL;
  MusterScene *self;

  if (index == NULL || !check_text (index, error))
    return NULL;
  self = scene_new (muster_props_new_for_scene (muster_index_get_root (index)));
  self->index = muster_index_ref (index);
  for (guint32 i = 1; i < index->n_nodes; i++)
    read_element (self, &index->nodes[i]);
  return self;
}

MusterScene *
muster_scene_new_for_model (const char *path)
{
  return scene_new (muster_props_new_for_mesh (path));
}

MusterScene *
muster_scene_ref (const MusterScene *self)
{
  return g_atomic_rc_box_acquire ((gpointer) self);
}

void
muster_scene_unref (MusterScene *self)
{
  g_atomic_rc_box_release_full (self, scene_clear);
}

const MusterAttribute *
muster_node_find_bad_number (const MusterNode *node)
{
  guint count;
  const MusterAttribute *attributes = muster_node_attributes (node, &count);

  for (guint i = 0; i < count; i++) {
    g_autofree char *text = muster_node_dup_value (node, &attributes[i]);
    double value;

    if (!muster_parse_float (text, &value) || !isfinite (value))
      return &attributes[i];
  }
  return NULL;
}
