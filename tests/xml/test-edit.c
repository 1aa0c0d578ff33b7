/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Edits as text in and exact text out, and the properties that hold for any run of them. */

#include <string.h>

#include "muster-diff.h"
#include "muster-document.h"
#include "muster-layout.h"
#include "muster-text.h"
#include "support.h"

typedef void (*EditFunc) (MusterEdit *edit, const MusterNode *root);

static void
assert_edit (const char *before, EditFunc func, const char *after)
{
  g_autoptr (MusterDocument) document = muster_document_new (before);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);

  func (edit, muster_document_get_root (document));
  muster_document_apply (document, edit);
  g_assert_cmpstr (muster_document_get_index (document)->text, ==, after);
  muster_history_undo (muster_document_get_history (document), NULL);
  g_assert_cmpstr (muster_document_get_index (document)->text, ==, before);
  g_assert_false (muster_document_is_modified (document));
}

static void
set_value (MusterEdit *edit, const MusterNode *root)
{
  muster_edit_set_attribute (edit, muster_node_child (root, "a"), "v", "<'\"&");
}

static void
insert_last (MusterEdit *edit, const MusterNode *root)
{
  muster_edit_insert (edit, muster_place_last (root), "<n v=\"1\">\n\t<m/>\n</n>\n");
}

static void
remove_a (MusterEdit *edit, const MusterNode *root)
{
  muster_edit_remove_element (edit, muster_node_child (root, "a"));
}

static void
test_set_attribute (void)
{
  assert_edit ("<r><a  v = \"1.50\" w='2'/></r>", set_value,
               "<r><a  v = \"&lt;'&quot;&amp;\" w='2'/></r>");
  assert_edit ("<r><a w='2' /></r>", set_value, "<r><a w='2' v='&lt;&apos;\"&amp;' /></r>");
}

static void
test_insert_copies_neighbours (void)
{
  assert_edit ("<r>\r\n  <a v='1' />\r\n</r>", insert_last,
               "<r>\r\n  <a v='1' />\r\n  <n v='1'>\r\n    <m />\r\n  </n>\r\n</r>");
  assert_edit ("<r><a v=\"1\"/></r>", insert_last, "<r><a v=\"1\"/><n v=\"1\"><m/></n></r>");
}

static void
test_remove_keeps_comments (void)
{
  assert_edit ("<r>\n\t<!-- x -->\n\t<a/>\n\t<b/>\n</r>", remove_a,
               "<r>\n\t<!-- x -->\n\n\t<b/>\n</r>");
  assert_edit ("<r><!-- x --> <a/><b/></r>", remove_a, "<r><!-- x --> <b/></r>");
}

static void
test_selection_sleeps_while_broken (void)
{
  g_autoptr (MusterDocument) document = muster_document_new ("<r><a/><b v=\"1\"/></r>");

  muster_document_select (document, muster_node_child (muster_document_get_root (document), "b"));
  muster_document_set_text (document, "<r><x><a/><b v=\"1\"/></r>");
  g_assert_null (muster_document_get_root (document));
  muster_document_set_text (document, "<r><x/><a/><b v=\"1\"/></r>");
  g_assert_true (muster_node_is (muster_document_get_selected (document), "b"));
}

static void
assert_same_index (const MusterIndex *index)
{
  g_autoptr (MusterIndex) fresh = muster_index_new (index->text);

  g_assert_cmpint (index->fault.kind, ==, fresh->fault.kind);
  g_assert_cmpuint (index->n_nodes, ==, fresh->n_nodes);
  g_assert_cmpuint (index->quirks->len, ==, fresh->quirks->len);
  for (guint32 i = 0; i < index->n_nodes; i++) {
    guint count, fresh_count;
    const MusterAttribute *attributes = muster_node_attributes (&index->nodes[i], &count);
    const MusterAttribute *fresh_attributes =
      muster_node_attributes (&fresh->nodes[i], &fresh_count);
    MusterNode node = index->nodes[i];

    node.index = fresh;
    g_assert_cmpmem (&node, sizeof node, &fresh->nodes[i], sizeof node);
    g_assert_cmpmem (attributes, count * sizeof *attributes, fresh_attributes,
                     fresh_count * sizeof *attributes);
  }
}

