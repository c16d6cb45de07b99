#include "formats/pickle/pickle.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <unordered_set>

#include "formats/limits.h"
#include "support/text.h"

namespace loopscope::inline formats {
namespace {

// The opcodes that build plain data, by their names in Python's pickletools.
enum class Opcode : uint8_t {
  kMark = '(',
  kEmptyTuple = ')',
  kStop = '.',
  kBinBytes = 'B',
  kShortBinBytes = 'C',
  kBinFloat = 'G',
  kBinInt = 'J',
  kBinInt1 = 'K',
  kBinInt2 = 'M',
  kNone = 'N',
  kBinUnicode = 'X',
  kEmptyList = ']',
  kAppend = 'a',
  kAppends = 'e',
  kBinGet = 'h',
  kLongBinGet = 'j',
  kBinPut = 'q',
  kLongBinPut = 'r',
  kSetItem = 's',
  kTuple = 't',
  kSetItems = 'u',
  kEmptyDict = '}',
  kProto = 0x80,
  kTuple1 = 0x85,
  kTuple2 = 0x86,
  kTuple3 = 0x87,
  kNewTrue = 0x88,
  kNewFalse = 0x89,
  kLong1 = 0x8a,
  kShortBinUnicode = 0x8c,
  kEmptySet = 0x8f,
  kAddItems = 0x90,
  kMemoize = 0x94,
  kFrame = 0x95,
};

// GLOBAL, STACK_GLOBAL, REDUCE, BUILD, INST, OBJ, NEWOBJ, NEWOBJ_EX, the three EXTs, and the two
// persistent ids.
constexpr std::string_view kOpcodesOfCode = "c\x93Rbio\x81\x92\x82\x83\x84PQ";

struct EndOfPickleFile {};

}  // namespace

class PickleMachine {
 public:
  PickleMachine(Pickle& pickle, ByteSource& bytes, const Progress& progress)
      : pickle_(pickle), bytes_(bytes), progress_(progress) {}

  void Run() {
    try {
      do {
        PushReferences();
      } while (Execute(Take<Opcode>()));
      pickle_.root_ = Top(1)[0];
    } catch (const EndOfPickleFile&) {
      KeepWholeMembers();
    }
  }

 private:
  using Value = Pickle::Value;
  using Tag = Pickle::Tag;
  using Items = std::span<const Value>;

  static constexpr size_t kBlockBytes = 1 << 18;

  // Of a run of words. The products do not wait for each other, as those of the standard hash do.
  struct RunHash {
    size_t operator()(std::string_view run) const {
      uint64_t hash = 0;
      for (size_t at = 0; at < run.size(); at += sizeof hash) {
        uint64_t word = 0;
        std::memcpy(&word, run.data() + at, sizeof word);
        hash = std::rotl(hash, 5) ^ ((word + at) * 0x9E3779B97F4A7C15);
      }
      return hash;
    }
  };

  int64_t position() const { return passed_ + (at_ - block_); }
  Error Damage(std::string_view what) const {
    return InputError("the pickle is damaged near byte {}: {}", position(), what);
  }

  [[gnu::noinline]] void Refill(size_t size) {
    if (size > kMaxEventBytes)
      throw InputError("the pickle has a string of more than {}, which is the limit",
                       FormatBytes(kMaxEventBytes));
    passed_ = position();
    bytes_.Skip(at_ - block_);
    const std::string_view block = bytes_.Peek(std::max(size, kBlockBytes));
    block_ = at_ = block.data();
    end_ = block_ + block.size();
    progress_.ReportRead(bytes_.fraction_read());
    if (block.size() < size) throw EndOfPickleFile();
  }

  std::string_view TakeBytes(size_t size) {
    if (static_cast<size_t>(end_ - at_) < size) Refill(size);
    return {std::exchange(at_, at_ + size), size};
  }

  template <class Number>
  Number Take() {
    Number number;
    std::memcpy(&number, TakeBytes(sizeof number).data(), sizeof number);
    return number;
  }

