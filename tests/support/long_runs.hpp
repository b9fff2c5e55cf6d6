// Stops a sweep in mid-run, and reads what it stored, with no code of the command's.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tests/support/brief.hpp"
#include "tests/support/shell.hpp"

namespace lightsout::test {

/// Sizes or graphs, and pieces of long jobs.
struct Work {
  std::uint64_t items = 0;
  std::uint64_t pieces = 0;
};

/// What the checkpoint of a sweep with one stage holds, and a resumed run can use. Checks that no
/// piece is in it twice.
Work stored_work(const Shell& shell, const std::string& table);

/// What each rank of the table's last run computed.
std::vector<Work> work_by_rank(const Shell& shell, const std::string& table);
Work work_of_last_run(const Shell& shell, const std::string& table);

bool is_complete(const Shell& shell, const std::string& table);

/// Starts `command`, waits until `file` has gained a line and `delay_ms` more have passed, and runs
/// `kill`, in which $! is the command. Returns the command's exit code.
int stop_midway(const Shell& shell, const std::string& command, const std::string& file,
                std::size_t delay_ms = 0, const std::string& kill = "kill -KILL $!");

/// How many squares a sweep by the gcd takes, to last until `stop_midway` ends it. The sanitizers
/// slow the work as much as this shortens it.
inline std::uint64_t gcd_sweep_sizes(std::uint64_t usual) { return is_brief() ? 12'000 : usual; }

}  // namespace lightsout::test
