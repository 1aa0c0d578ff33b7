/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Values as the files spell them. Nothing here depends on the locale, but for the last function. */

/* As the engines read integers: leading blanks pass, "" is 0, and the result wraps to 32 bits. */
gboolean muster_parse_int (const char *text, int *value);
/* C's float syntax to the end of the text, with "" as 0. */
gboolean muster_parse_float (const char *text, double *value);
/* GAE's fixed point, in 4096ths. Fails on what the engine refuses or hangs on. */
gboolean muster_parse_fixed (const char *text, int *value);
gboolean muster_parse_bool (const char *text, gboolean *value);
/* Whether an engine that accepts @text as such a number also gets its value right. */
gboolean muster_int_is_in_range (const char *text);
gboolean muster_float_is_in_range (const char *text);
gboolean muster_fixed_is_in_range (const char *text);

/* The first character outside a-z 0-9 . _ - /, or NULL. */
const char *muster_find_unrestricted (const char *text);

/* @value with at most @decimals decimals, no exponent and no trailing zeroes.
 * Returns: (transfer full) */
char *muster_format_decimal (double value, int decimals);
/* Rounds half away from zero, as if the arithmetic that gave @value had been decimal. */
double muster_round (double value);

/* The one of @candidates (NULL-terminated) that @word is most likely a slip for, or NULL. */
const char *muster_find_similar (const char *word, const char *const *candidates);
/* Whether two names or paths differ only in case, blanks, "-", "_" and the kind of slash. */
gboolean muster_words_are_spelt_alike (const char *a, const char *b);
/* How far apart two words are, or G_MAXUINT if they are not alike. */
guint muster_word_distance (const char *a, const char *b);

/* A number as a user typed it, in the files' spelling: trimmed, with a point for a decimal comma.

 * Returns: (transfer full) */
char *muster_number_from_input (const char *text);

/* The least of 1, 2 and 5 times a power of ten that is @value or more: a step for a ruler. */
double muster_round_up_to_step (double value);

G_END_DECLS
