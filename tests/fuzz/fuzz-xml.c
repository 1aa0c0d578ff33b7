/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The scanner, with the checkers, their fixes and the simulation behind it. */

#include <libxml/parser.h>
#include <string.h>

#include "fuzz.h"
#include "muster-describe.h"
#include "muster-timetable.h"
#include "muster-tree-loader.h"
#include "muster-tree.h"
#include "muster-waypoint-file.h"
#include "muster-waypoint-format.h"

/* Returns the position in the index after the elements from @element on. */
static guint32
compare_elements (const MusterIndex *index, guint32 position, const xmlNode *element)
{
  for (; element != NULL; element = element->next) {
    g_autofree char *name = NULL;
    const MusterNode *node = &index->nodes[position];

    if (element->type != XML_ELEMENT_NODE)
      continue;
    g_assert_cmpuint (position, <, index->n_nodes);
    name = muster_node_dup_name (node);
    g_assert_true (g_str_has_suffix (name, (const char *) element->name));
    position = compare_elements (index, position + 1, element->children);
    g_assert_cmpuint (position, ==, node->after);
  }
  return position;
}

static void
ignore_message (void *data, const char *format, ...)
{
}

static void
compare_with_libxml2 (const MusterIndex *index)
{
  xmlDoc *document;

  xmlSetGenericErrorFunc (NULL, ignore_message);
  document = xmlReadMemory (index->text, (int) index->length, NULL, "UTF-8",
                            XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING |
                              XML_PARSE_IGNORE_ENC);
  if (document == NULL)
    return;
  g_assert_false (muster_index_is_broken (index));
  g_assert_cmpuint (compare_elements (index, 1, document->children), ==, index->n_nodes);
  xmlFreeDoc (document);
}

static void
try_a_fix (MusterModel *model)
{
  g_autoptr (GPtrArray) problems = g_ptr_array_ref (muster_model_get_problems (model));
  MusterDocument *document = muster_model_get_document (model);

  if (problems->len > 0 &&
      muster_problem_apply_fix (
        g_ptr_array_index (problems, muster_document_get_index (document)->length % problems->len),
        document))
    muster_history_undo (muster_document_get_history (document), NULL);
  g_assert_false (muster_document_is_modified (document));
}

static void
read_as_unit (const char *text, MusterEngine engine)
{
  g_autoptr (MusterDocument) document = muster_document_new (text);
  g_autoptr (MusterTree) tree = muster_tree_open (
    "/nonexistent/unit.xml", document, &(MusterTreeOptions){ engine, .skip_assets = TRUE }, NULL);
  g_autoptr (GPtrArray) units = muster_tree_list_units (tree, NULL);
  /* A particle file opens with no unit. */
  for (guint i = 0; i < units->len; i++) {
    MusterUnit *unit = g_ptr_array_index (units, i);

    MUSTER_FOREACH_NAMED (skill, muster_unit_get_section (unit, "skills"), "skill")
      g_strfreev (muster_summarize (unit, skill, (MusterScenario){ .target = unit, .count = 2 }));
  }
  try_a_fix (g_ptr_array_index (muster_tree_get_files (tree), 0));
}

static void
read_as_waypoints (const char *text)
{
  g_autoptr (MusterDocument) document = muster_document_new (text);
  g_autoptr (MusterWaypointFile) file = muster_waypoint_file_open (document);
  g_autoptr (MusterSimulation) simulation = muster_simulation_run (
    muster_waypoint_file_get_geometry (file), &(MusterSimulationOptions){ 100, TRUE, NULL, 200 });

  g_free (muster_timetable_to_csv (simulation));
  try_a_fix (MUSTER_MODEL (file));
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) input = g_bytes_new_static (data, size);
  g_autoptr (GBytes) output = NULL;
  g_autoptr (MusterIndex) index = NULL;
  MusterEncoding encoding;
  gsize length = size;
  char *text = muster_encoding_decode (
    g_string_free (g_string_new_len ((const char *) data, (gssize) size), FALSE), &length,
    &encoding, NULL);

  if (text == NULL)
    return 0;
  index = muster_index_new_take (text, length);
  output = muster_encoding_encode (encoding, index->bytes, NULL);
  g_assert_true (g_bytes_equal (input, output));
  compare_with_libxml2 (index);
  if (strstr (index->text, "<waypoints") != NULL)
    read_as_waypoints (index->text);
  else
    read_as_unit (index->text, 1U << (size % 3));
  return 0;
}
