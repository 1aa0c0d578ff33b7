/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-reimport-job.h"

#include "muster-import-words.h"
#include "muster-job-dialog.h"
#include "muster-reimport.h"
#include "muster-ui.h"

typedef struct {
  MusterUnit *unit; /* not for the thread */
  MusterEngine engine;
  GPtrArray *origins;
  GPtrArray *imports; /* NULL until they are baked */
} Reimport;

static void
reimport_free (gpointer data)
{
  Reimport *self = data;

  g_object_unref (self->unit);
  g_ptr_array_unref (self->origins);
  g_clear_pointer (&self->imports, g_ptr_array_unref);
  g_free (self);
}

static gboolean
bake (gpointer data, GCancellable *cancellable, GError **error)
{
  Reimport *self = data;

  self->imports = muster_reimport_bake (self->origins, self->engine, cancellable, error);
  return self->imports != NULL;
}

static gboolean
finish (GtkWidget *near, gpointer data, GError **error)
{
  const Reimport *self = data;

  if (!muster_reimport_apply (self->imports, self->unit, error))
    return FALSE;
  for (guint i = 0; i < self->imports->len; i++) {
    g_autofree char *warning = muster_model_import_dup_warning (self->imports->pdata[i]);

    if (warning != NULL) {
      muster_ui_alert (near, _ ("Imported With Problems"), warning);
      return TRUE;
    }
  }
  muster_ui_toast (near, _ ("The models were imported again"));
  return TRUE;
}

void
muster_reimport_job_run (GtkWidget *near, MusterUnit *unit, GPtrArray *origins)
{
  Reimport *self = g_new (Reimport, 1);

  *self = (Reimport){ .unit = g_object_ref (unit),
                      .engine = muster_unit_get_engine (unit),
                      .origins = g_ptr_array_ref (origins) };
  muster_job_run (near, (MusterJob){ .heading = _ ("Importing Again"),
                                     .failure = _ ("Could Not Import the Model"),
                                     .work = bake,
                                     .finish = finish,
                                     .data = self,
                                     .free_data = reimport_free });
}
