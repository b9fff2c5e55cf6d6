#include <dlfcn.h>

#include <lightsout/runs/detail/cluster/transport.hpp>
#if defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

#include <atomic>
#include <climits>
#include <filesystem>

#include <fmt/core.h>

#include <lightsout/base/error.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/runs/run.hpp>

namespace lightsout::runs {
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
void* load_module(const std::string& module_folder) {
  std::error_code error;
  const std::filesystem::path folder = folder_of_this_program();
  for (const std::filesystem::path& place : {folder, folder / module_folder}) {
    const std::filesystem::path module = place / "lightsout-mpi.so";
    if (!std::filesystem::exists(module, error)) continue;
    // Open MPI's own modules need its symbols.
    if (void* loaded = dlopen(module.c_str(), RTLD_NOW | RTLD_GLOBAL)) return loaded;
    throw InputError(fmt::format("cannot load MPI: {}", dlerror()));
  }
  throw InputError(worded(
      "this build has no MPI, so it cannot run on several ranks; install libopenmpi-dev and build "
      "again, or use `shard`: {}",
      kHowToRunAlone));
}

}  // namespace

Transport* joined_transport() { return opened; }

}  // namespace lightsout::runs

namespace lightsout {

using namespace runs;

void join_ranks(const std::string& module_folder) {
  if (opened != nullptr) return;
  const auto start = reinterpret_cast<decltype(&lightsout_mpi_transport)>(
      dlsym(load_module(module_folder), "lightsout_mpi_transport"));
  Transport* transport = start != nullptr ? start() : nullptr;
  if (transport == nullptr) throw InputError("this MPI does not allow threads");
  opened = transport;
  // An MPI that does not know the launcher makes each process rank 0 of 1.
  const Launch launch = Launch::of_this_process();
  if (launch.ranks == 0 && launch.rank < transport->ranks()) {
    Launch::learn_from_mpi(transport->ranks(), transport->local_ranks());
  } else if (transport->ranks() != launch.ranks) {
    throw InputError(fmt::format("the launcher belongs to another MPI than this build does; {}",
                                 kHowToRunAlone));
  }
}

void leave_ranks() {
  if (Transport* transport = opened.exchange(nullptr)) transport->close();
}

void abort_ranks(Status status) {
  if (Transport* transport = opened.exchange(nullptr)) transport->abort(static_cast<int>(status));
}

}  // namespace lightsout
