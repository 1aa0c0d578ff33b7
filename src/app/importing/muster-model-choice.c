/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-model-choice.h"

#include "muster-model-dialog.h"
#include "muster-rig-reader.h"
#include "muster-ui.h"

#define MUSTER_TYPE_MODEL_CHOICE (muster_model_choice_get_type ())
G_DECLARE_FINAL_TYPE (MusterModelChoice, muster_model_choice, MUSTER, MODEL_CHOICE, GObject)

struct _MusterModelChoice {
  GObject parent_instance;

  GtkWidget *near; /* unowned: the chooser answers only while it is there */
  MusterFaction *faction;
};

G_DEFINE_FINAL_TYPE (MusterModelChoice, muster_model_choice, G_TYPE_OBJECT)

static void
on_chosen (gpointer data, const char *path)
{
  const MusterModelChoice *self = data;

  if (self->faction->tree != NULL)
    muster_model_dialog_show_for_faction (self->near, self->faction, path);
  else
    muster_ui_toast (self->near, _ ("The faction is no longer in the tree"));
}

static void
muster_model_choice_finalize (GObject *object)
{
  g_clear_object (&MUSTER_MODEL_CHOICE (object)->faction);
  G_OBJECT_CLASS (muster_model_choice_parent_class)->finalize (object);
}

static void
muster_model_choice_class_init (MusterModelChoiceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_model_choice_finalize;
}

static void
muster_model_choice_init (MusterModelChoice *self)
{
}

void
muster_choose_model_for_faction (GtkWidget *near, MusterFaction *faction)
{
  g_autoptr (MusterModelChoice) self = g_object_new (MUSTER_TYPE_MODEL_CHOICE, NULL);

  if (faction->folder == NULL) {
    muster_ui_toast (near, _ ("A new unit needs a faction. Open the tree’s folder first"));
    return;
  }
  self->near = near;
  self->faction = g_object_ref (faction);
  muster_ui_choose_file (near,
                         (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                                          .title = _ ("New Unit From a Model"),
                                          .kind = _ ("glTF, FBX and OBJ Models"),
                                          .suffixes = MUSTER_RIG_SUFFIXES,
                                          .owner = self },
                         on_chosen);
}
