/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Forms and edits by key, in a small format of the test's own. */

#include "muster-field-shorthand.h"
#include "muster-form-layout.h"
#include "muster-model.h"
#include "support.h"

/* clang-format off */
static const MusterField root_field = {
  "r", GROUP, CHILDREN (
    { "size", INT, "Size", .default_value = "3" },
    { "secret", INT, "Secret", .flags = HIDDEN },
    { "glow", BOOL, "Glow", .flags = SWITCH, CHILDREN ({ "@red", FLOAT, "Red", REQUIRED, .initial = "0.5" }) },
    { "extra", INT, "Extra", .flags = ADVANCED, .initial = "7" },
    { "elsewhere", INT, "Elsewhere", .dialects = 2 }),
};
/* clang-format on */

G_DECLARE_FINAL_TYPE (TestModel, test_model, TEST, MODEL, MusterModel)

struct _TestModel {
  MusterModel parent_instance;
};

G_DEFINE_FINAL_TYPE (TestModel, test_model, MUSTER_TYPE_MODEL)

static guint
get_dialect (MusterModel *model)
{
  return 1;
}

static GStrv
list_names (MusterModel *model, const MusterField *field, const MusterNode *node)
{
  return NULL;
}

static void
test_model_class_init (TestModelClass *klass)
{
  MUSTER_MODEL_CLASS (klass)->get_dialect = get_dialect;
  MUSTER_MODEL_CLASS (klass)->list_names = list_names;
}

static void
test_model_init (TestModel *self)
{
}

static MusterModel *
open_text (const char *text)
{
  static const MusterFormat format = { .fields = &root_field };
  g_autoptr (MusterDocument) document = muster_document_new (text);

  return g_object_new (test_model_get_type (), "document", document, "format", &format, NULL);
}

static const MusterNode *
root_of (MusterModel *model)
{
  return muster_document_get_root (muster_model_get_document (model));
}

static const char *
text_of (MusterModel *model)
{
  return muster_document_get_index (muster_model_get_document (model))->text;
}

/* @keys are the rows' keys, with a + before an offer. */
static void
assert_form (const char *text, const char *keys)
{
  g_autoptr (MusterModel) model = open_text (text);
  g_autoptr (GArray) layout =
    muster_form_lay_out (muster_model_get_schema (model), root_of (model), FALSE);
  g_autoptr (GString) rows = g_string_new (NULL);

  for (guint i = 0; i < layout->len; i++) {
    const MusterFormRow *row = &g_array_index (layout, MusterFormRow, i);

    g_string_append_printf (rows, "%s%s%s", i > 0 ? " " : "",
                            row->kind == MUSTER_ROW_OFFER ? "+" : "", row->key);
  }
  g_assert_cmpstr (rows->str, ==, keys);
}

static void
test_form_plan (void)
{
  assert_form ("<r/>", "r size glow +extra");
  assert_form ("<r><glow value='true'/><extra value='1'/><secret value='1'/></r>",
               "r size extra glow glow/@red");
}

static void
change_root (MusterModel *model, void (*change) (MusterModel *, const GPtrArray *, const char *),
             const char *key)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  g_ptr_array_add (nodes, (gpointer) root_of (model));
  change (model, nodes, key);
}

static void
test_add_and_unset (void)
{
  const char *before = "<r>\n\t<size value=\"1\"/>\n</r>";
  g_autoptr (MusterModel) model = open_text (before);

  change_root (model, muster_model_add, "extra");
  g_assert_true (muster_model_set (model, root_of (model), "glow", "true", NULL));
  g_assert_cmpstr (
    text_of (model), ==,
    "<r>\n\t<size value=\"1\"/>\n\t<glow value=\"true\" red=\"0.5\"/>\n\t<extra value=\"7\"/>\n</r>");
  change_root (model, muster_model_unset, "extra");
  change_root (model, muster_model_unset, "glow");
  g_assert_cmpstr (text_of (model), ==, before);
}

static void
test_abort_keeps_redo (void)
{
  g_autoptr (MusterModel) model = open_text ("<r><size value='1'/></r>");
  MusterHistory *history = muster_document_get_history (muster_model_get_document (model));

  muster_model_set (model, root_of (model), "size", "2", NULL);
  muster_history_undo (history, NULL);
  muster_history_begin (history, NULL);
  muster_model_set (model, root_of (model), "size", "3", NULL);
  muster_model_set (model, root_of (model), "glow", "true", NULL);
  muster_history_abort (history);
  g_assert_cmpstr (text_of (model), ==, "<r><size value='1'/></r>");
  g_assert_false (muster_history_can_undo (history));
  muster_history_redo (history, NULL);
  g_assert_cmpstr (text_of (model), ==, "<r><size value='2'/></r>");
}

static void
test_misspelt_key (void)
{
  g_autoptr (MusterModel) model = open_text ("<r/>");
  const MusterSchema schema = muster_model_get_schema (model);

  g_assert_cmpint (muster_key_read_int (schema, root_of (model), "size"), ==, 3);
  g_assert_cmpint (muster_key_read_int (schema, root_of (model), "elsewhere"), ==, 0);
  g_test_expect_message ("Muster", G_LOG_LEVEL_CRITICAL, "*siez*");
  muster_key_read_int (schema, root_of (model), "siez");
  g_test_assert_expected_messages ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/model/form-plan", test_form_plan);
  g_test_add_func ("/model/add-and-unset", test_add_and_unset);
  g_test_add_func ("/model/abort-keeps-redo", test_abort_keeps_redo);
  g_test_add_func ("/model/misspelt-key", test_misspelt_key);
  return g_test_run ();
}
