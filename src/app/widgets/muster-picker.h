/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* MusterPicker is a popover in which the user searches a list of names and picks one.
 * Signal "opening": the handler should call muster_picker_set_names().
 * Signal "picked" (const char *name). */
#define MUSTER_TYPE_PICKER (muster_picker_get_type ())
G_DECLARE_FINAL_TYPE (MusterPicker, muster_picker, MUSTER, PICKER, GtkPopover)

/* Gives @button a picker once it is first pressed. Both handlers are connected swapped. */
void muster_picker_install (GtkMenuButton *button, GCallback on_opening, GCallback on_picked,
                            gpointer owner);
/* Sets the names to pick from, and takes ownership of @names (nullable). */
void muster_picker_set_names (MusterPicker *self, GStrv names);
/* Adapts the picker to paths: widens it, and shows two buttons, whose handlers are connected
 * swapped. A second call does nothing. */
void muster_picker_offer_file_actions (MusterPicker *self, GCallback on_choose,
                                       GCallback on_find_uses, gpointer owner);
/* Returns: (transfer full) (nullable): the path on disk of the image that stands for @name. */
typedef char *(*MusterThumbnailFunc) (gpointer owner, const char *name);
/* Shows a thumbnail before each name. Call it before muster_picker_set_names(). @owner must outlive
 * the picker's button. */
void muster_picker_show_thumbnails (MusterPicker *self, MusterThumbnailFunc dup_path,
                                    gpointer owner);
/* Shows @text on a picker's button, shortened if need be. */
void muster_picker_show_choice (GtkMenuButton *button, const char *text);

G_END_DECLS