  // Nine opcodes in ten of a snapshot fetch a frame from the memo. Here they run without the
  // dispatch, and with the machine's state in registers.
  void PushReferences() {
    constexpr size_t kLongest = 1 + sizeof(uint32_t);
    const char* at = at_;
    const Value* memo = memo_.data();
    const size_t known = memo_.size();
    for (const char* end = end_; static_cast<size_t>(end - at) >= kLongest;) {
      uint32_t index = static_cast<uint8_t>(at[1]);
      if (static_cast<Opcode>(*at) == Opcode::kLongBinGet) {
        std::memcpy(&index, at + 1, sizeof index);
        if (index >= known) break;
        at += kLongest;
      } else if (static_cast<Opcode>(*at) == Opcode::kBinGet && index < known) {
        at += 2;
      } else {
        break;
      }
      stack_.push_back(memo[index]);
    }
    at_ = at;
  }

  // Returns false at the end of the pickle.
  bool Execute(Opcode opcode) {
    switch (opcode) {
      case Opcode::kStop:
        return false;
      case Opcode::kProto:
      case Opcode::kFrame:
        TakeBytes(opcode == Opcode::kProto ? 1 : sizeof(uint64_t));
        break;
      case Opcode::kMark:
        marks_.push_back(stack_.size());
        break;
      case Opcode::kMemoize:
        memo_.push_back(Top(1)[0]);
        break;
      case Opcode::kBinPut:
      case Opcode::kLongBinPut:
        Put(opcode == Opcode::kBinPut ? Take<uint8_t>() : Take<uint32_t>());
        break;
      case Opcode::kAppend:
      case Opcode::kSetItem:
        opcode == Opcode::kAppend ? Extend(Tag::kList, 1) : Extend(Tag::kDict, 2);
        break;
      case Opcode::kAppends:
      case Opcode::kAddItems:
      case Opcode::kSetItems:
        Extend(opcode == Opcode::kSetItems ? Tag::kDict : Tag::kList, PopMark());
        break;
      case Opcode::kTuple:
        MakeTuple(PopMark());
        break;
      case Opcode::kTuple1:
      case Opcode::kTuple2:
      case Opcode::kTuple3:
        MakeTuple(1 + static_cast<size_t>(opcode) - static_cast<size_t>(Opcode::kTuple1));
        break;
      default:
        stack_.push_back(ValueOf(opcode));
    }
    return true;
  }

  Value ValueOf(Opcode opcode) {
    switch (opcode) {
      case Opcode::kBinGet:
        return Get(Take<uint8_t>());
      case Opcode::kLongBinGet:
        return Get(Take<uint32_t>());
      case Opcode::kNone:
        return Value::kNone;
      case Opcode::kNewTrue:
      case Opcode::kNewFalse:
        return IntegerValue(opcode == Opcode::kNewTrue ? 1 : 0);
      case Opcode::kBinInt:
        return IntegerValue(Take<int32_t>());
      case Opcode::kBinInt1:
        return IntegerValue(Take<uint8_t>());
      case Opcode::kBinInt2:
        return IntegerValue(Take<uint16_t>());
      case Opcode::kLong1:
        return IntegerValue(TwosComplement(TakeBytes(Take<uint8_t>())));
      case Opcode::kBinFloat:
        TakeBytes(sizeof(double));
        return Pickle::Tagged(Tag::kOther, 0);
      case Opcode::kShortBinUnicode:
      case Opcode::kShortBinBytes:
        return pickle_.StringValue(TakeBytes(Take<uint8_t>()));
      case Opcode::kBinUnicode:
      case Opcode::kBinBytes:
        return pickle_.StringValue(TakeBytes(Take<uint32_t>()));
      case Opcode::kEmptyList:
      case Opcode::kEmptyTuple:
      case Opcode::kEmptySet:
        return Pickle::Tagged(Tag::kList, AddContainer({}));
      case Opcode::kEmptyDict:
        return Pickle::Tagged(Tag::kDict, AddContainer({}));
      default:
        throw RefusalOf(opcode);
    }
  }

