/* Lowered function types. A new signature depends only on the old type, the target and the
 * triple, so that indirect calls work and modules that are legalized separately link together.
 * Kernels, and what `keep-external` keeps, are the exceptions. */
#ifndef LATHE_ENGINE_ABI_SIGNATURE_H
#define LATHE_ENGINE_ABI_SIGNATURE_H

#include "engine/ir/type.h"

typedef struct Signature Signature;

typedef struct {
  Type *type;
  uint32_t first, count; /* in `flat` */
  bool is_byval;         /* a kernel's argument, passed as bytes */
} Parameter;

/* The flat arguments are the result pointers and then the parameters' legal parts. The first
 * `direct_count` are passed directly, and the rest in `overflow_struct`, through one more
 * pointer. */
struct Signature {
  LLVMTypeRef type;
  bool changed, is_variadic, is_kernel;
  bool returns_float_bits; /* see is_returned_as_integer */
  Type *unsupported_type;  /* the type that has no convention */
  Type *result, *returned, *overflow_struct;
  Type **result_parts, **flat;
  Parameter *parameters;
  uint32_t parameter_count, result_count, pointers, flat_count, direct_count;
  uint32_t slot_count; /* stack slots for a call's result and overflow struct */
};

/* The lowered signatures of one module. */
typedef struct {
  ModuleContext *context;
  Map signatures;      /* by function type */
  Map own_signatures;  /* by function, where that differs from its type's */
  Map va_arg_types;    /* by variadic function: the over-aligned types that it reads in parts */
  Map kernels;         /* those that the module lists; filled on first use */
  ValueVector aliases; /* those whose signature changes */
} Abi;

/* Whether legal part `index` of the result, of `type`, is returned as the integer that holds its
 * bits. x86 returns some floats in x87 registers, which quiets a signaling NaN that an illegal
 * result keeps. */
bool is_returned_as_integer(ModuleContext *context, const Signature *signature, uint64_t index,
                            const Type *type);

/* For a kernel, `byval_pointer` is the type of a by-value argument; otherwise it is nullptr. */
Signature *create_signature(ModuleContext *context, LLVMTypeRef type, Type *byval_pointer);

Signature *get_signature(Abi *abi, LLVMTypeRef type);
bool is_kernel(Abi *abi, LLVMValueRef function);

/* Returns nullptr if the function keeps its type. */
Signature *get_function_signature(Abi *abi, LLVMValueRef function);

/* Returns nullptr if the call keeps its type. */
Signature *get_call_signature(Abi *abi, LLVMValueRef call);

/* Returns the signature of an alias or ifunc, if that changes. */
const Signature *get_alias_signature(Abi *abi, LLVMValueRef alias);

void free_abi(Abi *abi);

#endif
