/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-balance-pages.h"

#include "muster-balance-view.h"
#include "muster-bonuses-button.h"
#include "muster-chart-view.h"
#include "muster-ui.h"

struct _MusterBalancePages {
  AdwBin parent_instance;

  GtkStack *stack;
  AdwBin *skills, *units, *matchups;
  MusterBonusesButton *bonuses;

  MusterForecast *forecast;
  MusterTree *tree;
  MusterFaction *faction; /* nullable */
  GStrv resources;        /* nullable: the resources that the units table has columns for */
};

G_DEFINE_FINAL_TYPE (MusterBalancePages, muster_balance_pages, ADW_TYPE_BIN)

static void
fill_visible_page (MusterBalancePages *self)
{
  AdwBin *page = self->tree != NULL ? ADW_BIN (gtk_stack_get_visible_child (self->stack)) : NULL;

  if (page == NULL || adw_bin_get_child (page) != NULL)
    return;
  if (page == self->skills || page == self->units)
    adw_bin_set_child (
      page, muster_balance_view_new (self->forecast,
                                     page == self->skills ? MUSTER_ROWS_SKILLS : MUSTER_ROWS_UNITS,
                                     self->faction));
  else
    adw_bin_set_child (page, muster_chart_view_new (self->tree,
                                                    page == self->matchups ? &muster_matchup_grid
                                                                           : &muster_value_plot,
                                                    self->faction));
}

static void
on_tree_changed (MusterBalancePages *self)
{
  g_auto (GStrv) resources =
    muster_tree_container_list_names (MUSTER_TREE_CONTAINER (self->tree), MUSTER_ROLE_RESOURCE);

  if (resources == NULL ||
      (self->resources != NULL &&
       g_strv_equal ((const char *const *) resources, (const char *const *) self->resources)))
    return;
  g_strfreev (self->resources);
  self->resources = g_steal_pointer (&resources);
  adw_bin_set_child (self->units, NULL);
  fill_visible_page (self);
}

static void
muster_balance_pages_dispose (GObject *object)
{
  MusterBalancePages *self = MUSTER_BALANCE_PAGES (object);

  g_clear_object (&self->tree);
  g_clear_object (&self->forecast);
  g_clear_object (&self->faction);
  g_clear_pointer (&self->resources, g_strfreev);
  G_OBJECT_CLASS (muster_balance_pages_parent_class)->dispose (object);
}

static void
muster_balance_pages_class_init (MusterBalancePagesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_balance_pages_dispose;
  g_type_ensure (MUSTER_TYPE_BONUSES_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("balance/balance-pages"));
  gtk_widget_class_bind_template_child (widget_class, MusterBalancePages, stack);
  gtk_widget_class_bind_template_child (widget_class, MusterBalancePages, skills);
  gtk_widget_class_bind_template_child (widget_class, MusterBalancePages, units);
  gtk_widget_class_bind_template_child (widget_class, MusterBalancePages, matchups);
  gtk_widget_class_bind_template_child (widget_class, MusterBalancePages, bonuses);
  gtk_widget_class_bind_template_callback (widget_class, fill_visible_page);
}

static void
muster_balance_pages_init (MusterBalancePages *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
}

GtkWidget *
muster_balance_pages_new (MusterForecast *forecast, const char *path)
{
  MusterTree *tree = muster_forecast_get_tree (forecast);
  MusterBalancePages *self = g_object_new (MUSTER_TYPE_BALANCE_PAGES, NULL);
  g_autoptr (GPtrArray) units = muster_tree_list_units (tree, path);

  self->forecast = g_object_ref (forecast);
  self->tree = g_object_ref (tree);
  if (units->len > 0 && muster_faction_of (g_ptr_array_index (units, 0)) ==
                          muster_faction_of (g_ptr_array_index (units, units->len - 1)))
    g_set_object (&self->faction, muster_faction_of (g_ptr_array_index (units, 0)));
  muster_bonuses_button_follow (self->bonuses, tree);
  muster_bonuses_button_prefer (self->bonuses, self->faction);
  on_tree_changed (self);
  fill_visible_page (self);
  g_signal_connect_object (tree, "changed", G_CALLBACK (on_tree_changed), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
