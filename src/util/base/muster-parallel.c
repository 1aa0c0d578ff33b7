/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-parallel.h"

typedef struct {
  MusterParallelFunc func;
  gpointer data;
  guint count;
  int next;
} Loop;

static void
take_turns (gpointer data, gpointer user_data)
{
  Loop *loop = data;
  guint position;

  while ((position = (guint) g_atomic_int_add (&loop->next, 1)) < loop->count)
    loop->func (position, loop->data);
}

void
muster_parallel_for (guint count, MusterParallelFunc func, gpointer data)
{
  Loop loop = { .func = func, .data = data, .count = count };
  GThreadPool *pool = g_thread_pool_new (take_turns, NULL, -1, FALSE, NULL);

  /* This thread works too, so the loop finishes even if the other threads start late. */
  for (guint i = 1; i < MIN (count, g_get_num_processors ()); i++)
    g_thread_pool_push (pool, &loop, NULL);
  take_turns (&loop, NULL);
  g_thread_pool_free (pool, FALSE, TRUE);
}
