/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-page.h"

G_BEGIN_DECLS

/* MusterNoticeBar shows a MusterNotice, and hides itself while the notice has no text. */
#define MUSTER_TYPE_NOTICE_BAR (muster_notice_bar_get_type ())
G_DECLARE_FINAL_TYPE (MusterNoticeBar, muster_notice_bar, MUSTER, NOTICE_BAR, GtkBox)

void muster_notice_bar_show (MusterNoticeBar *self, const MusterNotice *notice);

G_END_DECLS
