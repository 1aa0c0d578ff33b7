/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Runs a fuzz target on every file below the paths that are given. */

#include "fuzz.h"
#include "support.h"

int
main (int argc, char **argv)
{
  guint count = 0;

  for (int i = 1; i < argc; i++) {
    g_autoptr (GPtrArray) files = support_list_files (argv[i], "");

    for (guint f = 0; f < files->len; f++, count++) {
      g_autoptr (GBytes) bytes = support_read (g_ptr_array_index (files, f));

      LLVMFuzzerTestOneInput (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
    }
  }
  g_assert_cmpuint (count, >, 0);
  return 0;
}
