#pragma once

#include "ir/make_expr.h"

// Where a buffer's elements lie, even if it is a window on another.

namespace loopscope::inline frontend::tvmscript {

inline PrimExpr StrideOf(const Buffer& buffer, size_t axis) {
  if (const BufferRegion& source = buffer->source)
    return StrideOf(source->buffer, axis + source->ranges.size() - buffer->shape.size());
  if (!buffer->strides.empty()) return buffer->strides[axis];
  PrimExpr stride = IntImm(1);
  while (++axis < buffer->shape.size()) stride = stride * buffer->shape[axis];
  return stride;
}

inline PrimExpr OffsetOf(const Buffer& buffer) {
  const BufferRegion& source = buffer->source;
  if (!source) return buffer->elem_offset ? buffer->elem_offset : IntImm(0);
  PrimExpr offset = OffsetOf(source->buffer);
  for (size_t axis = 0; axis < source->ranges.size(); ++axis)
    offset = offset + source->ranges[axis]->begin * StrideOf(source->buffer, axis);
  return offset;
}

}  // namespace loopscope::inline frontend::tvmscript
