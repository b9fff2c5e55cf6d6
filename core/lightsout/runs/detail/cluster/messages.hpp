#pragma once

#include <lightsout/runs/detail/schedule/scheduler.hpp>
#include <lightsout/runs/status.hpp>

namespace lightsout::runs {

/// A rank's first message, so that one with another program or other input files is noticed.
struct Greeting {
  std::string program_version;
  Identity identity;
};

/// Answered by a WorkOrder.
struct WorkRequest {};

/// The result of a WorkOrder for rows.
struct Delivery {
  std::uint64_t number = 0;
  Rows rows;
  Failure failure;
};

using RankMessage =
    std::variant<Greeting, WorkRequest, WorkOrder, Delivery, PieceRequest, PieceGrant>;

std::string encode_message(RankMessage message);
RankMessage decode_message(std::string_view text);

}  // namespace lightsout::runs
