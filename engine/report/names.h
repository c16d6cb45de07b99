#pragma once

#include <string>
#include <string_view>
#include <vector>

// How the names of kernels, operators and Python frames are shortened for people.

namespace loopscope::report {

/// A C++ symbol as it was declared. Any other name is returned as it is.
std::string Demangled(std::string_view name);

/// A kernel's name without `void`, its parameters and the usual namespaces.
std::string ShortName(std::string_view name);

/// Ever shorter forms of a name, of which a view shows the first that fits. The first is its
/// `ShortName`. Each drops what tells least: for example,
///
///     vectorized_elementwise_kernel<4, CUDAFunctor_add<float>, std::array<char*, 3ul> >
///     vectorized_elementwise_kernel<CUDAFunctor_add, float>
///     vectorized_elementwise_kernel<CUDAFunctor_add>
///     …CUDAFunctor_add
///
/// A qualified name loses its namespaces, and a path its folders from the left. The path of a
/// model's node keeps the number of its layer longest.
std::vector<std::string> ShorterNames(std::string_view name);

/// The first of the `ShorterNames` that has at most `limit` characters. If none does, the last
/// loses its middle.
std::string NameWithin(std::string_view name, size_t limit);

}  // namespace loopscope::report
