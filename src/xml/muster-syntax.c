/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-syntax.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <libxml/parser.h>
#include <libxml/xpath.h>
#include <string.h>

#include "muster-error.h"
#include "muster-memory.h"

#define MAX_QUOTED 40
/* The estimated memory of libxml2's tree, with room for the node sets of an XPath expression. */
#define BYTES_PER_MIRRORED_ELEMENT 256
#define BYTES_PER_MIRRORED_ATTRIBUTE 320

/* A longer text could exceed the pattern matcher's limits. */
#define MAX_PLAIN_LENGTH (1024 * 1024)

#define SPACE "[ \\t\\r\\n]"
#define NAME "[A-Za-z_][A-Za-z0-9_.-]{0,200}+"
/* This is printable ASCII and white space, without the characters that @except lists. */
#define ASCII_BUT(except) "[^" except "\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\x7f-\\xff]"
#define DECLARATION                                                                                \
  "<\\?xml version=\"1\\.0\"(?: encoding=\"[A-Za-z][A-Za-z0-9-]*\")?"                              \
  "(?: standalone=\"(?:yes|no)\")? ?\\?>"
#define ATTRIBUTE SPACE "++" NAME SPACE "*+=" SPACE "*+\"" ASCII_BUT ("\"<&") "*+\""
#define START_TAG "<" NAME "(?:" ATTRIBUTE "){0,8}+" SPACE "*+/?>"
#define END_TAG "</" NAME ">"
#define COMMENT "<!--(?:-?" ASCII_BUT ("\\-") "++)*+-->"
#define TEXT ASCII_BUT ("<&\\]") "++"
#define PLAIN_XML "\\A(?:" DECLARATION ")?(?:" TEXT "|" START_TAG "|" END_TAG "|" COMMENT ")*+\\z"

#if LIBXML_VERSION >= 21200
typedef const xmlError LibxmlError;
#else
typedef xmlError LibxmlError;
#endif

typedef struct {
  char *message;
  int line, column;
} Objection;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlParserCtxt, xmlFreeParserCtxt)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlXPathContext, xmlXPathFreeContext)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlXPathObject, xmlXPathFreeObject)

/* Returns the start of a span for a message: at most its first line, and MAX_QUOTED bytes. */
static char *
quote_span (const MusterIndex *index, guint32 start, guint32 end)
{
  const char *text = index->text + start;
  const gsize length = MIN (end - start, strcspn (text, "\r\n"));

  return g_utf8_make_valid (text, (gssize) MIN (length, MAX_QUOTED));
}

static void
keep_first_error (void *data, LibxmlError *error)
{
  Objection *objection = data;

  if (objection->message != NULL || error->level != XML_ERR_FATAL ||
      error->code == XML_ERR_NO_MEMORY)
    return;
  objection->message = g_utf8_make_valid (error->message != NULL ? error->message : "", -1);
  g_strchomp (g_strdelimit (objection->message, "\n", ' '));
  objection->line = error->line;
  objection->column = error->int2;
}

static void
ignore_error (void *data, LibxmlError *error)
{
}

static void
ignore_message (void *data, const char *format, ...)
{
}

/* Resolves every entity to an empty one, so that none is expanded or fetched, and one that a DTD
 * declares causes no error. */
static xmlEntity *
get_empty_entity (void *data, const xmlChar *name)
{
  static xmlEntity empty = { .type = XML_ENTITY_DECL,
                             .name = (const xmlChar *) "empty",
                             .content = (xmlChar *) "",
                             .orig = (xmlChar *) "",
                             .etype = XML_INTERNAL_PREDEFINED_ENTITY };

  return &empty;
}

/* Feeds libxml2 the text in pieces. Given all of it at once, libxml2 would make two copies. */
static int
read_piece (void *stream, char *buffer, int size)
{
  return (int) g_input_stream_read (stream, buffer, (gsize) size, NULL, NULL);
}

/* Converts libxml2's line and column to an offset. libxml2 ends lines only at LF. */
static guint32
find_offset (const MusterIndex *index, const Objection *objection)
{
  const char *p = index->text;

  for (int line = 1; line < objection->line && strchr (p, '\n') != NULL; line++)
    p = strchr (p, '\n') + 1;
  for (int column = 1; column < objection->column && *p != '\0' && *p != '\n'; column++)
    p = g_utf8_next_char (p);
  return (guint32) (p - index->text);
}