static void
edit_at_random (GRand *random, MusterDocument *document)
{
  static const char *const scraps[] = { "",        "<",    "\"", "<!--",  "-->",
                                        "</node>", "<x/>", "\r", "&amp;", "7" };
  const MusterIndex *index = muster_document_get_index (document);
  const MusterNode *node = index->n_nodes > 3 && !muster_index_is_broken (index)
                             ? &index->nodes[g_rand_int_range (random, 2, (int) index->n_nodes)]
                             : NULL;
  const guint32 at = (guint32) g_rand_int_range (random, 0, (int) index->length);
  const char *scrap = scraps[g_rand_int_range (random, 0, G_N_ELEMENTS (scraps))];
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);

  switch (node != NULL ? g_rand_int_range (random, 0, 12) : 0) {
  case 0:
    muster_edit_splice (edit, at, MIN (at + 2, index->length), scrap);
    break;
  case 1:
  case 2:
    muster_edit_remove_element (edit, node);
    break;
  case 3:
  case 4:
    muster_edit_insert (edit, muster_place_last (node), "<n v=\"1\"/>");
    break;
  case 5:
    muster_edit_rename_element (edit, node, "other");
    break;
  default:
    muster_edit_set_attribute (edit, node, g_rand_boolean (random) ? "x" : "name", scrap);
  }
  muster_document_apply (document, edit);
}

static void
test_random_edits_undo (void)
{
  g_autofree char *path = support_find_example ("patrol.xml");
  g_autoptr (GBytes) original = support_read (path);

  for (guint32 seed = 1; seed <= 60; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (MusterDocument) document = muster_document_load (path, NULL);
    MusterHistory *history = muster_document_get_history (document);
    g_autoptr (GBytes) edited = NULL;

    for (guint i = 0; i < 30; i++) {
      edit_at_random (random, document);
      assert_same_index (muster_document_get_index (document));
    }
    edited = g_bytes_ref (muster_document_get_index (document)->bytes);
    while (muster_history_can_undo (history))
      muster_history_undo (history, NULL);
    g_assert_true (g_bytes_equal (muster_document_get_index (document)->bytes, original));
    assert_same_index (muster_document_get_index (document));
    while (muster_history_can_redo (history))
      muster_history_redo (history, NULL);
    g_assert_true (g_bytes_equal (muster_document_get_index (document)->bytes, edited));
  }
}

static void
test_diff (void)
{
  g_autofree char *diff = muster_diff_unified ("a\nb\nc", "a\nB\nc", "old", "new");

  g_assert_cmpstr (
    diff, ==, "--- old\n+++ new\n@@ -1,3 +1,3 @@\n a\n-b\n+B\n c\n\\ No newline at end of file\n");
}

static void
test_text_stays_text (void)
{
  g_autoptr (GString) csv = g_string_new (NULL);
  g_autofree char *printable = muster_text_printable ("a\033[2Jb");
  g_autofree char *escaped = muster_text_escape ("ä€☃", '"', "ISO-8859-1");

  muster_csv_append_text (csv, "=1+\"x\",");
  g_assert_cmpstr (csv->str, ==, "\"'=1+\"\"x\"\",\"");
  g_assert_null (strchr (printable, '\033'));
  g_assert_true (g_str_has_prefix (escaped, "ä&#"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/edit/set-attribute", test_set_attribute);
  g_test_add_func ("/edit/insert-copies-neighbours", test_insert_copies_neighbours);
  g_test_add_func ("/edit/remove-keeps-comments", test_remove_keeps_comments);
  g_test_add_func ("/edit/selection-sleeps-while-broken", test_selection_sleeps_while_broken);
  g_test_add_func ("/edit/random-edits-undo", test_random_edits_undo);
  g_test_add_func ("/edit/diff", test_diff);
  g_test_add_func ("/edit/text-stays-text", test_text_stays_text);
  return g_test_run ();
}
