/* Target configurations and their type pools: a few types from each range of widths that the
 * table treats alike, and vectors and aggregates of those. */
#include <stdio.h>
#include <stdlib.h>

#include "engine/probe.h"
#include "src/testgen/search.h"

enum {
  DENSE_WIDTHS = 136,
  SPARSE_WIDTHS = 640,
  DEFAULT_LANES = 33,
  DEFAULT_BITS = 1152,
  NAMED_DRAWS = 8
};

static const uint32_t usual_lanes[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 16, 17, 32, 33};

static bool is_near_literal(const TestSuite *suite, uint32_t n) {
  for (size_t i = 0; i < suite->row_literals.count; i++) {
    const RuleExpr *literal = suite->row_literals.items[i];
    if (literal->kind == EXPR_NUMBER && llabs((int64_t)literal->value - n) <= 1)
      return true;
  }
  return false;
}

static uint64_t get_count_bucket(uint64_t count) { return count <= 4 ? count : count <= 8 ? 5 : 6; }

uint64_t hash_type_shape(const Type *type) {
  uint64_t shape = mix_hash(type->type_rule ? type->type_rule->site + 1 : 0, type->action);
  shape = mix_hash(shape, type->kind << 8 | type->format << 1 | type->is_padded);
  if (type->kind == TYPE_VECTOR)
    return mix_hash(mix_hash(shape, get_count_bucket(type->parts)), hash_type_shape(type->lane));
  bool is_pow2 = !(type->width & (type->width - 1));
  shape = mix_hash(shape, (type->width % 16 == 0) << 2 | (type->width % 8 == 0) << 1 |
                              (is_pow2 && type->leaves <= 2));
  if (type->action == KIND_PROMOTE)
    return mix_hash(shape, type->part->action ? type->leaves > 2 : type->part->width);
  return mix_hash(shape, type->action || is_aggregate(type) ? get_count_bucket(type->parts) : 0);
}

bool is_allowed_type(const TestSuite *suite, const Type *type) {
  const TestOptions *limits = &suite->options;
  for (uint64_t i = 0; is_aggregate(type) && i < (type->members ? type->parts : 1); i++)
    if (!is_allowed_type(suite, get_part_type(type, i)))
      return false;
  return type->action != TYPE_ACTION_UNSUPPORTED && !type->is_too_big &&
         (!limits->ieee_only || type->lane->kind != TYPE_FP || is_ieee(type)) &&
         (!limits->max_width || type->lane->kind != TYPE_INT || type->width <= limits->max_width) &&
         (!limits->max_lanes || type->lanes <= limits->max_lanes) &&
         (!limits->max_bits || get_bit_count(type) <= limits->max_bits);
}

static void add_pool_type(const TestSuite *suite, TargetConfiguration *configuration, Types *pool,
                          Type *type) {
  if (!type)
    return;
  APPEND(configuration->used_types, type);
  if (!is_allowed_type(suite, type))
    return;
  APPEND(*pool, type);
  configuration->layouts |= type->rule_kinds;
}

/* The first width of each shape, the last too while the parts are few, and every legal one. */
static void add_integers(const TestSuite *suite, TargetConfiguration *configuration) {
  Types firsts = {0};
  Types lasts = {0};
  for (uint32_t width = 1; width <= MAX_WIDTH; width++) {
    if (width > DENSE_WIDTHS && (width > SPARSE_WIDTHS || width % 32 > 1) &&
        !is_near_literal(suite, width))
      continue;
    Type *type = get_integer_type(configuration->runtime->context, width);
    APPEND(configuration->used_types, type);
    if (!is_allowed_type(suite, type))
      continue;
    size_t i = 0;
    while (i < firsts.count && hash_type_shape(firsts.items[i]) != hash_type_shape(type))
      i++;
    bool usual = !type->action && (type->type_rule || !(width & (width - 1)));
    if (i == firsts.count) {
      APPEND(firsts, type);
      APPEND(lasts, nullptr);
    } else if (!usual || width > DENSE_WIDTHS) {
      lasts.items[i] = type->action && type->leaves <= 2 ? type : nullptr;
      continue;
    }
    add_pool_type(suite, configuration, &configuration->scalars, type);
  }
  for (size_t i = 0; i < lasts.count; i++)
    add_pool_type(suite, configuration, &configuration->scalars, lasts.items[i]);
  free(firsts.items);
  free(lasts.items);
}

