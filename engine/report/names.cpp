#include "report/names.h"

#include <cxxabi.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <memory>

#include "support/text.h"

namespace loopscope::report {
namespace {

using NameForms = std::vector<std::string>;

bool IsWordLetter(char letter) {
  return std::isalnum(static_cast<uint8_t>(letter)) != 0 || letter == '_';
}

bool IsQualifiedName(std::string_view text) {
  return !text.empty() &&
         std::ranges::all_of(text, [](char one) { return IsWordLetter(one) || one == ':'; });
}

std::string_view Unqualified(std::string_view name) {
  const size_t scope = name.rfind("::");
  return scope == name.npos ? name : name.substr(scope + 2);
}

// Words that nearly every kernel's template arguments have, and that so tell none from another.
bool IsTemplateNoise(std::string_view word) {
  constexpr auto kWords = std::to_array<std::string_view>({"true",
                                                           "false",
                                                           "const",
                                                           "void",
                                                           "bool",
                                                           "char",
                                                           "int",
                                                           "long",
                                                           "short",
                                                           "signed",
                                                           "unsigned",
                                                           "array",
                                                           "Array",
                                                           "tuple",
                                                           "lambda",
                                                           "operator",
                                                           "func_wrapper_t",
                                                           "ReduceOp",
                                                           "AUnaryFunctor",
                                                           "BUnaryFunctor",
                                                           "BinaryFunctor",
                                                           "LoadWithoutCast",
                                                           "StoreWithoutCast",
                                                           "LoadWithCast",
                                                           "StoreWithCast",
                                                           "Scalar"});
  constexpr auto kParts = std::to_array<std::string_view>(
      {"TensorIterator", "OffsetCalculator", "gpu_kernel_impl", "ListMetadata"});
  return std::isdigit(static_cast<uint8_t>(word[0])) != 0 || std::ranges::count(kWords, word) > 0 ||
         std::ranges::any_of(kParts, [&](auto part) { return word.find(part) != word.npos; });
}

bool IsElementType(std::string_view word) {
  constexpr auto kTypes = std::to_array<std::string_view>(
      {"float", "double", "Half", "half", "__half", "half_t", "BFloat16", "bfloat16_t",
       "__nv_bfloat16", "hip_bfloat16", "__bf16", "_Float16"});
  return std::ranges::count(kTypes, word) > 0;
}

// In order and without repeats. A word before "::" is a namespace, and one after "(" and before ")"
// and a digit is the type of a constant.
std::vector<std::string_view> TellingWords(std::string_view arguments) {
  std::vector<std::string_view> words;
  while (true) {
    arguments = {std::ranges::find_if(arguments, IsWordLetter), arguments.end()};
    if (arguments.empty()) return words;
    const std::string_view word(arguments.begin(),
                                std::ranges::find_if_not(arguments, IsWordLetter));
    arguments.remove_prefix(word.size());
    const bool is_cast = arguments.size() > 1 && arguments[0] == ')' &&
                         std::isdigit(static_cast<uint8_t>(arguments[1])) != 0;
    if (!arguments.starts_with("::") && !is_cast && !IsTemplateNoise(word) &&
        std::ranges::count(words, word) == 0)
      words.push_back(word);
  }
}

// A kernel that only runs what its template arguments name.
bool IsLauncher(std::string_view kernel) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"Kernel", "Kernel2", "kernel", "device_kernel", "kentry",
                                       "reduce_kernel", "multi_tensor_apply_kernel"});
  return std::ranges::count(kNames, kernel) > 0 || kernel.find("elementwise_kernel") != kernel.npos;
}

void AddTemplateForms(std::string_view head, std::string_view arguments, NameForms& forms) {
  constexpr size_t kMostWords = 3;
  std::vector<std::string_view> words = TellingWords(arguments);
  const auto telling = std::ranges::find_if_not(words, IsElementType);
  const std::string_view first = telling != words.end() ? *telling : "";
  const std::string_view kernel = Unqualified(head);
  words.resize(std::min(words.size(), kMostWords));
  const std::string listed = words.empty() ? "…" : fmt::format("{}", fmt::join(words, ", "));
  forms.push_back(fmt::format("{}<{}>", head, listed));
  forms.push_back(fmt::format("{}<{}>", kernel, listed));
  if (!first.empty()) forms.push_back(fmt::format("{}<{}>", kernel, first));
  forms.push_back(!first.empty() && IsLauncher(kernel) ? fmt::format("…{}", first)
                                                       : std::string(kernel));
}

