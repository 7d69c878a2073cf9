#include "engine/llvm/platform.h"

#include <string.h>

#include "engine/llvm/bindings.h"

/* The first row that matches applies. A module with no triple may be compiled for x86. */
static const Platform platforms[] = {
    {"unknown", .returns_in_x87_registers = true, .tailcc_musttail_argument_count = 6},
    {"x86_64", .links_system_libraries = true, .returns_in_x87_registers = true,
     .tailcc_musttail_argument_count = 6},
    {"i386", .links_system_libraries = true, .returns_in_x87_registers = true,
     .tailcc_musttail_argument_count = 2},
    {"riscv", .links_system_libraries = true, .musttail_register_count = 8},
    {"loongarch", .links_system_libraries = true, .musttail_register_count = 8},
    {.architecture = "amdgcn"},
    {.architecture = "bpf"},
    {.architecture = "dxil"},
    {.architecture = "nvptx"},
    {.architecture = "r600"},
    {.architecture = "spir"},
    {"", .links_system_libraries = true}};

const Platform *get_platform(LLVMModuleRef module) {
  const char *architecture = llvm_get_architecture(module);
  const Platform *platform = platforms;
  while (strncmp(architecture, platform->architecture, strlen(platform->architecture)) != 0)
    platform++;
  return platform;
}
