#include "experiments/cluster/transport.hpp"

#include <dlfcn.h>

#include <filesystem>

#include <fmt/core.h>

#include <lightsout/base/error.hpp>

#include "experiments/cluster/launch.hpp"

namespace lightsout::cli {
namespace {

// Beside the command in a build tree, or in the library folder once installed.
void* load_module() {
  std::error_code error;
  const std::filesystem::path folder =
      std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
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
  const auto start = reinterpret_cast<decltype(&lightsout_mpi_transport)>(
      dlsym(load_module(), "lightsout_mpi_transport"));
  Transport* transport = start != nullptr ? start() : nullptr;
  if (transport == nullptr) throw InputError("this MPI does not allow threads");
  if (transport->ranks() != Launch::of_this_process().ranks)
    throw InputError("the launcher belongs to another MPI than this build does");
  return *transport;
}

}  // namespace lightsout::cli
