/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-graph-layout.h"

#include <math.h>

#include "muster-graph-tiers.h"
#include "muster-slots.h"

#define MARGIN 16
#define ITEM_WIDTH 132
#define ITEM_HEIGHT 50
#define ITEM_SPACING 12
#define LEAST_GAP 36
#define MOST_GAP 320
/* A gap between tiers widens with the height that its lines climb, or they would blur into one. */
#define GAP_PER_CLIMB 0.022
#define LINE_SPACING 8
#define TIP_LENGTH 10
#define LOOP_HEIGHT 14
#define LOOP_WIDTH 16
#define N_CURVE_STEPS 16
#define TRUNK_WEIGHT 3

/* An item has a trunk for each direction, and for "makes" and "requires" in each. */
#define TRUNKS_PER_ITEM 4

typedef struct {
  GArray *slots; /* of guint: one in each tier that it passes; NULL if no arrow takes the trunk */
  double y;      /* where it leaves its item */
  double pull;   /* the sum of the heights that its arrows head for */
  guint n_arrows;
} Trunk;

/* Where a trunk leaves, or a tip meets, the side of an item. */
typedef struct {
  guint side; /* twice the item's position, plus 1 on the right */
  double pull;
  double *y;
} Port;

typedef struct {
  const MusterGraph *graph;
  MusterGraphLayout *layout;
  MusterSlots *slots; /* its first slots are the items */
  Trunk *trunks;
  double *lefts;  /* for each tier */
  double *tips;   /* for each arrow, the height of its tip */
  guint *n_ports; /* for each side */
  guint *n_loops; /* for each item */
} Work;

static int
count_tiers (const Work *self, const MusterArrow *arrow)
{
  return (int) self->layout->tiers[arrow->to] - (int) self->layout->tiers[arrow->from];
}

static Trunk *
get_trunk (const Work *self, const MusterArrow *arrow)
{
  return &self->trunks[arrow->from * TRUNKS_PER_ITEM + (count_tiers (self, arrow) > 0) +
                       2 * muster_arrow_is_requirement (arrow)];
}

/* Returns the slot that @arrow is in after @n_steps tiers. */
static guint
get_slot (const Work *self, const MusterArrow *arrow, int n_steps)
{
  if (n_steps == ABS (count_tiers (self, arrow)))
    return arrow->to;
  return n_steps == 0 ? arrow->from
                      : g_array_index (get_trunk (self, arrow)->slots, guint, n_steps - 1);
}

static double
get_height_at (const Work *self, const MusterArrow *arrow, int n_steps)
{
  return MARGIN + muster_slots_get_middle (self->slots, get_slot (self, arrow, n_steps));
}

static void
place_items (const Work *self)
{
  MusterGraphLayout *layout = self->layout;
  g_autofree double *climbs = g_new0 (double, self->graph->n_items + 1);

  for (guint i = 0; i < self->graph->arrows->len; i++) {
    const MusterArrow *arrow = muster_graph_get_arrow (self->graph, i);
    const int span = count_tiers (self, arrow);

    for (int step = 0; step < ABS (span); step++) {
      const guint gap = layout->tiers[arrow->from] + (span > 0 ? step : -step - 1);
      const double climb =
        fabs (get_height_at (self, arrow, step + 1) - get_height_at (self, arrow, step));

      /* A trunk is one line, however many arrows share it. */
      climbs[gap] += step + 1 < ABS (span) ? climb / get_trunk (self, arrow)->n_arrows : climb;
    }
  }
  for (guint tier = 0; tier < self->graph->n_items; tier++)
    self->lefts[tier] = tier == 0
                          ? MARGIN
                          : self->lefts[tier - 1] + ITEM_WIDTH +
                              round (fmin (LEAST_GAP + climbs[tier - 1] * GAP_PER_CLIMB, MOST_GAP));
  for (guint i = 0; i < self->graph->n_items; i++) {
    MusterGraphBox *box = &layout->boxes[i];

    box->x = self->lefts[layout->tiers[i]];
    box->y = MARGIN + muster_slots_get_middle (self->slots, i) - box->height / 2;
    layout->width = MAX (layout->width, box->x + ITEM_WIDTH + MARGIN);
  }
}

