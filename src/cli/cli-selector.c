/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli-selector.h"

#include <glib/gi18n.h>

#include "muster-syntax.h"

static const char *const option_names[CLI_N_SELECTORS] = { "skill", "node",  "agent",
                                                           "type",  "xpath", "kind" };
static const char *const kind_names[] = {
  [MUSTER_TREE_FILE_UNIT] = "unit",       [MUSTER_TREE_FILE_UPGRADE] = "upgrade",
  [MUSTER_TREE_FILE_FACTION] = "faction", [MUSTER_TREE_FILE_RESOURCE] = "resource",
  [MUSTER_TREE_FILE_TECH] = "tech",       [MUSTER_TREE_FILE_PARTICLES] = "particles"
};

static void
match_skills (const CliSelector *self, MusterUnit *unit, GPtrArray *nodes)
{
  const char *value = self->values[self->kind];
  const MusterSkillType type = muster_skill_type_from_name (value, MUSTER_ENGINE_AUTOMATIC);
  const MusterNode *skills = muster_unit_get_section (unit, "skills");

  if (self->kind == CLI_SELECT_SKILL && muster_skill_find (skills, value) != NULL)
    g_ptr_array_add (nodes, (gpointer) muster_skill_find (skills, value));
  if (self->kind != CLI_SELECT_TYPE || type == MUSTER_SKILL_UNKNOWN)
    return;
  MUSTER_FOREACH_NAMED (skill, skills, "skill") {
    if (muster_skill_type_of (skill, MUSTER_ENGINE_AUTOMATIC) == type)
      g_ptr_array_add (nodes, (gpointer) skill);
  }
}

static void
match_in_paths (const CliSelector *self, const MusterNode *root, GPtrArray *nodes)
{
  if (self->kind != CLI_SELECT_NODE && self->kind != CLI_SELECT_AGENT)
    return;
  MUSTER_FOREACH_NAMED (path, root, "path") {
    MUSTER_FOREACH_NAMED (node, path, option_names[self->kind]) {
      if (nodes->len == 0 && muster_node_has_value (node, "name", self->values[self->kind]))
        g_ptr_array_add (nodes, (gpointer) node);
    }
  }
}

static void
match_whole_file (MusterTreeFile *file, GPtrArray *nodes)
{
  const MusterNode *node = MUSTER_IS_UNIT (file)
                             ? muster_unit_get_section (MUSTER_UNIT (file), "parameters")
                             : muster_tree_file_get_root (file);

  if (node != NULL && !muster_node_is (node, "link"))
    g_ptr_array_add (nodes, (gpointer) node);
}

static gboolean
settle_kind (CliSelector *self, const Cli *cli)
{
  const char *name = self->values[CLI_SELECT_KIND];

  for (self->file_kind = 0; self->file_kind < G_N_ELEMENTS (kind_names); self->file_kind++) {
    if (name == NULL || g_str_equal (name, kind_names[self->file_kind]))
      return TRUE;
  }
  cli_fail (cli, CLI_MISUSED, _ ("“%s” is not one of %s"), name,
            "unit, upgrade, faction, resource, tech, particles");
  return FALSE;
}

void
cli_selector_add_options (CliSelector *self, GOptionContext *context, gboolean by_name)
{
  /* The values are declared as file names, since GLib does not convert those from the locale. */
  GOptionEntry entries[] = {
    { "skill", 0, 0, G_OPTION_ARG_FILENAME, &self->values[CLI_SELECT_SKILL],
      _ ("Select the skill of this name"), "NAME" },
    { "node", 0, 0, G_OPTION_ARG_FILENAME, &self->values[CLI_SELECT_NODE],
      _ ("Select the waypoint of this name"), "NAME" },
    { "agent", 0, 0, G_OPTION_ARG_FILENAME, &self->values[CLI_SELECT_AGENT],
      _ ("Select the agent of this name"), "NAME" },
    { "type", 0, 0, G_OPTION_ARG_FILENAME, &self->values[CLI_SELECT_TYPE],
      _ ("Select all skills of this type"), "SKILL_TYPE" },
    { "xpath", 0, 0, G_OPTION_ARG_FILENAME, &self->values[CLI_SELECT_XPATH],
      _ ("Select the elements that this XPath 1.0 expression gives"), "EXPRESSION" },
    { "kind", 0, 0, G_OPTION_ARG_FILENAME, &self->values[CLI_SELECT_KIND],
      _ ("Select the files of this kind"), "unit|upgrade|faction|resource|tech|particles" },
    { 0 },
  };

  if (by_name)
    entries[CLI_SELECT_TYPE] = (GOptionEntry){ 0 };
  g_option_context_add_main_entries (context, entries, NULL);
}

