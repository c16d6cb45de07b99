// Attention and rotary embeddings: ONNX's own, and those that ONNX Runtime's optimisers write.
// Heads are [batch, head, position, feature] throughout.

#include "ops/library/common.h"

namespace loopscope::ops {
namespace {

// Takes a score and its index: batch, head, query, key.
using Masking = std::function<PrimExpr(const PrimExpr& score, const Index& at)>;

Tensor SplitHeads(const Tensor& x, int64_t heads) {
  if (x.rank() == 4) return x;
  if (x.rank() != 3 || heads < 1 || x.extent(2) % heads != 0)
    throw InputError("{} cannot be split into {} heads", TensorTypeText(x.dtype(), x.shape()),
                     heads);
  const int64_t size = x.extent(2) / heads;
  return Map({x.extent(0), heads, x.extent(1), size},
             [&](const Index& i) { return x({i[0], i[2], Plus(i[1] * size, i[3])}); });
}

Tensor JoinHeads(const Tensor& x) {
  return Reshaped(Transposed(x, {0, 2, 1, 3}),
                  {x.extent(0), x.extent(2), x.extent(1) * x.extent(3)});
}

Tensor AfterPast(const Tensor& past, const Tensor& x) {
  return past ? Stored(Concatenated({past, x}, 2)) : x;
}

PrimExpr OnlyIf(const PrimExpr& is_seen, const PrimExpr& score) {
  return Choose(is_seen, score, -HUGE_VAL);
}

// Several heads of queries may share one of keys and values. They get an axis of their own, along
// which those are broadcast, so that nothing is copied.
class Attended {
 public:
  // A `scale` or a `cap` of 0 is the default.
  Attended(const Tensor& q, const Tensor& k, const Tensor& v, double scale, double cap,
           const Masking& masking)
      : heads_(q.extent(1)), groups_(k.extent(1)) {
    if (q.rank() != 4 || k.rank() != 4 || v.rank() != 4 || groups_ < 1 || heads_ % groups_ != 0 ||
        Part(k.shape(), 0, 3) != Part(v.shape(), 0, 3) || q.extent(0) != k.extent(0))
      throw InputError("its queries, keys and values do not fit each other");
    const int64_t sharing = heads_ / groups_;
    const Tensor queries = Map(
        {q.extent(0), groups_, sharing, q.extent(2), q.extent(3)},
        [&](const Index& i) { return Widened(q({i[0], Plus(i[1] * sharing, i[2]), i[3], i[4]})); });
    const Tensor keys = Map({k.extent(0), groups_, 1, k.extent(3), k.extent(2)},
                            [&](const Index& i) { return Widened(k({i[0], i[1], i[4], i[3]})); });
    const Tensor values = Map({v.extent(0), groups_, 1, v.extent(2), v.extent(3)},
                              [&](const Index& i) { return Widened(v({i[0], i[1], i[3], i[4]})); });
    if (scale == 0) scale = 1 / std::sqrt(q.extent(3));
    scaled = Elementwise({Named(WideMatMul(queries, keys), "scores")},
                         [&](const Index& x) { return x[0] * scale; });
    capped = cap <= 0 ? scaled : Elementwise({scaled}, [&](const Index& x) {
      return Apply(Intrinsic::kTanh, x[0] / cap) * cap;
    });
    masked = Map(capped.shape(), [&](const Index& i) {
      return masking(capped(i), {i[0], Plus(i[1] * sharing, i[2]), i[3], i[4]});
    });
    Named(masked, "mask");
    probabilities = Probabilities(masked, {4}, true);
    result = Converted(ByHead(Named(WideMatMul(probabilities, values), "values")), q.dtype());
  }

  Tensor ByHead(const Tensor& x) const {
    return Reshaped(x, {x.extent(0), heads_, x.extent(3), x.extent(4)});
  }

  // The scores at each stage, with the axis of sharing.
  Tensor scaled;
  Tensor capped;
  Tensor masked;
  Tensor probabilities;
  Tensor result;