static void
add_items (Work *self)
{
  for (guint i = 0; i < self->graph->arrows->len; i++) {
    const MusterArrow *arrow = muster_graph_get_arrow (self->graph, i);
    const gboolean is_forward = count_tiers (self, arrow) > 0;

    if (arrow->from == arrow->to) {
      self->n_loops[arrow->to]++;
      continue;
    }
    self->n_ports[2 * arrow->to + !is_forward]++;
    if (get_trunk (self, arrow)->n_arrows++ == 0) {
      get_trunk (self, arrow)->slots = g_array_new (FALSE, FALSE, sizeof (guint));
      self->n_ports[2 * arrow->from + is_forward]++;
    }
  }
  for (gsize i = 0; i < self->graph->n_items; i++) {
    const guint n_ports = MAX (self->n_ports[2 * i], self->n_ports[2 * i + 1]);
    const double height = MAX (ITEM_HEIGHT, (n_ports + 1) * LINE_SPACING);

    self->layout->boxes[i] = (MusterGraphBox){ .width = ITEM_WIDTH, .height = height };
    muster_slots_add (self->slots, self->layout->tiers[i],
                      height + ITEM_SPACING + (self->n_loops[i] > 0 ? 2 * LOOP_HEIGHT : 0));
  }
}

static void
add_links (Work *self, const MusterArrow *arrow)
{
  const int span = count_tiers (self, arrow);
  GArray *slots = get_trunk (self, arrow)->slots;

  for (int step = (int) slots->len + 1; step < ABS (span); step++) {
    const guint slot = muster_slots_add (
      self->slots, self->layout->tiers[arrow->from] + (span > 0 ? step : -step), LINE_SPACING);

    muster_slots_link (self->slots, get_slot (self, arrow, step - 1), slot,
                       step > 1 ? TRUNK_WEIGHT : 1);
    g_array_append_val (slots, slot);
  }
  muster_slots_link (self->slots, get_slot (self, arrow, ABS (span) - 1), arrow->to, 1);
}

static int
compare_ports (gconstpointer a, gconstpointer b)
{
  const Port *first = a, *second = b;

  if (first->side != second->side)
    return first->side < second->side ? -1 : 1;
  return (first->pull > second->pull) - (first->pull < second->pull);
}

/* Spreads the ports over each side, in the order of the heights that their lines come from. */
static void
place_ports (Work *self)
{
  g_autoptr (GArray) ports = g_array_new (FALSE, FALSE, sizeof (Port));

  for (guint i = 0; i < self->graph->arrows->len; i++) {
    const MusterArrow *arrow = muster_graph_get_arrow (self->graph, i);
    const int span = count_tiers (self, arrow);

    if (span == 0)
      continue;
    get_trunk (self, arrow)->pull += get_height_at (self, arrow, 1);
    g_array_append_vals (ports,
                         &(Port){ .side = 2 * arrow->to + (span < 0),
                                  .pull = get_height_at (self, arrow, ABS (span) - 1),
                                  .y = &self->tips[i] },
                         1);
  }
  for (guint i = 0; i < self->graph->n_items * TRUNKS_PER_ITEM; i++) {
    Trunk *trunk = &self->trunks[i];

    if (trunk->n_arrows > 0)
      g_array_append_vals (ports,
                           &(Port){ .side = i / TRUNKS_PER_ITEM * 2 + i % 2,
                                    .pull = trunk->pull / trunk->n_arrows,
                                    .y = &trunk->y },
                           1);
  }
  g_array_sort (ports, compare_ports);
  for (guint i = 0, rank = 0; i < ports->len; i++) {
    const Port *port = &g_array_index (ports, Port, i);
    const MusterGraphBox box = self->layout->boxes[port->side / 2];

    rank = i > 0 && port[-1].side == port->side ? rank + 1 : 1;
    *port->y = box.y + round (box.height * rank / (self->n_ports[port->side] + 1));
  }
}

static void
line_to (GArray *line, double x, double y)
{
  g_array_append_vals (line, &(MusterGraphPoint){ x, y }, 1);
}

/* Adds a cubic curve that is level at both ends. */
static void
curve_to (GArray *line, double x, double y)
{
  const MusterGraphPoint from = g_array_index (line, MusterGraphPoint, line->len - 1);

  for (int step = 1; from.y != y && step < N_CURVE_STEPS; step++) {
    const double t = (double) step / N_CURVE_STEPS;

    line_to (line, from.x + (x - from.x) * (1.5 * t * (1 - t) + t * t * t),
             from.y + (y - from.y) * t * t * (3 - 2 * t));
  }
  line_to (line, x, y);
}

