/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-dialog.h"

G_BEGIN_DECLS

/* MusterNumbersDialog asks for a few numbers, and can be accepted while each is in its range. */
#define MUSTER_TYPE_NUMBERS_DIALOG (muster_numbers_dialog_get_type ())
G_DECLARE_FINAL_TYPE (MusterNumbersDialog, muster_numbers_dialog, MUSTER, NUMBERS_DIALOG,
                      MusterDialog)

typedef struct {
  const char *title;
  double value, least, most;
} MusterAskedNumber;

/* A MusterNumbersPreset is a named choice for the first two numbers. */
typedef struct {
  const char *label;
  double values[2];
} MusterNumbersPreset;

typedef gboolean (*MusterNumbersTest) (MusterNumbersDialog *self);

/* Has the last number count as wrong while @test, which may compare the numbers, fails. */
void muster_numbers_dialog_set_test (MusterNumbersDialog *self, MusterNumbersTest test);
/* Offers @presets in a row above the numbers. Call it before muster_numbers_dialog_present(). */
void muster_numbers_dialog_set_presets (MusterNumbersDialog *self, const char *title,
                                        const MusterNumbersPreset *presets, guint count);
/* Adds a row for each of @numbers and presents the dialog. Call muster_dialog_ask() first.
 * @subject (nullable) is a string for the handler, such as the file that the numbers are for. */
void muster_numbers_dialog_present (MusterNumbersDialog *self, const MusterAskedNumber *numbers,
                                    guint count, const char *subject);
double muster_numbers_dialog_get (MusterNumbersDialog *self, guint position);
char *muster_numbers_dialog_get_subject (MusterNumbersDialog *self);

G_END_DECLS