 private:
  int64_t heads_;
  int64_t groups_;
};

// An added mask or bias must broadcast to the scores, but for its last axis.
void CheckMask(const Tensor& mask, const Tensor& q) {
  const Shape scores = Part(q.shape(), 0, 3);
  if (mask && BroadcastShape(Part(mask.shape(), 0, mask.rank() - 1), scores) != scores)
    throw InputError("its mask {} does not fit its queries",
                     TensorTypeText(mask.dtype(), mask.shape()));
}

Tensors StandardAttention(const Node& node) {
  const Tensor q = SplitHeads(node[0], node.Int("q_num_heads", 0));
  const Tensor k = AfterPast(node.Optional(4), SplitHeads(node[1], node.Int("kv_num_heads", 0)));
  const Tensor v = AfterPast(node.Optional(5), SplitHeads(node[2], node.Int("kv_num_heads", 0)));
  const Tensor mask = node.Optional(3);
  CheckMask(mask, q);
  node.Int("softmax_precision", 0);
  const int64_t left = node.Int("left_window_size", -1);
  const int64_t window = node.Int("right_window_size", -1);
  const int64_t right = node.Int("is_causal", 0) != 0 ? 0 : window;
  const auto masking = [&](const PrimExpr& score, const Index& at) {
    PrimExpr is_seen = BoolImm(true);
    PrimExpr position = at[2] + (node.Has(4) ? node[4].extent(2) : 0);
    if (node.Has(6)) {
      is_seen = Less(at[3], node[6]({at[0]}));
      position = position + node[6]({at[0]}) - q.extent(2);
    }
    if (left >= 0) is_seen = And(is_seen, AtLeast(at[3] + left, position));
    if (right >= 0) is_seen = And(is_seen, AtLeast(position + right, at[3]));
    if (!mask) return OnlyIf(is_seen, score);
    // A mask that is too short hides the keys past its end.
    if (mask.extent(-1) < k.extent(2)) is_seen = And(is_seen, Less(at[3], mask.extent(-1)));
    return OnlyIf(
        is_seen, mask.dtype().is_bool() ? OnlyIf(mask.Spread(at), score) : score + mask.Spread(at));
  };
  const Attended attended(q, k, v, node.Float("scale", 0), node.Float("softcap", 0), masking);
  const std::array stages{attended.scaled, attended.capped, attended.masked,
                          attended.probabilities};
  return {node[0].rank() == 3 ? JoinHeads(attended.result) : attended.result, k, v,
          Converted(attended.ByHead(stages.at(node.Int("qk_matmul_output_mode", 0))), q.dtype())};
}

// The first features of each head are turned in pairs. `cosines` and `sines` are [batch, position,
// pair], and a pair is two neighbours if they are `interleaved`, or else one from each half.
Tensor Rotated(const Tensor& x, const Tensor& cosines, const Tensor& sines, bool interleaved) {
  const int64_t pairs = cosines.extent(-1);
  if (2 * pairs > x.extent(3) || sines.shape() != cosines.shape() ||
      BroadcastShape(cosines.shape(), {x.extent(0), x.extent(2), pairs}) !=
          Shape{x.extent(0), x.extent(2), pairs})
    throw InputError("its angles do not fit {}", TensorTypeText(x.dtype(), x.shape()));
  return Map(x.shape(), [&](const Index& i) {
    const PrimExpr pair = interleaved ? FloorDiv(i[3], 2) : FloorMod(i[3], pairs);
    const PrimExpr is_first = interleaved ? Equal(FloorMod(i[3], 2), 0) : Less(i[3], pairs);
    const auto member = [&](int64_t which) {
      return Widened(x(Replaced(i, 3, interleaved ? pair * 2 + which : pair + which * pairs)));
    };
    const PrimExpr cosine = cosines.Spread({i[0], i[2], pair});
    const PrimExpr sine = sines.Spread({i[0], i[2], pair});
    const PrimExpr turned = Choose(is_first, member(0) * cosine - member(1) * sine,
                                   member(0) * sine + member(1) * cosine);
    return Choose(2 * pairs == x.extent(3) ? BoolImm(true) : Less(i[3], 2 * pairs),
                  Cast(x.dtype(), turned), x(i));
  });
}

Tensor RotatedAt(const Tensor& x, const Tensor& positions, const Tensor& cosines,
                 const Tensor& sines, bool interleaved) {
  const auto angles = [&](const Tensor& table) {
    return positions ? Invoke("Gather", {table, positions}) : table;
  };
  return Rotated(x, angles(cosines), angles(sines), interleaved);
}

Tensors Rotary(const Node& node, int64_t heads, const Tensor& positions, const Tensor& cosines,
               const Tensor& sines) {
  const Tensor x = SplitHeads(node[0], heads);
  const int64_t turned = node.Int("rotary_embedding_dim", 0);
  if ((turned > 0 ? turned : x.extent(3)) / 2 != cosines.extent(-1))
    throw InputError("it needs an angle for each pair of the features that it turns");
  const Tensor result = RotatedAt(x, positions, cosines, sines, node.Int("interleaved", 0) != 0);
  return {node[0].rank() == 3 ? JoinHeads(result) : result};
}

Tensors RuntimeRotary(const Node& node) {
  if (node.Int("is_packed_batching", 0) != 0 || node.Float("scale", 1) != 1)
    throw InputError("packed batches and scaled angles are not supported");
  int64_t heads = node.Int("num_heads", 0);
  if (heads == 0) heads = node[0].extent(-1) / std::max<int64_t>(2 * node[2].extent(-1), 1);
  // One number is the position of the first token.
  const Tensor positions =
      node[1].size() != 1 ? node[1] : Map({1, node[0].extent(-2)}, [&](const Index& i) {
        return node[1](Index(node[1].rank(), IntImm(0))) + i[1];
      });
  return Rotary(node, heads, positions, node[2], node[3]);
}

// ONNX Runtime's masks: a length for each sequence, perhaps followed by a start for each; or a 0 or
// a 1 for each key, or for each query and key.
PrimExpr IsUnmasked(const Tensor& mask, const Index& at, const Shape& scores) {
  const int64_t batch = scores[0];
  if (mask.shape() == Shape{batch}) return Less(at[3], mask({at[0]}));
  if (mask.shape() == Shape{2 * batch})
    return And(Less(at[3], mask({at[0]})), AtLeast(at[3], mask({at[0] + batch})));
  if (mask.shape() == Shape{batch, scores[3]}) return Greater(mask({at[0], at[3]}), 0);
  if (mask.shape() == Shape{batch, scores[2], scores[3]})
    return Greater(mask({at[0], at[2], at[3]}), 0);
  throw InputError("a mask of {} is not supported", TensorTypeText(mask.dtype(), mask.shape()));
}

Tensor RuntimeAttended(const Node& node, const Tensor& q, const Tensor& k, const Tensor& v,
                       const Tensor& past, const Tensor& mask, const Tensor& bias) {
  const int64_t earlier = past ? past.extent(-2) : 0;
  const double filter = node.Float("mask_filter_value", -10'000);
  const bool is_causal = node.Int("unidirectional", 0) != 0;
  const Shape scores = Replaced(q.shape(), 3, k.extent(2));
  if (is_causal && scores[2] > 1 && earlier + scores[2] != scores[3])
    throw InputError("a causal mask is not defined unless each new key has a query");
  CheckMask(bias, q);
  const auto masking = [&](PrimExpr score, const Index& at) {
    if (bias) score = score + bias.Spread(at);
    if (mask) score = score + Choose(IsUnmasked(mask, at, scores), Like(score, 0), filter);
    return is_causal ? OnlyIf(AtLeast(at[2] + (scores[3] - scores[2]), at[3]), score) : score;
  };
  return JoinHeads(Attended(q, k, v, node.Float("scale", 0), 0, masking).result);
}

// With the projections to queries, keys and values as one product.
Tensors ProjectingAttention(const Node& node) {
  if (node.Int("do_rotary", 0) != 0 || node.Int("past_present_share_buffer", 0) != 0)
    throw InputError("rotation and a shared cache are not supported");
  node.Int("rotary_embedding_dim", 0);
  Tensor all = MatMul(node[0], node[1]);
  if (node.Has(2)) all = Invoke("Add", {all, node[2]});
  Tensors parts;
  int64_t start = 0;
  for (const int64_t size : node.Ints("qkv_hidden_sizes", Integers(3, all.extent(-1) / 3))) {
    Tensor part = SplitHeads(Sliced(all, -1, start, start + size), node.Int("num_heads"));
    if (node.Has(4) && !parts.empty())
      part =
          AfterPast(Invoke("Gather", {node[4], KnownIntegers({std::ssize(parts) - 1}, {})}), part);
    parts.push_back(part);
    start += size;
  }
  Tensors results{RuntimeAttended(node, parts.at(0), parts.at(1), parts.at(2), node.Optional(4),
                                  node.Optional(3), node.Optional(5))};
  if (node.output_count > 1) {
    const Shape one = Joined({1}, parts[1].shape());
    results.push_back(Concatenated({Reshaped(parts[1], one), Reshaped(parts[2], one)}, 0));
  }
  return results;
}

Tensors MultiHeadAttention(const Node& node) {
  if (node.Has(8) || node.Has(9)) throw InputError("a shared cache is not supported");
  Tensors parts;
  int64_t start = 0;
  for (size_t input = 0; input < 3; ++input) {
    Tensor x = node[input];
    const int64_t size = x.rank() == 3 ? x.extent(2) : x.extent(1) * x.extent(3);
    if (node.Has(3) && x.rank() == 3)
      x = Invoke("Add", {x, Sliced(node[3], 0, start, start + size)});
    start += size;
    parts.push_back(AfterPast(input > 0 ? node.Optional(5 + input) : Tensor(),
                              SplitHeads(x, node.Int("num_heads"))));
  }
  return {RuntimeAttended(node, parts[0], parts[1], parts[2], node.Optional(6), node.Optional(4),
                          node.Optional(5)),
          parts[1], parts[2]};
}

// Its cache may have room for more than it holds. Input 5 says where each sequence ends.
class GroupQueryAttention {
 public:
  explicit GroupQueryAttention(const Node& node) : node_(node), length_(node[0].extent(1)) {
    constexpr size_t kFirstUnsupported = 11;
    if (std::ranges::any_of(Part(node.inputs, kFirstUnsupported),
                            [](const Tensor& x) { return !!x; }) ||
        node.Int("smooth_softmax", 0) > 0 || node.Int("qk_output", 0) != 0)
      throw InputError("sinks, normalised heads and quantised caches are not supported");
    const int64_t cached = node.Has(3) ? node[3].extent(2) : 0;
    // A total that only the run gives is taken to be that of a full cache and the new tokens.
    const int64_t total =
        node[6]->value || !node[6]->body ? node.IntsOf(6).at(0) : cached + length_;
    is_prompt_ = total == length_;
    capacity_ = std::max({total, cached, length_});
    const Tensor last = Reshaped(node[5], {node[0].extent(0)});
    ends_ =
        Stored(Elementwise({last}, [&](const Index& v) { return Clamp(v[0] + 1, 1, capacity_); }));
    // A prompt is padded at its end, and starts at 0.
    starts_ = Stored(Elementwise({ends_}, [&](const Index& v) {
      return is_prompt_ ? Like(v[0], 0) : Clamp(v[0] - length_, 0, cached);
    }));
  }

  Tensors Apply() const {
    Tensors heads = Heads();
    if (const bool interleaved = node_.Int("rotary_interleaved", 0) != 0;
        node_.Int("do_rotary", 0) != 0) {
      const Tensor positions = Positions();
      for (const int i : {0, 1})
        heads[i] = RotatedAt(heads[i], positions, node_[7], node_[8], interleaved);
    }
    const Tensor k = Cached(node_.Optional(3), heads[1]);
    const Tensor v = Cached(node_.Optional(4), heads[2]);
    const Tensor bias = node_.Optional(10);
    CheckMask(bias, heads[0]);
    const int64_t window = node_.Int("local_window_size", -1);
    const auto masking = [&](const PrimExpr& score, const Index& at) {
      const PrimExpr position = starts_({at[0]}) + at[2];
      PrimExpr is_seen = And(AtLeast(position, at[3]), Less(at[3], ends_({at[0]})));
      if (window >= 0) is_seen = And(is_seen, Greater(at[3] + window, position));
      return OnlyIf(is_seen, bias ? score + bias.Spread(at) : score);
    };
    const Attended attended(heads[0], k, v, node_.Float("scale", 0), node_.Float("softcap", 0),
                            masking);
    return {JoinHeads(attended.result), k, v};
  }

 private:
  // Of the new tokens. For a prompt, ONNX Runtime counts on from the very first position_id.
  Tensor Positions() const {
    Tensor ids = node_.Optional(9);
    if (ids && !is_prompt_) return ids;
    return Map({starts_.size(), length_}, [&](const Index& i) {
      return (ids ? ids(Index(ids.rank(), IntImm(0))) : starts_({i[0]})) + i[1];
    });
  }

  // Without keys and values of its own, the first input has all three.
  Tensors Heads() const {
    const int64_t heads = node_.Int("num_heads");
    const int64_t groups = node_.Int("kv_num_heads");
    if (node_.Has(1))
      return {SplitHeads(node_[0], heads), SplitHeads(node_[1], groups),
              SplitHeads(node_[2], groups)};
    const Tensor all = SplitHeads(node_[0], heads + 2 * groups);
    return {Sliced(all, 1, 0, heads), Sliced(all, 1, heads, heads + groups),
            Sliced(all, 1, heads + groups, heads + 2 * groups)};
  }

  Tensor Cached(const Tensor& past, const Tensor& fresh) const {
    if (past && Replaced(past.shape(), 2, 0) != Replaced(fresh.shape(), 2, 0))
      throw InputError("its cache does not fit its heads");
    const auto element = [&](const Index& i) {
      const PrimExpr at = i[2] - starts_({i[0]});
      PrimExpr later =
          Choose(Less(at, length_), fresh(Replaced(i, 2, Clamp(at, 0, length_ - 1))), 0);
      if (!past || past.extent(2) == 0) return later;
      return Choose(Less(at, 0), past(Replaced(i, 2, Min(i[2], past.extent(2) - 1))), later);
    };
    return Stored(Named(Map(Replaced(fresh.shape(), 2, capacity_), element), "cache"));
  }

  const Node& node_;
  int64_t length_;
  int64_t capacity_ = 0;
  bool is_prompt_ = false;
  Tensor starts_;  // Of the new tokens in each sequence.
  Tensor ends_;
};

}  // namespace

void AddAttention(OperatorTable& table) {
  table.insert({{"Attention", StandardAttention},
                {"com.microsoft.Attention", ProjectingAttention},
                {"com.microsoft.MultiHeadAttention", MultiHeadAttention},
                {"com.microsoft.RotaryEmbedding", RuntimeRotary}});
  table["RotaryEmbedding"] = [](const Node& n) {
    return Rotary(n, n.Int("num_heads", 0), n.Optional(3), n[1], n[2]);
  };
  table["com.microsoft.GroupQueryAttention"] = [](const Node& n) {
    return GroupQueryAttention(n).Apply();
  };
}

}  // namespace loopscope::ops
