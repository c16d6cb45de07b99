#pragma once

#include <string>
#include <string_view>
#include <vector>

// How the names of kernels, operators and Python frames are shortened for people.

namespace loopscope::report {

/// A C++ symbol as it was declared. Any other name is returned as it is.
std::string Demangled(std::string_view name);

/// For a template's symbol that `Demangled` cannot read, such as one of over a thousand characters,
/// its qualified name and "<…>". Any other name is returned as it is.
std::string HeadOfSymbol(std::string_view name);

/// Ever shorter forms of a name, of which a view shows the first that fits. The first is its
/// `ShortName`. Each drops what tells least: for example,
///
///     vectorized_elementwise_kernel<4, CUDAFunctor_add<float>, std::array<char*, 3ul> >
///     vectorized_elementwise_kernel<CUDAFunctor_add, float>
///     vectorized_elementwise_kernel<CUDAFunctor_add>
///     …CUDAFunctor_add
///
/// A path loses its folders from the left, and a qualified name its namespaces.
std::vector<std::string> ShorterNames(std::string_view name);

}  // namespace loopscope::report
