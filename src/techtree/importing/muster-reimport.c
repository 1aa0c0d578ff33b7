/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-reimport.h"

#include <glib/gi18n.h>

#include "muster-item-actions-private.h"

static gboolean
have_same_names (GStrv a, GStrv b)
{
  static const char *const none[] = { NULL };

  return g_strv_equal (a != NULL ? (const char *const *) a : none,
                       b != NULL ? (const char *const *) b : none);
}

static gboolean
are_made_alike (const MusterModelOrigin *a, const MusterModelOrigin *b)
{
  return g_str_equal (a->sources[0], b->sources[0]) && a->look.height == b->look.height &&
         a->look.turn == b->look.turn && g_strcmp0 (a->look.team, b->look.team) == 0 &&
         have_same_names (a->look.hidden, b->look.hidden);
}

/* Returns: (transfer container): the first of @origins and those like it, which leave @origins. */
static GPtrArray *
take_alike (GPtrArray *origins)
{
  const MusterModelOrigin *first = origins->pdata[0];
  GPtrArray *alike = g_ptr_array_new ();

  for (guint i = 0; i < origins->len;) {
    if (are_made_alike (first, origins->pdata[i]))
      g_ptr_array_add (alike, g_ptr_array_steal_index (origins, i));
    else
      i++;
  }
  return alike;
}

GPtrArray *
muster_reimport_bake (const GPtrArray *origins, MusterEngine engine, GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (GPtrArray) imports =
    g_ptr_array_new_with_free_func ((GDestroyNotify) muster_model_import_free);
  g_autoptr (GPtrArray) left = g_ptr_array_new ();

  g_ptr_array_extend (left, (GPtrArray *) origins, NULL, NULL);
  while (left->len > 0) {
    g_autoptr (GPtrArray) alike = take_alike (left);
    g_autoptr (MusterSourceModel) source = muster_source_model_load (
      ((const MusterModelOrigin *) alike->pdata[0])->sources[0], cancellable, error);
    g_autoptr (MusterModelImport) import = NULL;

    if (source == NULL)
      return NULL;
    import = muster_model_import_new_again (source, engine, alike, error);
    if (import == NULL || !muster_model_import_bake (import, NULL, cancellable, error))
      return NULL;
    g_ptr_array_add (imports, g_steal_pointer (&import));
  }
  return g_steal_pointer (&imports);
}

gboolean
muster_reimport_apply (const GPtrArray *imports, MusterUnit *unit, GError **error)
{
  MusterTree *tree = muster_tree_of (unit);
  gboolean is_done = TRUE;

  if (tree == NULL || muster_tree_file_get_root (MUSTER_TREE_FILE (unit)) == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("The unit is gone, or its XML is not well-formed"));
  muster_history_begin (muster_tree_get_history (tree), NULL);
  for (guint i = 0; is_done && i < imports->len; i++)
    is_done = muster_model_import_replace (imports->pdata[i], unit, error);
  return muster_tree_finish_step (tree, is_done);
}