static void add_vectors(const TestSuite *suite, TargetConfiguration *configuration) {
  for (uint32_t lanes = 1; lanes <= MAX_LANES; lanes++) {
    bool named = is_near_literal(suite, lanes);
    bool usual = false;
    for (size_t i = 0; lanes <= DEFAULT_LANES && i < COUNT_OF(usual_lanes); i++)
      usual |= usual_lanes[i] == lanes;
    for (size_t i = 0; (usual || named) && i < configuration->scalars.count; i++) {
      Type *lane = configuration->scalars.items[i];
      Type *type = get_vector_type(configuration->runtime->context, lanes, lane);
      bool common = !lane->action && (lane->width == 1 || lane->width % 8 == 0);
      bool modest = lane->leaves <= 2 && get_bit_count(type) <= DEFAULT_BITS;
      if ((!type->action && type->type_rule) ||
          (usual && modest && (common || lanes <= 5 || lanes == 8)))
        add_pool_type(suite, configuration, &configuration->vectors, type);
      else
        APPEND(configuration->used_types, type);
    }
  }
}

static void add_aggregates(const TestSuite *suite, TargetConfiguration *configuration) {
  Runtime *runtime = configuration->runtime;
  ModuleContext *context = runtime->context;
  const Types *pools[] = {&configuration->scalars, &configuration->vectors};
  for (size_t p = 0; p < COUNT_OF(pools); p++)
    for (size_t i = 0; i < pools[p]->count; i += p ? 37 : 3) {
      Type *member = pools[p]->items[i];
      if (member->leaves > 4)
        continue;
      Type *pair = get_struct_type(context, (Type *[]){context->types.i8, member}, 2);
      add_pool_type(suite, configuration, &configuration->aggregates, pair);
      add_pool_type(suite, configuration, &configuration->aggregates,
                    get_type(context, LLVMArrayType2((i % 2 ? pair : member)->ref, 2)));
    }
}

/* The types that the type rules name, which may be far from the usual ones. */
static void add_named(const TestSuite *suite, TargetConfiguration *configuration) {
  Generator generator = {.owner = suite, .tournament = 1};
  Map seen = {0};
  for (size_t i = 0; i < configuration->used_types.count; i++)
    map_put(&seen, configuration->used_types.items[i], configuration);
  for (uint32_t i = 0; i < NAMED_DRAWS * suite->tables->rows_count; i++) {
    const Rule *row = &suite->tables->rows[i / NAMED_DRAWS];
    reset_generator(&generator, configuration, row, OP_NONE);
    Type *type = generate_type(&generator, &suite->tables->nodes[row->pattern]);
    if (!type || map_get(&seen, type) || type->kind > TYPE_VECTOR)
      continue;
    map_put(&seen, type, configuration);
    add_pool_type(suite, configuration,
                  type->kind == TYPE_VECTOR ? &configuration->vectors : &configuration->scalars,
                  type);
  }
  map_free(&seen);
}

static void record_rule_error(void *data, const Diagnostic *diagnostic) {
  TargetConfiguration *configuration = data;
  if (!configuration->rule_error)
    configuration->rule_error = strdup(diagnostic->text);
}

static bool initialize_configuration(TestSuite *suite, TargetConfiguration *configuration,
                                     unsigned pointer_bits) {
  char layout[128];
  snprintf(layout, sizeof layout, "%c-p:%u:%u-p1:%u:%u-p2:256:256-p3:24:32-i64:64",
           configuration->big_endian ? 'E' : 'e', pointer_bits, pointer_bits, pointer_bits / 2,
           pointer_bits / 2);
  configuration->data_layout = strdup(layout);
  configuration->module = LLVMModuleCreateWithNameInContext("", suite->context);
  LLVMSetDataLayout(configuration->module, layout);
  configuration->run = (RunOptions){.report = record_rule_error, .data = configuration};
  configuration->started = true;
  configuration->runtime =
      open_module(&configuration->target, configuration->module, &configuration->run, false);
  return !configuration->runtime->context->result.errors;
}

static void close_configuration(TargetConfiguration *configuration) {
  if (!configuration->started)
    return;
  close_module(configuration->runtime);
  LLVMDisposeModule(configuration->module);
  free(configuration->data_layout);
}

static Type *get_pointer_type(Runtime *runtime, unsigned space) {
  return get_type(runtime->context,
                  LLVMPointerTypeInContext(runtime->context->llvm_context, space));
}

