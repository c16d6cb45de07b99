#include "native/describe_samples.h"

#include <numeric>

#include "native/describe_function.h"
#include "record/recorded_stacks.h"
#include "support/text.h"

namespace loopscope::native {
namespace {

// Code and source are kept for the functions with at least this share, up to these sizes.
constexpr double kLeastShareWithCode = 0.0005;
constexpr size_t kMostInstructionsKept = 300'000;
constexpr size_t kMostSourceBytesKept = 16 << 20;

constexpr size_t kNoFunction = SIZE_MAX;

Recording::Module ModuleOf(const CodeImage& image) {
  if (image.kind == CodeImage::Kind::kKernel) return {"[kernel]"};
  if (image.kind == CodeImage::Kind::kUnmapped) return {"[unknown]"};
  if (image.path.empty()) return {"[generated code]"};
  return {std::filesystem::path(image.path).filename(), image.path,
          Hexadecimal(image.binary ? image.binary->build_id() : image.build_id)};
}

// A loop may have a pause on a path that it seldom takes. One that really spins has many of its
// samples there. The loops inside such a loop are judged together with it.
void ConfirmWaiting(const ProgramRecord& program, const SampleTable& samples,
                    Recording& recording) {
  constexpr double kLeastShareAtPause = 0.05;
  std::map<FrameId, FrameId> outermost;
  for (const Recording::Loop& loop : recording.loops) {
    if (!loop.is_waiting) continue;
    const auto outer = outermost.find(program.Find(loop.frame)->parent);
    outermost[loop.frame] = outer != outermost.end() ? outer->second : loop.frame;
  }
  const RecordedStacks stacks(recording, samples);
  std::map<FrameId, double> surplus;  // Of the samples at a pause, over the least share.
  for (size_t row = 0; row < samples.size(); ++row) {
    const Recording::Place& place = stacks.ChargedPlace(samples.address[row], samples.stack[row]);
    if (const auto loop = outermost.find(place.frame); loop != outermost.end())
      surplus[loop->second] += (place.is_pause ? 1 : 0) - kLeastShareAtPause;
  }
  const auto only_seems_to_wait = [&](FrameId frame) {
    return outermost.contains(frame) && surplus[outermost[frame]] <= 0;
  };
  for (Recording::Loop& loop : recording.loops) loop.is_waiting &= !only_seems_to_wait(loop.frame);
  for (Recording::Place& place : recording.places)
    place.is_waiting &= !only_seems_to_wait(place.frame);
}

class SampleDescriber {
 public:
  SampleDescriber(CollectedSamples collected, CodeImages& images, SamplingContext context,
                  Recording& recording)
      : collected_(std::move(collected)),
        images_(images),
        table_(collected_, images, std::move(context)),
        recording_(recording) {}

  void Describe(Record& record) {
    WeighFunctions();
    AddFunctions(record.program);
    ConfirmWaiting(record.program, record.samples.emplace(WithPlaces()), recording_);
    KeepSources();
    AddNotes();
  }

 private:
  struct Use {
    double own = 0;
    double charged = 0;  // Of its calls, from loops.
    bool calls_much_from_loops = false;
    std::set<size_t> sites;
    std::map<uint64_t, double> by_address;  // Its own samples, and all that is under its calls.

    double weight() const { return own + charged; }
  };

  size_t FunctionOfCall(size_t site) {
    return table_.FunctionOf(site, collected_.sites[site].first_time);
  }

  Use& UseOf(size_t function) {
    if (function >= uses_.size()) uses_.resize(table_.size());
    return uses_[function];
  }

  Callees& CalleesOf(ImageId image) {
    return callees_.try_emplace(image, images_.tools(), images_.BinaryOf(image)).first->second;
  }

