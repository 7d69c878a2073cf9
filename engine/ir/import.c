#include "engine/ir/import.h"

#include "engine/ir/attribute.h"
#include "engine/ir/constant.h"
#include "engine/ir/operation.h"
#include "engine/llvm/opcode.h"

static void import_access(Node *node, LLVMValueRef ref) {
  node->alignment = encode_alignment(llvm_get_alignment(ref));
  node->state |=
      (LLVMGetVolatile(ref) ? NODE_IS_VOLATILE : 0) | (LLVMIsAtomic(ref) ? NODE_IS_ATOMIC : 0);
}

static void import_call(ModuleContext *context, Node *node, LLVMValueRef ref) {
  LLVMValueRef callee = LLVMGetCalledValue(ref);
  if (node->op >= OP_FIRST_NAMED || LLVMIsAInlineAsm(callee) || LLVMGetIntrinsicID(callee))
    node->state |= NODE_HAS_FIXED_TYPE;
  if (LLVMGetNumOperandBundles(ref))
    node->state |= NODE_HAS_BUNDLES;
  if (node->op < OP_FIRST_NAMED || !is_memory_operation(context, node->op))
    return;
  node->state |= get_intrinsic_ordering(context, node);
  Node **address = find_address_operand(context, node);
  LLVMAttributeRef alignment =
      address ? get_attribute(context, ref, (unsigned)(address - node->args) + 1, ATTR_ALIGN)
              : nullptr;
  if (alignment)
    node->alignment = encode_alignment(LLVMGetEnumAttributeValue(alignment));
}

static void import_shuffle_mask(Graph *graph, Node *node, LLVMValueRef ref) {
  node->mask = NEW(&graph->arena, int, node->type->lanes);
  for (unsigned k = 0; k < node->type->lanes; k++)
    node->mask[k] = LLVMGetMaskValue(ref, k);
}

/* Switch cases and aggregate indices count as operands; a callee and successors do not. */
static void import_operand_list(Graph *graph, Node *node, LLVMValueRef ref, LLVMOpcode opcode) {
  unsigned plain = is_call(opcode)        ? LLVMGetNumArgOperands(ref)
                   : opcode == LLVMSwitch ? 1
                                          : (unsigned)LLVMGetNumOperands(ref);
  unsigned extra = opcode == LLVMSwitch ? LLVMGetNumSuccessors(ref) - 1
                   : opcode == LLVMExtractValue || opcode == LLVMInsertValue
                       ? LLVMGetNumIndices(ref)
                       : 0;
  node->count = plain + extra;
  node->args = NEW(&graph->arena, Node *, node->count);
  for (unsigned i = 0; i < plain; i++)
    node->args[i] = import_value(graph, LLVMGetOperand(ref, i));
  for (unsigned i = 0; i < extra; i++)
    node->args[plain + i] =
        opcode == LLVMSwitch
            ? import_value(graph, LLVMGetSwitchCaseValue(ref, i + 1))
            : get_constant(graph->context, graph->context->types.i32, LLVMGetIndices(ref)[i]);
}

void import_operation(Graph *graph, Node *node, LLVMValueRef ref, LLVMOpcode opcode,
                      bool is_constant) {
  ModuleContext *context = graph->context;
  node->op = (uint16_t)get_opcode(context, ref, opcode);
  node->flags = read_flags(ref, node->op, is_constant);
  if (!is_constant) {
    node->source_instruction = ref;
    node->state |= llvm_has_metadata(ref) ? NODE_HAS_METADATA : 0;
  }
  import_operand_list(graph, node, ref, opcode);
  switch (opcode) {
  case LLVMICmp: node->predicate = (uint8_t)LLVMGetICmpPredicate(ref); break;
  case LLVMFCmp: node->predicate = (uint8_t)LLVMGetFCmpPredicate(ref); break;
  case LLVMGetElementPtr:
    node->accessed = get_type(context, LLVMGetGEPSourceElementType(ref));
    break;
  case LLVMAlloca: node->accessed = get_type(context, LLVMGetAllocatedType(ref)); break;
  case LLVMShuffleVector: import_shuffle_mask(graph, node, ref); break;
  case LLVMLoad:
  case LLVMStore: import_access(node, ref); break;
  case LLVMAtomicRMW:
    node->predicate = (uint8_t)(RMW_BASE + LLVMGetAtomicRMWBinOp(ref));
    import_access(node, ref);
    break;
  case LLVMAtomicCmpXchg:
    import_access(node, ref);
    node->state |= NODE_HAS_FIXED_TYPE;
    break;
  case LLVMLandingPad:
  case LLVMResume: node->state |= NODE_HAS_FIXED_TYPE; break;
  case LLVMCall:
  case LLVMInvoke:
  case LLVMCallBr: import_call(context, node, ref); break;
  default: break;
  }
}

Node *import_instruction(Graph *graph, LLVMValueRef instruction) {
  Node *op = create_node(graph, NODE_PENDING, OP_NONE,
                         get_type(graph->context, LLVMTypeOf(instruction)), 0);
  import_operation(graph, op, instruction, LLVMGetInstructionOpcode(instruction), false);
  return op;
}

unsigned import_opcode(Graph *graph, Node *leaf) {
  leaf->state |= NODE_HAS_OPCODE;
  LLVMOpcode opcode = LLVMGetInstructionOpcode(leaf->ref);
  bool opaque = leaf->type->unsupported_reason ||
                (opcode == LLVMLoad && (LLVMGetVolatile(leaf->ref) || LLVMIsAtomic(leaf->ref))) ||
                (opcode == LLVMPHI && !graph->root);
  return leaf->op = opaque ? OP_NONE : (uint16_t)get_opcode(graph->context, leaf->ref, opcode);
}

void import_external_operands(Graph *graph, Node *leaf) {
  leaf->state |= NODE_HAS_OPERANDS | NODE_HAS_OPCODE;
  import_operation(graph, leaf, leaf->ref, LLVMGetInstructionOpcode(leaf->ref), false);
}

Node *create_external(Graph *graph, LLVMValueRef ref, unsigned state) {
  Node *leaf =
      create_node(graph, NODE_EXTERNAL, OP_NONE, get_type(graph->context, LLVMTypeOf(ref)), 0);
  leaf->ref = ref;
  leaf->state = (uint16_t)state;
  leaf->insert_point = state & NODE_HAS_OPCODE ? graph->entry : nullptr;
  return leaf;
}

Node *import_value(Graph *graph, LLVMValueRef ref) {
  ModuleContext *context = graph->context;
  Node *node = map_get(&graph->values, ref);
  if (node)
    return node->kind == NODE_REPLACED ? node->result : node;
  if (LLVMIsAInstruction(ref)) {
    node = create_external(graph, ref, 0);
    /* Only unreachable code can use a value before it is defined. */
    if (graph->unreachable && node->type->action)
      return get_poison(context, node->type);
    APPEND(graph->externals, node);
  } else if (!LLVMIsConstant(ref)) {
    node = create_external(graph, ref, NODE_HAS_OPCODE);
  } else if ((node = import_constant(context, ref))) {
    return node;
  } else {
    node = graph->expand_constant
               ? graph->expand_constant(graph->callback_data, ref)
               : create_external(graph, ref, NODE_IS_RELOCATABLE | NODE_HAS_OPCODE);
    if (!node || has_failed(context))
      return get_poison(context, get_type(context, LLVMTypeOf(ref)));
  }
  map_put(&graph->values, ref, node);
  return node;
}
