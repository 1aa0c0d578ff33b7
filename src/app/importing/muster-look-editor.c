/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-look-editor.h"

#include <math.h>

#include "muster-compat.h"
#include "muster-texture-set.h"
#include "muster-ui.h"

#define SWATCH_SIDE 18

/* The choices for the team color begin with these, and go on with the materials. */
enum {
  TEAM_NONE,
  TEAM_COLOR,
  TEAM_FIRST_MATERIAL
};

struct _MusterLookEditor {
  GtkBox parent_instance;

  GtkSpinButton *height;
  AdwComboRow *facing, *team;
  GtkStringList *team_names;
  GtkWidget *color_row, *color_button;
  GtkBox *swatches;
  AdwPreferencesGroup *parts;

  MusterSourceModel *source; /* NULL until it is set up */
  GPtrArray *materials;      /* the names of those on offer, which @source owns */
  GPtrArray *part_checks;    /* an unowned GtkCheckButton for each part */
};

/* A Swatch is a color that a button offers. */
typedef struct {
  MusterLookEditor *editor;
  GdkRGBA color;
} Swatch;

G_DEFINE_FINAL_TYPE (MusterLookEditor, muster_look_editor, GTK_TYPE_BOX)

static guint changed_signal;

static void
on_changed (MusterLookEditor *self)
{
  gtk_widget_set_visible (self->color_row, adw_combo_row_get_selected (self->team) == TEAM_COLOR);
  if (self->source != NULL)
    g_signal_emit (self, changed_signal, 0);
}

static GdkRGBA
to_rgba (guint32 color)
{
  return (GdkRGBA){ (float) (color >> 16 & 0xff) / 255, (float) (color >> 8 & 0xff) / 255,
                    (float) (color & 0xff) / 255, 1 };
}

static char *
dup_color_text (GdkRGBA color)
{
  return g_strdup_printf ("#%02lx%02lx%02lx", lroundf (color.red * 255),
                          lroundf (color.green * 255), lroundf (color.blue * 255));
}

static void
draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  gdk_cairo_set_source_rgba (cr, &((const Swatch *) data)->color);
  cairo_arc (cr, width / 2.0, height / 2.0, SWATCH_SIDE / 2.0, 0, 2 * G_PI);
  cairo_fill (cr);
}

static void
on_swatch_clicked (const Swatch *swatch)
{
  g_object_set (swatch->editor->color_button, "rgba", &swatch->color, NULL);
}

static void
add_swatch (MusterLookEditor *self, guint32 color)
{
  Swatch *swatch = g_new (Swatch, 1);
  g_autofree char *text = dup_color_text (to_rgba (color));
  GtkDrawingArea *area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_SIDE,
                                       "content-height", SWATCH_SIDE, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", area, "tooltip-text", text, NULL);

  *swatch = (Swatch){ .editor = self, .color = to_rgba (color) };
  gtk_drawing_area_set_draw_func (area, draw_swatch, swatch, g_free);
  gtk_widget_add_css_class (button, "circular");
  muster_ui_name (button, text);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_swatch_clicked), swatch);
  gtk_box_append (self->swatches, button);
}

/* The record names a material, so those without a name of their own cannot be offered. */
static void
add_material (MusterLookEditor *self, const char *name, const char *chosen)
{
  g_autofree char *label = g_strdup_printf (_ ("Material “%s”"), name);

  if (name[0] == '\0' || !g_utf8_validate (name, -1, NULL) ||
      g_ptr_array_find_with_equal_func (self->materials, name, g_str_equal, NULL))
    return;
  g_ptr_array_add (self->materials, (gpointer) name);
  gtk_string_list_append (self->team_names, label);
  if (g_strcmp0 (name, chosen) == 0)
    adw_combo_row_set_selected (self->team, TEAM_FIRST_MATERIAL + self->materials->len - 1);
}

static void
add_part (MusterLookEditor *self, const char *name, GStrv hidden)
{
  g_autofree char *title = g_utf8_make_valid (name, -1);
  GtkWidget *check =
    g_object_new (GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, "active",
                  hidden == NULL || !g_strv_contains ((const char *const *) hidden, name), NULL);
  AdwActionRow *row =
    g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title-lines", 1, NULL);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
  adw_action_row_add_prefix (row, check);
  adw_action_row_set_activatable_widget (row, check);
  muster_ui_name (check, title);
  g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_changed), self);
  adw_preferences_group_add (self->parts, GTK_WIDGET (row));
  g_ptr_array_add (self->part_checks, check);
}

