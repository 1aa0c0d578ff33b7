/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>

#include "muster-application.h"
#include "muster-rig-reader.h"

int
main (int argc, char **argv)
{
  g_autoptr (MusterApplication) application = NULL;

  /* Ignore SIGXFSZ, so that exceeding the file size limit is an error to report. The signal would
   * kill the program and lose unsaved work. */
  (void) signal (SIGXFSZ, SIG_IGN);
  (void) setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, g_getenv ("MUSTER_LOCALE_DIR") != NULL
                                     ? g_getenv ("MUSTER_LOCALE_DIR")
                                     : LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  muster_rig_reader_serve (argc, argv);
  g_set_application_name ("Muster");

  application = muster_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
