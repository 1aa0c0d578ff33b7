/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-compare.h"

int
muster_compare_int64 (gconstpointer a, gconstpointer b)
{
  const gint64 left = *(const gint64 *) a;
  const gint64 right = *(const gint64 *) b;

  return (left > right) - (left < right);
}
