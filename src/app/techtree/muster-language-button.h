/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-tree.h"

G_BEGIN_DECLS

/* MusterLanguageButton chooses the language in which a tree's texts are read and typed.
 * Properties: "tree", which is set once, and "language", which is NULL until one is chosen. */
#define MUSTER_TYPE_LANGUAGE_BUTTON (muster_language_button_get_type ())
G_DECLARE_FINAL_TYPE (MusterLanguageButton, muster_language_button, MUSTER, LANGUAGE_BUTTON, AdwBin)

/* Returns the chosen language, or else the tree's base language. */
const char *muster_language_button_get_language (MusterLanguageButton *self);
/* Asks for the name of a new language, adds that to the tree, and chooses it. @near is a shown
 * widget of the same page. */
void muster_language_button_ask_new (MusterLanguageButton *self, GtkWidget *near);

G_END_DECLS