/* Pointers are as wide as the widest legal integer that the table accepts for one. */
static unsigned choose_pointer_width(TestSuite *suite, TargetConfiguration *configuration) {
  for (unsigned bits = 64; bits >= 16; bits /= 2) {
    bool fits = initialize_configuration(suite, configuration, bits) &&
                !get_pointer_type(configuration->runtime, 0)->action &&
                !get_integer_type(configuration->runtime->context, bits)->action;
    close_configuration(configuration);
    if (fits)
      return bits;
  }
  return 32;
}

TargetConfiguration *open_configuration(TestSuite *suite, size_t index) {
  TargetConfiguration *configuration = suite->configurations.items[index];
  if (configuration->started ||
      !initialize_configuration(suite, configuration, choose_pointer_width(suite, configuration)))
    return configuration;
  Runtime *runtime = configuration->runtime;
  add_integers(suite, configuration);
  for (unsigned format = 0; format < FORMAT_COUNT; format++)
    add_pool_type(suite, configuration, &configuration->scalars,
                  get_float_type(runtime->context, format));
  add_pool_type(suite, configuration, &configuration->scalars, get_pointer_type(runtime, 0));
  add_pool_type(suite, configuration, &configuration->scalars, get_pointer_type(runtime, 1));
  APPEND(configuration->used_types, get_pointer_type(runtime, 2));
  if (get_pointer_type(runtime, 0)->width > get_pointer_type(runtime, 3)->width)
    add_pool_type(suite, configuration, &configuration->scalars, get_pointer_type(runtime, 3));
  add_vectors(suite, configuration);
  add_named(suite, configuration);
  add_aggregates(suite, configuration);
  configuration->usable = configuration->scalars.count;
  return configuration;
}

static void add_configurations(TestSuite *suite, const int32_t *values) {
  size_t size = suite->tables->options_count * sizeof *values;
  for (size_t i = 0; i < suite->configurations.count; i++)
    if (!memcmp(suite->configurations.items[i]->target.options, values, size))
      return;
  for (int big_endian = 0; big_endian <= !suite->options.little_endian_only; big_endian++) {
    TargetConfiguration *configuration = lathe_reallocate(nullptr, sizeof *configuration);
    *configuration = (TargetConfiguration){.target = *suite->target, .big_endian = big_endian};
    configuration->target.options = memcpy(lathe_reallocate(nullptr, size + 1), values, size);
    configuration->target.keep_external = suite->tables->settings.is_module_target;
    FILE *out = open_memstream(&configuration->options, &(size_t){0});
    for (uint32_t i = 0; i < suite->tables->options_count; i++) {
      const Option *option = &suite->tables->options[i];
      if (values[i] != suite->target->options[i] && option->is_flag)
        fprintf(out, ";%s%s", values[i] ? "" : "no-", option->name);
      else if (values[i] != suite->target->options[i])
        fprintf(out, ";%s=%d", option->name, values[i]);
    }
    fputs(configuration->target.keep_external ? ";keep-external" : "", out);
    fclose(out);
    APPEND(suite->configurations, configuration);
  }
}

/* Each option changes alone, and then together with those before it. */
static void vary_options(TestSuite *suite) {
  static const int32_t numbers[] = {0, 1, 4, 128, 32};
  uint32_t count = suite->tables->options_count;
  int32_t alone[count + 1];
  int32_t together[count + 1];
  memcpy(together, suite->target->options, count * sizeof *together);
  for (uint32_t i = 0; i < count; i++) {
    memcpy(alone, suite->target->options, count * sizeof *alone);
    bool is_flag = suite->tables->options[i].is_flag;
    for (size_t k = 0; k < (is_flag ? 1 : COUNT_OF(numbers)); k++) {
      alone[i] = together[i] = is_flag ? !suite->target->options[i] : numbers[k];
      add_configurations(suite, alone);
    }
    add_configurations(suite, together);
  }
}

