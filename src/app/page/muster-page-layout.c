/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-page-layout.h"

#include "muster-context.h"
#include "muster-focus.h"
#include "muster-notice-bar.h"
#include "muster-panes.h"
#include "muster-ui.h"

struct _MusterPageLayout {
  AdwBin parent_instance;

  GtkPaned *list_pane, *form_pane, *inspector_pane;
  AdwBin *list, *stage, *form;
  GtkWidget *form_column;
  MusterInspector *inspector;
  MusterNoticeBar *form_notice, *middle_notice;

  MusterLayout layout;
  gboolean is_stage_only;
  gboolean is_inspector_summoned;
  MusterFocusPane parts[4]; /* in the order of F6 */
};

G_DEFINE_FINAL_TYPE (MusterPageLayout, muster_page_layout, ADW_TYPE_BIN)

enum {
  PROP_LIST = 1,
  PROP_STAGE,
  PROP_FORM,
  PROP_STAGE_ONLY,
};

static gboolean
has_form (MusterPageLayout *self)
{
  return self->layout == MUSTER_LAYOUT_EDITOR || self->layout == MUSTER_LAYOUT_FORM;
}

/* GTK 4.8 takes the clicks where the handle last was, even while one side is hidden. */
static void
follow_sides (GtkPaned *paned)
{
  const gboolean has_both = gtk_widget_get_visible (gtk_paned_get_start_child (paned)) &&
                            gtk_widget_get_visible (gtk_paned_get_end_child (paned));
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (paned));

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

    if (GTK_IS_GESTURE_DRAG (controller))
      gtk_event_controller_set_propagation_phase (controller,
                                                  has_both ? GTK_PHASE_CAPTURE : GTK_PHASE_NONE);
  }
}

static void
arrange (MusterPageLayout *self)
{
  const gboolean has_stage = self->layout != MUSTER_LAYOUT_INSPECTOR;
  const gboolean has_panes = !self->is_stage_only;

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "layout.show-panes", self->is_stage_only);
  gtk_widget_set_visible (GTK_WIDGET (self->stage), has_stage);
  gtk_widget_set_visible (GTK_WIDGET (self->list),
                          has_panes &&
                            g_settings_get_boolean (muster_get_preferences (), "show-sidebar"));
  gtk_widget_set_visible (self->form_column, has_panes && has_form (self));
  gtk_widget_set_visible (GTK_WIDGET (self->inspector),
                          !has_stage || (has_panes && (self->layout != MUSTER_LAYOUT_TABLE ||
                                                       self->is_inspector_summoned)));
  follow_sides (self->list_pane);
  follow_sides (self->form_pane);
  follow_sides (self->inspector_pane);
  muster_inspector_offer_timeline (self->inspector, self->layout == MUSTER_LAYOUT_EDITOR);
}

static void
on_summoned (MusterPageLayout *self)
{
  self->is_inspector_summoned = TRUE;
  muster_page_layout_show_panes (self);
}

static void
on_show_panes (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_page_layout_show_panes (MUSTER_PAGE_LAYOUT (widget));
}

/* Cycles the focus through the panes. GtkPaned's own F6 may focus a closed popover, where no key
 * works. */
static void
on_cycle (GtkWidget *widget, const char *action, GVariant *step)
{
  MusterPageLayout *self = MUSTER_PAGE_LAYOUT (widget);

  muster_focus_cycle (self->parts, G_N_ELEMENTS (self->parts), g_variant_get_int32 (step));
}

static void
on_sidebar_toggled (MusterPageLayout *self)
{
  if (g_settings_get_boolean (muster_get_preferences (), "show-sidebar"))
    muster_page_layout_show_panes (self);
  else
    arrange (self);
}

static void
muster_page_layout_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_STAGE_ONLY)
    g_value_set_boolean (value, MUSTER_PAGE_LAYOUT (object)->is_stage_only);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
muster_page_layout_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  MusterPageLayout *self = MUSTER_PAGE_LAYOUT (object);

  switch (id) {
  case PROP_LIST:
    adw_bin_set_child (self->list, g_value_get_object (value));
    break;
  case PROP_STAGE:
    adw_bin_set_child (self->stage, g_value_get_object (value));
    break;
  case PROP_FORM:
    adw_bin_set_child (self->form, g_value_get_object (value));
    break;
  case PROP_STAGE_ONLY:
    self->is_stage_only = g_value_get_boolean (value);
    arrange (self);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
muster_page_layout_finalize (GObject *object)
{
  MusterPageLayout *self = MUSTER_PAGE_LAYOUT (object);

  for (gsize i = 0; i < G_N_ELEMENTS (self->parts); i++)
    g_clear_weak_pointer (&self->parts[i].last_focus);
  G_OBJECT_CLASS (muster_page_layout_parent_class)->finalize (object);
}

static gboolean
muster_page_layout_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return muster_focus_move (widget, direction,
                            GTK_WIDGET_CLASS (muster_page_layout_parent_class)->focus);
}

