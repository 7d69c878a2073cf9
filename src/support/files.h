/* File input and output. The path "-" is a standard stream. Each function reports its own error. */
#ifndef LATHE_FILES_H
#define LATHE_FILES_H

#include <stdio.h>

#include <llvm-c/Types.h>

/* Returns the name of `input` in messages. */
const char *get_display_name(const char *input);

/* Call it once, before the first read_module. */
void initialize_reader(void);

LLVMMemoryBufferRef read_file(const char *path);

/* Also verifies the module. */
LLVMModuleRef read_module(LLVMContextRef context, const char *path);

/* Writes all of `bytes` or nothing. */
bool write_file(const char *path, const char *bytes, size_t size);

bool write_printed(const char *path, void (*print)(const void *data, FILE *out), const void *data);

/* Returns the directory that contains bin/ and lib/. `buffer` has PATH_MAX bytes. */
const char *get_install_prefix(char *buffer);

bool is_terminal(const char *output);

#endif
