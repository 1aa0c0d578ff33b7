/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-problem-list.h"

#include "muster-address.h"
#include "muster-context-menu.h"
#include "muster-fixing.h"
#include "muster-focus.h"
#include "muster-property.h"
#include "muster-row.h"
#include "muster-ui.h"

#define MAX_EXAMPLE_LENGTH 60

/* A list that is lower than this, in pixels, gives each problem only one line, and has no headings.
 */
#define ROOMY_HEIGHT 260
#define SHORT_PLACE_CHARS 24

struct _MusterProblemList {
  AdwBin parent_instance;

  GtkStack *stack;
  GtkListView *view;
  GtkLabel *empty;
  GtkEditable *search;
  GtkToggleButton *with_errors, *with_warnings, *with_notes;
  GtkMenuButton *fix_all_button;
  GMenu *fix_all_menu, *row_menu;

  MusterPage *page; /* unowned */
  GListStore *store;
  MusterModel *revealed;       /* only compared: the file whose problems were last scrolled to */
  MusterProblem *menu_problem; /* that the context menu is for */
  gboolean unfolds;
  gboolean is_roomy;
  guint update_source, height_source;
};

G_DEFINE_FINAL_TYPE (MusterProblemList, muster_problem_list, ADW_TYPE_BIN)

static guint counted_signal;

static MusterProblemFilter
get_filter (MusterProblemList *self)
{
  const gboolean with_errors = gtk_toggle_button_get_active (self->with_errors);

  return (MusterProblemFilter){
    .severities = { [MUSTER_SEVERITY_LOAD_ERROR] = with_errors,
                    [MUSTER_SEVERITY_PLAY_ERROR] = with_errors,
                    [MUSTER_SEVERITY_WARNING] = gtk_toggle_button_get_active (self->with_warnings),
                    [MUSTER_SEVERITY_NOTE] = gtk_toggle_button_get_active (self->with_notes) },
    .text = gtk_editable_get_text (self->search),
    .unfolds = self->unfolds,
    .is_flat = !self->is_roomy
  };
}

/* The view scrolls to follow the rows that are kept. If it is at the top and the first row changes,
 * that could hide the worst problems, so in that case all rows are replaced. */
static void
replace_rows (MusterProblemList *self, GPtrArray *shown)
{
  g_autoptr (MusterProblemLine) first = g_list_model_get_item (G_LIST_MODEL (self->store), 0);
  const gboolean is_at_top =
    gtk_adjustment_get_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view))) <= 0;

  if (is_at_top && shown->len > 0 && first != NULL &&
      !muster_problem_line_equal (g_ptr_array_index (shown, 0), first))
    g_list_store_remove_all (self->store);
  muster_rows_replace (self->store, shown, muster_problem_line_equal);
}

