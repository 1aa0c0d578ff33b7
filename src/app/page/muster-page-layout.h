/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-inspector.h"

G_BEGIN_DECLS

/* MusterPageLayout lays out every page: a list on the left, the stage in the middle with the
 * inspector below it, and a form on the right. It has the action "layout.stage-only", and the keys
 * that all pages share. Properties: the widgets "list", "stage" and "form", write-only;
 * "stage-only". */
#define MUSTER_TYPE_PAGE_LAYOUT (muster_page_layout_get_type ())
G_DECLARE_FINAL_TYPE (MusterPageLayout, muster_page_layout, MUSTER, PAGE_LAYOUT, AdwBin)

typedef enum {
  MUSTER_LAYOUT_EDITOR, /* all panes */
  MUSTER_LAYOUT_FORM,   /* all but the timeline */
  MUSTER_LAYOUT_TABLE,  /* no form and no timeline, and the inspector only once it is asked for */
  MUSTER_LAYOUT_INSPECTOR, /* the inspector, without its timeline, in place of the stage and the
                            * form
                            */
} MusterLayout;

/* Both return (transfer none). */
MusterPageLayout *muster_page_layout_of (MusterPage *page);
MusterInspector *muster_page_layout_get_inspector (MusterPageLayout *self);

void muster_page_layout_set_arrangement (MusterPageLayout *self, MusterLayout layout);
/* Brings back the panes around the stage. */
void muster_page_layout_show_panes (MusterPageLayout *self);
/* Brings back the panes around the stage, including the list if the user had hidden it. */
void muster_page_layout_show_list (MusterPageLayout *self);
void muster_page_layout_show_notice (MusterPageLayout *self, const MusterNotice *notice);

G_END_DECLS
