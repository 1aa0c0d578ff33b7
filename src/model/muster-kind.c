/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-kind.h"

#include <glib/gi18n.h>
#include <string.h>

#include "muster-error.h"
#include "muster-syntax.h"

MusterKind
muster_kind_detect (MusterDocument *document, GError **error)
{
  const MusterIndex *index = muster_document_get_index (document);
  const MusterNode *root = muster_index_get_root (index);
  g_autofree char *detail = NULL;

  if (muster_node_is (root, "waypoints"))
    return MUSTER_KIND_WAYPOINTS;
  /* The engines never look at the name of a unit's root. */
  if (muster_node_is (root, "unit") || muster_node_child (root, "skills") != NULL ||
      muster_node_child (root, "parameters") != NULL)
    return MUSTER_KIND_UNIT;

  /* A fault early on can hide the root from the scanner. */
  if (muster_index_is_broken (index) || index->quirks->len > 0) {
    if (strstr (index->text, "<waypoints") != NULL)
      return MUSTER_KIND_WAYPOINTS;
    if (strstr (index->text, "<skills") != NULL)
      return MUSTER_KIND_UNIT;
  }

  if (index->text[strspn (index->text, " \t\r\n")] == '\0') {
    muster_fail (error, MUSTER_ERROR_UNKNOWN_KIND, _ ("The file is empty"));
  } else if (root == NULL) {
    muster_fail (error, MUSTER_ERROR_UNKNOWN_KIND,
                 _ ("It is neither a unit file nor a waypoint file: it has no XML elements"));
  } else {
    detail = muster_node_dup_name (root);
    muster_fail (error, MUSTER_ERROR_UNKNOWN_KIND,
                 _ ("It is neither a unit file nor a waypoint file: its root element is <%s>"),
                 detail);
  }
  return MUSTER_KIND_UNKNOWN;
}

gboolean
muster_kind_is_particle_system (MusterDocument *document)
{
  const MusterNode *root = muster_index_get_root (muster_document_get_index (document));
  g_autofree char *name = root != NULL ? muster_node_dup_name (root) : NULL;

  return name != NULL && g_str_has_suffix (name, "particle-system");
}
