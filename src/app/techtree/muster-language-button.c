/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-language-button.h"

#include "muster-dialog.h"
#include "muster-lexicon.h"
#include "muster-name-entry.h"
#include "muster-ui.h"

struct _MusterLanguageButton {
  AdwBin parent_instance;

  GtkMenuButton *button;

  MusterTree *tree;
  char *language;
  MusterNameEntry *new_name; /* weak: in the dialog that asks for one */
};

G_DEFINE_FINAL_TYPE (MusterLanguageButton, muster_language_button, ADW_TYPE_BIN)

enum {
  PROP_TREE = 1,
  PROP_LANGUAGE
};

static void
show_language (MusterLanguageButton *self)
{
  g_autofree char *name =
    g_strdup_printf (_ ("Language: %s"), muster_language_button_get_language (self));

  gtk_menu_button_set_label (self->button, muster_language_button_get_language (self));
  muster_ui_name (self->button, name);
}

static void
prepare_menu (GtkMenuButton *button, gpointer data)
{
  MusterLanguageButton *self = data;
  g_autoptr (MusterLexicon) lexicon = muster_lexicon_new (self->tree);
  const GPtrArray *languages = muster_lexicon_get_languages (lexicon);
  const char *base = muster_tree_get_base_language (self->tree);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) choices = g_menu_new ();

  g_menu_append (menu, _ ("Table of All Texts"), "language.show-table");
  g_menu_append (menu, _ ("New Language…"), "tree.add-language");
  muster_ui_append_item (choices, base, "language.choose", g_variant_new_string (base));
  for (guint i = 0; i < languages->len; i++) {
    if (!g_str_equal (languages->pdata[i], base))
      muster_ui_append_item (choices, languages->pdata[i], "language.choose",
                             g_variant_new_string (languages->pdata[i]));
  }
  g_menu_append_section (menu, NULL, G_MENU_MODEL (choices));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
on_chosen (GtkWidget *widget, const char *action, GVariant *language)
{
  g_object_set (widget, "language", g_variant_get_string (language, NULL), NULL);
}

/* The table stands for the language files, so a tree that has none is asked for its first. */
static void
on_show_table (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterLanguageButton *self = MUSTER_LANGUAGE_BUTTON (widget);
  const GPtrArray *files = muster_tree_get_files (self->tree);
  MusterTreeFile *found = NULL;

  for (guint i = files->len; i > 0; i--) {
    g_autofree char *language = muster_tree_file_dup_language (files->pdata[i - 1]);

    if (language != NULL &&
        (found == NULL || g_str_equal (language, muster_language_button_get_language (self))))
      found = files->pdata[i - 1];
  }
  if (found != NULL)
    gtk_widget_activate_action (widget, "tree.show-file", "^ay", muster_tree_file_get_path (found));
  else
    muster_language_button_ask_new (self, widget);
}

static void
on_name_typed (MusterLanguageButton *self, MusterNameEntry *entry)
{
  g_autoptr (GError) error = NULL;

  muster_dialog_set_acceptable (
    gtk_widget_get_root (GTK_WIDGET (entry)),
    muster_tree_check_new_language (self->tree, muster_name_entry_get_text (entry), &error));
  muster_name_entry_show_refusal (entry, error);
}

static void
on_name_accepted (MusterLanguageButton *self, const char *response, MusterDialog *dialog)
{
  const char *name = muster_name_entry_get_text (self->new_name);
  g_autoptr (GError) error = NULL;

  if (muster_tree_add_language (self->tree, name, &error))
    g_object_set (self, "language", name, NULL);
  else if (muster_dialog_get_near (dialog) != NULL)
    muster_ui_alert (muster_dialog_get_near (dialog), _ ("Could Not Create It"), error->message);
}

static void
muster_language_button_get_property (GObject *object, guint id, GValue *value, GParamSpec *property)
{
  g_value_set_string (value, MUSTER_LANGUAGE_BUTTON (object)->language);
}

static void
muster_language_button_set_property (GObject *object, guint id, const GValue *value,
                                     GParamSpec *property)
{
  MusterLanguageButton *self = MUSTER_LANGUAGE_BUTTON (object);

  if (id == PROP_TREE) {
    self->tree = g_value_dup_object (value);
    g_signal_connect_object (self->tree, "changed", G_CALLBACK (show_language), self,
                             G_CONNECT_SWAPPED);
  } else {
    g_free (self->language);
    self->language = g_value_dup_string (value);
  }
  show_language (self);
}

static void
muster_language_button_finalize (GObject *object)
{
  MusterLanguageButton *self = MUSTER_LANGUAGE_BUTTON (object);

  g_clear_weak_pointer (&self->new_name);
  g_clear_object (&self->tree);
  g_free (self->language);
  G_OBJECT_CLASS (muster_language_button_parent_class)->finalize (object);
}

static void
muster_language_button_class_init (MusterLanguageButtonClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = muster_language_button_get_property;
  object_class->set_property = muster_language_button_set_property;
  object_class->finalize = muster_language_button_finalize;
  g_object_class_install_property (object_class, PROP_TREE,
                                   g_param_spec_object ("tree", NULL, NULL, MUSTER_TYPE_TREE,
                                                        G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property (
    object_class, PROP_LANGUAGE,
    g_param_spec_string ("language", NULL, NULL, NULL, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("techtree/language-button"));
  gtk_widget_class_bind_template_child (widget_class, MusterLanguageButton, button);
  gtk_widget_class_install_action (widget_class, "language.choose", "s", on_chosen);
  gtk_widget_class_install_action (widget_class, "language.show-table", NULL, on_show_table);
}

static void
muster_language_button_init (MusterLanguageButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->button, prepare_menu, self, NULL);
}

const char *
muster_language_button_get_language (MusterLanguageButton *self)
{
  return self->language != NULL ? self->language : muster_tree_get_base_language (self->tree);
}

void
muster_language_button_ask_new (MusterLanguageButton *self, GtkWidget *near)
{
  MusterDialog *dialog = muster_dialog_new (
    MUSTER_TYPE_DIALOG, near, _ ("New Language"),
    muster_tree_get_engine (self->tree) == MUSTER_ENGINE_MEGAGLEST
      ? _ (
          "Name it as MegaGlest does, such as “german” or “portuguese-brazil”. The language “default” fills the gaps of all others.")
      : _ ("Give the code that GAE uses, such as “en” or “de”."));
  GtkWidget *entry = g_object_new (MUSTER_TYPE_NAME_ENTRY, NULL);

  g_set_weak_pointer (&self->new_name, MUSTER_NAME_ENTRY (entry));
  muster_dialog_set_child (dialog, entry);
  muster_dialog_ask (dialog, _ ("C_reate"), ADW_RESPONSE_SUGGESTED, NULL);
  muster_dialog_set_acceptable (dialog, FALSE);
  g_signal_connect_object (entry, "changed", G_CALLBACK (on_name_typed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (dialog, "response::accept", G_CALLBACK (on_name_accepted), self,
                           G_CONNECT_SWAPPED);
  muster_dialog_present (dialog);
  gtk_widget_grab_focus (entry);
}
