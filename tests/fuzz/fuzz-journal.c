/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "fuzz.h"
#include "muster-recovery.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (MusterRecovery) recovery = muster_recovery_parse ((const char *) data, size, NULL);
  g_autoptr (GBytes) file = g_bytes_new_static ("<r>\n<a/>\n</r>\n", 14);

  if (recovery != NULL) {
    muster_recovery_compare (recovery, file);
    g_assert_true (g_utf8_validate (recovery->text, -1, NULL));
  }
  return 0;
}
