/* A plugin made by `lathe plugin`: it has one target, and the pass's parameters are its options.
 * The generated C defines the tables and plugin_name. */
#include "src/library.h"
#include "src/plugin/plugin.h"

extern const Tables lathe_tables;

LatheStatus plugin_load(LatheTarget **target, const char *parameters,
                        const char *const *include_dirs, LatheReport report, void *data) {
  (void)include_dirs;
  return target_from_tables(target, &lathe_tables, parameters, &(Reporter){report, data});
}
