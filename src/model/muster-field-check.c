/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-field-check.h"

#include <glib/gi18n.h>
#include <string.h>

#include "muster-value.h"

#define RULE(name) (&muster_core_rules[MUSTER_RULE_##name])

/* The most rows that apply to any one element. */
#define MAX_FIELDS 64

/* The fields that apply to one element, and the first child for each. */
typedef struct {
  MusterScope scope;
  const MusterNode *node;
  guint count;
  const MusterField *fields[MAX_FIELDS];
  const MusterNode *first[MAX_FIELDS];
} Contents;

/* Returns the severity of a fault in @field, a child of the element being checked. */
static MusterSeverity
get_severity_in (const MusterFieldCheck *self, const MusterField *field, guint dialect)
{
  if ((field->forgiven & dialect) != 0)
    return MUSTER_SEVERITY_WARNING;
  return muster_field_has (field, MUSTER_FIELD_FATAL) ? MUSTER_SEVERITY_LOAD_ERROR : self->severity;
}

/* Returns the severity for a missing element or attribute whose other faults have severity
 * @usual. */
static MusterSeverity
get_absence_severity (const MusterFieldCheck *self, MusterSeverity usual)
{
  return self->absence_only_warns ? MUSTER_SEVERITY_WARNING : usual;
}

/* Correcting a word that stops the loading is safe. A word that the engine ignores may be misspelt
 * on purpose, and correcting it changes the game. */
static MusterFixKind
get_spelling_fix_kind (MusterSeverity severity)
{
  return severity == MUSTER_SEVERITY_LOAD_ERROR ? MUSTER_FIX_SAFE : MUSTER_FIX_GUESS;
}

/* Checks whether adding @field from its template has no effect in the game: it is an empty list, a
 * switch that is off, or has its default value. */
static gboolean
is_neutral (const MusterField *field)
{
  const char *initial = muster_field_get_initial (field);

  if (muster_field_has (field, MUSTER_FIELD_SWITCH))
    return g_str_equal (initial, "false");
  for (const MusterField *child = field->children; child != NULL && child->name != NULL; child++) {
    if (child->required != 0 || muster_field_has (child, MUSTER_FIELD_IN_TEMPLATE))
      return FALSE;
  }
  return field->type == MUSTER_VALUE_NONE || g_strcmp0 (field->default_value, initial) == 0;
}

static MusterFixKind
get_addition_fix_kind (const MusterField *field)
{
  return is_neutral (field) ? MUSTER_FIX_SAFE : MUSTER_FIX_GUESS;
}

static guint
count_similar_choices (const MusterField *field, guint dialect, const char *value)
{
  g_autofree const char **choices = muster_field_list_choices (field, dialect);
  g_autofree char *word = g_strstrip (g_strdup (value));
  guint count = 0;

  for (const char **choice = choices; *choice != NULL; choice++)
    count += muster_word_distance (word, *choice) != G_MAXUINT;
  return count;
}

/* Checks whether @mended means the same as the refused @value. A rounded number does not. */
static gboolean
means_the_same (const MusterField *field, guint dialect, const char *value, const char *mended)
{
  g_autofree char *plain = g_strdelimit (g_strstrip (g_strdup (value)), ",", '.');
  double written, number;

  if (muster_field_is_numeric (field))
    return muster_parse_float (plain, &written) && muster_parse_float (mended, &number) &&
           written == number;
  return field->type == MUSTER_VALUE_BOOL || muster_words_are_spelt_alike (value, mended) ||
         (field->type == MUSTER_VALUE_KEYWORD &&
          muster_field_find_choice (field, MUSTER_ALWAYS, value) == NULL &&
          count_similar_choices (field, dialect, value) == 1);
}

static gboolean
is_known_attribute (MusterScope scope, const char *name)
{
  g_autofree char *key = g_strconcat ("@", name, NULL);

  return muster_scope_find (scope, key) != NULL ||
         (scope.field->type != MUSTER_VALUE_NONE &&
          g_str_equal (name, muster_field_get_attribute (scope.field)));
}

static gboolean
report_misspelt_attribute (MusterFieldCheck *self, MusterScope scope, const MusterNode *node,
                           const char *wanted, MusterSeverity severity)
{
  guint count;
  const MusterAttribute *attributes = muster_node_attributes (node, &count);

  for (guint i = 0; i < count; i++) {
    g_autofree char *name =
      muster_index_dup_span (node->index, attributes[i].name, attributes[i].name_end);

    if (muster_word_distance (name, wanted) == G_MAXUINT || is_known_attribute (scope, name))
      continue;
    muster_report_add_cause (self->report, RULE (MISSPELT_NAME), severity, node->start,
                             _ ("The attribute “%s” is not known here; did you mean “%s”?"), name,
                             wanted)
      ->attribute = wanted;
    muster_edit_splice (muster_report_offer_fix (self->report, get_spelling_fix_kind (severity),
                                                 _ ("Change to “%s”"), wanted),
                        attributes[i].name, attributes[i].name_end, wanted);
    return TRUE;
  }
  return FALSE;
}

