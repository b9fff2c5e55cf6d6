// Lights with any number of states. Link lightsout::modular; docs/modular.md has an example.
#pragma once

#include <lightsout/lightsout.hpp>
#include <lightsout/modular/board_writer.hpp>
#include <lightsout/modular/determinant.hpp>
#include <lightsout/modular/explanation.hpp>
#include <lightsout/modular/generator.hpp>
#include <lightsout/modular/levels.hpp>
#include <lightsout/modular/nullity.hpp>
#include <lightsout/modular/states.hpp>
#include <lightsout/modular/sweeps.hpp>
#include <lightsout/modular/verdict.hpp>