static void
show_count (GtkToggleButton *button, guint count)
{
  g_autofree char *text = g_strdup_printf ("%u", count);

  adw_button_content_set_label (ADW_BUTTON_CONTENT (gtk_button_get_child (GTK_BUTTON (button))),
                                text);
  /* Without this reset, the button's accessible name would be only the count. */
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

/* Shows the count for each severity and emits "counted". Returns the total number of problems. */
static guint
show_counts (MusterProblemList *self, const GArray *files)
{
  guint n_errors = 0, n_warnings = 0, n_notes = 0;

  for (guint i = 0; i < files->len; i++) {
    const GPtrArray *problems =
      muster_model_get_known_problems (g_array_index (files, MusterListedFile, i).model);

    n_errors += muster_problems_count (problems, MUSTER_SEVERITY_LOAD_ERROR) +
                muster_problems_count (problems, MUSTER_SEVERITY_PLAY_ERROR);
    n_warnings += muster_problems_count (problems, MUSTER_SEVERITY_WARNING);
    n_notes += muster_problems_count (problems, MUSTER_SEVERITY_NOTE);
  }
  show_count (self->with_errors, n_errors);
  show_count (self->with_warnings, n_warnings);
  show_count (self->with_notes, n_notes);
  g_signal_emit (self, counted_signal, 0, n_errors + n_warnings);
  return n_errors + n_warnings + n_notes;
}

/* Returns the menu label for @kind: the message of its first problem, and how many more there
 * are. */
static char *
dup_kind_label (const MusterCurableKind *kind)
{
  const char *message = kind->first->message;
  const glong length = g_utf8_strlen (message, -1);
  g_autofree char *start = g_utf8_substring (message, 0, MIN (length, MAX_EXAMPLE_LENGTH));
  g_autofree char *example = g_strconcat (start, length > MAX_EXAMPLE_LENGTH ? "…" : "", NULL);

  if (kind->count == 1)
    return g_steal_pointer (&example);
  return g_strdup_printf (
    ngettext ("%s (and %u more like it)", "%s (and %u more like it)", kind->count - 1), example,
    kind->count - 1);
}

static void
offer_fix_all (MusterProblemList *self, const GPtrArray *lines)
{
  g_autoptr (GArray) kinds = muster_problem_lines_list_curable (lines);

  gtk_widget_set_sensitive (GTK_WIDGET (self->fix_all_button), kinds->len > 0);
  if (gtk_widget_get_visible (GTK_WIDGET (gtk_menu_button_get_popover (self->fix_all_button))))
    return;
  g_menu_remove_all (self->fix_all_menu);
  for (guint i = 0; i < kinds->len; i++) {
    const MusterCurableKind *kind = &g_array_index (kinds, MusterCurableKind, i);
    g_autofree char *label = dup_kind_label (kind);

    muster_ui_append_item (self->fix_all_menu, label, "problems.fix-all",
                           g_variant_new_string (kind->first->rule->code));
  }
}

static void
reveal_current_file (MusterProblemList *self, const GPtrArray *lines)
{
  MusterModel *model = muster_page_get_model (self->page);

  if (model == self->revealed)
    return;
  self->revealed = model;
  for (guint i = 0; model != NULL && i < lines->len; i++) {
    if (((const MusterProblemLine *) g_ptr_array_index (lines, i))->model == model) {
      muster_rows_reveal (self->view, MIN (self->is_roomy ? i + 1 : i, lines->len - 1));
      return;
    }
  }
}

static void
update (gpointer data)
{
  MusterProblemList *self = data;
  const MusterProblemFilter filter = get_filter (self);
  g_autoptr (GArray) files = muster_page_list_files (self->page);
  g_autoptr (GPtrArray) lines = NULL;
  const guint count = show_counts (self, files);

  if (!gtk_widget_get_mapped (data))
    return;
  lines = muster_problem_lines_list (files, &filter);
  /* GTK would pass the focus to the filter, which would then take the keys of tools. */
  if (lines->len == 0 && muster_ui_has_focus_within (self->view))
    muster_focus_park (GTK_WIDGET (self));
  replace_rows (self, lines);
  reveal_current_file (self, lines);
  offer_fix_all (self, lines);
  muster_ui_show_text (self->empty,
                       count > 0 ? _ ("No problem matches the filter") : _ ("No problems found"));
  gtk_stack_set_visible_child_name (self->stack, lines->len > 0 ? "list" : "empty");
}

static void
queue_update (MusterProblemList *self)
{
  if (self->page != NULL)
    muster_ui_queue (&self->update_source, update, self);
}

static void
stay (MusterProblemList *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "inspector.stay", NULL);
}

static void
show_problem (MusterProblemList *self, MusterProblem *problem, gboolean in_source)
{
  g_autoptr (GError) error = NULL;

  if (problem->subject != NULL) {
    gtk_widget_activate_action (GTK_WIDGET (self), "tree.find-uses", "^ay", problem->subject);
    return;
  }
  stay (self);
  if (!muster_page_show_file_of (self->page, problem, &error)) {
    muster_ui_alert (GTK_WIDGET (self), _ ("Could Not Open the File"), error->message);
    return;
  }
  /* Mark the file as revealed, so that the list does not scroll away from the clicked row. */
  self->revealed = muster_page_get_model (self->page);
  if (!muster_page_show_problem (self->page, problem) || in_source)
    gtk_widget_activate_action (GTK_WIDGET (self), "inspector.show-source", "u",
                                problem->position.offset);
}

static MusterDocument *
find_document (const MusterProblem *problem, gpointer page)
{
  MusterModel *model = muster_page_find_model (page, problem->path);

  return model != NULL ? muster_model_get_document (model) : NULL;
}

/* Applies the fixes of @problems, which move files to the trash on save. Those files cannot be
 * shown, so the page stays on its current file. */
