/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-bonuses-button.h"

#include "muster-faction-chooser.h"
#include "muster-ui.h"
#include "muster-upgrades.h"

struct _MusterBonusesButton {
  AdwBin parent_instance;

  GtkMenuButton *button;
  MusterFactionChooser *faction;
  GtkBox *upgrades, *boosts;
  GtkAdjustment *level;
  GtkWidget *boosts_heading;

  MusterTree *tree;
  GHashTable *names; /* a check button → the upgrade or boost that it stands for */
  gboolean showing;  /* TRUE while code fills the controls; handlers then ignore them */
};

G_DEFINE_FINAL_TYPE (MusterBonusesButton, muster_bonuses_button, ADW_TYPE_BIN)

static MusterFaction *
get_faction (MusterBonusesButton *self)
{
  return self->tree != NULL ? muster_faction_chooser_get (self->faction) : NULL;
}

/* Returns the position of @name in @names (nullable), counted from 1, or 0 if it is absent. */
static guint
find_number (GStrv names, const char *name)
{
  for (guint i = 0; names != NULL && names[i] != NULL; i++) {
    if (g_str_equal (names[i], name))
      return i + 1;
  }
  return 0;
}

/* Returns: (transfer full): a copy of @names (nullable), with @name removed if it was there and
 * appended if it was not. */
static GStrv
toggle_name (GStrv names, const char *name)
{
  g_autoptr (GStrvBuilder) result = g_strv_builder_new ();

  for (char **other = names; other != NULL && *other != NULL; other++) {
    if (!g_str_equal (*other, name))
      g_strv_builder_add (result, *other);
  }
  if (find_number (names, name) == 0)
    g_strv_builder_add (result, name);
  return g_strv_builder_end (result);
}

static void
show_choices (MusterBonusesButton *self, GtkBox *box, GStrv chosen, gboolean is_ordered)
{
  for (GtkWidget *check = gtk_widget_get_first_child (GTK_WIDGET (box)); check != NULL;
       check = gtk_widget_get_next_sibling (check)) {
    const char *name = g_hash_table_lookup (self->names, check);
    const guint number = find_number (chosen, name);
    g_autofree char *valid = g_utf8_make_valid (name, -1);
    g_autofree char *label =
      number > 0 && is_ordered ? g_strdup_printf ("%u. %s", number, valid) : g_strdup (valid);

    g_object_set (check, "label", label, "active", number > 0, NULL);
  }
}

static void
show_bonuses (MusterBonusesButton *self)
{
  const GPtrArray *factions = muster_tree_get_factions (self->tree);
  gboolean has_any = FALSE;

  for (guint i = 0; i < factions->len; i++)
    has_any |=
      !muster_bonuses_are_empty (&((MusterFaction *) g_ptr_array_index (factions, i))->bonuses);
  gtk_menu_button_set_label (self->button, has_any ? _ ("Upgraded") : _ ("Upgrades"));
  muster_ui_set_class (self->button, "suggested-action", has_any);
  if (get_faction (self) == NULL)
    return;
  self->showing = TRUE;
  show_choices (self, self->upgrades, get_faction (self)->bonuses.upgrades, TRUE);
  show_choices (self, self->boosts, get_faction (self)->bonuses.boosts, FALSE);
  gtk_adjustment_set_value (self->level, get_faction (self)->bonuses.level);
  self->showing = FALSE;
}

static void
on_toggled (MusterBonusesButton *self, GtkWidget *check)
{
  MusterFaction *faction = get_faction (self);
  g_auto (GStrv) names = NULL;
  MusterBonuses bonuses;
  GStrv *list;

  if (self->showing || faction == NULL)
    return;
  bonuses = faction->bonuses;
  list = gtk_widget_is_ancestor (check, GTK_WIDGET (self->upgrades)) ? &bonuses.upgrades
                                                                     : &bonuses.boosts;
  names = toggle_name (*list, g_hash_table_lookup (self->names, check));
  *list = names;
  muster_tree_set_bonuses (self->tree, faction, &bonuses);
}

static void
on_level_changed (MusterBonusesButton *self)
{
  MusterBonuses bonuses;

  if (self->showing || get_faction (self) == NULL)
    return;
  bonuses = get_faction (self)->bonuses;
  bonuses.level = (guint) gtk_adjustment_get_value (self->level);
  muster_tree_set_bonuses (self->tree, get_faction (self), &bonuses);
}

