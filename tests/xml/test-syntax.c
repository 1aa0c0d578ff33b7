/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Plain texts are judged without libxml2, and must get the verdict that it would give. */

#include <libxml/parser.h>
#include <string.h>

#include "muster-syntax.h"

#define N_TEXTS 20000

static const char sample[] = "<?xml version=\"1.0\" standalone=\"no\"?>\n<!-- a - b -->\n"
                             "<unit>\n\t<size value=\"1\" a.b = \"x > y\"/>text<c></c>\n</unit>\n";

static const char *const pieces[] = {
  "<",
  ">",
  "/",
  "\"",
  "'",
  "=",
  " ",
  "\n",
  "-",
  "--",
  "]]>",
  "&",
  "?",
  "!",
  "\x01",
  "1",
  "x",
  ".",
  "<c/>",
  "</c>",
  "<c>",
  "<!--",
  "-->",
  "&lt;",
  "\r",
  "\t",
  "a=\"\"",
  "<?x?>",
  "<?xml version=\"1.0\"?>",
  " value=\"2\"",
  "<unit/>",
};

static gboolean
libxml2_accepts (const char *text)
{
  xmlDoc *document = xmlReadMemory (text, (int) strlen (text), NULL, "UTF-8",
                                    XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_NONET);
  const gboolean is_accepted = document != NULL;

  xmlFreeDoc (document);
  return is_accepted;
}

static void
damage (GString *text, GRand *chance)
{
  const int at = g_rand_int_range (chance, 0, (int) text->len);

  if (g_rand_boolean (chance))
    g_string_erase (text, at, g_rand_int_range (chance, 1, MIN (8, (int) text->len - at) + 1));
  else
    g_string_insert (text, at + g_rand_int_range (chance, 0, 2),
                     pieces[g_rand_int_range (chance, 0, G_N_ELEMENTS (pieces))]);
}

static void
test_verdict_is_that_of_libxml2 (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (1);
  guint n_accepted = 0;

  for (guint i = 0; i < N_TEXTS; i++) {
    g_autoptr (GString) text = g_string_new (sample);
    g_autoptr (MusterIndex) index = NULL;
    g_autofree char *objection = NULL;
    guint32 offset;

    for (guint n = 0; n <= i % 2; n++)
      damage (text, chance);
    index = muster_index_new (text->str);
    objection = muster_syntax_diagnose (index, &offset);
    if (objection == NULL && !libxml2_accepts (text->str))
      g_error ("This text passes as well-formed: %s", text->str);
    n_accepted += objection == NULL;
  }
  g_assert_cmpuint (n_accepted, >, N_TEXTS / 10);
  g_assert_cmpuint (n_accepted, <, N_TEXTS / 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/syntax/verdict-is-that-of-libxml2", test_verdict_is_that_of_libxml2);
  return g_test_run ();
}
