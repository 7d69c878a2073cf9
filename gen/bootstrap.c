/* The build's own rule compiler, which exists before the built-in targets do.
 *
 *   bootstrap tables OUT.c rules/targets/NAME.rules FILE...   one built-in target, and OUT.c.d
 *   bootstrap index OUT.c FILE...                             the built-in text and target list
 *
 * FILE... are all the built-in rules files. */
#include <stdlib.h>
#include <string.h>

#include "gen/gen.h"

static const char targets_folder[] = "rules/targets/";

static void report(void *data, const char *message) { fprintf(data, "%s\n", message); }

static FILE *open_file(const char *path, const char *mode) {
  FILE *file = fopen(path, mode);
  if (!file) {
    perror(path);
    exit(1);
  }
  return file;
}

static char *read_text(const char *path) {
  FILE *file = open_file(path, "rb");
  char *text = nullptr;
  size_t size = 0;
  if (getdelim(&text, &size, 0, file) < 0) {
    perror(path);
    exit(1);
  }
  fclose(file);
  return text;
}

/* "rules/targets/promote-ints.rules" gives "builtin_promote_ints". */
static void get_symbol_name(const char *path, char symbol[FILENAME_MAX]) {
  const char *name = path + strlen(targets_folder);
  snprintf(symbol, FILENAME_MAX, "builtin_%.*s", (int)strcspn(name, "."), name);
  for (char *hyphen = symbol; (hyphen = strchr(hyphen, '-'));)
    *hyphen = '_';
}

static bool write_tables(const char *path, const BuiltinFile *shipped, const char *output,
                         FILE *out) {
  const Tables *tables = gen_compile(&(GenInput){
      .path = path, .is_shipped = true, .shipped = shipped, .report = report, .data = stderr});
  if (!tables)
    return false;
  char text[FILENAME_MAX];
  get_symbol_name(path, text);
  gen_write_c(tables, text, out);
  snprintf(text, sizeof text, "%s.d", output);
  FILE *dependencies = open_file(text, "w");
  fprintf(dependencies, "%s:", output);
  for (uint32_t i = 0; i < tables->files_count; i++)
    fprintf(dependencies, " %s", tables->files[i].path);
  gen_free(tables);
  return fclose(dependencies) == 0;
}

static void list_targets(const BuiltinFile *shipped, const char *before, const char *after,
                         FILE *out) {
  for (; shipped->path; shipped++)
    if (strncmp(shipped->path, targets_folder, strlen(targets_folder)) == 0) {
      char symbol[FILENAME_MAX];
      get_symbol_name(shipped->path, symbol);
      fprintf(out, "%s%s%s\n", before, symbol, after);
    }
}

static bool write_index(const BuiltinFile *shipped, FILE *out) {
  fputs("/* Generated during the build. */\n#include \"src/builtin.h\"\n\n", out);
  list_targets(shipped, "extern const Tables ", ";", out);
  fputs("\nconst Tables *const builtin_targets[] = {\n", out);
  list_targets(shipped, "  &", ",", out);
  fputs("  NULL};\n\nconst BuiltinFile builtin_files[] = {\n", out);
  for (; shipped->path; shipped++) {
    fprintf(out, "  {\"%s\",\n  ", shipped->path);
    gen_write_string(shipped->text, out);
    fputs("},\n", out);
  }
  fputs("  {NULL, NULL}};\n", out);
  return true;
}

int main(int argc, char **argv) {
  bool tables = argc > 3 && strcmp(argv[1], "tables") == 0;
  if (!tables && (argc < 3 || strcmp(argv[1], "index") != 0)) {
    fputs("usage: bootstrap (tables OUT.c TARGET.rules | index OUT.c) FILE...\n", stderr);
    return 2;
  }
  BuiltinFile shipped[argc];
  int count = 0;
  for (int i = tables ? 4 : 3; i < argc; i++)
    shipped[count++] = (BuiltinFile){argv[i], read_text(argv[i])};
  shipped[count].path = nullptr;
  FILE *out = open_file(argv[2], "w");
  bool ok = tables ? write_tables(argv[3], shipped, argv[2], out) : write_index(shipped, out);
  while (count > 0)
    free((char *)shipped[--count].text);
  return fclose(out) == 0 && ok ? 0 : 1;
}
