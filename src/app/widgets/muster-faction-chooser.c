/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-faction-chooser.h"

#include "muster-ui.h"

struct _MusterFactionChooser {
  AdwBin parent_instance;

  GtkDropDown *drop_down;
  GPtrArray *factions; /* one per entry; NULL for "All Factions" */
  gboolean offers_all, is_listing;
};

G_DEFINE_FINAL_TYPE (MusterFactionChooser, muster_faction_chooser, ADW_TYPE_BIN)

static guint chosen_signal;

static void
on_selected (MusterFactionChooser *self)
{
  if (!self->is_listing)
    g_signal_emit (self, chosen_signal, 0);
}

static gboolean
is_listed (MusterFactionChooser *self, const GPtrArray *factions)
{
  const guint first = self->offers_all ? 1 : 0;

  return self->factions->len == factions->len + first &&
         (factions->len == 0 || memcmp (self->factions->pdata + first, factions->pdata,
                                        factions->len * sizeof (gpointer)) == 0);
}

static void
list_factions (MusterFactionChooser *self, MusterTree *tree)
{
  const GPtrArray *factions = muster_tree_get_factions (tree);
  g_autoptr (MusterFaction) chosen = NULL;
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  if (is_listed (self, factions))
    return;
  g_set_object (&chosen, muster_faction_chooser_get (self));
  self->is_listing = TRUE;
  g_ptr_array_set_size (self->factions, 0);
  if (self->offers_all) {
    g_ptr_array_add (self->factions, NULL);
    gtk_string_list_append (names, _ ("All Factions"));
  }
  for (guint i = 0; i < factions->len; i++) {
    MusterFaction *faction = g_ptr_array_index (factions, i);

    g_ptr_array_add (self->factions, g_object_ref (faction));
    gtk_string_list_take (names, g_utf8_make_valid (faction->name, -1));
  }
  gtk_drop_down_set_model (self->drop_down, G_LIST_MODEL (names));
  muster_faction_chooser_set (self, chosen);
  self->is_listing = FALSE;
  on_selected (self);
}

static void
unref_faction (gpointer faction)
{
  g_clear_object (&faction);
}

static void
muster_faction_chooser_finalize (GObject *object)
{
  g_ptr_array_unref (MUSTER_FACTION_CHOOSER (object)->factions);
  G_OBJECT_CLASS (muster_faction_chooser_parent_class)->finalize (object);
}

static void
muster_faction_chooser_class_init (MusterFactionChooserClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_faction_chooser_finalize;
  chosen_signal = g_signal_new ("chosen", MUSTER_TYPE_FACTION_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);
}

static void
muster_faction_chooser_init (MusterFactionChooser *self)
{
  self->factions = g_ptr_array_new_with_free_func (unref_faction);
  self->drop_down = GTK_DROP_DOWN (gtk_drop_down_new (NULL, NULL));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->drop_down));
  g_object_bind_property (self, "tooltip-text", self->drop_down, "tooltip-text", G_BINDING_DEFAULT);
  g_signal_connect_object (self->drop_down, "notify::selected", G_CALLBACK (on_selected), self,
                           G_CONNECT_SWAPPED);
}

void
muster_faction_chooser_follow (MusterFactionChooser *self, MusterTree *tree, gboolean offers_all)
{
  self->offers_all = offers_all;
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
  list_factions (self, tree);
  g_signal_connect_object (tree, "changed", G_CALLBACK (list_factions), self, G_CONNECT_SWAPPED);
}

MusterFaction *
muster_faction_chooser_get (MusterFactionChooser *self)
{
  const guint position = gtk_drop_down_get_selected (self->drop_down);

  return position < self->factions->len ? g_ptr_array_index (self->factions, position) : NULL;
}

void
muster_faction_chooser_set (MusterFactionChooser *self, const MusterFaction *faction)
{
  guint position;

  if (g_ptr_array_find (self->factions, faction, &position))
    gtk_drop_down_set_selected (self->drop_down, position);
}