static void
trash_subjects (MusterProblemList *self, MusterProblem *const *problems, guint n_problems)
{
  MusterHistory *history = muster_page_get_history (self->page);
  g_autofree char *message = NULL;
  guint count = 0;

  stay (self);
  muster_history_begin (history, NULL);
  for (guint i = 0; i < n_problems; i++) {
    MusterDocument *document = find_document (problems[i], self->page);

    count += document != NULL && muster_problem_apply_fix (problems[i], document);
  }
  muster_history_end (history);
  message = g_strdup_printf (ngettext ("%u file goes to the trash when you save",
                                       "%u files go to the trash when you save", count),
                             count);
  muster_ui_toast (GTK_WIDGET (self), message);
}

static void
fix (MusterProblemList *self, MusterProblem *problem)
{
  gboolean is_shown;

  if (problem->subject != NULL) {
    trash_subjects (self, &problem, 1);
    return;
  }
  stay (self);
  is_shown = muster_page_show_file_of (self->page, problem, NULL);
  self->revealed = muster_page_get_model (self->page);
  if (is_shown)
    muster_fixing_apply (GTK_WIDGET (self), problem, muster_page_get_document (self->page));
  else
    muster_ui_toast (GTK_WIDGET (self), _ ("The file has changed since it was checked"));
}

static void
toggle_fold (MusterProblemList *self)
{
  self->unfolds = !self->unfolds;
  queue_update (self);
}

static void
on_activate (MusterProblemList *self, guint position)
{
  g_autoptr (MusterProblemLine) line = g_list_model_get_item (G_LIST_MODEL (self->store), position);

  if (line->problem != NULL) {
    show_problem (self, line->problem, FALSE);
  } else if (line->folded != NULL) {
    toggle_fold (self);
  } else if (line->model != NULL) {
    stay (self);
    muster_page_show_document (self->page, muster_model_get_document (line->model));
  }
}

static void
fix_all (GtkWidget *widget, const char *code)
{
  MusterProblemList *self = MUSTER_PROBLEM_LIST (widget);
  const MusterProblemFilter filter = get_filter (self);
  MusterHistory *history = muster_page_get_history (self->page);
  g_autoptr (GArray) files = muster_page_list_files (self->page);
  g_autofree char *message = NULL;
  guint count;

  muster_history_begin (history, NULL);
  count = muster_problems_fix_all (files, &filter, code, find_document, self->page);
  muster_history_end (history);
  message = g_strdup_printf (_ ("Problems fixed: %u"), count);
  muster_ui_toast (widget, message);
}

static void
on_fix_all (GtkWidget *widget, const char *action, GVariant *code)
{
  g_autoptr (GArray) files = muster_page_list_files (MUSTER_PROBLEM_LIST (widget)->page);

  muster_fixing_prepare_all (widget, files, g_variant_get_string (code, NULL), fix_all);
}

static void
on_menu_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MusterProblemList *self = MUSTER_PROBLEM_LIST (widget);
  g_autoptr (MusterProblem) problem = g_steal_pointer (&self->menu_problem);

  if (problem == NULL)
    return;
  if (g_str_equal (action, "problems.fix"))
    fix (self, problem);
  else if (g_str_equal (action, "problems.fix-kind"))
    gtk_widget_activate_action (widget, "problems.fix-all", "s", problem->rule->code);
  else if (g_str_equal (action, "problems.copy"))
    gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), problem->message);
  else
    show_problem (self, problem, TRUE);
}

static GMenuModel *
prepare_menu (gpointer owner, const MusterMenuRequest *request)
{
  MusterProblemList *self = owner;
  const MusterRow *row = muster_row_find (request->target);

  if (row == NULL || MUSTER_PROBLEM_LINE (row->item)->problem == NULL)
    return NULL;
  g_set_object (&self->menu_problem, MUSTER_PROBLEM_LINE (row->item)->problem);
  gtk_widget_action_set_enabled (owner, "problems.fix", self->menu_problem->fix != NULL);
  gtk_widget_action_set_enabled (owner, "problems.fix-kind",
                                 muster_problem_has_safe_fix (self->menu_problem));
  return G_MENU_MODEL (self->row_menu);
}

static void
on_search (GtkWidget *widget, const char *action, GVariant *parameter)
{
  muster_ui_start_search (MUSTER_PROBLEM_LIST (widget)->search);
}

static void
on_fix_clicked (MusterRow *row)
{
  MusterProblemList *self =
    MUSTER_PROBLEM_LIST (gtk_widget_get_ancestor (GTK_WIDGET (row), MUSTER_TYPE_PROBLEM_LIST));
  g_autoptr (MusterProblemLine) line = g_object_ref (MUSTER_PROBLEM_LINE (row->item));

  if (line->folded != NULL)
    trash_subjects (self, (MusterProblem *const *) line->folded->pdata, line->folded->len);
  else
    fix (self, line->problem);
}

