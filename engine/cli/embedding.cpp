#include "cli/embedding.h"

namespace loopscope::cli {
namespace {

thread_local Embedding* current_embedding = nullptr;

}  // namespace

Embedding::Embedding(std::vector<std::shared_ptr<const Record>> records)
    : inputs(std::move(records)) {
  current_embedding = this;
}

Embedding::~Embedding() { current_embedding = nullptr; }

Embedding* Embedding::Current() { return current_embedding; }

}  // namespace loopscope::cli