static void
report_missing_attribute (MusterFieldCheck *self, const MusterField *field, const MusterNode *node)
{
  const char *attribute = muster_field_get_attribute (field);
  const char *initial = muster_field_get_initial (field);
  g_autofree char *name = muster_node_dup_name (node);

  muster_report_add_cause (self->report, RULE (MISSING_ATTRIBUTE),
                           get_absence_severity (self, self->severity), node->start,
                           _ ("<%s> needs the attribute “%s”"), name, attribute)
    ->attribute = attribute;
  if (initial[0] != '\0')
    muster_edit_set_attribute (muster_report_offer_fix (self->report, get_addition_fix_kind (field),
                                                        _ ("Add %s=\"%s\""), attribute, initial),
                               node, attribute, initial);
}

static void
check_typed (MusterFieldCheck *self, guint dialect, const MusterField *field,
             const MusterNode *node, const char *value)
{
  const char *attribute = muster_field_get_attribute (field);
  g_autoptr (GError) error = NULL;
  g_autofree char *name = NULL;
  g_autofree char *mended = NULL;
  MusterSeverity severity = self->severity;

  if (muster_field_check_value (field, dialect, value, &error) ||
      (self->is_exempt != NULL && self->is_exempt (self, field, value))) {
    if (self->check_value != NULL)
      self->check_value (self, field, node, value);
    return;
  }

  if (muster_field_has (field, MUSTER_FIELD_LATE) && muster_find_unrestricted (value) == NULL)
    severity = MAX (severity, MUSTER_SEVERITY_PLAY_ERROR);
  name = muster_node_dup_name (node);
  muster_report_add_cause (self->report, RULE (BAD_VALUE), severity, node->start, "<%s %s>: %s",
                           name, attribute, error->message)
    ->attribute = attribute;
  mended = muster_field_mend_value (field, dialect, value);
  if (mended != NULL && muster_node_attribute (node, attribute) != NULL)
    muster_report_offer_value (self->report,
                               means_the_same (field, dialect, value, mended) ? MUSTER_FIX_SAFE
                                                                              : MUSTER_FIX_GUESS,
                               node, attribute, mended);
}

static void
check_attribute (MusterFieldCheck *self, MusterScope scope, const MusterField *field,
                 const MusterNode *node, gboolean required)
{
  const char *attribute = muster_field_get_attribute (field);
  g_autofree char *value = muster_node_dup (node, attribute);

  if (value != NULL)
    check_typed (self, scope.dialect, field, node, value);
  else if (!report_misspelt_attribute (self, scope, node, attribute,
                                       required ? get_absence_severity (self, self->severity)
                                                : MUSTER_SEVERITY_WARNING) &&
           required)
    report_missing_attribute (self, field, node);
}

static void
check_bare_flags (MusterFieldCheck *self, MusterScope scope, const MusterNode *node)
{
  MUSTER_FOREACH_CHILD (item, node) {
    g_autofree char *keyword = muster_flag_dup_keyword (scope.field, item);

    if (keyword != NULL)
      check_typed (self, scope.dialect, scope.field->children, item, keyword);
    else
      report_missing_attribute (self, scope.field->children, item);
  }
}

/* Finds the absent or repeatable field that the unknown @name most likely misspells. Returns its
 * position, or @contents->count if there is none. */
static guint
find_intended (const Contents *contents, const char *name)
{
  guint best = contents->count, best_distance = G_MAXUINT;

  for (guint i = 0; i < contents->count; i++) {
    const MusterField *field = contents->fields[i];
    const guint distance = muster_word_distance (name, field->name);

    if (distance < best_distance &&
        (contents->first[i] == NULL || muster_field_has (field, MUSTER_FIELD_REPEATS))) {
      best = i;
      best_distance = distance;
    }
  }
  return best;
}

static gboolean
is_overridden (const MusterFieldCheck *self, const Contents *contents, guint position)
{
  return self->overrides != NULL && muster_node_parent (contents->node) == NULL &&
         muster_field_find_in (contents->fields[position], self->overrides) != NULL;
}

