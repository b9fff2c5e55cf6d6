#pragma once

#include <initializer_list>

#include <lightsout/io/settings.hpp>

namespace lightsout {

/// What results are written as; docs/formats.md describes each.
enum class Format { text, csv, json, bfile, png, pbm, graph6, flip, mtx };

std::string_view name_of(Format format);

/// The format that "format" names, or else that of the extension of "output", or else the first
/// one offered. Throws InputError if the name is of none that is offered.
Format choose_format(const Settings& settings, std::initializer_list<Format> offered);

}  // namespace lightsout
