/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-memory.h"

#include <glib/gi18n.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include "muster-error.h"

/* A size below this is assumed to be available, which saves a system call. */
#define SMALL ((guint64) 16 * 1024 * 1024)
#define TWO_LARGE_PAGES ((gsize) 4 * 1024 * 1024)

gboolean
muster_memory_check_available (guint64 size, GError **error)
{
  g_autofree char *amount = NULL;
  void *room;

  if (size < SMALL)
    return TRUE;
  room = mmap (NULL, (gsize) MIN (size, G_MAXSIZE), PROT_READ | PROT_WRITE,
               MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room != MAP_FAILED)
    return munmap (room, (gsize) size) == 0;

  amount = g_format_size (size);
  return muster_fail (error, MUSTER_ERROR_LIMIT,
                      _ ("It needs about %s of memory, which is more than is available"), amount);
}

void
muster_memory_expect_filling (gpointer block)
{
  const gsize size = malloc_usable_size (block);

  /* Advise on the whole block: a part would split the mapping, and make realloc() copy it. */
  if (size >= TWO_LARGE_PAGES) {
    const gsize lead = GPOINTER_TO_SIZE (block) % (gsize) getpagesize ();

    madvise ((char *) block - lead, lead + size, MADV_HUGEPAGE);
  }
}
