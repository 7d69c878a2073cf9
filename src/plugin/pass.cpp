// Registers the plugin with LLVM's pass builder: by name, and at the end of the optimizer.
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FormatVariadic.h>

#include "src/plugin/link_time.h"
#include "src/plugin/plugin.h"

using namespace llvm;

namespace {

struct Options {
  std::string targetName = std::string(plugin_name) + "-target";
  std::string includeName = std::string(plugin_name) + "-include";
  cl::opt<std::string> target{StringRef(targetName), cl::value_desc("spec"),
                              cl::desc("Run this target after the optimizer")};
  cl::list<std::string> includes{StringRef(includeName), cl::value_desc("dir"),
                                 cl::desc("Look for imported rules here")};
} options;

// `opt` exits at its first error, so a pass that was asked for by name reports all of them as one.
// A compiler gets each on its own, with its source location.
struct Errors {
  bool separate;
  std::string text;

  static void add(void *data, const LatheDiagnostic *error) {
    auto *errors = static_cast<Errors *>(data);
    if (!errors->separate || !error->function) {
      errors->text += errors->text.empty() ? (error->file ? error->message : error->text)
                                           : "\n" + std::string(error->message);
      return;
    }
    const auto *function = unwrap<Function>(error->function);
    const DiagnosticLocation location =
        error->instruction
            ? DiagnosticLocation(unwrap<Instruction>(error->instruction)->getDebugLoc())
            : DiagnosticLocation(function->getSubprogram());
    function->getContext().diagnose(DiagnosticInfoUnsupported(*function, error->text, location));
  }
};

// rustc ignores LLVMContext::emitError. Every host prints this kind of diagnostic and then fails.
void reportError(LLVMContext &context, const Twine &text) {
  context.diagnose(DiagnosticInfoInlineAsm(0, text));
}

// When a pass runs, relative to link-time optimization, which can recreate illegal types.
enum class Stage : uint8_t {
  Final,
  Deferred, // by -NAME-target before the link: a pass that legalizes runs after the link instead
  Repeated  // by name before the link: it runs now, and again if the link loads the plugin
};

class LathePass : public PassInfoMixin<LathePass> {
  std::string parameters;
  Stage stage;
  std::shared_ptr<LatheTarget> target;
  Errors loading;

  template <typename Apply> PreservedAnalyses apply(Module &module, Apply run) {
    Errors errors = loading;
    bool changed = false;
    const bool precedesLink = target && stage != Stage::Final && plugin_legalizes(target.get());
    if (precedesLink)
      requestLinkTimeRun(module, parameters);
    if (precedesLink && stage == Stage::Deferred)
      addLinkGuard(module);
    else if (target)
      run(&changed, &errors);
    if (!errors.text.empty())
      reportError(module.getContext(), errors.text);
    return changed || precedesLink ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }

public:
  LathePass(StringRef parameters, bool separate, Stage stage)
      : parameters(parameters), stage(stage), loading{separate, ""} {
    std::vector<const char *> includes;
    for (const std::string &directory : options.includes)
      includes.push_back(directory.c_str());
    includes.push_back(nullptr);
    LatheTarget *loaded = nullptr;
    plugin_load(&loaded, this->parameters.c_str(), includes.data(), Errors::add, &loading);
    target.reset(loaded, lathe_dispose);
  }

  PreservedAnalyses run(Module &module, ModuleAnalysisManager &) {
    return apply(module, [&](bool *changed, Errors *errors) {
      lathe_apply(target.get(), wrap(&module), changed, Errors::add, errors);
    });
  }

  PreservedAnalyses run(Function &function, FunctionAnalysisManager &) {
    return apply(*function.getParent(), [&](bool *changed, Errors *errors) {
      lathe_apply_function(target.get(), wrap(&function), changed, Errors::add, errors);
    });
  }

  static StringRef name() { return plugin_name; }
  static bool isRequired() { return true; }
};

// Runs the passes that requestLinkTimeRun recorded, except the one that -NAME-target runs next.
struct LinkTimePass : PassInfoMixin<LinkTimePass> {
  static PreservedAnalyses run(Module &module, ModuleAnalysisManager &analyses) {
    const std::vector<std::string> requests = takeLinkTimeRequests(module);
    for (const std::string &parameters : requests)
      if (!options.target.getNumOccurrences() || parameters != options.target)
        LathePass(parameters, true, Stage::Final).run(module, analyses);
    return requests.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
  }

  static bool isRequired() { return true; }
};

// What one PassBuilder has built so far.
struct Pipeline {
  bool isPreLink = false;
  bool handlesTargetOption = false;
};

template <typename Manager> auto createNameParser(const std::shared_ptr<Pipeline> &pipeline) {
  return [pipeline](StringRef name, Manager &passes, ArrayRef<PassBuilder::PipelineElement>) {
    if (!name.consume_front(plugin_name) ||
        !(name.empty() || (name.consume_front("<") && name.consume_back(">"))))
      return false;
    passes.addPass(LathePass(name, false, pipeline->isPreLink ? Stage::Repeated : Stage::Final));
    pipeline->handlesTargetOption = true;
    return true;
  };
}

void addLast(Pipeline &pipeline, ModulePassManager &passes, ThinOrFullLTOPhase phase) {
  pipeline.isPreLink =
      phase == ThinOrFullLTOPhase::ThinLTOPreLink || phase == ThinOrFullLTOPhase::FullLTOPreLink;
  pipeline.handlesTargetOption = true;
  if (!pipeline.isPreLink)
    passes.addPass(LinkTimePass());
  if (options.target.getNumOccurrences())
    passes.addPass(
        LathePass(options.target, true, pipeline.isPreLink ? Stage::Deferred : Stage::Final));
}

// Some pipelines have no extension point, such as ThinLTO's at -O0.
void checkTargetOption(Pipeline &pipeline, const Any &unit) {
  const auto *const *module = any_cast<const Module *>(&unit);
  if (!module || std::exchange(pipeline.handlesTargetOption, true))
    return;
  reportError((*module)->getContext(),
              formatv("-{0}-target has no effect in this pipeline. With ThinLTO, link with "
                      "--lto-O1 or higher; with opt, use -passes='{0}<{1}>'",
                      plugin_name, options.target.getValue()));
}

void registerCallbacks(PassBuilder &builder) {
  ModulePassManager unused;
  if (!errorToBool(builder.parsePassPipeline(unused, plugin_name)))
    errs() << "warning: another pass is named '" << plugin_name
           << "' and comes first in -passes; build this plugin with another --name\n";
  const auto pipeline = std::make_shared<Pipeline>();
  builder.registerPipelineParsingCallback(createNameParser<ModulePassManager>(pipeline));
  builder.registerPipelineParsingCallback(createNameParser<FunctionPassManager>(pipeline));
  builder.registerOptimizerLastEPCallback(
      [pipeline](ModulePassManager &passes, OptimizationLevel, ThinOrFullLTOPhase phase) {
        addLast(*pipeline, passes, phase);
      });
  builder.registerFullLinkTimeOptimizationLastEPCallback(
      [pipeline](ModulePassManager &passes, OptimizationLevel) {
        addLast(*pipeline, passes, ThinOrFullLTOPhase::FullLTOPostLink);
      });
  if (auto *callbacks = builder.getPassInstrumentationCallbacks();
      callbacks && options.target.getNumOccurrences())
    callbacks->registerBeforeNonSkippedPassCallback(
        [pipeline](StringRef, const Any &unit) { checkTargetOption(*pipeline, unit); });
}

} // namespace

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, plugin_name, LATHE_VERSION, registerCallbacks};
}
