/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* These functions parse, format and compare values as the files spell them. None of them depends on
 * the locale. */

/* Parses an integer as the engines do: leading blanks pass, "" is 0, and it wraps to 32 bits. */
gboolean muster_parse_int (const char *text, int *value);
/* Parses all of @text as a C float. "" is 0. */
gboolean muster_parse_float (const char *text, double *value);
/* Parses a GAE fixed-point number into 4096ths. Fails on text that GAE refuses or hangs on. */
gboolean muster_parse_fixed (const char *text, int *value);
gboolean muster_parse_bool (const char *text, gboolean *value);
/* These check that an engine which accepts @text as such a number also reads its value
 * correctly. */
gboolean muster_int_is_in_range (const char *text);
gboolean muster_float_is_in_range (const char *text);
gboolean muster_fixed_is_in_range (const char *text);

/* Finds the first character outside a-z 0-9 . _ - /, or returns NULL. */
const char *muster_find_unrestricted (const char *text);

/* Formats @value with at most @decimals decimals, no exponent and no trailing zeroes.
 * Returns: (transfer full) */
char *muster_format_decimal (double value, int decimals);
/* Rounds half away from zero, as if the arithmetic that gave @value had been decimal. */
double muster_round (double value);

/* Finds which of @candidates (NULL-terminated) @word most likely misspells, or returns NULL. */
const char *muster_find_similar (const char *word, const char *const *candidates);
/* Whether two names or paths differ only in case, blanks, "-", "_" and the kind of slash. */
gboolean muster_words_are_spelt_alike (const char *a, const char *b);
/* Returns the edit distance between two words, or G_MAXUINT if it is too large for a typo. */
guint muster_word_distance (const char *a, const char *b);

/* Converts a typed number to the files' spelling: trimmed, with a point for a decimal comma.
 * Returns: (transfer full) */
char *muster_number_from_input (const char *text);

/* Rounds @value up to 1, 2 or 5 times a power of ten, for the step of a ruler. */
double muster_round_up_to_step (double value);

G_END_DECLS
