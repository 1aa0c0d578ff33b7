/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-media-field.h"

#include "muster-field-row.h"
#include "muster-job-dialog.h"
#include "muster-media-import.h"
#include "muster-page.h"
#include "muster-ui.h"

#define OTHER_SOUND_SUFFIXES " mp3 flac opus oga aif aiff"

/* Returns: (transfer full): the suffixes of all that @field takes, separated by spaces. */
static char *
dup_suffixes (const MusterField *field)
{
  GString *suffixes = g_string_new (muster_role_traits[field->role].suffixes);
  g_autoptr (GSList) formats = field->role == MUSTER_ROLE_IMAGE ? gdk_pixbuf_get_formats () : NULL;

  if (field->role == MUSTER_ROLE_SOUND)
    g_string_append (suffixes, OTHER_SOUND_SUFFIXES);
  for (const GSList *format = formats; format != NULL; format = format->next) {
    g_auto (GStrv) extensions = gdk_pixbuf_format_get_extensions (format->data);

    for (char **extension = extensions; *extension != NULL; extension++)
      g_string_append_printf (suffixes, " %s", *extension);
  }
  return g_string_free (suffixes, FALSE);
}

static gboolean
prepare (gpointer import, GCancellable *cancellable, GError **error)
{
  return muster_media_import_prepare (import, cancellable, error);
}

static gboolean
finish (GtkWidget *page, gpointer import, GError **error)
{
  return muster_media_import_finish (import, error);
}

static void
take (gpointer row, const char *path)
{
  MusterFieldValue *value = muster_field_row_get_value (row);
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (GPtrArray) nodes = NULL;
  MusterMediaImport *import;

  if (value->subject == NULL)
    return;
  muster_field_value_forget_typing (value);
  nodes = muster_form_subject_list_nodes (value->subject);
  import = muster_media_import_new (MUSTER_TREE_FILE (value->model), nodes, value->row->field,
                                    value->row->key, path);
  /* The job belongs to the page, since the form may show something else before it ends. */
  muster_job_run (GTK_WIDGET (muster_page_of (row)),
                  (MusterJob){ .heading = _ ("Converting the File"),
                               .subject = name,
                               .failure = _ ("Could Not Use This File"),
                               .work = prepare,
                               .finish = finish,
                               .data = import,
                               .free_data = (GDestroyNotify) muster_media_import_free });
}

void
muster_media_field_choose (GtkWidget *near, const char *folder)
{
  GtkWidget *row = gtk_widget_get_ancestor (near, MUSTER_TYPE_FIELD_ROW);
  const MusterField *field = muster_field_row_get_value (MUSTER_FIELD_ROW (row))->row->field;
  g_autofree char *suffixes = dup_suffixes (field);

  muster_ui_choose_file (row,
                         (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                                          .title = _ (field->label),
                                          .folder = folder,
                                          .kind = _ (field->label),
                                          .suffixes = suffixes },
                         take);
}

gboolean
muster_media_field_drop (GtkWidget *window, double x, double y, GFile *file)
{
  GtkWidget *target = gtk_widget_pick (window, x, y, GTK_PICK_DEFAULT);
  GtkWidget *row = target != NULL ? gtk_widget_get_ancestor (target, MUSTER_TYPE_FIELD_ROW) : NULL;
  MusterFieldValue *value =
    row != NULL ? muster_field_row_get_value (MUSTER_FIELD_ROW (row)) : NULL;
  const char *path = g_file_peek_path (file);

  if (value == NULL || value->subject == NULL || !MUSTER_IS_TREE_FILE (value->model) ||
      !muster_field_names_media (value->row->field) || path == NULL ||
      g_str_has_suffix (path, ".xml") || g_file_test (path, G_FILE_TEST_IS_DIR))
    return FALSE;
  take (row, path);
  return TRUE;
}
