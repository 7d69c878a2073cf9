/* What LLVM-C lacks. Each function is a thin wrapper of LLVM's C++ interface. */
#ifndef LATHE_ENGINE_LLVM_BINDINGS_H
#define LATHE_ENGINE_LLVM_BINDINGS_H

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Numbers. Operands are a count of words and then the words, two's complement, lowest first. */
const uint64_t *llvm_get_int_words(LLVMValueRef constant);
LLVMValueRef
llvm_get_splat_value(LLVMValueRef vector); /* of a constant; nullptr if its lanes differ */
void llvm_compute_arithmetic(LLVMOpcode opcode, const uint64_t *a, const uint64_t *b,
                             uint64_t *result, unsigned count);

/* Fills `overloads` and returns their count, or -1 if the intrinsic cannot have this type. */
int llvm_get_intrinsic_overloads(unsigned id, LLVMTypeRef type, LLVMTypeRef *overloads,
                                 unsigned capacity);

bool llvm_is_target_intrinsic(unsigned id);
bool llvm_is_element_atomic(unsigned id); /* llvm.memcpy.element.unordered.atomic and the like */

const char *llvm_get_architecture(LLVMModuleRef module); /* of its triple, such as "i386" */

/* Returns the store size of `type`, or `limit` if that is smaller or the size is not fixed. */
uint64_t llvm_get_fixed_size(LLVMTargetDataRef layout, LLVMTypeRef type, uint64_t limit);
/* The byte offset that `gep` adds is *offset plus a multiple of *stride. Both fit in 32 bits. */
void llvm_get_gep_offsets(LLVMTargetDataRef layout, LLVMValueRef gep, int64_t *offset,
                          uint64_t *stride);
/* Of a global variable or a memory instruction. LLVM-C cannot express 2^32. 0 means none. */
uint64_t llvm_get_alignment(LLVMValueRef value);
void llvm_set_alignment(LLVMValueRef value, uint64_t bytes);
unsigned llvm_get_index_width(LLVMTargetDataRef layout, unsigned address_space);
unsigned llvm_get_alloca_address_space(LLVMTargetDataRef layout);
LLVMValueRef llvm_strip_offsets(LLVMTargetDataRef layout, LLVMValueRef pointer, int64_t *offset);

/* The low 64 bits of a scalar integer that LLVM's analysis knows to be zero, and to be one. */
void llvm_compute_known_bits(LLVMTargetDataRef layout, LLVMValueRef value, uint64_t *zeros,
                             uint64_t *ones);

bool llvm_may_be_undef(LLVMValueRef value);

/* Returns the denormal mode of `function` for a float `type`: 0 for IEEE, and equal numbers for
 * equal modes. */
unsigned llvm_get_denormal_mode(LLVMValueRef function, LLVMTypeRef type);
/* Returns `constant` as an input or output of an operation in the defined `function`, or nullptr if
 * that depends on a dynamic mode. */
LLVMValueRef llvm_flush_denormals(LLVMValueRef function, LLVMValueRef constant, bool is_output);
/* Replaces `instruction` by its constrained intrinsic, if it has one. Returns the result. */
LLVMValueRef llvm_constrain(LLVMValueRef instruction);

bool llvm_is_interposable(LLVMValueRef global); /* by its linkage */
/* Whether `call` only returns new memory, like malloc; or only releases it, like free. */
bool llvm_is_allocation(LLVMValueRef call);
bool llvm_is_deallocation(LLVMValueRef call);

bool llvm_has_metadata(LLVMValueRef instruction); /* other than a debug location */
void llvm_set_metadata(LLVMValueRef instruction, unsigned kind, LLVMMetadataRef node);
bool llvm_is_removable(LLVMValueRef instruction);
bool llvm_may_read(LLVMValueRef instruction);
bool llvm_has_side_effects(LLVMValueRef instruction); /* it may write, throw or not return */

/* An `owner` is a function or a call. Copying takes all the attributes at an index in one step. */
bool llvm_has_any_attribute(LLVMValueRef owner, const unsigned *kinds, size_t count);
void llvm_copy_attributes(LLVMValueRef from, unsigned from_index, LLVMValueRef to,
                          unsigned to_index);
typedef struct {
  unsigned index;
  LLVMAttributeRef attribute;
} IndexedAttribute;
/* Replaces all the attributes of `owner`. `entries` must be sorted by index. */
void llvm_set_attributes(LLVMValueRef owner, const IndexedAttribute *entries, size_t count);
const char *llvm_get_attribute_name(unsigned kind);

/* Moves the instructions before `instruction` into a new block, which takes over the old block's
 * name and predecessors and has no terminator. */
LLVMBasicBlockRef llvm_split_head(LLVMValueRef instruction);
void llvm_retarget_phis(LLVMBasicBlockRef block, LLVMBasicBlockRef from, LLVMBasicBlockRef to);
void llvm_remove_predecessor(LLVMBasicBlockRef block, LLVMBasicBlockRef predecessor);
/* Returns `value`, or its input from `predecessor` if it is a phi of `block`. */
LLVMValueRef llvm_translate_phi(LLVMValueRef value, LLVMBasicBlockRef block,
                                LLVMBasicBlockRef predecessor);
LLVMValueRef llvm_get_first_insert_point(LLVMBasicBlockRef block); /* nullptr if there is none */
/* Whether `instruction` must stay in the entry block, or in a loop header. */
bool llvm_is_pinned_to_block(LLVMValueRef instruction, bool is_entry);
void llvm_move_before(LLVMValueRef instruction, LLVMValueRef before);

void llvm_set_allocated_type(LLVMValueRef alloca, LLVMTypeRef type);
void llvm_set_value_type(LLVMValueRef global, LLVMTypeRef type);
/* A function of another type just before `old`, with its body, metadata and properties, but
 * without a name or attributes. */
LLVMValueRef llvm_replace_function(LLVMValueRef old, LLVMTypeRef type);
LLVMValueRef llvm_get_named_value(LLVMModuleRef module, const char *name); /* any kind of global */
const char *llvm_get_comdat_name(LLVMComdatRef comdat, size_t *length);

/* The one value that a debug record gives its variable, or nullptr. */
LLVMValueRef llvm_get_record_value(LLVMDbgRecordRef record);
bool llvm_is_simple_record(LLVMDbgRecordRef record); /* its expression is at most a fragment */
uint64_t llvm_get_record_bit_count(LLVMDbgRecordRef record); /* 0 if unknown */
void llvm_set_record_value(LLVMDbgRecordRef record, LLVMValueRef value);
/* Adds, after `record`, one that gives `value` to some of its bits. */
void llvm_add_record_fragment(LLVMDbgRecordRef record, LLVMValueRef value, unsigned offset,
                              unsigned bits);
void llvm_erase_record(LLVMDbgRecordRef record);

/* Prints many instructions without numbering the module's values anew for each. */
typedef struct Printer Printer;
Printer *llvm_create_printer(LLVMModuleRef module);
char *llvm_print_value(Printer *printer, LLVMValueRef value); /* free with LLVMDisposeMessage */
void llvm_free_printer(Printer *printer);

#ifdef __cplusplus
}
#endif

#endif
