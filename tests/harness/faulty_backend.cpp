// Tests copy this plugin to `libbackend_<id>.so`, and the id says what goes wrong.

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>

#include "tests/harness/fake_backend.h"

loopscope::Backend* loopscope_backend_create() {
  using loopscope::PackedArgs;
  static const int kAnchor = 0;
  Dl_info self{};
  dladdr(&kAnchor, &self);
  const std::string stem = std::filesystem::path(self.dli_fname).stem();
  const std::string id = stem.substr(stem.find('_') + 1);

  auto* backend = new loopscope::test::FakeBackend(id == "misnamed" ? "other" : id);
  backend->usable = id != "off";
  if (id == "crashing") backend->after_call = [](PackedArgs /*args*/) { std::abort(); };
  if (id == "wrong") {
    backend->after_call = [](PackedArgs args) {
      args[args.size() - 1].AsObject<loopscope::NDArrayNode>()->Set(0, 1000);
    };
  }
  return backend;
}
