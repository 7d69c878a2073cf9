/* lathe.so: the pass's parameters choose the target. */
#include "src/library.h"
#include "src/plugin/plugin.h"

const char plugin_name[] = "lathe";

LatheStatus plugin_load(LatheTarget **target, const char *parameters,
                        const char *const *include_dirs, LatheReport report, void *data) {
  if (*parameters)
    return lathe_load(target, parameters, include_dirs, report, data);
  report_error(&(Reporter){report, data}, "the pass needs a target, as in lathe<scalarize>");
  return LATHE_BAD_SPEC;
}