static void
mirror_node (const MusterNode *node, xmlNode *parent)
{
  g_autofree char *name = muster_node_dup_name (node);
  xmlNode *mirror =
    xmlAddChild (parent, xmlNewDocNode (parent->doc, NULL, (const xmlChar *) name, NULL));
  guint count;
  const MusterAttribute *attributes = muster_node_attributes (node, &count);

  mirror->_private = (gpointer) node;
  for (guint i = 0; i < count; i++) {
    g_autofree char *key =
      muster_index_dup_span (node->index, attributes[i].name, attributes[i].name_end);
    g_autofree char *value = muster_node_dup_value (node, &attributes[i]);

    xmlNewProp (mirror, (const xmlChar *) key, (const xmlChar *) value);
  }
  MUSTER_FOREACH_CHILD (child, node)
    mirror_node (child, mirror);
}

char *
muster_syntax_describe_fault (const MusterIndex *index)
{
  const MusterFault *fault = &index->fault;
  const MusterNode *open = &index->nodes[fault->open];
  g_autofree char *name = fault->open > 0 ? muster_node_dup_name (open) : g_strdup ("");
  g_autofree char *text = quote_span (index, fault->start, fault->end);
  const guint line = muster_index_locate (index, open->start).line;

  switch (fault->kind) {
  case MUSTER_FAULT_WRONG_END_TAG:
    return g_strdup_printf (
      _ ("The end tag %s> cannot close <%s>, which was opened on line %u and is still open"), text,
      name, line);
  case MUSTER_FAULT_UNCLOSED_ELEMENT:
    return g_strdup_printf (_ ("The file ends before <%s>, opened on line %u, is closed"), name,
                            line);
  case MUSTER_FAULT_UNCLOSED_MARKUP:
    return g_strdup_printf (_ ("“%s” is never closed"), text);
  case MUSTER_FAULT_UNCLOSED_VALUE:
    return g_strdup_printf (_ ("A value in <%s> lacks one of its quotes"), name);
  case MUSTER_FAULT_BAD_TAG:
    return g_strdup_printf (
      _ (
        "The tag <%s> on line %u needs name=\"value\", “>” or “/>” here; a quote may be missing before this"),
      name, line);
  case MUSTER_FAULT_TOO_DEEP:
    return g_strdup (_ ("Its elements are nested deeper than the limit of 1,000"));
  case MUSTER_FAULT_TOO_MANY:
    return g_strdup (
      _ ("It has more elements or attributes than the limit, or than the memory holds"));
  case MUSTER_FAULT_NONE:
  default:
    g_return_val_if_reached (NULL);
  }
}

char *
muster_syntax_describe_quirk (const MusterIndex *index, const MusterQuirk *quirk)
{
  g_autofree char *text = quote_span (index, quirk->start, quirk->end);

  switch (quirk->kind) {
  case MUSTER_QUIRK_TEXT_BEFORE_ROOT:
    return g_strdup_printf (_ ("“%s” stands before the first element"), text);
  case MUSTER_QUIRK_TEXT_AFTER_ROOT:
    return g_strdup_printf (_ ("“%s” stands after the last end tag"), text);
  case MUSTER_QUIRK_END_TAG_AFTER_ROOT:
    return g_strdup_printf (_ ("The end tag %s has nothing left to close"), text);
  case MUSTER_QUIRK_COMMENT_IN_TAG:
    return g_strdup (_ ("A comment stands inside a tag"));
  case MUSTER_QUIRK_FALSE_COMMENT:
    return g_strdup_printf (_ ("“%s” is neither a tag nor a comment, which starts with “<!--”"),
                            text);
  case MUSTER_QUIRK_UNQUOTED_VALUE:
    return g_strdup_printf (_ ("The value “%s” has no quotes"), text);
  case MUSTER_QUIRK_REPEATED_ATTRIBUTE:
    return g_strdup_printf (_ ("%s repeats an attribute of its tag"), text);
  case MUSTER_QUIRK_SPACE_IN_END_TAG:
    return g_strdup (_ ("An end tag has a space before its “>”"));
  case MUSTER_QUIRK_VALUE_IN_NAME:
    return g_strdup_printf (_ ("%s has a value but no attribute to hold it"), text);
  default:
    g_return_val_if_reached (NULL);
  }
}

