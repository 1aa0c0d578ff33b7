/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>

#include "cli-save.h"
#include "muster-rig-reader.h"

static const struct {
  const char *name;
  CliStatus (*run) (Cli *self, GOptionContext *context, GStrv *argv);
  const char *synopsis;
  const char *summary;
} commands[] = {
  { "check", cli_check, "PATH…",
    N_ ("Say what the engine would refuse, and what is surely not meant") },
  { "get", cli_get, "PATH SELECTOR KEY…", N_ ("Print values") },
  { "set", cli_set, "PATH SELECTOR ASSIGNMENT…",
    N_ ("Change values: KEY=VALUE, KEY*=FACTOR or KEY+=AMOUNT") },
  { "rename", cli_rename,
    "PATH (--skill | --node | --agent | --unit | --upgrade | --faction | --resource | --attack-type | --armor-type) OLD NEW",
    N_ ("Rename, and follow every reference") },
  { "new", cli_new,
    "(tree FOLDER | faction TREE NAME | resource TREE NAME | unit FACTION NAME | upgrade FACTION NAME)",
    N_ ("Make one that the engine loads") },
  { "delete", cli_delete, "PATH (--unit | --upgrade | --faction | --resource) NAME",
    N_ ("Move it to the trash, if nothing refers to it") },
  { "uses", cli_uses,
    "PATH (--unit | --upgrade | --faction | --resource | --attack-type | --armor-type | --file) NAME",
    N_ ("List each mention") },
  { "pack", cli_pack, "TREE OUT", N_ ("Write a .7z or a .zip that players can install") },
  { "timing", cli_timing, "UNIT_FILE", N_ ("Show what each skill does and when") },
  { "play", cli_play, "UNIT_FILE --command NAME",
    N_ ("Play one command, and say how long it takes") },
  { "duel", cli_duel, "A_UNIT_FILE B_UNIT_FILE", N_ ("Fight two units, and say who wins") },
  { "battle", cli_battle, "A_UNIT_FILE B_UNIT_FILE (--a-count N --b-count N | --budget PRICE)",
    N_ ("Fight two armies, and say how often each wins") },
  { "tech", cli_tech, "FACTION [--goal NAME]",
    N_ ("Show what unlocks what, and how soon it can be had") },
  { "convert", cli_convert, "SOURCE (OUT | --list)",
    N_ ("Turn a model, a sound or an image into what the engines read") },
  { "simulate", cli_simulate, "WAYPOINT_FILE", N_ ("Show the agents’ timetable") },
  { "retime", cli_retime, "WAYPOINT_FILE --agent NAME --node NAME --at SECONDS",
    N_ ("Make an agent arrive at a given time") },
  { "route", cli_route, "WAYPOINT_FILE --node NAME",
    N_ ("Lead a leg round the obstacles of the scene") },
  { "import", cli_import, "WAYPOINT_FILE ROUTE --path NAME",
    N_ ("Add a table, a GPX track or an SVG path to a path") },
  { "export", cli_export, "WAYPOINT_FILE OUT.glb",
    N_ ("Write the simulation as an animated glTF") },
};

static void
print_usage (FILE *stream)
{
  g_autoptr (GString) text = g_string_new (_ ("Usage: muster-cli COMMAND [OPTION…] ARGUMENT…"));

  g_string_append (text, "\n\n");
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    g_string_append_printf (text, "  %s %s\n      %s\n", commands[i].name, commands[i].synopsis,
                            _ (commands[i].summary));
  (void) fprintf (stream, "%s\n%s\n", text->str,
                  _ ("“muster-cli COMMAND --help” lists a command’s options."));
}

static CliStatus
run (Cli *cli, GStrv *argv)
{
  const char *name = (*argv)[1];

  if (name == NULL) {
    print_usage (stderr);
    return CLI_MISUSED;
  }
  if (g_str_equal (name, "--version")) {
    cli_print_line ("muster-cli %s", PACKAGE_VERSION);
    return CLI_DONE;
  }
  if (g_strv_contains ((const char *const[]){ "--help", "-h", "help", NULL }, name)) {
    print_usage (stdout);
    return CLI_DONE;
  }
  /* The common options may come before the command. */
  for (guint at = 1; (name = (*argv)[at]) != NULL;
       at += g_str_equal (name, "--engine") && (*argv)[at + 1] != NULL ? 2 : 1) {
    for (gsize i = 0; i < G_N_ELEMENTS (commands); i++) {
      g_autofree char *synopsis = g_strconcat (name, " ", commands[i].synopsis, NULL);
      g_autoptr (GOptionContext) context =
        g_str_equal (name, commands[i].name) ? g_option_context_new (synopsis) : NULL;

      if (context == NULL)
        continue;
      g_option_context_set_summary (context, _ (commands[i].summary));
      return commands[i].run (cli, context, argv);
    }
    if (name[0] != '-')
      break;
  }
  return cli_fail (cli, CLI_MISUSED, _ ("“%s” is no command; “muster-cli --help” lists them"),
                   name != NULL ? name : (*argv)[1]);
}

int
main (int argc, char **argv)
{
  /* The trees are never freed: freeing one would add a twentieth to the time of its check. */
  static Cli cli;
  g_auto (GStrv) arguments = g_strdupv (argv);
  CliStatus status;

#ifdef M_MMAP_THRESHOLD
  /* With its adaptive threshold, glibc would keep the memory of a large file's old index. */
  mallopt (M_MMAP_THRESHOLD, 1024 * 1024);
  /* Without padding, each thread's heap would grow a page at a time. */
  mallopt (M_TOP_PAD, 1024 * 1024);
#endif
  /* Exceeding the file size limit must give an error to report, and not kill the process. */
  (void) signal (SIGXFSZ, SIG_IGN);
  (void) setlocale (LC_ALL, "");
  /* Scripts read the numbers, and all that Muster reads and prints is UTF-8. */
  (void) setlocale (LC_NUMERIC, "C");
  if (!g_get_charset (NULL))
    (void) setlocale (LC_CTYPE, "C.UTF-8");
  bindtextdomain (GETTEXT_PACKAGE, g_getenv ("MUSTER_LOCALE_DIR") != NULL
                                     ? g_getenv ("MUSTER_LOCALE_DIR")
                                     : LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  muster_rig_reader_serve (argc, argv);
  g_set_prgname ("muster-cli");

  cli.json = g_strv_contains ((const char *const *) argv, "--json");
  cli.trees = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  status = run (&cli, &arguments);
  g_strfreev (cli.arguments);
  if (fflush (stdout) != 0 || ferror (stdout)) {
    cli_fail (&(Cli){ 0 }, CLI_MISUSED, _ ("Cannot write the output: %s"), g_strerror (errno));
    /* A script takes a failure to mean that no file has changed. */
    if (!cli.has_saved)
      status = CLI_MISUSED;
  }
  cli_end_if_interrupted (&cli);
  return (int) status;
}
