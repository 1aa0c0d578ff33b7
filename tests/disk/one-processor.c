/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Preloading this keeps a program to one thread, so that its system calls come in a fixed order. */

#include <glib.h>

guint
g_get_num_processors (void)
{
  return 1;
}