static void
set_up_row (MusterRow *row, gpointer self)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);

  g_object_set (row->title, "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", 16, NULL);
  muster_row_stack_detail (row);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_fix_clicked), row);
  g_signal_connect_swapped (row->expander, "clicked", G_CALLBACK (toggle_fold), self);
  gtk_box_append (GTK_BOX (row), button);
}

static void
fill_heading (MusterRow *row, const MusterProblemLine *line)
{
  g_autofree char *count = line->n_faults > 0 ? g_strdup_printf ("%u", line->n_faults) : NULL;

  muster_row_set_title (row, line->title);
  muster_ui_show_text (row->detail, NULL);
  muster_ui_show_text (row->count, count);
}

static void
fill_problem (MusterRow *row, const MusterProblemLine *line)
{
  const MusterProblem *problem = line->problem;
  g_autofree char *address = muster_model_dup_problem_address (line->model, problem);
  g_autofree char *file =
    problem->path != NULL ? g_filename_display_basename (problem->path) : g_strdup (_ ("Untitled"));
  g_autofree char *place =
    g_strdup_printf ("%s%s%s · %s:%u:%u", address, address[0] != '\0' ? " · " : "",
                     muster_severity_get_label (problem->severity), file, problem->position.line,
                     problem->position.column);
  g_autofree char *tooltip = g_strdup_printf ("%s\n%s", place, problem->rule->code);
  const char *shown_place = line->source != NULL ? line->source : place;

  gtk_image_set_from_icon_name (row->icon, muster_severity_get_icon (problem->severity));
  muster_ui_set_severity (row->icon, problem->severity);
  muster_row_set_title (row, problem->message);
  gtk_widget_set_tooltip_text (GTK_WIDGET (row->detail), tooltip);
  muster_ui_show_text (row->detail, problem->subject == NULL ? shown_place : NULL);
  /* A screen reader has room for the whole place, which also says how severe the problem is. */
  muster_ui_name (row->detail, place);
  muster_ui_show_text (row->count, NULL);
}

static const char *
get_fix_label (const MusterProblemLine *line)
{
  if (line->folded != NULL)
    return MUSTER_PROBLEM (line->folded->pdata[0])->subject != NULL ? _ ("Move All to Trash")
                                                                    : NULL;
  return line->problem != NULL && line->problem->fix != NULL ? line->problem->fix_label : NULL;
}

/* A roomy row has its whole message, with the place below it. Any other has both in one line. */
static void
lay_out_row (MusterRow *row, gboolean is_roomy)
{
  g_object_set (gtk_widget_get_parent (GTK_WIDGET (row->title)), "orientation",
                is_roomy ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL, "spacing",
                is_roomy ? 0 : 6, NULL);
  g_object_set (row->title, "wrap", is_roomy, "ellipsize",
                is_roomy ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END, NULL);
  gtk_label_set_max_width_chars (row->detail, is_roomy ? -1 : SHORT_PLACE_CHARS);
}

static void
fill_row (MusterRow *row, gpointer self)
{
  const MusterProblemLine *line = MUSTER_PROBLEM_LINE (row->item);
  const char *fix_label = get_fix_label (line);
  GtkWidget *button = gtk_widget_get_last_child (GTK_WIDGET (row));

  lay_out_row (row, MUSTER_PROBLEM_LIST (self)->is_roomy);
  (line->problem != NULL ? fill_problem : fill_heading) (row, line);
  muster_ui_set_class (row, "group", line->model == NULL);
  muster_row_set_expander (row, line->folded != NULL, !line->is_unfolded);
  muster_ui_set_bold (row->title, line->problem == NULL && line->folded == NULL);
  gtk_widget_set_visible (GTK_WIDGET (row->icon), line->problem != NULL);
  gtk_widget_set_visible (button, fix_label != NULL);
  if (fix_label == NULL)
    return;
  gtk_button_set_label (GTK_BUTTON (button), fix_label);
  g_object_set (gtk_button_get_child (GTK_BUTTON (button)), "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                "width-chars", (int) MIN (g_utf8_strlen (fix_label, -1), 18), "max-width-chars", 24,
                NULL);
}

