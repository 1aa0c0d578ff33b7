/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-overview.h"

#include <glib/gi18n.h>

#include "muster-describe.h"
#include "muster-icon.h"
#include "muster-ui.h"
#include "muster-usage-list.h"

#define NAMED_ICON_SIZE 22
#define MAX_NAMED 60

struct _MusterOverview {
  GtkBox parent_instance;

  GtkWidget *heading;
  GtkImage *icon;
  MusterIcon *file_icon;
  GtkLabel *title, *place;
  GtkWidget *named_pane, *usages_heading;
  GtkFlowBox *named;
  GtkWidget *effects_pane;
  GtkGrid *effects;
  MusterUsageList *usages;

  MusterTreeFile *file;
  GSignalGroup *file_signals;
  guint update_source, usages_source;
};

G_DEFINE_FINAL_TYPE (MusterOverview, muster_overview, GTK_TYPE_BOX)

static gboolean
is_in_tree (MusterOverview *self)
{
  return self->file != NULL && muster_tree_of (self->file) != NULL;
}

static GtkWidget *
make_button (MusterTreeFile *file)
{
  g_autofree char *name = g_filename_display_name (muster_tree_file_get_name (file));
  g_autofree char *tooltip = g_strdup_printf (_ ("Go to “%s”"), name);
  GtkImage *image = g_object_new (GTK_TYPE_IMAGE, "pixel-size", NAMED_ICON_SIZE, NULL);
  GtkBox *content = g_object_new (GTK_TYPE_BOX, "spacing", 8, NULL);
  GtkWidget *button =
    g_object_new (GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE, "tooltip-text", tooltip,
                  "action-target", g_variant_new_bytestring (muster_tree_file_get_path (file)),
                  "action-name", "tree.show-file", NULL);

  gtk_box_append (content, GTK_WIDGET (image));
  gtk_box_append (content, g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "ellipsize",
                                         PANGO_ELLIPSIZE_END, NULL));
  muster_icon_show_item (muster_icon_new (image), file);
  muster_ui_name (button, tooltip);
  return button;
}

static gboolean
is_upgrade (MusterOverview *self)
{
  return muster_tree_file_get_kind (self->file) == MUSTER_TREE_FILE_UPGRADE;
}

static void
add_effect (MusterOverview *self, MusterUnit *unit, int row)
{
  g_auto (GStrv) changes = muster_describe_upgrade (self->file, unit);
  g_autofree char *joined = g_strjoinv ("\n", changes);
  g_autofree char *text =
    g_utf8_make_valid (changes[0] != NULL ? joined : _ ("Nothing changes"), -1);
  GtkWidget *button = make_button (MUSTER_TREE_FILE (unit));

  gtk_widget_set_valign (button, GTK_ALIGN_START);
  gtk_grid_attach (self->effects, button, 0, row, 1, 1);
  gtk_grid_attach (self->effects,
                   g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                 PANGO_ELLIPSIZE_END, "hexpand", TRUE, NULL),
                   1, row, 1, 1);
}

static void
show_effects (MusterOverview *self)
{
  const GPtrArray *units = is_upgrade (self) ? muster_faction_of (self->file)->units : NULL;
  GtkWidget *old;
  int n_rows = 0;

  while ((old = gtk_widget_get_first_child (GTK_WIDGET (self->effects))) != NULL)
    gtk_grid_remove (self->effects, old);
  for (guint i = 0; units != NULL && i < units->len && n_rows < MAX_NAMED; i++) {
    if (muster_upgrade_affects (self->file, g_ptr_array_index (units, i)))
      add_effect (self, g_ptr_array_index (units, i), n_rows++);
  }
  gtk_widget_set_visible (self->effects_pane, n_rows > 0);
}

static void
show_named (MusterOverview *self)
{
  const GPtrArray *references =
    muster_references_list (muster_tree_file_get_references (self->file));
  g_autoptr (GHashTable) shown = g_hash_table_new (NULL, NULL);
  GtkWidget *old;

  while ((old = gtk_widget_get_first_child (GTK_WIDGET (self->named))) != NULL)
    gtk_flow_box_remove (self->named, old);
  for (guint i = 0; i < references->len && g_hash_table_size (shown) < MAX_NAMED; i++) {
    const MusterReference *reference = g_ptr_array_index (references, i);
    MusterTreeFile *named =
      muster_tree_find_named (muster_tree_of (self->file), muster_faction_of (self->file),
                              reference->role, reference->target);

    /* The affected units have a list of their own. */
    if (named != NULL &&
        !(MUSTER_IS_UNIT (named) && is_upgrade (self) &&
          muster_upgrade_affects (self->file, MUSTER_UNIT (named))) &&
        g_hash_table_add (shown, named))
      gtk_flow_box_append (self->named,
                           g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", make_button (named),
                                         "focusable", FALSE, NULL));
  }
  gtk_widget_set_visible (self->named_pane, g_hash_table_size (shown) > 0);
}