TestSuite *create_test_suite(const Target *target, const TestOptions *options) {
  const Tables *tables = target->tables;
  TestSuite *suite = lathe_reallocate(nullptr, sizeof *suite);
  *suite = (TestSuite){.target = target, .tables = tables, .context = LLVMContextCreate()};
  if (options)
    suite->options = *options;
  suite->hits = lathe_reallocate(nullptr, (tables->sites_count + 1) * sizeof *suite->hits);
  suite->entries = allocate_zeroed(suite->tables->sites_count, sizeof *suite->entries);
  for (const RuleCandidate *candidate = tables->entries;
       candidate < tables->entries + tables->entries_count; candidate++)
    if (!candidate->swaps)
      suite->entries[candidate->site] = candidate;
  for (uint32_t i = 0; i < tables->rows_count; i++)
    collect_literals(tables, &tables->rows[i], &suite->row_literals);
  add_configurations(suite, target->options);
  if (suite->options.vary_options)
    vary_options(suite);
  return suite;
}

void free_test_suite(TestSuite *suite) {
  for (size_t i = 0; i < suite->configurations.count; i++) {
    TargetConfiguration *configuration = suite->configurations.items[i];
    close_configuration(configuration);
    void *owned[] = {configuration->target.options,   configuration->options,
                     configuration->rule_error,       configuration->scalars.items,
                     configuration->vectors.items,    configuration->aggregates.items,
                     configuration->used_types.items, configuration};
    for (size_t k = 0; k < COUNT_OF(owned); k++)
      free(owned[k]);
  }
  LLVMContextDispose(suite->context);
  free(suite->configurations.items);
  free(suite->entries);
  free(suite->row_literals.items);
  free(suite->hits);
  free(suite->shadowed);
  free(suite);
}

/* A width or lane count beside one that the rule names. */
static int64_t pick_size(Generator *generator, int64_t limit) {
  if (!generator->literals || !generator->literals->count || !random_chance(generator, 8))
    return 0;
  const RuleExpr *literal =
      generator->literals->items[random_below(generator, generator->literals->count)];
  int64_t size =
      literal->kind == EXPR_NUMBER ? literal->value + (int64_t)random_below(generator, 3) - 1 : 0;
  return size > 0 && size <= limit ? size : 0;
}

static Type *pick_pool_type(Generator *generator, const Types *pool) {
  if (!pool->count)
    return nullptr;
  Type *type = pool->items[random_below(generator, pool->count)];
  int64_t size = pick_size(generator, type->kind == TYPE_INT ? MAX_WIDTH / 4 : 4 * DEFAULT_LANES);
  Type *named = !size                    ? nullptr
                : type->kind == TYPE_INT ? get_integer_type(generator->runtime->context, size)
                : type->kind == TYPE_VECTOR
                    ? get_vector_type(generator->runtime->context, size, type->lane)
                    : nullptr;
  return named && is_allowed_type(generator->owner, named) ? named : type;
}

static uint64_t get_type_cost(const Type *type) { return get_bit_count(type) + 16 * type->leaves; }

/* Mostly a type of the rule's kind, if there is one in the class. */
static Type *pick_type_in_class(Generator *generator, unsigned type_class, bool scalar) {
  const TargetConfiguration *configuration = generator->configuration;
  unsigned kinds = generator->kinds & KIND_TYPE_ACTIONS;
  unsigned required_kinds = scalar || random_chance(generator, 4) ? 0 : kinds;
  bool vectors_only = type_class == CLASS_VECTOR || type_class == CLASS_INTS ||
                      type_class == CLASS_FPS || required_kinds == KIND_SPLIT;
  const Types *pool =
      scalar || type_class == CLASS_INDEX || type_class == CLASS_PTR ? &configuration->scalars
      : type_class == CLASS_AGGREGATE                                ? &configuration->aggregates
      : type_class == CLASS_ANY && (kinds == KIND_UNPACK || random_chance(generator, 12))
          ? &configuration->aggregates
      : vectors_only || random_chance(generator, 3) ? &configuration->vectors
                                                    : &configuration->scalars;
  Type *best = nullptr;
  for (unsigned tries = 0, left = generator->tournament; left && tries < 96; tries++) {
    Type *type = pick_pool_type(generator, pool);
    if (!type || !has_type_class(type, type_class) ||
        (required_kinds && !(type->rule_kinds & required_kinds) && tries < 48))
      continue;
    best = best && get_type_cost(best) <= get_type_cost(type) ? best : type;
    left--;
  }
  return best;
}

Type *pick_type(Generator *generator, unsigned type_class) {
  return pick_type_in_class(generator, type_class, false);
}
Type *pick_scalar_type(Generator *generator, unsigned type_class) {
  return pick_type_in_class(generator, type_class, true);
}
