/* Builds the decision tree that each operation's rules share.
 *
 * A candidate is reduced to its checks: "the operand at this path has this opcode, or is this
 * constant". Sorted by their checks, the candidates form a trie, so a thousand rules that differ
 * in one constant cost one binary search. The tree only filters; the engine still matches each
 * survivor's whole pattern, so a check may always be left out. */
#ifndef LATHE_GEN_CODEGEN_DECISION_TREE_H
#define LATHE_GEN_CODEGEN_DECISION_TREE_H

#include "gen/core/compiler.h"

void build_decision_trees(Compiler *compiler);

#endif