  // Most callers have no loop around the call. They are decoded without text, and not kept.
  bool IsInLoop(size_t function, size_t site) {
    const auto [known, is_new] = looping_bytes_.try_emplace(function);
    const SampledFunction& own = table_[function];
    if (is_new) {
      StopIfCancelled();
      const MachineFunction machine(images_.tools().Decode(own.bytes, own.begin, false),
                                    CalleesOf(own.image));
      for (size_t index = 0; index < machine.code.size(); ++index)
        known->second.insert(known->second.end(), machine.code[index].size,
                             machine.LoopOf(index) != kNoLoop);
    }
    const uint64_t offset = collected_.sites[site].address - own.begin;
    return offset < known->second.size() && known->second[offset];
  }

  size_t InnermostLoopingCaller(StackId node) {
    const SampleTable::Stacks& stacks = collected_.samples.stacks;
    for (; node != kNoStack; node = stacks.caller[node]) {
      const size_t site = stacks.return_address[node];
      if (IsInLoop(FunctionOfCall(site), site)) return FunctionOfCall(site);
    }
    return kNoFunction;
  }

  void WeighFunctions() {
    const SampleTable& samples = collected_.samples;
    std::vector<double> outside_loops(samples.stacks.caller.size());
    for (size_t row = 0; row < samples.size(); ++row) {
      const size_t site = samples.address[row];
      const size_t function = table_.FunctionOf(site, samples.time[row]);
      const auto period = static_cast<double>(samples.period[row]);
      whole_ += period;
      UseOf(function).own += period;
      UseOf(function).sites.insert(site);
      UseOf(function).by_address[collected_.sites[site].address] += period;
      if (samples.stack[row] != kNoStack && !IsInLoop(function, site))
        outside_loops[samples.stack[row]] += period;
    }
    for (StackId node = 0; node < std::ssize(outside_loops); ++node) {
      const size_t site = samples.stacks.return_address[node];
      UseOf(FunctionOfCall(site)).sites.insert(site);
      const size_t caller = outside_loops[node] > 0 ? InnermostLoopingCaller(node) : kNoFunction;
      if (caller != kNoFunction) UseOf(caller).charged += outside_loops[node];
    }
    uses_.resize(table_.size());
    FindCallingLoops();
  }

  // A loop that only calls other loops, as one over layers does, has no samples of its own.
  void FindCallingLoops() {
    constexpr double kLeastShare = 0.01;
    const SampleTable& samples = collected_.samples;
    std::vector<double> below(samples.stacks.caller.size());
    for (size_t row = 0; row < samples.size(); ++row) {
      if (samples.stack[row] != kNoStack)
        below[samples.stack[row]] += static_cast<double>(samples.period[row]);
    }
    std::map<size_t, double> calls;  // By site.
    for (size_t node = below.size(); node-- > 0;) {
      calls[samples.stacks.return_address[node]] += below[node];
      if (const StackId caller = samples.stacks.caller[node]; caller != kNoStack)
        below[caller] += below[node];
    }
    for (const auto& [site, weight] : calls) {
      uses_[FunctionOfCall(site)].by_address[collected_.sites[site].address] += weight;
      if (weight >= kLeastShare * whole_ && IsInLoop(FunctionOfCall(site), site))
        uses_[FunctionOfCall(site)].calls_much_from_loops = true;
    }
  }

  // Modules, and the functions of each, come hottest first.
  void AddFunctions(ProgramRecord& program) {
    std::map<std::tuple<std::string, std::string, std::string>, size_t> module_ids;
    std::vector<double> module_weights;
    for (size_t function = 0; function < uses_.size(); ++function) {
      const CodeImage& image = images_[table_[function].image];
      Recording::Module module = ModuleOf(image);
      const auto [id, is_new] = module_ids.try_emplace({module.name, module.path, module.build_id},
                                                       recording_.modules.size());
      if (is_new) recording_.modules.push_back(std::move(module));
      module_weights.resize(recording_.modules.size());
      module_weights[id->second] += uses_[function].weight();
      recording_.functions.push_back(
          {table_[function].name, id->second, kNoFrame, table_[function].has_symbol});
    }
    std::vector<size_t> order(uses_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](size_t function) {
      const size_t module = recording_.functions[function].module;
      return std::tuple(module_weights[module], module, uses_[function].weight());
    });
    PlaceId({});  // `kUnknownCallers`.
    std::map<size_t, FrameId> module_frames;
    for (const size_t function : order) {
      if (uses_[function].weight() == 0 && !uses_[function].calls_much_from_loops) continue;
      StopIfCancelled();
      const size_t module = recording_.functions[function].module;
      const auto [frame, is_new] = module_frames.try_emplace(module, NextFrameId(program));
      if (const auto& [name, path, build_id] = recording_.modules[module]; is_new) {
        program.frames.push_back({.id = frame->second,
                                  .type_key = std::string(native_frame::kModule),
                                  .label = name,
                                  .properties = {{"path", path}, {"build_id", build_id}}});
      }
      AddFunction(function, frame->second, program);
    }
  }