static void
trace_loop (Work *self, guint item, GArray *line)
{
  const MusterGraphBox box = self->layout->boxes[item];
  const double left =
    box.x + 10 + fmod (--self->n_loops[item] * 1.5 * LOOP_WIDTH, ITEM_WIDTH - 2 * LOOP_WIDTH);

  line_to (line, left + LOOP_WIDTH, box.y);
  line_to (line, left + LOOP_WIDTH, box.y - LOOP_HEIGHT);
  line_to (line, left, box.y - LOOP_HEIGHT);
  line_to (line, left, box.y);
}

static void
trace (const Work *self, guint position, GArray *line)
{
  const MusterArrow *arrow = muster_graph_get_arrow (self->graph, position);
  const int span = count_tiers (self, arrow), way = span > 0 ? 1 : -1;
  const double *left = &self->lefts[self->layout->tiers[arrow->from]];
  const double entry = span > 0 ? 0 : ITEM_WIDTH, exit = ITEM_WIDTH - entry;

  line_to (line, *left + exit, get_trunk (self, arrow)->y);
  for (int step = 1; step < ABS (span); step++) {
    left += way;
    curve_to (line, *left + entry, get_height_at (self, arrow, step));
    line_to (line, *left + exit, get_height_at (self, arrow, step));
  }
  curve_to (line, left[way] + entry - way * TIP_LENGTH, self->tips[position]);
  line_to (line, left[way] + entry, self->tips[position]);
}

static void
arrange (Work *self)
{
  const MusterGraph *graph = self->graph;
  MusterGraphLayout *layout = self->layout;

  add_items (self);
  for (guint i = 0; i < graph->arrows->len; i++) {
    if (count_tiers (self, muster_graph_get_arrow (graph, i)) != 0)
      add_links (self, muster_graph_get_arrow (graph, i));
  }
  layout->height = muster_slots_arrange (self->slots) + 2 * MARGIN;
  place_items (self);
  place_ports (self);
  for (guint i = 0; i < graph->arrows->len; i++) {
    const MusterArrow *arrow = muster_graph_get_arrow (graph, i);
    GArray *line = g_array_new (FALSE, FALSE, sizeof (MusterGraphPoint));

    if (arrow->from == arrow->to)
      trace_loop (self, arrow->to, line);
    else
      trace (self, i, line);
    g_ptr_array_add (layout->lines, line);
  }
}

MusterGraphLayout *
muster_graph_layout_new (const MusterGraph *graph)
{
  const gsize room = (gsize) graph->n_items + 1;
  MusterGraphLayout *self = g_new (MusterGraphLayout, 1);
  g_autoptr (MusterSlots) slots = muster_slots_new ();
  g_autofree Trunk *trunks = g_new0 (Trunk, room * TRUNKS_PER_ITEM);
  g_autofree double *lefts = g_new0 (double, room);
  g_autofree double *tips = g_new0 (double, graph->arrows->len + 1);
  g_autofree guint *n_ports = g_new0 (guint, 2 * room);
  g_autofree guint *n_loops = g_new0 (guint, room);

  *self =
    (MusterGraphLayout){ .width = 2 * MARGIN,
                         .tiers = muster_graph_find_tiers (graph),
                         .boxes = g_new0 (MusterGraphBox, room),
                         .lines = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref) };
  arrange (&(Work){ .graph = graph,
                    .layout = self,
                    .slots = slots,
                    .trunks = trunks,
                    .lefts = lefts,
                    .tips = tips,
                    .n_ports = n_ports,
                    .n_loops = n_loops });
  for (gsize i = 0; i < room * TRUNKS_PER_ITEM; i++)
    g_clear_pointer (&trunks[i].slots, g_array_unref);
  return self;
}

void
muster_graph_layout_free (MusterGraphLayout *self)
{
  g_free (self->tiers);
  g_free (self->boxes);
  g_ptr_array_unref (self->lines);
  g_free (self);
}

MusterGraphBox
muster_graph_layout_locate (const MusterGraphLayout *self, MusterGraphSpot spot)
{
  const GArray *line;
  const MusterGraphPoint *tip;

  if (spot.arrow == MUSTER_NO_ARROW)
    return self->boxes[spot.item];
  line = self->lines->pdata[spot.arrow];
  tip = &g_array_index (line, MusterGraphPoint, line->len - 1);
  return (MusterGraphBox){ .x = (tip->x + tip[-1].x - LINE_SPACING) / 2,
                           .y = (tip->y + tip[-1].y - LINE_SPACING) / 2,
                           .width = LINE_SPACING,
                           .height = LINE_SPACING };
}
