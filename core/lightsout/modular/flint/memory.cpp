#include <cstdlib>
#include <new>
#include <unordered_map>

#include <lightsout/base/error.hpp>
#include <lightsout/modular/flint/objects.hpp>

// GMP exports its own allocators, but declares them in no installed header.
extern "C" void* __gmp_default_allocate(std::size_t);  // NOLINT(readability-identifier-naming)

namespace lightsout::modular {

namespace {

using Release = void (*)(void*);

// The hooks run on any thread, also while it ends, so this has no destructor.
struct ThreadUse {
  int uses = 0;
  int workers_before = 0;
  bool has_failed = false;
  std::unordered_map<void*, Release>* large_blocks = nullptr;
  // FLINT 3 frees its FFT's buffer before it asks for a longer one, and keeps the pointer if that
  // fails.
  void* freed_buffer = nullptr;
};

thread_local constinit ThreadUse thread_use;

[[noreturn]] void fail_for_memory() {
  thread_use.has_failed = true;
  // The caches may be half changed too.
  flint_cleanup();
  throw LimitError("the memory ran out");
}

void forget_block(void* block) {
  if (thread_use.large_blocks != nullptr) thread_use.large_blocks->erase(block);
}

// What an allocator gave, perhaps in place of an older block.
void* admit_block(void* block, std::size_t bytes, Release release, void* older = nullptr) {
  constexpr std::size_t kLargeBytes = 2048;
  if (thread_use.uses == 0) return block;
  if (block == nullptr) fail_for_memory();
  if (older != nullptr) forget_block(older);
  if (bytes < kLargeBytes) return block;
  try {
    auto*& blocks = thread_use.large_blocks;
    if (blocks == nullptr) blocks = new std::unordered_map<void*, Release>;
    blocks->emplace(block, release);
    return block;
  } catch (const std::bad_alloc&) {
    // At worst it is never freed.
    return block;
  }
}

// FLINT's allocators give null when they fail, so ours can stand in front of whichever it had.
struct FlintAllocators {
  void* (*allocate)(std::size_t) = nullptr;
  void* (*allocate_zeros)(std::size_t, std::size_t) = nullptr;
  void* (*reallocate)(void*, std::size_t) = nullptr;
  Release release = nullptr;
  void* (*allocate_aligned)(std::size_t, std::size_t) = nullptr;
  Release release_aligned = nullptr;
};

// A FLINT that has aligned allocators swaps them for others if they are not named, and could then
// not free what it holds.
template <class Allocators>
constexpr bool kHasAlignedAllocators = requires(Allocators all) {
  __flint_set_all_memory_functions(all.allocate, all.allocate_zeros, all.reallocate, all.release,
                                   all.allocate_aligned, all.release_aligned);
};

template <class Allocators = FlintAllocators>
Allocators flint_allocators() {
  Allocators all;
  if constexpr (kHasAlignedAllocators<Allocators>) {
    __flint_get_all_memory_functions(&all.allocate, &all.allocate_zeros, &all.reallocate,
                                     &all.release, &all.allocate_aligned, &all.release_aligned);
  } else {
    __flint_get_memory_functions(&all.allocate, &all.allocate_zeros, &all.reallocate, &all.release);
  }
  return all;
}

template <class Allocators>
void set_flint_allocators(const Allocators& all) {
  if constexpr (kHasAlignedAllocators<Allocators>) {
    __flint_set_all_memory_functions(all.allocate, all.allocate_zeros, all.reallocate, all.release,
                                     all.allocate_aligned, all.release_aligned);
  } else {
    __flint_set_memory_functions(all.allocate, all.allocate_zeros, all.reallocate, all.release);
  }
}

constinit FlintAllocators flint_before;

constexpr FlintAllocators kFlintHooks{
    [](std::size_t bytes) {
      return admit_block(flint_before.allocate(bytes), bytes, flint_before.release);
    },
    [](std::size_t count, std::size_t bytes) {
      return admit_block(flint_before.allocate_zeros(count, bytes), count * bytes,
                         flint_before.release);
    },
    [](void* older, std::size_t bytes) {
      return admit_block(flint_before.reallocate(older, bytes), bytes, flint_before.release, older);
    },
    [](void* block) {
      forget_block(block);
      flint_before.release(block);
    },
    // Only the caches are aligned, and FLINT frees those.
    [](std::size_t alignment, std::size_t bytes) {
      void* block = admit_block(flint_before.allocate_aligned(alignment, bytes), 0, nullptr);
      thread_use.freed_buffer = nullptr;
      return block;
    },
    [](void* block) {
      if (!thread_use.has_failed) {
        thread_use.freed_buffer = block;
      } else if (block == thread_use.freed_buffer) {
        return;
      }
      flint_before.release_aligned(block);
    }};

// GMP's allocators abort by themselves, so ours must take their place, and only its own are known
// to go with malloc.
struct GmpAllocators {
  void* (*allocate)(std::size_t) = nullptr;
  void* (*reallocate)(void*, std::size_t, std::size_t) = nullptr;
  void (*release)(void*, std::size_t) = nullptr;