/* Whether @index is well-formed beyond doubt, as nearly all real files are. The scanner has seen to
 * the nesting and to repeated attributes, and the pattern takes only the plainest form of each
 * token. This is three times as quick as libxml2, which judges all other texts. */
static gboolean
is_plain (const MusterIndex *index)
{
  static GRegex *tokens;
  const MusterNode *root = muster_index_get_root (index);

  if (g_once_init_enter (&tokens))
    g_once_init_leave (&tokens, g_regex_new (PLAIN_XML, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL));
  return root != NULL && !muster_index_is_broken (index) && index->quirks->len == 0 &&
         muster_node_next (root, NULL) == NULL && index->length <= MAX_PLAIN_LENGTH &&
         g_regex_match_full (tokens, index->text, index->length, 0, 0, NULL, NULL);
}

static char *
ask_libxml2 (const MusterIndex *index, guint32 *offset)
{
  static gsize initialized;
  g_autoptr (xmlParserCtxt) parser = NULL;
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (index->bytes);
  Objection objection = { 0 };

  if (g_once_init_enter (&initialized)) {
    xmlInitParser ();
    g_once_init_leave (&initialized, TRUE);
  }

  /* With no callbacks, no tree is built and no DTD is stored or loaded. */
  parser = xmlNewParserCtxt ();
  *parser->sax = (xmlSAXHandler){ .initialized = XML_SAX2_MAGIC, .serror = keep_first_error };
  if (index->n_nodes > 1 && g_strstr_len (index->text, index->nodes[1].start, "<!DOCTYPE") != NULL)
    parser->sax->getEntity = get_empty_entity;
  parser->userData = &objection;
  xmlFreeDoc (xmlCtxtReadIO (parser, read_piece, NULL, stream, NULL, "UTF-8",
                             XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC));

  if (objection.message != NULL)
    *offset = find_offset (index, &objection);
  return objection.message;
}

char *
muster_syntax_diagnose (const MusterIndex *index, guint32 *offset)
{
  return is_plain (index) ? NULL : ask_libxml2 (index, offset);
}

GPtrArray *
muster_syntax_select (const MusterIndex *index, const char *xpath, GError **error)
{
  g_autoptr (xmlDoc) mirror = xmlNewDoc (NULL);
  g_autoptr (xmlXPathContext) context = xmlXPathNewContext (mirror);
  g_autoptr (xmlXPathObject) result = NULL;
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  if (!muster_memory_check_available ((guint64) index->n_nodes * BYTES_PER_MIRRORED_ELEMENT +
                                        (guint64) index->nodes[index->n_nodes].first_attribute *
                                          BYTES_PER_MIRRORED_ATTRIBUTE +
                                        index->length,
                                      error))
    return NULL;
  if (muster_index_get_root (index) != NULL)
    mirror_node (muster_index_get_root (index), (xmlNode *) mirror);
  context->error = ignore_error;
  context->node = (xmlNode *) mirror;
  xmlSetGenericErrorFunc (NULL, ignore_message);
  result = xmlXPathEvalExpression ((const xmlChar *) xpath, context);
  if (result == NULL) {
    muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” is not a valid XPath expression"), xpath);
    return NULL;
  }

  for (int i = 0; result->nodesetval != NULL && i < result->nodesetval->nodeNr; i++) {
    const xmlNode *node = result->nodesetval->nodeTab[i];

    if (node->type == XML_ELEMENT_NODE)
      g_ptr_array_add (nodes, node->_private);
  }
  if (result->type != XPATH_NODESET ||
      (int) nodes->len != xmlXPathNodeSetGetLength (result->nodesetval)) {
    muster_fail (error, MUSTER_ERROR_REFUSED,
                 _ ("“%s” must select elements; a key then names the attribute"), xpath);
    return NULL;
  }
  return g_steal_pointer (&nodes);
}
