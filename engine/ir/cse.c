#include "engine/ir/cse.h"

/* A run-time lane index is compared with every lane's number, so compares look further back. */
enum { MAX_COMPARED = 8, MAX_COMPARED_COMPARES = 128 };

static bool are_equal_nodes(const Node *a, const Node *b) {
  if (a->op != b->op || a->count != b->count)
    return false;
  for (uint32_t i = a->count; i-- > 0;)
    if (a->args[i] != b->args[i])
      return false;
  if (a->kind != b->kind || a->type != b->type || a->flags != b->flags ||
      a->predicate != b->predicate ||
      ((a->state | b->state) & NODE_HAS_METADATA && a->source_instruction != b->source_instruction))
    return false;
  return a->op == OP_SHUFFLEVECTOR ? !memcmp(a->mask, b->mask, a->type->lanes * sizeof(int))
                                   : a->number == b->number;
}

Node *find_or_append_node(Graph *graph, Node *node) {
  uint32_t scope = graph->insert_point->scope;
  Node *latest_operand =
      graph->context->constants.void_node; /* constants have the serial number 0 */
  for (uint32_t i = 0; i < node->count; i++)
    latest_operand =
        node->args[i]->serial > latest_operand->serial ? node->args[i] : latest_operand;
  if (!scope || graph->insert_point_depth || !latest_operand->serial)
    return append_node(graph, node);
  unsigned left = node->op == OP_ICMP ? MAX_COMPARED_COMPARES : MAX_COMPARED;
  const Node *last = node->args[node->count - 1]; /* it tells most of the users apart */
  for (Node *user = latest_operand->last_user; user && left--; user = user->previous_user)
    if (user->args[user->count - 1] == last && are_equal_nodes(user, node) &&
        user->insert_point->scope == scope) {
      APPEND(graph->reused, user);
      return user;
    }
  node->previous_user = latest_operand->last_user;
  latest_operand->last_user = node;
  return append_node(graph, node);
}