static void
follow_height (gpointer data)
{
  MusterProblemList *self = data;
  const gboolean is_roomy = gtk_widget_get_height (GTK_WIDGET (self)) >= ROOMY_HEIGHT;

  if (is_roomy == self->is_roomy)
    return;
  self->is_roomy = is_roomy;
  muster_ui_set_class (self->view, "compact", !is_roomy);
  muster_rows_refresh (self->view, NULL);
  queue_update (self);
}

static void
on_resized (MusterProblemList *self)
{
  if (self->page != NULL)
    muster_ui_queue (&self->height_source, follow_height, self);
}

static void
muster_problem_list_dispose (GObject *object)
{
  MusterProblemList *self = MUSTER_PROBLEM_LIST (object);

  self->page = NULL;
  g_clear_object (&self->menu_problem);
  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_handle_id (&self->height_source, g_source_remove);
  G_OBJECT_CLASS (muster_problem_list_parent_class)->dispose (object);
}

static void
set_page (MusterProblemList *self, MusterPage *page)
{
  g_return_if_fail (self->page == NULL);

  self->page = page;
  g_signal_connect_object (page, "changed", G_CALLBACK (queue_update), self, G_CONNECT_SWAPPED);
  queue_update (self);
}

/* The rows are made only once the list shows, and the focus must not pass them by meanwhile. */
static gboolean
muster_problem_list_focus (GtkWidget *widget, GtkDirectionType direction)
{
  MusterProblemList *self = MUSTER_PROBLEM_LIST (widget);

  if (self->update_source != 0 && !muster_ui_has_focus_within (widget))
    update (self);
  return GTK_WIDGET_CLASS (muster_problem_list_parent_class)->focus (widget, direction);
}

static void
muster_problem_list_class_init (MusterProblemListClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_problem_list_dispose;
  widget_class->focus = muster_problem_list_focus;
  muster_property_install (object_class, "page", MUSTER_TYPE_PAGE, MusterProblemList, page,
                           set_page);

  counted_signal = g_signal_new ("counted", MUSTER_TYPE_PROBLEM_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  gtk_widget_class_set_template_from_resource (widget_class, MUSTER_TEMPLATE ("page/problem-list"));
  gtk_widget_class_bind_template_child (widget_class, MusterProblemList, stack);
  gtk_widget_class_bind_template_child (widget_class, MusterProblemList, view);
  gtk_widget_class_bind_template_child (widget_class, MusterProblemList, empty);
  gtk_widget_class_bind_template_child (widget_class, MusterProblemList, search);
  gtk_widget_class_bind_template_child (widget_class, MusterProblemList, fix_all_button);
  gtk_widget_class_bind_template_child (widget_class, MusterProblemList, fix_all_menu);
  gtk_widget_class_bind_template_child (widget_class, MusterProblemList, row_menu);
  gtk_widget_class_bind_template_child (widget_class, MusterProblemList, with_errors);
  gtk_widget_class_bind_template_child (widget_class, MusterProblemList, with_warnings);
  gtk_widget_class_bind_template_child (widget_class, MusterProblemList, with_notes);
  gtk_widget_class_bind_template_callback (widget_class, muster_ui_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_resized);
  gtk_widget_class_bind_template_callback (widget_class, queue_update);
  gtk_widget_class_install_action (widget_class, "problems.search", NULL, on_search);
  gtk_widget_class_install_action (widget_class, "problems.fix-all", "s", on_fix_all);
  gtk_widget_class_install_action (widget_class, "problems.fix", NULL, on_menu_action);
  gtk_widget_class_install_action (widget_class, "problems.fix-kind", NULL, on_menu_action);
  gtk_widget_class_install_action (widget_class, "problems.show-source", NULL, on_menu_action);
  gtk_widget_class_install_action (widget_class, "problems.copy", NULL, on_menu_action);
}

static void
muster_problem_list_init (MusterProblemList *self)
{
  g_autoptr (GtkNoSelection) selection = NULL;

  gtk_widget_init_template (GTK_WIDGET (self));
  self->store = g_list_store_new (MUSTER_TYPE_PROBLEM_LINE);
  selection = gtk_no_selection_new (G_LIST_MODEL (self->store));
  muster_rows_install (self->view, set_up_row, fill_row, self);
  muster_context_menu_install (GTK_WIDGET (self->view), self, prepare_menu);
  gtk_list_view_set_model (self->view, GTK_SELECTION_MODEL (selection));
}
