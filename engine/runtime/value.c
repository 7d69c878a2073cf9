#include "engine/runtime/value.h"

#include <inttypes.h>
#include <stdio.h>

#include "engine/ir/diagnostic.h"

const char *describe_value(ModuleContext *context, RuleValue item) {
  char *name = NEW(&context->scratch, char, 2 * MAX_TYPE_NAME_LENGTH);
  switch (item.tag) {
  case VALUE_NUMBER: sprintf(name, "the number %" PRId64, item.number); return name;
  case VALUE_TYPE: sprintf(name, "the type %s", format_type(context, item.type)); return name;
  case VALUE_NODE:
    sprintf(name, "a value of type %s", format_type(context, item.value->type));
    return name;
  case VALUE_LIST: sprintf(name, "a list of %u", item.size); return name;
  case VALUE_BIGINT: return "a number past 64 bits";
  case VALUE_FLOAT: return "a float";
  case VALUE_POISON: return item.number ? "undef" : "poison";
  case VALUE_OPCODE: return "an opcode";
  case VALUE_PREDICATE: return "a predicate";
  default: return "nothing";
  }
}

void *report_unexpected(ModuleContext *context, const char *what, RuleValue found) {
  return found.tag == VALUE_FAILED ? nullptr
                                   : report_rule_error(context, "expected %s, found %s", what,
                                                       describe_value(context, found));
}
