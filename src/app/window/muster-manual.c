/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Shows the Markdown that docs/ uses: headings, paragraphs, lists, code, tables and pictures. */

#include "muster-manual.h"

#include <string.h>

#include "muster-ui.h"

static const char *const chapters[] = {
  "first-unit", "first-site", "window",  "trees", "publishing", "skills",    "art",
  "playing",    "effects",    "balance", "tech",  "timing",     "waypoints", "scenes",
  "traffic",    "exchange",   "files",   "cli",   "ci",         "reference", NULL
};

#define LIST_MARK "^(-|[0-9]+\\.) "

/* Returns a regular expression for Markdown links to chapters, the only links that can be
 * followed. */
static char *
dup_link_pattern (void)
{
  g_autofree char *names = g_strjoinv ("|", (char **) chapters);

  return g_strdup_printf ("\\[([^]]*)\\]\\((%s)\\.md[^)]*\\)", names);
}

static char *
to_markup (const char *text)
{
  g_autofree char *link = dup_link_pattern ();
  const char *const rules[][2] = { { link, "<a href=\"\\2\">\\1</a>" },
                                   { "\\[([^]]*)\\]\\([^)]*\\)", "\\1" },
                                   { "`([^`]*)`", "<tt>\\1</tt>" },
                                   { "\\*\\*([^*<]+)\\*\\*", "<b>\\1</b>" },
                                   { "\\B\\*([a-z][a-z ]*)\\*", "<i>\\1</i>" },
                                   { "\\n *", " " } };
  char *markup = g_markup_escape_text (text, -1);

  for (gsize i = 0; i < G_N_ELEMENTS (rules); i++) {
    g_autoptr (GRegex) pattern = g_regex_new (rules[i][0], 0, 0, NULL);
    g_autofree char *before = markup;

    markup = g_regex_replace (pattern, before, -1, 0, rules[i][1], 0, NULL);
  }
  return markup;
}

static gboolean
on_link_activated (GtkWidget *label, const char *chapter)
{
  gtk_stack_set_visible_child_name (GTK_STACK (gtk_widget_get_ancestor (label, GTK_TYPE_STACK)),
                                    chapter);
  return TRUE;
}

static GtkWidget *
make_label (const char *text, const char *css_class)
{
  const gboolean is_code = g_strcmp0 (css_class, "monospace") == 0;
  g_autofree char *markup = is_code ? g_markup_escape_text (text, -1) : to_markup (text);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "use-markup", TRUE, "label", g_strstrip (markup),
                                   "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0,
                                   "yalign", 0.0, "selectable", is_code, NULL);

  g_signal_connect (label, "activate-link", G_CALLBACK (on_link_activated), NULL);
  if (css_class != NULL)
    gtk_widget_add_css_class (label, css_class);
  return label;
}

static GtkWidget *
make_table (const char *text)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 18, "row-spacing", 6, NULL);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (int row = 0; lines[row] != NULL; row++) {
    g_auto (GStrv) cells = g_strsplit (lines[row], "|", -1);

    for (int column = 1; row != 1 && column + 1 < (int) g_strv_length (cells); column++) {
      GtkWidget *label = make_label (g_strstrip (cells[column]), row == 0 ? "heading" : NULL);

      gtk_label_set_wrap (GTK_LABEL (label), strlen (cells[column]) > 28);
      gtk_grid_attach (GTK_GRID (grid), label, column, row, 1, 1);
    }
  }
  return grid;
}

static GtkWidget *
make_list (const char *text)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 9, "row-spacing", 6, NULL);
  /* The split gives an empty string, and then each item's mark and its text. */
  g_auto (GStrv) parts = g_regex_split_simple (LIST_MARK, text, G_REGEX_MULTILINE, 0);

  for (int i = 1; i + 1 < (int) g_strv_length (parts); i += 2) {
    GtkWidget *mark = make_label (parts[i][0] == '-' ? "•" : parts[i], "heading");

    g_object_set (mark, "wrap", FALSE, "width-chars", 2, "xalign", 1.0, NULL);
    gtk_grid_attach (GTK_GRID (grid), mark, 0, i / 2, 1, 1);
    gtk_grid_attach (GTK_GRID (grid), make_label (parts[i + 1], NULL), 1, i / 2, 1, 1);
  }
  return grid;
}