static void
install_slot (GObjectClass *klass, guint id, const char *name)
{
  g_object_class_install_property (klass, id,
                                   g_param_spec_object (name, NULL, NULL, GTK_TYPE_WIDGET,
                                                        G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
}

static void
muster_page_layout_class_init (MusterPageLayoutClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->finalize = muster_page_layout_finalize;
  object_class->get_property = muster_page_layout_get_property;
  object_class->set_property = muster_page_layout_set_property;
  widget_class->focus = muster_page_layout_focus;
  install_slot (object_class, PROP_LIST, "list");
  install_slot (object_class, PROP_STAGE, "stage");
  install_slot (object_class, PROP_FORM, "form");
  g_object_class_install_property (
    object_class, PROP_STAGE_ONLY,
    g_param_spec_boolean ("stage-only", NULL, NULL, FALSE,
                          G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_install_property_action (widget_class, "layout.stage-only", "stage-only");

  gtk_widget_class_install_action (widget_class, "layout.show-panes", NULL, on_show_panes);
  gtk_widget_class_install_action (widget_class, "layout.cycle", "i", on_cycle);
  g_type_ensure (MUSTER_TYPE_INSPECTOR);
  g_type_ensure (MUSTER_TYPE_NOTICE_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("page/page-layout"));
  gtk_widget_class_bind_template_child (widget_class, MusterPageLayout, list_pane);
  gtk_widget_class_bind_template_child (widget_class, MusterPageLayout, form_pane);
  gtk_widget_class_bind_template_child (widget_class, MusterPageLayout, inspector_pane);
  gtk_widget_class_bind_template_child (widget_class, MusterPageLayout, list);
  gtk_widget_class_bind_template_child (widget_class, MusterPageLayout, stage);
  gtk_widget_class_bind_template_child (widget_class, MusterPageLayout, form);
  gtk_widget_class_bind_template_child (widget_class, MusterPageLayout, form_column);
  gtk_widget_class_bind_template_child (widget_class, MusterPageLayout, inspector);
  gtk_widget_class_bind_template_child (widget_class, MusterPageLayout, form_notice);
  gtk_widget_class_bind_template_child (widget_class, MusterPageLayout, middle_notice);
  gtk_widget_class_bind_template_callback (widget_class, on_summoned);
}

static void
muster_page_layout_init (MusterPageLayout *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_pane_keep_size (self->list_pane, MUSTER_PANE_LIST);
  muster_pane_keep_size (self->form_pane, MUSTER_PANE_FORM);
  muster_pane_keep_size (self->inspector_pane, MUSTER_PANE_INSPECTOR);
  self->parts[0].widget = GTK_WIDGET (self->list);
  self->parts[1].widget = GTK_WIDGET (self->stage);
  self->parts[2].widget = GTK_WIDGET (self->inspector);
  self->parts[3].widget = self->form_column;
  for (gsize i = 0; i < G_N_ELEMENTS (self->parts); i++)
    muster_focus_keep_within (self->parts[i].widget);
  g_signal_connect_object (muster_get_preferences (), "changed::show-sidebar",
                           G_CALLBACK (on_sidebar_toggled), self, G_CONNECT_SWAPPED);
  arrange (self);
}

MusterPageLayout *
muster_page_layout_of (MusterPage *page)
{
  return MUSTER_PAGE_LAYOUT (adw_bin_get_child (ADW_BIN (page)));
}

MusterInspector *
muster_page_layout_get_inspector (MusterPageLayout *self)
{
  return self->inspector;
}

void
muster_page_layout_set_arrangement (MusterPageLayout *self, MusterLayout layout)
{
  if (self->layout == layout)
    return;
  self->layout = layout;
  self->is_inspector_summoned = FALSE;
  arrange (self);
}

void
muster_page_layout_show_panes (MusterPageLayout *self)
{
  g_object_set (self, "stage-only", FALSE, NULL);
}

void
muster_page_layout_show_list (MusterPageLayout *self)
{
  if (!g_settings_get_boolean (muster_get_preferences (), "show-sidebar"))
    g_settings_set_boolean (muster_get_preferences (), "show-sidebar", TRUE);
  muster_page_layout_show_panes (self);
}

/* The notice goes below the form if there is one, so that showing it does not move the stage. */
void
muster_page_layout_show_notice (MusterPageLayout *self, const MusterNotice *notice)
{

  muster_notice_bar_show (has_form (self) ? self->form_notice : self->middle_notice, notice);
  gtk_widget_set_visible (GTK_WIDGET (has_form (self) ? self->middle_notice : self->form_notice),
                          FALSE);
}