  void AddFunction(size_t function, FrameId module, ProgramRecord& program) {
    // The hottest have their code even when the room is used up.
    constexpr double kAlwaysWithCode = 0.01;
    const Use& use = uses_[function];
    const SampledFunction& own = table_[function];
    const double least = kept_ < kMostInstructionsKept ? kLeastShareWithCode : kAlwaysWithCode;
    const bool is_kept =
        !own.bytes.empty() && (use.weight() >= least * whole_ ||
                               (use.calls_much_from_loops && kept_ < kMostInstructionsKept));
    FunctionDescription description(own, images_, CalleesOf(own.image), files_, is_kept);
    recording_.functions[function].frame = description.AddFrames(module, program, recording_);
    if (is_kept) {
      recording_.code.push_back(description.Code());
      kept_ += description.instructions();
      AddAdvice(use, description, program);
    }
    for (const size_t site : use.sites) {
      const CodeSite& where = collected_.sites[site];
      Recording::Place place = description.PlaceAt(where.address, where.is_call);
      place.function = function;
      for (const Recording::Line& line : place.lines)
        file_weights_[line.file] =
            std::max(file_weights_[line.file], is_kept ? 1 + use.weight() : 0);
      place_of_[{function, site}] = PlaceId(std::move(place));
    }
  }

  void AddAdvice(const Use& use, FunctionDescription& description, const ProgramRecord& program) {
    constexpr size_t kLeastSamples = 100;
    if (use.weight() < kLeastAdvisedGain * whole_ || collected_.samples.size() < kLeastSamples)
      return;
    std::map<uint64_t, double> shares = use.by_address;
    for (auto& [address, share] : shares) share /= whole_;
    for (Advice& one : description.Advise(shares, program)) {
      // A loop of the source may have several versions.
      const auto known = std::ranges::find_if(recording_.advice, [&](const Advice& other) {
        return other.frame == one.frame && other.kind == one.kind;
      });
      if (known != recording_.advice.end()) known->gain += one.gain;
      if (known == recording_.advice.end()) recording_.advice.push_back(std::move(one));
    }
    std::ranges::stable_sort(recording_.advice, std::greater(), &Advice::gain);
  }

  uint64_t PlaceId(Recording::Place place) {
    const auto [known, is_new] = place_ids_.try_emplace(place, recording_.places.size());
    if (is_new) recording_.places.push_back(std::move(place));
    return known->second;
  }

  // A function without a frame has one place for all its calls.
  uint64_t PlaceOf(size_t function, size_t site) {
    const auto known = place_of_.find({function, site});
    return known != place_of_.end() ? known->second : PlaceId({function});
  }

