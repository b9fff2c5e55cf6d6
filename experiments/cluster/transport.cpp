#include "experiments/cluster/transport.hpp"

#include <dlfcn.h>
#if defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

#include <atomic>
#include <climits>
#include <filesystem>

#include <fmt/core.h>

#include <lightsout/base/error.hpp>

#include "experiments/cluster/launch.hpp"

namespace lightsout::cli {
namespace {

std::atomic<Transport*> opened = nullptr;

std::filesystem::path folder_of_this_program() {
#if defined(__APPLE__)
  char path[PATH_MAX] = "";
  std::uint32_t size = sizeof path;
  _NSGetExecutablePath(path, &size);
#else
  const char* path = "/proc/self/exe";
#endif
  std::error_code error;
  return std::filesystem::canonical(path, error).parent_path();
}

// Beside the command in a build tree, or in the library folder once installed.
void* load_module() {
  std::error_code error;
  const std::filesystem::path folder = folder_of_this_program();
  for (const std::filesystem::path& place : {folder, folder / LIGHTSOUT_MODULE_FOLDER}) {
    const std::filesystem::path module = place / "lightsout-mpi.so";
    if (!std::filesystem::exists(module, error)) continue;
    // Open MPI's own modules need its symbols.
    if (void* loaded = dlopen(module.c_str(), RTLD_NOW | RTLD_GLOBAL)) return loaded;
    throw InputError(fmt::format("cannot load MPI: {}", dlerror()));
  }
  throw InputError(
      "this build has no MPI, so it cannot run on several ranks; install libopenmpi-dev and build "
      "again, or use --shard");
}

}  // namespace

Transport& open_transport() {
  if (opened != nullptr) return *opened;
  const auto start = reinterpret_cast<decltype(&lightsout_mpi_transport)>(
      dlsym(load_module(), "lightsout_mpi_transport"));
  Transport* transport = start != nullptr ? start() : nullptr;
  if (transport == nullptr) throw InputError("this MPI does not allow threads");
  opened = transport;
  if (transport->ranks() != Launch::of_this_process().ranks) {
    throw InputError(fmt::format("the launcher belongs to another MPI than this build does; {}",
                                 kHowToRunAlone));
  }
  return *transport;
}

void close_transport() {
  if (Transport* transport = opened.exchange(nullptr)) transport->close();
}

void abort_all_ranks(int exit_code) {
  if (Transport* transport = opened.exchange(nullptr)) transport->abort(exit_code);
}

}  // namespace lightsout::cli
