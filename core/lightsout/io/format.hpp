#pragma once

#include <initializer_list>

#include <lightsout/io/settings.hpp>

namespace lightsout {

/// What results are written as; docs/formats.md describes each.
enum class Format { text, csv, json, bfile, png, pbm, graph6, flip, mtx };

std::string_view name_of(Format format);

/// The format that "format" names, or else the one that the name of "output" promises, or else the
/// first one offered. Throws InputError if either asks for one that is not offered.
Format choose_format(const Settings& settings, std::initializer_list<Format> offered);

/// Whether "format", or else the name of "output", asks for one of these.
bool asks_for_format(const Settings& settings, std::initializer_list<Format> formats);

/// For a file whose contents are settled otherwise. Throws InputError, which ends with `cause`, if
/// its name promises another format than this, or with none any format. Anything may be a .txt.
void require_fitting_name(std::string_view path, std::optional<Format> format,
                          std::string_view cause);

}  // namespace lightsout