  SampleTable WithPlaces() {
    SampleTable samples = std::move(collected_.samples);
    SampleTable::Stacks merged;
    std::map<std::pair<StackId, uint64_t>, StackId> nodes;
    std::vector<StackId> new_ids;
    const auto renamed = [&](StackId node) { return node == kNoStack ? kNoStack : new_ids[node]; };
    for (size_t node = 0; node < samples.stacks.caller.size(); ++node) {
      const size_t site = samples.stacks.return_address[node];
      const std::pair key(renamed(samples.stacks.caller[node]),
                          PlaceOf(FunctionOfCall(site), site));
      const auto [known, is_new] = nodes.try_emplace(key, static_cast<StackId>(nodes.size()));
      if (is_new) {
        merged.caller.push_back(key.first);
        merged.return_address.push_back(key.second);
      }
      new_ids.push_back(known->second);
    }
    samples.stacks = std::move(merged);
    for (size_t row = 0; row < samples.size(); ++row) {
      const size_t site = samples.address[row];
      samples.address[row] = PlaceOf(table_.FunctionOf(site, samples.time[row]), site);
      samples.stack[row] = renamed(samples.stack[row]);
    }
    return samples;
  }

  void KeepSources() {
    for (int file = 0; file < files_.size(); ++file)
      recording_.files.push_back({files_.PathOf(file)});
    std::vector<std::pair<double, int>> hottest;
    for (const auto& [file, weight] : file_weights_) {
      if (weight > 0) hottest.emplace_back(weight, file);
    }
    std::ranges::sort(hottest, std::greater());
    size_t bytes = 0;
    for (const auto& [weight, id] : hottest) {
      const SourceFiles::File& file = files_.Read(id);
      bytes += file.text.size();
      if (bytes > kMostSourceBytesKept) break;
      recording_.files[id] = {file.path, file.text, file.is_newer_than_code};
      if (file.is_newer_than_code)
        recording_.notes.push_back(fmt::format(
            "{} is newer than its binary. If it was edited, its heat is on the wrong lines.",
            file.path));
    }
  }

  void AddNotes() {
    std::map<std::string, double> sampled;  // By path, of the binaries that could not be used.
    double without_code = 0;
    for (size_t function = 0; function < uses_.size(); ++function) {
      const CodeImage& image = images_[table_[function].image];
      if (!image.binary || !image.problem.empty()) sampled[image.path] += uses_[function].own;
      if (image.kind == CodeImage::Kind::kAnonymous && table_[function].bytes.empty())
        without_code += uses_[function].own;
    }
    for (const CodeImage& image : images_.all()) {
      if (image.problem.empty() || sampled[image.path] < kLeastShareWithCode * whole_) continue;
      std::string result = images_.is_live() ? "Its code was read from memory where that was "
                                               "possible, and has no names"
                                             : "Its samples are kept, without names or loops";
      if (image.binary) result = "perf's own copy of it, which has the right build id, is used";
      recording_.notes.push_back(fmt::format("{} cannot be used: {}. {} ({} of the samples).",
                                             image.path, image.problem, result,
                                             FormatShare(sampled[image.path] / whole_)));
    }
    if (without_code >= kLeastShareWithCode * whole_ && without_code > 0) {
      recording_.notes.push_back(fmt::format(
          "{} of the samples are in generated code whose bytes are not known, so it has no loops. "
          "A jitdump has them, and oneDNN writes one with ONEDNN_JIT_PROFILE=6.",
          FormatShare(without_code / whole_)));
    }
    recording_.notes.insert(recording_.notes.end(), table_.notes().begin(), table_.notes().end());
  }

  CollectedSamples collected_;
  CodeImages& images_;
  FunctionTable table_;
  Recording& recording_;
  SourceFiles files_;
  std::map<ImageId, Callees> callees_;
  std::map<size_t, std::vector<bool>> looping_bytes_;  // By function.
  std::vector<Use> uses_;
  double whole_ = 0;
  size_t kept_ = 0;
  std::map<Recording::Place, uint64_t> place_ids_;
  std::map<std::pair<size_t, size_t>, uint64_t> place_of_;  // By function and site.
  std::map<int, double> file_weights_;
};

}  // namespace

Record DescribeSamples(CollectedSamples collected, CodeImages& images, SamplingContext context,
                       Recording recording) {
  images.DropRewritten();
  Record record;
  SampleDescriber(std::move(collected), images, std::move(context), recording).Describe(record);
  record.recording = std::move(recording);
  return record;
}

}  // namespace loopscope::native