  [[gnu::noinline]] Error RefusalOf(Opcode opcode) const {
    const auto code = static_cast<uint8_t>(opcode);
    if (kOpcodesOfCode.find(static_cast<char>(code)) == std::string_view::npos)
      return Damage(fmt::format("opcode {:#04x} builds no plain data", code));
    return InputError(
        "this pickle names or calls Python code (opcode {:#04x} at byte {}), which Loopscope never "
        "runs. A memory snapshot is plain data: write one with "
        "torch.cuda.memory._dump_snapshot(\"snapshot.pickle\")",
        code, position() - 1);
  }

  static int64_t TwosComplement(std::string_view digits) {
    int64_t number = !digits.empty() && static_cast<uint8_t>(digits.back()) >= 0x80 ? -1 : 0;
    std::memcpy(&number, digits.data(), std::min(digits.size(), sizeof number));
    return number;
  }

  Value IntegerValue(int64_t number) {
    const Value small = Pickle::Tagged(Tag::kInteger, static_cast<uint64_t>(number));
    if (static_cast<int64_t>(small) >> Pickle::kTagBits == number) return small;
    pickle_.wide_integers_.push_back(number);
    return Pickle::Tagged(Tag::kWideInteger, pickle_.wide_integers_.size() - 1);
  }

  Value Get(size_t index) const {
    if (index >= memo_.size()) throw Damage("it refers to a value that it has not stored");
    return memo_[index];
  }

  void Put(size_t index) {
    // Every writer numbers its values in order, from 0 or 1.
    if (index > memo_.size() + 1) throw Damage("it stores a value out of order");
    memo_.resize(std::max(memo_.size(), index + 1));
    memo_[index] = Top(1)[0];
  }

  Items Top(size_t count) const {
    if (stack_.size() < count + (marks_.empty() ? 0 : marks_.back()))
      throw Damage("an opcode lacks its operands");
    return Items(stack_).last(count);
  }

  // Returns how many values lie above the mark.
  size_t PopMark() {
    if (marks_.empty()) throw Damage("an opcode lacks its mark");
    const size_t count = stack_.size() - marks_.back();
    marks_.pop_back();
    return count;
  }

  uint32_t AddContainer(Pickle::Container container) {
    if (pickle_.containers_.size() == UINT32_MAX)
      throw InputError("the pickle has more than {} lists and dicts, which is the limit",
                       UINT32_MAX);
    pickle_.containers_.push_back(container);
    return static_cast<uint32_t>(pickle_.containers_.size() - 1);
  }

  Items Store(Items items) {
    constexpr size_t kValuesInBlock = 1 << 16;
    std::vector<std::vector<Value>>& blocks = pickle_.runs_;
    if (blocks.empty() || blocks.back().capacity() - blocks.back().size() < items.size())
      blocks.emplace_back().reserve(std::max(kValuesInBlock, items.size()));
    blocks.back().insert(blocks.back().end(), items.begin(), items.end());
    return Items(blocks.back()).last(items.size());
  }

  Items StoreOnce(Items items) {
    const std::string_view bytes(reinterpret_cast<const char*>(items.data()), items.size_bytes());
    auto known = stored_.find(bytes);
    if (known == stored_.end())
      known =
          stored_.emplace(reinterpret_cast<const char*>(Store(items).data()), bytes.size()).first;
    return {reinterpret_cast<const Value*>(known->data()), items.size()};
  }

  // Millions of dicts have the same keys. So a dict's run is the number of its keys, and its
  // values.
  Items StoreMembers(Items members) {
    const size_t count = members.size() / 2;
    std::vector<Items>& key_runs = pickle_.key_runs_;
    bool has_latest_keys = !key_runs.empty() && key_runs.back().size() == count;
    for (size_t at = 0; has_latest_keys && at < count; ++at)
      has_latest_keys = key_runs.back()[at] == members[2 * at];
    half_.resize(count + 1);
    if (!has_latest_keys) {
      for (size_t at = 0; at < count; ++at) half_[at] = members[2 * at];
      key_runs.push_back(StoreOnce(Items(half_).first(count)));
    }
    half_[0] = Value{key_runs.size() - 1};
    for (size_t at = 0; at < count; ++at) half_[at + 1] = members[2 * at + 1];
    return Store(half_);
  }

