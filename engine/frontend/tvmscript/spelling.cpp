#include "frontend/tvmscript/spelling.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "frontend/python/lexer.h"

namespace loopscope::inline frontend::tvmscript {

Dialect InferDialect(std::string_view source) {
  static constexpr auto kCurrentWords = std::to_array<std::string_view>(
      {"tirx", "s_tir", "sblock", "sblock_alloc_buffer", "out_ty", "ty_args"});
  // Printed text has its imports as comments, which have no tokens.
  if (source.find("tvm.script import tirx") != std::string_view::npos) return Dialect::kCurrent;
  const auto occurs = [source](std::string_view word) { return source.find(word) != source.npos; };
  const bool current =
      std::ranges::any_of(kCurrentWords, occurs) &&
      std::ranges::any_of(python::Tokenize(source), [](const python::Token& token) {
        return std::ranges::find(kCurrentWords, token.text) != kCurrentWords.end();
      });
  return current ? Dialect::kCurrent : Dialect::kClassic;
}

std::string CanonicalName(const std::string& name) {
  static const std::unordered_map<std::string, std::string> kAliases{
      {"tvm.script.parser", "tvm.script"},
      {"tvm.script.ir_builder", "tvm.script"},
      {"tvm.script.tir", "T"},
      {"tvm.script.tirx", "T"},
      {"tvm.script.s_tir", "T"},
      {"tvm.tir", "T"},
      {"tvm.tirx", "T"},
      {"tvm.script.relax", "R"},
      {"tvm.relax", "R"},
      {"tvm.script.ir", "I"},
      {"tvm.script.ir_module", "I.ir_module"},
      {"typing.TypeVar", "TypeVar"},
      {"I.meta_var", "T.meta_var"},
      {"T.sblock", "T.block"},
      {"T.sblock_attr", "T.block_attr"},
      {"T.axis.S", "T.axis.spatial"},
      {"T.axis.R", "T.axis.reduce"},
      {"T.buffer", "T.Buffer"},
      {"T.buffer_decl", "T.Buffer"},
      {"T.boolean", "T.bool"},
      {"T.bind", "T.LetStmt"},
      {"T.Bind", "T.LetStmt"},
      {"T.FloorDiv", "T.floordiv"},
      {"T.FloorMod", "T.floormod"},
      {"T.indexdiv", "T.floordiv"},
      {"T.indexmod", "T.floormod"},
      {"T.truncdiv", "T.Div"},
      {"T.div", "T.Div"},
      {"T.Mod", "T.truncmod"},
      {"T.Min", "T.min"},
      {"T.Max", "T.max"},
      {"T.fabs", "T.abs"},
      {"T.power", "T.pow"},
      {"T.cast", "T.Cast"},
      {"T.FloatImm", "T.Cast"},
      {"T.IntImm", "T.Cast"},
      {"T.SizeVar", "T.Var"},
      {"T.fmod", "T.truncmod"},
      {"T.ramp", "T.Ramp"},
      {"T.broadcast", "T.Broadcast"},
  };
  const auto found = kAliases.find(name);
  return found == kAliases.end() ? name : found->second;
}

}  // namespace loopscope::inline frontend::tvmscript