static void
report_misspelt (MusterFieldCheck *self, Contents *contents, guint intended,
                 const MusterNode *child)
{
  const MusterScope scope = contents->scope;
  const MusterScope of_any_engine = { scope.field, MUSTER_ALWAYS, scope.variant };
  const MusterField *field = contents->fields[intended];
  g_autofree char *name = muster_node_dup_name (child);
  MusterSeverity severity = MUSTER_SEVERITY_WARNING;

  if (muster_field_has (scope.field, MUSTER_FIELD_STRICT))
    severity = get_absence_severity (self, self->severity);
  else if (contents->first[intended] == NULL && !is_overridden (self, contents, intended) &&
           muster_scope_requires (scope, field, contents->node))
    severity = get_absence_severity (self, get_severity_in (self, field, scope.dialect));
  contents->first[intended] = child;
  muster_report_add_cause (self->report, RULE (MISSPELT_NAME), severity, child->start,
                           _ ("<%s> is not known here; did you mean <%s>?"), name, field->name);
  /* A name that another engine knows is probably not a typo, so the fix is only a guess. */
  muster_edit_rename_element (
    muster_report_offer_fix (self->report,
                             muster_scope_find (of_any_engine, name) == NULL
                               ? get_spelling_fix_kind (severity)
                               : MUSTER_FIX_GUESS,
                             _ ("Change to “%s”"), field->name),
    child, field->name);
}

/* Checks whether @field is a list of references, and @child could be one of its items. */
static gboolean
takes_item (const MusterField *field, const MusterNode *child)
{
  const MusterField *item = field->children;

  return field->type == MUSTER_VALUE_NONE && item != NULL && item->role != 0 &&
         muster_field_has (item, MUSTER_FIELD_REPEATS) && muster_node_is (child, item->name) &&
         muster_node_attribute (child, muster_field_get_attribute (item)) != NULL;
}

/* Finds the list that the stray @child belongs in: the nearest before it, or else the first that
 * fits. Returns its position, or @contents->count if there is none. */
static guint
find_own_list (const Contents *contents, const MusterNode *child)
{
  guint best = contents->count;
  const MusterNode *nearest = NULL;

  for (guint i = 0; i < contents->count; i++) {
    const MusterNode *list = contents->first[i];
    const gboolean is_nearer = list != NULL && list < child && (nearest == NULL || list > nearest);

    if (!takes_item (contents->fields[i], child) || (best < contents->count && !is_nearer))
      continue;
    best = i;
    nearest = is_nearer ? list : NULL;
  }
  return best;
}

static void
report_stray_item (MusterFieldCheck *self, const Contents *contents, guint list,
                   const MusterNode *child)
{
  const char *list_name = contents->fields[list]->name;
  g_autofree char *name = muster_node_dup_name (child);
  g_autoptr (GPtrArray) moved = g_ptr_array_new ();
  MusterEdit *fix;

  muster_report_add (self->report, RULE (UNREAD_ELEMENT), MUSTER_SEVERITY_WARNING, child->start,
                     _ ("This <%s> stands outside <%s>, so the game ignores it"), name, list_name);
  if (contents->first[list] == NULL)
    return;
  g_ptr_array_add (moved, (gpointer) child);
  fix = muster_report_offer_fix (self->report, MUSTER_FIX_GUESS, _ ("Move It into the List"));
  muster_edit_move (fix, muster_place_last (contents->first[list]), moved);
  /* An item of a list has no form of its own, so selecting it would leave the form empty. */
  muster_edit_keep_selection (fix);
}

static void
report_unknown (MusterFieldCheck *self, Contents *contents, const MusterNode *child)
{
  const MusterScope scope = contents->scope;
  g_autofree char *name = muster_node_dup_name (child);
  g_autofree char *parent = muster_node_dup_name (contents->node);
  const guint intended = find_intended (contents, name);
  const guint list = find_own_list (contents, child);

  if (list < contents->count) {
    report_stray_item (self, contents, list, child);
  } else if (intended < contents->count) {
    report_misspelt (self, contents, intended, child);
  } else if (muster_field_has (scope.field, MUSTER_FIELD_STRICT)) {
    muster_report_add_cause (self->report, RULE (FOREIGN_ELEMENT), self->severity, child->start,
                             _ ("<%s> may hold only <%s>, not <%s>"), parent,
                             contents->fields[0]->name, name);
    muster_edit_remove_element (
      muster_report_offer_fix (self->report, MUSTER_FIX_GUESS, _ ("Remove It")), child);
  } else if (!muster_field_has (scope.field, MUSTER_FIELD_OPEN) && strchr (name, '=') == NULL) {
    muster_report_add (self->report, RULE (UNREAD_ELEMENT), MUSTER_SEVERITY_NOTE, child->start,
                       _ ("The engine ignores <%s> in <%s>"), name, parent);
  }
}

