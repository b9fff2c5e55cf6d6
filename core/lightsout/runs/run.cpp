#include <new>
#include <system_error>

#include <fmt/core.h>

#include <lightsout/base/detail/text.hpp>
#include <lightsout/io/numbers.hpp>
#include <lightsout/runs/run.hpp>

namespace lightsout {

Failure Failure::of(const std::exception_ptr& exception) {
  try {
    std::rethrow_exception(exception);
  } catch (const Failure& failure) {
    return failure;
  } catch (const Error& error) {
    return {error.code(), error.what()};
  } catch (const std::bad_alloc&) {
    return {Status::limit, "the memory ran out"};
  } catch (const std::system_error& error) {
    return {Status::limit, std::string("the system refused a resource: ") + error.what()};
  } catch (const std::exception& error) {
    return {Status::internal_error, std::string("internal error: ") + error.what()};
  } catch (...) {
    return {Status::internal_error, "internal error: an exception of unknown type"};
  }
}

std::exception_ptr Failure::exception() const {
  return code == Status::done ? nullptr : std::make_exception_ptr(*this);
}

Shard Shard::parse(std::string_view text) {
  constexpr std::uint64_t kMostShards = 1'000'000;
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos)
    throw InputError(fmt::format("{} is not of the form I/K, as in 1/4", detail::quoted(text)));
  const std::uint64_t count = parse_integer(text.substr(slash + 1), 1, kMostShards);
  const std::uint64_t index = parse_integer(text.substr(0, slash));
  if (index < 1 || index > count)
    throw InputError(fmt::format("there is no shard {}: they count from 1 to {}", index, count));
  return {index - 1, count};
}

std::string Shard::text() const { return fmt::format("{}/{}", index + 1, count); }

}  // namespace lightsout