  void AddRun(Value target, Items items) {
    if (items.empty()) return;
    if (items.size() > UINT32_MAX) throw Damage("a list is too long");
    const Items run = Pickle::TagOf(target) == Tag::kList ? StoreOnce(items) : StoreMembers(items);
    Pickle::Container& container = pickle_.containers_[Pickle::IndexOf(target)];
    container = {run.data(), static_cast<uint32_t>(run.size()),
                 container.size > 0 ? AddContainer(container) : 0};
  }

  // Moves `count` values from the stack into the container below them.
  void Extend(Tag tag, size_t count) {
    const Items operands = Top(count + 1);
    if (Pickle::TagOf(operands[0]) != tag || (tag == Tag::kDict && count % 2 != 0))
      throw Damage("it adds items to something that cannot hold them");
    AddRun(operands[0], operands.subspan(1));
    stack_.resize(stack_.size() - count);
  }

  void MakeTuple(size_t count) {
    const Value tuple = Pickle::Tagged(Tag::kList, AddContainer({}));
    AddRun(tuple, Top(count));
    stack_.resize(stack_.size() - count);
    stack_.push_back(tuple);
  }

  // The members of the root wait on the stack until its end. One is whole if another key follows.
  void KeepWholeMembers() {
    pickle_.is_cut_ = true;
    if (marks_.empty() || marks_[0] != 1 || !pickle_.IsDict(stack_[0])) return;
    const Items waiting = Items(stack_).first(marks_.size() > 1 ? marks_[1] : stack_.size());
    size_t next_key = 3;
    while (next_key < waiting.size() && Pickle::TagOf(waiting[next_key]) == Tag::kString)
      next_key += 2;
    pickle_.root_ = stack_[0];
    AddRun(stack_[0], waiting.subspan(1, next_key - 3));
  }

  Pickle& pickle_;
  ByteSource& bytes_;
  const Progress& progress_;
  const char* block_ = "";
  const char* at_ = block_;
  const char* end_ = block_;
  int64_t passed_ = 0;  // The bytes before `block_`.
  std::vector<Value> stack_;
  std::vector<size_t> marks_;
  std::vector<Value> memo_;
  std::vector<Value> half_;
  std::unordered_set<std::string_view, RunHash> stored_;  // The runs of lists and keys, as bytes.
};

bool IsPickle(std::string_view head) {
  return head.size() > 2 && head[0] == '\x80' && head[1] >= 2 && head[1] <= 5;
}

Pickle::Pickle(ByteSource& bytes, const Progress& progress) {
  PickleMachine(*this, bytes, progress).Run();
}

std::optional<int64_t> Pickle::Integer(Value value) const {
  if (TagOf(value) == Tag::kInteger) return static_cast<int64_t>(value) >> kTagBits;
  if (TagOf(value) == Tag::kWideInteger) return wide_integers_[IndexOf(value)];
  return std::nullopt;
}

std::span<const Pickle::Value> Pickle::Items(Value value, std::vector<Value>& scratch) const {
  if (!IsList(value) && !IsDict(value)) return {};
  const Container* part = &containers_[IndexOf(value)];
  if (part->earlier == 0 && IsList(value)) return {part->run, part->size};
  scratch.clear();
  for (; part->size > 0; part = &containers_[part->earlier]) {
    const std::span run(part->run, part->size);
    if (IsList(value)) {
      std::ranges::reverse_copy(run, std::back_inserter(scratch));
      continue;
    }
    const std::span<const Value> keys = key_runs_[static_cast<size_t>(run[0])];
    scratch.resize(scratch.size() + 2 * keys.size());
    for (size_t at = 0; at < keys.size(); ++at) {
      scratch[scratch.size() - 2 * at - 1] = keys[at];
      scratch[scratch.size() - 2 * at - 2] = run[at + 1];
    }
  }
  std::ranges::reverse(scratch);
  return scratch;
}

const void* Pickle::IdentityOf(Value list) const {
  if (!IsList(list)) return nullptr;
  const Container& container = containers_[IndexOf(list)];
  return container.earlier == 0 ? static_cast<const void*>(container.run) : &container;
}

}  // namespace loopscope::inline formats