// It starts with a folder, which a sentence or a rate such as "3 GB/s" does not.
bool IsPath(std::string_view text) {
  const auto is_of_a_folder = [](char one) {
    return IsWordLetter(one) || one == '.' || one == '-' || one == '~';
  };
  const auto* after = std::ranges::find_if_not(text, is_of_a_folder);
  return after != text.end() && *after == '/';
}

// "layer.3" in a model's path, which is all that tells a node from its twins in other layers.
bool IsNumberedModule(std::string_view folder) {
  const size_t dot = folder.find_last_not_of("0123456789");
  return dot < folder.size() - 1 && folder[dot] == '.';
}

// Folders go from the left, one for each form. A node's numbered modules go after all others.
void AddPathForms(std::string_view path, NameForms& forms) {
  const size_t last_slash = path.rfind('/', path.find(' '));
  const std::string_view leaf = path.substr(last_slash + 1);
  const bool is_file = leaf.substr(0, leaf.find(' ')).find('.') != leaf.npos;
  std::vector<std::string> folders = SplitList(path.substr(0, last_slash), '/');
  std::vector<std::string*> to_drop;
  to_drop.reserve(folders.size());
  for (std::string& folder : folders) to_drop.push_back(&folder);
  std::ranges::stable_partition(
      to_drop, [&](const std::string* folder) { return is_file || !IsNumberedModule(*folder); });
  for (std::string* dropped : to_drop) {
    *dropped = "…";
    std::string form;
    for (const std::string& folder : folders) {
      if (folder != "…" || !form.ends_with("…/")) form.append(folder).push_back('/');
    }
    forms.push_back(form.append(leaf));
  }
  forms.emplace_back(leaf);
}

std::string Replaced(std::string text, std::string_view old, std::string_view with) {
  for (size_t at = 0; (at = text.find(old, at)) != text.npos; at += with.size())
    text.replace(at, old.size(), with);
  return text;
}

// It is empty if the C++ library cannot read the symbol.
std::string DeclarationOf(const std::string& symbol) {
  const std::unique_ptr<char, decltype(&std::free)> declared(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), &std::free);
  return declared ? declared.get() : "";
}

// Takes the parts of a qualified name from the front of a symbol. Each follows its length.
std::vector<std::string_view> TakeNameParts(std::string_view& symbol) {
  std::vector<std::string_view> parts;
  while (true) {
    size_t length = 0;
    const char* part = std::from_chars(symbol.data(), symbol.data() + symbol.size(), length).ptr;
    const std::string_view after = symbol.substr(part - symbol.data());
    if (length == 0 || length > after.size()) return parts;
    if (!after.starts_with("_GLOBAL__N")) parts.push_back(after.substr(0, length));
    symbol = after.substr(length);
  }
}

// The C++ library gives up on symbols of over a thousand characters. This reads the name of such a
// template, and of the class that is its first argument after any numbers. Other names stay whole.
std::string HeadOfSymbol(std::string_view name) {
  static const RE2 kBeforeClass(R"(I(?:L[a-z]\d+E)*N?(?:S\d*_)?)");
  if (!name.starts_with("_Z")) return std::string(name);
  std::string_view rest = name.substr(name.starts_with("_ZN") ? 3 : 2);
  const std::vector<std::string_view> parts = TakeNameParts(rest);
  re2::StringPiece arguments(rest.data(), rest.size());
  if (parts.empty() || !RE2::Consume(&arguments, kBeforeClass)) return std::string(name);
  rest.remove_prefix(rest.size() - arguments.size());
  const std::vector<std::string_view> first = TakeNameParts(rest);
  return first.empty() ? fmt::format("{}<…>", fmt::join(parts, "::"))
                       : fmt::format("{}<{}, …>", fmt::join(parts, "::"), first.back());
}

// Of a C++ function. Other names that end in brackets have a space before them, or no types inside.
std::string_view WithoutParameters(std::string_view name) {
  int depth = 0;
  for (size_t at = name.size(); name.ends_with(')') && --at > 0;) {
    depth += name[at] == ')' ? 1 : (name[at] == '(' ? -1 : 0);
    if (depth > 0) continue;
    const bool has_types = name.find_first_of("*<", at) != name.npos ||
                           name.find("::", at) != name.npos || name[at - 1] == '>';
    return has_types && name[at - 1] != ' ' ? name.substr(0, at) : name;
  }
  return name;
}

}  // namespace