static void
report_repeated (MusterFieldCheck *self, const MusterNode *first, const MusterNode *child)
{
  const char *text = child->index->text;
  const gboolean same =
    child->end - child->start == first->end - first->start &&
    memcmp (text + first->start, text + child->start, child->end - child->start) == 0;
  g_autofree char *name = muster_node_dup_name (child);

  muster_report_add (self->report, RULE (REPEATED_ELEMENT),
                     same ? MUSTER_SEVERITY_NOTE : MUSTER_SEVERITY_WARNING, child->start,
                     _ ("This <%s> is ignored: only the first is read"), name);
  muster_edit_remove_element (muster_report_offer_fix (self->report,
                                                       same ? MUSTER_FIX_SAFE : MUSTER_FIX_GUESS,
                                                       _ ("Remove It")),
                              child);
}

static void
report_missing (MusterFieldCheck *self, const Contents *contents, const MusterField *field)
{
  g_autofree char *parent = muster_node_dup_name (contents->node);

  muster_report_add_cause (
    self->report, RULE (MISSING_ELEMENT),
    get_absence_severity (self, get_severity_in (self, field, contents->scope.dialect)),
    contents->node->start, _ ("This <%s> needs <%s>"), parent, field->name)
    ->missing = field->name;
  muster_edit_add_field (muster_report_offer_fix (self->report, get_addition_fix_kind (field),
                                                  _ ("Add <%s>"), field->name),
                         contents->scope, contents->node, field, 0, &self->template);
}

static guint
find_field (const Contents *contents, const MusterNode *child)
{
  guint i = 0;

  while (i < contents->count && !muster_node_is (child, contents->fields[i]->name) &&
         !muster_node_is (child, contents->fields[i]->alias))
    i++;
  return i;
}

static void
check_children (MusterFieldCheck *self, MusterScope scope, const MusterNode *node)
{
  /* If the element's kind is unknown, an unmatched child may be valid, so only typos are
   * reported. */
  const gboolean kind_known = scope.field->variant_of == NULL || scope.variant != 0;
  Contents contents;

  contents.scope = scope;
  contents.node = node;
  contents.count = 0;
  MUSTER_FOREACH_FIELD (field, scope) {
    g_assert (contents.count < MAX_FIELDS);
    if (muster_field_is_attribute (field))
      continue;
    contents.fields[contents.count] = field;
    contents.first[contents.count++] = muster_field_find_in (field, node);
  }

  MUSTER_FOREACH_CHILD (child, node) {
    const guint i = find_field (&contents, child);

    if (i == contents.count) {
      g_autofree char *name = kind_known ? NULL : muster_node_dup_name (child);

      if (kind_known || find_intended (&contents, name) < contents.count)
        report_unknown (self, &contents, child);
    } else if (is_overridden (self, &contents, i)) {
      continue;
    } else if (!muster_field_is_read (contents.fields[i], node)) {
      g_autofree char *name = muster_node_dup_name (child);

      muster_report_add (self->report, RULE (UNREAD_ELEMENT), MUSTER_SEVERITY_NOTE, child->start,
                         _ ("The game ignores <%s>. %s"), name, _ (contents.fields[i]->why_unread));
    } else if (child == contents.first[i] ||
               muster_field_has (contents.fields[i], MUSTER_FIELD_REPEATS)) {
      muster_field_check_run (self, muster_scope_enter (scope, contents.fields[i], child), child);
    } else {
      report_repeated (self, contents.first[i], child);
    }
  }

  for (guint i = 0; i < contents.count; i++) {
    if (contents.first[i] == NULL && muster_scope_requires (scope, contents.fields[i], node) &&
        !is_overridden (self, &contents, i))
      report_missing (self, &contents, contents.fields[i]);
  }
}

void
muster_field_check_run (MusterFieldCheck *self, MusterScope scope, const MusterNode *node)
{
  const MusterSeverity outer = self->severity;
  const MusterField *own = scope.field;

  self->severity = get_severity_in (self, own, scope.dialect);
  if (own->type != MUSTER_VALUE_NONE)
    check_attribute (self, scope, own, node, !muster_field_has (own, MUSTER_FIELD_VALUE_OPTIONAL));
  if (muster_field_is_switched_on (own, node)) {
    MUSTER_FOREACH_FIELD (field, scope) {
      if (muster_field_is_attribute (field) && field->conversion == NULL &&
          muster_field_is_read (field, node))
        check_attribute (self, scope, field, node, muster_scope_requires (scope, field, node));
    }
    if (muster_field_has (own, MUSTER_FIELD_BARE_FLAGS))
      check_bare_flags (self, scope, node);
    else if (own->children != NULL || muster_node_child (node, NULL) != NULL)
      check_children (self, scope, node);
    if (self->check_element != NULL)
      self->check_element (self, scope, node);
  }
  self->severity = outer;
}