static void
muster_look_editor_finalize (GObject *object)
{
  MusterLookEditor *self = MUSTER_LOOK_EDITOR (object);

  g_clear_pointer (&self->source, muster_source_model_unref);
  g_ptr_array_unref (self->materials);
  g_ptr_array_unref (self->part_checks);
  G_OBJECT_CLASS (muster_look_editor_parent_class)->finalize (object);
}

static void
muster_look_editor_class_init (MusterLookEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_look_editor_finalize;
  changed_signal = g_signal_new ("changed", MUSTER_TYPE_LOOK_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("importing/look-editor"));
  gtk_widget_class_bind_template_child (widget_class, MusterLookEditor, height);
  gtk_widget_class_bind_template_child (widget_class, MusterLookEditor, facing);
  gtk_widget_class_bind_template_child (widget_class, MusterLookEditor, team);
  gtk_widget_class_bind_template_child (widget_class, MusterLookEditor, team_names);
  gtk_widget_class_bind_template_child (widget_class, MusterLookEditor, color_row);
  gtk_widget_class_bind_template_child (widget_class, MusterLookEditor, swatches);
  gtk_widget_class_bind_template_child (widget_class, MusterLookEditor, parts);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
}

static void
muster_look_editor_init (MusterLookEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->materials = g_ptr_array_new ();
  self->part_checks = g_ptr_array_new ();
  self->color_button = muster_compat_new_color_button (_ ("Color to Replace"), FALSE);
  muster_ui_name (self->color_button, _ ("Color to Replace"));
  gtk_widget_set_hexpand (self->color_button, TRUE);
  gtk_widget_set_halign (self->color_button, GTK_ALIGN_START);
  gtk_box_append (self->swatches, self->color_button);
  g_signal_connect_swapped (self->color_button, "notify::rgba", G_CALLBACK (on_changed), self);
}

void
muster_look_editor_set_up (MusterLookEditor *self, MusterSourceModel *source, const GArray *colors,
                           const MusterModelLook *look)
{
  const MusterRig *rig = source->rig;
  MusterTeamChoice team;
  GdkRGBA color = to_rgba (colors->len > 0 ? g_array_index (colors, guint32, 0) : 0);

  g_return_if_fail (self->source == NULL);
  gtk_spin_button_set_value (self->height, look->height);
  adw_combo_row_set_selected (self->facing, (guint) lround (fmod (look->turn, 360) / 90 + 4) % 4);
  for (guint i = 0; i < colors->len; i++)
    add_swatch (self, g_array_index (colors, guint32, i));
  if (muster_team_choice_parse (rig, look->team, &team) && team.kind == MUSTER_TEAM_COLOR) {
    adw_combo_row_set_selected (self->team, TEAM_COLOR);
    color = to_rgba (team.color);
  }
  g_object_set (self->color_button, "rgba", &color, NULL);
  for (guint i = 0; i < muster_rig_count (rig, MUSTER_RIG_PARTS); i++) {
    const MusterRigPart *part = muster_rig_get_part (rig, i);

    add_part (self, muster_rig_get_text (rig, part->name), look->hidden);
    add_material (self,
                  muster_rig_get_text (rig, muster_rig_get_material (rig, part->material)->name),
                  look->team);
  }
  gtk_widget_set_visible (GTK_WIDGET (self->parts), self->part_checks->len > 1);
  self->source = muster_source_model_ref (source);
}

void
muster_look_editor_confirm (MusterLookEditor *self)
{
  gtk_spin_button_update (self->height);
}

MusterModelLook
muster_look_editor_dup_look (MusterLookEditor *self)
{
  const MusterRig *rig = self->source->rig;
  const guint team = adw_combo_row_get_selected (self->team);
  g_autoptr (GStrvBuilder) hidden = g_strv_builder_new ();
  MusterModelLook look = { .height = gtk_spin_button_get_value (self->height),
                           .turn = 90.0 * adw_combo_row_get_selected (self->facing) };

  for (guint i = 0; i < self->part_checks->len; i++) {
    if (!gtk_check_button_get_active (self->part_checks->pdata[i]))
      g_strv_builder_add (hidden, muster_rig_get_text (rig, muster_rig_get_part (rig, i)->name));
  }
  look.hidden = g_strv_builder_end (hidden);
  if (team == TEAM_COLOR)
    look.team = dup_color_text (muster_compat_get_chosen_color (self->color_button));
  else if (team >= TEAM_FIRST_MATERIAL)
    look.team = g_strdup (self->materials->pdata[team - TEAM_FIRST_MATERIAL]);
  return look;
}