std::string Demangled(std::string_view name) {
  std::string symbol(name);
  if (!name.starts_with("_Z")) return symbol;
  // AMD's profilers give the symbol of a kernel's descriptor.
  const std::string function = name.ends_with(".kd") ? symbol.substr(0, name.size() - 3) : symbol;
  // A kernel has the same name whichever version of the C++ library reads it.
  std::string declared = Replaced(DeclarationOf(function), "std::bfloat16_t", "__bf16");
  if (declared.empty()) {
    // Before GCC 13, the library does not know the 16-bit floats that GPU kernels are full of. Two
    // decimal types, which no kernel uses, stand in for them.
    declared = DeclarationOf(Replaced(Replaced(function, "DF16b", "De"), "DF16_", "Df"));
    declared = Replaced(Replaced(declared, "decimal128", "__bf16"), "decimal32", "_Float16");
  }
  return declared.empty() ? symbol : declared;
}

std::string ShortName(std::string_view name) {
  const std::string declared = HeadOfSymbol(Demangled(name));
  name = declared;
  if (name.starts_with("void ")) name.remove_prefix(std::string_view("void ").size());
  std::string text(WithoutParameters(name));
  // Nsight Compute writes the first two namespaces in the form of the third.
  for (const char* usual :
       {"at::native::", "(anonymous namespace)::", "at::<unnamed>::", "<unnamed>::"})
    text = Replaced(std::move(text), usual, "");
  return text;
}

std::vector<std::string> ShorterNames(std::string_view name) {
  constexpr std::string_view kBuiltIn = "<built-in ";
  constexpr std::string_view kModule = "nn.Module: ";
  constexpr size_t kLayoutLetters = std::string_view("Cijk_Alik_Bljk").size();
  const std::string whole = ShortName(name);
  const std::string_view text = whole;
  NameForms forms{whole};
  const size_t bracket = text.find('<');
  const size_t colon = text.find(": ");
  if (bracket != text.npos && text.ends_with('>') && IsQualifiedName(text.substr(0, bracket))) {
    AddTemplateForms(text.substr(0, bracket), text.substr(bracket), forms);
  } else if (text.starts_with(kBuiltIn) && text.ends_with('>')) {
    // "<built-in method item of Tensor object at 0x7f00>" and "<built-in function len>".
    const std::vector<std::string> words = SplitList(text.substr(1, text.size() - 2), ' ');
    if (words.size() > 4 && words[4] != "type") forms.push_back(words[4] + "." + words[2]);
    if (words.size() > 2) forms.push_back(words[2]);
  } else if (text.starts_with("Cijk_") && text.find("_MT") != text.npos) {
    // rocBLAS spells out a hundred settings. The layouts and the macro tile tell most.
    const std::string_view tile = text.substr(text.find("_MT") + 1);
    forms.push_back(
        fmt::format("{}…{}…", text.substr(0, kLayoutLetters), tile.substr(0, tile.find('_'))));
  } else if (IsPath(text)) {
    AddPathForms(text, forms);
  } else if (colon != text.npos && text.find("::") < colon &&
             IsQualifiedName(text.substr(0, colon))) {
    forms.push_back(fmt::format("…{}", text.substr(colon + 2)));  // The autograd engine's prefix.
  } else if (text.starts_with(kModule)) {
    forms.emplace_back(text.substr(kModule.size()));
  } else if (IsQualifiedName(text)) {
    forms.emplace_back(Unqualified(text));
  }
  if (const size_t line = text.rfind("): "); line != text.npos && text.find(".py(") < line)
    forms.emplace_back(text.substr(line + 3));  // A Python frame's function.
  NameForms shorter;
  for (std::string& form : forms) {
    if (shorter.empty() || (!form.empty() && TerminalWidth(form) < TerminalWidth(shorter.back())))
      shorter.push_back(std::move(form));
  }
  return shorter;
}

std::string NameWithin(std::string_view name, size_t limit) {
  const NameForms forms = ShorterNames(name);
  const auto fits = [limit](const std::string& form) { return TerminalWidth(form) <= limit; };
  return ElideMiddle(*std::find_if(forms.begin(), forms.end() - 1, fits), limit, limit * 5 / 8);
}

}  // namespace loopscope::report
