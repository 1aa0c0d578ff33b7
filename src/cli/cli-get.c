/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli-selector.h"

#include <glib/gi18n.h>
#include <stdio.h>

#include "muster-key.h"
#include "muster-memory.h"
#include "muster-text.h"

/* These estimate the memory that json-glib needs for its tree and the printed text. */
#define JSON_BYTES_PER_MATCH 2000
#define JSON_BYTES_PER_KEY 400

static void
append_cell (GString *line, const char *text)
{
  g_autofree char *printable = muster_text_printable (text != NULL ? text : "");

  g_string_append_printf (line, "%s%s", line->len > 0 ? "\t" : "", printable);
}

static void
add_match (const Cli *self, JsonArray *matches, const char *file, const char *name,
           MusterModel *model, const MusterNode *node)
{
  JsonObject *match = cli_json_append_object (matches);
  JsonObject *values = json_object_new ();

  cli_json_add_text (match, "file", file);
  cli_json_add_text (match, "name", name);
  json_object_set_object_member (match, "values", values);
  for (char **key = self->arguments + 1; *key != NULL; key++) {
    g_autofree char *value = muster_key_dup_effective (muster_model_get_schema (model), node, *key);

    cli_json_add_text (values, *key, value);
  }
}

static void
print_match (const Cli *self, const char *file, const char *name, MusterModel *model,
             const MusterNode *node)
{
  g_autoptr (GString) line = g_string_new (NULL);

  append_cell (line, file);
  append_cell (line, name);
  for (char **key = self->arguments + 1; *key != NULL; key++) {
    g_autofree char *value = muster_key_dup_effective (muster_model_get_schema (model), node, *key);

    append_cell (line, value);
  }
  puts (line->str);
}

static gboolean
has_room_for_json (const Cli *self, guint n_matches, GError **error)
{
  return muster_memory_check_available (
    (guint64) n_matches *
      (JSON_BYTES_PER_MATCH + JSON_BYTES_PER_KEY * g_strv_length (self->arguments)),
    error);
}

CliStatus
cli_get (Cli *self, GOptionContext *context, GStrv *argv)
{
  g_auto (CliSelector) selector = { 0 };
  g_autoptr (CliInput) input = NULL;
  g_autoptr (JsonObject) result = json_object_new ();
  JsonArray *matches = cli_json_add_array (result, "matches");
  g_autoptr (GError) error = NULL;
  CliStatus status = CLI_DONE;
  guint n_matches = 0;

  cli_selector_add_options (&selector, context, FALSE);
  if (!cli_parse (self, context, NULL, argv, 2, G_MAXUINT) ||
      !cli_selector_settle (&selector, self))
    return CLI_MISUSED;
  for (char **key = self->arguments + 1; *key != NULL; key++) {
    if (!muster_key_is_valid (*key))
      return cli_fail (self, CLI_MISUSED,
                       _ ("“%s” is not a key such as speed or sound/@start-time"), *key);
  }
  input = cli_selector_open (&selector, self, self->arguments[0]);
  if (input == NULL)
    return CLI_MISUSED;

  for (guint i = 0; i < input->models->len; i++) {
    MusterModel *model = g_ptr_array_index (input->models, i);
    g_autoptr (GPtrArray) nodes = cli_selector_match (&selector, self, input, model, &status);
    g_autofree char *file = cli_input_display (input, cli_model_get_path (model));

    if (nodes == NULL && (self->json || status == CLI_MISUSED))
      return status;
    if (nodes == NULL)
      continue;
    if (self->json && !has_room_for_json (self, nodes->len, &error))
      return cli_fail (self, CLI_MISUSED, "%s: %s", file, error->message);

    n_matches += nodes->len;
    for (guint n = 0; n < nodes->len; n++) {
      const MusterNode *node = g_ptr_array_index (nodes, n);
      g_autofree char *name = cli_selector_dup_label (&selector, model, node);

      if (self->json)
        add_match (self, matches, file, name, model, node);
      else
        print_match (self, file, name, model, node);
    }
  }
  if (n_matches == 0 && status == CLI_DONE)
    return cli_selector_fail_unmatched (&selector, self, input);
  if (self->json)
    cli_json_print (result);
  return status;
}