  static GmpAllocators in_use() {
    GmpAllocators all;
    mp_get_memory_functions(&all.allocate, &all.reallocate, &all.release);
    return all;
  }
  void use() const { mp_set_memory_functions(allocate, reallocate, release); }
};

constinit GmpAllocators gmp_before;

constexpr GmpAllocators kGmpHooks{[](std::size_t bytes) {
                                    return thread_use.uses == 0
                                               ? gmp_before.allocate(bytes)
                                               : admit_block(std::malloc(bytes), bytes, std::free);
                                  },
                                  [](void* older, std::size_t older_bytes, std::size_t bytes) {
                                    if (thread_use.uses == 0)
                                      return gmp_before.reallocate(older, older_bytes, bytes);
                                    // A block that cannot grow is still there.
                                    forget_block(older);
                                    void* block = std::realloc(older, bytes);
                                    if (block == nullptr)
                                      admit_block(older, older_bytes, std::free);
                                    return admit_block(block, bytes, std::free);
                                  },
                                  [](void* block, std::size_t bytes) {
                                    forget_block(block);
                                    gmp_before.release(block, bytes);
                                  }};

// They are taken out again, since this library may be unloaded before those are.
struct InstalledHooks {
  InstalledHooks() {
    flint_before = flint_allocators();
    set_flint_allocators(kFlintHooks);
    gmp_before = GmpAllocators::in_use();
    if (gmp_before.allocate == __gmp_default_allocate) kGmpHooks.use();
  }
  ~InstalledHooks() {
    if (flint_allocators().allocate == kFlintHooks.allocate) set_flint_allocators(flint_before);
    if (GmpAllocators::in_use().allocate == kGmpHooks.allocate) gmp_before.use();
  }
};

// FLINT keeps caches for each thread.
struct CacheCleaner {
  ~CacheCleaner() { flint_cleanup(); }
};

}  // namespace

FlintUse::FlintUse() {
  if (thread_use.uses > 0) {
    ++thread_use.uses;
    return;
  }
  static const InstalledHooks hooks;
  thread_local const CacheCleaner cleaner;
  // Threads that another user gave FLINT would go on with what an exception frees.
  thread_use = {.uses = 1, .workers_before = flint_set_num_workers(0)};
}

FlintUse::~FlintUse() {
  if (--thread_use.uses > 0) return;
  flint_reset_num_workers(thread_use.workers_before);
  if (thread_use.has_failed && thread_use.large_blocks != nullptr) {
    flint_cleanup();
    for (const auto& [block, release] : *thread_use.large_blocks) release(block);
  }
  delete thread_use.large_blocks;
  thread_use = {};
}

bool FlintUse::has_failed() { return thread_use.has_failed; }

}  // namespace lightsout::modular
