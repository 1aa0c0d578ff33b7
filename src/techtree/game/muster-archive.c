/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <locale.h>

#include "muster-error.h"

/* libarchive brings six more libraries, so it is opened only here, and no other start pays for
 * them. */
#define LIBRARY "libarchive.so.13"
#define CALL(name) ((__typeof__ (&(name))) dlsym (self->library, #name))

struct _MusterArchive {
  gpointer library; /* never closed */
  struct archive *writer;
  int fd;
  time_t time;
  /* libarchive takes names in the thread's charset, so that is UTF-8 while the archive lives. */
  locale_t utf8, old_locale;
};

static gboolean
check (MusterArchive *self, gboolean is_fine, GError **error)
{
  const int code = is_fine ? 0 : CALL (archive_errno) (self->writer);
  const char *message = is_fine ? NULL : CALL (archive_error_string) (self->writer);

  return is_fine ||
         muster_fail (error, MUSTER_ERROR_REFUSED, _ ("The archive cannot be written in “%s”: %s"),
                      g_get_tmp_dir (), code > 0 || message == NULL ? g_strerror (code) : message);
}

gboolean
muster_archive_format_parse (const char *path, MusterArchiveFormat *format, GError **error)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  *format = g_str_has_suffix (lower, ".zip") ? MUSTER_ARCHIVE_ZIP : MUSTER_ARCHIVE_7Z;
  return *format == MUSTER_ARCHIVE_ZIP || g_str_has_suffix (lower, ".7z") ||
         muster_fail (error, MUSTER_ERROR_REFUSED,
                      _ ("The name of the archive must end in .7z or .zip"));
}

MusterArchive *
muster_archive_new (MusterArchiveFormat format, time_t time, GError **error)
{
  g_autofree char *path = NULL;
  gpointer library = dlopen (LIBRARY, RTLD_LAZY);
  const int fd = library != NULL ? g_file_open_tmp ("muster-XXXXXX", &path, error) : -1;
  g_autoptr (MusterArchive) self = NULL;
  int status;

  if (library == NULL)
    muster_fail (error, MUSTER_ERROR_REFUSED, "%s", dlerror ());
  if (fd < 0)
    return NULL;
  g_unlink (path);
  self = g_new (MusterArchive, 1);
  *self = (MusterArchive){
    .library = library, .fd = fd, .time = time, .utf8 = newlocale (LC_CTYPE_MASK, "C.UTF-8", NULL)
  };
  self->writer = CALL (archive_write_new) ();
  self->old_locale = uselocale (self->utf8);
  status = format == MUSTER_ARCHIVE_ZIP ? CALL (archive_write_set_format_zip) (self->writer)
                                        : CALL (archive_write_set_format_7zip) (self->writer);
  /* The higher levels of LZMA take several times as long, and most of a mod is compressed already.
   */
  if (status == ARCHIVE_OK)
    status = CALL (archive_write_set_options) (
      self->writer, format == MUSTER_ARCHIVE_ZIP ? "hdrcharset=UTF-8" : "compression-level=1");
  if (status == ARCHIVE_OK)
    status = CALL (archive_write_open_fd) (self->writer, fd);
  return check (self, status == ARCHIVE_OK, error) ? g_steal_pointer (&self) : NULL;
}

void
muster_archive_free (MusterArchive *self)
{
  CALL (archive_write_free) (self->writer);
  uselocale (self->old_locale);
  g_clear_pointer (&self->utf8, freelocale);
  g_close (self->fd, NULL);
  g_free (self);
}

gboolean
muster_archive_add (MusterArchive *self, const char *name, GBytes *contents, GError **error)
{
  struct archive_entry *entry = CALL (archive_entry_new) ();
  const gsize size = contents != NULL ? g_bytes_get_size (contents) : 0;
  int status;

  CALL (archive_entry_set_pathname) (entry, name);
  CALL (archive_entry_set_mode) (entry, contents != NULL ? AE_IFREG | 0644 : AE_IFDIR | 0755);
  CALL (archive_entry_set_size) (entry, (la_int64_t) size);
  CALL (archive_entry_set_mtime) (entry, self->time, 0);
  status = CALL (archive_write_header) (self->writer, entry);
  CALL (archive_entry_free) (entry);
  return check (
    self,
    status == ARCHIVE_OK &&
      (size == 0 || CALL (archive_write_data) (self->writer, g_bytes_get_data (contents, NULL),
                                               size) == (la_ssize_t) size),
    error);
}

GBytes *
muster_archive_finish (MusterArchive *self, GError **error)
{
  g_autoptr (GMappedFile) file =
    check (self, CALL (archive_write_close) (self->writer) == ARCHIVE_OK, error)
      ? g_mapped_file_new_from_fd (self->fd, FALSE, error)
      : NULL;

  return file != NULL ? g_mapped_file_get_bytes (file) : NULL;
}
