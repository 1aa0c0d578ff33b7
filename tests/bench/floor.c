/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads as much of a tech tree as any check must: each XML file whole, and the header of every
 * other file. It uses nothing but the C library, and prints the numbers of files and bytes. */

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HEADER_SIZE 256

typedef struct {
  size_t n_files;
  size_t n_bytes;
} Totals;

static void
read_file (int folder, const char *name, Totals *totals)
{
  static char buffer[1 << 16];
  const char *suffix = strrchr (name, '.');
  const int is_xml = suffix != NULL && strcmp (suffix, ".xml") == 0;
  const int file = openat (folder, name, O_RDONLY);
  ssize_t n_read;

  if (file < 0)
    return;
  do {
    n_read = read (file, buffer, is_xml ? sizeof buffer : HEADER_SIZE);
    totals->n_bytes += n_read > 0 ? (size_t) n_read : 0;
  } while (is_xml && n_read > 0);
  totals->n_files++;
  close (file);
}

static void
read_folder (int parent, const char *name, Totals *totals)
{
  DIR *folder = fdopendir (openat (parent, name, O_RDONLY | O_DIRECTORY));
  const struct dirent *entry;

  if (folder == NULL)
    return;
  while ((entry = readdir (folder)) != NULL) {
    if (entry->d_type != DT_DIR)
      read_file (dirfd (folder), entry->d_name, totals);
    else if (entry->d_name[0] != '.')
      read_folder (dirfd (folder), entry->d_name, totals);
  }
  closedir (folder);
}

int
main (int argc, char **argv)
{
  Totals totals = { 0 };

  for (int i = 1; i < argc; i++)
    read_folder (AT_FDCWD, argv[i], &totals);
  printf ("%zu files, %zu bytes\n", totals.n_files, totals.n_bytes);
  return totals.n_files > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