static void
on_all_clicked (MusterBonusesButton *self)
{
  MusterBonuses bonuses;

  if (get_faction (self) == NULL)
    return;
  bonuses = get_faction (self)->bonuses;
  bonuses.upgrades = get_faction (self)->upgrade_names;
  muster_tree_set_bonuses (self->tree, get_faction (self), &bonuses);
}

static void
on_reset_clicked (MusterBonusesButton *self)
{
  const GPtrArray *factions = muster_tree_get_factions (self->tree);

  for (guint i = 0; i < factions->len; i++)
    muster_tree_set_bonuses (self->tree, g_ptr_array_index (factions, i), &(MusterBonuses){ 0 });
}

static void
list_choices (MusterBonusesButton *self, GtkBox *box, GStrv names)
{
  GtkWidget *check;

  while ((check = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL)
    gtk_box_remove (box, check);
  for (char **name = names; name != NULL && *name != NULL; name++) {
    check = gtk_check_button_new ();
    g_hash_table_insert (self->names, check, g_strdup (*name));
    g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_toggled), self);
    gtk_box_append (box, check);
  }
}

static void
list_all (MusterBonusesButton *self)
{
  const MusterFaction *faction = get_faction (self);
  g_auto (GStrv) boosts = NULL;
  guint most_levels = 0;

  if (faction == NULL ||
      !gtk_widget_get_visible (GTK_WIDGET (gtk_menu_button_get_popover (self->button))))
    return;
  boosts = muster_faction_list_boosts (faction, self->tree);
  for (guint i = 0; i < faction->units->len; i++)
    most_levels =
      MAX (most_levels, muster_unit_count_levels (g_ptr_array_index (faction->units, i)));
  g_hash_table_remove_all (self->names);
  list_choices (self, self->upgrades, faction->upgrade_names);
  list_choices (self, self->boosts, boosts);
  gtk_widget_set_visible (self->boosts_heading, boosts[0] != NULL);
  gtk_adjustment_set_upper (self->level, MAX (most_levels, faction->bonuses.level));
  show_bonuses (self);
}

static void
muster_bonuses_button_dispose (GObject *object)
{
  MusterBonusesButton *self = MUSTER_BONUSES_BUTTON (object);

  if (self->tree != NULL)
    g_signal_handlers_disconnect_by_data (self->tree, self);
  g_clear_object (&self->tree);
  g_clear_pointer (&self->names, g_hash_table_unref);
  G_OBJECT_CLASS (muster_bonuses_button_parent_class)->dispose (object);
}

static void
muster_bonuses_button_class_init (MusterBonusesButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_bonuses_button_dispose;
  g_type_ensure (MUSTER_TYPE_FACTION_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("stage/bonuses-button"));
  gtk_widget_class_bind_template_child (widget_class, MusterBonusesButton, button);
  gtk_widget_class_bind_template_child (widget_class, MusterBonusesButton, faction);
  gtk_widget_class_bind_template_child (widget_class, MusterBonusesButton, upgrades);
  gtk_widget_class_bind_template_child (widget_class, MusterBonusesButton, boosts);
  gtk_widget_class_bind_template_child (widget_class, MusterBonusesButton, level);
  gtk_widget_class_bind_template_child (widget_class, MusterBonusesButton, boosts_heading);
  gtk_widget_class_bind_template_callback (widget_class, list_all);
  gtk_widget_class_bind_template_callback (widget_class, on_level_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_all_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_reset_clicked);
}

static void
muster_bonuses_button_init (MusterBonusesButton *self)
{
  self->names = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
muster_bonuses_button_follow (MusterBonusesButton *self, MusterTree *tree)
{
  self->tree = g_object_ref (tree);
  muster_faction_chooser_follow (self->faction, tree, FALSE);
  g_signal_connect_swapped (tree, "changed", G_CALLBACK (show_bonuses), self);
  show_bonuses (self);
}

void
muster_bonuses_button_prefer (MusterBonusesButton *self, const MusterFaction *faction)
{
  muster_faction_chooser_set (self->faction, faction);
}
