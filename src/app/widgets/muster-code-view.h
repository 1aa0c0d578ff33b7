/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtksourceview/gtksource.h>

G_BEGIN_DECLS

/* MusterCodeView is a GtkSourceView with scrollbars. It follows the light or dark style and has no
 * undo of its own. The GtkSourceView library is initialized only when the first view is made. */

#define MUSTER_TYPE_CODE_VIEW (muster_code_view_get_type ())
G_DECLARE_FINAL_TYPE (MusterCodeView, muster_code_view, MUSTER, CODE_VIEW, GtkGrid)

/* @name is the accessible name. *@view belongs to the widget that is returned. */
GtkWidget *muster_code_view_new (const char *language, const char *name, GtkTextView **view);

G_END_DECLS