gboolean
cli_selector_settle (CliSelector *self, const Cli *cli)
{
  guint count = 0;

  for (CliSelectorKind kind = 0; kind < CLI_N_SELECTORS; kind++) {
    if (self->values[kind] != NULL && (kind != CLI_SELECT_KIND || count == 0)) {
      self->kind = kind;
      count++;
    }
  }
  if (count != 1)
    cli_fail (cli, CLI_MISUSED, _ ("Give exactly one selector, such as --skill NAME"));
  return count == 1 && settle_kind (self, cli);
}

CliInput *
cli_selector_open (const CliSelector *self, Cli *cli, const char *argument)
{
  CliInput *input = cli_input_open (cli, argument);

  if (input != NULL && self->values[CLI_SELECT_KIND] != NULL)
    cli_input_choose_kind (input, self->file_kind);
  return input;
}

gboolean
cli_selector_is_given (const CliSelector *self)
{
  for (CliSelectorKind kind = 0; kind < CLI_N_SELECTORS; kind++) {
    if (self->values[kind] != NULL)
      return TRUE;
  }
  return FALSE;
}

GPtrArray *
cli_selector_match (const CliSelector *self, const Cli *cli, const CliInput *input,
                    MusterModel *model, CliStatus *status)
{
  const MusterIndex *index = muster_document_get_index (muster_model_get_document (model));
  g_autoptr (GError) error = NULL;
  GPtrArray *nodes;

  if (muster_index_is_broken (index)) {
    g_autofree char *file = cli_input_display (input, cli_model_get_path (model));
    g_autofree char *cause = muster_syntax_describe_fault (index);
    const MusterPosition position = muster_index_locate (index, index->fault.start);

    *status =
      cli_fail (cli, CLI_FAILED, "%s:%u:%u: %s", file, position.line, position.column, cause);
    return NULL;
  }
  if (self->kind == CLI_SELECT_XPATH) {
    nodes = muster_syntax_select (index, self->values[CLI_SELECT_XPATH], &error);
    if (nodes == NULL)
      *status = cli_fail (cli, CLI_MISUSED, "%s", error->message);
    return nodes;
  }
  nodes = g_ptr_array_new ();
  if (self->kind == CLI_SELECT_KIND)
    match_whole_file (MUSTER_TREE_FILE (model), nodes);
  else if (MUSTER_IS_UNIT (model))
    match_skills (self, MUSTER_UNIT (model), nodes);
  else
    match_in_paths (self, muster_index_get_root (index), nodes);
  return nodes;
}

CliStatus
cli_selector_fail_unmatched (const CliSelector *self, const Cli *cli, const CliInput *input)
{
  return cli_fail (cli, CLI_FAILED, _ ("%s: nothing matches --%s “%s”"), input->argument,
                   option_names[self->kind], self->values[self->kind]);
}

void
cli_selector_clear (CliSelector *self)
{
  for (CliSelectorKind kind = 0; kind < CLI_N_SELECTORS; kind++)
    g_free (self->values[kind]);
}

char *
cli_selector_dup_label (const CliSelector *self, MusterModel *model, const MusterNode *node)
{
  char *name;

  if (self->kind == CLI_SELECT_KIND)
    return g_strdup (muster_tree_file_get_name (MUSTER_TREE_FILE (model)));
  name = muster_node_attribute (node, "name") != NULL ? muster_node_dup (node, "name")
                                                      : muster_skill_dup_name (node);
  return name != NULL ? name : muster_node_dup_name (node);
}