static void
update (gpointer data)
{
  MusterOverview *self = data;
  g_autofree char *name = NULL;
  g_autofree char *place = NULL;

  if (!is_in_tree (self))
    return;
  name = g_filename_display_name (muster_tree_file_get_name (self->file));
  place =
    muster_tree_display_path (muster_tree_of (self->file), muster_tree_file_get_path (self->file));
  gtk_label_set_text (self->title, name);
  gtk_label_set_text (self->place, place);
  muster_icon_show_item (self->file_icon, self->file);
  show_named (self);
  show_effects (self);
}

static void
update_usages (gpointer data)
{
  MusterOverview *self = data;
  g_autoptr (GPtrArray) usages =
    is_in_tree (self) ? muster_tree_item_list_usages (muster_tree_item_of (self->file)) : NULL;

  if (usages == NULL)
    return;
  muster_usage_list_show (self->usages, muster_tree_of (self->file), usages);
  /* It is no news that nothing in a tree refers to one of its factions. */
  gtk_widget_set_visible (self->usages_heading,
                          usages->len > 0 ||
                            muster_tree_file_get_kind (self->file) != MUSTER_TREE_FILE_FACTION);
}

static void
queue_update (MusterOverview *self)
{
  muster_ui_queue (&self->update_source, update, self);
}

/* Also lists the usages anew, which is done only when the file is set or the overview comes into
 * view. While the overview is visible, the files that use this one are not being edited. */
static void
queue_all (MusterOverview *self)
{
  queue_update (self);
  muster_ui_queue (&self->usages_source, update_usages, self);
}

static void
muster_overview_dispose (GObject *object)
{
  MusterOverview *self = MUSTER_OVERVIEW (object);

  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_handle_id (&self->usages_source, g_source_remove);
  g_clear_object (&self->file_signals);
  g_clear_object (&self->file);
  G_OBJECT_CLASS (muster_overview_parent_class)->dispose (object);
}

static void
muster_overview_class_init (MusterOverviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_overview_dispose;
  g_type_ensure (MUSTER_TYPE_USAGE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("techtree/overview"));
  gtk_widget_class_bind_template_child (widget_class, MusterOverview, heading);
  gtk_widget_class_bind_template_child (widget_class, MusterOverview, icon);
  gtk_widget_class_bind_template_child (widget_class, MusterOverview, title);
  gtk_widget_class_bind_template_child (widget_class, MusterOverview, place);
  gtk_widget_class_bind_template_child (widget_class, MusterOverview, named_pane);
  gtk_widget_class_bind_template_child (widget_class, MusterOverview, named);
  gtk_widget_class_bind_template_child (widget_class, MusterOverview, effects_pane);
  gtk_widget_class_bind_template_child (widget_class, MusterOverview, effects);
  gtk_widget_class_bind_template_child (widget_class, MusterOverview, usages);
  gtk_widget_class_bind_template_child (widget_class, MusterOverview, usages_heading);
  gtk_widget_class_bind_template_callback (widget_class, queue_all);
  gtk_widget_class_bind_template_callback (widget_class, muster_usage_show_in_page);
}

static void
muster_overview_init (MusterOverview *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->file_icon = muster_icon_new (self->icon);
  self->file_signals = muster_ui_new_signal_group (MUSTER_TYPE_TREE_FILE);
  g_signal_group_connect_swapped (self->file_signals, "problems-changed", G_CALLBACK (queue_update),
                                  self);
}

void
muster_overview_set_file (MusterOverview *self, MusterTreeFile *file)
{
  g_signal_group_set_target (self->file_signals, file);
  g_set_object (&self->file, file);
  queue_all (self);
}

void
muster_overview_show_only_users (MusterOverview *self)
{
  gtk_widget_set_visible (self->heading, FALSE);
  g_object_set (self->named, "min-children-per-line", 1, "max-children-per-line", 1, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "narrow");
}