/* @text is "![description](file)". The picture shrinks with the window, and never grows. */
static GtkWidget *
make_picture (const char *text)
{
  g_auto (GStrv) parts = g_regex_split_simple ("^!\\[|\\]\\(|\\)\\s*$", text, 0, 0);
  g_autofree char *path = g_strconcat (APP_PATH "/docs/", parts[2], NULL);
  g_autoptr (GdkTexture) texture = gdk_texture_new_from_resource (path);
  GtkWidget *picture = gtk_picture_new_for_paintable (GDK_PAINTABLE (texture));
  const int width = gdk_texture_get_width (texture);

  gtk_widget_add_css_class (picture, "frame");
  gtk_accessible_update_property (GTK_ACCESSIBLE (picture), GTK_ACCESSIBLE_PROPERTY_LABEL, parts[1],
                                  -1);
  return g_object_new (ADW_TYPE_CLAMP, "maximum-size", width, "tightening-threshold", width,
                       "child", picture, NULL);
}

static GtkWidget *
make_code (const char *text)
{
  g_autoptr (GString) code = g_string_new (text);

  g_string_replace (code, "\n    ", "\n", 0);
  return make_label (code->str, "monospace");
}

static GtkWidget *
make_block (const char *text)
{
  const gsize level = strspn (text, "#");

  if (level > 0)
    return make_label (text + level, level == 1 ? "title-1" : "title-3");
  if (text[0] == '|')
    return make_table (text);
  if (g_str_has_prefix (text, "!["))
    return make_picture (text);
  if (g_regex_match_simple (LIST_MARK, text, 0, 0))
    return make_list (text);
  return g_str_has_prefix (text, "    ") ? make_code (text) : make_label (text, NULL);
}

static GBytes *
load_chapter (const char *chapter)
{
  g_autofree char *path = g_strconcat (APP_PATH "/docs/", chapter, ".md", NULL);

  return g_resources_lookup_data (path, 0, NULL);
}

/* A chapter is laid out when it is first shown. */
static void
on_chapter_mapped (GtkScrolledWindow *page, const char *chapter)
{
  g_autoptr (GBytes) text = load_chapter (chapter);
  g_auto (GStrv) blocks = g_strsplit (g_bytes_get_data (text, NULL), "\n\n", -1);
  GtkWidget *box;

  if (gtk_scrolled_window_get_child (page) != NULL)
    return;
  box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, NULL);
  gtk_widget_add_css_class (box, "chapter");
  for (char **block = blocks; *block != NULL; block++) {
    if (!g_str_has_prefix (*block, "<!--"))
      gtk_box_append (GTK_BOX (box), make_block (*block));
  }
  gtk_scrolled_window_set_child (page, box);
  /* Scroll by the natural height, since a picture's minimum height is 0. */
  gtk_scrollable_set_vscroll_policy (GTK_SCROLLABLE (gtk_scrolled_window_get_child (page)),
                                     GTK_SCROLL_NATURAL);
}

void
muster_manual_show (GtkWindow *parent, const char *chapter)
{
  g_autoptr (GtkBuilder) builder =
    gtk_builder_new_from_resource (MUSTER_TEMPLATE ("window/manual"));
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));
  GtkStack *stack = GTK_STACK (gtk_builder_get_object (builder, "chapters"));

  for (gsize i = 0; chapters[i] != NULL; i++) {
    g_autoptr (GBytes) bytes = load_chapter (chapters[i]);
    const char *heading = (const char *) g_bytes_get_data (bytes, NULL) + strlen ("# ");
    g_autofree char *title = g_strndup (heading, strcspn (heading, "\n"));
    GtkWidget *page = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                    GTK_POLICY_AUTOMATIC, "hexpand", TRUE, NULL);

    g_signal_connect (page, "map", G_CALLBACK (on_chapter_mapped), (gpointer) chapters[i]);
    gtk_stack_add_titled (stack, page, chapters[i], title);
  }
  gtk_stack_set_visible_child_name (stack, chapter);
  /* The manual closes with @parent, but is not transient for it: it would then always cover the
   * window in which the user follows its steps. */
  g_signal_connect_object (parent, "unrealize", G_CALLBACK (gtk_window_destroy), window,
                           G_CONNECT_SWAPPED);
  gtk_window_present (window);
}
