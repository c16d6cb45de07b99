// mimalloc's own `new` aborts in silence when memory runs out. And not every build of it replaces
// `new` and `delete` at all, so both are here.

#include <mimalloc.h>

#include <new>

void* operator new(size_t size) {
  void* block = mi_malloc(size);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void* operator new[](size_t size) { return operator new(size); }

void operator delete(void* block) noexcept { mi_free(block); }
void operator delete[](void* block) noexcept { mi_free(block); }
void operator delete(void* block, size_t /*size*/) noexcept { mi_free(block); }
void operator delete[](void* block, size_t /*size*/) noexcept { mi_free(block); }

#ifdef LOOPSCOPE_RETURNS_MEMORY
// A window stays open for hours, and what its loading has freed would stay with it for as long.
[[gnu::constructor]] static void ReturnFreedMemory() {
#if MI_MALLOC_VERSION >= 210
  mi_option_set_default(mi_option_purge_delay, 0);
#else
  mi_option_set_default(mi_option_decommit_delay, 0);
#endif
}
#endif
